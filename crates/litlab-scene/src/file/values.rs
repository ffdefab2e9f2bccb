//! The kinds of value that the keys of a scene file take.

use std::fmt;
use std::marker::PhantomData;

use litlab_frame::color::from_byte;
use litlab_frame::{Dimension, Filter, Wrap};
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::document::TextureTable;
use crate::FogMode;

/// A list of a fixed length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<T>", into = "Vec<T>", bound(serialize = "T: Clone + Serialize"))]
#[schemars(inline, extend("minItems" = N, "maxItems" = N))]
pub struct List<T, const N: usize>(pub [T; N]);

impl<T, const N: usize> TryFrom<Vec<T>> for List<T, N> {
    type Error = String;

    fn try_from(items: Vec<T>) -> Result<Self, String> {
        items.try_into().map(Self).map_err(|items: Vec<T>| format!("expected {N} values, found {}", items.len()))
    }
}

impl<T, const N: usize> From<List<T, N>> for Vec<T> {
    fn from(list: List<T, N>) -> Self {
        list.0.into()
    }
}

pub type Vector<const N: usize> = List<f32, N>;

/// `[r, g, b]`, `[r, g, b, a]`, "#rrggbb" or "#rrggbbaa".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Property")]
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

impl TryFrom<Property> for Color {
    type Error = String;

    fn try_from(value: Property) -> Result<Self, String> {
        if let Property::Text(text) = &value {
            return Self::from_hex(text);
        }
        let color = match value.numbers().as_deref() {
            Some(&[r, g, b]) => [r, g, b, 1.0],
            Some(&[r, g, b, a]) => [r, g, b, a],
            _ => return Err("expected a colour: [r, g, b], [r, g, b, a] or \"#rrggbb\"".into()),
        };
        let color = color.map(|channel| channel as f32);
        if color.iter().all(|channel| channel.is_finite()) {
            Ok(Self(color))
        } else {
            Err("a colour must be finite".into())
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

impl<'de> Deserialize<'de> for Property {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PropertyVisitor)
    }
}

struct PropertyVisitor;

impl<'de> Visitor<'de> for PropertyVisitor {
    type Value = Property;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, a colour, a list or a texture")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Property, E> {
        Ok(Property::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Property, E> {
        Ok(Property::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Property, E> {
        Ok(Property::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Property, E> {
        Ok(Property::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Property, A::Error> {
        Deserialize::deserialize(SeqAccessDeserializer::new(items)).map(Property::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Property, A::Error> {
        Deserialize::deserialize(MapAccessDeserializer::new(keys)).map(Property::Texture)
    }
}

// Serde's own untagged reading would hide which key inside the long form is wrong.
/// A single value, or a list or table that says more.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum ShortOr<S, L> {
    Short(S),
    Long(L),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for ShortOr<S, L> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShortOrVisitor(PhantomData))
    }
}

struct ShortOrVisitor<S, L>(PhantomData<(S, L)>);

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Visitor<'de> for ShortOrVisitor<S, L> {
    type Value = ShortOr<S, L>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string, a number, a list or a table")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self::Value, E> {
        S::deserialize(number.into_deserializer()).map(ShortOr::Short)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self::Value, E> {
        S::deserialize(number.into_deserializer()).map(ShortOr::Short)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        S::deserialize(text.into_deserializer()).map(ShortOr::Short)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        L::deserialize(SeqAccessDeserializer::new(items)).map(ShortOr::Long)
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
        L::deserialize(MapAccessDeserializer::new(keys)).map(ShortOr::Long)
    }
}

/// Declares the words that a key takes, and what each one means.
macro_rules! choice {
    ($name:ident -> $meaning:ty { $($word:literal $variant:ident => $value:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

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
