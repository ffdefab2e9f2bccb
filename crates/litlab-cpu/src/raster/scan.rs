//! Finds the samples of a tile that triangles cover, and tests them for depth and stencil where that may come first.

use super::coverage::{self, Coverage, PATCH, PATCHES_ACROSS, Scissor};
use super::fragments::{Batch, Fragments, Patch};
use super::small::SmallBlocks;
use super::{DepthStencil, Edges, depth_at};
use crate::geometry::{Facing, Group, Packet, Planes};
use crate::plan::{Bounds, Plan, Shading};
use crate::shader::CHUNKS;
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, MAX_SAMPLES, TILE, Tile};

/// Whole patches start by closing a batch that is not full, which fewer than this would not repay.
const MIN_PATCHES: u32 = 3;

/// What stays the same while a draw is scanned in one tile.
pub struct Scan<'a> {
    pub plan: &'a Plan<'a>,
    pub place: [usize; 2],
    pub origin: [i32; 2],
    /// The pixels of the tile that may be touched, in the target's coordinates.
    pub bounds: Bounds,
    pub scissor: Scissor,
    pub tests: Option<DepthStencil>,
    /// Whether whole 2x2 quads are shaded.
    pub quads: bool,
}

struct Scanner<'a, 'tile> {
    scan: &'a Scan<'a>,
    /// The tests, if there is a tile for them.
    depth: Option<(DepthStencil, &'a mut Tile<'tile>)>,
    found: &'a mut Fragments,
}

/// The triangle that is being scanned.
#[derive(Clone, Copy)]
struct Subject {
    number: u16,
    facing: Facing,
    planes: Planes,
}

impl Scan<'_> {
    /// Adds the fragments of a packet's groups, from `first` on, until `is_enough`. Gives the group to go on from.
    #[inline(always)]
    pub fn groups<S: Simd>(
        &self,
        simd: S,
        packet: (usize, &Packet),
        first: usize,
        depth: Option<&mut Tile>,
        (found, enough): (&mut Fragments, Amount),
    ) -> usize {
        let mut scanner = Scanner { scan: self, depth: self.tests.zip(depth), found };
        if self.plan.layout.samples == 1 {
            scanner.groups::<S, 1>(simd, packet, first, enough)
        } else {
            scanner.groups::<S, MAX_SAMPLES>(simd, packet, first, enough)
        }
    }
}

/// How much may wait to be shaded.
#[derive(Clone, Copy)]
pub struct Amount {
    pub groups: usize,
    pub batches: usize,
}

impl Amount {
    #[inline(always)]
    pub fn is_reached_by(self, found: &Fragments) -> bool {
        found.group_count >= self.groups || found.batches.len() >= self.batches
    }
}

/// Throughout, `N` is 1, or has room for any number of samples.
impl Scanner<'_, '_> {
    #[inline(always)]
    fn samples<const N: usize>(&self) -> usize {
        if N == 1 { 1 } else { self.scan.plan.layout.samples }
    }

    #[inline(always)]
    fn subject(&self, group: &Group, lane: usize) -> Subject {
        let (near, facing) = (self.found.group_count, group.triangles[lane % WIDTH].facing);
        Subject { number: (near * WIDTH + lane) as u16, facing, planes: self.found.groups[near].planes.get(lane) }
    }

