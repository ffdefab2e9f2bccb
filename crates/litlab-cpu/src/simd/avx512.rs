//! AVX-512 as Skylake has it. `fearless_simd` asks for Ice Lake's, which many servers lack.
//!
//! An [`Avx512`] exists only once the processor is known to have these instructions, which is all that they need.
//! None of them touches memory.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::backend::methods;
use super::{Chunk, Entries, ROW, Simd, WIDTH, Words, lane_numbers};

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    /// These are the features that [`super::kernel!`] enables.
    pub fn detect() -> Option<Self> {
        macro_rules! has {
            ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
        }
        has!("avx512f" "avx512bw" "avx512dq" "avx512vl" "fma" "bmi1" "bmi2" "lzcnt" "popcnt").then_some(Self(()))
    }
}

/// Calls an intrinsic that takes and gives floats.
macro_rules! floats {
    ($intrinsic:expr, $($a:expr),+) => {
        unsafe { _mm512_castps_si512($intrinsic($(_mm512_castsi512_ps($a)),+)) }
    };
}

macro_rules! compare_floats {
    ($predicate:ident, $a:ident, $b:ident) => {
        unsafe { _mm512_cmp_ps_mask::<$predicate>(_mm512_castsi512_ps($a), _mm512_castsi512_ps($b)) }
    };
}

impl Simd for Avx512 {
    type Raw = __m512i;
    type Flags = u16;

    #[inline(always)]
    fn vectorize<Site: Entries, R>(self, kernel: impl FnOnce() -> R) -> R {
        Site::avx512(self, kernel)
    }

