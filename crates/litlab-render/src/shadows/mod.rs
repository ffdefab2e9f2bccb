//! What the shadows of both pipelines have in common: their casters, and how a map is fitted to a light.

mod cascades;

use litlab_frame::EngineError;
use litlab_scene::{CastShadows, Light, Scene};

pub use self::cascades::Reach;
use crate::binding::inputs::Lighting;
use crate::lights::{Lamp, shadow_is_baked};
use crate::material::PassRef;
use crate::plan::Purpose;
use crate::record::{Call, Recorder};
use crate::setup::SetupId;
use crate::view::{Planes, Viewpoint};
use crate::workshop::Workshop;
use crate::world::Part;

/// A cascade, a face of a cube, or all of a spot light's map.
pub struct Tile {
    pub viewpoint: Viewpoint,
    /// What is outside these casts nothing into the tile.
    pub planes: Planes,
}

impl Tile {
    /// Draws the casters of `light` into the pass that is open. `number` tells this from the light's other tiles.
    pub fn record(
        &self,
        shop: &Workshop,
        recorder: &mut Recorder,
        (light, number): (u32, u8),
        casters: &[(&Part, SetupId)],
    ) -> Result<(), EngineError> {
        recorder.look_from(self.viewpoint);
        for &(part, setup) in casters.iter().filter(|(part, _)| self.planes.touch(part.bounds())) {
            let call = Call::new(Purpose::ShadowMap(number), &part.shape, Lighting::of(Some(light)));
            shop.draw(recorder, setup, &Call { two_sided: part.object.cast_shadows == CastShadows::TwoSided, ..call })?;
        }
        Ok(())
    }
}

/// The parts that cast a realtime shadow from a light, each with its pass for that.
pub fn casters_of<'a>(
    lamp: &Lamp,
    parts: &'a [Part<'a>],
    scene: &Scene,
) -> impl Iterator<Item = (&'a Part<'a>, &'a PassRef)> {
    let casts = |part: &&Part| {
        part.object.cast_shadows != CastShadows::Off
            && part.material.has_shadows
            && lamp.lights_layer(part.object.layer)
            && !shadow_is_baked(lamp.light, part.object, scene)
            && lamp.reaches(part.bounds())
    };
    parts.iter().filter(casts).filter_map(|part| Some((part, part.material.caster()?)))
}

/// Of a point or spot light's map, kept where a perspective projection works.
pub fn near_plane(light: &Light) -> f32 {
    light.shadows.near_plane.max(0.001 * light.range).min(0.5 * light.range)
}
