//! The way into code for an instruction set.
//!
//! A function that enables an instruction set is never inlined into its caller, so it is all that a profiler sees.
//! Each kernel therefore declares its own, and shows as `<Merger::merge_patch::Site as Entries>::avx2::run`.

#[cfg(target_arch = "x86_64")]
pub use {super::avx512::Avx512, fearless_simd::x86::Avx2};

/// One kernel's entries. Each takes the proof that the processor has its instruction set.
pub trait Entries {
    #[cfg(target_arch = "x86_64")]
    fn avx512<R>(proof: Avx512, kernel: impl FnOnce() -> R) -> R;
    #[cfg(target_arch = "x86_64")]
    fn avx2<R>(proof: Avx2, kernel: impl FnOnce() -> R) -> R;
}

macro_rules! entry {
    ($name:ident, $proof:ident, $features:literal) => {
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        #[allow(unsafe_code)]
        fn $name<R>(_: $crate::simd::entry::$proof, kernel: impl FnOnce() -> R) -> R {
            #[inline]
            #[target_feature(enable = $features)]
            fn run<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            // SAFETY: the proof is made only on a processor with these features.
            unsafe { run(kernel) }
        }
    };
}

/// Compiles an expression, and all that is inlined into it, for the instruction set of `simd`.
macro_rules! kernel {
    ($simd:expr, $body:expr) => {{
        struct Site;
        impl $crate::simd::Entries for Site {
            $crate::simd::entry::entry!(
                avx512,
                Avx512,
                "avx512f,avx512bw,avx512dq,avx512vl,fma,bmi1,bmi2,lzcnt,popcnt"
            );
            $crate::simd::entry::entry!(avx2, Avx2, "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave");
        }
        $simd.vectorize::<Site, _>(
            #[inline(always)]
            || $body,
        )
    }};
}
pub(crate) use {entry, kernel};
