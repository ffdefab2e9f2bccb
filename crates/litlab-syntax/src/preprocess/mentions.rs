//! The names that a source spells, in skipped groups too, each with the kind of place that it stands in.

use std::ops::Range;

use super::Source;
use super::definition::Definition;
use super::lexer::Lexeme;
use super::source::PartKind;
use crate::{Punct, Symbol, TokenKind};

/// The pragmas whose first word names a function.
const ENTRY_PRAGMAS: [&str; 6] = ["vertex", "fragment", "geometry", "hull", "domain", "surface"];
/// How those start whose words are keywords.
const KEYWORD_PRAGMAS: [&str; 4] = ["multi_compile", "shader_feature", "dynamic_branch", "skip_variants"];

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Symbol,
    pub range: Range<usize>,
    /// Whether it follows a dot.
    pub is_member: bool,
    pub context: Context,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Context {
    Code,
    /// The name of a `#define`.
    Definition,
    /// In the body of a macro, which has this name and starts at this offset.
    Body(Symbol, usize),
    /// A parameter of the macro that starts at this offset, in its list or its body.
    Parameter(usize),
    /// In a directive that can only mean a macro, such as `#if`.
    Test,
    /// Where a pragma or `patchconstantfunc` takes a function.
    Entry,
    Keyword,
}

impl Source {
    /// In the order of the text.
    pub fn mentions_of(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Mention> {
        let mut found = Vec::new();
        for part in &self.parts {
            let line = &self.lexemes[part.lexemes.clone()];
            for (index, lexeme) in line.iter().enumerate() {
                let (name, range) = match lexeme.kind {
                    TokenKind::Identifier => (self.text(lexeme), lexeme.range()),
                    TokenKind::String if self.names_patch_function(&line[..index]) => {
                        (self.text(lexeme).trim_matches('"'), lexeme.range().start + 1..lexeme.range().end - 1)
                    }
                    _ => continue,
                };
                if is_wanted(name)
                    && let Some(context) = self.context(&part.kind, line, index)
                {
                    let is_member = line[..index].last().is_some_and(|before| before.is(Punct::Dot));
                    found.push(Mention { name: name.into(), range, is_member, context });
                }
            }
        }
        found
    }

    fn names_patch_function(&self, before: &[Lexeme]) -> bool {
        let [.., name, open] = before else { return false };
        open.is(Punct::OpenParen) && self.text(name).to_lowercase().ends_with("patchconstantfunc")
    }

    fn context(&self, kind: &PartKind, line: &[Lexeme], index: usize) -> Option<Context> {
        let word = self.text(&line[index]);
        match kind {
            _ if line[index].kind == TokenKind::String => Some(Context::Entry),
            PartKind::Text => Some(Context::Code),
            _ if index == 0 || word == "defined" => None,
            PartKind::Define(_) if index == 1 => Some(Context::Definition),
            PartKind::Define(index) => Some(self.in_definition(&self.definitions[*index], &line[2..], word)),
            PartKind::Branch { .. } | PartKind::Undefine => Some(Context::Test),
            PartKind::Include { .. } => (index == 1).then_some(Context::Test),
            PartKind::Pragma if index > 1 => {
                let pragma = self.text(&line[1]);
                let is_entry = (index == 2 && ENTRY_PRAGMAS.contains(&pragma)) || line[index - 1].is(Punct::Colon);
                let is_keyword = KEYWORD_PRAGMAS.iter().any(|start| pragma.starts_with(start));
                is_entry.then_some(Context::Entry).or(is_keyword.then_some(Context::Keyword))
            }
            PartKind::Pragma | PartKind::EndIf | PartKind::Report(_) => None,
        }
    }

    fn in_definition(&self, definition: &Definition, after_name: &[Lexeme], word: &str) -> Context {
        let mut list = after_name.iter().take_while(|it| definition.parameters.is_some() && !it.is(Punct::CloseParen));
        let start = definition.name.range().start;
        if list.any(|parameter| self.text(parameter) == word) {
            Context::Parameter(start)
        } else {
            Context::Body(definition.text.clone(), start)
        }
    }
}
