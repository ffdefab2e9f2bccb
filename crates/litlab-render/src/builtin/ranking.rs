//! Sorts the lights of one object into the main light, pixel lights, vertex lights and spherical harmonics.

use std::ops::Range;

use litlab_scene::{RenderMode, Scene};
use smallvec::SmallVec;

use super::passes::LightPath;
use crate::lights::{
    Candidate, Candidates, Lamp, LightUse, Rankings, Reason, Remainder, Role, VERTEX_LIGHTS, VERTEX_LIT_LIGHTS,
    best_directional,
};
use crate::world::{Part, World};

pub struct Ranker<'a> {
    scene: &'a Scene,
    candidates: Candidates<'a>,
    pub rankings: Rankings,
}

impl<'a> Ranker<'a> {
    pub fn new(world: &'a World<'a>) -> Self {
        let candidates = Candidates::new(world, true);
        Self { scene: world.scene, rankings: candidates.empty_rankings(), candidates }
    }

    /// Ranks the lights that reach an object: the main light, then the others by importance, then the baked ones.
    pub fn rank(&mut self, part: &Part, path: LightPath) -> Range<usize> {
        let (scene, candidates, uses) = (self.scene, self.candidates.of(part), &mut self.rankings.uses);
        let (start, lightmapped) = (uses.len(), scene.baked.lightmap(part.object.baked_light).is_some());
        let main = take_main(candidates, path);
        let baked = candidates.extract_if(.., |it| matches!(it.remainder, Remainder::Shadows | Remainder::Nothing));
        let reason = if lightmapped { Reason::InLightmap } else { Reason::NoLightmap };
        let baked: Vec<_> = baked.map(|candidate| candidate.used_as(Role::Culled, reason, 0)).collect();
        assign_roles(main, candidates, path, scene.quality.pixel_light_count, lightmapped, uses);
        uses.extend(baked);
        uses[start..].iter_mut().for_each(|entry| entry.lightmapped = lightmapped);
        start..uses.len()
    }
}

/// `candidates` are sorted by importance.
fn take_main<'a>(candidates: &mut Vec<Candidate<'a>>, path: LightPath) -> Option<Candidate<'a>> {
    if matches!(path, LightPath::VertexLit | LightPath::Lightmapped(_)) {
        return None;
    }
    let at = candidates.iter().position(|it| it.remainder != Remainder::Nothing && can_be_main(it.lamp))?;
    Some(candidates.remove(at))
}

fn assign_roles(
    main: Option<Candidate>,
    candidates: &[Candidate],
    path: LightPath,
    pixel_count: u32,
    lightmapped: bool,
    uses: &mut Vec<LightUse>,
) {
    uses.extend(main.map(|main| match (path, main.remainder) {
        (LightPath::Forward { base: false, .. }, _) => main.used_as(Role::Culled, Reason::NoBasePass, 0),
        (LightPath::Unlit, _) => main.used_as(Role::Main, Reason::Leftover, 0),
        (_, Remainder::Shadows) => main.used_as(Role::Main, Reason::Subtractive, 0),
        (_, Remainder::Masked { .. }) => main.used_as(Role::Main, Reason::Shadowmask, 0),
        _ => main.used_as(Role::Main, Reason::BestDirectional, 0),
    }));

    let first = uses.len();
    uses.extend((1..).zip(candidates).map(|(rank, candidate)| {
        let (role, reason) = first_role(candidate.lamp, rank, path, pixel_count);
        candidate.used_as(role, reason, rank)
    }));
    if let LightPath::Forward { base, only_directional, .. } = path {
        let others = &mut uses[first..];
        fade_last_pixel_light(others, candidates, main, pixel_count);
        match (base, only_directional) {
            (false, _) => withhold_lesser_lights(others, Reason::NoBasePass),
            (true, true) => withhold_lesser_lights(others, Reason::OnlyDirectional),
            // The lightmap's coordinates take the place of their colour.
            (true, false) if lightmapped => {}
            (true, false) => choose_vertex_lights(others, candidates),
        }
    }
}

