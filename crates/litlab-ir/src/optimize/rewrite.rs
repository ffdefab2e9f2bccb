//! Copies a stage, replacing variables by the values that they hold. New variables appear only where control flow
//! joins.

use super::Round;
use super::emitter::Emitter;
use super::loops::{OpenLoop, UNROLLING_FUEL};
use super::slots::{Element, Slot, Slots};
use crate::{Block, Inst, Stage, Statement, Value};

/// How a block ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Continues,
    Breaks,
}

pub(super) struct Rewriter<'a> {
    pub old: &'a Stage,
    pub new: Emitter,
    pub slots: Slots,
    pub loops: Vec<OpenLoop>,
    /// What is left for attempts at unrolling.
    pub fuel: usize,
    /// The new value of each old one.
    values: Vec<Value>,
}

pub(super) fn rewrite(old: &Stage, round: Round) -> Stage {
    let mut rewriter = Rewriter {
        old,
        new: Emitter::new(old, round),
        slots: Slots::new(old),
        loops: Vec::new(),
        fuel: UNROLLING_FUEL,
        values: vec![Value(0); old.insts.len()],
    };
    rewriter.block(&old.body);
    for &(output, value) in &old.outputs {
        let value = rewriter.value(value);
        rewriter.new.output(output, value);
    }
    rewriter.new.into_stage()
}

impl Rewriter<'_> {
    pub fn block(&mut self, block: &Block) -> Flow {
        let breaks = block.iter().any(|statement| self.statement(statement) == Flow::Breaks);
        if breaks { Flow::Breaks } else { Flow::Continues }
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            &Statement::Let(value) => self.values[value.index()] = self.instruction(value),
            &Statement::Store(variable, value) => {
                let value = self.value(value);
                self.slots.set(Slots::of_variable(variable), value);
            }
            &Statement::StoreElement(array, index, value) => {
                let (new_index, value) = (self.value(index), self.value(value));
                match self.slots.of_element(self.old, array, index) {
                    Element::Slot(slot) => self.slots.set(slot, value),
                    Element::Outside => {}
                    Element::Memory => self.new.store_element(array, new_index, value),
                }
            }
            Statement::If { condition, then, otherwise } => {
                let condition = self.value(*condition);
                return self.branch(condition, then, otherwise);
            }
            Statement::Loop { body, location } => self.repeat(body, location.as_ref()),
            Statement::Break => {
                self.leave_loop();
                return Flow::Breaks;
            }
            Statement::Discard => self.new.discard(),
            Statement::Mark(mark) => {
                let mut mark = (**mark).clone();
                mark.values.iter_mut().for_each(|value| *value = self.value(*value));
                self.new.mark(mark);
            }
        }
        Flow::Continues
    }

    fn instruction(&mut self, value: Value) -> Value {
        let ty = self.old.ty(value);
        match *self.old.inst(value) {
            Inst::Load(variable) => self.read(Slots::of_variable(variable)),
            Inst::LoadElement(array, index) => match self.slots.of_element(self.old, array, index) {
                Element::Slot(slot) => self.read(slot),
                Element::Outside => self.new.constant(ty, 0),
                Element::Memory => {
                    let index = self.value(index);
                    self.new.load_element(array, index)
                }
            },
            ref inst => {
                let mut inst = inst.clone();
                inst.for_each_operand_mut(|operand| *operand = self.value(*operand));
                self.new.simplified(inst, ty)
            }
        }
    }

    fn value(&mut self, old: Value) -> Value {
        match self.old.constant(old) {
            Some(bits) => self.new.constant(self.old.ty(old), bits),
            None => self.values[old.index()],
        }
    }

    pub fn read(&mut self, slot: Slot) -> Value {
        self.slots.get(slot).unwrap_or_else(|| self.new.constant(self.slots.ty(slot), 0))
    }
}
