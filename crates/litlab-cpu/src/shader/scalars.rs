//! The values that depend only on uniforms and constants, which are worked out once for a draw.

use litlab_ir::{BinaryOp, Inst, Stage, UnaryOp, Value, eval};

/// Each operation gives the scalar of its own index, from earlier ones.
pub struct Prologue(Vec<ScalarOp>);

enum ScalarOp {
    Constant(u32),
    Uniform(u32),
    UniformAt { offset: u32, words: u32, index: u32 },
    Unary(UnaryOp, u32),
    Binary(BinaryOp, u32, u32),
    Select(u32, u32, u32),
}

impl Prologue {
    /// The scalar that every prologue starts with.
    pub const ZERO: u32 = 0;

    /// Also gives each value's scalar, if it has one. Operations are total, so they may leave any branch or loop.
    pub fn hoist(stage: &Stage) -> (Self, Vec<Option<u32>>) {
        let mut ops = vec![ScalarOp::Constant(0)];
        let mut scalars = Vec::with_capacity(stage.insts.len());
        for inst in &stage.insts {
            let scalar = scalar_op(stage, inst, &scalars).map(|op| {
                ops.push(op);
                ops.len() as u32 - 1
            });
            scalars.push(scalar);
        }
        (Self(ops), scalars)
    }

    pub fn scalar_count(&self) -> usize {
        self.0.len()
    }

    pub fn evaluate(&self, uniforms: &[u32], scalars: &mut Vec<u32>) {
        let uniform = |word: u32| uniforms.get(word as usize).copied().unwrap_or(0);
        scalars.resize(self.0.len(), 0);
        for (place, op) in self.0.iter().enumerate() {
            let scalar = |index: u32| scalars[index as usize];
            scalars[place] = match *op {
                ScalarOp::Constant(bits) => bits,
                ScalarOp::Uniform(word) => uniform(word),
                ScalarOp::UniformAt { offset, words, index } if scalar(index) < words => {
                    uniform(offset + scalar(index))
                }
                ScalarOp::UniformAt { .. } => 0,
                ScalarOp::Unary(op, a) => eval::unary(op, scalar(a)),
                ScalarOp::Binary(op, a, b) => eval::binary(op, scalar(a), scalar(b)),
                ScalarOp::Select(condition, a, b) => scalar(if scalar(condition) != 0 { a } else { b }),
            };
        }
    }
}

fn scalar_op(stage: &Stage, inst: &Inst, scalars: &[Option<u32>]) -> Option<ScalarOp> {
    let scalar = |value: Value| scalars[value.index()];
    Some(match *inst {
        Inst::Constant(bits) => ScalarOp::Constant(bits),
        Inst::Uniform(id, word) => ScalarOp::Uniform(stage.uniforms[id.index()].offset + word),
        Inst::UniformAt(id, index) => {
            let uniform = &stage.uniforms[id.index()];
            ScalarOp::UniformAt { offset: uniform.offset, words: uniform.words(), index: scalar(index)? }
        }
        Inst::Unary(op, a) => ScalarOp::Unary(op, scalar(a)?),
        Inst::Binary(op, a, b) => ScalarOp::Binary(op, scalar(a)?, scalar(b)?),
        Inst::Select(condition, a, b) => ScalarOp::Select(scalar(condition)?, scalar(a)?, scalar(b)?),
        _ => return None,
    })
}
