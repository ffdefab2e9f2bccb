//! Chooses each lane's mip levels, and mixes what they give.

use litlab_frame::{Dimension, Filter};
use litlab_ir::Derivative;

use super::filter::Filtering;
use super::footprint::{self, Footprint, Gradients};
use super::mix::mix;
use super::{Colors, FRACTION_BITS, FRACTION_ONE, View, Workspace, cube, fraction, read_three};
use crate::shader::{File, SampleInstr, SampleLevel};
use crate::simd::*;

impl Workspace {
    /// Gives whether some lane is stretched over several samples.
    #[inline(always)]
    pub(super) fn choose_levels<S: Simd>(&mut self, simd: S, instr: &SampleInstr, view: &View, file: &File) -> bool {
        let mixes = match view.sampler.filter {
            Filter::Point => false,
            Filter::Bilinear => view.sampler.anisotropy > 1,
            Filter::Trilinear => true,
        };
        let mut is_stretched = false;
        let by_quads = matches!(instr.level, SampleLevel::Implicit { .. }) && Footprint::<S>::is_round(view);
        if by_quads {
            footprint::levels_of_quads(simd, view, &self.points.coordinates, &mut self.levels);
        }
        for chunk in set_bits(self.points.chunks) {
            let level = match instr.level {
                SampleLevel::Implicit { bias } if by_quads => match bias {
                    Some(bias) => self.levels.floats(simd, chunk) + file.floats(simd, bias, chunk),
                    None => self.levels.floats(simd, chunk),
                },
                SampleLevel::Fetch(level) => {
                    // Outside the levels is as good as outside the row.
                    let (level, x) = (file.read(simd, level, chunk), &mut self.points.coordinates[0]);
                    let outside = Ints::splat(simd, i32::MIN / 2);
                    x.store(chunk, level.simd_lt(view.levels as u32).select(x.ints(simd, chunk), outside));
                    level.cast_signed().to_float()
                }
                SampleLevel::Level(level) => file.floats(simd, level, chunk),
                _ => {
                    let footprint = Footprint::new(view, &gradients(simd, instr, view, file, chunk));
                    if let Some(stretch) = footprint.stretch {
                        is_stretched |= stretch.samples.simd_gt(1.0).any_true();
                        for (register, &value) in
                            self.stretch.iter_mut().zip(&[stretch.samples, stretch.axis[0], stretch.axis[1]])
                        {
                            register.store(chunk, value);
                        }
                    }
                    match instr.level {
                        SampleLevel::Implicit { bias: Some(bias) } => footprint.level + file.floats(simd, bias, chunk),
                        _ => footprint.level,
                    }
                }
            };
            let level = (clamp(level, 0.0, (view.levels - 1) as f32) * FRACTION_ONE as f32).round_to_int();
            self.levels.store(chunk, if mixes { level } else { (level + FRACTION_ONE / 2) & -FRACTION_ONE });
        }
        is_stretched
    }

    /// Averages samples that are spread evenly along the footprint's longer axis.
    #[inline(always)]
    pub(super) fn anisotropic<S: Simd>(&mut self, simd: S, filtering: &Filtering) {
        let (centre, all, mut sums) = (self.points.coordinates, self.points.chunks, Colors::default());
        for sample in (0..filtering.view.sampler.anisotropy).map(f32::from) {
            self.points.chunks = 0;
            for chunk in set_bits(all) {
                let samples = self.stretch[0].floats(simd, chunk);
                self.points.chunks |= u8::from(samples.simd_gt(sample).any_true()) << chunk;
                let along = (samples * -0.5 + (sample + 0.5)) / samples;
                for (axis, centre) in centre[..2].iter().enumerate() {
                    let centre = centre.floats(simd, chunk);
                    let moved = centre + self.stretch[axis + 1].floats(simd, chunk) * along;
                    self.points.coordinates[axis].store(chunk, along.simd_eq(0.0).select(centre, moved));
                }
            }
            if self.points.chunks == 0 {
                break;
            }
            self.texels.iter_mut().for_each(|texels| texels.located = None);
            self.mipmapped(simd, filtering);
            for channel in set_bits(filtering.channels) {
                for chunk in set_bits(self.points.chunks) {
                    let (sum, color) = (sums[channel].floats(simd, chunk), self.colors[channel].floats(simd, chunk));
                    let counts = self.stretch[0].floats(simd, chunk).simd_gt(sample);
                    sums[channel].store(chunk, if sample == 0.0 { color } else { counts.select(sum + color, sum) });
                }
            }
        }
        for chunk in set_bits(all) {
            for channel in set_bits(filtering.channels) {
                self.colors[channel]
                    .store(chunk, sums[channel].floats(simd, chunk) / self.stretch[0].floats(simd, chunk));
            }
        }
    }

