//! Property values, globals and keywords.

use super::*;

fn with_properties(properties: &str, code: &str, color: &str) -> Fixture {
    Fixture::new().shader("test", &format!("Properties {{ {properties} }} SubShader {{ {} }}", pass("", code, color)))
}

#[test]
fn a_linear_project_converts_colours_and_what_is_marked_gamma() {
    for (property, converted) in [
        (r#"_V ("", Color) = (0.5, 0, 0, 0.5)"#, true),
        (r#"[HDR] _V ("", Color) = (0.5, 0, 0, 0.5)"#, false),
        (r#"_V ("", Vector) = (0.5, 0, 0, 0.5)"#, false),
        (r#"[Gamma] _V ("", Vector) = (0.5, 0, 0, 0.5)"#, true),
    ] {
        let shots = with_properties(property, "float4 _V;", "_V").one_quad("", "color_space = 'linear'");
        shots.expect(MIDDLE, &[if converted { 0.5 } else { encoded(0.5) }, 0.0, 0.0, 0.5]);
    }
    let shots = showing("float4 _V;", "_V").one_quad("", "color_space = 'linear'\nglobals._V = [0.5, 0, 0]");
    shots.expect(MIDDLE, &[encoded(0.5)]);
}

#[test]
fn the_material_comes_before_the_default_and_that_before_a_global() {
    let fixture = with_properties(
        r#"_A ("", Float) = 0.1 _B ("", Float) = 0.2"#,
        "float _A, _B, _C, _D = 1;",
        "float4(_A, _B, _C, _D)",
    );
    let shots = fixture.one_quad("properties._A = 0.5", "globals = { _A = 1, _B = 1, _C = 0.3 }");
    shots.expect(MIDDLE, &[0.5, 0.2, 0.3, 0.0]);
}

#[test]
fn integers_booleans_arrays_and_matrices_arrive_whole() {
    for (declaration, value, test) in [
        ("int _V;", "-16777217", "_V == -16777217"),
        ("uint _V;", "4294967295", "_V == 0xffffffffu"),
        ("bool _V;", "0.5", "_V"),
        ("float _V[3];", "[1, 2]", "_V[1] == 2 && _V[2] == 0"),
        ("float3 _V[2];", "[[1, 2, 3, 4], [5, 6]]", "all(_V[1] == float3(5, 6, 0))"),
        (
            "float4x4 _V;",
            "[[1, 0, 0, 7], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]",
            "mul(_V, float4(0, 0, 0, 1)).x == 7",
        ),
        ("float2x2 _V;", "[[1, 2, 3, 4], [5, 6, 7, 8], [0, 0, 0, 0], [0, 0, 0, 0]]", "_V[1][0] == 5 && _V[0][1] == 2"),
    ] {
        showing(declaration, test).one_quad("", &format!("globals._V = {value}")).expect(MIDDLE, WHITE);
    }
}

#[test]
fn toggles_and_keyword_enums_set_their_keywords() {
    let code = "#pragma shader_feature _RED_ON\n#pragma multi_compile _TINT_NONE _TINT_GREEN _TINT_BLUE";
    let color = "0;\n#ifdef _RED_ON\ncolor.r = 1;\n#endif\n#if _TINT_GREEN\ncolor.g = 1;\n#elif _TINT_BLUE\ncolor.b = 1;\n#endif\n";
    let fixture = with_properties(
        r#"[Toggle] _Red ("", Float) = 0 [KeywordEnum(None, Green, Blue)] _Tint ("", Float) = 1"#,
        code,
        color,
    );
    fixture.one_quad("", "").expect(MIDDLE, GREEN);
    fixture.one_quad("properties = { _Red = 1, _Tint = 2 }", "").expect(MIDDLE, MAGENTA);
    fixture.one_quad("keywords = ['_RED_ON', '_TINT_NONE']", "").expect(MIDDLE, RED);
}

#[test]
fn standard_follows_its_mode_and_emission_as_in_the_inspector() {
    let fixture = Fixture::new().paint();
    let standard = |mode| {
        let properties = format!("_Mode = {mode}, _Color = [0, 0, 0, 0.25], _EmissionColor = [0, 1, 0]");
        let glass = format!("{{ mesh = 'quad', scale = 2, properties = {{ {properties} }} }}");
        fixture.objects(&[glass, painted(RED, "position = [0, 0, 1]")], "")
    };
    standard(0).expect(MIDDLE, GREEN);
    standard(1).expect(MIDDLE, RED);
    standard(2).expect(MIDDLE, &[0.75, 0.25, 0.0]);
}

#[test]
fn a_property_that_does_nothing_is_warned_of() {
    let fixture = with_properties(
        r#"_Gloss ("", Float) = 1 _Map ("", 2D) = "" {}"#,
        "float _Gloss, _Script;",
        "_Gloss + _Script",
    );
    assert!(fixture.one_quad("properties = { _Gloss = 2, _Script = 1 }", "").diagnostics().is_empty());
    assert_eq!(codes(&fixture.one_quad("properties._Map = 2", "")), ["property-type"]);
    let shots = fixture.one_quad("properties._Glos = 2", "");
    assert_eq!(codes(&shots), ["unknown-property"]);
    assert_eq!(shots.diagnostics()[0].help, ["did you mean `_Gloss`?"]);
}
