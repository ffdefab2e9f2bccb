//! Finds the reads of a uniform array that share an index, as those of one element's words do.

use litlab_ir::{BinaryOp, Inst, Stage, Statement, UniformId, Value};
use rustc_hash::FxHashMap;

/// Reads of one block, each with its distance from the index.
pub type Record = Vec<(Value, u32)>;

#[derive(Default)]
pub struct Records {
    records: Vec<Record>,
    places: FxHashMap<Value, usize>,
}

impl Records {
    pub fn of(stage: &Stage) -> Self {
        let mut found = Self::default();
        stage.for_each_block(&mut |block| {
            let mut open = FxHashMap::<(UniformId, Value), usize>::default();
            for statement in block {
                let Statement::Let(value) = *statement else { continue };
                let Inst::UniformAt(id, index) = *stage.inst(value) else { continue };
                let (base, distance) = split_index(stage, index);
                let place = *open.entry((id, base)).or_insert_with(|| {
                    found.records.push(Record::new());
                    found.records.len() - 1
                });
                found.records[place].push((value, distance));
                found.places.insert(value, place);
            }
        });
        found
    }

    /// The record that a read belongs to.
    pub fn with(&self, read: Value) -> &Record {
        &self.records[self.places[&read]]
    }
}

/// An index as a value plus a constant.
pub fn split_index(stage: &Stage, index: Value) -> (Value, u32) {
    match *stage.inst(index) {
        Inst::Binary(BinaryOp::IntAdd, a, b) if let Some(distance) = stage.constant(b) => (a, distance),
        Inst::Binary(BinaryOp::IntAdd, a, b) if let Some(distance) = stage.constant(a) => (b, distance),
        _ => (index, 0),
    }
}
