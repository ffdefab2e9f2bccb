//! One view of textures and targets, which are both read where they lie.

use litlab_frame::{Dimension, Sampler, Texels, Texture, TextureBinding, TextureSource};

use crate::format::Format;
use crate::simd::*;
use crate::surface::{BLOCK, Order, Surface, TILE, TILE_PIXELS, column_offset, row_offset};

/// What one stage of a draw has bound.
#[derive(Clone, Copy)]
pub struct Textures<'a> {
    pub bindings: &'a [TextureBinding],
    pub surfaces: &'a [Surface],
}

impl<'a> Textures<'a> {
    #[inline(always)]
    pub fn view(&self, slot: usize) -> View<'a> {
        let binding = &self.bindings[slot];
        let (texture, dimension, base) = match &binding.source {
            TextureSource::Texture { texture, srgb } => {
                let encoding = if *srgb { Encoding::Srgb } else { Encoding::Linear };
                (Some(&**texture), texture.dimension, Image::of_texture(texture, 0, encoding))
            }
            TextureSource::Target(id) => {
                let surface = &self.surfaces[id.0 as usize];
                (None, if surface.faces > 1 { Dimension::Cube } else { Dimension::D2 }, Image::of_surface(surface))
            }
        };
        let levels = texture.map_or(1, |texture| texture.levels.len());
        View { texture, dimension, size: base.size, levels, base, sampler: binding.sampler }
    }

    pub fn has_mipmaps(&self, slot: usize) -> bool {
        matches!(&self.bindings[slot].source, TextureSource::Texture { texture, .. } if texture.levels.len() > 1)
    }
}

pub struct View<'a> {
    texture: Option<&'a Texture>,
    pub(super) dimension: Dimension,
    pub(super) size: [i32; 3],
    pub(super) levels: usize,
    pub(super) base: Image<'a>,
    pub(super) sampler: Sampler,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub(super) fn level(&self, level: usize) -> Image<'a> {
        match self.texture {
            Some(texture) if level > 0 => {
                let srgb = matches!(self.base.format, Format::Srgb | Format::Srgb16);
                Image::of_texture(texture, level, if srgb { Encoding::Srgb } else { Encoding::Linear })
            }
            _ => self.base,
        }
    }
}

#[derive(PartialEq)]
enum Encoding {
    Linear,
    Srgb,
}

/// One mip level. A texel's index is the sum of what its column, its row and its slice contribute.
#[derive(Clone, Copy)]
pub(super) struct Image<'a> {
    pub words: &'a [[u8; 4]],
    pub format: Format,
    pub size: [i32; 3],
    /// From a texel's first word to its second.
    pub second_word: i32,
    order: Order,
    /// Zero unless the image is a target's.
    tile_words: i32,
    /// From one row to the next; in a target, from one row of tiles to the next.
    row_words: i32,
    slice_words: i32,
}

impl<'a> Image<'a> {
    #[inline(always)]
    fn of_texture(texture: &'a Texture, level: usize, encoding: Encoding) -> Self {
        let srgb = encoding == Encoding::Srgb;
        let (words, format) = match &texture.levels[level] {
            Texels::Rgba8(texels) => (&texels[..], if srgb { Format::Srgb } else { Format::Unorm }),
            Texels::Rgba16(texels) => {
                (bytemuck::cast_slice(texels), if srgb { Format::Srgb16 } else { Format::Unorm16 })
            }
            Texels::Rgba16Float(texels) => (bytemuck::cast_slice(texels), Format::Half),
        };
        let [width, height, depth] = texture.level_size(level);
        let size = [width as i32, height as i32, depth as i32];
        let row_words = size[0] * format.words() as i32;
        Self {
            words,
            format,
            size,
            second_word: 1,
            order: Order::Rows,
            tile_words: 0,
            row_words,
            slice_words: row_words * size[1],
        }
    }

    #[inline(always)]
    fn of_surface(surface: &'a Surface) -> Self {
        let tile_words = surface.tile_words() as i32;
        Self {
            words: bytemuck::cast_slice(surface.words()),
            format: surface.format(),
            size: [surface.size[0] as i32, surface.size[1] as i32, surface.faces as i32],
            second_word: TILE_PIXELS as i32,
            order: surface.order,
            tile_words,
            row_words: tile_words * surface.tiles_across() as i32,
            slice_words: tile_words * surface.tiles_per_face() as i32,
        }
    }

