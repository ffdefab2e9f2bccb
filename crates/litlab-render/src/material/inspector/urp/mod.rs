//! The Inspectors of URP's stock shaders and of graphs, which copies keep by their `CustomEditor`.

mod form;
mod graph;
mod lit;
mod particles;
mod simple_lit;
mod surface;

use litlab_compiler::Shader;
use litlab_compiler::library::URP_EDITORS;
use litlab_scene::Material;

use self::form::Form;
use super::emission;

type Section = fn(&mut Form);

/// What a shader's Inspector has besides the sections that all have; `None` if it is none of URP's.
fn sections(shader: &Shader) -> Option<&'static [Section]> {
    Some(match shader.custom_editor.as_deref()?.strip_prefix(URP_EDITORS)? {
        "LitShader" => &[lit::apply, lit::apply_detail],
        "SimpleLitShader" => &[simple_lit::apply],
        "UnlitShader" | "BakedLitShader" => &[],
        "ParticlesLitShader" => &[lit::apply, particles::apply],
        "ParticlesSimpleLitShader" => &[simple_lit::apply, particles::apply],
        "ParticlesUnlitShader" => &[particles::apply],
        _ => return None,
    })
}

/// Whether it was saved before URP blended alpha apart from colour, while its shader does.
pub fn is_outdated(material: &Material, shader: &Shader) -> bool {
    let is_saved = |name: &str| material.properties.contains_key(name);
    material.keywords_are_final
        && is_saved("_SrcBlend")
        && !is_saved("_SrcBlendAlpha")
        && shader.property("_SrcBlendAlpha").is_some()
        && sections(shader).is_some()
}

pub fn apply(material: &Material, shader: &Shader, inspected: &mut Material) {
    let Some(sections) = sections(shader) else {
        return graph::apply(&mut Form { given: material, shader, result: inspected });
    };
    if shader.property("_EmissionColor").is_some() {
        emission::apply(material, inspected);
    }
    let mut form = Form { given: material, shader, result: inspected };
    surface::apply(&mut form);
    form.map_keyword("_NORMALMAP", "_BumpMap");
    // For the lightmapper, and for copies that read the old names.
    form.mirror("_BaseMap", "_MainTex");
    form.mirror("_BaseColor", "_Color");
    for section in sections {
        section(&mut form);
    }
}
