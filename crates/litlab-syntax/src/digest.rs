//! A quick 64-bit hash that is the same on every platform, and good enough to stand for what it was made from.

/// Stands for a sequence of numbers. It is no defence against someone who wants a collision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl Digest {
    /// The sequence with one more number.
    #[inline]
    #[must_use]
    pub fn then(self, number: u64) -> Self {
        // The offset keeps a run of zeros from staying zero.
        let product = u128::from(self.0 ^ number ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
        Self(product as u64 ^ (product >> 64) as u64)
    }

    #[inline]
    pub fn of_text(text: &str) -> Self {
        let bytes = text.as_bytes();
        let start = Self::default().then(bytes.len() as u64);
        // The last piece overlaps the one before, so that no loop goes byte by byte.
        if let Some(&last) = bytes.last_chunk() {
            let whole = bytes[..bytes.len() - 1].as_chunks().0.iter();
            whole.fold(start, |digest, &word| digest.then(u64::from_le_bytes(word))).then(u64::from_le_bytes(last))
        } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
            start.then(u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)))
        } else {
            start.then(bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
        }
    }
}

#[cfg(test)]
mod tests {
    use rustc_hash::FxHashSet;

    use super::Digest;

    #[test]
    fn every_byte_and_the_length_count() {
        let mut seen = FxHashSet::default();
        for length in 0..40 {
            assert!(seen.insert(Digest::of_text(&"a".repeat(length))));
            for (at, letter) in (0..length).flat_map(|at| ('b'..='z').map(move |letter| (at, letter))) {
                let text = format!("{}{letter}{}", "a".repeat(at), "a".repeat(length - at - 1));
                assert!(seen.insert(Digest::of_text(&text)), "{text}");
            }
        }
    }
}
