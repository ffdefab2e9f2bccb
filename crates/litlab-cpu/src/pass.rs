//! Runs a pass in waves. Each wave fills packets in parallel, up to a memory budget, and then paints the tiles in
//! parallel, each with all of its packets in order.

use std::ops::Range;

use litlab_frame::{Attachment, EngineError, Pass};

use crate::failure::FirstFailure;
use crate::format::Format;
use crate::geometry::Packet;
use crate::plan::{Context, Layout, Plan};
use crate::raster::{self, Canvas};
use crate::shader::Runaway;
use crate::simd::dispatch;
use crate::stack::Stack;
use crate::surface::Surface;
use crate::workers::Workers;

/// A wave ends once its packets take this much, which a last-level cache can still hold ...
pub const WAVE_BYTES: usize = 12 << 20;
/// ... or once there are this many, which bounds the tiles' lists.
pub const WAVE_PACKETS: usize = 1024;
/// No face of a target has more.
const MAX_TILES: usize = 1 << 16;

/// The attachments of a pass, taken out of the frame's surfaces so that the rest can be sampled meanwhile.
pub struct Attachments {
    color: Option<(Attachment<[f32; 4]>, Surface)>,
    depth: Option<(Attachment<f32>, Surface)>,
}

impl Attachments {
    pub fn take(pass: &Pass, surfaces: &mut [Surface]) -> Self {
        let color = pass.color.map(|color| (color, std::mem::take(&mut surfaces[color.target.0 as usize])));
        let depth = pass.depth.map(|depth| (depth, std::mem::take(&mut surfaces[depth.target.0 as usize])));
        Self { color, depth }
    }

    pub fn put_back(self, surfaces: &mut [Surface]) {
        let color = self.color.map(|(color, surface)| (color.target, surface));
        for (target, surface) in color.into_iter().chain(self.depth.map(|(depth, surface)| (depth.target, surface))) {
            surfaces[target.0 as usize] = surface;
        }
    }

    fn any(&self) -> Option<&Surface> {
        self.color.as_ref().map(|(_, surface)| surface).or(self.depth.as_ref().map(|(_, surface)| surface))
    }

    /// The number of tiles in a row, and in all.
    fn grid(&self) -> (usize, usize) {
        self.any().map_or((1, 0), |surface| (surface.tiles_across(), surface.tiles_per_face()))
    }

    /// Row after row.
    pub fn canvases(&mut self) -> impl Iterator<Item = Canvas<'_>> + Send {
        let (across, count) = self.grid();
        let mut color = self.color.as_mut().map(|(it, surface)| surface.tiles().skip(usize::from(it.face) * count));
        let mut depth = self.depth.as_mut().map(|(it, surface)| surface.tiles().skip(usize::from(it.face) * count));
        (0..count).map(move |index| Canvas {
            place: [index % across, index / across],
            color: color.as_mut().and_then(Iterator::next),
            depth: depth.as_mut().and_then(Iterator::next),
        })
    }
}

/// Does a pass's clears for one tile.
pub fn clear(workers: &Workers, pass: &Pass, layout: Layout, canvas: &mut Canvas) {
    if let (Some(tile), Some(format), Some(color)) =
        (&mut canvas.color, layout.color, pass.color.and_then(|it| it.clear))
    {
        dispatch!(workers.level, simd => tile.clear(simd, format, color));
    }
    if let (Some(tile), Some(depth)) = (&mut canvas.depth, pass.depth.and_then(|it| it.clear)) {
        dispatch!(workers.level, simd => tile.clear(simd, Format::Depth, [depth; 4]));
    }
}

/// The stack and the range of its indices that one packet is made from.
type Source<'a> = (&'a Stack<'a>, Range<usize>);

/// The memory of a wave, which is kept between passes and frames.
#[derive(Default)]
pub struct Wave {
    packets: Vec<Packet>,
    /// For each tile, the packets that may touch it.
    bins: Vec<Vec<u16>>,
}

