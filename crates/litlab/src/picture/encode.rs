//! PNG and EXR files.

use std::io::Cursor;

use exr::prelude::{AnyChannel, AnyChannels, FlatSamples, Image, WritableImage};

use crate::{Alpha, Error, Picture};

pub fn png(picture: &Picture, alpha: Alpha) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut writer = png_encoder(&mut file, picture.size(), alpha).write_header().map_err(unencodable)?;
    writer.write_image_data(&png_samples(picture, alpha)).map_err(unencodable)?;
    writer.finish().map_err(unencodable)?;
    Ok(file)
}

pub fn png_encoder(file: &mut Vec<u8>, [width, height]: [u32; 2], alpha: Alpha) -> png::Encoder<'_, &mut Vec<u8>> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(if alpha == Alpha::Keep { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder.set_compression(png::Compression::Fast);
    encoder
}

pub fn png_samples(picture: &Picture, alpha: Alpha) -> Vec<u8> {
    let pixels = picture.to_rgba8();
    match alpha {
        Alpha::Keep => pixels.into_flattened(),
        Alpha::Opaque => pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>().into_flattened(),
    }
}

pub fn exr(picture: &Picture, alpha: Alpha) -> Result<Vec<u8>, Error> {
    let pixels = picture.to_floats();
    let channel = |&(name, at): &(&str, usize)| {
        AnyChannel::new(name, FlatSamples::F32(pixels.iter().map(|pixel| pixel[at]).collect()))
    };
    // The format wants them in the order of their names.
    let names = &[("A", 3), ("B", 2), ("G", 1), ("R", 0)][usize::from(alpha == Alpha::Opaque)..];
    let [width, height] = picture.size().map(|side| side as usize);
    let image = Image::from_channels((width, height), AnyChannels { list: names.iter().map(channel).collect() });
    let mut file = Cursor::new(Vec::new());
    image.write().to_buffered(&mut file).map_err(unencodable)?;
    Ok(file.into_inner())
}

pub fn unencodable(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("cannot encode the picture: {cause}"))
}
