//! Finds the texels that a whole colour is a multiple of, such as a light's cookie, falloff and shadow.
//!
//! Where one is zero, the colour is zero or NaN, and a target of bytes takes both for zero. So such a gate is read
//! first, and a batch that it shuts skips the rest of the stage. Most of a spot light's pixels are outside its cone.

use litlab_ir::{BinaryOp, Inst, Stage, Statement, UnaryOp, Value};
use rustc_hash::FxHashSet;

use super::taps::Filters;

/// A top-level statement, or a place to leave the stage if a value is zero in all lanes.
pub enum Item<'a> {
    Statement(&'a Statement),
    Gate(Value),
}

/// The stage's body, with each gate and what it depends on brought to the front.
pub fn schedule<'a>(
    stage: &'a Stage,
    outputs: &[Option<Value>],
    scalars: &[Option<u32>],
    filters: &Filters,
) -> Vec<Item<'a>> {
    let (mut items, mut hoisted) = (Vec::new(), vec![false; stage.insts.len()]);
    let lets = || {
        stage.body.iter().filter_map(|statement| match *statement {
            Statement::Let(value) => Some((value, statement)),
            _ => None,
        })
    };
    let gates = find(stage, outputs, scalars, filters);
    for (gate, _) in lets().filter(|(value, _)| gates.contains(value)) {
        let needed = dependencies(stage, gate);
        let is_new =
            |(value, _): &(Value, _)| needed[value.index()] && !std::mem::replace(&mut hoisted[value.index()], true);
        items.extend(lets().filter(is_new).map(|(_, statement)| Item::Statement(statement)));
        items.push(Item::Gate(gate));
    }
    let is_left = |statement: &&Statement| !matches!(statement, Statement::Let(value) if hoisted[value.index()]);
    items.extend(stage.body.iter().filter(is_left).map(Item::Statement));
    items
}

/// The channels of samples that read no variable, and make every output that varies zero or NaN when they are zero.
fn find(stage: &Stage, outputs: &[Option<Value>], scalars: &[Option<u32>], filters: &Filters) -> Vec<Value> {
    let mut has_effects = false;
    stage.walk(&mut |statement| has_effects |= matches!(statement, Statement::Discard | Statement::Loop { .. }));
    // A filter's taps must stay together.
    let taps: FxHashSet<_> = filters.values().flatten().collect();
    // For each value, a bit for each candidate that silences it.
    let (mut candidates, mut silencers, mut is_movable) = (Vec::new(), Vec::<u64>::new(), Vec::new());
    for (value, inst) in (0..).map(Value).zip(&stage.insts) {
        let mut movable = !matches!(inst, Inst::Load(_) | Inst::LoadElement(..)) && !taps.contains(&value);
        inst.for_each_operand(|operand| movable &= is_movable[operand.index()]);
        is_movable.push(movable);
        let of = |value: Value| silencers[value.index()];
        silencers.push(match *inst {
            Inst::Constant(0) => u64::MAX,
            Inst::Channel(..) if movable && candidates.len() < u64::BITS as usize => {
                candidates.push(value);
                1 << (candidates.len() - 1)
            }
            Inst::Unary(UnaryOp::Neg | UnaryOp::Abs | UnaryOp::Saturate, a) | Inst::Binary(BinaryOp::Div, a, _) => {
                of(a)
            }
            Inst::Binary(BinaryOp::Mul, a, b) => of(a) | of(b),
            Inst::Binary(BinaryOp::Add | BinaryOp::Sub | BinaryOp::Min | BinaryOp::Max, a, b)
            | Inst::Select(_, a, b) => of(a) & of(b),
            _ => 0,
        });
    }
    let varying = outputs.iter().flatten().filter(|output| scalars[output.index()].is_none());
    let common =
        varying.fold(if has_effects { 0 } else { u64::MAX }, |common, output| common & silencers[output.index()]);
    (0..).zip(candidates).filter(|(bit, _)| common >> bit & 1 != 0).map(|(_, gate)| gate).collect()
}

/// For each value, whether it goes into `root`.
fn dependencies(stage: &Stage, root: Value) -> Vec<bool> {
    let mut needed = vec![false; stage.insts.len()];
    needed[root.index()] = true;
    for (index, inst) in stage.insts.iter().enumerate().rev() {
        if needed[index] {
            inst.for_each_operand(|operand| needed[operand.index()] = true);
        }
    }
    needed
}
