//! Why a picture looks as it does: the frame's draws, one pixel's history, and any variable as false colour.
//!
//! The command line and the viewer are built on this. It is not part of the stable interface.

#![allow(missing_docs)]

mod empty;
mod false_color;
mod notes;
mod numbers;
mod overlay;
mod pixel;
mod replay;
mod report;
mod state_words;

use litlab_frame::TargetId;
use litlab_render::Plan;
use litlab_scene::ColorSpace;

pub use self::false_color::{FalseColor, Remap, Shown, ValueRange};
pub use self::numbers::Numbers;
pub use self::pixel::{Assignment, DrawHistory, Fragment, PixelHistory, Trace, Vertex};
pub use self::report::{DrawName, DrawReport, FrameReport, LightReport, ObjectReport, TargetReport};
use crate::{Diagnostic, Error, Picture, Renderer, Scene};

/// A frame that has been planned, to be drawn whole or in part.
pub struct Capture {
    scene: Scene,
    plan: Plan,
}

impl Renderer {
    pub fn capture(&mut self, scene: &Scene) -> Result<Capture, Error> {
        Ok(Capture { plan: self.plan(scene, false)?, scene: scene.clone() })
    }

    /// The same frame, with its programs' assignments marked.
    fn capture_marked(&mut self, scene: &Scene) -> Result<Capture, Error> {
        Ok(Capture { plan: self.plan(scene, true)?, scene: scene.clone() })
    }

    /// The finished picture of a capture.
    pub fn picture(&mut self, capture: &Capture) -> Result<Picture, Error> {
        self.engine.execute(&capture.plan.frame)?;
        self.read(capture, capture.plan.output)
    }

    fn read(&mut self, capture: &Capture, target: TargetId) -> Result<Picture, Error> {
        Ok(Picture::from_target(self.engine.read(target)?, capture.scene.data.color_space == ColorSpace::Linear))
    }
}

impl Capture {
    /// From loading the scene and compiling its shaders.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        [&self.scene.diagnostics[..], &self.plan.diagnostics].concat()
    }

    pub fn draw_count(&self) -> usize {
        self.plan.draws.len()
    }

    /// Between a picture's pixel, counted from the top, and a target's, counted from the bottom; either way.
    fn flipped(&self, [x, y]: [u32; 2]) -> [u32; 2] {
        [x, self.scene.size()[1].saturating_sub(y.saturating_add(1))]
    }
}
