//! Remembers which variant a set of keywords gave, so that a frame with nothing to compile can tell.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use litlab_compiler::{Mode, Pass, Variant};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::keywords::Keywords;

/// All that decides a variant.
pub struct Choice<'a> {
    pub pass: &'a Arc<Pass>,
    pub mode: Mode,
    /// The pipeline's keywords, and the names of their bits.
    pub global: Keywords,
    pub names: &'static [&'static str],
    /// The material's.
    pub own: &'a BTreeSet<String>,
}

/// The addresses of the pass and the names, and the hash of the material's keywords.
type Key = ([usize; 2], Mode, Keywords, u64);

impl Choice<'_> {
    /// Compiles it, unless the pass has.
    pub fn variant(&self) -> Arc<Variant> {
        let global = self.global.names(self.names).filter(|keyword| self.pass.declares_global(keyword));
        let keywords: Vec<_> = global.chain(self.own.iter().map(String::as_str)).collect();
        self.pass.variant(&keywords, self.mode)
    }

    fn key(&self) -> Key {
        let addresses = [Arc::as_ptr(self.pass).addr(), self.names.as_ptr().addr()];
        (addresses, self.mode, self.global, FxBuildHasher.hash_one(self.own))
    }
}

/// It keeps nothing alive. Every workshop of a frame shares it.
#[derive(Default)]
pub struct Variants(Mutex<FxHashMap<Key, Known>>);

struct Known {
    /// It keeps the address from being given to another pass.
    pass: Weak<Pass>,
    own: BTreeSet<String>,
    variant: Weak<Variant>,
}

impl Variants {
    pub fn find(&self, choice: &Choice) -> Option<Arc<Variant>> {
        self.lock().get(&choice.key()).filter(|known| known.own == *choice.own)?.variant.upgrade()
    }

    /// The same, but compiles and remembers one that is not known.
    pub fn get(&self, choice: &Choice) -> Arc<Variant> {
        self.find(choice).unwrap_or_else(|| {
            let variant = choice.variant();
            let (pass, own) = (Arc::downgrade(choice.pass), choice.own.clone());
            self.lock().insert(choice.key(), Known { pass, own, variant: Arc::downgrade(&variant) });
            variant
        })
    }

    /// Forgets the passes that are gone.
    pub fn evict(&self) {
        self.lock().retain(|_, known| known.pass.strong_count() > 0);
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<Key, Known>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
