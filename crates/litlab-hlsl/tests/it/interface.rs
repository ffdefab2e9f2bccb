//! What a lowered stage reads, and what it shows to a debugger.

use litlab_ir::{Interpolation, StageKind, Statement};

use crate::{check, check_after, only, program};

#[test]
fn uniforms_are_named_by_their_leaves_and_ignore_initialisers() {
    let declarations =
        "struct L { float3 color; int kinds[2]; }; L lights[3]; const float2x3 m = 1; int i; float idle;";
    let program =
        check(&program(declarations, "return lights[i].color.x + lights[1].kinds[i] + m._23;")).fragment_program(false);
    let mut uniforms: Vec<_> =
        program.fragment().uniforms.iter().map(|u| (&*u.name, u.rows, u.columns, u.elements)).collect();
    uniforms.sort_unstable();
    assert_eq!(uniforms, [("i", 1, 1, 1), ("lights.color", 1, 3, 3), ("lights.kinds", 1, 1, 6), ("m", 2, 3, 1)]);
}

#[test]
fn textures_pass_through_structs_and_calls() {
    let declarations = "Texture2D _A, _B; SamplerState sampler_A; struct Pair { Texture2D t; SamplerState s; };
                        float4 read(Pair p) { return p.t.Sample(p.s, 0.5); }";
    let body = "Pair p = { _A, sampler_A }; float4 a = read(p); p.t = _B; return a + read(p);";
    let program = check(&program(declarations, body)).fragment_program(false);
    let slots: Vec<_> =
        program.fragment().textures.iter().map(|slot| (&*slot.texture, slot.sampler.as_deref())).collect();
    assert_eq!(slots, [("_A", None), ("_B", Some("sampler_A"))]);
}

#[test]
fn what_no_engine_can_do_is_unsupported() {
    let refused = |declarations, body, text| {
        only(check(&program(declarations, body)).lower(StageKind::Fragment, false).unwrap_err(), "unsupported", text)
    };
    refused("RWStructuredBuffer<float> b;", "b[0] = 1; return 0;", "b");
    refused("", "return GetRenderTargetSampleCount();", "GetRenderTargetSampleCount()");
    refused("double d;", "uint a, b; asuint(d, a, b); return a;", "asuint(d, a, b)");
    refused("Texture2D t;", "uint status; return t.Load(0, 0, status);", "status");
    refused("sampler2D a, b; float u;", "sampler2D s = a; if (u) s = b; return tex2D(s, 0);", "tex2D(s, 0)");
}

#[test]
fn varyings_keep_their_interpolation() {
    let source = "float4 main(nointerpolation float a : A, noperspective float b : texcoord, int c : C2) : COLOR { return a + b + c; }";
    let stage = check(source).lower(StageKind::Fragment, false).unwrap();
    let varyings: Vec<_> = stage.varyings.iter().map(|varying| (&*varying.semantic, varying.interpolation)).collect();
    assert_eq!(
        varyings,
        [("A0", Interpolation::Flat), ("TEXCOORD0", Interpolation::Linear), ("C2", Interpolation::Flat)]
    );
}

#[test]
fn marks_name_the_users_assignments() {
    let library = "void twice(inout float x) { float y = x; x = y * 2; }";
    let source = "struct I { float2 uv : UV; }; float half_of(float x) { return x / 2; }
                  float4 main(I i) : COLOR { float4 c = 0; c.rg += i.uv; twice(c.a); return half_of(c.r); }";
    let stage = check_after(library, source).lower(StageKind::Fragment, true).unwrap();
    let mut marks = Vec::new();
    stage.walk(&mut |statement| {
        if let Statement::Mark(mark) = statement {
            marks.push(format!("{} {}:{} x{}", mark.name, mark.function, mark.call_depth, mark.values.len()));
        }
    });
    let expected =
        ["i.uv main:0 x2", "c main:0 x4", "c.rg main:0 x2", "c.a main:0 x1", "return half_of:1 x1", "return main:0 x4"];
    assert_eq!(marks, expected);
}

#[test]
fn indexing_a_textures_mips_is_a_load() {
    let lowered = |read| {
        let stage =
            check(&program("Texture2D t; int2 at; int level;", read)).lower(StageKind::Fragment, false).unwrap();
        let program = litlab_ir::Program::link(litlab_ir::Builder::new(StageKind::Vertex).finish(), stage).unwrap();
        format!("{:?}", program.fragment().insts)
    };
    assert_eq!(lowered("return t.mips[level][at];"), lowered("return t.Load(int3(at, level));"));
}
