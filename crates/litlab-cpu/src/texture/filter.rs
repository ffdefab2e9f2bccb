//! Addressing and filtering within one mip level.

use litlab_frame::{Dimension, Filter, Wrap};

use super::view::{Image, View};
use super::{FRACTION_BITS, FRACTION_ONE, cube, fraction};
use crate::format::Color;
use crate::shader::{Operand, SampleInstr, SampleLevel};
use crate::simd::*;

/// Where each lane samples.
#[derive(Clone, Copy)]
pub struct Point<S: Simd> {
    /// For [`Taps::Fetch`], the bits of integers.
    pub coordinates: [Floats<S>; 3],
    /// The layer or face.
    pub slice: Ints<S>,
    pub reference: Floats<S>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taps {
    Fetch,
    Nearest,
    Linear,
    Gather(u8),
}

/// What all lanes and levels of one sample instruction share.
pub struct Filtering<'a> {
    pub view: &'a View<'a>,
    pub taps: Taps,
    wrap: [Wrap; 3],
    offset: [i8; 3],
    compares: bool,
    /// A bit for each channel that is read.
    channels: u32,
}

/// The two texels that a linear filter reads along one axis, and the weight of the second.
struct Pair<S: Simd> {
    low: Ints<S>,
    high: Ints<S>,
    weight: Floats<S>,
}

impl<'a> Filtering<'a> {
    #[inline(always)]
    pub fn new(instr: &SampleInstr, view: &'a View<'a>) -> Self {
        let taps = match instr.level {
            SampleLevel::Fetch(_) => Taps::Fetch,
            SampleLevel::Gather(channel) => Taps::Gather(channel),
            _ if view.sampler.filter == Filter::Point => Taps::Nearest,
            _ => Taps::Linear,
        };
        let compares = instr.reference.is_some();
        let read = (0..4).map(|channel| u32::from(instr.to[channel] != Operand::NONE) << channel).sum();
        let wrap = if view.dimension == Dimension::Cube { [Wrap::Clamp; 3] } else { view.sampler.wrap };
        Self { view, taps, wrap, offset: instr.offset, compares, channels: if compares { 1 } else { read } }
    }

