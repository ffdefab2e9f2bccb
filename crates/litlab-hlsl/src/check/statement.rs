//! Statements.

use litlab_source::Code;
use litlab_syntax::Span;
use litlab_syntax::hlsl as ast;
use rustc_hash::FxHashMap;

use super::Checker;
use super::conversion::{converted, is_implicit};
use super::scope::Extent;
use crate::{Case, Expr, Loop, Scalar, Stmt, StmtKind, Type};

const CONTRADICTING_ATTRIBUTES: [(&str, &str); 3] = [("branch", "flatten"), ("loop", "unroll"), ("fastopt", "unroll")];

impl<'a> Checker<'a> {
    pub fn statements(&mut self, statements: &'a [ast::Stmt]) -> Vec<Stmt> {
        let mut out = Vec::with_capacity(statements.len());
        for statement in statements {
            self.statement(statement, &mut out);
        }
        out
    }

    /// The body of a branch or a loop, in a scope of its own.
    fn conditional_body(&mut self, body: &'a ast::Stmt) -> Vec<Stmt> {
        let outer = std::mem::replace(&mut self.context.conditional, true);
        let checked = self.in_block(|checker| match &body.kind {
            ast::StmtKind::Block(statements) => checker.statements(statements),
            _ => checker.statements(std::slice::from_ref(body)),
        });
        self.context.conditional = outer;
        checked
    }

    fn statement(&mut self, statement: &'a ast::Stmt, out: &mut Vec<Stmt>) {
        let span = statement.span;
        self.check_attributes(&statement.attributes);
        let kind = match &statement.kind {
            ast::StmtKind::Declaration(declaration) => return self.declaration(declaration, out),
            ast::StmtKind::Expr(expr) => StmtKind::Expr(self.expr(expr)),
            ast::StmtKind::Block(statements) if statements.is_empty() => return,
            ast::StmtKind::Block(statements) => {
                StmtKind::Block(self.in_block(|checker| checker.statements(statements)))
            }
            ast::StmtKind::If(condition, then, otherwise) => StmtKind::If {
                condition: self.condition(condition),
                then: self.conditional_body(then),
                otherwise: otherwise.as_ref().map(|body| self.conditional_body(body)).unwrap_or_default(),
            },
            ast::StmtKind::Loop(repeat) => self.repeat(repeat, &statement.attributes, out),
            ast::StmtKind::Switch(selector, cases) => self.switch(selector, cases),
            ast::StmtKind::Return(value) => StmtKind::Return(self.return_value(value.as_ref(), span)),
            ast::StmtKind::Break if self.context.in_loop || self.context.in_switch => StmtKind::Break,
            ast::StmtKind::Break => self.misplaced(span, "`break` can only stand in a loop or a `switch`"),
            ast::StmtKind::Continue if !self.context.in_loop => {
                self.misplaced(span, "`continue` can only stand in a loop")
            }
            ast::StmtKind::Continue if self.context.in_switch => {
                self.misplaced(span, "`continue` cannot stand in a `switch`")
            }
            ast::StmtKind::Continue => StmtKind::Continue,
            ast::StmtKind::Discard => StmtKind::Discard,
            ast::StmtKind::Error => StmtKind::Error,
        };
        out.push(Stmt { kind, span });
    }

    fn misplaced(&mut self, span: Span, message: &str) -> StmtKind {
        self.error(Code::ControlFlow, span, message);
        StmtKind::Error
    }

    fn check_attributes(&mut self, attributes: &[ast::Attribute]) {
        let find = |name| attributes.iter().find(|attribute| attribute.name.text.as_str() == name);
        for (first, second) in CONTRADICTING_ATTRIBUTES {
            if let (Some(_), Some(attribute)) = (find(first), find(second)) {
                self.error(
                    Code::ControlFlow,
                    attribute.name.span,
                    format!("`[{first}]` and `[{second}]` contradict each other"),
                );
            }
        }
    }

    fn condition(&mut self, condition: &ast::Expr) -> Expr {
        let value = self.expr(condition);
        match value.ty.numeric() {
            Some(numeric) if numeric.shape.components() == 1 => converted(value, &Scalar::Bool.into()),
            Some(numeric) => {
                let message = format!("a condition has to be one value, but this is a `{numeric}`");
                let error = self.diagnostic(Code::TypeMismatch, value.span, message);
                self.report(error.with_help("Put `any(...)` or `all(...)` around it."));
                value
            }
            None => self.convert(value, &Scalar::Bool.into()),
        }
    }

