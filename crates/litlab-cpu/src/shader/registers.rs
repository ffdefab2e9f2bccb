//! The register file: one 32-bit scalar for each lane of a batch.

use bytemuck::{Pod, Zeroable};

use super::Operand;
use crate::simd::*;

/// The vertices or pixels of a batch. More would spill the live registers out of the first-level cache.
pub const LANES: usize = 128;
pub const CHUNKS: usize = LANES / WIDTH;

/// One bit for each lane.
pub type Lanes = u128;

/// The lanes that a chain works on.
pub struct Activity {
    /// Those that the batch has.
    pub present: Lanes,
    pub active: Lanes,
    /// Those that passed the last test.
    pub passed: Lanes,
}

/// A mask of 1 to [`LANES`] lanes.
pub fn first_lanes(count: usize) -> Lanes {
    Lanes::MAX >> (LANES - count)
}

/// Each chunk that has an active lane, with its part of the mask.
#[inline(always)]
pub fn active_chunks(active: Lanes) -> impl Iterator<Item = (usize, u16)> {
    let parts = parts_of(active);
    set_bits(chunks_with(active)).map(move |chunk| (chunk, parts[chunk % CHUNKS]))
}

/// A bit for each chunk that has an active lane.
#[inline(always)]
pub fn chunks_with(active: Lanes) -> u8 {
    if active == Lanes::MAX {
        return u8::MAX;
    }
    parts_of(active).iter().enumerate().fold(0, |chunks, (chunk, &lanes)| chunks | u8::from(lanes != 0) << chunk)
}

#[inline(always)]
fn parts_of(lanes: Lanes) -> [u16; CHUNKS] {
    std::array::from_fn(|chunk| (lanes >> (chunk * WIDTH)) as u16)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Register(pub [u32; LANES]);

impl Register {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn chunks(&self) -> &[Chunk] {
        self.0.as_chunks().0
    }

    #[inline(always)]
    pub fn chunks_mut(&mut self) -> &mut [Chunk] {
        self.0.as_chunks_mut().0
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, chunk: usize) -> Words<S> {
        load(simd, &self.0[chunk % CHUNKS * WIDTH..])
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S, chunk: usize) -> Floats<S> {
        self.load(simd, chunk).bitcast()
    }

    #[inline(always)]
    pub fn ints<S: Simd>(&self, simd: S, chunk: usize) -> Ints<S> {
        self.load(simd, chunk).bitcast()
    }

    #[inline(always)]
    pub fn store<S: Simd, T: Lane>(&mut self, chunk: usize, value: Vector<S, T>) {
        store(value.to_bits(), &mut self.0[chunk % CHUNKS * WIDTH..]);
    }
}

impl Default for Register {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Everything that an [`Operand`] can name.
pub struct File<'a> {
    pub registers: &'a mut [Register],
    pub scalars: &'a [u32],
}

impl File<'_> {
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, operand: Operand, chunk: usize) -> Words<S> {
        match self.registers.get(operand.register()) {
            Some(register) => register.load(simd, chunk),
            None => Words::splat(simd, self.scalars[operand.scalar()]),
        }
    }

    #[inline(always)]
    pub fn floats<S: Simd>(&self, simd: S, operand: Operand, chunk: usize) -> Floats<S> {
        self.read(simd, operand, chunk).bitcast()
    }

    #[inline(always)]
    pub fn lane(&self, operand: Operand, lane: usize) -> u32 {
        match self.registers.get(operand.register()) {
            Some(register) => register.0[lane % LANES],
            None => self.scalars[operand.scalar()],
        }
    }

    #[inline(always)]
    pub fn copy<S: Simd>(&self, simd: S, operand: Operand, to: &mut Register) {
        for chunk in 0..CHUNKS {
            to.store(chunk, self.read(simd, operand, chunk));
        }
    }

    /// Writing to [`Operand::NONE`] does nothing.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, operand: Operand, chunk: usize, value: Words<S>) {
        if let Some(register) = self.registers.get_mut(operand.register()) {
            register.store(chunk, value);
        }
    }
}
