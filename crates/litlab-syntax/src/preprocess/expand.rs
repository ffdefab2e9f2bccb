//! Macro expansion.

use litlab_source::Origin;

use super::definition::{Definition, Role};
use super::lexer::{Lexeme, first_token};
use super::{Defined, Home, MAX_MACRO_DEPTH, MacroUse, Paste, Preprocessor, Reader, token};
use crate::{Expansion, ExpansionId, Punct, SourceMap, Span, Symbol, SymbolId, Token, TokenKind};

/// A token on its way through the preprocessor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub token: Token,
    spaced: bool,
    /// It named a macro while that was being expanded, so it is never expanded.
    painted: bool,
}

impl Item {
    pub fn new(token: Token, lexeme: &Lexeme) -> Self {
        Self { token, spaced: lexeme.spaced, painted: false }
    }

    pub fn is(&self, punct: Punct) -> bool {
        self.token.kind == TokenKind::Punct(punct)
    }

    fn replaced(self, kind: TokenKind, text: SymbolId) -> Self {
        Self { token: Token { kind, text, span: self.token.span }, ..self }
    }
}

/// Tokens that are read before any more of the source.
struct Frame {
    items: Vec<Item>,
    /// How many of them have been read.
    read: usize,
    /// The macro that they came from. Without one, they are expanded on their own, and reading stops at their end.
    name: Option<SymbolId>,
}

pub(super) struct State {
    frames: Vec<Frame>,
    /// Empty lists that have been used before.
    spare: Vec<Vec<Item>>,
    /// A token that was read in search of a `(`.
    put_back: Option<Item>,
    /// Whether `defined` is an operator.
    in_condition: bool,
    defined: SymbolId,
    line: SymbolId,
    /// `0` and `1`.
    truth: [SymbolId; 2],
}

impl State {
    pub fn new(map: &mut SourceMap) -> Self {
        let [defined, line, truth @ ..] = ["defined", "__LINE__", "0", "1"].map(|text| map.intern(text.into()));
        Self { frames: Vec::new(), spare: Vec::new(), put_back: None, in_condition: false, defined, line, truth }
    }
}

