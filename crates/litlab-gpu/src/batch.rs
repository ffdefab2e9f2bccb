//! Groups consecutive draws that differ only in their uniforms, and packs the uniforms of a submission.

use std::ops::Range;
use std::sync::Arc;

use litlab_frame::{Bindings, Draw, Frame};

use crate::budget::Loop;
use crate::shader::{Block, Interface};

/// A shorter run is drawn one by one, which costs less than compiling an instanced pipeline for it.
const MIN_INSTANCES: usize = 8;

/// One draw call. Arrays of two are for the vertex and the fragment stage.
pub struct Batch<'a> {
    /// It stands for all the instances.
    pub draw: &'a Draw,
    pub interface: Arc<Interface>,
    pub instances: u32,
    /// Whether the stage has a block for each instance, or one for all.
    pub per_instance: [bool; 2],
    /// In bytes from the start of [`Packer::words`].
    pub offsets: [u32; 2],
}

impl Batch<'_> {
    /// How much of the uniform buffer each stage sees.
    pub fn bound_bytes(&self) -> [u32; 2] {
        [0, 1].map(|stage| {
            let block = &self.interface.blocks[stage];
            16 * if self.per_instance[stage] { block.instanced_vectors() } else { block.vectors() }
        })
    }
}

pub struct Packer<'a> {
    frame: &'a Frame,
    /// What an offset must be a multiple of, in words.
    alignment: usize,
    pub words: Vec<u32>,
    pub loops: Vec<Loop>,
    /// The number of the next draw.
    number: usize,
    /// Each stage's latest blocks in `words`.
    latest: [Range<usize>; 2],
}

pub fn bindings(draw: &Draw) -> [&Bindings; 2] {
    [&draw.vertex, &draw.fragment]
}

impl<'a> Packer<'a> {
    pub fn new(frame: &'a Frame, alignment_bytes: u32) -> Self {
        let alignment = alignment_bytes as usize / 4;
        Self { frame, alignment, words: Vec::new(), loops: Vec::new(), number: 0, latest: [0..0, 0..0] }
    }

    /// Starts [`Self::words`] afresh.
    pub fn begin_submission(&mut self) {
        self.words.clear();
        self.latest = [0..0, 0..0];
    }

    /// Takes draws that are [`alike`]. Every draw of the frame must come here, in order.
    pub fn pack(&mut self, run: &'a [Draw], interface: &Arc<Interface>, batches: &mut Vec<Batch<'a>>) {
        let instanced = run.len() >= MIN_INSTANCES && !interface.has_loops();
        let per_instance = [0, 1].map(|stage| instanced && !self.share_block(run, stage));
        let capacity = |stage: usize| if per_instance[stage] { interface.blocks[stage].capacity() } else { u32::MAX };
        let most = if instanced { capacity(0).min(capacity(1)) as usize } else { 1 };
        for draws in run.chunks(most) {
            let offsets = [0, 1].map(|stage| {
                let block = &interface.blocks[stage];
                let draws = if per_instance[stage] { draws } else { &draws[..1] };
                self.write_blocks(draws, stage, block) as u32 * 4
            });
            self.number += draws.len();
            let (draw, instances) = (&draws[0], draws.len() as u32);
            batches.push(Batch { draw, interface: Arc::clone(interface), instances, per_instance, offsets });
        }
    }

    fn uniforms(&self, draw: &Draw, stage: usize) -> &'a [u32] {
        self.frame.uniforms_of(bindings(draw)[stage])
    }

    fn share_block(&self, run: &[Draw], stage: usize) -> bool {
        let (place, words) = (&bindings(&run[0])[stage].uniforms, self.uniforms(&run[0], stage));
        run.iter().all(|draw| bindings(draw)[stage].uniforms == *place || self.uniforms(draw, stage) == words)
    }

    /// Gives the first word. A block equal to the stage's last one is used again, which spares binding it.
    fn write_blocks(&mut self, draws: &[Draw], stage: usize, block: &Block) -> usize {
        if let [draw] = draws
            && block.loops.is_empty()
            && self.words[self.latest[stage].clone()].starts_with(self.uniforms(draw, stage))
        {
            return self.latest[stage].start;
        }
        let start = self.words.len().next_multiple_of(self.alignment);
        for (index, draw) in draws.iter().enumerate() {
            self.words.resize(start + index * block.vectors() as usize * 4, 0);
            self.words.extend_from_slice(self.uniforms(draw, stage));
        }
        self.latest[stage] = start..self.words.len();
        if !block.loops.is_empty() {
            self.words.push(self.loops.len() as u32);
            self.loops
                .extend(block.loops.iter().map(|location| Loop { draw: self.number, location: location.clone() }));
        }
        start
    }
}

/// Whether they differ only in their uniforms.
pub fn alike(frame: &Frame, a: &Draw, b: &Draw) -> bool {
    let same_textures =
        |a: &Bindings, b: &Bindings| a.textures == b.textures || frame.textures_of(a) == frame.textures_of(b);
    Arc::ptr_eq(&a.program, &b.program)
        && Arc::ptr_eq(&a.geometry, &b.geometry)
        && (&a.indices, a.viewport, a.scissor, a.state) == (&b.indices, b.viewport, b.scissor, b.state)
        && same_textures(&a.vertex, &b.vertex)
        && same_textures(&a.fragment, &b.fragment)
}
