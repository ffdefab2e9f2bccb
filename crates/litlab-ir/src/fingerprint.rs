//! Tells which values of two stages are the same expression.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::{BinaryOp, Inst, Stage, Value};

impl Stage {
    /// For each value, a hash of its whole expression, in which uniforms stand by name. `None` for one that reads a
    /// variable, an array, a texture, or a uniform that is not `admitted`.
    pub fn fingerprints(&self, admitted: &dyn Fn(&str) -> bool) -> Vec<Option<u64>> {
        let mut hashes = Vec::with_capacity(self.insts.len());
        for inst in &self.insts {
            hashes.push(self.fingerprint(inst, &hashes, admitted));
        }
        hashes
    }

    fn fingerprint(&self, inst: &Inst, earlier: &[Option<u64>], admitted: &dyn Fn(&str) -> bool) -> Option<u64> {
        let (hasher, of) = (&mut DefaultHasher::new(), |value: Value| earlier[value.index()]);
        std::mem::discriminant(inst).hash(hasher);
        match *inst {
            Inst::Constant(_) | Inst::Input(_) => inst.hash(hasher),
            Inst::Uniform(id, word) => {
                (Some(&self.uniforms[id.index()].name).filter(|name| admitted(name))?, word).hash(hasher);
            }
            Inst::Unary(op, a) => (op, of(a)?).hash(hasher),
            // The optimiser orders these operands by their places in the program.
            Inst::Binary(op @ (BinaryOp::Add | BinaryOp::Mul), a, b) => {
                (op, of(a)?.min(of(b)?), of(a).max(of(b))).hash(hasher)
            }
            Inst::Binary(op, a, b) => (op, of(a)?, of(b)?).hash(hasher),
            Inst::Select(condition, a, b) => (of(condition)?, of(a)?, of(b)?).hash(hasher),
            _ => return None,
        }
        Some(hasher.finish())
    }
}
