//! A frame holds only what is needed, and holds it once.

use std::collections::BTreeSet;

use litlab_render::{LightMode, Purpose};

use crate::{Planner, base_and_add, count, pass};

#[test]
fn shadows_are_drawn_only_when_a_program_reads_them() {
    let scene = r#"objects = [{ shader = "Test" }]
        lights = [{ shadows = "soft" }]"#;
    let plan_for = |color: &str| {
        let base = pass("ForwardBase", "#pragma multi_compile_fwdbase\nsampler2D _ShadowMapTexture;", color);
        Planner::new(&format!(r#"SubShader {{ {base} }} Fallback "VertexLit""#)).plan(scene)
    };
    assert_eq!(plan_for("1").draws.len(), 1);
    let plan = plan_for("tex2D(_ShadowMapTexture, 0.5)");
    assert_eq!([Purpose::DepthTexture, Purpose::ShadowMask].map(|purpose| count(&plan, purpose)), [1, 1]);
    assert!(plan.draws.iter().any(|draw| matches!(draw.purpose, Purpose::ShadowMap(_))));
    // 512 pixels x 1/2 x 3.8, rounded up to a power of two.
    assert!(plan.frame.targets.iter().any(|target| target.size == [1024; 2]));
}

#[test]
fn the_sky_is_baked_when_it_is_read_and_again_only_when_it_changes() {
    let scene = |time: f32, pitch: f32| {
        format!(
            r#"skybox = "default"
            time = {time}
            camera.position = [{time}, 0, -5]
            ambient.source = "skybox"
            lights = [{{ rotation = [{pitch}, 0, 0] }}]
            objects = [{{ shader = "Test" }}]"#
        )
    };
    let mut plain = Planner::new(&base_and_add());
    plain.plan(&scene(0.0, 50.0));
    assert_eq!(plain.engine.frames, 0);

    let mut lit = Planner::new(&format!("SubShader {{ {} }}", pass("ForwardBase", "", "unity_SHAr")));
    let bakes = [(0.0, 50.0), (1.0, 50.0), (1.0, 20.0)].map(|(time, pitch)| {
        lit.plan(&scene(time, pitch));
        lit.engine.frames
    });
    assert_eq!(bakes, [1, 1, 2]);
}

#[test]
fn like_objects_are_drawn_pass_by_pass_with_shared_uniforms_and_a_scissor_for_each_light() {
    let plan = Planner::new(&base_and_add()).plan(
        r#"camera = { position = [0, 0, -10], orthographic_size = 4 }
        objects = [{ shader = "Test" }, { shader = "Test", position = [1.5, 0, 0] }, { shader = "Test", position = [50, 0, 0] }]
        lights = [{}, { type = "point", position = [1, 1, 0], range = 2 }]"#,
    );
    let draws: Vec<_> = plan.frame.draws().map(|(_, draw)| draw).collect();
    let [base, other_base, add, other_add] = draws[..] else { panic!("the third object is out of view") };
    assert_eq!((&base.fragment, &add.fragment), (&other_base.fragment, &other_add.fragment));
    assert_eq!(base.vertex.uniforms, add.vertex.uniforms);
    assert_ne!(base.vertex.uniforms, other_base.vertex.uniforms);
    // 64 pixels to a unit, and the light reaches from -1 to 3.
    assert_eq!(add.scissor, litlab_frame::Rect { x: 192, y: 192, width: 256, height: 256 });
}

#[test]
fn an_objects_passes_share_their_vertex_uniforms_unless_those_hold_the_light() {
    let blocks = |offset: &str| {
        let shader = base_and_add().replace("UnityObjectToClipPos(v)", &format!("UnityObjectToClipPos(v + {offset})"));
        let plan = Planner::new(&shader).plan(
            r#"objects = [{ shader = "Test" }, { shader = "Test", position = [1.5, 0, 0] }]
            lights = [{}, { type = "point", color = [1, 0, 0] }, { type = "point", color = [0, 1, 0] }]"#,
        );
        plan.frame.draws().map(|(_, draw)| plan.frame.uniforms_of(&draw.vertex)).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(["_Time", "_LightColor0"].map(blocks), [2, 6]);
}

#[test]
fn a_planner_that_has_seen_one_variant_finds_the_next() {
    let mut planner =
        Planner::new(&format!("SubShader {{ {} }}", pass("Always", "#pragma multi_compile _ RED BLUE", "1")));
    for keyword in ["RED", "BLUE", "RED"] {
        let plan = planner.plan(&format!("objects = [{{ shader = 'Test', keywords = ['{keyword}'] }}]"));
        assert_eq!(plan.draws[0].pass.variant.keywords, [keyword]);
    }
}

#[test]
fn objects_are_regrouped_only_if_their_passes_put_them_in_the_same_place() {
    let is_regrouped = |offset: &str| {
        let vertex = format!("float4 _LightOffset; float4 vert(float4 v : POSITION) : SV_POSITION {{ v += {offset};");
        let shader = base_and_add().replace("float4 vert(float4 v : POSITION) : SV_POSITION {", &vertex);
        let plan = Planner::new(&shader).plan(
            r#"objects = [{ shader = "Test" }, { shader = "Test", position = [1.5, 0, 0] }]
            lights = [{}, { type = "point" }]"#,
        );
        plan.draws[1].pass.light_mode == LightMode::ForwardBase
    };
    assert_eq!(["_Time", "_LightOffset", "_LightColor0", "unity_SHAr"].map(is_regrouped), [true, true, false, false]);
}
