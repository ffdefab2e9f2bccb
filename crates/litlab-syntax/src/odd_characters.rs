//! Characters that come with code pasted from a web page, or typed with a Chinese input method.

use litlab_source::{Diagnostic, Edit, Fix, Location};

/// Whether a character looks like a space, or like nothing, without being ASCII. Bytes that are not UTF-8 count too:
/// they are what becomes of full-width indentation in a file saved as GBK.
pub(crate) fn is_odd_space(character: char) -> bool {
    let invisible = matches!(character, '\u{200B}'..='\u{200D}' | '\u{FEFF}');
    !character.is_ascii() && (character.is_whitespace() || invisible || character == char::REPLACEMENT_CHARACTER)
}

/// One warning for all the odd spaces in a file's code, with a fix that replaces them if they are surely spaces.
pub fn odd_space_warning(spaces: &[Location]) -> Option<Diagnostic> {
    let others =
        if spaces.len() > 1 { format!(", here and in {} more places", spaces.len() - 1) } else { String::new() };
    if let Some(undecoded) = spaces.iter().find(|space| space.text().contains(char::REPLACEMENT_CHARACTER)) {
        let warning = Diagnostic::warning("legacy-encoding", format!("bytes that are not UTF-8 in code{others}"))
            .with_help("litlab reads them as spaces, but Unity may refuse them")
            .with_help("save the file as UTF-8 to see what they are; in GBK they may be full-width punctuation");
        return Some(warning.at(undecoded.clone()));
    }
    let first = spaces.first()?;
    let character = first.text().chars().next()?;
    let name = match character {
        '\u{3000}' => "full-width space",
        '\u{A0}' => "no-break space",
        _ => "unusual space",
    };
    let replace = |location: &Location| Edit {
        location: location.clone(),
        replacement: " ".repeat(location.text().chars().count()),
    };
    let fix = Fix { title: "Use ordinary spaces".into(), edits: spaces.iter().map(replace).collect(), safe: true };
    let warning = Diagnostic::warning("odd-space", format!("{name} (U+{:04X}) in code{others}", character as u32));
    Some(warning.at(first.clone()).with_help("litlab reads it as a space, but Unity may refuse it").with_fix(fix))
}

/// The ASCII character that a full-width or typographic one stands for.
fn ascii_twin(character: char) -> Option<char> {
    match character {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(character as u32 - 0xFEE0),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        '–' | '—' | '−' => Some('-'),
        '×' => Some('*'),
        _ => None,
    }
}

/// The error for text that starts with a look-alike of ASCII punctuation, if it does.
pub fn look_alike_error(location: &Location) -> Option<Diagnostic> {
    let character = location.text().chars().next()?;
    let twin = ascii_twin(character)?;
    let start = location.range.start;
    let location = Location::new(&location.file, start..start + character.len_utf8());
    let edits = vec![Edit { location: location.clone(), replacement: twin.into() }];
    let message = format!("`{character}` (U+{:04X}) is not the ASCII `{twin}` that code needs", character as u32);
    let fix = Fix { title: format!("Replace with `{twin}`"), edits, safe: true };
    Some(Diagnostic::error("full-width-punctuation", message).at(location).with_fix(fix))
}
