//! What a scan has found in a tile, packed into batches that wait to be shaded.

use std::ops::Range;

use super::coverage::{Coverage, patch_block};
use crate::geometry::{GroupPlanes, Packet, Planes, Triangle};
use crate::shader::{CHUNKS, LANES, Lanes};
use crate::simd::*;
use crate::surface::{BLOCKS_ACROSS, MAX_SAMPLES};

/// A word for each lane, and room for a whole vector at the last.
pub type Padded = [u32; LANES + WIDTH];

/// The lanes that come from one block of one triangle.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub block: u8,
    pub first_lane: u8,
    /// Its number among [`Triangles`].
    pub triangle: u16,
    /// The lanes of the block that are in the batch.
    pub shaded: u16,
    pub covered: [u16; MAX_SAMPLES],
}

impl Span {
    /// The batch's lanes for some of the block's.
    pub fn in_batch(&self, lanes: u16) -> Lanes {
        let places = set_bits(self.shaded).zip(usize::from(self.first_lane)..);
        places.map(|(lane, place)| Lanes::from(lanes >> lane & 1) << place).sum()
    }

    /// Puts the span's lanes back where they lie in the block.
    #[inline(always)]
    pub fn spread<S: Simd>(&self, simd: S, lanes: &Padded) -> Words<S> {
        let packed = load(simd, &lanes[usize::from(self.first_lane) % LANES..]);
        if self.shaded == u16::MAX { packed } else { packed.expand(Mask::from_bits(simd, self.shaded)) }
    }

    /// The lanes of the block that have a covered sample. The others only fill up their quads.
    #[inline(always)]
    pub fn any_covered(&self) -> u16 {
        Coverage(self.covered).any()
    }

    /// For each of its lanes, a bit for each sample that is covered.
    pub fn coverage_masks(&self) -> impl Iterator<Item = u32> {
        let covers = |lane: usize, sample: usize| u32::from(self.covered[sample] >> lane & 1) << sample;
        set_bits(self.shaded).map(move |lane| (0..MAX_SAMPLES).map(|sample| covers(lane, sample)).sum())
    }
}

/// Blocks of one triangle, with every sample covered, that are a batch by themselves.
#[derive(Clone, Copy)]
pub struct Patch {
    pub triangle: u16,
    pub first_block: u8,
}

impl Patch {
    #[inline(always)]
    fn spans(self, samples: usize) -> [Span; CHUNKS] {
        let covered = std::array::from_fn(|sample| if sample < samples { u16::MAX } else { 0 });
        std::array::from_fn(|chunk| {
            let (block, first_lane) = (self.first_block + patch_block(chunk) as u8, (chunk * WIDTH) as u8);
            Span { block, first_lane, triangle: self.triangle, shaded: u16::MAX, covered }
        })
    }
}

/// The pixels that are shaded together. While it waits, its spans are a range of the list.
#[derive(Clone, Copy)]
pub enum Batch<Spans> {
    Spans(Spans),
    Patch(Patch),
}

impl Batch<&[Span]> {
    #[inline(always)]
    pub fn lanes(self) -> usize {
        match self {
            Self::Spans(spans) => {
                spans.last().map_or(0, |span| usize::from(span.first_lane) + span.shaded.count_ones() as usize)
            }
            Self::Patch(_) => LANES,
        }
    }

    #[inline(always)]
    pub fn with_spans<R>(self, samples: usize, work: impl FnOnce(&[Span]) -> R) -> R {
        match self {
            Self::Spans(spans) => work(spans),
            Self::Patch(patch) => work(&patch.spans(samples)),
        }
    }
}

/// A group of triangles that touches the tile.
#[derive(Default)]
pub struct NearGroup {
    pub planes: GroupPlanes,
    pub packet: usize,
    pub group: usize,
}

/// The triangles that spans and patches name, sixteen to a group.
#[derive(Clone, Copy)]
pub struct Triangles<'a> {
    pub packets: &'a [Packet],
    pub groups: &'a [NearGroup],
}

impl<'a> Triangles<'a> {
    #[inline(always)]
    pub fn get(&self, number: u16) -> (&'a Packet, &'a Triangle, Planes) {
        let (near, lane) = (&self.groups[usize::from(number) / WIDTH], usize::from(number) % WIDTH);
        let packet = &self.packets[near.packet];
        (packet, packet.triangle(near.group, lane), near.planes.get(lane))
    }
}

#[derive(Default)]
pub struct Fragments {
    /// Those past `group_count` are left from an earlier use.
    pub groups: Vec<NearGroup>,
    pub group_count: usize,
    pub spans: Vec<Span>,
    /// In the order in which they must be merged.
    pub batches: Vec<Batch<Range<usize>>>,
    /// The first span that is in no batch yet, and the lanes from there on.
    open_from: usize,
    open_lanes: usize,
}

impl Fragments {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.spans.clear();
        self.batches.clear();
        (self.group_count, self.open_from, self.open_lanes) = (0, 0, 0);
    }

    /// Makes room for the planes of one more group.
    #[inline(always)]
    pub fn next_group(&mut self) -> &mut NearGroup {
        if self.group_count == self.groups.len() {
            self.groups.push(NearGroup::default());
        }
        &mut self.groups[self.group_count]
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, triangle: u16, block: usize, shaded: u16, coverage: Coverage<N>) {
        let lanes = shaded.count_ones() as usize;
        if self.open_lanes + lanes > LANES {
            self.close_batch();
        }
        let mut covered = [0; MAX_SAMPLES];
        covered[..N].copy_from_slice(&coverage.0);
        self.spans.push(Span { block: block as u8, first_lane: self.open_lanes as u8, triangle, shaded, covered });
        self.open_lanes += lanes;
    }

    #[inline(always)]
    pub fn close_batch(&mut self) {
        if self.open_lanes > 0 {
            let spans = std::mem::replace(&mut self.open_from, self.spans.len())..self.spans.len();
            self.batches.push(Batch::Spans(spans));
            self.open_lanes = 0;
        }
    }

    /// Whether some sample is covered twice.
    pub fn overlap(&self, samples: usize) -> bool {
        (0..samples.min(MAX_SAMPLES)).any(|sample| {
            let (mut covered, mut twice) = ([0; BLOCKS_ACROSS * BLOCKS_ACROSS], 0);
            let mut cover = |block: u8, lanes: u16| {
                twice |= covered[usize::from(block)] & lanes;
                covered[usize::from(block)] |= lanes;
            };
            self.spans.iter().for_each(|span| cover(span.block, span.covered[sample]));
            for batch in &self.batches {
                if let Batch::Patch(patch) = batch {
                    (0..CHUNKS).for_each(|chunk| cover(patch.first_block + patch_block(chunk) as u8, u16::MAX));
                }
            }
            twice != 0
        })
    }
}
