//! Filtering within one mip level.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::{Spread, Texels};
use super::mix::mix;
use super::view::{Image, View};
use super::{Colors, FRACTION_BITS, Points, fraction, rows};
use crate::shader::{CHUNKS, Operand, Register, SampleInstr, SampleLevel};
use crate::simd::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taps {
    Fetch,
    Nearest,
    Linear,
    Gather(u8),
}

/// What all lanes and levels of one sample instruction share.
pub struct Filtering<'a> {
    pub view: &'a View<'a>,
    pub taps: Taps,
    pub wrap: [Wrap; 3],
    pub offset: [i8; 3],
    /// Then only the first channel is worked out, unless four texels are gathered.
    pub compares: bool,
    /// A bit for each channel that is read.
    pub channels: u8,
    /// The same for the words of a texel.
    pub words: u8,
}

impl<'a> Filtering<'a> {
    #[inline(always)]
    pub fn new(instr: &SampleInstr, view: &'a View<'a>) -> Self {
        let taps = match instr.level {
            SampleLevel::Fetch(_) => Taps::Fetch,
            SampleLevel::Gather(channel) => Taps::Gather(channel),
            _ if view.sampler.filter == Filter::Point => Taps::Nearest,
            _ => Taps::Linear,
        };
        let compares = instr.reference.is_some();
        let read: u8 = (0..4).map(|channel| u8::from(instr.to[channel] != Operand::NONE) << channel).sum();
        let wrap = if view.dimension == Dimension::Cube { [Wrap::Clamp; 3] } else { view.sampler.wrap };
        let channels = match taps {
            _ if compares => 1,
            Taps::Gather(channel) => 1 << channel,
            _ => read,
        };
        let words = set_bits(channels).fold(0, |words, channel| words | 1 << view.base.format.word_of(channel));
        Self { view, taps, wrap, offset: instr.offset, compares, channels, words }
    }

    /// Which of the colours that [`Self::level`] gives holds a channel of the result.
    #[inline(always)]
    pub fn place_of(&self, channel: usize) -> usize {
        if self.compares && !matches!(self.taps, Taps::Gather(_)) { 0 } else { channel }
    }

    #[inline(never)]
    pub fn level<S: Simd>(
        &self,
        simd: S,
        (level, image): (i32, &Image),
        points: &Points,
        texels: &mut Texels,
        to: &mut Colors,
    ) {
        kernel!(simd, {
            let is_volume = self.view.dimension == Dimension::D3;
            let axes = if is_volume || self.taps == Taps::Fetch { 3 } else { 2 };
            let known = texels.located.filter(|&(known, _)| known == level).map(|(_, spread)| spread);
            let mut spread = known.unwrap_or(Spread { is_between: false, is_one_cell: true });
            for (axis, position) in texels.positions[..if known.is_some() { 0 } else { axes }].iter_mut().enumerate() {
                let along = self.locate(simd, image, axis, points, position);
                (spread.is_between, spread.is_one_cell) =
                    (spread.is_between | along.is_between, spread.is_one_cell & along.is_one_cell);
            }
            texels.located = Some((level, spread));
            let is_flat = self.view.dimension == Dimension::D2;
            if spread.is_one_cell
                && self.taps == Taps::Linear
                && !is_volume
                && !self.compares
                && (is_flat || has_one_slice(simd, points))
            {
                // Past a clamped edge, or in a small mip level, the whole batch reads the same four texels.
                self.read_square(simd, image, (&points.slice, points.chunks & points.chunks.wrapping_neg()), texels);
                self.mix_one_cell(simd, image.format, points.chunks, texels, to);
            } else if let Taps::Gather(channel) = self.taps {
                self.read_square(simd, image, (&points.slice, points.chunks), texels);
                self.gather(simd, image, points, texels, if self.compares { 0 } else { channel.into() }, to);
            } else if !spread.is_between {
                self.read_nearest(simd, image, points, axes, texels);
                self.mix::<S, 1>(simd, image, points, texels, to);
                if self.taps == Taps::Fetch {
                    zero_outside(simd, image, points, texels, to);
                }
            } else if is_volume {
                self.volume(simd, image, points, texels, to);
            } else {
                let has_rows = is_flat && self.taps == Taps::Linear && rows::serves(image);
                let left = if has_rows { rows::read(simd, image, points.chunks, texels) } else { points.chunks };
                if left != 0 {
                    self.read_square(simd, image, (&points.slice, left), texels);
                }
                self.mix::<S, 4>(simd, image, points, texels, to);
            }
        });
    }

    #[inline(always)]
    fn volume<S: Simd>(&self, simd: S, image: &Image, points: &Points, texels: &mut Texels, near: &mut Colors) {
        let (mut layer, mut far) = (Register::ZERO, Colors::default());
        for (side, colors) in [&mut *near, &mut far].into_iter().enumerate() {
            for chunk in set_bits(points.chunks) {
                layer.store(chunk, self.neighbours(image, 2, texels.positions[2].ints(simd, chunk))[side]);
            }
            self.read_square(simd, image, (&layer, points.chunks), texels);
            self.mix::<S, 4>(simd, image, points, texels, colors);
        }
        for channel in set_bits(self.channels) {
            for chunk in set_bits(points.chunks) {
                let (a, b) = (near[channel].floats(simd, chunk), far[channel].floats(simd, chunk));
                near[channel].store(chunk, mix(a, b, fraction(texels.positions[2].ints(simd, chunk))));
            }
        }
    }

    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        image: &Image,
        points: &Points,
        texels: &Texels,
        channel: usize,
        to: &mut Colors,
    ) {
        for (color, corner) in to.iter_mut().zip([2, 3, 1, 0]) {
            for chunk in set_bits(points.chunks) {
                let word = texels.words[image.format.word_of(channel)][corner].load(simd, chunk);
                color.store(chunk, self.values(image, points.reference.floats(simd, chunk), &[word], channel)[0]);
            }
        }
    }
}

#[inline(always)]
fn has_one_slice<S: Simd>(simd: S, points: &Points) -> bool {
    let (first, mut same) =
        (points.slice.0[points.chunks.trailing_zeros() as usize % CHUNKS * WIDTH], Mask::splat(simd, true));
    for chunk in set_bits(points.chunks) {
        same &= points.slice.load(simd, chunk).simd_eq(first);
    }
    same.all_true()
}

#[inline(always)]
fn zero_outside<S: Simd>(simd: S, image: &Image, points: &Points, texels: &Texels, colors: &mut Colors) {
    for chunk in set_bits(points.chunks) {
        let mut inside = Mask::splat(simd, true);
        for (position, size) in texels.positions.iter().zip(image.size) {
            inside &= position.ints(simd, chunk).simd_lt(size << FRACTION_BITS);
        }
        for color in colors.iter_mut() {
            color.store(chunk, inside.select(color.load(simd, chunk), Words::splat(simd, 0)));
        }
    }
}
