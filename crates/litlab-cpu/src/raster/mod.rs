//! The second half of a draw: paints a packet's triangles into one tile.
//!
//! Covered pixels of successive triangles are packed into a batch. A full batch is interpolated, shaded, and then
//! merged into the tile in the order in which it was filled.

mod batch;
mod blend;
mod coverage;
mod depth_stencil;
mod interpolate;
mod merge;
mod nans;
mod small;

pub use coverage::{Edges, depth_at};
pub use depth_stencil::DepthStencil;
use litlab_frame::NanOutputs;
pub use merge::alpha_covers;
pub use nans::combine_nans;

use rustc_hash::FxHashMap;

use self::batch::Batch;
use self::coverage::{Coverage, PATCH, PATCHES_ACROSS, Scissor};
use self::merge::Merger;
use self::small::SmallBlocks;
use crate::count::StageCount;
use crate::geometry::{Facing, GroupPlanes, Packet, Planes};
use crate::plan::{Bounds, Plan, Shading};
use crate::shader::{CHUNKS, Environment, Machine, Runaway, first_lanes};
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, MAX_SAMPLES, TILE, Tile};

/// Painting whole patches starts by shading a batch that is not full, which fewer than this would not repay.
const MIN_PATCHES: u32 = 3;

/// The same tile of both attachments.
pub struct Canvas<'a> {
    /// The tile's column and row.
    pub place: [usize; 2],
    pub color: Option<Tile<'a>>,
    pub depth: Option<Tile<'a>>,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn origin(&self) -> [i32; 2] {
        [(self.place[0] * TILE) as i32, (self.place[1] * TILE) as i32]
    }
}

/// One thread's memory for painting.
#[derive(Default)]
pub struct Brush {
    batches: [Batch; 2],
    /// For each group of the packet that touches the tile.
    planes: Vec<GroupPlanes>,
    /// What has been written since this was last taken.
    pub nans: Option<NanOutputs>,
    /// What has been counted since this was last taken, by draw.
    pub fragments: FxHashMap<usize, StageCount>,
}

struct Painter<'a, 'tile> {
    plan: &'a Plan<'a>,
    packet: &'a Packet,
    environment: Environment<'a>,
    canvas: &'a mut Canvas<'tile>,
    machine: &'a mut Machine,
    batch: &'a mut Batch,
    /// Lets a whole patch overtake other pixels of its own triangle.
    spare_batch: &'a mut Batch,
    planes: &'a mut [GroupPlanes],
    nans: &'a mut Option<NanOutputs>,
    fragments: &'a mut FxHashMap<usize, StageCount>,
    /// The pixels of the tile that may be touched, in the target's coordinates.
    bounds: Bounds,
    scissor: Scissor,
    tests: DepthStencil,
    /// What is tested before shading.
    early_tests: Option<DepthStencil>,
    merger: Option<Merger>,
}

/// The triangle that is being painted.
#[derive(Clone, Copy)]
struct Subject {
    /// Its number in the packet.
    index: usize,
    facing: Facing,
    planes: Planes,
}

pub fn paint<S: Simd>(
    simd: S,
    plan: &Plan,
    packet: &Packet,
    canvas: &mut Canvas,
    machine: &mut Machine,
    brush: &mut Brush,
) -> Result<(), Runaway> {
    let (tests, bounds) = (DepthStencil::new(plan), plan.bounds.intersect(Bounds::square(canvas.origin(), TILE)));
    let Brush { batches: [batch, spare_batch], planes, nans, fragments } = brush;
    batch.clear();
    spare_batch.clear();
    planes.resize_with(packet.groups().len().max(planes.len()), GroupPlanes::default);
    machine.reserve(&plan.shader.fragment);
    let mut painter = Painter {
        environment: plan.fragment_environment(&packet.scalars),
        scissor: Scissor::new(bounds.relative_to(canvas.origin())),
        early_tests: if plan.shading == Shading::BeforeTests { tests.preview(plan) } else { Some(tests) },
        merger: Merger::new(plan),
        plan,
        packet,
        canvas,
        machine,
        batch,
        spare_batch,
        planes,
        nans,
        fragments,
        bounds,
        tests,
    };
    if plan.layout.samples == 1 { painter.scan::<S, 1>(simd) } else { painter.scan::<S, MAX_SAMPLES>(simd) }?;
    painter.flush(simd)
}

