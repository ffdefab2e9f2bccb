//! What the fuzz targets share.

use std::sync::Arc;

use litlab_source::{Diagnostic, Origin, SourceFile};
use litlab_syntax::preprocess::{Preprocessed, Preprocessor, Resolver, Source};

/// What litlab's own threads have.
const STACK_SIZE: usize = 64 << 20;

pub fn file(bytes: &[u8]) -> Arc<SourceFile> {
    SourceFile::new("input", Origin::User, litlab_source::decode(bytes))
}

pub fn on_deep_stack(job: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE);
    std::thread::scope(|scope| _ = thread.spawn_scoped(scope, job).expect("a thread"));
}

/// The input may include itself, as `"input"`; any other file is empty.
struct Includes {
    input: Arc<Source>,
    empty: Arc<Source>,
}

impl Resolver for Includes {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        Ok(if name == "input" { self.input.clone() } else { self.empty.clone() })
    }
}

pub fn preprocess(bytes: &[u8]) -> Preprocessed {
    let includes = Includes { input: Source::whole(&file(bytes)), empty: Source::whole(&file(b"")) };
    let mut preprocessor = Preprocessor::new(&includes);
    preprocessor.run(&includes.input);
    preprocessor.finish()
}
