//! A `RenderPipeline` tag that is nearly URP's.

use litlab_compiler::{Pipeline, SubShader, Tag};
use litlab_source::{Code, Diagnostic, Severity, nearest};

use super::{Rule, ShaderRule, suggestion, warning_if};
use crate::{Example, Whole};

pub const RULE: ShaderRule = Rule {
    code: Code::MisspeltPipeline,
    severity: Severity::Warning,
    explanation: "\
A SubShader's `RenderPipeline` tag is a slip for URP's.

The value is `UniversalPipeline`. With another, such as `UniversalRenderPipeline`, the editor may still draw the shader,
but builds leave the SubShader out from Unity 2022 on. In an older project it is a note.

If the tag's name is misspelt, every pipeline takes the SubShader. That is a note unless another SubShader follows.",
    example: Example(
        r#" Shader "Example" { SubShader {
-    Tags { "RenderPipeline" = "UniversalRenderPipeline" }
+    Tags { "RenderPipeline" = "UniversalPipeline" }
     Pass { }
 } }"#,
    ),
    check,
};

/// The first version of URP whose builds strip SubShaders by their tag.
const STRIPS_SINCE: [u32; 2] = [13, 0];

fn check(whole: &Whole) -> Vec<Diagnostic> {
    let sub_shaders = &whole.shader.sub_shaders;
    // Beside a right one, it is for the Lightweight pipeline that URP came from.
    let has_right = sub_shaders.iter().any(|it| it.tags.is(Pipeline::TAG, Pipeline::URP_TAG));
    let report = |(index, sub_shader): (usize, &SubShader)| match sub_shader.tags.find(Pipeline::TAG) {
        Some(tag) if has_right && tag.value.to_lowercase().contains("lightweight") => None,
        Some(tag) => Pipeline::is_misspelt_in(&sub_shader.tags).then(|| {
            let message =
                format!("URP's tag is `{}`, so builds leave out a SubShader with `{}`", Pipeline::URP_TAG, tag.value);
            warning_if(whole.shader.urp_version >= STRIPS_SINCE, mended(tag, message))
        }),
        None => {
            let tag = sub_shader.tags.0.iter().find(|tag| has_misspelt_name(tag))?;
            let message = format!("Unity knows no tag `{}`, so every pipeline takes this SubShader", tag.name);
            Some(warning_if(index + 1 < sub_shaders.len(), mended(tag, message)))
        }
    };
    sub_shaders.iter().enumerate().filter_map(report).collect()
}

fn has_misspelt_name(tag: &Tag) -> bool {
    let is_near = nearest(&tag.name, [Pipeline::TAG]).is_some() || tag.name.to_lowercase().contains("pipe");
    is_near && tag.value.to_lowercase().contains("univ")
}

fn mended(tag: &Tag, message: String) -> Diagnostic {
    let right = format!("\"{}\" = \"{}\"", Pipeline::TAG, Pipeline::URP_TAG);
    let fix = suggestion(format!("Write `{right}`"), tag.location.clone(), &right);
    RULE.at(tag.location.clone(), message).about(&tag.value).with_help(format!("write `{right}`")).with_fix(fix)
}
