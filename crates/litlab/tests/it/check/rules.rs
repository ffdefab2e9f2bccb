//! What each rule finds, and the idioms that it leaves alone.

use std::path::Path;

use litlab::{Coverage, Severity};

use super::{ADD, BASE, diagnostics, expect, fragment, pass};

#[test]
fn each_rule_finds_its_own_example_and_nothing_once_that_is_mended() {
    for page in litlab::tools::pages::all() {
        let Some((severity, example)) = page.rule else { continue };
        expect(&example.faulty(), &[&format!("{}[{}]", severity.name(), page.code.name())]);
        expect(&example.mended(), &[]);
    }
}

#[test]
fn a_suggested_fix_mends_the_example() {
    let mut fixed = 0;
    for example in litlab::tools::pages::all().iter().filter_map(|page| Some(page.rule?.1)) {
        let mut text = example.faulty();
        let Some(fix) = diagnostics(&text, Coverage::EachKeyword).remove(0).fix else { continue };
        fix.edits.iter().rev().for_each(|edit| text.replace_range(edit.location.range.clone(), &edit.replacement));
        expect(&text, &[]);
        fixed += 1;
    }
    assert!(fixed >= 10, "{fixed}");
}

#[test]
fn the_examples_have_no_warning() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    let found = litlab::check(&[examples], &Default::default()).unwrap().into_iter().flat_map(|it| it.diagnostics);
    let warnings: Vec<_> = found.filter(|found| found.severity > Severity::Note).map(|it| it.to_string()).collect();
    assert!(warnings.is_empty(), "{warnings:#?}");
}

#[test]
fn truncation_names_the_lost_components_and_the_type_that_was_meant() {
    expect(&fragment("fixed d = n; return d;"), &["implicit-truncation ~ y and z are lost ~ `fixed3`"]);
    expect(&fragment("float s = _Color.rgb * saturate(dot(n, l)); return s;"), &["y and z are lost ~ `float3`"]);
    expect(&fragment("float2 flat = n; return flat.xyxy;"), &["implicit-truncation ~ z is lost"]);
    expect(&fragment("float2 h = normalize(n + _Color.xyz); return h.xyxy;"), &["implicit-truncation ~ z is lost"]);
}

#[test]
fn truncating_idioms_are_left_alone() {
    let idioms = [
        "float3 rgb = _Color * _LightColor0; return rgb.rgbb;",
        "float mask = tex2D(_MainTex, i.world.xy); return mask;",
        "float t = sin(_Time * 20); return t;",
        "float3 grey = saturate(dot(n, l)); float g = grey * 2; return g;",
        "float x = (float)n; return x;",
        "return tex2D(_MainTex, i.world);",
    ];
    idioms.into_iter().for_each(|body| expect(&fragment(body), &[]));
}

#[test]
fn pow_is_safe_behind_a_clamp_a_test_or_a_small_whole_exponent() {
    let safe = [
        "return pow(max(0, dot(n, l)), _Gloss);",
        "return pow(dot(n, l) * 0.5 + 0.5, _Gloss);",
        "return pow(dot(n, l), 2);",
        "float d = dot(n, l); if (d < 0) return 0; return pow(d, _Gloss);",
        "float d = dot(n, l); return d > 0 ? pow(d, _Gloss) : 0;",
        "return pow(dot(n, n), _Gloss);",
    ];
    safe.into_iter().for_each(|body| expect(&fragment(body), &[]));
    expect(&fragment("float d = dot(n, l); return pow(d, _Gloss);"), &["warning[negative-pow] ~ `d`"]);
    expect(&fragment("return saturate(pow(dot(n, l), _Gloss));"), &["note[negative-pow]"]);
}

#[test]
fn spaces_are_followed_through_functions_and_matrices() {
    let shade = |light: &str| {
        let code = format!(
            "float shade(float3 a, float3 b) {{ return saturate(dot(normalize(a), normalize(b))); }}
            fixed4 frag(v2f i) : SV_Target {{ return shade(i.normal, {light}); }}"
        );
        pass(BASE, &code)
    };
    expect(&shade("mul((float3x3)UNITY_MATRIX_V, _WorldSpaceLightPos0.xyz)"), &["mixed-spaces ~ world ~ view"]);
    expect(&shade("_WorldSpaceCameraPos - i.world"), &[]);
    expect(&shade("_Color.xyz"), &[]);
}

