//! The values of lighting that a name can stand for.

use std::fmt;

use super::words::Words;

/// Each is worked out from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    ClipPosition,
    Position,
    Normal,
    Tangent,
    Bitangent,
    /// The matrix whose rows are the tangent, the bitangent and the normal.
    Basis,
    /// One row of the matrix from tangent to world space, with a coordinate of the position.
    BasisRow,
    /// One of the mesh's sets.
    Uv(u8),
    VertexColor,
    ScreenPosition,
    GrabPosition,
    Depth,
    Time,
    /// This and the next six are known only to URP.
    ShadowCoord,
    ScreenUv,
    Fog,
    VertexLight,
    FogAndVertexLight,
    LightCount,
    LightIndex,
    CameraPosition,
    LightPosition,
    LightColor,
    LightDirection,
    ViewDirection,
    /// From the camera to the surface.
    Incident,
    HalfDirection,
    ReflectedLight,
    ReflectedView,
    RefractedView,
    /// Of two directions, each by its usual letter.
    Cosine(char, char),
    Attenuation,
    Lambert,
    HalfLambert,
    Highlight,
    Fresnel,
    Albedo,
    Ambient,
    Harmonics,
    Diffuse,
    Specular,
    Reflection,
    Refraction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    World,
    Object,
    View,
    Tangent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sense {
    pub meaning: Meaning,
    /// `None` where the name does not say. That is most often world space.
    pub space: Option<Space>,
}

impl Meaning {
    /// How many components it has.
    pub fn width(self) -> u8 {
        use Meaning::*;
        match self {
            Depth | Time | Cosine(..) | Attenuation | Lambert | HalfLambert | Highlight | Fresnel => 1,
            Fog | LightCount | LightIndex => 1,
            Uv(_) | ScreenUv => 2,
            ShadowCoord | FogAndVertexLight => 4,
            ClipPosition | BasisRow | VertexColor | ScreenPosition | GrabPosition | Albedo => 4,
            _ => 3,
        }
    }

    pub fn is_direction(self) -> bool {
        (Self::Normal..=Self::Bitangent).contains(&self) || (Self::LightDirection..=Self::RefractedView).contains(&self)
    }

    pub fn is_color(self) -> bool {
        matches!(self, Self::VertexColor | Self::LightColor) || self >= Self::Albedo
    }

    pub fn of_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'n' => Self::Normal,
            'l' => Self::LightDirection,
            'v' => Self::ViewDirection,
            'h' => Self::HalfDirection,
            'r' => Self::ReflectedLight,
            _ => return None,
        })
    }
}

impl From<Meaning> for Sense {
    fn from(meaning: Meaning) -> Self {
        Self { meaning, space: None }
    }
}

impl Sense {
    pub fn space(self) -> Space {
        self.space.unwrap_or(Space::World)
    }

    pub fn is_like(self, other: Self) -> bool {
        (self.meaning, self.space()) == (other.meaning, other.space())
    }
}

/// For a variable that is not declared. Every word of it has to fit, since `rimPower` is no rim.
pub fn sense_of_local(name: &str) -> Option<Sense> {
    let words = Words::of(name);
    let is_material = words.has("color")
        && words.has_any(&["diffuse", "diff", "specular", "spec", "fresnel", "shadow", "reflect", "refract"]);
    // Coordinates are often named after what they look up.
    let is_value = words.are_of_values() || (words.has("uv") && !words.has_setting());
    if let Some(cosine) = cosine(name) {
        return Some(cosine.into());
    }
    let sense = sense_of(&words).filter(|_| is_value && !is_material && !name.starts_with('_'))?;
    Some(match sense.meaning {
        Meaning::ClipPosition if !words.has("clip") => Meaning::Position.into(),
        Meaning::VertexColor if !words.has("vertex") => Meaning::Albedo.into(),
        _ => sense,
    })
}

/// For a field of what one stage hands to the next.
pub fn sense_of_field(name: &str) -> Option<Sense> {
    let letters = name.trim_matches(|c: char| c == '_' || c.is_ascii_digit()).to_ascii_lowercase();
    if ["ttow", "t2w", "tspace", "tangenttoworld", "tangentspace", "tbn"].contains(&&*letters)
        && name.ends_with(|c: char| c.is_ascii_digit())
    {
        return Some(Meaning::BasisRow.into());
    }
    if letters == "tex" {
        return Some(Meaning::Uv(0).into());
    }
    let mut sense = cosine(name).map(Sense::from).or_else(|| sense_of(&Words::of(name)))?;
    if let Meaning::Uv(set) = &mut sense.meaning {
        *set = u8::from(name.to_ascii_lowercase().contains("lightmap"));
    }
    Some(sense)
}

