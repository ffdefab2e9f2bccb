//! Remembers the declarations that have passed the type checker, so that no variant checks again what it does not run.
//!
//! A declaration is known by a digest of its tokens and of all the earlier declarations that it names, at any depth.
//! That is all that its check can depend on, so nothing here is ever out of date. Places do not count: variants, passes
//! and shaders share what they have in common.

use std::sync::Mutex;

use litlab_hlsl::Module;
use litlab_syntax::hlsl::ObjectKind;
use litlab_syntax::preprocess::Preprocessed;
use litlab_syntax::{Digest, Punct, Symbols, Token, TokenKind};
use rustc_hash::FxHashSet;

use crate::items::{Item, Items};
use crate::lock;

/// About 5 MB. At this many, all are forgotten.
const MAX_PROOFS: usize = 400_000;

/// Of a name: what spells it is always checked.
const PINS: u8 = 1;
/// Of a keyword: it declares a type, whose name changes how all later code is parsed.
const DECLARES_TYPE: u8 = 2;

#[derive(Debug, Default)]
pub(crate) struct Proofs(Mutex<FxHashSet<Digest>>);

/// The declarations of one translation, with a digest for each that may be left out once it is proved.
pub(crate) struct Claims<'a> {
    items: &'a Items,
    preprocessed: &'a Preprocessed,
    digests: Vec<Option<Digest>>,
}

#[derive(PartialEq)]
enum Shape {
    /// A function with its body, or variables without values.
    Closed,
    /// Its names are known, but it is never left out.
    Fixed,
    /// Its body comes later, and so is in no digest of what calls it.
    Prototype,
    /// It may affect later code that has none of its names.
    Open,
}

impl<'a> Claims<'a> {
    /// What names one of `sought` gets no digest.
    pub fn of(items: &'a Items, preprocessed: &'a Preprocessed, sought: &[&str]) -> Self {
        let Preprocessed { tokens, source_map, .. } = preprocessed;
        let symbols = &source_map.symbols;
        // For each spelling, a digest of it and of its declarations so far.
        let mut meanings: Vec<_> = symbols.digests().iter().map(|&digest| (digest, 0)).collect();
        for (words, flag) in [(sought, PINS), (&["struct", "class", "typedef"], DECLARES_TYPE)] {
            words.iter().filter_map(|word| symbols.find(word)).for_each(|id| meanings[id.index()].1 |= flag);
        }
        let origins: Vec<_> = source_map.files().iter().map(|file| file.origin() as u64).collect();
        let mut surroundings = Digest::default();
        let claim = |item: &Item| {
            let own = &tokens[item.tokens.clone()];
            let (mut digest, mut flags) = (surroundings.then(source_map.is_library(own[0].span).into()), 0);
            for (at, token) in own.iter().enumerate() {
                let (meaning, more) = meanings[token.text.index()];
                digest = digest.then(meaning.0 ^ origins[token.span.file.index()]);
                flags |= if at == 0 { more & PINS } else { more };
            }
            let shape = if flags & DECLARES_TYPE == 0 { shape(items, item, own, symbols) } else { Shape::Open };
            let pins = if shape == Shape::Prototype { PINS } else { flags & PINS };
            for name in items.names(item) {
                let (meaning, flags) = &mut meanings[name.index()];
                (*meaning, *flags) = (meaning.then(digest.0), *flags | pins);
            }
            if shape == Shape::Open {
                surroundings = digest;
            }
            (shape == Shape::Closed && pins == 0).then_some(digest)
        };
        Self { items, preprocessed, digests: items.list.iter().map(claim).collect() }
    }
}

fn shape(items: &Items, item: &Item, tokens: &[Token], symbols: &Symbols) -> Shape {
    let is = |token: &Token, punct| token.kind == TokenKind::Punct(punct);
    let (first, last) = (&tokens[0], &tokens[tokens.len() - 1]);
    // An annotation hides the name before it, and has semicolons inside.
    let is_template = |name: &str| matches!(name, "vector" | "matrix") || ObjectKind::from_name(name).is_some();
    let is_annotated = |pair: &[Token]| is(&pair[1], Punct::Less) && !is_template(&symbols[pair[0].text]);
    let has_value = |token: &Token| [Punct::Assign, Punct::OpenParen, Punct::OpenBrace].iter().any(|&it| is(token, it));
    match items.names(item) {
        [] if is(first, Punct::Semicolon) => Shape::Fixed,
        [] => Shape::Open,
        _ if first.kind != TokenKind::Identifier && !is(first, Punct::OpenBracket) => Shape::Open,
        [_] if item.is_function && is(last, Punct::CloseBrace) => Shape::Closed,
        [_] if item.is_function => Shape::Prototype,
        _ if item.is_function || tokens.windows(2).any(is_annotated) => Shape::Open,
        _ if tokens.iter().any(has_value) || symbols[first.text] == "typedef" => Shape::Fixed,
        _ => Shape::Closed,
    }
}

impl Proofs {
    /// The declarations that have to be checked for these entry points, and the claims that this would prove.
    pub fn sift<'a>(&self, mut claims: Claims<'a>, entries: &[&str]) -> (Items, Claims<'a>) {
        let (items, tokens, symbols) =
            (claims.items, &claims.preprocessed.tokens, &claims.preprocessed.source_map.symbols);
        // An attribute names a hull stage's patch function in a string.
        let attributed = items.list.iter().map(|item| &tokens[item.tokens.clone()]);
        let attributed = attributed.filter(|own| own[0].kind == TokenKind::Punct(Punct::OpenBracket)).flatten();
        let quoted = attributed.filter(|it| it.kind == TokenKind::String).map(|it| symbols[it.text].trim_matches('"'));
        let mut is_wanted = vec![false; symbols.count()];
        quoted
            .chain(entries.iter().copied())
            .filter_map(|it| symbols.find(it))
            .for_each(|id| is_wanted[id.index()] = true);

        let proofs = lock(&self.0);
        let is_root = |(item, digest): (&Item, &mut Option<Digest>)| {
            let is_proved = digest.take_if(|digest| proofs.contains(digest)).is_some();
            !is_proved || items.names(item).iter().any(|name| is_wanted[name.index()])
        };
        let is_root = items.list.iter().zip(&mut claims.digests).map(is_root).collect();
        drop(proofs);
        let mut needed = items.clone();
        needed.keep_named_by(is_root, tokens, symbols);
        (needed, claims)
    }

    /// After a check that has found nothing. What writes to a global is always needed, even if it never runs: the
    /// global would count as a constant without it.
    pub fn add(&self, Claims { items, preprocessed, digests }: &Claims, module: &Module) {
        if digests.iter().all(Option::is_none) {
            return;
        }
        let symbols = &preprocessed.source_map.symbols;
        let mut writes = vec![false; symbols.count()];
        let writers = module.writers_of_globals().into_iter().filter_map(|id| symbols.find(&module[id].name.text));
        writers.for_each(|name| writes[name.index()] = true);
        let mut proofs = lock(&self.0);
        for (item, &digest) in items.list.iter().zip(digests) {
            if let Some(digest) = digest.filter(|_| !items.names(item).iter().any(|name| writes[name.index()])) {
                if proofs.len() == MAX_PROOFS {
                    proofs.clear();
                }
                proofs.insert(digest);
            }
        }
    }
}
