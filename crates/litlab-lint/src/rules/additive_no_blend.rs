//! A `ForwardAdd` pass that replaces instead of adding.

use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, add_to_pass};
use crate::Example;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::AdditiveNoBlend,
    severity: Severity::Warning,
    explanation: "\
A `ForwardAdd` pass has no `Blend`.

The pass is drawn once for each further light, and the tag does not make it add. Without `Blend One One` each light
overwrites what is there, so the object shows only the last light, and loses the sun and the ambient light.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardAdd" }
+Blend One One
 CGPROGRAM
 #pragma multi_compile_fwdadd
 fixed4 frag(v2f i) : SV_Target {
     UNITY_LIGHT_ATTENUATION(attenuation, i, i.world);
     return _LightColor0 * attenuation;
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    let pass = program.subject.pass;
    let overwrites = pass.state.blend.is_off() && pass.state.blend.op == 0.into() && pass.state.color_mask != 0.into();
    if !(program.adds_light() && overwrites) {
        return Vec::new();
    }
    let message = "this `ForwardAdd` pass has no `Blend`, so the last light overwrites all the others";
    let found = RULE.at(pass.location.clone(), message).with_help("give the pass `Blend One One`");
    vec![Diagnostic { fix: add_to_pass(program, "Blend One One"), ..found }]
}
