//! A pass that draws, and its compiled variants.

use std::sync::Arc;

use litlab_ir::Program;
use litlab_source::{Diagnostic, Location, UNSUPPORTED};
use litlab_syntax::shaderlab::{RenderState, Tags};

/// The state and tags include those of the `Category` and `SubShader` around it.
#[derive(Debug)]
pub struct Pass {
    /// In upper case.
    pub name: Option<String>,
    pub tags: Tags,
    pub state: RenderState,
    /// The `Pass` keyword, or a surface shader's `CGPROGRAM`.
    pub location: Location,
    pub kind: PassKind,
}

/// Where a pass's program comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    Written,
    Surface,
    FixedFunction,
}

/// What decides a variant besides its keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mode {
    /// Whether the project's colour space is Linear.
    pub linear: bool,
    /// Whether named assignments stay marked, for tracing.
    pub marks: bool,
}

#[derive(Debug)]
pub struct Variant {
    /// The keywords that it was compiled with.
    pub keywords: Vec<String>,
    /// `None` exactly if `diagnostics` holds an error.
    pub program: Option<Arc<Program>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Pass {
    /// The `LightMode` tag, in the letter case that it was written in.
    pub fn light_mode(&self) -> Option<&str> {
        self.tags.get("LightMode")
    }

    /// The variant that best fits the enabled keywords; those that the pass does not declare are ignored. It is
    /// compiled once, and several may be compiled at the same time.
    pub fn variant(&self, _enabled: &[impl AsRef<str>], _mode: Mode) -> Arc<Variant> {
        let error = Diagnostic::error(UNSUPPORTED, "programs cannot be compiled yet").at(self.location.clone());
        Arc::new(Variant { keywords: Vec::new(), program: None, diagnostics: vec![error] })
    }
}
