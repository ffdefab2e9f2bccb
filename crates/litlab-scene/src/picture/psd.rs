//! The flattened picture that a Photoshop file holds after its layers, which is all that Unity imports.

use super::decode::{CheckSize, Decoded, cannot_read, cut_short};
use super::samples::{Colors, Raster, Samples};
use crate::Result;

pub const SIGNATURE: &[u8] = b"8BPS";

pub fn decode(bytes: &[u8], check_size: CheckSize) -> Result<Decoded> {
    let mut input = Input(bytes);
    let mut header = [4, 2, 6, 2, 4, 4, 2, 2];
    for field in &mut header {
        *field = input.number(*field)?;
    }
    let [_signature, version, _reserved, channels, height, width, depth, mode] = header;
    check_size(width, height)?;
    if !matches!((version, depth), (1 | 2, 1 | 8 | 16 | 32)) {
        return Err(cannot_read(format!("PSD files of version {version} with {depth} bits")));
    }
    // Version 2, the large document format, doubles the size of some lengths.
    let [palette, _resources, _layers] = [input.section(4)?, input.section(4)?, input.section(4 * version)?];
    let colors = colors(mode, palette)?;
    let mut packed_lengths = match input.number(2)? {
        0 => None,
        1 => Some(Input(input.take(2 * version * channels * height)?)),
        _ => return Err(cannot_read("PSD files with ZIP compression")),
    };
    let (channels, row_length) = (channels.min(colors.channels() + 1), (width * depth).div_ceil(8));
    let mut rows = Vec::new();
    for _ in 0..channels * height {
        match &mut packed_lengths {
            Some(lengths) => rows.extend(unpack_bits(Input(input.take(lengths.number(2 * version)?)?), row_length)?),
            None => rows.extend(input.take(row_length)?),
        }
    }
    if matches!(colors, Colors::Cmyk) {
        // Here zero is full ink.
        rows.iter_mut().take(4 * height * row_length).for_each(|byte| *byte = !*byte);
    }
    let samples = match depth {
        16 => Samples::Shorts(rows.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect()),
        32 => Samples::Floats(rows.as_chunks().0.iter().copied().map(f32::from_be_bytes).collect()),
        bits => Samples::Packed(rows, bits),
    };
    Raster { size: [width, height], tile: [width, height], channels, is_planar: true, samples, colors }.decode()
}

fn colors(mode: usize, palette: &[u8]) -> Result<Colors> {
    Ok(match (mode, palette.as_chunks::<256>().0) {
        (0, _) => Colors::Ink,
        // A duotone picture is stored as a grey one.
        (1 | 8, _) => Colors::Gray,
        (2, [reds, greens, blues]) => Colors::Palette((0..256).map(|at| [reds[at], greens[at], blues[at]]).collect()),
        (2, _) => return Err(cut_short()),
        (3, _) => Colors::Rgb,
        (4, _) => Colors::Cmyk,
        _ => return Err(cannot_read("PSD files in Lab or Multichannel mode")),
    })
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

    /// What follows a length that is written in `digits` bytes.
    fn section(&mut self, digits: usize) -> Result<&'a [u8]> {
        let length = self.number(digits)?;
        self.take(length)
    }

    /// Big-endian.
    fn number(&mut self, length: usize) -> Result<usize> {
        Ok(self.take(length)?.iter().fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    }
}
