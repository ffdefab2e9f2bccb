//! What a `#define` says.

use rustc_hash::FxHashMap;

use super::lexer::{Lexeme, Spellings};
use crate::{Digest, Punct, Symbol, TokenKind};

#[derive(Debug)]
pub(super) struct Definition {
    pub name: Lexeme,
    /// That of the name.
    pub text: Symbol,
    /// How many parameters it has, counting `...`; `None` if it has no parentheses.
    pub parameters: Option<usize>,
    pub is_variadic: bool,
    pub body: Vec<Piece>,
    /// Where its line ends.
    pub end: u32,
}

#[derive(Debug)]
pub(super) struct Piece {
    pub lexeme: Lexeme,
    pub text: Symbol,
    pub role: Role,
    /// Whether `##` joins it to the piece before.
    pub pasted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Literal,
    Parameter(usize),
    /// `#parameter`
    Quoted(usize),
}

impl Definition {
    /// Reads what follows `#define`.
    pub fn parse(line: &[Lexeme], spellings: &Spellings) -> Result<Self, &'static str> {
        let Some((name, mut rest)) = line.split_first().filter(|(name, _)| name.kind == TokenKind::Identifier) else {
            return Err("`#define` needs a name");
        };
        let mut names = FxHashMap::default();
        let (mut parameters, mut is_variadic) = (None, false);
        if rest.first().is_some_and(|open| open.is(Punct::OpenParen) && !open.spaced) {
            let close = rest.iter().position(|lexeme| lexeme.is(Punct::CloseParen));
            let close = close.ok_or("the macro's parameters have no `)`")?;
            let mut count = 0;
            let list = (close > 1).then(|| rest[1..close].split(|lexeme| lexeme.is(Punct::Comma)));
            for parameter in list.into_iter().flatten() {
                let name = match parameter {
                    [name] if name.kind == TokenKind::Identifier && !is_variadic => spellings.text(name),
                    [dots] if dots.is(Punct::Ellipsis) && !is_variadic => {
                        is_variadic = true;
                        "__VA_ARGS__"
                    }
                    _ => return Err("a macro's parameters are names with commas between them"),
                };
                names.insert(name, count);
                count += 1;
            }
            (parameters, rest) = (Some(count), &rest[close + 1..]);
        }
        let end = line.last().map_or(name.end, |last| last.end);
        let (text, body) = (spellings.symbol(name), pieces(rest, &names, spellings));
        Ok(Self { name: *name, text, parameters, is_variadic, body, end })
    }

    /// Of all that its expansion depends on, places aside.
    pub fn digest(&self) -> Digest {
        let form = Digest::of_text(&self.text).then(self.parameters.map_or(u64::MAX, |count| count as u64));
        self.body.iter().fold(form.then(self.is_variadic.into()), |digest, piece| {
            let role = match piece.role {
                Role::Literal => 0,
                Role::Parameter(index) => 2 * index + 1,
                Role::Quoted(index) => 2 * index + 2,
            };
            let joints = u64::from(piece.pasted) << 1 | u64::from(piece.lexeme.spaced);
            digest.then(Digest::of_text(&piece.text).0).then((role as u64) << 2 | joints)
        })
    }

    pub fn means_the_same_as(&self, other: &Self) -> bool {
        let meaning =
            |piece: &Piece| (piece.role, piece.pasted, (piece.role == Role::Literal).then(|| piece.text.clone()));
        self.parameters == other.parameters && self.body.iter().map(meaning).eq(other.body.iter().map(meaning))
    }
}

fn pieces(body: &[Lexeme], parameters: &FxHashMap<&str, usize>, spellings: &Spellings) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(body.len());
    let mut lexemes = body.iter().peekable();
    let mut pasted = false;
    while let Some(lexeme) = lexemes.next() {
        if lexeme.is(Punct::HashHash) {
            pasted = !pieces.is_empty();
            continue;
        }
        let quoted = lexemes.next_if(|next| lexeme.is(Punct::Hash) && parameters.contains_key(spellings.text(next)));
        let role = match quoted {
            Some(parameter) => Role::Quoted(parameters[spellings.text(parameter)]),
            None => parameters.get(spellings.text(lexeme)).map_or(Role::Literal, |&index| Role::Parameter(index)),
        };
        pieces.push(Piece {
            lexeme: *lexeme,
            text: spellings.symbol(lexeme),
            role,
            pasted: std::mem::take(&mut pasted),
        });
    }
    pieces
}