    fn repeat(&mut self, repeat: &'a ast::Loop, attributes: &[ast::Attribute], out: &mut Vec<Stmt>) -> StmtKind {
        match &repeat.start {
            Some(ast::Stmt { kind: ast::StmtKind::Declaration(declaration), .. }) => {
                self.declare_all(declaration, Extent::ForHeader, out)
            }
            Some(start) => self.statement(start, out),
            None => {}
        }
        let condition = repeat.condition.as_ref().map(|condition| self.condition(condition));
        let step = repeat.step.as_ref().map(|step| self.expr(step));
        let outer = (self.context.in_loop, self.context.in_switch);
        (self.context.in_loop, self.context.in_switch) = (true, false);
        let body = self.conditional_body(&repeat.body);
        (self.context.in_loop, self.context.in_switch) = outer;
        let unroll = attributes.iter().find(|attribute| attribute.name.text.as_str() == "unroll");
        let count = unroll.and_then(|unroll| self.constant_integer(unroll.arguments.first()?, "the count of `unroll`"));
        let most_iterations = count.filter(|&count| count > 0).map(i32::unsigned_abs);
        let attributes = attributes.iter().map(|attribute| attribute.name.clone()).collect();
        StmtKind::Loop(Box::new(Loop {
            attributes,
            most_iterations,
            condition,
            step,
            body,
            tests_first: repeat.tests_first,
        }))
    }

    fn switch(&mut self, selector: &ast::Expr, cases: &'a [ast::Case]) -> StmtKind {
        let selector = self.expr(selector);
        let selector = self.convert(selector, &Scalar::Int.into());
        let outer = (self.context.in_switch, self.context.conditional);
        (self.context.in_switch, self.context.conditional) = (true, true);
        let cases = self.cases(cases);
        (self.context.in_switch, self.context.conditional) = outer;
        StmtKind::Switch { selector, cases }
    }

    fn cases(&mut self, written: &'a [ast::Case]) -> Vec<Case> {
        let (mut cases, mut labels, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
        for (index, case) in written.iter().enumerate() {
            let label = match &case.label {
                Some(label) => self.constant_integer(label, "a `case` label").map(|value| Some(value as u32)),
                None => Some(None),
            };
            if let Some(first) = label.and_then(|label| seen.insert(label, case.span)) {
                let error = self.diagnostic(Code::Redeclaration, case.span, "this label is used twice");
                self.report(error.with_label(self.map.locate(first), "first used here"));
            }
            labels.extend(label);
            let body = self.in_block(|checker| checker.statements(&case.body));
            if body.is_empty() && index + 1 < written.len() {
                continue;
            }
            if !self.leaves_case(&body) {
                self.error(Code::ControlFlow, case.span, "this case has to end in `break` or `return`");
            }
            cases.push(Case { labels: std::mem::take(&mut labels), body });
        }
        cases
    }

    fn return_value(&mut self, value: Option<&ast::Expr>, span: Span) -> Option<Expr> {
        let function = &self.module[self.context.function?];
        let (name, result) = (function.name.text.clone(), function.result.clone());
        let Some(value) = value.map(|value| self.expr(value)) else {
            if !matches!(result, Type::Void | Type::Error) {
                self.error(Code::TypeMismatch, span, format!("`{name}` has to return a `{result}`"));
            }
            return None;
        };
        if result == Type::Void {
            let message = format!("`{name}` is `void`, and cannot return a value");
            return Some(self.fail(Code::TypeMismatch, value.span, message, vec![value]));
        }
        if is_implicit(&value.ty, &result) {
            return Some(converted(value, &result));
        }
        let message = format!("`{name}` is declared to return a `{result}`, but this is a `{}`", value.ty);
        let declared = self.map.locate(self.module[self.context.function?].result_span);
        let error = self.diagnostic(Code::TypeMismatch, value.span, message).with_label(declared, "declared here");
        self.report(match value.ty {
            Type::Struct(_) => {
                error.with_help(format!("To return this, begin the function with `{} {name}(`.", value.ty))
            }
            _ => error,
        });
        Some(value)
    }

    fn leaves_case(&self, body: &[Stmt]) -> bool {
        body.iter().any(|statement| match &statement.kind {
            StmtKind::Break | StmtKind::Return(_) | StmtKind::Error => true,
            StmtKind::Block(inner) => self.leaves_case(inner),
            StmtKind::If { condition, then, otherwise } => match self.constant(condition).as_deref() {
                Some([0]) => self.leaves_case(otherwise),
                Some(_) => self.leaves_case(then),
                None => self.leaves_case(then) && self.leaves_case(otherwise),
            },
            _ => false,
        })
    }
}
