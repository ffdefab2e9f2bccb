//! The Universal Render Pipeline's Forward and Forward+ paths, and the order of its frame.

mod blit;
mod keywords;
mod light_values;
mod lights;
mod ranking;
mod schedule;
mod shadows;
mod stages;
mod table;

use std::sync::Arc;

use litlab_compiler::{LightMode, MAX_VISIBLE_LIGHTS};
use litlab_frame::EngineError;
use litlab_scene::{RenderingPath, Scene};
use litlab_source::{Code, Diagnostic};

use self::ranking::Ranker;
use self::schedule::Schedule;
use self::shadows::Shadows;
use self::stages::cookies::CookieStage;
pub use self::table::TABLE;
use self::table::TABLE_WITH_PROBES;
use crate::binding::inputs::FrameInputs;
use crate::binding::table::Carries;
use crate::effects::EffectStage;
use crate::material::{Materials, Resolved};
use crate::plan::Plan;
use crate::record::Recorder;
use crate::setup::{Setups, Supplies};
use crate::sky::Sky;
use crate::surroundings::Means;
use crate::workshop::Workshop;
use crate::world::{Part, World};

/// The arrays of lights come in sizes that double from this one, so that adding a light seldom compiles anything.
const FEWEST_LIGHT_SLOTS: usize = 16;

pub fn plan(scene: &Scene, means: Means) -> Result<Plan, EngineError> {
    let mut diagnostics = Vec::new();
    let mut world = World::new(scene, means.mode, lights::sun, &mut diagnostics);
    world.lamps.iter_mut().for_each(|lamp| lamp.color = lights::color(lamp.light, scene.color_space));
    let mut lights = lights::visible(&world);
    let slots = lights.additional.len().max(shadows::tiles_wanted(&world, &lights)).max(FEWEST_LIGHT_SLOTS);
    world.mode.light_slots = Some(slots.next_power_of_two().min(MAX_VISIBLE_LIGHTS.into()) as u16);

    let table = if scene.reflection_probes.is_empty() { &TABLE } else { &TABLE_WITH_PROBES };
    let supplies = Supplies { table, keyword_names: keywords::NAMES, keywords: keywords::of_frame(&world, &lights) };
    let materials = Materials::new(means.shaders, scene);
    let mut shop = Workshop { world: &world, materials, setups: Setups::new(&world, supplies, means.variants) };
    let parts = world.parts(&mut shop.materials);
    diagnostics.extend(lacks_forward_plus(scene, &parts));
    let shadows = Shadows::new(&world, &lights, &parts);
    let mut schedule = Schedule::request(&mut shop, &parts, shadows.receiver_keywords())?;
    let ranked = Ranker::new(&world, &lights).rank_all(&parts, schedule.object_draws())?;
    let effects = EffectStage::request(&mut shop);
    shop.setups.compile();

    // What those programs read decides what has to be drawn before them.
    schedule.request_textures(&mut shop);
    let shadows = shadows.request(&mut shop, &mut lights, &mut diagnostics);
    let cookies = shop.setups.read(Carries::Cookies).then(|| CookieStage::request(&mut shop, &mut lights));
    shop.setups.compile();

    let reflects = |draw: &&stages::objects::Draw| draw.reads(&shop.setups, Carries::Reflection);
    let reflecting: Vec<_> = schedule.object_draws().filter(reflects).map(|draw| draw.part.index).collect();
    let (environment, probes) =
        means.surroundings(&mut shop, &parts, &reflecting, (request_sky, plan), &mut diagnostics)?;
    let reflections = environment.probes.choices.clone();

    let mut recorder = Recorder::new(FrameInputs { lights, ..FrameInputs::of_camera(&world, environment) });
    shadows.iter().try_for_each(|stage| stage.record(&shop, &mut recorder))?;
    cookies.iter().try_for_each(|stage| stage.record(&shop, &mut recorder))?;
    let (camera_target, finished) = schedule.record(&mut shop, &mut recorder, &ranked)?;
    let output = effects.record(&mut shop, &mut recorder, finished)?;

    let (frame, draws) = recorder.finish();
    diagnostics.extend(shop.materials.into_diagnostics());
    diagnostics.extend(shop.setups.into_diagnostics());
    let (objects, rankings) = (ranked.objects, ranked.rankings);
    Ok(Plan { frame, output, camera_target, diagnostics, draws, objects, reflections, probes, rankings })
}

fn lacks_forward_plus(scene: &Scene, parts: &[Part]) -> Option<Diagnostic> {
    let [version, _] = parts.iter().find_map(|part| part.material.passes().next())?.shader.urp_version;
    (scene.urp.rendering == RenderingPath::ForwardPlus && version < 14).then(|| {
        Diagnostic::error(Code::InvalidValue, format!("URP {version} has no Forward+, which came with URP 14"))
            .with_help("set `urp.rendering` to \"forward\", or give a `--unity-version` from 2022.2 on")
    })
}

/// The engine draws the sky, not URP, so a sky for the Built-in pipeline works.
fn request_sky(material: &Arc<Resolved>, setups: &mut Setups) -> Sky {
    let is_drawn =
        |mode| LightMode::URP_FORWARD.contains(&mode) || matches!(mode, LightMode::Always | LightMode::ForwardBase);
    Sky::request(material, material.passes().filter(|pass| is_drawn(pass.pass.light_mode)), setups)
}
