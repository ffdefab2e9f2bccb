//! The pipeline asset, the renderer, and the data of cameras and lights.

use glam::Vec2;
use litlab_scene::*;

use super::*;

const LIGHT_DATA: &str = "474bcb49853aa07438625e644c072ee6";

#[test]
fn absent_fields_have_the_defaults_of_their_class_and_version() {
    let project = Project::urp("", "");
    project.settings("QualitySettings", 47, "m_QualitySettings: [{shadows: 0, antiAliasing: 8, shadowDistance: 9}]");
    let Scene { urp, msaa, quality, .. } = project.scene(&[]);
    assert_eq!((msaa, quality.shadow_distance, quality.shadows), (1, 50.0, ShadowType::Soft));
    assert_eq!(urp.shadows, UrpShadows { additional: false, soft: None, ..UrpShadows::default() });
    assert_eq!((urp.depth_texture, urp.depth_mode, urp.post), (Availability::Off, DepthMode::AfterTransparents, None));
    assert_eq!(project.version("2021.3.1f1").scene(&[]).urp.depth_mode, DepthMode::AfterOpaques);
}

#[test]
fn the_asset_and_the_renderer_give_the_settings() {
    let asset = "m_MSAA: 4; m_SupportsHDR: 0; m_RequireOpaqueTexture: 1; m_OpaqueDownsampling: 3; m_ShEvalMode: 1; \
        m_AdditionalLightsRenderingMode: 2; m_AdditionalLightsPerObjectLimit: 99; m_MainLightShadowmapResolution: 3; \
        m_ShadowDistance: 20; m_ShadowCascadeCount: 3; m_Cascade3Split: {x: 0.2, y: 0.6}; m_SoftShadowsSupported: 1; \
        m_SoftShadowQuality: 3; m_ShadowDepthBias: NaN; m_SupportsLightLayers: 1";
    let project = Project::urp(asset, "m_RenderingMode: 2; m_OpaqueLayerMask: {m_Bits: 5}; m_DepthPrimingMode: 1");
    let camera = game_object(100, "Main", "") + &component(20, 100, "m_HDR: 1; m_Depth: 1");
    let Scene { urp, msaa, quality, camera, .. } = project.scene(&[camera]);
    assert_eq!((msaa, quality.shadow_distance, camera.name.as_str(), camera.hdr), (4, 20.0, "Main", false));
    assert_eq!((urp.opaque_texture, urp.opaque_downsampling), (Availability::On, Downsampling::Quarter));
    assert_eq!((urp.additional_lights, urp.harmonics), (AdditionalLights::Vertex, HarmonicsMode::Vertex));
    assert_eq!((urp.rendering, urp.opaque_layers, urp.per_object_limit), (RenderingPath::ForwardPlus, 5, 8));
    let UrpShadows { main_resolution, cascade_splits, soft, depth_bias, .. } = urp.shadows;
    assert_eq!(
        (main_resolution, cascade_splits, soft, depth_bias),
        (256, vec![0.2, 0.6], Some(SoftQuality::High), 1.0)
    );
    assert!(urp.light_layers && urp.depth_priming && urp.hdr_packed);
}

#[test]
fn cascades_always_rise() {
    let splits = |asset| Project::urp(asset, "").scene(&[]).urp.shadows.cascade_splits;
    assert_eq!(splits("k_AssetVersion: 5; m_ShadowCascades: 2"), [0.067, 0.2, 0.467]);
    let odd = splits("m_ShadowCascadeCount: 4; m_Cascade4Split: {x: 1, y: NaN, z: 0}");
    assert!(0.0 < odd[0] && odd[0] < odd[1] && odd[1] < odd[2] && odd[2] < 1.0, "{odd:?}");
}