    #[inline(never)]
    pub fn level<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>) -> Color<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let color = match self.taps {
                    Taps::Gather(channel) => return self.gather(simd, image, point, channel.into()),
                    Taps::Fetch | Taps::Nearest => self.single(simd, image, point),
                    Taps::Linear => self.linear(simd, image, point),
                };
                if self.compares { [color[0]; 4] } else { color }
            },
        )
    }

    /// A coordinate folded into the texture, in texels.
    #[inline(always)]
    fn texels<S: Simd>(&self, image: &Image, point: &Point<S>, axis: usize) -> Floats<S> {
        let (mut u, size) = (point.coordinates[axis], image.size[axis] as f32);
        if self.offset[axis] != 0 {
            u += f32::from(self.offset[axis]) / size;
        }
        let folded = match self.wrap[axis] {
            Wrap::Repeat => u - u.floor(),
            Wrap::Clamp => u,
            Wrap::Mirror => (u - (u * 0.5).round_ties_even() * 2.0).abs(),
            Wrap::MirrorOnce => u.abs(),
        };
        saturate(folded) * size
    }

    /// Before wrapping, `low` may be -1 and `high` the size.
    #[inline(always)]
    fn unwrapped_pair<S: Simd>(&self, image: &Image, point: &Point<S>, axis: usize) -> Pair<S> {
        let fixed = round(self.texels(image, point, axis) * FRACTION_ONE as f32) - FRACTION_ONE / 2;
        Pair { low: fixed >> FRACTION_BITS, high: (fixed >> FRACTION_BITS) + 1, weight: fraction(fixed) }
    }

    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>, axis: usize) -> Pair<S> {
        let Pair { low, high, weight } = self.unwrapped_pair(image, point, axis);
        let last = image.size[axis] - 1;
        let (before, after) = if self.wrap[axis] == Wrap::Repeat { (last, 0) } else { (0, last) };
        let low = low.simd_lt(0).select(Ints::splat(simd, before), low);
        Pair { low, high: high.simd_gt(last).select(Ints::splat(simd, after), high), weight }
    }

    /// The indices of a square of texels, row after row, and the weights across and down it.
    #[inline(always)]
    fn square<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>) -> ([Ints<S>; 4], [Floats<S>; 2]) {
        if self.view.dimension == Dimension::Cube {
            let (x, y) = (self.unwrapped_pair(image, point, 0), self.unwrapped_pair(image, point, 1));
            let mut indices = [point.slice; 4];
            for (corner, index) in indices.iter_mut().enumerate() {
                let texel = [[x.low, x.high][corner % 2], [y.low, y.high][corner / 2], point.slice];
                *index = image.index(cube::cross_seams(texel, image.size[0]));
            }
            return (indices, [x.weight, y.weight]);
        }
        let (x, y) = (self.pair(simd, image, point, 0), self.pair(simd, image, point, 1));
        let (left, right, slice) = (image.column(x.low), image.column(x.high), image.slice(point.slice));
        let (top, bottom) = (image.row(y.low) + slice, image.row(y.high) + slice);
        ([top + left, top + right, bottom + left, bottom + right], [x.weight, y.weight])
    }

    #[inline(always)]
    fn single<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>) -> Color<S> {
        let dimension = self.view.dimension;
        let mut texel = [point.slice; 3];
        let mut inside = Mask::splat(simd, true);
        for (axis, texel) in texel.iter_mut().enumerate() {
            if self.taps == Taps::Fetch {
                *texel = point.coordinates[axis].bitcast::<Ints<S>>() + i32::from(self.offset[axis]);
                inside &= texel.cast_unsigned().simd_lt(image.size[axis] as u32);
            } else if axis < 2 || dimension == Dimension::D3 {
                *texel = self.texels(image, point, axis).to_int::<Ints<S>>().min(image.size[axis] - 1);
            }
        }
        let mut color = self.blend(simd, image, point, [image.index(texel)], [point.reference; 2]);
        for channel in &mut color {
            *channel = inside.select(*channel, Floats::splat(simd, 0.0));
        }
        color
    }

    #[inline(always)]
    fn linear<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>) -> Color<S> {
        if self.view.dimension == Dimension::D3 {
            return self.volume(simd, image, point);
        }
        if image.size[1..] == [1, 1] {
            let x = self.pair(simd, image, point, 0);
            return self.blend(simd, image, point, [image.column(x.low), image.column(x.high)], [x.weight; 2]);
        }
        let (indices, weights) = self.square(simd, image, point);
        self.blend(simd, image, point, indices, weights)
    }

    #[inline(always)]
    fn volume<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>) -> Color<S> {
        let z = self.pair(simd, image, point, 2);
        let flat = self.view.layers();
        let layers = Filtering { view: &flat, ..*self };
        let mut color = layers.level(simd, image, &Point { slice: z.low, ..*point });
        for (near, far) in color.iter_mut().zip(layers.level(simd, image, &Point { slice: z.high, ..*point })) {
            *near = lerp(*near, far, z.weight);
        }
        color
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, image: &Image, point: &Point<S>, channel: usize) -> Color<S> {
        let channel = if self.compares { 0 } else { channel };
        let words = read_words(image, &self.square(simd, image, point).0, image.format.word_of(channel));
        let [top_left, top_right, bottom_left, bottom_right] = self.values(simd, image, point, &words, channel);
        [bottom_left, bottom_right, top_right, top_left]
    }

    /// Reads one texel, a row of two, or a square of four, and mixes them.
    #[inline(always)]
    fn blend<S: Simd, const N: usize>(
        &self,
        simd: S,
        image: &Image,
        point: &Point<S>,
        indices: [Ints<S>; N],
        [across, down]: [Floats<S>; 2],
    ) -> Color<S> {
        let mut color = [Floats::splat(simd, 0.0); 4];
        for word in 0..image.format.words() {
            let held = [0b1111, 0b0011][image.format.words() - 1] << (2 * word);
            if self.channels & held == 0 {
                continue;
            }
            let words = read_words(image, &indices, word);
            for channel in set_bits(self.channels & held) {
                color[channel % 4] = match self.values(simd, image, point, &words, channel)[..] {
                    [a, b, c, d] => lerp(lerp(a, b, across), lerp(c, d, across), down),
                    [a, b] => lerp(a, b, across),
                    ref single => single[0],
                };
            }
        }
        color
    }

    #[inline(always)]
    fn values<S: Simd, const N: usize>(
        &self,
        simd: S,
        image: &Image,
        point: &Point<S>,
        words: &[Words<S>; N],
        channel: usize,
    ) -> [Floats<S>; N] {
        let mut values = image.format.decode(simd, words, channel);
        if self.compares {
            for value in &mut values {
                *value = point.reference.simd_ge(*value).select(Floats::splat(simd, 1.0), Floats::splat(simd, 0.0));
            }
        }
        values
    }
}

#[inline(always)]
fn read_words<S: Simd, const N: usize>(image: &Image, indices: &[Ints<S>; N], word: usize) -> [Words<S>; N] {
    let mut words = [indices[0].cast_unsigned(); N];
    for (word_read, &index) in words.iter_mut().zip(indices) {
        *word_read = gather(image.words, index + image.second_word * word as i32);
    }
    words
}
