//! Texture sampling.
//!
//! A batch goes through one short loop after another: coordinates, mip levels, addresses, texels, and the filter. So
//! each decision about the texture is taken once, and the reads of all lanes are under way together. `ramp`, `rows`,
//! `shadow` and `soft` are short cuts for common cases, which give the same bits.

mod address;
mod cube;
mod filter;
mod footprint;
mod levels;
mod mix;
mod ramp;
mod rows;
mod shadow;
mod soft;
mod view;

use litlab_frame::{Dimension, Sampler};
use litlab_ir::Extent;
pub use view::{Textures, View};

use self::address::Texels;
use self::filter::{Filtering, Taps};
use self::shadow::ShadowTap;
use crate::shader::{CHUNKS, File, LANES, Operand, Register, SampleInstr, SampleLevel, ShadowFilter};
use crate::simd::*;

/// Direct3D 11 keeps this many fractional bits of a texel coordinate and of a mip level.
const FRACTION_BITS: u32 = 8;
const FRACTION_ONE: i32 = 1 << FRACTION_BITS;

/// A bit for each chunk of a batch.
type Chunks = u8;
type Colors = [Register; 4];

/// Where each lane samples.
#[derive(Clone, Copy, Default)]
struct Points {
    /// For [`Taps::Fetch`], integers.
    coordinates: [Register; 3],
    /// The layer or face.
    slice: Register,
    reference: Register,
    /// Those that are wanted.
    chunks: Chunks,
}

/// A material's maps mostly have one size and one sampler, and are read at the same points.
#[derive(Clone, Copy, PartialEq)]
struct Placing {
    size: [i32; 3],
    levels: usize,
    sampler: Sampler,
    chunks: Chunks,
}

/// One thread's memory for sampling.
#[derive(Default)]
pub struct Workspace {
    points: Points,
    /// In fixed point.
    levels: Register,
    /// The number of anisotropic samples, and the two coordinates of the axis along which they are spread.
    stretch: [Register; 3],
    /// For the even mip levels, and the odd ones.
    texels: [Texels; 2],
    /// What else, besides the points, the levels and the texels' positions were worked out from, if they may serve again.
    placing: Option<Placing>,
    of_level: Colors,
    colors: Colors,
    shadow_tap: ShadowTap,
}

impl Placing {
    #[inline(always)]
    fn of(instr: &SampleInstr, view: &View, chunks: Chunks) -> Option<Self> {
        let is_plain = matches!(instr.level, SampleLevel::Implicit { bias: None }) && instr.offset == [0; 3];
        (is_plain && view.dimension == Dimension::D2).then_some(Self {
            size: view.size,
            levels: view.levels,
            sampler: view.sampler,
            chunks,
        })
    }
}

impl Workspace {
    #[inline(never)]
    pub fn filter<S: Simd>(&mut self, simd: S, filter: &ShadowFilter, view: &View, file: &mut File, chunks: Chunks) {
        let left = match shadow::reference(&filter.taps[0], view) {
            Some(reference) => soft::sample(simd, filter, reference, &view.base, file, chunks),
            None => chunks,
        };
        for tap in filter.taps.iter().filter(|_| left != 0) {
            self.sample(simd, tap, view, file, left);
        }
    }

    #[inline(always)]
    pub fn sample<S: Simd>(&mut self, simd: S, instr: &SampleInstr, view: &View, file: &mut File, chunks: Chunks) {
        if let Some(reference) = shadow::reference(instr, view) {
            return self.shadow_tap.sample(simd, (instr, reference), &view.base, file, chunks);
        }
        if !ramp::serves(instr, view) || ramp::sample(simd, instr, view, file, chunks) != 0 {
            self.any(simd, instr, view, file, chunks);
        }
    }

