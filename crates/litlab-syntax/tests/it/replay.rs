//! A run that replays recordings gives what a run on its own does.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Origin, SourceFile};
use litlab_syntax::Span;
use litlab_syntax::preprocess::{Preprocessed, Preprocessor, Recordings, Resolver, Source};
use proptest::prelude::*;

struct Folder(Vec<Arc<Source>>);

impl Resolver for Folder {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        let found = self.0.iter().find(|source| source.file().path().as_os_str() == name);
        found.cloned().ok_or_else(|| Diagnostic::error(Code::MissingInclude, name))
    }
}

fn source(name: &str, origin: Origin, text: &str) -> Arc<Source> {
    Source::whole(&SourceFile::new(name, origin, text))
}

/// All that the output says, without the ids of its symbols.
fn described(output: &Preprocessed) -> Vec<String> {
    let map = &output.source_map;
    let place = |span: Span| format!("{span:?} {}", map.file(span.file).path().display());
    let tokens = output.tokens.iter().map(|it| format!("{:?} {} {}", it.kind, map.text(it), place(it.span)));
    let expansions = map.all_expansions().iter().map(|it| format!("{} {}", map.symbols[it.name], place(it.call)));
    let lists = format!("{:?} {:?} {:?} {:?}", output.macros, output.macro_uses, output.diagnostics, map.files());
    tokens.chain(expansions).chain([lists]).collect()
}

/// Runs the first file after the definitions, alone and with the recordings. Gives the tokens.
#[track_caller]
fn agreed(folder: &Folder, definitions: &str, like_fxc: bool, recordings: &mut Recordings) -> String {
    let run = |preprocessor: Preprocessor| {
        let mut preprocessor = if like_fxc { preprocessor.expanding_before_pasting() } else { preprocessor };
        preprocessor.run(&source("predefined", Origin::Generated, definitions));
        preprocessor.run(&folder.0[0]);
        preprocessor.finish_replaying()
    };
    let (alone, _) = run(Preprocessor::new(folder));
    let shared;
    (shared, *recordings) = run(Preprocessor::replaying(folder, std::mem::take(recordings)));
    assert_eq!(described(&shared), described(&alone));
    shared.tokens.iter().map(|token| shared.source_map.text(token)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_recording_is_not_replayed_once_a_name_in_it_means_something_else() {
    let text = "#define GLUE(a, b) a##b\nplain GLUE(pas, ted)\n#if LEVEL > 1\nhigh\n#endif\n";
    let (folder, mut recordings) = (Folder(vec![source("main", Origin::User, text)]), Recordings::default());
    let cases = [
        ("", "plain pasted"),
        ("#define plain 1", "1 pasted"),
        ("#define pasted 2", "plain 2"),
        ("#define LEVEL 1", "plain pasted"),
        ("#define LEVEL 2", "plain pasted high"),
        ("#define OTHER\n#define plain 1", "1 pasted"),
    ];
    for (definitions, expected) in cases.iter().chain(&cases) {
        assert_eq!(agreed(&folder, definitions, false, &mut recordings), *expected);
    }
}

#[test]
fn an_edited_file_gets_recordings_of_its_own() {
    let (main, mut recordings) = (source("main", Origin::User, "#include \"a\"\nA\n"), Recordings::default());
    for value in 0..20 {
        let folder = Folder(vec![main.clone(), source("a", Origin::User, &format!("#define A {value}\nA\n"))]);
        assert_eq!(agreed(&folder, "", false, &mut recordings), format!("{value} {value}"));
    }
}

#[test]
fn recordings_let_go_of_their_sources_when_they_are_full() {
    let (first, mut recordings) = (source("first", Origin::User, "a"), Recordings::default());
    agreed(&Folder(vec![first.clone()]), "", false, &mut recordings);
    assert_eq!(Arc::strong_count(&first), 2);
    let folder = Folder(vec![source("long", Origin::User, &"x ".repeat(700_000))]);
    for _ in 0..2 {
        let mut preprocessor = Preprocessor::replaying(&folder, recordings);
        preprocessor.run(&folder.0[0]);
        recordings = preprocessor.finish_replaying().1;
    }
    assert_eq!(Arc::strong_count(&first), 1);
}

fn name() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["A", "B", "C", "AB", "F", "G"][..])
}

fn definition() -> impl Strategy<Value = String> {
    let body = prop::sample::select(&["", "1", "2", "A", "B + C", "F", "F(A)", "A##B", "__LINE__", "G(", "1, 2"][..]);
    let of_function = prop::sample::select(&["", "[x]", "x##B", "#x", "G(x) x", "C x"][..]);
    prop_oneof![
        (name(), body).prop_map(|(name, body)| format!("#define {name} {body}\n")),
        ("[FG]", of_function).prop_map(|(name, body)| format!("#define {name}(x) {body}\n")),
    ]
}

/// Lines that may include the files from this number on.
fn text(includes: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let others = ["F(A)\n", "G(F(B)) x\n", "F\n", "(C)\n", "F(\n", ")\n", "#pragma once\n", "#warning w\n"];
    let line = prop_oneof![
        4 => definition(),
        1 => name().prop_map(|name| format!("#undef {name}\n")),
        4 => name().prop_map(|name| format!("x {name} y\n")),
        3 => prop::sample::select(others.to_vec()).prop_map(String::from),
        // Enough for a cut.
        2 => Just(format!("{}\n#pragma cut\n", "z ".repeat(260))),
        2 => includes.prop_map(|number| format!("#include \"{number}\"\n")),
    ];
    let test = ("ifdef|ifndef|if|if 1 <|if defined|if !", name()).prop_map(|(test, name)| format!("#{test} {name}\n"));
    let test = test.boxed();
    let group = line.prop_recursive(3, 16, 4, move |inner| {
        let lines = || prop::collection::vec(inner.clone(), 0..4).prop_map(|lines| lines.concat());
        (test.clone(), lines(), lines()).prop_map(|(test, yes, no)| format!("{test}{yes}#else\n{no}#endif\n"))
    });
    prop::collection::vec(group, 0..10).prop_map(|groups| groups.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, ..crate::seeded() })]

    #[test]
    fn replaying_changes_nothing(
        texts in (text(1..3), text(2..3), text(3..4)),
        variants in prop::collection::vec((prop::collection::vec(definition(), 0..3), any::<bool>()), 1..5),
    ) {
        let files = [(texts.0, Origin::User), (texts.1, Origin::User), (texts.2, Origin::Library), (String::new(), Origin::User)];
        let sources = files.iter().enumerate().map(|(number, (text, origin))| source(&number.to_string(), *origin, text));
        let (folder, mut recordings) = (Folder(sources.collect()), Recordings::default());
        for (definitions, like_fxc) in variants.iter().chain(&variants) {
            agreed(&folder, &definitions.concat(), *like_fxc, &mut recordings);
        }
    }
}