impl Wave {
    /// Paints some of a pass's draws, after its clears if those are given.
    pub fn run(
        &mut self,
        context: &Context,
        mut clears: Option<&Pass>,
        stacks: &[Stack],
        attachments: &mut Attachments,
    ) -> Result<(), EngineError> {
        let mut remaining =
            stacks.iter().flat_map(|stack| stack.packets().map(move |indices| (stack, indices))).peekable();
        while clears.is_some() || remaining.peek().is_some() {
            let (mut sources, mut bytes) = (Vec::<Source>::new(), 0);
            while let Some((stack, indices)) = remaining.next_if(|&(stack, _)| {
                let goes_on = stack.layers.len() > 1 && sources.last().is_some_and(|last| std::ptr::eq(last.0, stack));
                goes_on || bytes < WAVE_BYTES && sources.len() < WAVE_PACKETS
            }) {
                bytes += Packet::estimate_bytes(stack, indices.len() / 3);
                sources.push((stack, indices));
            }
            // An earlier draw may yet run away in its fragment stage, so the packets before a failed one are painted.
            let failure = FirstFailure::default();
            self.fill(context.workers, &sources, &failure);
            sources.truncate(failure.order() / MAX_TILES);
            self.bin(sources.len(), attachments.grid());
            self.paint(context, &sources, clears.take(), attachments, &failure);
            failure.into_result()?;
        }
        Ok(())
    }

    fn fill(&mut self, workers: &Workers, sources: &[Source], failure: &FirstFailure) {
        self.packets.resize_with(sources.len().max(self.packets.len()), Packet::default);
        workers.for_each(sources.iter().zip(&mut self.packets).enumerate(), |(index, (source, packet)), worker| {
            let ((stack, indices), machine, vertices) = (source, &mut worker.machine, &mut worker.vertices);
            attempt(
                failure,
                [index, 0],
                stack.base(),
                || dispatch!(workers.level, simd => packet.fill(simd, stack, indices.clone(), machine, vertices)),
            );
        });
    }

    fn bin(&mut self, packets: usize, (across, tiles): (usize, usize)) {
        self.bins.resize_with(tiles.max(self.bins.len()), Vec::new);
        self.bins[..tiles].iter_mut().for_each(Vec::clear);
        for (index, packet) in self.packets[..packets].iter().enumerate() {
            packet.tiles.tiles().for_each(|[column, row]| self.bins[row * across + column].push(index as u16));
        }
    }

    fn paint(
        &self,
        &Context { workers, layout, .. }: &Context,
        sources: &[Source],
        clears: Option<&Pass>,
        attachments: &mut Attachments,
        failure: &FirstFailure,
    ) {
        let tiles = attachments.canvases().zip(&self.bins).enumerate();
        let busy = tiles.filter(|(_, (_, bin))| clears.is_some() || !bin.is_empty());
        workers.for_each(busy, |(tile, (mut canvas, bin)), worker| {
            if let Some(pass) = clears {
                clear(workers, pass, layout, &mut canvas);
            }
            let stack_of = |index: u16| sources[usize::from(index)].0;
            for chosen in bin.chunk_by(|&a, &b| std::ptr::eq(stack_of(a), stack_of(b))) {
                let (stack, packets) = (stack_of(chosen[0]), (&self.packets[..], chosen));
                let (machine, brush) = (&mut worker.machine, &mut worker.brush);
                attempt(
                    failure,
                    [chosen[0].into(), tile],
                    stack.base(),
                    || dispatch!(workers.level, simd => raster::paint(simd, stack, packets, &mut canvas, machine, brush)),
                );
            }
        });
    }
}

/// Does the work of a packet in a tile, unless a loop has run away in an earlier packet, or in an earlier tile of this one.
fn attempt(
    failure: &FirstFailure,
    [packet, tile]: [usize; 2],
    plan: &Plan,
    work: impl FnOnce() -> Result<(), Runaway>,
) {
    failure.attempt(packet * MAX_TILES + tile, || work().map_err(|runaway| runaway.in_draw(plan.number)));
}
