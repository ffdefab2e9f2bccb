//! How much looping one invocation may do.

use crate::{Block, Inst, Stage, Statement};

/// Just under the 65,535 at which Mesa's software drivers leave a loop without a word.
pub const LOOP_BUDGET: u32 = 60_000;
/// An iteration counts once more for every this many operations, so that a long body cannot stretch the wait.
pub const OPERATIONS_PER_ITERATION: u32 = 2048;
const OPERATIONS_PER_SAMPLE: u32 = 32;

impl Stage {
    /// What starting an iteration of the loop with this body takes from [`LOOP_BUDGET`].
    pub fn iteration_cost(&self, body: &Block) -> u32 {
        1 + self.operations(body) / OPERATIONS_PER_ITERATION
    }

    /// Inner loops pay for themselves.
    fn operations(&self, block: &Block) -> u32 {
        let of_statement = |statement: &Statement| match statement {
            Statement::Let(value) if matches!(self.inst(*value), Inst::Sample(_)) => OPERATIONS_PER_SAMPLE,
            Statement::If { then, otherwise, .. } => 1 + self.operations(then) + self.operations(otherwise),
            Statement::Mark(_) => 0,
            _ => 1,
        };
        block.iter().map(of_statement).sum()
    }
}
