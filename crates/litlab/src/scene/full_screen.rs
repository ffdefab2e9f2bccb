//! The preview of a shader for URP's Full Screen Pass, which makes no sense on a mesh.

use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_frame::Dimension;
use litlab_render::{Shaders, mode_of};
use litlab_scene::{BuiltInPicture, Feature, FullScreenPass, Material, RenderPipeline, Scene, Value};

use crate::project::Project;

/// If the preview object has such a shader, that is drawn over the picture instead, and the object gets a test picture.
pub(super) fn lift(preview: &mut Scene, project: &Project) {
    let Some(material) = preview.objects.first().and_then(|object| object.materials.first()).cloned() else { return };
    if !project.find(&material.shader).is_ok_and(|shader| makes_its_own_triangle(&shader, preview)) {
        return;
    }
    let mut subject = Material::default_in(RenderPipeline::Urp);
    let texture = BuiltInPicture::Uv.texture(Dimension::D2, preview.color_space).ok();
    subject.properties.insert("_BaseMap".into(), Value::texture(texture));
    preview.objects[0].materials.fill(Arc::new(subject));
    preview.urp.features.push(Feature::FullScreen(FullScreenPass::new(material)));
}

fn makes_its_own_triangle(shader: &Shader, scene: &Scene) -> bool {
    // Compiling takes time, and such a shader gives itself away.
    let may_be = ["Blit.hlsl", "_BlitTexture", "SV_VertexID"].iter().any(|word| shader.file.text().contains(word));
    let first = shader.compiled_passes().next().filter(|_| may_be);
    let program = first.and_then(|pass| pass.variant(&[""; 0], mode_of(scene)).program.clone());
    let is_transform =
        |name: &str| ["unity_ObjectToWorld", "unity_MatrixVP", "glstate_matrix_projection"].contains(&name);
    program.is_some_and(|it| it.is_plain() && !it.vertex().uniforms.iter().any(|uniform| is_transform(&uniform.name)))
}
