//! Drops the library's declarations that a program does not use, before they are parsed.
//!
//! They are most of its tokens, and most of what differs between its variants. This goes by spelling alone, so it keeps
//! too much rather than too little.

use std::ops::Range;

use litlab_source::Origin;
use litlab_syntax::preprocess::Preprocessed;
use litlab_syntax::{Punct, Symbol, Token, TokenKind};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

/// Roughly, in the library.
const TOKENS_PER_NAME: usize = 32;

/// The code from outside the library, the declarations whose name `is_wanted`, and all that these mention.
pub(crate) fn used_tokens(preprocessed: &Preprocessed, is_wanted: impl Fn(&str) -> bool) -> Vec<Token> {
    let Preprocessed { tokens, source_map, .. } = preprocessed;
    let is_library_file: Vec<_> = source_map.files().iter().map(|file| file.origin() == Origin::Library).collect();
    let mut items: Vec<Range<usize>> = Vec::new();
    let mut declaring: FxHashMap<Symbol, SmallVec<[usize; 2]>> =
        FxHashMap::with_capacity_and_hasher(tokens.len() / TOKENS_PER_NAME, FxBuildHasher);
    let (mut pending, mut names) = (Vec::new(), Vec::new());
    while let start = items.last().map_or(0, |item| item.end)
        && start < tokens.len()
    {
        names.clear();
        let item = start..start + item_length(&tokens[start..], &mut names);
        let is_library = tokens[item.clone()].iter().all(|token| is_library_file[token.span.file.index()]);
        if is_library && !names.is_empty() && !names.iter().any(|name| is_wanted(name.as_str())) {
            names.iter().for_each(|&name| declaring.entry(name).or_default().push(items.len()));
        } else {
            pending.push(items.len());
        }
        items.push(item);
    }

    let mut is_used = vec![false; items.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_used[index], true) {
            let mentioned = tokens[items[index].clone()].iter().filter(|token| token.kind == TokenKind::Identifier);
            pending.extend(mentioned.filter_map(|token| declaring.remove(&token.text)).flatten());
        }
    }
    let used: Vec<_> =
        items.into_iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(item, _)| &tokens[item]).collect();
    used.concat()
}

/// How many tokens the first declaration has, and the names that it declares. The opening and the closing of a
/// `cbuffer` count as items of their own, with no name.
fn item_length(tokens: &[Token], names: &mut Vec<Symbol>) -> usize {
    use Punct::*;
    let is_buffer = tokens[0].text.as_str() == "cbuffer";
    let (mut depth, mut wants_name, mut is_function) = (0usize, !is_buffer, false);
    for (index, token) in tokens.iter().enumerate() {
        let TokenKind::Punct(punct) = token.kind else { continue };
        let ends_name = matches!(punct, OpenParen | OpenBrace | OpenBracket | Semicolon | Comma | Assign | Colon);
        if depth == 0
            && wants_name
            && ends_name
            && let Some(name) = tokens[..index].last().filter(|name| name.kind == TokenKind::Identifier)
        {
            names.push(name.text);
            (wants_name, is_function) = (false, punct == OpenParen);
        }
        match (punct, depth) {
            (Semicolon | CloseBrace, 0) => return index + 1,
            (OpenBrace, 0) if is_buffer => return index + 1,
            (CloseBrace, 1) if is_function => return index + 1,
            (OpenParen | OpenBrace | OpenBracket, _) => depth += 1,
            (CloseParen | CloseBrace | CloseBracket, _) => depth = depth.saturating_sub(1),
            _ => {}
        }
        // Another name may follow, as in `float a, b;` and `struct S { … } s;`.
        wants_name |= depth == 0 && matches!(punct, Comma | CloseBrace);
    }
    tokens.len()
}
