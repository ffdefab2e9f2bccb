//! Parses and type-checks a translation, and lowers it.

use litlab_hlsl::{Marks, Module, Omission};
use litlab_source::{Code, Diagnostic, Origin};
use litlab_syntax::{SourceMap, Token, hlsl, merge_conflict};

use crate::proofs::Claims;
use crate::{Entry, Stage, Translation, add_distinct, advice};

/// A translation, with all that is known of it before lowering.
#[derive(Debug)]
pub struct Analysis {
    pub translation: Translation,
    /// Empty if preprocessing failed.
    pub unit: hlsl::Unit,
    pub module: Module,
    /// Those of the preprocessor included.
    pub diagnostics: Vec<Diagnostic>,
}

fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

impl Translation {
    /// With all of the library's declarations.
    pub fn analyze(self) -> Analysis {
        let (unit, module, diagnostics) = self.check(&self.preprocessed.tokens);
        Analysis { translation: self, unit, module, diagnostics }
    }

    /// Quicker: it leaves out what the code does not use of the library, unless an error's advice needs that.
    pub fn analyze_used(self) -> Analysis {
        let checked = self.check(&self.used.tokens(&self.preprocessed.tokens));
        self.unless_wrong(checked)
    }

    /// Quicker still, with the same diagnostics. It also leaves out the user's declarations that the entry points do
    /// not need, if its compiler has found them sound before. All that names one of `sought` stays.
    pub fn analyze_needed(self, sought: &[&str]) -> Analysis {
        let entries: Vec<_> = self.entries.iter().map(|entry| entry.function.as_str()).collect();
        let claims = Claims::of(&self.used, &self.preprocessed, sought);
        let (needed, open) = self.proofs.sift(claims, &entries);
        let checked = self.check(&needed.tokens(&self.preprocessed.tokens));
        if checked.2.len() == self.preprocessed.diagnostics.len() && !has_errors(&checked.2) {
            self.proofs.add(&open, &checked.1);
        }
        self.unless_wrong(checked)
    }

    fn unless_wrong(self, (unit, module, diagnostics): (hlsl::Unit, Module, Vec<Diagnostic>)) -> Analysis {
        if has_errors(&diagnostics) {
            self.analyze()
        } else {
            Analysis { translation: self, unit, module, diagnostics }
        }
    }

    fn check(&self, tokens: &[Token]) -> (hlsl::Unit, Module, Vec<Diagnostic>) {
        let mut diagnostics = self.preprocessed.diagnostics.clone();
        if has_errors(&diagnostics) {
            let diagnostics = merge_conflict(&diagnostics).map_or(diagnostics, |cause| vec![cause]);
            return (hlsl::Unit::default(), Module::default(), diagnostics);
        }
        let map = &self.preprocessed.source_map;
        let (unit, syntax_faults) = hlsl::parse(tokens, map);
        let (module, type_faults) = litlab_hlsl::check(&unit, map);
        if let Some(cause) = merge_conflict(&syntax_faults).or_else(|| advice::mixed_libraries(&type_faults, self)) {
            return (unit, module, vec![cause]);
        }
        diagnostics.extend(syntax_faults.into_iter().chain(type_faults).map(|fault| self.explain(fault)));
        if !has_errors(&diagnostics) {
            for entry in &self.entries {
                add_distinct(&mut diagnostics, self.entry_faults(&module, entry));
            }
            let named = |stage| self.entries.iter().find(|entry| entry.stage == stage).map(|entry| &*entry.function);
            let pair = named(Stage::Hull).zip(named(Stage::Domain)).filter(|_| !has_errors(&diagnostics));
            diagnostics.extend(pair.and_then(|(hull, domain)| litlab_hlsl::check_patches(&module, map, hull, domain)));
        }
        (unit, module, diagnostics)
    }

    fn entry_faults(&self, module: &Module, entry: &Entry) -> Vec<Diagnostic> {
        let faults = litlab_hlsl::check_entry(module, &self.preprocessed.source_map, &entry.function, entry.stage);
        let needs_position = self.last_before_fragment == Some(entry.stage);
        let faults = faults.into_iter().filter(|fault| needs_position || fault.code != Code::MissingPosition);
        faults.map(|fault| self.explain_at(fault, entry)).collect()
    }

    /// Like [`Self::explain`]; a fault with no place gets that of the entry's pragma.
    fn explain_at(&self, fault: Diagnostic, entry: &Entry) -> Diagnostic {
        self.explain(if fault.location.is_some() { fault } else { fault.at(entry.location.clone()) })
    }

    /// Adds what only Unity's conventions can tell, and moves a fault out of code that the user cannot see.
    fn explain(&self, mut fault: Diagnostic) -> Diagnostic {
        advice::advise(&mut fault, self);
        match (&self.generated_from, fault.location.clone()) {
            (Some(origin), Some(location)) if location.file.origin() != Origin::User => {
                fault.fix = None;
                fault.at(origin.clone()).with_label(location, "in the code that is generated from it")
            }
            _ => self.shader.blame_includer(fault),
        }
    }
}

impl Analysis {
    pub fn source_map(&self) -> &SourceMap {
        &self.translation.preprocessed.source_map
    }

    /// Without the tokens and the syntax tree, which take most of the room.
    pub(crate) fn trimmed(mut self) -> Self {
        (self.translation.preprocessed.tokens, self.translation.used) = Default::default();
        Self { unit: hlsl::Unit::default(), ..self }
    }

    /// Whether an entry point is, or calls, a function in one of the user's files.
    pub(crate) fn runs_users_code(&self) -> bool {
        let entries = self.translation.entries.iter().filter_map(|entry| self.module.entry_point(&entry.function));
        let mut functions = entries.flat_map(|entry| self.module.reach(entry).functions);
        functions.any(|id| self.source_map().in_user_text(self.module[id].name.span).is_some())
    }

    pub(crate) fn omissions(&self) -> impl Iterator<Item = Omission> {
        let of_entry =
            |entry: &Entry| litlab_hlsl::omissions(&self.module, self.source_map(), &entry.function, entry.stage);
        self.translation.entries.iter().flat_map(of_entry)
    }

    pub(crate) fn buffers(&self) -> impl Iterator<Item = String> {
        self.translation.entries.iter().flat_map(|entry| litlab_hlsl::buffers(&self.module, &entry.function))
    }

    /// Lowers the stage, if this translation has it.
    pub(crate) fn lower(&self, stage: Stage, marks: Marks) -> Option<Result<litlab_ir::Stage, Vec<Diagnostic>>> {
        let entry = self.translation.entries.iter().find(|entry| entry.stage == stage)?;
        let lowered = litlab_hlsl::lower(&self.module, self.source_map(), &entry.function, stage, marks);
        Some(
            lowered
                .map_err(|faults| faults.into_iter().map(|fault| self.translation.explain_at(fault, entry)).collect()),
        )
    }
}
