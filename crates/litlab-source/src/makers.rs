//! The way back from a translated text to the things that its parts were written for.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::{Diagnostic, Location};

/// Something in a user's file that code is written for, such as a node of a graph.
#[derive(Clone, Debug)]
pub struct Maker {
    /// As a message names it: "the node `Multiply`".
    pub name: String,
    pub place: Location,
}

impl Maker {
    /// Names it in a fault, and points that at it.
    #[must_use]
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        Diagnostic { message: format!("{} (in {})", fault.message, self.name), ..fault }.at(self.place.clone())
    }
}

/// The makers of a text's parts. Any other part was supplied.
#[derive(Clone, Debug, Default)]
pub struct Makers {
    /// In the order of the text.
    pub parts: Vec<(Range<usize>, Arc<Maker>)>,
    /// By the path in the `#include`.
    pub includes: Vec<(String, Arc<Maker>)>,
}

impl Makers {
    pub(crate) fn at(&self, offset: usize) -> Option<&Maker> {
        let (range, maker) = self.parts.get(self.parts.partition_point(|(range, _)| range.end <= offset))?;
        range.contains(&offset).then_some(maker)
    }

    pub(crate) fn of_include(&self, included: &Path) -> Option<&Maker> {
        let leads_there = |written: &str| included.ends_with(written.trim_start_matches("../"));
        self.includes.iter().find(|(written, _)| leads_there(written)).map(|(_, maker)| &**maker)
    }
}
