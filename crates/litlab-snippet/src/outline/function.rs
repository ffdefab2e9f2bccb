//! A function's heading, and the places in its body where code can be put.

use litlab_syntax::Symbol;

use super::{Item, ItemKind};
use crate::text::supplied;
use crate::text::vocabulary::{STATEMENT_WORDS, is_built_in_type, is_modifier};
use crate::token::{Gap, Kind, Token, after_brackets};

#[derive(Clone, Debug)]
pub struct Signature {
    pub result: Symbol,
    pub name: Symbol,
    pub parameters: Vec<Parameter>,
    /// In upper case, like a parameter's.
    pub semantic: Option<Symbol>,
    /// The index of its name among its tokens.
    pub name_index: usize,
    /// The index of the token after it: the `{`, if there is a body.
    pub end: usize,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub ty: Symbol,
    /// What a stream or a patch holds.
    pub element: Option<Symbol>,
    pub name: Symbol,
    pub semantic: Option<Symbol>,
    pub is_input: bool,
    pub is_output: bool,
}

impl Signature {
    /// The one that the tokens start with.
    pub fn at_start_of(tokens: &[Token]) -> Option<Self> {
        const MOST_ATTRIBUTES: usize = 8;
        let mut at = 0;
        for _ in 0..MOST_ATTRIBUTES {
            if tokens.get(at)?.is("[") {
                at = after_brackets(tokens, at)?;
            }
        }
        at += tokens[at..].iter().take(MOST_ATTRIBUTES).take_while(|token| is_modifier(token)).count();
        let [result, name, open, ..] = &tokens[at..] else { return None };
        let is_name = |token: &Token| token.is_word() && !token.is_any(&STATEMENT_WORDS) && !token.is_macro();
        if !is_name(result) || !(is_name(name) || (name.is_word() && is_built_in_type(&result.text))) || !open.is("(") {
            return None;
        }
        let close = after_brackets(tokens, at + 2)?;
        let semantic = semantic_of(tokens.get(close..close + 2).unwrap_or_default());
        let mut depth = 0;
        let parameters = tokens[at + 3..close - 1].split(|token| {
            depth += token.nesting();
            depth == 0 && token.is(",")
        });
        Some(Self {
            result: result.text.clone(),
            name: name.text.clone(),
            parameters: parameters.filter_map(Parameter::of).collect(),
            name_index: at + 1,
            end: close + if semantic.is_some() { 2 } else { 0 },
            semantic,
        })
    }

    pub fn returned_struct(&self) -> Option<&Symbol> {
        Some(&self.result).filter(|result| !is_built_in_type(result))
    }

    /// The struct that it returns, or else fills as an `out` parameter.
    pub fn output_struct(&self) -> Option<&Symbol> {
        self.returned_struct().or(self.filled().map(|parameter| &parameter.ty))
    }

    pub fn filled(&self) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| !parameter.is_input && !is_built_in_type(&parameter.ty))
    }

    /// The first struct that it is given.
    pub fn input(&self) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.is_input && !is_built_in_type(&parameter.ty))
    }

    /// The semantics of what it gives back.
    pub fn outputs(&self) -> impl Iterator<Item = &str> {
        let of_parameters = self.parameters.iter().filter(|it| it.is_output).flat_map(|it| &it.semantic);
        self.semantic.iter().chain(of_parameters).map(Symbol::as_str)
    }
}

impl Parameter {
    fn of(tokens: &[Token]) -> Option<Self> {
        let (modifiers, rest) = tokens.split_at(tokens.iter().take_while(|token| is_modifier(token)).count());
        let length = rest.iter().position(|token| token.is_any(&[":", "=", "["])).unwrap_or(rest.len());
        let [ty, .., name] = &rest[..length] else { return None };
        let has = |word: &str| modifiers.iter().any(|modifier| modifier.is(word));
        Some(Self {
            ty: ty.text.clone(),
            element: rest[1].is("<").then(|| rest.get(2).map(|element| element.text.clone())).flatten(),
            name: name.text.clone(),
            semantic: semantic_of(&rest[length..]),
            is_input: !has("out") || has("in"),
            is_output: has("out") || has("inout"),
        })
    }
}

fn semantic_of(tokens: &[Token]) -> Option<Symbol> {
    let [colon, name, ..] = tokens else { return None };
    (colon.is(":") && name.is_word()).then(|| name.text.to_ascii_uppercase().into())
}

impl Item {
    /// `None` unless it is a function with a body.
    pub fn signature(&self) -> Option<Signature> {
        (self.kind == ItemKind::Function).then(|| Signature::at_start_of(&self.tokens))?
    }

    /// The tokens between a function's or a struct's braces.
    pub fn body(&self) -> &[Token] {
        self.tokens.get(self.body_start()..self.body_end()).unwrap_or_default()
    }

    fn body_start(&self) -> usize {
        self.tokens.iter().position(|token| token.is("{")).map_or(self.tokens.len(), |open| open + 1)
    }

    pub fn body_end(&self) -> usize {
        self.tokens.iter().rposition(|token| token.is("}")).unwrap_or(self.tokens.len())
    }

    /// Where each statement starts that is in no block and no `#if`, and then where the body ends.
    fn statement_starts(&self) -> Vec<usize> {
        let (start, end) = (self.body_start(), self.body_end());
        let (mut starts, mut depth, mut is_macro) = (Vec::new(), 0, false);
        for index in start..end {
            let (before, token) = (&self.tokens[index - 1], &self.tokens[index]);
            let is_finished =
                before.is_any(&[";", "{", "}"]) || before.kind == Kind::Directive || (is_macro && token.starts_line());
            let goes_on = token.is_any(&["else", ";"])
                || (token.is("while") && starts.last().is_some_and(|&at: &usize| self.tokens[at].is("do")));
            if depth == 0 && is_finished && !goes_on {
                starts.push(index);
                is_macro = token.is_macro();
            }
            depth += token.nesting() + token.condition_nesting() + token.loop_nesting();
        }
        starts.push(end.max(start));
        starts
    }

    /// The outermost statements. An `#if` group is one.
    pub fn statements(&self) -> Vec<&[Token]> {
        self.statement_starts().windows(2).map(|pair| &self.tokens[pair[0]..pair[1]]).collect()
    }

    pub fn set_body(&mut self, body: Vec<Token>) {
        let start = self.body_start();
        self.tokens.splice(start..self.body_end().max(start), body);
    }

    /// The index of the first outermost statement that passes the test.
    pub fn find_statement(&self, test: impl Fn(&[Token]) -> bool) -> Option<usize> {
        self.statement_starts().windows(2).find(|pair| test(&self.tokens[pair[0]..pair[1]])).map(|pair| pair[0])
    }

    pub fn prepend(&mut self, code: &str) {
        self.insert(self.body_start(), code);
    }

    pub fn append(&mut self, code: &str) {
        self.insert(self.body_end(), code);
    }

    pub fn insert(&mut self, index: usize, code: &str) {
        let mut tokens = supplied(code);
        if let (Some(first), Some(next)) = (tokens.first_mut(), self.tokens.get(index)) {
            first.gap = if next.is_any(&["}", "return"]) { Gap::Line } else { next.gap.max(Gap::Line) };
        }
        self.tokens.splice(index..index, tokens);
    }
}
