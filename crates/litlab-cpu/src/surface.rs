//! A target's memory, laid out tile by tile.
//!
//! A tile is 64x64 pixels, or 16x16 blocks. A block is 4x4 pixels, one vector, in which each 2x2 quad has four lanes
//! in a row. Within a tile come the planes (a word of colour, depth, or stencil), and within a plane the samples.

use half::f16;
use litlab_frame::{EngineError, Pixels, Readback, Target, TargetFormat};
use rayon::prelude::*;

use crate::format::{Color, Format};
use crate::simd::*;

pub const TILE: usize = 64;
pub const BLOCK: usize = 4;
pub const BLOCKS_ACROSS: usize = TILE / BLOCK;
pub const TILE_PIXELS: usize = TILE * TILE;
pub const MAX_SAMPLES: usize = 8;

/// Where each lane lies in its block.
pub const LANE_X: [i32; WIDTH] = [0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3];
pub const LANE_Y: [i32; WIDTH] = [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3];

pub const STENCIL_PLANE: usize = 1;

/// Edge functions fit 32 bits, and tile numbers a byte, up to this width and height.
const MAX_TARGET_SIZE: u32 = 16384;
const MAX_TARGET_BYTES: usize = 1 << 31;

/// A pixel's place within a plane of its tile is the sum of these two. They serve numbers and vectors alike.
macro_rules! column_offset {
    ($x:expr) => {
        ($x & 60) << 2 | ($x & 2) << 1 | $x & 1
    };
}
macro_rules! row_offset {
    ($y:expr) => {
        ($y & 60) << 6 | ($y & 2) << 2 | ($y & 1) << 1
    };
}
pub(crate) use {column_offset, row_offset};

/// The order of the pixels within each plane of a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// For drawing.
    Blocks,
    /// For filters that read much of a depth target, which can then load two texels at once.
    Rows,
}

pub struct Surface {
    pub order: Order,
    pub size: [usize; 2],
    pub faces: usize,
    pub samples: usize,
    target_format: TargetFormat,
    /// A little longer than needed, so that the tiles can start on a cache line. The system's zeroed pages cost
    /// nothing until they are touched, which an aligned allocation would do at once.
    memory: Vec<u32>,
    /// For each plane of each tile, the word that fills it, if one does. Clearing to that again is free.
    fills: Vec<[Option<u32>; 2]>,
}

pub fn sample_count(target: &Target) -> usize {
    usize::from(target.samples).clamp(1, MAX_SAMPLES).next_power_of_two()
}

impl Surface {
    /// Takes over a spare surface of the same shape, if there is one.
    pub fn new(target: &Target, spares: &mut Vec<Self>) -> Result<Self, EngineError> {
        let mut surface = Self {
            size: target.size.map(|extent| extent as usize),
            faces: if target.cube { 6 } else { 1 },
            samples: sample_count(target),
            target_format: target.format,
            ..Self::default()
        };
        let refuse = |limit: String| {
            let [width, height] = target.size;
            Err(EngineError::Limit(format!("the {width}x{height} target `{}` is past {limit}", target.name)))
        };
        if target.size.iter().any(|extent| !(1..=MAX_TARGET_SIZE).contains(extent)) {
            return refuse(format!("the limits of 1 and {MAX_TARGET_SIZE} pixels a side (MAX_TARGET_SIZE)"));
        }
        let tiles = surface.tiles_per_face() * surface.faces;
        if tiles * surface.tile_words() > MAX_TARGET_BYTES / size_of::<u32>() {
            return refuse(format!("the limit of {MAX_TARGET_BYTES} bytes (MAX_TARGET_BYTES)"));
        }
        let shape = |surface: &Self| (surface.size, surface.faces, surface.samples, surface.target_format);
        if let Some(index) = spares.iter().position(|spare| shape(spare) == shape(&surface)) {
            return Ok(Self { order: Order::Blocks, ..spares.remove(index) });
        }
        surface.memory = vec![0; tiles * surface.tile_words() + WIDTH];
        surface.fills = vec![[Some(0); 2]; tiles];
        Ok(surface)
    }

    #[inline(always)]
    pub fn format(&self) -> Format {
        self.target_format.into()
    }

    pub fn has_stencil(&self) -> bool {
        self.target_format == TargetFormat::DepthStencil
    }

