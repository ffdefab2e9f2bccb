//! Textures whose texels are stored in a serialized file, such as a `.cubemap`.

use std::sync::Arc;

use half::f16;
use litlab_frame::{Dimension, Texels};
use litlab_scene::limits::check_texture_size;
use litlab_scene::{Result, Texture, invalid_asset};

use super::{texture_settings, unsupported};
use crate::serialized::{Object, Value, class};

pub const CLASSES: [i32; 4] = [class::TEXTURE_2D, class::CUBEMAP, class::TEXTURE_3D, class::TEXTURE_2D_ARRAY];

/// The type of a texel's channels, and their order.
#[derive(Clone, Copy)]
struct Format(Channel, &'static str);

#[derive(Clone, Copy)]
enum Channel {
    Byte,
    Short,
    Half,
    Float,
}

pub fn read(object: &Object) -> Result<Texture> {
    let fields = &object.fields;
    let (dimension, slices) = match object.class {
        class::CUBEMAP => (Dimension::Cube, 6),
        class::TEXTURE_3D => (Dimension::D3, fields["m_Depth"].count()),
        class::TEXTURE_2D_ARRAY => (Dimension::D2Array, fields["m_Depth"].count()),
        _ => (Dimension::D2, 1),
    };
    let (width, height) = (fields["m_Width"].count(), fields["m_Height"].count());
    if width.min(height).min(slices) == 0 || (dimension == Dimension::Cube && width != height) {
        return Err(invalid_asset(format!("a texture cannot be {width}x{height}x{slices} texels")));
    }
    check_texture_size(width, height, slices)?;
    let mut data =
        litlab_frame::Texture { dimension, size: [width, height, slices].map(|side| side as u32), levels: Vec::new() };
    let longest = width.max(height).max(if dimension == Dimension::D3 { slices } else { 1 });
    let all_levels = longest.ilog2() as usize + 1;
    let levels =
        if fields["m_MipMap"].flag_or(false) { all_levels } else { fields["m_MipCount"].count().clamp(1, all_levels) };
    data.levels = split(&fields["image data"].bytes(), &data, levels, format(fields)?)?;
    let (sampler, srgb) =
        (texture_settings::sampler(&fields["m_TextureSettings"]), fields["m_ColorSpace"].flag_or(false));
    let srgb = srgb && matches!(data.levels[0], Texels::Rgba8(_));
    Ok(Texture::new(fields["m_Name"].text(), Arc::new(data), sampler, srgb))
}

/// Each face or layer is stored with all its levels; a volume is stored level by level.
fn split(bytes: &[u8], shape: &litlab_frame::Texture, levels: usize, format: Format) -> Result<Vec<Texels>> {
    let images = if shape.dimension == Dimension::D3 { 1 } else { shape.size[2] as usize };
    let image_length = bytes.len() / images;
    let mut start = 0;
    let level = |level: usize| {
        let length =
            shape.level_size(level).map(|side| side as usize).iter().product::<usize>() / images * format.length();
        let within = start..start + length;
        start = within.end;
        if within.end > image_length {
            return Err(invalid_asset("it holds too few texels for its size"));
        }
        let parts = bytes.chunks_exact(image_length).take(images).map(|image| &image[within.clone()]);
        Ok(format.texels(parts.flat_map(|part| part.chunks_exact(format.length()))))
    };
    (0..levels).map(level).collect()
}

/// From Unity's `TextureFormat`, or for volumes and arrays since Unity 2019 its `GraphicsFormat`.
fn format(fields: &Value) -> Result<Format> {
    use Channel::{Byte, Float, Half, Short};
    let number = fields["m_TextureFormat"].or(&fields["m_Format"]).count();
    let is_graphics_format = fields["m_TextureFormat"].is_null() && comes_before(fields, "m_Format", "m_Width");
    Ok(match (is_graphics_format, number) {
        (false, 1) | (true, 54) => Format(Byte, "a"),
        (false, 63) | (true, 1 | 5) => Format(Byte, "r"),
        (false, 62) | (true, 2 | 6) => Format(Byte, "rg"),
        (false, 3) | (true, 3 | 7) => Format(Byte, "rgb"),
        (false, 4) | (true, 4 | 8) => Format(Byte, "rgba"),
        (false, 5) | (true, 87 | 88) => Format(Byte, "argb"),
        (false, 14) | (true, 57 | 59) => Format(Byte, "bgra"),
        (false, 9) | (true, 21) => Format(Short, "r"),
        (false, 72) | (true, 22) => Format(Short, "rg"),
        (false, 73) | (true, 23) => Format(Short, "rgb"),
        (false, 74) | (true, 24) => Format(Short, "rgba"),
        (false, 15) | (true, 45) => Format(Half, "r"),
        (false, 16) | (true, 46) => Format(Half, "rg"),
        (false, 17) | (true, 48) => Format(Half, "rgba"),
        (false, 18) | (true, 49) => Format(Float, "r"),
        (false, 19) | (true, 50) => Format(Float, "rg"),
        (false, 20) | (true, 52) => Format(Float, "rgba"),
        _ => return Err(unsupported(format!("litlab does not read compressed or packed texels (format {number})"))),
    })
}

/// Binary files do not state a class's version, but the order of its fields tells.
fn comes_before(fields: &Value, first: &str, second: &str) -> bool {
    let position = |wanted: &str| fields.fields().iter().position(|(name, _)| **name == *wanted);
    position(first) < position(second)
}

impl Format {
    fn length(self) -> usize {
        let bytes = match self.0 {
            Channel::Byte => 1,
            Channel::Short | Channel::Half => 2,
            Channel::Float => 4,
        };
        bytes * self.1.len()
    }

    fn texels<'a>(self, texels: impl Iterator<Item = &'a [u8]>) -> Texels {
        let Self(channel, order) = self;
        let places = ['r', 'g', 'b', 'a'].map(|name| order.find(name));
        let half = |texel: &[u8], at: usize| match channel {
            Channel::Float => f16::from_f32(f32::from_le_bytes(texel.as_chunks().0[at])),
            _ => f16::from_le_bytes(texel.as_chunks().0[at]),
        };
        match channel {
            Channel::Byte => Texels::Rgba8(texels.map(|texel| arranged(places, [0, 255], |at| texel[at])).collect()),
            Channel::Short => {
                let short = |texel: &[u8], at: usize| u16::from_le_bytes(texel.as_chunks().0[at]);
                Texels::Rgba16(texels.map(|texel| arranged(places, [0, u16::MAX], |at| short(texel, at))).collect())
            }
            _ => Texels::Rgba16Float(
                texels.map(|texel| arranged(places, [f16::ZERO, f16::ONE], |at| half(texel, at))).collect(),
            ),
        }
    }
}

/// Missing colours are zero, and a missing alpha is one.
fn arranged<T: Copy>(places: [Option<usize>; 4], [zero, one]: [T; 2], read: impl Fn(usize) -> T) -> [T; 4] {
    std::array::from_fn(|channel| places[channel].map_or(if channel == 3 { one } else { zero }, &read))
}
