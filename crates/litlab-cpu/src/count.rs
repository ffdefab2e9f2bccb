//! Counts what a frame shades, by rules that leave out this engine's short cuts and its waste.
//!
//! The frame is drawn with programs that add up their work. Every draw runs its fragment stage, and no gate cuts one
//! short. The lanes that only fill up a quad, and the vertices that two packets share, are not counted.

use litlab_frame::{Draw, EngineError, Topology};
use litlab_ir::StageKind;
use litlab_ir::cost::Work;

use crate::generate::Generator;
use crate::plan::{Context, Plan};
use crate::shader::{LANES, Lanes, Meter, Runaway, first_lanes};
use crate::simd::dispatch;
use crate::stack::Stack;
use crate::workers::Worker;

/// What one draw shaded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawCount {
    /// Each vertex that its indices name, once.
    pub vertices: StageCount,
    pub further: Vec<FurtherCount>,
    /// Each pixel of each triangle in which a covered sample passes the depth and stencil tests, as the triangles before
    /// it have left them. For a stage that writes depth, each pixel with a covered sample.
    pub fragments: StageCount,
}

/// What a hull, domain or geometry stage shaded and made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FurtherCount {
    pub stage: StageKind,
    /// A hull stage runs once for each patch.
    pub shaded: StageCount,
    /// None for a hull stage.
    pub vertices: u64,
    /// For a hull stage, the patches that it did not drop. For a domain stage, what the tessellator made of those.
    pub primitives: u64,
    pub topology: Topology,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StageCount {
    pub invocations: u64,
    /// Along the path that each one took, up to its end or its discard.
    pub work: Work,
}

impl StageCount {
    /// Adds these lanes of the last run.
    #[cold]
    pub(crate) fn record(&mut self, meter: &Meter, lanes: Lanes) {
        self.add(Self { invocations: lanes.count_ones().into(), work: meter.work_of(lanes) });
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.invocations += other.invocations;
        self.work += other.work;
    }
}

/// Shades all but a draw's fragments once more, each exactly once.
pub(crate) fn before_fragments(
    context: &Context,
    number: usize,
    draw: &Draw,
    worker: &mut Worker,
) -> Result<DrawCount, EngineError> {
    let count = match draw.is_plain() {
        true => vertices(&Plan::new(context, number, draw), worker)
            .map(|vertices| DrawCount { vertices, ..DrawCount::default() }),
        false => Generator::new(*context, number, draw)?.count(&mut worker.scratch),
    };
    count.map_err(|runaway| runaway.in_draw(number))
}

pub(crate) fn distinct_vertices(draw: &Draw) -> Vec<u32> {
    let mut distinct = draw.geometry.indices[draw.indices.start as usize..draw.indices.end as usize].to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

fn vertices(plan: &Plan, Worker { machine, vertices, .. }: &mut Worker) -> Result<StageCount, Runaway> {
    let (mut count, mut varyings, stack) = (StageCount::default(), Vec::new(), Stack::new(plan));
    for batch in distinct_vertices(plan.draw).chunks(LANES) {
        dispatch!(plan.context.workers.level, simd => vertices.shade(simd, &stack, batch, machine, &mut varyings))?;
        count.record(&machine.meter, first_lanes(batch.len()));
    }
    Ok(count)
}
