//! Chooses among a shader's SubShaders, and says where the choice is not the one that its author may expect.

use std::sync::Arc;

use litlab_compiler::{Exclusion, Shader, SubShader, Tag};
use litlab_source::{Code, Diagnostic, Severity};

pub fn active(shader: &Shader, maximum_lod: i32) -> Option<&SubShader> {
    let usable = shader.sub_shaders.iter().filter(|sub_shader| sub_shader.is_usable());
    // If none is usable, the compiler may still name one, whose passes then say what is unsupported.
    usable.chain(shader.active_sub_shader()).find(|sub_shader| !exceeds(sub_shader, maximum_lod))
}

fn exceeds(sub_shader: &SubShader, maximum_lod: i32) -> bool {
    i64::from(sub_shader.lod) > i64::from(maximum_lod)
}

pub fn other_pipeline(sub_shader: &SubShader) -> Option<&Tag> {
    sub_shader.tags.find("RenderPipeline").filter(|tag| !tag.value.is_empty())
}

/// Why there is nothing to draw a shader with.
pub fn none_usable(shader: &Shader, maximum_lod: i32) -> Diagnostic {
    if let Some(tag) = shader.sub_shaders.iter().find_map(other_pipeline) {
        let message = format!("the render pipeline `{}` is not supported, only the Built-in one", tag.value);
        return Diagnostic::error(Code::Unsupported, message).at(tag.location.clone());
    }
    let too_detailed = shader.sub_shaders.iter().any(|sub_shader| exceeds(sub_shader, maximum_lod));
    let within = if too_detailed { format!(" with a LOD of at most {maximum_lod}") } else { String::new() };
    let message = format!("neither `{}` nor a fallback of it has a usable SubShader{within}", shader.name);
    let error = Diagnostic::error(Code::NoSubshader, message).in_file(shader.file.path());
    match shader.sub_shaders.iter().find_map(SubShader::exclusion) {
        Some((Exclusion::UnmetRequirement, place)) => error.at(place.clone()).with_help("this requirement is not met"),
        _ => error,
    }
}

/// Warns of the SubShaders that would be drawn with another pipeline or graphics API. `chosen` belongs to `owner`,
/// which is the shader or a fallback. One that has a SubShader of its own for Direct3D 11 needs no warning.
pub fn passed_over(shader: &Arc<Shader>, owner: &Arc<Shader>, chosen: &SubShader, maximum_lod: i32) -> Vec<Diagnostic> {
    let is_fallback = !Arc::ptr_eq(owner, shader);
    let instead = match is_fallback {
        true => format!("its fallback `{}` is drawn instead", owner.name),
        false => "a later SubShader is drawn instead".to_owned(),
    };
    let earlier = shader.sub_shaders.iter().take_while(|own| !std::ptr::eq(*own, chosen));
    let warnings = earlier.filter_map(SubShader::exclusion).filter_map(|(exclusion, place)| {
        let message = match exclusion {
            Exclusion::Glsl => "litlab cannot run GLSLPROGRAM, so it passes over this SubShader, as Direct3D 11 does",
            Exclusion::OtherRenderers if is_fallback => "this rules out Direct3D 11, the only API that litlab follows",
            Exclusion::OtherPipeline if is_fallback => {
                return Some(Diagnostic { severity: Severity::Warning, ..none_usable(shader, maximum_lod) });
            }
            _ => return None,
        };
        Some(Diagnostic::warning(Code::Unsupported, message).at(place.clone()))
    });
    let mut warnings: Vec<_> = warnings.map(|warning| warning.with_help(&instead)).collect();
    if let Some((Exclusion::OtherRenderers, place)) = chosen.exclusion() {
        let warning =
            Diagnostic::warning(Code::Unsupported, "this rules out Direct3D 11, the only API that litlab follows");
        warnings.push(warning.at(place.clone()).with_help("Unity would draw magenta there; litlab tries it anyway"));
    }
    warnings
}
