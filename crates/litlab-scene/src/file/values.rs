//! The kinds of value that the keys of a scene file take.

use litlab_frame::color::from_byte;
use litlab_frame::{Dimension, Filter, Topology, Wrap};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use super::document::TextureTable;
use super::reading::{FromToml, Given, from_toml};
use crate::{AmbientMode, CastShadows, ColorSpace, FogMode, LightKind, RenderMode, ShadowType};
use crate::{BakeMode, BakedLight, LightmapEncoding, MixedLighting, ProbeKind, ProbeUsage};

from_toml!(AmbientMode, CastShadows, ColorSpace, LightKind, RenderMode, ShadowType => |given| given.choice());
from_toml!(BakeMode, LightmapEncoding, MixedLighting, ProbeKind, ProbeUsage => |given| given.choice());

/// A list of a fixed length.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(into = "Vec<T>", bound(serialize = "T: Clone + Serialize"))]
#[schemars(with = "Vec<T>", inline, extend("minItems" = N, "maxItems" = N))]
pub struct List<T, const N: usize>(pub [T; N]);

impl<T: FromToml, const N: usize> FromToml for List<T, N> {
    fn from_toml(given: Given) -> crate::Result<Self> {
        let miscounted = |items: Vec<T>| given.wrong(&format!("expected {N} values, found {}", items.len()));
        Vec::from_toml(given)?.try_into().map(Self).map_err(miscounted)
    }
}

impl<T, const N: usize> From<List<T, N>> for Vec<T> {
    fn from(list: List<T, N>) -> Self {
        list.0.into()
    }
}

pub type Vector<const N: usize> = List<f32, N>;

/// `[r, g, b]`, `[r, g, b, a]`, "#rrggbb" or "#rrggbbaa".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(with = "ShortOr<String, Vec<f32>>")]
pub struct Color(pub [f32; 4]);

impl Color {
    pub(crate) fn from_hex(text: &str) -> Result<Self, String> {
        let digits: Option<Vec<u32>> =
            text.strip_prefix('#').and_then(|hex| hex.chars().map(|c| c.to_digit(16)).collect());
        let Some(digits) = digits.filter(|digits| matches!(digits.len(), 6 | 8)) else {
            return Err(format!("`{text}` is not a colour like \"#ff8800\""));
        };
        let channel = |at: usize| digits.get(2 * at..2 * at + 2).map_or(255, |pair| pair[0] * 16 + pair[1]);
        Ok(Self(std::array::from_fn(|at| from_byte(channel(at) as u8))))
    }
}

impl From<Color> for crate::Color {
    fn from(color: Color) -> Self {
        color.0.into()
    }
}

impl FromToml for Color {
    fn from_toml(given: Given) -> crate::Result<Self> {
        let value = Property::from_toml(given)?;
        if let Property::Text(text) = &value {
            return Self::from_hex(text).map_err(|reason| given.wrong(&reason));
        }
        let color = match value.numbers().as_deref() {
            Some(&[r, g, b]) => [r, g, b, 1.0],
            Some(&[r, g, b, a]) => [r, g, b, a],
            _ => return Err(given.wrong("expected a colour: [r, g, b], [r, g, b, a] or \"#rrggbb\"")),
        };
        let color = color.map(|channel| channel as f32);
        if color.iter().all(|channel| channel.is_finite()) {
            Ok(Self(color))
        } else {
            Err(given.wrong("a colour must be finite"))
        }
    }
}

/// A number, "#rrggbb", a picture's path, a list of numbers, a list of such lists, or a texture table.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Property {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Property>),
    Texture(Box<TextureTable>),
}

impl Property {
    /// Those of a single number or a flat list.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &Self| match *value {
            Self::Flag(flag) => Some(f64::from(flag)),
            Self::Number(number) => Some(number),
            _ => None,
        };
        match self {
            Self::List(items) => items.iter().map(number).collect(),
            single => Some(vec![number(single)?]),
        }
    }
}