/// For the names that mean something, or something else, in URP's shaders.
pub fn sense_in_urp(name: &str) -> Option<Sense> {
    use Meaning::*;
    let letters = name.replace('_', "").to_ascii_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| letters.contains(part));
    let is_fog = has(&["fogfactor", "fogcoord"]) || letters == "fog";
    let rules = [
        (is_fog && has(&["light"]), FogAndVertexLight),
        (is_fog, Fog),
        (has(&["shadowcoord", "shadowpos", "shadowuv"]), ShadowCoord),
        (has(&["screenuv", "screenspaceuv", "uvss"]), ScreenUv),
        (has(&["ndc"]) && has(&["pos"]), ScreenPosition),
        (has(&["vertexlight"]), VertexLight),
        (has(&["bakedgi"]) || letters == "gi", Harmonics),
        (has(&["lightcount", "lightscount", "numlights", "numaddlights"]), LightCount),
        (has(&["lightindex"]), LightIndex),
    ];
    rules.into_iter().find(|&(applies, _)| applies && !name.starts_with('_')).map(|(_, meaning)| meaning.into())
}

/// `NdotL`, `nl`, `NoV`, `dotNH`.
fn cosine(name: &str) -> Option<Meaning> {
    let lower = name.replace('_', "").to_ascii_lowercase();
    let (a, b) = match *lower.replace("dot", "").as_bytes() {
        [a, b] | [a, b'd' | b'o', b] => (char::from(a), char::from(b)),
        _ => return None,
    };
    (a != b && lower != "nor" && Meaning::of_letter(a).and(Meaning::of_letter(b)).is_some())
        .then_some(Meaning::Cosine(a, b))
}

fn sense_of(words: &Words) -> Option<Sense> {
    let meaning = meaning_of(words)?;
    let is_about_view = matches!(meaning, Meaning::ViewDirection | Meaning::ReflectedView | Meaning::RefractedView);
    let spaces = [
        (Space::World, words.has_any(&["world", "w"])),
        (Space::Object, words.has_any(&["object", "o"]) || (meaning == Meaning::Position && words.has("vertex"))),
        (Space::Tangent, words.has("ts") || (words.has("tangent") && meaning != Meaning::Tangent)),
        (Space::View, words.has("vs") || (words.has("view") && !is_about_view)),
    ];
    let has_space = meaning.is_direction() || meaning == Meaning::Position;
    Some(Sense {
        meaning,
        space: spaces.into_iter().find(|&(_, is_named)| is_named && has_space).map(|(space, _)| space),
    })
}

fn meaning_of(words: &Words) -> Option<Meaning> {
    use Meaning::*;
    let has = |word| words.has(word);
    let is_position = words.has_any(&["position", "vertex"]);
    let is_lone =
        |letter| has(letter) && words.has_only(&[letter, "direction", "world", "object", "ts", "vs", "normalized"]);
    let rules = [
        (has("grab"), GrabPosition),
        (has("screen") || (has("clip") && has("uv")), ScreenPosition),
        (has("uv"), Uv(0)),
        (has("depth"), Depth),
        (has("time"), Time),
        (has("tbn"), Basis),
        (has("sh") || (has("vertex") && has("light") && !has("direction")), Harmonics),
        (words.has_any(&["attenuation", "shadow", "mask"]), Attenuation),
        (has("ambient"), Ambient),
        (has("lambert") && has("half"), HalfLambert),
        (has("lambert") || has("diff"), Lambert),
        (has("diffuse"), Diffuse),
        (has("spec"), Highlight),
        (has("specular"), Specular),
        (has("fresnel"), Fresnel),
        (has("light") && has("color"), LightColor),
        (
            words.has_any(&["albedo", "source"])
                || (has("texture") && words.has_only(&["texture", "main", "base", "color"])),
            Albedo,
        ),
        (has("color"), VertexColor),
        (has("bitangent") || is_lone("b"), Bitangent),
        (has("normal") || has("bump") || is_lone("n"), Normal),
        (has("half") || is_lone("h"), HalfDirection),
        (has("refract"), RefractedView),
        (has("reflect") && (has("view") || words.has_only(&["world", "reflect"])), ReflectedView),
        (has("reflect") || is_lone("r"), ReflectedLight),
        (has("light") && is_position, LightPosition),
        (has("light") || is_lone("l"), LightDirection),
        (has("camera") && is_position, CameraPosition),
        (is_position && words.has_only(&["position", "vertex", "clip", "space"]), ClipPosition),
        (is_position, Position),
        (words.has_any(&["view", "camera"]) || is_lone("v"), ViewDirection),
        (has("tangent") || (is_lone("t") && has("direction")), Tangent),
    ];
    rules.into_iter().find(|&(applies, _)| applies).map(|(_, meaning)| meaning)
}

