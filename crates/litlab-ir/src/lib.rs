//! The program form that both engines execute.
//!
//! A [`Stage`] is one function, fully inlined, over 32-bit scalars. It knows nothing of HLSL or Unity.
//!
//! - An [`Inst`] computes one [`Value`] and has no effect. It is evaluated where its [`Statement::Let`] stands, and the
//!   value is visible to the rest of that block and to the blocks nested there. Constants have no `Let` and are visible
//!   everywhere.
//! - Whatever leaves a block, or goes round a loop, does so in a [`Variable`] or an [`Array`]. Both start as zero.
//! - Control flow is `If`, `Loop`, `Break` and `Discard`. Early returns, `continue` and `switch` arrive as flags.
//! - Every operation is total, and [`eval`] defines it bit for bit. Reading outside an array gives zero, and writing
//!   there does nothing. Multiply and add are never fused, and nothing is reassociated; linking does fold `x * 0`,
//!   `x + 0` and small whole powers, as FXC does.
//! - One invocation may start [`LOOP_BUDGET`] loop iterations in all; one more is an error of the whole frame.
//!   One with a long body counts as several: see [`Stage::iteration_cost`].
//!
//! [`Builder`] makes a stage, and [`Program::link`] optimises and validates those of a pass. Engines take only a
//! [`Program`]. Both print as text, through `Display`. [`cost`] says how much work a stage is.

mod budget;
mod builder;
pub mod cost;
mod distances;
pub mod eval;
mod expose;
mod fingerprint;
mod interface;
mod link;
pub mod math;
mod op;
mod optimize;
mod primitive;
mod print;
mod program;
mod stage;
mod validate;

pub use budget::{LOOP_BUDGET, OPERATIONS_PER_ITERATION};
pub use builder::Builder;
pub use expose::exposed_value;
pub use interface::*;
pub use op::*;
pub use primitive::*;
pub use program::Program;
pub use stage::*;
pub use validate::Invalid;
