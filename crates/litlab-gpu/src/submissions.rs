//! Cuts a frame into submissions, so that the GPU can start on the first while the others are being recorded.

use std::sync::Arc;

use litlab_frame::{Attachment, Command, Draw, Frame, TargetId};

/// What recording takes, in the time of a draw that joins a batch.
const BATCH_COST: usize = 8;
const COMMAND_COST: usize = 32;

/// Each submission may cost more than the one before, since a GPU that has work is in no hurry, and every cut stalls it.
const FIRST_BUDGET: usize = 256;
const GROWTH: usize = 4;
const LARGEST_BUDGET: usize = 4096;

/// A pass is not cut for fewer draws, since a GPU may have to store its attachments and load them again.
const FEWEST_LATER_DRAWS: usize = 128;

/// A command, or a piece of one.
pub enum Step<'a> {
    Pass(Stretch<'a>),
    Copy { from: TargetId, to: TargetId },
}

/// Consecutive draws of a pass. Only its first stretch clears.
pub struct Stretch<'a> {
    pub color: Option<Attachment<[f32; 4]>>,
    pub depth: Option<Attachment<f32>>,
    pub draws: &'a [Draw],
}

/// There is at least one.
pub fn submissions(frame: &Frame) -> Vec<Vec<Step<'_>>> {
    let mut cutter = Cutter { full: Vec::new(), open: Vec::new(), budget: FIRST_BUDGET, spent: 0 };
    for command in &frame.commands {
        match *command {
            Command::Pass(ref pass) => {
                cutter.add_pass(Stretch { color: pass.color, depth: pass.depth, draws: &pass.draws })
            }
            Command::Copy { from, to } => {
                cutter.begin_step();
                cutter.open.push(Step::Copy { from, to });
            }
        }
    }
    cutter.full.push(cutter.open);
    cutter.full
}

struct Cutter<'a> {
    full: Vec<Vec<Step<'a>>>,
    open: Vec<Step<'a>>,
    /// Of the open submission.
    budget: usize,
    spent: usize,
}

impl<'a> Cutter<'a> {
    fn begin_step(&mut self) {
        if self.spent >= self.budget {
            self.full.push(std::mem::take(&mut self.open));
            (self.budget, self.spent) = (LARGEST_BUDGET.min(self.budget * GROWTH), 0);
        }
        self.spent += COMMAND_COST;
    }

    fn add_pass(&mut self, mut rest: Stretch<'a>) {
        loop {
            self.begin_step();
            let (draws, later) = rest.draws.split_at(self.spend_on(rest.draws));
            self.open.push(Step::Pass(Stretch { draws, ..rest }));
            if later.is_empty() {
                return;
            }
            rest = Stretch { color: rest.color.map(kept), depth: rest.depth.map(kept), draws: later };
        }
    }

    /// Gives how many of the draws the open submission takes.
    fn spend_on(&mut self, draws: &[Draw]) -> usize {
        let mut last = None;
        for (taken, draw) in (1..).zip(draws) {
            self.spent += if last.replace(draw).is_some_and(|last| may_join(last, draw)) { 1 } else { BATCH_COST };
            if self.spent >= self.budget && draws.len() - taken >= FEWEST_LATER_DRAWS {
                return taken;
            }
        }
        draws.len()
    }
}

/// A quick guess at [`crate::batch::alike`].
fn may_join(a: &Draw, b: &Draw) -> bool {
    Arc::ptr_eq(&a.program, &b.program) && Arc::ptr_eq(&a.geometry, &b.geometry)
}

fn kept<Clear>(attachment: Attachment<Clear>) -> Attachment<Clear> {
    Attachment { clear: None, ..attachment }
}
