//! A material's fields, made from its shader's `Properties` as Unity's Inspector makes them.

use glam::Vec2;
use litlab_compiler::{DefaultValue, Property, PropertyKind, Shader, TextureKind};
use litlab_frame::Dimension;
use litlab_scene::{Material, Value};

use crate::edits::{Import, Owner, Setting};
use crate::field::{Control, Field};
use crate::words::Words;

const TOGGLES: [&str; 5] = ["Toggle", "ToggleOff", "ToggleUI", "MaterialToggle", "MaterialToggleOff"];
const RENDERING_MODES: [(&str, f64); 4] = [("Opaque", 0.0), ("Cutout", 1.0), ("Fade", 2.0), ("Transparent", 3.0)];
/// The enums of `UnityEngine.Rendering`, each with its values from 0.
const UNITY_ENUMS: [(&str, &str); 5] = [
    ("CullMode", "Off Front Back"),
    ("CompareFunction", "Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always"),
    (
        "BlendMode",
        "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha \
         SrcAlphaSaturate OneMinusSrcAlpha",
    ),
    ("BlendOp", "Add Subtract ReverseSubtract Min Max"),
    ("StencilOp", "Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap"),
];

pub fn fields(owner: &Owner, material: &Material, shader: &Shader, words: Words) -> Vec<Field> {
    let mut all = Vec::new();
    for property in &shader.properties {
        let mut fields = of_property(owner, property, material.properties.get(&property.name), words);
        let arguments = |name: &str| property.attribute(name).map(|attribute| attribute.arguments.join(", "));
        fields[0].heading = arguments("Header");
        fields[0].hint = [Some(property.name.clone()), arguments("Tooltip")].map(Option::unwrap_or_default).join("\n");
        // Standard hides it only because it has an Inspector of its own.
        if property.name == "_Mode" && shader.name.starts_with("Standard") {
            let mode = Field { label: words.say("Rendering Mode").into(), ..fields.remove(0) };
            let control = Control::numbered(RENDERING_MODES.map(|(name, number)| (words.say(name), number)));
            all.insert(0, Field { control, ..mode });
        } else if property.attribute("HideInInspector").is_none() {
            all.extend(fields);
        }
    }
    crate::stock::arrange(&mut all, shader, words);
    all
}

/// At least one.
fn of_property(owner: &Owner, property: &Property, value: Option<&Value>, words: Words) -> Vec<Field> {
    let path = format!("properties.{}", property.name);
    let label = if property.label.trim().is_empty() { &property.name } else { &property.label };
    let default = match &property.default {
        DefaultValue::Number(number) => std::slice::from_ref(number),
        DefaultValue::Vector(vector) => vector,
        DefaultValue::Texture(_) => return texture_fields(owner, &path, label, property, value, words),
    };
    let (control, mut numbers) = (control(property), default.to_vec());
    if let Some(Value::Numbers(given)) = value {
        let padding = match (property.kind, &given[..]) {
            (PropertyKind::Color, &[gray]) => [gray, gray, gray, 1.0],
            (PropertyKind::Color, _) => [0.0, 0.0, 0.0, 1.0],
            _ => [0.0; 4],
        };
        numbers = (0..default.len()).map(|at| *given.get(at).unwrap_or(&padding[at]) as f32).collect();
    }
    let is_toggle = matches!(control, Control::Toggle);
    let setting = if is_toggle { Setting::Switch(numbers[0] != 0.0) } else { Setting::floats(&numbers) };
    vec![Field::new(owner, &path, label, control, setting)]
}

fn control(property: &Property) -> Control {
    let choices = choices(property);
    match property.kind {
        PropertyKind::Color => Control::Color,
        PropertyKind::Vector => Control::any_numbers(0.01),
        _ if TOGGLES.iter().any(|name| property.attribute(name).is_some()) => Control::Toggle,
        _ if !choices.is_empty() => Control::numbered(choices),
        PropertyKind::Range { min, max } => Control::Slider {
            range: min.into()..=max.into(),
            whole: property.attribute("IntRange").is_some(),
            logarithmic: property.attribute("PowerSlider").is_some() && min > 0.0,
        },
        PropertyKind::Integer => Control::integers(),
        _ => Control::any_numbers(0.01),
    }
}

/// What an `[Enum]` or a `[KeywordEnum]` offers, each with its value. Empty for an enum that a script defines.
fn choices(property: &Property) -> Vec<(&str, f64)> {
    let arguments = |name: &str| property.attribute(name).map(|attribute| attribute.arguments.as_slice());
    let numbers = (0u32..).map(f64::from);
    match (arguments("KeywordEnum"), arguments("Enum").or(arguments("MaterialEnum"))) {
        (Some(names), _) => names.iter().map(String::as_str).zip(numbers).collect(),
        (_, Some([type_name])) => {
            let known = UNITY_ENUMS.iter().filter(|(name, _)| type_name.rsplit('.').next() == Some(*name));
            known.flat_map(|(_, names)| names.split(' ')).zip(numbers).collect()
        }
        (_, pairs) => {
            let pairs = pairs.unwrap_or_default().as_chunks::<2>().0.iter();
            pairs.filter_map(|[name, value]| Some((name.as_str(), value.parse::<f64>().ok()?))).collect()
        }
    }
}

fn texture_fields(
    owner: &Owner,
    path: &str,
    label: &str,
    property: &Property,
    value: Option<&Value>,
    words: Words,
) -> Vec<Field> {
    let (texture, tiling, offset) = match value {
        Some(Value::Texture { texture, tiling, offset }) => (texture.as_ref(), *tiling, *offset),
        _ => (None, Vec2::ONE, Vec2::ZERO),
    };
    let is_normal_map =
        property.attribute("Normal").is_some() || property.default == DefaultValue::Texture("bump".into());
    let mut picture = Field::texture(owner, path, label, texture);
    let dimension = match property.kind {
        PropertyKind::Texture(TextureKind::Cube) => Dimension::Cube,
        PropertyKind::Texture(TextureKind::D3) => Dimension::D3,
        PropertyKind::Texture(TextureKind::D2Array) => Dimension::D2Array,
        _ => Dimension::D2,
    };
    picture.key.import = Import::of(dimension, is_normal_map);
    let placement = [("tiling", words.say("Tiling"), tiling), ("offset", words.say("Offset"), offset)];
    let placement = placement.map(|(key, label, pair)| {
        let setting = Setting::floats(&pair.to_array());
        Field::new(owner, &format!("{path}.{key}"), &format!("    {label}"), Control::any_numbers(0.01), setting)
    });
    if property.attribute("NoScaleOffset").is_some() {
        vec![picture]
    } else {
        std::iter::once(picture).chain(placement).collect()
    }
}
