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

/// Red, green and blue say whether these three keywords are on.
fn showing_keywords(properties: &str, keywords: [&str; 3], footer: &str) -> Fixture {
    let flags = ["R", "G", "B"].into_iter().zip(keywords).map(|(flag, keyword)| {
        format!(
            "#pragma shader_feature {keyword}\n#ifdef {keyword}\n#define {flag} 1\n#else\n#define {flag} 0\n#endif\n"
        )
    });
    let pass = pass("", &(flags.collect::<String>() + "#pragma target 3.0"), "float4(R, G, B, 1)");
    Fixture::new().shader("test", &format!("Properties {{ {properties} }} SubShader {{ {pass} }} {footer}"))
}

fn with_set(mut fixture: Fixture, values: &[(&str, &str)]) -> Fixture {
    fixture.options.set = values.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    fixture
}

#[test]
fn overrides_set_keywords_too_and_win_over_the_scene() {
    let properties =
        r#"[Toggle(FANCY)] _A ("", Float) = 0 [ToggleOff] _B ("", Float) = 1 [KeywordEnum(Lo, Hi)] _C ("", Float) = 0"#;
    let fixture = showing_keywords(properties, ["FANCY", "_B_OFF", "_C_HI"], "");
    fixture.one_quad("properties._A = true", "").expect(MIDDLE, RED);
    let fixture = with_set(fixture, &[("_A", "0"), ("_B", "0"), ("_C", "1")]);
    fixture.one_quad("properties._A = true", "").expect(MIDDLE, &[0.0, 1.0, 1.0]);
}

#[test]
fn maps_set_their_keywords_in_any_shader_with_standards_inspector() {
    let names = ["_MetallicGlossMap", "_ParallaxMap", "_DetailNormalMap"];
    let properties = names.map(|name| format!(r#"{name} ("", 2D) = "" {{}} "#)).concat();
    let fixture = |footer| {
        showing_keywords(&properties, ["_METALLICGLOSSMAP", "_PARALLAXMAP", "_DETAIL_MULX2"], footer).image(
            "map.png",
            [1, 1],
            |_, _| [128; 4],
        )
    };
    for (name, expected) in names.into_iter().zip([RED, GREEN, BLUE]) {
        let keys = format!("properties.{name} = 'map.png'");
        fixture(r#"CustomEditor "StandardShaderGUI""#).one_quad(&keys, "").expect(MIDDLE, expected);
        fixture("").one_quad(&keys, "").expect(MIDDLE, BLACK);
    }
}

#[test]
fn an_emission_map_alone_makes_standard_glow() {
    let fixture = Fixture::new().image("glow.png", [1, 1], |_, _| [0, 204, 0, 255]);
    let map = fixture.path("glow.png").display().to_string();
    let black = ["{ mesh = 'quad', scale = 2, properties._Color = [0, 0, 0] }".to_owned()];
    let fixture = with_set(fixture, &[("_EmissionMap", &map)]);
    fixture.objects(&black, "").expect(MIDDLE, &[0.0, 0.8, 0.0]);
    let fixture = with_set(fixture, &[("_EmissionMap", &map), ("_EmissionColor", "1,0.5,1")]);
    fixture.objects(&black, "").expect(MIDDLE, &[0.0, 0.4, 0.0]);
}

#[test]
fn a_normal_map_that_is_decoded_as_a_colour_is_warned_of() {
    let fixture =
        with_properties(r#"[Normal] _N ("", 2D) = "bump" {}"#, "", "1").image("n.png", [1, 1], |_, _| [128; 4]);
    for (normal_map, space, warnings) in [(false, "linear", 1), (true, "linear", 0), (false, "gamma", 0)] {
        let keys = format!("properties._N = {{ texture = 'n.png', normal_map = {normal_map} }}");
        assert_eq!(
            codes(&fixture.one_quad(&keys, &format!("color_space = '{space}'"))),
            ["property-type"].repeat(warnings)
        );
    }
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
