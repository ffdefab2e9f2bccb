//! The rules. Each file holds one rule's page, check and fix; listing it here is all the wiring.

mod additive_ambient;
mod additive_emission;
mod additive_no_attenuation;
mod additive_no_blend;
mod additive_no_variants;
mod attribute_characters;
mod built_in_name;
mod fallback_property;
mod gradient_in_loop;
mod hidden_variable;
mod ignored_initializer;
mod implicit_truncation;
mod input_order;
mod light_position_misuse;
mod material_buffer;
mod missing_depth_pass;
mod missing_light_mode;
mod missing_light_variants;
mod missing_shadow_caster;
mod missing_shadow_variants;
mod missing_stereo;
mod misspelt_light_mode;
mod misspelt_pipeline;
mod misspelt_property;
mod mixed_spaces;
mod negative_pow;
mod no_effect;
mod normal_by_model_matrix;
mod old_name;
mod pass_never_drawn;
mod position_twice;
mod reflect_sign;
mod samplers;
mod shadows;
mod slips;
mod srp_batcher;
mod stage_only_keyword;
mod target_too_low;
mod too_many_interpolators;
mod too_many_samplers;
mod translated_direction;
mod undeclared_keyword;
mod unfilled_parameter;
mod uninitialized_read;
mod unknown_semantic;
mod unknown_state_property;
mod unmatched_sampler;
mod unmoved_shadow;
mod unnormalized_direction;
mod unshadowed_highlight;
mod unshadowed_light;
mod unused_keyword;
mod unwritten_output;

use litlab_compiler::Entry;
use litlab_source::{Code, Diagnostic, Edit, Fix, Language, Location, Origin, Severity};
use litlab_syntax::Span;

use crate::flow::urp;
use crate::program::{Program, StageCode};
use crate::{Example, Page, Whole};

/// The functions whose calls a rule looks for even in code that no entry point runs. No rule reads the rest of that code.
pub const SOUGHT_CALLS: &[&str] = &[urp::MAIN_LIGHT, urp::ADDITIONAL_LIGHT];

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
    additive_emission::RULE,
    additive_no_attenuation::RULE,
    additive_no_blend::RULE,
    additive_no_variants::RULE,
    attribute_characters::RULE,
    built_in_name::RULE,
    gradient_in_loop::RULE,
    hidden_variable::RULE,
    ignored_initializer::RULE,
    implicit_truncation::RULE,
    input_order::RULE,
    light_position_misuse::RULE,
    missing_light_mode::RULE,
    missing_light_variants::RULE,
    missing_shadow_caster::RULE,
    missing_shadow_variants::RULE,
    missing_stereo::RULE,
    misspelt_light_mode::RULE,
    misspelt_property::RULE,
    mixed_spaces::RULE,
    negative_pow::RULE,
    no_effect::RULE,
    normal_by_model_matrix::RULE,
    old_name::RULE,
    position_twice::RULE,
    reflect_sign::RULE,
    stage_only_keyword::RULE,
    target_too_low::RULE,
    too_many_interpolators::RULE,
    too_many_samplers::RULE,
    translated_direction::RULE,
    unfilled_parameter::RULE,
    uninitialized_read::RULE,
    unknown_semantic::RULE,
    unknown_state_property::RULE,
    unmatched_sampler::RULE,
    unmoved_shadow::RULE,
    unnormalized_direction::RULE,
    unshadowed_highlight::RULE,
    unshadowed_light::RULE,
    unwritten_output::RULE,
];

pub(crate) const FOR_SHADERS: &[ShaderRule] =
    &[fallback_property::RULE, undeclared_keyword::RULE, unused_keyword::RULE];

pub(crate) const FOR_URP_SHADERS: &[ShaderRule] =
    &[missing_depth_pass::RULE, misspelt_pipeline::RULE, pass_never_drawn::RULE, srp_batcher::RULE];

impl<Check> Rule<Check> {
    pub fn page(&self) -> Page {
        let rule = Some((self.severity, self.example));
        Page { code: self.code, language: Language::English, explanation: self.explanation, rule }
    }

    fn at(&self, location: Location, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.severity, self.code, message).at(location)
    }

    /// For code in one of the user's macros, it is at the call and points to the definition too.
    fn in_code(&self, code: &StageCode, span: Span, message: impl Into<String>) -> Diagnostic {
        let (call, spelling) = (code.locate(span), code.spelling(span));
        let found = self.at(call.clone(), message);
        if call == spelling { found } else { found.with_label(spelling, "in this macro") }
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
