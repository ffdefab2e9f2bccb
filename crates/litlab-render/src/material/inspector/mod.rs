//! What Unity's Inspector does besides storing a value: it sets keywords, and for Standard and URP's shaders the blend
//! mode too. A saved material holds the outcome already; a scene file or `--set` does not.

mod drawers;
mod emission;
mod standard;
mod urp;

use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_scene::{Material, Value};

pub use self::standard::render_type;
use super::property::edited;

/// The material as it would be after its edited properties were entered in the Inspector.
pub fn inspected(material: &Arc<Material>, shader: Option<&Shader>) -> Arc<Material> {
    let Some(shader) = shader else { return material.clone() };
    if material.keywords_are_final && material.edited_properties.is_empty() && !urp::is_outdated(material, shader) {
        return material.clone();
    }
    let mut inspected = Material::clone(material);
    drawers::apply(material, shader, &mut inspected);
    standard::apply(material, shader, &mut inspected);
    urp::apply(material, shader, &mut inspected);
    Arc::new(inspected)
}

fn set_keyword(material: &mut Material, keyword: &str, on: bool) {
    if on {
        material.keywords.insert(keyword.into());
    } else {
        material.keywords.remove(keyword);
    }
}

fn edited_numbers<'a>(material: &'a Material, name: &str) -> Option<&'a [f64]> {
    if let Value::Numbers(numbers) = edited(material, name)? { Some(numbers) } else { None }
}

fn has_map(material: &Material, name: &str) -> bool {
    matches!(material.properties.get(name), Some(Value::Texture { texture: Some(_), .. }))
}
