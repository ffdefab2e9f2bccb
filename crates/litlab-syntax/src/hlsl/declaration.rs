//! Variables, functions, constant buffers and namespaces.

use super::parser::{Parsed, Parser, is_statement_keyword};
use super::recovery::Certainty;
use super::{
    Attribute, Declaration, Declarator, Function, Item, Modifier, Modifiers, Name, Parameter, TypeKind, TypeName,
};
use crate::{Punct, Span};

impl Parser<'_> {
    pub fn unit(&mut self) -> Vec<Item> {
        let mut items = self.items();
        while self.eat(Punct::CloseBrace) {
            // After an error, the brace most likely belongs to what was skipped.
            if self.last_error.is_none() {
                self.report(self.error(self.previous_span(), "this `}` closes nothing".into()));
            }
            items.append(&mut self.items());
        }
        items
    }

    fn items(&mut self) -> Vec<Item> {
        let mut items = Vec::new();
        while !self.at_end() && !self.is(Punct::CloseBrace) {
            let start = self.at;
            if self.item(&mut items).is_err() {
                self.recover(start);
            }
        }
        items
    }

    pub fn braced_items(&mut self) -> Parsed<Vec<Item>> {
        let open = self.at;
        self.expect(Punct::OpenBrace)?;
        let items = self.nested(|parser| Ok(parser.items()))?;
        if !self.eat(Punct::CloseBrace) {
            self.unclosed(open);
        }
        Ok(items)
    }

    fn item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        if self.eat(Punct::Semicolon) {
            return Ok(());
        }
        match self.word(0) {
            "cbuffer" | "tbuffer" => {
                self.at += 1 + usize::from(self.is_word(1));
                self.semantic()?;
                self.skip_annotations()?;
                items.append(&mut self.braced_items()?);
            }
            "namespace" => {
                self.at += 1;
                items.push(Item::Namespace(self.new_name()?, self.braced_items()?));
            }
            "technique" | "technique10" | "technique11" | "fxgroup" => {
                self.at += 1 + usize::from(self.is_word(1));
                self.skip_annotations()?;
                self.skip_brackets(Punct::OpenBrace, Punct::CloseBrace)?;
            }
            word if is_statement_keyword(word) => {
                let error = self.error(self.span(), format!("`{word}` can only stand inside a function"));
                return Err(self.report(error.with_help("Look for a `}` too many above it.")));
            }
            _ => items.push(self.function_or_declaration()?),
        }
        Ok(())
    }

    fn function_or_declaration(&mut self) -> Parsed<Item> {
        let start = self.span();
        let attributes = self.attributes()?;
        let (modifiers, ty) = self.modified_type()?;
        if self.after_path(0).is_some_and(|end| self.punct(end) == Some(Punct::OpenParen)) {
            return self.function(start, attributes, modifiers, ty).map(Item::Function);
        }
        if let Some(attribute) = attributes.first() {
            self.report(self.error(attribute.name.span, "a variable cannot have an attribute".into()));
        }
        self.declarators(modifiers, ty).map(Item::Declaration)
    }

    pub fn attributes(&mut self) -> Parsed<Vec<Attribute>> {
        let mut attributes: Vec<Attribute> = Vec::new();
        while self.eat(Punct::OpenBracket) {
            let name = self.any_name()?;
            if attributes.iter().any(|other| other.name.text == name.text) {
                return Err(self.report(self.error(name.span, format!("`[{}]` is written twice", name.text))));
            }
            let arguments = if self.is(Punct::OpenParen) { self.arguments()? } else { Vec::new() };
            self.expect(Punct::CloseBracket)?;
            attributes.push(Attribute { name, arguments });
        }
        Ok(attributes)
    }

    /// A type with the modifiers before it, and a `const` after it.
    pub fn modified_type(&mut self) -> Parsed<(Modifiers, TypeName)> {
        let modifiers = self.modifiers();
        let ty = self.type_name()?;
        let trailing = !matches!(ty.kind, TypeKind::Struct(_)) && self.eat_word("const");
        Ok((if trailing { modifiers.with(Modifier::Const) } else { modifiers }, ty))
    }

    /// What follows the type in a declaration, with the `;`.
    pub fn declarators(&mut self, modifiers: Modifiers, ty: TypeName) -> Parsed<Declaration> {
        let mut declarators = Vec::with_capacity(1);
        if let TypeKind::Struct(definition) = &ty.kind
            && !self.at_declarator()
        {
            if !self.eat(Punct::Semicolon) {
                self.report(self.missing_semicolon("a `;` is missing after this struct", Certainty::Certain));
            } else if definition.name.is_none() {
                self.report(self.error(ty.span, "this struct has no name, and declares nothing".into()));
            }
            return Ok(Declaration { modifiers, ty, declarators });
        }
        loop {
            let declarator = self.declarator()?;
            if modifiers.has(Modifier::Typedef) {
                self.type_names.insert(declarator.name.text.clone());
            }
            declarators.push(declarator);
            if !self.eat(Punct::Comma) {
                self.semicolon()?;
                return Ok(Declaration { modifiers, ty, declarators });
            }
        }
    }

    fn at_declarator(&self) -> bool {
        use Punct::*;
        self.is_word(0) && matches!(self.punct(1), Some(Semicolon | Comma | OpenBracket | Assign | Colon))
    }

    fn declarator(&mut self) -> Parsed<Declarator> {
        let name = self.new_name()?;
        let dimensions = self.dimensions()?;
        let semantic = self.semantic()?;
        self.skip_annotations()?;
        let assigned = self.eat(Punct::Assign);
        // The effect framework's state blocks mean nothing to a shader.
        let initializer = if (assigned && self.eat_word("sampler_state")) || (!assigned && self.is(Punct::OpenBrace)) {
            self.skip_brackets(Punct::OpenBrace, Punct::CloseBrace)?;
            None
        } else if assigned {
            Some(self.initializer()?)
        } else {
            None
        };
        Ok(Declarator { name, dimensions, semantic, initializer })
    }

    /// Reads `: SEMANTIC`, and skips `: register(..)` and `: packoffset(..)`.
    fn semantic(&mut self) -> Parsed<Option<Name>> {
        let mut semantic = None;
        while self.eat(Punct::Colon) {
            if self.eat_word("register") || self.eat_word("packoffset") {
                self.skip_brackets(Punct::OpenParen, Punct::CloseParen)?;
            } else if self.is_word(0) {
                semantic = Some(self.any_name()?);
            } else {
                return Err(self.expected("a semantic such as `TEXCOORD0`"));
            }
        }
        Ok(semantic)
    }

    fn skip_annotations(&mut self) -> Parsed<()> {
        if self.is(Punct::Less) { self.skip_brackets(Punct::Less, Punct::Greater) } else { Ok(()) }
    }

    fn function(
        &mut self,
        start: Span,
        attributes: Vec<Attribute>,
        modifiers: Modifiers,
        result: TypeName,
    ) -> Parsed<Function> {
        let path = self.path()?;
        self.expect(Punct::OpenParen)?;
        if self.punct(1) == Some(Punct::CloseParen) {
            self.eat_word("void");
        }
        let parameters = self.list(Punct::CloseParen, Self::parameter)?;
        let semantic = self.semantic()?;
        let body = if self.eat(Punct::Semicolon) { None } else { Some(self.block()?) };
        Ok(Function { attributes, modifiers, result, path, parameters, semantic, body, span: self.since(start) })
    }

    fn parameter(&mut self) -> Parsed<Parameter> {
        let (modifiers, ty) = self.modified_type()?;
        Ok(Parameter { modifiers, ty, declarator: self.nested(Self::declarator)? })
    }
}
