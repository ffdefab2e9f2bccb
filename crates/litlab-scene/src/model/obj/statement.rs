//! The lines of an OBJ file, and the words and numbers on them.

use std::borrow::Cow;

/// Each line's number, from 0, and its text. One that ends in a backslash is joined with the next.
pub fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line)).enumerate();
    std::iter::from_fn(move || {
        let (number, mut statement) = lines.next().map(|(number, line)| (number, Cow::from(line)))?;
        while statement.ends_with('\\')
            && let Some((_, next)) = lines.next()
        {
            statement.to_mut().pop();
            statement.to_mut().extend([" ", next]);
        }
        Some((number, statement))
    })
}

/// Up to any comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split_ascii_whitespace().take_while(|word| !word.starts_with('#'))
}

/// The words after the first, with the spaces between them as they are.
pub fn name(line: &str) -> String {
    let rest = line.trim_ascii_start().trim_start_matches(|letter: char| !letter.is_ascii_whitespace());
    let comment = rest.as_bytes().windows(2).position(|pair| pair[0].is_ascii_whitespace() && pair[1] == b'#');
    rest[..comment.unwrap_or(rest.len())].trim_ascii().replace('\0', "\u{fffd}")
}

/// Also those that C libraries print for infinity and NaN, such as `-1.#IND00`, and those that lack their digits.
pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| {
        let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word).to_ascii_lowercase();
        let size = match unsigned.split_once(".#").map(|(_, name)| name.trim_end_matches('0')) {
            Some("inf") => f64::INFINITY,
            Some("ind" | "nan") => f64::NAN,
            _ if unsigned.starts_with("nan(") && unsigned.ends_with(')') => f64::NAN,
            _ => {
                let digits = ["e", "e-", "e+"].iter().find_map(|open| unsigned.strip_suffix(open));
                format!("0{}", digits.unwrap_or(&unsigned)).parse().ok()?
            }
        };
        Some(if word.starts_with('-') { -size } else { size })
    })
}

/// The place in a list that a face names. A negative number counts back from `count`, the list's length so far.
pub fn index(word: &[u8], count: usize) -> Option<u32> {
    let digits = word.iter().filter(|byte| byte.is_ascii_digit());
    let number = digits.fold(0_u32, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()));
    if word.starts_with(b"-") { (count as u32).checked_sub(number) } else { number.checked_sub(1) }
}

/// The colours of the next vertices, which ZBrush writes in comments as `#MRGB` and eight digits for each.
pub fn painted_colors(comment: &str) -> impl Iterator<Item = [f32; 4]> {
    let mut words = words(comment.trim_ascii_start().strip_prefix('#').unwrap_or_default());
    let digits = if words.next() == Some("MRGB") { words.next().unwrap_or_default() } else { "" };
    digits.as_bytes().as_chunks::<8>().0.iter().map(|color| {
        let digit = |at: usize| char::from(color[at]).to_digit(16).unwrap_or(0);
        [2, 4, 6, 0].map(|at| (f64::from(16 * digit(at) + digit(at + 1)) / 255.0) as f32)
    })
}
