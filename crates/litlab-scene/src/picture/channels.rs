//! What the importer does to channels: alpha from grey, colour under transparency, and normal maps.

use std::collections::VecDeque;

use glam::{Vec3, Vec4};
use litlab_frame::Wrap;
use litlab_frame::color::linear_to_srgb;

use super::pixels::{Picture, Texel};
use super::settings::{AlphaSource, TextureKind};

/// How many texels white stands above black at a bumpiness of 1. Unity does not document its factor.
const HEIGHT_IN_TEXELS: f32 = 40.0;

/// As `Color.grayscale`.
fn gray(color: Vec4) -> f32 {
    color.truncate().dot(Vec3::new(0.299, 0.587, 0.114))
}

fn recolor<T: Texel>(picture: &mut Picture<T>, change: impl Fn(Vec4) -> Vec4) {
    picture.texels.iter_mut().for_each(|texel| *texel = T::store(change(texel.load())));
}

pub fn set_alpha<T: Texel>(slices: &mut [Picture<T>], source: AlphaSource) {
    let is_opaque = || slices.iter().flat_map(|slice| &slice.texels).all(|texel| texel.load().w == 1.0);
    let alpha: fn(Vec4) -> f32 = match source {
        AlphaSource::Opaque => |_| 1.0,
        AlphaSource::Gray => gray,
        AlphaSource::InputOrGray if is_opaque() => gray,
        AlphaSource::Input | AlphaSource::InputOrGray => return,
    };
    slices.iter_mut().for_each(|slice| recolor(slice, |color| color.with_w(alpha(color))));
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
    let encode = |linear: f32| if linear < 1.0 { linear_to_srgb(linear) } else { libm::powf(linear, 1.0 / 2.2) };
    recolor(picture, |color| color.truncate().map(encode).extend(color.w));
}

pub fn pack_normals<T: Texel>(picture: &mut Picture<T>, kind: TextureKind, wrap: [Wrap; 3]) {
    match kind {
        TextureKind::Color => return,
        TextureKind::NormalMap => {}
        TextureKind::NormalMapFromHeight { bumpiness, smooth } => {
            *picture = normals_from_height(picture, bumpiness * HEIGHT_IN_TEXELS, smooth, wrap);
        }
    }
    recolor(picture, |color| Vec4::new(1.0, color.y, color.y, color.x));
}

fn normals_from_height<T: Texel>(heights: &Picture<T>, scale: f32, smooth: bool, wrap: [Wrap; 3]) -> Picture<T> {
    let step = |from: usize, by: isize, axis: usize| {
        let (to, side) = (from as isize + by, heights.size()[axis] as isize);
        (if wrap[axis] == Wrap::Repeat { to.rem_euclid(side) } else { to.clamp(0, side - 1) }) as usize
    };
    let across: &[(isize, f32)] = if smooth { &[(-1, 0.25), (0, 0.5), (1, 0.25)] } else { &[(0, 1.0)] };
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
