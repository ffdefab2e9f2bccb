//! Conversions between floats and the words that textures and targets store.

use litlab_frame::TargetFormat;

use crate::simd::*;

pub type Color<S> = [Floats<S>; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Unorm,
    Srgb,
    /// Red and green in one word, blue and alpha in a second.
    Half,
    /// In two words, as is `Srgb16`. No target has either.
    Unorm16,
    Srgb16,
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
        if matches!(self, Self::Half | Self::Unorm16 | Self::Srgb16) { 2 } else { 1 }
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
        usize::from(self.words() == 2 && channel >= 2)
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
            Self::Srgb if channel < 3 => each!(word => decode_srgb(byte(word, channel))),
            Self::Unorm | Self::Srgb => each!(word => byte(word, channel) * (1.0 / 255.0)),
            Self::Half => each!(word => Floats::from_half(word >> (channel % 2 * 16))),
            Self::Srgb16 if channel < 3 => each!(word => decode_srgb(short(word, channel) / 257.0)),
            Self::Unorm16 | Self::Srgb16 => each!(word => short(word, channel) / 65_535.0),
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
            Self::Unorm16 | Self::Srgb16 => unreachable!("only targets are written"),
            Self::Depth => [r.bitcast(); 2],
        }
    }
}

/// One of a word's four bytes.
#[inline(always)]
pub fn byte<S: Simd>(word: Words<S>, channel: u32) -> Floats<S> {
    (word >> (8 * channel) & 0xff).cast_signed().to_float()
}

/// The half of a word that holds a channel.
#[inline(always)]
fn short<S: Simd>(word: Words<S>, channel: u32) -> Floats<S> {
    (word >> (channel % 2 * 16) & 0xffff).cast_signed().to_float()
}

#[inline(always)]
fn encode_byte<S: Simd>(value: Floats<S>) -> Words<S> {
    (saturate(value) * 255.0 + 0.5).to_int().to_bits()
}

/// Within 4 parts in 10^4 of the curve, a twentieth of a level at worst, and exact at 0 and 1. A table would cost
/// three gathers for every texel.
#[inline(always)]
pub fn decode_srgb<S: Simd>(byte: Floats<S>) -> Floats<S> {
    const SLOPE: [f32; 5] = [0.999_108_5, 0.965_454_9, 0.455_126_45, -0.244_037_09, 0.106_761_61];
    let term = |power: usize| SLOPE[power] / 255_u64.pow(power as u32 + 1) as f32;
    let mut slope = Floats::splat(byte.simd, term(4));
    for power in (0..4).rev() {
        slope = slope.fused_mul_add(byte, term(power));
    }
    byte.simd_le(0.04045 * 255.0).select(byte * (1.0 / 12.92 / 255.0), (byte - 255.0).fused_mul_add(slope, 1.0))
}

/// Within a thousandth of a level of the curve, before rounding.
#[inline(always)]
fn encode_srgb<S: Simd>(value: Floats<S>) -> Words<S> {
    // A float's 1/2.4th power is that of its mantissa, times that of its power of two.
    const OF_MANTISSA: [f32; 6] =
        [0.378_249_17, 0.946_032_17, -0.482_285_2, 0.202_089_76, -0.049_227_59, 0.005_143_488_3];
    const OF_EXPONENT: [f32; WIDTH] = {
        let (mut levels, mut level, mut exponent) = ([0.0; WIDTH], 1.055 * 255.0_f64, WIDTH);
        while exponent > 0 {
            exponent -= 1;
            levels[exponent] = level as f32;
            level *= 0.749_153_538_438_340_8;
        }
        levels
    };
    let (simd, x) = (value.simd, saturate(value));
    let mantissa = Floats::from_bits(x.to_bits() & 0x7f_ffff | 1_f32.to_bits());
    let mut power = Floats::splat(simd, OF_MANTISSA[5]);
    for term in (0..5).rev() {
        power = power.fused_mul_add(mantissa, OF_MANTISSA[term]);
    }
    let curve =
        power.fused_mul_add(Floats::load_array(simd, OF_EXPONENT).permute(x.to_bits() >> 23), 0.5 - 0.055 * 255.0);
    x.simd_le(0.003_130_8).select(x * (12.92 * 255.0) + 0.5, curve).to_int().to_bits()
}

/// Every NaN becomes the same one, since processors disagree on their signs.
#[inline(always)]
fn encode_half<S: Simd>(value: Floats<S>) -> Words<S> {
    value.is_nan().select(Words::splat(value.simd, 0x7e00), value.to_half())
}

#[cfg(test)]
mod tests {
    use half::f16;
    use litlab_frame::color::{from_byte, linear_to_srgb, srgb_to_linear};

    use super::*;

    /// What every instruction set agrees on.
    fn agreed(result: impl Fn(Level) -> u32) -> u32 {
        let first = result(Level::baseline());
        for level in Level::avx2().into_iter().chain([Level::widest()]) {
            assert!(result(level) == first || f32::from_bits(first).is_nan() && f32::from_bits(result(level)).is_nan());
        }
        first
    }

    fn encode(format: Format, value: f32) -> u32 {
        agreed(|level| dispatch!(level, simd => format.pack([Floats::splat(simd, value); 4])[0].lane(0)))
    }

    fn decode(format: Format, word: u32) -> f32 {
        let first =
            |level: Level| dispatch!(level, simd => format.decode(simd, &[Words::splat(simd, word)], 0)[0].lane(0));
        f32::from_bits(agreed(|level| first(level).to_bits()))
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
            assert!((level - linear_to_srgb(value) * 255.0).abs() < 0.501, "{value}");
        }
    }
}
