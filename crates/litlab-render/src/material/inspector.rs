//! What Unity's Inspector does besides storing a value: it sets keywords, and for Standard the blend mode too. A saved
//! material holds the outcome already; a scene file or `--set` does not.

use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_scene::{ColorSpace, Material, Value};

use super::property::{edited, is_edited, property_numbers};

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

/// The material as it would be after its edited properties were entered in the Inspector.
pub fn inspected(material: &Arc<Material>, shader: Option<&Shader>) -> Arc<Material> {
    let Some(shader) = shader else { return material.clone() };
    if material.keywords_are_final && material.edited_properties.is_empty() {
        return material.clone();
    }
    let mut inspected = Material::clone(material);
    apply_drawers(material, shader, &mut inspected);
    if is_standard(shader) {
        apply_standard_maps(material, &mut inspected);
        apply_standard_emission(material, &mut inspected);
        apply_standard_mode(material, &mut inspected);
    }
    Arc::new(inspected)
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

fn set_keyword(material: &mut Material, keyword: &str, on: bool) {
    if on {
        material.keywords.insert(keyword.into());
    } else {
        material.keywords.remove(keyword);
    }
}

/// `[Toggle]`, `[KeywordEnum]` and their like. A property left at its default gives way to a keyword given by name.
fn apply_drawers(material: &Material, shader: &Shader, inspected: &mut Material) {
    for property in shader.properties.iter().filter(|it| !it.attributes.is_empty() && is_edited(material, &it.name)) {
        let value = property_numbers(material, property, ColorSpace::Gamma).map_or(0.0, |(numbers, _)| numbers.first());
        let controlled = property.keywords(value);
        let is_named = controlled.iter().any(|(keyword, _)| material.keywords.contains(keyword));
        if !is_named || material.properties.contains_key(&property.name) {
            controlled.iter().for_each(|(keyword, on)| set_keyword(inspected, keyword, *on));
        }
    }
}

fn edited_numbers<'a>(material: &'a Material, name: &str) -> Option<&'a [f64]> {
    if let Value::Numbers(numbers) = edited(material, name)? { Some(numbers) } else { None }
}

fn has_map(material: &Material, name: &str) -> bool {
    matches!(material.properties.get(name), Some(Value::Texture { texture: Some(_), .. }))
}

fn apply_standard_maps(material: &Material, inspected: &mut Material) {
    for (keyword, maps) in MAP_KEYWORDS {
        if maps.iter().any(|name| edited(material, name).is_some()) {
            set_keyword(inspected, keyword, maps.iter().any(|name| has_map(material, name)));
        }
    }
    if let Some(channel) = edited_numbers(material, "_SmoothnessTextureChannel") {
        set_keyword(inspected, "_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A", channel == [1.0]);
    }
}

fn apply_standard_emission(material: &Material, inspected: &mut Material) {
    const COLOR: &str = "_EmissionColor";
    let glows = |color: &[f64]| color.iter().take(3).any(|&channel| channel > 0.0);
    if let Some(color) = edited_numbers(material, COLOR) {
        set_keyword(inspected, "_EMISSION", glows(color));
    } else if is_edited(material, "_EmissionMap") && has_map(material, "_EmissionMap") {
        set_keyword(inspected, "_EMISSION", true);
        // A black colour would hide the new map.
        if !matches!(material.properties.get(COLOR), Some(Value::Numbers(color)) if glows(color)) {
            inspected.properties.insert(COLOR.into(), Value::Numbers(vec![1.0; 4]));
        }
    }
}

fn apply_standard_mode(material: &Material, inspected: &mut Material) {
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
