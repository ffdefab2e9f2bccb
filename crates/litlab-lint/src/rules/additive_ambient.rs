//! Ambient light that is added once for each light.

use litlab_compiler::LightMode;
use litlab_hlsl::{Expr, ExprKind};
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::Sources;
use crate::flow::unity::{AMBIENT_COLORS, PROBE_FUNCTION};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::AdditiveAmbient,
    severity: Severity::Warning,
    explanation: "\
A `ForwardAdd` pass adds ambient light again.

The base pass has added it already, and this pass runs once for each further light. Every lamp that comes near then
brightens the whole object, its dark side too. Leave ambient light to the base pass; in code that both passes share,
put it inside `#ifdef UNITY_PASS_FORWARDBASE`.

`ShadeSH9` gets a note. It belongs in the base pass too, but what Unity gives it in an add pass is not documented.",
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
    check: |program| check(program).into_iter().collect(),
};

fn check(program: &Program) -> Option<Diagnostic> {
    if !program.is_mode(LightMode::ForwardAdd) {
        return None;
    }
    let sources = program.color_sources()?;
    let first = |source, is_it: fn(&StageCode, &Expr) -> bool| {
        if !sources.has(source) {
            return None;
        }
        program.stages.iter().find_map(|code| Some(code.find(|expr| is_it(code, expr).then_some(()))?.1))
    };
    let found = if let Some(location) = first(Sources::AMBIENT, reads_ambient_color) {
        let message = "ambient light is added again in a `ForwardAdd` pass, so each light brightens the whole object";
        RULE.at(location, message)
    } else {
        let message =
            format!("`{PROBE_FUNCTION}` is used in a `ForwardAdd` pass, but is ambient light for the base pass");
        Diagnostic { severity: Severity::Note, ..RULE.at(first(Sources::PROBE, calls_probe)?, message) }
    };
    let found = found.with_label(program.subject.pass.location.clone(), "this pass runs once for each further light");
    Some(found.with_help("add it in the `ForwardBase` pass only"))
}

fn reads_ambient_color(code: &StageCode, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Variable(id) if AMBIENT_COLORS.contains(&code.module[id].name.text.as_str()))
}

fn calls_probe(code: &StageCode, expr: &Expr) -> bool {
    code.library_callee(expr).is_some_and(|id| code.module[id].name.text.as_str() == PROBE_FUNCTION)
}
