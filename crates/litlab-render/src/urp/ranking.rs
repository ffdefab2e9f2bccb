//! Gives each light its role on each object: the main light, an additional light, or none.

use std::ops::Range;

use litlab_compiler::Pass;
use litlab_frame::EngineError;
use litlab_scene::{AdditionalLights, MAX_PER_OBJECT_LIGHTS, RenderingPath};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lights::{has_additional_lights, is_in_view};
use super::stages::objects::Draw;
use crate::binding::inputs::LightList;
use crate::lights::{Candidate, Candidates, LightUse, Rankings, Reason, Remainder, Role, mask_has};
use crate::plan::ObjectLights;
use crate::world::{Part, World};

/// What the passes that draw a part have variants for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Variants {
    forward_plus: bool,
    light_layers: bool,
}

impl Variants {
    fn with(self, pass: &Pass) -> Self {
        Self {
            forward_plus: self.forward_plus
                || pass.declares_global("_FORWARD_PLUS")
                || pass.declares_global("_CLUSTER_LIGHT_LOOP"),
            light_layers: self.light_layers || pass.declares_global("_LIGHT_LAYERS"),
        }
    }
}

pub struct Ranked {
    pub objects: Vec<ObjectLights>,
    pub rankings: Rankings,
    /// By object and material.
    of_parts: FxHashMap<(u32, u32), Range<usize>>,
}

impl Ranked {
    pub fn uses(&self, part: &Part) -> &[LightUse] {
        self.of_parts.get(&(part.index, part.slot)).map_or(&[], |ranking| self.rankings.get(ranking))
    }
}

pub struct Ranker<'a> {
    world: &'a World<'a>,
    lights: &'a LightList,
    is_forward_plus: bool,
}

impl<'a> Ranker<'a> {
    pub fn new(world: &'a World<'a>, lights: &'a LightList) -> Self {
        Self { world, lights, is_forward_plus: world.scene.urp.rendering == RenderingPath::ForwardPlus }
    }

    pub fn rank_all<'d>(
        &self,
        parts: &[Part],
        draws: impl Iterator<Item = &'d Draw<'d>>,
    ) -> Result<Ranked, EngineError> {
        let (mut drawn, mut of_passes) = (FxHashMap::<_, Variants>::default(), FxHashMap::default());
        for (part, pass) in draws.filter_map(|draw| Some((draw.part, draw.pass()?))) {
            let variants = drawn.entry((part.index, part.slot)).or_default();
            let key = (std::ptr::from_ref(pass), variants.forward_plus, variants.light_layers);
            *variants = *of_passes.entry(key).or_insert_with(|| variants.with(pass));
        }
        // Forward+ has no lists of lights for objects, and so no culling masks.
        let mut candidates = Candidates::new(self.world, !self.is_forward_plus);
        let (objects, of_parts) = Default::default();
        let mut ranked = Ranked { objects, rankings: candidates.empty_rankings(), of_parts };
        for siblings in parts.chunk_by(|a, b| a.index == b.index).filter(|siblings| siblings[0].visible) {
            let mut known = SmallVec::<[(_, Range<usize>); 2]>::new();
            for part in siblings {
                let variants = drawn.get(&(part.index, part.slot)).copied();
                if known.iter().all(|(other, _)| *other != variants) {
                    let ranking = self.rank(part, variants, candidates.of(part), &mut ranked.rankings.uses);
                    ranked.objects.push(ObjectLights::new(part, ranking.clone()));
                    self.world.check_light_pairs(ranked.objects.len())?;
                    known.push((variants, ranking));
                }
                let own = known.iter().filter(|(other, _)| *other == variants);
                ranked.of_parts.extend(own.map(|(_, ranking)| ((part.index, part.slot), ranking.clone())));
            }
        }
        Ok(ranked)
    }

    /// The main light, then the others by importance. A part that nothing draws has no `variants`.
    fn rank(
        &self,
        part: &Part,
        variants: Option<Variants>,
        candidates: &mut [Candidate],
        uses: &mut Vec<LightUse>,
    ) -> Range<usize> {
        let (start, scene) = (uses.len(), self.world.scene);
        let lightmapped = scene.baked.lightmap(part.object.baked_light).is_some();
        let is_layer_drawn = mask_has(scene.urp.layers(part.is_opaque()), part.object.layer);
        candidates.sort_by_key(|candidate| Some(candidate.index) != self.lights.main);
        let mut rank = 0;
        for candidate in &*candidates {
            let is_main = Some(candidate.index) == self.lights.main;
            let shares_layer = candidate.lamp.light.urp.rendering_layers & part.object.rendering_layers != 0;
            let mut entry = match (variants, self.exclusion(candidate, is_main, lightmapped)) {
                (None, _) if !is_layer_drawn => candidate.used_as(Role::Culled, Reason::LayerNotDrawn, 0),
                (None, _) => candidate.used_as(Role::Culled, Reason::NoUrpPass, 0),
                (_, Some(reason)) => candidate.used_as(Role::Culled, reason, 0),
                (Some(_), None) if is_main => candidate.used_as(Role::Main, main_reason(candidate), 0),
                (Some(variants), None) => {
                    rank += 1;
                    let (role, reason) = self.additional_role(rank, variants);
                    candidate.used_as(role, reason, rank)
                }
            };
            // It is the shader that skips such a light, which keeps its place in the object's list.
            let heeds_layers = scene.urp.light_layers && variants.is_some_and(|variants| variants.light_layers);
            if heeds_layers && !shares_layer && entry.role != Role::Culled {
                entry = candidate.used_as(Role::Culled, Reason::OtherLightLayer, entry.rank);
            }
            uses.push(LightUse { lightmapped, ..entry });
        }
        start..uses.len()
    }

    /// Why a light that reaches an object takes no part.
    fn exclusion(&self, candidate: &Candidate, is_main: bool, lightmapped: bool) -> Option<Reason> {
        Some(match candidate.remainder {
            Remainder::Nothing if !lightmapped => Reason::NoLightmap,
            Remainder::Nothing => Reason::InLightmap,
            _ if is_main => return None,
            Remainder::Shadows => Reason::InLightmap,
            _ if self.lights.slots[candidate.index as usize].is_some() => return None,
            _ if !has_additional_lights(self.world.scene) => Reason::AdditionalLightsOff,
            _ if !is_in_view(self.world, candidate.lamp) => Reason::OutOfView,
            _ => Reason::PastCameraLimit,
        })
    }

    fn additional_role(&self, rank: u32, variants: Variants) -> (Role, Reason) {
        let urp = &self.world.scene.urp;
        let limit = urp.per_object_limit.min(MAX_PER_OBJECT_LIGHTS);
        match urp.additional_lights {
            _ if self.is_forward_plus && variants.forward_plus => (Role::Pixel, Reason::ForwardPlus),
            _ if self.is_forward_plus => (Role::Culled, Reason::NoForwardPlusKeyword),
            _ if rank > limit => (Role::Culled, Reason::PastLimit(limit)),
            AdditionalLights::Vertex => (Role::Vertex, Reason::WithinLimit(limit)),
            _ => (Role::Pixel, Reason::WithinLimit(limit)),
        }
    }
}

fn main_reason(candidate: &Candidate) -> Reason {
    match candidate.remainder {
        Remainder::Shadows => Reason::Subtractive,
        Remainder::Masked { .. } => Reason::Shadowmask,
        _ if candidate.lamp.light.urp.is_sun => Reason::Sun,
        _ => Reason::Brightest,
    }
}