    #[inline(always)]
    pub fn tiles_across(&self) -> usize {
        self.size[0].div_ceil(TILE)
    }

    #[inline(always)]
    pub fn tiles_per_face(&self) -> usize {
        self.tiles_across() * self.size[1].div_ceil(TILE)
    }

    #[inline(always)]
    pub fn tile_words(&self) -> usize {
        (self.format().words() + usize::from(self.has_stencil())) * self.samples * TILE_PIXELS
    }

    fn first_word(&self) -> usize {
        self.memory.as_ptr().addr().wrapping_neg() % size_of::<Chunk>() / size_of::<u32>()
    }

    pub fn words(&self) -> &[u32] {
        &self.memory[self.first_word()..][..self.fills.len() * self.tile_words()]
    }

    /// The tiles of every face, row after row.
    pub fn tiles(&mut self) -> impl Iterator<Item = Tile<'_>> {
        let (first, tile_words, samples) = (self.first_word(), self.tile_words(), self.samples);
        let tiles = self.memory[first..].chunks_exact_mut(tile_words).zip(&mut self.fills);
        tiles.map(move |(words, fills)| Tile { blocks: words.as_chunks_mut().0, fills, samples })
    }

    pub fn read(&self) -> Readback {
        let pixels = match self.format() {
            Format::Unorm | Format::Srgb => Pixels::Bytes(self.untile(|tile, at| tile[at].to_le_bytes())),
            Format::Depth => Pixels::Floats(self.untile(|tile, at| [f32::from_bits(tile[at]), 0.0, 0.0, 1.0])),
            Format::Unorm16 | Format::Srgb16 => unreachable!("no target has 16-bit integers"),
            Format::Half => Pixels::Floats(self.untile(|tile, at| {
                let (low, high) = (tile[at], tile[at + self.samples * TILE_PIXELS]);
                [low, low >> 16, high, high >> 16].map(|bits| f16::from_bits(bits as u16).to_f32())
            })),
        };
        Readback { size: [self.size[0] as u32, (self.size[1] * self.faces) as u32], pixels }
    }

    fn untile<P: bytemuck::Pod + Send>(&self, pixel: impl Fn(&[u32], usize) -> P + Sync) -> Vec<P> {
        let [width, height] = self.size;
        let mut pixels = bytemuck::zeroed_vec(width * height * self.faces);
        let bands: Vec<_> = pixels.chunks_mut(width * height).flat_map(|face| face.chunks_mut(width * TILE)).collect();
        let tile_rows = self.words().par_chunks(self.tiles_across() * self.tile_words());
        bands.into_par_iter().zip(tile_rows).for_each(|(band, tiles): (&mut [P], _)| {
            for (y, row) in band.chunks_mut(width).enumerate() {
                for (run, tile) in row.chunks_mut(TILE).zip(tiles.chunks(self.tile_words())) {
                    for (x, to) in run.iter_mut().enumerate() {
                        *to = pixel(
                            tile,
                            if self.order == Order::Rows { y * TILE + x } else { row_offset!(y) | column_offset!(x) },
                        );
                    }
                }
            }
        });
        pixels
    }
}

impl Default for Surface {
    /// A surface with no pixels, which stands in for one that a pass has taken.
    fn default() -> Self {
        let (memory, fills) = (Vec::new(), Vec::new());
        Self {
            order: Order::Blocks,
            size: [0; 2],
            faces: 1,
            samples: 1,
            target_format: TargetFormat::Rgba8,
            memory,
            fills,
        }
    }
}

pub struct Tile<'a> {
    pub blocks: &'a mut [Chunk],
    pub fills: &'a mut [Option<u32>; 2],
    pub samples: usize,
}

