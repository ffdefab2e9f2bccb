//! OpenEXR files, whose channels may have any names.

use std::io::Cursor;

use exr::meta::header::Header;
use exr::prelude::{ReadChannels, ReadLayers, ReadSpecificChannel};
use half::f16;
use litlab_source::Diagnostic;

use super::decode::{CheckSize, cannot_read, damaged};
use super::pixels::{Picture, Texel};
use crate::Result;

/// The channels of a file that make a texture.
struct Choice<'a> {
    part: &'a Header,
    /// Empty, or a layer's name and a dot.
    layer: String,
    /// Where each goes, and its name. One alone makes a grey picture.
    colors: Vec<(usize, String)>,
}

pub fn decode(bytes: &[u8], check_size: CheckSize) -> Result<Picture<[f16; 4]>> {
    let chunks = exr::block::read(Cursor::new(bytes), false).map_err(explain)?;
    let headers = chunks.headers().to_vec();
    let Choice { part, layer, colors } = choose(&headers)?;
    let (window, data_size) = (part.shared_attributes.display_window, part.layer_size);
    let size = [window.size.width(), window.size.height()];
    check_size(size[0], size[1])?;
    check_size(data_size.width(), data_size.height())?;
    let shift = [
        i64::from(part.own_attributes.layer_position.x()) - i64::from(window.position.x()),
        i64::from(part.own_attributes.layer_position.y()) - i64::from(window.position.y()),
    ];
    // The reader wants four different names, whether or not the file has them.
    let name = |at: usize| colors.get(at).map_or_else(|| format!("\t{at}"), |(_, name)| name.clone());
    let has_alpha = names(part).any(|name| name == format!("{layer}A")) && name(0) != format!("{layer}A");
    let alpha = if has_alpha { format!("{layer}A") } else { name(3) };
    let text =
        |name: String| exr::prelude::Text::from_bytes_unchecked(name.chars().map(|letter| letter as u8).collect());
    let is_gray = colors.len() == 1;
    let blank = |_, _: &_| Picture::from_fn(size, |_, _| Texel::store(glam::Vec4::W * f32::from(!has_alpha)));
    let places: Vec<usize> = colors.iter().map(|&(channel, _)| channel).collect();
    let put =
        move |picture: &mut Picture<[f16; 4]>, at: exr::math::Vec2<usize>, (a, b, c, alpha): (f32, f32, f32, f32)| {
            let mut color = glam::Vec3::splat(if is_gray { a } else { 0.0 });
            places.iter().zip([a, b, c]).for_each(|(&channel, value)| color[channel] = value);
            let [x, y] = [at.x() as i64 + shift[0], at.y() as i64 + shift[1]].map(|at| at as usize);
            if x < size[0] && y < size[1] {
                picture.texels[y * size[0] + x] = Texel::store(color.extend(alpha));
            }
        };
    let channels = exr::prelude::read().no_deep_data().largest_resolution_level().specific_channels();
    let channels = channels
        .required(text(name(0)))
        .optional(text(name(1)), 0.0)
        .optional(text(name(2)), 0.0)
        .optional(text(alpha), 1.0);
    let image = channels.collect_pixels(blank, put).first_valid_layer().all_attributes().from_chunks(chunks);
    Ok(image.map_err(explain)?.layer_data.channel_data.pixels)
}

fn names(part: &Header) -> impl Iterator<Item = String> {
    part.channels.list.iter().map(|channel| channel.name.to_string())
}

/// Colour comes before anything else, and a channel outside any layer or in the finished picture's before the others.
fn choose(parts: &[Header]) -> Result<Choice<'_>> {
    let split = |name: &str| {
        let (layer, own) = name.split_at(name.rfind('.').map_or(0, |dot| dot + 1));
        (layer.to_owned(), own.to_owned())
    };
    let rank = |(_, (layer, own)): &(_, (String, String))| {
        let kind = match own.as_str() {
            "R" | "G" | "B" => 0,
            "Y" => 1,
            "A" => 3,
            _ => 2,
        };
        (kind, !layer.is_empty(), !layer.ends_with("Combined."))
    };
    let flat = parts.iter().filter(|part| !part.deep);
    let channels = flat.flat_map(|part| names(part).map(move |name| (part, split(&name))));
    let (part, (layer, best)) = channels.min_by_key(rank).ok_or_else(|| cannot_read("EXR files with deep data"))?;
    let has = |own: &str| names(part).any(|name| name.strip_prefix(&layer) == Some(own));
    let wanted = match best.as_str() {
        "Y" if has("RY") => return Err(cannot_read("EXR files that hold luminance and chroma")),
        "R" | "G" | "B" => vec!["R", "G", "B"],
        "Y" if has("X") && has("Z") => vec!["X", "Y", "Z"],
        other => vec![other],
    };
    let present = wanted.into_iter().enumerate().filter(|(_, own)| has(own));
    let colors = present.map(|(channel, own)| (channel, format!("{layer}{own}"))).collect();
    Ok(Choice { part, layer, colors })
}

fn explain(error: exr::error::Error) -> Diagnostic {
    match error {
        exr::error::Error::NotSupported(what) => cannot_read(format!("this kind of EXR file ({what})")),
        error => damaged(error),
    }
}
