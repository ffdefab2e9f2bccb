//! A power of a cosine that nothing has clamped.

use litlab_hlsl::{Expr, Intrinsic};
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, suggestion};
use crate::Example;
use crate::flow::{Kind, Operation, literal};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::NegativePow,
    severity: Severity::Warning,
    explanation: "\
`pow` is given a `dot` that may be negative.

`pow(x, y)` is `exp2(y * log2(x))`, which is NaN for a negative x. NaN spreads to the whole colour: such pixels are
black, or flash under bloom. Clamp the base with `saturate`. Clamping the result instead works on Direct3D but not on
every phone, and gets a note. A small whole number written as the exponent is safe, as it becomes a product.

The usual rim light, `pow(1 - dot(n, v), k)`, gets a note too. Where the normal faces the camera, the `dot` of two unit
vectors can be rounded past 1, and single pixels flash.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
 fixed4 frag(v2f i) : SV_Target {
-    return pow(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz), 2.5);
+    return pow(saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz)), 2.5);
 }
 ENDCG"#,
    ),
    check: |program: &Program| program.geometry().filter_map(|(code, operation)| power(code, &operation)).collect(),
};

/// The largest exponent that Direct3D's compiler turns into a product.
const LARGEST_PRODUCT: f32 = 8.0;

fn becomes_product(exponent: &Expr) -> bool {
    literal(exponent).is_some_and(|number| number.fract() == 0.0 && number <= LARGEST_PRODUCT)
}

fn power(code: &StageCode, operation: &Operation) -> Option<Diagnostic> {
    let kind = operation.operands.first()?.kind;
    let has_signed_base = operation.intrinsic()? == Intrinsic::Pow && matches!(kind, Kind::Cosine | Kind::Rim);
    if !has_signed_base || becomes_product(operation.operand(1)) {
        return None;
    }
    let clamps_it = |outer: Operation| {
        matches!(outer.intrinsic(), Some(Intrinsic::Saturate | Intrinsic::Max | Intrinsic::Clamp))
            && (0..2).any(|index| std::ptr::eq(outer.operand(index).unconverted(), operation.expr))
    };
    // An operation is recorded after its operands, of which a clamp has few others.
    let is_clamped = (operation.number..).take(8).filter_map(|number| code.flow.operation(number)).any(clamps_it);
    if is_clamped && kind == Kind::Rim {
        return None;
    }
    let severity = if is_clamped || kind == Kind::Rim { Severity::Note } else { RULE.severity };
    let (base, quoted) = (code.spelling(operation.operand(0).span), code.quote(operation.operand(0)));
    let fix = suggestion("Clamp the base", base.clone(), format!("saturate({})", base.text()));
    let when = if kind == Kind::Rim { ", where the `dot` is rounded past 1" } else { "" };
    let message = format!("NaN is possible here: {quoted} may be negative{when}");
    let found = RULE.in_code(code, operation.expr.span, message);
    Some(Diagnostic { severity, ..found }.with_help("put `saturate(…)` round the base").with_fix(fix))
}