    #[inline(always)]
    pub fn is_tiled(&self) -> bool {
        self.tile_words != 0
    }

    #[inline(always)]
    pub fn is_depth_in_rows(&self) -> bool {
        self.format == Format::Depth && self.is_tiled() && self.order == Order::Rows
    }

    /// In such an image, the index of the texel to the right of one in a tile's last column.
    #[inline(always)]
    pub fn in_next_tile(&self, index: usize) -> usize {
        index + self.tile_words as usize - (TILE - 1)
    }

    /// In such an image of one face, the index of a texel.
    #[inline(always)]
    pub fn depth_index(&self, x: i32, y: i32) -> usize {
        let (x, y) = (x as usize, y as usize);
        y / TILE * self.row_words as usize + x / TILE * self.tile_words as usize + y % TILE * TILE + x % TILE
    }

    /// From the end of a tile's depths to the start of those below them.
    #[inline(always)]
    pub fn rest_of_tile_row(&self) -> usize {
        self.row_words as usize - TILE_PIXELS
    }

    /// Whether the word after each texel in these columns is its neighbour, unless the row ends there.
    #[inline(always)]
    pub fn has_pairs<S: Simd>(&self, x: Ints<S>) -> bool {
        let has_rows = self.order == Order::Rows && self.format.words() == 1;
        has_rows && !(self.is_tiled() && ((x + 1) & (TILE as i32 - 1)).simd_eq(0).any_true())
    }

    /// A target is mostly read as another is drawn: patch after patch, from the top of each tile down.
    #[inline(always)]
    pub fn prefetch_below(&self, index: u32) {
        const PATCH_ROW: usize = 2 * BLOCK * TILE;
        for word in 0..if self.is_tiled() { self.format.words() } else { 0 } {
            prefetch(self.words, index as usize + PATCH_ROW + word * TILE_PIXELS);
        }
    }

    /// Lowers an index until all words of its texel exist.
    #[inline(always)]
    pub fn within<S: Simd>(&self, index: Ints<S>) -> Words<S> {
        index.to_bits().min(self.words.len() as u32 - 1 - (self.format.words() as u32 - 1) * self.second_word as u32)
    }

    #[inline(always)]
    pub fn column<S: Simd>(&self, x: Ints<S>) -> Ints<S> {
        match self.tile_words {
            0 => x << (self.format.words() as u32 - 1),
            words if self.order == Order::Rows => ((x >> TILE.ilog2()) << words.ilog2()) + (x & (TILE as i32 - 1)),
            words => ((x >> TILE.ilog2()) << words.ilog2()) + column_offset!(x),
        }
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, y: Ints<S>) -> Ints<S> {
        match self.order {
            _ if !self.is_tiled() => y * self.row_words,
            Order::Rows => (y >> TILE.ilog2()) * self.row_words + ((y & (TILE as i32 - 1)) << TILE.ilog2()),
            Order::Blocks => (y >> TILE.ilog2()) * self.row_words + row_offset!(y),
        }
    }

    /// From a texel to the one below it, in an image whose order is rows.
    #[inline(always)]
    pub fn next_row_offset<S: Simd>(&self, y: Ints<S>) -> Ints<S> {
        let last = TILE as i32 - 1;
        let within_tile = Ints::splat(y.simd, if self.is_tiled() { TILE as i32 } else { self.row_words });
        let across_tiles = self.row_words - if self.is_tiled() { last * TILE as i32 } else { 0 };
        (y & last).simd_eq(last).select(Ints::splat(y.simd, across_tiles), within_tile)
    }

    #[inline(always)]
    pub fn slice<S: Simd>(&self, z: Ints<S>) -> Ints<S> {
        if self.size[2] == 1 { Ints::splat(z.simd, 0) } else { z * self.slice_words }
    }

    #[inline(always)]
    pub fn index<S: Simd>(&self, [x, y, z]: [Ints<S>; 3]) -> Ints<S> {
        self.column(x) + self.row(y) + self.slice(z)
    }
}
