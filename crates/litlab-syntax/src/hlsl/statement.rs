//! Statements.

use super::parser::{Parsed, Parser, is_statement_keyword};
use super::{Case, Expr, Loop, Stmt, StmtKind};
use crate::Punct;

impl Parser<'_> {
    pub fn block(&mut self) -> Parsed<Vec<Stmt>> {
        let open = self.at;
        self.expect(Punct::OpenBrace)?;
        let mut statements = self.statements_until(|_| false);
        if !self.eat(Punct::CloseBrace) {
            self.unclosed(open);
            statements.push(Stmt { attributes: Vec::new(), kind: StmtKind::Error, span: self.span() });
        }
        Ok(statements)
    }

    fn statements_until(&mut self, ends: impl Fn(&Self) -> bool) -> Vec<Stmt> {
        let mut statements = Vec::new();
        while !(self.at_end() || self.is(Punct::CloseBrace) || self.at_function() || ends(self)) {
            let (start, span) = (self.at, self.span());
            statements.push(self.statement().unwrap_or_else(|_| {
                self.recover(start);
                Stmt { attributes: Vec::new(), kind: StmtKind::Error, span: self.since(span) }
            }));
        }
        statements
    }

    /// A function cannot begin inside another, so this shows that a `}` is missing.
    fn at_function(&self) -> bool {
        let ahead = usize::from(self.word(0) == "inline");
        let named = self.is_word(ahead) && self.is_word(ahead + 1) && self.punct(ahead + 2) == Some(Punct::OpenParen);
        let has_parameters = || {
            (self.is_word(ahead + 3) && self.is_word(ahead + 4))
                || (self.punct(ahead + 3) == Some(Punct::CloseParen)
                    && matches!(self.punct(ahead + 4), Some(Punct::OpenBrace | Punct::Colon)))
        };
        named && !is_statement_keyword(self.word(ahead)) && has_parameters()
    }

    fn at_label(&self) -> bool {
        matches!(self.word(0), "case" | "default")
    }

    fn statement(&mut self) -> Parsed<Stmt> {
        let attributes = self.attributes()?;
        let start = self.span();
        let kind = self.nested(Self::statement_kind)?;
        Ok(Stmt { attributes, kind, span: self.since(start) })
    }

    fn statement_kind(&mut self) -> Parsed<StmtKind> {
        if self.is(Punct::OpenBrace) {
            return self.block().map(StmtKind::Block);
        }
        let keyword = self.word(0);
        if !is_statement_keyword(keyword) {
            return self.simple_statement();
        }
        self.at += 1;
        let kind = match keyword {
            "if" => return self.if_statement(),
            "for" => return self.for_loop(),
            "while" => return self.while_loop(),
            "switch" => return self.switch(),
            "do" => self.do_loop()?,
            "return" => StmtKind::Return(self.expression_before(Punct::Semicolon)?),
            "break" => StmtKind::Break,
            "continue" => StmtKind::Continue,
            "discard" => StmtKind::Discard,
            _ => {
                let owner = if keyword == "else" { "if" } else { "switch" };
                let error = self.error(self.previous_span(), format!("this `{keyword}` belongs to no `{owner}`"));
                return Err(self.report(error));
            }
        };
        self.semicolon()?;
        Ok(kind)
    }

    /// A declaration, an expression or nothing, with its `;`.
    fn simple_statement(&mut self) -> Parsed<StmtKind> {
        if self.eat(Punct::Semicolon) {
            return Ok(StmtKind::Block(Vec::new()));
        }
        if self.at_declaration() {
            let (modifiers, ty) = self.modified_type()?;
            return Ok(StmtKind::Declaration(Box::new(self.declarators(modifiers, ty)?)));
        }
        let expr = self.expression()?;
        self.semicolon()?;
        Ok(StmtKind::Expr(expr))
    }

    pub fn at_declaration(&self) -> bool {
        self.after_path(0).is_some_and(|end| self.is_word(end))
            || (matches!(self.punct(1), Some(Punct::Less | Punct::OpenBrace)) && self.is_builtin_type(0))
    }

    fn expression_before(&mut self, end: Punct) -> Parsed<Option<Expr>> {
        if self.is(end) { Ok(None) } else { self.expression().map(Some) }
    }

    fn condition(&mut self) -> Parsed<Expr> {
        self.expect(Punct::OpenParen)?;
        let condition = self.expression()?;
        self.expect(Punct::CloseParen)?;
        Ok(condition)
    }

    fn if_statement(&mut self) -> Parsed<StmtKind> {
        let condition = self.condition()?;
        let then = Box::new(self.statement()?);
        let otherwise = if self.eat_word("else") { Some(Box::new(self.statement()?)) } else { None };
        Ok(StmtKind::If(condition, then, otherwise))
    }

    fn for_loop(&mut self) -> Parsed<StmtKind> {
        self.expect(Punct::OpenParen)?;
        let span = self.span();
        let start = Some(Stmt { attributes: Vec::new(), kind: self.simple_statement()?, span: self.since(span) });
        let condition = self.expression_before(Punct::Semicolon)?;
        self.expect(Punct::Semicolon)?;
        let step = self.expression_before(Punct::CloseParen)?;
        self.expect(Punct::CloseParen)?;
        Ok(StmtKind::Loop(Box::new(Loop { start, condition, step, body: self.statement()?, tests_first: true })))
    }

    fn while_loop(&mut self) -> Parsed<StmtKind> {
        let condition = Some(self.condition()?);
        let body = self.statement()?;
        Ok(StmtKind::Loop(Box::new(Loop { start: None, condition, step: None, body, tests_first: true })))
    }

    fn do_loop(&mut self) -> Parsed<StmtKind> {
        let body = self.statement()?;
        if !self.eat_word("while") {
            return Err(self.expected("`while`"));
        }
        let condition = Some(self.condition()?);
        Ok(StmtKind::Loop(Box::new(Loop { start: None, condition, step: None, body, tests_first: false })))
    }

    fn switch(&mut self) -> Parsed<StmtKind> {
        let selector = self.condition()?;
        self.expect(Punct::OpenBrace)?;
        let mut cases = Vec::new();
        while self.at_label() {
            let start = self.span();
            let label = if self.eat_word("case") { Some(self.expression()?) } else { None };
            self.at += usize::from(label.is_none());
            let span = self.since(start);
            self.expect(Punct::Colon)?;
            cases.push(Case { label, span, body: self.statements_until(Self::at_label) });
        }
        if cases.is_empty() {
            return Err(self.expected("`case` or `default`"));
        }
        self.expect(Punct::CloseBrace)?;
        Ok(StmtKind::Switch(selector, cases))
    }
}