    #[inline(never)]
    fn groups<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        (index, packet): (usize, &Packet),
        first: usize,
        enough: Amount,
    ) -> usize {
        kernel!(simd, {
            let scan = self.scan;
            for (number, group) in packet.groups().iter().enumerate().skip(first) {
                let members = packet.touching(simd, number, scan.place);
                if members == 0 {
                    continue;
                }
                if let Some((tests, tile)) = &mut self.depth {
                    tests.dirty(tile);
                }
                let (before, near) = (self.found.spans.len() + self.found.batches.len(), self.found.next_group());
                (near.packet, near.group) = (index, number);
                near.planes.set_up(simd, scan.plan, packet, group, scan.origin);
                let small = if N == 1 {
                    SmallBlocks::new(simd, group, members, scan.bounds)
                } else {
                    SmallBlocks::none(members)
                };
                for entry in set_bits(small.entries) {
                    if N > 1 || small.large >> (entry / 4) & 1 != 0 {
                        self.large_triangle::<S, N>(simd, group, entry / 4);
                    } else {
                        let (block, lanes) = small.entry(entry);
                        let coverage = Coverage([lanes & scan.scissor.lanes(block); N]);
                        self.block(simd, &self.subject(group, entry / 4), block, coverage);
                    }
                }
                self.found.group_count += usize::from(self.found.spans.len() + self.found.batches.len() > before);
                if enough.is_reached_by(self.found) {
                    return number + 1;
                }
            }
            packet.groups().len()
        })
    }

    #[inline(never)]
    fn large_triangle<S: Simd, const N: usize>(&mut self, simd: S, group: &Group, lane: usize) {
        kernel!(simd, {
            let (scan, subject) = (self.scan, self.subject(group, lane));
            let [min, max] = group.pixels(simd, self.samples::<N>(), scan.bounds);
            let block_of = |pixel: i32| pixel as usize % TILE / BLOCK;
            let [left, top] = [block_of(min[0].lane(lane)), block_of(min[1].lane(lane))];
            let [right, bottom] = [block_of(max[0].lane(lane)), block_of(max[1].lane(lane))];
            let edges = Edges::<S, N>::new(simd, group.corners(lane), scan.origin, self.samples::<N>());
            let (columns, is_wide) = ((2 << right) - (1 << left), right - left >= PATCH[0]);

            let patches = if is_wide { edges.covered_patches(scan.scissor.bounds) } else { 0 };
            let patches = if patches.count_ones() >= MIN_PATCHES { patches } else { 0 };
            if patches != 0 {
                self.patches::<S, N>(simd, &subject, patches);
            }
            if patches == u32::MAX {
                return;
            }

            for row in top..bottom + 1 {
                let reachable = if is_wide { edges.reachable_columns(row) } else { u32::MAX };
                for column in set_bits(columns & reachable & !coverage::columns_of_patches(patches, row)) {
                    let block = row * BLOCKS_ACROSS + column;
                    let coverage = edges.cover(block, scan.scissor.lanes(block));
                    if coverage.any() != 0 {
                        self.block(simd, &subject, block, coverage);
                    }
                }
            }
        })
    }

    /// Takes a bit for each patch that the triangle covers.
    #[inline(never)]
    fn patches<S: Simd, const N: usize>(&mut self, simd: S, subject: &Subject, patches: u32) {
        kernel!(simd, {
            let (samples, is_shaded) = (self.samples::<N>(), self.scan.plan.shading != Shading::Skipped);
            // A patch may overtake other pixels of its own triangle, but none of an earlier one.
            self.found.close_batch();
            for patch in set_bits(patches) {
                let first = patch / PATCHES_ACROSS * PATCH[1] * BLOCKS_ACROSS + patch % PATCHES_ACROSS * PATCH[0];
                let mut passed = [None; N];
                if let Some((tests, tile)) = &mut self.depth {
                    for (sample, passed) in passed.iter_mut().enumerate().take(samples) {
                        *passed = tests.apply_to_patch(
                            simd,
                            tile,
                            [sample, first],
                            (&subject.planes, subject.facing),
                            is_shaded,
                        );
                    }
                }
                if !is_shaded {
                } else if passed.iter().all(Option::is_none) {
                    self.found.batches.push(Batch::Patch(Patch { triangle: subject.number, first_block: first as u8 }));
                } else {
                    for chunk in 0..CHUNKS {
                        let mut coverage = Coverage([0; N]);
                        for (covered, passed) in coverage.0.iter_mut().zip(&passed).take(samples) {
                            *covered = passed.as_ref().map_or(u16::MAX, |lanes| lanes[chunk]);
                        }
                        self.enqueue(subject.number, first + coverage::patch_block(chunk), coverage);
                    }
                }
            }
        })
    }

    #[inline(always)]
    fn block<S: Simd, const N: usize>(&mut self, simd: S, subject: &Subject, block: usize, mut coverage: Coverage<N>) {
        let samples = self.samples::<N>();
        if let Some((tests, tile)) = &mut self.depth {
            for (sample, covered) in coverage.0.iter_mut().enumerate().take(samples) {
                let depth = depth_at(simd, &subject.planes, block, samples, sample);
                *covered = tests.apply(simd, tile, [sample, block], depth, subject.facing, *covered);
            }
        }
        if self.scan.plan.shading != Shading::Skipped {
            self.enqueue(subject.number, block, coverage);
        }
    }

    #[inline(always)]
    fn enqueue<const N: usize>(&mut self, triangle: u16, block: usize, coverage: Coverage<N>) {
        if coverage.any() != 0 {
            let shaded = if self.scan.quads { whole_quads(coverage.any()) } else { coverage.any() };
            self.found.push(triangle, block, shaded, coverage);
        }
    }
}

/// All four lanes of each quad that has any.
#[inline(always)]
fn whole_quads(lanes: u16) -> u16 {
    let pairs = lanes | lanes >> 1;
    ((pairs | pairs >> 2) & 0x1111) * 0xf
}
