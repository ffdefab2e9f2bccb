//! What the camera draws: opaque objects, the sky and transparent objects, each with its lights.

mod boxes;
mod paint;
mod regroup;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use litlab_compiler::LightMode;
use litlab_frame::EngineError;
use litlab_scene::LightKind;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::shadow_maps::Casters;
use crate::binding::table::Carries;
use crate::builtin::keywords::{self, DIRECTIONAL, LIGHTPROBE_SH, POINT, SPOT, VERTEXLIGHT_ON};
use crate::builtin::passes::{LightPath, request_sky};
use crate::builtin::ranking::Ranker;
use crate::keywords::Keywords;
use crate::lights::{LightUse, Remainder, Role};
use crate::material::{PassRef, Step};
use crate::plan::ObjectLights;
use crate::record::{MAX_DRAWS, past_limit};
use crate::setup::{SetupId, Setups};
use crate::sky::Sky;
use crate::workshop::Workshop;
use crate::world::{Part, World};

pub struct CameraStage<'a> {
    /// In the order in which they are drawn.
    items: Vec<Item<'a>>,
    jobs: Vec<Job>,
    /// Runs of `jobs`. Items that follow each other in the scene and are lit alike share one.
    routines: Vec<Range<usize>>,
    /// How many jobs all items have together.
    work: usize,
    sky: Option<Sky>,
    pub objects: Vec<ObjectLights>,
    pub ranker: Ranker<'a>,
}

/// A visible part.
struct Item<'a> {
    part: &'a Part<'a>,
    uses: Range<usize>,
    routine: usize,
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
        let sky = Sky::of_camera(shop, request_sky);
        let ranker = Ranker::new(shop.world);
        let (items, objects) = (Vec::with_capacity(parts.len()), Vec::with_capacity(parts.len()));
        let mut stage = Self { items, jobs: Vec::new(), routines: Vec::new(), work: 0, sky, objects, ranker };
        let mut paths = FxHashMap::default();
        for siblings in parts.chunk_by(|a, b| a.index == b.index).filter(|siblings| siblings[0].visible) {
            let mut ranked = SmallVec::<[_; 2]>::new();
            for part in siblings {
                let lightmap = scene.baked.lightmap(part.object.baked_light).map(|_| scene.baked.encoding);
                let path = paths.entry((part.material.id, lightmap.is_some()));
                let path = *path.or_insert_with(|| LightPath::of(&part.material, lightmap));
                let known = ranked.iter().find(|(known, _)| *known == path).map(|(_, uses)| Range::clone(uses));
                let uses = known.unwrap_or_else(|| {
                    let uses = stage.rank(part, path);
                    ranked.push((path, uses.clone()));
                    uses
                });
                stage.add(shop, part, path, uses, casters)?;
            }
        }
        stage.items.sort_by_cached_key(|item| item.part.draw_order(shop.world));
        Ok(stage)
    }

    fn rank(&mut self, part: &Part, path: LightPath) -> Range<usize> {
        let ranking = self.ranker.rank(part, path);
        self.objects.push(ObjectLights::new(part, ranking.clone()));
        ranking
    }

    fn add(
        &mut self,
        shop: &mut Workshop,
        part: &'a Part,
        path: LightPath,
        uses: Range<usize>,
        casters: &Casters,
    ) -> Result<(), EngineError> {
        shop.world.check_light_pairs(self.objects.len())?;
        let rankings = &self.ranker.rankings;
        let is_alike =
            |last: &Item| take_light_alike(last.part, part) && rankings.get(&last.uses) == rankings.get(&uses);
        if !self.items.last().is_some_and(is_alike) {
            let lightmap = keywords::of_lightmap(shop.world.scene.baked.lightmap(part.object.baked_light));
            let lit = LitPart { world: shop.world, part, path, lightmap, uses: rankings.get(&uses), casters };
            let start = self.jobs.len();
            for step in path.camera_steps(&part.material) {
                match step {
                    Step::Grab { grab, .. } => self.jobs.push(Job::Grab(grab.texture.as_deref().map(Into::into))),
                    Step::Draw(pass) => lit.request(pass, &mut shop.setups, &mut self.jobs),
                }
                check_draws(self.jobs.len())?;
            }
            self.routines.push(start..self.jobs.len());
        }
        let item = Item { part, uses, routine: self.routines.len() - 1 };
        self.work += self.jobs_of(&item).len();
        self.items.push(item);
        check_draws(self.work)
    }

    fn jobs_of(&self, item: &Item) -> &[Job] {
        &self.jobs[self.routines[item.routine].clone()]
    }

    /// The lights whose shadows a compiled program reads, in the scene's order.
    pub fn shadowed_lights(&self, setups: &Setups) -> Vec<u32> {
        let read = self.jobs.iter().filter_map(|job| match *job {
            Job::Draw { setup, light, shadowed: true, .. } if setups.get(setup)?.reads(Carries::ShadowMap) => light,
            _ => None,
        });
        read.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The objects that a compiled program draws with a reflection, some more than once.
    pub fn reflecting_objects(&self, setups: &Setups) -> impl Iterator<Item = u32> {
        let reflects =
            |job: &Job| job.setup().and_then(|id| setups.get(id)).is_some_and(|it| it.reads(Carries::Reflection));
        let items = if setups.read(Carries::Reflection) { &self.items[..] } else { &[] };
        items.iter().filter(move |item| self.jobs_of(item).iter().any(reflects)).map(|item| item.part.index)
    }

    /// The visible opaque parts, nearest first.
    pub fn opaque_parts(&self) -> impl Iterator<Item = &'a Part<'a>> {
        self.items.iter().map(|item| item.part).take_while(|part| part.is_opaque())
    }
}

