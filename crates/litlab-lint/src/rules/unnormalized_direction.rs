//! A direction that is used at whatever length it has.

use litlab_hlsl::{BinaryOp, ExprKind, Intrinsic};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion, warning_if};
use crate::Example;
use crate::flow::{Kind, Operation, Site, Space, is_same, urp};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::UnnormalizedDirection,
    severity: Severity::Note,
    explanation: "\
A normal or a direction is used without `normalize`.

Between two unit vectors lies a shorter one, so the middle of each triangle comes out darker than its corners. It
hardly shows in diffuse light on a fine mesh, but a highlight raises the error to a high power and shows the triangles.
Normalise the vector in the fragment program.

The way to the camera or to a lamp, as `UnityWorldSpaceViewDir` gives it, is as long as the distance. Used in a cosine or
a half vector it makes the lighting change with that distance, and gets a warning.",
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
    let long = program.geometry().filter_map(|(code, operation)| Some((code, long_operand(&operation)?, operation)));
    let mut found: Vec<_> = long.filter_map(|(code, site, user)| too_long(program, site, (code, &user))).collect();
    if !program.is_written() {
        return found;
    }
    for (code, operation) in program.geometry() {
        let of_urp = code.library_name(operation.expr).filter(|_| program.is_urp()).map(urp::unit_arguments);
        for note in of_urp
            .unwrap_or_else(|| unit_operands(&operation))
            .iter()
            .filter_map(|&index| shortened(code, &operation, index))
        {
            // The same name is usually used several times, and mended in one place.
            if found.iter().all(|other| other.message != note.message) {
                found.push(note);
            }
        }
    }
    found
}

/// Where a vector was made that is as long as a distance, and that the operation takes for a unit vector.
fn long_operand(operation: &Operation) -> Option<Site> {
    if let (ExprKind::Binary { op: BinaryOp::Add, .. }, [a, b]) = (&operation.expr.kind, operation.operands) {
        let is_half_vector = a.lighting.end()? != b.lighting.end()? && a.is_direction() && b.is_direction();
        return a.lighting.long.or(b.lighting.long).filter(|_| is_half_vector);
    }
    operation.cosine()?.lighting.long
}

fn too_long(program: &Program, site: Site, (user_code, user): (&StageCode, &Operation)) -> Option<Diagnostic> {
    let (code, Operation { expr, .. }) = program.operation_at(site)?;
    let is_sum = matches!(expr.kind, ExprKind::Binary { op: BinaryOp::Add, .. });
    let length = if is_sum { "is up to 2 long" } else { "is as long as a distance" };
    let message = format!("{} {length}, but is used as a unit vector", code.quote(expr));
    let found = RULE.in_code(code, expr.span, message).with_label(user_code.locate(user.expr.span), "used here");
    if code.stage != user_code.stage {
        return Some(warning_if(true, found).with_help("put `normalize(…)` round it in the fragment program"));
    }
    let written = code.spelling(expr.span);
    let fix = suggestion("Normalise it", written.clone(), format!("normalize({})", written.text()));
    Some(warning_if(true, found).with_help("put `normalize(…)` round it").with_fix(fix))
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
    if !fact.interpolated || fact.lighting.long.is_some() || !matches!(fact.kind, Kind::Normal | Kind::Direction) {
        return None;
    }
    let operand = operation.operand(index);
    let (location, quoted) = (code.spelling(operand.span), code.quote(operand));
    if operand.ty.as_struct().is_some() {
        let message = format!("the normal of {quoted} is not of length 1: interpolation shortens a direction");
        return Some(
            RULE.in_code(code, operand.span, message).with_help("set its `normalWS` to `NormalizeNormalPerPixel(…)`"),
        );
    }
    let fix = suggestion("Normalise it", location.clone(), format!("normalize({})", location.text()));
    let message = format!("{quoted} is not of length 1: interpolation shortens a direction");
    let note = RULE.in_code(code, operand.span, message);
    Some(note.with_help("put `normalize(…)` round it in the fragment program").with_fix(fix))
}
