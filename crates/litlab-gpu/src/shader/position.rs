//! Tells whether two programs put a mesh in the same place.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use litlab_ir::{BinaryOp, Inst, Output, Stage, Value};

/// How a vertex stage computes its position from attributes and uniforms.
pub struct PositionFormula {
    /// Of the expression, in which uniforms stand by name.
    fingerprint: u64,
    /// Where in the block the uniforms that it reads are, in the order of their names.
    words: Vec<usize>,
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl PositionFormula {
    /// `None` if it depends on a variable, an array or a texture.
    pub fn of(stage: &Stage) -> Option<Self> {
        let position: Vec<Value> = (0..4).filter_map(|axis| stage.output(Output::Position(axis))).collect();
        let mut needed = vec![false; stage.insts.len()];
        position.iter().for_each(|value| needed[value.index()] = true);
        for (index, inst) in stage.insts.iter().enumerate().rev() {
            if needed[index] {
                inst.for_each_operand(|operand| needed[operand.index()] = true);
            }
        }
        let (mut hashes, mut read) = (vec![0; needed.len()], Vec::new());
        for (index, inst) in stage.insts.iter().enumerate().filter(|&(index, _)| needed[index]) {
            let of = |value: Value| hashes[value.index()];
            hashes[index] = match *inst {
                Inst::Constant(_) | Inst::Input(_) => hash(inst),
                Inst::Uniform(id, word) => {
                    let uniform = &stage.uniforms[id.index()];
                    read.push((&uniform.name, word, (uniform.offset + word) as usize));
                    hash((&uniform.name, word))
                }
                Inst::Unary(op, a) => hash((op, of(a))),
                // The optimiser orders these operands by their places in the program.
                Inst::Binary(op @ (BinaryOp::Add | BinaryOp::Mul), a, b) => {
                    hash((op, of(a).min(of(b)), of(a).max(of(b))))
                }
                Inst::Binary(op, a, b) => hash((op, of(a), of(b))),
                Inst::Select(condition, a, b) => hash([condition, a, b].map(of)),
                _ => return None,
            };
        }
        read.sort_unstable();
        let position: Vec<u64> = position.iter().map(|value| hashes[value.index()]).collect();
        Some(Self { fingerprint: hash(position), words: read.into_iter().map(|(_, _, word)| word).collect() })
    }

    /// Each formula comes with its uniform block.
    pub fn agrees(&self, block: &[u32], other: &Self, other_block: &[u32]) -> bool {
        self.fingerprint == other.fingerprint
            && self.words.iter().zip(&other.words).all(|(&own, &theirs)| block[own] == other_block[theirs])
    }
}
