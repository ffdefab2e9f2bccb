//! Shadow maps, and the screen-space mask that a directional light's cascades are collected into.

use std::sync::Arc;

use glam::Mat4;
use litlab_frame::{EngineError, Target, TargetFormat};
use litlab_scene::{LightKind, ShadowType};

use crate::binding::inputs::{Lighting, Shadow};
use crate::builtin::keywords;
use crate::builtin::shadows::{fit, map_size, shadow_type};
use crate::keywords::Keywords;
use crate::lights::Lamp;
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared, past_limit};
use crate::setup::SetupId;
use crate::shadows::{Reach, casters_of};
use crate::stock::QUAD;
use crate::view::{View, Viewpoint};
use crate::workshop::Workshop;
use crate::world::{Part, Shape, World};

/// The most texels that all shadow maps and masks of a frame may have together.
const MAX_SHADOW_TEXELS: usize = 1 << 28;

const MASK_SHADER: &str = "Hidden/Internal-ScreenSpaceShadows";

/// Knows which parts cast a shadow from which light.
pub struct Casters<'a> {
    parts: &'a [Part<'a>],
    /// For each light; none if it has no shadows, or nothing to cast them.
    receiver_keywords: Vec<Keywords>,
}

impl<'a> Casters<'a> {
    pub fn new(world: &World, parts: &'a [Part<'a>]) -> Self {
        let keywords = |lamp: &Lamp| {
            let kind = shadow_type(lamp.light, &world.scene.quality);
            let is_seen = lamp.screen_rect.is_some() && !Reach::of(world).is_empty();
            if kind == ShadowType::None || !is_seen || casters_of(lamp, parts, world.scene).next().is_none() {
                return Keywords::NONE;
            }
            match lamp.light.kind {
                LightKind::Directional => keywords::SHADOWS_SCREEN,
                _ => keywords::of_shadow_map(lamp) | keywords::of_shadow_filter(kind),
            }
        };
        Self { parts, receiver_keywords: world.lamps.iter().map(keywords).collect() }
    }

    pub fn receiver_keywords(&self, light: u32) -> Keywords {
        self.receiver_keywords[light as usize]
    }
}

/// The shadow of one light.
pub struct ShadowStage<'a> {
    pub light: u32,
    target: Target,
    draws: Vec<(&'a Part<'a>, SetupId)>,
    mask: Option<(Arc<Resolved>, SetupId)>,
}

impl<'a> ShadowStage<'a> {
    pub fn request_all(shop: &mut Workshop, casters: &Casters<'a>, lights: &[u32]) -> Result<Vec<Self>, EngineError> {
        let texels = |[width, height]: [u32; 2]| width as usize * height as usize;
        let mut total = 0;
        let stages = lights.iter().map(|&light| {
            let stage = Self::request(shop, casters, light);
            total += texels(stage.target.size) * if stage.target.cube { 6 } else { 1 };
            total += if stage.has_mask() { texels(shop.world.scene.size) } else { 0 };
            if total > MAX_SHADOW_TEXELS {
                return Err(past_limit("texels of shadow maps", "MAX_SHADOW_TEXELS", MAX_SHADOW_TEXELS));
            }
            Ok(stage)
        });
        stages.collect()
    }

    fn request(shop: &mut Workshop, casters: &Casters<'a>, light: u32) -> Self {
        let (lamp, quality) = (shop.world.lamp(light), &shop.world.scene.quality);
        let draws = casters_of(lamp, casters.parts, shop.world.scene)
            .map(|(part, pass)| (part, shop.setups.request(&part.material, pass, keywords::of_shadow_map(lamp))))
            .collect();
        let filter = [("_Narrow", f32::from(quality.narrow_soft_shadows))];
        let mask = lamp.is_directional().then(|| shop.materials.internal(MASK_SHADER, &filter)).and_then(|material| {
            let soft = keywords::of_shadow_filter(shadow_type(lamp.light, quality));
            let setup = shop.setups.request(&material, material.passes().next()?, soft);
            Some((material, setup))
        });
        let target = Target {
            name: format!("shadow map of {}", lamp.light.name),
            size: [map_size(lamp, quality); 2],
            format: TargetFormat::Depth,
            samples: 1,
            cube: lamp.light.kind == LightKind::Point,
        };
        Self { light, target, draws, mask }
    }

    /// A mask is made from the camera's depth texture.
    pub fn has_mask(&self) -> bool {
        self.mask.is_some()
    }

    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<Shadow, EngineError> {
        let (world, lighting) = (shop.world, Lighting::of(Some(self.light)));
        let (light, map) = (world.lamp(self.light).light, recorder.add_target(self.target.clone()));
        let (shadow, tiles) = fit(light, &Reach::of(world), &world.scene.quality, map, self.target.size[0]);
        for (index, tile) in (0..).zip(&tiles) {
            if index == 0 || self.target.cube {
                recorder.begin_pass(None, cleared(map, index, 0.0));
            }
            tile.record(shop, recorder, (self.light, index), &self.draws)?;
        }
        let Some((material, setup)) = &self.mask else { return Ok(shadow) };

        let mask =
            recorder.add_target(world.screen_target(format!("shadow mask of {}", light.name), TargetFormat::Rgba8));
        recorder.begin_pass(cleared(mask, 0, [1.0; 4]), None);
        recorder.look_from(Viewpoint::filling(world.scene.size, View::for_blit()));
        let quad = Shape::whole(&QUAD, Mat4::IDENTITY, &material.material);
        let lighting = Lighting { shadow: Some(&shadow), ..lighting };
        shop.draw(recorder, *setup, &Call::new(Purpose::ShadowMask, &quad, lighting))?;
        Ok(Shadow { target: mask, ..shadow })
    }
}
