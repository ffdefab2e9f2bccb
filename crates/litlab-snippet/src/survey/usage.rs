//! What the code gives away about a name that it does not declare.

use std::collections::BTreeSet;
use std::fmt;

use litlab_syntax::Symbol;
use litlab_syntax::hlsl::{ObjectKind, TextureShape};

use crate::names::{Meaning, Space};
use crate::report::Place;

/// A type, as far as inference needs it. Precision is left out: on a desktop it changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ty {
    #[default]
    Unknown,
    /// A scalar has one component.
    Vector(u8),
    Matrix(u8, u8),
    Array(Box<Ty>),
    Struct(Symbol),
    Sampler(TextureShape),
    Texture(TextureShape),
    Other(&'static str),
}

impl Ty {
    pub const SCALAR: Self = Self::Vector(1);

    pub fn width(&self) -> Option<u8> {
        if let Self::Vector(width) = self { Some(*width) } else { None }
    }
}

/// As it is declared. An array's size goes after the name.
impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown | Self::Vector(..=1) => f.write_str("float"),
            Self::Vector(width) => write!(f, "float{width}"),
            Self::Matrix(rows, columns) => write!(f, "float{rows}x{columns}"),
            Self::Array(element) => element.fmt(f),
            Self::Struct(name) => f.write_str(name),
            Self::Sampler(shape) => f.write_str(ObjectKind::Sampler(*shape).name()),
            Self::Texture(shape) => f.write_str(ObjectKind::Texture(*shape).name()),
            Self::Other(name) => f.write_str(name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Variable(Symbol),
    /// The struct, and the field.
    Field(Symbol, Symbol),
    Function(Symbol),
    Type(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// In more than one place.
    Repeated,
    Read,
    /// Before anything reads it.
    WrittenFirst,
    /// It has fields.
    Struct,
    /// As in `length(x)`.
    Vector,
    Normalized,
    Negated,
    /// As in `x.rgb`.
    Channels,
    Exponent,
    /// It is multiplied by something that is no literal, or raised to a power.
    Factor,
    /// Of a function that is declared.
    Argument,
    /// The last argument of `lerp`.
    Share,
    /// It is given a position in clip space.
    Clip,
    /// A texture whose colours are unpacked as normals.
    Unpacked,
    /// It looks up a cube map.
    CubeCoordinate,
}

#[derive(Clone, Debug, Default)]
pub struct Usage {
    pub at: Place,
    /// Whether the program is completed with URP's library.
    pub is_urp: bool,
    /// Counts up in the order in which names first appear.
    pub order: usize,
    /// For what the user has declared, though more has to be supplied for it.
    pub declared: Option<Ty>,
    pub functions: BTreeSet<Symbol>,
    pub writers: BTreeSet<Symbol>,
    pub uses: BTreeSet<Use>,
    /// The components that its swizzles reach.
    pub least: u8,
    /// How often it is read without a swizzle.
    pub whole_uses: usize,
    /// The type of what is assigned to it.
    pub given: Option<Ty>,
    /// The only type that fits where it stands.
    pub required: Option<Ty>,
    /// The narrowest vector that it is added to, blended with or stored in, and the narrowest that it is multiplied by.
    pub beside: Option<u8>,
    pub scaled: Option<u8>,
    /// If it is an array, the elements that constant indices reach. All else is then about one element.
    pub length: Option<u32>,
    /// The space that it has to be in, by what it is transformed with or compared with.
    pub space: Option<Space>,
    /// The widest variable that it is stored in.
    pub stored: u8,
    /// The texture that it is the coordinate of.
    pub samples: Option<Symbol>,
    /// The variable that it is copied to.
    pub alias: Option<Symbol>,
}

impl Usage {
    pub fn has(&self, wanted: Use) -> bool {
        self.uses.contains(&wanted)
    }

    /// For a field that is an array. One whose indices are all computed most often has a kernel of 3 by 3.
    pub fn elements(&self) -> Option<u32> {
        self.length.map(|length| if length == 0 { 9 } else { length.min(32) })
    }

    /// The width that fits its uses, with as few truncations as can be.
    pub fn width(&self, meaning: Option<Meaning>) -> u8 {
        let given = self.given.as_ref().and_then(Ty::width);
        let wide = given.filter(|&width| width > 1);
        let required = self.required.as_ref().and_then(Ty::width);
        let neighbour = [self.beside, self.scaled].into_iter().flatten().min();
        let width = match meaning {
            _ if self.whole_uses == 0 && wide.is_some() => wide,
            Some(meaning) if meaning.width() == 1 => given.or(Some(1)),
            _ if required > Some(1) => required,
            Some(meaning) if meaning.is_color() => given
                .filter(|_| self.least <= 1 && required <= Some(1))
                .or(neighbour.filter(|&it| it > 2))
                .or(wide)
                .or(Some(meaning.width())),
            Some(Meaning::Position) if self.beside == Some(4) => wide.or(Some(4)),
            Some(meaning) => Some(meaning.width()),
            None => given.or(required).or(self.beside).or(self.has(Use::Vector).then_some(3)),
        };
        width.unwrap_or(1).min(wide.unwrap_or(4)).max(self.least)
    }

    pub fn ty(&self, meaning: Option<Meaning>) -> Ty {
        let is_special = |ty: &&Ty| ty.width().is_none() && **ty != Ty::Unknown;
        match self.declared.as_ref().or([&self.given, &self.required].into_iter().flatten().find(is_special)) {
            Some(ty) => ty.clone(),
            None if meaning == Some(Meaning::Basis) => Ty::Matrix(3, 3),
            None => Ty::Vector(self.width(meaning)),
        }
    }
}
