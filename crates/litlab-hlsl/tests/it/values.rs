//! What the language computes.

use crate::expect;

#[test]
fn vectors_lose_their_tail_and_scalars_spread() {
    expect("", "float x = float3(2, 3, 4); return dot(x, float3(1, 10, 100));", [222; 4]);
    expect("", "return float4(float4(1, 2, 3, 4) * float2(10, 100), 0, 0);", [10, 200, 0, 0]);
    expect("", "float2 a = 1; a += float3(1, 2, 3); return a.xyxy;", [2, 3, 2, 3]);
    expect("", "return float4((1, 2, 3), 2.0.xx, (2 > 1) * 5);", [3, 2, 2, 5]);
}

#[test]
fn integers_divide_and_shift_by_their_sign() {
    expect("", "int a = -7; uint b = 7; return float4(a / 2, a % 2, a >> 1, b / 2);", [-3, -1, -4, 3]);
    expect("", "return float4(1 / 2, 1 / 2.0 * 4, 010 + 0x10, -1 < 0u);", [0, 2, 24, 0]);
    expect("", "int i = 2.9; i *= 1.75; return float4(i, -2147483648 < 0, ~5 & 7, 6 ^ 3);", [3, 1, 2, 5]);
    expect("", "bool b = 0.1; return float4(b + b, -b, !3, -7.0 % 4);", [2, -1, 0, -3]);
}

#[test]
fn logic_works_on_each_component_and_evaluates_both_sides() {
    expect("", "return float4(1, 0, 2, 0) > 0 ? 5 : float4(1, 2, 3, 4);", [5, 2, 5, 4]);
    expect("", "int n = 0; bool b = false && ++n; int c = true ? n++ : n++; return float4(b, n, c, 0);", [0, 3, 1, 0]);
}

#[test]
fn matrices_are_rows() {
    let m = "static const float3x3 m = { 1, 2, 3, 4, 5, 6, 7, 8, 9 };";
    expect(m, "return float4(m[1], m._m20);", [4, 5, 6, 7]);
    expect(m, "return float4((float2x2)m);", [1, 2, 4, 5]);
    expect(m, "return float4(mul(m, float4(1, 0, 0, 9)), mul(float3(1, 0, 0), m).z);", [1, 4, 7, 3]);
    expect(m, "float3x3 n = m; n._12_21 = 0; n[2].y = 1; return float4(n[0].y, n[1][0], n._32, n._33);", [0, 0, 1, 9]);
    expect("", "return float4(mul(float2x3(1, 2, 3, 4, 5, 6), float3x2(1, 0, 0, 1, 1, 1)));", [4, 5, 10, 11]);
}

#[test]
fn aggregates_are_flattened_by_initialisers_and_casts() {
    let s = "struct S { int a; float2 b[2]; };";
    expect(s, "S s[] = { 1.5, { 2, float2(3, 4) }, 5, (S)7 }; return float4(s[0].a, s[0].b[1], s[1].a);", [1, 4, 5, 7]);
    expect(s, "S s = { 1, 2, 3, 4, 5 }; return (float4)s;", [1, 2, 3, 4]);
    expect("", "float a[2][3] = { 1, 2, 3, 4, 5, 6 }; float b[3] = a[1]; return float4(b, a.Length);", [4, 5, 6, 2]);
    expect("", "float4 p = 0; (float2)p = 7; return p;", [7, 7, 0, 0]);
}

#[test]
fn arguments_are_copied_in_and_out() {
    let f = "int f(float a, inout int b, out float2 c, float d = 5) { a++; b += a; c = d; return a; }";
    expect(f, "float a = 1, b = 2.5; float2 c; f(a, b, c.yx); return float4(a, b, c);", [1, 4, 5, 5]);
    expect("float add(float a, float b) { return a + b; }", "return add(add(1, 2), add(10, 20));", [33; 4]);
    expect("float f(float x = 3); float g() { return f(); } float f(float y) { return y; }", "return g();", [3; 4]);
}

#[test]
fn overloads_prefer_to_lose_nothing() {
    let f = "int f(half x) { return 1; } int f(float x) { return 2; } int f(float3 x) { return 3; }";
    expect(f, "half h = 1; return float4(f(h * 2.0), f(h * 2.0f), f(h.xxx), f(1));", [1, 2, 3, 2]);
    expect(
        "float max(float a, float b) { return 9; }",
        "return float4(max(1, 2), max(float3(1, 2, 3), 2));",
        [9, 2, 2, 3],
    );
}

