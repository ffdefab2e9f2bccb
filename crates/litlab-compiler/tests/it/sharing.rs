//! What variants share changes neither their diagnostics nor what they know of the code that runs.

use litlab_compiler::{Analysis, Compiler, Mode, Options, Pass, SharedRuns};
use litlab_source::Diagnostic;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

/// The diagnostics; and the names that the entry points reach, each global with whether anything writes to it.
fn outcome(analyses: &[Analysis]) -> (Vec<Diagnostic>, Vec<(u64, String, bool)>) {
    let mut reached = Vec::new();
    for Analysis { translation, module, .. } in analyses {
        for entry in translation.entries.iter().filter_map(|entry| module.entry_point(&entry.function)) {
            let reach = module.reach(entry);
            let functions = reach.functions.iter().map(|&id| (module.signature(id), false));
            let globals = reach.globals.iter().map(|&id| (module[id].declaration(), module[id].assigned));
            reached.extend(functions.chain(globals).map(|(name, written)| (translation.fingerprint, name, written)));
        }
    }
    (analyses.iter().flat_map(|analysis| analysis.diagnostics.clone()).collect(), reached)
}

#[track_caller]
fn agreed(pass: &Pass, runs: &SharedRuns, keywords: &[&str]) -> Vec<Analysis> {
    let alone = Vec::from_iter(pass.translations(keywords, Mode::default()).into_iter().map(|it| it.analyze_used()));
    let translations = pass.translations_sharing(runs, keywords, Mode::default());
    let shared = Vec::from_iter(translations.into_iter().map(|it| it.analyze_needed(&["sought"])));
    assert_eq!(outcome(&shared), outcome(&alone), "{keywords:?}");
    shared
}

/// Checks the declarations without the keywords `A` and `B`, and then with each list. Gives the last analysis.
#[track_caller]
fn check(compiler: &Compiler, declarations: &str, color: &str, variants: &[&[&str]]) -> Analysis {
    let code = with_code(&format!("#pragma multi_compile _ A\n#pragma multi_compile _ B\n{declarations}"));
    let shader =
        load_with(compiler, &code.replace("{ return 1; }\n        ENDCG", &format!("{{ return {color}; }}\nENDCG")));
    let (pass, runs) = (&passes(&shader)[0], SharedRuns::default());
    [NONE].iter().chain(variants).flat_map(|keywords| agreed(pass, &runs, keywords)).last().unwrap()
}

fn has(analysis: &Analysis, function: &str) -> bool {
    analysis.module.functions_named(function).next().is_some()
}

#[test]
fn only_what_is_proved_and_not_needed_is_left_out() {
    let code = "float k, spare; static float total;
        float idle() { return spare; }
        float used() { return k; }
        void add() { total += 1; }
        void add_twice() { add(); add(); }
        float sought() { return 1; }
        float seeker() { return sought(); }";
    let compiler = compiler(&[], Options::default());
    assert!(has(&check(&compiler, code, "used() + total", &[]), "idle"));
    // Another shader of the same compiler, with the text in another place.
    let later = check(&compiler, &format!("\n\n{code}"), "used() + total", &[]);
    assert!(later.diagnostics.is_empty() && !has(&later, "idle"));
    assert!(["used", "add", "add_twice", "seeker"].iter().all(|name| has(&later, name)));
}

