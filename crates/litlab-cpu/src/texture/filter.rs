//! Filtering within one mip level.

use litlab_frame::{Dimension, Filter, Wrap};

use super::address::Texels;
use super::view::{Image, View};
use super::{Chunks, Colors, FRACTION_BITS, Points, fraction, rows};
use crate::format::{Format, byte, decode_srgb};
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
            let (mut between, mut is_one_cell) = (false, true);
            for (axis, position) in texels.positions[..axes].iter_mut().enumerate() {
                let spread = self.locate(simd, image, axis, points, position);
                (between, is_one_cell) = (between | spread.is_between, is_one_cell & spread.is_one_cell);
            }
            let is_flat = self.view.dimension == Dimension::D2;
            if is_one_cell
                && self.taps == Taps::Linear
                && !is_volume
                && !self.compares
                && (is_flat || has_one_slice(simd, points))
            {
                // Past a clamped edge, or in a small mip level, the whole batch reads the same four texels.
                self.read_square(simd, image, (&points.slice, points.chunks & points.chunks.wrapping_neg()), texels);
                self.mix_one_cell(simd, image, points.chunks, texels, to);
            } else if let Taps::Gather(channel) = self.taps {
                self.read_square(simd, image, (&points.slice, points.chunks), texels);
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

    /// Mixes one texel, or a square of four. A texel of no weight makes no difference at all.
    #[inline(never)]
    fn mix<S: Simd, const N: usize>(&self, simd: S, image: &Image, points: &Points, texels: &Texels, to: &mut Colors) {
        kernel!(simd, {
            let is_bytes = matches!(image.format, Format::Unorm | Format::Srgb) && !self.compares;
            for chunk in set_bits(points.chunks) {
                let [x, y, _] = &texels.positions;
                let (across, down) = (fraction(x.ints(simd, chunk)), fraction(y.ints(simd, chunk)));
                if is_bytes {
                    let words = words::<S, N>(simd, texels, 0, chunk);
                    let weights = if N == 1 { [Floats::splat(simd, 1.0); 4] } else { weights(across, down) };
                    macro_rules! channels {
                        ($($channel:literal)*) => {$(
                            if self.channels >> $channel & 1 != 0 {
                                to[$channel].store(chunk, mix_bytes(image.format, &words, &weights, $channel));
                            }
                        )*};
                    }
                    channels!(0 1 2 3);
                    continue;
                }
                for channel in set_bits(self.channels) {
                    let words = words::<S, N>(simd, texels, image.format.word_of(channel), chunk);
                    let value = match self.values(image, points.reference.floats(simd, chunk), &words, channel)[..] {
                        [a, b, c, d] => mix(mix(a, b, across), mix(c, d, across), down),
                        ref single => single[0],
                    };
                    to[channel % 4].store(chunk, value);
                }
            }
        });
    }

    /// The same for a square that all lanes share, and that the first chunk has read.
    #[inline(never)]
    fn mix_one_cell<S: Simd>(&self, simd: S, image: &Image, chunks: Chunks, texels: &Texels, to: &mut Colors) {
        kernel!(simd, {
            let ([x, y, _], format) = (&texels.positions, image.format);
            for channel in set_bits(self.channels) {
                let words = words::<S, 4>(simd, texels, format.word_of(channel), chunks.trailing_zeros() as usize);
                let ([a, b, c, d], to) = (format.decode(simd, &words, channel), &mut to[channel % 4]);
                for chunk in set_bits(chunks) {
                    let (across, down) = (fraction(x.ints(simd, chunk)), fraction(y.ints(simd, chunk)));
                    to.store(
                        chunk,
                        match format {
                            Format::Unorm | Format::Srgb => {
                                mix_bytes(format, &words, &weights(across, down), channel as u32)
                            }
                            _ => mix(mix(a, b, across), mix(c, d, across), down),
                        },
                    );
                }
            }
        })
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
fn has_one_slice<S: Simd>(simd: S, points: &Points) -> bool {
    let (first, mut same) =
        (points.slice.0[points.chunks.trailing_zeros() as usize % CHUNKS * WIDTH], Mask::splat(simd, true));
    for chunk in set_bits(points.chunks) {
        same &= points.slice.load(simd, chunk).simd_eq(first);
    }
    same.all_true()
}

/// Those of a square's texels, row after row.
#[inline(always)]
fn weights<S: Simd>(across: Floats<S>, down: Floats<S>) -> [Floats<S>; 4] {
    let both = across * down;
    [(Floats::splat(across.simd, 1.0) - across) - (down - both), across - both, down - both, both]
}

/// A weight has 16 bits and a byte 8, so their products and the sums of those are exact.
#[inline(always)]
fn mix_bytes<S: Simd, const N: usize>(
    format: Format,
    words: &[Words<S>; N],
    weights: &[Floats<S>; 4],
    channel: u32,
) -> Floats<S> {
    if format == Format::Srgb && channel < 3 {
        let mut sum = decode_srgb(byte(words[0], channel)) * weights[0];
        for corner in 1..N {
            sum = decode_srgb(byte(words[corner], channel)).fused_mul_add(weights[corner], sum);
        }
        return sum;
    }
    // A byte that stays in its place is only a power of two too large.
    let (shift, place) = if channel == 3 { (24, 0) } else { (0, 8 * channel) };
    let mut sum = Floats::splat(words[0].simd, 0.0);
    for (corner, &word) in words.iter().enumerate() {
        let byte = (word >> shift & 0xff_u32 << place).cast_signed().to_float();
        sum = if corner == 0 { byte * weights[0] } else { byte.mul_add(weights[corner], sum) };
    }
    sum * f32::from_bits((1.0_f32 / 255.0).to_bits() - (place << 23))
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
