//! Macros that differ between variants, and the conditions that test them.

use super::{Condition, Surveyor};
use crate::preprocess::definition::Role;
use crate::preprocess::lexer::Lexeme;
use crate::preprocess::{Defined, Home, Preprocessor};
use crate::{Punct, SymbolId, TokenKind};

/// The combinations of definitions that one comparison is worked out for.
const MAX_CASES: usize = 1024;
/// What nests more deeply is left to the preprocessor, as a whole.
const MAX_DEPTH: usize = 32;

/// The variants in which some macros all mean the same, and those meanings.
type Case = (Condition, Vec<Option<Defined>>);

impl Surveyor<'_> {
    fn meanings(&mut self, name: &Lexeme, home: Home) -> Vec<(Condition, Defined)> {
        self.definitions.get(&self.preprocessor.token(name, home).text).cloned().unwrap_or_default()
    }

    pub(super) fn redefine(&mut self, name: &Lexeme, home: Home, variants: Condition, defined: Option<Defined>) {
        let meanings = self.definitions.entry(self.preprocessor.token(name, home).text).or_default();
        meanings.retain_mut(|(kept, _)| {
            *kept = self.diagram.without(*kept, variants);
            kept.is_possible()
        });
        let Some(defined) = defined else { return };
        let definition = self.preprocessor.definition(defined);
        match meanings.iter_mut().find(|(_, known)| self.preprocessor.definition(*known).means_the_same_as(definition))
        {
            Some((known, _)) => *known = self.diagram.either(*known, variants),
            None => meanings.push((variants, defined)),
        }
    }

    pub(super) fn defining(&mut self, name: &Lexeme, home: Home, among: Condition) -> Condition {
        let meanings = self.definitions.get(&self.preprocessor.token(name, home).text).into_iter().flatten();
        let defining = meanings.fold(Condition::NEVER, |all, (variants, _)| self.diagram.either(all, *variants));
        self.diagram.both(among, defining)
    }

    /// `||`, `&&` and `!` are taken apart, so that a long list of keywords does not need each combination tried.
    pub(super) fn satisfying(&mut self, test: &[Lexeme], home: Home, among: Condition, depth: usize) -> Condition {
        if !among.is_possible() || test.is_empty() || !self.preprocessor.spend(test.len(), test[0].span(home.file)) {
            return Condition::NEVER;
        }
        if depth > MAX_DEPTH || operands(test, Punct::Question).len() > 1 {
            return self.evaluated(test, home, among);
        }
        if let alternatives @ [_, _, ..] = &operands(test, Punct::OrOr)[..] {
            return alternatives.iter().fold(Condition::NEVER, |all, alternative| {
                let more = self.satisfying(alternative, home, among, depth + 1);
                self.diagram.either(all, more)
            });
        }
        if let demands @ [_, _, ..] = &operands(test, Punct::AndAnd)[..] {
            return demands.iter().fold(among, |left, demand| self.satisfying(demand, home, left, depth + 1));
        }
        match test {
            [not, rest @ ..] if not.is(Punct::Not) && is_primary(rest) => {
                let satisfying = self.satisfying(rest, home, among, depth + 1);
                self.diagram.without(among, satisfying)
            }
            [name] if name.kind == TokenKind::Identifier => {
                self.meanings(name, home).into_iter().fold(Condition::NEVER, |all, (variants, defined)| {
                    let body: Vec<_> =
                        self.preprocessor.definition(defined).body.iter().map(|piece| piece.lexeme).collect();
                    let variants = self.diagram.both(among, variants);
                    let more = self.satisfying(&body, defined.home, variants, depth + 1);
                    self.diagram.either(all, more)
                })
            }
            _ => match (defined_name(test), parenthesized(test)) {
                (Some(name), _) => self.defining(name, home, among),
                (_, Some(inner)) => self.satisfying(inner, home, among, depth + 1),
                _ => self.evaluated(test, home, among),
            },
        }
    }

    fn evaluated(&mut self, test: &[Lexeme], home: Home, among: Condition) -> Condition {
        // The first stands for the directive's name.
        let line = [&test[..1], test].concat();
        let cases = self.cases(test, home, among, &|preprocessor| preprocessor.condition(&line, home));
        let passed = cases.into_iter().filter(|&(holds, _)| holds);
        passed.fold(Condition::NEVER, |all, (_, variants)| self.diagram.either(all, variants))
    }

    /// Asks the preprocessor once for each way in which the macros behind some words can be defined.
    pub(super) fn cases<T>(
        &mut self,
        words: &[Lexeme],
        home: Home,
        among: Condition,
        ask: &dyn Fn(&mut Preprocessor) -> T,
    ) -> Vec<(T, Condition)> {
        let names = self.macros_behind(words, home);
        let mut cases: Vec<Case> = vec![(among, Vec::new())];
        for name in &names {
            cases = cases.into_iter().flat_map(|case| self.split(case, *name)).collect();
            self.is_complete &= cases.len() <= MAX_CASES;
            cases.truncate(MAX_CASES);
        }
        let room = self.preprocessor.output.source_map.symbols.count() + 1;
        self.preprocessor.macros.resize(room.max(self.preprocessor.macros.len()), None);
        let answer = |(variants, meanings): Case| {
            names.iter().zip(meanings).for_each(|(name, meaning)| self.preprocessor.macros[name.index()] = meaning);
            (ask(&mut self.preprocessor), variants)
        };
        cases.into_iter().map(answer).collect()
    }

    fn split(&mut self, (mut left, so_far): Case, name: SymbolId) -> Vec<Case> {
        let mut cases = Vec::new();
        for (variants, defined) in &self.definitions[&name] {
            cases.push((self.diagram.both(left, *variants), Some(*defined)));
            left = self.diagram.without(left, *variants);
        }
        let possible = cases.into_iter().chain([(left, None)]).filter(|(variants, _)| variants.is_possible());
        possible.map(|(variants, meaning)| (variants, [&so_far[..], &[meaning]].concat())).collect()
    }

    /// Those that the words name, and those that their definitions name in turn.
    fn macros_behind(&mut self, words: &[Lexeme], home: Home) -> Vec<SymbolId> {
        let mut pending: Vec<_> = words.iter().map(|word| self.preprocessor.token(word, home).text).collect();
        let mut names = Vec::new();
        while let Some(name) = pending.pop() {
            let Some(meanings) = self.definitions.get(&name).filter(|_| !names.contains(&name)) else { continue };
            names.push(name);
            for &(_, defined) in meanings {
                let definition = self.preprocessor.definition(defined).clone();
                let body = definition.body.iter().filter(|piece| piece.role == Role::Literal);
                pending.extend(body.map(|piece| self.preprocessor.token(&piece.lexeme, defined.home).text));
            }
        }
        names
    }
}

/// Says of each lexeme in turn whether no parenthesis is open after it.
fn outermost() -> impl FnMut(&Lexeme) -> bool {
    let mut depth = 0;
    move |lexeme| {
        depth += i32::from(lexeme.is(Punct::OpenParen)) - i32::from(lexeme.is(Punct::CloseParen));
        depth == 0
    }
}

fn operands(test: &[Lexeme], operator: Punct) -> Vec<&[Lexeme]> {
    let mut is_outermost = outermost();
    test.split(|lexeme| is_outermost(lexeme) && lexeme.is(operator)).collect()
}

fn parenthesized(test: &[Lexeme]) -> Option<&[Lexeme]> {
    let [_, inner @ .., _] = test else { return None };
    (test.iter().position(outermost()) == Some(test.len() - 1)).then_some(inner)
}

fn defined_name(test: &[Lexeme]) -> Option<&Lexeme> {
    let (_, rest) = test.split_first().filter(|(first, _)| first.is_defined_operator())?;
    if let [name] = parenthesized(rest).unwrap_or(rest) { Some(name) } else { None }
}

fn is_primary(test: &[Lexeme]) -> bool {
    test.len() == 1 || defined_name(test).or(parenthesized(test).and(test.first())).is_some()
}
