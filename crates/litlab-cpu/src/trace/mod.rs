//! The pixel debugger's view of a frame.
//!
//! Before a pass that draws to the traced target runs, its triangles are painted one at a time into a copy of the
//! pixel's tile, by the same rasteriser and interpreter, with the scissor closed down to that pixel. They run with the
//! engine's instruction set; the tracer's own arithmetic gives the same bits with the baseline, and is compiled once.

mod history;

use std::ops::Range;

use litlab_frame::{Cull, Draw, EngineError, Frame, Pass, RenderState, TargetId, Topology};
use litlab_ir::StageKind;

pub use self::history::*;
use crate::format::Format;
use crate::generate::Generator;
use crate::geometry::{Facing, GroupPlanes, Packet, Planes};
use crate::pass::{self, Attachments};
use crate::plan::{Bounds, Context, Plan, Shading};
use crate::raster::{self, Canvas, DepthStencil, Edges, depth_at};
use crate::shader::{Runaway, Shader, Watch};
use crate::simd::*;
use crate::stack::Stack;
use crate::surface::{MAX_SAMPLES, STENCIL_PLANE, TILE, Tile, column_offset, row_offset};
use crate::workers::Worker;

/// The fragments of one trace that are kept.
pub const MAX_TRACED_FRAGMENTS: usize = 4096;
/// The marks of one invocation that are kept.
pub const MAX_TRACED_MARKS: usize = 10_000;
/// The marks of a whole trace. Once there are this many, later invocations keep none.
const MAX_MARKS_IN_TRACE: usize = 100 * MAX_TRACED_MARKS;

pub(crate) struct Tracer {
    level: Level,
    target: TargetId,
    face: u32,
    pixel: [i32; 2],
    trace: PixelTrace,
    marks_allowed: usize,
    packet: Packet,
    worker: Box<Worker>,
}

/// A copy of one tile.
struct TileCopy {
    blocks: Vec<Chunk>,
    fills: [Option<u32>; 2],
    samples: usize,
}

impl TileCopy {
    fn of(tile: &Tile) -> Self {
        Self { blocks: tile.blocks.to_vec(), fills: *tile.fills, samples: tile.samples }
    }

    fn tile(&mut self) -> Tile<'_> {
        Tile { blocks: &mut self.blocks, fills: &mut self.fills, samples: self.samples }
    }
}

#[derive(Clone, Copy)]
enum Search {
    /// Nothing is painted or recorded.
    Any,
    /// The primitives have so many indices each.
    Each(usize),
}

/// How a triangle meets the pixel.
struct Hit {
    facing: Facing,
    samples: u8,
    depth: f32,
    planes: Planes,
}

impl Tracer {
    pub fn new(level: Level, frame: &Frame, target: TargetId, [x, y]: [u32; 2]) -> Self {
        let height = frame.targets.get(target.0 as usize).map_or(1, |target| target.size[1].max(1));
        Self {
            level,
            target,
            face: y / height,
            pixel: [x.min(u16::MAX.into()) as i32, (y % height) as i32],
            trace: PixelTrace::default(),
            marks_allowed: MAX_MARKS_IN_TRACE,
            packet: Packet::default(),
            worker: Box::default(),
        }
    }

    pub fn finish(self) -> PixelTrace {
        self.trace
    }

