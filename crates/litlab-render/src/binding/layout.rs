//! How to fill in what one stage of a program reads, once its names have been looked up.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;
use litlab_frame::{Dimension, Sampler, TargetFormat, TextureBinding, TextureSource};

use super::inputs::{LightInputs, ObjectInputs};
use super::rows::{Place, Rows};
use super::table::{Carries, Function, Rate};

pub struct Layout<Held = Arc<Functions>> {
    /// The uniform block, with the values that come from no function.
    pub(super) fixed: Vec<u32>,
    functions: Held,
    slots: Vec<Slot>,
    /// That of the uniform that changes most often.
    pub uniform_rate: Rate,
    /// The same for the textures.
    pub texture_rate: Rate,
    /// A bit for each of [`Carries`].
    carried: u32,
}

/// A layout while names are being looked up.
pub(super) type Draft = Layout<Functions>;

/// The uniforms that come from functions. Most materials of one variant have the same.
#[derive(PartialEq)]
pub struct Functions {
    per_frame: Vec<(Place, UniformSupply)>,
    per_draw: Vec<(Place, UniformSupply)>,
    /// The highest in `per_draw`.
    per_draw_rate: Rate,
    /// Those of [`Function::Placed`].
    placed: Vec<(Place, &'static Function<Rows>)>,
}

/// A uniform block that lacks only an object's placement. Equal ones give an object equal blocks.
#[derive(Clone, Default, PartialEq)]
pub struct Blank {
    pub words: Vec<u32>,
    gaps: Vec<(Place, &'static Function<Rows>)>,
}

#[derive(PartialEq)]
pub(super) enum UniformSupply {
    Builtin(&'static Function<Rows>),
    /// With the size that counts if nothing is supplied.
    TexelSize(TextureSupply, Option<[u32; 2]>),
}

#[derive(PartialEq)]
pub(super) enum TextureSupply {
    Builtin(&'static Function<Option<TextureBinding>>),
    /// The target that an earlier pass published under this name, if any did.
    Published(String),
}

/// What one texture slot gets.
pub(super) struct Slot {
    pub supply: Option<TextureSupply>,
    /// Applies unless something that fits is supplied.
    pub fixed: TextureBinding,
    /// Replaces the texture's own.
    pub sampler: Option<Sampler>,
    pub dimension: Dimension,
    pub comparison: bool,
}

impl Draft {
    pub(super) fn new(words: usize) -> Self {
        let (per_frame, per_draw, placed) = Default::default();
        Self {
            fixed: vec![0; words],
            functions: Functions { per_frame, per_draw, per_draw_rate: Rate::Frame, placed },
            slots: Vec::new(),
            uniform_rate: Rate::Frame,
            texture_rate: Rate::Frame,
            carried: 0,
        }
    }

    pub(super) fn add_uniform(&mut self, place: Place, supply: UniformSupply) {
        let rate = match &supply {
            UniformSupply::Builtin(function) => function.rate(),
            UniformSupply::TexelSize(texture, _) => texture.rate(),
        };
        self.uniform_rate = self.uniform_rate.max(rate);
        let Functions { per_frame, per_draw, per_draw_rate, placed } = &mut self.functions;
        if let UniformSupply::Builtin(function @ Function::Placed(_)) = supply {
            return placed.push((place, function));
        }
        *per_draw_rate = rate.max(*per_draw_rate);
        if rate == Rate::Frame { per_frame } else { per_draw }.push((place, supply));
    }

    pub(super) fn add_slot(&mut self, slot: Slot) {
        self.texture_rate = self.texture_rate.max(slot.supply.as_ref().map_or(Rate::Frame, TextureSupply::rate));
        self.slots.push(slot);
    }

    pub(super) fn carry(&mut self, carries: Option<Carries>) {
        self.carried |= carries.map_or(0, |carries| 1 << carries as u32);
    }

    /// `last` holds the functions of the stage's last layout. Sharing those keeps many materials within the caches.
    pub(super) fn finish(self, last: &mut Option<Arc<Functions>>) -> Layout {
        let Self { fixed, functions, slots, uniform_rate, texture_rate, carried } = self;
        let functions = match last {
            Some(last) if **last == functions => last.clone(),
            _ => last.insert(Arc::new(functions)).clone(),
        };
        Layout { fixed, functions, slots, uniform_rate, texture_rate, carried }
    }
}

impl Layout {
    pub fn reads(&self, carries: Carries) -> bool {
        self.carried & 1 << carries as u32 != 0
    }

