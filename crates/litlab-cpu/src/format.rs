//! Conversions between floats and the words that textures and targets store.

use std::sync::LazyLock;

use litlab_frame::TargetFormat;
use litlab_frame::color::srgb_to_linear;

use crate::simd::*;

pub type Color<S> = [Floats<S>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Unorm,
    Srgb,
    /// Red and green in one word, blue and alpha in a second.
    Half,
    Depth,
}

impl From<TargetFormat> for Format {
    fn from(format: TargetFormat) -> Self {
        match format {
            TargetFormat::Rgba8 => Self::Unorm,
            TargetFormat::Rgba8Srgb => Self::Srgb,
            TargetFormat::Rgba16Float => Self::Half,
            TargetFormat::Depth | TargetFormat::DepthStencil => Self::Depth,
        }
    }
}

impl Format {
    /// The words of one texel.
    #[inline(always)]
    pub fn words(self) -> usize {
        if self == Self::Half { 2 } else { 1 }
    }

    /// For each word, the bits of the chosen channels.
    pub fn channel_bits(self, channels: [bool; 4]) -> [u32; 2] {
        let width = 8 * self.words();
        let chosen = (0..4).filter(|&channel| channels[channel]);
        let bits = chosen.fold(0_u64, |bits, channel| bits | ((1 << width) - 1) << (channel * width));
        [bits as u32, (bits >> 32) as u32]
    }

    /// Which word holds a channel.
    #[inline(always)]
    pub fn word_of(self, channel: usize) -> usize {
        usize::from(self == Self::Half && channel >= 2)
    }

    /// One channel from each of several vectors of the words that hold it.
    #[inline(always)]
    pub fn decode<S: Simd, const N: usize>(self, simd: S, words: &[Words<S>; N], channel: usize) -> [Floats<S>; N] {
        let mut values = [Floats::splat(simd, if channel == 3 { 1.0 } else { 0.0 }); N];
        macro_rules! each {
            ($word:ident => $value:expr) => {
                for (value, &$word) in values.iter_mut().zip(words) {
                    *value = $value;
                }
            };
        }
        let channel = channel as u32;
        match self {
            Self::Srgb if channel < 3 => each!(word => decode_srgb(decode_byte(word >> (8 * channel)))),
            Self::Unorm | Self::Srgb => each!(word => decode_byte(word >> (8 * channel))),
            Self::Half => each!(word => decode_half(word >> (channel % 2 * 16))),
            Self::Depth if channel == 0 => each!(word => word.bitcast()),
            Self::Depth => {}
        }
        values
    }

    #[inline(always)]
    pub fn unpack<S: Simd>(self, simd: S, words: [Words<S>; 2]) -> Color<S> {
        let [red] = self.decode(simd, &[words[0]], 0);
        let [green] = self.decode(simd, &[words[0]], 1);
        let [blue] = self.decode(simd, &[words[self.word_of(2)]], 2);
        let [alpha] = self.decode(simd, &[words[self.word_of(3)]], 3);
        [red, green, blue, alpha]
    }

    #[inline(always)]
    pub fn pack<S: Simd>(self, [r, g, b, a]: Color<S>) -> [Words<S>; 2] {
        match self {
            Self::Unorm => [encode_byte(r) | encode_byte(g) << 8 | encode_byte(b) << 16 | encode_byte(a) << 24; 2],
            Self::Srgb => [encode_srgb(r) | encode_srgb(g) << 8 | encode_srgb(b) << 16 | encode_byte(a) << 24; 2],
            Self::Half => [encode_half(r) | encode_half(g) << 16, encode_half(b) | encode_half(a) << 16],
            Self::Depth => [r.bitcast(); 2],
        }
    }
}

#[inline(always)]
fn decode_byte<S: Simd>(word: Words<S>) -> Floats<S> {
    (word & 0xff).cast_signed().to_float::<Floats<S>>() * (1.0 / 255.0)
}

#[inline(always)]
fn encode_byte<S: Simd>(value: Floats<S>) -> Words<S> {
    (saturate(value) * 255.0 + 0.5).to_int::<Ints<S>>().cast_unsigned()
}

/// Within 4 parts in 10^4 of the curve, a twentieth of a level at worst, and exact at 0 and 1. A table would cost
/// three gathers for every texel.
#[inline(always)]
fn decode_srgb<S: Simd>(x: Floats<S>) -> Floats<S> {
    let slope = (((x * 0.106_761_61 - 0.244_037_09) * x + 0.455_126_45) * x + 0.965_454_9) * x + 0.999_108_5;
    x.simd_le(0.04045).select(x * (1.0 / 12.92), (x - 1.0) * slope + 1.0)
}

