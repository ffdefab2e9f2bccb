//! Loads from sixteen places at once. `fearless_simd` has no gather, so this is the engine's only `unsafe` code.

#![allow(unsafe_code)]

use super::*;

/// The word at each index. An index outside `words`, which must not be empty, reads the last one.
#[inline(always)]
pub fn gather<S: Simd>(words: &[[u8; 4]], indices: Ints<S>) -> Words<S> {
    assert!(!words.is_empty());
    let simd = indices.simd;
    let indices = indices.cast_unsigned().min((words.len() - 1).min(i32::MAX as usize) as u32).to_array();
    #[cfg(target_arch = "x86_64")]
    {
        use bytemuck::cast;
        use std::arch::x86_64::{__m256i, __m512i, _mm256_i32gather_epi32, _mm512_i32gather_epi32};

        let base = words.as_ptr().cast();
        if let Some(avx512) = simd.level().as_avx512() {
            let indices: __m512i = Words::load_array(avx512, indices).into();
            // SAFETY: the token proves AVX-512, every index lies within `words`, and a gather needs no alignment.
            let found = unsafe { _mm512_i32gather_epi32::<4>(indices, base) };
            return Words::load_array(simd, Words::simd_from(avx512, found).to_array());
        }
        if simd.level().as_avx2().is_some() {
            let [low, high]: [__m256i; 2] = cast(indices);
            // SAFETY: as above, for AVX2.
            let halves = unsafe { [_mm256_i32gather_epi32::<4>(base, low), _mm256_i32gather_epi32::<4>(base, high)] };
            return Words::load_array(simd, cast(halves));
        }
    }
    Words::from_fn(simd, |lane| u32::from_ne_bytes(words[indices[lane] as usize]))
}
