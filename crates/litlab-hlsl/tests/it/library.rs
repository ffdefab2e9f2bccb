//! The library's `extern` declarations give way to a shader's own.

use litlab_ir::Output;

use crate::{check, check_after, only, program};

/// The red of a fragment function that returns `value`.
#[track_caller]
fn red(library: &str, declarations: &str, value: &str) -> f32 {
    let linked = check_after(library, &program(declarations, &format!("return {value};"))).fragment_program(false);
    let stage = linked.fragment();
    f32::from_bits(stage.constant(stage.output(Output::Color(0)).unwrap()).unwrap())
}

#[test]
fn an_extern_variable_may_be_used_or_declared_again() {
    let library = "extern float4 _Size; float width() { return _Size.z; }";
    assert_eq!(check_after(library, &program("", "return _Size + width();")).diagnostics, []);
    assert_eq!(check_after(library, &program("float2 _Size;", "return width() + _Size.xyxy;")).diagnostics, []);
    assert_eq!(red(library, "static float _Size = 7;", "_Size"), 7.0);
    only(check_after(library, "float _Size; float2 _Size;").diagnostics, "redeclaration", "_Size");
}

#[test]
fn an_extern_variable_leaves_an_earlier_one_in_place() {
    assert_eq!(red("static float _Size = 3; extern float4 _Size;", "", "_Size"), 3.0);
}

#[test]
fn a_shaders_function_replaces_an_extern_one_but_not_within_the_library() {
    let library = "extern float f(float x) { return 1; } float outer() { return f(0); }";
    assert_eq!(red(library, "", "f(0)"), 1.0);
    assert_eq!(red(library, "float f(float x) { return 2; }", "f(0) * 10 + outer()"), 21.0);
    assert_eq!(red(library, "half f(half x) { return 3; }", "f(float(0))"), 3.0);
    assert_eq!(red(library, "float f(float x, float y) { return 4; }", "f(0) * 10 + f(0, 0)"), 14.0);
}

#[test]
fn extern_overloads_are_weighed_against_the_librarys_others() {
    let library = "extern float f(float3 x) { return 1; } float f(float x) { return 2; }
                   extern float g() { return 3; } float g() { return 4; }";
    assert_eq!(red(library, "", "f(float3(0, 0, 0)) * 100 + f(float(0)) * 10 + g()"), 124.0);
}

#[test]
fn a_shaders_own_extern_gives_way_to_nothing() {
    only(check("extern float a; float a;").diagnostics, "redeclaration", "a");
    only(check("extern void f() {} void f() {}").diagnostics, "redeclaration", "f");
}
