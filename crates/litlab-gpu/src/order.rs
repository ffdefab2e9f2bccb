//! Brings draws that can share a call next to each other, without changing a pixel.
//!
//! Opaque objects arrive one by one: a *solid* draw, which overwrites colour and depth, and then its *coats*, which
//! cover the same surface again, once for each light. Only the nearest solid shows at a pixel, under its own coats. So
//! a group of objects can be drawn as all solids, all first coats, all second coats, and so on. The exception is two
//! surfaces at the very same depth, so the objects of a group have bounds that lie apart.

use std::sync::Arc;

use litlab_frame::{Bounds, Compare, Draw, Frame};

use crate::batch::alike;
use crate::shader::Interface;

/// Bounds are compared in pairs, and larger groups would save next to no calls.
const MAX_OBJECTS: usize = 128;

pub struct Prepared<'a> {
    pub draw: &'a Draw,
    pub interface: Arc<Interface>,
}

/// A draw with a loop keeps its place.
pub fn reorder<'a, 'f>(frame: &Frame, draws: &'a [Prepared<'f>]) -> Vec<&'a Prepared<'f>> {
    let (mut ordered, mut group) = (Vec::with_capacity(draws.len()), Group::default());
    for next in draws {
        if group.solid.is_some_and(|solid| next.is_coat_of(solid, frame)) {
            group.add(frame, next);
        } else if let Some(bounds) = next.draw.bounds.filter(|_| next.is_solid()) {
            if group.bounds.len() == MAX_OBJECTS || group.bounds.iter().any(|other| other.touches(&bounds)) {
                group.drain_into(&mut ordered);
            }
            group.bounds.push(bounds);
            (group.solid, group.next_layer) = (Some(next), 0);
            group.add(frame, next);
        } else {
            group.drain_into(&mut ordered);
            ordered.push(next);
        }
    }
    group.drain_into(&mut ordered);
    ordered
}

#[derive(Default)]
struct Group<'a, 'f> {
    bounds: Vec<Bounds>,
    /// The solids, the first coats, and so on; each sorted into runs of draws that are alike.
    layers: Vec<Vec<Vec<&'a Prepared<'f>>>>,
    /// Of the latest object.
    solid: Option<&'a Prepared<'f>>,
    next_layer: usize,
}

impl<'a, 'f> Group<'a, 'f> {
    fn add(&mut self, frame: &Frame, next: &'a Prepared<'f>) {
        if self.layers.len() == self.next_layer {
            self.layers.push(Vec::new());
        }
        let runs = &mut self.layers[self.next_layer];
        match runs.iter_mut().find(|run| alike(frame, run[0].draw, next.draw)) {
            Some(run) => run.push(next),
            None => runs.push(vec![next]),
        }
        self.next_layer += 1;
    }

    fn drain_into(&mut self, ordered: &mut Vec<&'a Prepared<'f>>) {
        ordered.extend(self.layers.drain(..).flatten().flatten());
        self.bounds.clear();
        self.solid = None;
    }
}

impl Prepared<'_> {
    fn can_move(&self) -> bool {
        self.draw.state.stencil.is_none() && !self.interface.writes_depth && !self.interface.has_loops()
    }

    fn is_solid(&self) -> bool {
        let state = &self.draw.state;
        self.can_move()
            && state.depth_write
            && matches!(state.depth_test, Compare::GreaterEqual | Compare::Greater)
            && (state.blend.is_none() && state.color_mask == [true; 4])
            && !(state.alpha_to_coverage || self.interface.discards)
            && self.draw.scissor == self.draw.viewport
    }

    fn is_coat_of(&self, solid: &Self, frame: &Frame) -> bool {
        let raster = |Draw { indices, viewport, state, .. }: &Draw| {
            (indices.clone(), *viewport, state.cull, state.front_is_clockwise, state.depth_bias, state.slope_bias)
        };
        let (coat, under) = (self.draw, solid.draw);
        !coat.state.depth_write
            && self.can_move()
            && matches!(coat.state.depth_test, Compare::GreaterEqual | Compare::Equal)
            && Arc::ptr_eq(&coat.geometry, &under.geometry)
            && raster(coat) == raster(under)
            && self.interface.position.as_ref().zip(solid.interface.position.as_ref()).is_some_and(|(own, other)| {
                own.agrees(frame.uniforms_of(&coat.vertex), other, frame.uniforms_of(&under.vertex))
            })
    }
}
