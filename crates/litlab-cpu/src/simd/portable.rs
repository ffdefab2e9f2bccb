//! AVX2, SSE2 and NEON, through `fearless_simd`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16, u32x16};

use super::backend::methods;
use super::{Chunk, Entries, Floats, ROW, WIDTH, Words, halves};

#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

#[inline(always)]
fn float<S: Simd>(a: u32x16<S>) -> f32x16<S> {
    a.bitcast()
}

const X86: bool = cfg!(target_arch = "x86_64");

impl<S: Simd> super::Simd for Portable<S> {
    type Raw = u32x16<S>;
    type Flags = mask32x16<S>;

    #[inline(always)]
    fn vectorize<Site: Entries, R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return Site::avx2(avx2, kernel);
        }
        self.0.vectorize(kernel)
    }

    methods! {
        self;
        splat(word: u32) -> Self::Raw = u32x16::splat(self.0, word);
        pack(words: Chunk) -> Self::Raw = u32x16::load_array(self.0, words);
        unpack(a: Self::Raw) -> Chunk = a.to_array();

        add_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw = (float(a) + float(b)).bitcast();
        sub_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw = (float(a) - float(b)).bitcast();
        mul_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw = (float(a) * float(b)).bitcast();
        div_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw = (float(a) / float(b)).bitcast();
        mul_add(a: Self::Raw, b: Self::Raw, c: Self::Raw) -> Self::Raw = float(a).mul_add(float(b), float(c)).bitcast();
        min_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw =
            if X86 { float(a).min(float(b)).bitcast() } else { self.less_floats(a, b).select(a, b) };
        max_floats(a: Self::Raw, b: Self::Raw) -> Self::Raw =
            if X86 { float(a).max(float(b)).bitcast() } else { self.less_floats(b, a).select(a, b) };
        sqrt(a: Self::Raw) -> Self::Raw = float(a).sqrt().bitcast();
        floor(a: Self::Raw) -> Self::Raw = float(a).floor().bitcast();
        ceil(a: Self::Raw) -> Self::Raw = float(a).ceil().bitcast();
        trunc(a: Self::Raw) -> Self::Raw = float(a).trunc().bitcast();
        round_ties_even(a: Self::Raw) -> Self::Raw = float(a).round_ties_even().bitcast();
        trunc_to_int(a: Self::Raw) -> Self::Raw = float(a).to_int::<i32x16<S>>().bitcast();
        int_to_float(a: Self::Raw) -> Self::Raw = a.cast_signed().to_float::<f32x16<S>>().bitcast();

        add(a: Self::Raw, b: Self::Raw) -> Self::Raw = a + b;
        sub(a: Self::Raw, b: Self::Raw) -> Self::Raw = a - b;
        mul(a: Self::Raw, b: Self::Raw) -> Self::Raw = a * b;
        and(a: Self::Raw, b: Self::Raw) -> Self::Raw = a & b;
        or(a: Self::Raw, b: Self::Raw) -> Self::Raw = a | b;
        xor(a: Self::Raw, b: Self::Raw) -> Self::Raw = a ^ b;
        shift_left(a: Self::Raw, count: u32) -> Self::Raw = a << count;
        shift_right_signed(a: Self::Raw, count: u32) -> Self::Raw = (a.cast_signed() >> count).bitcast();
        shift_right_unsigned(a: Self::Raw, count: u32) -> Self::Raw = a >> count;
        shift_right_each(a: Self::Raw, counts: Self::Raw) -> Self::Raw = a >> counts;
        min_signed(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.cast_signed().min(b.cast_signed()).bitcast();
        max_signed(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.cast_signed().max(b.cast_signed()).bitcast();
        min_unsigned(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.min(b);
        max_unsigned(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.max(b);

        min_bytes(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.to_bytes().min(b.to_bytes()).bitcast();
        max_bytes(a: Self::Raw, b: Self::Raw) -> Self::Raw = a.to_bytes().max(b.to_bytes()).bitcast();
        saturating_add_bytes(a: Self::Raw, b: Self::Raw) -> Self::Raw =
            a.to_bytes().saturating_add(b.to_bytes()).bitcast();
        nonzero_bytes(a: Self::Raw) -> u64 = !a.to_bytes().simd_eq(0).to_bitmask();

        equal_floats(a: Self::Raw, b: Self::Raw) -> Self::Flags = float(a).simd_eq(float(b));
        less_floats(a: Self::Raw, b: Self::Raw) -> Self::Flags = float(a).simd_lt(float(b));
        less_equal_floats(a: Self::Raw, b: Self::Raw) -> Self::Flags = float(a).simd_le(float(b));
        equal(a: Self::Raw, b: Self::Raw) -> Self::Flags = a.simd_eq(b);
        less_signed(a: Self::Raw, b: Self::Raw) -> Self::Flags = a.cast_signed().simd_lt(b.cast_signed());
        less_unsigned(a: Self::Raw, b: Self::Raw) -> Self::Flags = a.simd_lt(b);

        flags(bits: u16) -> Self::Flags = mask32x16::from_bitmask(self.0, bits.into());
        bits(flags: Self::Flags) -> u16 = flags.to_bitmask() as u16;
        any(flags: Self::Flags) -> bool = flags.any_true();
        all(flags: Self::Flags) -> bool = flags.all_true();
        select(flags: Self::Flags, a: Self::Raw, b: Self::Raw) -> Self::Raw = flags.select(a, b);

        compress(a: Self::Raw, flags: Self::Flags) -> Self::Raw = a.compress(flags);
        expand(a: Self::Raw, flags: Self::Flags) -> Self::Raw = a.expand(flags);
        interleave(a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2] = a.interleave(b).into();
        deinterleave(a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2] = a.deinterleave(b).into();
    }

    #[inline(always)]
    fn fused_mul_add(self, a: Self::Raw, b: Self::Raw, c: Self::Raw) -> Self::Raw {
        if X86 && S::u32s::LEN == 4 {
            emulate_fused(a, b, c)
        } else {
            float(a).mul_add_precise(float(b), float(c)).bitcast()
        }
    }

    #[inline(always)]
    fn round_to_int(self, a: Self::Raw) -> Self::Raw {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return self.pack(avx2::round_to_int(avx2, a.to_array()));
        }
        self.trunc_to_int(self.round_ties_even(a))
    }

    #[inline(always)]
    fn half_to_float(self, a: Self::Raw) -> Self::Raw {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return self.pack(avx2::half_to_float(avx2, a.to_array()));
        }
        halves::decode(Words::from_raw(self, a)).raw
    }

    #[inline(always)]
    fn float_to_half(self, a: Self::Raw) -> Self::Raw {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return self.pack(avx2::float_to_half(avx2, a.to_array()));
        }
        halves::encode(Floats::from_raw(self, a)).raw
    }

    #[inline(always)]
    fn permute(self, a: Self::Raw, indices: Self::Raw) -> Self::Raw {
        let (words, mut found) = (a.to_array(), indices.to_array());
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return self.pack(avx2::permute(avx2, words, found));
        }
        for word in &mut found {
            *word = words[*word as usize % WIDTH];
        }
        self.pack(found)
    }

    #[inline(always)]
    fn look_up(self, row: &[u32; ROW], indices: Self::Raw) -> Self::Raw {
        let mut found = indices.to_array();
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.0.level().as_avx2() {
            return self.pack(avx2::look_up(avx2, *row, found));
        }
        for word in &mut found {
            *word = row[*word as usize % ROW];
        }
        self.pack(found)
    }
}

