//! From the words of the texels around each position to its colour. A texel of no weight makes no difference at all.

use super::address::Texels;
use super::filter::Filtering;
use super::view::Image;
use super::{Chunks, Colors, Points, fraction};
use crate::format::{Format, byte, decode_srgb};
use crate::simd::*;

impl Filtering<'_> {
    /// Mixes one texel, or a square of four.
    #[inline(never)]
    pub fn mix<S: Simd, const N: usize>(
        &self,
        simd: S,
        image: &Image,
        points: &Points,
        texels: &Texels,
        to: &mut Colors,
    ) {
        kernel!(simd, {
            // Each format gets a loop of its own, or else the compiler works out both and chooses.
            match image.format {
                Format::Unorm if !self.compares => {
                    return self.mix_bytes::<S, N, false>(simd, points.chunks, texels, to);
                }
                Format::Srgb if !self.compares => return self.mix_bytes::<S, N, true>(simd, points.chunks, texels, to),
                _ => {}
            }
            for channel in set_bits(self.channels) {
                for chunk in set_bits(points.chunks) {
                    let words = words::<S, N>(simd, texels, image.format.word_of(channel), chunk);
                    let value = match self.values(image, points.reference.floats(simd, chunk), &words, channel)[..] {
                        [a, b, c, d] => mix_square(&[a, b, c, d], fractions(simd, texels, chunk)),
                        ref single => single[0],
                    };
                    to[channel % 4].store(chunk, value);
                }
            }
        })
    }

    #[inline(always)]
    fn mix_bytes<S: Simd, const N: usize, const SRGB: bool>(
        &self,
        simd: S,
        chunks: Chunks,
        texels: &Texels,
        to: &mut Colors,
    ) {
        for chunk in set_bits(chunks) {
            let words = words::<S, N>(simd, texels, 0, chunk);
            let weights = if N == 1 { [Floats::splat(simd, 1.0); 4] } else { weights(fractions(simd, texels, chunk)) };
            macro_rules! channels {
                ($($channel:literal)*) => {$(
                    if self.channels >> $channel & 1 != 0 {
                        to[$channel].store(chunk, Bytes::decode(&words, $channel, SRGB).weigh(&weights));
                    }
                )*};
            }
            channels!(0 1 2 3);
        }
    }

    /// Mixes a square that all lanes share, and that the first chunk has read.
    #[inline(never)]
    pub fn mix_one_cell<S: Simd>(&self, simd: S, format: Format, chunks: Chunks, texels: &Texels, to: &mut Colors) {
        kernel!(simd, {
            for channel in set_bits(self.channels) {
                let words = words::<S, 4>(simd, texels, format.word_of(channel), chunks.trailing_zeros() as usize);
                let to = &mut to[channel % 4];
                if matches!(format, Format::Unorm | Format::Srgb) {
                    let bytes = Bytes::decode(&words, channel as u32, format == Format::Srgb);
                    for chunk in set_bits(chunks) {
                        to.store(chunk, bytes.weigh(&weights(fractions(simd, texels, chunk))));
                    }
                } else {
                    let values = format.decode(simd, &words, channel);
                    for chunk in set_bits(chunks) {
                        to.store(chunk, mix_square(&values, fractions(simd, texels, chunk)));
                    }
                }
            }
        })
    }

    #[inline(always)]
    pub fn values<S: Simd, const N: usize>(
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

/// One channel of texels that have a byte for it.
struct Bytes<S: Simd, const N: usize> {
    values: [Floats<S>; N],
    /// What is still to be multiplied by, unless they were sRGB and are now linear.
    scale: Option<f32>,
}

impl<S: Simd, const N: usize> Bytes<S, N> {
    #[inline(always)]
    fn decode(words: &[Words<S>; N], channel: u32, is_srgb: bool) -> Self {
        // A byte that stays in its place is only a power of two too large.
        let ((shift, place), is_srgb) = (if channel == 3 { (24, 0) } else { (0, 8 * channel) }, is_srgb && channel < 3);
        let mut values = [Floats::splat(words[0].simd, 0.0); N];
        for (value, &word) in values.iter_mut().zip(words) {
            *value = if is_srgb {
                decode_srgb(byte(word, channel))
            } else {
                (word >> shift & 0xff_u32 << place).cast_signed().to_float()
            };
        }
        Self { values, scale: (!is_srgb).then_some(1.0 / 255.0 / (1 << place) as f32) }
    }

    /// A weight has 16 bits and a byte 8, so their products and the sums of those are exact.
    #[inline(always)]
    fn weigh(&self, weights: &[Floats<S>; 4]) -> Floats<S> {
        let mut sum = self.values[0] * weights[0];
        for (&value, &weight) in self.values[1..].iter().zip(&weights[1..]) {
            sum = if self.scale.is_some() { value.mul_add(weight, sum) } else { value.fused_mul_add(weight, sum) };
        }
        if let Some(scale) = self.scale { sum * scale } else { sum }
    }
}

/// How far each position lies across its square, and down it.
#[inline(always)]
fn fractions<S: Simd>(simd: S, texels: &Texels, chunk: usize) -> [Floats<S>; 2] {
    [fraction(texels.positions[0].ints(simd, chunk)), fraction(texels.positions[1].ints(simd, chunk))]
}

/// Those of a square's texels, row after row.
#[inline(always)]
fn weights<S: Simd>([across, down]: [Floats<S>; 2]) -> [Floats<S>; 4] {
    let both = across * down;
    [(Floats::splat(across.simd, 1.0) - across) - (down - both), across - both, down - both, both]
}

#[inline(always)]
fn mix_square<S: Simd>(&[a, b, c, d]: &[Floats<S>; 4], [across, down]: [Floats<S>; 2]) -> Floats<S> {
    mix(mix(a, b, across), mix(c, d, across), down)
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
