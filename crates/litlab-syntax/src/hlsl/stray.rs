//! Full-width punctuation, read as what was meant so that it causes one error only.

use std::borrow::Cow;

use litlab_source::Diagnostic;

use super::MAX_ERRORS;
use crate::odd_characters::look_alike_error;
use crate::{Punct, SourceMap, Symbol, Token, TokenKind};

/// Reports and replaces look-alikes of punctuation. Other stray characters stay, for the parser to report and skip.
pub(super) fn repair<'a>(tokens: &'a [Token], map: &SourceMap, diagnostics: &mut Vec<Diagnostic>) -> Cow<'a, [Token]> {
    let mut repaired = Cow::Borrowed(tokens);
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Stray) {
        let in_prose = index > 0 && repaired[index - 1].kind == TokenKind::Stray;
        if let Some(error) = look_alike_error(&map.spelling(token.span)).filter(|_| !in_prose)
            && let Some(punct) = replacement(&error)
        {
            repaired.to_mut()[index] =
                Token { kind: TokenKind::Punct(punct), text: Symbol::new(punct.text()), ..*token };
            if diagnostics.len() < MAX_ERRORS {
                diagnostics.push(error);
            }
        }
    }
    repaired
}

fn replacement(error: &Diagnostic) -> Option<Punct> {
    let edit = error.fix.as_ref()?.edits.first()?;
    Punct::ALL.iter().copied().find(|punct| punct.text() == edit.replacement)
}
