use litlab_source::{Diagnostic, Origin, SourceFile};
use litlab_syntax::shaderlab::*;
use proptest::prelude::*;

fn read(text: &str) -> (Shader, Vec<Diagnostic>) {
    parse(&SourceFile::new("a", Origin::User, text))
}

#[track_caller]
fn shader(body: &str) -> Shader {
    let (shader, diagnostics) = read(&format!("Shader \"A\" {{ {body} }}"));
    assert_eq!(diagnostics, []);
    shader
}

fn passes(shader: &Shader) -> Vec<&Settings> {
    let items = shader.sub_shaders.iter().flat_map(|sub_shader| &sub_shader.items);
    items
        .filter_map(|item| if let Item::Pass(pass) | Item::Surface(pass) = item { Some(&pass.settings) } else { None })
        .collect()
}

fn state(commands: &str) -> RenderState {
    passes(&shader(&format!("SubShader {{ Pass {{ {commands} }} }}")))[0].state.clone()
}

/// The text has exactly one diagnostic.
#[track_caller]
fn fails(text: &str, code: &str, line: usize) -> Diagnostic {
    let (_, mut diagnostics) = read(text);
    let places: Vec<_> = diagnostics
        .iter()
        .map(|found| (found.code.name(), found.location.as_ref().unwrap().line_and_column().0))
        .collect();
    assert_eq!(places, [(code, line)], "{diagnostics:#?}");
    diagnostics.remove(0)
}

#[test]
fn reads_properties() {
    let properties = shader(
        r#"properties {
            [Header(漫 (a), b)][HDR] _Color ("颜色", color) = (1, .5, -2e-1)
            _Gloss ("G", range(8.0, 256)) = 20
            _Map ("M", 2d) = "bump" { TexGen CubeReflect } _Cube ("C", CUBE) = ""
        }"#,
    )
    .properties;
    assert_eq!(properties[0].default, DefaultValue::Vector([1.0, 0.5, -0.2, 1.0]));
    assert!(properties[0].attribute("hdr").is_some());
    assert_eq!(properties[1].kind, PropertyKind::Range { min: 8.0, max: 256.0 });
    assert_eq!(properties[2].default, DefaultValue::Texture("bump".into()));
    assert_eq!(properties[3].kind, PropertyKind::Texture(TextureKind::Cube));
}

#[test]
fn labels_and_attributes_may_span_lines() {
    let shader = shader("#warning from Unity\nProperties { [Enum(A,\n0)] _A (\"one\n{two}\", Vector, 2) = (0, 0, 0) }");
    assert_eq!(shader.properties[0].label, "one\n{two}");
    assert_eq!(shader.properties[0].attributes[0].arguments, ["A", "0"]);
    fails("Shader \"A\" { Properties {\n_A (\"open, Float) = 0\n_B (\"b\", Float) = 0 } }", "shaderlab-syntax", 2);
}

#[test]
fn a_number_may_follow_the_fallback() {
    assert_eq!(shader("Fallback \"VertexLit\", 1").fallback.unwrap().value, "VertexLit");
}

#[test]
fn compiled_programs_are_unsupported() {
    fails("Shader \"A\" { SubShader { Pass { Program \"vp\" { SubProgram \"x\" { \"a\nb\" } } } } }", "unsupported", 1);
}

#[test]
fn drawers_set_keywords() {
    let on = |attribute: &str, value| {
        let keywords =
            shader(&format!(r#"Properties {{ [{attribute}] _Fancy ("", Float) = 0 }}"#)).properties[0].keywords(value);
        keywords.into_iter().filter(|(_, on)| *on).map(|(keyword, _)| keyword).collect::<String>()
    };
    assert_eq!([on("Toggle", 1.0), on("Toggle", 0.0), on("MaterialToggle(X)", 1.0)], ["_FANCY_ON", "", "X"]);
    assert_eq!([on("ToggleOff", 0.0), on("ToggleOff", 1.0), on("ToggleUI", 1.0)], ["_FANCY_OFF", "", ""]);
    assert_eq!(on("KeywordEnum(None, Soft Light)", 1.0), "_FANCY_SOFT_LIGHT");
}

#[test]
fn state_has_the_numbers_of_unitys_enums() {
    let read = state(
        "cull off ZTest Always Blend SrcAlpha OneMinusSrcAlpha, Zero [_D] BlendOp RevSub ColorMask RG Offset -1,-2",
    );
    assert_eq!([read.cull.clone(), read.z_test.clone(), read.color_mask.clone()], [0, 8, 12].map(StateValue::from));
    assert_eq!(
        [&read.blend.source, &read.blend.destination, &read.blend.op_alpha],
        [5, 10, 2].map(StateValue::from).each_ref()
    );
    assert_eq!(read.offset_units, StateValue::Number(-2.0));
    assert_eq!(read.properties().map(|name| name.value.as_str()).collect::<Vec<_>>(), ["_D"]);
    assert_eq!(state("Blend 1 One One ColorMask 0 2"), RenderState::default());

    let stencil = state("Stencil { Ref 3 Comp Equal Pass Replace ZFailBack IncrWrap }").stencil;
    assert_eq!([stencil.reference, stencil.back.compare, stencil.front.pass], [3, 3, 2].map(StateValue::from));
    assert_eq!([stencil.front.z_fail, stencil.back.z_fail], [0, 6].map(StateValue::from));
}

#[test]
fn passes_inherit_the_state_above_them_and_all_tags() {
    let shader = shader(
        r#"Category { ZWrite Off SubShader {
            Cull Front Pass { Name "first" Tags { "queue" = "Own" } } Cull Off CGPROGRAM ENDCG Tags { "Queue" = "Outer" }
        } } FallBack "Diffuse""#,
    );
    let [first, second] = passes(&shader)[..] else { panic!() };
    assert_eq!(
        [&first.state.cull, &second.state.cull, &second.state.z_write],
        [1, 0, 0].map(StateValue::from).each_ref()
    );
    assert_eq!(
        [first.tags.get("Queue"), second.tags.get("QUEUE"), first.name.as_deref()],
        ["Own", "Outer", "FIRST"].map(Some)
    );
    assert_eq!(shader.fallback.as_ref().unwrap().value, "Diffuse");
}

