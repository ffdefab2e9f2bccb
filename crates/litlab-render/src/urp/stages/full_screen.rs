//! The Full Screen Pass feature.

use std::sync::Arc;

use glam::Mat4;
use litlab_frame::{EngineError, TargetId};
use litlab_scene::FullScreenPass;

use super::objects::has_alpha;
use crate::binding::inputs::Lighting;
use crate::binding::resolver::BLIT_TEXTURE;
use crate::binding::table::Carries;
use crate::keywords::Keywords;
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, kept};
use crate::setup::{SetupId, Setups};
use crate::state::Overrides;
use crate::stock::{CLAMPED, FULL_SCREEN, QUAD};
use crate::view::{View, Viewpoint};
use crate::workshop::Workshop;
use crate::world::Shape;

pub struct FullScreenStage<'a> {
    pub feature: &'a FullScreenPass,
    material: Arc<Resolved>,
    setup: Option<SetupId>,
}

impl<'a> FullScreenStage<'a> {
    pub fn request(shop: &mut Workshop, feature: &'a FullScreenPass, keywords: Keywords) -> Self {
        let material = shop.materials.resolve(&feature.material);
        let pass = shop.materials.pass_numbered(&material, feature.pass);
        let request = if feature.fetches_color { Setups::request_full_screen } else { Setups::request };
        Self { feature, setup: pass.map(|pass| request(&mut shop.setups, &material, pass, keywords)), material }
    }

    pub fn reads(&self, setups: &Setups, carries: Carries) -> bool {
        self.setup.and_then(|setup| setups.get(setup)).is_some_and(|setup| setup.reads(carries))
    }

    pub fn record(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        color: TargetId,
        depth: Option<TargetId>,
    ) -> Result<(), EngineError> {
        let (world, material) = (shop.world, &self.material.material);
        if self.feature.fetches_color {
            let copy = recorder.add_target(world.screen_target(BLIT_TEXTURE, world.color_format()));
            recorder.copy(color, copy);
            recorder.publish(BLIT_TEXTURE, copy, CLAMPED);
        }
        recorder.begin_pass(kept(color), depth.filter(|_| self.feature.binds_depth).and_then(kept));
        let Some(setup) = self.setup.filter(|&setup| shop.all_compiled([setup])) else {
            recorder.look_from(Viewpoint::filling(world.scene.size, View::for_blit()));
            return shop.draw_magenta(recorder, &Shape::whole(&QUAD, Mat4::IDENTITY, material));
        };
        recorder.look_from(Viewpoint::filling(world.scene.size, world.view));
        let triangle = Shape::whole(&FULL_SCREEN, Mat4::IDENTITY, material);
        let call = Call::new(Purpose::FullScreen, &triangle, Lighting::of(recorder.inputs().lights.main));
        let overrides = Overrides { keeps_alpha: !has_alpha(world), ..Overrides::default() };
        shop.draw(recorder, setup, &Call { overrides: Some(&overrides), ..call })
    }
}
