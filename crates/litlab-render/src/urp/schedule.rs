//! What the camera draws, in the order of URP's events, and when its textures are made.

use litlab_frame::{EngineError, TargetId};
use litlab_scene::{AmbientOcclusion, Availability, DepthMode, Event, Feature};

use super::ranking::Ranked;
use super::request_sky;
use super::stages::copies::{ColorCopy, DepthCopy, Packing};
use super::stages::full_screen::FullScreenStage;
use super::stages::objects::{Draw, ObjectStage, has_alpha, is_primed};
use super::stages::occlusion::OcclusionStage;
use super::stages::post::PostStage;
use super::stages::prepass::Prepass;
use crate::binding::common::DEPTH_TEXTURE;
use crate::binding::table::Carries;
use crate::keywords::Keywords;
use crate::plan::Purpose;
use crate::record::{Recorder, cleared, kept};
use crate::setup::Setups;
use crate::sky::Sky;
use crate::stock::NEAREST;
use crate::view::Viewpoint;
use crate::workshop::Workshop;
use crate::world::Part;

/// Just before the features that come after it.
const POST_PROCESSING: Event = Event(Event::AFTER_POST_PROCESSING.0 - 1);

enum Step<'a> {
    Objects(Box<ObjectStage<'a>>),
    Sky(Sky),
    FullScreen(FullScreenStage<'a>),
    CopyDepth(DepthCopy),
    /// Samples cannot be read one by one, so under multisampling the objects so far are drawn again for their depth.
    RedrawDepth,
    CopyColor(ColorCopy),
    Darken(OcclusionStage),
    Pack(Packing),
    Post(PostStage),
}

impl Step<'_> {
    fn reads(&self, setups: &Setups, carries: Carries) -> bool {
        match self {
            Self::Objects(stage) => stage.draws.iter().any(|draw| draw.reads(setups, carries)),
            Self::FullScreen(stage) => stage.reads(setups, carries),
            _ => false,
        }
    }

    fn tests_depth(&self) -> bool {
        match self {
            Self::Objects(stage) => !stage.draws.is_empty(),
            Self::FullScreen(stage) => stage.feature.binds_depth,
            _ => false,
        }
    }
}

pub struct Schedule<'a> {
    /// The visible ones, in the order in which they are drawn.
    parts: Vec<&'a Part<'a>>,
    prepass: Option<Prepass<'a>>,
    /// Unless it comes after the opaque objects.
    occlusion: Option<OcclusionStage>,
    steps: Vec<(Event, Step<'a>)>,
}

