//! What became of every light on every object.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::lamp::mask_has;
use super::role::{LightUse, Reason};

/// Lights that an object is out of reach of take no time and no room.
#[derive(Clone, Debug)]
pub struct Rankings {
    pub uses: Vec<LightUse>,
    /// For each light, its culling mask, and what it is to an object in that mask that it does not light.
    pub absent: Vec<(u32, LightUse)>,
}

impl Rankings {
    pub fn get(&self, ranking: &Range<usize>) -> &[LightUse] {
        &self.uses[ranking.clone()]
    }

    /// The same for an object on `layer`, followed by all other lights.
    pub fn with_culled(&self, ranking: &Range<usize>, layer: u8) -> Vec<LightUse> {
        let ranked: FxHashSet<_> = self.get(ranking).iter().map(|entry| entry.light).collect();
        let culled = self.absent.iter().filter(|(_, entry)| !ranked.contains(&entry.light)).map(|&(mask, entry)| {
            if mask_has(mask, layer) { entry } else { LightUse { reason: Reason::OtherLayer, ..entry } }
        });
        self.get(ranking).iter().copied().chain(culled).collect()
    }
}
