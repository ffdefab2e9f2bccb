//! What became of a light on an object, and why.

use std::fmt;

use litlab_compiler::MAX_VISIBLE_LIGHTS;

/// How many vertex lights a base pass takes.
pub const VERTEX_LIGHTS: usize = 4;
/// How many lights a `Vertex` pass takes.
pub const VERTEX_LIT_LIGHTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Drawn by the base pass, or URP's main light.
    Main,
    /// Drawn by an add pass, or one of URP's additional lights in the fragment stage.
    Pixel,
    Vertex,
    /// Folded into the ambient probe.
    Sh,
    Culled,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Pixel => "pixel",
            Self::Vertex => "vertex",
            Self::Sh => "sh",
            Self::Culled => "culled",
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Main => "main light",
            Self::Pixel => "per-pixel",
            Self::Vertex => "per-vertex",
            Self::Sh => "spherical harmonics",
            Self::Culled => "culled",
        }
    }
}

/// Why a light has its role; for a vertex or SH light, why it is no pixel light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    OtherLayer,
    TooDim,
    OutOfReach,
    BestDirectional,
    Important,
    WithinPixelCount,
    PastPixelCount,
    NotImportant,
    NoAddPass,
    NoBasePass,
    OnlyDirectional,
    VertexLitPass,
    /// The shader has no lit pass, but finds the main light's values still in place.
    Leftover,
    NoLitPass,
    /// A baked light, or a subtractive one, on an object with a lightmap.
    InLightmap,
    /// A baked light on an object without one.
    NoLightmap,
    /// The main light is in the lightmap, from which its realtime shadows are taken.
    Subtractive,
    /// The main light has baked shadows too.
    Shadowmask,
    /// A `VertexLM` pass draws the object.
    LightmapPass,
    /// The scene names it as its sun. This and the rest are URP's.
    Sun,
    Brightest,
    /// With the per-object limit.
    WithinLimit(u32),
    PastLimit(u32),
    ForwardPlus,
    NoForwardPlusKeyword,
    AdditionalLightsOff,
    OutOfView,
    PastCameraLimit,
    OtherLightLayer,
    NoUrpPass,
    LayerNotDrawn,
}

/// One light on one object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightUse {
    /// An index into the scene's lights.
    pub light: u32,
    pub role: Role,
    pub reason: Reason,
    /// Its place by importance, from 1, with the main light left out. 0 for that, and for a light that takes no part.
    pub rank: u32,
    /// The share of its colour that it has in its role. The last light of a group fades into the next group.
    pub weight: f32,
    /// The role that has the rest of its colour.
    pub fades_into: Option<Role>,
    /// Whether it is a directional light, which can never be a vertex light of a base pass.
    pub directional: bool,
    /// Whether the object has a lightmap, and so no vertex lights in a base pass.
    pub lightmapped: bool,
}

impl LightUse {
    /// The share of the light's colour that `role` has.
    pub fn share(&self, role: Role) -> Option<f32> {
        if self.role == role { Some(self.weight) } else { (self.fades_into == Some(role)).then_some(1.0 - self.weight) }
    }

    /// The role and its reason, in words.
    pub fn explain(&self, pixel_light_count: u32) -> String {
        let mut words = format!("{}: {}", self.role.words(), self.reason_words(pixel_light_count));
        if self.role == Role::Sh && self.directional {
            words += "; a directional light is never per-vertex";
        } else if self.role == Role::Sh && self.lightmapped {
            words += "; an object with a lightmap has no vertex lights";
        } else if self.role == Role::Sh {
            words += &format!("; all {VERTEX_LIGHTS} vertex lights are taken");
        }
        if let Some(next) = self.fades_into {
            let (percent, next) = (100.0 * (1.0 - self.weight), next.words());
            words += &format!("; as the last of its group it fades out, and {percent:.0}% of it is {next}");
        }
        words
    }

    fn reason_words(&self, pixel_light_count: u32) -> String {
        let rank = Ordinal(self.rank);
        match self.reason {
            Reason::OtherLayer => "its culling mask leaves out the object's layer".into(),
            Reason::TooDim => "its intensity is next to zero".into(),
            Reason::OutOfReach => "the object's bounds are out of its reach".into(),
            Reason::BestDirectional => "the most important directional light without a cookie".into(),
            Reason::Important => "its render mode is Important".into(),
            Reason::WithinPixelCount | Reason::PastPixelCount => {
                format!("{rank} by importance, and the pixel light count is {pixel_light_count}")
            }
            Reason::NotImportant => "its render mode is Not Important".into(),
            Reason::NoAddPass => "the shader has no ForwardAdd pass".into(),
            Reason::NoBasePass => "it gets no add pass, and the shader has no ForwardBase pass".into(),
            Reason::OnlyDirectional => "it gets no add pass, and the base pass is tagged OnlyDirectional".into(),
            Reason::VertexLitPass => {
                format!("{rank} by importance, and a vertex-lit pass takes {VERTEX_LIT_LIGHTS} lights")
            }
            Reason::Leftover => "no pass asks for lighting, but this light's values are left over from others".into(),
            Reason::NoLitPass => "no pass of the shader has a LightMode that asks for lighting".into(),
            Reason::InLightmap => "it is baked into the object's lightmap".into(),
            Reason::NoLightmap => "its mode is Baked, and the object has no lightmap".into(),
            Reason::Subtractive => {
                "it is baked into the lightmap, from which its realtime shadows are subtracted".into()
            }
            Reason::Shadowmask => "the most important directional light, with baked shadows from the shadowmask".into(),
            Reason::LightmapPass => "a VertexLM pass draws the object, with its lightmap and no lights".into(),
            Reason::Sun => "the scene names it as its sun".into(),
            Reason::Brightest => "the most important directional light".into(),
            Reason::WithinLimit(limit) | Reason::PastLimit(limit) => {
                format!("{rank} additional light by importance, and the per-object limit is {limit}")
            }
            Reason::ForwardPlus => "Forward+ gives each pixel every light that reaches it".into(),
            Reason::NoForwardPlusKeyword => "the renderer is Forward+, and the shader has no variant for that".into(),
            Reason::AdditionalLightsOff => "the pipeline has additional lights switched off".into(),
            Reason::OutOfView => "the camera sees nothing within its reach".into(),
            Reason::PastCameraLimit => {
                format!("a camera gets only the {MAX_VISIBLE_LIGHTS} most important additional lights")
            }
            Reason::OtherLightLayer => "it shares no rendering layer with the object".into(),
            Reason::LayerNotDrawn => "the renderer's layer mask leaves the object out".into(),
            Reason::NoUrpPass => "URP draws none of the shader's passes".into(),
        }
    }
}

struct Ordinal(u32);

impl fmt::Display for Ordinal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = match (self.0 % 100, self.0 % 10) {
            (11..=13, _) => "th",
            (_, 1) => "st",
            (_, 2) => "nd",
            (_, 3) => "rd",
            _ => "th",
        };
        write!(f, "{}{suffix}", self.0)
    }
}