#[test]
fn an_add_pass_may_tell_the_kinds_of_light_apart_by_itself() {
    let add = |to_light: &str| {
        let code = format!(
            "#pragma multi_compile_fwdadd
            fixed4 frag(v2f i) : SV_Target {{
                UNITY_LIGHT_ATTENUATION(attenuation, i, i.world);
                return _LightColor0 * attenuation * saturate(dot(normalize(i.normal), normalize({to_light})));
            }}"
        );
        pass(ADD, &code)
    };
    expect(&add("_WorldSpaceLightPos0.xyz - i.world * _WorldSpaceLightPos0.w"), &[]);
    expect(&add("UnityWorldSpaceLightDir(i.world)"), &[]);
    expect(&add("_WorldSpaceLightPos0.xyz"), &["light-position-misuse ~ used as a direction"]);
    expect(&add("_WorldSpaceLightPos0.xyz - i.world"), &["light-position-misuse ~ as a position ~ with DIRECTIONAL)"]);
}

#[test]
fn what_the_engine_or_a_script_may_supply_is_no_warning() {
    let probe = "#pragma multi_compile_fwdadd
        fixed4 frag(v2f i) : SV_Target { return ShadeSH9(float4(0, 1, 0, 1)).rgbb; }";
    expect(&pass(ADD, probe), &["note[additive-ambient] ~ ShadeSH9"]);
    let deferred_light = "#pragma multi_compile_lightpass\nfixed4 frag() : SV_Target { return _LightColor0; }";
    expect(&pass("", deferred_light), &[]);
    let blended = pass("Blend [_SrcBlend] Zero", "fixed4 frag() : SV_Target { return 1; }");
    expect(&blended, &["warning[unknown-state-property]"]);
    expect(&blended.replace("\"Test\"", "\"Hidden/Test\""), &["note[unknown-state-property]"]);
}

#[test]
fn an_add_pass_that_is_only_a_placeholder_is_left_alone() {
    let code = "float4 vert() : SV_POSITION { return 0; }\nfloat4 frag() : SV_Target { return 0; }";
    expect(&pass(r#"Tags { "LightMode" = "ForwardAdd" }"#, code), &[]);
}

#[test]
fn a_field_that_a_macro_adds_is_unwritten_only_in_its_variant() {
    let code = "#pragma multi_compile_fog
        struct Foggy { float4 pos : SV_POSITION; UNITY_FOG_COORDS(0) };
        Foggy vert(appdata_base v) { Foggy o; o.pos = UnityObjectToClipPos(v.vertex); return o; }
        fixed4 frag(Foggy i) : SV_Target { fixed4 c = 1; UNITY_APPLY_FOG(i.fogCoord, c); return c; }";
    expect(&pass("", code), &["warning[unwritten-output] ~ `fogCoord` ~ with FOG_LINEAR) ~ UNITY_TRANSFER_FOG"]);
}

#[test]
fn comments_silence_a_line_or_a_file_but_never_an_error() {
    expect(&fragment("float d = n; // litlab: allow(implicit-truncation)\nreturn d;"), &[]);
    expect(&fragment("// litlab: allow(old-name, implicit-truncation): on purpose\nfloat d = n;\nreturn d;"), &[]);
    expect(&fragment("// litlab: allow(implicit-truncation)\n\nfloat d = n;\nreturn d;"), &["implicit-truncation"]);
    expect(&fragment("float d = n;\nreturn d;\n\n/* litlab: allow-file(implicit-truncation) */"), &[]);
    expect(&fragment("return nothing; // litlab: allow(unknown-name)"), &["error[unknown-name]"]);
    expect(&fragment("return 1; // litlab: allow(truncation)"), &["warning[unknown-code] ~ `implicit-truncation`"]);
}