impl Tile<'_> {
    const BLOCKS: usize = TILE_PIXELS / WIDTH;

    /// Before writing through this, call [`Self::dirty`].
    #[inline(always)]
    pub fn block(&mut self, plane: usize, sample: usize, block: usize) -> &mut Chunk {
        &mut self.blocks[(plane * self.samples + sample) * Self::BLOCKS + block]
    }

    /// All blocks of one sample, on the same terms.
    #[inline(always)]
    pub fn plane(&mut self, plane: usize, sample: usize) -> &mut [Chunk; TILE_PIXELS / WIDTH] {
        &mut self.blocks.as_chunks_mut().0[plane * self.samples + sample]
    }

    /// Takes a flag for each plane that is about to change.
    #[inline(always)]
    pub fn dirty(&mut self, planes: [bool; 2]) {
        self.fills.iter_mut().zip(planes).filter(|&(_, changes)| changes).for_each(|(fill, _)| *fill = None);
    }

    /// The words of one sample of a block of colour. A format with one word gives it twice.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, format: Format, sample: usize, block: usize) -> [Words<S>; 2] {
        [load(simd, self.block(0, sample, block)), load(simd, self.block(format.words() - 1, sample, block))]
    }

    #[inline(never)]
    pub fn clear<S: Simd>(&mut self, simd: S, format: Format, value: [f32; 4]) {
        kernel!(simd, {
            let mut color = [Floats::splat(simd, 0.0); 4];
            for (channel, value) in color.iter_mut().zip(value) {
                *channel = Floats::splat(simd, value);
            }
            let mut words = format.pack(color);
            if format == Format::Depth {
                words[STENCIL_PLANE] = Words::splat(simd, 0);
            }
            let planes = self.blocks.chunks_exact_mut(self.samples * Self::BLOCKS);
            for ((plane, fill), word) in planes.zip(self.fills.iter_mut()).zip(words) {
                if fill.replace(word.lane(0)) != Some(word.lane(0)) {
                    // Copying, unlike storing, does not first read the old contents in from memory.
                    let pattern = [word.to_array(); Self::BLOCKS / 2];
                    plane.chunks_exact_mut(pattern.len()).for_each(|part| part.copy_from_slice(&pattern));
                }
            }
        });
    }

    /// Puts a tile that is in the other order into this one.
    pub fn reorder(&mut self, order: Order) {
        // Both orders keep a row of blocks together, and each pair of pixels that starts in an even column.
        const PAIRS: usize = BLOCK * TILE / 2;
        let planes = self.blocks.chunks_exact_mut(self.samples * Self::BLOCKS).zip(*self.fills);
        for (plane, _) in planes.filter(|(_, fill)| fill.is_none()) {
            for band in bytemuck::cast_slice_mut::<_, [u64; PAIRS]>(plane) {
                let old = *band;
                for y in 0..BLOCK {
                    for x in (0..TILE / 2).map(|pair| 2 * pair) {
                        let (in_rows, in_blocks) = ((y * TILE + x) / 2, (row_offset!(y) | column_offset!(x)) / 2);
                        match order {
                            Order::Rows => band[in_rows] = old[in_blocks],
                            Order::Blocks => band[in_blocks] = old[in_rows],
                        }
                    }
                }
            }
        }
    }

    /// Copies a tile of the same format, averaging its samples. This tile has one.
    #[inline(never)]
    pub fn resolve<S: Simd>(&mut self, simd: S, format: Format, from: &mut Tile) {
        self.dirty([true; 2]);
        if from.blocks.len() == self.blocks.len() {
            return self.blocks.copy_from_slice(from.blocks);
        }
        kernel!(simd, {
            for block in 0..Self::BLOCKS {
                let words = from.resolved(simd, format, block);
                for (plane, &word) in words[..format.words()].iter().enumerate() {
                    store(word, self.block(plane, 0, block));
                }
            }
        });
    }

    #[inline(always)]
    fn resolved<S: Simd>(&mut self, simd: S, format: Format, block: usize) -> [Words<S>; 2] {
        let first = self.load(simd, format, 0, block);
        let mut differences = Words::splat(simd, 0);
        for sample in 1..self.samples {
            let words = self.load(simd, format, sample, block);
            differences |= (words[0] ^ first[0]) | (words[1] ^ first[1]);
        }
        if differences.simd_eq(0).all_true() {
            return first;
        }
        format.pack(self.mean(simd, format, block))
    }

    /// The linear mean of the samples of a block of colour.
    #[inline(always)]
    pub fn mean<S: Simd>(&mut self, simd: S, format: Format, block: usize) -> Color<S> {
        let mut mean = [Floats::splat(simd, 0.0); 4];
        for sample in 0..self.samples {
            let color = format.unpack(simd, self.load(simd, format, sample, block));
            for (mean, channel) in mean.iter_mut().zip(color) {
                *mean += channel * (1.0 / self.samples as f32);
            }
        }
        mean
    }
}
