//! Mip levels: their filters, borders, alpha coverage and fade.

use std::f32::consts::PI;

use glam::Vec4;
use litlab_frame::Dimension;

use super::pixels::{Encoding, Picture, Taps, Texel, kernel_taps, linear_to_gamma, with_color};
use super::settings::MipStyle;

/// The slices of one level.
pub type Level<T> = Vec<Picture<T>>;

/// `top` and the levels below it.
pub fn chain<T: Texel>(top: Level<T>, dimension: Dimension, style: MipStyle, encoding: Encoding) -> Vec<Level<T>> {
    let mut levels = vec![top];
    while let Some(last) = levels.last() {
        let depth = if dimension == Dimension::D3 { (last.len() / 2).max(1) } else { last.len() };
        if last[0].size() == [1, 1] && depth == last.len() {
            break;
        }
        levels.push(match encoding {
            Encoding::Plain => halve(last, depth, style, T::load, T::store),
            Encoding::Gamma => {
                halve(last, depth, style, T::load_light, |color| T::store(with_color(color, linear_to_gamma)))
            }
        });
    }
    if let (Some(cutoff), [top, lower @ ..]) = (style.coverage_cutoff, &mut levels[..]) {
        let share = alphas(top).filter(|&alpha| alpha >= cutoff).count() as f64 / alphas(top).count() as f64;
        lower.iter_mut().for_each(|level| keep_coverage(level, cutoff, share));
    }
    levels
}

/// Towards grey, which is also the flat normal. Alpha stays.
pub fn fade<T: Texel>(levels: &mut [Level<T>], [start, end]: [usize; 2]) {
    for (index, level) in levels.iter_mut().enumerate().skip(start.max(1)) {
        let share = if index < end { (index - start) as f32 / (end - start) as f32 } else { 1.0 };
        level.iter_mut().for_each(|slice| slice.recolor(|color| color.lerp(Vec4::splat(0.5), share).with_w(color.w)));
    }
}

fn alphas<T: Texel>(level: &Level<T>) -> impl Iterator<Item = f32> {
    level.iter().flat_map(|slice| &slice.texels).map(|texel| texel.load().w)
}

/// Scales alpha so that `share` of the texels pass the test.
fn keep_coverage<T: Texel>(level: &mut Level<T>, cutoff: f32, share: f64) {
    let mut alphas: Vec<f32> = alphas(level).collect();
    let Some(last) = ((alphas.len() as f64 * share).round() as usize).checked_sub(1) else { return };
    let (_, &mut least_passing, failing) = alphas.select_nth_unstable_by(last, |a, b| b.total_cmp(a));
    // Any threshold between the two would do, and one at the cutoff itself changes nothing.
    let most_failing = failing.iter().copied().filter(|&alpha| alpha < least_passing).fold(0.0, f32::max);
    if least_passing > 0.0 && (cutoff <= most_failing || least_passing < cutoff) {
        let scale = cutoff / least_passing.midpoint(most_failing);
        level.iter_mut().for_each(|slice| slice.recolor(|color| color.with_w((color.w * scale).min(1.0))));
    }
}

/// The result has `depth` slices: as many, or half as many.
fn halve<T: Texel>(
    slices: &[Picture<T>],
    depth: usize,
    style: MipStyle,
    load: impl Fn(T) -> Vec4,
    store: impl Fn(Vec4) -> T,
) -> Level<T> {
    let size = slices[0].size();
    let is_kaiser = style.kaiser && size.iter().all(|side| side % 2 == 0);
    let taps = size.map(|from| {
        let mut taps = if is_kaiser { kernel_taps(from, from / 2, kaiser) } else { box_taps(from) };
        if style.keeps_border
            && let [first, .., last] = &mut taps[..]
        {
            (*first, *last) = (vec![(0, 1.0)], vec![(from - 1, 1.0)]);
        }
        taps
    });
    let smaller: Vec<_> = slices.iter().map(|slice| slice.filtered(&taps, &load, &store)).collect();
    if depth == slices.len() {
        return smaller;
    }
    let mix = |taps: &Taps| {
        let texel = |x, y| store(taps.iter().map(|&(z, weight)| load(smaller[z].at(x, y)) * weight).sum());
        Picture::from_fn(smaller[0].size(), texel)
    };
    box_taps(slices.len()).iter().map(mix).collect()
}

/// A sinc in a Kaiser window of radius 2 and α = 4, up to a factor. Halving never asks for `x` = 0.
fn kaiser(x: f32) -> f32 {
    // The series of the Bessel function I₀, at 4 √(1 - (x/2)²).
    let quarter_square = 4.0 - x * x;
    let window = (1..12).rev().fold(1.0, |sum, term| 1.0 + sum * quarter_square / (term * term) as f32);
    libm::sinf(PI * x) / x * window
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
