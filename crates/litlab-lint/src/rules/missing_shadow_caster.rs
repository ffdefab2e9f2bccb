//! A shader that receives shadows and has no `ShadowCaster` pass.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, shadows};
use crate::program::Program;
use crate::whole::has_name_of_effect;
use crate::{Example, Subject};

pub const RULE: Rule = Rule {
    code: Code::MissingShadowCaster,
    severity: Severity::Warning,
    explanation: "\
A shader uses the shadow macros, but neither it nor a `Fallback` has a `ShadowCaster` pass.

That pass draws the object into the shadow maps, and also into the depth texture from which the sun's shadows are worked
out. Without it the object casts no shadow, and shows the shadows of whatever lies behind it. `Fallback \"VertexLit\"`
supplies one; a shader that moves vertices or clips pixels needs its own.

Under URP the object only casts no shadow, so it is a note.",
    example: Example(
        r#" Shader "Example" {
     SubShader { Pass {
         Tags { "LightMode" = "ForwardBase" }
         CGPROGRAM
         #pragma vertex vert
         #pragma fragment frag
         #pragma multi_compile_fwdbase
         #include "UnityCG.cginc"
         #include "AutoLight.cginc"
         struct v2f { float4 pos : SV_POSITION; SHADOW_COORDS(0) };
         v2f vert(appdata_base v) {
             v2f o;
             o.pos = UnityObjectToClipPos(v.vertex);
             TRANSFER_SHADOW(o);
             return o;
         }
         fixed4 frag(v2f i) : SV_Target { return SHADOW_ATTENUATION(i); }
         ENDCG
     } }
+    Fallback "VertexLit"
 }"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

fn in_urp(program: &Program) -> Option<Diagnostic> {
    let Subject { shader, pass, is_opaque, .. } = program.subject;
    let is_solid = is_opaque && pass.state.z_write != 0.into() && !has_name_of_effect(shader);
    let (_, call) = shadows::main_call(program).filter(|_| is_solid)?;
    let found = RULE.at(call, "the shader receives shadows, but has no `ShadowCaster` pass, so it casts none");
    let help = "write the pass, or borrow it with `UsePass \"Universal Render Pipeline/Lit/ShadowCaster\"`";
    Some(Diagnostic { severity: Severity::Note, ..found }.with_help(help))
}

fn check(program: &Program) -> Option<Diagnostic> {
    if program.subject.lacks_caster && program.is_urp_forward() {
        return in_urp(program);
    }
    if !program.subject.lacks_caster || !program.is_mode(LightMode::ForwardBase) {
        return None;
    }
    let message =
        "the shader has no `ShadowCaster` pass, so it casts no shadows and shows those of what lies behind it";
    let found = RULE.at(shadows::coordinate(program)?, message);
    Some(match &program.subject.shader.fallback {
        Some(fallback) => found
            .with_label(fallback.location.clone(), "this fallback supplies none")
            .with_help("use `Fallback \"VertexLit\"`, or write the pass"),
        None => found.with_help("add `Fallback \"VertexLit\"` after the last `SubShader`, or write the pass"),
    })
}
