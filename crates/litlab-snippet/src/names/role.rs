//! What a uniform is for, and a value with which that shows.

use super::words::Words;
use crate::survey::{Ty, Usage, Use};

/// Where Unity's default light comes from: above, to the right, and on the camera's side.
const TOWARDS_LIGHT: [f32; 3] = [0.32, 0.77, -0.56];
/// Just outside the preview object, since falloff is often as simple as 1 / distance.
const POINT_LIGHT: [f32; 3] = [-1.2, 0.3, -1.2];
const SPOT_DISTANCE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// With a range, if it has a natural one.
    Number(f32, Option<[f32; 2]>),
    /// `None` for one whose only job is to differ from the others.
    Color(Option<[f32; 3]>),
    Vector([f32; 4]),
    /// With the name of Unity's default picture.
    Texture(&'static str),
    /// Matrices, arrays and structs can be no properties.
    Scripted,
}

/// What the code around a uniform says of its size.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    /// Whether the program converts angles anywhere.
    pub counts_degrees: bool,
    /// Whether only the vertex function uses it, where an amount is a distance.
    pub is_for_vertices: bool,
}

/// Whether the name alone says that it is a setting.
pub fn has_role(name: &str) -> bool {
    let words = Words::of(name);
    words.has_setting() || words.has("color")
}

pub fn role_of(name: &str, usage: &Usage, setting: Setting) -> Role {
    let words = Words::of(name);
    let ty = usage.declared.as_ref().or(usage.required.as_ref());
    let is_vector = ty
        .and_then(Ty::width)
        .map_or(usage.least > 1 || usage.has(Use::Vector) || usage.has(Use::Channels), |width| width > 1);
    let is_scalar = ty == Some(&Ty::SCALAR) && usage.least <= 1 || (usage.has(Use::Exponent) && !is_vector);
    // A sweep of `_ColorIntensity` or `_SpecularPower` is one of numbers.
    let is_quantity = words.has_any(&QUANTITIES) || (usage.is_urp && words.has_any(&["smoothness", "metallic"]));
    let is_named_color =
        words.has_any(&["color", "tint", "albedo", "diffuse", "specular", "ambient", "emission"]) && !is_quantity;
    let is_place = words.has_any(&["position", "center", "direction"]) && !is_quantity;
    match ty {
        Some(Ty::Texture(_) | Ty::Sampler(_)) => Role::Texture(picture(&words, usage)),
        Some(Ty::Matrix(..) | Ty::Array(_) | Ty::Struct(_) | Ty::Other(_)) => Role::Scripted,
        _ if is_scalar => number(&words, usage, setting),
        _ if is_place && !is_named_color => Role::Vector(place(&words, usage)),
        _ if is_named_color || (is_vector && usage.has(Use::Channels)) => Role::Color(color(&words)),
        _ if is_vector && usage.has(Use::Vector) => Role::Vector(place(&words, usage)),
        _ if is_vector && (is_quantity || usage.width(None) < 3 || usage.whole_uses == 0) => {
            let Role::Number(value, _) = number(&words, usage, setting) else { return Role::Scripted };
            Role::Vector([value; 4])
        }
        _ if is_vector || (usage.beside > Some(2) && !words.has_setting()) => Role::Color(color(&words)),
        _ => number(&words, usage, setting),
    }
}

#[rustfmt::skip]
const QUANTITIES: [&str; 18] = [
    "power", "gloss", "scale", "intensity", "amount", "cutoff", "speed", "steps", "range", "width", "ratio", "offset",
    "smooth", "size", "frequency", "height", "angle", "roughness",
];

fn picture(words: &Words, usage: &Usage) -> &'static str {
    if usage.has(Use::Unpacked) || words.has_any(&["bump", "normal"]) {
        "bump"
    } else if words.has("emission") {
        "black"
    } else {
        "white"
    }
}

fn color(words: &Words) -> Option<[f32; 3]> {
    let rules: [(&[&str], [f32; 3]); 8] = [
        (&["ambient"], [0.2, 0.2, 0.2]),
        (&["emission"], [0.25, 0.1, 0.0]),
        (&["outline"], [0.0, 0.0, 0.0]),
        (&["shadow", "dark"], [0.2, 0.25, 0.4]),
        (&["fresnel"], [0.2, 0.6, 1.0]),
        (&["point"], [1.0, 0.4, 0.2]),
        (&["spot"], [0.2, 1.0, 0.4]),
        (&["direct"], [0.6, 0.6, 0.6]),
    ];
    let plain = [
        "color", "tint", "albedo", "diffuse", "diff", "specular", "spec", "main", "base", "light", "reflect", "refract",
    ];
    let special = rules.into_iter().find(|(names, _)| words.has_any(names)).map(|(_, color)| color);
    special.or(words.has_only(&plain).then_some([1.0; 3]))
}

fn place(words: &Words, usage: &Usage) -> [f32; 4] {
    let scaled = |[x, y, z]: [f32; 3], by: f32, w: f32| [x * by, y * by, z * by, w];
    if words.has_any(&["position", "center"]) {
        return match () {
            () if words.has("spot") => scaled(TOWARDS_LIGHT, SPOT_DISTANCE, 1.0),
            () if words.has_any(&["light", "point"]) => scaled(POINT_LIGHT, 1.0, 1.0),
            () => [0.0, 0.0, 0.0, 1.0],
        };
    }
    // A script passes `transform.forward`, the way that the light travels, and the code turns it round.
    let travels = usage.has(Use::Negated) != words.has("spot");
    scaled(TOWARDS_LIGHT, if travels { -1.0 } else { 1.0 }, 0.0)
}

fn number(words: &Words, usage: &Usage, setting: Setting) -> Role {
    const UNIT: Option<[f32; 2]> = Some([0.0, 1.0]);
    let has = |word| words.has(word);
    let is_exponent = usage.has(Use::Exponent) || has("power");
    let is_highlight = words.has_any(&["gloss", "specular", "spec", "smoothness"]);
    let rules = [
        ((is_exponent && is_highlight) || (has("gloss") && !usage.has(Use::Share)), 20.0, Some([1.0, 256.0])),
        (is_exponent, 3.0, Some([0.1, 16.0])),
        (words.has("f") && words.has_only(&["f"]), 0.04, UNIT),
        (has("metallic"), 0.0, UNIT),
        (has("angle") && setting.counts_degrees, 30.0, Some([0.0, 180.0])),
        // As radians or as a cosine, it opens a cone.
        (has("angle"), 0.5, None),
        (has("steps"), if has("max") { 16.0 } else { 4.0 }, None),
        (has("min"), 0.0, None),
        (has("max"), 1.0, None),
        (has("amount") && setting.is_for_vertices && !usage.has(Use::Share), 0.05, None),
        (has("ior"), 1.5, None),
        (has("ratio"), 0.66, UNIT),
        (words.has_any(&["smoothness", "gloss", "roughness", "cutoff", "amount"]) || usage.has(Use::Share), 0.5, UNIT),
        (has("fresnel") && !has("intensity"), 0.3, UNIT),
        (words.has_any(&["width", "outline", "height", "offset", "smooth"]), 0.05, None),
        (has("range") && words.has_any(&["light", "point", "spot"]), 5.0, None),
        (has("range"), 0.5, None),
        (has("frequency"), 4.0, None),
        (has("alpha"), 1.0, UNIT),
    ];
    rules
        .into_iter()
        .find(|rule| rule.0)
        .map_or(Role::Number(1.0, None), |(_, value, range)| Role::Number(value, range))
}
