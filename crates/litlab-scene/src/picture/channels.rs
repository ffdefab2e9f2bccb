//! What the importer does to channels: alpha from grey, and normal maps.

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
