//! The keywords that a pipeline switches on, as a set that is quick to compare.

use std::ops::BitOr;

use litlab_scene::{Fog, FogMode, Lightmap};

/// Each pipeline gives the bits its own meanings, with [`keywords`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keywords(u64);

/// Defines a constant for each of a pipeline's own keywords, and `NAMES`, which lists them by their bits, after those
/// that the engine sets in any pipeline.
macro_rules! keywords {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        $(pub const $name: Keywords = Keywords::bit($crate::keywords::ENGINE_BITS + Bit::$name as u32);)*
        pub const NAMES: &[&str] =
            &["FOG_LINEAR", "FOG_EXP", "FOG_EXP2", "LIGHTMAP_ON", "DIRLIGHTMAP_COMBINED", $(stringify!($name)),*];
    };
}
pub(crate) use keywords;

const FOG_LINEAR: Keywords = Keywords::bit(0);
const FOG_EXP: Keywords = Keywords::bit(1);
const FOG_EXP2: Keywords = Keywords::bit(2);
const LIGHTMAP_ON: Keywords = Keywords::bit(3);
const DIRLIGHTMAP_COMBINED: Keywords = Keywords::bit(4);
pub const ENGINE_BITS: u32 = 5;

pub fn of_fog(fog: Option<Fog>) -> Keywords {
    fog.map_or(Keywords::NONE, |fog| match fog.mode {
        FogMode::Linear => FOG_LINEAR,
        FogMode::Exp => FOG_EXP,
        FogMode::Exp2 => FOG_EXP2,
    })
}

pub fn of_lightmap(lightmap: Option<&Lightmap>) -> Keywords {
    match lightmap {
        Some(Lightmap { direction: Some(_), .. }) => LIGHTMAP_ON | DIRLIGHTMAP_COMBINED,
        Some(_) => LIGHTMAP_ON,
        None => Keywords::NONE,
    }
}

impl Keywords {
    pub const NONE: Self = Self(0);

    pub const fn bit(bit: u32) -> Self {
        Self(1_u64.checked_shl(bit).expect("a pipeline has too many keywords"))
    }

    /// These keywords if the condition holds, and else none.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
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
