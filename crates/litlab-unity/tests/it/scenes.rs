use glam::{Vec3, Vec4};
use litlab_scene::{AmbientMode, ColorSpace, FogMode, LightKind, Projection, RenderMode, ShadowType};

use crate::support::*;

#[test]
fn children_follow_their_parents() {
    let turned = "m_LocalRotation: {x: 0, y: .7071068, z: 0, w: .7071068}";
    let parent = format!("m_LocalPosition: {{x: 1, y: 0, z: 0}}; {turned}; m_LocalScale: {{x: 2, y: 2, z: 2}}");
    let child = "m_Father: {fileID: 101}; m_LocalPosition: {x: 0, y: 1, z: 1}";
    let scene = Project::new().scene(&[cube(200, "Child", child), game_object(100, "Parent", &parent)]);
    assert_at(&scene.objects[0], [3.0, 2.0, 0.0]);
    assert_eq!(scene.objects[0].parents, ["Parent"]);
}

#[test]
fn what_is_switched_off_is_left_out() {
    let scene = Project::new().scene(&[
        game_object(100, "Off", "").replace("m_Name: Off", "m_IsActive: 0"),
        cube(200, "Below", "m_Father: {fileID: 101}"),
        cube(300, "Disabled", "").replace("m_Materials", "m_Enabled: 0\n  m_Materials"),
        cube(400, "Shown", "").replace("m_Name", "m_Layer: 9\n  m_Name"),
    ]);
    assert_eq!((names(&scene), scene.objects[0].layer), (vec!["Shown"], 9));
}

#[test]
fn the_last_camera_that_clears_the_screen_draws_the_picture() {
    let camera = |id, name, fields| game_object(id, name, "") + &component(20, id, fields);
    let (scene, diagnostics) = Project::new()
        .try_scene(&[
            camera(100, "Top", "m_ClearFlags: 1; m_Depth: 1; orthographic: 1; orthographic size: 3"),
            camera(200, "Overlay", "m_ClearFlags: 3; m_Depth: 2"),
            camera(300, "Mirror", "m_ClearFlags: 1; m_Depth: 3; m_TargetTexture: {fileID: 5}"),
        ])
        .unwrap();
    assert_eq!((&*scene.camera.name, scene.camera.projection), ("Top", Projection::Orthographic { size: 3.0 }));
    assert_eq!(scene.other_cameras.len(), 3);
    assert_eq!(messages(&diagnostics), ["litlab does not draw one camera over another: `Overlay`"]);
}

#[test]
fn lights_keep_their_settings() {
    let fields = "m_Type: 0; m_Color: {r: 1, g: .5, b: 0, a: 1}; m_SpotAngle: 45; m_RenderMode: 1; \
                  m_Shadows: {m_Type: 2, m_Resolution: 1}; m_CullingMask: {m_Bits: 6}";
    let scene = Project::new().scene(&[game_object(100, "Spot", ""), component(108, 100, fields)]);
    let light = &scene.lights[0];
    assert_eq!((light.kind, light.render_mode, light.spot_angle), (LightKind::Spot, RenderMode::Important, 45.0));
    assert_eq!((light.color, light.culling_mask), (Vec4::new(1.0, 0.5, 0.0, 1.0), 6));
    assert_eq!((light.shadows.kind, light.shadows.resolution), (ShadowType::Soft, Some(0.25)));
}

#[test]
fn project_and_render_settings_apply() {
    let project = Project::new();
    let settings = |name: &str, class, fields| {
        project.write(&format!("ProjectSettings/{name}.asset"), HEADER.to_owned() + &object(class, 1, fields));
    };
    settings("ProjectSettings", 129, "productName: a: b; m_ActiveColorSpace: 1");
    let level = "{pixelLightCount: 1, antiAliasing: 8, shadowCascades: 2, shadowCascade2Split: 0.25}";
    settings("QualitySettings", 47, &format!("m_CurrentQuality: 1; m_QualitySettings: [{{}}, {level}]"));
    project.text_asset("Fog.unity", &[object(104, 1, "m_Fog: 1; m_FogMode: 1; m_AmbientMode: 1")]);
    let (scene, _) = project.load("Assets/Fog.unity").unwrap();
    assert_eq!((scene.color_space, scene.msaa, scene.size), (ColorSpace::Linear, 8, [1280, 720]));
    assert_eq!((scene.quality.pixel_light_count, scene.quality.cascade_splits), (1, vec![0.25]));
    assert_eq!((scene.fog.unwrap().mode, scene.ambient.mode), (FogMode::Linear, AmbientMode::Gradient));
}

#[test]
fn each_kind_of_skipped_content_is_listed_once() {
    let project = Project::new();
    project.asset("Spin.cs", "", "");
    let script = format!("m_Script: {}; odd: [: {{", reference("Spin.cs", 11500000));
    let holder = |id, name| cube(id, name, "") + &component(114, id, &script) + &component(199, id, "");
    let (scene, diagnostics) = project.try_scene(&[holder(1000, "A"), holder(2000, "B")]).unwrap();
    assert_eq!(names(&scene), ["A", "B"]);
    assert_eq!(
        messages(&diagnostics),
        ["litlab does not draw particles: `A`, `B`", "litlab does not run scripts: `Spin.cs`"]
    );
}

#[test]
fn a_lod_group_shows_one_level() {
    // From 10 units at 60 degrees, with a bias of 2, one unit is 0.173 of the picture.
    let level = |height, id| format!("{{screenRelativeHeight: {height}, renderers: [{{renderer: {{fileID: {id}}}}}]}}");
    let group = format!("m_Size: 1; m_LODs: [{}, {}]", level(0.18, 1023), level(0.17, 2023));
    let scene = Project::new().scene(&[cube(1000, "Near", ""), cube(2000, "Far", ""), component(205, 1000, &group)]);
    assert_eq!(names(&scene), ["Far"]);
}

#[test]
fn a_prefab_gets_a_camera_and_a_light() {
    let project = Project::new();
    project.text_asset("Box.prefab", &[cube(100, "Box", "m_LocalPosition: {x: 50, y: 0, z: 0}")]);
    let (scene, diagnostics) = project.load("Assets/Box.prefab").unwrap();
    assert_eq!((scene.camera.look_at, scene.lights.len(), diagnostics.len()), (Some(Vec3::X * 50.0), 1, 0));
}

#[test]
fn files_as_people_save_them_read_alike() {
    let project = Project::new();
    let text = HEADER.to_owned() + &cube(100, "\"\\u7ACB\\u65B9\"", "");
    project.write("Assets/场景 1/盒子.PREFAB", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(names(&project.load("Assets/场景 1/盒子.PREFAB").unwrap().0), ["立方"]);
}
