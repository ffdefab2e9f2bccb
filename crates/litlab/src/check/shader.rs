//! Checks one shader: its ShaderLab, the shaders that it names, and the variants of its passes.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use litlab_compiler::{Pipeline, Shader};
use litlab_lint::Whole;
use litlab_render::Outline;
use litlab_source::{Code, Diagnostic, Severity};
use litlab_syntax::preprocess::Source;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::findings::Findings;
use super::pass::{Faults, PassCheck, Shared};
use super::setting::Setting;
use super::variants::{Choice, Variants};
use super::{CheckOptions, FileReport, Tally};
use crate::project::{Project, unreadable};

/// Unity still imports a shader with these faults. They may also come from checking it outside its project.
const NO_ERRORS_IN_UNITY: [Code; 5] =
    [Code::Unsupported, Code::WrongPipeline, Code::UnknownShader, Code::UnknownPass, Code::NoSubshader];

/// After these, a variant may not have read all its include files.
const ENDS_READING: [Code; 5] =
    [Code::MissingInclude, Code::Unsupported, Code::Preprocessor, Code::Limit, Code::WrongPipeline];

pub(super) fn check_file(project: &Arc<Project>, path: &Path, options: &CheckOptions) -> FileReport {
    match project.open(path) {
        Ok((project, shader)) => FileReport {
            generated_code: if options.generated_code { generated_code(&shader) } else { Vec::new() },
            ..check_shader(&project, &shader, Variants::Covering(options.coverage), &options.tally)
        },
        Err(cause) => {
            FileReport { path: path.to_owned(), diagnostics: vec![unreadable(path, &cause)], ..FileReport::default() }
        }
    }
}

/// Where nothing chooses a pipeline, a shader with SubShaders for both is checked for both.
pub(crate) fn check_shader(
    project: &Arc<Project>,
    shader: &Arc<Shader>,
    variants: Variants,
    tally: &Tally,
) -> FileReport {
    let mut report = FileReport { path: shader.file.path().to_owned(), shaders: 1, ..FileReport::default() };
    let mut findings = Findings::default();
    check_for_pipeline(project, shader, (variants, tally), &mut report, &mut findings);
    let is_open = project.choice.forced.or(project.choice.declared).is_none();
    if is_open && shader.pipeline == Pipeline::BuiltIn && shader.has_urp_sub_shader() {
        let urp = project.under(Pipeline::Urp);
        if let Ok(shader) = urp.load(shader.file.path()) {
            check_for_pipeline(&urp, &shader, (variants, tally), &mut report, &mut findings);
        }
    }
    FileReport { diagnostics: findings.finish(&shader.file, project), ..report }
}

fn check_for_pipeline(
    project: &Project,
    shader: &Arc<Shader>,
    (variants, tally): (Variants, &Tally),
    report: &mut FileReport,
    findings: &mut Findings,
) {
    findings.add_general(shader.diagnostics.iter().map(as_in_unity));
    if !shader.has_errors() {
        let outline = Outline::of(shader, project);
        let setting = Setting::for_checking(project, shader, &outline);
        let shared = Shared::default();
        let checks: Vec<_> =
            variants.passes(shader, &outline).into_iter().map(|pass| PassCheck::new(setting, pass, &shared)).collect();
        let outcomes: Vec<_> = checks.par_iter().map(|check| check.run(variants, tally)).collect();
        let mut by_variant = outcomes.iter().flat_map(|(_, by_variant)| by_variant);
        let is_all_read = matches!(variants, Variants::Covering(_))
            && project.config.skipped_keywords.is_empty()
            && !tally.is_cancelled.load(Ordering::Relaxed)
            && !by_variant.any(|(found, _)| found.iter().any(|found| ENDS_READING.contains(&found.code)));
        let sources = if is_all_read { sources_of(shader, &checks) } else { Vec::new() };
        findings.add_general(litlab_lint::lint_shader(Whole { sources: &sources, ..setting.whole(true) }));
        for (check, (general, by_variant)) in checks.iter().zip(outcomes) {
            findings.add_general(general);
            report.variants += by_variant.len();
            report.distinct_variants += check.distinct_variants();
            by_variant.iter().for_each(|(found, choice)| findings.add(choice, found));
        }
        // A pass for deferred shading is no mistake. One for another pipeline has just said so, at the same place.
        let of_outline = outline.diagnostics.iter().filter(|found| found.code != Code::NoForwardPass);
        findings.add(&Choice::default(), &of_outline.map(as_in_unity).collect::<Vec<_>>());
    }
}

/// The shader's own programs, and then all that they include.
fn sources_of(shader: &Shader, checks: &[PassCheck]) -> Vec<Arc<Source>> {
    let mut seen = FxHashSet::default();
    let included: BTreeMap<_, _> = checks.iter().flat_map(PassCheck::included).collect();
    let programs = shader.compiled_passes().flat_map(|pass| pass.sources()).filter(|it| seen.insert(Arc::as_ptr(it)));
    programs.cloned().chain(included.into_values()).collect()
}

pub(super) fn as_in_unity(found: &Diagnostic) -> Diagnostic {
    if NO_ERRORS_IN_UNITY.contains(&found.code) { at_most(Severity::Warning, found) } else { found.clone() }
}

/// The same, but that each error is a warning which says why.
pub(super) fn as_warnings(found: &[Diagnostic], why: &str) -> Faults {
    let excused = |found: &Diagnostic| match found.severity {
        Severity::Error => at_most(Severity::Warning, found).with_help(why),
        _ => found.clone(),
    };
    found.iter().map(excused).collect()
}

pub(super) fn at_most(severity: Severity, found: &Diagnostic) -> Diagnostic {
    Diagnostic { severity: found.severity.min(severity), ..found.clone() }
}

fn generated_code(shader: &Shader) -> Vec<String> {
    let generated = shader.compiled_passes().filter_map(|pass| {
        let (code, mode) = (pass.generated_code(&[""; 0])?, pass.light_mode_tag().unwrap_or("Always"));
        Some(format!("// The {mode} pass of {}\n{code}", pass.location))
    });
    generated.collect()
}
