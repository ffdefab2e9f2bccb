//! The depth and stencil tests.

use litlab_frame::{Compare, Stencil, StencilOp};

use super::coverage::{depth_at, depths_of_patch, patch_block};
use crate::geometry::{Facing, Planes};
use crate::plan::Plan;
use crate::shader::CHUNKS;
use crate::simd::*;
use crate::surface::{STENCIL_PLANE, Tile};

#[derive(Clone, Copy)]
pub struct DepthStencil {
    depth_test: Compare,
    depth_write: bool,
    stencil: Option<Stencil>,
}

#[inline(always)]
fn compare<S: Simd, T: Lane>(simd: S, compare: Compare, incoming: Vector<S, T>, stored: Vector<S, T>) -> u16 {
    (match compare {
        Compare::Never => Mask::splat(simd, false),
        Compare::Less => incoming.simd_lt(stored),
        Compare::Equal => incoming.simd_eq(stored),
        Compare::LessEqual => incoming.simd_le(stored),
        Compare::Greater => incoming.simd_gt(stored),
        Compare::NotEqual => !incoming.simd_eq(stored),
        Compare::GreaterEqual => incoming.simd_ge(stored),
        Compare::Always => Mask::splat(simd, true),
    })
    .bits()
}

impl DepthStencil {
    pub fn new(plan: &Plan) -> Self {
        let state = &plan.draw.state;
        let stencil = if plan.layout.has_stencil { state.stencil } else { None };
        Self { depth_test: state.depth_test, depth_write: state.depth_write, stencil }
    }

    /// For a draw that is tested after shading: a test without effects, which whatever fails would also fail later.
    pub fn preview(&self, plan: &Plan) -> Option<Self> {
        let foreseeable = !plan.shader.writes_depth && self.stencil.is_none() && self.depth_test != Compare::NotEqual;
        (foreseeable && plan.shader.coverage_input.is_none()).then(|| self.without_writing())
    }

    pub fn without_writing(&self) -> Self {
        Self { depth_write: false, ..*self }
    }

    /// Must come before [`Self::apply`].
    #[inline(always)]
    pub fn dirty(&self, tile: &mut Tile) {
        tile.dirty([self.depth_write, self.stencil.is_some()]);
    }

    /// Tests the covered lanes of one sample of a block, updates the tile, and gives the lanes that passed.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        simd: S,
        tile: &mut Tile,
        [sample, block]: [usize; 2],
        depth: Floats<S>,
        facing: Facing,
        covered: u16,
    ) -> u16 {
        let stored = load_floats(simd, tile.block(0, sample, block));
        let mut passed = covered & compare(simd, self.depth_test, depth, stored);
        if let Some(stencil) = &self.stencil {
            passed &= apply_stencil(simd, stencil, tile.block(STENCIL_PLANE, sample, block), facing, [covered, passed]);
        }
        if self.depth_write {
            store(Mask::from_bits(simd, passed).select(depth, stored).to_bits(), tile.block(0, sample, block));
        }
        passed
    }

    /// The same for all lanes of the patch that starts at a block. Gives `None` if they all passed, and may if that is not
    /// `asked` for.
    #[inline(always)]
    pub fn apply_to_patch<S: Simd>(
        &self,
        simd: S,
        tile: &mut Tile,
        [sample, first]: [usize; 2],
        (planes, facing): (&Planes, Facing),
        asked: bool,
    ) -> Option<[u16; CHUNKS]> {
        let (mut passed, samples) = ([0; CHUNKS], tile.samples);
        if self.stencil.is_some() || self.depth_test != Compare::GreaterEqual {
            for (chunk, passed) in passed.iter_mut().enumerate() {
                let block = first + patch_block(chunk);
                let depth = depth_at(simd, planes, block, samples, sample);
                *passed = self.apply(simd, tile, [sample, block], depth, facing, u16::MAX);
            }
            return Some(passed).filter(|&passed| passed != [u16::MAX; CHUNKS]);
        }
        let blocks = &mut tile.plane(0, sample)[first..=first + patch_block(CHUNKS - 1)];
        let (depths, mut all) = (depths_of_patch(simd, planes, first, samples, sample), Mask::splat(simd, true));
        for chunk in 0..if asked { CHUNKS } else { 0 } {
            all &= depths[chunk].simd_ge(load_floats(simd, &blocks[patch_block(chunk)]));
        }
        let is_cut = !all.all_true();
        for chunk in 0..if is_cut { CHUNKS } else { 0 } {
            passed[chunk] = depths[chunk].simd_ge(load_floats(simd, &blocks[patch_block(chunk)])).bits();
        }
        for chunk in 0..if self.depth_write { CHUNKS } else { 0 } {
            let block = &mut blocks[patch_block(chunk)];
            store(depths[chunk].max(load_floats(simd, block)).to_bits(), block);
        }
        is_cut.then_some(passed)
    }

    /// The lanes in which both tests would pass. The tile stays as it is.
    #[inline(always)]
    pub fn would_pass<S: Simd>(
        &self,
        simd: S,
        tile: &mut Tile,
        [sample, block]: [usize; 2],
        depth: Floats<S>,
        facing: Facing,
    ) -> u16 {
        compare(simd, self.depth_test, depth, load_floats(simd, tile.block(0, sample, block)))
            & self.stencil_passes(simd, tile, [sample, block], facing)
    }

    /// The lanes in which the stencil test alone would pass.
    pub fn stencil_passes<S: Simd>(
        &self,
        simd: S,
        tile: &mut Tile,
        [sample, block]: [usize; 2],
        facing: Facing,
    ) -> u16 {
        let Some(stencil) = &self.stencil else { return u16::MAX };
        apply_stencil(simd, stencil, tile.block(STENCIL_PLANE, sample, block), facing, [0, 0])
    }
}

/// Updates the covered lanes, of which some passed the depth test, and gives the lanes that pass the stencil test.
#[inline(never)]
fn apply_stencil<S: Simd>(simd: S, stencil: &Stencil, block: &mut Chunk, facing: Facing, lanes: [u16; 2]) -> u16 {
    kernel!(simd, {
        let [covered, in_front] = lanes;
        let face = if facing == Facing::Front { stencil.front } else { stencil.back };
        let (stored, reference) = (load(simd, block), Words::splat(simd, stencil.reference.into()));
        let (read_mask, write_mask) = (u32::from(stencil.read_mask), u32::from(stencil.write_mask));
        let passed = compare(simd, face.compare, reference & read_mask, stored & read_mask);
        let mut updated = stored;
        for (op, lanes) in [(face.fail, !passed), (face.depth_fail, passed & !in_front), (face.pass, passed & in_front)]
        {
            let value = match op {
                StencilOp::Keep => continue,
                StencilOp::Zero => Words::splat(simd, 0),
                StencilOp::Replace => reference,
                StencilOp::IncrementSaturate => (stored + 1).min(255),
                StencilOp::DecrementSaturate => stored.max(1) - 1,
                StencilOp::Invert => !stored,
                StencilOp::IncrementWrap => stored + 1,
                StencilOp::DecrementWrap => stored - 1,
            };
            updated = Mask::from_bits(simd, lanes & covered).select(value, updated);
        }
        store(updated & write_mask | stored & !write_mask, block);
        passed
    })
}
