//! The order of a frame.

use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_frame::{Engine, EngineError};
use litlab_scene::{Scene, ShaderRef};
use litlab_source::Diagnostic;
use rustc_hash::FxHashSet;

use crate::Plan;
use crate::binding::{Constants, DEPTH_NORMALS_TEXTURE, DEPTH_TEXTURE, Supplied};
use crate::material::Materials;
use crate::record::Recorder;
use crate::setup::Setups;
use crate::stages::Workshop;
use crate::stages::camera::CameraStage;
use crate::stages::depth::DepthStage;
use crate::stages::effects::EffectStage;
use crate::stages::environment::Bakery;
use crate::stages::shadow_maps::{Casters, ShadowStage};
use crate::stock::Stock;
use crate::world::World;

/// Where shaders come from.
pub trait Shaders: Sync {
    /// Called for every frame, and never with [`ShaderRef::Missing`]. A shader keeps its compiled variants, so return
    /// the same one for as long as its files stay the same.
    fn find(&self, shader: &ShaderRef) -> Result<Arc<Shader>, Diagnostic>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether programs keep the marks of their assignments, for tracing.
    pub marks: bool,
}

/// Keeps what does not change from frame to frame. Nothing in it can go stale.
#[derive(Default)]
pub struct Planner {
    stock: Stock,
    bakery: Bakery,
}

impl Planner {
    /// `engine` only bakes the sky's ambient probe and reflection, if something reads them and the sky has changed.
    /// Faults in shaders and materials are among the plan's diagnostics; an error means that there is no frame at all.
    pub fn plan(
        &mut self,
        scene: &Scene,
        shaders: &dyn Shaders,
        engine: &mut dyn Engine,
        options: &Options,
    ) -> Result<Plan, EngineError> {
        let mut diagnostics = Vec::new();
        let world = World::new(scene, &self.stock, options.marks, &mut diagnostics);
        let setups = Setups::new(Constants::of_camera(&world));
        let mut shop = Workshop { world: &world, materials: Materials::new(shaders, scene), setups };
        let parts = world.parts(&mut shop.materials);
        let casters = Casters::new(&world, &parts);

        let camera = CameraStage::request(&mut shop, &parts, &casters)?;
        let effects = EffectStage::request(&mut shop);
        shop.setups.compile();

        // What those programs read decides what has to be drawn before them.
        let shadowed_lights = camera.shadowed_lights(&shop.setups);
        let shadows = ShadowStage::request_all(&mut shop, &casters, &shadowed_lights)?;
        let [reads_depth, reads_normals] = [DEPTH_TEXTURE, DEPTH_NORMALS_TEXTURE]
            .map(Supplied::named)
            .map(|texture| shop.setups.any(|setup| setup.reads(&texture)));
        let needs_depth = reads_depth || shadows.iter().any(ShadowStage::has_mask);
        let depth = needs_depth.then(|| DepthStage::request(&mut shop, camera.opaque_parts()));
        let normals = reads_normals.then(|| DepthStage::request_with_normals(&mut shop, camera.opaque_parts()));
        shop.setups.compile();

        let mut recorder = Recorder::new(&world, self.bakery.environment(&mut shop, engine, &mut diagnostics)?);
        depth.iter().chain(&normals).try_for_each(|stage| stage.record(&shop, &mut recorder))?;
        let shadows = shadows.iter().map(|stage| Ok((stage.light, stage.record(&shop, &mut recorder)?)));
        let shadows = shadows.collect::<Result<_, EngineError>>()?;
        let camera_target = camera.record(&mut shop, &mut recorder, &shadows)?;
        let output = effects.record(&mut shop, &mut recorder, camera_target)?;

        let (frame, draws) = recorder.finish();
        diagnostics.extend(shop.materials.into_diagnostics());
        diagnostics.extend(shop.setups.into_diagnostics());
        let mut seen = FxHashSet::default();
        diagnostics.retain(|diagnostic| seen.insert(diagnostic.to_string()));
        let (objects, rankings) = (camera.objects, camera.ranker.rankings);
        Ok(Plan { frame, output, camera_target, diagnostics, draws, objects, rankings })
    }
}