#[test]
fn a_patch_function_is_needed() {
    let code = "#pragma hull hull\n#pragma domain domain
        struct P { float4 p : SV_POSITION; };
        struct F { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        float idle() { return 0; }
        F factors() { return (F)1; }
        [domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")] [outputcontrolpoints(3)]
        [patchconstantfunc(\"factors\")] P hull(InputPatch<P, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }
        [domain(\"tri\")] P domain(F f, OutputPatch<P, 3> patch, float3 at : SV_DomainLocation) { return patch[0]; }";
    let last = check(&compiler(&[], Options::default()), code, "1", &[&["A"]]);
    assert!(last.diagnostics.is_empty() && has(&last, "factors") && !has(&last, "idle"), "{:?}", last.diagnostics);
}

/// What comes before a function that nothing calls, without the keyword and with it; and that function's body.
#[rustfmt::skip]
const BROKEN_BY_A_KEYWORD: &[(&str, &str, &str)] = &[
    ("float k;", "", "return k;"),
    ("float4 k;", "float2 k;", "return k.z;"),
    ("float k;", "static const float k = 1;", "float x; sincos(1, x, k); return x;"),
    ("#define K 1", "#define K absent", "return K;"),
    ("struct S { float a; }; S s;", "struct S { float b; }; S s;", "return s.a;"),
    ("typedef float3 T; T get() { return 0; }", "typedef float T; T get() { return 0; }", "return get().z;"),
    ("static const int n = 3; float k[n];", "static const int n = 2; float k[n];", "return k[2];"),
    ("float f(float a) { return a; }", "float f(float a) { return a; } float f(float a, float b = 0) { return a; }", "return f(1);"),
    ("", "float idle() { return 0; }", "return 1;"),
    ("namespace N { float k; }", "namespace N { float j; }", "return N::k;"),
    ("cbuffer C { float k; }", "cbuffer C { float j; }", "return k;"),
    ("float k<string s = \"\";>;", "float j<string s = \"\";>;", "return k;"),
    ("float k<>, l;", "float j<>, l;", "return k;"),
    ("float k;", "float k; void other() { typedef float k; }", "return (k) - 1;"),
];

#[test]
fn a_proof_does_not_outlast_what_it_rests_on() {
    for (without, with, body) in BROKEN_BY_A_KEYWORD {
        let code = format!("#ifndef A\n{without}\n#else\n{with}\n#endif\nfloat idle() {{ {body} }}");
        let compiler = compiler(&[], Options::default());
        assert_eq!(check(&compiler, &code, "1", &[&["B"]]).diagnostics, [], "{without}");
        assert!(check(&compiler, &code, "1", &[&["A"]]).diagnostics.iter().any(Diagnostic::is_error), "{with}");
    }
}

#[test]
fn a_body_that_follows_its_prototype_is_checked_for_its_callers() {
    let library = "float late();\n#define LATE\n";
    let body = "float late() {\n#ifdef A\nreturn absent;\n#endif\nreturn 1; }";
    let options = Options { unity_includes: Some("unity".into()), ..Options::default() };
    let compiler = compiler(&[("unity/First.cginc", library), ("unity/Last.cginc", body)], options);
    let code = "#include \"First.cginc\"\nfloat idle() { return late(); }\n#include \"Last.cginc\"";
    assert!(check(&compiler, code, "1", &[&["A"]]).diagnostics.iter().any(Diagnostic::is_error));
}

/// For each name in turn, a declaration that fits all the others, and then some that may not.
#[rustfmt::skip]
const DECLARATIONS: &[&[&str]] = &[
    &["typedef float3 T;", "typedef float T;", "struct T { float z; };", ""],
    &["T u;", "float2 u;", "static T u;", "cbuffer C { T u; }", "T u; T u;"],
    &["static float g;", "float g;", "static const float g = 1;", "static float g = u.z;"],
    &["float f(float x) { return x * u.z; }", "float f(float x) { return g = x; }", "float f(float x = g++) { return x; }", "float f(float x);", ""],
    &["float h() { return f(g); }", "float h() { return f(); }", "float h() { struct u { float a; }; return 1; }", "void h() {}"],
    &["", "float f(float x) { g++; return x; }", "float f(int x) { return x; }", "float u;"],
    &["float i() { return (u).z + h(); }", "float i() { sincos(1, g, g); return 1; }", "float i() { return absent; }"],
];

fn declarations() -> impl Strategy<Value = String> {
    let of_name = |choices: &'static &[&str]| {
        let choice = || prop_oneof![3 => Just(choices[0]), 1 => prop::sample::select(*choices)];
        ("[AB]", choice(), choice())
            .prop_map(|(name, with, without)| format!("#if {name}\n{with}\n#else\n{without}\n#endif\n"))
    };
    DECLARATIONS.iter().map(of_name).collect::<Vec<_>>().prop_map(|groups| groups.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sharing_changes_nothing(edits in prop::collection::vec((declarations(), r"1|g|u\.x|f\(1\)|h\(\)"), 1..4)) {
        let compiler = compiler(&[], Options::default());
        for (declarations, color) in edits {
            check(&compiler, &declarations, &color, &[&["A"], &["B"], &["A", "B"], NONE]);
        }
    }
}
