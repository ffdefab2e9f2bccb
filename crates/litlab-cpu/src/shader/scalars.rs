//! The values that are the same in all lanes, and so are kept once.
//!
//! Most depend only on uniforms and constants, and are worked out for a whole draw. The rest follow a loop's counter.

use litlab_ir::{BinaryOp, Inst, Stage, Statement, UnaryOp, Value, eval};

use super::records::split_index;
use super::shared;

/// Each operation gives the scalar of its own index, from earlier ones. What changes in a loop starts as zero.
pub struct Prologue(Vec<ScalarOp>);

#[derive(Clone, Copy)]
pub enum ScalarOp {
    Constant(u32),
    Uniform(u32),
    /// The word that lies at a distance from the index.
    UniformAt {
        offset: u32,
        words: u32,
        index: u32,
        distance: u32,
    },
    Copy(u32),
    Unary(UnaryOp, u32),
    Binary(BinaryOp, u32, u32),
    Select(u32, u32, u32),
}

impl ScalarOp {
    #[inline(always)]
    pub fn evaluate(self, uniforms: &[u32], scalars: &[u32]) -> u32 {
        let (scalar, uniform) =
            (|index: u32| scalars[index as usize], |word: u32| uniforms.get(word as usize).copied());
        match self {
            Self::Constant(bits) => bits,
            Self::Uniform(word) => uniform(word).unwrap_or(0),
            Self::UniformAt { offset, words, index, distance } => Some(scalar(index).wrapping_add(distance))
                .filter(|&word| word < words)
                .and_then(|word| uniform(offset + word))
                .unwrap_or(0),
            Self::Copy(a) => scalar(a),
            Self::Unary(op, a) => eval::unary(op, scalar(a)),
            Self::Binary(op, a, b) => eval::binary(op, scalar(a), scalar(b)),
            Self::Select(condition, a, b) => scalar(if scalar(condition) != 0 { a } else { b }),
        }
    }
}

/// Which values and variables of a stage are scalars.
pub struct Scalars {
    pub of_values: Vec<Option<u32>>,
    pub of_variables: Vec<Option<u32>>,
    /// For each scalar that changes in a loop, what gives its value there.
    pub updates: Vec<Option<ScalarOp>>,
}

impl Prologue {
    /// The scalar that every prologue starts with.
    pub const ZERO: u32 = 0;
    const CHANGING: ScalarOp = ScalarOp::Copy(Self::ZERO);

    /// Operations are total, so they may leave any branch or loop.
    pub fn hoist(stage: &Stage) -> (Self, Scalars) {
        let (mut ops, mut updates) = (vec![ScalarOp::Constant(0)], vec![None]);
        let of_variables = shared::variables(stage).into_iter().map(|is_shared| {
            is_shared.then(|| {
                ops.push(Self::CHANGING);
                updates.push(Some(Self::CHANGING));
                ops.len() as u32 - 1
            })
        });
        let of_variables = of_variables.collect();
        let mut scalars = Scalars { of_values: Vec::with_capacity(stage.insts.len()), of_variables, updates };
        for inst in &stage.insts {
            let scalar = scalars.op(stage, inst).map(|op| {
                let mut changes = matches!(inst, Inst::Load(_));
                inst.for_each_operand(|operand| changes |= scalars.update(operand).is_some());
                ops.push(if changes { Self::CHANGING } else { op });
                scalars.updates.push(changes.then_some(op));
                ops.len() as u32 - 1
            });
            scalars.of_values.push(scalar);
        }
        (Self(ops), scalars)
    }

    pub fn scalar_count(&self) -> usize {
        self.0.len()
    }

    #[cfg(target_arch = "x86_64")]
    pub fn constant(&self, scalar: usize) -> Option<u32> {
        if let ScalarOp::Constant(bits) = self.0[scalar] { Some(bits) } else { None }
    }

    pub fn evaluate(&self, uniforms: &[u32], scalars: &mut Vec<u32>) {
        scalars.resize(self.0.len(), 0);
        for (place, op) in self.0.iter().enumerate() {
            scalars[place] = op.evaluate(uniforms, scalars);
        }
    }
}

impl Scalars {
    /// The scalar of a value that changes in a loop, and what gives it.
    pub fn update(&self, value: Value) -> Option<(u32, ScalarOp)> {
        let scalar = self.of_values[value.index()]?;
        Some((scalar, self.updates[scalar as usize]?))
    }

    /// The same for a store, if the variable is a scalar.
    pub fn store(&self, statement: &Statement) -> Option<(u32, ScalarOp)> {
        let Statement::Store(variable, value) = *statement else { return None };
        Some((self.of_variables[variable.index()]?, ScalarOp::Copy(self.of_values[value.index()]?)))
    }

    fn op(&self, stage: &Stage, inst: &Inst) -> Option<ScalarOp> {
        let scalar = |value: Value| self.of_values[value.index()];
        Some(match *inst {
            Inst::Constant(bits) => ScalarOp::Constant(bits),
            Inst::Uniform(id, word) => ScalarOp::Uniform(stage.uniforms[id.index()].offset + word),
            Inst::UniformAt(id, index) => {
                let (uniform, (index, distance)) = (&stage.uniforms[id.index()], split_index(stage, index));
                ScalarOp::UniformAt { offset: uniform.offset, words: uniform.words(), index: scalar(index)?, distance }
            }
            Inst::Load(variable) => ScalarOp::Copy(self.of_variables[variable.index()]?),
            Inst::Unary(op, a) => ScalarOp::Unary(op, scalar(a)?),
            Inst::Binary(op, a, b) => ScalarOp::Binary(op, scalar(a)?, scalar(b)?),
            Inst::Select(condition, a, b) => ScalarOp::Select(scalar(condition)?, scalar(a)?, scalar(b)?),
            _ => return None,
        })
    }
}
