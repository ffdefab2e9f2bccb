//! From a picture file's bytes to its pixels.

use half::f16;
use image::ImageFormat;
use litlab_source::{Code, Diagnostic};

use super::pixels::{Picture, Texel};
use super::{common, exr, jpeg, psd, tiff};
use crate::Result;
use crate::error::{guarded, invalid_asset};
use crate::limits::check_texture_size;

/// Those that are known by their first bytes.
const FORMATS: [ImageFormat; 7] = {
    use ImageFormat::*;
    [Png, Jpeg, Gif, Bmp, Hdr, Tiff, OpenExr]
};

/// Refuses a width and height before any memory is spent on them.
pub type CheckSize<'a> = &'a dyn Fn(usize, usize) -> Result<()>;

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
    let check_size = &|width: usize, height: usize| match width.min(height) {
        0 => Err(invalid_asset("the picture has no pixels")),
        _ => check_texture_size(width, height, slices),
    };
    if bytes.starts_with(psd::SIGNATURE) {
        return psd::decode(&bytes, check_size);
    }
    let guessed = image::guess_format(&bytes).ok().filter(|format| FORMATS.contains(format));
    let Some(format) = guessed.or_else(|| ImageFormat::from_extension(extension)) else {
        return Err(invalid_asset("it is not a PNG, JPEG, TGA, TIFF, BMP, GIF, PSD, HDR or EXR picture"));
    };
    guarded(|| match format {
        ImageFormat::Tiff => tiff::decode(bytes, check_size),
        ImageFormat::OpenExr => exr::decode(&bytes, check_size).map(Decoded::Halves),
        ImageFormat::Jpeg => jpeg::decode(bytes, check_size),
        _ => common::decode(bytes, format, check_size),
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
