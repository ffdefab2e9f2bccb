//! A value that is written for a uniform, and never reaches it.

use litlab_hlsl::{ExprKind, Modifier, Variable};
use litlab_source::{Code, Diagnostic, Location, Severity};

use super::{Rule, suggestion};
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::IgnoredInitializer,
    severity: Severity::Warning,
    explanation: "\
A global that is not `static` has an initialiser.

Such a global is a uniform, even if it is `const`. Its value comes from the material or a script, and the initialiser is
ignored: if nothing sets it, it reads zero. Write `static const` for a constant, or make it a property with that default.",
    example: Example(
        r#" CGPROGRAM
-float brightness = 0.8;
+static const float brightness = 0.8;
 fixed4 frag(v2f i) : SV_Target { return brightness; }
 ENDCG"#,
    ),
    check,
};

fn check(program: &Program) -> Vec<Diagnostic> {
    let unset = program.own_uniforms().filter(|(_, uniform)| {
        has_nonzero_initializer(uniform) && program.subject.shader.property(uniform.name.text.as_str()).is_none()
    });
    unset.map(|(code, uniform)| report(code, uniform)).collect()
}

fn has_nonzero_initializer(uniform: &Variable) -> bool {
    let mut found = false;
    if let (Some(value), None) = (&uniform.initializer, uniform.ty.object()) {
        value.walk(&mut |part| {
            found |= matches!(part.kind, ExprKind::Literal(1..) | ExprKind::Variable(_) | ExprKind::Call(_))
        });
    }
    found
}

fn report(code: &StageCode, uniform: &Variable) -> Diagnostic {
    let name = uniform.name.text.as_str();
    let message =
        format!("`{name}` is a uniform, so its initialiser is ignored: it reads zero unless a script sets it");
    let Location { file, range } = code.locate(uniform.type_span);
    let fix = suggestion("Make it `static`", Location::new(&file, range.start..range.start), "static ");
    let found =
        RULE.at(code.locate(uniform.name.span), message).about(name).with_help("make it `static const`, or a property");
    Diagnostic { fix: (!uniform.modifiers.has(Modifier::Uniform)).then_some(fix), ..found }
}
