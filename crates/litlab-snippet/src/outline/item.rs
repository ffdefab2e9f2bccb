//! One piece of HLSL outside any function, and where it ends.

use super::{Key, Signature};
use crate::report::Report;
use crate::text::supplied;
use crate::text::vocabulary::{self as words, STATEMENT_WORDS, is_built_in_type, is_modifier};
use crate::token::{Kind, Token};

/// Starts of the macros that declare something, and so stand outside functions.
const DECLARING_MACROS: [&str; 7] =
    ["UNITY_DECLARE", "UNITY_DEFINE", "UNITY_INSTANCING", "CBUFFER", "TEXTURE", "SAMPLER", "DECLARE_"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Directive,
    Struct,
    Function,
    /// A variable, or anything else that may stand between functions.
    Global,
    /// What belongs inside a function.
    Statement,
    /// What belongs inside a struct. Fields are inferred from their use, so it is set aside.
    Field,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: ItemKind,
    /// Never empty.
    pub tokens: Vec<Token>,
    /// Whether the author left out some of it, or all.
    pub is_elided: bool,
}

impl Item {
    pub fn supplied(kind: ItemKind, code: &str) -> Self {
        Self { kind, tokens: supplied(code), is_elided: true }
    }

    pub fn is_supplied(&self) -> bool {
        self.tokens[0].at.is_none()
    }

    pub fn block(&self) -> usize {
        self.tokens[0].block
    }

    pub fn computes(&self) -> bool {
        self.kind == ItemKind::Statement || (self.kind == ItemKind::Function && !self.body().is_empty())
    }

    /// What it declares first.
    pub fn name(&self) -> Option<&str> {
        if self.kind == ItemKind::Function {
            return Some(&self.tokens[self.signature()?.name_index].text);
        }
        match &self.tokens[..] {
            [ty, open, name, ..] if open.is("(") && ["TEXTURE", "SAMPLER"].iter().any(|it| ty.text.starts_with(it)) => {
                Some(&name.text)
            }
            tokens => declared_name(tokens),
        }
    }

    pub(super) fn key(&self) -> Option<Key> {
        // Two versions of an entry point are no overloads, even if their parameters differ.
        let is_helper =
            |it: &Signature| it.semantic.is_none() && it.parameters.iter().all(|it| is_built_in_type(&it.ty));
        let parameters = self.signature().filter(is_helper).into_iter().flat_map(|it| it.parameters);
        Some((self.kind, self.name()?.into(), parameters.map(|parameter| parameter.ty).collect()))
    }

    /// As [`super::Program::pragma`].
    pub fn pragma(&self, name: &str) -> Option<&str> {
        let mut words = self.tokens[0].words().filter(|_| self.kind == ItemKind::Directive);
        (words.next()? == "pragma" && words.next()? == name).then(|| words.next().unwrap_or_default())
    }

    /// The item that the tokens start with, and how many it takes, which is at least one.
    pub(super) fn read(tokens: &[Token], report: &mut Report) -> (Self, usize) {
        let signature = Signature::at_start_of(tokens);
        let has_no_body =
            signature.as_ref().filter(|it| !tokens.get(it.end).is_some_and(|next| next.is_any(&["{", ";"])));
        let length = match has_no_body {
            _ if tokens[0].kind == Kind::Directive => 1,
            Some(heading) => heading.end,
            None => extent(tokens, signature.as_ref().map_or(0, |it| it.end)),
        };
        let is_defined = signature.is_some_and(|it| !tokens.get(it.end).is_some_and(|next| next.is(";")));
        let kind = if is_defined { ItemKind::Function } else { kind_of(&tokens[..length]) };
        let is_elided = tokens[..length].iter().any(|token| token.kind == Kind::Ellipsis);
        let mut item = Self { kind, tokens: without_ellipses(&tokens[..length]), is_elided };
        item.close(report);
        (item, length)
    }

    /// Supplies the end of one that breaks off.
    fn close(&mut self, report: &mut Report) {
        let last = self.tokens.last().and_then(|last| last.at.clone());
        let count = |text: &str| self.tokens.iter().filter(|token| token.is(text)).count();
        let open = count("{").saturating_sub(count("}"));
        if self.kind == ItemKind::Function && count("{") == 0 {
            self.tokens.extend(supplied("{ }"));
            self.is_elided = true;
        } else if open > 0 {
            self.tokens.extend(supplied(&"}".repeat(open)));
            self.is_elided = true;
            report.mend(last.clone(), "the code breaks off here, and its `}` was added");
        }
        if self.kind == ItemKind::Struct && self.tokens.last().is_some_and(|last| last.is("}")) {
            self.tokens.push(Token::semicolon());
            if open == 0 {
                report.mend(last, "the `;` after this struct was added");
            }
        }
    }
}

/// What a declaration declares first.
pub fn declared_name(tokens: &[Token]) -> Option<&str> {
    let [ty, name, ..] = &tokens[tokens.iter().take_while(|it| is_modifier(it)).count()..] else { return None };
    (ty.is_word() && !ty.is_any(&STATEMENT_WORDS) && name.is_word()).then_some(&name.text)
}

