//! What each variable holds at the point being rewritten.

use crate::{Array, Block, Inst, Stage, Statement, Type, Value, Variable, walk};

/// A variable, or an element of an array that is only ever indexed by constants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(usize);

/// Where an access to an array element goes.
pub(super) enum Element {
    Slot(Slot),
    Outside,
    /// The array stays an array.
    Memory,
}

pub(super) struct Slots {
    types: Vec<Type>,
    /// `None` until the first store.
    values: Vec<Option<Value>>,
    /// The first slot of each array that was split.
    array_starts: Vec<Option<usize>>,
    /// Earlier contents, to step back out of a branch.
    history: Vec<(Slot, Option<Value>)>,
}

impl Slots {
    pub fn new(stage: &Stage) -> Self {
        let mut indexed = vec![false; stage.arrays.len()];
        let mut note = |array: Array, index: Value| indexed[array.index()] |= stage.constant(index).is_none();
        stage.walk(&mut |statement| match *statement {
            Statement::StoreElement(array, index, _) => note(array, index),
            Statement::Let(value) => {
                if let Inst::LoadElement(array, index) = *stage.inst(value) {
                    note(array, index);
                }
            }
            _ => {}
        });
        let mut types = stage.variables.clone();
        let split = |(&(ty, len), indexed): (&(Type, u32), bool)| {
            (!indexed).then(|| {
                let start = types.len();
                types.resize(start + len as usize, ty);
                start
            })
        };
        let array_starts = stage.arrays.iter().zip(indexed).map(split).collect();
        Self { values: vec![None; types.len()], types, array_starts, history: Vec::new() }
    }

    pub fn of_variable(variable: Variable) -> Slot {
        Slot(variable.index())
    }

    pub fn of_element(&self, stage: &Stage, array: Array, index: Value) -> Element {
        match (self.array_starts[array.index()], stage.constant(index)) {
            (_, Some(index)) if index >= stage.arrays[array.index()].1 => Element::Outside,
            (Some(start), Some(index)) => Element::Slot(Slot(start + index as usize)),
            _ => Element::Memory,
        }
    }

    /// The slots that a block of `stage` may write, each once.
    pub fn written_by(&self, stage: &Stage, block: &Block) -> Vec<Slot> {
        let mut written = Vec::new();
        walk(block, &mut |statement| match *statement {
            Statement::Store(variable, _) => written.push(Self::of_variable(variable)),
            Statement::StoreElement(array, index, _) => {
                if let Element::Slot(slot) = self.of_element(stage, array, index) {
                    written.push(slot);
                }
            }
            _ => {}
        });
        written.sort_unstable();
        written.dedup();
        written
    }

    pub fn ty(&self, slot: Slot) -> Type {
        self.types[slot.0]
    }

    pub fn get(&self, slot: Slot) -> Option<Value> {
        self.values[slot.0]
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.history.push((slot, self.values[slot.0].replace(value)));
    }

    pub fn checkpoint(&self) -> usize {
        self.history.len()
    }

    /// Undoes everything since a checkpoint, and returns the last value of each slot that was written, in slot order.
    pub fn rewind(&mut self, checkpoint: usize) -> Vec<(Slot, Value)> {
        let undone = &self.history[checkpoint..];
        let mut last: Vec<_> = undone.iter().filter_map(|&(slot, _)| Some((slot, self.get(slot)?))).collect();
        last.sort_unstable();
        last.dedup();
        for (slot, before) in self.history.drain(checkpoint..).rev() {
            self.values[slot.0] = before;
        }
        last
    }
}