    /// Traces a pass that is about to run, if it draws to the target.
    pub fn follow<'a>(
        &mut self,
        context: &Context<'a>,
        pass: &Pass,
        draws: impl Iterator<Item = (usize, &'a Draw)>,
        attachments: &mut Attachments,
    ) -> Result<(), EngineError> {
        let attached =
            [pass.color.map(|it| (it.target, it.face.into())), pass.depth.map(|it| (it.target, it.face.into()))];
        if !attached.contains(&Some((self.target, self.face))) {
            return Ok(());
        }
        let place = self.pixel.map(|coordinate| coordinate as usize / TILE);
        let Some(canvas) = attachments.canvases().find(|canvas| canvas.place == place) else {
            return Ok(());
        };
        let (mut color, mut depth) = (canvas.color.as_ref().map(TileCopy::of), canvas.depth.as_ref().map(TileCopy::of));
        let mut canvas =
            Canvas { place, color: color.as_mut().map(TileCopy::tile), depth: depth.as_mut().map(TileCopy::tile) };
        pass::clear(context.workers, pass, context.layout, &mut canvas);
        for (number, draw) in draws {
            if draw.is_plain() {
                self.draw(&Plan::new(context, number, draw), Search::Each(3), &mut canvas)?;
                continue;
            }
            let generator = Generator::new(*context, number, draw)?;
            generator.shares().try_for_each(|items| self.generated(context, &generator, items, &mut canvas))?;
        }
        Ok(())
    }

    /// Halves a range of items until it is one, for as long as something that is made of it covers the pixel.
    fn generated(
        &mut self,
        context: &Context,
        generator: &Generator,
        items: Range<usize>,
        canvas: &mut Canvas,
    ) -> Result<(), EngineError> {
        let draw = generator.draw.relayed(generator.make(items.clone(), &mut self.worker.scratch)?);
        let plan = Plan::new(context, generator.number, &draw);
        if !self.draw(&plan, Search::Any, canvas)? {
            return Ok(());
        }
        if items.len() > 1 {
            let middle = items.start.midpoint(items.end);
            self.generated(context, generator, items.start..middle, canvas)?;
            return self.generated(context, generator, middle..items.end, canvas);
        }
        let (known, topology) = (self.trace.fragments.len(), generator.rasterised);
        self.draw(&plan, Search::Each(if topology == Topology::Triangles { 3 } else { 6 }), canvas)?;
        for at in known..self.trace.fragments.len() {
            let (primitive, invocations) =
                generator.explain(items.start, self.marks_for_one(), &mut self.worker.scratch)?;
            let marks = invocations.iter().map(|invocation| invocation.marks.executed.len()).sum();
            self.marks_allowed = self.marks_allowed.saturating_sub(marks);
            let fragment = &mut self.trace.fragments[at];
            (fragment.primitive, fragment.topology, fragment.invocations) = (primitive, topology, invocations);
        }
        Ok(())
    }

    /// Whether anything in a plain draw covers the pixel.
    fn draw(&mut self, real: &Plan, search: Search, canvas: &mut Canvas) -> Result<bool, EngineError> {
        let draw = Draw { state: RenderState { cull: Cull::Off, ..real.draw.state }, ..real.draw.clone() };
        let plan = Plan { draw: &draw, bounds: Bounds::square(self.pixel, 1).intersect(draw.viewport.into()), ..*real };
        let mut covers = false;
        for indices in Stack::new(&plan).packets() {
            let found = on_baseline!(simd => self.search(simd, real, &plan, indices, search, canvas));
            covers |= found.map_err(|runaway| runaway.in_draw(plan.number))?;
        }
        Ok(covers)
    }

    fn fill(&mut self, plan: &Plan, indices: Range<usize>) -> Result<(), Runaway> {
        let Worker { machine, vertices, .. } = &mut *self.worker;
        dispatch!(self.level, simd => self.packet.fill(simd, &Stack::new(plan), indices, machine, vertices))
    }

    /// Halves a range of indices until it is one primitive, for as long as something in it covers the pixel.
    fn search<S: Simd>(
        &mut self,
        simd: S,
        real: &Plan,
        plan: &Plan,
        indices: Range<usize>,
        search: Search,
        canvas: &mut Canvas,
    ) -> Result<bool, Runaway> {
        self.fill(plan, indices.clone())?;
        let Some(hit) = self.hit(simd, plan, canvas) else { return Ok(false) };
        match search {
            Search::Any => {}
            Search::Each(len) if indices.len() > len => {
                let middle = indices.start + indices.len() / (2 * len) * len;
                self.search(simd, real, plan, indices.start..middle, search, canvas)?;
                self.search(simd, real, plan, middle..indices.end, search, canvas)?;
            }
            Search::Each(_) if self.trace.fragments.len() == MAX_TRACED_FRAGMENTS => self.trace.fragments_left_out += 1,
            Search::Each(_) => {
                let fragment = self.fragment(simd, real, plan, indices.start, &hit, canvas)?;
                self.trace.fragments.push(fragment);
            }
        }
        Ok(true)
    }

