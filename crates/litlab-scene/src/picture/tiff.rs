//! TIFF files. The `tiff` crate unpacks their samples, but refuses palettes, drops or garbles the channels that Photoshop
//! leaves unnamed, and fails on tiles that overhang the picture. So it is told that the file is grey and one tile wide,
//! which makes it hand over every sample as it is.

use std::io::Cursor;

use litlab_source::Diagnostic;
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::decode::{CheckSize, Decoded, cannot_read, cut_short, damaged};
use super::samples::{Colors, Raster, Samples};
use crate::Result;
use crate::limits::{MAX_FILE_BYTES, MAX_PICTURE_FILE_SAMPLES, check};

const BLACK_IS_ZERO: usize = 1;

type Reader = Decoder<Cursor<Vec<u8>>>;

pub fn decode(mut bytes: Vec<u8>, check_size: CheckSize) -> Result<Decoded> {
    let mut directory = Directory(&mut bytes);
    let [Some(width), Some(height), Some(interpretation), tile_width, tile_height] =
        [Tag::ImageWidth, Tag::ImageLength, Tag::PhotometricInterpretation, Tag::TileWidth, Tag::TileLength]
            .map(|tag| directory.get(tag))
    else {
        return Err(cut_short());
    };
    check_size(width, height)?;
    let tile = [tile_width.unwrap_or(width), tile_height.unwrap_or(height)];
    check_size(tile[0], tile[1])?;
    let rows = width.div_ceil(tile[0]) * height.next_multiple_of(tile[1]);
    for (tag, value) in
        [(Tag::PhotometricInterpretation, BLACK_IS_ZERO), (Tag::ImageWidth, tile[0]), (Tag::ImageLength, rows)]
    {
        directory.set(tag, value).ok_or_else(cut_short)?;
    }
    let mut limits = Limits::unlimited();
    limits.decoding_buffer_size = (MAX_PICTURE_FILE_SAMPLES * size_of::<f32>() as u64).try_into().unwrap_or(usize::MAX);
    (limits.ifd_value_size, limits.intermediate_buffer_size) = (bytes.len(), MAX_FILE_BYTES as usize);
    let mut reader = Decoder::new(Cursor::new(bytes)).map_err(explain)?.with_limits(limits);
    let color_type = reader.colortype().map_err(explain)?;
    let channels = usize::from(color_type.num_samples());
    check!((tile[0] * rows).saturating_mul(channels), "samples", MAX_PICTURE_FILE_SAMPLES)?;
    let colors = colors(&mut reader, interpretation)?;
    let mut samples = DecodingResult::U8(Vec::new());
    let is_planar = reader.read_image_to_buffer(&mut samples).map_err(explain)?.planes > 1;
    let samples = match samples {
        DecodingResult::U8(bytes) => Samples::Packed(bytes, color_type.bit_depth().into()),
        DecodingResult::U16(shorts) => Samples::Shorts(shorts),
        DecodingResult::U32(words) => Samples::Shorts(words.into_iter().map(|word| (word >> 16) as u16).collect()),
        DecodingResult::F16(halves) => Samples::Floats(halves.into_iter().map(f32::from).collect()),
        DecodingResult::F32(floats) => Samples::Floats(floats),
        DecodingResult::F64(doubles) => Samples::Floats(doubles.into_iter().map(|double| double as f32).collect()),
        _ => return Err(cannot_read("TIFF files of signed or 64-bit integers")),
    };
    Raster { size: [width, height], tile, channels, is_planar, samples, colors }.decode()
}

/// The tags of a file's first picture that hold one number.
struct Directory<'a>(&'a mut [u8]);

impl Directory<'_> {
    const SHORT: usize = 3;
    const LONG: usize = 4;

    fn get(&self, tag: Tag) -> Option<usize> {
        let (kind, value) = self.find(tag)?;
        match self.read(kind, 2)? {
            Self::SHORT => self.read(value, 2),
            Self::LONG => self.read(value, 4),
            _ => self.read(value, 8),
        }
    }

    fn set(&mut self, tag: Tag, number: usize) -> Option<()> {
        let (kind, value) = self.find(tag)?;
        self.write(kind, 2, Self::LONG)?;
        self.write(value, 4, number)
    }

    /// Where its type and its value are. An entry is a tag and a type of two bytes, and a count and a value as long as an offset.
    fn find(&self, tag: Tag) -> Option<(usize, usize)> {
        const BIG_TIFF: usize = 43;
        let (offset_length, count_length) = if self.read(2, 2)? == BIG_TIFF { (8, 8) } else { (4, 2) };
        let start = self.read(offset_length, offset_length)?;
        let entries =
            (0..self.read(start, count_length)?).map(|at| start + count_length + at * (4 + 2 * offset_length));
        let mut tags = entries.map_while(|entry| Some((entry, self.read(entry, 2)?)));
        let (entry, _) = tags.find(|&(_, found)| found == usize::from(tag.to_u16()))?;
        Some((entry + 2, entry + 4 + offset_length))
    }

    fn read(&self, at: usize, length: usize) -> Option<usize> {
        let digits = self.0.get(at..)?.get(..length)?.iter();
        let add = |sum: usize, &byte: &u8| sum << 8 | usize::from(byte);
        Some(if self.is_big_endian() { digits.fold(0, add) } else { digits.rev().fold(0, add) })
    }

    fn write(&mut self, at: usize, length: usize, number: usize) -> Option<()> {
        let mut digits = number.to_le_bytes()[..length].to_vec();
        if self.is_big_endian() {
            digits.reverse();
        }
        self.0.get_mut(at..at + length).map(|place| place.copy_from_slice(&digits))
    }

    fn is_big_endian(&self) -> bool {
        self.0.starts_with(b"MM")
    }
}

fn colors(reader: &mut Reader, interpretation: usize) -> Result<Colors> {
    const JPEG: u16 = 7;
    let mut shorts = |tag| reader.find_tag_unsigned_vec::<u16>(tag).map(Option::unwrap_or_default).map_err(explain);
    Ok(match interpretation {
        0 => Colors::Ink,
        1 => Colors::Gray,
        2 => Colors::Rgb,
        3 => Colors::Palette(palette(&shorts(Tag::ColorMap)?).ok_or_else(|| damaged("it has no palette"))?),
        5 => Colors::Cmyk,
        6 if shorts(Tag::Compression)? == [JPEG] || shorts(Tag::ChromaSubsampling)? == [1, 1] => Colors::YCbCr,
        6 => return Err(cannot_read("TIFF files with subsampled YCbCr colours, unless JPEG compresses them")),
        8..=10 => return Err(cannot_read("TIFF files with Lab colours")),
        other => return Err(cannot_read(format!("TIFF files with the photometric interpretation {other}"))),
    })
}

/// From all the reds, then the greens, then the blues.
fn palette(levels: &[u16]) -> Option<Vec<[u8; 3]>> {
    let count = levels.len() / 3;
    // Some old programs wrote levels of 8 bits.
    let shift = if levels.iter().all(|&level| level < 256) { 0 } else { 8 };
    let color = |index| [0, 1, 2].map(|channel| (levels[channel * count + index] >> shift) as u8);
    (count > 0).then(|| (0..count).map(color).collect())
}

fn explain(error: TiffError) -> Diagnostic {
    match error {
        TiffError::UnsupportedError(what) => cannot_read(format!("this kind of TIFF file ({what})")),
        error => damaged(error),
    }
}
