//! What each output of a vertex stage is made from, so that two draws can be known to give the same numbers.

use litlab_ir::{Inst, Stage, Value};
use rustc_hash::FxHashSet;

/// An output that is made of more instructions is not worth comparing.
const MAX_INSTRUCTIONS: usize = 512;

pub struct Origin {
    /// Its [fingerprint](Stage::fingerprints).
    formula: u64,
    /// The words of the stage's uniform block that it reads, in an order that the formula decides.
    words: Vec<u32>,
}

impl Origin {
    /// `None` for a value that reads a variable, an array or a texture.
    pub fn of_each(stage: &Stage, values: &[Option<Value>]) -> Vec<Option<Self>> {
        let formulas = stage.fingerprints(&|_| true);
        values.iter().map(|&value| Self::new(stage, &formulas, value?)).collect()
    }

    fn new(stage: &Stage, formulas: &[Option<u64>], root: Value) -> Option<Self> {
        let formula = formulas[root.index()]?;
        let (mut open, mut seen, mut words) = (vec![root], FxHashSet::default(), Vec::new());
        while let Some(value) = open.pop().filter(|_| seen.len() <= MAX_INSTRUCTIONS) {
            if let Inst::Uniform(id, word) = *stage.inst(value) {
                let name = formulas[value.index()];
                if let Err(place) = words.binary_search_by_key(&name, |&(name, _)| name) {
                    words.insert(place, (name, stage.uniforms[id.index()].offset + word));
                }
            }
            stage.inst(value).for_each_operand(|operand| open.extend(seen.insert(operand).then_some(operand)));
        }
        (seen.len() <= MAX_INSTRUCTIONS).then(|| Self { formula, words: words.iter().map(|&(_, word)| word).collect() })
    }

    /// Whether both give the same for each vertex of one mesh. Each comes with its stage's uniforms.
    #[inline(always)]
    pub fn agree((a, a_uniforms): (&Option<Self>, &[u32]), (b, b_uniforms): (&Option<Self>, &[u32])) -> bool {
        let (Some(a), Some(b)) = (a, b) else { return false };
        let mut words = a.words.iter().zip(&b.words);
        a.formula == b.formula && words.all(|(&x, &y)| a_uniforms.get(x as usize) == b_uniforms.get(y as usize))
    }
}