    pub fn words(&self) -> usize {
        self.fixed.len()
    }

    /// Appends the uniform block, with all that stays the same for the frame.
    pub fn write_template(&self, inputs: &ObjectInputs, words: &mut Vec<u32>) {
        let start = words.len();
        words.extend_from_slice(&self.fixed);
        write_all(&self.functions.per_frame, inputs, &mut words[start..]);
    }

    /// Writes the other uniforms into a copy of the template.
    pub fn complete(&self, inputs: &ObjectInputs, block: &mut [u32]) {
        write_all(&self.functions.per_draw, inputs, block);
        write_placed(&self.functions.placed, inputs, block);
    }

    /// Makes `blank` this block under the light of `inputs`. False if objects differ in more than their placement, or
    /// not at all.
    pub fn write_blank(&self, template: &[u32], inputs: &ObjectInputs, blank: &mut Blank) -> bool {
        let has_blank = self.functions.per_draw_rate < Rate::Object && !self.functions.placed.is_empty();
        if has_blank {
            template.clone_into(&mut blank.words);
            write_all(&self.functions.per_draw, inputs, &mut blank.words);
            blank.gaps.clone_from(&self.functions.placed);
        }
        has_blank
    }

    pub fn textures(&self, inputs: &ObjectInputs) -> impl Iterator<Item = TextureBinding> {
        self.slots.iter().map(|slot| slot.binding(inputs))
    }
}

impl Blank {
    /// Appends the block of the object of `inputs`.
    pub fn fill_in(&self, inputs: &ObjectInputs, words: &mut Vec<u32>) -> Range<u32> {
        let start = words.len();
        words.extend_from_slice(&self.words);
        write_placed(&self.gaps, inputs, &mut words[start..]);
        start as u32..words.len() as u32
    }
}

fn write_placed(uniforms: &[(Place, &Function<Rows>)], inputs: &ObjectInputs, block: &mut [u32]) {
    uniforms.iter().for_each(|(place, function)| place.write(&function.call(inputs), block));
}

fn write_all(uniforms: &[(Place, UniformSupply)], inputs: &ObjectInputs, block: &mut [u32]) {
    for (place, supply) in uniforms {
        let rows = match supply {
            UniformSupply::Builtin(function) => function.call(inputs),
            UniformSupply::TexelSize(texture, fixed) => {
                texture.binding(inputs).map(|binding| inputs.light.size_of(&binding)).or(*fixed).map(texel_size).into()
            }
        };
        place.write(&rows, block);
    }
}

pub fn texel_size(size: [u32; 2]) -> Vec4 {
    let [width, height] = size.map(|extent| extent as f32);
    Vec4::new(1.0 / width, 1.0 / height, width, height)
}

impl TextureSupply {
    fn rate(&self) -> Rate {
        match self {
            Self::Builtin(function) => function.rate(),
            Self::Published(_) => Rate::Light,
        }
    }

    fn binding(&self, inputs: &ObjectInputs) -> Option<TextureBinding> {
        match self {
            Self::Builtin(function) => function.call(inputs),
            Self::Published(name) => inputs.light.published(name),
        }
    }
}

impl Slot {
    fn binding(&self, inputs: &ObjectInputs) -> TextureBinding {
        let supplied = self.supply.as_ref().and_then(|supply| supply.binding(inputs));
        let binding =
            supplied.filter(|binding| self.fits(binding, &inputs.light)).unwrap_or_else(|| self.fixed.clone());
        TextureBinding { sampler: self.sampler.unwrap_or(binding.sampler), ..binding }
    }

    fn fits(&self, binding: &TextureBinding, inputs: &LightInputs) -> bool {
        match &binding.source {
            TextureSource::Texture { texture, .. } => texture.dimension == self.dimension,
            TextureSource::Target(id) => {
                let target = inputs.target(*id);
                self.dimension == if target.cube { Dimension::Cube } else { Dimension::D2 }
                    && (!self.comparison || target.format == TargetFormat::Depth)
            }
        }
    }
}
