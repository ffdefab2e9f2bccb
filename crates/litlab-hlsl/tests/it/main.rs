//! Source in; values, diagnostics or IR out.

mod entries;
mod errors;
mod interface;
mod intrinsics;
mod library;
mod limits;
mod properties;
mod values;

use std::sync::Arc;

use litlab_hlsl::Module;
use litlab_ir::{Builder, Output, Program, Stage, StageKind};
use litlab_source::{Diagnostic, Origin, SourceFile};
use litlab_syntax::SourceMap;
use litlab_syntax::preprocess::{Preprocessor, Resolver, Source};

struct NoIncludes;

impl Resolver for NoIncludes {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        Err(Diagnostic::error(litlab_source::Code::MissingInclude, name))
    }
}

struct Checked {
    module: Module,
    map: SourceMap,
    diagnostics: Vec<Diagnostic>,
}

fn check(source: &str) -> Checked {
    check_after("", source)
}

/// Checks the user's text after that of a library.
fn check_after(library: &str, source: &str) -> Checked {
    let mut preprocessor = Preprocessor::new(&NoIncludes);
    preprocessor.run(&Source::whole(&SourceFile::new("Library.cginc", Origin::Library, library)));
    preprocessor.run(&Source::whole(&SourceFile::new("user.hlsl", Origin::User, source)));
    let output = preprocessor.finish();
    let (unit, syntax) = litlab_syntax::hlsl::parse(&output.tokens, &output.source_map);
    let (module, types) = litlab_hlsl::check(&unit, &output.source_map);
    Checked { module, map: output.source_map, diagnostics: [output.diagnostics, syntax, types].concat() }
}

impl Checked {
    /// The diagnostics of `main` as an entry point, where there were none before.
    #[track_caller]
    fn entry(&self, kind: StageKind) -> Vec<Diagnostic> {
        assert_eq!(self.diagnostics, []);
        litlab_hlsl::check_entry(&self.module, &self.map, "main", kind)
    }

    #[track_caller]
    fn lower(&self, kind: StageKind, marks: bool) -> Result<Stage, Vec<Diagnostic>> {
        assert_eq!(self.entry(kind), []);
        litlab_hlsl::lower(
            &self.module,
            &self.map,
            "main",
            kind,
            if marks { litlab_hlsl::Marks::Users } else { litlab_hlsl::Marks::None },
        )
    }

    #[track_caller]
    fn fragment_program(&self, marks: bool) -> Program {
        let fragment = self.lower(StageKind::Fragment, marks).unwrap();
        Program::link(Builder::new(StageKind::Vertex).finish(), fragment).unwrap()
    }
}

/// A fragment function with this body, after these declarations.
fn program(declarations: &str, body: &str) -> String {
    format!("{declarations}\nfloat4 main() : SV_Target {{ {body} }}")
}

/// The colour of a fragment function that linking folds to a constant.
#[track_caller]
fn color(source: &str) -> [f32; 4] {
    let program = check(source).fragment_program(false);
    let stage = program.fragment();
    [0, 1, 2, 3].map(|channel| {
        let bits = stage.constant(stage.output(Output::Color(channel)).unwrap());
        f32::from_bits(bits.unwrap_or_else(|| panic!("not a constant: {source}")))
    })
}

#[track_caller]
fn expect(declarations: &str, body: &str, expected: [i32; 4]) {
    assert_eq!(color(&program(declarations, body)), expected.map(|value| value as f32), "{body}");
}

/// The one diagnostic, which has this code and points at this text.
#[track_caller]
fn only(diagnostics: Vec<Diagnostic>, code: &str, text: &str) -> Diagnostic {
    let [found] = &diagnostics[..] else { panic!("expected one `{code}` at `{text}`: {diagnostics:#?}") };
    assert_eq!((found.code.name(), found.location.as_ref().map_or("", |at| at.text())), (code, text), "{found}");
    found.clone()
}

/// Runs on the stack that the crate asks for.
fn on_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}
