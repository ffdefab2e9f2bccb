use std::sync::Arc;

use litlab_source::{Diagnostic, Location, Origin, SourceFile};
use litlab_syntax::preprocess::{self, MAX_SOURCE_BYTES, Preprocessed, Preprocessor, Resolver, Source};
use proptest::prelude::*;

struct Folder(Vec<Arc<Source>>);

impl Folder {
    fn new(files: &[(&str, &str)]) -> Self {
        let origin = |name: &str| if name.starts_with("lib") { Origin::Library } else { Origin::User };
        Self(files.iter().map(|(name, text)| Source::whole(&SourceFile::new(name, origin(name), *text))).collect())
    }

    fn run(&self) -> Preprocessed {
        let mut preprocessor = Preprocessor::new(self);
        preprocessor.run(&self.0[0]);
        preprocessor.finish()
    }
}

impl Resolver for Folder {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        let found = self.0.iter().find(|source| source.file().path().as_os_str() == name);
        found.cloned().ok_or_else(|| Diagnostic::error(litlab_source::Code::MissingInclude, name))
    }
}

fn run(text: &str) -> Preprocessed {
    Folder::new(&[("main", text)]).run()
}

#[track_caller]
fn spelled(output: &Preprocessed) -> String {
    assert_eq!(output.diagnostics, []);
    output.tokens.iter().map(|token| output.source_map.text(token)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn gives(text: &str, expected: &str) {
    assert_eq!(spelled(&run(text)), expected, "{text}");
}

#[track_caller]
fn fails(text: &str, expected: &str) {
    let found: Vec<_> = run(text).diagnostics.iter().map(ToString::to_string).collect();
    assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
}

#[test]
fn splits_numbers_from_swizzles() {
    gives(
        "1.xxx 0.5.xx 1.f .5e-3h 0xFFu 1.#INF 1..r a.b+++c",
        "1 . xxx 0.5 . xx 1.f .5e-3h 0xFFu 1.#INF 1. . r a . b ++ + c",
    );
}

#[test]
fn reads_comments_and_continuations_with_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "#define A 1 \\ \n + /* \n */ 2 // x\nA // y \\\nhidden\nb // \u{FFFD}\\\nc".replace('\n', end);
        gives(&text, "1 + 2 b c");
    }
}

#[test]
fn rescans_without_recursing() {
    gives("#define x x + 1\n#define f(a) a * g\n#define g(a) f(a)\nx f(2)(9)", "x + 1 2 * 9 * g");
    gives(
        "#define f(a) [a]\n#define id(a) a\nf id(f)(1) f(f(2)) f() f((a, b)) f\n(3)",
        "f [ 1 ] [ [ 2 ] ] [ ] [ ( a , b ) ] [ 3 ]",
    );
    gives("#define a (b)\n#define n() 1\na n()\n#undef a\na __LINE__", "( b ) 1 a 5");
}

