//! A `LightMode` that is nearly one of Unity's.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity, nearest};

use super::{Rule, suggestion};
use crate::Example;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::MisspeltLightMode,
    severity: Severity::Warning,
    explanation: "\
A pass's `LightMode` is a slip for one that Unity knows.

Unity takes an unknown mode for one of some other pipeline, and never draws the pass. Letter case does not matter.",
    example: Example(
        r#"-Tags { "LightMode" = "FowardBase" }
+Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target { return _LightColor0; }
 ENDCG"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

const FORWARD_MODES: [LightMode; 4] =
    [LightMode::ForwardBase, LightMode::ForwardAdd, LightMode::ShadowCaster, LightMode::Always];

const URP_MODES: [LightMode; 7] = [
    LightMode::UniversalForward,
    LightMode::UniversalForwardOnly,
    LightMode::SrpDefaultUnlit,
    LightMode::ShadowCaster,
    LightMode::DepthOnly,
    LightMode::DepthNormals,
    LightMode::DepthNormalsOnly,
];

/// The names of URP's pipeline and of its stock pass, which are no light modes.
const TAKEN_FOR_FORWARD: [&str; 4] = ["UniversalPipeline", "UniversalRenderPipeline", "ForwardLit", "Forward"];

fn meant_in_urp(program: &Program, value: &str) -> Option<&'static str> {
    let is_drawn = program.subject.shader.all_passes().any(|pass| LightMode::URP_FORWARD.contains(&pass.light_mode));
    if !is_drawn && TAKEN_FOR_FORWARD.iter().any(|name| name.eq_ignore_ascii_case(value)) {
        return Some(LightMode::UniversalForward.name());
    }
    // A mode with a number after it is for a renderer feature.
    slip_for(value, &URP_MODES).filter(|_| !value.ends_with(|last: char| last.is_ascii_digit()))
}

fn slip_for(value: &str, modes: &[LightMode]) -> Option<&'static str> {
    // Other pipelines have `Forward` and `ForwardLit`.
    let is_slip = |mode: &&str| strsim::osa_distance(&mode.to_lowercase(), &value.to_lowercase()) <= 2;
    nearest(value, modes.iter().map(|mode| mode.name())).filter(is_slip)
}

fn check(program: &Program) -> Option<Diagnostic> {
    let tag = program.subject.pass.tags.find(LightMode::TAG)?;
    if program.subject.pass.light_mode != LightMode::Other {
        return None;
    }
    let meant =
        if program.is_urp() { meant_in_urp(program, &tag.value) } else { slip_for(&tag.value, &FORWARD_MODES) }?;
    let fix =
        suggestion(format!("Write `{meant}`"), tag.location.clone(), tag.location.text().replace(&tag.value, meant));
    let message = format!("Unity knows no `LightMode` `{}`, so it never draws this pass", tag.value);
    Some(
        RULE.at(tag.location.clone(), message)
            .about(&tag.value)
            .with_help(format!("did you mean `{meant}`?"))
            .with_fix(fix),
    )
}
