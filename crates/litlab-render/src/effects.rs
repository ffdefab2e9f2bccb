//! Resolves the camera's samples, and runs the full-screen image effects.

use std::sync::Arc;

use glam::Mat4;
use litlab_frame::{EngineError, TargetId};
use litlab_scene::Effect;

use crate::binding::inputs::Lighting;
use crate::binding::resolver::BLIT_SOURCE;
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, kept};
use crate::setup::SetupId;
use crate::stock::{CLAMPED, QUAD};
use crate::view::{View, Viewpoint};
use crate::workshop::Workshop;
use crate::world::Shape;

pub struct EffectStage {
    /// An effect that cannot be drawn has no passes.
    effects: Vec<(Arc<Resolved>, Vec<SetupId>)>,
}

impl EffectStage {
    pub fn request(shop: &mut Workshop) -> Self {
        Self { effects: shop.world.scene.effects.iter().map(|effect| request(shop, effect)).collect() }
    }

    /// Returns the target that holds the finished picture.
    pub fn record(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        camera: TargetId,
    ) -> Result<TargetId, EngineError> {
        let world = shop.world;
        let new_target =
            |recorder: &mut Recorder, name| recorder.add_target(world.screen_target(name, world.color_format()));
        let mut source = recorder.resolved(camera);
        // Effects take turns with two targets.
        let mut targets = [None; 2];
        for (index, (material, passes)) in self.effects.iter().enumerate() {
            let name = ["effects A", "effects B"][index % 2];
            let target = *targets[index % 2].get_or_insert_with(|| new_target(recorder, name));
            // A pass that blends or discards finds the picture so far.
            recorder.copy(source, target);
            recorder.begin_pass(kept(target), None);
            recorder.look_from(Viewpoint::filling(world.scene.size, View::for_blit()));
            recorder.publish(BLIT_SOURCE, source, CLAMPED);
            let quad = Shape::whole(&QUAD, Mat4::IDENTITY, &material.material);
            if passes.is_empty() || !shop.all_compiled(passes.iter().copied()) {
                shop.draw_magenta(recorder, &quad)?;
            } else {
                let call = Call::new(Purpose::Effect(index as u32), &quad, Lighting::of(world.sun));
                passes.iter().try_for_each(|&setup| shop.draw(recorder, setup, &call))?;
            }
            source = target;
        }
        Ok(source)
    }
}

fn request(shop: &mut Workshop, effect: &Effect) -> (Arc<Resolved>, Vec<SetupId>) {
    let material = shop.materials.resolve(&effect.material);
    let chosen = material.passes().filter(|pass| effect.pass.is_none_or(|index| index == pass.index));
    let passes: Vec<_> = chosen.map(|pass| shop.setups.request_blit(&material, pass)).collect();
    if passes.is_empty() {
        shop.materials.pass_numbered(&material, effect.pass.unwrap_or(0));
    }
    (material, passes)
}