#[inline(never)]
fn emulate_fused<S: Simd>(a: u32x16<S>, b: u32x16<S>, c: u32x16<S>) -> u32x16<S> {
    float(a).mul_add_precise(float(b), float(c)).bitcast()
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use crate::simd::{Chunk, ROW};

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn round_to_int(_simd: Avx2, floats: Chunk) -> Chunk {
            let [low, high]: [__m256; 2] = cast(floats);
            cast([_mm256_cvtps_epi32(low), _mm256_cvtps_epi32(high)])
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn look_up(_simd: Avx2, row: [u32; ROW], indices: Chunk) -> Chunk {
            let [low, high]: [__m256i; 2] = cast(indices);
            cast([_mm256_permutevar8x32_epi32(cast(row), low), _mm256_permutevar8x32_epi32(cast(row), high)])
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute(_simd: Avx2, words: Chunk, indices: Chunk) -> Chunk {
            let ([low, high], mut halves): ([__m256; 2], [__m256i; 2]) = (cast(words), cast(indices));
            for half in &mut halves {
                let (low, high) = (_mm256_permutevar8x32_ps(low, *half), _mm256_permutevar8x32_ps(high, *half));
                *half = cast(_mm256_blendv_ps(low, high, cast(_mm256_slli_epi32::<28>(*half))));
            }
            cast(halves)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn half_to_float(_simd: Avx2, halves: Chunk) -> Chunk {
            let ([low, high], bits): ([__m256i; 2], _) = (cast(halves), _mm256_set1_epi32(0xffff));
            let packed = _mm256_packus_epi32(_mm256_and_si256(low, bits), _mm256_and_si256(high, bits));
            let [low, high]: [__m128i; 2] = cast(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed));
            cast([_mm256_cvtph_ps(low), _mm256_cvtph_ps(high)])
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn float_to_half(_simd: Avx2, floats: Chunk) -> Chunk {
            let mut halves: [__m256i; 2] = cast(floats);
            for half in &mut halves {
                *half = _mm256_cvtepu16_epi32(_mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(cast(*half)));
            }
            cast(halves)
        }
    );
}
