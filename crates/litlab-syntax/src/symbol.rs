//! Interned token text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashSet;

/// A string that compares and hashes by address. Each distinct spelling is stored once for the life of the process.
#[derive(Clone, Copy)]
pub struct Symbol(&'static &'static str);

static SPELLINGS: LazyLock<Mutex<FxHashSet<Spelling>>> = LazyLock::new(Mutex::default);

#[derive(PartialEq, Eq, Hash)]
struct Spelling(&'static &'static str);

impl std::borrow::Borrow<str> for Spelling {
    fn borrow(&self) -> &str {
        self.0
    }
}

impl Symbol {
    pub fn new(text: &str) -> Self {
        let mut spellings = SPELLINGS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = spellings.get(text) {
            return Self(known.0);
        }
        let stored: &'static &'static str = Box::leak(Box::new(&*text.to_owned().leak()));
        spellings.insert(Spelling(stored));
        Self(stored)
    }

    pub fn as_str(self) -> &'static str {
        self.0
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.0, f)
    }
}
