//! What the camera draws: opaque objects, the sky and transparent objects, each with its lights.

mod paint;
mod regroup;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use litlab_frame::EngineError;
use litlab_scene::LightKind;
use smallvec::SmallVec;

use super::Workshop;
use super::shadow_maps::Casters;
use super::sky::Sky;
use crate::binding::Supplied;
use crate::keywords::Keywords;
use crate::lights::{Lamp, LightPath, Ranker};
use crate::material::{PassRef, Step};
use crate::record::{MAX_DRAWS, past_limit};
use crate::setup::{SetupId, Setups};
use crate::world::{Part, World};
use crate::{LightMode, LightUse, ObjectLights, Role};

/// The most pairs of an object and a light that a plan explains.
const MAX_LIGHT_PAIRS: usize = 1 << 24;

pub struct CameraStage<'a> {
    /// In the order in which they are drawn.
    items: Vec<Item<'a>>,
    jobs: Vec<Job>,
    sky: Option<Sky>,
    pub objects: Vec<ObjectLights>,
    pub ranker: Ranker<'a>,
}

/// A visible part.
struct Item<'a> {
    part: &'a Part<'a>,
    uses: Range<usize>,
    jobs: Range<usize>,
}

enum Job {
    Draw { setup: SetupId, light: Option<u32>, weight: f32, shadowed: bool },
    Grab(Option<Arc<str>>),
}

impl Job {
    fn setup(&self) -> Option<SetupId> {
        if let Self::Draw { setup, .. } = self { Some(*setup) } else { None }
    }

    fn light(&self) -> Option<u32> {
        if let Self::Draw { light, .. } = self { *light } else { None }
    }
}

impl<'a> CameraStage<'a> {
    pub fn request<'w: 'a>(
        shop: &mut Workshop<'w>,
        parts: &'a [Part<'a>],
        casters: &Casters,
    ) -> Result<Self, EngineError> {
        let scene = shop.world.scene;
        let sky = scene.skybox.as_ref().filter(|_| scene.camera.draws_skybox);
        let sky = sky.map(|sky| Sky::request(&shop.materials.resolve(sky), &mut shop.setups));
        let ranker = Ranker::new(&shop.world.lamps, scene.quality.pixel_light_count);
        let mut stage = Self { items: Vec::new(), jobs: Vec::new(), sky, objects: Vec::new(), ranker };
        for siblings in parts.chunk_by(|a, b| a.index == b.index).filter(|siblings| siblings[0].visible) {
            let mut ranked = SmallVec::<[_; 2]>::new();
            for part in siblings {
                let path = part.material.light_path;
                let known = ranked.iter().find(|(known, _)| *known == path).map(|(_, uses)| Range::clone(uses));
                let uses = known.unwrap_or_else(|| {
                    let uses = stage.rank(part);
                    ranked.push((path, uses.clone()));
                    uses
                });
                stage.add(shop, part, uses, casters)?;
            }
        }
        stage.items.sort_by_cached_key(|item| draw_order(shop.world, item.part));
        Ok(stage)
    }

    fn rank(&mut self, part: &Part) -> Range<usize> {
        let ranking = self.ranker.rank(part.bounds(), part.object.layer, part.material.light_path);
        self.objects.push(ObjectLights::new(part, ranking.clone()));
        ranking
    }

    fn add(
        &mut self,
        shop: &mut Workshop,
        part: &'a Part,
        uses: Range<usize>,
        casters: &Casters,
    ) -> Result<(), EngineError> {
        if self.objects.len() * shop.world.lamps.len() > MAX_LIGHT_PAIRS {
            return Err(past_limit("pairs of an object and a light", "MAX_LIGHT_PAIRS", MAX_LIGHT_PAIRS));
        }
        let start = self.jobs.len();
        let lit = LitPart { world: shop.world, part, uses: self.ranker.rankings.get(&uses), casters };
        for step in part.material.camera_steps() {
            match step {
                Step::Grab { texture, .. } => self.jobs.push(Job::Grab(texture.clone())),
                Step::Draw(pass) => lit.request(pass, &mut shop.setups, &mut self.jobs),
            }
            if self.jobs.len() > MAX_DRAWS {
                return Err(past_limit("draws", "MAX_DRAWS", MAX_DRAWS));
            }
        }
        self.items.push(Item { part, uses, jobs: start..self.jobs.len() });
        Ok(())
    }

    /// The lights whose shadows a compiled program reads, in the scene's order.
    pub fn shadowed_lights(&self, setups: &Setups) -> Vec<u32> {
        let read = self.jobs.iter().filter_map(|job| match *job {
            Job::Draw { setup, light, shadowed: true, .. } if setups.get(setup)?.reads(&Supplied::ShadowMap) => light,
            _ => None,
        });
        read.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The visible opaque parts, nearest first.
    pub fn opaque_parts(&self) -> impl Iterator<Item = &'a Part<'a>> {
        self.items.iter().map(|item| item.part).take_while(|part| part.is_opaque())
    }
}

