//! Where a program's attributes, varyings and uniforms go. It is the same for all its variants.

use std::collections::BTreeSet;

use litlab_ir::{Attribute, Input, Inst, Interpolation, Output, Program, Stage, Statement};
use litlab_source::Location;

/// The most that one uniform binding shows: Direct3D's size for a constant buffer, and WebGPU's default.
pub const MAX_BLOCK_BYTES: u32 = 65_536;

pub struct Interface {
    /// In the order of their locations.
    pub attributes: Vec<Attribute>,
    /// The same.
    pub varyings: Vec<Interpolator>,
    /// Of the vertex and the fragment stage.
    pub blocks: [Block; 2],
    pub discards: bool,
    pub writes_depth: bool,
    pub writes_coverage: bool,
}

/// Up to four scalars that are interpolated alike. Flat ones travel as bits.
pub struct Interpolator {
    pub interpolation: Interpolation,
    pub components: Vec<Passed>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passed {
    /// An index into [`Program::varyings`].
    Varying(u32),
    /// A fragment's own w is the reciprocal on some backends and not on others.
    ClipW,
}

/// A stage's uniforms as 16-byte vectors. If it has loops, the ticket of the first follows the last uniform.
pub struct Block {
    pub words: u32,
    /// In source order.
    pub loops: Vec<Option<Location>>,
}

impl Interface {
    pub fn new(program: &Program) -> Self {
        let attribute =
            |inst: &Inst| if let Inst::Input(Input::Attribute(attribute, _)) = *inst { Some(attribute) } else { None };
        let attributes: BTreeSet<_> = program.vertex().insts.iter().filter_map(attribute).collect();
        Self {
            attributes: attributes.into_iter().collect(),
            varyings: pack_varyings(program),
            blocks: super::stages(program).map(Block::new),
            discards: program.fragment().discards(),
            writes_coverage: program.fragment().output(Output::Coverage).is_some(),
            writes_depth: program.fragment().output(Output::Depth).is_some(),
        }
    }

    pub fn has_loops(&self) -> bool {
        self.blocks.iter().any(|block| !block.loops.is_empty())
    }
}

fn pack_varyings(program: &Program) -> Vec<Interpolator> {
    let reads_w = program.fragment().insts.contains(&Inst::Input(Input::FragCoord(3)));
    let scalars = (0..).zip(program.varyings()).map(|(index, varying)| (Passed::Varying(index), varying.interpolation));
    let mut packed: Vec<Interpolator> = Vec::new();
    for (scalar, interpolation) in scalars.chain(reads_w.then_some((Passed::ClipW, Interpolation::Perspective))) {
        match packed.iter_mut().find(|open| open.interpolation == interpolation && open.components.len() < 4) {
            Some(open) => open.components.push(scalar),
            None => packed.push(Interpolator { interpolation, components: vec![scalar] }),
        }
    }
    packed
}

impl Block {
    fn new(stage: &Stage) -> Self {
        let mut loops = Vec::new();
        stage.walk(&mut |statement| {
            if let Statement::Loop { location, .. } = statement {
                loops.push(location.clone());
            }
        });
        Self { words: stage.uniform_words(), loops }
    }

    /// At least one, since a binding cannot be empty.
    pub fn vectors(&self) -> u32 {
        (self.words + u32::from(!self.loops.is_empty())).div_ceil(4).max(1)
    }

    /// How many instances one binding has room for.
    pub fn capacity(&self) -> u32 {
        MAX_BLOCK_BYTES / 16 / self.vectors()
    }

    /// Of a binding that has a block for each instance.
    pub fn instanced_vectors(&self) -> u32 {
        self.vectors() * self.capacity()
    }
}
