//! Ambient light that is added once for each light.

use litlab_hlsl::ExprKind;
use litlab_source::{Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::Sources;
use crate::flow::unity::{AMBIENT_COLORS, AMBIENT_FUNCTIONS};
use crate::program::{Code, Program};

pub const RULE: Rule = Rule {
    code: "additive-ambient",
    severity: Severity::Warning,
    explanation: "\
A `ForwardAdd` pass adds ambient light again.

The base pass has added it already, and this pass runs once for each further light. Every lamp that comes near then
brightens the whole object, its dark side too. Leave ambient light to the base pass; in code that both passes share,
put it inside `#ifdef UNITY_PASS_FORWARDBASE`.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardAdd" }
 Blend One One
 CGPROGRAM
 #pragma multi_compile_fwdadd
 fixed4 frag(v2f i) : SV_Target {
     UNITY_LIGHT_ATTENUATION(attenuation, i, i.world);
-    return _LightColor0 * attenuation + UNITY_LIGHTMODEL_AMBIENT;
+    return _LightColor0 * attenuation;
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    if !(program.is_mode("ForwardAdd") && program.color_sources().is_some_and(|from| from.has(Sources::AMBIENT))) {
        return Vec::new();
    }
    let read = |code: &Code| {
        code.find(|expr| match expr.kind {
            ExprKind::Variable(id) => AMBIENT_COLORS.contains(&code.module[id].name.text.as_str()).then_some(()),
            _ => AMBIENT_FUNCTIONS.contains(&code.module[code.library_callee(expr)?].name.text.as_str()).then_some(()),
        })
    };
    let report = |((), location)| {
        RULE.at(location, "ambient light is added again in a `ForwardAdd` pass, so each light brightens the whole object")
            .with_label(program.subject.pass.location.clone(), "this pass runs once for each further light")
            .with_help("add it in the `ForwardBase` pass only")
    };
    program.stages.iter().find_map(read).map(report).into_iter().collect()
}
