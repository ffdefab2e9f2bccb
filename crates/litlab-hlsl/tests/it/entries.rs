//! The rules for entry points.

use litlab_ir::StageKind::{Domain, Fragment, Geometry, Hull, Vertex};

use crate::{check, only, program};

const V2F: &str = "struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; }; sampler2D map; float u;";

fn vertex(body: &str) -> Vec<litlab_source::Diagnostic> {
    check(&format!("{V2F} v2f main(float4 p : POSITION) {{ v2f o; {body} return o; }}")).entry(Vertex)
}

#[test]
fn a_missing_function_gets_the_nearest_name() {
    assert_eq!(only(check("void mian() {}").entry(Vertex), "entry-point", "").help, ["Did you mean `mian`?"]);
}

#[test]
fn inputs_and_outputs_need_fitting_semantics() {
    only(check("float4 main() { return 0; }").entry(Fragment), "invalid-semantic", "main");
    only(check("float4 main() : TEXCOORD0 { return 0; }").entry(Fragment), "invalid-semantic", "TEXCOORD0");
    only(check("float4 main(float2 uv) : COLOR { return 0; }").entry(Fragment), "invalid-semantic", "uv");
    let twice = "float4 main(out float2x2 m : TEXCOORD0, out float b : texcoord1) : POSITION { return 0; }";
    only(check(twice).entry(Vertex), "invalid-semantic", "texcoord1");
}

#[test]
fn a_semantic_on_a_struct_result_gets_the_signature_to_write() {
    let source = format!("{V2F} v2f main(float4 p : POSITION) : SV_POSITION {{ return (v2f)0; }}");
    let error = only(check(&source).entry(Vertex), "invalid-semantic", "SV_POSITION");
    assert!(error.help[0].contains("`v2f main(float4 p)`"));
}

#[test]
fn the_position_is_written_on_every_path() {
    only(vertex("o.uv = 0;"), "entry-point", "o");
    only(vertex("if (u > 0) o.pos = p;"), "entry-point", "o");
    assert_eq!(vertex("if (u > 0) o.pos = p; else o = (v2f)0;"), []);
    only(check("void main() {}").entry(Vertex), "missing-position", "main");
}

#[test]
fn a_vertex_stage_cannot_use_derivatives_that_matter() {
    let error = only(vertex("o.pos = p; o.uv = tex2D(map, p.xy);"), "entry-point", "tex2D(map, p.xy)");
    assert!(error.help[0].contains("tex2Dlod"));
    only(vertex("o.pos = p; clip(p);"), "entry-point", "clip(p)");
    assert_eq!(vertex("o.pos = p; float unused = ddx(p.x); bool never = false; if (never) discard;"), []);
}

#[test]
fn calls_end() {
    let mutual = "float b(float x); float a(float x) { return b(x); } float b(float x) { return a(x); }";
    assert_eq!(check(&program(mutual, "return a(1);")).entry(Fragment)[0].code.name(), "control-flow");
    assert_eq!(check(&program(mutual, "return 1;")).entry(Fragment), []);
    only(check(&program("float f();", "return f();")).entry(Fragment), "invalid-call", "f");
    only(check(&program("float u;", "if (u > 0) return 1;")).entry(Fragment), "control-flow", "main");
}

#[test]
fn other_stages_are_type_checked() {
    let stages = "[maxvertexcount(3)] void geometry(triangle v2f i[3], inout TriangleStream<v2f> s) {
                      s.Append(i[0]); s.RestartStrip(); }
                  [domain(\"tri\")] v2f domain(const OutputPatch<v2f, 3> patch, float3 at : SV_DomainLocation) {
                      return patch[2]; }";
    assert_eq!(check(&format!("{V2F} {stages}")).diagnostics, []);
    only(check(&format!("{V2F} {}", stages.replace("i[0]", "i[0].uv"))).diagnostics, "invalid-call", "i[0].uv");
}

#[test]
fn a_geometry_function_states_its_primitives() {
    let good = format!(
        "{V2F} static const int N = 3; [maxvertexcount(2 * N)] void main(triangle v2f i[3], inout LineStream<v2f> s) {{ s.Append(i[0]); }}"
    );
    let changed = |from, to| check(&good.replace(from, to)).entry(Geometry);
    assert_eq!(changed("2 * N", "170"), []);
    assert!(only(changed("2 * N", "171"), "entry-point", "s").message.contains("1024"));
    only(changed("2 * N", "u"), "invalid-constant", "maxvertexcount");
    only(changed("[maxvertexcount(2 * N)]", ""), "entry-point", "main");
    only(changed("N)]", "N)] [instance(33)]"), "invalid-constant", "instance");
    only(changed("triangle", "line"), "entry-point", "i");
    only(changed("triangle", ""), "entry-point", "main");
    only(changed("s.Append", "i[0].uv = tex2D(map, 0); s.Append"), "entry-point", "tex2D(map, 0)");
    let neighbours = check(&good.replace("triangle v2f i[3]", "triangleadj v2f i[6]"));
    assert_eq!(neighbours.entry(Geometry), []);
    only(neighbours.lower(Geometry, false).unwrap_err(), "unsupported", "main");
}

#[test]
fn a_hull_function_states_its_patches() {
    let good = format!(
        r#"{V2F} void constants(out float e[3] : SV_TessFactor, out float i : SV_InsideTessFactor) {{ e[0] = e[1] = e[2] = i = 1; }}
        [domain("tri")] [Partitioning("pow2")] [outputtopology("point")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
        v2f main(InputPatch<v2f, 3> p, uint n : SV_OutputControlPointID) {{ return p[n]; }}"#
    );
    let changed = |from, to| check(&good.replace(from, to)).entry(Hull);
    assert_eq!(changed("\"point", "\"triangle_ccw"), []);
    only(changed("\"point", "\"line"), "entry-point", "outputtopology");
    only(changed("pow2", "odd"), "entry-point", "Partitioning");
    only(changed("\"tri", "\"quad"), "invalid-semantic", "constants");
    only(changed("[outputcontrolpoints(3)]", ""), "entry-point", "main");
    assert_eq!(
        only(changed("\"constants", "\"constant"), "entry-point", "patchconstantfunc").help,
        ["Did you mean `constants`?"]
    );
    only(check(&good).entry(Domain), "entry-point", "p");
}

#[test]
fn what_the_optimiser_would_refuse_counts_only_where_it_runs() {
    let entry = |declarations, body| check(&program(declarations, body)).entry(Fragment);
    only(entry("", "int none = 0; return 4 % none;"), "invalid-constant", "none");
    only(entry("int i;", "float4 v = 0; v[i] = 1; return v;"), "not-assignable", "v[i]");
    assert_eq!(entry("", "int n = 0; n++; float zero = 0; return 4 / n + 1 / zero;"), []);
    assert_eq!(entry("int idle() { return 1 / 0; }", "int n = 0; if (n == 0) return 1; return 4 / n;"), []);
    assert_eq!(entry("", "float4 v; for (int i = 0; i < 4; i++) v[i] = i; return v;"), []);
}

#[test]
fn an_empty_function_lacks_its_return_only_if_it_is_reached() {
    assert_eq!(check(&program("float f() {}", "return 0;")).entry(Fragment), []);
    only(check(&program("float f() {}", "return f();")).entry(Fragment), "control-flow", "f");
}
