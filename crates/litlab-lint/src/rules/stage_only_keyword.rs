//! A keyword that is tested in a stage that does not have it.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use litlab_compiler::{KeywordSet, Stage};
use litlab_source::{Code, Diagnostic, Location, Origin, Severity};

use super::Rule;
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::StageOnlyKeyword,
    severity: Severity::Warning,
    explanation: "\
A function tests a keyword that its stage never has.

`multi_compile_fwdbase` defines `VERTEXLIGHT_ON` for the vertex stage alone, so fragment code under it never runs.
Declare the keyword on a line of its own to get it in both. A pragma that ends in `_vertex` or `_fragment` limits its
keywords in the same way.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 #pragma multi_compile_fwdbase
+#pragma multi_compile _ VERTEXLIGHT_ON
 fixed4 frag(v2f i) : SV_Target {
     #ifdef VERTEXLIGHT_ON
     return unity_LightColor[0];
     #endif
     return 0;
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    let sets = &program.subject.pass.keyword_sets;
    let bodies = LazyCell::new(|| program.stages.iter().map(bodies).collect::<Vec<_>>());
    let mut found = Vec::new();
    for code in program.stages.iter().filter(|_| program.is_two_stages()) {
        let is_shown = |keyword: &str| {
            sets.iter().any(|set| set.shows(keyword, code.stage) && set.keywords().any(|own| own == keyword))
        };
        let limited = sets
            .iter()
            .filter(|set| set.hides_any(code.stage))
            .flat_map(|set| set.keywords().map(move |keyword| (set, keyword.as_str())));
        let hidden: Vec<_> =
            limited.filter(|&(set, keyword)| !set.shows(keyword, code.stage) && !is_shown(keyword)).collect();
        let sources = code.analysis.translation.preprocessed.sources.iter();
        let sources = sources.filter(|source| source.file().origin() == Origin::User);
        for source in sources.filter(|source| hidden.iter().any(|(_, keyword)| source.mentions(keyword))) {
            for (name, place) in source.tests_of(&|name| hidden.iter().any(|(_, keyword)| *keyword == name)) {
                let Some(&(set, _)) = hidden.iter().find(|(_, keyword)| *keyword == name) else { continue };
                let is_alone = || {
                    program
                        .stages
                        .iter()
                        .zip(&*bodies)
                        .all(|(other, bodies)| holds(bodies, &place) == (other.stage == code.stage))
                };
                if is_needed(&place) && is_alone() {
                    found.push(report(code.stage, set, name, place));
                }
            }
        }
    }
    found
}

/// Whether the code under a test is lost without the keyword. Among alternatives it may only be a leftover.
fn is_needed(place: &Location) -> bool {
    let line = place.file.line_range(place.line_and_column().0).map_or("", |line| &place.file.text()[line]);
    !line.contains(['|', '!'])
}

/// The ends of the functions that a stage runs, by the addresses of their files and their starts.
type Bodies = BTreeMap<(usize, usize), usize>;

fn bodies(code: &StageCode) -> Bodies {
    let places = code.own_functions().map(|function| code.spelling(function.span));
    places.map(|Location { file, range }| ((Arc::as_ptr(&file).addr(), range.start), range.end)).collect()
}

fn holds(bodies: &Bodies, Location { file, range }: &Location) -> bool {
    let before = bodies.range(..=(Arc::as_ptr(file).addr(), range.start)).next_back();
    before.is_some_and(|(&(address, _), &end)| address == Arc::as_ptr(file).addr() && range.start < end)
}

fn report(stage: Stage, set: &KeywordSet, keyword: &str, place: Location) -> Diagnostic {
    let message = format!("`{keyword}` is never defined in the {} stage, which alone runs this code", stage.name());
    let help = match set.stage {
        Some(only) => format!("take `_{}` out of the pragma", only.name()),
        None => format!("add `#pragma multi_compile _ {keyword}`, or do this work in the vertex function"),
    };
    RULE.at(place, message).about(keyword).with_label(set.location.clone(), "declared here").with_help(help)
}
