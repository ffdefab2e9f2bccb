//! The arithmetic of `#if`.

use super::expand::Item;
use super::lexer::Lexeme;
use super::{Home, MAX_MACRO_DEPTH, Preprocessor};
use crate::{Punct, SourceMap, Span, TokenKind};

impl Preprocessor<'_> {
    /// Whether the expression after `#if` or `#elif` is true.
    pub(super) fn condition(&mut self, line: &[Lexeme], home: Home) -> bool {
        let items = self.expand_condition(&line[1..], home);
        let holds = self.evaluate(&items, line, home);
        self.recycle(items);
        holds
    }

    fn evaluate(&mut self, items: &[Item], line: &[Lexeme], home: Home) -> bool {
        let mut parser = Parser { rest: items, map: &self.output.source_map, depth: 0, is_evaluated: true };
        // FXC ignores whatever follows a complete expression.
        let outcome = parser.expression(0);
        let whole = Span { end: line[line.len() - 1].end, ..line[0].span(home.file) };
        match outcome {
            Ok(value) => return value != 0,
            Err(Fault::TooDeep) => {
                self.exceed("nested operators in a condition", "MAX_MACRO_DEPTH", MAX_MACRO_DEPTH, whole)
            }
            Err(Fault::DivisionByZero) => self.error_at("this condition divides by zero", whole),
            Err(Fault::Expected(what)) => match parser.rest.first() {
                Some(Item { token, .. }) => {
                    self.error_at(format!("expected {what}, found `{}`", self.text(token)), token.span)
                }
                None => self.error_at(format!("this condition ends where {what} should be"), whole),
            },
        }
        false
    }
}

enum Fault {
    Expected(&'static str),
    DivisionByZero,
    TooDeep,
}

struct Parser<'a> {
    rest: &'a [Item],
    map: &'a SourceMap,
    depth: usize,
    /// False in an operand that cannot change the result, which may divide by zero.
    is_evaluated: bool,
}

/// Binds more tightly than any binary operator.
const UNARY: u8 = 12;

type Prefix = fn(i64) -> i64;
type Operation = fn(i64, i64) -> i64;

fn binary(punct: Punct) -> Option<(u8, Operation)> {
    Some(match punct {
        Punct::OrOr => (2, |a, b| (a != 0 || b != 0).into()),
        Punct::AndAnd => (3, |a, b| (a != 0 && b != 0).into()),
        Punct::Or => (4, |a, b| a | b),
        Punct::Caret => (5, |a, b| a ^ b),
        Punct::And => (6, |a, b| a & b),
        Punct::Equal => (7, |a, b| (a == b).into()),
        Punct::NotEqual => (7, |a, b| (a != b).into()),
        Punct::Less => (8, |a, b| (a < b).into()),
        Punct::Greater => (8, |a, b| (a > b).into()),
        Punct::LessEqual => (8, |a, b| (a <= b).into()),
        Punct::GreaterEqual => (8, |a, b| (a >= b).into()),
        Punct::Shl => (9, |a, b| a.wrapping_shl(b as u32)),
        Punct::Shr => (9, |a, b| a.wrapping_shr(b as u32)),
        Punct::Plus => (10, i64::wrapping_add),
        Punct::Minus => (10, i64::wrapping_sub),
        Punct::Star => (11, i64::wrapping_mul),
        Punct::Slash => (11, |a, b| a.checked_div(b).unwrap_or(0)),
        Punct::Percent => (11, |a, b| a.checked_rem(b).unwrap_or(0)),
        _ => return None,
    })
}

impl Parser<'_> {
    fn eat(&mut self, punct: Punct) -> bool {
        let found = self.rest.first().is_some_and(|item| item.is(punct));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn expect(&mut self, punct: Punct, what: &'static str) -> Result<(), Fault> {
        if self.eat(punct) { Ok(()) } else { Err(Fault::Expected(what)) }
    }

    /// Reads operators that bind more tightly than `floor`.
    fn expression(&mut self, floor: u8) -> Result<i64, Fault> {
        self.depth += 1;
        if self.depth > MAX_MACRO_DEPTH {
            return Err(Fault::TooDeep);
        }
        let mut value = self.operand()?;
        while let Some(TokenKind::Punct(punct)) = self.rest.first().map(|item| item.token.kind)
            && let Some((precedence, operation)) = binary(punct).filter(|(precedence, _)| *precedence > floor)
        {
            self.eat(punct);
            let is_decided = (punct == Punct::OrOr && value != 0) || (punct == Punct::AndAnd && value == 0);
            let right = if is_decided { self.unevaluated(precedence)? } else { self.expression(precedence)? };
            if self.is_evaluated && right == 0 && matches!(punct, Punct::Slash | Punct::Percent) {
                return Err(Fault::DivisionByZero);
            }
            value = operation(value, right);
        }
        if floor == 0 && self.eat(Punct::Question) {
            let if_true = if value != 0 { self.expression(0)? } else { self.unevaluated(0)? };
            self.expect(Punct::Colon, "`:`")?;
            let if_false = if value == 0 { self.expression(0)? } else { self.unevaluated(0)? };
            value = if value != 0 { if_true } else { if_false };
        }
        self.depth -= 1;
        Ok(value)
    }

    fn unevaluated(&mut self, floor: u8) -> Result<i64, Fault> {
        let outer = std::mem::replace(&mut self.is_evaluated, false);
        let value = self.expression(floor);
        self.is_evaluated = outer;
        value
    }

    fn operand(&mut self) -> Result<i64, Fault> {
        let unary: [(Punct, Prefix); 4] = [
            (Punct::Not, |a| (a == 0).into()),
            (Punct::Tilde, |a| !a),
            (Punct::Minus, i64::wrapping_neg),
            (Punct::Plus, |a| a),
        ];
        if let Some((_, operation)) = unary.into_iter().find(|&(punct, _)| self.eat(punct)) {
            return self.expression(UNARY).map(operation);
        }
        if self.eat(Punct::OpenParen) {
            let value = self.expression(0)?;
            return self.expect(Punct::CloseParen, "`)`").map(|()| value);
        }
        let value = self.rest.first().and_then(|Item { token, .. }| match token.kind {
            TokenKind::Identifier => Some(0),
            TokenKind::Number => integer(self.map.text(token)),
            TokenKind::Character => self.map.text(token).chars().nth(1).map(|character| character as i64),
            _ => None,
        });
        let value = value.ok_or(Fault::Expected("a whole number"))?;
        self.rest = &self.rest[1..];
        Ok(value)
    }
}

fn integer(text: &str) -> Option<i64> {
    if let &[digit @ b'0'..=b'9'] = text.as_bytes() {
        return Some((digit - b'0').into());
    }
    let text = text.trim_end_matches(['u', 'U', 'l', 'L']);
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(|value| value as i64)
}