    #[inline(never)]
    fn any<S: Simd>(&mut self, simd: S, instr: &SampleInstr, view: &View, file: &mut File, chunks: Chunks) {
        kernel!(simd, {
            let filtering = Filtering::new(instr, view);
            // The default textures have one texel, so one chunk's answer serves all.
            let constant = view.size == [1; 3] && instr.reference.is_none() && filtering.taps != Taps::Fetch;
            if constant || !self.is_placed(simd, instr, view, file, chunks) {
                self.points.chunks = if constant { 1 } else { chunks };
                self.read_points(simd, instr, view, file);
                self.texels.iter_mut().for_each(|texels| texels.located = None);
                self.placing = None;
            }

            let has_one_level = view.levels == 1 || instr.reference.is_some();
            if filtering.taps != Taps::Fetch && has_one_level || matches!(filtering.taps, Taps::Gather(_)) {
                filtering.level(simd, (0, &view.base), &self.points, &mut self.texels[0], &mut self.colors);
            } else if self.placing.is_none() && self.choose_levels(simd, instr, view, file) {
                self.anisotropic(simd, &filtering);
            } else {
                self.mipmapped(simd, &filtering);
                self.placing = Placing::of(instr, view, self.points.chunks);
            }

            for (channel, to) in instr.to.iter().enumerate() {
                let Some(register) = file.registers.get_mut(to.register()) else { continue };
                let color = &self.colors[filtering.place_of(channel)];
                for chunk in 0..CHUNKS {
                    register.store(chunk, color.load(simd, if constant { 0 } else { chunk }));
                }
            }
        });
    }

    /// Whether the last sample's levels and positions are this one's too.
    #[inline(always)]
    fn is_placed<S: Simd>(&self, simd: S, instr: &SampleInstr, view: &View, file: &File, chunks: Chunks) -> bool {
        if self.placing.is_none() || self.placing != Placing::of(instr, view, chunks) {
            return false;
        }
        let mut differences = Words::splat(simd, 0);
        for (&operand, known) in instr.coordinates[..2].iter().zip(&self.points.coordinates) {
            for chunk in 0..CHUNKS {
                differences |= file.read(simd, operand, chunk) ^ known.load(simd, chunk);
            }
        }
        differences.simd_eq(0).all_true()
    }

    #[inline(always)]
    fn read_points<S: Simd>(&mut self, simd: S, instr: &SampleInstr, view: &View, file: &File) {
        let Points { coordinates, slice, reference, chunks } = &mut self.points;
        let fetches = matches!(instr.level, SampleLevel::Fetch(_));
        let axes = if fetches || view.dimension == Dimension::D3 { 3 } else { 2 };
        for (&operand, register) in instr.coordinates[..axes].iter().zip(&mut *coordinates) {
            file.copy(simd, operand, register);
        }
        if let Some(operand) = instr.reference {
            file.copy(simd, operand, reference);
        }
        if matches!(view.dimension, Dimension::D2 | Dimension::D3) || fetches {
            return;
        }
        for chunk in set_bits(*chunks) {
            let direction = read_three(simd, file, instr.coordinates, chunk);
            if view.dimension == Dimension::Cube {
                let (face, [u, v]) = cube::project(direction);
                slice.store(chunk, face);
                coordinates[0].store(chunk, u);
                coordinates[1].store(chunk, v);
            } else {
                slice.store(chunk, clamp(direction[2], 0.0, (view.size[2] - 1) as f32).round_to_int());
            }
        }
    }
}

#[inline(always)]
fn read_three<S: Simd>(simd: S, file: &File, [x, y, z]: [Operand; 3], chunk: usize) -> [Floats<S>; 3] {
    [file.floats(simd, x, chunk), file.floats(simd, y, chunk), file.floats(simd, z, chunk)]
}

/// The fractional part of a fixed-point number.
#[inline(always)]
fn fraction<S: Simd>(fixed: Ints<S>) -> Floats<S> {
    (fixed & (FRACTION_ONE - 1)).to_float() * (1.0 / FRACTION_ONE as f32)
}

pub fn measure(view: &View, extent: Extent, file: &mut File, [to, level]: [Operand; 2]) {
    for lane in 0..LANES {
        let level = file.lane(level, lane) as usize;
        file.registers[to.register()].0[lane] = match extent {
            Extent::Levels => view.levels as u32,
            _ if level >= view.levels => 0,
            Extent::Width => view.level(level).size[0] as u32,
            Extent::Height => view.level(level).size[1] as u32,
            Extent::Depth => view.level(level).size[2] as u32,
        };
    }
}
