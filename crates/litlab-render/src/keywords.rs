//! The keywords that the pipeline switches on, as a set that is quick to compare.

use std::ops::BitOr;

use litlab_scene::{Fog, FogMode};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keywords(u16);

macro_rules! keywords {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        impl Keywords {
            $(pub const $name: Self = Self(1 << Bit::$name as u16);)*
            const NAMES: &[&str] = &[$(stringify!($name)),*];
        }
    };
}

keywords! {
    DIRECTIONAL DIRECTIONAL_COOKIE POINT POINT_COOKIE SPOT LIGHTPROBE_SH VERTEXLIGHT_ON
    SHADOWS_SCREEN SHADOWS_DEPTH SHADOWS_CUBE SHADOWS_SOFT FOG_LINEAR FOG_EXP FOG_EXP2
}

impl Keywords {
    pub const NONE: Self = Self(0);

    pub fn of_fog(fog: Option<Fog>) -> Self {
        fog.map_or(Self::NONE, |fog| match fog.mode {
            FogMode::Linear => Self::FOG_LINEAR,
            FogMode::Exp => Self::FOG_EXP,
            FogMode::Exp2 => Self::FOG_EXP2,
        })
    }

    #[must_use]
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn names<'a>(self) -> impl Iterator<Item = &'a str> {
        Self::NAMES.iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, name)| *name)
    }
}

impl BitOr for Keywords {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
