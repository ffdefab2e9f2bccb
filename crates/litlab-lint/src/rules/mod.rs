//! The rules. Each file holds one rule's page, check and fix; listing it here is all the wiring.

mod additive_ambient;
mod additive_no_attenuation;
mod additive_no_blend;
mod additive_no_variants;
mod attribute_characters;
mod ignored_initializer;
mod implicit_truncation;
mod light_position_misuse;
mod missing_light_mode;
mod missing_shadow_caster;
mod missing_shadow_variants;
mod misspelt_light_mode;
mod misspelt_property;
mod mixed_spaces;
mod negative_pow;
mod normal_by_model_matrix;
mod old_name;
mod shadows;
mod unknown_state_property;
mod unnormalized_direction;
mod unwritten_output;

use litlab_source::{Code, Diagnostic, Edit, Fix, Location, Severity};

use crate::Example;
use crate::program::Program;

pub(crate) struct Rule {
    pub code: Code,
    pub severity: Severity,
    /// Markdown. The first paragraph is one sentence that can stand alone.
    pub explanation: &'static str,
    pub example: Example,
    pub check: fn(&Program) -> Vec<Diagnostic>,
}

pub(crate) const ALL: &[Rule] = &[
    additive_ambient::RULE,
    additive_no_attenuation::RULE,
    additive_no_blend::RULE,
    additive_no_variants::RULE,
    attribute_characters::RULE,
    ignored_initializer::RULE,
    implicit_truncation::RULE,
    light_position_misuse::RULE,
    missing_light_mode::RULE,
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
    unwritten_output::RULE,
];

impl Rule {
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

/// As in `y, z and w`.
fn component_list(components: impl IntoIterator<Item = usize>) -> String {
    let names: Vec<_> = components.into_iter().filter_map(|index| ["x", "y", "z", "w"].get(index).copied()).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