fn check_draws(count: usize) -> Result<(), EngineError> {
    if count > MAX_DRAWS { Err(past_limit("draws", "MAX_DRAWS", MAX_DRAWS)) } else { Ok(()) }
}

/// Whether they are equal in all that a [`LitPart`] reads of a part.
fn take_light_alike(a: &Part, b: &Part) -> bool {
    let traits = |part: &Part| (part.material.id, part.object.baked_light, part.object.receive_shadows);
    traits(a) == traits(b)
}

/// A part whose lights have been ranked.
struct LitPart<'a> {
    world: &'a World<'a>,
    part: &'a Part<'a>,
    path: LightPath,
    lightmap: Keywords,
    uses: &'a [LightUse],
    casters: &'a Casters<'a>,
}

impl LitPart<'_> {
    fn request(&self, pass: &PassRef, setups: &mut Setups, jobs: &mut Vec<Job>) {
        let mut add = |light: Option<u32>, weight, keywords, shadow: Keywords| {
            let setup = setups.request(&self.part.material, pass, keywords | shadow);
            jobs.push(Job::Draw { setup, light, weight, shadowed: shadow != Keywords::NONE });
        };
        let main = self.uses.first().filter(|entry| entry.role == Role::Main).map(|entry| entry.light);
        let lightmap = self.lightmap;
        match pass.mode {
            LightMode::ForwardBase => {
                let has = |role| self.with_role(role).next().is_some();
                let vertex_lights = if has(Role::Vertex) { VERTEXLIGHT_ON } else { Keywords::NONE };
                // A lightmap has the ambient light, so only lesser lights are left for the harmonics.
                let harmonics =
                    if lightmap == Keywords::NONE || has(Role::Sh) { LIGHTPROBE_SH } else { Keywords::NONE };
                let baked = lightmap | self.mixing_keywords(main);
                add(main, 1.0, DIRECTIONAL | harmonics | vertex_lights | baked, self.shadow_keywords(main));
            }
            LightMode::ForwardAdd => {
                for entry in self.with_role(Role::Pixel) {
                    let (light, lamp) = (Some(entry.light), self.world.lamp(entry.light));
                    if lamp.screen_rect.is_some() {
                        let keywords = keywords::of_light(lamp) | self.mixing_keywords(light);
                        add(light, entry.weight, keywords, self.shadow_keywords(light));
                    }
                }
            }
            LightMode::Vertex => {
                let has =
                    |kind| self.with_role(Role::Vertex).any(|entry| self.world.lamp(entry.light).light.kind == kind);
                let hardest =
                    [(LightKind::Spot, SPOT), (LightKind::Point, POINT)].into_iter().find(|&(kind, _)| has(kind));
                add(self.world.sun, 1.0, hardest.map_or(lightmap, |(_, keyword)| keyword | lightmap), Keywords::NONE);
            }
            _ if matches!(self.path, LightPath::VertexLit | LightPath::Lightmapped(_)) => {
                add(self.world.sun, 1.0, lightmap, Keywords::NONE)
            }
            // Unity's pictures show that a pass without a `LightMode` can receive the main light's shadows.
            _ => add(main, 1.0, DIRECTIONAL | lightmap | self.mixing_keywords(main), self.shadow_keywords(main)),
        }
    }

    /// None without a lightmap.
    fn mixing_keywords(&self, light: Option<u32>) -> Keywords {
        let remainder = |light| Remainder::of(self.world.lamp(light).light, self.part.object, self.world.scene);
        light.filter(|_| self.lightmap != Keywords::NONE).map(remainder).map_or(Keywords::NONE, keywords::of_mixing)
    }

    /// None unless the part receives a shadow from the light.
    fn shadow_keywords(&self, light: Option<u32>) -> Keywords {
        let Part { object, material, .. } = self.part;
        match light {
            Some(light) if object.receive_shadows && material.has_shadows && self.part.is_opaque() => {
                self.casters.receiver_keywords(light)
            }
            _ => Keywords::NONE,
        }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &LightUse> {
        self.uses.iter().filter(move |entry| entry.share(role).is_some())
    }
}
