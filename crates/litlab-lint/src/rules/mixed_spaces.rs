//! Vectors of two spaces in one operation.

use litlab_hlsl::{BinaryOp, ExprKind, Intrinsic};
use litlab_source::{Code, Diagnostic, Severity};

use super::Rule;
use crate::Example;
use crate::flow::{Fact, Kind, Operation, Space, urp};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::MixedSpaces,
    severity: Severity::Warning,
    explanation: "\
Vectors of different spaces meet in one `dot`, `reflect`, `cross` or difference.

The mesh's normal is in object space, and the light and the camera are in world space. The two agree only while the
object stands unturned at the origin; turn it, and its lit side turns with it. Bring both vectors into one space.

Spaces are followed from the mesh's inputs and the built-in variables, through Unity's matrices and functions, into the
fragment program. A vector whose space is not certain is never reported. Under URP, the rule also finds a
function such as `TransformWorldToShadowCoord` that gets a vector of another space than it takes.",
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
    let of_urp = |code, operation| if program.is_urp() { wrong_argument(code, operation) } else { None };
    program
        .operations()
        .filter_map(|(code, operation)| mixture(code, operation).or_else(|| of_urp(code, operation)))
        .collect()
}

fn wrong_argument(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let name = code.library_name(operation.expr)?;
    let (index, wanted) = urp::expected_space(name)?;
    let given = operation.operands.get(index)?.space.filter(|&given| given != wanted)?;
    let argument = operation.operand(index);
    let what = if argument.ty.as_struct().is_some() { "the normal of " } else { "" };
    let (quoted, given, wanted) = (code.quote(argument), given.name(), wanted.name());
    let message = format!("{what}{quoted} is in {given} space, but `{name}` takes {wanted} space");
    Some(RULE.at(code.locate(operation.expr.span), message).with_help(format!("give it the vector in {wanted} space")))
}

fn mixture(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let &[a, b, ..] = &operation.operands[..] else { return None };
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
    Some(RULE.at(code.locate(operation.expr.span), message).with_help(help))
}
