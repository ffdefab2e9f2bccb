//! Rewrites a `Loop`: unrolls a short one whose exit is known, and otherwise gives it variables for what it changes.

use litlab_source::Location;

use super::Round;
use super::rewrite::{Flow, Rewriter};
use super::slots::Slot;
use crate::{Block, Statement, Value, Variable, walk};

const MOST_UNROLLED_ITERATIONS: usize = 64;
const MOST_UNROLLED_COMPUTATIONS: usize = 2000;
/// Bounds the work of all attempts in a stage, which would otherwise multiply with each level of nesting.
pub(super) const UNROLLING_FUEL: usize = 400_000;

pub(super) enum OpenLoop {
    /// An attempt, which fails once an exit depends on something unknown.
    Unrolling { failed: bool },
    /// Each changed slot, its variable, and its value at the start of the iteration.
    Kept(Vec<(Slot, Variable, Value)>),
}

impl Rewriter<'_> {
    pub fn repeat(&mut self, body: &Block, location: Option<&Location>) {
        if self.new.round == Round::Later || !self.try_unrolling(body) {
            self.keep(body, location);
        }
    }

    fn try_unrolling(&mut self, body: &Block) -> bool {
        // Marks and the loads that feed them are not counted, so that they cannot change the outcome.
        let mut size = 1;
        walk(body, &mut |statement| size += usize::from(!matches!(statement, Statement::Let(_) | Statement::Mark(_))));

        let (checkpoint, computations) = (self.slots.checkpoint(), self.new.computations);
        self.new.begin_scope();
        self.loops.push(OpenLoop::Unrolling { failed: false });
        let mut finished = false;
        for _ in 0..=MOST_UNROLLED_ITERATIONS {
            if self.fuel < size || self.new.computations - computations > MOST_UNROLLED_COMPUTATIONS {
                break;
            }
            self.fuel -= size;
            let flow = self.block(body);
            let failed = matches!(self.loops.last(), Some(OpenLoop::Unrolling { failed: true }));
            finished = flow == Flow::Breaks && !failed;
            if finished || failed {
                break;
            }
        }
        self.loops.pop();
        let unrolled = self.new.end_scope();
        if finished {
            self.new.extend(unrolled);
        } else {
            self.slots.rewind(checkpoint);
            self.new.computations = computations;
        }
        finished
    }

    fn keep(&mut self, body: &Block, location: Option<&Location>) {
        let mut variables = Vec::new();
        for slot in self.slots.written_by(self.old, body) {
            let (variable, initial) = (self.new.variable(self.slots.ty(slot)), self.read(slot));
            self.new.store(variable, initial);
            variables.push((slot, variable));
        }
        self.new.begin_scope();
        let carried = self.load_all(&variables);
        self.loops.push(OpenLoop::Kept(carried));
        if self.block(body) == Flow::Continues {
            self.store_changes();
        }
        self.loops.pop();
        let body = self.new.end_scope();
        self.new.repeat(body, location.cloned());
        self.load_all(&variables);
    }

    fn load_all(&mut self, variables: &[(Slot, Variable)]) -> Vec<(Slot, Variable, Value)> {
        let load = |&(slot, variable): &(Slot, Variable)| {
            let value = self.new.load(variable);
            self.slots.set(slot, value);
            (slot, variable, value)
        };
        variables.iter().map(load).collect()
    }

    fn store_changes(&mut self) {
        let Some(OpenLoop::Kept(carried)) = self.loops.last() else { return };
        for &(slot, variable, at_start) in carried {
            if let Some(value) = self.slots.get(slot).filter(|&value| value != at_start) {
                self.new.store(variable, value);
            }
        }
    }

    pub fn leave_loop(&mut self) {
        if let Some(OpenLoop::Kept(_)) = self.loops.last() {
            self.store_changes();
            self.new.break_loop();
        }
    }

    pub fn note_conditional_exit(&mut self) {
        if let Some(OpenLoop::Unrolling { failed }) = self.loops.last_mut() {
            *failed = true;
        }
    }
}
