//! A `ForwardAdd` pass with one program for all kinds of light.

use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::Sources;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::AdditiveNoVariants,
    severity: Severity::Warning,
    explanation: "\
A `ForwardAdd` pass lacks `#pragma multi_compile_fwdadd`.

The pragma compiles the pass once for each kind of light. Without it the built-in macros take every light for a
directional one: a point light does not fade, a spot light has no cone, and objects pop in and out at the light's range.
Use `multi_compile_fwdadd_fullshadows` if these lights should cast shadows too.

A pass that works out its own falloff from the distance to the light gets a note instead.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardAdd" }
 Blend One One
 CGPROGRAM
+#pragma multi_compile_fwdadd
 fixed4 frag(v2f i) : SV_Target {
     UNITY_LIGHT_ATTENUATION(attenuation, i, i.world);
     return _LightColor0 * attenuation;
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    if !program.adds_light() || program.declares("POINT") || program.declares("SPOT") {
        return Vec::new();
    }
    let fades = program.color_sources().is_some_and(|sources| sources.has(Sources::FALLOFF));
    let (severity, effect) = if fades {
        (Severity::Note, "spot lights have no cone, and cookies are ignored")
    } else {
        (RULE.severity, "point and spot lights do not fade, and pop in and out at their range")
    };
    let message = format!("this `ForwardAdd` pass has no variant for each kind of light: {effect}");
    let found = RULE.at(program.subject.pass.location.clone(), message);
    vec![Diagnostic { severity, ..found }.with_help("add `#pragma multi_compile_fwdadd` to its program")]
}
