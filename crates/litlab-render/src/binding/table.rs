//! The form of a pipeline's table, which has one row for each built-in uniform and texture.

use litlab_compiler::LightMode;
use litlab_frame::TextureBinding;
use rustc_hash::FxHashMap;

use super::inputs::{FrameInputs, LightInputs, ObjectInputs};
use super::rows::Rows;
use crate::source::Source;
use crate::stock::Solid;
use crate::world::Placement;

pub struct Table(FxHashMap<&'static str, &'static Builtin>);

impl Table {
    pub fn new(rows: &'static [Builtin]) -> Self {
        let table = Self(rows.iter().map(|row| (row.name, row)).collect());
        debug_assert_eq!(table.0.len(), rows.len(), "two rows have the same name");
        table
    }

    /// The same, with these rows in place of those of their names.
    pub fn with(&self, rows: &'static [Builtin]) -> Self {
        Self(self.0.clone().into_iter().chain(rows.iter().map(|row| (row.name, row))).collect())
    }

    pub fn get(&self, name: &str) -> Option<&'static Builtin> {
        self.0.get(name).copied()
    }
}

/// A uniform or a texture that the pipeline sets.
pub struct Builtin {
    name: &'static str,
    pub(super) value: Value,
    pub(super) applies: Applies,
    carries: Option<Carries>,
}

/// How often a value changes, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rate {
    Frame,
    /// With the light or the point of view, or when an earlier pass fills a target.
    Light,
    Object,
}

/// What a built-in brings to a program. The pipeline makes those from `Reflection` on only if some program reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carries {
    /// The colour, place or shape of the draw's own light.
    Light,
    /// How to read that light's shadow.
    ShadowTerms,
    VertexLights,
    /// URP's arrays of additional lights.
    AdditionalLights,
    /// The ambient light, with the object's lesser lights folded in.
    Harmonics,
    Reflection,
    MeanReflection,
    ShadowMap,
    AdditionalShadowMap,
    Cookies,
    Depth,
    /// Built-in's texture of both, or URP's of normals.
    DepthNormals,
    OpaqueColor,
    Occlusion,
}

pub(super) enum Value {
    Uniform(Function<Rows>),
    Texture(Function<Option<TextureBinding>>, StandIn),
}

/// Gives a value. Its variant is the value's [`Rate`].
pub enum Function<T> {
    Frame(fn(&FrameInputs) -> T),
    Light(fn(&LightInputs) -> T),
    /// Of [`Rate::Object`] too, but the same in all of an object's passes.
    Placed(fn(&Placement) -> T),
    Object(fn(&ObjectInputs) -> T),
}

/// Where a built-in is set. Elsewhere its name is like any other.
#[derive(Clone, Copy)]
pub(super) enum Applies {
    Always,
    OnlyIn(&'static [LightMode]),
    /// Other passes do not ask for it, but find it still in place.
    LeftOverOutside(&'static [LightMode]),
    ToSky,
    /// Unless the material or a global has that name.
    ByDefault,
}

/// What a slot gets when its function gives no texture, or one that does not fit.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub plain: Solid,
    /// For a slot that compares depths.
    pub compared: Solid,
    pub source: Source,
}

impl StandIn {
    pub const UNSET: Self = Self { plain: Solid::Gray, compared: Solid::Gray, source: Source::Unset };

    /// A colour that means what the missing texture would.
    pub const fn neutral(solid: Solid) -> Self {
        Self { plain: solid, compared: solid, source: Source::Pipeline }
    }
}

pub const fn uniform(name: &'static str, function: Function<Rows>) -> Builtin {
    Builtin { name, value: Value::Uniform(function), applies: Applies::Always, carries: None }
}

/// It is set in every pass, unless the material or a global has a texture of that name.
pub const fn texture(name: &'static str, function: Function<Option<TextureBinding>>, stand_in: StandIn) -> Builtin {
    Builtin { name, value: Value::Texture(function, stand_in), applies: Applies::ByDefault, carries: None }
}

impl Builtin {
    pub(crate) const fn only_in(self, modes: &'static [LightMode]) -> Self {
        Self { applies: Applies::OnlyIn(modes), ..self }
    }

    pub(crate) const fn left_over_outside(self, modes: &'static [LightMode]) -> Self {
        Self { applies: Applies::LeftOverOutside(modes), ..self }
    }

    pub(crate) const fn only_for_sky(self) -> Self {
        Self { applies: Applies::ToSky, ..self }
    }

    pub(crate) const fn by_default(self) -> Self {
        Self { applies: Applies::ByDefault, ..self }
    }

    pub(crate) const fn carrying(self, carries: Carries) -> Self {
        Self { carries: Some(carries), ..self }
    }

    pub fn rate(&self) -> Rate {
        match &self.value {
            Value::Uniform(function) => function.rate(),
            Value::Texture(function, _) => function.rate(),
        }
    }

    pub fn carries(&self) -> Option<Carries> {
        self.carries
    }

    /// Whether a pass with this light mode gets it.
    pub fn is_set_in(&self, mode: LightMode) -> bool {
        !matches!(self.applies, Applies::OnlyIn(modes) if !modes.contains(&mode))
    }
}

/// Each is one row of a table.
impl<T> PartialEq for Function<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl<T> Function<T> {
    pub(super) fn rate(&self) -> Rate {
        match self {
            Self::Frame(_) => Rate::Frame,
            Self::Light(_) => Rate::Light,
            Self::Placed(_) | Self::Object(_) => Rate::Object,
        }
    }

    pub(super) fn call(&self, inputs: &ObjectInputs) -> T {
        match self {
            Self::Frame(function) => function(inputs.light.frame),
            Self::Light(function) => function(&inputs.light),
            Self::Placed(function) => function(&inputs.shape.placement),
            Self::Object(function) => function(inputs),
        }
    }
}
