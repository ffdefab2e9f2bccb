//! Full-width punctuation, read as what was meant so that it causes one error only.

use std::borrow::Cow;

use litlab_source::Diagnostic;

use super::MAX_ERRORS;
use crate::odd_characters::look_alike_error;
use crate::{Punct, SourceMap, Symbols, Token, TokenKind};

/// Reports and replaces look-alikes of punctuation. Other stray characters stay, for the parser to report and skip.
pub(super) fn repair<'a>(
    tokens: &'a [Token],
    map: &SourceMap,
    symbols: &mut Cow<Symbols>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Cow<'a, [Token]> {
    let mut repaired = Cow::Borrowed(tokens);
    // The tokens that have become part of a matrix type's name, as in `float3×3`.
    let mut joined = Vec::new();
    for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == TokenKind::Stray) {
        // After another stray character, it is part of some prose.
        if index > 0 && repaired[index - 1].kind == TokenKind::Stray {
            continue;
        }
        let Some(error) = look_alike_error(&map.spelling(token.span)) else { continue };
        let Some(twin) = error.fix.as_ref().and_then(|fix| Some(fix.edits.first()?.replacement.as_str())) else {
            continue;
        };
        if let Some(&punct) = Punct::ALL.iter().find(|punct| punct.text() == twin) {
            repaired.to_mut()[index] =
                Token { kind: TokenKind::Punct(punct), text: symbols.to_mut().intern(twin.into()), ..*token };
        } else if twin == "x" && index > 0 && tokens.get(index + 1).is_some_and(|it| it.kind == TokenKind::Number) {
            let name = format!("{}x{}", map.text(&tokens[index - 1]), map.text(&tokens[index + 1]));
            repaired.to_mut()[index - 1].text = symbols.to_mut().intern(name.into());
            joined.extend([index, index + 1]);
        } else {
            continue;
        }
        if diagnostics.len() < MAX_ERRORS {
            diagnostics.push(error);
        }
    }
    if !joined.is_empty() {
        let kept = repaired.iter().enumerate().filter(|(index, _)| joined.binary_search(index).is_err());
        repaired = kept.map(|(_, token)| *token).collect();
    }
    repaired
}
