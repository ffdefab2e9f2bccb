//! Turns a chain of steps into operations that the processor has, each of which gives a new value.

use std::f32::consts::FRAC_1_SQRT_2;

use litlab_ir::math::{EXP2_TERMS, LOG2_TERMS, MANTISSA_BITS, ROUND_F32};
use rustc_hash::{FxHashMap, FxHashSet};

use super::encode::{Binary, Flags, Fused, Test, Unary};
use crate::shader::code::{Op, Operand, Step};
use crate::shader::scalars::Prologue;

/// Between these, no step of a root's refinement underflows.
pub const QUICK_ROOTS: [f32; 2] = [1e-20, 1e20];

/// A node's place in the list.
pub type Id = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Node {
    /// As the chain finds it.
    Register(u32),
    Scalar(u32),
    Constant(u32),
    /// Negative in the active lanes.
    Active,
    Unary(Unary, [Id; 1]),
    Binary(Binary, [Id; 2]),
    Compare(Test, [Id; 2]),
    /// The third plus or minus the product of the first two, rounded once.
    Fused(Fused, [Id; 3]),
    /// The square root of the first, or its reciprocal. The second has it, unless the first is out of [`QUICK_ROOTS`].
    Root {
        is_inverse: bool,
        operands: [Id; 2],
    },
    /// The third where the first two pass the test, and otherwise the fourth.
    Choose(Test, [Id; 4]),
    /// The second where the first is negative, and otherwise the third.
    Select([Id; 3]),
    Store(u32, [Id; 1]),
    /// Keeps a bit for each lane that is negative.
    StoreFlags(Flags, [Id; 1]),
    /// What nothing needs.
    Dead,
}

impl Node {
    pub fn operands(&self) -> &[Id] {
        match self {
            Self::Register(_) | Self::Scalar(_) | Self::Constant(_) | Self::Active | Self::Dead => &[],
            Self::Unary(_, operands) | Self::Store(_, operands) | Self::StoreFlags(_, operands) => operands,
            Self::Binary(_, operands) | Self::Compare(_, operands) | Self::Root { operands, .. } => operands,
            Self::Select(operands) | Self::Fused(_, operands) => operands,
            Self::Choose(_, operands) => operands,
        }
    }
}

/// Only the registers in `kept` are written, once each.
pub fn lower(steps: &[Step], kept: &[Operand], prologue: &Prologue, refines_roots: bool) -> Vec<Node> {
    let mut list = List { nodes: Vec::new(), registers: FxHashMap::default(), active: None, prologue, refines_roots };
    let mut accumulator = list.bits(0);
    for step in steps {
        accumulator = match step.op.halves() {
            Some([first, second]) => {
                let between = list.step(first, accumulator, [step.a, Operand::NONE]);
                list.step(second, between, [step.b, Operand::NONE])
            }
            None => list.step(step.op, accumulator, [step.a, step.b]),
        };
        list.write(step.store, accumulator);
    }

    let mut unwritten: FxHashSet<_> = kept.iter().map(|operand| operand.register() as u32).collect();
    let mut needed = vec![false; list.nodes.len()];
    for (id, node) in list.nodes.iter_mut().enumerate().rev() {
        match *node {
            Node::Store(register, _) if unwritten.remove(&register) => {}
            Node::StoreFlags(..) => {}
            _ if needed[id] => {}
            _ => *node = Node::Dead,
        }
        node.operands().iter().for_each(|&operand| needed[operand] = true);
    }
    list.nodes
}

struct List<'a> {
    nodes: Vec<Node>,
    /// What each register holds by now.
    registers: FxHashMap<u32, Id>,
    active: Option<Id>,
    prologue: &'a Prologue,
    refines_roots: bool,
}

