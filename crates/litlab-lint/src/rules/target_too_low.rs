//! A feature of shader model 5 in a program that is compiled for model 4.

use litlab_compiler::Stage;
use litlab_hlsl::{Callee, Expr, Intrinsic, Method, ObjectKind, TextureShape};
use litlab_source::{Code, Diagnostic, Location, Severity};

use super::Rule;
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::TargetTooLow,
    severity: Severity::Error,
    explanation: "\
A program uses something that its `#pragma target` lacks.

On Direct3D 11, Unity compiles every target up to 4.0 as shader model 4. That has no cube map arrays, no comparison of
depths in a texture array, and no `SV_Coverage` or `SV_SampleIndex` as an input. Ask for `#pragma target 4.5`.

`Gather`, `CalculateLevelOfDetail`, writable resources and a few others are documented to need more than model 4 too.
They get a warning, since no report confirms what Unity says.",
    example: Example(
        r#" CGPROGRAM
+#pragma target 4.5
 fixed4 frag(v2f i, uint covered : SV_Coverage) : SV_Target { return countbits(covered) / 4.0; }
 ENDCG"#,
    ),
    check,
};

/// The lowest target that is compiled as shader model 5.
const MODEL_5: u32 = 45;

/// The features of `#pragma require` that may choose a later model without changing `SHADER_TARGET`.
const RAISING: [&str; 3] = ["cubearray", "sparsetex", "msaatex"];

fn check(program: &Program) -> Vec<Diagnostic> {
    let pass = program.subject.pass;
    let target = pass.target(program.subject.keywords);
    if target >= MODEL_5 || RAISING.iter().any(|feature| pass.requires(feature)) {
        return Vec::new();
    }
    let report = |((feature, severity), place): ((&str, Severity), Location)| {
        let message = format!("{feature} needs shader model 5, but the target is {}.{}", target / 10, target % 10);
        Diagnostic { severity, ..RULE.at(place, message) }.with_help("write `#pragma target 4.5`")
    };
    let of_stage = |code: &StageCode| semantic(code).into_iter().chain(code.find(later_call));
    program.stages.iter().flat_map(of_stage).map(report).collect()
}

fn semantic(code: &StageCode) -> Option<((&'static str, Severity), Location)> {
    if code.stage != Stage::Fragment {
        return None;
    }
    let inputs = code.module.inputs(code.entry).into_iter().map(|register| (register, true));
    let outputs = code.module.outputs(code.entry).into_iter().map(|register| (register, false));
    inputs.chain(outputs).find_map(|(register, is_input)| {
        let feature = match &*register.stem {
            "SV_COVERAGE" if is_input => ("`SV_Coverage` as an input", Severity::Error),
            "SV_SAMPLEINDEX" => ("`SV_SampleIndex`", Severity::Error),
            "SV_DEPTHLESSEQUAL" | "SV_DEPTHGREATEREQUAL" => ("this semantic", Severity::Warning),
            _ => return None,
        };
        Some((feature, code.locate(register.span)))
    })
}

fn later_call(expr: &Expr) -> Option<(&'static str, Severity)> {
    let call = expr.call();
    if let Some(Callee::Intrinsic(intrinsic)) = call.map(|call| call.callee) {
        let is_later =
            intrinsic.name().starts_with("Evaluate") || matches!(intrinsic, Intrinsic::DdxFine | Intrinsic::DdyFine);
        return is_later.then_some(("this function", Severity::Warning));
    }
    let kind = call.and_then(|call| call.receiver.as_ref()).or(expr.base())?.ty.object()?.kind;
    let method = call.and_then(|call| if let Callee::Method(method) = call.callee { Some(method) } else { None });
    Some(match (kind, method) {
        (ObjectKind::Texture(TextureShape::CubeArray), _) => ("a `TextureCubeArray`", Severity::Error),
        (ObjectKind::Texture(TextureShape::D2Array), Some(Method::SampleCmp | Method::SampleCmpLevelZero)) => {
            ("a comparison in a texture array", Severity::Error)
        }
        (_, Some(method)) if method.name().starts_with("Gather") => ("`Gather`", Severity::Warning),
        (_, Some(Method::CalculateLevelOfDetail)) => ("`CalculateLevelOfDetail`", Severity::Warning),
        _ if kind.is_writable() => ("a writable resource", Severity::Warning),
        _ => return None,
    })
}
