//! From the samples of a TIFF or PSD file to texels. As in Unity, the first channel after the colours is alpha,
//! whatever the file calls it, and the colours are never divided by it.

use glam::Vec4;
use litlab_frame::color::from_byte;

use super::decode::{Decoded, cannot_read, cut_short};
use super::pixels::{Picture, Texel};
use crate::Result;

/// Row after row, from the top.
pub enum Samples {
    /// With this many bits each, up to 8, the first in a byte's high bits. Each row starts a new byte.
    Packed(Vec<u8>, usize),
    Shorts(Vec<u16>),
    Floats(Vec<f32>),
}

/// What a pixel's first samples mean.
pub enum Colors {
    Gray,
    /// Zero is white.
    Ink,
    Rgb,
    /// Zero is no ink.
    Cmyk,
    /// As in JPEG.
    YCbCr,
    Palette(Vec<[u8; 3]>),
}

pub struct Raster {
    pub size: [usize; 2],
    /// The size of the tiles that are stored one after another, which may overhang the picture.
    pub tile: [usize; 2],
    pub channels: usize,
    /// Whether each channel is a picture of its own, or the samples of a pixel lie together.
    pub is_planar: bool,
    pub samples: Samples,
    pub colors: Colors,
}

impl Colors {
    pub fn channels(&self) -> usize {
        match self {
            Self::Gray | Self::Ink | Self::Palette(_) => 1,
            Self::Rgb | Self::YCbCr => 3,
            Self::Cmyk => 4,
        }
    }

    fn rgb(&self, raw: impl Fn(usize) -> f32, most: f32) -> [f32; 3] {
        match self {
            Self::Gray => [raw(0) / most; 3],
            Self::Ink => [1.0 - raw(0) / most; 3],
            Self::Rgb => [0, 1, 2].map(|channel| raw(channel) / most),
            Self::Cmyk => [0, 1, 2].map(|ink| {
                let level = (most - raw(ink)) * (1.0 - raw(3) / most);
                (if most > 1.0 { level.floor() } else { level }) / most
            }),
            Self::YCbCr => {
                let (luma, [blue, red]) = (raw(0) / most, [1, 2].map(|at| (raw(at) - (most + 1.0) / 2.0) / most));
                [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue]
            }
            Self::Palette(colors) => colors.get(raw(0) as usize).copied().unwrap_or_default().map(from_byte),
        }
    }
}

impl Raster {
    pub fn decode(&self) -> Result<Decoded> {
        if self.channels < self.colors.channels() {
            return Err(cut_short());
        }
        match &self.samples {
            Samples::Packed(bytes, bits @ (1 | 2 | 4 | 8)) => {
                let (most, row_bytes) = ((1 << bits) - 1, (self.row_samples() * bits).div_ceil(8));
                let sample = |row: usize, at: usize| {
                    let byte = bytes[row * row_bytes + at * bits / 8];
                    f32::from(byte >> (8 - bits - at * bits % 8) & most as u8)
                };
                self.picture(bytes.len() / row_bytes, most as f32, sample).map(Decoded::Bytes)
            }
            Samples::Packed(_, bits) => Err(cannot_read(format!("pictures with {bits} bits in a channel"))),
            Samples::Shorts(shorts) => self.plain_picture(shorts, 65_535.0).map(Decoded::Shorts),
            Samples::Floats(floats) => self.plain_picture(floats, 1.0).map(Decoded::Halves),
        }
    }

    fn row_samples(&self) -> usize {
        self.tile[0] * if self.is_planar { 1 } else { self.channels }
    }

    fn plain_picture<T: Texel>(&self, samples: &[impl Copy + Into<f32>], most: f32) -> Result<Picture<T>> {
        let row_samples = self.row_samples();
        self.picture(samples.len() / row_samples, most, |row, at| samples[row * row_samples + at].into())
    }

    /// `sample` takes one of the `rows` that are stored and a place in it, and gives 0 to `most`.
    fn picture<T: Texel>(&self, rows: usize, most: f32, sample: impl Fn(usize, usize) -> f32) -> Result<Picture<T>> {
        let ([tile_width, tile_height], alpha) = (self.tile, self.colors.channels());
        let tiles_across = self.size[0].div_ceil(tile_width);
        let plane_rows = tiles_across * self.size[1].next_multiple_of(tile_height);
        if rows < plane_rows * if self.is_planar { self.channels.min(alpha + 1) } else { 1 } {
            return Err(cut_short());
        }
        Ok(Picture::from_fn(self.size, |x, y| {
            let tile = y / tile_height * tiles_across + x / tile_width;
            let (x, y) = (x % tile_width, tile * tile_height + y % tile_height);
            let raw = |channel: usize| {
                if self.is_planar {
                    sample(channel * plane_rows + y, x)
                } else {
                    sample(y, x * self.channels + channel)
                }
            };
            let [r, g, b] = self.colors.rgb(raw, most);
            T::store(Vec4::new(r, g, b, if alpha < self.channels { raw(alpha) / most } else { 1.0 }))
        }))
    }
}
