//! Collects instructions, and joins steps that can be one.

use super::allocate::{Allocator, Virtual};
use super::code::{Instr, Op, Operand, Step};

/// About this many steps bound the memory that compiling one chain takes.
const LONGEST_CHAIN: usize = 256;

/// Where a value is kept, before registers are allocated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Scalar(u32),
    Virtual(Virtual),
}

pub struct Emitter {
    pub allocator: Allocator,
    pub instrs: Vec<Instr>,
    pub steps: Vec<Step>,
    /// The first step that belongs to no [`Instr::Chain`] yet.
    chain_start: usize,
    /// What those steps write.
    written: Vec<Place>,
    /// What the accumulator is known to equal.
    held: Option<Place>,
}

impl Emitter {
    pub fn new(allocator: Allocator) -> Self {
        Self { allocator, instrs: Vec::new(), steps: Vec::new(), chain_start: 0, written: Vec::new(), held: None }
    }

    pub fn fresh(&mut self) -> Place {
        Place::Virtual(self.allocator.fresh())
    }

    /// Call this only for the instruction being made, since it decides how long a register lives.
    pub fn operand(&mut self, place: impl Into<Option<Place>>) -> Operand {
        match place.into() {
            Some(Place::Scalar(scalar)) => Operand::of_scalar(scalar),
            Some(Place::Virtual(register)) => Operand::of_register(self.allocator.touch(register)),
            None => Operand::NONE,
        }
    }

    pub fn holds(&self, place: Place) -> bool {
        self.held == Some(place)
    }

    pub fn load(&mut self, place: Place) {
        if self.steps.len() - self.chain_start >= LONGEST_CHAIN {
            self.label();
        }
        if !self.holds(place) {
            self.step(Op::Load, Some(place), None);
            self.held = Some(place);
        }
    }

    pub fn step(&mut self, op: Op, a: Option<Place>, b: Option<Place>) {
        self.allocator.tick();
        let op = if matches!(a, Some(Place::Scalar(_))) { op.of_scalar() } else { op };
        if op == Op::Assign {
            self.written.extend(a.into_iter().chain(b));
        }
        let [a, b] = [a, b].map(|place| self.operand(place));
        match self.open_step().and_then(|last| Some((last.op.then(op)?, last))) {
            Some((both, last)) => (last.op, last.b) = (both, a),
            None => self.steps.push(Step { op, a, b, store: Operand::NONE }),
        }
        self.held = None;
    }

    /// The last step, if it is in this chain and stores nothing yet.
    fn open_step(&mut self) -> Option<&mut Step> {
        self.steps[self.chain_start..].last_mut().filter(|last| last.store == Operand::NONE)
    }

    /// Copies all lanes of the accumulator.
    pub fn store(&mut self, place: Place) {
        if self.open_step().is_none() {
            self.step(Op::Keep, None, None);
        }
        let last = self.steps.len() - 1;
        self.steps[last].store = self.operand(place);
        self.written.push(place);
        self.held = Some(place);
    }

    /// Copies the accumulator to a new register.
    pub fn spill(&mut self) -> Place {
        let place = self.fresh();
        self.store(place);
        place
    }

    /// Ends the open chain, and gives the index of the next instruction.
    pub fn label(&mut self) -> usize {
        if self.chain_start < self.steps.len() {
            let kept = self.written.drain(..).filter_map(|place| match place {
                Place::Virtual(register) => self.allocator.if_needed_later(register).map(Operand::of_register),
                Place::Scalar(_) => None,
            });
            self.instrs.push(Instr::Chain { steps: self.chain_start..self.steps.len(), kept: kept.collect() });
            self.chain_start = self.steps.len();
        }
        self.held = None;
        self.instrs.len()
    }

    pub fn push(&mut self, make: impl FnOnce(&mut Self) -> Instr) -> usize {
        let index = self.label();
        self.allocator.tick();
        let instr = make(self);
        self.instrs.push(instr);
        index
    }

    /// Points an earlier jump at the next instruction.
    pub fn land(&mut self, jump: usize) {
        let here = self.label();
        if let Instr::Jump(target)
        | Instr::JumpUnless { target, .. }
        | Instr::If { skip: target }
        | Instr::Else { skip: target }
        | Instr::Iterate { exit: target, .. } = &mut self.instrs[jump]
        {
            *target = here;
        }
    }
}
