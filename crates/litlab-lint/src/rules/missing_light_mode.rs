//! Lighting in a pass that Unity sets no lights up for.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity, nearest};

use super::{Rule, add_to_pass};
use crate::Example;
use crate::flow::unity::{LIGHT_COLOR, LIGHT_POSITION};
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::MissingLightMode,
    severity: Severity::Warning,
    explanation: "\
A pass reads light or shadow data, and has no `LightMode` that asks for it.

Unity then neither sets nor clears `_LightColor0`, `_WorldSpaceLightPos0` and their kin. They hold whatever the last
draw left there. That is often the sun, so the shader seems to work until a lamp or another object is added. Tag the
pass `ForwardBase`. Skyboxes and the light pass of deferred shading need no tag.",
    example: Example(
        r#"+Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target { return _LightColor0; }
 ENDCG"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

const LIGHT_DATA: &[&str] = &[
    LIGHT_COLOR,
    LIGHT_POSITION,
    "_ShadowMapTexture",
    "unity_4LightPosX0",
    "unity_LightColor",
    "unity_LightPosition",
    "unity_SHAr",
];

fn check(program: &Program) -> Option<Diagnostic> {
    let pass = program.subject.pass;
    let is_untagged = pass.light_mode_tag().is_none();
    if !program.is_mode(LightMode::Always) || program.is_sky() || program.is_engines() {
        return None;
    }
    let (name, read) = program.first_read(LIGHT_DATA)?;
    let mode =
        if program.first_read(&["unity_LightPosition"]).is_some() { LightMode::Vertex } else { LightMode::ForwardBase };
    let tag = format!("Tags {{ \"LightMode\" = \"{}\" }}", mode.name());
    let lack = if is_untagged { "has no `LightMode`" } else { "has the `LightMode` `Always`" };
    let mut found = RULE
        .at(pass.location.clone(), format!("this pass {lack}, so `{name}` holds what an earlier draw left there"))
        .about(name)
        .with_label(read, "it is read here")
        .with_help(format!("give the pass `{tag}`"));
    let is_slip = |name: &str| name.eq_ignore_ascii_case("LightingMode") || nearest(name, [LightMode::TAG]).is_some();
    if let Some(slip) = pass.tags.0.iter().find(|tag| is_untagged && is_slip(&tag.name)) {
        return Some(found.with_label(slip.location.clone(), format!("Unity knows no tag `{}`", slip.name)));
    }
    let has_own_tags = pass.tags.0.iter().any(|tag| tag.location.range.start > pass.location.range.start);
    if is_untagged && !has_own_tags {
        found.fix = add_to_pass(program, &tag);
    }
    Some(found)
}
