//! The Built-in pipeline's forward path, and the order of its frame.

mod keywords;
mod passes;
mod ranking;
mod shadows;
mod stages;
mod stock;
mod table;

use litlab_frame::EngineError;
use litlab_scene::Scene;

use self::passes::request_sky;
use self::stages::camera::CameraStage;
use self::stages::depth::DepthStage;
use self::stages::shadow_maps::{Casters, ShadowStage};
pub use self::table::TABLE;
use self::table::TABLE_WITH_PROBES;
use crate::binding::inputs::FrameInputs;
use crate::binding::table::Carries;
use crate::effects::EffectStage;
use crate::material::Materials;
use crate::plan::Plan;
use crate::record::Recorder;
use crate::setup::{Setups, Supplies};
use crate::surroundings::Means;
use crate::workshop::Workshop;
use crate::world::World;

pub fn plan(scene: &Scene, means: Means) -> Result<Plan, EngineError> {
    let mut diagnostics = Vec::new();
    let world = World::new(scene, means.mode, ranking::sun, &mut diagnostics);
    let table = if scene.reflection_probes.is_empty() { &TABLE } else { &TABLE_WITH_PROBES };
    let supplies = Supplies { table, keyword_names: keywords::NAMES, keywords: keywords::of_fog(scene.fog) };
    let mut shop = Workshop {
        world: &world,
        materials: Materials::new(means.shaders, scene),
        setups: Setups::new(&world, supplies, means.variants),
    };
    let parts = world.parts(&mut shop.materials);
    let casters = Casters::new(&world, &parts);

    let camera = CameraStage::request(&mut shop, &parts, &casters)?;
    let effects = EffectStage::request(&mut shop);
    shop.setups.compile();

    // What those programs read decides what has to be drawn before them.
    let shadowed_lights = camera.shadowed_lights(&shop.setups);
    let shadows = ShadowStage::request_all(&mut shop, &casters, &shadowed_lights)?;
    let needs_depth = shop.setups.read(Carries::Depth) || shadows.iter().any(ShadowStage::has_mask);
    let needs_normals = shop.setups.read(Carries::DepthNormals);
    let depth = needs_depth.then(|| DepthStage::request(&mut shop, camera.opaque_parts()));
    let normals = needs_normals.then(|| DepthStage::request_with_normals(&mut shop, camera.opaque_parts()));
    shop.setups.compile();

    let reflecting: Vec<_> = camera.reflecting_objects(&shop.setups).collect();
    let (environment, probes) =
        means.surroundings(&mut shop, &parts, &reflecting, (request_sky, plan), &mut diagnostics)?;
    let reflections = environment.probes.choices.clone();

    let mut recorder = Recorder::new(FrameInputs::of_camera(&world, environment));
    depth.iter().chain(&normals).try_for_each(|stage| stage.record(&shop, &mut recorder))?;
    let shadows = shadows.iter().map(|stage| Ok((stage.light, stage.record(&shop, &mut recorder)?)));
    let shadows = shadows.collect::<Result<_, EngineError>>()?;
    let camera_target = camera.record(&mut shop, &mut recorder, &shadows)?;
    let output = effects.record(&mut shop, &mut recorder, camera_target)?;

    let (frame, draws) = recorder.finish();
    diagnostics.extend(shop.materials.into_diagnostics());
    diagnostics.extend(shop.setups.into_diagnostics());
    let (objects, rankings) = (camera.objects, camera.ranker.rankings);
    Ok(Plan { frame, output, camera_target, diagnostics, draws, objects, reflections, probes, rankings })
}
