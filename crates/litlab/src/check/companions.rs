//! Keywords that a material's own editor never sets alone.
//!
//! Unity compiles a `shader_feature` only as materials use it. Where a script chooses the keywords, one that fails
//! alone and works with another is probably always set with it.

use std::cmp::Reverse;
use std::sync::Arc;

use litlab_compiler::{KeywordSet, KeywordSetKind, Pass, Shader};
use litlab_source::Diagnostic;

use super::shader::as_warnings;
use super::variants::Choice;

/// How many other keywords are tried with one that fails.
const TRIES: usize = 8;

/// A variant's faults. Its errors become warnings if it only lacks a companion.
pub(super) fn excuse(
    shader: &Shader,
    pass: &Pass,
    choice: &Choice,
    faults_of: impl Fn(&Choice) -> Arc<[Diagnostic]>,
) -> Arc<[Diagnostic]> {
    let found = faults_of(choice);
    let fails = |found: &[Diagnostic]| found.iter().any(Diagnostic::is_error);
    let ([keyword], true) = (&choice.added[..], shader.custom_editor.is_some() && fails(&found)) else { return found };
    let has_it = |set: &&KeywordSet| set.keywords().any(|other| other == keyword);
    let features = pass.keyword_sets.iter().filter(|set| set.kind == KeywordSetKind::ShaderFeature);
    let (own, others): (Vec<_>, Vec<_>) = features.partition(has_it);
    let mut of_drawers = shader.properties.iter().flat_map(|property| property.keywords(0.0));
    if own.is_empty() || of_drawers.any(|(other, _)| other == *keyword) {
        return found;
    }

    // Keywords that belong together start alike.
    let mut candidates: Vec<_> = others.iter().flat_map(|set| set.keywords().map(move |other| (*set, other))).collect();
    candidates
        .sort_by_key(|(_, other)| Reverse(other.bytes().zip(keyword.bytes()).take_while(|(a, b)| a == b).count()));
    let mends = |&(set, other): &(&KeywordSet, &String)| {
        let kept = choice.keywords.iter().filter(|kept| !set.keywords().any(|rival| rival == *kept));
        !fails(&faults_of(&Choice { keywords: kept.chain([other]).cloned().collect(), ..choice.clone() }))
    };
    let Some((_, companion)) = candidates.into_iter().take(TRIES).find(mends) else { return found };
    let help = format!("It compiles with {companion} as well. The shader's CustomEditor may always set both.");
    as_warnings(&found, &help)
}
