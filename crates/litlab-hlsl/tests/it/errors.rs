//! Each mistake gets one error, at its place.

use crate::{check, check_after, only, program};

#[track_caller]
fn refused(declarations: &str, body: &str, code: &str, text: &str) -> litlab_source::Diagnostic {
    only(check(&program(declarations, body)).diagnostics, code, text)
}

#[test]
fn syntax_errors_have_no_follow_ons() {
    refused("struct A { float x; }\nstruct B { A a; };", "B b = (B)0; return b.a.x;", "syntax", "}");
    refused("struct A { float x; }\nA make() { return (A)0; }", "return make().x;", "syntax", "}");
    refused("", "float a = 1\n float b = a; return b;", "syntax", "1");
    refused("", "float a = (1 + ; return a;", "syntax", ";");
    refused("", "for (int i = ; i < 3; i++) { } return 0;", "syntax", ";");
    refused("", "if (1 +) { return 0; } else { return 1; }", "syntax", ")");
    refused("float f(float a,, float b) { return a; }", "return f(1, 2);", "syntax", ",");
    refused("", "...\n", "syntax", "...");
    refused("", "float point = 1; return point;", "syntax", "point");
    refused("", "float a = 1; 计算颜色，然后返回\n return a;", "stray-character", "计");
}

#[test]
fn an_unclosed_brace_is_found_by_indentation() {
    let source = "float f(float x) {\n  if (x > 0) {\n    x = 1;\n  return x;\n}\nfloat g(float y) { return f(y); }";
    assert_eq!(only(check(source).diagnostics, "syntax", "{").location.unwrap().line_and_column().0, 2);
}

#[test]
fn full_width_punctuation_comes_with_its_replacement() {
    let error = refused("", "return float4(1，2, 3, 4);", "full-width-punctuation", "，");
    assert_eq!(error.fix.unwrap().edits[0].replacement, ",");
}

#[test]
fn an_unknown_name_is_reported_once_with_the_nearest() {
    let help = |declarations, body, text| refused(declarations, body, "unknown-name", text).help.concat();
    assert!(help("float4 _Color;", "return _color * _color;", "_color").contains("`_Color`"));
    assert!(help("#define MATRIX_MVP 1", "return MATRI_MVP;", "MATRI_MVP").contains("`MATRIX_MVP`"));
    assert!(help("", "return nomalize(1);", "nomalize").contains("`normalize`"));
    assert!(help("", "flaot4 c = 1; return c.x + c;", "flaot4").contains("`float4`"));
    assert!(help("struct S { float normal; };", "S s; return s.nromal;", "nromal").contains("`normal`"));
}

#[test]
fn a_built_in_macro_says_what_it_needs() {
    let library = "#define INNER(o) o.pos = v;\n#define TRANSFER(o) INNER(o)";
    let message = |source| only(check_after(library, source).diagnostics, "unknown-name", "TRANSFER(s)").message;
    assert_eq!(
        message("struct S { float pos; }; void f(S s) { TRANSFER(s) }"),
        "`TRANSFER` needs a variable named `v`"
    );
    assert_eq!(
        message("struct S { float p; }; void f(S s, float v) { TRANSFER(s) }"),
        "`TRANSFER` needs a field named `pos` in `S`"
    );
}

#[test]
fn a_redeclaration_shows_both_places() {
    let error = only(check_after("float4 _Light;", "float4 _Light;").diagnostics, "redeclaration", "_Light");
    assert_eq!(error.file().unwrap().to_str(), Some("user.hlsl"));
    assert_eq!(error.labels[0].location.file.path().to_str(), Some("Library.cginc"));
    refused("void f(int a) {} void f(int b) {}", "return 0;", "redeclaration", "f");
    refused("void f(int a) { int a; }", "return 0;", "redeclaration", "a");
}

#[test]
fn library_bodies_are_checked_when_used_and_see_only_what_came_before() {
    let library = "float broken() { return later; } float outer() { return broken(); }";
    assert_eq!(check_after(library, "float later;").diagnostics, []);
    only(check_after(library, "float later; float f() { return outer(); }").diagnostics, "unknown-name", "later");
}

