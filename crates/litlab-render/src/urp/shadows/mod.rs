//! The main light's atlas of cascades, and the atlas that point and spot lights share.

mod fit;
mod packing;

use litlab_compiler::MAX_VISIBLE_LIGHTS;
use litlab_frame::{EngineError, Target, TargetFormat};
use litlab_scene::{Light, LightKind, Scene, ShadowType, SoftQuality};
use litlab_source::{Code, Diagnostic};

use self::packing::{Request, pack};
use super::keywords::{
    _ADDITIONAL_LIGHT_SHADOWS, _CASTING_PUNCTUAL_LIGHT_SHADOW, _MAIN_LIGHT_SHADOWS, _MAIN_LIGHT_SHADOWS_CASCADE,
    _SHADOWS_SOFT,
};
use crate::binding::inputs::{LightList, ShadowAtlas};
use crate::binding::table::Carries;
use crate::keywords::Keywords;
use crate::material::PassRef;
use crate::record::{Recorder, cleared};
use crate::setup::SetupId;
use crate::shadows::{Reach, Tile, casters_of};
use crate::stock::CLAMPED;
use crate::workshop::Workshop;
use crate::world::{Part, World};

pub const MAIN_MAP: &str = "_MainLightShadowmapTexture";
pub const ADDITIONAL_MAP: &str = "_AdditionalLightsShadowmapTexture";

/// The filter of a light's shadow, unless it is hard.
pub fn softness(light: &Light, scene: &Scene) -> Option<SoftQuality> {
    let allowed = scene.urp.shadows.soft.filter(|_| light.shadows.kind == ShadowType::Soft)?;
    Some(light.urp.soft_quality.unwrap_or(allowed))
}

/// The additional lights that ask for a shadow and may have one. Directional ones never do.
fn local_lights(world: &World, lights: &LightList) -> impl Iterator<Item = u32> {
    let is_allowed = world.scene.urp.allows_additional_shadows() && !Reach::of(world).is_empty();
    lights.additional.iter().copied().filter(move |&light| {
        let Light { kind, shadows, .. } = *world.lamp(light).light;
        is_allowed && kind != LightKind::Directional && shadows.kind != ShadowType::None && shadows.strength > 0.0
    })
}

fn tile_count(light: &Light) -> usize {
    if light.kind == LightKind::Point { 6 } else { 1 }
}

/// The most that the additional atlas can come to have.
pub fn tiles_wanted(world: &World, lights: &LightList) -> usize {
    local_lights(world, lights).map(|light| tile_count(world.lamp(light).light)).sum()
}

/// A light with something to cast its shadow.
struct Casting<'a> {
    light: u32,
    casters: Vec<(&'a Part<'a>, &'a PassRef)>,
}

/// Knows which parts cast a shadow from which light.
pub struct Shadows<'a> {
    world: &'a World<'a>,
    main: Option<Casting<'a>>,
    additional: Vec<Casting<'a>>,
}

