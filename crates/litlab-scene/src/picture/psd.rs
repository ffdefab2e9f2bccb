//! The flattened picture that a Photoshop file holds after its layers, which is all that Unity imports.

use litlab_source::{Diagnostic, UNSUPPORTED};

use super::decode::cut_short;
use super::pixels::Picture;
use crate::Result;

pub const SIGNATURE: &[u8] = b"8BPS";

pub fn decode(bytes: &[u8], check_size: impl Fn(usize, usize) -> Result<()>) -> Result<Picture<[u8; 4]>> {
    const GRAYSCALE: usize = 1;
    const RGB: usize = 3;
    let mut input = Input(bytes);
    let mut header = [4, 2, 6, 2, 4, 4, 2, 2];
    for field in &mut header {
        *field = input.number(*field)?;
    }
    let [_signature, version, _reserved, channels, height, width, depth, mode] = header;
    check_size(width, height)?;
    // Where each of the file's channels goes.
    let targets: &[&[usize]] = match (version, depth, mode) {
        (1, 8 | 16, GRAYSCALE) => &[&[0, 1, 2], &[3]],
        (1, 8 | 16, RGB) => &[&[0], &[1], &[2], &[3]],
        _ => return Err(unsupported("PSD files other than RGB or greyscale with 8 or 16 bits")),
    };
    // The palette, the resources and the layers.
    for _ in 0..3 {
        let length = input.number(4)?;
        input.take(length)?;
    }
    let mut packed_lengths = match input.number(2)? {
        0 => None,
        1 => Some(Input(input.take(2 * channels * height)?)),
        _ => return Err(unsupported("PSD files with ZIP compression")),
    };
    let row_length = width * depth / 8;
    let mut texels = Vec::new();
    for target in targets.iter().take(channels) {
        for y in 0..height {
            let row = match &mut packed_lengths {
                Some(lengths) => unpack_bits(Input(input.take(lengths.number(2)?)?), row_length)?,
                None => input.take(row_length)?.to_vec(),
            };
            texels.resize(texels.len().max((y + 1) * width), [0, 0, 0, 255]);
            for (texel, &value) in texels[y * width..].iter_mut().zip(row.iter().step_by(depth / 8)) {
                target.iter().for_each(|&channel| texel[channel] = value);
            }
        }
    }
    if texels.is_empty() { Err(cut_short()) } else { Ok(Picture { width, height, texels }) }
}

fn unsupported(what: &str) -> Diagnostic {
    Diagnostic::error(UNSUPPORTED, format!("litlab cannot read {what}"))
}

fn unpack_bits(mut packed: Input, length: usize) -> Result<Vec<u8>> {
    let mut row = Vec::with_capacity(length);
    while row.len() < length {
        match packed.number(1)? {
            128 => {}
            count @ ..128 => row.extend(packed.take(count + 1)?),
            count => row.extend(packed.take(1)?.repeat(257 - count)),
        }
    }
    row.truncate(length);
    Ok(row)
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.0.split_off(..length).ok_or_else(cut_short)
    }

    /// Big-endian.
    fn number(&mut self, length: usize) -> Result<usize> {
        Ok(self.take(length)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }
}
