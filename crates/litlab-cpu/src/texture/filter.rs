//! Filtering within one mip level.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::Texels;
use super::view::{Image, View};
use super::{Colors, FRACTION_BITS, Points, fraction};
use crate::format::{Format, byte, decode_srgb};
use crate::shader::{Operand, SampleInstr, SampleLevel};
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
    compares: bool,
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
    pub fn level<S: Simd>(&self, simd: S, image: &Image, points: &Points, texels: &mut Texels, to: &mut Colors) {
        kernel!(simd, {
            let is_volume = self.view.dimension == Dimension::D3;
            let axes = if is_volume || self.taps == Taps::Fetch { 3 } else { 2 };
            let is_ramp = image.size[1..] == [1, 1]
                && !image.is_tiled()
                && self.wrap[0] != Wrap::Repeat
                && self.taps == Taps::Linear;
            let mut between = false;
            for (axis, position) in texels.positions[..if is_ramp { 1 } else { axes }].iter_mut().enumerate() {
                between |= self.locate(simd, image, axis, points, position);
            }
            if is_ramp {
                self.read_ramp(simd, image, points.chunks, texels);
                self.mix::<S, 2>(simd, image, points, texels, to);
            } else if let Taps::Gather(channel) = self.taps {
                self.read_square(simd, image, points, texels);
                self.gather(simd, image, points, texels, if self.compares { 0 } else { channel.into() }, to);
            } else if !between {
                self.read_nearest(simd, image, points, axes, texels);
                self.mix::<S, 1>(simd, image, points, texels, to);
                if self.taps == Taps::Fetch {
                    zero_outside(simd, image, points, texels, to);
                }
            } else if is_volume {
                self.volume(simd, image, points, texels, to);
            } else {
                self.read_square(simd, image, points, texels);
                self.mix::<S, 4>(simd, image, points, texels, to);
            }
        });
    }

    #[inline(always)]
    fn volume<S: Simd>(&self, simd: S, image: &Image, points: &Points, texels: &mut Texels, near: &mut Colors) {
        let (mut layer, mut far) = (*points, Colors::default());
        for (side, colors) in [&mut *near, &mut far].into_iter().enumerate() {
            for chunk in set_bits(points.chunks) {
                layer.slice.store(chunk, self.neighbours(image, 2, texels.positions[2].ints(simd, chunk))[side]);
            }
            self.read_square(simd, image, &layer, texels);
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

    /// Mixes one texel, a row of two, or a square of four. A texel of no weight makes no difference at all.
    #[inline(never)]
    fn mix<S: Simd, const N: usize>(&self, simd: S, image: &Image, points: &Points, texels: &Texels, to: &mut Colors) {
        kernel!(simd, {
            let is_bytes = matches!(image.format, Format::Unorm | Format::Srgb) && !self.compares;
            for chunk in set_bits(points.chunks) {
                let [x, y, _] = &texels.positions;
                let (across, down) = (fraction(x.ints(simd, chunk)), fraction(y.ints(simd, chunk)));
                if is_bytes {
                    self.mix_bytes(image, &words::<S, N>(simd, texels, 0, chunk), [across, down], chunk, to);
                    continue;
                }
                for channel in set_bits(self.channels) {
                    let words = words::<S, N>(simd, texels, image.format.word_of(channel), chunk);
                    let value = match self.values(image, points.reference.floats(simd, chunk), &words, channel)[..] {
                        [a, b, c, d] => mix(mix(a, b, across), mix(c, d, across), down),
                        [a, b] => mix(a, b, across),
                        ref single => single[0],
                    };
                    to[channel % 4].store(chunk, value);
                }
            }
        });
    }

    /// A weight has 16 bits and a byte 8, so their products and the sums of those are exact.
    #[inline(always)]
    fn mix_bytes<S: Simd, const N: usize>(
        &self,
        image: &Image,
        words: &[Words<S>; N],
        [across, down]: [Floats<S>; 2],
        chunk: usize,
        to: &mut Colors,
    ) {
        let (one, both) = (Floats::splat(across.simd, 1.0), across * down);
        let weights = match N {
            4 => [(one - across) - (down - both), across - both, down - both, both],
            2 => [one - across, across, one, one],
            _ => [one; 4],
        };
        macro_rules! channels {
            ($($channel:literal)*) => {$(
                if self.channels >> $channel & 1 == 0 {
                } else if image.format == Format::Srgb && $channel < 3 {
                    let mut sum = decode_srgb(byte(words[0], $channel)) * weights[0];
                    for corner in 1..N {
                        sum = decode_srgb(byte(words[corner], $channel)).fused_mul_add(weights[corner], sum);
                    }
                    to[$channel].store(chunk, sum);
                } else {
                    let mut sum = byte(words[0], $channel) * weights[0];
                    for corner in 1..N {
                        sum = byte(words[corner], $channel).mul_add(weights[corner], sum);
                    }
                    to[$channel].store(chunk, sum * (1.0 / 255.0));
                }
            )*};
        }
        channels!(0 1 2 3);
    }

    #[inline(always)]
    fn values<S: Simd, const N: usize>(
        &self,
        image: &Image,
        reference: Floats<S>,
        words: &[Words<S>; N],
        channel: usize,
    ) -> [Floats<S>; N] {
        let simd = reference.simd;
        let mut values = image.format.decode(simd, words, channel);
        if self.compares {
            for value in &mut values {
                *value = reference.simd_ge(*value).select(Floats::splat(simd, 1.0), Floats::splat(simd, 0.0));
            }
        }
        values
    }
}

#[inline(always)]
fn words<S: Simd, const N: usize>(simd: S, texels: &Texels, word: usize, chunk: usize) -> [Words<S>; N] {
    let mut words = [Words::splat(simd, 0); N];
    for (words, register) in words.iter_mut().zip(&texels.words[word % 2]) {
        *words = register.load(simd, chunk);
    }
    words
}

/// A `lerp` that keeps out an infinity of no weight.
#[inline(always)]
pub fn mix<S: Simd>(a: Floats<S>, b: Floats<S>, weight: Floats<S>) -> Floats<S> {
    weight.simd_eq(0.0).select(a, lerp(a, b, weight))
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
