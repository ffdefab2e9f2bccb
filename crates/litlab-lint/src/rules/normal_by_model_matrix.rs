//! A normal that is transformed like a tangent.

use litlab_hlsl::Intrinsic;
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion};
use crate::Example;
use crate::flow::{Fact, Kind, Operation, Sources, Space, skews_normal};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::NormalByModelMatrix,
    severity: Severity::Warning,
    explanation: "\
A normal that the colour depends on is taken to world space by the model matrix.

Under a scale that differs between the axes, the result no longer stands upright on the surface: a flattened sphere is
shaded like a tall one. Normals need the inverse transpose, which is what `UnityObjectToWorldNormal` uses, and URP's
`TransformObjectToWorldNormal`.",
    example: Example(
        r#" CGPROGRAM
 v2f vert(appdata_base v) {
     v2f o = (v2f)0;
     o.pos = UnityObjectToClipPos(v.vertex);
-    o.normal = mul((float3x3)unity_ObjectToWorld, v.normal);
+    o.normal = UnityObjectToWorldNormal(v.normal);
     return o;
 }
 fixed4 frag(v2f i) : SV_Target { return normalize(i.normal).y; }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    if !program.color_sources().is_some_and(|sources| sources.has(Sources::SKEWED_NORMAL)) {
        return Vec::new();
    }
    program.geometry().filter_map(|(code, operation)| skew(code, &operation)).collect()
}

fn skew(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let helper = code.library_name(operation.expr);
    let (normal, effect) = match operation.operands[..] {
        [a, b] if operation.intrinsic() == Some(Intrinsic::Mul) && skews_normal(a, b) => match a.kind {
            Kind::Normal => (0, "from the wrong side, so it turns against the object"),
            _ => (1, "which skews it under uneven scale"),
        },
        [Fact { kind: Kind::Normal, space, .. }, ..] => match (helper?, space) {
            ("UnityObjectToWorldDir", _) | ("TransformObjectToWorldDir", Some(Space::Object)) => {
                (0, "which skews it under uneven scale")
            }
            ("TransformObjectToWorld", Some(Space::Object)) => {
                (0, "as a position, so the object's place is added to it")
            }
            _ => return None,
        },
        _ => return None,
    };
    let (location, normal) = (code.spelling(operation.expr.span), operation.operand(normal));
    let right = code.advice("UnityObjectToWorldNormal", "TransformObjectToWorldNormal");
    let replacement = format!("{right}({})", code.spelling(normal.span).text());
    let fix = suggestion(format!("Use `{right}`"), location, replacement);
    let message = format!("the normal {} is moved by the model matrix, {effect}", code.quote(normal));
    let found = RULE.in_code(code, operation.expr.span, message);
    let fix = (operation.expr.ty.components() == 3).then_some(fix);
    Some(Diagnostic { fix, ..found }.with_help(format!("`{right}` is right at any scale")))
}
