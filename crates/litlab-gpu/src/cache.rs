//! Keeps what was made from a shared value for as long as that value lives.

use std::collections::hash_map::Entry;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use litlab_frame::EngineError;
use rustc_hash::FxHashMap;

/// Maps an `Arc`, by its address, and a `Key` to a `Value`.
pub struct ArcCache<Source, Key, Value> {
    /// The `Weak` keeps the address from being given to another value.
    entries: FxHashMap<(usize, Key), (Weak<Source>, Value)>,
}

impl<Source, Key, Value> Default for ArcCache<Source, Key, Value> {
    fn default() -> Self {
        Self { entries: FxHashMap::default() }
    }
}

impl<Source, Key: Eq + Hash, Value> ArcCache<Source, Key, Value> {
    pub fn get(
        &mut self,
        source: &Arc<Source>,
        key: Key,
        make: impl FnOnce(&Key) -> Result<Value, EngineError>,
    ) -> Result<&Value, EngineError> {
        Ok(match self.entries.entry((Arc::as_ptr(source).addr(), key)) {
            Entry::Occupied(entry) => &entry.into_mut().1,
            Entry::Vacant(entry) => {
                let value = make(&entry.key().1)?;
                &entry.insert((Arc::downgrade(source), value)).1
            }
        })
    }

    /// Drops what belongs to values that are gone.
    pub fn evict(&mut self) {
        self.entries.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_made_once_and_goes_with_its_source() {
        let mut cache = ArcCache::default();
        let (kept, dropped) = (Arc::new(0), Arc::new(0));
        assert_eq!(cache.get(&kept, (), |()| Ok(1)).unwrap(), &1);
        assert_eq!(cache.get(&dropped, (), |()| Ok(2)).unwrap(), &2);
        drop(dropped);
        cache.evict();
        assert_eq!(cache.entries.len(), 1);
        assert_eq!(cache.get(&kept, (), |()| Ok(3)).unwrap(), &1);
    }
}
