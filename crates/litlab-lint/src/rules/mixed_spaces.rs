//! Vectors of two spaces in one operation.

use litlab_hlsl::{BinaryOp, ExprKind, Intrinsic};
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::{Fact, Kind, Operation, Space, Transform, skews_normal, unity, urp};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::MixedSpaces,
    severity: Severity::Warning,
    explanation: "\
Vectors of different spaces meet in one `dot`, `reflect`, `cross` or difference.

The mesh's normal is in object space, and the light and the camera are in world space. The two agree only while the
object stands unturned at the origin; turn it, and its lit side turns with it. Bring both vectors into one space.

Spaces are followed from the mesh's inputs and the built-in variables, through Unity's matrices and functions, into the
fragment program. A vector whose space is not certain is never reported. The rule also finds a matrix, or a
function such as `TransformWorldToShadowCoord`, that gets a vector of another space than it takes.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 v2f vert(appdata_base v) {
     v2f o = (v2f)0;
     o.pos = UnityObjectToClipPos(v.vertex);
-    o.normal = v.normal;
+    o.normal = UnityObjectToWorldNormal(v.normal);
     return o;
 }
 fixed4 frag(v2f i) : SV_Target { return saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz)); }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    if program.is_sky() {
        return Vec::new();
    }
    let expected_space = if program.is_urp() { urp::expected_space } else { unity::expected_space };
    let report = |(code, operation)| {
        let of_call = || wrong_argument(code, &operation, expected_space);
        mixture(code, &operation).or_else(of_call).or_else(|| wrong_matrix(code, &operation))
    };
    program.geometry().filter_map(report).collect()
}

fn wrong_matrix(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let (Some(Intrinsic::Mul), &[a, b]) = (operation.intrinsic(), operation.operands) else { return None };
    let Transform { vector, index, from, to } = Transform::of(a, b)?;
    let (given, wanted) = (vector.space?, from?);
    // Another rule has better words for that.
    let is_skewed = skews_normal(a, b);
    // Billboards, and meshes that a script builds in world space, take the mesh's positions for those of another space.
    let is_placed_by_hand = (vector.kind, given) == (Kind::Position, Space::Object) && to != Some(Space::Object);
    if given == wanted || is_skewed || is_placed_by_hand {
        return None;
    }
    let [vector, matrix] = [index, 1 - index].map(|index| code.quote(operation.operand(index)));
    let message = format!("{vector} is in {} space, but {matrix} takes {} space", given.name(), wanted.name());
    let help = match Some(given) == to {
        true => format!("it is in {} space already; for the way back, swap the arguments of `mul`", given.name()),
        false => format!("bring the vector into {} space first", wanted.name()),
    };
    Some(RULE.in_code(code, operation.expr.span, message).with_help(help))
}

fn wrong_argument(
    code: &StageCode,
    operation: &Operation,
    expected_space: fn(&str) -> Option<(usize, Space)>,
) -> Option<Diagnostic> {
    let name = code.library_name(operation.expr)?;
    let (index, wanted) = expected_space(name)?;
    let given = operation.operands.get(index)?.space.filter(|&given| given != wanted)?;
    let argument = operation.operand(index);
    let what = if argument.ty.as_struct().is_some() { "the normal of " } else { "" };
    let (quoted, given, wanted) = (code.quote(argument), given.name(), wanted.name());
    let message = format!("{what}{quoted} is in {given} space, but `{name}` takes {wanted} space");
    Some(RULE.in_code(code, operation.expr.span, message).with_help(format!("give it the vector in {wanted} space")))
}

fn mixture(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let &[a, b, ..] = operation.operands else { return None };
    let both = |test: fn(Fact) -> bool| test(a) && test(b);
    let needs_one_space = match (&operation.expr.kind, operation.intrinsic()) {
        (_, Some(Intrinsic::Dot | Intrinsic::Cross | Intrinsic::Reflect | Intrinsic::Refract)) => {
            both(Fact::is_direction)
        }
        (ExprKind::Binary { op: BinaryOp::Add, .. }, _) => {
            both(Fact::is_direction) && both(|fact| fact.space != Some(Space::Tangent))
        }
        (ExprKind::Binary { op: BinaryOp::Sub, .. }, _) | (_, Some(Intrinsic::Distance)) => {
            both(|fact| matches!(fact.kind, Kind::Position | Kind::Light))
        }
        _ => false,
    };
    let (first, second) = (a.space?, b.space?);
    if !needs_one_space || first == second {
        return None;
    }
    let [left, right] = [0, 1].map(|index| code.quote(operation.operand(index)));
    let message = format!("{left} is in {} space, but {right} is in {} space", first.name(), second.name());
    let help = match (first, second) {
        (Space::Tangent, _) | (_, Space::Tangent) => {
            "take one of them through the matrix of the tangent, bitangent and normal"
        }
        (Space::Object, Space::World) | (Space::World, Space::Object) if both(Fact::is_direction) => code.advice(
            "`UnityObjectToWorldNormal` takes a normal to world space, and `UnityObjectToWorldDir` any other direction",
            "`TransformObjectToWorldNormal` takes a normal to world space, and `TransformObjectToWorldDir` a direction",
        ),
        (Space::Object, Space::World) | (Space::World, Space::Object) => code.advice(
            "`mul(unity_ObjectToWorld, v.vertex)` is the vertex in world space",
            "`TransformObjectToWorld(positionOS)` is the vertex in world space",
        ),
        _ => "transform one of them into the other's space",
    };
    Some(RULE.in_code(code, operation.expr.span, message).with_help(help))
}
