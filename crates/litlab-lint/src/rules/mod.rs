//! The rules. Each file holds one rule's page, check and fix; listing it here is all the wiring.

mod additive_ambient;
mod additive_no_attenuation;
mod additive_no_blend;
mod additive_no_variants;
mod attribute_characters;
mod built_in_name;
mod ignored_initializer;
mod implicit_truncation;
mod light_position_misuse;
mod material_buffer;
mod missing_depth_pass;
mod missing_light_mode;
mod missing_light_variants;
mod missing_shadow_caster;
mod missing_shadow_variants;
mod misspelt_light_mode;
mod misspelt_pipeline;
mod misspelt_property;
mod mixed_spaces;
mod negative_pow;
mod normal_by_model_matrix;
mod old_name;
mod pass_never_drawn;
mod shadows;
mod srp_batcher;
mod unknown_state_property;
mod unnormalized_direction;
mod unshadowed_light;
mod unwritten_output;

use litlab_compiler::Entry;
use litlab_source::{Code, Diagnostic, Edit, Fix, Language, Location, Origin, Severity};

use crate::program::Program;
use crate::{Example, Page, Whole};

/// A rule for one variant of one pass, unless it has another kind of check.
pub(crate) struct Rule<Check = fn(&Program) -> Vec<Diagnostic>> {
    pub code: Code,
    pub severity: Severity,
    /// Markdown. The first paragraph is one sentence that can stand alone.
    pub explanation: &'static str,
    pub example: Example,
    pub check: Check,
}

pub(crate) type ShaderRule = Rule<fn(&Whole) -> Vec<Diagnostic>>;

pub(crate) const ALL: &[Rule] = &[
    additive_ambient::RULE,
    additive_no_attenuation::RULE,
    additive_no_blend::RULE,
    additive_no_variants::RULE,
    attribute_characters::RULE,
    built_in_name::RULE,
    ignored_initializer::RULE,
    implicit_truncation::RULE,
    light_position_misuse::RULE,
    missing_light_mode::RULE,
    missing_light_variants::RULE,
    missing_shadow_caster::RULE,
    missing_shadow_variants::RULE,
    misspelt_light_mode::RULE,
    misspelt_property::RULE,
    mixed_spaces::RULE,
    negative_pow::RULE,
    normal_by_model_matrix::RULE,
    old_name::RULE,
    unknown_state_property::RULE,
    unnormalized_direction::RULE,
    unshadowed_light::RULE,
    unwritten_output::RULE,
];

pub(crate) const FOR_SHADERS: &[ShaderRule] =
    &[missing_depth_pass::RULE, misspelt_pipeline::RULE, pass_never_drawn::RULE, srp_batcher::RULE];

impl<Check> Rule<Check> {
    pub fn page(&self) -> Page {
        let rule = Some((self.severity, self.example));
        Page { code: self.code, language: Language::English, explanation: self.explanation, rule }
    }

    fn at(&self, location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.severity, self.code, message).at(location)
    }
}

/// A fix that changes the picture, and so is for a person to accept.
fn suggestion(title: impl Into<String>, location: Location, replacement: impl Into<String>) -> Fix {
    Fix { title: title.into(), edits: vec![Edit { location, replacement: replacement.into() }], safe: false }
}

/// Suggests a first line for the pass.
fn add_to_pass(program: &Program, line: &str) -> Option<Fix> {
    let Location { file, range } = &program.subject.pass.location;
    let inside = file.text()[range.end..].trim_start().strip_prefix('{')?;
    let at = file.text().len() - inside.len();
    let indentation = &inside[..inside.len() - inside.trim_start().len()];
    Some(suggestion(format!("Add `{line}`"), Location::new(file, at..at), format!("{indentation}{line}")))
}

/// Gives a finding the pragma that mends it, as advice and as a line above the pragma of its last program.
fn with_pragma(found: Diagnostic, program: &Program, pragma: &str) -> Diagnostic {
    let found = found.with_help(format!("add `{pragma}`"));
    let fix = program.subject.pass.entries.last().and_then(|Entry { location, .. }| {
        let file = Some(&location.file).filter(|file| file.origin() == Origin::User)?;
        let line = file.line_range(location.line_and_column().0)?;
        let text = &file.text()[line.clone()];
        let (indentation, rest) = text.split_at(text.len() - text.trim_start().len());
        let end = if file.text().contains("\r\n") { "\r\n" } else { "\n" };
        let place = Location::new(file, line.start..line.start);
        rest.starts_with('#')
            .then(|| suggestion(format!("Add `{pragma}`"), place, format!("{indentation}{pragma}{end}")))
    });
    match fix {
        Some(fix) => found.with_fix(fix),
        None => found,
    }
}

/// For one of a pipeline's `keywords` that is declared so that only a material can switch it on.
fn declared_locally<Check>(rule: &Rule<Check>, program: &Program, keywords: &[&str]) -> Option<Diagnostic> {
    let pass = program.subject.pass;
    pass.keyword_sets.iter().filter(|set| set.is_local).find_map(|set| {
        let keyword = set.keywords().find(|it| keywords.contains(&it.as_str()) && !pass.declares_global(it))?;
        let found = rule.at(set.location.clone(), format!("URP cannot switch `{keyword}` on, since it is local"));
        // Without a `_`, it is always on.
        set.choices[0].is_empty().then(|| warning_if(true, found.about(keyword).with_help("take `_local` away")))
    })
}

/// A warning if it is known to show, and else a note.
fn warning_if(shows: bool, found: Diagnostic) -> Diagnostic {
    Diagnostic { severity: if shows { Severity::Warning } else { Severity::Note }, ..found }
}

/// As in `y, z and w`.
fn component_list(components: impl IntoIterator<Item = usize>) -> String {
    let names: Vec<_> = components.into_iter().filter_map(|index| ["x", "y", "z", "w"].get(index).copied()).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
