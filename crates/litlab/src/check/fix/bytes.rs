//! Carries changes to a file's text over to its bytes.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use litlab_source::decode;

/// Replaces ranges of the text that [`decode`] gives, and keeps all other bytes. The ranges ascend and do not overlap.
pub(super) fn replace_in_bytes<'a>(bytes: &[u8], edits: impl IntoIterator<Item = (Range<usize>, &'a str)>) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let text = decode(bytes);
    // How many bytes each character takes in the text, and in the file.
    let mut widths: Box<dyn Iterator<Item = (usize, usize)>> = if encoding == UTF_8 {
        Box::new(bytes[mark..].utf8_chunks().flat_map(|chunk| {
            let invalid = Some((char::REPLACEMENT_CHARACTER.len_utf8(), chunk.invalid().len())).filter(|it| it.1 > 0);
            chunk.valid().chars().map(|c| (c.len_utf8(), c.len_utf8())).chain(invalid)
        }))
    } else {
        Box::new(text.chars().map(|c| (c.len_utf8(), 2 * c.len_utf16())))
    };
    let (mut in_text, mut in_file) = (0, mark);
    let mut advance_to = |offset| {
        while in_text < offset
            && let Some(width) = widths.next()
        {
            (in_text, in_file) = (in_text + width.0, in_file + width.1);
        }
        in_file.min(bytes.len())
    };
    let (mut result, mut copied) = (Vec::with_capacity(bytes.len()), 0);
    for (range, replacement) in edits {
        result.extend_from_slice(&bytes[copied..advance_to(range.start)]);
        copied = advance_to(range.end);
        if encoding == UTF_8 {
            result.extend_from_slice(replacement.as_bytes());
        } else {
            let unit_bytes = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            result.extend(replacement.encode_utf16().flat_map(unit_bytes));
        }
    }
    result.extend_from_slice(&bytes[copied..]);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replacement_keeps_whatever_bytes_stand_around_it() {
        let samples = [0x0A, 0x80, 0xA1, 0xBF, 0xC2, 0xE0, 0xE4, 0xED, 0xF0, 0xF4, 0xFF];
        for index in 0..samples.len().pow(3) {
            let odd = [1, samples.len(), samples.len().pow(2)].map(|step| samples[index / step % samples.len()]);
            let around = |word: &str| [b"/", &odd[..], word.as_bytes(), &odd[..]].concat();
            let start = decode(&around("old")).find("old").unwrap();
            assert_eq!(replace_in_bytes(&around("old"), [(start..start + 3, "newer")]), around("newer"));
        }
    }
}
