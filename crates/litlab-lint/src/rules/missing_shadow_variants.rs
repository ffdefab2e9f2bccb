//! Shadow macros in a pass that is never compiled with shadows.

use litlab_compiler::{LightMode, Stage};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, declared_locally, shadows, warning_if, with_pragma};
use crate::Example;
use crate::flow::urp::ADDITIONAL_LIGHT;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::MissingShadowVariants,
    severity: Severity::Warning,
    explanation: "\
A pass uses the shadow macros, but has no variant with shadows.

`SHADOW_COORDS` and its kin do nothing unless a keyword such as `SHADOWS_SCREEN` is defined, so the object receives no
shadows. A base pass gets those variants from `#pragma multi_compile_fwdbase`. An add pass gets them from
`multi_compile_fwdadd_fullshadows`; as doing without is often a choice there, that is only a note.

Under URP, `GetMainLight(shadowCoord)` needs `_MAIN_LIGHT_SHADOWS` for one cascade and `_MAIN_LIGHT_SHADOWS_CASCADE` for
several; URP never sets both. Other lights need `_ADDITIONAL_LIGHT_SHADOWS`. A keyword that the project's settings would
not turn on gets a note.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
+#pragma multi_compile_fwdbase
 struct Shadowed { float4 pos : SV_POSITION; SHADOW_COORDS(0) };
 Shadowed vert(appdata_base v) {
     Shadowed o;
     o.pos = UnityObjectToClipPos(v.vertex);
     TRANSFER_SHADOW(o);
     return o;
 }
 fixed4 frag(Shadowed i) : SV_Target { return SHADOW_ATTENUATION(i); }
 ENDCG"#,
    ),
    check: |program| if program.is_urp() { in_urp(program) } else { check(program).into_iter().collect() },
};

fn in_urp(program: &Program) -> Vec<Diagnostic> {
    let is_always_off = program.has_keyword("_RECEIVE_SHADOWS_OFF") && !program.declares("_RECEIVE_SHADOWS_OFF");
    if !program.is_urp_forward() || is_always_off {
        return Vec::new();
    }
    let keywords = [&shadows::MAIN[..], &[shadows::ADDITIONAL]].concat();
    if let Some(found) = declared_locally(&RULE, program, &keywords).or_else(|| for_vertices_only(program, &keywords)) {
        return vec![found];
    }
    let of_pass = |found: Diagnostic| found.with_label(program.subject.pass.location.clone(), "in this pass");
    of_main_light(program).into_iter().chain(of_additional_lights(program)).map(of_pass).collect()
}

fn for_vertices_only(program: &Program, keywords: &[&str]) -> Option<Diagnostic> {
    let sets = &program.subject.pass.keyword_sets;
    let sets = || sets.iter().filter(|set| set.keywords().any(|keyword| keywords.contains(&keyword.as_str())));
    let set = sets().next().filter(|_| sets().all(|set| set.stage == Some(Stage::Vertex)))?;
    let ((name, _), fragment) = (shadows::main_call(program)?, program.stage(Stage::Fragment)?);
    let (_, call) = fragment.find(|expr| fragment.library_name(expr).filter(|called| *called == name))?;
    let found = RULE.at(call, format!("`{name}` gives no shadow: the fragment stage does not see the keywords"));
    Some(found.with_label(set.location.clone(), "these are for the vertex stage").with_help("take `_vertex` away"))
}

fn of_main_light(program: &Program) -> Option<Diagnostic> {
    let (name, call) = shadows::main_call(program)?;
    let [single, cascades, _] = shadows::MAIN;
    let all = format!("#pragma multi_compile _ {}", shadows::MAIN.join(" "));
    if !shadows::has_main_keyword(program) {
        let message = format!("`{name}` gives no shadow: the pass has no variant with `{single}`");
        return Some(with_pragma(RULE.at(call, message).about(single), program, &all));
    }
    let (missing, setting) = match [single, cascades].map(|keyword| program.has_keyword(keyword)) {
        [true, false] => (cascades, "more than one cascade"),
        [false, true] if !is_always_on(program, cascades) => (single, "one cascade"),
        _ => return None,
    };
    let shows = program.subject.renderer.is_some_and(|it| it.main_shadows && it.cascades == (missing == cascades));
    let message = format!("the pass has no variant with `{missing}`, so it loses the sun's shadows with {setting}");
    Some(warning_if(shows, RULE.at(call, message).about(missing).with_help(format!("declare them as `{all}`"))))
}

/// A `#define`, or a `multi_compile` with no `_`, keeps a keyword on whatever URP asks for.
fn is_always_on(program: &Program, keyword: &str) -> bool {
    let sets = &program.subject.pass.keyword_sets;
    !program.declares(keyword) || sets.iter().any(|set| set.choose(&[""; 0]).iter().any(|on| on == keyword))
}

fn of_additional_lights(program: &Program) -> Option<Diagnostic> {
    let keyword = shadows::ADDITIONAL;
    let call = program.first_call(&[ADDITIONAL_LIGHT], 3..).filter(|_| shadows::may_use_shadow(program));
    let (name, call) = call.or_else(|| program.first_call(shadows::ADDITIONAL_SAMPLERS, ..))?;
    if program.has_keyword(keyword) || program.has_keyword("ADDITIONAL_LIGHT_CALCULATE_SHADOWS") {
        return None;
    }
    let found = RULE.at(call, format!("`{name}` gives no shadow: the pass has no variant with `{keyword}`"));
    let found = with_pragma(found.about(keyword), program, &format!("#pragma multi_compile _ {keyword}"));
    Some(warning_if(program.subject.renderer.is_none_or(|it| it.additional_shadows), found))
}

fn check(program: &Program) -> Option<Diagnostic> {
    let pass = program.subject.pass;
    if !program.is_written() || program.declares("SHADOWS_") {
        return None;
    }
    let coordinate = shadows::coordinate(program)?;
    let name = coordinate.text().to_owned();
    let (severity, advice) = if program.is_mode(LightMode::ForwardAdd) {
        // Shared code has the macros for the base pass's sake, and the falloff needs LIGHTING_COORDS.
        let is_own =
            coordinate.file.path() == pass.location.file.path() && coordinate.range.start > pass.location.range.start;
        let advice = "use `#pragma multi_compile_fwdadd_fullshadows`";
        (is_own && name.contains("SHADOW") && program.declares("POINT")).then_some((Severity::Note, advice))?
    } else if program.is_mode(LightMode::ForwardBase) {
        // With the light's keyword, the pragma is there and shadows were taken out of it on purpose.
        (!program.declares("DIRECTIONAL")).then_some((RULE.severity, "add `#pragma multi_compile_fwdbase`"))?
    } else {
        let advice = "give it the `LightMode` `ForwardBase`, and add `#pragma multi_compile_fwdbase`";
        pass.light_mode_tag().is_none().then_some((RULE.severity, advice))?
    };
    let message = format!("this pass uses `{name}` but has no variant with shadows, so it receives none");
    let found = RULE.at(pass.location.clone(), message).with_label(coordinate, "this does nothing").with_help(advice);
    Some(Diagnostic { severity, ..found })
}
