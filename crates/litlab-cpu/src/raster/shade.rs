//! Runs the fragment stage of each layer on each batch, and brings the results into the tile.

use litlab_frame::NanOutputs;
use rustc_hash::FxHashMap;

use super::coverage::Scissor;
use super::fragments::{Batch, Fragments, Padded, Span, Triangles};
use super::interpolate::Pixels;
use super::late::LateTests;
use super::merge::Merger;
use super::{Canvas, combine_nans, nans};
use crate::count::StageCount;
use crate::geometry::Packet;
use crate::plan::{Bounds, Shading};
use crate::shader::{Environment, Lanes, Machine, Runaway, first_lanes};
use crate::simd::*;
use crate::stack::{Layer, Stack};

/// A layer, as it is painted in one tile.
pub struct Coat<'a> {
    pub layer: &'a Layer<'a>,
    environment: Environment<'a>,
    merger: Option<Merger>,
    /// Only if it leaves out some of what the base may touch.
    scissor: Option<Scissor>,
    /// Whether the coat before it is the layer before it.
    follows: bool,
    /// Whether nothing but the merge needs to know which samples its lanes stand for.
    is_plain: bool,
}

impl<'a> Coat<'a> {
    /// The layers that reach into the base's bounds, which lie in one tile.
    pub fn all(stack: &'a Stack<'a>, packet: &'a Packet, bounds: Bounds, origin: [i32; 2]) -> Vec<Self> {
        let (mut coats, mut follows) = (Vec::with_capacity(stack.layers.len()), false);
        for (layer, scalars) in stack.layers.iter().zip(&packet.scalars) {
            let (plan, own) = (layer.plan, layer.plan.bounds.intersect(bounds));
            if !own.is_empty() {
                let scissor = (own != bounds).then(|| Scissor::new(own.relative_to(origin)));
                let is_plain = scissor.is_none() && plan.shading == Shading::AfterTests && !plan.shader.counted;
                let (environment, merger) = (plan.fragment_environment(scalars), Merger::new(plan, scalars));
                coats.push(Self { layer, environment, merger, scissor, follows, is_plain });
            }
            follows = !own.is_empty();
        }
        coats
    }
}

/// One thread's memory for shading.
pub struct Palette {
    pixels: Pixels,
    /// A batch's spans, as one layer narrows them.
    narrowed: Vec<Span>,
    /// The fragment stage's outputs, on their way to the tile.
    results: [Padded; 4],
    /// What has been written since this was last taken.
    pub nans: Option<NanOutputs>,
    /// What has been counted since this was last taken, by draw.
    pub counts: FxHashMap<usize, StageCount>,
}

impl Default for Palette {
    fn default() -> Self {
        let (pixels, counts) = Default::default();
        Self { pixels, narrowed: Vec::new(), results: [[0; _]; _], nans: None, counts }
    }
}

impl Palette {
    /// Shades and forgets all that has been found.
    #[inline(never)]
    pub fn shade<S: Simd>(
        &mut self,
        simd: S,
        coats: &[Coat],
        (packets, found): (&[Packet], &mut Fragments),
        canvas: &mut Canvas,
        machine: &mut Machine,
    ) -> Result<(), Runaway> {
        found.close_batch();
        let (triangles, origin) = (Triangles { packets, groups: &found.groups }, canvas.origin());
        for batch in &found.batches {
            let batch = match batch {
                Batch::Spans(spans) => Batch::Spans(&found.spans[spans.clone()]),
                Batch::Patch(patch) => Batch::Patch(*patch),
            };
            self.pixels.start(simd, batch);
            for (number, coat @ Coat { layer, .. }) in coats.iter().enumerate() {
                let inputs =
                    if number > 0 && coat.follows { &layer.changed_inputs } else { layer.perspective_inputs() };
                self.pixels.interpolate(simd, (layer, inputs), triangles, origin, machine.file(&[]).registers);
                self.coat(simd, coat, (batch, triangles), canvas, machine)?;
            }
        }
        found.clear();
        Ok(())
    }

    /// For a batch whose inputs have been interpolated.
    #[inline(always)]
    fn coat<S: Simd>(
        &mut self,
        simd: S,
        coat: &Coat,
        (batch, triangles): (Batch<&[Span]>, Triangles),
        canvas: &mut Canvas,
        machine: &mut Machine,
    ) -> Result<(), Runaway> {
        let (plan, lanes, origin) = (coat.layer.plan, batch.lanes(), canvas.origin());
        let samples = plan.layout.samples;
        let is_narrowed = !coat.is_plain
            || matches!(batch, Batch::Patch(_)) && !coat.merger.as_ref().is_some_and(Merger::takes_patches);
        if is_narrowed {
            batch.with_spans(samples, |spans| spans.clone_into(&mut self.narrowed));
            if coat.scissor.as_ref().is_some_and(|scissor| !scissor.narrow(&mut self.narrowed)) {
                return Ok(());
            }
            if let Some(register) = plan.shader.coverage_input {
                let masks = self.narrowed.iter().flat_map(Span::coverage_masks);
                machine.file(&[]).registers[register].0.iter_mut().zip(masks).for_each(|(to, mask)| *to = mask);
            }
        }

        let is_shut = machine.run(simd, &plan.shader.fragment, &coat.environment, first_lanes(lanes))?;
        let mut counted: Lanes = 0;
        if plan.shader.counted {
            counted = self.narrowed.iter().map(|span| span.in_batch(span.any_covered())).sum();
        }
        if plan.shading == Shading::BeforeTests {
            let tests = LateTests { plan, triangles, discarded: machine.discarded, lanes };
            let file = machine.file(coat.environment.scalars);
            counted &= !tests.apply(simd, &mut self.narrowed, &mut self.results, &file, canvas.depth.as_mut());
        }
        let (batch, file) = (
            if is_narrowed { Batch::Spans(&self.narrowed[..]) } else { batch },
            machine.file(coat.environment.scalars),
        );
        if let (Some(merger), Some(tile)) = (&coat.merger, &mut canvas.color)
            && merger.merge(simd, (batch, is_shut), &mut self.results, &file, tile)
        {
            self.nans =
                combine_nans(self.nans, batch.with_spans(samples, |spans| nans::find(plan, spans, &file, origin)));
        }
        if counted != 0 {
            self.counts.entry(plan.number).or_default().record(&machine.meter, counted);
        }
        Ok(())
    }
}
