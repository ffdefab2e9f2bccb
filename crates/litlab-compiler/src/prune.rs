//! Drops the library's declarations that a program does not use, before they are parsed.
//!
//! They are most of its tokens, and most of what differs between its variants. This goes by spelling alone, so it keeps
//! too much rather than too little.

use litlab_source::Origin;
use litlab_syntax::preprocess::Preprocessed;

use crate::items::{Item, Items};

/// The code from outside the library, the declarations whose name `is_wanted`, and all that these mention.
pub(crate) fn used_items(preprocessed: &Preprocessed, is_wanted: &dyn Fn(&str) -> bool) -> Items {
    let Preprocessed { tokens, source_map, .. } = preprocessed;
    let is_library_file: Vec<_> = source_map.files().iter().map(|file| file.origin() == Origin::Library).collect();
    // The user may have called the macro that makes an item, or defined one that it uses.
    let is_library = |item: &Item| {
        let mut files = tokens[item.tokens.clone()].iter().map(|token| token.span.file);
        source_map.is_library(tokens[item.tokens.start].span)
            && (item.is_of_one_file || files.all(|file| is_library_file[file.index()]))
    };
    let symbols = &source_map.symbols;
    let mut items = Items::cut(tokens, symbols);
    let is_root = |item: &Item| {
        let names = items.names(item);
        names.is_empty() || !is_library(item) || names.iter().any(|&name| is_wanted(&symbols[name]))
    };
    items.keep_named_by(items.list.iter().map(is_root).collect(), tokens, symbols);
    items
}