impl<'a> Schedule<'a> {
    /// All but the camera's textures. `shadows` holds the keywords of their receivers.
    pub fn request<'w: 'a>(
        shop: &mut Workshop<'w>,
        parts: &'a [Part<'a>],
        shadows: Keywords,
    ) -> Result<Self, EngineError> {
        let (world, urp) = (shop.world, &shop.world.scene.urp);
        let mut parts: Vec<_> = parts.iter().filter(|part| part.visible).collect();
        parts.sort_by_cached_key(|part| part.draw_order(world));
        let keywords = |transparent: bool| shadows.when(!transparent || urp.shadows.on_transparents);

        // A feature comes before the renderer's own step of the same event.
        let mut steps = Vec::new();
        for feature in &urp.features {
            steps.push(match feature {
                Feature::RenderObjects(it) => (
                    it.event,
                    Step::Objects(ObjectStage::request_feature(shop, &parts, it, keywords(it.transparent))?.into()),
                ),
                Feature::FullScreen(it) => (it.event, Step::FullScreen(FullScreenStage::request(shop, it, shadows))),
                Feature::Occlusion(_) => continue,
            });
        }
        for (event, opaque) in [(Event::BEFORE_OPAQUES, true), (Event::BEFORE_TRANSPARENTS, false)] {
            steps.push((event, Step::Objects(ObjectStage::request(shop, &parts, opaque, keywords(!opaque))?.into())));
        }
        steps.extend(Sky::of_camera(shop, request_sky).map(|sky| (Event::BEFORE_SKYBOX, Step::Sky(sky))));
        // Post-processing is the last to read the HDR target.
        let packed_at = if urp.post.is_some() { POST_PROCESSING } else { Event::LAST };
        steps.extend(Packing::request(shop).map(|packing| (packed_at, Step::Pack(packing))));
        steps.extend(urp.post.as_ref().map(|post| (POST_PROCESSING, Step::Post(PostStage::request(shop, post)))));
        Ok(Self { parts, prepass: None, occlusion: None, steps })
    }

    pub fn object_draws(&self) -> impl Iterator<Item = &Draw<'a>> {
        self.steps.iter().flat_map(|(_, step)| if let Step::Objects(stage) = step { &stage.draws[..] } else { &[] })
    }

    /// Adds the textures that the settings allow and that a compiled program reads.
    pub fn request_textures(&mut self, shop: &mut Workshop) {
        let urp = &shop.world.scene.urp;
        let occlusion = urp.occlusion();
        self.request_depth(shop, occlusion);
        match occlusion {
            Some(settings) if settings.after_opaque => {
                self.steps.push((Event::AFTER_OPAQUES, Step::Darken(OcclusionStage::request(shop, settings))));
            }
            Some(settings) if shop.setups.read(Carries::Occlusion) => {
                self.occlusion = Some(OcclusionStage::request(shop, settings));
            }
            _ => {}
        }
        let is_asked_for = self.full_screen_passes().any(|it| it.needs_opaque);
        if (urp.opaque_texture != Availability::Off || is_asked_for) && shop.setups.read(Carries::OpaqueColor) {
            self.steps.push((Event::AFTER_SKYBOX, Step::CopyColor(ColorCopy::request(shop))));
        }
        self.steps.sort_by_key(|(event, _)| *event);
    }

    /// Depth is a copy, unless something calls for a prepass. On demand it is both, so that each reader finds as much
    /// as there can be.
    fn request_depth(&mut self, shop: &mut Workshop, occlusion: Option<&AmbientOcclusion>) {
        let (urp, setups) = (&shop.world.scene.urp, &shop.setups);
        let is_on_demand = urp.depth_texture == Availability::Auto;
        let asked_at = self.full_screen_passes().filter(|it| it.needs_depth).map(|it| Event(it.event.0 - 1));
        let asked_at =
            asked_at.chain(occlusion.map(|it| if it.after_opaque { Event::AFTER_OPAQUES } else { Event(0) })).min();
        let is_made = asked_at.is_some() || (urp.depth_texture != Availability::Off && setups.read(Carries::Depth));

        let asks_normals = urp.wants_normals();
        let is_early =
            urp.depth_mode == DepthMode::Prepass || asked_at.is_some_and(|event| event < Event::BEFORE_OPAQUES);
        let needs_prepass = asks_normals || is_primed(shop.world) || (is_made && is_early);
        let reads_normals = is_on_demand && setups.read(Carries::DepthNormals);
        let reads_early = is_on_demand
            && self
                .steps
                .iter()
                .any(|(event, step)| *event <= Event::AFTER_OPAQUES && step.reads(setups, Carries::Depth));
        if needs_prepass || reads_normals || reads_early {
            self.prepass = Some(Prepass::request(shop, &self.parts, asks_normals || reads_normals));
        }
        if is_made && !needs_prepass {
            let is_late = urp.depth_mode == DepthMode::AfterTransparents && !is_on_demand;
            let usual = if is_late { Event::AFTER_TRANSPARENTS } else { Event::AFTER_OPAQUES };
            let step =
                if shop.world.scene.msaa > 1 { Step::RedrawDepth } else { Step::CopyDepth(DepthCopy::request(shop)) };
            self.steps.push((asked_at.map_or(usual, |asked| asked.min(usual)), step));
        }
    }

    fn full_screen_passes(&self) -> impl Iterator<Item = &'a litlab_scene::FullScreenPass> {
        self.steps
            .iter()
            .filter_map(|(_, step)| if let Step::FullScreen(stage) = step { Some(stage.feature) } else { None })
    }

    /// Returns the camera's colour target, and the one that holds the picture in the end.
    pub fn record(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        ranked: &Ranked,
    ) -> Result<(TargetId, TargetId), EngineError> {
        let world = shop.world;
        self.prepass.iter().try_for_each(|stage| stage.record(shop, recorder))?;
        self.occlusion.iter().try_for_each(|stage| stage.record(shop, recorder))?;
        let (camera, camera_depth) = shop.begin_camera(recorder, has_alpha(world));
        if let Some(prepass) = self.prepass.as_ref().filter(|_| is_primed(world)) {
            recorder.begin_pass(None, kept(camera_depth));
            prepass.draw(shop, recorder, Purpose::DepthPriming)?;
            recorder.begin_pass(kept(camera), kept(camera_depth));
        }
        let (mut color, mut depth) = (camera, Some(camera_depth));
        for (done, (_, step)) in self.steps.iter().enumerate() {
            match step {
                Step::Objects(stage) => stage.record(shop, recorder, ranked, Purpose::Object)?,
                Step::Sky(sky) => sky.record_for_camera(shop, recorder)?,
                Step::FullScreen(stage) => stage.record(shop, recorder, color, depth)?,
                Step::CopyDepth(copy) => copy.record(shop, recorder, camera_depth)?,
                Step::RedrawDepth => {
                    let target = self.redraw_depth(shop, recorder, ranked, done, DEPTH_TEXTURE)?;
                    recorder.publish(DEPTH_TEXTURE, target, NEAREST);
                }
                Step::CopyColor(copy) => copy.record(shop, recorder, color)?,
                Step::Darken(stage) => {
                    stage.record(shop, recorder)?;
                    recorder.begin_pass(kept(color), None);
                    recorder.look_from(Viewpoint::filling(world.scene.size, world.view));
                    stage.darken(shop, recorder)?;
                }
                Step::Pack(stage) => {
                    let source = recorder.resolved(color);
                    color = stage.record(shop, recorder, source)?;
                }
                Step::Post(stage) => {
                    let source = recorder.resolved(color);
                    color = stage.record(shop, recorder, source)?;
                }
            }
            // From here on the picture has one sample, and so needs a depth buffer like it.
            if color != camera && depth == Some(camera_depth) && world.scene.msaa > 1 {
                let is_needed = self.steps[done..].iter().any(|(_, step)| step.tests_depth());
                depth = is_needed.then(|| self.redraw_depth(shop, recorder, ranked, done, "depth")).transpose()?;
            }
            if !matches!(step, Step::Objects(_) | Step::Sky(_)) {
                recorder.begin_pass(kept(color), depth.and_then(kept));
            }
        }
        Ok((camera, color))
    }

    /// With the objects of the first `done` steps.
    fn redraw_depth(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        ranked: &Ranked,
        done: usize,
        name: &str,
    ) -> Result<TargetId, EngineError> {
        let target = recorder.add_target(shop.world.screen_target(name, shop.depth_format()));
        recorder.begin_pass(None, cleared(target, 0, 0.0));
        for (_, step) in &self.steps[..done] {
            if let Step::Objects(stage) = step {
                stage.record(shop, recorder, ranked, Purpose::DepthTexture)?;
            }
        }
        Ok(target)
    }
}
