//! A pass of URP that loses lights, above all under Forward+.

use litlab_source::{Code, Diagnostic, Location, Severity};

use super::{Rule, declared_locally, warning_if, with_pragma};
use crate::Example;
use crate::flow::Sources;
use crate::flow::urp::{ADDITIONAL_LIGHT, MAIN_LIGHT, STOCK_LIGHTING};
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::MissingLightVariants,
    severity: Severity::Note,
    explanation: "\
A pass of URP loses lights for want of a keyword, or of the loop that Forward+ needs.

Forward+ is the default in Unity 6. Without `_FORWARD_PLUS`, or `_CLUSTER_LIGHT_LOOP` in newer versions, a pass gets no
additional lights there, and the main light's `distanceAttenuation` is 0. With the keyword, `GetAdditionalLightsCount()`
is 0. Loop with `LIGHT_LOOP_BEGIN`, which reads `inputData.normalizedScreenSpaceUV`, and separately over the first
`URP_FP_DIRECTIONAL_LIGHTS_COUNT` lights. Under Forward, URP's own lighting needs `_ADDITIONAL_LIGHTS`.

It is a warning if the project or scene uses Forward+, or if the pass is plainly meant for it.",
    example: Example(
        r#" HLSLPROGRAM
+#pragma multi_compile _ _FORWARD_PLUS
 half4 frag(v2f i) : SV_Target {
     Light light = GetMainLight();
     return half4(light.color * light.distanceAttenuation, 1);
 }
 ENDHLSL"#,
    ),
    check,
};

const ADDITIONAL: &str = "_ADDITIONAL_LIGHTS";
const OLD_KEYWORD: &str = "_FORWARD_PLUS";
const NEW_KEYWORD: &str = "_CLUSTER_LIGHT_LOOP";
/// The versions of URP that brought those two. Later ones set both.
const OLD_SINCE: [u32; 2] = [14, 0];
const NEW_SINCE: [u32; 2] = [17, 1];

fn check(program: &Program) -> Vec<Diagnostic> {
    if !program.is_urp_forward() {
        return Vec::new();
    }
    if let Some(found) = declared_locally(&RULE, program, &[ADDITIONAL, OLD_KEYWORD, NEW_KEYWORD]) {
        return vec![found];
    }
    let shader = program.subject.shader;
    let knows_new = !shader.is_urp_version_known || shader.urp_version >= NEW_SINCE;
    let of_forward_plus = if shader.urp_version < OLD_SINCE {
        None
    } else if program.has_keyword(OLD_KEYWORD) || (knows_new && program.has_keyword(NEW_KEYWORD)) {
        wrong_loop(program)
    } else {
        missing_keyword(program)
    };
    let mut found: Vec<_> = of_forward_plus.into_iter().chain(missing_additional(program)).collect();
    found.sort_by_key(|found| std::cmp::Reverse(found.severity));
    found.truncate(1);
    found
}

fn uses_forward_plus(program: &Program) -> Option<bool> {
    program.subject.renderer.map(|renderer| renderer.forward_plus)
}

/// It is told at the pass, since each variant may show another part of the loss.
fn missing_keyword(program: &Program) -> Option<Diagnostic> {
    let is_dimmed = program.color_sources().is_some_and(|sources| sources.has(Sources::MAIN_REACH));
    let stock = || program.first_call(STOCK_LIGHTING, ..);
    let main = || program.first_call(&[MAIN_LIGHT], ..).or_else(stock).filter(|_| is_dimmed);
    let (loss, (_, call)): (_, (_, Location)) = match (main(), program.first_call(&[ADDITIONAL_LIGHT], ..)) {
        (Some(call), _) if program.mentions(&[ADDITIONAL_LIGHT]) || stock().is_some() => ("gets no direct light", call),
        (Some(call), _) => ("loses the main light, whose `distanceAttenuation` is 0", call),
        (None, call) => ("gets no additional lights", call?),
    };
    let [major, minor] = program.subject.shader.urp_version;
    let keyword = if [major, minor] >= NEW_SINCE { NEW_KEYWORD } else { OLD_KEYWORD };
    let mut found = RULE
        .at(program.subject.pass.location.clone(), format!("under Forward+ this pass {loss}: it lacks `{keyword}`"))
        .about(keyword)
        .with_label(call, "the light is fetched here");
    if program.has_keyword(NEW_KEYWORD) {
        found = found.with_help(format!("URP {major}.{minor} does not set `{NEW_KEYWORD}`, which came with 17.1"));
    }
    let shows = uses_forward_plus(program).unwrap_or(program.has_keyword(NEW_KEYWORD));
    Some(warning_if(shows, with_pragma(found, program, &format!("#pragma multi_compile _ {keyword}"))))
}

