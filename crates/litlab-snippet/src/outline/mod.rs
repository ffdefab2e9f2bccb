//! The parts of a shader, as far as the pasted text gives them.

mod amendment;
mod assembler;
mod function;
mod item;
mod reader;
mod revision;

use std::ops::Range;

use litlab_compiler::Pipeline;
use litlab_compiler::library::{self, Home};
use litlab_syntax::Symbol;

pub use self::function::{Parameter, Signature};
pub use self::item::{Item, ItemKind};
use crate::report::Report;
use crate::text::vocabulary::DRAWING_COMMANDS;
use crate::token::{Kind, Token};

/// A command or a property.
pub type Line = Vec<Token>;

#[derive(Clone, Default)]
pub struct Outline {
    /// `Shader "Name"`, if that was pasted.
    pub head: Line,
    /// The pasted bytes from `Shader` to its `}`, if both are there.
    pub whole: Option<Range<usize>>,
    pub properties: Vec<Line>,
    /// The code of its `CGINCLUDE` blocks.
    pub shared: Vec<Item>,
    pub sub_shaders: Vec<SubShader>,
    /// `Fallback` and its like.
    pub trailers: Vec<Line>,
    /// Whether it has a `...`.
    pub is_elided: bool,
}

#[derive(Clone, Default)]
pub struct SubShader {
    /// `None` here and below where the word was not pasted.
    pub keyword: Option<Token>,
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub enum Member {
    Command(Line),
    Pass(Box<Pass>),
}

#[derive(Clone, Default)]
pub struct Pass {
    pub keyword: Option<Token>,
    pub commands: Vec<Line>,
    pub program: Option<Program>,
}

#[derive(Clone, Default)]
pub struct Program {
    pub keyword: Option<Token>,
    pub items: Vec<Item>,
    /// The pipeline whose include files and habits it is completed with.
    pub library: Pipeline,
}

/// The shaders that a text's code makes, and those of its pieces that belong to none.
pub struct Reading {
    pub shaders: Vec<Outline>,
    pub rest: Vec<Outline>,
}

pub fn read(tokens: &[Token], report: &mut Report) -> Reading {
    revision::relate(reader::outlines(tokens, report))
}

impl Outline {
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.sub_shaders.iter().flat_map(SubShader::passes)
    }

    pub fn passes_mut(&mut self) -> impl Iterator<Item = &mut Pass> {
        self.sub_shaders.iter_mut().flat_map(SubShader::passes_mut)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.shared.iter().chain(self.passes().flat_map(|pass| &pass.program).flat_map(|program| &program.items))
    }

    pub fn commands(&self) -> impl Iterator<Item = &Line> {
        let of_passes = self.passes().flat_map(|pass| &pass.commands);
        self.sub_shaders.iter().flat_map(SubShader::commands).chain(of_passes)
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        let lines = self.properties.iter().chain(self.commands()).chain(&self.trailers);
        let keywords =
            self.sub_shaders.iter().flat_map(|it| &it.keyword).chain(self.passes().flat_map(|it| &it.keyword));
        self.head.iter().chain(keywords).chain(lines.flatten()).chain(self.items().flat_map(|item| &item.tokens))
    }

    /// The first of its tokens in the pasted text.
    pub fn start(&self) -> Option<Range<usize>> {
        self.tokens().filter_map(|token| token.at.clone()).min_by_key(|at| at.start)
    }

    /// Whether it was pasted from `Shader` to its `}`, with nothing left out.
    pub fn is_whole(&self) -> bool {
        self.whole.is_some() && !self.is_elided
    }

    pub fn has_property(&self, name: &str) -> bool {
        self.properties.iter().any(|line| property_name(line) == Some(name))
    }

    /// Whether it says what to draw, and not only how.
    pub fn has_code(&self) -> bool {
        self.shared.iter().any(Item::computes)
            || self.passes().any(Pass::has_code)
            || self.commands().any(|line| line[0].is_keyword(&DRAWING_COMMANDS))
    }
}

impl SubShader {
    pub fn passes(&self) -> impl Iterator<Item = &Pass> {
        self.members.iter().filter_map(|member| if let Member::Pass(pass) = member { Some(&**pass) } else { None })
    }

    pub fn passes_mut(&mut self) -> impl Iterator<Item = &mut Pass> {
        self.members
            .iter_mut()
            .filter_map(|member| if let Member::Pass(pass) = member { Some(&mut **pass) } else { None })
    }

    pub fn commands(&self) -> impl Iterator<Item = &Line> {
        self.members.iter().filter_map(|member| if let Member::Command(line) = member { Some(line) } else { None })
    }

    /// Whether it gives its passes a light mode.
    pub fn is_tagged(&self) -> bool {
        self.commands().any(|line| light_mode(line).is_some())
    }
}

impl Pass {
    pub fn has_code(&self) -> bool {
        self.program.as_ref().is_some_and(Program::has_code)
    }

    pub fn is_untagged(&self) -> bool {
        self.commands.iter().all(|line| light_mode(line).is_none())
    }

    pub fn has_light_mode(&self, mode: &str) -> bool {
        self.commands.iter().filter_map(|line| light_mode(line)).any(|own| own.eq_ignore_ascii_case(mode))
    }
}

impl Program {
    pub fn is_hlsl(&self) -> bool {
        self.keyword.as_ref().map_or(self.is_urp(), |keyword| keyword.text.starts_with("HLSL"))
    }

    /// Whether it was pasted with its `CGPROGRAM`.
    pub fn is_cg(&self) -> bool {
        self.keyword.is_some() && !self.is_hlsl()
    }

    pub fn is_urp(&self) -> bool {
        self.library == Pipeline::Urp
    }