#[test]
fn a_program_ends_at_the_first_endcg_outside_comments() {
    let shader = shader("CGINCLUDE a // ENDCG\n /* ENDCG */ MY_ENDCG ENDCG");
    assert_eq!(shader.includes[0].code.text(), " a // ENDCG\n /* ENDCG */ MY_ENDCG ");
    assert_eq!(shader_name("// Shader \"No\"\n\u{3000}shader \"Yes/名\" {"), Some("Yes/名"));
}

#[test]
fn names_what_a_pasted_fragment_is() {
    assert!(fails("Pass { }", "shader-fragment", 1).help[0].contains("SubShader { … }"));
    assert!(fails("\nfixed4 frag() { }", "shader-fragment", 2).help[0].contains("CGPROGRAM … ENDCG"));
    assert!(fails("Shader \"A\" {\n...\n}", "shaderlab-syntax", 2).help[0].contains("left out"));
    fails("Shader \"A\" { }\n效果如下 {", "text-after-shader", 2);
}

#[test]
fn finds_the_brace_that_is_left_open() {
    fails("Shader \"A\" {\n  SubShader {\n    Pass {\n  }\n}", "unclosed-brace", 3);
    fails("Shader \"A\" { SubShader {\nPass {\nPass { } } }", "unclosed-brace", 2);
    fails("Shader \"A\" {\nProperties {\nSubShader { } }", "unclosed-brace", 2);
}

#[test]
fn finds_a_misplaced_endcg() {
    let around = |pass: &str| format!("Shader \"A\" {{ SubShader {{ Pass {{\n{pass}\n}} }}");
    fails(&around("CGPROGRAM void f() { }\n}\nENDCG"), "misplaced-endcg", 4);
    fails(&around("CGPROGRAM\nENDCG\nfloat4 f() { return 1; }\n}"), "misplaced-endcg", 4);
    fails(&around("CGPROGRAM\n}"), "misplaced-endcg", 2);
    fails(&around("cgprogram\nint a;\nENDCG }"), "misplaced-endcg", 2);
}

#[test]
fn goes_on_after_a_bad_line() {
    let (shader, diagnostics) = read(
        "Shader \"A\" { Properties {\n_A (\"\"，Float) = 1\n_B (\"\", Float) = 1\n}\nSubShader {\nZWirte Off\nPass { } } }",
    );
    assert_eq!(diagnostics[0].fix.as_ref().unwrap().edits[0].replacement, ",");
    assert_eq!(diagnostics[1].help, ["did you mean `ZWrite`?"]);
    assert_eq!((diagnostics.len(), shader.properties.len(), passes(&shader).len()), (2, 1, 1));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_shader_with_unbalanced_braces_never_passes(
        pieces in prop::collection::vec(prop::sample::select(&[
            "{", "}", "Properties {", "SubShader {", "Category {", "Pass {", "Stencil {", "Tags {", "GrabPass {", "Blend ",
            "SetTexture [_A] {", "combine ", "\"a\"", "=", "(", "1 ", ",", "\n", "CGPROGRAM ENDCG ", "ENDCG ", "，", "Fallback ",
        ][..]), 0..30)
    ) {
        let text = format!("Shader \"A\" {{ {}", pieces.concat());
        let (_, diagnostics) = read(&text);
        let is_balanced = text.matches('{').count() == text.matches('}').count();
        prop_assert!(is_balanced || !diagnostics.is_empty());
    }
}
