//! A direction that is transformed as a position.

use litlab_hlsl::{Expr, ExprKind, Intrinsic};
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::{Fact, Kind, Operation, Space, Transform, literal, semantic};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::TranslatedDirection,
    severity: Severity::Warning,
    explanation: "\
A tangent or a normal is multiplied by a whole matrix, with a `w` that is not 0.

The fourth column of a matrix holds a translation, which `w` scales. A tangent keeps its handedness there, 1 or -1, so
the object's position is added to it. The shading is right at the origin, and changes as the object moves away. Transform
only `xyz`.",
    example: Example(
        r#" CGPROGRAM
 v2f vert(appdata_tan v) {
     v2f o = (v2f)0;
     o.pos = UnityObjectToClipPos(v.vertex);
-    o.normal = mul(unity_ObjectToWorld, v.tangent).xyz;
+    o.normal = UnityObjectToWorldDir(v.tangent.xyz);
     return o;
 }
 fixed4 frag(v2f i) : SV_Target { return normalize(i.normal).y; }
 ENDCG"#,
    ),
    check: |program: &Program| program.geometry().filter_map(|(code, it)| translation(code, &it).or_else(|| as_position(code, &it))).collect(),
};

const FOR_POSITIONS: [&str; 4] =
    ["UnityObjectToViewPos", "UnityWorldToViewPos", "TransformWorldToView", "TransformWorldToObject"];

fn name_of(direction: Fact) -> Option<&'static str> {
    match direction.kind {
        Kind::Tangent => Some("tangent"),
        Kind::Normal => Some("normal"),
        _ => None,
    }
}

fn as_position(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let function = code.library_name(operation.expr).filter(|name| FOR_POSITIONS.contains(name))?;
    let (what, vector) = (name_of(*operation.operands.first()?)?, code.quote(operation.operand(0)));
    let message = format!("the {what} {vector} is translated too, since `{function}` is for positions");
    Some(RULE.in_code(code, operation.expr.span, message).with_help("multiply it by the matrix as a `float3x3`"))
}

fn translation(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let (Some(Intrinsic::Mul), &[a, b]) = (operation.intrinsic(), operation.operands) else { return None };
    // From the left, a vector meets the last row, which holds no translation.
    let Transform { vector: fact, index: 1, to, .. } = Transform::of(a, b)? else { return None };
    let (matrix, vector) = (operation.operand(0), operation.operand(1));
    let is_inverse_transpose =
        a.is_transposed || matrix.root_variable().is_some_and(|id| code.module[id].name.text.contains("IT"));
    let translates = matrix.ty.components() == 16 && to != Some(Space::Clip) && !is_inverse_transpose;
    let what = name_of(fact)?;
    (translates && has_w(code, vector.unconverted())).then(|| {
        let message = format!("the {what} {} is translated too, since its `w` is not 0", code.quote(vector));
        let right = code.advice("UnityObjectToWorldDir", "TransformObjectToWorldDir");
        let help = format!("multiply its `xyz` by the matrix as a `float3x3`, or use `{right}`");
        RULE.in_code(code, operation.expr.span, message).with_help(help)
    })
}

/// Direct3D gives an attribute of three components a fourth of 1.
fn has_w(code: &StageCode, vector: &Expr) -> bool {
    let bound_to = match &vector.kind {
        _ if vector.ty.components() != 4 => return false,
        ExprKind::Construct(parts) => return parts.last().and_then(literal).is_some_and(|w| w != 0.0),
        ExprKind::Variable(id) => code.module[*id].semantic.as_ref(),
        _ => vector.field().and_then(|field| field.semantic.as_ref()),
    };
    bound_to.is_some_and(|name| matches!(&*semantic(name), "TANGENT0" | "NORMAL0"))
}