#[test]
fn types_have_to_fit() {
    refused("", "float3 v = 1; return v;", "type-mismatch", "v");
    refused("", "return float4(1, 2, 3);", "type-mismatch", "float4(1, 2, 3)");
    refused("", "float2 v = 1; return v.z;", "type-mismatch", "z");
    refused("float4x4 m; float4 v;", "return m * v;", "type-mismatch", "m * v");
    refused("float2 v;", "if (v > 0) return 1; return 0;", "type-mismatch", "v > 0");
    refused("", "return 1.0 << 2;", "type-mismatch", "1.0 << 2");
    refused("struct S { float x; };", "S s = 1; return s.x;", "type-mismatch", "1");
    refused("sampler2D s; float2 uv;", "return tex2Dlod(s, uv);", "invalid-call", "uv");
    refused("int f(float2 v) { return 1; } int f(float3 v) { return 2; }", "return f(1.0);", "invalid-call", "f(1.0)");
}

#[test]
fn only_variables_can_be_written() {
    refused("", "const float c = 1; c = 2; return c;", "not-assignable", "c");
    refused("", "float2 v; v.xx = 1; return 0;", "not-assignable", "v.xx");
    refused("void f(out float x) { x = 1; }", "float y = 0; f(y + 1); return y;", "not-assignable", "y + 1");
    refused("StructuredBuffer<float> b;", "b[0] = 1; return 0;", "not-assignable", "b[0]");
}

#[test]
fn constants_are_checked_unless_the_code_may_be_dead() {
    refused("int n;", "float a[n]; return 0;", "invalid-constant", "n");
    refused("float a[2];", "return a[1 + 1];", "invalid-constant", "1 + 1");
    assert_eq!(check(&program("float a[2];", "if (false) return a[2]; return 0;")).diagnostics, []);
}

#[test]
fn control_flow_has_rules() {
    refused("", "break; return 0;", "control-flow", "break;");
    refused("int n;", "switch (n) { case 0: n++; default: break; } return 0;", "control-flow", "case 0");
    refused("float f(float x) { x++; }", "return 0;", "control-flow", "f");
}

#[track_caller]
fn advised(declarations: &str, body: &str, advice: &str) {
    let diagnostics = check(&program(declarations, body)).diagnostics;
    let [error] = &diagnostics[..] else { panic!("expected one error: {diagnostics:#?}") };
    let said = format!("{} {}", error.message, error.help.join(" "));
    assert!(said.contains(advice), "{said}");
}

#[test]
fn habits_from_glsl_and_csharp_are_translated() {
    advised("", "vec3 v = 1; return v.x;", "Here it is `float3`");
    advised("", "return mat2(1, 2, 3, 4);", "Here it is `float2x2`");
    advised("", "return mix(0, 1, 0.5);", "Here it is `lerp`");
    advised("sampler2D s;", "return texture2D(s, 0);", "Here it is `tex2D`");
    advised("", "return mod(5, 2);", "x - y * floor(x / y)");
    advised("", "return atan(1, 2);", "`atan2(y, x)`");
    advised("float4 v;", "return v.normalized;", "`normalize(v)`");
    advised("float4 v;", "return v.Length();", "`length(v)`");
    advised("float4 v;", "return v ^ 2;", "`pow(a, b)`");
    advised("", "return new float4(1, 2, 3, 4);", "Leave out `new`");
}

#[test]
fn a_name_that_is_out_of_reach_is_explained() {
    advised("float f() { return g(); } float g() { return 1; }", "return 0;", "below its declaration");
    advised("", "{ float inner = 1; } return inner;", "until the `}` of its block");
    advised("struct I { float2 uv; }; float f(I i) { return uv.x; }", "return 0;", "`i.uv`");
    advised("void f() { float3 normal; }", "return normal;", "cannot see another's variables");
    advised("struct S { float a, b; };", "S s; return s.normal;", "It has `a`, `b`.");
}

#[test]
fn a_wrong_call_says_what_was_expected() {
    advised("", "return lerp(0, 1);", "`lerp` takes 3 arguments, but is given 2");
    advised("float f(int a, int b = 1) { return a; }", "return f();", "`f` takes 1 to 2 arguments, but is given 0");
    advised("Texture2D t;", "return tex2D(t, 0);", "`t.Sample(sampler, uv)`");
    advised("sampler2D s;", "return s.Sample(0);", "`tex2D(s, uv)`");
    advised("sampler2D s;", "return tex2Dlod(s, 0, 1);", "float4(uv, 0, level)");
}

#[test]
fn resources_hold_only_what_they_can() {
    refused("RWBuffer<float4x4> b;", "return 0;", "invalid-declaration", "RWBuffer<float4x4>");
    refused("StructuredBuffer<Texture2D> b;", "return 0;", "invalid-declaration", "StructuredBuffer<Texture2D>");
}
