//! Finds the taps of soft shadow filters: many samples in a row that compare one texture with one reference.

use litlab_ir::{Inst, SampleMode, Stage, Statement, Value};
use rustc_hash::FxHashMap;

use super::translate::for_each_block;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShadowFilter {
    /// Its first sample, which tells it from others.
    name: Value,
    /// Of the square of texels that so many taps cover.
    pub side: u8,
}

/// Fewer do not repay what is prepared for them.
pub const LEAST_TAPS: usize = 8;

/// The filter of each sample that is a tap.
pub fn find(stage: &Stage) -> FxHashMap<Value, ShadowFilter> {
    let mut taps = FxHashMap::default();
    for_each_block(stage, &mut |block| {
        for straight in block.split(|statement| matches!(statement, Statement::If { .. } | Statement::Loop { .. })) {
            let comparisons = straight.iter().filter_map(|statement| {
                let Statement::Let(value) = *statement else { return None };
                let Inst::Sample(sample) = stage.inst(value) else { return None };
                let is_plain = sample.offset == [0; 3] && matches!(sample.mode, SampleMode::Level(_));
                Some((value, (sample.texture, sample.reference.filter(|_| is_plain)?)))
            });
            let comparisons: Vec<_> = comparisons.collect();
            for filter in comparisons.chunk_by(|a, b| a.1 == b.1).filter(|filter| filter.len() >= LEAST_TAPS) {
                let found = ShadowFilter { name: filter[0].0, side: if filter.len() > 9 { 8 } else { 6 } };
                taps.extend(filter.iter().map(|&(value, _)| (value, found)));
            }
        }
    });
    taps
}
