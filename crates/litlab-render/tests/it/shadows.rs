//! The sizes of shadow maps, and the uniforms of casters and receivers.

use glam::Vec4;
use litlab_render::{LightMode, Plan};

use crate::{Planner, pass};

/// A light 2 above the object, whose range of 50 covers the whole picture.
fn plan(light: &str, settings: &str) -> Plan {
    let code = "#pragma multi_compile_fwdadd_fullshadows";
    let color = "UnitySampleShadowmap(_Time) + _LightPositionRange + _LightProjectionParams + _LightShadowData";
    let passes = pass("ForwardBase", "", "1") + &pass("ForwardAdd", code, color);
    Planner::new(&format!(r#"SubShader {{ {passes} }} Fallback "VertexLit""#)).plan(&format!(
        "{settings}
        objects = [{{ shader = 'Test' }}]
        lights = [{{ position = [0, 2, 0], rotation = [90, 0, 0], range = 50, spot_angle = 120, shadows = 'hard', {light} }}]"
    ))
}

#[track_caller]
fn expect(plan: &Plan, mode: LightMode, name: &str, expected: [f32; 4]) {
    let (draw, info) = plan.explained_draws().find(|(_, info)| info.pass.light_mode == mode).unwrap();
    let bound = plan.uniforms(draw, info).find(|bound| bound.uniform.name == name).unwrap();
    let found = Vec4::from_array(std::array::from_fn(|at| f32::from_bits(bound.words[at])));
    assert!(found.abs_diff_eq(expected.into(), 1e-4), "{name} is {found}");
}

#[test]
fn a_maps_size_follows_the_lights_extent_on_screen_up_to_a_cap() {
    for (light, settings, expected) in [
        ("type = 'spot'", "size = [600, 300]", 1024),
        ("type = 'point'", "size = [600, 300]", 512),
        ("type = 'point', shadow_resolution = 'low'", "size = [600, 300]", 128),
        ("type = 'spot'", "size = [6000, 300]", 2048),
        ("type = 'point'", "size = [6000, 300]", 1024),
    ] {
        let plan = plan(light, settings);
        let map = plan.frame.targets.iter().find(|target| target.name.starts_with("shadow map")).unwrap();
        assert_eq!(map.size, [expected; 2], "{light}, {settings}");
    }
}

#[test]
fn spot_and_point_shadows_have_unitys_uniforms() {
    expect(&plan("type = 'spot'", ""), LightMode::ShadowCaster, "unity_LightShadowBias", [-0.05, 0.0, 0.0, 0.0]);

    let (point, near, far) = (plan("type = 'point', shadow_strength = 0.75", "shadow_distance = 100"), 0.2, 50.5);
    expect(&point, LightMode::ForwardAdd, "_LightPositionRange", [0.0, 2.0, 0.0, 0.02]);
    expect(
        &point,
        LightMode::ForwardAdd,
        "_LightProjectionParams",
        [far / (near - far), near * far / (near - far), 0.05, 0.97],
    );
    expect(&point, LightMode::ForwardAdd, "_LightShadowData", [0.25, 10.0, 0.05, 2.0 * (1.0 - 60.0 / 180.0) - 4.0]);
}
