//! From a picture file's bytes to its pixels.

use std::io::Cursor;

use half::f16;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use litlab_source::{Diagnostic, UNSUPPORTED};

use super::pixels::{Picture, Texel};
use super::psd;
use crate::Result;
use crate::error::{guarded, invalid_asset};
use crate::limits::{MAX_TEXTURE_TEXELS, check_texture_size};

pub enum Decoded {
    Bytes(Picture<[u8; 4]>),
    Halves(Picture<[f16; 4]>),
}

/// The content decides the format, and failing that the extension. The texture will have `slices` such pictures.
pub fn decode(bytes: &[u8], extension: &str, slices: usize) -> Result<Decoded> {
    let check_size = |width: usize, height: usize| match width.min(height) {
        0 => Err(invalid_asset("the picture has no pixels")),
        _ => check_texture_size(width, height, slices),
    };
    if bytes.starts_with(psd::SIGNATURE) {
        return psd::decode(bytes, check_size).map(Decoded::Bytes);
    }
    let guessed = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let Some(format) = guessed.or_else(|| ImageFormat::from_extension(extension)) else {
        return Err(invalid_asset("it is not a PNG, JPEG, TGA, TIFF, BMP, GIF, PSD, HDR or EXR picture"));
    };
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(cut_short());
    }
    guarded(|| {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(MAX_TEXTURE_TEXELS * size_of::<[f32; 4]>() as u64);
        reader.limits(limits);
        let decoder = reader.into_decoder().map_err(explain)?;
        let [width, height] = <[u32; 2]>::from(decoder.dimensions()).map(|side| side as usize);
        check_size(width, height)?;
        let image = DynamicImage::from_decoder(decoder).map_err(explain)?;
        Ok(if matches!(image.color(), ColorType::Rgb32F | ColorType::Rgba32F) {
            let texels = image.into_rgba32f().pixels().map(|pixel| Texel::store(pixel.0.into())).collect();
            Decoded::Halves(Picture { width, height, texels })
        } else {
            let bytes = image.into_rgba8().into_raw().into_boxed_slice();
            Decoded::Bytes(Picture { width, height, texels: bytemuck::cast_slice_box(bytes).into_vec() })
        })
    })
}

pub fn cut_short() -> Diagnostic {
    invalid_asset("the picture is damaged or cut short")
}

fn explain(error: ImageError) -> Diagnostic {
    match error {
        ImageError::Unsupported(error) => Diagnostic::error(UNSUPPORTED, error.to_string()),
        error => invalid_asset(format!("{} ({})", cut_short().message, error.to_string().trim_end())),
    }
}

/// The decoder would fill a missing end with grey. Segments are skipped, since a thumbnail has an end of its own.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xFF, marker @ ..=0xFE, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == [0xFF, 0xD9])
}