impl Preprocessor<'_> {
    fn intern(&mut self, text: impl Into<Symbol>) -> SymbolId {
        self.output.source_map.intern(text.into())
    }

    fn new_list(&mut self) -> Vec<Item> {
        self.expander.spare.pop().unwrap_or_default()
    }

    pub(super) fn recycle(&mut self, mut list: Vec<Item>) {
        list.clear();
        self.expander.spare.push(list);
    }

    fn pop_frame(&mut self) {
        if let Some(frame) = self.expander.frames.pop() {
            self.recycle(frame.items);
        }
    }

    fn next_unexpanded(&mut self) -> Option<Item> {
        if self.stopped {
            return None;
        }
        if let Some(item) = self.expander.put_back.take() {
            return Some(item);
        }
        while let Some(frame) = self.expander.frames.last_mut() {
            let item = frame.items.get(frame.read).copied();
            if item.is_some() || frame.name.is_none() {
                frame.read += usize::from(item.is_some());
                return item;
            }
            self.pop_frame();
        }
        self.next_from_source()
    }

    fn next_if(&mut self, punct: Punct) -> Option<Item> {
        let item = self.next_unexpanded()?;
        if !item.is(punct) {
            self.expander.put_back = Some(item);
        }
        item.is(punct).then_some(item)
    }

    pub(super) fn next_expanded(&mut self) -> Option<Item> {
        loop {
            let item = self.next_unexpanded()?;
            let name = item.token.text;
            if item.token.kind != TokenKind::Identifier || item.painted {
                return Some(item);
            }
            let Some(defined) = self.defined(name) else { return Some(self.built_in(item)) };
            if self.expander.frames.iter().any(|frame| frame.name == Some(name)) {
                return Some(Item { painted: true, ..item });
            }
            if self.definition(defined).parameters.is_some() && self.next_if(Punct::OpenParen).is_none() {
                return Some(item);
            }
            self.invoke(item, defined);
        }
    }

    /// Outputs what is being read, up to the next macro. Most tokens go this short way. Says whether nothing is left
    /// before the source's next part.
    pub(super) fn copy_plain_text(&mut self) -> bool {
        if self.expander.put_back.is_some() {
            return false;
        }
        let line = self.expander.line;
        let is_macro =
            |name: SymbolId, meanings: &[u64]| name == line || meanings.get(name.index()).is_some_and(|&it| it != 0);
        while let Some(Frame { items, read, .. }) = self.expander.frames.last_mut() {
            let (before, rest) = (self.output.tokens.len(), items[*read..].iter().map(|item| item.token));
            self.output.tokens.extend(rest.take_while(|token| !is_macro(token.text, &self.meanings)));
            *read += self.output.tokens.len() - before;
            if *read < items.len() {
                return false;
            }
            self.pop_frame();
        }
        let Self { readers, ids, meanings, output, .. } = self;
        readers.last_mut().is_none_or(|Reader { home, text, .. }| {
            // On the stack, its length can stay in a register.
            let mut tokens = std::mem::take(&mut output.tokens);
            let before = tokens.len();
            for lexeme in &output.sources[home.source as usize].lexemes[text.clone()] {
                let token = token(lexeme, *home, ids, &output.sources, &mut output.source_map.symbols);
                if is_macro(token.text, meanings) {
                    break;
                }
                tokens.push(token);
            }
            text.start += tokens.len() - before;
            output.tokens = tokens;
            text.start == text.end
        })
    }

    /// Expands `items` with nothing after them.
    pub(super) fn expand_all(&mut self, items: Vec<Item>) -> Vec<Item> {
        self.admit(&items);
        let State { defined, line, .. } = self.expander;
        let mut changes = |name| name == defined || name == line || self.defined(name).is_some();
        if !items.iter().any(|item| changes(item.token.text)) {
            return items;
        }
        let (depth, mut expanded) = (self.expander.frames.len(), self.new_list());
        self.expander.frames.push(Frame { items, read: 0, name: None });
        expanded.extend(std::iter::from_fn(|| self.next_expanded()));
        while self.expander.frames.len() > depth {
            self.pop_frame();
        }
        expanded
    }

    fn expand_copy(&mut self, items: &[Item]) -> Vec<Item> {
        let mut copy = self.new_list();
        copy.extend_from_slice(items);
        self.expand_all(copy)
    }

    /// Counts one more frame against the limits.
    fn admit(&mut self, items: &[Item]) {
        if let Some(first) = items.first() {
            self.spend(items.len(), first.token.span);
            if self.expander.frames.len() >= MAX_MACRO_DEPTH {
                self.exceed("nested macros", "MAX_MACRO_DEPTH", MAX_MACRO_DEPTH, first.token.span);
            }
        }
    }

    /// A condition, expanded. Most are made of `defined(NAME)` alone, and are done once those are answered.
    pub(super) fn expand_condition(&mut self, mut rest: &[Lexeme], home: Home) -> Vec<Item> {
        let mut items = self.new_list();
        while let Some(first) = rest.split_off_first() {
            let mut item = Item::new(self.token(first, home), first);
            if item.token.text == self.expander.defined
                && let [open, name, close, after @ ..] = rest
                && (open.is(Punct::OpenParen) && name.kind == TokenKind::Identifier && close.is(Punct::CloseParen))
            {
                let name = self.token(name, home);
                let truth = self.expander.truth[usize::from(self.is_defined(name))];
                (item, rest) = (item.replaced(TokenKind::Number, truth), after);
            }
            items.push(item);
        }
        self.expander.in_condition = true;
        let items = self.expand_all(items);
        self.expander.in_condition = false;
        items
    }

    pub(super) fn is_defined(&mut self, name: Token) -> bool {
        let index = self.defined(name.text).map(|defined| defined.index);
        index.map(|index| self.record_use(name.span, index)).is_some()
    }

    fn record_use(&mut self, name_span: Span, index: u32) {
        if self.output.source_map.file(name_span.file).origin() == Origin::User {
            self.output.macro_uses.push(MacroUse { name_span, index: index as usize });
        }
    }

    /// What a name that is no macro stands for: itself, unless it is `__LINE__` or the operator `defined`.
    fn built_in(&mut self, item: Item) -> Item {
        if item.token.text == self.expander.line {
            let (line, _) = self.output.source_map.locate(item.token.span).line_and_column();
            return item.replaced(TokenKind::Number, self.intern(line.to_string()));
        }
        if !self.expander.in_condition || item.token.text != self.expander.defined {
            return item;
        }
        let has_parentheses = self.next_if(Punct::OpenParen).is_some();
        let name = self.next_unexpanded().filter(|name| name.token.kind == TokenKind::Identifier);
        if name.is_none() || (has_parentheses && self.next_if(Punct::CloseParen).is_none()) {
            self.error_at("`defined` takes one macro's name", item.token.span);
        }
        let is_defined = name.is_some_and(|name| self.is_defined(name.token));
        item.replaced(TokenKind::Number, self.expander.truth[usize::from(is_defined)])
    }

    fn invoke(&mut self, name: Item, defined: Defined) {
        self.record_use(name.token.span, defined.index);
        let source = self.held(defined.home);
        let definition = &source.source.definitions[defined.definition as usize];
        let (arguments, call) = match definition.parameters {
            None => (Vec::new(), name.token.span),
            Some(_) => match self.arguments(name.token, definition) {
                Some(found) => found,
                None => return,
            },
        };
        let expansion = self.output.source_map.add_expansion(Expansion { name: name.token.text, call });
        let mut items = self.substitute(definition, defined.home, expansion, &arguments);
        if let Some(first) = items.first_mut() {
            first.spaced = name.spaced;
        }
        arguments.into_iter().for_each(|argument| self.recycle(argument));
        self.admit(&items);
        self.expander.frames.push(Frame { items, read: 0, name: Some(name.token.text) });
    }

    /// Reads what follows the `(` of a call, and returns the arguments and the span of the whole call.
    fn arguments(&mut self, name: Token, definition: &Definition) -> Option<(Vec<Vec<Item>>, Span)> {
        let (count, is_variadic) = (definition.parameters?, definition.is_variadic);
        let (mut arguments, mut current, mut depth) = (Vec::with_capacity(count), self.new_list(), 0_usize);
        let close = loop {
            let Some(item) = self.next_unexpanded() else {
                self.error_at(format!("this use of the macro `{}` has no `)`", self.text(&name)), name.span);
                return None;
            };
            let takes_commas = depth > 0 || (is_variadic && arguments.len() + 1 == count);
            if item.is(Punct::CloseParen) && depth == 0 {
                break item.token.span;
            } else if item.is(Punct::Comma) && !takes_commas {
                arguments.push(std::mem::replace(&mut current, self.new_list()));
            } else {
                depth = depth + usize::from(item.is(Punct::OpenParen)) - usize::from(item.is(Punct::CloseParen));
                current.push(item);
            }
        };
        if count > 0 || !current.is_empty() || !arguments.is_empty() {
            arguments.push(current);
        }
        if is_variadic && arguments.len() + 1 == count {
            arguments.push(Vec::new());
        }
        if arguments.len() < count {
            arguments = self.split_after_expanding(arguments, count);
        }
        let call = self.output.source_map.join(name.span, close);
        if arguments.len() != count {
            let (plural, given) = (if count == 1 { "" } else { "s" }, arguments.len());
            self.error_at(
                format!("the macro `{}` takes {count} argument{plural}, not {given}", self.text(&name)),
                call,
            );
            return None;
        }
        Some((arguments, call))
    }

    /// In Unity a macro that holds commas may stand for several arguments. If that makes no `count`, they stay as given.
    fn split_after_expanding(&mut self, given: Vec<Vec<Item>>, count: usize) -> Vec<Vec<Item>> {
        let mut split = Vec::new();
        for argument in &given {
            let (expanded, mut depth) = (self.expand_copy(argument), 0_isize);
            let separates = |item: &Item| {
                depth += isize::from(item.is(Punct::OpenParen)) - isize::from(item.is(Punct::CloseParen));
                depth == 0 && item.is(Punct::Comma)
            };
            split.extend(expanded.split(separates).map(<[Item]>::to_vec));
        }
        if split.len() == count { split } else { given }
    }

    fn substitute(
        &mut self,
        definition: &Definition,
        home: Home,
        id: ExpansionId,
        arguments: &[Vec<Item>],
    ) -> Vec<Item> {
        let mut expanded: Vec<Option<Vec<Item>>> = vec![None; arguments.len()];
        let mut items = self.new_list();
        // Where the operands of the current chain of `##` start.
        let mut chain_start = 0;
        for (position, piece) in definition.body.iter().enumerate() {
            let (start, mut literal) = (items.len(), Item::new(self.token(&piece.lexeme, home), &piece.lexeme));
            literal.token.span.expansion = Some(id);
            let is_operand = piece.pasted || definition.body.get(position + 1).is_some_and(|next| next.pasted);
            match piece.role {
                Role::Literal => items.push(literal),
                Role::Quoted(index) => items.push(self.quote(literal, &arguments[index])),
                Role::Parameter(index) if is_operand && !self.expands_before_pasting => items.extend(&arguments[index]),
                Role::Parameter(index) => {
                    items.extend(&*expanded[index].get_or_insert_with(|| self.expand_copy(&arguments[index])));
                }
            }
            if let Some(first) = items.get_mut(start) {
                first.spaced = literal.spaced;
            }
            if !piece.pasted {
                chain_start = start;
            } else if chain_start < start && start < items.len() {
                self.paste(&mut items, start);
            }
            if self.stopped || (items.len() > self.budget && !self.spend(items.len(), literal.token.span)) {
                break;
            }
        }
        expanded.into_iter().flatten().for_each(|argument| self.recycle(argument));
        items
    }

    /// Joins `items[right]` to the one before. As in FXC, a pair that makes no single token stays as it is.
    fn paste(&mut self, items: &mut Vec<Item>, right: usize) {
        let left = items[right - 1].token;
        let text = [self.text(&left), self.text(&items[right].token)].concat();
        let (kind, length) = first_token(&text);
        if self.spend(text.len(), left.span) && length == text.len() {
            let (operands, text) = ([left.span, items.remove(right).token.span], self.intern(text));
            self.output.watch.iter_mut().for_each(|watch| watch.pastes.push(Paste { text, operands }));
            items[right - 1].token = Token { kind, text, span: left.span };
            items[right - 1].painted = false;
        }
    }

    fn quote(&mut self, hash: Item, argument: &[Item]) -> Item {
        let mut text = String::new();
        for item in argument {
            if !self.spend(self.text(&item.token).len(), hash.token.span) {
                break;
            }
            text.extend((item.spaced && !text.is_empty()).then_some(' '));
            text.push_str(self.text(&item.token));
        }
        hash.replaced(
            TokenKind::String,
            self.intern(format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))),
        )
    }
}
