//! `reflect` of a vector that points away from the surface.

use litlab_hlsl::{ExprKind, Intrinsic, ObjectKind, TextureShape};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion};
use crate::Example;
use crate::flow::{Kind, Operation, Site};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::ReflectSign,
    severity: Severity::Warning,
    explanation: "\
`reflect` is given the way to the light or the camera, instead of the way from it.

It mirrors a ray that arrives at the surface. Unity's vectors lead away from the surface, so without a minus the result
points into it: the highlight goes missing or lands on the far side, and a cube map is read upside down.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    float3 mirrored = reflect(_WorldSpaceLightPos0.xyz, normalize(i.normal));
+    float3 mirrored = reflect(-_WorldSpaceLightPos0.xyz, normalize(i.normal));
     return pow(saturate(dot(mirrored, normalize(UnityWorldSpaceViewDir(i.world)))), 20);
 }
 ENDCG"#,
    ),
    check: |program| {
        let sites = program.geometry().filter_map(|(_, operation)| wrong_reflection(&operation));
        let swapped = program.geometry().filter_map(|(code, operation)| swapped(code, &operation));
        sites.filter_map(|site| report(program, site)).chain(swapped).collect()
    },
};

fn swapped(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let (Some(Intrinsic::Reflect), [first, second]) = (operation.intrinsic(), operation.operands) else {
        return None;
    };
    (first.kind == Kind::Normal && second.lighting.end().is_some()).then(|| {
        let found = RULE.in_code(code, operation.expr.span, "`reflect` takes the ray first, and then the normal");
        found.with_help("swap its arguments")
    })
}

fn wrong_reflection(operation: &Operation) -> Option<Site> {
    let is_cube =
        |kind| matches!(kind, ObjectKind::Sampler(TextureShape::Cube) | ObjectKind::Texture(TextureShape::Cube));
    if operation.expr.call().is_some() && operation.operand(0).ty.object().is_some_and(|object| is_cube(object.kind)) {
        return operation.operands.iter().find_map(|fact| fact.lighting.view_mirrored_inwards());
    }
    operation.cosine()?.lighting.backwards
}

fn report(program: &Program, site: Site) -> Option<Diagnostic> {
    let (code, call) = program.operation_at(site)?;
    let (ray, quoted) = (call.operand(0), code.quote(call.operand(0)));
    let written = code.spelling(ray.span);
    let negated = match (&ray.unconverted().kind, written.text()) {
        (ExprKind::Unary(..), text) if let Some(rest) = text.strip_prefix('-') => rest.to_owned(),
        (ExprKind::Binary { .. } | ExprKind::Conditional { .. }, text) => format!("-({text})"),
        (_, text) => format!("-{text}"),
    };
    let message = format!("`reflect` of {quoted} points the opposite way to the reflection that it is used as");
    let found = RULE.in_code(code, call.expr.span, message);
    let found = found.with_help(format!("`reflect` takes the ray as it arrives at the surface: give it `{negated}`"));
    Some(found.with_fix(suggestion("Reverse the ray", written, negated)))
}
