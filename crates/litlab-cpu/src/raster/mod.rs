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

pub use batch::Batch;
pub use coverage::{Coverage, Edges, depth_at};
pub use depth_stencil::DepthStencil;
pub use merge::alpha_covers;

use self::coverage::Scissor;
use self::merge::Merger;
use crate::geometry::{Packet, Planes, Triangle};
use crate::plan::{Bounds, Plan, Shading};
use crate::shader::{Machine, Runaway, first_lanes};
use crate::simd::*;
use crate::surface::{BLOCK, BLOCKS_ACROSS, MAX_SAMPLES, TILE, Tile};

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

struct Painter<'a, 'tile> {
    plan: &'a Plan<'a>,
    packet: &'a Packet,
    canvas: &'a mut Canvas<'tile>,
    machine: &'a mut Machine,
    batch: &'a mut Batch,
    scissor: Scissor,
    tests: DepthStencil,
    /// What is tested before shading.
    early_tests: Option<DepthStencil>,
}

pub fn paint<S: Simd>(
    simd: S,
    plan: &Plan,
    packet: &Packet,
    canvas: &mut Canvas,
    machine: &mut Machine,
    batch: &mut Batch,
) -> Result<(), Runaway> {
    let tests = DepthStencil::new(plan);
    let early_tests = if plan.shading == Shading::BeforeTests { tests.preview(plan) } else { Some(tests) };
    let scissor =
        Scissor::new(plan.bounds.intersect(Bounds::square(canvas.origin(), TILE)).relative_to(canvas.origin()));
    machine.reserve(&plan.shader.fragment);
    batch.clear();
    let mut painter = Painter { plan, packet, canvas, machine, batch, scissor, tests, early_tests };
    if plan.layout.samples == 1 { painter.scan::<S, 1>(simd) } else { painter.scan::<S, MAX_SAMPLES>(simd) }?;
    painter.flush(simd)
}

impl Painter<'_, '_> {
    /// `N` is 1, or has room for any number of samples.
    #[inline(never)]
    fn scan<S: Simd, const N: usize>(&mut self, simd: S) -> Result<(), Runaway> {
        simd.vectorize(
            #[inline(always)]
            || {
                let (packet, [column, row]) = (self.packet, self.canvas.place);
                for group in 0..packet.groups() {
                    for member in set_bits(packet.touching(simd, group, [column as u8, row as u8]).into()) {
                        self.triangle::<S, N>(simd, &packet.triangles[group * WIDTH + member])?;
                    }
                }
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn triangle<S: Simd, const N: usize>(&mut self, simd: S, triangle: &Triangle) -> Result<(), Runaway> {
        let (origin, samples) = (self.canvas.origin(), if N == 1 { 1 } else { self.plan.layout.samples });
        let bounds = triangle.bounds(samples).relative_to(origin).intersect(self.scissor.bounds);
        let edges = Edges::<S, N>::new(simd, triangle.corners, origin, samples);
        let planes = self.packet.planes(self.plan, triangle).within_tile(origin);
        let [left, right] = [bounds.min[0] as usize / BLOCK, bounds.max[0] as usize / BLOCK];
        let columns = (2 << right) - (1 << left);
        self.batch.next_triangle();
        for row in bounds.min[1] as usize / BLOCK..bounds.max[1] as usize / BLOCK + 1 {
            let columns = if right - left < 3 { columns } else { columns & edges.reachable_columns(row) };
            for column in set_bits(columns) {
                let mut coverage = edges.cover([column, row], self.scissor.lanes([column, row]));
                if coverage.any() == 0 {
                    continue;
                }
                let block = row * BLOCKS_ACROSS + column;
                self.test_early(simd, &planes, triangle.front, block, &mut coverage);
                if coverage.any() == 0 || self.plan.shading == Shading::Skipped {
                    continue;
                }
                let shaded = if self.plan.quads { whole_quads(coverage.any()) } else { coverage.any() };
                if !self.batch.has_room(shaded) {
                    self.flush(simd)?;
                }
                self.batch.push(simd, triangle, &planes, block, shaded, &coverage);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn test_early<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        planes: &Planes,
        front: bool,
        block: usize,
        coverage: &mut Coverage<N>,
    ) {
        let (Some(tests), Some(tile)) = (&self.early_tests, &mut self.canvas.depth) else { return };
        let samples = if N == 1 { 1 } else { self.plan.layout.samples };
        for (sample, covered) in coverage.0.iter_mut().enumerate().take(samples) {
            let depth = depth_at(simd, planes, block, samples, sample);
            *covered = tests.apply(simd, tile, [sample, block], depth, front, *covered);
        }
    }

    #[inline(never)]
    fn flush<S: Simd>(&mut self, simd: S) -> Result<(), Runaway> {
        let Self { plan, packet, canvas, machine, batch, tests, .. } = self;
        if batch.lanes == 0 {
            return Ok(());
        }
        interpolate::interpolate(simd, plan, packet, batch, canvas.origin(), machine.file(&[]).registers);
        let environment = plan.environment(&plan.draw.fragment, &packet.scalars);
        let discarded = machine.run(simd, &plan.shader.fragment, &environment, first_lanes(batch.lanes))?;
        let file = machine.file(&packet.scalars);
        if plan.shading == Shading::BeforeTests {
            merge::test_late(simd, plan, tests, batch, &file, discarded, canvas.depth.as_mut());
        }
        if let (Some(merger), Some(tile)) = (Merger::new(plan), &mut canvas.color) {
            merger.merge(simd, batch, &file, tile);
        }
        batch.clear();
        Ok(())
    }
}

/// All four lanes of each quad that has any.
#[inline(always)]
fn whole_quads(lanes: u16) -> u16 {
    let pairs = lanes | lanes >> 1;
    ((pairs | pairs >> 2) & 0x1111) * 0xf
}
