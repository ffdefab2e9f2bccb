//! Textures, and how they are sampled.

use half::f16;
use litlab_ir::Dimension;

/// Engines cache their own form of this by the address of its `Arc`.
#[derive(Clone, Debug)]
pub struct Texture {
    pub dimension: Dimension,
    /// Width, height, and the number of slices, layers or faces; none is zero.
    pub size: [u32; 3],
    /// Mip levels, largest first, at least one, all of one format. Each holds slice after slice, row after row.
    pub levels: Vec<Texels>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Texels {
    Rgba8(Vec<[u8; 4]>),
    /// 0 to 1, in 65,535 steps.
    Rgba16(Vec<[u16; 4]>),
    Rgba16Float(Vec<[f16; 4]>),
}

impl Texture {
    /// One texel of one colour in every slice.
    pub fn solid(dimension: Dimension, color: [u8; 4]) -> Self {
        let slices = if dimension == Dimension::Cube { 6 } else { 1 };
        Self { dimension, size: [1, 1, slices], levels: vec![Texels::Rgba8(vec![color; slices as usize])] }
    }

    #[inline]
    pub fn level_size(&self, level: usize) -> [u32; 3] {
        let halved = |extent: u32| extent.checked_shr(level as u32).unwrap_or(0).max(1);
        let [width, height, depth] = self.size;
        [halved(width), halved(height), if self.dimension == Dimension::D3 { halved(depth) } else { depth }]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub filter: Filter,
    pub wrap: [Wrap; 3],
    /// 1 to 16. Above 1, a `Bilinear` filter acts as `Trilinear`, as on Direct3D 11.
    pub anisotropy: u8,
}

impl Sampler {
    pub const fn new(filter: Filter, wrap: Wrap) -> Self {
        Self { filter, wrap: [wrap; 3], anisotropy: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest texel of the nearest level.
    Point,
    /// Four texels of the nearest level.
    Bilinear,
    /// The same from two levels, mixed.
    Trilinear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
    /// Mirrors about zero, then clamps.
    MirrorOnce,
}
