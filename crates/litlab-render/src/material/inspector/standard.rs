//! The Inspector of Standard: its maps and its rendering mode.

use litlab_compiler::Shader;
use litlab_scene::{Material, Value};

use super::{edited_numbers, emission, has_map, set_keyword};
use crate::material::property::edited;

/// The keywords that Standard sets when any of these properties has a texture.
const MAP_KEYWORDS: &[(&str, &[&str])] = &[
    ("_NORMALMAP", &["_BumpMap", "_DetailNormalMap"]),
    ("_METALLICGLOSSMAP", &["_MetallicGlossMap"]),
    ("_SPECGLOSSMAP", &["_SpecGlossMap"]),
    ("_PARALLAXMAP", &["_ParallaxMap"]),
    ("_DETAIL_MULX2", &["_DetailAlbedoMap", "_DetailNormalMap"]),
];

/// One of Standard's rendering modes.
struct BlendMode {
    keyword: Option<&'static str>,
    render_type: &'static str,
    queue: Option<i32>,
    /// `_SrcBlend`, `_DstBlend` and `_ZWrite`.
    state: [f64; 3],
}

/// By the value of `_Mode`: Opaque, Cutout, Fade, Transparent.
const BLEND_MODES: [BlendMode; 4] = [
    BlendMode { keyword: None, render_type: "Opaque", queue: None, state: [1.0, 0.0, 1.0] },
    BlendMode {
        keyword: Some("_ALPHATEST_ON"),
        render_type: "TransparentCutout",
        queue: Some(2450),
        state: [1.0, 0.0, 1.0],
    },
    BlendMode {
        keyword: Some("_ALPHABLEND_ON"),
        render_type: "Transparent",
        queue: Some(3000),
        state: [5.0, 10.0, 0.0],
    },
    BlendMode {
        keyword: Some("_ALPHAPREMULTIPLY_ON"),
        render_type: "Transparent",
        queue: Some(3000),
        state: [1.0, 10.0, 0.0],
    },
];

pub fn apply(material: &Material, shader: &Shader, inspected: &mut Material) {
    if is_standard(shader) {
        apply_maps(material, inspected);
        emission::apply(material, inspected);
        apply_mode(material, inspected);
    }
}

/// The `RenderType` that Standard's rendering mode puts in place of the shader's.
pub fn render_type(material: &Material, shader: &Shader) -> Option<&'static str> {
    let is_set = |mode: &&BlendMode| mode.keyword.is_some_and(|keyword| material.keywords.contains(keyword));
    if is_standard(shader) { BLEND_MODES.iter().find(is_set).map(|mode| mode.render_type) } else { None }
}

/// Copies of Standard keep its Inspector.
fn is_standard(shader: &Shader) -> bool {
    shader.custom_editor.as_deref().is_some_and(|class| class.trim_start_matches("UnityEditor.") == "StandardShaderGUI")
}

fn apply_maps(material: &Material, inspected: &mut Material) {
    for (keyword, maps) in MAP_KEYWORDS {
        if maps.iter().any(|name| edited(material, name).is_some()) {
            set_keyword(inspected, keyword, maps.iter().any(|name| has_map(material, name)));
        }
    }
    if let Some(channel) = edited_numbers(material, "_SmoothnessTextureChannel") {
        set_keyword(inspected, "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", channel == [1.0]);
    }
}

fn apply_mode(material: &Material, inspected: &mut Material) {
    let Some(mode) = edited_numbers(material, "_Mode").and_then(|mode| BLEND_MODES.get(*mode.first()? as usize)) else {
        return;
    };
    for keyword in BLEND_MODES.iter().filter_map(|mode| mode.keyword) {
        set_keyword(inspected, keyword, mode.keyword == Some(keyword));
    }
    for (name, value) in ["_SrcBlend", "_DstBlend", "_ZWrite"].into_iter().zip(mode.state) {
        if edited(material, name).is_none() {
            inspected.properties.insert(name.into(), Value::Numbers(vec![value]));
        }
    }
    // A saved queue and render type belong to the saved mode.
    inspected.render_type = None;
    inspected.queue = if material.keywords_are_final { mode.queue } else { material.queue.or(mode.queue) };
}
