//! Finds objects that can be drawn pass by pass instead of one after the other, without changing a pixel.
//!
//! A base pass that overwrites colour and depth hides whatever was drawn behind it, and an add pass on the very same
//! surface shows only where its base pass does. So only the order within each object matters, unless two surfaces have
//! the same depth; the objects of a group therefore lie apart.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use litlab_frame::{Compare, RenderState};
use litlab_ir::{BinaryOp, Inst, Output, Program, Stage, Value};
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
    fingerprint: Option<u64>,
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

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A hash of the expression for the position, in which uniforms stand by name.
fn position_fingerprint(stage: &Stage) -> Option<u64> {
    let mut hashes: Vec<Option<u64>> = Vec::with_capacity(stage.insts.len());
    for inst in &stage.insts {
        hashes.push(instruction_fingerprint(stage, inst, |value| hashes[value.index()]));
    }
    let position = (0..4).map(|axis| hashes[stage.output(Output::Position(axis))?.index()]);
    position.collect::<Option<Vec<_>>>().map(hash)
}

/// `None` for what depends on a variable, an array, a texture or the pass's lights.
fn instruction_fingerprint(stage: &Stage, inst: &Inst, of: impl Fn(Value) -> Option<u64>) -> Option<u64> {
    Some(match *inst {
        Inst::Constant(_) | Inst::Input(_) => hash(inst),
        Inst::Uniform(id, word) => {
            let name = &stage.uniforms[id.index()].name;
            (!differs_between_passes(name)).then(|| hash((name, word)))?
        }
        Inst::Unary(op, a) => hash((op, of(a)?)),
        // The optimiser orders these operands by their places in the program.
        Inst::Binary(op @ (BinaryOp::Add | BinaryOp::Mul), a, b) => hash((op, of(a)?.min(of(b)?), of(a)?.max(of(b)?))),
        Inst::Binary(op, a, b) => hash((op, of(a)?, of(b)?)),
        Inst::Select(condition, a, b) => hash((of(condition)?, of(a)?, of(b)?)),
        _ => return None,
    })
}

/// Whether an object's base pass and its add passes may get different values for a uniform.
fn differs_between_passes(name: &str) -> bool {
    use Carries::*;
    let carries = TABLE.get(name.strip_suffix("_TexelSize").unwrap_or(name)).and_then(Builtin::carries);
    matches!(carries, Some(Light | ShadowTerms | ShadowMap | VertexLights | Harmonics))
}