/// Opaque parts come first. Each kind goes by sorting order and queue; then opaque parts from near to far, and
/// transparent ones from far to near.
fn draw_order(world: &World, part: &Part) -> (bool, [i16; 2], i32, i32) {
    let offset = part.bounds().center - world.camera.position;
    let distance = if world.camera.perspective { offset.length() } else { offset.dot(world.camera.forward()) };
    // These integers are ordered as the floats are.
    let bits = (if part.is_opaque() { distance } else { -distance }).to_bits().cast_signed();
    (!part.is_opaque(), part.object.sorting, part.material.queue, if bits < 0 { bits ^ i32::MAX } else { bits })
}

/// A part whose lights have been ranked.
struct LitPart<'a> {
    world: &'a World<'a>,
    part: &'a Part<'a>,
    uses: &'a [LightUse],
    casters: &'a Casters<'a>,
}

impl LitPart<'_> {
    fn request(&self, pass: &PassRef, setups: &mut Setups, jobs: &mut Vec<Job>) {
        let mut add = |light: Option<u32>, weight, keywords, receives: bool| {
            let Part { object, material, .. } = self.part;
            let receives = receives && object.receive_shadows && material.has_shadows && self.part.is_opaque();
            let shadow =
                light.filter(|_| receives).map_or(Keywords::NONE, |light| self.casters.receiver_keywords(light));
            let setup = setups.request(&self.part.material, pass, keywords | shadow);
            jobs.push(Job::Draw { setup, light, weight, shadowed: shadow != Keywords::NONE });
        };
        let main = self.uses.first().filter(|entry| entry.role == Role::Main).map(|entry| entry.light);
        match pass.mode {
            LightMode::ForwardBase => {
                let vertex_lights = Keywords::VERTEXLIGHT_ON.when(self.with_role(Role::Vertex).next().is_some());
                add(main, 1.0, Keywords::DIRECTIONAL | Keywords::LIGHTPROBE_SH | vertex_lights, true);
            }
            LightMode::ForwardAdd => {
                for entry in self.with_role(Role::Pixel) {
                    let lamp = self.world.lamp(entry.light);
                    if lamp.screen_rect.is_some() {
                        add(Some(entry.light), entry.weight, light_keyword(lamp), true);
                    }
                }
            }
            LightMode::Vertex => {
                let has =
                    |kind| self.with_role(Role::Vertex).any(|entry| self.world.lamp(entry.light).light.kind == kind);
                let keywords =
                    if has(LightKind::Spot) { Keywords::SPOT } else { Keywords::POINT.when(has(LightKind::Point)) };
                add(self.world.sun, 1.0, keywords, false);
            }
            _ if self.part.material.light_path == LightPath::VertexLit => {
                add(self.world.sun, 1.0, Keywords::NONE, false)
            }
            // Unity's pictures show that a pass without a `LightMode` can receive the main light's shadows.
            _ => add(main, 1.0, Keywords::DIRECTIONAL, true),
        }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &LightUse> {
        self.uses.iter().filter(move |entry| entry.share(role).is_some())
    }
}

fn light_keyword(lamp: &Lamp) -> Keywords {
    match (lamp.light.kind, lamp.cookie) {
        (LightKind::Directional, None) => Keywords::DIRECTIONAL,
        (LightKind::Directional, Some(_)) => Keywords::DIRECTIONAL_COOKIE,
        (LightKind::Point, None) => Keywords::POINT,
        (LightKind::Point, Some(_)) => Keywords::POINT_COOKIE,
        (LightKind::Spot, _) => Keywords::SPOT,
    }
}
