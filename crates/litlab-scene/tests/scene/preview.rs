//! The preview scene and the light rigs.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use litlab_frame::Attribute;
use litlab_scene::*;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_object_of_any_size_fills_a_picture_of_any_shape(
        primitive in prop::sample::select(&Primitive::ALL[..]),
        size in prop::array::uniform2(16u32..2000),
        exponent in -3.0f32..4.0,
    ) {
        let mut scene = Scene::preview(Arc::default(), primitive.mesh(), size);
        scene.objects[0].transform = Mat4::from_scale(Vec3::splat(10f32.powf(exponent)));
        scene.frame_objects();
        let (camera, object) = (&scene.camera, &scene.objects[0]);
        let Projection::Perspective { fov } = camera.projection else { panic!("not perspective") };
        let mut reach = 0f32;
        for point in vectors(&object.mesh, Attribute::Position) {
            let seen = camera.rotation.inverse() * (object.transform.transform_point3(point) - camera.position);
            prop_assert!(camera.near < seen.z && seen.z < camera.far);
            let on_screen = seen.abs() / seen.z / (fov.to_radians() / 2.0).tan();
            reach = reach.max(on_screen.y).max(on_screen.x * size[1] as f32 / size[0] as f32);
        }
        prop_assert!((reach - 0.9).abs() < 1e-3, "{reach}");
    }
}

#[test]
fn the_rigs_reach_the_objects() {
    let mut scene = scene("objects = [{ position = [100, 0, 0], scale = 40 }]\nlights = [{}, {}]");
    scene.set_rig("three".parse().unwrap());
    let kinds: Vec<_> = scene.lights.iter().map(|light| light.kind).collect();
    assert_eq!(kinds, [LightKind::Directional, LightKind::Point, LightKind::Spot]);
    for light in &scene.lights[1..] {
        let to_center = Vec3::new(100.0, 0.0, 0.0) - light.position;
        assert!(20.0 < to_center.length() && to_center.length() < light.range / 2.0);
        assert_near(light.rotation * Vec3::Z, to_center.normalize());
    }
    scene.set_rig(Rig::Sun);
    assert_near(scene.lights[0].color.truncate() * 255.0, [255.0, 244.0, 214.0]);
    scene.set_rig(Rig::None);
    assert!(scene.lights.is_empty());
}

#[test]
fn under_urp_the_lamps_are_as_bright_on_an_object_of_any_size() {
    for scale in [0.02, 1.0, 500.0] {
        let mut scene = scene(&format!("pipeline = 'urp'\nobjects = [{{ scale = {scale} }}]"));
        scene.set_rig(Rig::Three);
        for light in &scene.lights[1..] {
            let on_surface = light.intensity / (light.position.length() - scale / 2.0).powi(2);
            assert!((1.0..1.5).contains(&on_surface), "{scale}: {on_surface}");
        }
    }
}
