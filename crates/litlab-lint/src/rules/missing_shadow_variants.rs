//! Shadow macros in a pass that is never compiled with shadows.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, shadows};
use crate::Example;
use crate::program::Program;

pub const RULE: Rule = Rule {
    code: Code::MissingShadowVariants,
    severity: Severity::Warning,
    explanation: "\
A pass uses the shadow macros, but has no variant with shadows.

`SHADOW_COORDS` and its kin do nothing unless a keyword such as `SHADOWS_SCREEN` is defined, so the object receives no
shadows. A base pass gets those variants from `#pragma multi_compile_fwdbase`. An add pass gets them from
`multi_compile_fwdadd_fullshadows`; as doing without is often a choice there, that is only a note.",
    example: Example(
        r#" Tags { "LightMode" = "ForwardBase" }
 CGPROGRAM
+#pragma multi_compile_fwdbase
 struct Shadowed { float4 pos : SV_POSITION; SHADOW_COORDS(0) };
 Shadowed vert(appdata_base v) {
     Shadowed o;
     o.pos = UnityObjectToClipPos(v.vertex);
     TRANSFER_SHADOW(o);
     return o;
 }
 fixed4 frag(Shadowed i) : SV_Target { return SHADOW_ATTENUATION(i); }
 ENDCG"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

fn check(program: &Program) -> Option<Diagnostic> {
    let pass = program.subject.pass;
    if !program.is_written() || program.declares("SHADOWS_") {
        return None;
    }
    let coordinate = shadows::coordinate(program)?;
    let name = coordinate.text().to_owned();
    let (severity, advice) = if program.is_mode(LightMode::ForwardAdd) {
        // Shared code has the macros for the base pass's sake, and the falloff needs LIGHTING_COORDS.
        let is_own =
            coordinate.file.path() == pass.location.file.path() && coordinate.range.start > pass.location.range.start;
        let advice = "use `#pragma multi_compile_fwdadd_fullshadows`";
        (is_own && name.contains("SHADOW") && program.declares("POINT")).then_some((Severity::Note, advice))?
    } else if program.is_mode(LightMode::ForwardBase) {
        // With the light's keyword, the pragma is there and shadows were taken out of it on purpose.
        (!program.declares("DIRECTIONAL")).then_some((RULE.severity, "add `#pragma multi_compile_fwdbase`"))?
    } else {
        let advice = "give it the `LightMode` `ForwardBase`, and add `#pragma multi_compile_fwdbase`";
        pass.light_mode_tag().is_none().then_some((RULE.severity, advice))?
    };
    let message = format!("this pass uses `{name}` but has no variant with shadows, so it receives none");
    let found = RULE.at(pass.location.clone(), message).with_label(coordinate, "this does nothing").with_help(advice);
    Some(Diagnostic { severity, ..found })
}
