//! What an instruction set must provide, and the choice of one at run time.

use std::ops::{BitAnd, BitOr, Not};

use super::{Chunk, Entries, ROW};

/// Proof that the processor has an instruction set, and its operations on sixteen lanes of 32 bits.
///
/// Kernels use [`super::Vector`] and [`super::Mask`], which give these operations types and operators.
pub trait Simd: Copy + Send + Sync {
    type Raw: Copy;
    type Flags: Copy + BitAnd<Output = Self::Flags> + BitOr<Output = Self::Flags> + Not<Output = Self::Flags>;

    /// Compiles `kernel`, and all that is inlined into it, for this instruction set. Call it through [`kernel!`].
    fn vectorize<Site: Entries, R>(self, kernel: impl FnOnce() -> R) -> R;

    fn splat(self, word: u32) -> Self::Raw;
    fn pack(self, words: Chunk) -> Self::Raw;
    fn unpack(self, a: Self::Raw) -> Chunk;

    fn add_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn sub_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn mul_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn div_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    /// `a * b + c`, rounded once or twice.
    fn mul_add(self, a: Self::Raw, b: Self::Raw, c: Self::Raw) -> Self::Raw;
    /// The same rounded once, which SSE2 takes long to do.
    fn fused_mul_add(self, a: Self::Raw, b: Self::Raw, c: Self::Raw) -> Self::Raw;
    /// Both give `b` if either is NaN or both are zero, as x86's own instructions do.
    fn min_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn max_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn sqrt(self, a: Self::Raw) -> Self::Raw;
    fn floor(self, a: Self::Raw) -> Self::Raw;
    fn ceil(self, a: Self::Raw) -> Self::Raw;
    fn trunc(self, a: Self::Raw) -> Self::Raw;
    fn round_ties_even(self, a: Self::Raw) -> Self::Raw;
    /// Both are for floats that fit a signed integer.
    fn trunc_to_int(self, a: Self::Raw) -> Self::Raw;
    fn round_to_int(self, a: Self::Raw) -> Self::Raw;
    fn int_to_float(self, a: Self::Raw) -> Self::Raw;
    /// A half is the low 16 bits of its lane. Rounding is to the nearest even, and what NaN becomes is left open.
    fn half_to_float(self, a: Self::Raw) -> Self::Raw;
    fn float_to_half(self, a: Self::Raw) -> Self::Raw;

