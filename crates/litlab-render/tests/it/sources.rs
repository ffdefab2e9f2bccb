//! Where each value is said to come from.

use litlab_render::Source;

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
