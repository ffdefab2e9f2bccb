//! Vectors of floats and integers, and masks of their lanes.

use std::marker::PhantomData;
use std::ops;

use bytemuck::{Pod, cast};

use super::{ROW, Simd, WIDTH};

#[derive(Clone, Copy)]
pub struct Vector<S: Simd, T> {
    pub simd: S,
    pub(super) raw: S::Raw,
    lane: PhantomData<T>,
}

pub type Floats<S> = Vector<S, f32>;
pub type Ints<S> = Vector<S, i32>;
pub type Words<S> = Vector<S, u32>;

#[derive(Clone, Copy)]
pub struct Mask<S: Simd> {
    pub simd: S,
    flags: S::Flags,
}

/// What a lane can hold, and how it is ordered.
pub trait Lane: Pod {
    fn equal<S: Simd>(simd: S, a: S::Raw, b: S::Raw) -> S::Flags;
    fn less<S: Simd>(simd: S, a: S::Raw, b: S::Raw) -> S::Flags;
    fn less_equal<S: Simd>(simd: S, a: S::Raw, b: S::Raw) -> S::Flags;
    fn min<S: Simd>(simd: S, a: S::Raw, b: S::Raw) -> S::Raw;
    fn max<S: Simd>(simd: S, a: S::Raw, b: S::Raw) -> S::Raw;
}

macro_rules! lanes {
    ($simd:ident, $a:ident, $b:ident; $($ty:ty { $($name:ident -> $result:ident = $body:expr;)* })*) => {$(
        impl Lane for $ty {$(
            #[inline(always)]
            fn $name<S: Simd>($simd: S, $a: S::Raw, $b: S::Raw) -> S::$result {
                $body
            }
        )*}
    )*};
}

lanes! {
    simd, a, b;
    f32 {
        equal -> Flags = simd.equal_floats(a, b);
        less -> Flags = simd.less_floats(a, b);
        less_equal -> Flags = simd.less_equal_floats(a, b);
        min -> Raw = simd.min_floats(a, b);
        max -> Raw = simd.max_floats(a, b);
    }
    i32 {
        equal -> Flags = simd.equal(a, b);
        less -> Flags = simd.less_signed(a, b);
        less_equal -> Flags = !simd.less_signed(b, a);
        min -> Raw = simd.min_signed(a, b);
        max -> Raw = simd.max_signed(a, b);
    }
    u32 {
        equal -> Flags = simd.equal(a, b);
        less -> Flags = simd.less_unsigned(a, b);
        less_equal -> Flags = !simd.less_unsigned(b, a);
        min -> Raw = simd.min_unsigned(a, b);
        max -> Raw = simd.max_unsigned(a, b);
    }
}

/// A vector, or one number that stands for all of its lanes.
pub trait Spread<S: Simd, T> {
    fn spread(self, simd: S) -> S::Raw;
}

impl<S: Simd, T: Lane> Spread<S, T> for T {
    #[inline(always)]
    fn spread(self, simd: S) -> S::Raw {
        simd.splat(cast(self))
    }
}

impl<S: Simd, T> Spread<S, T> for Vector<S, T> {
    #[inline(always)]
    fn spread(self, _: S) -> S::Raw {
        self.raw
    }
}

/// Writes each function on one line, and has it inlined.
macro_rules! inline {
    ($($(#[$doc:meta])* fn $name:ident $(<$generic:ident>)? ($($arguments:tt)*) -> $result:ty = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name $(<$generic>)? ($($arguments)*) -> $result {
            $body
        }
    )*};
}

impl<S: Simd, T: Lane> Vector<S, T> {
    #[inline(always)]
    pub(super) fn from_raw(simd: S, raw: S::Raw) -> Self {
        Self { simd, raw, lane: PhantomData }
    }

    #[inline(always)]
    fn with<U>(self, raw: S::Raw) -> Vector<S, U> {
        Vector { simd: self.simd, raw, lane: PhantomData }
    }

    #[inline(always)]
    fn mask(self, flags: S::Flags) -> Mask<S> {
        Mask { simd: self.simd, flags }
    }

    #[inline(always)]
    fn both(self, [a, b]: [S::Raw; 2]) -> [Self; 2] {
        [self.with(a), self.with(b)]
    }