#[test]
fn the_camera_that_draws_chooses_the_renderer_and_overrides_the_asset() {
    let project = Project::urp("m_RequireOpaqueTexture: 1", "");
    project.renderer("Second.asset", "m_RenderingMode: 2", &[]);
    let data =
        "m_RendererIndex: 1; m_RequiresDepthTextureOption: 1; m_RequiresOpaqueTextureOption: 0; m_RenderShadows: 0";
    let other = game_object(100, "Other", "") + &component(20, 100, "m_Depth: -5") + &script_on(100, CAMERA_DATA, data);
    assert_eq!(project.scene(&[other]).urp.rendering, RenderingPath::Forward);
    let path = project.path("Assets/Main.unity");
    let (scene, found) =
        project.read(|reader, assets| reader.through(Some("Other")).scene(&path, None, assets)).unwrap();
    assert_eq!((scene.camera.name.as_str(), scene.urp.rendering), ("Other", RenderingPath::ForwardPlus));
    assert_eq!((scene.urp.depth_texture, scene.urp.opaque_texture), (Availability::On, Availability::Off));
    assert!(!scene.urp.shadows.main && found.is_empty());
    assert_eq!(project.scene(&[camera_data("m_RendererIndex: 7")]).urp.rendering, RenderingPath::Forward);
}

#[test]
fn what_is_not_run_is_named() {
    let project = Project::urp("m_RenderScale: 0.5; m_LightProbeSystem: 1; m_MSAA: 4", "m_RenderingMode: 1");
    let overlay = |id, name| {
        game_object(id, name, "") + &component(20, id, "m_Depth: 9") + &script_on(id, CAMERA_DATA, "m_CameraType: 1")
    };
    let data = camera_data("m_RenderPostProcessing: 1; m_Antialiasing: 2; m_Dithering: 1; m_Cameras: [{fileID: 120}]");
    let objects = [overlay(100, "Gun"), overlay(1000, "Unused"), data];
    let expected = [
        "apply SMAA anti-aliasing: `Camera`",
        "apply the render scale of: `URP`",
        "dither the picture: `Camera`",
        "draw the overlay cameras of a stack: `Gun`",
        "have a deferred path, and draws forward: `Renderer`",
        "use the adaptive probe volumes of: `URP`",
    ];
    assert_eq!(project.complaints(&objects), expected.map(|lack| format!("litlab does not {lack}")));
    let (scene, _) = project.try_scene(&objects).unwrap();
    assert_eq!((scene.camera.name.as_str(), scene.msaa, scene.urp.per_object_limit), ("Camera", 1, 8));

    project.text_asset("Renderer.asset", &[script(ASSET_ID, "11145981673336645838492a2d98e247", "")]);
    assert!(project.complaints(&[]).iter().any(|message| message.contains("2D renderer")));
}

#[test]
fn forward_plus_stands_in_for_deferred_when_forward_has_too_few_lights() {
    let project = Project::urp("", "m_RenderingMode: 1");
    for (count, path) in [(9, RenderingPath::Forward), (10, RenderingPath::ForwardPlus)] {
        let lamp = |at: i64| game_object(at * 200, "Lamp", "") + &component(108, at * 200, "m_Type: 2");
        assert_eq!(project.try_scene(&(1..=count).map(lamp).collect::<Vec<_>>()).unwrap().0.urp.rendering, path);
    }
}