    fn add(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn sub(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn mul(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn and(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn or(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn xor(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    /// Counts are below 32.
    fn shift_left(self, a: Self::Raw, count: u32) -> Self::Raw;
    fn shift_right_signed(self, a: Self::Raw, count: u32) -> Self::Raw;
    fn shift_right_unsigned(self, a: Self::Raw, count: u32) -> Self::Raw;
    fn shift_right_each(self, a: Self::Raw, counts: Self::Raw) -> Self::Raw;
    fn min_signed(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn max_signed(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn min_unsigned(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn max_unsigned(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;

    fn min_bytes(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn max_bytes(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn saturating_add_bytes(self, a: Self::Raw, b: Self::Raw) -> Self::Raw;
    fn nonzero_bytes(self, a: Self::Raw) -> u64;

    fn equal_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;
    fn less_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;
    fn less_equal_floats(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;
    fn equal(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;
    fn less_signed(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;
    fn less_unsigned(self, a: Self::Raw, b: Self::Raw) -> Self::Flags;

    fn flags(self, bits: u16) -> Self::Flags;
    fn bits(self, flags: Self::Flags) -> u16;
    fn any(self, flags: Self::Flags) -> bool;
    fn all(self, flags: Self::Flags) -> bool;
    fn select(self, flags: Self::Flags, a: Self::Raw, b: Self::Raw) -> Self::Raw;

    /// Moves the flagged lanes to the front, and back.
    fn compress(self, a: Self::Raw, flags: Self::Flags) -> Self::Raw;
    fn expand(self, a: Self::Raw, flags: Self::Flags) -> Self::Raw;
    /// The first of `a`, the first of `b`, the second of `a`, and so on.
    fn interleave(self, a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2];
    /// The even lanes of `a` and then `b`, and their odd lanes.
    fn deinterleave(self, a: Self::Raw, b: Self::Raw) -> [Self::Raw; 2];
    /// The lanes of `a` that the low four bits of each index name.
    fn permute(self, a: Self::Raw, indices: Self::Raw) -> Self::Raw;
    /// The word of `row` that each index names. An index past its end gives any word.
    fn look_up(self, row: &[u32; ROW], indices: Self::Raw) -> Self::Raw;
}

/// Writes each method on one line, and has it inlined.
macro_rules! methods {
    ($simd:ident; $($name:ident($($argument:ident: $ty:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($simd, $($argument: $ty),*) -> $result {
            $body
        }
    )*};
}
pub(super) use methods;

#[cfg(target_arch = "x86_64")]
mod level {
    use fearless_simd::x86::{Avx2, Sse2};

    use crate::simd::avx512::Avx512;
    use crate::simd::portable::Portable;

    /// SSE4.2 is left out, since it would add a third to the build for few machines.
    #[derive(Clone, Copy)]
    pub enum Level {
        Avx512(Avx512),
        Avx2(Portable<Avx2>),
        Sse2(Portable<Sse2>),
    }

    impl Level {
        pub fn widest() -> Self {
            Avx512::detect().map(Self::Avx512).or_else(Self::avx2).unwrap_or_else(Self::baseline)
        }

        pub fn avx2() -> Option<Self> {
            fearless_simd::Level::new().as_avx2().map(Portable).map(Self::Avx2)
        }

        pub fn baseline() -> Self {
            Self::Sse2(Self::sse2())
        }

        pub fn sse2() -> Portable<Sse2> {
            Portable(fearless_simd::Level::baseline().as_sse2().expect("every x86-64 processor has SSE2"))
        }

        pub fn name(self) -> &'static str {
            match self {
                Self::Avx512(_) => "AVX-512",
                Self::Avx2(_) => "AVX2",
                Self::Sse2(_) => "SSE2",
            }
        }
    }

    macro_rules! dispatch {
        ($level:expr, $simd:ident => $call:expr) => {
            match $level {
                $crate::simd::Level::Avx512($simd) => $call,
                $crate::simd::Level::Avx2($simd) => $call,
                $crate::simd::Level::Sse2($simd) => $call,
            }
        };
    }

    /// For code that is seldom run, and so not worth compiling for each instruction set.
    macro_rules! on_baseline {
        ($simd:ident => $call:expr) => {{
            let $simd = $crate::simd::Level::sse2();
            $call
        }};
    }
    pub(crate) use {dispatch, on_baseline};
}

#[cfg(not(target_arch = "x86_64"))]
mod level {
    #[derive(Clone, Copy)]
    pub struct Level(pub fearless_simd::Level);

    impl Level {
        pub fn widest() -> Self {
            Self(fearless_simd::Level::new())
        }

        pub fn avx2() -> Option<Self> {
            None
        }

        pub fn baseline() -> Self {
            Self(fearless_simd::Level::baseline())
        }

        pub fn name(self) -> &'static str {
            if cfg!(target_arch = "aarch64") { "NEON" } else { "no vectors" }
        }
    }

    macro_rules! dispatch {
        ($level:expr, $simd:ident => $call:expr) => {
            fearless_simd::dispatch!($level.0, token => {
                let $simd = $crate::simd::portable::Portable(token);
                $call
            })
        };
    }

    macro_rules! on_baseline {
        ($simd:ident => $call:expr) => {
            $crate::simd::dispatch!($crate::simd::Level::baseline(), $simd => $call)
        };
    }
    pub(crate) use {dispatch, on_baseline};
}

pub use level::Level;
pub(crate) use level::{dispatch, on_baseline};
