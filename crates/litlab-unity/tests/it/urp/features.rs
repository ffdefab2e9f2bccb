//! A renderer's features.

use glam::Vec3;
use litlab_frame::{Compare, StencilOp};
use litlab_scene::*;

use super::*;

pub const SSAO: &str = "f62c9c65cf3354c93be831c8bc075510";
const RENDER_OBJECTS: &str = "6b3d386ba5cd94485973aee1479b272e";
const FULL_SCREEN: [&str; 2] = ["6d613f08f173d4dd895bb07b3230baa9", "b00045f12942b46c698459096c89274e"];

fn features(version: &str, features: &[(&str, &str)]) -> Vec<Feature> {
    let project = Project::urp("", "").version(version);
    project.text_asset("A.mat", &[material("  m_Floats: []")]);
    project.renderer("Renderer.asset", "", features);
    project.scene(&[]).urp.features
}

#[test]
fn render_objects_has_its_filter_and_overrides() {
    let settings = format!(
        "m_Name: Behind; settings:;   Event: 50;   overrideMaterial: {};   overrideMaterialPassIndex: 2; \
        \x20 filterSettings: {{RenderQueueType: 1, LayerMask: {{m_Bits: 8}}, PassNames: [Outline]}}; \
        \x20 overrideDepthState: 1;   depthCompareFunction: 5;   enableWrite: 0; \
        \x20 stencilSettings: {{overrideStencilState: 1, stencilReference: 3, stencilCompareFunction: 6, zFailOperation: 2}}; \
        \x20 cameraSettings: {{overrideCamera: 1, cameraFieldOfView: 40, offset: {{x: 1, y: 0, z: 0, w: 0}}}}",
        reference("A.mat", 2100000)
    );
    let by_shader =
        "settings: {overrideMode: 2, overrideShader: {fileID: 4800000, guid: 650dd9526735d5b46b79224bc6e94025}}";
    let found = features("2022.3.1f1", &[(RENDER_OBJECTS, &settings), (RENDER_OBJECTS, by_shader)]);
    let [Feature::RenderObjects(it), Feature::RenderObjects(other)] = &found[..] else { panic!("{found:?}") };
    assert_eq!((it.name.as_str(), it.event, it.transparent, it.layers), ("Behind", Event(150), true, 8));
    assert_eq!((&it.light_modes, it.depth), (&vec!["Outline".to_owned()], Some((Compare::Greater, false))));
    let stencil = StencilOverride {
        reference: 3,
        compare: Compare::NotEqual,
        depth_fail: StencilOp::Replace,
        ..Default::default()
    };
    assert_eq!((it.stencil, it.camera), (Some(stencil), Some(CameraOverride { fov: 40.0, offset: Vec3::X })));
    assert!(matches!(&it.replacement, Some(Replacement::Material(material, 2)) if material.name == "A"));
    assert!(
        matches!(&other.replacement, Some(Replacement::Shader(ShaderRef::Name(name), 0)) if name.ends_with("/Unlit"))
    );
    assert_eq!((other.event, other.layers), (Event(300), 0));
}

#[test]
fn a_full_screen_pass_once_fetched_the_colour_by_requiring_it() {
    let old = format!("passMaterial: {}; requirements: 5; injectionPoint: 450", reference("A.mat", 2100000));
    let new = format!("{old}; fetchColorBuffer: 0");
    let found = features("2022.3.1f1", &[(FULL_SCREEN[0], &old), (FULL_SCREEN[1], &new), (FULL_SCREEN[1], "")]);
    let [Feature::FullScreen(old), Feature::FullScreen(new)] = &found[..] else { panic!("{found:?}") };
    assert_eq!((old.event, old.fetches_color, old.needs_opaque, old.needs_depth), (Event(450), true, false, true));
    assert_eq!((new.fetches_color, new.needs_opaque, new.needs_normals), (false, true, false));
}

#[test]
fn occlusion_follows_the_version() {
    let occlusion =
        |version, settings: &str| match features(version, &[(SSAO, &format!("m_Settings: {{{settings}}}"))]).pop() {
            Some(Feature::Occlusion(it)) => Some((it.samples, it.blue_noise, it.falloff < 1000.0)),
            _ => None,
        };
    assert_eq!(occlusion("6000.0.1f1", "Samples: 0, SampleCount: -1"), Some((12, true, true)));
    assert_eq!(occlusion("2022.3.1f1", "SampleCount: 9"), Some((8, false, true)));
    assert_eq!(occlusion("2021.3.1f1", "SampleCount: 9"), Some((9, false, false)));
    assert_eq!(occlusion("2022.3.1f1", "Intensity: 0"), None);
}

#[test]
fn other_features_are_named_unless_they_are_off() {
    let (project, own) = (Project::urp("", ""), guid("Blur.cs"));
    let listed = [(own.as_str(), "m_Name: Blur"), (&own, "m_Name: Idle; m_Active: 0"), (SSAO, "m_Active: 0")];
    project.renderer("Renderer.asset", "", &listed);
    let (scene, found) = project.try_scene(&[]).unwrap();
    assert_eq!(messages(&found), ["litlab does not run the renderer feature: `Blur`"]);
    assert!(scene.urp.features.is_empty());
}
