//! Brace initialisers, constructors and casts.

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::conversion::is_explicit;
use super::report::failed;
use crate::{Expr, ExprKind, Type};

impl Checker<'_> {
    pub fn initializer(&mut self, ty: &Type, value: &ast::Expr) -> Expr {
        if let ast::ExprKind::List(_) = value.kind {
            let parts = self.flattened(value);
            return self.assemble(ty.clone(), parts, value.span);
        }
        let value = self.expr(value);
        self.convert(value, ty)
    }

    /// For `T name[] = ...`: the value's type is the array's.
    pub fn unsized_initializer(&mut self, element: Type, value: &ast::Expr) -> Expr {
        let parts = self.flattened(value);
        let (count, each) = (component_count(&parts), element.components());
        if element.is_error() {
            return failed(value.span, parts);
        }
        if count == 0 || !count.is_multiple_of(each) {
            let message = format!("{count} values do not make a whole number of `{element}` elements");
            return self.fail(Code::TypeMismatch, value.span, message, parts);
        }
        let ty = self.array_of(element, count / each, value.span);
        self.assemble(ty, parts, value.span)
    }

    /// Inner braces mean nothing.
    fn flattened(&mut self, value: &ast::Expr) -> Vec<Expr> {
        match &value.kind {
            ast::ExprKind::List(items) => items.iter().flat_map(|item| self.flattened(item)).collect(),
            _ => vec![self.expr(value)],
        }
    }

    pub fn construct(&mut self, ty: Type, parts: Vec<Expr>, span: Span) -> Expr {
        if matches!(ty, Type::Numeric(_) | Type::Error) {
            return self.assemble(ty, parts, span);
        }
        self.fail(
            Code::TypeMismatch,
            span,
            format!("`{ty}` has no constructor: only numbers, vectors and matrices do"),
            parts,
        )
    }

    fn assemble(&mut self, ty: Type, parts: Vec<Expr>, span: Span) -> Expr {
        let (have, need) = (component_count(&parts), ty.components());
        if ty.is_error() || parts.iter().any(|part| part.ty.is_error()) {
            return failed(span, parts);
        }
        if have != need {
            let message = format!("a `{ty}` is made of {need} values, but this gives {have}");
            let mut error = self.diagnostic(Code::TypeMismatch, span, message);
            if have == 1 {
                error = error.with_help(format!("To fill it with one value, write a cast: `({ty})x`."));
            } else if let Some(part) = parts.iter().find(|part| part.ty.components() > 1) {
                error = error.with_label(self.map.locate(part.span), format!("this is a `{}`", part.ty));
            }
            self.report(error);
            return failed(span, parts);
        }
        let all_numeric = ty.numeric().is_some() && parts.iter().all(|part| part.ty.numeric().is_some());
        let given = parts.iter().flat_map(|part| part.ty.scalars());
        if !all_numeric && given.zip(ty.scalars()).any(|(from, to)| from.is_some() != to.is_some()) {
            let message = format!("numbers and objects such as textures are out of place for a `{ty}`");
            return self.fail(Code::TypeMismatch, span, message, parts);
        }
        Expr { kind: ExprKind::Construct(parts), ty, span }
    }

    pub fn cast(&mut self, ty: Type, operand: Expr, span: Span) -> Expr {
        if ty.is_error() || operand.ty.is_error() {
            return failed(span, vec![operand]);
        }
        if !is_explicit(&operand.ty, &ty) {
            let message = format!("a `{}` cannot be cast to `{ty}`", operand.ty);
            return self.fail(Code::TypeMismatch, span, message, vec![operand]);
        }
        Expr { kind: ExprKind::Convert { operand: Box::new(operand), implicit: false }, ty, span }
    }
}

fn component_count(parts: &[Expr]) -> u32 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.ty.components()))
}
