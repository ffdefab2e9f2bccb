//! A `ForwardAdd` pass whose lights do not fade.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::Sources;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::AdditiveNoAttenuation,
    severity: Severity::Warning,
    explanation: "\
The colour of a `ForwardAdd` pass does not depend on the distance to the light.

`_LightColor0` is the same at every distance. Unless the shader multiplies it by the attenuation, a point or spot light
is at full strength on every object that its range touches, and goes out all at once beyond that.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardAdd" }
 Blend One One
 CGPROGRAM
 #pragma multi_compile_fwdadd
 fixed4 frag(v2f i) : SV_Target {
     UNITY_LIGHT_ATTENUATION(attenuation, i, i.world);
-    return _LightColor0;
+    return _LightColor0 * attenuation;
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    let is_point_light = program.is_mode(LightMode::ForwardAdd) && program.subject.light_keyword() == Some("POINT");
    let never_fades = |sources: Sources| sources.has(Sources::LIGHT_COLOR) && !sources.has(Sources::FALLOFF);
    if !(is_point_light && program.color_sources().is_some_and(never_fades)) {
        return Vec::new();
    }
    let message =
        "this `ForwardAdd` pass ignores attenuation: a lamp is at full strength up to its range, then goes out";
    let help =
        "write `UNITY_LIGHT_ATTENUATION(attenuation, i, worldPos);` from AutoLight.cginc, and multiply the light by it";
    vec![RULE.at(program.subject.pass.location.clone(), message).with_help(help)]
}