impl fmt::Display for Sense {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Meaning::*;
        f.write_str(match self.meaning {
            ClipPosition => "the position in clip space",
            Position => "the position",
            Normal => "the normal",
            Tangent => "the tangent",
            Bitangent => "the bitangent",
            Basis => "the matrix into tangent space",
            BasisRow => "a row of the matrix from tangent to world space, with the position in `w`",
            Uv(_) => "the mesh's texture coordinates",
            VertexColor => "the mesh's vertex colour",
            ScreenPosition => "the position on the screen",
            GrabPosition => "the position in the grabbed picture",
            Depth => "the depth before the camera",
            Time => "the time in seconds",
            ShadowCoord => "the position in the main light's shadow map",
            ScreenUv => "the position on the screen, from 0 to 1",
            Fog => "the fog's factor",
            VertexLight => "the light that is worked out per vertex",
            FogAndVertexLight => "the fog's factor, then the light that is worked out per vertex",
            LightCount => "the number of additional lights",
            LightIndex => "0, for the first additional light",
            CameraPosition => "the camera's position",
            LightPosition => "the light's position",
            LightColor => "the light's colour",
            LightDirection => "the direction to the light",
            ViewDirection => "the direction to the camera",
            Incident => "the line of sight",
            Reflection => "`_Cubemap` as the surface mirrors it",
            Refraction => "`_Cubemap` as seen through glass",
            HalfDirection => "the direction halfway between the light and the camera",
            ReflectedLight => "the light's mirrored direction",
            ReflectedView => "the mirrored line of sight",
            RefractedView => "the line of sight as glass bends it",
            Cosine(..) => "the cosine between two directions, kept from going negative where it is a factor",
            Attenuation => "1, so that it dims nothing",
            Lambert => "Lambert's factor",
            HalfLambert => "the half-Lambert factor",
            Highlight => "the Blinn-Phong factor",
            Fresnel => "Schlick's factor",
            Albedo => "the main texture's colour",
            Ambient => "the ambient light",
            Harmonics => "the light from spherical harmonics",
            Diffuse => "Lambert's diffuse light",
            Specular => "a Blinn-Phong highlight",
        })?;
        if self.meaning.is_direction() || self.meaning == Position {
            write!(f, " in {} space", format!("{:?}", self.space()).to_lowercase())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;

    #[test]
    fn reads_names_in_every_convention() {
        for name in
            ["worldNormal", "normalWS", "nDirWS", "world_normal", "worldnormal", "wNormal", "worldNomalDir", "N"]
        {
            assert!(sense_of_local(name).is_some_and(|sense| sense.is_like(Normal.into())), "{name}");
        }
        let read = |name| sense_of_field(name).map(|sense| (sense.meaning, sense.space));
        assert_eq!(read("tangentLightDir"), Some((LightDirection, Some(Space::Tangent))));
        assert_eq!(read("viewNormal"), Some((Normal, Some(Space::View))));
        assert_eq!(read("posWorld"), Some((Position, Some(Space::World))));
        assert_eq!(read("pos"), Some((ClipPosition, None)));
        assert_eq!(read("nDotl"), Some((Cosine('n', 'l'), None)));
        assert_eq!(read("TtoW2"), Some((BasisRow, None)));
    }

    #[test]
    fn takes_no_setting_for_a_value() {
        for name in ["rimPower", "normalScale", "specularColor", "lightIntensity", "banana"] {
            assert_eq!(sense_of_local(name), None, "{name}");
        }
    }
}