/// Everything below this encodes as 0.
const SRGB_FLOOR: f32 = 1.0 / 8192.0;

/// Floats that share their top 16 bits span less than one sRGB level. The entry for them has the lower level in its
/// top half, and in its bottom half whatever makes their low 16 bits carry at the next level's threshold.
static SRGB_LEVELS: LazyLock<Vec<[u8; 4]>> = LazyLock::new(|| {
    let threshold = |level: u32| srgb_to_linear((level as f32 + 0.5) / 255.0).to_bits();
    let (mut level, mut next) = (0, threshold(0));
    let entry = |top: u32| {
        if next <= top << 16 {
            level += 1;
            next = threshold(level);
        }
        (level << 16 | ((top + 1) << 16).saturating_sub(next)).to_ne_bytes()
    };
    (SRGB_FLOOR.to_bits() >> 16..=1_f32.to_bits() >> 16).map(entry).collect()
});

#[inline(always)]
fn encode_srgb<S: Simd>(value: Floats<S>) -> Words<S> {
    let bits = clamp(value, SRGB_FLOOR, 1.0).to_bits() - SRGB_FLOOR.to_bits();
    (gather(&SRGB_LEVELS, (bits >> 16).cast_signed()) + (bits & 0xffff)) >> 16
}

/// The difference between the exponent biases of a float and a half, in a float's exponent field.
const HALF_REBIAS: u32 = (127 - 15) << 23;
const SMALLEST_NORMAL_HALF: f32 = 1.0 / 16384.0;

/// From the low 16 bits.
#[inline(always)]
fn decode_half<S: Simd>(word: Words<S>) -> Floats<S> {
    let magnitude = word & 0x7fff;
    let normal = (magnitude << 13) + HALF_REBIAS;
    let subnormal = magnitude.cast_signed().to_float::<Floats<S>>() * (SMALLEST_NORMAL_HALF / 1024.0);
    let finite = magnitude.cast_signed().simd_lt(0x400).select(subnormal.to_bits(), normal);
    let unsigned = magnitude.cast_signed().simd_lt(0x7c00).select(finite, normal + HALF_REBIAS);
    (unsigned | (word & 0x8000) << 16).bitcast()
}

/// Rounds to the nearest even. Every NaN becomes the same one, since processors disagree on their signs.
#[inline(always)]
fn encode_half<S: Simd>(value: Floats<S>) -> Words<S> {
    let (magnitude, bits) = (value.abs(), value.abs().to_bits());
    // Beside 0.5, a float's last place is worth as much as a subnormal half's.
    let subnormal = (magnitude + 0.5).to_bits() - 0.5_f32.to_bits();
    let normal = ((bits - HALF_REBIAS + 0xfff + ((bits >> 13) & 1)) >> 13).min(0x7c00);
    let unsigned = magnitude.simd_lt(SMALLEST_NORMAL_HALF).select(subnormal, normal);
    value.is_nan().select(Words::splat(value.simd, 0x7e00), unsigned | (value.to_bits() >> 16) & 0x8000)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;
    use half::f16;
    use litlab_frame::color::{from_byte, linear_to_srgb};

    use super::*;

    fn encode(format: Format, value: f32) -> u32 {
        dispatch!(Level::baseline(), simd => format.pack([Floats::splat(simd, value); 4])[0][0])
    }

    fn decode(format: Format, word: u32) -> f32 {
        dispatch!(Level::baseline(), simd => format.decode(simd, &[Words::splat(simd, word)], 0)[0][0])
    }

    #[test]
    fn halves_convert_as_the_half_crate_does() {
        for half in (0..=u16::MAX).map(f16::from_bits) {
            let decoded = decode(Format::Half, half.to_bits().into());
            assert!(decoded.to_bits() == half.to_f32().to_bits() || (decoded.is_nan() && half.is_nan()));
        }
        for value in (0..=u32::MAX).step_by(0x3000).map(f32::from_bits).filter(|value| !value.is_nan()) {
            assert_eq!(encode(Format::Half, value) as u16, f16::from_f32(value).to_bits(), "{value}");
        }
    }

    #[test]
    fn srgb_follows_the_curve() {
        for byte in 0..=255 {
            let (decoded, exact) = (decode(Format::Srgb, byte.into()), srgb_to_linear(from_byte(byte)));
            assert!((decoded - exact).abs() <= exact * 4.2e-4, "{byte}");
            assert_eq!(encode(Format::Srgb, decoded) as u8, byte);
        }
        for value in (0..=1_f32.to_bits()).step_by(4001).map(f32::from_bits) {
            let level = f32::from(encode(Format::Srgb, value) as u8);
            assert!((level - linear_to_srgb(value) * 255.0).abs() < 0.5001, "{value}");
        }
    }
}
