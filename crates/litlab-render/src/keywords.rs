//! The keywords that a pipeline switches on, as a set that is quick to compare.

use std::ops::BitOr;

/// Each pipeline gives the bits its own meanings, with [`keywords`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keywords(u64);

/// Defines a constant for each of up to 64 keywords, and `NAMES`, which lists them by their bits.
macro_rules! keywords {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        $(pub const $name: Keywords = Keywords::bit(Bit::$name as u32);)*
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}
pub(crate) use keywords;

impl Keywords {
    pub const NONE: Self = Self(0);

    pub const fn bit(bit: u32) -> Self {
        Self(1_u64.checked_shl(bit).expect("a pipeline has too many keywords"))
    }

    /// `all` is the pipeline's `NAMES`.
    pub fn names<'a>(self, all: &'a [&'a str]) -> impl Iterator<Item = &'a str> {
        all.iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, name)| *name)
    }
}

impl BitOr for Keywords {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