    methods! {
        self;
        splat(word: u32) -> __m512i = unsafe { _mm512_set1_epi32(word as i32) };
        pack(words: Chunk) -> __m512i = unsafe { transmute::<Chunk, __m512i>(words) };
        unpack(a: __m512i) -> Chunk = unsafe { transmute::<__m512i, Chunk>(a) };

        add_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_add_ps, a, b);
        sub_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_sub_ps, a, b);
        mul_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_mul_ps, a, b);
        div_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_div_ps, a, b);
        mul_add(a: __m512i, b: __m512i, c: __m512i) -> __m512i = floats!(_mm512_fmadd_ps, a, b, c);
        fused_mul_add(a: __m512i, b: __m512i, c: __m512i) -> __m512i = self.mul_add(a, b, c);
        min_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_min_ps, a, b);
        max_floats(a: __m512i, b: __m512i) -> __m512i = floats!(_mm512_max_ps, a, b);
        sqrt(a: __m512i) -> __m512i = floats!(_mm512_sqrt_ps, a);
        floor(a: __m512i) -> __m512i = floats!(_mm512_roundscale_ps::<_MM_FROUND_TO_NEG_INF>, a);
        ceil(a: __m512i) -> __m512i = floats!(_mm512_roundscale_ps::<_MM_FROUND_TO_POS_INF>, a);
        trunc(a: __m512i) -> __m512i = floats!(_mm512_roundscale_ps::<_MM_FROUND_TO_ZERO>, a);
        round_ties_even(a: __m512i) -> __m512i = floats!(_mm512_roundscale_ps::<_MM_FROUND_TO_NEAREST_INT>, a);
        trunc_to_int(a: __m512i) -> __m512i = unsafe { _mm512_cvttps_epi32(_mm512_castsi512_ps(a)) };
        round_to_int(a: __m512i) -> __m512i = unsafe { _mm512_cvtps_epi32(_mm512_castsi512_ps(a)) };
        int_to_float(a: __m512i) -> __m512i = unsafe { _mm512_castps_si512(_mm512_cvtepi32_ps(a)) };
        half_to_float(a: __m512i) -> __m512i = unsafe { _mm512_castps_si512(_mm512_cvtph_ps(_mm512_cvtepi32_epi16(a))) };
        float_to_half(a: __m512i) -> __m512i =
            unsafe { _mm512_cvtepu16_epi32(_mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(_mm512_castsi512_ps(a))) };

        add(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_add_epi32(a, b) };
        sub(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_sub_epi32(a, b) };
        mul(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_mullo_epi32(a, b) };
        and(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_and_epi32(a, b) };
        or(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_or_epi32(a, b) };
        xor(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_xor_epi32(a, b) };
        shift_left(a: __m512i, count: u32) -> __m512i = unsafe { _mm512_sllv_epi32(a, self.splat(count)) };
        shift_right_signed(a: __m512i, count: u32) -> __m512i = unsafe { _mm512_srav_epi32(a, self.splat(count)) };
        shift_right_unsigned(a: __m512i, count: u32) -> __m512i = unsafe { _mm512_srlv_epi32(a, self.splat(count)) };
        shift_right_each(a: __m512i, counts: __m512i) -> __m512i = unsafe { _mm512_srlv_epi32(a, counts) };
        min_signed(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_min_epi32(a, b) };
        max_signed(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_max_epi32(a, b) };
        min_unsigned(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_min_epu32(a, b) };
        max_unsigned(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_max_epu32(a, b) };

        min_bytes(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_min_epu8(a, b) };
        max_bytes(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_max_epu8(a, b) };
        saturating_add_bytes(a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_adds_epu8(a, b) };
        nonzero_bytes(a: __m512i) -> u64 = unsafe { _mm512_test_epi8_mask(a, a) };

        equal_floats(a: __m512i, b: __m512i) -> u16 = compare_floats!(_CMP_EQ_OQ, a, b);
        less_floats(a: __m512i, b: __m512i) -> u16 = compare_floats!(_CMP_LT_OQ, a, b);
        less_equal_floats(a: __m512i, b: __m512i) -> u16 = compare_floats!(_CMP_LE_OQ, a, b);
        equal(a: __m512i, b: __m512i) -> u16 = unsafe { _mm512_cmpeq_epi32_mask(a, b) };
        less_signed(a: __m512i, b: __m512i) -> u16 = unsafe { _mm512_cmplt_epi32_mask(a, b) };
        less_unsigned(a: __m512i, b: __m512i) -> u16 = unsafe { _mm512_cmplt_epu32_mask(a, b) };

        flags(bits: u16) -> u16 = bits;
        bits(flags: u16) -> u16 = flags;
        any(flags: u16) -> bool = flags != 0;
        all(flags: u16) -> bool = flags == u16::MAX;
        select(flags: u16, a: __m512i, b: __m512i) -> __m512i = unsafe { _mm512_mask_blend_epi32(flags, b, a) };

        compress(a: __m512i, flags: u16) -> __m512i = unsafe { _mm512_maskz_compress_epi32(flags, a) };
        expand(a: __m512i, flags: u16) -> __m512i = unsafe { _mm512_maskz_expand_epi32(flags, a) };
        permute(a: __m512i, indices: __m512i) -> __m512i = unsafe { _mm512_permutexvar_epi32(indices, a) };
        look_up(row: &[u32; ROW], indices: __m512i) -> __m512i =
            self.permute(unsafe { _mm512_zextsi256_si512(bytemuck::cast(*row)) }, indices);
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let lanes = lane_numbers(self).to_bits();
        let front = lanes >> 1 | (lanes & 1) << WIDTH.ilog2();
        [self.pick(a, b, front), self.pick(a, b, front + WIDTH as u32 / 2)]
    }

    #[inline(always)]
    fn deinterleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let even = lane_numbers(self).to_bits() << 1;
        [self.pick(a, b, even), self.pick(a, b, even + 1)]
    }
}

impl Avx512 {
    /// Indices from 16 up name the lanes of `b`.
    #[inline(always)]
    fn pick(self, a: __m512i, b: __m512i, indices: Words<Self>) -> __m512i {
        unsafe { _mm512_permutex2var_epi32(a, indices.raw, b) }
    }
}
