//! Finds objects that can be drawn pass by pass instead of one after the other, without changing a pixel.
//!
//! A base pass that overwrites colour and depth hides whatever was drawn behind it, and an add pass on the very same
//! surface shows only where its base pass does. So only the order within each object matters, unless two surfaces have
//! the same depth; the objects of a group therefore lie apart.

use std::sync::Arc;

use litlab_frame::{Compare, RenderState};
use litlab_ir::{Output, Program, Stage};
use litlab_scene::Bounds;
use rustc_hash::FxHashMap;

use super::boxes::Boxes;
use crate::binding::table::{Builtin, Carries};
use crate::builtin::table::TABLE;
use crate::setup::Setup;

/// Bounds are compared in pairs, and larger groups would save next to nothing.
const MAX_OBJECTS: usize = 128;

pub struct Regrouper {
    surfaces: FxHashMap<*const Program, Surface>,
    /// For each routine, whether its objects can be regrouped, once that has been asked.
    movable: Vec<Option<bool>>,
    /// Of the open group.
    boxes: Boxes,
}

#[derive(Clone, Copy)]
struct Surface {
    /// Equal for programs that put an object at the same depths; `None` if there is no telling.
    fingerprint: Option<[u64; 4]>,
    discards: bool,
}

impl Regrouper {
    pub fn new(routines: usize) -> Self {
        Self { surfaces: FxHashMap::default(), movable: vec![None; routines], boxes: Boxes::default() }
    }

    /// How many of the first objects make a group; at least one. Each comes with the number of its routine, and with
    /// that routine's base pass and add passes.
    pub fn group_len<'a>(
        &mut self,
        objects: impl Iterator<Item = (&'a Bounds, usize, impl Iterator<Item = &'a Setup>)>,
    ) -> usize {
        self.boxes.clear();
        for (&bounds, routine, mut passes) in objects.take(MAX_OBJECTS) {
            let bounds = padded(bounds);
            let can_move = self.movable[routine]
                .unwrap_or_else(|| passes.next().is_some_and(|base| passes.all(|add| self.coats(add, base))));
            self.movable[routine] = Some(can_move);
            if !can_move || self.boxes.touch(&bounds) {
                break;
            }
            self.boxes.push(&bounds);
        }
        self.boxes.len().max(1)
    }

    /// Whether `add` covers nothing but what `base` has covered.
    fn coats(&mut self, add: &Setup, base: &Setup) -> bool {
        let raster = |state: &RenderState| (state.cull, state.depth_bias, state.slope_bias);
        let [over, under] = [add, base].map(|Setup { program, .. }| {
            *self.surfaces.entry(Arc::as_ptr(program)).or_insert_with(|| Surface::of(program))
        });
        under.fingerprint.is_some()
            && over.fingerprint == under.fingerprint
            && raster(&add.state) == raster(&base.state)
            && base.state.depth_test == Compare::GreaterEqual
            && !(under.discards || base.state.alpha_to_coverage)
    }
}

/// Wide enough that rounding cannot part two surfaces that lie in one plane.
fn padded(Bounds { center, extents }: Bounds) -> Bounds {
    Bounds { center, extents: extents + (center.abs() + extents).max_element() * 1e-4 }
}

impl Surface {
    fn of(program: &Program) -> Self {
        let discards = program.fragment().drops_samples();
        let writes_depth = program.fragment().output(Output::Depth).is_some();
        let is_unknown = writes_depth || !program.further().is_empty();
        Self { fingerprint: if is_unknown { None } else { position_fingerprint(program.vertex()) }, discards }
    }
}

fn position_fingerprint(stage: &Stage) -> Option<[u64; 4]> {
    let hashes = stage.fingerprints(&|name| !differs_between_passes(name));
    let [x, y, z, w] = [0, 1, 2, 3].map(|axis| hashes[stage.output(Output::Position(axis))?.index()]);
    Some([x?, y?, z?, w?])
}

/// Whether an object's base pass and its add passes may get different values for a uniform.
fn differs_between_passes(name: &str) -> bool {
    use Carries::*;
    let carries = TABLE.get(name.strip_suffix("_TexelSize").unwrap_or(name)).and_then(Builtin::carries);
    matches!(carries, Some(Light | ShadowTerms | ShadowMap | VertexLights | Harmonics))
}
