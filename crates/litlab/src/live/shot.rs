//! One picture of a session, and what can be asked about it afterwards.

use std::collections::BTreeSet;

use litlab_source::Severity;

use super::inspection::Inspection;
use crate::debug::{Capture, FrameReport, PixelHistory, Remap, Shown, ValueRange};
use crate::{Diagnostic, Error, ErrorKind, Picture, Renderer, Scene};

/// Which picture of a frame is wanted. Draws and targets count from 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum View {
    #[default]
    Finished,
    After(usize),
    Only(usize),
    Target(usize),
    Variable(Shown, Remap),
}

pub struct Shot {
    pub picture: Picture,
    /// Of the variable that is shown.
    pub range: Option<ValueRange>,
    pub inspection: Inspection,
    pub diagnostics: Vec<Diagnostic>,
    /// With every edit.
    pub(super) scene: Scene,
    pub(super) capture: Capture,
    is_finished: bool,
}

impl Shot {
    /// A view that the frame does not have gives the finished picture and a warning.
    pub(super) fn take(
        renderer: &mut Renderer,
        (scene, capture): (Scene, Capture),
        inspection: Inspection,
        view: &View,
    ) -> Result<Self, Error> {
        let (mut diagnostics, mut range) = (capture.diagnostics(), None);
        let wanted = match view {
            View::Finished => renderer.rendering(&capture).map(|drawn| {
                diagnostics = drawn.diagnostics;
                drawn.picture
            }),
            View::After(number) => renderer.picture_after(&capture, *number),
            View::Only(number) => renderer.picture_of_draw(&capture, *number),
            View::Target(number) => renderer.picture_of_target(&capture, &number.to_string()),
            View::Variable(shown, remap) => renderer.false_color(&scene, shown, *remap).map(|drawn| {
                (range, diagnostics) = (Some(drawn.range), drawn.diagnostics);
                drawn.picture
            }),
        };
        let picture = match wanted {
            Err(error) if error.kind() == ErrorKind::Usage => {
                let reasons = error.diagnostics().iter().cloned();
                diagnostics.extend(reasons.map(|reason| Diagnostic { severity: Severity::Warning, ..reason }));
                renderer.picture(&capture)?
            }
            other => other?,
        };
        diagnostics.extend(renderer.engine.warning());
        Ok(Self { picture, range, inspection, diagnostics, scene, capture, is_finished: *view == View::Finished })
    }

    /// Of the frame; a shadow map's picture has another.
    pub fn size(&self) -> [u32; 2] {
        self.scene.size()
    }

    /// What `render` reports besides [`Self::diagnostics`]. Ask before the renderer draws anything else.
    pub fn notes(&self, renderer: &mut Renderer) -> Result<Vec<Diagnostic>, Error> {
        let finished = (!self.is_finished).then(|| renderer.picture(&self.capture)).transpose()?;
        let mut notes = renderer.notes(&self.capture, finished.as_ref().unwrap_or(&self.picture))?;
        // The commands that they suggest would miss the edits.
        for Diagnostic { message, .. } in &mut notes {
            message.truncate(message.rfind("; see `litlab ").unwrap_or(usize::MAX));
        }
        Ok(notes)
    }

    pub fn report(&self) -> FrameReport {
        self.capture.report()
    }

    pub fn history(&self, renderer: &mut Renderer, pixel: [u32; 2]) -> Result<PixelHistory, Error> {
        renderer.debug_pixel(&self.scene, pixel)
    }

    pub fn variables(&self, renderer: &mut Renderer) -> Result<BTreeSet<String>, Error> {
        renderer.variables(&self.scene)
    }
}
