//! Finds the draws that paint over the one before them, as an object's add passes do over its base pass.
//!
//! Such a stack has one set of triangles. They are assembled once, and a varying that several layers share is shaded
//! once. Wherever no two of the triangles overlap, they are also rasterised and interpolated once.

use std::ops::Range;
use std::sync::Arc;

use litlab_frame::{Compare, Draw};
use rustc_hash::FxHashMap;

use crate::geometry::{PACKET_TRIANGLES, Packet};
use crate::pass::{WAVE_BYTES, WAVE_PACKETS};
use crate::plan::{Plan, Shading};
use crate::shader::Origin;

/// Bounds the search for a varying that is already there.
const MAX_SLOTS: usize = 256;

/// A varying's register in the fragment stage, and its place among those that a packet keeps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Input {
    pub register: u32,
    pub slot: u32,
}

pub struct Layer<'a> {
    pub plan: &'a Plan<'a>,
    /// In the order of their registers.
    pub inputs: Vec<Input>,
    /// The perspective-correct ones that the layer before does not leave in their registers.
    pub changed_inputs: Vec<Input>,
    /// The slots that its own vertex stage fills.
    pub own_slots: Range<u32>,
}

pub struct Stack<'a> {
    /// At least one.
    pub layers: Vec<Layer<'a>>,
    /// What each slot is made from, once there is a second layer.
    contents: Vec<Output<'a>>,
}

impl<'a> Stack<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let own_slots = 0..plan.varyings() as u32;
        let inputs = own_slots.clone().map(|slot| Input { register: slot, slot }).collect();
        Self { layers: vec![Layer { plan, inputs, changed_inputs: Vec::new(), own_slots }], contents: Vec::new() }
    }

    pub fn all(plans: &'a [Plan<'a>], joins_bundles: bool) -> Vec<Self> {
        let (mut stacks, mut bundles) = (Vec::<Self>::new(), FxHashMap::default());
        for plan in plans.iter().filter(|plan| !plan.bounds.is_empty()) {
            let bundle = plan.draw.bundle.filter(|_| joins_bundles);
            let below = bundle.and_then(|bundle| bundles.get(&bundle).copied()).or(stacks.len().checked_sub(1));
            let place = below.filter(|&below| stacks[below].bears(plan)).unwrap_or(stacks.len());
            match stacks.get_mut(place) {
                Some(stack) => stack.push(plan),
                None => stacks.push(Self::new(plan)),
            }
            bundles.extend(bundle.map(|bundle| (bundle, place)));
        }
        stacks
    }

    /// The draw that decides where the triangles are.
    #[inline(always)]
    pub fn base(&self) -> &'a Plan<'a> {
        self.layers[0].plan
    }

    /// How many varyings a packet keeps for each vertex.
    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.own_slots.end as usize)
    }

    /// Its indices, a packet's worth at a time.
    pub fn packets(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (base, step) = (self.base(), 3 * PACKET_TRIANGLES);
        let start = base.draw.indices.start as usize;
        let end = start + if base.bounds.is_empty() { 0 } else { base.draw.indices.len() / 3 * 3 };
        (start..end).step_by(step).map(move |first| first..end.min(first + step))
    }

    /// Whether a draw reaches exactly the samples of the base that are in view, and changes only their colour.
    fn bears(&self, plan: &Plan) -> bool {
        let base = self.base();
        let (below, above) = (&base.draw.state, &plan.draw.state);
        let placing = |Draw { indices, viewport, state, .. }: &Draw| {
            (indices.clone(), *viewport, state.cull, state.front_is_clockwise, state.depth_bias, state.slope_bias)
        };
        let is_simple = |plan: &Plan| plan.shading == Shading::AfterTests && plan.draw.state.stencil.is_none();
        let tests_alike = match above.depth_test {
            Compare::GreaterEqual => below.depth_write || !above.depth_write,
            test => test == Compare::Equal && below.depth_write,
        };
        Arc::ptr_eq(&base.draw.geometry, &plan.draw.geometry)
            && placing(base.draw) == placing(plan.draw)
            && base.bounds.intersect(plan.bounds) == plan.bounds
            && is_simple(base)
            && is_simple(plan)
            && below.depth_test == Compare::GreaterEqual
            && tests_alike
            // A spent loop budget is reported for the first draw that has one, so only the base may spend it.
            && !plan.shader.has_loops
            && self.has_room(plan)
            && outputs(base).zip(outputs(plan)).take(POSITION).all(|(below, above)| Origin::agree(below, above))
    }

    /// A stack is painted in one wave.
    fn has_room(&self, plan: &Plan) -> bool {
        let triangles = plan.draw.indices.len() / 3;
        let packets = triangles.div_ceil(PACKET_TRIANGLES);
        self.layers.len() + self.slots() + plan.varyings() <= MAX_SLOTS
            && packets <= WAVE_PACKETS
            && packets * Packet::estimate_bytes(self, triangles.min(PACKET_TRIANGLES)) <= WAVE_BYTES
    }

    fn push(&mut self, plan: &'a Plan<'a>) {
        if self.layers.len() == 1 {
            self.contents.extend(outputs(self.base()).skip(POSITION));
        }
        let known = self.contents.len();
        let inputs = (0..).zip(outputs(plan).skip(POSITION)).map(|(register, varying)| {
            let slot = self.contents[..known].iter().position(|&content| Origin::agree(content, varying));
            self.contents.extend(slot.is_none().then_some(varying));
            Input { register, slot: slot.unwrap_or(self.contents.len() - 1) as u32 }
        });
        let (inputs, own_slots): (Vec<_>, _) = (inputs.collect(), known as u32..self.contents.len() as u32);
        let left = self.layers.last().map_or(&[][..], Layer::perspective_inputs);
        let is_changed = |input: &&Input| left.get(input.register as usize) != Some(input);
        let changed_inputs = inputs[..plan.shader.perspective].iter().filter(is_changed).copied().collect();
        self.layers.push(Layer { plan, inputs, changed_inputs, own_slots });
    }
}

impl Layer<'_> {
    #[inline(always)]
    pub fn perspective_inputs(&self) -> &[Input] {
        &self.inputs[..self.plan.shader.perspective]
    }
}

/// An output of a vertex stage, with that stage's uniforms.
type Output<'a> = (&'a Option<Origin>, &'a [u32]);

/// The outputs that come before the varyings.
const POSITION: usize = 4;

fn outputs<'a>(plan: &Plan<'a>) -> impl Iterator<Item = Output<'a>> + use<'a> {
    let uniforms = plan.context.frame.uniforms_of(&plan.draw.vertex);
    plan.shader.origins(&plan.draw.program).iter().map(move |origin| (origin, uniforms))
}
