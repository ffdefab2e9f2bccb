//! From volumes to post-processing.

use litlab_scene::{PostProcessing, Tonemapping};

use super::*;

const VOLUME: &str = "172515602e62fb746b5d573b38a5fe58";
const BLOOM: &str = "0b2db86121404754db890f4c8dfe81b2";
const TONEMAPPING: &str = "97c23e3b12dc18c42a140437e53d3951";

fn given(name: &str, value: &str) -> String {
    format!("{name}: {{m_OverrideState: 1, m_Value: {value}}}")
}

fn profile(project: &Project, name: &str, components: &[(&str, &str)]) {
    project.asset_with_parts(name, "d7fd9488000d3734a9e00ee676215985", "", "components", components);
}

fn volume(id: i64, transform: &str, profile: &str, fields: &str) -> String {
    game_object(id, "Volume", transform)
        + &script_on(id, VOLUME, &format!("sharedProfile: {}; {fields}", asset_reference(profile)))
}

fn post(project: &Project, objects: &[String]) -> PostProcessing {
    project.scene(&[objects.concat(), camera_data("m_RenderPostProcessing: 1")]).urp.post.unwrap()
}

#[test]
fn volumes_mix_by_priority_and_weight() {
    let project = Project::urp("", "");
    let unticked = "threshold: {m_OverrideState: 0, m_Value: 7}";
    profile(&project, "A.asset", &[(BLOOM, &format!("{}; {unticked}", given("intensity", "2")))]);
    profile(&project, "B.asset", &[(BLOOM, &given("intensity", "10")), (TONEMAPPING, &given("mode", "2"))]);
    profile(&project, "Off.asset", &[(BLOOM, &format!("active: 0; {}", given("intensity", "99")))]);
    let volumes = [
        volume(100, "", "B.asset", "priority: 1; weight: 0.25"),
        volume(300, "", "A.asset", "isGlobal: 1"),
        volume(500, "", "Off.asset", "priority: 2"),
        volume(700, "", "A.asset", "priority: 3").replace("m_Name: Volume", "m_Layer: 4"),
    ];
    let mixed = post(&project, &volumes);
    assert_eq!((mixed.bloom.intensity, mixed.bloom.threshold, mixed.tonemapping), (4.0, 0.9, Tonemapping::Aces));
    assert_eq!((mixed.bloom.max_levels, mixed.bloom.skipped_levels), (6, 0));
    assert_eq!(project.scene(&volumes).urp.post, None);
    assert_eq!(post(&project.version("2021.3.1f1"), &volumes).bloom.skipped_levels, 1);
}

#[test]
fn a_local_volume_fades_with_the_square_of_the_distance() {
    let project = Project::urp("", "");
    profile(&project, "A.asset", &[(BLOOM, &given("intensity", "1"))]);
    // The camera is 10 from the volume, which doubles its collider.
    for (class, shape, weight) in [
        (65, "m_Size: {x: 1, y: 1, z: 11}", 1.0),
        (65, "m_Size: {x: 1, y: 1, z: 8}", 0.75),
        (65, "m_Size: {x: 1, y: 1, z: 11}; m_Enabled: 0", 0.0),
        (135, "m_Radius: 3; m_Center: {x: 0, y: 0, z: -1}", 0.75),
        (135, "m_Radius: 1", 0.0),
        (136, "m_Radius: 1; m_Height: 9; m_Direction: 2", 0.9375),
    ] {
        let local = volume(100, "m_LocalScale: {x: 2, y: 2, z: 2}", "A.asset", "m_IsGlobal: 0; blendDistance: 4");
        assert_eq!(post(&project, &[local, component(class, 100, shape)]).bloom.intensity, weight, "{shape}");
    }
}

#[test]
fn the_default_profiles_need_no_volume() {
    let project = Project::urp(&format!("m_VolumeProfile: {}", asset_reference("Own.asset")), "");
    let bloom = format!("{}; {}", given("intensity", "1"), given("scatter", "0.25"));
    profile(&project, "Default.asset", &[(BLOOM, &bloom), (&guid("Unused.cs"), "m_Name: Unused")]);
    profile(&project, "Own.asset", &[(BLOOM, &given("intensity", "3"))]);
    let entry = format!(
        "type: {{class: URPDefaultVolumeProfileSettings}}, data: {{m_VolumeProfile: {}}}",
        asset_reference("Default.asset")
    );
    let globals =
        script(ASSET_ID, "2ec995e51a6e251468d2a3fd8a686257", &format!("references: {{RefIds: [{{{entry}}}]}}"));
    project.text_asset("Globals.asset", &[globals]);
    let [asset, globals] = ["URP.asset", "Globals.asset"].map(asset_reference);
    let map = format!("{{UnityEngine.Rendering.Universal.UniversalRenderPipeline: {globals}}}");
    project.settings(
        "GraphicsSettings",
        30,
        &format!("m_CustomRenderPipeline: {asset}; m_RenderPipelineGlobalSettingsMap: {map}"),
    );
    let bloom = post(&project, &[]).bloom;
    assert_eq!((bloom.intensity, bloom.scatter), (3.0, 0.25));
}

#[test]
fn other_components_are_named_only_when_they_are_in_effect() {
    let project = Project::urp("", "");
    let curve = |value| given("red", &format!("{{m_Curve: {{m_Curve: [{{time: 1, value: {value}}}]}}}}"));
    let complaints = |amount: &str| {
        let components = [
            ("29fa0085f50d5e54f8144f766051a691", given("intensity", &amount.replace('1', "0"))),
            ("5485954d14dfb9a4c8ead8edb0ded5b1", given("gain", &format!("{{x: {amount}, y: 1, z: 1, w: 0}}"))),
            ("3eb4b772797da9440885e8bd939e9560", curve(amount.to_owned())),
        ];
        profile(&project, "A.asset", &components.each_ref().map(|(script, fields)| (*script, fields.as_str())));
        project.complaints(&[volume(100, "", "A.asset", ""), camera_data("m_RenderPostProcessing: 1")])
    };
    assert_eq!(complaints("1"), [""; 0]);
    let named = "litlab does not apply the volume component: `Color Curves`, `Film Grain`, `Lift Gamma Gain`";
    assert_eq!(complaints("0.5"), [named]);
}
