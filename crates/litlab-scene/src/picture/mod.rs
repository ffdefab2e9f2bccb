//! Picture files, imported as textures.

mod channels;
mod decode;
mod layout;
mod mipmaps;
mod pixels;
mod psd;
pub mod settings;

use std::path::PathBuf;
use std::sync::Arc;

use litlab_frame::Dimension;

use self::decode::Decoded;
use self::pixels::{Picture, Texel};
use self::settings::{AlphaSource, ImportSettings, TextureKind};
use crate::assets::about;
use crate::error::invalid_asset;
use crate::limits::check_texture_size;
use crate::paths::{extension, stem};
use crate::{Assets, Result, Texture, TextureSource};

pub(crate) fn import(assets: &mut Assets, files: &[PathBuf], settings: &ImportSettings) -> Result<Texture> {
    let first = files.first().ok_or_else(|| invalid_asset("a texture needs at least one picture"))?;
    let (mut bytes, mut halves) = (Vec::new(), Vec::new());
    for path in files {
        let decoded = decode::decode(&assets.read(path)?, &extension(path), files.len());
        match decoded.map_err(|error| about(path, error))? {
            Decoded::Bytes(picture) => bytes.push(picture),
            Decoded::Halves(picture) => halves.push(picture),
        }
    }
    if settings.hdr_to_gamma && settings.srgb && settings.kind == TextureKind::Color {
        halves.iter_mut().for_each(channels::encode_to_gamma);
    }
    let srgb = settings.srgb && settings.kind == TextureKind::Color && halves.is_empty();
    let picture_size = bytes.first().map(Picture::size).or(halves.first().map(Picture::size)).unwrap_or_default();
    let data = match (bytes.is_empty(), halves.is_empty()) {
        (_, true) => build(bytes, settings, srgb),
        (true, _) => build(halves, settings, srgb),
        _ => Err(invalid_asset("the pictures of one texture must all be HDR, or none of them")),
    };
    let data = Arc::new(data.map_err(|error| about(first, error))?);
    let source = Some(Arc::new(TextureSource { files: files.to_vec(), settings: settings.clone(), picture_size }));
    Ok(Texture { source, ..Texture::new(stem(first), data, settings.sampler, srgb) })
}

fn build<T: Texel>(pictures: Vec<Picture<T>>, settings: &ImportSettings, srgb: bool) -> Result<litlab_frame::Texture> {
    let dimension = settings.shape.dimension();
    let mut slices = layout::slices(pictures, settings.shape)?;
    if settings.alpha_is_transparency && settings.alpha == AlphaSource::Input {
        slices.iter_mut().for_each(channels::spread_colors);
    }
    let [width, height] = imported_size(slices[0].size(), settings);
    check_texture_size(width, height, slices.len())?;
    let mut slices: Vec<_> = slices.into_iter().map(|slice| slice.resized([width, height])).collect();
    channels::set_alpha(&mut slices, settings.alpha);
    for slice in &mut slices {
        channels::pack_normals(slice, settings.kind, settings.sampler.wrap);
        if dimension != Dimension::Cube {
            slice.flip_rows();
        }
    }
    let size = [width, height, slices.len()].map(|extent| extent as u32);
    let mut levels = vec![slices];
    while settings.mipmaps
        && let Some(level) =
            levels.last().and_then(|last| mipmaps::next(last, dimension, srgb && settings.linear_mipmaps))
    {
        levels.push(level);
    }
    Ok(litlab_frame::Texture { dimension, size, levels: levels.into_iter().map(pixels::join).collect() })
}

fn imported_size(size: [usize; 2], settings: &ImportSettings) -> [usize; 2] {
    let size = size.map(|side| settings.non_power_of_two.apply(side));
    let (longest, most) = (size[0].max(size[1]), settings.max_size as usize);
    if longest <= most { size } else { size.map(|side| ((side * most + longest / 2) / longest).max(1)) }
}
