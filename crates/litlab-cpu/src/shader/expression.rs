//! Turns arithmetic into accumulator steps.
//!
//! A value with one use is not computed where it stands. It waits for its user, so that a whole expression tree goes
//! through the accumulator and only its root is stored.

use litlab_ir::{BinaryOp, Inst, Stage, Statement, UnaryOp, Value};

use super::code::Op;
use super::emitter::{Emitter, Place};
use super::records::split_index;

/// Bounds the recursion, and how long a waiting tree keeps its leaves alive.
const MAX_TREE_HEIGHT: u8 = 24;

const ADD_PRODUCT: [Op; 2] = [Op::AddProduct, Op::AddScaled];
const SUB_PRODUCT: [Op; 2] = [Op::SubProduct, Op::SubScaled];

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Waiting { height: u8 },
    At(Place),
}

pub struct Expressions<'a> {
    stage: &'a Stage,
    pub out: Emitter,
    states: Vec<State>,
    /// For each value, the uses that have not been emitted.
    uses: Vec<u32>,
    waiting: Vec<Value>,
}

impl<'a> Expressions<'a> {
    pub fn new(stage: &'a Stage, scalars: &[Option<u32>], outputs: &[Option<Value>], out: Emitter) -> Self {
        let states = scalars.iter().map(|scalar| scalar.map_or(State::Unseen, |s| State::At(Place::Scalar(s))));
        Self { stage, out, states: states.collect(), uses: count_uses(stage, outputs), waiting: Vec::new() }
    }

    pub fn is_needed(&self, value: Value) -> bool {
        self.uses[value.index()] > 0
    }

    pub fn place(&self, value: Value) -> Option<Place> {
        if let State::At(place) = self.states[value.index()] { Some(place) } else { None }
    }

    pub fn set_place(&mut self, value: Value, place: Place) {
        self.states[value.index()] = State::At(place);
    }

    /// Takes on a value if the accumulator can compute it.
    pub fn define(&mut self, value: Value) -> bool {
        let inst = self.stage.inst(value);
        match *inst {
            Inst::Unary(op, _) if unary_step(op).is_some() => {}
            Inst::Binary(BinaryOp::ShiftLeft | BinaryOp::SignedShiftRight | BinaryOp::UnsignedShiftRight, _, count)
                if !matches!(self.place(count), Some(Place::Scalar(_))) =>
            {
                return false;
            }
            Inst::Binary(op, ..) if binary_steps(op).is_some() => {}
            Inst::Select(..) => {}
            _ => return false,
        }
        let mut height = 1;
        inst.for_each_operand(|operand| {
            if let State::Waiting { height: below } = self.states[operand.index()] {
                height = height.max(below + 1);
            }
        });
        self.states[value.index()] = State::Waiting { height };
        if self.uses[value.index()] == 1 && height < MAX_TREE_HEIGHT {
            self.waiting.push(value);
        } else {
            self.materialise(value);
        }
        true
    }

    /// Computes every waiting value, so that none moves into a branch or piles up behind texture reads.
    pub fn settle(&mut self) {
        while let Some(value) = self.waiting.pop() {
            if self.is_waiting(value) && self.is_needed(value) {
                self.materialise(value);
            }
        }
    }

    /// Uses a value from memory.
    pub fn fetch(&mut self, value: Value) -> Place {
        let place = self.place(value).unwrap_or_else(|| self.materialise(value));
        self.uses[value.index()] -= 1;
        place
    }

    /// Uses a value by bringing it into the accumulator.
    pub fn accumulate(&mut self, value: Value) {
        match self.place(value) {
            Some(place) => self.out.load(place),
            None => self.compute(value),
        }
        self.uses[value.index()] -= 1;
    }

    /// Uses a condition by bringing it or its opposite into the accumulator, and gives whether it was the opposite.
    pub fn accumulate_either(&mut self, condition: Value) -> bool {
        match *self.stage.inst(condition) {
            Inst::Unary(UnaryOp::Not, opposite) if self.is_waiting(condition) => {
                self.uses[condition.index()] -= 1;
                self.accumulate(opposite);
                true
            }
            _ => {
                self.accumulate(condition);
                false
            }
        }
    }

