//! A vector that loses components without a word.

use litlab_hlsl::{Callee, Expr, ExprKind, Intrinsic, Node, Shape, StmtKind, Type, Variable, walk};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, component_list, suggestion};
use crate::Example;
use crate::flow::{Fact, Kind, Operation, Space};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::ImplicitTruncation,
    severity: Severity::Warning,
    explanation: "\
A vector lands in a scalar, or a direction loses components.

HLSL drops the tail of a vector that does not fit, and Unity switches the compiler's warning off. A normal kept in a
`float` is only its x, so the shading follows the world's X axis. A highlight kept in a `float` is only its red, so it
is always grey. Declare the type that was meant, or pick the components with a swizzle such as `.x`.

Idioms are left alone: a `float4` as a `float3`, the first channel of a texture sample or of `_Time`, scaled or not, and
a vector whose components are all equal.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    float normal = normalize(i.normal);
+    float3 normal = normalize(i.normal);
     return saturate(dot(normal, _WorldSpaceLightPos0.xyz));
 }
 ENDCG"#,
    ),
    check: |program: &Program| {
        program.operations().filter_map(|(code, operation)| truncation(code, &operation)).take(MOST_REPORTED).collect()
    },
};

/// Each report costs a walk through its function.
const MOST_REPORTED: usize = 100;

fn width(ty: &Type) -> Option<u8> {
    ty.numeric().filter(|numeric| !numeric.shape.is_matrix()).map(|numeric| numeric.shape.components())
}

fn matters(value: &Expr, fact: Fact, to: u8) -> bool {
    let needs_z = match fact.space {
        Some(Space::Object | Space::World) => fact.is_direction(),
        // There, x and y alone are a place on the screen or in a texture.
        Some(Space::View | Space::Clip | Space::Tangent) => false,
        None => value.call().is_some_and(|call| call.callee == Callee::Intrinsic(Intrinsic::Normalize)),
    };
    !fact.uniform_components && fact.kind != Kind::Channels && (to == 1 || (to == 2 && needs_z))
}

fn truncation(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let (value, fact) = match &operation.expr.kind {
        ExprKind::Convert { operand, implicit: true } => (&**operand, operation.operands[0]),
        ExprKind::Assign { op: Some(_), value, .. } => (value.unconverted(), operation.operands[1]),
        _ => return None,
    };
    let (from, to) = (width(&value.ty)?, width(&operation.expr.ty)?);
    if to >= from || !matters(value, fact, to) {
        return None;
    }
    let lost = format!("{} {} lost", component_list(to.into()..from.into()), if from - to == 1 { "is" } else { "are" });
    let swizzle = &"xy"[..to.into()];
    let Some(variable) = receiver(code, operation) else {
        let message = format!("this `{}` is cut down to a `{}`: {lost}", value.ty, operation.expr.ty);
        let help = format!("use a `{}` where it goes, or write `.{swizzle}` if that is all you want", value.ty);
        return Some(RULE.in_code(code, value.span, message).with_help(help));
    };
    let (name, written) = (&variable.name.text, code.spelling(variable.type_span));
    // `fixed` is gone from the typed tree, but it is the word that the user knows.
    let stem = written.text().trim_end_matches(|c: char| c.is_ascii_digit());
    let meant = match variable.ty.numeric() {
        Some(_) if stem == "fixed" => format!("fixed{from}"),
        numeric => numeric?.with_shape(Shape::Vector(from)).to_string(),
    };
    let message = format!("`{name}` is a `{}` but is given a `{meant}`: {lost}", written.text());
    let help = format!("declare `{name}` as `{meant}`, or write `.{swizzle}` if that is all you want");
    Some(RULE.in_code(code, value.span, message).with_help(help).with_fix(suggestion(
        format!("Use `{meant}`"),
        written,
        meant,
    )))
}

/// The user's variable that the truncated value is put into.
fn receiver<'a>(code: &StageCode<'a>, operation: &Operation) -> Option<&'a Variable> {
    let is_it = |expr: &Expr| std::ptr::eq(expr, operation.expr);
    let mut found = None;
    walk(code.module[operation.function].body.as_deref()?, &mut |node| match node {
        Node::Stmt(statement) => {
            if let StmtKind::Declare(id, Some(value)) = &statement.kind
                && is_it(value)
            {
                found = Some(*id);
            }
        }
        Node::Expr(expr) => {
            if let ExprKind::Assign { target, value, .. } = &expr.kind
                && let ExprKind::Variable(id) = target.kind
                && (is_it(value) || is_it(expr))
            {
                found = Some(id);
            }
        }
    });
    found.map(|id| &code.module[id]).filter(|variable| code.is_users(variable.name.span))
}
