//! Algebraic identities.

use super::Round;
use super::emitter::Emitter;
use crate::BinaryOp::{self, *};
use crate::UnaryOp::{self, *};
use crate::{Inst, Type, Value, eval};

const ONE: u32 = 1f32.to_bits();
const MINUS_ONE: u32 = (-1f32).to_bits();
const TRUE: u32 = u32::MAX;
/// Up to this whole exponent, a constant power becomes products, which also take negative bases.
const LARGEST_EXPANDED_POWER: f32 = 8.0;

impl Emitter {
    /// The simplest value that equals an instruction which reads no variable or array.
    pub fn simplified(&mut self, inst: Inst, ty: Type) -> Value {
        match inst {
            Inst::Constant(bits) => self.constant(ty, bits),
            Inst::Unary(op, a) => self.simple_unary(op, a),
            Inst::Binary(op, a, b) => self.simple_binary(op, a, b),
            Inst::Select(condition, a, b) => self.simple_select(condition, a, b),
            Inst::UniformAt(id, word) => match self.bits(word) {
                Some(word) if word < self.stage().uniforms[id.index()].words() => {
                    self.once(Inst::Uniform(id, word), ty)
                }
                Some(_) => self.constant(ty, 0),
                None => self.once(inst, ty),
            },
            Inst::Derivative(_, a) if self.bits(a).is_some() && self.round == Round::First => self.float(0.0),
            _ => self.once(inst, ty),
        }
    }

    fn bits(&self, value: Value) -> Option<u32> {
        self.stage().constant(value)
    }

    pub fn simple_unary(&mut self, op: UnaryOp, a: Value) -> Value {
        match (op, self.stage().inst(a)) {
            (_, Inst::Constant(_)) => self.unary(op, a),
            (Neg, &Inst::Unary(Neg, inner))
            | (Not, &Inst::Unary(Not, inner))
            | (FloatToBits, &Inst::Unary(BitsToFloat, inner))
            | (BitsToFloat, &Inst::Unary(FloatToBits, inner)) => inner,
            (Saturate, Inst::Unary(Saturate, _)) | (Abs, Inst::Unary(Abs, _)) => a,
            _ => self.once(Inst::Unary(op, a), op.signature().1),
        }
    }

    fn simple_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Value {
        let commutes =
            matches!(op, Add | Mul | Equal | NotEqual | IntAdd | IntMul | IntEqual | BitAnd | BitOr | And | Or | Xor);
        // Constants go right, and otherwise one order is chosen so that both spellings are found equal.
        let rank = |value: Value| (self.bits(value).is_some(), value);
        let (a, b) = if commutes && rank(a) > rank(b) { (b, a) } else { (a, b) };
        let simpler = match (self.bits(a), self.bits(b)) {
            (Some(base), Some(exponent)) if op == Pow && f32::from_bits(base) < 0.0 => self
                .with_constant(op, a, b, exponent)
                .or_else(|| Some(self.constant(Type::Float, eval::binary(op, base, exponent)))),
            (Some(_), Some(_)) => Some(self.binary(op, a, b)),
            (None, Some(bits)) => self.with_constant(op, a, b, bits),
            _ => match (op, self.stage().inst(a), self.stage().inst(b)) {
                (Add, _, &Inst::Unary(Neg, b)) => Some(self.simple_binary(Sub, a, b)),
                (Add, &Inst::Unary(Neg, a), _) => Some(self.simple_binary(Sub, b, a)),
                (And | Or, ..) if a == b => Some(a),
                _ => None,
            },
        };
        simpler.unwrap_or_else(|| self.once(Inst::Binary(op, a, b), op.signature().1))
    }

    fn with_constant(&mut self, op: BinaryOp, a: Value, b: Value, bits: u32) -> Option<Value> {
        let number = f32::from_bits(bits);
        let as_fxc = self.round == Round::First;
        Some(match (op, bits, self.stage().inst(a)) {
            (Mul | Div, ONE, _) | (IntMul, 1, _) | (IntAdd | IntSub | BitOr | Or | Xor, 0, _) | (And, TRUE, _) => a,
            (IntMul | BitAnd | And, 0, _) | (Or, TRUE, _) => b,
            (Mul, MINUS_ONE, _) => self.simple_unary(Neg, a),
            (Xor, TRUE, _) => self.simple_unary(Not, a),
            (Add | Sub, ..) if number == 0.0 && as_fxc => a,
            (Mul, ..) if number == 0.0 && as_fxc => self.float(0.0),
            (Pow, ..) if as_fxc && number.trunc() == number && (0.0..=LARGEST_EXPANDED_POWER).contains(&number) => {
                self.power(a, number as u32)
            }
            // The reciprocal of a power of two is exact.
            (Div, ..) if bits << 9 == 0 && number.is_normal() && number.recip().is_normal() => {
                let reciprocal = self.float(number.recip());
                self.simple_binary(Mul, a, reciprocal)
            }
            (Min, ONE, &Inst::Binary(Max, inner, low)) if self.bits(low) == Some(0) => {
                self.simple_unary(Saturate, inner)
            }
            // A bool that was turned into a number, and is tested again.
            (Equal | NotEqual | IntEqual, _, &Inst::Select(condition, x, y)) => {
                let [x, y] =
                    [self.bits(x)?, self.bits(y)?].map(|x| self.constant(Type::Bool, eval::binary(op, x, bits)));
                self.simple_select(condition, x, y)
            }
            _ => return None,
        })
    }

    fn power(&mut self, base: Value, exponent: u32) -> Value {
        if exponent == 0 {
            return self.float(1.0);
        }
        let root = self.power(base, exponent / 2);
        let square = self.simple_binary(Mul, root, root);
        if exponent % 2 == 1 { self.simple_binary(Mul, square, base) } else { square }
    }

    pub fn simple_select(&mut self, condition: Value, a: Value, b: Value) -> Value {
        let ty = self.stage().ty(a);
        match (self.stage().inst(condition), ty, self.bits(a), self.bits(b)) {
            _ if a == b => a,
            (Inst::Constant(_), ..) => self.select(condition, a, b),
            (&Inst::Unary(Not, opposite), ..) => self.simple_select(opposite, b, a),
            (_, Type::Bool, Some(TRUE), _) => self.simple_binary(Or, condition, b),
            (_, Type::Bool, _, Some(0)) => self.simple_binary(And, condition, a),
            (_, Type::Bool, Some(0), Some(TRUE)) => self.simple_unary(Not, condition),
            _ => self.once(Inst::Select(condition, a, b), ty),
        }
    }
}