    /// The pixel's block within its tile, and its lane.
    fn block_and_lane(&self) -> (usize, usize) {
        let [x, y] = self.pixel.map(|coordinate| coordinate as usize);
        let offset = row_offset!(y) | column_offset!(x);
        (offset / WIDTH, offset % WIDTH)
    }

    fn hit<S: Simd>(&self, simd: S, plan: &Plan, canvas: &Canvas) -> Option<Hit> {
        let ((block, lane), count) = (self.block_and_lane(), plan.layout.samples);
        let mut hit = None;
        for (number, group) in self.packet.groups().iter().enumerate() {
            for member in set_bits(self.packet.touching(simd, number, canvas.place)) {
                let edges = Edges::<S, MAX_SAMPLES>::new(simd, group.corners(member), canvas.origin(), count);
                let coverage = edges.cover(block, 1 << lane);
                let samples: u8 = (0..count).map(|sample| u8::from(coverage.0[sample] != 0) << sample).sum();
                if samples != 0 {
                    let mut planes = GroupPlanes::default();
                    planes.set_up(simd, plan, &self.packet, group, canvas.origin());
                    // The pieces of a clipped triangle share their planes, and may share a pixel.
                    let (planes, samples) = (planes.get(member), samples | hit.map_or(0, |hit: Hit| hit.samples));
                    let depth = depth_at(simd, &planes, block, count, samples.trailing_zeros() as usize).lane(lane);
                    hit = Some(Hit { facing: group.triangles[member].facing, samples, depth, planes });
                }
            }
        }
        hit
    }

    fn fragment<S: Simd>(
        &mut self,
        simd: S,
        real: &Plan,
        plan: &Plan,
        first_index: usize,
        hit: &Hit,
        canvas: &mut Canvas,
    ) -> Result<TracedFragment, Runaway> {
        let sample = hit.samples.trailing_zeros() as usize;
        let before = self.stored(simd, plan, canvas, sample);
        let (mut depth, mut shaded) = (hit.depth, None);
        let fate = if hit.facing.is_culled_by(real.draw.state.cull) {
            Fate::Culled
        } else if real.bounds.intersect(plan.bounds).is_empty() {
            Fate::Scissored
        } else {
            self.paint(simd, plan, hit, canvas, &mut depth, &mut shaded)?
        };
        let mut vertex = |corner: usize| self.vertex(plan, first_index + corner);
        let vertices = [vertex(0)?, vertex(1)?, vertex(2)?];
        Ok(TracedFragment {
            draw: plan.number,
            primitive: (first_index - plan.draw.indices.start as usize) / 3,
            topology: Topology::Triangles,
            corners: vertices.each_ref().map(|vertex| vertex.position.unwrap_or_default()),
            front_facing: hit.facing == Facing::Front,
            fate,
            samples: hit.samples,
            depth,
            invocations: vertices.into(),
            shaded,
            before,
            after: self.stored(simd, plan, canvas, sample),
        })
    }