impl List<'_> {
    fn push(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn bits(&mut self, bits: u32) -> Id {
        self.push(Node::Constant(bits))
    }

    fn float(&mut self, value: f32) -> Id {
        self.bits(value.to_bits())
    }

    fn unary(&mut self, op: Unary, x: Id) -> Id {
        self.push(Node::Unary(op, [x]))
    }

    fn binary(&mut self, op: Binary, x: Id, y: Id) -> Id {
        self.push(Node::Binary(op, [x, y]))
    }

    fn with_bits(&mut self, op: Binary, x: Id, bits: u32) -> Id {
        let y = self.bits(bits);
        self.binary(op, x, y)
    }

    fn with_float(&mut self, op: Binary, x: Id, y: f32) -> Id {
        self.with_bits(op, x, y.to_bits())
    }

    fn if_less(&mut self, x: Id, limit: f32, then: Id, otherwise: Id) -> Id {
        let limit = self.float(limit);
        self.push(Node::Choose(Test::Less, [x, limit, then, otherwise]))
    }

    fn active(&mut self) -> Id {
        let active = self.active.unwrap_or_else(|| self.push(Node::Active));
        *self.active.insert(active)
    }

    fn read(&mut self, operand: Operand) -> Id {
        if operand.is_scalar() {
            let constant = self.prologue.constant(operand.scalar());
            return self.push(constant.map_or(Node::Scalar(operand.scalar() as u32), Node::Constant));
        }
        let register = operand.register() as u32;
        let value = self.registers.get(&register).copied().unwrap_or_else(|| self.push(Node::Register(register)));
        self.registers.insert(register, value);
        value
    }

    fn write(&mut self, operand: Operand, value: Id) {
        if operand != Operand::NONE {
            self.registers.insert(operand.register() as u32, value);
            self.push(Node::Store(operand.register() as u32, [value]));
        }
    }

    /// Gives the accumulator's next value.
    fn step(&mut self, op: Op, x: Id, [first, second]: [Operand; 2]) -> Id {
        let is_fresh = x + 1 == self.nodes.len();
        let [a, b] = [first, second].map(|operand| if operand == Operand::NONE { x } else { self.read(operand) });
        if let Some(node) = single(op, x, a) {
            return self.push(node);
        }
        match op {
            Op::Load | Op::LoadScalar => a,
            Op::Neg => self.with_float(Binary::Xor, x, -0.0),
            Op::Abs => self.abs(x),
            Op::Not => self.with_bits(Binary::Xor, x, u32::MAX),
            Op::Saturate => {
                let positive = self.with_float(Binary::Max, x, 0.0);
                self.with_float(Binary::Min, positive, 1.0)
            }
            Op::Fraction => {
                let floor = self.unary(Unary::Floor, x);
                self.binary(Binary::Sub, x, floor)
            }
            Op::Sqrt | Op::InverseSqrt if self.refines_roots => self.root(x, op == Op::InverseSqrt),
            Op::Sqrt => self.unary(Unary::Sqrt, x),
            Op::InverseSqrt => {
                let (root, one) = (self.unary(Unary::Sqrt, x), self.float(1.0));
                self.binary(Binary::Div, one, root)
            }
            Op::Exp2 => self.exp2(x),
            Op::Log2 => self.log2(x),
            Op::Pow => {
                let logarithm = self.log2(x);
                let product = self.binary(Binary::Mul, logarithm, a);
                self.exp2(product)
            }
            Op::FloatToSigned => {
                let (truncated, most, zero) = (self.unary(Unary::ToInt, x), self.bits(i32::MAX as u32), self.bits(0));
                let saturated = self.if_less(x, -(i32::MIN as f32), truncated, most);
                self.push(Node::Choose(Test::Equal, [x, x, saturated, zero]))
            }
            Op::Min => self.extreme(Binary::Min, x, a),
            Op::MinSwapped => self.extreme(Binary::Min, a, x),
            Op::Max => self.extreme(Binary::Max, x, a),
            Op::MaxSwapped => self.extreme(Binary::Max, a, x),
            Op::ShiftLeft => self.shift(Binary::ShiftLeft, x, a),
            Op::SignedShiftRight => self.shift(Binary::SignedShiftRight, x, a),
            Op::UnsignedShiftRight => self.shift(Binary::UnsignedShiftRight, x, a),
            Op::AddSquare | Op::AddProduct | Op::AddScaled | Op::SubProduct | Op::SubScaled => {
                let product = self.binary(Binary::Mul, a, b);
                self.binary(
                    if matches!(op, Op::SubProduct | Op::SubScaled) { Binary::Sub } else { Binary::Add },
                    x,
                    product,
                )
            }
            Op::Select => match self.nodes[x] {
                Node::Compare(test, [left, right]) if is_fresh => self.push(Node::Choose(test, [left, right, a, b])),
                _ => self.push(Node::Select([x, a, b])),
            },
            Op::Assign => {
                self.write(second, a);
                let active = self.active();
                let merged = self.push(Node::Select([active, x, a]));
                self.write(first, merged);
                x
            }
            Op::Test => {
                self.push(Node::StoreFlags(Flags::Passed, [x]));
                x
            }
            Op::BreakIf | Op::BreakUnless => {
                let active = self.active();
                let staying = self.binary(if op == Op::BreakIf { Binary::AndNot } else { Binary::And }, x, active);
                self.push(Node::StoreFlags(Flags::Active, [staying]));
                x
            }
            Op::Keep => x,
            _ => unreachable!("every other step is one node, or two steps"),
        }
    }

    fn abs(&mut self, x: Id) -> Id {
        self.with_bits(Binary::And, x, i32::MAX as u32)
    }

    fn shift(&mut self, op: Binary, x: Id, count: Id) -> Id {
        let count = match self.nodes[count] {
            Node::Constant(count) => self.bits(count & 31),
            _ => self.with_bits(Binary::And, count, 31),
        };
        self.binary(op, x, count)
    }

    /// The processor gives `y` if either is NaN, where the IR prefers a number.
    fn extreme(&mut self, op: Binary, x: Id, y: Id) -> Id {
        match [x, y].map(|id| if let Node::Constant(bits) = self.nodes[id] { f32::from_bits(bits) } else { f32::NAN }) {
            [_, right] if !right.is_nan() => self.binary(op, x, y),
            // Only between zeros does the order matter.
            [left, _] if left.abs() > 0.0 => self.binary(op, y, x),
            _ => {
                let extreme = self.binary(op, x, y);
                self.push(Node::Choose(Test::Equal, [y, y, extreme, x]))
            }
        }
    }

    /// Refines the processor's estimate to the same bits as the divider gives (Markstein,
    /// "IA-64 and Elementary Functions").
    fn root(&mut self, x: Id, is_inverse: bool) -> Id {
        let (estimate, one_half) = (self.unary(Unary::InverseSqrtEstimate, x), self.float(0.5));
        let (root, half) = (self.binary(Binary::Mul, x, estimate), self.binary(Binary::Mul, estimate, one_half));
        let error = self.push(Node::Fused(Fused::Sub, [root, half, one_half]));
        let [root, half] = [root, half].map(|value| self.push(Node::Fused(Fused::Add, [value, error, value])));
        let rest = self.push(Node::Fused(Fused::Sub, [root, root, x]));
        let mut quick = self.push(Node::Fused(Fused::Add, [rest, half, root]));
        if is_inverse {
            let (reciprocal, one) = (self.binary(Binary::Add, half, half), self.float(1.0));
            let error = self.push(Node::Fused(Fused::Sub, [quick, reciprocal, one]));
            let refined = self.push(Node::Fused(Fused::Add, [error, reciprocal, reciprocal]));
            // For a mantissa of all ones the refinement lands on a tie, where the true quotient is just above it.
            let (mantissa, ones) = (self.with_bits(Binary::Or, quick, u32::MAX << MANTISSA_BITS), self.bits(u32::MAX));
            let above = self.with_bits(Binary::Or, refined, 1);
            quick = self.push(Node::Choose(Test::IntEqual, [mantissa, ones, above, refined]));
        }
        self.push(Node::Root { is_inverse, operands: [x, quick] })
    }

    /// `(a + b * x) + (c + d * x) * square`.
    fn cubic(&mut self, x: Id, square: Id, [a, b, c, d]: [f32; 4]) -> Id {
        let [low, high] = [[a, b], [c, d]].map(|[constant, factor]| {
            let product = self.with_float(Binary::Mul, x, factor);
            self.with_float(Binary::Add, product, constant)
        });
        let high = self.binary(Binary::Mul, high, square);
        self.binary(Binary::Add, low, high)
    }

    /// [`litlab_ir::math::exp2`].
    fn exp2(&mut self, x: Id) -> Id {
        let rounded = self.with_float(Binary::Add, x, ROUND_F32);
        let whole = self.with_float(Binary::Sub, rounded, ROUND_F32);
        let exponent = self.with_bits(Binary::ShiftLeft, rounded, MANTISSA_BITS);
        let f = self.binary(Binary::Sub, x, whole);
        let f2 = self.binary(Binary::Mul, f, f);
        let tail = self.cubic(f, f2, EXP2_TERMS.1);
        let (tail, head) = (self.binary(Binary::Mul, tail, f2), self.with_float(Binary::Mul, f, EXP2_TERMS.0));
        let sum = self.binary(Binary::Add, head, tail);
        let power = self.with_float(Binary::Add, sum, 1.0);
        let (scaled, zero) = (self.binary(Binary::IntAdd, power, exponent), self.bits(0));
        let (finite, infinite) =
            (self.if_less(x, -126.0, zero, scaled), self.with_float(Binary::Add, x, f32::INFINITY));
        self.if_less(x, 128.0, finite, infinite)
    }

    /// [`litlab_ir::math::log2`].
    fn log2(&mut self, x: Id) -> Id {
        let centred = self.with_bits(Binary::IntSub, x, FRAC_1_SQRT_2.to_bits());
        let exponent = self.with_bits(Binary::SignedShiftRight, centred, MANTISSA_BITS);
        let field = self.with_bits(Binary::And, centred, u32::MAX << MANTISSA_BITS);
        let mantissa = self.binary(Binary::IntSub, x, field);
        let t = self.with_float(Binary::Sub, mantissa, 1.0);
        let t2 = self.binary(Binary::Mul, t, t);
        let [low, high] = LOG2_TERMS.map(|terms| self.cubic(t, t2, terms));
        let t4 = self.binary(Binary::Mul, t2, t2);
        let high = self.binary(Binary::Mul, high, t4);
        let slope = self.binary(Binary::Add, low, high);
        let (part, whole) = (self.binary(Binary::Mul, t, slope), self.unary(Unary::ToFloat, exponent));
        let logarithm = self.binary(Binary::Add, whole, part);
        let (positive, nan) = (self.if_less(x, f32::INFINITY, logarithm, x), self.float(f32::NAN));
        let (signed, size, least) = (self.if_less(x, 0.0, nan, positive), self.abs(x), self.float(f32::NEG_INFINITY));
        self.if_less(size, f32::MIN_POSITIVE, least, signed)
    }
}

