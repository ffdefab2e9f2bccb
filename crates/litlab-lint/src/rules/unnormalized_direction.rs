//! A direction from the vertex stage that is used at whatever length it has.

use litlab_hlsl::Intrinsic;
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion};
use crate::Example;
use crate::flow::{Kind, Operation, Space, is_same, urp};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::UnnormalizedDirection,
    severity: Severity::Note,
    explanation: "\
An interpolated normal or direction is used without `normalize`.

Between two unit vectors lies a shorter one, so the middle of each triangle comes out darker than its corners. It
hardly shows in diffuse light on a fine mesh, but a highlight raises the error to a high power and shows the triangles.
Normalise the vector in the fragment program.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    return saturate(dot(i.normal, _WorldSpaceLightPos0.xyz));
+    return saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
 }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    if !program.is_written() {
        return Vec::new();
    }
    let mut found: Vec<Diagnostic> = Vec::new();
    for (code, operation) in program.operations() {
        let of_urp = code.library_name(operation.expr).filter(|_| program.is_urp()).map(urp::unit_arguments);
        for note in of_urp
            .unwrap_or_else(|| unit_operands(operation))
            .iter()
            .filter_map(|&index| shortened(code, operation, index))
        {
            // The same name is usually used several times, and mended in one place.
            if found.iter().all(|other| other.message != note.message) {
                found.push(note);
            }
        }
    }
    found
}

/// The operands whose length changes the answer.
fn unit_operands(operation: &Operation) -> &'static [usize] {
    let in_tangent_space = |index: usize| operation.operands[index].space == Some(Space::Tangent);
    match operation.intrinsic() {
        Some(Intrinsic::Dot) if is_same(operation.operand(0), operation.operand(1)) => &[],
        // That is one row of a change of basis.
        Some(Intrinsic::Dot)
            if in_tangent_space(0) != in_tangent_space(1)
                && operation.operands.iter().all(|fact| fact.space.is_some()) =>
        {
            &[]
        }
        Some(Intrinsic::Dot | Intrinsic::Refract) => &[0, 1],
        Some(Intrinsic::Reflect) => &[1],
        _ => &[],
    }
}

fn shortened(code: &StageCode, operation: &Operation, index: usize) -> Option<Diagnostic> {
    let fact = operation.operands.get(index)?;
    if !fact.interpolated || !matches!(fact.kind, Kind::Normal | Kind::Direction) {
        return None;
    }
    let operand = operation.operand(index);
    let (location, quoted) = (code.locate(operand.span), code.quote(operand));
    if operand.ty.as_struct().is_some() {
        let message = format!("the normal of {quoted} is not of length 1: interpolation shortens a direction");
        return Some(RULE.at(location, message).with_help("set its `normalWS` to `NormalizeNormalPerPixel(…)`"));
    }
    let fix = suggestion("Normalise it", location.clone(), format!("normalize({})", location.text()));
    let note = RULE.at(location, format!("{quoted} is not of length 1: interpolation shortens a direction"));
    Some(note.with_help("put `normalize(…)` round it in the fragment program").with_fix(fix))
}
