//! Expressions: the dispatch, and plain names.

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;

use super::Checker;
use super::report::{Wanted, failed};
use super::scope::Entity;
use crate::{Expr, ExprKind, Name, ObjectKind, Type, VariableId};

impl Checker<'_> {
    pub fn expr(&mut self, expr: &ast::Expr) -> Expr {
        let span = expr.span;
        match &expr.kind {
            ast::ExprKind::Literal(scalar, bits) => Expr { kind: ExprKind::Literal(*bits), ty: (*scalar).into(), span },
            ast::ExprKind::String(_) => {
                Expr { kind: ExprKind::Construct(Vec::new()), ty: Type::plain_object(ObjectKind::String), span }
            }
            ast::ExprKind::Path(path) => self.path(path, span),
            ast::ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ast::ExprKind::Step { op, fixity, target } => self.step(*op, *fixity, target, span),
            ast::ExprKind::Binary(op, operands) => self.binary(*op, operands, span),
            ast::ExprKind::Assign(op, operands) => self.assign(*op, operands, span),
            ast::ExprKind::Conditional(operands) => self.conditional(operands, span),
            ast::ExprKind::Comma(operands) => self.comma(operands, span),
            ast::ExprKind::Index(operands) => self.index(operands, span),
            ast::ExprKind::Member(base, name) => self.member(base, name, span),
            ast::ExprKind::Call(path, arguments) => self.call(path, arguments, span),
            ast::ExprKind::MethodCall(receiver, name, arguments) => self.method_call(receiver, name, arguments, span),
            ast::ExprKind::Construct(ty, parts) => {
                let (ty, parts) = (self.existing_type(ty), self.exprs(parts));
                self.construct(ty, parts, span)
            }
            ast::ExprKind::Cast(name, dimensions, operand) => {
                let element = self.existing_type(name);
                let (ty, operand) = (self.array_type(&element, dimensions, name.span), self.expr(operand));
                self.cast(ty, operand, span)
            }
            ast::ExprKind::List(_) => self.fail(Code::TypeMismatch, span, "braces can only initialise", Vec::new()),
        }
    }

    pub fn exprs(&mut self, exprs: &[ast::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn comma(&mut self, [first, second]: &[ast::Expr; 2], span: Span) -> Expr {
        let (first, second) = (self.expr(first), self.expr(second));
        Expr { ty: second.ty.clone(), kind: ExprKind::Comma(Box::new(first), Box::new(second)), span }
    }

    fn path(&mut self, path: &ast::Path, span: Span) -> Expr {
        let found = if path.is_plain() {
            self.value_named(&path.name)
        } else {
            self.find(path, Entity::variable).map(|id| self.reference(id, span))
        };
        if let Some(Expr { kind: ExprKind::Variable(id), .. }) = found {
            self.module.variable_uses.push((path.name.span, id, self.context.function));
        }
        found.unwrap_or_else(|| {
            self.unknown_name(&path.name, Wanted::Variable);
            failed(span, Vec::new())
        })
    }

    /// A local, a field of the method's own struct, or a global.
    pub fn value_named(&self, name: &Name) -> Option<Expr> {
        let variable = match self.locals(&name.text).find_map(Entity::variable) {
            Some(local) => local,
            None => {
                if let Some(this) = self.this(name.span)
                    && let Some(index) = this.ty.as_struct().and_then(|owner| owner.field_index(&name.text))
                {
                    return Some(super::access::field(this, index, name.span, name.span));
                }
                self.outer(&name.text).find_map(Entity::variable)?
            }
        };
        Some(self.reference(variable, name.span))
    }

    /// The struct that the current method is called on.
    pub fn this(&self, span: Span) -> Option<Expr> {
        self.module[self.context.function?].this.map(|id| self.reference(id, span))
    }

    fn reference(&self, id: VariableId, span: Span) -> Expr {
        Expr { kind: ExprKind::Variable(id), ty: self.module[id].ty.clone(), span }
    }
}
