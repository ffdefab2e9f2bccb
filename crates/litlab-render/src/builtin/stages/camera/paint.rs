//! Records the camera's draws and grabs, once their passes are compiled.

use std::sync::Arc;

use litlab_compiler::{LightMode, Pass};
use litlab_frame::{Compare, EngineError, RenderState, TargetId};
use rustc_hash::FxHashMap;

use super::regroup::Regrouper;
use super::{CameraStage, Item, Job};
use crate::binding::inputs::{Lighting, Shadow};
use crate::plan::Purpose;
use crate::record::{Call, Recorder};
use crate::setup::{Setup, Setups};
use crate::stock::CLAMPED;
use crate::view::Viewpoint;
use crate::workshop::Workshop;
use crate::world::World;

const GRAB_TEXTURE: &str = "_GrabTexture";

impl CameraStage<'_> {
    /// `shadows` holds the shadow of each light that has one. Returns the camera's colour target.
    pub fn record(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        shadows: &FxHashMap<u32, Shadow>,
    ) -> Result<TargetId, EngineError> {
        let (color, _) = shop.begin_camera(recorder, true);
        recorder.reserve(self.work + 1);

        let mut painter = Painter { stage: self, shadows, color, grabs: FxHashMap::default(), bundles: 0 };
        let (opaque, transparent) = self.items.split_at(self.items.partition_point(|item| item.part.is_opaque()));
        painter.paint(shop, recorder, opaque)?;
        if let Some(sky) = &self.sky {
            sky.record_for_camera(shop, recorder)?;
        }
        painter.paint(shop, recorder, transparent)?;
        Ok(color)
    }

    /// What two items must have in common, besides their mesh, to be drawn pass by pass, if this one can be: its
    /// base pass overwrites colour and depth, and only add passes follow. [`Regrouper`] checks the rest.
    fn batch(&self, item: &Item, setups: &Setups) -> Option<(i32, *const Pass)> {
        let mut passes = self.jobs_of(item).iter().map(|job| setups.get(job.setup()?));
        let is_plain = |setup: &Setup, mode| {
            let RenderState { stencil, depth_test, .. } = setup.state;
            setup.info.light_mode == mode
                && stencil.is_none()
                && matches!(depth_test, Compare::GreaterEqual | Compare::Equal)
        };
        let base = passes.next()??;
        let overwrites = base.state.blend.is_none() && base.state.depth_write && base.state.color_mask == [true; 4];
        let can_batch = item.part.is_opaque()
            && overwrites
            && is_plain(base, LightMode::ForwardBase)
            && passes.all(|add| add.is_some_and(|add| is_plain(add, LightMode::ForwardAdd)));
        can_batch.then(|| (item.part.material.queue, Arc::as_ptr(&base.info.pass)))
    }
}

struct Painter<'a> {
    stage: &'a CameraStage<'a>,
    shadows: &'a FxHashMap<u32, Shadow>,
    color: TargetId,
    grabs: FxHashMap<&'a str, TargetId>,
    /// The last number that was given to one.
    bundles: u32,
}

impl<'a> Painter<'a> {
    fn paint(&mut self, shop: &mut Workshop, recorder: &mut Recorder, items: &[Item]) -> Result<(), EngineError> {
        let (world, stage) = (shop.world, self.stage);
        recorder.look_from(Viewpoint::filling(world.scene.size, world.view));
        let mut batches = vec![None; stage.routines.len()];
        let items = items.iter().map(|item| {
            let batch = batches[item.routine].get_or_insert_with(|| stage.batch(item, &shop.setups));
            (item, batch.zip(Some(Arc::as_ptr(item.part.shape.geometry))))
        });
        let items: Vec<_> = items.collect();
        let (mut order, mut regrouper) = (Vec::new(), Regrouper::new(stage.routines.len()));
        for mut run in items.chunk_by(|(_, a), (_, b)| a.is_some() && a == b) {
            let (first, _) = run[0];
            if first.part.material.is_broken() || !shop.all_compiled(stage.jobs_of(first).iter().filter_map(Job::setup))
            {
                shop.draw_magenta(recorder, &first.part.shape)?;
                continue;
            }
            // Engines can then draw many objects at once, and add passes skip what later objects hide.
            while !run.is_empty() {
                let setups = &shop.setups;
                let objects = run.iter().map(|&(item, _)| {
                    let passes = stage.jobs_of(item).iter().filter_map(move |job| setups.get(job.setup()?));
                    (item.part.bounds(), item.routine, passes)
                });
                let (group, rest) = run.split_at(if run.len() > 1 { regrouper.group_len(objects) } else { 1 });
                let first_bundle = self.bundles + 1;
                self.bundles += group.len() as u32;
                let places = group.iter().map(|(item, _)| stage.jobs_of(item).len()).max().unwrap_or(0);
                for place in 0..places {
                    order.extend((first_bundle..).zip(group).filter_map(|(bundle, &(item, _))| {
                        let job = stage.jobs_of(item).get(place)?;
                        Some((job.light(), (item, (group.len() > 1).then_some(bundle)), job))
                    }));
                    order.sort_by_key(|&(light, ..)| light);
                    order.drain(..).try_for_each(|(_, item, job)| self.run(shop, recorder, item, job))?;
                }
                run = rest;
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        shop: &Workshop,
        recorder: &mut Recorder,
        (item, bundle): (&Item, Option<u32>),
        job: &'a Job,
    ) -> Result<(), EngineError> {
        match *job {
            Job::Grab(ref name) => {
                self.grab(shop.world, recorder, name.as_deref());
                Ok(())
            }
            Job::Draw { setup, light, weight, shadowed } => {
                let shadow = if shadowed { light.and_then(|light| self.shadows.get(&light)) } else { None };
                let mut call = Call::new(Purpose::Object, &item.part.shape, Lighting { light, weight, shadow });
                call.uses = self.stage.ranker.rankings.get(&item.uses);
                call.scissor = light.and_then(|light| shop.world.lamp(light).screen_rect);
                call.bundle = bundle;
                shop.draw(recorder, setup, &call)
            }
        }
    }

    /// A grab with a name happens once in a frame, and one without for every object.
    fn grab(&mut self, world: &World, recorder: &mut Recorder, name: Option<&'a str>) {
        if name.is_some_and(|name| self.grabs.contains_key(name)) {
            return;
        }
        let name = name.unwrap_or(GRAB_TEXTURE);
        let new_target = || recorder.add_target(world.screen_target(name, world.color_format()));
        let target = *self.grabs.entry(name).or_insert_with(new_target);
        recorder.copy(self.color, target);
        recorder.publish(name, target, CLAMPED);
    }
}