    /// Visits each level for the chunks that need it. Neighbouring pixels seldom need more than two between them.
    #[inline(never)]
    pub(super) fn mipmapped<S: Simd>(&mut self, simd: S, filtering: &Filtering) {
        kernel!(simd, {
            let Self { points, levels, texels, of_level, colors, .. } = self;
            let (all, mut least, mut most) = (points.chunks, Ints::splat(simd, i32::MAX), Ints::splat(simd, 0));
            for chunk in set_bits(all) {
                (least, most) = (least.min(levels.ints(simd, chunk)), most.max(levels.ints(simd, chunk)));
            }
            let (finest, coarsest) =
                (least.reduce_min() >> FRACTION_BITS, (most.reduce_max() + FRACTION_ONE - 1) >> FRACTION_BITS);
            let has_many = coarsest - finest > 1;
            for index in finest..coarsest + 1 {
                points.chunks = if has_many { 0 } else { all };
                for chunk in set_bits(if has_many { all } else { 0 }) {
                    let above_finer = (levels.ints(simd, chunk) - ((index - 1) * FRACTION_ONE + 1)).to_bits();
                    points.chunks |= u8::from(above_finer.simd_lt(2 * FRACTION_ONE as u32 - 1).any_true()) << chunk;
                }
                if points.chunks == 0 {
                    continue;
                }
                let image = filtering.view.level(index as usize);
                filtering.level(
                    simd,
                    (index, &image),
                    points,
                    &mut texels[index as usize % 2],
                    if index == finest { colors } else { of_level },
                );
                for chunk in set_bits(if index == finest { 0 } else { points.chunks }) {
                    let level = levels.ints(simd, chunk);
                    let starts_here = level.simd_ge(index * FRACTION_ONE);
                    let weight = fraction((level - (index - 1) * FRACTION_ONE).max(0));
                    for channel in 0..4 {
                        if filtering.channels >> channel & 1 != 0 {
                            let (old, new) =
                                (colors[channel].floats(simd, chunk), of_level[channel].floats(simd, chunk));
                            colors[channel].store(chunk, starts_here.select(new, mix(old, new, weight)));
                        }
                    }
                }
            }
            points.chunks = all;
        });
    }
}

/// On a cube, those of the coordinates on the face.
#[inline(always)]
fn gradients<S: Simd>(simd: S, instr: &SampleInstr, view: &View, file: &File, chunk: usize) -> Gradients<S> {
    let coordinates = read_three(simd, file, instr.coordinates, chunk);
    let mut gradients = [coordinates; 2];
    if let SampleLevel::Gradient([x, y]) = instr.level {
        gradients = [read_three(simd, file, x, chunk), read_three(simd, file, y, chunk)];
    } else {
        for (axis, &coordinate) in coordinates.iter().enumerate() {
            gradients[0][axis] = quad_difference(coordinate, Derivative::CoarseX);
            gradients[1][axis] = quad_difference(coordinate, Derivative::CoarseY);
        }
    }
    if view.dimension == Dimension::Cube { cube::project_gradients(coordinates, gradients) } else { gradients }
}
