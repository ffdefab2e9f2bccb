//! Loads from a different place for each lane.
//!
//! The processors' own gathers are slower than plain loads on AMD's, and on Intel's since their microcode was mended.
//! These loops stay out of every kernel, so that the compiler cannot turn them into gathers either.

use super::*;

/// For each flagged chunk, the word at each index.
#[inline(never)]
pub fn gather_chunks(words: &[[u8; 4]], indices: &[Chunk], chunks: u8, to: &mut [Chunk]) {
    for chunk in set_bits(chunks) {
        for (to, &index) in to[chunk].iter_mut().zip(&indices[chunk]) {
            *to = u32::from_ne_bytes(words[index as usize]);
        }
    }
}

/// The same for the word at each index and the one after it.
#[inline(never)]
pub fn gather_pairs(words: &[[u8; 4]], indices: &[Chunk], chunks: u8, to: &mut [[Chunk; 2]]) {
    for chunk in set_bits(chunks) {
        for (to, &index) in to[chunk].as_flattened_mut().as_chunks_mut::<2>().0.iter_mut().zip(&indices[chunk]) {
            *to = bytemuck::pod_read_unaligned(words[index as usize..index as usize + 2].as_flattened());
        }
    }
}

/// An index outside `words`, which must not be empty, reads the last one.
#[inline(always)]
pub fn gather<S: Simd>(words: &[u32], indices: Ints<S>) -> Words<S> {
    let (within, mut found) = (indices.to_bits().min((words.len() - 1).min(i32::MAX as usize) as u32), [[0; WIDTH]]);
    gather_chunks(bytemuck::cast_slice(words), &[within.to_array()], 1, &mut found);
    Words::load_array(indices.simd, found[0])
}

/// Asks for the cache line of a word, which need not exist.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch(words: &[[u8; 4]], index: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(_simd: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T1>(address);
            }
        );
        ask(Level::sse2().0, words.as_ptr().wrapping_add(index).cast());
    }
}
