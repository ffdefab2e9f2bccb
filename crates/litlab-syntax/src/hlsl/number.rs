//! The values of number and character tokens.

use super::Scalar;

/// The type and the bits of a number as written, if it is one.
pub(super) fn number(text: &str) -> Option<(Scalar, u32)> {
    let hex = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"));
    if hex.is_none() && text.contains(['.', 'e', 'E', 'f', 'F', 'h', 'H']) {
        return float(text);
    }
    let written = hex.unwrap_or(text);
    let digits = written.trim_end_matches(['u', 'U', 'l', 'L']);
    let radix = match hex {
        Some(_) => 16,
        None if digits.starts_with('0') => 8,
        None => 10,
    };
    let mut values = digits.chars().map(|digit| digit.to_digit(radix));
    let first = values.next()??;
    let bits = values.try_fold(first, |sum, digit| Some(sum.wrapping_mul(radix).wrapping_add(digit?)))?;
    let suffix = &written[digits.len()..];
    let scalar = match suffix {
        _ if suffix.contains(['u', 'U']) || bits > i32::MAX as u32 => Scalar::Uint,
        "" => Scalar::LiteralInt,
        _ => Scalar::Int,
    };
    Some((scalar, bits))
}

fn float(text: &str) -> Option<(Scalar, u32)> {
    if let Some((_, special)) = text.split_once('#') {
        let value = if special.starts_with("INF") { f32::INFINITY } else { f32::NAN };
        return Some((Scalar::LiteralFloat, value.to_bits()));
    }
    let digits = text.strip_suffix(['f', 'F', 'h', 'H', 'l', 'L']).unwrap_or(text);
    let scalar = match &text[digits.len()..] {
        "" => Scalar::LiteralFloat,
        "h" | "H" => Scalar::Half,
        "l" | "L" => Scalar::Double,
        _ => Scalar::Float,
    };
    Some((scalar, digits.parse::<f32>().ok()?.to_bits()))
}

/// The code of `'a'` or `'\n'`.
pub(super) fn character(text: &str) -> Option<u32> {
    match text.strip_prefix('\'')?.strip_suffix('\'')?.as_bytes() {
        [plain] => Some(u32::from(*plain)),
        [b'\\', b'n'] => Some(10),
        [b'\\', b'r'] => Some(13),
        [b'\\', b't'] => Some(9),
        [b'\\', b'0'] => Some(0),
        [b'\\', escaped] => Some(u32::from(*escaped)),
        _ => None,
    }
}