#[test]
fn pastes_and_quotes() {
    let definitions = "#define N 3\n#define cat(a, b) a##b\n#define late(a, b) cat(a, b)\n#define quote(a) #a\n";
    gives(&format!("{definitions}cat(T, N) late(T, N) cat(, x) cat(x,) cat(sampler, 2D)"), "TN T3 x x sampler2D");
    gives(&format!("{definitions}cat(o., x) quote(a  + \"b\")"), r#"o . x "a + \"b\"""#);
    gives("#define three(a, b, c) x a##b##c\nthree(, , z) three(p, , z)", "x z x pz");
    gives("#define all(a, ...) a(__VA_ARGS__)\nall(f, 1, 2) all(g)", "f ( 1 , 2 ) g ( )");
}

#[test]
fn a_macro_with_commas_can_fill_the_arguments_that_a_call_lacks() {
    let definitions = "#define REST f(1, 2), 3\n#define three(a, b, c) c b a\n#define one(a) [a]\n";
    gives(&format!("{definitions}three(0, REST)"), "3 f ( 1 , 2 ) 0");
    gives(&format!("{definitions}one(REST)"), "[ f ( 1 , 2 ) , 3 ]");
    assert!(run(&format!("{definitions}three(REST)")).diagnostics[0].message.ends_with("3 arguments, not 1"));
}

#[test]
fn expands_before_pasting_if_asked() {
    let folder = Folder::new(&[("main", "#define N 3\n#define cat(a, b) a##b\ncat(cat(T, N), x)")]);
    let mut preprocessor = Preprocessor::new(&folder).expanding_before_pasting();
    preprocessor.run(&folder.0[0]);
    assert_eq!(spelled(&preprocessor.finish()), "T3x");
}

#[test]
fn evaluates_conditions() {
    let true_ones =
        ["1 + 2 * 3 == 7", "-1 < 0", "0 ? 0 : 2", "!UNKNOWN", "1 || 1 / 0", "(1 << 4 | 1) == 0x11", "010 == 8"];
    for condition in true_ones.into_iter().chain(["defined A && !defined(B)", "HAS_A", "7 - 2 - 1 == 4u", "A >= 2"]) {
        gives(&format!("#define A 2\n#define HAS_A defined(A)\n#if {condition}\nyes\n#else\nno\n#endif"), "yes");
    }
    gives("#if 0\n#if 1\na\n#endif\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif words", "b");
}

#[test]
fn skipped_groups_hold_anything() {
    gives("#ifdef A\ndon't \"stop 漫反射\n#nonsense\n#error no\n#include <none>\n#endif\n#line 7\n#\nok", "ok");
}

#[test]
fn reports_faults_where_they_are() {
    fails("\n#if 1\n", "main:2:2: error[preprocessor]: this `#if` has no `#endif`");
    fails("#endif", "has no `#if`");
    fails("#if 1 +\n#endif", "ends where a whole number should be");
    fails("#if 1 % 0\n#endif", "divides by zero");
    fails("#error needs  fog", "#error needs  fog");
    fails("#defien A", "is not a directive");
    fails("#define f(a, b)\n f(1)", "main:2:2: error[preprocessor]: the macro `f` takes 2 arguments, not 1");
    fails("#define f(a)\nf(1", "has no `)`");
    fails("a /* b", "has no `*/`");
    fails("#include “a”", "full-width-punctuation");
    fails("#include \"none\"\n#error follow-on", "main:1:10: error[missing-include]");
    fails("#define A 1\n#define A 1\n#define A 2", "main:3:9: warning[macro-redefined]");
}

#[test]
fn includes_once_if_asked() {
    let main = "#define NAME \"a\"\n#include \"a\"\n#include NAME\n#include <..\\b>\n#include \"..\\b\"";
    assert_eq!(spelled(&Folder::new(&[("main", main), ("a", "a"), ("..\\b", "#pragma once\nb")]).run()), "a a b");
}

#[test]
fn spans_lead_back_to_the_users_text() {
    let output =
        Folder::new(&[("main", "#include \"lib\"\nOUTER( x )"), ("lib", "#define INNER v\n#define OUTER(a) INNER a")])
            .run();
    let map = &output.source_map;
    assert_eq!(map.spelling(output.tokens[0].span).to_string(), "lib:1:15");
    assert_eq!(map.locate(output.tokens[0].span).text(), "OUTER( x )");
    assert_eq!(map.locate(output.tokens[1].span).text(), "x");
    let [used] = output.macro_uses[..] else { panic!("{:?}", output.macro_uses) };
    assert_eq!(map.spelling(output.macros[used.index].definition).text(), "OUTER(a) INNER a");
}

#[test]
fn refuses_input_past_its_limits() {
    fails("#include \"main\"", "MAX_INCLUDE_DEPTH");
    let doubling: String = (0..40).map(|level| format!("#define a{} a{level} a{level}\n", level + 1)).collect();
    fails(&format!("{doubling}a40"), "MAX_TOKENS");
    fails(&format!("#define f(a) a a a a\n{}1{}", "f(".repeat(40), ")".repeat(40)), "MAX_TOKENS");
    fails(&format!("#define f(a) a\n{}1{}", "f(".repeat(1000), ")".repeat(1000)), "MAX_MACRO_DEPTH");
    fails(&format!("#if {}1\n#endif", "!(".repeat(1000)), "MAX_MACRO_DEPTH");
    fails(&" ".repeat(MAX_SOURCE_BYTES + 1), "MAX_SOURCE_BYTES");
}

#[test]
fn odd_spaces_separate_tokens_and_are_listed() {
    let folder = Folder::new(&[("main", "\u{3000}\u{3000}#define\u{A0}A 1 // \u{3000}\nA")]);
    assert_eq!(spelled(&folder.run()), "1");
    assert_eq!(folder.0[0].odd_spaces().iter().map(Location::text).collect::<Vec<_>>(), ["\u{3000}\u{3000}", "\u{A0}"]);
}

#[test]
fn upgrades_old_spellings() {
    let text = "uniform float4x4 _Object2World;\nmul (UNITY_MATRIX_MVP, mul(_World2Object, p)) * unity_Scale.w";
    let source = Source::upgraded(&Location::new(&SourceFile::new("main", Origin::User, text), 0..text.len()));
    let old: Vec<_> = source.upgrades().iter().map(|upgrade| upgrade.location.text()).collect();
    assert_eq!(old, ["uniform float4x4 _Object2World;", "mul (UNITY_MATRIX_MVP,", "_World2Object", "unity_Scale.w"]);
    assert_eq!(
        spelled(&Folder(vec![source.clone()]).run()),
        "UnityObjectToClipPos ( mul ( unity_WorldToObject , p ) ) * 1.0"
    );
}

#[test]
fn finds_the_pragmas_that_unity_acts_on() {
    let main = "#pragma surface s L vertex : v // x\n/*\n#pragma a\n*/\n#if 0\n#pragma b\n#endif\n#include \"c\"\n#include_with_pragmas \"d\"";
    let folder = Folder::new(&[("main", main), ("c", "#pragma c"), ("d", "#pragma target 3.0")]);
    let (pragmas, fault) = preprocess::pragmas(&folder.0[..1], &folder);
    let words: Vec<_> = pragmas.iter().flat_map(|pragma| &pragma.words).map(|word| word.value.as_str()).collect();
    assert_eq!((words, fault), (vec!["surface", "s", "L", "vertex:v", "target", "3.0"], None));

    let folder = Folder::new(&[("main", &"#pragma multi_compile A B\n".repeat(3000))]);
    assert!(preprocess::pragmas(&folder.0, &folder).1.unwrap().message.contains("MAX_PRAGMA_WORDS"));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_token_of_any_text_lies_within_it(
        pieces in prop::collection::vec(prop::sample::select(&[
            "\n#define a ", "\n#define f(x, ...) ", "\n#if ", "\n#else\n", "\n#endif\n", "\n#undef ", "\n#include ", "\n",
            "a ", "f", "x ", "(", ")", ",", "##", "#", "defined ", "1.", "\"", "'", "\\", "//", "漫", "__VA_ARGS__ ", "?",
        ][..]), 0..40)
    ) {
        let text = pieces.concat();
        for token in run(&text).tokens {
            prop_assert!(text.get(token.span.start as usize..token.span.end as usize).is_some_and(|spelling| !spelling.is_empty()));
        }
    }
}

#[test]
fn a_spelling_is_freed_with_its_source_and_the_output() {
    let name = "a_name_that_is_too_long_to_be_kept_inline";
    let output = run(&format!("#define JOIN(a, b) a##b\n{name} JOIN({name}, 2)"));
    assert_eq!(spelled(&output), format!("{name} {name}2"));
    // This gives the very allocation that the table has.
    let watch =
        |token: &litlab_syntax::Token| Arc::downgrade(&Arc::<str>::from(output.source_map.symbols[token.text].clone()));
    let spellings: Vec<_> = output.tokens.iter().map(watch).collect();
    assert!(spellings.iter().all(|spelling| spelling.strong_count() > 0));
    drop(output);
    assert!(spellings.iter().all(|spelling| spelling.strong_count() == 0));
}

#[test]
fn comments_and_strings_hold_no_words() {
    let output = run("a /* b */ 1 \"c\" d_e // f\ng");
    let file = output.sources[0].file();
    assert_eq!(output.words(&Location::new(file, 1..file.text().len() - 1)).collect::<Vec<_>>(), ["1", "d_e"]);
    assert_eq!(
        ["a", "b", "c", "d", "f"].map(|name| output.sources[0].mentions(name)),
        [true, false, false, false, false]
    );
}
