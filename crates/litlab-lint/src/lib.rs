//! The mistakes that Unity compiles without a word, or refuses only after compiling; and a page of explanation for every diagnostic of litlab, in
//! English and in Chinese.
//!
//! [`lint`] runs the rules on one variant of one pass. `flow` first follows values from the mesh through the vertex
//! and fragment programs, and notes what is certain of each: a world-space normal, a `dot` that nothing has clamped.
//! The `rules`, one to a file, judge those notes, and stay quiet where nothing is certain. [`lint_shader`] runs
//! those that judge a shader's passes together.

mod flow;
mod memo;
mod pages;
mod program;
mod renderer;
mod rules;
mod silence;
mod whole;
mod words;

use litlab_source::{Diagnostic, Severity};

pub use memo::Memo;
pub use pages::{Example, Page, find_page, page, pages, reference};
pub use program::Subject;
pub use renderer::UrpRenderer;
pub use rules::SOUGHT_CALLS;
pub use silence::Silencer;
pub use whole::Whole;
pub use words::Words;

/// What the rules find in a variant. `analyses` are those of its translations; if they have errors, it is nothing.
pub fn lint(subject: Subject, analyses: &[litlab_compiler::Analysis]) -> Vec<Diagnostic> {
    lint_sharing(subject, analyses, &Memo::default())
}

/// The same, but quicker if other variants of the shader have been given this memo.
pub fn lint_sharing(subject: Subject, analyses: &[litlab_compiler::Analysis], memo: &Memo) -> Vec<Diagnostic> {
    if analyses.iter().flat_map(|analysis| &analysis.diagnostics).any(Diagnostic::is_error) {
        return Vec::new();
    }
    let program = program::Program::new(subject, analyses, memo);
    // What the rules know of Unity's refusals holds for Direct3D.
    let worst = if subject.pass.rules_out_direct3d() { Severity::Warning } else { Severity::Error };
    let found = rules::ALL.iter().flat_map(|rule| (rule.check)(&program));
    found.map(|found| Diagnostic { severity: found.severity.min(worst), ..found }).collect()
}

/// What the rules find in a shader as a whole.
pub fn lint_shader(whole: Whole) -> Vec<Diagnostic> {
    let of_urp = if whole.shader.pipeline == litlab_compiler::Pipeline::Urp { rules::FOR_URP_SHADERS } else { &[] };
    rules::FOR_SHADERS.iter().chain(of_urp).flat_map(|rule| (rule.check)(&whole)).collect()
}
