//! From a picture file's bytes to its pixels.

use std::io::Cursor;

use half::f16;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use litlab_source::{Code, Diagnostic};

use super::pixels::{Picture, Texel};
use super::{exr, psd, tiff};
use crate::Result;
use crate::error::{guarded, invalid_asset};
use crate::limits::{MAX_TEXTURE_TEXELS, check_texture_size};

pub enum Decoded {
    Bytes(Picture<[u8; 4]>),
    Shorts(Picture<[u16; 4]>),
    Halves(Picture<[f16; 4]>),
}

/// Makes the method that gives a picture with one kind of texel.
macro_rules! conversion {
    ($name:ident, $kind:ident, $texel:ty) => {
        pub fn $name(self) -> Picture<$texel> {
            if let Self::$kind(picture) = self { picture } else { self.converted() }
        }
    };
}

impl Decoded {
    conversion!(into_bytes, Bytes, [u8; 4]);
    conversion!(into_shorts, Shorts, [u16; 4]);
    conversion!(into_halves, Halves, [f16; 4]);

    pub fn size(&self) -> [usize; 2] {
        match self {
            Self::Bytes(picture) => picture.size(),
            Self::Shorts(picture) => picture.size(),
            Self::Halves(picture) => picture.size(),
        }
    }

    fn converted<T: Texel>(&self) -> Picture<T> {
        match self {
            Self::Bytes(picture) => picture.converted(),
            Self::Shorts(picture) => picture.converted(),
            Self::Halves(picture) => picture.converted(),
        }
    }
}

/// The content decides the format, and failing that the extension. The texture will have `slices` such pictures.
pub fn decode(bytes: Vec<u8>, extension: &str, slices: usize) -> Result<Decoded> {
    let check_size = |width: usize, height: usize| match width.min(height) {
        0 => Err(invalid_asset("the picture has no pixels")),
        _ => check_texture_size(width, height, slices),
    };
    if bytes.starts_with(psd::SIGNATURE) {
        return psd::decode(&bytes, check_size);
    }
    let guessed = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled);
    let Some(format) = guessed.or_else(|| ImageFormat::from_extension(extension)) else {
        return Err(invalid_asset("it is not a PNG, JPEG, TGA, TIFF, BMP, GIF, PSD, HDR or EXR picture"));
    };
    match format {
        ImageFormat::Tiff => return guarded(|| tiff::decode(bytes, check_size)),
        ImageFormat::OpenExr => return guarded(|| exr::decode(&bytes, check_size)).map(Decoded::Halves),
        ImageFormat::Jpeg if !jpeg_is_whole(&bytes) => return Err(cut_short()),
        _ => {}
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
        } else if image.color().bytes_per_pixel() > image.color().channel_count() {
            let texels = image.into_rgba16().pixels().map(|pixel| pixel.0).collect();
            Decoded::Shorts(Picture { width, height, texels })
        } else {
            let bytes = image.into_rgba8().into_raw().into_boxed_slice();
            Decoded::Bytes(Picture { width, height, texels: bytemuck::cast_slice_box(bytes).into_vec() })
        })
    })
}

pub fn cut_short() -> Diagnostic {
    invalid_asset("the picture is damaged or cut short")
}

pub fn damaged(detail: impl ToString) -> Diagnostic {
    invalid_asset(format!("{} ({})", cut_short().message, detail.to_string().trim_end()))
}

pub fn cannot_read(what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, format!("litlab cannot read {what}"))
}

fn explain(error: ImageError) -> Diagnostic {
    match error {
        ImageError::Unsupported(error) => Diagnostic::error(Code::Unsupported, error.to_string()),
        error => damaged(error),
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

/// Whether it is a PNG file that states a gamma more than a twentieth away from a screen's.
pub fn is_png_of_another_gamma(bytes: &[u8]) -> bool {
    const OF_A_SCREEN: u32 = 45_455;
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default();
    while let [length, kind, first_word, ..] = rest.as_chunks::<4>().0
        && kind != b"IDAT"
    {
        if kind == b"gAMA" {
            return u32::from_be_bytes(*first_word).abs_diff(OF_A_SCREEN) > OF_A_SCREEN / 20;
        }
        rest = rest[12..].get(u32::from_be_bytes(*length) as usize..).unwrap_or_default();
    }
    false
}
