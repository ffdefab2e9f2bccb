//! Modifiers, type names and struct definitions.

use litlab_source::{Code, Diagnostic};

use super::parser::{Parsed, Parser};
use super::{Expr, Modifier, Modifiers, Numeric, ObjectKind, Scalar, Shape, Struct, TypeKind, TypeName};
use crate::Punct;

impl Parser<'_> {
    pub fn modifier(&self, ahead: usize) -> Option<Modifier> {
        Modifier::from_name(self.word(ahead)).filter(|modifier| !modifier.is_contextual() || self.is_word(ahead + 1))
    }

    pub fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::default();
        while let Some(modifier) = self.modifier(0) {
            if modifiers.has(modifier) && modifier != Modifier::Inline {
                self.report(self.error(self.span(), format!("`{}` is written twice", modifier.name())));
            }
            modifiers = modifiers.with(modifier);
            self.at += 1;
        }
        modifiers
    }

    pub fn is_builtin_type(&self, ahead: usize) -> bool {
        let word = self.word(ahead);
        Numeric::from_name(word).is_some()
            || matches!(word, "void" | "vector" | "matrix" | "unsigned" | "struct" | "class" | "interface")
            || ObjectKind::from_name(word).is_some()
    }

    /// How far ahead the path that starts `ahead` ends.
    pub fn after_path(&self, mut ahead: usize) -> Option<usize> {
        ahead += usize::from(self.punct(ahead) == Some(Punct::ColonColon));
        while self.is_word(ahead) && self.punct(ahead + 1) == Some(Punct::ColonColon) {
            ahead += 2;
        }
        self.is_word(ahead).then_some(ahead + 1)
    }

    pub fn type_name(&mut self) -> Parsed<TypeName> {
        let start = self.span();
        let kind = self.nested(Self::type_kind)?;
        Ok(TypeName { kind, span: self.since(start) })
    }

    fn type_kind(&mut self) -> Parsed<TypeKind> {
        let word = self.word(0);
        if !self.is_builtin_type(0) || self.type_names.contains(word) {
            return match self.after_path(0) {
                Some(_) => self.path().map(TypeKind::Named),
                None => Err(self.expected("a type")),
            };
        }
        self.at += 1;
        if let Some(numeric) = Numeric::from_name(word) {
            return Ok(TypeKind::Numeric(numeric));
        }
        if let Some(kind) = ObjectKind::from_name(word) {
            return self.object(kind);
        }
        match word {
            "void" => Ok(TypeKind::Void),
            "vector" => self.sized(Shape::Vector(4)),
            "matrix" => self.sized(Shape::Matrix(4, 4)),
            "unsigned" => self.unsigned(),
            "interface" => {
                let location = self.map.locate(self.previous_span());
                Err(self.report(Diagnostic::error(Code::Unsupported, "interfaces are not supported").at(location)))
            }
            _ => self.structure(),
        }
    }

    fn unsigned(&mut self) -> Parsed<TypeKind> {
        let signed = Numeric::from_name(self.word(0)).filter(|numeric| numeric.scalar == Scalar::Int);
        let signed = signed.ok_or_else(|| self.expected("`int` after `unsigned`"))?;
        self.at += 1;
        Ok(TypeKind::Numeric(signed.with_scalar(Scalar::Uint)))
    }

    fn sized(&mut self, default: Shape) -> Parsed<TypeKind> {
        if !self.eat(Punct::Less) {
            return Ok(TypeKind::Numeric(Numeric { scalar: Scalar::Float, shape: default }));
        }
        let element = self.type_name()?;
        let mut sizes = Vec::new();
        for _ in 0..=u8::from(default.is_matrix()) {
            self.expect(Punct::Comma)?;
            sizes.push(self.template_argument()?);
        }
        self.expect(Punct::Greater)?;
        Ok(TypeKind::Sized(Box::new(element), sizes))
    }

    fn object(&mut self, kind: ObjectKind) -> Parsed<TypeKind> {
        if !kind.has_element() || !self.eat(Punct::Less) {
            return Ok(TypeKind::Object(kind, None, None));
        }
        self.modifiers();
        let element = Box::new(self.type_name()?);
        let count = if self.eat(Punct::Comma) { Some(Box::new(self.template_argument()?)) } else { None };
        self.expect(Punct::Greater)?;
        Ok(TypeKind::Object(kind, Some(element), count))
    }

    fn structure(&mut self) -> Parsed<TypeKind> {
        let named = self.is_word(0);
        if named && !matches!(self.punct(1), Some(Punct::OpenBrace | Punct::Colon)) {
            return self.path().map(TypeKind::Tagged);
        }
        let name = if named { Some(self.new_name()?) } else { None };
        self.type_names.extend(name.as_ref().map(|name| name.text.clone()));
        let base = if self.eat(Punct::Colon) { Some(self.type_name()?) } else { None };
        let members = self.braced_items()?;
        Ok(TypeKind::Struct(Box::new(Struct { name, base, members })))
    }

    pub fn dimensions(&mut self) -> Parsed<Vec<Option<Expr>>> {
        let mut dimensions = Vec::new();
        while self.eat(Punct::OpenBracket) {
            dimensions.push(if self.is(Punct::CloseBracket) { None } else { Some(self.expression()?) });
            self.expect(Punct::CloseBracket)?;
        }
        Ok(dimensions)
    }
}