    inline! {
        fn splat(simd: S, value: T) -> Self = Self::from_raw(simd, value.spread(simd));
        fn load_array(simd: S, values: [T; WIDTH]) -> Self = Self::from_raw(simd, simd.pack(cast(values)));
        fn to_array(self) -> [T; WIDTH] = cast(self.simd.unpack(self.raw));
        fn lane(self, lane: usize) -> T = self.to_array()[lane];
        fn bitcast<U>(self) -> Vector<S, U> = self.with(self.raw);
        fn to_bits(self) -> Words<S> = self.bitcast();

        fn simd_eq(self, b: impl Spread<S, T>) -> Mask<S> = self.mask(T::equal(self.simd, self.raw, b.spread(self.simd)));
        fn simd_lt(self, b: impl Spread<S, T>) -> Mask<S> = self.mask(T::less(self.simd, self.raw, b.spread(self.simd)));
        fn simd_gt(self, b: impl Spread<S, T>) -> Mask<S> = self.mask(T::less(self.simd, b.spread(self.simd), self.raw));
        fn simd_le(self, b: impl Spread<S, T>) -> Mask<S> =
            self.mask(T::less_equal(self.simd, self.raw, b.spread(self.simd)));
        fn simd_ge(self, b: impl Spread<S, T>) -> Mask<S> =
            self.mask(T::less_equal(self.simd, b.spread(self.simd), self.raw));
        /// Of floats, both give `b` if either is NaN or both are zero.
        fn min(self, b: impl Spread<S, T>) -> Self = self.with(T::min(self.simd, self.raw, b.spread(self.simd)));
        fn max(self, b: impl Spread<S, T>) -> Self = self.with(T::max(self.simd, self.raw, b.spread(self.simd)));

        fn compress(self, mask: Mask<S>) -> Self = self.with(self.simd.compress(self.raw, mask.flags));
        fn expand(self, mask: Mask<S>) -> Self = self.with(self.simd.expand(self.raw, mask.flags));
        fn interleave(self, b: Self) -> [Self; 2] = self.both(self.simd.interleave(self.raw, b.raw));
        fn deinterleave(self, b: Self) -> [Self; 2] = self.both(self.simd.deinterleave(self.raw, b.raw));
        fn permute(self, indices: Words<S>) -> Self = self.with(self.simd.permute(self.raw, indices.raw));
    }
}

impl<S: Simd> Floats<S> {
    inline! {
        fn from_bits(bits: Words<S>) -> Self = bits.bitcast();
        fn abs(self) -> Self = (self.to_bits() & !SIGN).bitcast();
        fn recip(self) -> Self = Self::splat(self.simd, 1.0) / self;
        fn sqrt(self) -> Self = self.with(self.simd.sqrt(self.raw));
        fn floor(self) -> Self = self.with(self.simd.floor(self.raw));
        fn ceil(self) -> Self = self.with(self.simd.ceil(self.raw));
        fn trunc(self) -> Self = self.with(self.simd.trunc(self.raw));
        fn round_ties_even(self) -> Self = self.with(self.simd.round_ties_even(self.raw));
        /// Both are for numbers that fit.
        fn to_int(self) -> Ints<S> = self.with(self.simd.trunc_to_int(self.raw));
        fn round_to_int(self) -> Ints<S> = self.with(self.simd.round_to_int(self.raw));
        fn is_nan(self) -> Mask<S> = !self.simd_eq(self);
        fn is_finite(self) -> Mask<S> = self.abs().simd_lt(f32::INFINITY);
        /// Fused on some instruction sets only, so code that all of them share needs an exact product.
        fn mul_add(self, b: Self, c: impl Spread<S, f32>) -> Self =
            self.with(self.simd.mul_add(self.raw, b.raw, c.spread(self.simd)));
        /// Slow on SSE2.
        fn fused_mul_add(self, b: impl Spread<S, f32>, c: impl Spread<S, f32>) -> Self =
            self.with(self.simd.fused_mul_add(self.raw, b.spread(self.simd), c.spread(self.simd)));
        fn to_half(self) -> Words<S> = self.with(self.simd.float_to_half(self.raw));
        fn from_half(word: Words<S>) -> Self = word.with(word.simd.half_to_float(word.raw));
    }
}

impl<S: Simd> Ints<S> {
    inline! {
        fn to_float(self) -> Floats<S> = self.with(self.simd.int_to_float(self.raw));
        fn reduce_min(self) -> i32 = self.to_array().into_iter().fold(i32::MAX, Ord::min);
        fn reduce_max(self) -> i32 = self.to_array().into_iter().fold(i32::MIN, Ord::max);
    }
}

