//! Leaving out the unused parts of the library changes neither the diagnostics nor the program.

use litlab_compiler::{Analysis, Mode, Options, Pass, Stage, Translation, library};
use litlab_hlsl::Marks;
use litlab_ir::Program;
use litlab_source::Diagnostic;
use rustc_hash::FxHashSet;

use crate::support::*;

struct Outcome {
    diagnostics: Vec<Diagnostic>,
    stages: Option<[litlab_ir::Stage; 2]>,
}

/// With the number of functions that were declared.
fn compile(pass: &Pass, keywords: &[&str], analyze: fn(Translation) -> Analysis) -> (Outcome, usize) {
    let analyses: Vec<_> = pass.translations(keywords, Mode::default()).into_iter().map(analyze).collect();
    let diagnostics: Vec<_> = analyses.iter().flat_map(|analysis| analysis.diagnostics.clone()).collect();
    let lower = |stage: Stage| {
        let mut entries = analyses.iter().flat_map(|it| it.translation.entries.iter().map(move |entry| (it, entry)));
        let (analysis, entry) = entries.find(|(_, entry)| entry.stage == stage).unwrap();
        let kind = stage;
        litlab_hlsl::lower(&analysis.module, analysis.source_map(), &entry.function, kind, Marks::None).unwrap()
    };
    let stages = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| {
        let program = Program::link(lower(Stage::Vertex), lower(Stage::Fragment)).unwrap();
        [program.vertex().clone(), program.fragment().clone()]
    });
    (Outcome { diagnostics, stages }, analyses.iter().map(|analysis| analysis.module.functions.len()).sum())
}

/// Returns whether the pass compiles.
#[track_caller]
fn assert_agree(pass: &Pass, keywords: &[&str], name: &str) -> bool {
    let (whole, all_functions) = compile(pass, keywords, Translation::analyze);
    let (pruned, used_functions) = compile(pass, keywords, Translation::analyze_used);
    assert_eq!(whole.diagnostics, pruned.diagnostics, "{name}");
    assert!(whole.stages == pruned.stages, "{name}: the programs differ");
    // An error makes it start again with the whole library, which would agree too.
    assert!(
        whole.stages.is_none() || all_functions == 2 || used_functions < all_functions,
        "{name}: nothing was left out"
    );
    whole.stages.is_some()
}

#[test]
fn the_built_in_shaders_agree() {
    let keywords = ["DIRECTIONAL", "LIGHTPROBE_SH", "SHADOWS_SCREEN", "FOG_EXP2", "_NORMALMAP"];
    let mut seen = FxHashSet::default();
    for shader in stock_shaders() {
        let name = &shader.name;
        for pass in shader.compiled_passes() {
            if seen
                .insert(Vec::from_iter(pass.translations(&keywords, Mode::default()).iter().map(|it| it.fingerprint)))
            {
                assert!(assert_agree(pass, &keywords, name), "{name}");
            }
        }
    }
    assert!(seen.len() > library::shader_names().count());
}

/// The library's code, the user's declarations, the colour, and whether that compiles.
#[rustfmt::skip]
const TRICKY: &[(&str, &str, &str, bool)] = &[
    // Overloads, also of an intrinsic and of the user's.
    ("float f(int a) { return 1; } float f(float a) { return 2; } float f(float2 a) { return 3; }", "", "f(u)", true),
    ("float sin(float a) { return 7; }", "", "sin(u)", true),
    ("float f(float a) { return 1; }", "float f(int a) { return 2; }", "f(u) + f(1)", true),
    ("float f(float a) { return 1; }", "float f(float b) { return 2; }", "0", false),
    ("vector<float, 2> sin(float a) { return 7; } [noinline] float cos(float a) { return 8; }", "", "sin(u).x + cos(u)", true),
    // Prototypes and defaults.
    ("static const float k = 3; float f(float a = k); float g() { return f(); } float f(float a) { return a; }", "", "g()", true),
    ("float hook(); float g() { return hook(); }", "float hook() { return u; }", "g()", true),
    ("float hook();", "int hook() { return 1; }", "0", false),
    // Macros that declare.
    ("#define MAKE(n) float get##n() { return n; }\nMAKE(1) MAKE(2)", "MAKE(3)", "get2() + get3()", true),
    ("#define DECLARE float hidden;", "DECLARE DECLARE", "0", false),
    ("#define DECLARE float get() { return absent; }", "DECLARE", "0", false),
    // Structs, methods and typedefs.
    ("struct B { float a; float get() { return a; } }; struct D : B { float b; }; static D d = { 1, 2 };", "", "d.get()", true),
    ("float k; struct S { float a; float get(); }; float S::get() { return k; }", "static S s;", "s.get()", true),
    ("typedef float2 A, B[2]; struct { float a; } s, t;", "static B b = { 1, 2, 3, 4 };", "((A)b[1]).x + t.a", true),
    // Namespaces and buffers.
    ("namespace N { float f() { return 1; } } namespace N { float g() { return f(); } } float f() { return 2; }", "", "N::g() + f()", true),
    ("namespace N { float a; } cbuffer B { float b; }", "float b;", "0", false),
    ("namespace N { float a; } cbuffer B { float b; float c; }", "", "b", true),
    ("tbuffer B { float b; };", "float b;", "0", false),
    ("cbuffer B : register(b0) { float a : packoffset(c0), b; };", "", "b", true),
    // Statics whose initialisers call functions, with effects.
    ("float k; float f() { return k; } static float a = f(), b = a * 2;", "", "b", true),
    ("static float n = 1; float bump() { return n += 1; } static float idle = bump();", "", "n * u", true),
    ("float k; void set() { k = 1; }", "", "k * u", true),
    // Shadowed names.
    ("float a; float f(float a) { return a; } float g() { return a; }", "float h() { float g = 2; return g; }", "f(1) + h()", true),
    ("float a; struct T { float a; };", "float f() { float T = u; return (T) * 2; }", "f()", true),
    ("float a, b;", "float b;", "0", false),
];

#[test]
fn tricky_libraries_agree() {
    for &(library, declarations, color, compiles) in TRICKY {
        let options = Options { unity_includes: Some("unity".into()), ..Options::default() };
        let compiler =
            compiler(&[("unity/Tricky.cginc", &format!("{library}\nfloat idler() {{ return 0; }}"))], options);
        let program = with_code(&format!("#include \"Tricky.cginc\"\nfloat u;\n{declarations}"));
        let program = program.replace("SV_Target { return 1;", &format!("SV_Target {{ return {color};"));
        assert!(program.contains(&format!("return {color};")));
        assert_eq!(assert_agree(&passes(&load_with(&compiler, &program))[0], NONE, library), compiles, "{library}");
    }
}
