//! The rules. Each file holds one rule's page, check and fix; naming it below is all the wiring.

mod shadows;

use litlab_source::{Diagnostic, Edit, Fix, Location, Severity};

use crate::Example;
use crate::program::Program;

pub(crate) struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    /// Markdown. The first paragraph is one sentence that can stand alone.
    pub explanation: &'static str,
    pub example: Example,
    pub check: fn(&Program) -> Vec<Diagnostic>,
}

macro_rules! rules {
    ($($name:ident)*) => {
        $(mod $name;)*
        pub(crate) const ALL: &[Rule] = &[$($name::RULE),*];
    };
}

rules! {
    additive_ambient
    additive_no_attenuation
    additive_no_blend
    additive_no_variants
    attribute_characters
    ignored_initializer
    implicit_truncation
    light_position_misuse
    missing_light_mode
    missing_shadow_caster
    missing_shadow_variants
    misspelt_light_mode
    misspelt_property
    mixed_spaces
    negative_pow
    normal_by_model_matrix
    old_name
    unknown_state_property
    unnormalized_direction
    unwritten_output
}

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
