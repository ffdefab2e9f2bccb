//! Blurring a cubemap into what a rough or a matt surface reflects of it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4};

use super::layout::{cube_from_fn, cube_place};
use super::mipmaps::Level;
use super::pixels::{Encoding, Texel, linear_to_gamma, with_color};
use super::settings::{Convolution, ResizeFilter};

/// The mip level that shaders read for full roughness: `UNITY_SPECCUBE_LOD_STEPS`.
const ROUGHEST_LEVEL: f32 = 6.0;

/// One direction of a lobe around +Z.
struct Ray {
    direction: Vec3,
    weight: f32,
    /// Of the part of the lobe that it stands for.
    solid_angle: f32,
}

/// `levels` is a whole chain of plain mip levels.
pub fn convolve<T: Texel>(levels: &mut [Level<T>], kind: Convolution, encoding: Encoding) {
    let source = levels.to_vec();
    // A blur has no detail that is worth more texels than `most`.
    let blurred = |most: usize, side: usize, lobe: &[Ray]| blur(&source, side.min(most), lobe, encoding);
    let enlarged = |faces: Level<T>, side| -> Level<T> {
        faces.into_iter().map(|face| face.resized([side; 2], ResizeFilter::Bilinear)).collect()
    };
    let mut matt = None;
    for (index, level) in levels.iter_mut().enumerate() {
        let side = level[0].width;
        let faces = match kind {
            Convolution::Diffuse if side >= 32 => matt.get_or_insert_with(|| blurred(32, side, &cosine_lobe())).clone(),
            Convolution::Diffuse => blurred(32, side, &cosine_lobe()),
            Convolution::Specular if index > 0 => blurred(256 >> index.min(5), side, &ggx_lobe(index)),
            _ => continue,
        };
        *level = enlarged(faces, side);
    }
}

fn blur<T: Texel>(source: &[Level<T>], side: usize, lobe: &[Ray], encoding: Encoding) -> Level<T> {
    // Each ray reads the level whose texels are as large as its part of the lobe, or as the result's.
    let level_of = |ray: &Ray| {
        let wanted = libm::sqrtf(4.0 * PI / 6.0 / ray.solid_angle).min(2.0 * side as f32);
        source.iter().rfind(|level| level[0].width as f32 >= wanted).unwrap_or(&source[0])
    };
    let is_gamma = encoding == Encoding::Gamma;
    let rays: Vec<_> = lobe.iter().map(|ray| (ray, level_of(ray))).collect();
    let total: f32 = lobe.iter().map(|ray| ray.weight).sum();
    cube_from_fn(side, |normal| {
        let (across, along) = normal.any_orthonormal_pair();
        let light = |&(ray, level): &(&Ray, &Level<T>)| {
            let Vec3 { x, y, z } = ray.direction;
            let (face, place) = cube_place(across * x + along * y + normal * z);
            let edge = 0.5 / level[face].width as f32;
            let place = place.clamp(Vec2::splat(edge), Vec2::splat(1.0 - edge));
            level[face].sample(place, if is_gamma { T::load_light } else { T::load }) * ray.weight
        };
        let mean = rays.iter().map(light).sum::<Vec4>() / total;
        T::store(if is_gamma { with_color(mean, linear_to_gamma) } else { mean })
    })
}

/// Directions on a golden spiral. `cosine` turns an even share from 0 to 1 into the cosine of the angle from +Z.
fn spiral(count: usize, cosine: impl Fn(f32) -> f32) -> impl Iterator<Item = Vec3> {
    const GOLDEN_TURN: f32 = 0.381_966 * TAU;
    (0..count).map(move |at| {
        let z = cosine((at as f32 + 0.5) / count as f32);
        (Vec2::from_angle(at as f32 * GOLDEN_TURN) * libm::sqrtf(1.0 - z * z)).extend(z)
    })
}

fn cosine_lobe() -> Vec<Ray> {
    const COUNT: usize = 256;
    let ray = |direction: Vec3| Ray { direction, weight: 1.0, solid_angle: PI / (direction.z * COUNT as f32) };
    spiral(COUNT, |share| libm::sqrtf(1.0 - share)).map(ray).collect()
}

/// Seen along the normal. Shaders read level 6p(1.7 - 0.7p) for a perceptual roughness p, and GGX's α is p².
fn ggx_lobe(level: usize) -> Vec<Ray> {
    let count = 8 << level.min(5);
    let perceptual = (1.7 - libm::sqrtf(1.7 * 1.7 - 2.8 * (level as f32 / ROUGHEST_LEVEL).min(1.0))) / 1.4;
    let alpha_squared = (perceptual * perceptual) * (perceptual * perceptual);
    let ray = |half: Vec3| {
        let direction = 2.0 * half.z * half - Vec3::Z;
        let falloff = half.z * half.z * (alpha_squared - 1.0) + 1.0;
        let density = alpha_squared / (4.0 * PI * falloff * falloff);
        Ray { direction, weight: direction.z, solid_angle: 1.0 / (density * count as f32) }
    };
    let halves = spiral(count, |share| libm::sqrtf((1.0 - share) / (1.0 + (alpha_squared - 1.0) * share)));
    halves.map(ray).filter(|ray| ray.weight > 0.0).collect()
}