/// The directional light that the sky shows, and whose values passes without lighting of their own find.
pub fn sun(lamps: &[Lamp]) -> Option<u32> {
    best_directional(lamps, |_| true)
}

fn can_be_main(lamp: &Lamp) -> bool {
    lamp.is_directional() && lamp.cookie.is_none() && lamp.light.render_mode != RenderMode::NotImportant
}

/// On the forward path, every light that gets no add pass starts out in the harmonics.
fn first_role(lamp: &Lamp, rank: u32, path: LightPath, pixel_count: u32) -> (Role, Reason) {
    match (path, lamp.light.render_mode) {
        (LightPath::Unlit, _) => (Role::Culled, Reason::NoLitPass),
        (LightPath::Lightmapped(_), _) => (Role::Culled, Reason::LightmapPass),
        (LightPath::VertexLit, _) if rank as usize <= VERTEX_LIT_LIGHTS => (Role::Vertex, Reason::VertexLitPass),
        (LightPath::VertexLit, _) => (Role::Culled, Reason::VertexLitPass),
        (_, RenderMode::NotImportant) => (Role::Sh, Reason::NotImportant),
        (LightPath::Forward { add: false, .. }, _) => (Role::Sh, Reason::NoAddPass),
        (_, RenderMode::Important) => (Role::Pixel, Reason::Important),
        (_, RenderMode::Auto) if rank <= pixel_count => (Role::Pixel, Reason::WithinPixelCount),
        (_, RenderMode::Auto) => (Role::Sh, Reason::PastPixelCount),
    }
}

fn fade_last_pixel_light(uses: &mut [LightUse], candidates: &[Candidate], main: Option<Candidate>, pixel_count: u32) {
    let Some(last) = (pixel_count as usize).checked_sub(1) else { return };
    let Some(entry) = uses.get_mut(last).filter(|entry| entry.reason == Reason::WithinPixelCount) else { return };
    let before = last.checked_sub(1).map(|before| &candidates[before]).or(main.as_ref());
    fade(entry, [before, candidates.get(last), candidates.get(last + 1)]);
}

/// Moves the best of the point and spot lights in the harmonics, or fading into them, up to vertex lights.
fn choose_vertex_lights(uses: &mut [LightUse], candidates: &[Candidate]) {
    let eligible = |&at: &usize| !uses[at].directional && uses[at].share(Role::Sh).is_some();
    let best: SmallVec<[usize; VERTEX_LIGHTS + 1]> = (0..uses.len()).filter(eligible).take(VERTEX_LIGHTS + 1).collect();
    for &at in best.iter().take(VERTEX_LIGHTS) {
        let entry = &mut uses[at];
        *entry.fades_into.as_mut().unwrap_or(&mut entry.role) = Role::Vertex;
    }
    if let [_, _, before, last, after] = best[..] {
        fade(&mut uses[last], [before, last, after].map(|at| candidates.get(at)));
    }
}

/// A light's weight falls from 1 to 0 as its score sinks from its predecessor's to its successor's, so that nothing
/// jumps when it changes places with either.
fn fade(entry: &mut LightUse, neighbours: [Option<&Candidate>; 3]) {
    let [Some(before), Some(this), Some(after)] = neighbours else { return };
    let weight = ((this.score - after.score) / (before.score - after.score + 0.001)) as f32;
    // A dim main light can come before a brighter light, and then there is nothing to fade between.
    if before.score >= this.score && weight < 1.0 {
        (entry.weight, entry.fades_into) = (weight, Some(Role::Sh));
    }
}

fn withhold_lesser_lights(uses: &mut [LightUse], reason: Reason) {
    for entry in uses {
        entry.fades_into = entry.fades_into.and(Some(Role::Culled));
        if entry.role == Role::Sh {
            *entry = LightUse { role: Role::Culled, reason, weight: 0.0, ..*entry };
        }
    }
}