fn wrong_loop(program: &Program) -> Option<Diagnostic> {
    let own_loop = program.first_call(&[ADDITIONAL_LIGHT], ..).map(|(_, call)| call);
    let shows = uses_forward_plus(program).unwrap_or(true);
    let has_clusters = program.mentions(&["LIGHT_LOOP_BEGIN"]);
    if program.mentions(&["ClusterInit"]) {
        return None;
    }
    if own_loop.is_some() && !has_clusters {
        let (_, count) = program.first_call(&["GetAdditionalLightsCount"], ..)?;
        let found = RULE.at(count, "under Forward+ this count is 0, so the pass gets no additional lights");
        let help = "loop from `LIGHT_LOOP_BEGIN(count)` to `LIGHT_LOOP_END`, with an `InputData` named `inputData`";
        return Some(warning_if(shows, found.with_help(help)));
    }
    let call = own_loop.clone().or_else(|| Some(program.first_call(STOCK_LIGHTING, ..)?.1))?;
    if !program.mentions(&["normalizedScreenSpaceUV", "InitializeInputData"]) {
        let message = "nothing sets `normalizedScreenSpaceUV`, so Forward+ looks for lights in a corner of the screen";
        let help = "write `inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(positionCS);`";
        return Some(warning_if(shows, RULE.at(call, message).with_help(help)));
    }
    let message = if !program.mentions(&["URP_FP_DIRECTIONAL_LIGHTS_COUNT", "_AdditionalLightsDirectionalCount"]) {
        "under Forward+, `LIGHT_LOOP_BEGIN` leaves out additional directional lights"
    } else if !program.has_keyword(OLD_KEYWORD)
        && program.mentions(&["USE_FORWARD_PLUS"])
        && !program.mentions(&["USE_CLUSTER_LIGHT_LOOP"])
    {
        "`_CLUSTER_LIGHT_LOOP` does not define `USE_FORWARD_PLUS`, so additional directional lights are left out"
    } else {
        return None;
    };
    let shader = program.subject.shader;
    let is_new = shader.urp_version >= NEW_SINCE || !program.has_keyword(OLD_KEYWORD);
    let test = if is_new { "USE_CLUSTER_LIGHT_LOOP" } else { "USE_FORWARD_PLUS" };
    let help = format!("inside `#if {test}`, also loop from 0 to `URP_FP_DIRECTIONAL_LIGHTS_COUNT`");
    Some(RULE.at(own_loop?, message).with_help(help))
}

/// Under Forward, for URP's own lighting and for a loop that is never compiled.
fn missing_additional(program: &Program) -> Option<Diagnostic> {
    if program.has_keyword(ADDITIONAL) || program.has_keyword("_ADDITIONAL_LIGHTS_VERTEX") {
        return None;
    }
    let has_forward_plus = program.has_keyword(OLD_KEYWORD) || program.has_keyword(NEW_KEYWORD);
    let is_skipped = program.mentions(&[ADDITIONAL])
        && program.mentions(&[ADDITIONAL_LIGHT])
        && program.first_call(&[ADDITIONAL_LIGHT], ..).is_none();
    let own = || program.first_call(&[MAIN_LIGHT], ..).filter(|_| is_skipped && !has_forward_plus);
    let (_, call) = program.first_call(STOCK_LIGHTING, ..).or_else(own)?;
    let found = RULE.at(call, format!("only the main light is shaded: the pass has no variant with `{ADDITIONAL}`"));
    let found = with_pragma(found.about(ADDITIONAL), program, &format!("#pragma multi_compile _ {ADDITIONAL}"));
    (!has_forward_plus || uses_forward_plus(program) != Some(true)).then_some(found)
}
