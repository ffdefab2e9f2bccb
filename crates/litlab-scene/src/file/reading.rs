//! From TOML's values to those of a document, with errors in a scene author's words.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use serde::de::DeserializeOwned;
use serde::de::value::StrDeserializer;
use toml::Spanned;
use toml::de::DeValue;

use crate::Result;
use crate::error::suggest;

pub trait FromToml: Sized {
    fn from_toml(given: Given) -> Result<Self>;
}

/// A value as it is written.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    value: &'a Spanned<DeValue<'a>>,
    /// Its file and the innermost key around it. An override has neither.
    place: Option<(&'a Arc<SourceFile>, &'a str)>,
}

/// A key of a table, which takes the value that is given for it.
pub trait Slot {
    fn fill(&mut self, given: Given) -> Result<()>;
}

impl<T: FromToml> Slot for Option<T> {
    fn fill(&mut self, given: Given) -> Result<()> {
        T::from_toml(given).map(|value| *self = Some(value))
    }
}

impl<'a> Given<'a> {
    pub fn root(file: Option<&'a Arc<SourceFile>>, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, place: file.map(|file| (file, "")) }
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn wrong(self, detail: &str) -> Diagnostic {
        let subject = self.place.map_or("wrong value".into(), |(_, name)| format!("wrong value for `{name}`"));
        self.locate(Diagnostic::error(Code::InvalidValue, format!("{subject}: {detail}")), self.value.span())
    }

    pub fn unexpected(self, expected: &str) -> Diagnostic {
        let found = match self.value() {
            DeValue::String(text) => Ok(format!("string {text:?}")),
            DeValue::Integer(_) => self.integer(expected).map(|number| format!("the number `{number}`")),
            DeValue::Float(_) => f64::from_toml(self).map(|number| {
                let point = if number.fract() == 0.0 { ".0" } else { "" };
                format!("the number `{number}{point}`")
            }),
            DeValue::Boolean(flag) => Ok(format!("boolean `{flag}`")),
            DeValue::Datetime(_) => Ok("a date".into()),
            DeValue::Array(_) => Ok("a list".into()),
            DeValue::Table(_) => Ok("a table".into()),
        };
        found.map_or_else(|overflow| overflow, |found| self.wrong(&format!("found {found}, expected {expected}")))
    }

    /// Gives each key's value to the slot of that name. A list fills the slots in order, as in `--set fog=exp2`.
    pub fn fill_table(self, names: &[&str], slots: &mut [&mut dyn Slot]) -> Result<()> {
        match self.value() {
            DeValue::Table(table) => table.iter().try_for_each(|(key, value)| {
                let name: &str = key.get_ref();
                let Some(at) = names.iter().position(|known| *known == name) else {
                    let error = Diagnostic::error(Code::UnknownKey, format!("unknown key `{name}`"));
                    return Err(self.locate(suggest(error, name, names.iter().copied()), key.span()));
                };
                slots[at].fill(self.under(name, value))
            }),
            DeValue::Array(items) if items.len() <= slots.len() => {
                items.iter().zip(slots).try_for_each(|(value, slot)| slot.fill(Self { value, ..self }))
            }
            _ => Err(self.unexpected("a table")),
        }
    }

    /// One of the words that name an enum's variants.
    pub fn choice<T: DeserializeOwned>(self) -> Result<T> {
        let word = self.value().as_str().ok_or_else(|| self.wrong("expected a word in quotes"))?;
        T::deserialize(StrDeserializer::new(word)).map_err(|Choices(known)| self.not_among(word, known))
    }

    fn not_among(self, word: &str, known: &[&str]) -> Diagnostic {
        suggest(self.wrong(&format!("\"{word}\" is not one of its choices")), word, known.iter().copied())
    }

    fn integer(self, expected: &str) -> Result<i128> {
        let integer = self.value().as_integer().ok_or_else(|| self.unexpected(expected))?;
        i128::from_str_radix(integer.as_str(), integer.radix()).map_err(|_| self.wrong("integer number overflowed"))
    }

    fn whole_number<T: TryFrom<i128>>(self, expected: &str) -> Result<T> {
        self.integer(expected)?.try_into().map_err(|_| self.unexpected(expected))
    }

    fn under(self, name: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, place: self.place.map(|(file, _)| (file, name)) }
    }

    fn locate(self, error: Diagnostic, span: Range<usize>) -> Diagnostic {
        Diagnostic { location: self.place.map(|(file, _)| Location::new(file, span)), ..error }
    }
}

/// Implements [`FromToml`] for each of some types in the same way.
macro_rules! from_toml {
    ($($type:ty),* => |$given:ident| $read:expr) => {
        $(impl FromToml for $type {
            fn from_toml($given: Given) -> crate::Result<Self> {
                $read
            }
        })*
    };
}
pub(super) use from_toml;

from_toml!(bool => |given| given.value().as_bool().ok_or_else(|| given.unexpected("true or false")));
from_toml!(String => |given| given.value().as_str().map(Self::from).ok_or_else(|| given.unexpected("a string")));
from_toml!(i32 => |given| given.whole_number("a whole number"));
from_toml!(u32, u64 => |given| given.whole_number("a whole number, 0 or more"));
from_toml!(f32, f64 => |given| match given.value().as_float().map(|float| float.as_str()) {
    Some(text) => {
        let number = text.parse::<f64>().ok().filter(|number| !number.is_infinite() || text.ends_with("inf"));
        Ok(number.ok_or_else(|| given.wrong("floating-point number overflowed"))? as Self)
    }
    None => Ok(given.integer("a number")? as Self),
});

impl<T: FromToml> FromToml for Vec<T> {
    fn from_toml(given: Given) -> Result<Self> {
        let mut items = Self::new();
        for value in given.value().as_array().ok_or_else(|| given.unexpected("a list"))? {
            items.push(T::from_toml(Given { value, ..given })?);
        }
        Ok(items)
    }
}

impl<T: FromToml> FromToml for BTreeMap<String, T> {
    fn from_toml(given: Given) -> Result<Self> {
        let mut entries = Self::new();
        for (name, value) in given.value().as_table().ok_or_else(|| given.unexpected("a table"))? {
            entries.insert(name.get_ref().to_string(), T::from_toml(given.under(name.get_ref(), value))?);
        }
        Ok(entries)
    }
}

/// The words that an enum knows, which serde tells only to the error for a word that is not among them.
#[derive(Debug)]
struct Choices(&'static [&'static str]);

impl serde::de::Error for Choices {
    fn custom<T: Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, known: &'static [&'static str]) -> Self {
        Self(known)
    }
}

impl Display for Choices {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "expected one of {:?}", self.0)
    }
}

impl std::error::Error for Choices {}
