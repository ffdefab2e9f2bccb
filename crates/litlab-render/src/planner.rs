//! The way in, and the one place that chooses between pipelines.

use litlab_compiler::{LightmapFormat, Mode, Pipeline};
use litlab_frame::{Engine, EngineError};
use litlab_scene::{ColorSpace, LightmapEncoding, Scene};
use rustc_hash::FxHashSet;

use crate::binding::table::Builtin;
use crate::environment::Bakery;
use crate::heap::Heap;
use crate::material::Shaders;
use crate::misfit::misfit_primitives;
use crate::plan::Plan;
use crate::probes::Captures;
use crate::surroundings::{Means, PlanFrame};
use crate::variants::Variants;
use crate::{builtin, urp};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The one that the shaders are compiled for.
    pub pipeline: Pipeline,
    /// Whether programs keep the marks of their assignments, for tracing.
    pub marks: bool,
}

/// Keeps what does not change from frame to frame. Nothing in it can go stale.
#[derive(Default)]
pub struct Planner {
    bakery: Bakery,
    captures: Captures,
    variants: Variants,
    heap: Heap,
}

impl Planner {
    /// `engine` only bakes the sky's light and draws reflection probes, if something reads them and they have changed.
    /// Faults in shaders and materials are among the plan's diagnostics; an error means that there is no frame at all.
    pub fn plan(
        &mut self,
        scene: &Scene,
        shaders: &dyn Shaders,
        engine: &mut dyn Engine,
        options: &Options,
    ) -> Result<Plan, EngineError> {
        let mode = Mode { marks: options.marks, ..mode_of(scene) };
        let plan: PlanFrame = if options.pipeline == Pipeline::Urp { urp::plan } else { builtin::plan };
        let Self { bakery, captures, variants, heap } = self;
        variants.evict();
        let mut plan = plan(scene, Means { shaders, mode, variants, bakery, captures, engine })?;
        heap.keep_room_for(&plan);
        plan.diagnostics.extend(misfit_primitives(&plan, scene));
        let mut seen = FxHashSet::default();
        plan.diagnostics.retain(|diagnostic| seen.insert(diagnostic.to_string()));
        Ok(plan)
    }
}

/// What a scene's shaders are compiled for.
pub fn mode_of(scene: &Scene) -> Mode {
    let lightmaps = match scene.baked.encoding {
        LightmapEncoding::Hdr => LightmapFormat::Hdr,
        LightmapEncoding::Rgbm => LightmapFormat::Rgbm,
        LightmapEncoding::DoubleLdr => LightmapFormat::DoubleLdr,
    };
    Mode { linear: scene.color_space == ColorSpace::Linear, lightmaps, ..Mode::default() }
}

/// The uniform or texture of exactly this name, if the pipeline sets one.
pub fn builtin_named(pipeline: Pipeline, name: &str) -> Option<&'static Builtin> {
    if pipeline == Pipeline::Urp { &urp::TABLE } else { &builtin::TABLE }.get(name)
}