/// The node for a step that is one operation.
fn single(op: Op, x: Id, a: Id) -> Option<Node> {
    Some(match op {
        Op::Floor => Node::Unary(Unary::Floor, [x]),
        Op::Ceil => Node::Unary(Unary::Ceil, [x]),
        Op::Trunc => Node::Unary(Unary::Trunc, [x]),
        Op::Round => Node::Unary(Unary::Round, [x]),
        Op::SignedToFloat => Node::Unary(Unary::ToFloat, [x]),
        Op::Square => Node::Binary(Binary::Mul, [x, x]),
        Op::Add | Op::AddScalar => Node::Binary(Binary::Add, [x, a]),
        Op::Sub | Op::SubScalar => Node::Binary(Binary::Sub, [x, a]),
        Op::Mul | Op::MulScalar => Node::Binary(Binary::Mul, [x, a]),
        Op::SubSwapped => Node::Binary(Binary::Sub, [a, x]),
        Op::Div => Node::Binary(Binary::Div, [x, a]),
        Op::DivSwapped => Node::Binary(Binary::Div, [a, x]),
        Op::IntAdd => Node::Binary(Binary::IntAdd, [x, a]),
        Op::IntSub => Node::Binary(Binary::IntSub, [x, a]),
        Op::IntMul => Node::Binary(Binary::IntMul, [x, a]),
        Op::And => Node::Binary(Binary::And, [x, a]),
        Op::Or => Node::Binary(Binary::Or, [x, a]),
        Op::Xor => Node::Binary(Binary::Xor, [x, a]),
        Op::Less => Node::Compare(Test::Less, [x, a]),
        Op::LessSwapped => Node::Compare(Test::Less, [a, x]),
        Op::LessEqual => Node::Compare(Test::LessEqual, [x, a]),
        Op::LessEqualSwapped => Node::Compare(Test::LessEqual, [a, x]),
        Op::Equal => Node::Compare(Test::Equal, [x, a]),
        Op::NotEqual => Node::Compare(Test::NotEqual, [x, a]),
        Op::IntEqual => Node::Compare(Test::IntEqual, [x, a]),
        Op::SignedLess => Node::Compare(Test::SignedGreater, [a, x]),
        Op::SignedLessSwapped => Node::Compare(Test::SignedGreater, [x, a]),
        _ => return None,
    })
}
