//! Finds the variables of a loop that all its lanes share, such as its counter.
//!
//! What follows from those and from uniforms is then worked out once for a batch, and not for each lane. In a loop over
//! lights, that is every value that is read from their arrays.

use litlab_ir::{Block, Inst, SampleMode, Stage, Statement, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each variable, whether its loads give the same value in all lanes that matter.
pub fn variables(stage: &Stage) -> Vec<bool> {
    let (mut accesses, mut stores) = (vec![0; stage.variables.len()], Vec::new());
    stage.walk(&mut |statement| match *statement {
        Statement::Store(variable, value) => {
            accesses[variable.index()] += 1;
            stores.push((variable, value));
        }
        Statement::Let(value) if let Inst::Load(variable) = *stage.inst(value) => accesses[variable.index()] += 1,
        _ => {}
    });
    let mut shared = vec![false; stage.variables.len()];
    stage.for_each_block(&mut |block| carried(stage, block, &accesses).for_each(|variable| shared[variable] = true));

    // Each round rules out the variables that are given a value which differs between lanes.
    for _ in 0..MOST_ROUNDS {
        let values = shared_values(stage, &shared);
        let differing = stores.iter().filter(|(_, value)| !values[value.index()]);
        if differing.filter(|(variable, _)| std::mem::take(&mut shared[variable.index()])).count() == 0 {
            return shared;
        }
    }
    vec![false; shared.len()]
}

/// Bounds the search where many variables feed each other in a row.
const MOST_ROUNDS: usize = 8;

/// The variables that are set once in this block, and otherwise touched only at the top level of one loop after that,
/// where they are read before they are written. Every lane that is still in the loop has then done the same to them.
fn carried(stage: &Stage, block: &[Statement], accesses: &[u32]) -> impl Iterator<Item = usize> {
    let (mut set, mut found) = (FxHashSet::default(), Vec::new());
    for statement in block {
        match statement {
            Statement::Store(variable, _) => _ = set.insert(*variable),
            // A derivative also reads lanes that have left the loop.
            Statement::Loop { body, .. } if !takes_derivatives(stage, body) => {
                let mut seen = FxHashMap::<_, (u32, bool)>::default();
                for statement in body {
                    match *statement {
                        Statement::Store(variable, _) => {
                            let (count, written) = seen.entry(variable).or_default();
                            (*count, *written) = (*count + 1, true);
                        }
                        Statement::Let(value) if let Inst::Load(variable) = *stage.inst(value) => {
                            let (count, written) = seen.entry(variable).or_default();
                            *count += u32::from(!*written);
                        }
                        _ => {}
                    }
                }
                seen.retain(|variable, (count, _)| set.contains(variable) && *count + 1 == accesses[variable.index()]);
                found.extend(seen.into_keys().map(|variable| variable.index()));
            }
            _ => {}
        }
    }
    found.into_iter()
}

fn takes_derivatives(stage: &Stage, block: &Block) -> bool {
    let mut found = false;
    litlab_ir::walk(block, &mut |statement| {
        found |= matches!(*statement, Statement::Let(value) if match stage.inst(value) {
            Inst::Sample(sample) => matches!(sample.mode, SampleMode::Implicit | SampleMode::Bias(_)),
            inst => matches!(inst, Inst::Derivative(..)),
        });
    });
    found
}

fn shared_values(stage: &Stage, variables: &[bool]) -> Vec<bool> {
    let mut values = Vec::with_capacity(stage.insts.len());
    for inst in &stage.insts {
        let mut shared = match inst {
            Inst::Load(variable) => variables[variable.index()],
            Inst::Constant(_) | Inst::Uniform(..) | Inst::UniformAt(..) => true,
            _ => matches!(inst, Inst::Unary(..) | Inst::Binary(..) | Inst::Select(..)),
        };
        inst.for_each_operand(|operand: Value| shared &= values[operand.index()]);
        values.push(shared);
    }
    values
}