#[test]
fn lights_have_urps_data_in_each_of_its_forms() {
    let project = Project::urp("m_AdditionalLightsShadowResolutionTierLow: 512", "");
    let light = |fields: &str, data: &str| {
        let objects = [game_object(100, "Lamp", ""), component(108, 100, fields), script_on(100, LIGHT_DATA, data)];
        project.scene(&objects).lights.remove(0).urp
    };
    let fields = "m_InnerSpotAngle: 10; m_UseColorTemperature: 1; m_ColorTemperature: 5000";
    let data = "m_Version: 3; m_UsePipelineSettings: 0; m_AdditionalLightsShadowResolutionTier: 0; m_LightLayerMask: 2; \
        m_RenderingLayers: 4; m_CustomShadowLayers: 1; m_ShadowRenderingLayers: 8; m_SoftShadowQuality: 1; \
        m_LightCookieOffset: {x: 1, y: 0}";
    let expected = UrpLight {
        inner_spot_angle: Some(10.0),
        temperature: Some(5000.0),
        rendering_layers: 4,
        shadow_layers: Some(8),
        own_bias: true,
        soft_quality: Some(SoftQuality::Low),
        shadow_resolution: 512,
        cookie_offset: Vec2::X,
        ..UrpLight::default()
    };
    assert_eq!(light(fields, data), expected);
    assert_eq!(light("", "m_Version: 1; m_LightLayerMask: 2").rendering_layers, 2);
    assert_eq!(light("", "m_Version: 4; m_RenderingLayers: 1; m_RenderingLayersMask: {m_Bits: 6}").rendering_layers, 6);
    assert_eq!(light("", "m_Version: 2; m_SoftShadowQuality: 1").soft_quality, Some(SoftQuality::Medium));
    let custom = light("m_Shadows: {m_Resolution: 200}", "m_AdditionalLightsShadowResolutionTier: -1");
    assert_eq!(custom.shadow_resolution, 256);
}

#[test]
fn the_sun_and_a_prefabs_changes_to_urps_data_count() {
    let project = Project::urp("", "");
    let lamp = [game_object(100, "Lamp", ""), component(108, 100, "m_Type: 1"), script_on(100, LIGHT_DATA, "")];
    project.text_asset("Lamp.prefab", &lamp);
    let sun = game_object(300, "Sun", "") + &component(108, 300, "m_Type: 1");
    let floor = game_object(600, "Floor", "")
        + &component(33, 600, &format!("m_Mesh: {CUBE}"))
        + &component(23, 600, "m_RenderingLayerMask: 6");
    let changed = instance(50, "Lamp.prefab", &[(214, "m_RenderingLayers", "8")], "");
    project.text_asset("Main.unity", &[object(104, 9999, "m_Sun: {fileID: 408}"), sun, floor, changed]);
    let (scene, _) = project.load("Assets/Main.unity").unwrap();
    let lights: Vec<_> = scene.lights.iter().map(|light| (light.urp.is_sun, light.urp.rendering_layers)).collect();
    assert_eq!((lights, scene.objects[0].rendering_layers), (vec![(true, 1), (false, 8)], 6));
}

#[test]
fn a_scene_file_starts_from_the_asset_and_is_saved_in_full() {
    let project = Project::urp("m_MSAA: 2; m_ShadowCascadeCount: 2", "");
    project.renderer("Renderer.asset", "m_RenderingMode: 2; m_OpaqueLayerMask: {m_Bits: 0}", &[(features::SSAO, "")]);
    let load = |text: &str| {
        let path = project.write("Assets/Scene.toml", text);
        project.read(|mut reader, assets| Loader::new(assets, &mut reader).scene_file(&path)).unwrap().0
    };
    let Scene { urp, msaa, .. } = load("");
    assert_eq!((msaa, urp.rendering, urp.opaque_layers), (2, RenderingPath::ForwardPlus, u32::MAX));
    assert!(urp.features.is_empty() && urp.shadows.cascade_splits == [0.25]);

    let changed =
        load("msaa = 1\nshadow_distance = 150\nurp = { rendering = 'forward', cascades = 1, shadows.soft = 'medium' }");
    let again = load(&changed.to_toml(&litlab_files::Disk, &project.path("Assets")).unwrap());
    assert_eq!(format!("{again:?}"), format!("{changed:?}"));
}

#[test]
fn an_asset_without_its_default_renderer_is_reported() {
    let found = Project::urp("m_DefaultRendererIndex: 7", "").complaints(&[]);
    assert!(matches!(&found[..], [only] if only.contains("has no default renderer")), "{found:?}");
}
