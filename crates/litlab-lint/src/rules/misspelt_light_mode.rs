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

fn check(program: &Program) -> Option<Diagnostic> {
    let tag = program.subject.pass.tags.find(LightMode::TAG)?;
    let is_known = program.subject.pass.light_mode != LightMode::Other;
    // Other pipelines have `Forward` and `ForwardLit`.
    let is_slip = |mode: &&str| strsim::osa_distance(&mode.to_lowercase(), &tag.value.to_lowercase()) <= 2;
    let meant = nearest(&tag.value, FORWARD_MODES.map(LightMode::name)).filter(|mode| !is_known && is_slip(mode))?;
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
