//! What the Inspectors of URP's stock shaders make of their properties: menus for numbers, and only the fields that count.

use litlab_compiler::Shader;
use litlab_compiler::library::URP_EDITORS;

use crate::edits::Setting;
use crate::field::{Control, Field};
use crate::words::Words;

/// A property, its label, and its entries from 0. Those of the surface come first, as in Unity.
const MENUS: [(&str, &str, &[&str]); 7] = [
    ("_WorkflowMode", "Workflow Mode", &["Specular", "Metallic"]),
    ("_Surface", "Surface Type", &["Opaque", "Transparent"]),
    ("_Blend", "Blending Mode", &["Alpha", "Premultiply", "Additive", "Multiply"]),
    ("_Cull", "Render Face", &["Both", "Back", "Front"]),
    ("_SmoothnessTextureChannel", "Smoothness Source", &["Own Alpha", "Base Alpha"]),
    ("_SmoothnessSource", "Smoothness Source", &["Own Alpha", "Base Alpha"]),
    ("_ColorMode", "Color Mode", &["Multiply", "Additive", "Subtractive", "Overlay", "Color", "Difference"]),
];
const OF_SURFACE: usize = 4;
/// In Simple Lit. In Lit it is a switch, which means the opposite.
const HIGHLIGHTS: (&str, &str, &[&str]) = ("_SpecularHighlights", "Specular Highlights", &["On", "Off"]);

/// The starts of some properties' names, with another property, and whether they count while that is not zero or while it is.
const CONDITIONS: [(&[&str], &str, bool); 8] = [
    (&["_Metallic"], "_WorkflowMode", true),
    (&["_SpecColor", "_SpecGlossMap"], "_WorkflowMode", false),
    (&["_Blend", "_SoftParticles", "_Camera", "_Distortion"], "_Surface", true),
    (&["_Cutoff"], "_AlphaClip", true),
    (&["_ClearCoatM", "_ClearCoatS"], "_ClearCoat", true),
    (&["_SoftParticlesNear", "_SoftParticlesFar"], "_SoftParticlesEnabled", true),
    (&["_CameraNear", "_CameraFar"], "_CameraFadingEnabled", true),
    (&["_DistortionStrength", "_DistortionBlend"], "_DistortionEnabled", true),
];
/// The other maps are placed as one of these is.
const PLACED_MAPS: [&str; 2] = ["_BaseMap", "_DetailAlbedoMap"];

/// Copies of a stock shader keep its Inspector.
pub fn arrange(fields: &mut Vec<Field>, shader: &Shader, words: Words) {
    if !shader.custom_editor.as_deref().is_some_and(|class| class.starts_with(URP_EDITORS)) {
        return;
    }
    let is_on = |name: &str| match &fields.iter().find(|field| field.key.property() == Some(name))?.value {
        Setting::Numbers(numbers) => Some(*numbers.first()? != 0.0),
        setting => Some(*setting == Setting::Switch(true)),
    };
    let unmet = CONDITIONS.iter().filter(|(_, switch, wanted)| is_on(switch) == Some(!wanted));
    let idle: Vec<_> = unmet.flat_map(|(starts, ..)| *starts).collect();
    fields.retain(|field| {
        let name = field.key.property().unwrap_or_default();
        let is_placement = !field.key.path.ends_with(name);
        (!is_placement || PLACED_MAPS.contains(&name)) && !idle.iter().any(|start| name.starts_with(**start))
    });
    for field in fields.iter_mut().filter(|field| matches!(field.control, Control::Numbers { .. })) {
        if let Some((_, label, entries)) =
            MENUS.iter().chain([&HIGHLIGHTS]).find(|menu| field.key.property() == Some(menu.0))
        {
            field.label = words.say(label).into();
            field.control =
                Control::numbered(entries.iter().map(|entry| words.say(entry)).zip((0u32..).map(f64::from)));
        }
    }
    let is_of_surface = |field: &Field| MENUS[..OF_SURFACE].iter().any(|menu| field.key.property() == Some(menu.0));
    let surface: Vec<_> = fields.extract_if(.., |field| is_of_surface(field)).collect();
    fields.splice(0..0, surface);
}
