//! Changing a loaded scene.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use litlab_frame::Filter;
use litlab_scene::*;

use crate::support::*;

#[test]
fn an_override_is_the_same_as_editing_the_file() {
    let folder = Folder::new();
    let base = "camera.look_at = [0, 0, 0]\n\
        lights = [{ name = 'Sun', LIGHT }]\nobjects = [{}, { scale = [1, -2, 0.5], OBJECT }]\nTOP";
    let load = |place: &str, key: &str| {
        let text = ["TOP", "LIGHT", "OBJECT"].iter().fold(base.replace(place, key), |text, at| text.replace(at, ""));
        folder.scene(text).unwrap()
    };
    for (name, value, place, key) in [
        ("pixel_light_count", "1", "TOP", "pixel_light_count = 1"),
        ("color_space", "linear", "TOP", "color_space = 'linear'"),
        ("size", "30, 20", "TOP", "size = [30, 20]"),
        ("skybox", "default", "TOP", "skybox = 'default'"),
        ("ambient.color", "#ff8800", "TOP", "ambient.color = '#ff8800'"),
        ("ambient.sky", ".5,0,1.", "TOP", "ambient.sky = [0.5, 0, 1]"),
        ("camera.position", "3,0,0", "TOP", "camera.position = [3, 0, 0]"),
        ("camera.hdr", "true", "TOP", "camera.hdr = true"),
        ("camera.culling_mask", "4", "TOP", "camera.culling_mask = [4]"),
        ("fog.mode", "exp2", "TOP", "fog.mode = 'exp2'"),
        ("fog", "exp2", "TOP", "fog.mode = 'exp2'"),
        ("globals._Wind", "1,0,0", "TOP", "globals._Wind = [1, 0, 0]"),
        ("globals._M", "[1, 0], [0, 1]", "TOP", "globals._M = [[1, 0], [0, 1]]"),
        ("lights.0.intensity", "2", "LIGHT", "intensity = 2"),
        ("lights.Sun.type", "point", "LIGHT", "type = 'point'"),
        ("objects.1.name", "12", "OBJECT", "name = '12'"),
        ("objects.1.rotation", "0,30,0", "OBJECT", "rotation = [0, 30, 0]"),
        ("objects.1.keywords", "A,B", "OBJECT", "keywords = ['A', 'B']"),
        ("objects.1.properties._Gloss", "20", "OBJECT", "properties._Gloss = 20"),
        ("objects.1.materials.1.queue", "3000", "OBJECT", "materials = [{}, { queue = 3000 }]"),
    ] {
        let mut scene = load("TOP", "");
        let before = scene.to_toml(&litlab_files::Disk, folder.path()).unwrap();
        set(&mut scene, name, value).unwrap();
        let after = scene.to_toml(&litlab_files::Disk, folder.path()).unwrap();
        assert_ne!(after, before, "{name}");
        assert_eq!(after, load(place, key).to_toml(&litlab_files::Disk, folder.path()).unwrap(), "{name}");
    }
}

#[test]
fn material_values_and_keywords_reach_every_object_and_keep_the_sharing() {
    let mut scene = scene("objects = [{ shader = 'A' }, { shader = 'A' }, { shader = 'B' }]");
    set(&mut scene, "_Color", "#ff0000").unwrap();
    set(&mut scene, "gloss", "20").unwrap();
    scene.enable_keyword("FANCY");
    for material in scene.objects.iter().map(|object| &object.materials[0]) {
        assert_eq!(numbers(&material.properties["_Color"]), [1.0, 0.0, 0.0, 1.0]);
        assert_eq!(numbers(&material.properties["gloss"]), [20.0]);
        assert!(material.keywords.contains("FANCY") && material.edited_properties.contains("gloss"));
    }
    assert!(Arc::ptr_eq(&scene.objects[0].materials[0], &scene.objects[1].materials[0]));
    assert_eq!(scene.objects[2].materials[0].name, "B");
}

#[test]
fn one_key_of_a_texture_keeps_the_others() {
    let folder = Folder::new();
    let path = folder.picture("a,b.png", [2, 2], |_, _| [9; 4]);
    let mut scene = scene("[[objects]]");
    set(&mut scene, "_T.tiling", "2,3").unwrap();
    set(&mut scene, "_T", path.to_str().unwrap()).unwrap();
    set(&mut scene, "_T.filter", "point").unwrap();
    let value = &scene.objects[0].materials[0].properties["_T"];
    assert!(matches!(value, Value::Texture { tiling, .. } if *tiling == Vec2::new(2.0, 3.0)));
    assert_eq!((texture_of(value).sampler.filter, texels(texture_of(value), 0)[0]), (Filter::Point, [9; 4]));
}

#[test]
fn moving_an_object_keeps_its_shear() {
    let mut scene = scene("[[objects]]");
    scene.objects[0].transform.y_axis.x = 0.5;
    set(&mut scene, "objects.0.position", "1,0,0").unwrap();
    assert_eq!(scene.objects[0].transform.transform_point3(Vec3::Y), Vec3::new(1.5, 1.0, 0.0));
}

#[test]
fn wrong_overrides_are_explained() {
    for (name, value, code, words) in [
        ("ambient.colour", "1,1,1", "unknown-key", "Did you mean `color`?"),
        ("ambiant.color", "1,1,1", "unknown-key", "Did you mean `ambient`?"),
        ("pixel_light_cont", "1", "unknown-key", "Did you mean `pixel_light_count`?"),
        ("lights.1.intensity", "1", "unknown-object", "the scene has 1"),
        ("lights.Sum.intensity", "1", "unknown-object", "Did you mean `Sun`?"),
        ("lights.0.intensity", "bright", "invalid-value", "expected a number"),
        ("lights.0.type", "1", "invalid-value", "expected a word"),
        ("lights.0.range", "-1", "invalid-value", "more than 0"),
        ("camera.position", "1,2", "invalid-value", "expected 3 values"),
        ("objects.0.materials.99999999999.queue", "1", "limit", "MAX_MATERIALS"),
        ("_MainTex", "no-such.png", "missing-file", "no-such.png"),
        ("_Gloss", "2o", "invalid-value", "neither a number"),
        ("_Gloss", "", "invalid-value", "neither a number"),
        ("", "1", "unknown-key", "empty"),
    ] {
        let error = set(&mut scene("[[objects]]\n[[lights]]\nname = 'Sun'"), name, value).unwrap_err();
        let said = format!("{} {}", error.message, error.help.join(" "));
        assert!(error.code == code && said.contains(words) && said.contains(name), "{}: {said}", error.code.name());
    }
}

#[test]
fn things_are_hidden_and_cameras_chosen_by_name() {
    let mut scene =
        scene("objects = [{ name = 'Floor' }, {}, {}]\nlights = [{}]\ncameras = [{ name = 'Top', fov = 9 }]");
    scene.objects[1].parents = vec!["Group".into()];
    assert_eq!(scene.hide("floor").unwrap_err().help, ["Did you mean `Floor`?"]);
    ["Floor", "Group", "Light 1"].iter().for_each(|name| scene.hide(name).unwrap());
    assert!(scene.lights.is_empty() && scene.objects.iter().map(|object| &object.name).eq(["Object 3"]));

    assert_eq!(scene.choose_camera("Tip").unwrap_err().help, ["Did you mean `Top`?"]);
    scene.choose_camera("Top").unwrap();
    assert_eq!(scene.camera.projection, Projection::Perspective { fov: 9.0 });
}