/// Throughout, `N` is 1, or has room for any number of samples.
impl Painter<'_, '_> {
    #[inline(always)]
    fn samples<const N: usize>(&self) -> usize {
        if N == 1 { 1 } else { self.plan.layout.samples }
    }

    #[inline(always)]
    fn subject(&self, index: usize) -> Subject {
        Subject { index, facing: self.packet.triangle(index).facing, planes: self.planes[index / WIDTH].get(index) }
    }

    #[inline(never)]
    fn scan<S: Simd, const N: usize>(&mut self, simd: S) -> Result<(), Runaway> {
        kernel!(simd, {
            for (number, group) in self.packet.groups().iter().enumerate() {
                let members = self.packet.touching(simd, number, self.canvas.place);
                if members == 0 {
                    continue;
                }
                if let Some(tile) = &mut self.canvas.depth {
                    self.tests.dirty(tile);
                }
                self.planes[number].set_up(simd, self.plan, self.packet, group, self.canvas.origin());
                let small = if N == 1 {
                    SmallBlocks::new(simd, group, members, self.bounds)
                } else {
                    SmallBlocks::none(members)
                };
                for entry in set_bits(small.entries) {
                    let index = number * WIDTH + entry / 4;
                    if N > 1 || small.large >> (entry / 4) & 1 != 0 {
                        self.large_triangle::<S, N>(simd, index)?;
                    } else {
                        let (block, lanes) = small.entry(entry);
                        let coverage = Coverage([lanes & self.scissor.lanes(block); N]);
                        let coverage = self.test_early(simd, &self.subject(index), block, coverage);
                        self.enqueue(simd, index, block, coverage)?;
                    }
                }
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn large_triangle<S: Simd, const N: usize>(&mut self, simd: S, index: usize) -> Result<(), Runaway> {
        kernel!(simd, {
            let (group, lane, subject) = (&self.packet.groups()[index / WIDTH], index % WIDTH, self.subject(index));
            let [min, max] = group.pixels(simd, self.samples::<N>(), self.bounds);
            let block_of = |pixel: i32| pixel as usize % TILE / BLOCK;
            let [left, top] = [block_of(min[0].lane(lane)), block_of(min[1].lane(lane))];
            let [right, bottom] = [block_of(max[0].lane(lane)), block_of(max[1].lane(lane))];
            let edges = Edges::<S, N>::new(simd, group.corners(lane), self.canvas.origin(), self.samples::<N>());
            let (columns, is_wide) = ((2 << right) - (1 << left), right - left >= PATCH[0]);

            let patches = if is_wide { edges.covered_patches(self.scissor.bounds) } else { 0 };
            let patches = if patches.count_ones() >= MIN_PATCHES { patches } else { 0 };
            if patches != 0 {
                self.flush(simd)?;
            }
            for patch in set_bits(patches) {
                let first = patch / PATCHES_ACROSS * PATCH[1] * BLOCKS_ACROSS + patch % PATCHES_ACROSS * PATCH[0];
                self.patch::<S, N>(simd, &subject, first)?;
            }
            if patches == u32::MAX {
                return Ok(());
            }

            for row in top..bottom + 1 {
                let reachable = if is_wide { edges.reachable_columns(row) } else { u32::MAX };
                for column in set_bits(columns & reachable & !coverage::columns_of_patches(patches, row)) {
                    let block = row * BLOCKS_ACROSS + column;
                    let coverage = edges.cover(block, self.scissor.lanes(block));
                    if coverage.any() != 0 {
                        let coverage = self.test_early(simd, &subject, block, coverage);
                        self.enqueue(simd, index, block, coverage)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Paints a patch that the triangle covers. If nothing hides any of it, it is a batch by itself.
    #[inline(always)]
    fn patch<S: Simd, const N: usize>(&mut self, simd: S, subject: &Subject, first: usize) -> Result<(), Runaway> {
        let mut whole = Coverage([0; N]);
        whole.0[..self.samples::<N>()].fill(u16::MAX);
        let (mut coverages, samples) = ([whole; CHUNKS], self.samples::<N>());
        if let (Some(tests), Some(tile)) = (&self.early_tests, &mut self.canvas.depth) {
            for sample in 0..samples {
                let passed = tests.apply_to_patch(simd, tile, [sample, first], &subject.planes, subject.facing);
                for (coverage, lanes) in coverages.iter_mut().zip(passed) {
                    coverage.0[sample] = lanes;
                }
            }
        }
        let hidden = coverages.iter().fold(false, |hidden, coverage| hidden | (*coverage != whole));
        if hidden || self.plan.shading == Shading::Skipped {
            for (chunk, &coverage) in coverages.iter().enumerate() {
                self.enqueue(simd, subject.index, first + coverage::patch_block(chunk), coverage)?;
            }
            return Ok(());
        }
        self.spare_batch.fill_with_patch(simd, subject.index, first, whole);
        std::mem::swap(&mut self.batch, &mut self.spare_batch);
        self.flush(simd)?;
        std::mem::swap(&mut self.batch, &mut self.spare_batch);
        Ok(())
    }

    #[inline(always)]
    fn test_early<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        subject: &Subject,
        block: usize,
        mut coverage: Coverage<N>,
    ) -> Coverage<N> {
        let samples = self.samples::<N>();
        if let (Some(tests), Some(tile)) = (&self.early_tests, &mut self.canvas.depth) {
            for (sample, covered) in coverage.0.iter_mut().enumerate().take(samples) {
                let depth = depth_at(simd, &subject.planes, block, samples, sample);
                *covered = tests.apply(simd, tile, [sample, block], depth, subject.facing, *covered);
            }
        }
        coverage
    }

    #[inline(always)]
    fn enqueue<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        triangle: usize,
        block: usize,
        coverage: Coverage<N>,
    ) -> Result<(), Runaway> {
        if self.plan.shading == Shading::Skipped || coverage.any() == 0 {
            return Ok(());
        }
        let shaded = if self.plan.quads { whole_quads(coverage.any()) } else { coverage.any() };
        if !self.batch.has_room(shaded) {
            self.flush(simd)?;
        }
        self.batch.push(simd, triangle, block, shaded, coverage);
        Ok(())
    }

    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S) -> Result<(), Runaway> {
        let Self { plan, packet, environment, canvas, machine, batch, planes, tests, .. } = self;
        if batch.lanes == 0 {
            return Ok(());
        }
        let (origin, triangles) = (canvas.origin(), Triangles { packet, planes });
        interpolate::interpolate(simd, plan.shader, triangles, batch, origin, machine.file(&[]).registers);
        if let Some(register) = plan.shader.coverage_input {
            let lanes = machine.file(&[]).registers[register].0.iter_mut();
            lanes.zip(batch.coverage_masks(plan.layout.samples)).for_each(|(lane, mask)| *lane = mask);
        }
        let discarded = machine.run(simd, &plan.shader.fragment, environment, first_lanes(batch.lanes))?;
        let file = machine.file(&packet.scalars);
        let mut counted = if plan.shader.counted { batch.covered_lanes(plan.layout.samples) } else { 0 };
        if plan.shading == Shading::BeforeTests {
            let tests = merge::LateTests { plan, tests, triangles, discarded };
            counted &= !tests.apply(simd, batch, &file, canvas.depth.as_mut());
        }
        if let (Some(merger), Some(tile)) = (&self.merger, &mut canvas.color)
            && merger.merge(simd, batch, &file, tile)
        {
            *self.nans = combine_nans(*self.nans, nans::find(plan, batch, &file, origin));
        }
        if counted != 0 {
            self.fragments.entry(plan.number).or_default().record(&machine.meter, counted);
        }
        batch.clear();
        Ok(())
    }
}

/// What the numbers of a batch's triangles refer to.
#[derive(Clone, Copy)]
struct Triangles<'a> {
    packet: &'a Packet,
    planes: &'a [GroupPlanes],
}

/// All four lanes of each quad that has any.
#[inline(always)]
fn whole_quads(lanes: u16) -> u16 {
    let pairs = lanes | lanes >> 1;
    ((pairs | pairs >> 2) & 0x1111) * 0xf
}
