//! An opaque shader that URP's prepasses cannot draw.

use litlab_compiler::LightMode;
use litlab_source::{Code, Diagnostic, Severity};

use super::{Rule, ShaderRule, warning_if};
use crate::{Example, Whole};

pub const RULE: ShaderRule = Rule {
    code: Code::MissingDepthPass,
    severity: Severity::Note,
    explanation: "\
An opaque shader lacks the pass with which URP draws depth or normals beforehand.

SSAO and other features that want normals draw `DepthNormals` passes; depth priming and a depth prepass draw `DepthOnly`.
Without the pass, the object is missing from `_CameraDepthTexture`, and under depth priming from the picture.

It is a warning if the project or scene has such a prepass. Otherwise only a shader that casts shadows gets a note.",
    example: Example(
        r#" Shader "Example" { SubShader {
     Tags { "RenderPipeline" = "UniversalPipeline" }
     Pass { }
     UsePass "Universal Render Pipeline/Lit/ShadowCaster"
+    UsePass "Universal Render Pipeline/Lit/DepthOnly"
+    UsePass "Universal Render Pipeline/Lit/DepthNormals"
 } }"#,
    ),
    check: |whole| check(whole).into_iter().collect(),
};

fn check(whole: &Whole) -> Option<Diagnostic> {
    let sub_shader = whole.sub_shader()?;
    let mut drawn = whole.passes.iter().filter(|pass| LightMode::URP_FORWARD.contains(&pass.light_mode));
    let is_solid = whole.is_opaque && drawn.any(|pass| pass.state.z_write != 0.into() && pass.state.blend.is_off());
    if !is_solid || !whole.is_for_objects() {
        return None;
    }
    let lacks_depth = !whole.has(LightMode::DepthOnly);
    let lacks_normals = !whole.has(LightMode::DepthNormals) && !whole.has(LightMode::DepthNormalsOnly);
    let certain = whole.renderer.and_then(|renderer| {
        let loss = if renderer.depth_priming { "depth priming makes it vanish" } else { "the depth texture lacks it" };
        if renderer.normals_prepass {
            lacks_normals.then_some(("`DepthNormals`", loss, "a renderer feature, such as SSAO, asks for normals"))
        } else {
            let is_needed = renderer.depth_prepass || renderer.depth_priming;
            (lacks_depth && is_needed).then_some(("`DepthOnly`", loss, "the renderer draws depth in a prepass"))
        }
    });
    let possible = || match (lacks_depth, lacks_normals) {
        (true, true) => Some(("`DepthOnly` or `DepthNormals`", "SSAO or depth priming would leave it out", "")),
        (true, false) => Some(("`DepthOnly`", "depth priming would leave it out", "")),
        (false, true) => Some(("`DepthNormals`", "SSAO would leave it out of the depth texture", "")),
        (false, false) => None,
    };
    let (modes, loss, cause) = certain.or_else(|| possible().filter(|_| whole.has(LightMode::ShadowCaster)))?;
    let mut found = RULE.at(sub_shader.location.clone(), format!("this opaque shader has no {modes} pass, so {loss}"));
    found.help.extend((!cause.is_empty()).then(|| cause.to_owned()));
    found.help.extend(whole.shader.fallback.as_ref().map(|_| "a `Fallback` lends only its `ShadowCaster`".to_owned()));
    let found = found.with_help("write the pass, or borrow it from \"Universal Render Pipeline/Lit\" with `UsePass`");
    Some(warning_if(certain.is_some(), found))
}