#[test]
fn structs_have_methods_and_bases() {
    let types = "struct A { float x; void grow(float by) { x += scale() * by; } float scale() { return 2; }
                            static float seven() { return 7; } float late(); };
                 float A::late() { return this.x + 1; }
                 struct B : A { float y; }; float read(A a) { return a.x; }";
    expect(types, "B b = { 1, 5 }; b.grow(3); return float4(read(b), b.y, A::seven(), b.late());", [7, 5, 7, 8]);
}

#[test]
fn names_have_scopes() {
    let spaces = "static int n = 1; namespace a { static int n = 2; typedef int2 T; int f() { return n + ::n; } }";
    expect(spaces, "a::T t = a::T(n, a::n); return float4(t, a::f(), 0);", [1, 2, 3, 0]);
    expect(
        "",
        "for (int i = 0; i < 3; i++); int a = i; for (int i = 5; i < 7; i++); return float4(a, i, 0, 0);",
        [3, 7, 0, 0],
    );
    expect(
        "",
        "float distance = distance(1, 4), sample = 2; { float sample = sample + 1; distance += sample; } return distance;",
        [6; 4],
    );
    expect("struct L { float x; };", "L L = (L)2; return (L).x;", [2; 4]);
}

#[test]
fn statics_last_for_the_invocation() {
    let count = "static int start = 10; int count() { static int calls; return start + ++calls; }";
    expect(count, "int a = count(); start = 20; return float4(a, count(), 0, 0);", [11, 22, 0, 0]);
    expect("cbuffer C : register(b0) { float u : packoffset(c0); }", "u = 3; return u;", [3; 4]);
}

#[test]
fn constants_size_arrays() {
    expect(
        "static const int2 N = int2(2, 3) * 2;",
        "const int m = max(N.y, 1); float a[m + N.x]; return a.Length;",
        [10; 4],
    );
}

#[test]
fn effect_syntax_is_passed_over() {
    let effects = r#"texture t < string name = "a"; >; sampler2D s = sampler_state { Texture = <t>; };
                     SamplerState p { Filter = MIN_MAG_MIP_POINT; }; technique T { pass { } }"#;
    expect(effects, "return 1;", [1; 4]);
}

#[test]
fn unbound_buffers_read_zero() {
    let buffers = "struct P { float3 at; int n; }; StructuredBuffer<P> ps; ByteAddressBuffer raw;";
    expect(
        buffers,
        "uint n, s; ps.GetDimensions(n, s); return float4(ps[3].at.y, ps.Load(1).n, raw.Load(4), n + ps.Length) + 1;",
        [1; 4],
    );
}

#[test]
fn an_unroll_count_ends_the_loop() {
    expect("", "int i; [unroll(3)] for (i = 0; i < 8; i++); return i;", [3; 4]);
}

#[test]
fn a_static_local_is_initialised_when_first_reached() {
    expect("float first(float x) { static float kept = x; return kept; }", "return first(2) * first(5);", [4; 4]);
}

#[test]
fn an_output_argument_passes_through_its_cast() {
    expect("void f(out float2 x) { x = 2.5; }", "Vector v = 1; f((int2)v.xy); return v;", [2, 2, 1, 1]);
}

#[test]
fn an_element_of_a_constant_is_a_constant() {
    expect("static const int k[2] = { 1, 3 };", "float a[k[k[0]]]; return a.Length;", [3; 4]);
}

#[test]
fn of_several_targets_the_first_is_drawn() {
    let source = "struct O { float4 b : SV_Target1; float4 a : SV_Target0; uint c : COLOR7; };
                  O main() { O o; o.a = float4(1, 2, 3, 4); o.b = 5; o.c = 6; return o; }";
    assert_eq!(crate::color(source), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn jumps_skip_what_follows_them() {
    let pick =
        "int pick(int n) { switch (n) { case 1: case 2: return 10; default: n++; break; case 4: break; } return n; }";
    expect(pick, "return float4(pick(1), pick(2), pick(7), pick(4));", [10, 10, 8, 4]);
    let find =
        "int find(int n) { for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) if (i * j == n) return i * 10 + j;
                                  return -1; }";
    expect(find, "return float4(find(0), find(3), find(6), find(5));", [0, 13, 23, -1]);
    expect(
        "",
        "int n = 0, i = 0; do { if (++i % 2) continue; if (i > 6) break; n += i; } while (true); return n;",
        [12; 4],
    );
}

#[test]
fn a_local_may_take_the_name_of_a_scalar_type() {
    expect("", "float half = 2, double = half * 2; return double;", [4; 4]);
    expect("int f() { typedef int2 float; float v = { 1, 2 }; return v.y; }", "float x = 0.5; return f() * x;", [1; 4]);
}
