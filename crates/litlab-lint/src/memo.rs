//! What the rules work out from a shader's properties, which are the same for all its variants.

use std::sync::{Mutex, OnceLock};

use litlab_source::{Diagnostic, NameIndex};
use rustc_hash::FxHashMap;

/// It serves one loaded shader.
#[derive(Default)]
pub struct Memo {
    pub(crate) refused_attributes: OnceLock<Vec<Diagnostic>>,
    pub(crate) property_names: OnceLock<NameIndex>,
    /// For a uniform's name, the places of the properties that it could be a slip for.
    pub(crate) slips: Mutex<FxHashMap<String, Vec<usize>>>,
}