/// `heading` tokens are known to belong to it.
fn extent(tokens: &[Token], heading: usize) -> usize {
    let (mut braces, mut brackets) = (0, 0);
    let is_struct = tokens[0].is_any(&["struct", "typedef"]);
    let mut needs_semicolon = is_struct;
    for (index, token) in tokens.iter().enumerate().skip(heading) {
        let rest = &tokens[index..];
        if index > 0 && starts_another(&tokens[index - 1], rest, braces, brackets, is_struct) {
            return index;
        }
        needs_semicolon |= braces == 0 && brackets == 0 && token.is("=");
        braces += isize::from(token.is("{")) - isize::from(token.is("}"));
        brackets += isize::from(token.is("(")) - isize::from(token.is(")"));
        if braces <= 0 && ((token.is(";") && brackets <= 0) || (token.is("}") && !needs_semicolon)) {
            return index + 1;
        }
    }
    tokens.len()
}

fn starts_another(before: &Token, rest: &[Token], braces: isize, brackets: isize, is_struct: bool) -> bool {
    let token = &rest[0];
    let defines_function = || {
        let has_body = |it: Signature| rest.get(it.end).is_some_and(|next| next.is("{"));
        token.starts_line() && Signature::at_start_of(rest).is_some_and(has_body)
    };
    if words::borders_program(token) || words::opens_block(rest) || before.block != token.block {
        return true;
    }
    if braces > 0 {
        // A struct may have methods.
        return !is_struct && defines_function();
    }
    let may_end = matches!(before.kind, Kind::Word | Kind::Number) || before.is_any(&[")", "}"]);
    let may_start = matches!(token.kind, Kind::Word | Kind::Ellipsis) && token.starts_line() && !before.is("struct");
    token.is("}")
        || token.kind == Kind::Directive
        || (brackets <= 0 && may_end && may_start)
        || (before.is("}") && rest.get(1).is_some_and(Token::is_word) && token.is_word())
}

fn kind_of(tokens: &[Token]) -> ItemKind {
    let first = &tokens[0];
    let declares = DECLARING_MACROS.iter().any(|start| first.text.starts_with(start));
    let is_constant = first.is("const") && tokens.iter().skip(3).all(|it| !it.is_word() || is_built_in_type(&it.text));
    match &tokens[usize::from(first.is("const"))..] {
        _ if first.kind == Kind::Directive => ItemKind::Directive,
        [_, _, brace, ..] if first.is("struct") && !brace.is_word() => ItemKind::Struct,
        _ if declares || is_constant || first.is_any(&["static", "uniform", "typedef", "cbuffer", "struct"]) => {
            ItemKind::Global
        }
        [ty, ..] if ty.is_any(&STATEMENT_WORDS) => ItemKind::Statement,
        [ty, name, colon, _, ..] if ty.is_word() && name.is_word() && colon.is(":") => {
            if tokens.iter().any(|token| token.is("register")) { ItemKind::Global } else { ItemKind::Field }
        }
        [ty, ..] if ty.is_macro() && ty.text.ends_with("_COORDS") => ItemKind::Field,
        [ty, name, next @ ..] if ty.is_word() && name.is_word() => {
            let has_value = next.iter().any(|token| token.is("="));
            if has_value && !name.text.starts_with('_') { ItemKind::Statement } else { ItemKind::Global }
        }
        [ty, angle, ..] if is_built_in_type(&ty.text) && angle.is("<") => ItemKind::Global,
        _ => ItemKind::Statement,
    }
}

/// Takes out each `...` that stands for statements, fields or parameters, and each `float x = ...;`. One inside an
/// expression stays, for the compiler to point at.
fn without_ellipses(tokens: &[Token]) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::new();
    let mut drops_semicolon = false;
    for (index, token) in tokens.iter().enumerate() {
        if std::mem::take(&mut drops_semicolon) && token.is(";") {
            continue;
        }
        if token.kind != Kind::Ellipsis {
            kept.push(token.clone());
            continue;
        }
        let next = tokens.get(index + 1);
        let is_between = kept.last().is_none_or(|last| last.is_any(&[";", "{", "}"]) || last.kind == Kind::Directive);
        let is_all_parameters = kept.last().is_some_and(|last| last.is("("))
            && tokens.get(index + 2).is_some_and(|it| it.is_any(&["{", ":"]));
        if kept.last().is_some_and(|last| last.is_any(&["=", "return"]))
            && next.is_some_and(|next| next.is(";"))
            && let Some(end) = kept.iter().rposition(|it| it.is_any(&[";", "{", "}"]) || it.kind == Kind::Directive)
        {
            kept.truncate(end + 1);
        } else if !(is_between || is_all_parameters || (token.starts_line() && next.is_none_or(Token::starts_line))) {
            kept.push(token.clone());
            continue;
        }
        drops_semicolon = true;
    }
    kept
}
