//! The Emission switch, which Standard's and URP's Inspectors share. It is no property, so the colour and map decide.

use litlab_scene::{Material, Value};

use super::{edited_numbers, has_map, set_keyword};
use crate::material::property::is_edited;

pub fn apply(material: &Material, inspected: &mut Material) {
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
