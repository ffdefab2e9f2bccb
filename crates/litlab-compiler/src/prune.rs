//! Drops the library's declarations that a program does not use, before they are parsed.
//!
//! They are most of its tokens, and most of what differs between its variants. This goes by spelling alone, so it keeps
//! too much rather than too little.

use std::ops::Range;

use litlab_source::Origin;
use litlab_syntax::preprocess::Preprocessed;
use litlab_syntax::{Punct, SymbolId, Symbols, Token, TokenKind};

/// The code from outside the library, the declarations whose name `is_wanted`, and all that these mention.
pub(crate) fn used_tokens(preprocessed: &Preprocessed, is_wanted: impl Fn(&str) -> bool) -> Vec<Token> {
    let Preprocessed { tokens, source_map, .. } = preprocessed;
    let is_library_file: Vec<_> = source_map.files().iter().map(|file| file.origin() == Origin::Library).collect();
    // The user may have called the macro that makes an item, or defined one that it uses.
    let is_library = |item: &[Token]| {
        let first = item[0].span;
        let mut files = item.iter().map(|token| token.span.file);
        source_map.is_library(first) && files.all(|file| file == first.file || is_library_file[file.index()])
    };
    let mut items: Vec<Range<usize>> = Vec::new();
    let symbols = &source_map.symbols;
    // For each name a chain of the items that declare it: the latest link, and in each link the one before.
    let (mut latest, mut links) = (vec![None; symbols.count()], Vec::new());
    let (mut pending, mut names) = (Vec::new(), Vec::new());
    while let start = items.last().map_or(0, |item| item.end)
        && start < tokens.len()
    {
        names.clear();
        let item = start..start + item_length(&tokens[start..], symbols, &mut names);
        if is_library(&tokens[item.clone()])
            && !names.is_empty()
            && !names.iter().any(|&name| is_wanted(&symbols[name]))
        {
            names.iter().for_each(|name| links.push((items.len(), latest[name.index()].replace(links.len()))));
        } else {
            pending.push(items.len());
        }
        items.push(item);
    }

    let mut is_used = vec![false; items.len()];
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut is_used[index], true) {
            for token in &tokens[items[index].clone()] {
                while let Some(link) = latest[token.text.index()] {
                    let (declaration, before) = links[link];
                    pending.push(declaration);
                    latest[token.text.index()] = before;
                }
            }
        }
    }
    let used: Vec<_> =
        items.into_iter().zip(is_used).filter(|(_, is_used)| *is_used).map(|(item, _)| &tokens[item]).collect();
    used.concat()
}

/// How many tokens the first declaration has, and the names that it declares. The opening and the closing of a
/// `cbuffer` count as items of their own, with no name.
fn item_length(tokens: &[Token], symbols: &Symbols, names: &mut Vec<SymbolId>) -> usize {
    use Punct::*;
    let keyword = symbols[tokens[0].text].as_str();
    let is_buffer = matches!(keyword, "cbuffer" | "tbuffer");
    let (mut wants_name, mut ends_with_block, mut end) = (!is_buffer, false, 0);
    while let Some(token) = tokens.get(end) {
        let before = tokens[..end].last();
        end += 1;
        let TokenKind::Punct(punct) = token.kind else { continue };
        let ends_name = matches!(punct, OpenParen | OpenBrace | OpenBracket | Semicolon | Comma | Assign | Colon);
        if wants_name
            && ends_name
            && let Some(name) = before.filter(|name| name.kind == TokenKind::Identifier)
        {
            names.push(name.text);
            (wants_name, ends_with_block) = (false, punct == OpenParen || keyword == "namespace");
        }
        if matches!(punct, Semicolon | CloseBrace) || (punct == OpenBrace && is_buffer) {
            break;
        }
        if matches!(punct, OpenParen | OpenBrace | OpenBracket) {
            end += bracketed_length(&tokens[end..]);
        }
        if punct == OpenBrace && ends_with_block {
            break;
        }
        // Another name may follow, as in `float a, b;` and `struct S { … } s;`.
        wants_name |= matches!(punct, Comma | OpenBrace);
    }
    end
}

/// How many tokens there are from after an opening bracket to after the one that closes it.
fn bracketed_length(tokens: &[Token]) -> usize {
    use Punct::*;
    let mut depth = 1;
    let closes = |token: &Token| {
        depth += match token.kind {
            TokenKind::Punct(OpenParen | OpenBrace | OpenBracket) => 1,
            TokenKind::Punct(CloseParen | CloseBrace | CloseBracket) => -1,
            _ => 0,
        };
        depth == 0
    };
    tokens.iter().position(closes).map_or(tokens.len(), |last| last + 1)
}