impl<S: Simd> Words<S> {
    inline! {
        fn cast_signed(self) -> Ints<S> = self.bitcast();
        fn shift_right_each(self, counts: Self) -> Self = self.with(self.simd.shift_right_each(self.raw, counts.raw));
        fn look_up(row: &[u32; ROW], indices: Self) -> Self = indices.with(indices.simd.look_up(row, indices.raw));
        fn min_bytes(self, b: Self) -> Self = self.with(self.simd.min_bytes(self.raw, b.raw));
        fn max_bytes(self, b: Self) -> Self = self.with(self.simd.max_bytes(self.raw, b.raw));
        fn saturating_add_bytes(self, b: Self) -> Self = self.with(self.simd.saturating_add_bytes(self.raw, b.raw));
        fn nonzero_bytes(self) -> u64 = self.simd.nonzero_bytes(self.raw);
    }
}

impl<S: Simd> Mask<S> {
    inline! {
        fn from_bits(simd: S, bits: u16) -> Self = Self { simd, flags: simd.flags(bits) };
        fn splat(simd: S, value: bool) -> Self = Self::from_bits(simd, if value { u16::MAX } else { 0 });
        fn bits(self) -> u16 = self.simd.bits(self.flags);
        fn any_true(self) -> bool = self.simd.any(self.flags);
        fn all_true(self) -> bool = self.simd.all(self.flags);
        fn select<T>(self, a: Vector<S, T>, b: Vector<S, T>) -> Vector<S, T> =
            Vector { raw: self.simd.select(self.flags, a.raw, b.raw), ..a };
    }
}

const SIGN: u32 = 1 << 31;

/// Each row has a lane type, an operator, its assigning form, and what does it.
macro_rules! operators {
    ($($ty:ty: $op:ident $method:ident $($assign:ident $assign_method:ident)? = $raw:ident;)*) => {$(
        impl<S: Simd, R: Spread<S, $ty>> ops::$op<R> for Vector<S, $ty> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, right: R) -> Self {
                self.with(self.simd.$raw(self.raw, right.spread(self.simd)))
            }
        }

        $(impl<S: Simd, R: Spread<S, $ty>> ops::$assign<R> for Vector<S, $ty> {
            #[inline(always)]
            fn $assign_method(&mut self, right: R) {
                *self = ops::$op::$method(*self, right);
            }
        })?
    )*};
}

operators! {
    f32: Add add AddAssign add_assign = add_floats;
    f32: Sub sub = sub_floats;
    f32: Mul mul = mul_floats;
    f32: Div div = div_floats;
    i32: Add add AddAssign add_assign = add;
    i32: Sub sub = sub;
    i32: Mul mul = mul;
    i32: BitAnd bitand = and;
    i32: BitOr bitor BitOrAssign bitor_assign = or;
    i32: BitXor bitxor = xor;
    u32: Add add = add;
    u32: Sub sub = sub;
    u32: Mul mul = mul;
    u32: BitAnd bitand = and;
    u32: BitOr bitor BitOrAssign bitor_assign = or;
    u32: BitXor bitxor = xor;
}

macro_rules! other_operators {
    ($($ty:ident: $op:ident $([$generic:ty])? $method:ident($($arguments:tt)*) = $body:expr;)*) => {$(
        impl<S: Simd> ops::$op $(<$generic>)? for $ty<S> {
            type Output = Self;

            #[inline(always)]
            fn $method($($arguments)*) -> Self {
                $body
            }
        }
    )*};
}

other_operators! {
    Floats: Neg neg(self) = (self.to_bits() ^ SIGN).bitcast();
    Ints: Neg neg(self) = Self::splat(self.simd, 0) - self;
    Ints: Shl[u32] shl(self, count: u32) = self.with(self.simd.shift_left(self.raw, count));
    Ints: Shr[u32] shr(self, count: u32) = self.with(self.simd.shift_right_signed(self.raw, count));
    Words: Shl[u32] shl(self, count: u32) = self.with(self.simd.shift_left(self.raw, count));
    Words: Shr[u32] shr(self, count: u32) = self.with(self.simd.shift_right_unsigned(self.raw, count));
    Words: Not not(self) = self ^ u32::MAX;
    Mask: Not not(self) = Self { flags: !self.flags, ..self };
    Mask: BitAnd bitand(self, b: Self) = Self { flags: self.flags & b.flags, ..self };
    Mask: BitOr bitor(self, b: Self) = Self { flags: self.flags | b.flags, ..self };
}

impl<S: Simd> ops::BitAndAssign for Mask<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, b: Self) {
        *self = *self & b;
    }
}