    /// Paints the one triangle in the packet.
    fn paint<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan,
        hit: &Hit,
        canvas: &mut Canvas,
        depth: &mut f32,
        shaded: &mut Option<Shaded>,
    ) -> Result<Fate, Runaway> {
        let (block, lane) = self.block_and_lane();
        let mut tested = canvas.depth.as_ref().map(TileCopy::of);
        let watch = self.watch(if plan.quads { lane % 4 } else { 0 }, |Self { level, packet, worker, .. }| {
            let Worker { machine, brush, .. } = &mut **worker;
            dispatch!(*level, simd => raster::paint(simd, &Stack::new(plan), (std::slice::from_ref(packet), &[0]), canvas, machine, brush))
        })?;
        let mut samples = hit.samples;
        if let Some(outputs) = watch.outputs.first_chunk::<6>().map(|outputs| outputs.map(f32::from_bits)) {
            if plan.shader.writes_depth {
                *depth = saturate(Floats::splat(simd, outputs[Shader::DEPTH_OUTPUT])).lane(0);
            }
            if plan.shader.writes_coverage {
                samples &= watch.outputs[Shader::COVERAGE_OUTPUT] as u8;
            }
            if plan.shading == Shading::BeforeTests {
                let count = plan.layout.samples;
                let coverage = Floats::splat(simd, outputs[Shader::ALPHA_OUTPUT]);
                let kept = |&sample: &usize| {
                    !plan.draw.state.alpha_to_coverage || raster::alpha_covers(coverage, count, sample) != 0
                };
                samples &= (0..count).filter(kept).map(|sample| u8::from(!watch.discarded) << sample).sum::<u8>();
            }
            let varyings = plan.shader.in_program_order(&watch.inputs);
            *shaded =
                Some(Shaded { varyings, marks: watch.marks, color: [0, 1, 2, 3].map(|channel| outputs[channel]) });
        }

        // The tests are repeated on the tile as it was, to learn which of them stopped the fragment.
        let Some(mut tile) = tested.as_mut().map(TileCopy::tile) else {
            return Ok(if samples == 0 { Fate::Discarded } else { Fate::Drawn });
        };
        let (tests, mut fate) = (DepthStencil::new(plan), Fate::Discarded);
        for sample in set_bits(samples) {
            let depths = if plan.shader.writes_depth {
                Floats::splat(simd, *depth)
            } else {
                depth_at(simd, &hit.planes, block, plan.layout.samples, sample)
            };
            let stencil_passed = tests.stencil_passes(simd, &mut tile, [sample, block], hit.facing) & 1 << lane != 0;
            if tests.apply(simd, &mut tile, [sample, block], depths, hit.facing, 1 << lane) != 0 {
                return Ok(Fate::Drawn);
            }
            fate = if stencil_passed { Fate::FailedDepth } else { Fate::FailedStencil };
        }
        Ok(fate)
    }

    fn vertex(&mut self, plan: &Plan, index: usize) -> Result<TracedInvocation, Runaway> {
        let watch = self.watch(0, |tracer| tracer.fill(plan, index..index + 1))?;
        let (number, position) = (plan.draw.geometry.indices[index], watch.position());
        Ok(TracedInvocation { stage: StageKind::Vertex, number, location: None, position, marks: watch.marks })
    }

    fn marks_for_one(&self) -> usize {
        MAX_TRACED_MARKS.min(self.marks_allowed)
    }

    fn watch(&mut self, lane: usize, work: impl FnOnce(&mut Self) -> Result<(), Runaway>) -> Result<Watch, Runaway> {
        self.worker.machine.watch = Some(Watch::new(lane, self.marks_for_one()));
        work(self)?;
        let watch = self.worker.machine.watch.take().unwrap_or_default();
        self.marks_allowed -= watch.marks.executed.len();
        Ok(watch)
    }

    fn stored<S: Simd>(&self, simd: S, plan: &Plan, canvas: &mut Canvas, sample: usize) -> Stored {
        let (block, lane) = self.block_and_lane();
        let color = canvas
            .color
            .as_mut()
            .zip(plan.layout.color)
            .map(|(tile, format): (_, Format)| tile.mean(simd, format, block).map(|channel| channel.lane(lane)));
        let mut word = |plane| canvas.depth.as_mut().map(|tile| tile.block(plane, sample, block)[lane]);
        let stencil = if plan.layout.has_stencil { word(STENCIL_PLANE) } else { None };
        Stored { color, depth: word(0).map(f32::from_bits), stencil: stencil.map(|stencil| stencil as u8) }
    }
}
