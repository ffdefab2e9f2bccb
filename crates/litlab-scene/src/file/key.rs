//! Where a value stands in its file, and the checks that point there.

use std::ops::RangeInclusive;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use toml::Spanned;
use toml::de::DeValue;

use super::document::Vector;
use crate::Result;

#[derive(Clone, Copy, Default)]
pub struct Key<'a> {
    name: &'a str,
    /// The key's value or, if it is not written, the nearest one around it. An override has none.
    place: Option<(&'a Arc<SourceFile>, &'a Spanned<DeValue<'a>>)>,
}

/// The numbers that a key takes; all are finite.
#[derive(Clone, Copy)]
pub enum Allowed {
    Any,
    Positive,
    NotNegative,
    /// Both ends included.
    Between(f32, f32),
    /// Neither end included.
    Inside(f32, f32),
}

impl Allowed {
    pub const FRACTION: Self = Self::Between(0.0, 1.0);
}

pub const LAST_LAYER: u8 = 31;

impl<'a> Key<'a> {
    pub fn root(file: &'a Arc<SourceFile>, tree: &'a Spanned<DeValue<'a>>) -> Self {
        Self { name: "", place: Some((file, tree)) }
    }

    pub fn field(self, name: &'a str) -> Self {
        Self { name, place: self.place.map(|(file, value)| (file, value.get_ref().get(name).unwrap_or(value))) }
    }

    pub fn item(self, index: usize) -> Self {
        Self { place: self.place.map(|(file, value)| (file, value.get_ref().get(index).unwrap_or(value))), ..self }
    }

    pub fn location(self) -> Option<Location> {
        self.place.map(|(file, value)| Location::new(file, value.span()))
    }

    /// Points an error at this key, unless it already points into some text.
    pub fn blame(self, error: Diagnostic) -> Diagnostic {
        Diagnostic { location: error.location.clone().or_else(|| self.location()), ..error }
    }

    /// An error whose message begins with the key's name.
    pub fn invalid(self, complaint: impl std::fmt::Display) -> Diagnostic {
        self.blame(Diagnostic::error(Code::InvalidValue, format!("`{}` {complaint}", self.name)))
    }

    /// Refuses a table that gives more than one of these keys.
    pub fn at_most_one(self, keys: &[(&'a str, bool)]) -> Result<()> {
        let mut given = keys.iter().filter(|(_, given)| *given).map(|(name, _)| self.field(name));
        let (Some(first), Some(second)) = (given.next(), given.next()) else { return Ok(()) };
        let error = second.invalid(format!("and `{}` cannot both be given", first.name));
        Err(first.location().into_iter().fold(error, |error, at| error.with_label(at, "also given here")))
    }

    /// Checks this table's key `name`.
    pub fn number(self, name: &'a str, given: Option<f32>, allowed: Allowed) -> Result<Option<f32>> {
        let Some(number) = given else { return Ok(None) };
        let wanted = match allowed {
            _ if !number.is_finite() => "a finite number".into(),
            Allowed::Positive if number <= 0.0 => "more than 0".into(),
            Allowed::NotNegative if number < 0.0 => "0 or more".into(),
            Allowed::Between(low, high) if number < low || number > high => format!("from {low} to {high}"),
            Allowed::Inside(low, high) if number <= low || number >= high => format!("above {low} and below {high}"),
            _ => return Ok(given),
        };
        Err(self.field(name).invalid(format!("must be {wanted}, not {number}")))
    }

    pub fn byte(self, name: &'a str, given: Option<u32>, low: u8, high: u8) -> Result<Option<u8>> {
        let checked =
            self.number(name, given.map(|number| number as f32), Allowed::Between(low.into(), high.into()))?;
        Ok(checked.map(|number| number as u8))
    }

    pub fn power_of_two(self, name: &'a str, given: Option<u32>, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let Some(wrong) = given.filter(|side| !side.is_power_of_two() || !range.contains(side)) else {
            return Ok(given);
        };
        let (low, high) = range.into_inner();
        Err(self.field(name).invalid(format!("must be a power of two from {low} to {high}, not {wrong}")))
    }

    /// A list of layers, as a mask.
    pub fn layers(self, name: &'a str, given: Option<&Vec<u32>>) -> Result<Option<u32>> {
        let add = |mask: u32, &layer| Ok(mask | 1 << self.byte(name, Some(layer), 0, LAST_LAYER)?.unwrap_or(0));
        given.map(|layers| layers.iter().try_fold(0, add)).transpose()
    }

    pub fn vector<const N: usize>(self, name: &'a str, given: Option<&Vector<N>>) -> Result<Option<[f32; N]>> {
        match given.and_then(|vector| vector.0.iter().position(|number| !number.is_finite())) {
            Some(index) => Err(self.field(name).item(index).invalid("must hold finite numbers")),
            None => Ok(given.map(|vector| vector.0)),
        }
    }
}
