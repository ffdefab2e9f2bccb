//! What the importer does to channels: alpha from grey, colour under transparency, swizzles and normal maps.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};
use litlab_frame::Wrap;

use super::pixels::{Picture, Texel, linear_to_gamma, with_color};
use super::settings::{AlphaSource, Channel, ImportSettings, StoredChannels, TextureKind};

/// How many texels white stands above black at a bumpiness of 1. Unity does not document its factor.
const HEIGHT_IN_TEXELS: f32 = 40.0;

/// As `Color.grayscale`.
fn gray(color: Vec4) -> f32 {
    color.truncate().dot(Vec3::new(0.299, 0.587, 0.114))
}

pub fn set_alpha<T: Texel>(slices: &mut [Picture<T>], source: AlphaSource) {
    let is_opaque = || slices.iter().flat_map(|slice| &slice.texels).all(|texel| texel.load().w == 1.0);
    let alpha: fn(Vec4) -> f32 = match source {
        AlphaSource::Opaque => |_| 1.0,
        AlphaSource::Gray => gray,
        AlphaSource::InputOrGray if is_opaque() => gray,
        AlphaSource::Input | AlphaSource::InputOrGray => return,
    };
    slices.iter_mut().for_each(|slice| slice.recolor(|color| color.with_w(alpha(color))));
}

/// Gives each wholly transparent texel the colour of the nearest other one.
pub fn spread_colors<T: Texel>(picture: &mut Picture<T>) {
    let (width, count) = (picture.width, picture.texels.len());
    let neighbours = |at: usize| {
        let (left, right) =
            ((!at.is_multiple_of(width)).then(|| at - 1), Some(at + 1).filter(|next| !next.is_multiple_of(width)));
        [left, right, at.checked_sub(width), Some(at + width).filter(|below| *below < count)].into_iter().flatten()
    };
    let mut has_color: Vec<bool> = picture.texels.iter().map(|texel| texel.load().w > 0.0).collect();
    let is_on_edge = |at: &usize| has_color[*at] && neighbours(*at).any(|next| !has_color[next]);
    let mut edge: VecDeque<usize> = (0..count).filter(is_on_edge).collect();
    while let Some(at) = edge.pop_front() {
        for next in neighbours(at) {
            if !std::mem::replace(&mut has_color[next], true) {
                picture.texels[next] = T::store(picture.texels[at].load().with_w(0.0));
                edge.push_back(next);
            }
        }
    }
}

pub fn encode_to_gamma<T: Texel>(picture: &mut Picture<T>) {
    picture.recolor(|color| with_color(color, linear_to_gamma));
}

pub fn swizzle<T: Texel>(picture: &mut Picture<T>, channels: [Channel; 4]) {
    let pick = |color: Vec4, channel| match channel {
        Channel::Of(index) => color[index],
        Channel::OneMinus(index) => 1.0 - color[index],
        Channel::Zero => 0.0,
        Channel::One => 1.0,
    };
    if channels != Channel::UNCHANGED {
        picture.recolor(|color| channels.map(|channel| pick(color, channel)).into());
    }
}

/// Turns heights into normals, and flips their green.
pub fn make_normals<T: Texel>(picture: &mut Picture<T>, settings: &ImportSettings) {
    if let TextureKind::NormalMapFromHeight { bumpiness, smooth } = settings.kind {
        let across: &[_] = if smooth { &[(-1, 0.25), (0, 0.5), (1, 0.25)] } else { &[(0, 1.0)] };
        *picture = normals_from_height(picture, bumpiness * HEIGHT_IN_TEXELS, across, settings.sampler.wrap);
    }
    if settings.flip_green && settings.kind != TextureKind::Color {
        picture.recolor(|color| color.with_y(1.0 - color.y));
    }
}

/// From the picture's channels to those that a shader reads.
pub fn stored(settings: &ImportSettings) -> [Channel; 4] {
    use Channel::{Of, One, Zero};
    match settings.stored {
        StoredChannels::Rg => [Of(0), Of(1), Zero, One],
        _ if settings.kind != TextureKind::Color => [One, Of(1), Of(1), Of(0)],
        StoredChannels::Rgba => Channel::UNCHANGED,
        StoredChannels::Rgb => [Of(0), Of(1), Of(2), One],
        StoredChannels::Red => [Of(0), Zero, Zero, One],
        StoredChannels::Alpha => [Zero, Zero, Zero, Of(3)],
    }
}

/// A slope is the mean of those of the lines `across` it, each with its offset and weight.
fn normals_from_height<T: Texel>(
    heights: &Picture<T>,
    scale: f32,
    across: &[(isize, f32)],
    wrap: [Wrap; 3],
) -> Picture<T> {
    let step = |from: usize, by: isize, axis: usize| {
        let (to, side) = (from as isize + by, heights.size()[axis] as isize);
        (if wrap[axis] == Wrap::Repeat { to.rem_euclid(side) } else { to.clamp(0, side - 1) }) as usize
    };
    Picture::from_fn(heights.size(), |x, y| {
        let height = |right, down| gray(heights.at(step(x, right, 0), step(y, down, 1)).load()) * scale;
        let mut normal = Vec3::Z;
        for &(aside, weight) in across {
            normal.x -= (height(1, aside) - height(-1, aside)) / 2.0 * weight;
            normal.y -= (height(aside, -1) - height(aside, 1)) / 2.0 * weight;
        }
        T::store((normal.normalize() * 0.5 + 0.5).extend(1.0))
    })
}
