//! Texture sampling, sixteen lanes at a time.

mod cube;
mod filter;
mod footprint;
mod view;

use litlab_frame::{Dimension, Filter};
use litlab_ir::{Derivative, Extent};
pub use view::{Textures, View};

use self::filter::{Filtering, Point, Taps};
use self::footprint::{Footprint, Gradients};
use crate::format::Color;
use crate::shader::{CHUNKS, File, LANES, Lanes, Operand, SampleInstr, SampleLevel, active_chunks};
use crate::simd::*;

/// Direct3D 11 keeps this many fractional bits of a texel coordinate and of a mip level.
const FRACTION_BITS: u32 = 8;
const FRACTION_ONE: i32 = 1 << FRACTION_BITS;

#[inline(never)]
pub fn sample<S: Simd>(simd: S, instr: &SampleInstr, view: &View, file: &mut File, active: Lanes) {
    simd.vectorize(
        #[inline(always)]
        || {
            let filtering = Filtering::new(instr, view);
            // The default textures have one texel, so one chunk's answer serves all.
            let constant = view.size == [1; 3] && instr.reference.is_none() && filtering.taps != Taps::Fetch;
            for (chunk, _) in active_chunks(if constant { active.min(1) } else { active }) {
                let color = sample_chunk(simd, instr, &filtering, file, chunk);
                for chunk in if constant { 0..CHUNKS } else { chunk..chunk + 1 } {
                    for (&to, channel) in instr.to.iter().zip(&color) {
                        file.write(to, chunk, channel.to_bits());
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn read_three<S: Simd>(simd: S, file: &File, [x, y, z]: [Operand; 3], chunk: usize) -> [Floats<S>; 3] {
    [file.floats(simd, x, chunk), file.floats(simd, y, chunk), file.floats(simd, z, chunk)]
}

#[inline(always)]
fn sample_chunk<S: Simd>(simd: S, instr: &SampleInstr, filtering: &Filtering, file: &File, chunk: usize) -> Color<S> {
    let view = filtering.view;
    let coordinates = read_three(simd, file, instr.coordinates, chunk);
    let reference = file.floats(simd, instr.reference.unwrap_or(instr.coordinates[0]), chunk);
    let mut point = Point { coordinates, slice: Ints::splat(simd, 0), reference };
    if let SampleLevel::Fetch(level) = instr.level {
        return fetch(simd, filtering, &point, file.ints(simd, level, chunk));
    }
    match view.dimension {
        Dimension::Cube => (point.slice, [point.coordinates[0], point.coordinates[1]]) = cube::project(coordinates),
        Dimension::D2Array => point.slice = round(clamp(coordinates[2], 0.0, (view.size[2] - 1) as f32)),
        Dimension::D2 | Dimension::D3 => {}
    }

    let mut bias = Floats::splat(simd, 0.0);
    let mut gradients: Gradients<S> = [coordinates; 2];
    match instr.level {
        _ if view.levels == 1 || instr.reference.is_some() => return filtering.level(simd, &view.base, &point),
        SampleLevel::Gather(_) | SampleLevel::Fetch(_) => return filtering.level(simd, &view.base, &point),
        SampleLevel::Level(level) => return mipmapped(simd, filtering, &point, file.floats(simd, level, chunk)),
        SampleLevel::Gradient([x, y]) => {
            gradients = [read_three(simd, file, x, chunk), read_three(simd, file, y, chunk)]
        }
        SampleLevel::Implicit { bias: operand } => {
            for (axis, &coordinate) in coordinates.iter().enumerate() {
                gradients[0][axis] = quad_difference(coordinate, Derivative::CoarseX);
                gradients[1][axis] = quad_difference(coordinate, Derivative::CoarseY);
            }
            if let Some(operand) = operand {
                bias = file.floats(simd, operand, chunk);
            }
        }
    }
    if view.dimension == Dimension::Cube {
        gradients = cube::project_gradients(coordinates, gradients);
    }
    let footprint = Footprint::new(view, &gradients);
    match footprint.stretch {
        None => mipmapped(simd, filtering, &point, footprint.level + bias),
        Some(stretch) => anisotropic(simd, filtering, &point, footprint.level + bias, &stretch),
    }
}

/// Averages samples that are spread evenly along the footprint's longer axis.
#[inline(always)]
fn anisotropic<S: Simd>(
    simd: S,
    filtering: &Filtering,
    centre: &Point<S>,
    level: Floats<S>,
    stretch: &footprint::Stretch<S>,
) -> Color<S> {
    let mut sum = [Floats::splat(simd, 0.0); 4];
    let (mut point, share) = (*centre, stretch.samples.recip());
    for sample in 0..stretch.samples.reduce_max() as u32 {
        let along = (Floats::splat(simd, sample as f32 + 0.5) - stretch.samples * 0.5) * share;
        for axis in 0..2 {
            point.coordinates[axis] = centre.coordinates[axis] + stretch.axis[axis] * along;
        }
        let counts = stretch.samples.simd_gt(sample as f32);
        for (sum, channel) in sum.iter_mut().zip(mipmapped(simd, filtering, &point, level)) {
            *sum = counts.select(*sum + channel, *sum);
        }
    }
    for sum in &mut sum {
        *sum /= stretch.samples;
    }
    sum
}

/// Visits each level that some lane needs. Neighbouring pixels seldom need more than two between them.
#[inline(always)]
fn mipmapped<S: Simd>(simd: S, filtering: &Filtering, point: &Point<S>, level: Floats<S>) -> Color<S> {
    let view = filtering.view;
    let mut level = round(clamp(level, 0.0, (view.levels - 1) as f32) * FRACTION_ONE as f32);
    let mixes = match view.sampler.filter {
        Filter::Point => false,
        Filter::Bilinear => view.sampler.anisotropy > 1,
        Filter::Trilinear => true,
    };
    if !mixes {
        level = (level + FRACTION_ONE / 2) & -FRACTION_ONE;
    }
    let (finer, coarser) = (level >> FRACTION_BITS, (level + (FRACTION_ONE - 1)) >> FRACTION_BITS);
    let mut color = [Floats::splat(simd, 0.0); 4];
    for index in finer.reduce_min()..coarser.reduce_max() + 1 {
        let (first, second) = (finer.simd_eq(index), coarser.simd_eq(index));
        if (first | second).any_true() {
            let found = filtering.level(simd, &view.level(index as usize), point);
            for (color, found) in color.iter_mut().zip(found) {
                *color = first.select(found, second.select(lerp(*color, found, fraction(level)), *color));
            }
        }
    }
    color
}

/// The fractional part of a fixed-point number.
#[inline(always)]
fn fraction<S: Simd>(fixed: Ints<S>) -> Floats<S> {
    (fixed & (FRACTION_ONE - 1)).to_float::<Floats<S>>() * (1.0 / FRACTION_ONE as f32)
}

#[inline(always)]
fn fetch<S: Simd>(simd: S, filtering: &Filtering, point: &Point<S>, levels: Ints<S>) -> Color<S> {
    let mut color = [Floats::splat(simd, 0.0); 4];
    for index in 0..filtering.view.levels {
        let here = levels.simd_eq(index as i32);
        if here.any_true() {
            for (color, found) in color.iter_mut().zip(filtering.level(simd, &filtering.view.level(index), point)) {
                *color = here.select(found, *color);
            }
        }
    }
    color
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