impl FromToml for Property {
    fn from_toml(given: Given) -> crate::Result<Self> {
        match given.value() {
            DeValue::Boolean(flag) => Ok(Self::Flag(*flag)),
            DeValue::Integer(_) | DeValue::Float(_) => f64::from_toml(given).map(Self::Number),
            DeValue::String(text) => Ok(Self::Text(text.to_string())),
            DeValue::Array(_) => Vec::from_toml(given).map(Self::List),
            DeValue::Table(_) => TextureTable::from_toml(given).map(|table| Self::Texture(table.into())),
            DeValue::Datetime(_) => Err(given.unexpected("a number, a colour, a list or a texture")),
        }
    }
}

/// A single value, or a list or table that says more.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum ShortOr<S, L> {
    Short(S),
    Long(L),
}

impl<S: FromToml, L: FromToml> FromToml for ShortOr<S, L> {
    fn from_toml(given: Given) -> crate::Result<Self> {
        match given.value() {
            DeValue::Integer(_) | DeValue::Float(_) | DeValue::String(_) => S::from_toml(given).map(Self::Short),
            DeValue::Array(_) | DeValue::Table(_) => L::from_toml(given).map(Self::Long),
            DeValue::Boolean(_) | DeValue::Datetime(_) => {
                Err(given.unexpected("a string, a number, a list or a table"))
            }
        }
    }
}

/// Declares the words that a key takes, and what each one means.
macro_rules! choice {
    ($name:ident -> $meaning:ty { $($word:literal $variant:ident => $value:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

        from_toml!($name => |given| given.choice());

        impl $name {
            pub fn meaning(self) -> $meaning {
                match self {
                    $(Self::$variant => $value,)*
                }
            }

            pub fn with_meaning(meaning: $meaning) -> Option<Self> {
                [$(Self::$variant,)*].into_iter().find(|choice| choice.meaning() == meaning)
            }
        }
    };
}

pub(super) use choice;

choice!(ShadowResolution -> f32 {
    "low" Low => 0.125,
    "medium" Medium => 0.25,
    "high" High => 0.5,
    "very-high" VeryHigh => 1.0,
});

choice!(FogChoice -> Option<FogMode> {
    "none" Off => None,
    "linear" Linear => Some(FogMode::Linear),
    "exp" Exp => Some(FogMode::Exp),
    "exp2" Exp2 => Some(FogMode::Exp2),
});

choice!(FilterChoice -> Filter {
    "point" Point => Filter::Point,
    "bilinear" Bilinear => Filter::Bilinear,
    "trilinear" Trilinear => Filter::Trilinear,
});

choice!(WrapChoice -> Wrap {
    "repeat" Repeat => Wrap::Repeat,
    "clamp" Clamp => Wrap::Clamp,
    "mirror" Mirror => Wrap::Mirror,
    "mirror-once" MirrorOnce => Wrap::MirrorOnce,
});

choice!(ShapeChoice -> Dimension {
    "2d" Flat => Dimension::D2,
    "cube" Cube => Dimension::Cube,
    "3d" Volume => Dimension::D3,
    "array" Array => Dimension::D2Array,
});

choice!(TopologyChoice -> Topology {
    "points" Points => Topology::Points,
    "lines" Lines => Topology::Lines,
    "triangles" Triangles => Topology::Triangles,
    "quads" Quads => Topology::Quads,
});

choice!(NoLightmap -> BakedLight {
    "none" Dynamic => BakedLight::None,
    "realtime" Realtime => BakedLight::Realtime,
});

/// The number of a lightmap, or what an object has instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum LightmapChoice {
    Index(u32),
    Word(NoLightmap),
}

from_toml!(LightmapChoice => |given| match given.value() {
    DeValue::String(_) => given.choice().map(Self::Word),
    _ => u32::from_toml(given).map(Self::Index),
});