    /// Of two spellings, that of its library.
    pub fn either<T>(&self, built_in: T, urp: T) -> T {
        if self.is_urp() { urp } else { built_in }
    }

    /// Some of URP's files declare names that most authors declare themselves. Those have none.
    pub fn home_of(&self, name: &str) -> Option<Home> {
        const AUTHORS: [&str; 5] = ["Attributes", "Varyings", "_BaseMap", "_BumpMap", "_EmissionMap"];
        let is_authors = self.is_urp() && AUTHORS.iter().any(|it| name.trim_start_matches("sampler").starts_with(it));
        library::home_of(self.library, name).filter(|_| !is_authors)
    }

    /// Whether it has a `#pragma surface`.
    pub fn names_surface(&self) -> bool {
        self.pragma("surface").is_some()
    }

    pub fn has_code(&self) -> bool {
        self.items.iter().any(Item::computes) || (self.pragma("fragment").is_some() && self.includes_own_file())
    }

    /// Whether it includes a file that may hold any function: one that is not Unity's, or a part of a shader of URP's.
    pub fn includes_own_file(&self) -> bool {
        let has_stages = |name: &str| name.ends_with("Pass.hlsl") || name.ends_with("Blit.hlsl");
        self.tokens().filter_map(Token::included).any(|name| library::include(name).is_none() || has_stages(name))
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.items.iter().flat_map(|item| &item.tokens)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens().flat_map(Token::words)
    }

    pub fn mentions(&self, names: &[&str]) -> bool {
        self.words().any(|word| names.contains(&word))
    }

    /// The names of its own macros.
    pub fn defines(&self) -> impl Iterator<Item = &str> {
        self.tokens().filter(|token| token.directive() == Some("define")).filter_map(|token| token.words().nth(1))
    }

    /// The first word after `#pragma name`, which is empty if there is none.
    pub fn pragma(&self, name: &str) -> Option<&str> {
        self.items.iter().find_map(|item| item.pragma(name))
    }

    /// Those with a body, each with its index among the items.
    pub fn functions(&self) -> impl DoubleEndedIterator<Item = (usize, Signature)> {
        self.items.iter().enumerate().filter_map(|(index, item)| Some((index, item.signature()?)))
    }

    pub fn function(&self, name: &str) -> Option<(usize, Signature)> {
        let is_near = |item: &Item| item.tokens.iter().take_while(|token| !token.is("{")).any(|token| token.is(name));
        let near = self.items.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::Function && is_near(item));
        near.filter_map(|(index, item)| Some((index, item.signature()?))).rfind(|(_, it)| it.name == name)
    }

    pub fn struct_named(&mut self, name: &str) -> Option<&mut Item> {
        self.items.iter_mut().find(|item| item.kind == ItemKind::Struct && item.name() == Some(name))
    }

    /// Puts a struct or a variable before all functions, and before any `#if` around the first.
    pub fn declare(&mut self, item: Item) {
        let is_later = |other: &Item| {
            other.kind == ItemKind::Function
                || (item.kind == ItemKind::Global && other.kind == ItemKind::Struct && other.is_supplied())
        };
        let first = self.items.iter().position(is_later).unwrap_or(self.items.len());
        self.items.insert(self.outside_conditions(first), item);
    }

    /// Puts a directive after the pragmas that the program starts with, and an `#include` after such includes too.
    pub fn add_directive(&mut self, text: &str) {
        let item = Item::supplied(ItemKind::Directive, text);
        let own = item.tokens[0].directive();
        let comes_first = |other: &&Item| [Some("pragma"), own].contains(&other.tokens[0].directive());
        let at = self.items.iter().take_while(comes_first).count();
        self.items.insert(at, item);
    }

    /// Puts an `#include` after URP's `Core.hlsl` and `Lighting.hlsl`, which macros may come before.
    pub fn add_include(&mut self, text: &str) {
        let is_urps = |item: &Item| {
            item.tokens[0]
                .included()
                .is_some_and(|name| name.ends_with("/Core.hlsl") || name.ends_with("/Lighting.hlsl"))
        };
        let head = self.items.iter().take_while(|item| item.kind == ItemKind::Directive).count();
        match self.items[..head].iter().rposition(is_urps).filter(|&last| self.outside_conditions(last) == last) {
            Some(last) => self.items.insert(last + 1, Item::supplied(ItemKind::Directive, text)),
            None => self.add_directive(text),
        }
    }

    /// The last index up to this one that no `#if` encloses.
    pub fn outside_conditions(&self, index: usize) -> usize {
        let (mut depth, mut last) = (0, 0);
        for (at, item) in self.items[..index].iter().enumerate() {
            depth += item.tokens.iter().map(Token::condition_nesting).sum::<isize>();
            last = if depth <= 0 { at + 1 } else { last };
        }
        last
    }
}

/// The word before the `("Label"`.
pub fn property_name(line: &[Token]) -> Option<&str> {
    let names = |three: &&[Token]| three[0].is_word() && three[1].is("(") && three[2].kind == Kind::String;
    line.windows(3).rfind(names).map(|three| three[0].text.as_str())
}

/// The value of a tag in a `Tags` command.
pub fn tag<'a>(line: &'a [Token], name: &str) -> Option<&'a str> {
    let unquoted = |token: &'a Token| token.text.trim_matches('"');
    let found = line.windows(3).find(|three| three[1].is("=") && unquoted(&three[0]).eq_ignore_ascii_case(name))?;
    Some(unquoted(&found[2]))
}

pub fn light_mode(line: &[Token]) -> Option<&str> {
    tag(line, "LightMode")
}

/// What must not be defined twice: a name, with the types of a function's parameters.
type Key = (ItemKind, Symbol, Vec<Symbol>);
