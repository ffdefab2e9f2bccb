//! The light that comes from all around, which any pipeline has made before its own frame.

use litlab_compiler::Mode;
use litlab_frame::{Engine, EngineError};
use litlab_scene::Scene;
use litlab_source::Diagnostic;

use crate::binding::inputs::Environment;
use crate::environment::Bakery;
use crate::material::Shaders;
use crate::plan::Plan;
use crate::probes::{self, Captures, ProbeDraws, Reflections};
use crate::sky::RequestSky;
use crate::variants::Variants;
use crate::workshop::Workshop;
use crate::world::Part;

/// A pipeline's way from a scene to a plan.
pub type PlanFrame = fn(&Scene, Means) -> Result<Plan, EngineError>;

/// All that planning needs besides the scene.
pub struct Means<'a> {
    pub shaders: &'a dyn Shaders,
    pub mode: Mode,
    pub variants: &'a Variants,
    pub bakery: &'a mut Bakery,
    pub captures: &'a mut Captures,
    pub engine: &'a mut dyn Engine,
}

impl Means<'_> {
    /// Bakes the sky and draws reflection probes, as far as compiled passes read them. `reflecting` holds the objects
    /// that are drawn with a reflection.
    pub fn surroundings(
        self,
        shop: &mut Workshop,
        parts: &[Part],
        reflecting: &[u32],
        (request_sky, plan): (RequestSky, PlanFrame),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(Environment, Vec<ProbeDraws>), EngineError> {
        let (Self { shaders, mode, variants, bakery, captures, engine }, scene) = (self, shop.world.scene);
        let environment = bakery.environment(shop, request_sky, engine, diagnostics)?;
        let choices = probes::choose_all(scene, parts);
        let sampled = reflecting.iter().map_while(|&object| choices.get(object as usize).copied());
        let mut plan_face = |seen: &Scene, engine: &mut dyn Engine| {
            plan(seen, Means { shaders, mode, variants, bakery, captures: &mut Captures::default(), engine })
        };
        let (cubemaps, drawn) = captures.cubemaps(scene, sampled, &mut plan_face, engine, diagnostics)?;
        Ok((Environment { probes: Reflections { choices, cubemaps }, ..environment }, drawn))
    }
}
