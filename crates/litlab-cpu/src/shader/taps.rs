//! Finds soft shadow filters, which compare one texture with one reference many times, and brings their taps together.

use std::borrow::Cow;

use litlab_ir::{Block, Inst, SampleMode, Stage, Statement, TextureId, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Fewer do not repay what is prepared for them.
pub const LEAST_TAPS: usize = 8;
/// More are split, since all their results are held at once.
const MOST_TAPS: usize = 64;

/// By its first tap, each filter's taps. They follow each other in the stage, and none depends on another.
pub type Filters = FxHashMap<Value, Vec<Value>>;

pub fn gather(stage: &Stage) -> (Cow<'_, Stage>, Filters) {
    let (mut gathered, mut filters) = (Cow::Borrowed(stage), Filters::default());
    if (0..stage.insts.len() as u32).filter_map(|value| comparison(stage, Value(value))).count() >= LEAST_TAPS {
        in_block(stage, &mut gathered.to_mut().body, &mut filters);
    }
    (gathered, filters)
}

fn comparison(stage: &Stage, value: Value) -> Option<(TextureId, Value)> {
    let Inst::Sample(sample) = stage.inst(value) else { return None };
    let is_plain = sample.offset == [0; 3] && matches!(sample.mode, SampleMode::Level(_));
    Some((sample.texture, sample.reference.filter(|_| is_plain)?))
}

fn defined(statement: &Statement) -> Option<Value> {
    if let Statement::Let(value) = *statement { Some(value) } else { None }
}

fn in_block(stage: &Stage, block: &mut Block, filters: &mut Filters) {
    for statement in block.iter_mut() {
        match statement {
            Statement::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| in_block(stage, it, filters))
            }
            Statement::Loop { body, .. } => in_block(stage, body, filters),
            _ => {}
        }
    }
    // Definitions with nothing else between them may come in any order in which each follows its operands.
    for definitions in block.split_mut(|statement| defined(statement).is_none()) {
        let values = definitions.iter().filter_map(defined).enumerate();
        let taps: Vec<_> =
            values.filter_map(|(place, value)| Some((place, value, comparison(stage, value)?))).collect();
        let runs = taps.chunk_by(|a, b| a.2 == b.2).flat_map(|run| run.chunks(MOST_TAPS));
        for run in runs.filter(|run| run.len() >= LEAST_TAPS) {
            let taps: Vec<_> = run.iter().map(|&(_, value, _)| value).collect();
            if bring_together(stage, &mut definitions[run[0].0..=run[run.len() - 1].0], &taps) {
                filters.insert(taps[0], taps);
            }
        }
    }
}

/// Puts what does not depend on the taps before them, and the rest after. Gives false if one depends on another.
fn bring_together(stage: &Stage, definitions: &mut [Statement], taps: &[Value]) -> bool {
    let mut later = FxHashSet::default();
    for value in definitions.iter().filter_map(defined) {
        let mut depends = false;
        stage.inst(value).for_each_operand(|operand| depends |= later.contains(&operand));
        match (taps.contains(&value), depends) {
            (true, true) => return false,
            (false, false) => {}
            _ => _ = later.insert(value),
        }
    }
    let values: Vec<_> = definitions.iter().filter_map(defined).collect();
    let before = values.iter().filter(|value| !later.contains(value));
    let after = values.iter().filter(|value| later.contains(value) && !taps.contains(value));
    for (statement, &value) in definitions.iter_mut().zip(before.chain(taps).chain(after)) {
        *statement = Statement::Let(value);
    }
    true
}
