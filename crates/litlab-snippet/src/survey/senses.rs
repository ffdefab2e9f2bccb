//! What a name stands for, once it is known how the code uses it.

use super::{Key, Ty, Usage, Use};
use crate::names::{Meaning, Sense, Space, sense_in_urp, sense_of_field, sense_of_local};

/// By its name, by that of its copy, or by what is done with it.
pub fn sense_of(key: &Key, usage: &Usage) -> Option<Sense> {
    if let (true, Key::Variable(name) | Key::Field(_, name)) = (usage.is_urp, key)
        && let Some(sense) = sense_in_urp(name)
    {
        return Some(sense);
    }
    let alias = usage.alias.as_deref().and_then(sense_of_local);
    let own = match key {
        Key::Variable(name) => Some(of_variable(name, usage)?),
        Key::Field(_, name) => sense_of_field(name),
        Key::Function(_) | Key::Type(_) => return None,
    };
    let by_use = || usage.samples.is_some().then_some(Meaning::Uv(0).into());
    let sense = own.or(alias).or_else(by_use)?;
    let meaning = match sense.meaning {
        Meaning::ReflectedLight | Meaning::Uv(_) if usage.has(Use::CubeCoordinate) => Meaning::ReflectedView,
        Meaning::ClipPosition if usage.space == Some(Space::Object) && !usage.has(Use::Clip) => Meaning::Position,
        other => other,
    };
    let by_use = usage.space.filter(|_| meaning.is_direction() || meaning == Meaning::Position);
    let of_alias = alias.filter(|alias| alias.meaning == meaning).and_then(|alias| alias.space);
    Some(Sense { meaning, space: sense.space.or(by_use).or(of_alias) })
}

/// Some names are a direction's where they are used as one, and a colour's elsewhere.
fn of_variable(name: &str, usage: &Usage) -> Option<Sense> {
    let is_direction =
        [Use::Vector, Use::Negated, Use::CubeCoordinate].iter().any(|it| usage.has(*it)) || usage.has(Use::Argument);
    let is_factor = usage.has(Use::Factor);
    let lower = name.to_ascii_lowercase();
    Some(match lower.trim_start_matches("c_") {
        "c" if usage.has(Use::Channels) => Meaning::Albedo.into(),
        "i" if name == "I" && is_direction => Meaning::Incident.into(),
        "light" | "lighting" if !is_direction => if is_factor { Meaning::LightColor } else { Meaning::Diffuse }.into(),
        "reflection" | "refl" | "reflectioncolor" if !is_direction => Meaning::Reflection.into(),
        "refraction" | "refr" | "refractioncolor" if !is_direction => Meaning::Refraction.into(),
        // A material's colour is multiplied by light, and light is added up.
        "diffusecolor" if !is_factor && usage.whole_uses > 0 && !usage.has(Use::Argument) => Meaning::Diffuse.into(),
        "specularcolor" if !is_factor && usage.whole_uses > 0 && !usage.has(Use::Argument) => Meaning::Specular.into(),
        _ => sense_of_local(name)?,
    })
}

/// What a mesh's attribute of this name holds, and the width that it usually has.
pub fn attribute_of(name: &str, usage: &Usage) -> Option<(Meaning, u8)> {
    let digit = name.bytes().last().filter(u8::is_ascii_digit).map_or(0, |digit| digit - b'0');
    let meaning = match sense_of_field(name)?.meaning {
        Meaning::ClipPosition | Meaning::Position => Meaning::Position,
        // Unity's scripts call the second set `uv2`, and its shaders `texcoord1` or `uv1`.
        Meaning::Uv(set) => Meaning::Uv(set.max(digit - u8::from(digit > 1 && name.starts_with("uv"))).min(7)),
        other @ (Meaning::Normal | Meaning::Tangent | Meaning::VertexColor) => other,
        _ => return None,
    };
    let usual = match meaning {
        Meaning::Uv(_) if usage.has(Use::Vector) => 4,
        Meaning::Uv(_) => usage.beside.unwrap_or(2).max(usage.stored),
        Meaning::Normal => 3,
        _ => 4,
    };
    let required = usage.required.as_ref().and_then(Ty::width).filter(|&width| width > 1);
    Some((meaning, required.unwrap_or(usual).max(usage.least)))
}
