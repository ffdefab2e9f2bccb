//! The lights that reach an object, in the order of importance that the engine gives them for any pipeline.

use glam::Vec3;
use litlab_scene::{Bounds, RenderMode, Scene, ShadowType};

use super::{Lamp, LightUse, Rankings, Reason, Remainder, Role};
use crate::regions::RegionIndex;
use crate::world::{Part, World};

const MIN_INTENSITY: f32 = 0.001;
/// What a render mode adds to or takes from a score.
const RENDER_MODE_SCORE: f64 = 1000.0;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub index: u32,
    pub lamp: &'a Lamp<'a>,
    pub score: f64,
    pub remainder: Remainder,
}

impl Candidate<'_> {
    pub fn used_as(&self, role: Role, reason: Reason, rank: u32) -> LightUse {
        let weight = if role == Role::Culled { 0.0 } else { 1.0 };
        let directional = self.lamp.is_directional();
        LightUse { light: self.index, role, reason, rank, weight, fades_into: None, directional, lightmapped: false }
    }
}

pub struct Candidates<'a> {
    lamps: &'a [Lamp<'a>],
    scene: &'a Scene,
    index: RegionIndex,
    /// Whether the lights' culling masks count.
    masks: bool,
    /// Kept only for its allocation.
    found: Vec<Candidate<'a>>,
}

impl<'a> Candidates<'a> {
    pub fn new(World { lamps, scene, .. }: &'a World<'a>, masks: bool) -> Self {
        let places: Vec<_> = lamps.iter().map(|lamp| (lamp.region, lamp.light.position)).collect();
        Self { lamps, scene, index: RegionIndex::new(&places), masks, found: Vec::new() }
    }

    /// With no object in them yet.
    pub fn empty_rankings(&self) -> Rankings {
        let absent = (0..).zip(self.lamps).map(|(index, lamp)| {
            let reason = if is_too_dim(lamp) { Reason::TooDim } else { Reason::OutOfReach };
            let candidate = Candidate { index, lamp, score: 0.0, remainder: Remainder::Direct };
            (if self.masks { lamp.light.culling_mask } else { u32::MAX }, candidate.used_as(Role::Culled, reason, 0))
        });
        Rankings { uses: Vec::new(), absent: absent.collect() }
    }

    /// The most important comes first.
    pub fn of(&mut self, part: &Part) -> &mut Vec<Candidate<'a>> {
        let (lamps, scene, object, bounds) = (self.lamps, self.scene, part.object, part.bounds());
        let near = self.index.near(bounds).map(|index| (index, &lamps[index as usize]));
        let reaching = near.filter(|(_, lamp)| {
            (!self.masks || lamp.lights_layer(object.layer)) && !is_too_dim(lamp) && lamp.reaches(bounds)
        });
        self.found.clear();
        // `extend` would ask the tree for one light at a time, which is slower.
        reaching.for_each(|(index, lamp)| {
            let (score, remainder) = (score(lamp, bounds.center), Remainder::of(lamp.light, object, scene));
            self.found.push(Candidate { index, lamp, score, remainder });
        });
        self.found.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.index.cmp(&b.index)));
        &mut self.found
    }
}

/// The most important of the directional lights that `may_be` it.
pub fn best_directional(lamps: &[Lamp], may_be: impl Fn(&Lamp) -> bool) -> Option<u32> {
    let suns = (0..).zip(lamps).filter(|(_, lamp)| lamp.is_directional() && may_be(lamp));
    let scored = suns.map(|(index, lamp)| (index, score(lamp, Bounds::default().center)));
    scored.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(index, _)| index)
}

pub fn is_too_dim(lamp: &Lamp) -> bool {
    lamp.light.intensity < MIN_INTENSITY
}

/// How important a light is at a point.
pub fn score(lamp: &Lamp, point: Vec3) -> f64 {
    let light = lamp.light;
    let brightness = (0.3 * light.color.x + 0.59 * light.color.y + 0.11 * light.color.z) * light.intensity;
    let has_sun_shadows = lamp.is_directional() && light.shadows.kind != ShadowType::None;
    let factor = if has_sun_shadows { 16.0 } else { lamp.falloff_at(point) };
    f64::from(brightness * factor)
        + match light.render_mode {
            RenderMode::Auto => 0.0,
            RenderMode::Important => RENDER_MODE_SCORE,
            RenderMode::NotImportant => -RENDER_MODE_SCORE,
        }
}