impl<'a> Shadows<'a> {
    pub fn new(world: &'a World<'a>, lights: &LightList, parts: &'a [Part<'a>]) -> Self {
        let urp = &world.scene.urp;
        let casting = |light| {
            let lamp = world.lamp(light);
            let layers = lamp.light.urp.shadow_layers.unwrap_or(lamp.light.urp.rendering_layers);
            let casters = casters_of(lamp, parts, world.scene);
            let casters: Vec<_> =
                casters.filter(|(part, _)| !urp.light_layers || part.object.rendering_layers & layers != 0).collect();
            (!casters.is_empty()).then_some(Casting { light, casters })
        };
        let main = lights.main.filter(|&light| world.lamp(light).light.shadows.kind != ShadowType::None);
        let main = main.filter(|_| urp.shadows.main && !Reach::of(world).is_empty()).and_then(casting);
        Self { world, main, additional: local_lights(world, lights).filter_map(casting).collect() }
    }

    /// Where shadows are allowed and nothing casts one, they stay on over an empty map.
    pub fn receiver_keywords(&self) -> Keywords {
        let (world, settings) = (self.world, &self.world.scene.urp.shadows);
        let has_cascades = self.main.is_some() && !settings.cascade_splits.is_empty();
        let is_soft = |casting: &Casting| softness(world.lamp(casting.light).light, world.scene).is_some();
        if has_cascades { _MAIN_LIGHT_SHADOWS_CASCADE } else { _MAIN_LIGHT_SHADOWS }.when(settings.main)
            | _ADDITIONAL_LIGHT_SHADOWS.when(world.scene.urp.allows_additional_shadows())
            | _SHADOWS_SOFT.when(self.main.iter().chain(&self.additional).any(is_soft))
    }

    /// Lays out the atlases that a compiled program reads, and tells `lights` how to read them.
    pub fn request(
        self,
        shop: &mut Workshop,
        lights: &mut LightList,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<ShadowStage<'a>> {
        let mut stages = Vec::new();
        if let Some(casting) = self.main.as_ref().filter(|_| shop.setups.read(Carries::ShadowMap)) {
            let tiles = fit::cascades(self.world, casting.light, &mut lights.main_shadow);
            let maps = vec![casting.request(shop, tiles, Keywords::NONE)];
            stages.push(ShadowStage { name: MAIN_MAP, size: lights.main_shadow.size, maps });
        }
        if !self.additional.is_empty() && shop.setups.read(Carries::AdditionalShadowMap) {
            stages.push(self.request_additional(shop, &mut lights.additional_shadows, diagnostics));
        }
        stages
    }

    fn request_additional(
        mut self,
        shop: &mut Workshop,
        atlas: &mut ShadowAtlas,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> ShadowStage<'a> {
        let world = self.world;
        let request = |casting: &Casting| {
            let light = world.lamp(casting.light).light;
            let is_soft = softness(light, world.scene).is_some();
            Request { side: light.urp.shadow_resolution, tiles: tile_count(light), is_soft }
        };
        // Large tiles first, and of those the lights nearest to the camera: the last go without if room runs out.
        self.additional.sort_by_cached_key(|casting| {
            let distance = world.lamp(casting.light).light.position.distance(world.camera.position);
            (std::cmp::Reverse(request(casting).side), distance.to_bits())
        });
        let requests: Vec<_> = self.additional.iter().map(request).collect();
        let (size, places) = pack(&requests, world.scene.urp.shadows.additional_resolution, MAX_VISIBLE_LIGHTS.into());
        if let Some(first) = self.additional.get(places.len()) {
            let (count, name) = (self.additional.len() - places.len(), &world.lamp(first.light).light.name);
            let message = format!("URP's shadow atlas is full, so \"{name}\" and {} more cast no shadow", count - 1);
            diagnostics.push(Diagnostic::warning(Code::Limit, message));
        }
        atlas.size = size;
        let maps = self.additional.iter().zip(places).map(|(casting, places)| {
            casting.request(shop, fit::local(world, casting.light, &places, atlas), _CASTING_PUNCTUAL_LIGHT_SHADOW)
        });
        ShadowStage { name: ADDITIONAL_MAP, size, maps: maps.collect() }
    }
}

impl<'a> Casting<'a> {
    fn request(&self, shop: &mut Workshop, tiles: Vec<Tile>, keywords: Keywords) -> LightMap<'a> {
        let draws =
            self.casters.iter().map(|&(part, pass)| (part, shop.setups.request(&part.material, pass, keywords)));
        LightMap { light: self.light, tiles, draws: draws.collect() }
    }
}

/// One light's share of an atlas.
struct LightMap<'a> {
    light: u32,
    tiles: Vec<Tile>,
    draws: Vec<(&'a Part<'a>, SetupId)>,
}

/// One atlas.
pub struct ShadowStage<'a> {
    name: &'static str,
    size: u32,
    maps: Vec<LightMap<'a>>,
}

impl ShadowStage<'_> {
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        let (name, size) = (self.name.into(), [self.size; 2]);
        let target = recorder.add_target(Target { name, size, format: TargetFormat::Depth, samples: 1, cube: false });
        recorder.begin_pass(None, cleared(target, 0, 0.0));
        for LightMap { light, tiles, draws } in &self.maps {
            (0..).zip(tiles).try_for_each(|(number, tile)| tile.record(shop, recorder, (*light, number), draws))?;
        }
        recorder.publish(self.name, target, CLAMPED);
        Ok(())
    }
}