    fn is_waiting(&self, value: Value) -> bool {
        matches!(self.states[value.index()], State::Waiting { .. })
    }

    fn materialise(&mut self, value: Value) -> Place {
        self.compute(value);
        let place = self.out.spill();
        self.set_place(value, place);
        place
    }

    fn compute(&mut self, value: Value) {
        match *self.stage.inst(value) {
            _ if let Some(a) = fraction_of(self.stage, value) => self.apply(Some(Op::Fraction), a, None, None),
            Inst::Unary(op, a) => self.apply(unary_step(op), a, None, None),
            Inst::Binary(BinaryOp::Mul, a, b) if a == b => self.apply(Some(Op::Square), a, None, None),
            Inst::Binary(BinaryOp::Add, a, b) if self.is_plain_product(b) => self.apply_product(ADD_PRODUCT, a, b),
            Inst::Binary(BinaryOp::Add, a, b) if self.is_plain_product(a) => self.apply_product(ADD_PRODUCT, b, a),
            Inst::Binary(BinaryOp::Sub, a, b) if self.is_plain_product(b) => self.apply_product(SUB_PRODUCT, a, b),
            Inst::Binary(op, a, b) => match binary_steps(op) {
                Some((_, Some(swapped))) if self.readiness(b) > self.readiness(a) => {
                    self.apply(Some(swapped), b, Some(a), None);
                }
                steps => self.apply(steps.map(|(straight, _)| straight), a, Some(b), None),
            },
            Inst::Select(condition, a, b) => self.apply(Some(Op::Select), condition, Some(a), Some(b)),
            _ => unreachable!("a linked program defines each value before its use"),
        }
    }

    fn apply(&mut self, op: Option<Op>, first: Value, a: Option<Value>, b: Option<Value>) {
        let [a, b] = [a, b].map(|operand| operand.map(|operand| self.fetch(operand)));
        self.accumulate(first);
        self.out.step(op.unwrap_or(Op::Keep), a, b);
    }

    fn apply_product(&mut self, [of_registers, scaled]: [Op; 2], first: Value, product: Value) {
        let Inst::Binary(_, a, b) = *self.stage.inst(product) else { return };
        self.uses[product.index()] -= 1;
        let a_place = self.fetch(a);
        let b_place = if a == b { a_place } else { self.fetch(b) };
        let (a, b) = if matches!(a_place, Place::Scalar(_)) { (b_place, a_place) } else { (a_place, b_place) };
        self.accumulate(first);
        let op = match b {
            Place::Scalar(_) => scaled,
            _ if a == b && of_registers == Op::AddProduct => Op::AddSquare,
            _ => of_registers,
        };
        self.out.step(op, Some(a), Some(b));
    }

    /// Whether a value is a waiting product of two that are in memory.
    fn is_plain_product(&self, value: Value) -> bool {
        let in_memory = |operand| !self.is_waiting(operand);
        self.is_waiting(value)
            && matches!(*self.stage.inst(value), Inst::Binary(BinaryOp::Mul, a, b) if in_memory(a) && in_memory(b))
    }

    /// How much is saved by making this operand the accumulator's.
    fn readiness(&self, value: Value) -> u8 {
        match self.place(value) {
            None => 3,
            Some(place) if self.out.holds(place) => 2,
            Some(Place::Virtual(_)) => 1,
            Some(Place::Scalar(_)) => 0,
        }
    }
}

