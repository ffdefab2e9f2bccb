//! Errors, placed in the user's own text and with advice.

use litlab_source::{Diagnostic, Edit, Fix, Origin, nearest};
use litlab_syntax::hlsl::MAX_ERRORS;
use litlab_syntax::{Span, Symbol};

use super::Checker;
use super::scope::Entity;
use crate::{Expr, ExprKind, Intrinsic, Name, Numeric, ObjectKind, Scalar, Shape, Struct, Type, codes};

/// What a name was expected to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Variable,
    Function,
    Type,
}

/// Stands for an expression whose error has been reported.
pub(super) fn failed(span: Span, parts: Vec<Expr>) -> Expr {
    Expr { kind: ExprKind::Error(parts), ty: Type::Error, span }
}

impl Checker<'_> {
    /// An error at the user's text. If that is the call of a built-in macro, it also shows the macro's own words.
    pub fn diagnostic(&self, code: &'static str, span: Span, message: impl Into<String>) -> Diagnostic {
        let error = Diagnostic::error(code, message).at(self.map.locate(span));
        match self.builtin_macro(span) {
            Some(name) => error.with_label(self.map.spelling(span), format!("in this part of `{name}`")),
            None => error,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        // A macro may make the same mistake several times over.
        let repeats = |other: &Diagnostic| other.location == diagnostic.location && other.message == diagnostic.message;
        if !self.is_full() && !self.diagnostics.iter().any(repeats) {
            self.diagnostics.push(diagnostic);
        }
    }

    fn is_full(&self) -> bool {
        self.diagnostics.len() >= MAX_ERRORS
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(self.diagnostic(code, span, message));
    }

    /// Reports an error, and gives the expression that stands in for the faulty one.
    pub fn fail(&mut self, code: &'static str, span: Span, message: impl Into<String>, parts: Vec<Expr>) -> Expr {
        if !parts.iter().any(|part| part.ty.is_error()) {
            self.error(code, span, message);
        }
        failed(span, parts)
    }

    pub fn is_library(&self, span: Span) -> bool {
        self.map.file(span.file).origin() == Origin::Library
            && self.map.expansions(span).all(|expansion| self.map.file(expansion.call.file).origin() == Origin::Library)
    }

    /// The built-in macro that the user called, if the span is spelled inside it.
    fn builtin_macro(&self, span: Span) -> Option<Symbol> {
        let call = self.map.in_user_text(span).filter(|call| *call != span)?;
        self.map.expansions(span).find(|expansion| expansion.call == call).map(|expansion| expansion.name)
    }

    pub fn redeclared(&mut self, second: Name, first: Name) {
        let in_user_text = |name: Name| self.map.in_user_text(name.span).is_some();
        let (here, there) =
            if in_user_text(first) && !in_user_text(second) { (first, second) } else { (second, first) };
        let error = self
            .diagnostic(codes::REDECLARATION, here.span, format!("`{}` is declared twice", here.text))
            .with_label(self.map.locate(there.span), "it is also declared here");
        let other = self.map.locate(there.span).file;
        self.report(match other.path().file_name().filter(|_| other.origin() == Origin::Library) {
            Some(file) => error.with_help(format!("{} declares it already: remove or rename yours.", file.display())),
            None => error,
        });
    }

    /// Whether an unknown name is worth an error: each is reported once, and none that a syntax error may have hidden.
    fn is_news(&mut self, name: Name) -> bool {
        !self.is_full() && !self.skipped.contains(&name.text) && self.unknown.insert(name.text)
    }

    pub fn unknown_name(&mut self, name: Name, wanted: Wanted) {
        if !self.is_news(name) {
            return;
        }
        let noun = match wanted {
            Wanted::Variable => "variable",
            Wanted::Function => "function",
            Wanted::Type => "type",
        };
        let text = name.text;
        let error = if let Some(builtin) = self.builtin_macro(name.span) {
            self.diagnostic(codes::UNKNOWN_NAME, name.span, format!("`{builtin}` needs a {noun} named `{text}`"))
                .with_help(format!("The macro uses that very name: rename yours to `{text}`, or declare it first."))
        } else if self.visible(text).next().is_some() {
            self.diagnostic(codes::UNKNOWN_NAME, name.span, format!("`{text}` is not a {noun}"))
        } else {
            let error = self.diagnostic(codes::UNKNOWN_NAME, name.span, format!("unknown {noun} `{text}`"));
            self.suggest(error, name, self.candidates(wanted).iter().map(String::as_str))
        };
        self.report(error);
    }

    fn candidates(&self, wanted: Wanted) -> Vec<String> {
        let mut names = match wanted {
            Wanted::Variable => self.names(|entity| entity.variable().is_some()),
            Wanted::Function => self.names(|entity| entity.function().is_some()),
            Wanted::Type => self.names(Entity::is_type),
        };
        match wanted {
            Wanted::Variable => {}
            Wanted::Function => names.extend(Intrinsic::ALL.iter().map(|intrinsic| intrinsic.name())),
            Wanted::Type => names.extend(ObjectKind::NAMES),
        }
        let shapes = [Shape::Scalar, Shape::Vector(2), Shape::Vector(3), Shape::Vector(4), Shape::Matrix(4, 4)];
        let numeric = Scalar::NAMED.into_iter().flat_map(|scalar| shapes.map(|shape| Numeric { scalar, shape }));
        let types = numeric.filter(|_| wanted != Wanted::Variable).map(|numeric| numeric.to_string());
        let macros = self.map.files().iter().flat_map(|file| file.text().lines()).filter_map(defined_macro);
        names.into_iter().chain(macros).map(String::from).chain(types).collect()
    }

    pub fn unknown_field(&mut self, owner: &Struct, name: Name) {
        if !self.is_news(name) {
            return;
        }
        let (text, owner_name) = (name.text, owner.name.map_or("the struct", |name| name.text.as_str()));
        let message = match self.builtin_macro(name.span) {
            Some(builtin) => format!("`{builtin}` needs a field named `{text}` in `{owner_name}`"),
            None => format!("`{owner_name}` has no field `{text}`"),
        };
        let error = self
            .diagnostic(codes::UNKNOWN_NAME, name.span, message)
            .with_label(self.map.locate(owner.name.map_or(owner.span, |name| name.span)), "the struct is defined here");
        self.report(match self.builtin_macro(name.span) {
            Some(_) => {
                error.with_help(format!("The macro uses that very name: rename your field to `{text}`, or add it."))
            }
            None => self.suggest(error, name, owner.fields.iter().map(|field| field.name.text.as_str())),
        });
    }

    pub fn suggest<'n>(&self, error: Diagnostic, name: Name, known: impl Iterator<Item = &'n str>) -> Diagnostic {
        // Any short name is one slip away from any other.
        let Some(meant) = nearest(name.text.as_str(), known).filter(|_| name.text.as_str().len() > 2) else {
            return error;
        };
        let edits = vec![Edit { location: self.map.spelling(name.span), replacement: meant.into() }];
        let fix = Fix { title: format!("Write `{meant}`"), edits, safe: false };
        error.with_help(format!("Did you mean `{meant}`?")).with_fix(fix)
    }
}

/// The name in a `#define` line. Macros are gone by now, but a misspelt one arrives here as an unknown name.
fn defined_macro(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?;
    rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
}
