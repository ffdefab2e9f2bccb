//! `_WorldSpaceLightPos0` taken for the wrong one of its two meanings.

use litlab_compiler::LightMode;
use litlab_hlsl::{BinaryOp, ExprKind, Intrinsic, VariableId};
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::unity::LIGHT_POSITION;
use crate::flow::{Kind, Operation, Sources, is_same};
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::LightPositionMisuse,
    severity: Severity::Warning,
    explanation: "\
`_WorldSpaceLightPos0` is taken for a position under a directional light, or for a direction under a lamp.

For a directional light, the only kind in a base pass, it is the direction to the light. Subtracting a position from it
gives a lamp that hangs one unit from the world's origin. For a point or spot light it is a position, and taken for a
direction it lights every object as if that stood at the origin. `UnityWorldSpaceLightDir(worldPos)` is right for both.

Code that looks at `_WorldSpaceLightPos0.w`, which tells the two apart, is left alone. If only lights with a cookie go
wrong, as after `#ifdef DIRECTIONAL` instead of `#ifdef USING_DIRECTIONAL_LIGHT`, it is a note. URP's
`_MainLightPosition` is always a direction, in spite of its name.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    float3 toLight = normalize(_WorldSpaceLightPos0.xyz - i.world);
+    float3 toLight = normalize(UnityWorldSpaceLightDir(i.world));
     return saturate(dot(normalize(i.normal), toLight));
 }
 ENDCG"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

fn check(program: &Program) -> Option<Diagnostic> {
    if program.is_urp() {
        return of_main_light(program);
    }
    let (is_add, light) = (program.is_mode(LightMode::ForwardAdd), program.subject.light_keyword());
    if !(is_add || program.is_mode(LightMode::ForwardBase))
        || program.operations().any(|(_, operation)| reads_w(&operation))
    {
        return None;
    }
    let found = if !is_add || light.is_some_and(|light| light.starts_with("DIRECTIONAL")) {
        let (code, operation) = program.geometry().find(|(_, operation)| takes_for_position(operation))?;
        let message =
            format!("`{LIGHT_POSITION}` is used as a position, but for a directional light it is a direction");
        RULE.in_code(code, operation.expr.span, message)
    } else {
        let (code, operation) = program.geometry().find(|(_, operation)| takes_for_direction(operation))?;
        let message =
            format!("`{LIGHT_POSITION}` is used as a direction, but for a point or spot light it is a position");
        let ((), read) = program.stages.iter().find_map(|code| {
            let is_it = |id: VariableId| code.module[id].name.text.as_str() == LIGHT_POSITION;
            code.find(|expr| matches!(expr.kind, ExprKind::Variable(id) if is_it(id)).then_some(()))
        })?;
        RULE.at(read, message).with_label(code.locate(operation.expr.span), "this needs a direction")
    };
    let severity = if light.is_some_and(|light| light.ends_with("COOKIE")) { Severity::Note } else { RULE.severity };
    Some(
        Diagnostic { severity, ..found }
            .with_help("`UnityWorldSpaceLightDir(worldPos)` is right for every kind of light"),
    )
}

fn of_main_light(program: &Program) -> Option<Diagnostic> {
    let (code, operation) = program.geometry().find(|(_, operation)| takes_for_position(operation))?;
    let message = "`_MainLightPosition` is used as a position, but it is the direction to the light";
    let found = RULE.in_code(code, operation.expr.span, message).with_help("use `_MainLightPosition.xyz` as it is");
    (!program.operations().any(|(_, operation)| reads_w(&operation))).then_some(found)
}

fn reads_w(operation: &Operation) -> bool {
    let is_w = || matches!(&operation.expr.kind, ExprKind::Swizzle { components, .. } if components[..] == [3]);
    operation.operands[0].sources.has(Sources::LIGHT_POSITION)
        && (is_w() || matches!(operation.expr.kind, ExprKind::Index { .. }))
}

fn takes_for_position(operation: &Operation) -> bool {
    let is_difference = matches!(operation.expr.kind, ExprKind::Binary { op: BinaryOp::Sub, .. });
    let has = |kind| operation.operands.iter().any(|fact| fact.kind == kind);
    (is_difference || operation.intrinsic() == Some(Intrinsic::Distance)) && has(Kind::Light) && has(Kind::Position)
}

fn takes_for_direction(operation: &Operation) -> bool {
    matches!(operation.intrinsic(), Some(Intrinsic::Dot | Intrinsic::Reflect))
        && operation.operands.iter().any(|fact| fact.kind == Kind::Light)
        && !is_same(operation.operand(0), operation.operand(1))
}
