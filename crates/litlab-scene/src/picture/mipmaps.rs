//! Mip levels, made with a box filter.

use std::sync::LazyLock;

use glam::Vec4;
use litlab_frame::Dimension;
use litlab_frame::color::{from_byte, linear_to_srgb, srgb_to_linear, to_byte};

use super::pixels::{Picture, Taps, Texel};

/// The level after `slices`, unless that is the last. With `decode_srgb`, light is averaged instead of bytes.
pub fn next<T: Texel>(slices: &[Picture<T>], dimension: Dimension, decode_srgb: bool) -> Option<Vec<Picture<T>>> {
    let halves_depth = dimension == Dimension::D3 && slices.len() > 1;
    if slices[0].size() == [1, 1] && !halves_depth {
        return None;
    }
    Some(if decode_srgb {
        static LINEAR: LazyLock<[f32; 256]> =
            LazyLock::new(|| std::array::from_fn(|at| srgb_to_linear(from_byte(at as u8))));
        let linear = &*LINEAR;
        let load = |texel: T| with_color(texel.load(), |encoded| linear[usize::from(to_byte(encoded))]);
        halve(slices, halves_depth, load, |color| T::store(with_color(color, linear_to_srgb)))
    } else {
        halve(slices, halves_depth, T::load, T::store)
    })
}

fn with_color(color: Vec4, convert: impl Fn(f32) -> f32) -> Vec4 {
    Vec4::new(convert(color.x), convert(color.y), convert(color.z), color.w)
}

fn halve<T: Texel>(
    slices: &[Picture<T>],
    halves_depth: bool,
    load: impl Fn(T) -> Vec4,
    store: impl Fn(Vec4) -> T,
) -> Vec<Picture<T>> {
    let taps = slices[0].size().map(box_taps);
    let smaller: Vec<_> = slices.iter().map(|slice| slice.filtered(&taps, &load, &store)).collect();
    if !halves_depth {
        return smaller;
    }
    let mix = |taps: &Taps| {
        let texel = |x, y| store(taps.iter().map(|&(z, weight)| load(smaller[z].at(x, y)) * weight).sum());
        Picture::from_fn(smaller[0].size(), texel)
    };
    box_taps(slices.len()).iter().map(mix).collect()
}

/// Each old texel counts by how much of it the new one covers, so that odd sizes lose nothing.
fn box_taps(from: usize) -> Vec<Taps> {
    let to = (from / 2).max(1);
    let taps = |at: usize| {
        // In units of 1/`to` of an old texel.
        let (start, end) = (at * from, (at + 1) * from);
        let covered = |old: usize| end.min((old + 1) * to) - start.max(old * to);
        (start / to..end.div_ceil(to)).map(|old| (old, covered(old) as f32 / from as f32)).collect()
    };
    (0..to).map(taps).collect()
}
