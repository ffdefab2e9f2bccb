//! Cuts tokens into declarations without parsing them, and finds those that others name.

use std::ops::Range;

use litlab_syntax::{Punct, SymbolId, Symbols, Token, TokenKind};

/// Rather too few than too many.
const TOKENS_PER_ITEM: usize = 12;

/// One declaration. The opening and the closing of a `cbuffer` count as items of their own, with no name.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub tokens: Range<usize>,
    /// Those that it declares, in [`Items::names`].
    names: Range<usize>,
    /// Whether a `(` follows its last name.
    pub is_function: bool,
    /// Whether one file spells all of it.
    pub is_of_one_file: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Items {
    pub list: Vec<Item>,
    names: Vec<SymbolId>,
}

impl Items {
    pub fn cut(tokens: &[Token], symbols: &Symbols) -> Self {
        let room = tokens.len() / TOKENS_PER_ITEM;
        let mut items = Self { list: Vec::with_capacity(room), names: Vec::with_capacity(room) };
        while let start = items.list.last().map_or(0, |item| item.tokens.end)
            && start < tokens.len()
        {
            items.list.push(item_at(tokens, start, symbols, &mut items.names));
        }
        items
    }

    pub fn names(&self, item: &Item) -> &[SymbolId] {
        &self.names[item.names.clone()]
    }

    /// Theirs, out of those that they were cut from.
    pub fn tokens(&self, all: &[Token]) -> Vec<Token> {
        self.list.iter().map(|item| &all[item.tokens.clone()]).collect::<Vec<_>>().concat()
    }

    /// Keeps the roots, which are given by their places, and all whose name is spelled in what is kept.
    pub fn keep_named_by(&mut self, is_root: Vec<bool>, tokens: &[Token], symbols: &Symbols) {
        // For each name a chain of the items that declare it: the latest link, and in each link the one before.
        let (mut latest, mut links) = (vec![0_u32; symbols.count()], Vec::with_capacity(self.names.len() + 1));
        links.push((0, 0));
        let (mut pending, mut is_kept) = (Vec::with_capacity(self.list.len()), is_root);
        for (place, item) in self.list.iter().enumerate() {
            if is_kept[place] {
                pending.push(place);
                continue;
            }
            for name in self.names(item) {
                links.push((place, std::mem::replace(&mut latest[name.index()], links.len() as u32)));
            }
        }
        while let Some(place) = pending.pop() {
            for token in &tokens[self.list[place].tokens.clone()] {
                while let link @ 1.. = latest[token.text.index()] {
                    let (named, before) = links[link as usize];
                    latest[token.text.index()] = before;
                    if !std::mem::replace(&mut is_kept[named], true) {
                        pending.push(named);
                    }
                }
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.list.retain(|_| is_kept.next() == Some(true));
    }
}

fn item_at(tokens: &[Token], start: usize, symbols: &Symbols, names: &mut Vec<SymbolId>) -> Item {
    use Punct::*;
    let (keyword, file, first_name) = (symbols[tokens[start].text].as_str(), tokens[start].span.file, names.len());
    let is_buffer = matches!(keyword, "cbuffer" | "tbuffer");
    let (mut wants_name, mut is_function, mut is_of_one_file, mut end) = (!is_buffer, false, true, start);
    while let Some(token) = tokens.get(end) {
        let before = tokens[start..end].last();
        (end, is_of_one_file) = (end + 1, is_of_one_file & (token.span.file == file));
        let TokenKind::Punct(punct) = token.kind else { continue };
        let ends_name = matches!(punct, OpenParen | OpenBrace | OpenBracket | Semicolon | Comma | Assign | Colon);
        if wants_name
            && ends_name
            && let Some(name) = before.filter(|name| name.kind == TokenKind::Identifier)
        {
            names.push(name.text);
            (wants_name, is_function) = (false, punct == OpenParen);
        }
        if matches!(punct, Semicolon | CloseBrace) || (punct == OpenBrace && is_buffer) {
            break;
        }
        let mut depth = nesting(token);
        while let Some(inner) = tokens.get(end).filter(|_| depth > 0) {
            (end, depth, is_of_one_file) =
                (end + 1, depth + nesting(inner), is_of_one_file & (inner.span.file == file));
        }
        if punct == OpenBrace && (is_function || (keyword == "namespace" && names.len() > first_name)) {
            break;
        }
        // Another name may follow, as in `float a, b;` and `struct S { … } s;`.
        wants_name |= matches!(punct, Comma | OpenBrace);
    }
    Item { tokens: start..end, names: first_name..names.len(), is_function, is_of_one_file }
}

/// 1 for an opening bracket, and -1 for a closing one. A branch here would be mispredicted all the time.
fn nesting(token: &Token) -> i32 {
    use Punct::*;
    const OPENING: u64 = 1 << OpenParen as u8 | 1 << OpenBrace as u8 | 1 << OpenBracket as u8;
    const CLOSING: u64 = 1 << CloseParen as u8 | 1 << CloseBrace as u8 | 1 << CloseBracket as u8;
    let bit = if let TokenKind::Punct(punct) = token.kind { punct as u8 } else { Comma as u8 };
    (OPENING >> bit & 1) as i32 - (CLOSING >> bit & 1) as i32
}
