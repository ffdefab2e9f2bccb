//! The CPU engine of litlab: a wide interpreter behind a tile rasteriser.
//!
//! # How a pass is drawn
//!
//! 0. `generate` runs hull, domain and geometry stages, and widens lines and points. That leaves plain triangles, which
//!    `schedule` has made a wave's worth at a time.
//! 1. `stack` joins the draws that paint over the one before them, as a light's passes do.
//! 2. `geometry` cuts each stack into packets of up to 1,024 triangles. Threads shade each packet's vertices, then
//!    cull, clip and snap its triangles, until a memory budget is reached (`pass`).
//! 3. `raster` gives each 64x64 tile to one thread, which paints every packet that touches it, in order. Coverage,
//!    depth and stencil are worked out for a 4x4 block at a time, which is one vector and one cache line (`surface`).
//! 4. The pixels that survive are packed into batches of 128, across triangles, then shaded and blended in order, by
//!    each layer of the stack in turn. Whole 2x2 quads are shaded only if a layer takes a derivative or samples a
//!    texture with mipmaps.
//!
//! # How a stage is run
//!
//! `shader` translates each program once. What depends only on uniforms is worked out once for a packet, and what
//! follows a loop's counter once for a batch. The rest becomes instructions over all the lanes of a batch, so that
//! dispatch costs little. Chains of arithmetic become machine code under AVX2 and AVX-512; elsewhere they go through an
//! accumulator that stays in the processor's registers. Branches and loops keep masks of lanes, and skip what no lane
//! needs. A pass that adds a light reads its cookie, falloff and shadow first, and skips the rest where they are black.
//! `texture` reads textures and targets where they lie.
//!
//! # The same bytes everywhere
//!
//! Kernels are written once, for any instruction set (`simd`), and give only results that IEEE 754 defines exactly.
//! A shader's own multiplications and additions are never fused. No lane's result depends on what else is in its batch,
//! and no tile is shared between threads.
//!
//! # Looking inside
//!
//! `trace` follows one pixel through a frame, and `count` adds up what each draw shades.

mod count;
mod engine;
mod expansion;
mod failure;
mod format;
mod generate;
mod geometry;
mod pass;
mod plan;
mod raster;
mod schedule;
mod shader;
mod simd;
mod stack;
mod surface;
mod texture;
mod trace;
mod workers;

pub use count::{DrawCount, FurtherCount, StageCount};
pub use engine::{CpuEngine, Options, Simd};
pub use trace::{
    ExecutedMark, Fate, MAX_TRACED_FRAGMENTS, MAX_TRACED_MARKS, Marks, PixelTrace, Shaded, Stored, TracedFragment,
    TracedInvocation,
};
pub use workers::MAX_THREADS;
