//! Values of the Built-in pipeline, which URP leaves unset.

use litlab_compiler::{LightMode, library};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion, warning_if};
use crate::Example;
use crate::flow::unity::{LIGHT_COLOR, LIGHT_POSITION};
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::BuiltInName,
    severity: Severity::Warning,
    explanation: "\
A shader that URP draws reads a value that only the Built-in pipeline sets.

`_LightColor0` and `_WorldSpaceLightPos0` compile once they are declared, but URP has `_MainLightColor` and
`_MainLightPosition` instead. For `_GrabTexture` it has `_CameraOpaqueTexture`, and for `_CameraDepthNormalsTexture`
it has `_CameraNormalsTexture`. A renderer feature may fill those two, so outside an object's pass they get a note.",
    example: Example(
        r#" HLSLPROGRAM
 half4 _LightColor0;
-half4 frag(v2f i) : SV_Target { return _LightColor0; }
+half4 frag(v2f i) : SV_Target { return _MainLightColor; }
 ENDHLSL"#,
    ),
    check,
};

const TEXTURES: [&str; 2] = ["_GrabTexture", "_CameraDepthNormalsTexture"];

/// One name for each group that is set together.
const LIGHT_DATA: [&str; 8] = [
    LIGHT_COLOR,
    LIGHT_POSITION,
    "_ShadowMapTexture",
    "_LightTexture0",
    "unity_WorldToLight",
    "unity_4LightPosX0",
    "unity_LightColor",
    "unity_LightPosition",
];

fn check(program: &Program) -> Vec<Diagnostic> {
    // Not in a caster, whose macros read the light only for its bias.
    if !program.is_urp_forward() {
        return Vec::new();
    }
    let names = LIGHT_DATA.into_iter().chain(TEXTURES).filter(|name| program.subject.shader.property(name).is_none());
    names.filter_map(|name| report(program, name)).collect()
}

fn report(program: &Program, name: &str) -> Option<Diagnostic> {
    let (_, read) = program.first_read(&[name])?;
    let message = format!("URP never sets `{name}`, which is the Built-in pipeline's");
    let mut found = RULE.at(read.clone(), message).about(name).with_help(library::urp_equivalent(name)?);
    let renamed = [(LIGHT_COLOR, "_MainLightColor"), (LIGHT_POSITION, "_MainLightPosition")];
    if let Some((old, new)) = renamed.into_iter().find(|(old, _)| *old == name) {
        if !program.stages.iter().all(|code| code.analysis.translation.is_in_urp_style()) {
            found = found.with_help(format!("with the Built-in include files, declare `float4 {new};` yourself"));
        } else if read.text() == old {
            found = found.with_fix(suggestion(format!("Write `{new}`"), read, new));
        }
    }
    let is_objects = program.subject.pass.light_mode != LightMode::SrpDefaultUnlit || !program.subject.is_opaque;
    Some(warning_if(is_objects || !TEXTURES.contains(&name), found))
}
