//! PNG, GIF, BMP, TGA and HDR files, through the decoders of the `image` crate.
//!
//! That crate is built without optimisation, so only its decoders are used, which are generic and thus compiled here.
//! Its `DynamicImage` would be slow, and its `ImageReader` would compile much that is never called.
//! They read a `Vec`: for a slice, the crate holds unoptimised copies of some of their functions, which would be used.

use std::io::{self, Cursor};

use bytemuck::Pod;
use glam::Vec3;
use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, hdr::HdrDecoder};
use image::codecs::{png::PngDecoder, tga::TgaDecoder};
use image::error::ImageFormatHint;
use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageResult, Limits};
use litlab_source::{Code, Diagnostic};

use super::decode::{CheckSize, Decoded, damaged};
use super::pixels::{Picture, Texel};
use crate::Result;
use crate::limits::MAX_TEXTURE_TEXELS;

pub fn decode(bytes: Vec<u8>, format: ImageFormat, check_size: CheckSize) -> Result<Decoded> {
    let source = Cursor::new(bytes);
    match format {
        ImageFormat::Png => checked(PngDecoder::with_limits(source, limits()), check_size),
        ImageFormat::Gif => checked(GifDecoder::new(source), check_size),
        ImageFormat::Bmp => checked(BmpDecoder::new(source), check_size),
        ImageFormat::Tga => checked(TgaDecoder::new(source), check_size),
        ImageFormat::Hdr => checked(HdrDecoder::new(source), check_size),
        _ => Err(explain(ImageError::Unsupported(ImageFormatHint::Exact(format).into()))),
    }
}

/// The width and height of a PNG file, and its pixels from the top left.
pub fn decode_png(bytes: Vec<u8>) -> io::Result<([u32; 2], Vec<[u8; 4]>)> {
    let decode = || {
        let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default())?;
        Limits::default().reserve(decoder.total_bytes())?;
        texels(decoder)
    };
    let picture = decode().map_err(io::Error::other)?.into_bytes();
    Ok((picture.size().map(|side| side as u32), picture.texels))
}

fn limits() -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_TEXTURE_TEXELS * size_of::<[f32; 4]>() as u64);
    limits
}

fn checked(decoder: ImageResult<impl ImageDecoder>, check_size: CheckSize) -> Result<Decoded> {
    let mut decoder = decoder.map_err(explain)?;
    decoder.set_limits(limits()).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width as usize, height as usize)?;
    texels(decoder).map_err(explain)
}

fn texels(decoder: impl ImageDecoder) -> ImageResult<Decoded> {
    let ((width, height), color) = (decoder.dimensions(), decoder.color_type());
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples)?;
    Ok(from_samples(samples, [width as usize, height as usize], color))
}

pub fn from_samples(samples: Vec<u8>, [width, height]: [usize; 2], color: ColorType) -> Decoded {
    let channels = color.channel_count();
    match color.bytes_per_pixel() / channels {
        1 if channels == 4 => {
            let texels = bytemuck::cast_slice_box(samples.into_boxed_slice()).into_vec();
            Decoded::Bytes(Picture { width, height, texels })
        }
        1 => Decoded::Bytes(Picture { width, height, texels: to_rgba(&samples, channels, u8::MAX) }),
        2 => Decoded::Shorts(Picture { width, height, texels: to_rgba(&samples, channels, u16::MAX) }),
        // Only HDR files hold floats, and they have no alpha.
        _ => {
            let texels = each(&samples, |color: [f32; 3]| Texel::store(Vec3::from(color).extend(1.0)));
            Decoded::Halves(Picture { width, height, texels })
        }
    }
}

fn to_rgba<T: Pod>(samples: &[u8], channels: u8, opaque: T) -> Vec<[T; 4]> {
    match channels {
        1 => each(samples, |gray: T| [gray, gray, gray, opaque]),
        2 => each(samples, |[gray, alpha]: [T; 2]| [gray, gray, gray, alpha]),
        3 => each(samples, |[r, g, b]: [T; 3]| [r, g, b, opaque]),
        _ => each(samples, |texel: [T; 4]| texel),
    }
}

fn each<Pixel: Pod, T>(samples: &[u8], convert: impl Fn(Pixel) -> T) -> Vec<T> {
    samples.chunks_exact(size_of::<Pixel>()).map(|pixel| convert(bytemuck::pod_read_unaligned(pixel))).collect()
}

pub fn explain(error: ImageError) -> Diagnostic {
    match error {
        ImageError::Unsupported(error) => Diagnostic::error(Code::Unsupported, error.to_string()),
        error => damaged(error),
    }
}
