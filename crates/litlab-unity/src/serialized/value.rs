//! The values of an object's fields. A missing field is `Null`, so chains of lookups need no checks.

use std::borrow::Cow;
use std::fmt;
use std::ops::Index;
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec4};

use super::FileId;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Null,
    /// Also every scalar of a text file, which does not say its types.
    Text(Rc<str>),
    Int(i64),
    Float(f64),
    Bytes(Rc<[u8]>),
    Reference(Reference),
    List(Vec<Value>),
    /// In file order. A key may occur more than once.
    Map(Vec<(Rc<str>, Value)>),
}

/// Names an asset file throughout a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(pub [u8; 16]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// `None` for the file that holds the reference.
    pub file: Option<Guid>,
    pub id: FileId,
}

impl Guid {
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self(from_hex(text)?.try_into().ok()?))
    }

    pub fn from_number(number: u128) -> Self {
        Self(number.to_be_bytes())
    }

    /// Its digits, as they are written.
    pub fn number(self) -> u128 {
        u128::from_be_bytes(self.0)
    }

    /// Whether it names one of the files that come with Unity, whose GUIDs have a single digit that is not zero.
    pub fn is_builtin(self) -> bool {
        self.0.iter().enumerate().all(|(at, &byte)| if at == 8 { byte >= 0xd0 } else { byte == 0 })
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.number())
    }
}

pub(super) fn from_hex(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.as_bytes().as_chunks::<2>() else { return None };
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    pairs.iter().map(|&[high, low]| Some(digit(high)? << 4 | digit(low)?)).collect()
}

impl Index<&str> for Value {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        self.fields().iter().find(|(name, _)| **name == *key).map_or(&Self::Null, |(_, value)| value)
    }
}

impl Value {
    /// An ID of zero refers to nothing.
    pub fn pointing_to(file: Option<Guid>, id: FileId) -> Self {
        let file = file.filter(|guid| guid.0 != [0; 16]);
        if id == 0 { Self::Null } else { Self::Reference(Reference { file, id }) }
    }

    pub fn map<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Map(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// For a field that has had two names.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_null() { other } else { self }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Null)
    }

    pub fn int(&self) -> Option<i64> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// A length or an index; zero if it is missing or negative.
    pub fn count(&self) -> usize {
        self.int().and_then(|number| u32::try_from(number).ok()).unwrap_or(0) as usize
    }

    pub fn float(&self) -> Option<f32> {
        match self {
            Self::Float(number) => Some(*number as f32),
            Self::Int(number) => Some(*number as f32),
            Self::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    /// The number, unless it is missing or not finite.
    pub fn float_or(&self, default: f32) -> f32 {
        self.float().filter(|number| number.is_finite()).unwrap_or(default)
    }

    pub fn flag_or(&self, default: bool) -> bool {
        self.int().map_or(default, |number| number != 0)
    }

    /// A set of layers, which is a number or holds one.
    pub fn mask_or(&self, default: u32) -> u32 {
        self["m_Bits"].or(self).int().map_or(default, |bits| bits as u32)
    }

    /// Empty if it is not text.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// Text files write bytes as hexadecimal digits.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Bytes(bytes) => Cow::Borrowed(bytes),
            other => from_hex(other.text()).unwrap_or_default().into(),
        }
    }

    pub fn reference(&self) -> Option<Reference> {
        if let Self::Reference(reference) = self { Some(*reference) } else { None }
    }

    /// The object that it refers to in the same file.
    pub fn local_id(&self) -> Option<FileId> {
        self.reference().filter(|reference| reference.file.is_none()).map(|reference| reference.id)
    }

    pub fn list(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn fields(&self) -> &[(Rc<str>, Self)] {
        if let Self::Map(fields) = self { fields } else { &[] }
    }

    /// The entries of a dictionary with names for keys, in any of the forms that Unity has written one in.
    pub fn named_entries(&self) -> impl Iterator<Item = (&str, &Self)> {
        fn pair(entry: &Value) -> Option<(&str, &Value)> {
            match entry.fields() {
                [(name, value)] => Some((name, value)),
                _ => Some((entry["first"]["name"].or(&entry["first"]).text(), &entry["second"])),
            }
        }
        let in_map = self.fields().iter().map(|(name, value)| match &**name {
            "data" => pair(value),
            name => Some((name, value)),
        });
        self.list().iter().map(pair).chain(in_map).flatten()
    }

    pub fn vec2_or(&self, default: Vec2) -> Vec2 {
        self.components(["x", "y"], default.into()).into()
    }

    pub fn vec3_or(&self, default: Vec3) -> Vec3 {
        self.components(["x", "y", "z"], default.into()).into()
    }

    pub fn vec4_or(&self, default: Vec4) -> Vec4 {
        self.components(["x", "y", "z", "w"], default.into()).into()
    }

    pub fn color_or(&self, default: Vec4) -> Vec4 {
        self.components(["r", "g", "b", "a"], default.into()).into()
    }

    fn components<const N: usize>(&self, names: [&str; N], default: [f32; N]) -> [f32; N] {
        std::array::from_fn(|at| self[names[at]].float().unwrap_or(default[at]))
    }

    /// A field to write to, added if it is missing.
    pub fn field_mut(&mut self, key: &str) -> Option<&mut Self> {
        if self.is_null() {
            *self = Self::Map(Vec::new());
        }
        let Self::Map(fields) = self else { return None };
        let at = fields.iter().position(|(name, _)| **name == *key).unwrap_or_else(|| {
            fields.push((key.into(), Self::Null));
            fields.len() - 1
        });
        Some(&mut fields[at].1)
    }

    /// The number of values in it, itself included.
    pub fn weight(&self) -> usize {
        let inner = self.list().iter().chain(self.fields().iter().map(|(_, value)| value));
        1 + inner.map(Self::weight).sum::<usize>()
    }

    pub fn edit_references(&mut self, edit: &impl Fn(&mut Reference)) {
        match self {
            Self::Reference(reference) => edit(reference),
            Self::List(items) => items.iter_mut().for_each(|item| item.edit_references(edit)),
            Self::Map(fields) => fields.iter_mut().for_each(|(_, value)| value.edit_references(edit)),
            _ => {}
        }
    }
}
