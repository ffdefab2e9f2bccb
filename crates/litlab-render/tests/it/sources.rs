//! Where each value is said to come from.

use litlab_compiler::Pipeline;
use litlab_render::{Carries, LightMode, Rate, Source, builtin_named};
use litlab_source::Code;

use crate::{Planner, pass};

#[test]
fn every_uniform_and_texture_names_its_source() {
    let code = "float _Own, _Default, _Global, _Nothing; sampler2D _White, _NoTexture;";
    let color = "_Own + _Default + _Global + _Nothing + _Time + _LightColor0 + tex2D(_White, 0) + tex2D(_NoTexture, 0)";
    let plan = Planner::new(&format!(
        r#"Properties {{ _Own ("", Float) = 1 _Default ("", Float) = 2 _White ("", 2D) = "white" {{}} }}
        SubShader {{ {} }}"#,
        pass("Always", code, color)
    ))
    .plan(
        r#"globals = { _Global = 4, _Default = 5 }
        objects = [{ shader = "Test", properties = { _Own = 3 } }]"#,
    );
    let (draw, info) = plan.explained_draws().next().unwrap();
    let uniform = |name: &str| {
        let found = plan.uniforms(draw, info).find(|bound| bound.uniform.name == name).unwrap();
        (f32::from_bits(found.words[0]), found.source)
    };
    assert_eq!(uniform("_Own"), (3.0, Source::Material));
    assert_eq!(uniform("_Default"), (2.0, Source::Default));
    assert_eq!(uniform("_Global"), (4.0, Source::Global));
    assert_eq!(uniform("_Nothing"), (0.0, Source::Unset));
    assert_eq!(uniform("_Time").1, Source::Pipeline);
    assert_eq!(uniform("_LightColor0").1, Source::Leftover);
    let texture = |name: &str| plan.textures(draw, info).find(|bound| bound.slot.texture == name).unwrap().source;
    assert_eq!([texture("_White"), texture("_NoTexture")], [Source::Default, Source::Unset]);
}

#[test]
fn a_stock_texture_is_set_only_in_its_own_dimension_and_a_sprites_colour_only_by_default() {
    let code = "sampler2D _DitherMaskLOD; float4 _RendererColor, _Flip;";
    let color = "tex2D(_DitherMaskLOD, 0) + tex2D(unity_NHxRoughness, 0) + _RendererColor + _Flip + _Time";
    let plan = Planner::new(&format!("SubShader {{ {} }}", pass("Always", code, color)))
        .plan("globals = { _Flip = 2, _Time = 2 }\nobjects = [{ shader = 'Test' }]");
    let (draw, info) = plan.explained_draws().next().unwrap();
    let uniform = |name| plan.uniforms(draw, info).find(|bound| bound.uniform.name == name).unwrap().source;
    assert_eq!(["_RendererColor", "_Flip", "_Time"].map(uniform), [Source::Pipeline, Source::Global, Source::Pipeline]);
    let texture = |name| plan.textures(draw, info).find(|bound| bound.slot.texture == name).unwrap().source;
    assert_eq!(["_DitherMaskLOD", "unity_NHxRoughness"].map(texture), [Source::Unset, Source::Pipeline]);
}

#[test]
fn the_table_knows_whole_names_only() {
    let named = |name| builtin_named(Pipeline::BuiltIn, name);
    let facts = |name| named(name).map(|it| (it.rate(), it.carries(), it.is_set_in(LightMode::ForwardAdd)));
    assert_eq!(facts("_Time"), Some((Rate::Frame, None, true)));
    assert_eq!(facts("_LightColor0"), Some((Rate::Light, Some(Carries::Light), true)));
    assert_eq!(facts("unity_SHAr"), Some((Rate::Object, Some(Carries::Harmonics), false)));
    assert_eq!(["_LightColor0Boost", "unity_SH", "unity_LightColor4"].map(facts), [None; 3]);
}

#[test]
fn a_name_in_a_comment_a_string_or_a_longer_name_is_no_use_of_a_property() {
    let code = "// _InLine\n/*/ _InBlock */ float _LongerName;\n#ifdef OTHER\nfloat _InBranch = 1 / 2;\n#endif";
    let pass = pass("Always", code, "1");
    let plan = Planner::new(&format!(r#"SubShader {{ Tags {{ "A" = "_InString // " }} Cull [_InState] {pass} }}"#))
        .plan(
            "[[objects]]
        shader = 'Test'
        properties = { _InLine = 1, _InBlock = 1, _InString = 1, _Longer = 1, _InBranch = 1, _InState = 1 }",
        );
    let unknown = plan.diagnostics.iter().filter(|found| found.code == Code::UnknownProperty);
    let subjects: Vec<_> = unknown.filter_map(|found| found.subject.as_deref()).collect();
    assert_eq!(subjects, ["_InBlock", "_InLine", "_InString", "_Longer"]);
}
