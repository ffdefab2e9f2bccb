//! What every stage of a frame works with. Each first requests the passes that it needs, and records its draws once
//! they are compiled.

use litlab_frame::{EngineError, Target, TargetFormat, TargetId};
use litlab_scene::Feature;

use crate::binding::inputs::Lighting;
use crate::color::color_in;
use crate::keywords::Keywords;
use crate::material::Materials;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared};
use crate::setup::{SetupId, Setups};
use crate::world::{Shape, World};

pub struct Workshop<'a> {
    pub world: &'a World<'a>,
    pub materials: Materials<'a>,
    pub setups: Setups<'a>,
}

impl Workshop<'_> {
    /// Draws nothing if the pass failed to compile.
    pub fn draw(&self, recorder: &mut Recorder, setup: SetupId, call: &Call) -> Result<(), EngineError> {
        self.setups.get(setup).map_or(Ok(()), |setup| recorder.draw(setup, call))
    }

    /// Makes the camera's colour and depth targets, and opens a pass that clears them. Without alpha, that is 1.
    pub fn begin_camera(&self, recorder: &mut Recorder, has_alpha: bool) -> (TargetId, TargetId) {
        let (world, scene) = (self.world, self.world.scene);
        let [color, depth] =
            [("camera", world.color_format()), ("camera depth", self.depth_format())].map(|(name, format)| {
                recorder.add_target(Target { samples: scene.msaa, ..world.screen_target(name, format) })
            });
        let background = color_in(scene.color_space, scene.camera.background);
        let background = if has_alpha { background } else { background.with_w(1.0) }.to_array();
        recorder.begin_pass(cleared(color, 0, background), cleared(depth, 0, 0.0));
        (color, depth)
    }

    /// With a stencil only if something uses it.
    pub fn depth_format(&self) -> TargetFormat {
        let overrides = |feature: &Feature| matches!(feature, Feature::RenderObjects(it) if it.stencil.is_some());
        let has_stencil = self.setups.any(|setup| setup.state.stencil.is_some())
            || self.world.scene.urp.features.iter().any(overrides);
        if has_stencil { TargetFormat::DepthStencil } else { TargetFormat::Depth }
    }

    pub fn all_compiled(&self, setups: impl IntoIterator<Item = SetupId>) -> bool {
        setups.into_iter().all(|setup| self.setups.get(setup).is_some())
    }

    pub fn draw_magenta(&mut self, recorder: &mut Recorder, shape: &Shape) -> Result<(), EngineError> {
        let error = self.materials.error();
        let Some(pass) = error.passes().next() else { return Ok(()) };
        let setup = self.setups.request(&error, pass, Keywords::NONE);
        self.setups.compile();
        self.draw(recorder, setup, &Call::new(Purpose::Error, shape, Lighting::of(None)))
    }
}
