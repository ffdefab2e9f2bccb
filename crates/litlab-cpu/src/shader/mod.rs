//! The wide interpreter: a stage is translated once into [`Code`], which a [`Machine`] runs on 128 lanes at a time.
//! Its chains of arithmetic become machine code where they can (`native`).

mod accumulator;
mod allocate;
mod code;
mod emitter;
mod expression;
mod gates;
mod lanewise;
mod machine;
mod meter;
#[cfg(target_arch = "x86_64")]
mod native;
mod origins;
mod program;
mod records;
mod registers;
mod scalars;
mod shared;
mod taps;
mod translate;
mod watch;

pub use code::{Code, Operand, SampleInstr, SampleLevel, ShadowFilter};
pub use machine::{Environment, Machine, Runaway};
pub use meter::Meter;
pub use origins::Origin;
pub use program::{Shader, ShaderCache, StageCode};
pub use registers::{Activity, CHUNKS, File, LANES, Lanes, Register, active_chunks, chunks_with, first_lanes};
pub use watch::Watch;
