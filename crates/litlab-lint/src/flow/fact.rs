//! What is certain of a value.

use std::rc::Rc;

use litlab_hlsl::{Type, VariableId};

use super::Lighting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Object,
    World,
    View,
    Clip,
    Tangent,
}

impl Space {
    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::World => "world",
            Self::View => "view",
            Self::Clip => "clip",
            Self::Tangent => "tangent",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Unknown,
    Position,
    Normal,
    Tangent,
    /// `_WorldSpaceLightPos0`, which is a position or a direction according to the light.
    Light,
    /// A vector towards the light.
    ToLight,
    /// Any other direction.
    Direction,
    /// A `dot` of directions that nothing has clamped.
    Cosine,
    /// A cosine that is not negative, but may still have been rounded past 1.
    Facing,
    /// One minus either of those.
    Rim,
    /// Separate numbers, of which it is usual to take only the first: a texture sample, or `_Time`.
    Channels,
    /// A matrix from this space to the fact's own.
    Matrix(Space),
}

/// What a value has been computed from, on any path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sources(u64);

impl Sources {
    pub const NONE: Self = Self(0);
    pub const LIGHT_COLOR: Self = Self(1);
    pub const LIGHT_POSITION: Self = Self(2);
    /// The light's falloff texture or range, or a distance to the light.
    pub const FALLOFF: Self = Self(4);
    pub const AMBIENT: Self = Self(8);
    /// Spherical harmonics, from `ShadeSH9`.
    pub const PROBE: Self = Self(16);
    /// A normal that was transformed as if it were a position or a tangent.
    pub const SKEWED_NORMAL: Self = Self(32);
    /// The `shadowAttenuation` of a `Light` from URP's overloads without a shadow, which is always 1.
    pub const UNSHADOWED_MAIN: Self = Self(64);
    pub const UNSHADOWED_ADDITIONAL: Self = Self(128);
    /// That of the main light from the other overloads, or the Built-in pipeline's shadow map.
    pub const MAIN_SHADOW: Self = Self(256);
    /// The main light's `distanceAttenuation`.
    pub const MAIN_REACH: Self = Self(512);
    /// The camera's position.
    pub const VIEW: Self = Self(1024);
    /// Light that the engine gives to a base pass alone: that of probes, lightmaps and vertex lights. Also fog.
    pub const INDIRECT: Self = Self(2048);
    /// Time, or one of the user's uniforms.
    pub const SETTING: Self = Self(4096);
    /// One of the mesh's, other than the position.
    pub const ATTRIBUTE: Self = Self(8192);

    /// The bits from here on each stand for a texture, in one stage.
    const FIRST_TEXTURE: usize = 16;
    pub const TEXTURES: usize = u64::BITS as usize - Self::FIRST_TEXTURE;

    /// That of a stage's texture with this number, which is below [`Self::TEXTURES`].
    pub fn texture(number: usize) -> Self {
        Self(1 << (Self::FIRST_TEXTURE + number))
    }

    pub fn without_textures(self) -> Self {
        Self(self.0 & ((1 << Self::FIRST_TEXTURE) - 1))
    }

    pub fn has(self, source: Self) -> bool {
        self.0 & source.0 != 0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// One bit for each of x, y, z and w.
pub const ALL_COMPONENTS: u8 = 0b1111;

/// Those of the four that a value of this type has.
pub fn components_of(ty: &Type) -> u8 {
    (1 << ty.components().min(4)) - 1
}

/// The default knows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fact {
    pub kind: Kind,
    pub space: Option<Space>,
    /// Whether it comes from the vertex stage, and has not been normalised since.
    pub interpolated: bool,
    /// Whether all components are equal, as a scalar's are.
    pub uniform_components: bool,
    pub sources: Sources,
    /// The components that no path has written.
    pub unwritten: u8,
    /// The variable that was declared without them.
    pub unwritten_in: Option<VariableId>,
    /// Whether it is zero, or too small to see; a fourth component aside.
    pub is_zero: bool,
    /// For a parameter that is given a constant, whether a condition takes that for true.
    pub truth: Option<bool>,
    /// For a matrix. The transpose of an inverse leads the same way as the matrix itself, but suits normals.
    pub is_transposed: bool,
    pub lighting: Lighting,
}

impl Fact {
    pub fn new(kind: Kind, space: Space) -> Self {
        Self { kind, space: Some(space), ..Self::default() }
    }

    /// Something computed from these.
    pub fn from_all(facts: &[Self]) -> Self {
        Self { sources: facts.iter().fold(Sources::NONE, |all, fact| all.with(fact.sources)), ..Self::default() }
    }

    pub fn with_sources(self, sources: Sources) -> Self {
        Self { sources: self.sources.with(sources), ..self }
    }

    pub fn is_direction(self) -> bool {
        matches!(self.kind, Kind::Normal | Kind::Tangent | Kind::Light | Kind::ToLight | Kind::Direction)
    }

    /// Whether it is known to be a place, a direction, a cosine or a matrix.
    pub fn is_geometric(&self) -> bool {
        !matches!(self.kind, Kind::Unknown | Kind::Channels) || self.space.is_some() || self.lighting.is_geometric()
    }

    /// What holds whichever of two paths was taken.
    pub fn join(self, other: Self) -> Self {
        let differing = if self.is_direction() && other.is_direction() { Kind::Direction } else { Kind::Unknown };
        let kind = if self.kind == other.kind { self.kind } else { differing };
        Self {
            kind,
            space: if self.space == other.space && kind != Kind::Unknown { self.space } else { None },
            interpolated: self.interpolated && other.interpolated,
            uniform_components: self.uniform_components && other.uniform_components,
            sources: self.sources.with(other.sources),
            unwritten: self.unwritten & other.unwritten,
            unwritten_in: self.unwritten_in.or(other.unwritten_in),
            is_zero: self.is_zero && other.is_zero,
            truth: self.truth.filter(|_| self.truth == other.truth),
            is_transposed: self.is_transposed || other.is_transposed,
            lighting: self.lighting.join(other.lighting),
        }
    }
}

/// Only the outermost struct is taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// If it is a struct, this holds for each field.
    Whole(Fact),
    Fields(Rc<[Fact]>),
}

impl Value {
    pub fn field(&self, index: usize) -> Fact {
        match self {
            Self::Whole(fact) => *fact,
            Self::Fields(fields) => fields.get(index).copied().unwrap_or_default(),
        }
    }

    /// Its fields, or else its one fact.
    pub fn parts(&self) -> &[Fact] {
        match self {
            Self::Whole(fact) => std::slice::from_ref(fact),
            Self::Fields(fields) => fields,
        }
    }

    /// Makes it a struct of so many fields, with this in one of them.
    pub fn set_field(&mut self, index: usize, count: usize, fact: Fact) {
        match self {
            Self::Fields(fields) if fields.len() == count => Rc::make_mut(fields)[index] = fact,
            _ => *self = Self::Fields((0..count).map(|at| if at == index { fact } else { self.field(at) }).collect()),
        }
    }

    pub fn fact(&self) -> Fact {
        match self {
            Self::Whole(fact) => *fact,
            Self::Fields(fields) => Fact::from_all(fields),
        }
    }

    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.join(*b)),
            (Self::Fields(a), Self::Fields(b)) if Rc::ptr_eq(a, b) => self.clone(),
            (Self::Fields(fields), other) | (other, Self::Fields(fields)) => {
                Self::Fields(fields.iter().enumerate().map(|(index, fact)| fact.join(other.field(index))).collect())
            }
        }
    }
}