fn count_uses(stage: &Stage, outputs: &[Option<Value>]) -> Vec<u32> {
    let mut uses = vec![0; stage.insts.len()];
    let mut count = |value: Value| uses[value.index()] += 1;
    outputs.iter().flatten().copied().for_each(&mut count);
    stage.walk(&mut |statement| match statement {
        Statement::Let(value) => match *stage.inst(*value) {
            Inst::Binary(BinaryOp::Mul, a, b) if a == b => count(a),
            _ if let Some(a) = fraction_of(stage, *value) => count(a),
            Inst::UniformAt(_, index) => count(split_index(stage, index).0),
            ref inst => inst.for_each_operand(&mut count),
        },
        Statement::Store(_, value) | Statement::If { condition: value, .. } => count(*value),
        Statement::StoreElement(_, index, value) => [*index, *value].into_iter().for_each(&mut count),
        Statement::Mark(mark) => mark.values.iter().copied().for_each(&mut count),
        Statement::Loop { .. } | Statement::Break | Statement::Discard => {}
    });
    // A floor that served only fractions is never computed, and nor is a sum that served only as an index.
    stage.walk(&mut |statement| {
        if let Statement::Let(value) = *statement
            && let inst @ (Inst::Unary(UnaryOp::Floor, _) | Inst::Binary(BinaryOp::IntAdd, ..)) = stage.inst(value)
            && uses[value.index()] == 0
        {
            inst.for_each_operand(|operand| uses[operand.index()] -= 1);
        }
    });
    uses
}

/// The `a` of `a - floor(a)`.
fn fraction_of(stage: &Stage, value: Value) -> Option<Value> {
    let Inst::Binary(BinaryOp::Sub, a, floor) = *stage.inst(value) else { return None };
    (*stage.inst(floor) == Inst::Unary(UnaryOp::Floor, a)).then_some(a)
}

fn unary_step(op: UnaryOp) -> Option<Op> {
    Some(match op {
        UnaryOp::FloatToBits | UnaryOp::BitsToFloat => Op::Keep,
        UnaryOp::Neg => Op::Neg,
        UnaryOp::Abs => Op::Abs,
        UnaryOp::Saturate => Op::Saturate,
        UnaryOp::Floor => Op::Floor,
        UnaryOp::Ceil => Op::Ceil,
        UnaryOp::Trunc => Op::Trunc,
        UnaryOp::Round => Op::Round,
        UnaryOp::Sqrt => Op::Sqrt,
        UnaryOp::InverseSqrt => Op::InverseSqrt,
        UnaryOp::Exp2 => Op::Exp2,
        UnaryOp::Log2 => Op::Log2,
        UnaryOp::FloatToSigned => Op::FloatToSigned,
        UnaryOp::SignedToFloat => Op::SignedToFloat,
        UnaryOp::Not | UnaryOp::BitNot => Op::Not,
        _ => return None,
    })
}

/// The step for when the accumulator holds the left operand, and the one for when it holds the right.
fn binary_steps(op: BinaryOp) -> Option<(Op, Option<Op>)> {
    let either = |op| (op, Some(op));
    Some(match op {
        BinaryOp::Add => either(Op::Add),
        BinaryOp::Sub => (Op::Sub, Some(Op::SubSwapped)),
        BinaryOp::Mul => either(Op::Mul),
        BinaryOp::Div => (Op::Div, Some(Op::DivSwapped)),
        BinaryOp::Pow => (Op::Pow, None),
        BinaryOp::Min => (Op::Min, Some(Op::MinSwapped)),
        BinaryOp::Max => (Op::Max, Some(Op::MaxSwapped)),
        BinaryOp::Less => (Op::Less, Some(Op::LessSwapped)),
        BinaryOp::LessEqual => (Op::LessEqual, Some(Op::LessEqualSwapped)),
        BinaryOp::Equal => either(Op::Equal),
        BinaryOp::NotEqual => either(Op::NotEqual),
        BinaryOp::IntAdd => either(Op::IntAdd),
        BinaryOp::IntSub => (Op::IntSub, None),
        BinaryOp::IntMul => either(Op::IntMul),
        BinaryOp::And | BinaryOp::BitAnd => either(Op::And),
        BinaryOp::Or | BinaryOp::BitOr => either(Op::Or),
        BinaryOp::Xor | BinaryOp::BitXor => either(Op::Xor),
        BinaryOp::ShiftLeft => (Op::ShiftLeft, None),
        BinaryOp::SignedShiftRight => (Op::SignedShiftRight, None),
        BinaryOp::UnsignedShiftRight => (Op::UnsignedShiftRight, None),
        BinaryOp::IntEqual => either(Op::IntEqual),
        BinaryOp::SignedLess => (Op::SignedLess, Some(Op::SignedLessSwapped)),
        _ => return None,
    })
}
