//! Notices a picture in which no object shows, and says why.

use litlab_frame::Command;
use litlab_render::{DrawInfo, Purpose};
use litlab_source::Code;

use super::Capture;
use crate::{Diagnostic, Error, Picture, Renderer};

impl Renderer {
    /// It may draw the frame again, without its objects.
    pub(crate) fn emptiness(&mut self, capture: &Capture, picture: &Picture) -> Result<Option<Diagnostic>, Error> {
        let (plan, scene) = (&capture.plan, &capture.scene);
        let first_for = |purpose| plan.draws.iter().find(|info| info.purpose == purpose);
        let (object, sky) = (first_for(Purpose::Object), first_for(Purpose::Skybox));
        let is_of_the_sky = scene.data.objects.is_empty() && sky.is_some_and(|sky| !is_default_sky(sky));
        if is_of_the_sky || !scene.data.effects.is_empty() || plan.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let reason = if let Some(index) = object.and_then(|info| info.object) {
            if self.shows_objects(capture, picture, sky.is_some())? {
                return Ok(None);
            }
            let (name, [width, height]) = (&scene.data.objects[index as usize].name, scene.size());
            let command = scene.command("debug", &format!("--pixel {},{}", width / 2, height / 2));
            format!(
                "no pixel differs from the background; \"{name}\" may be culled, discarded, too small, or of the \
                 background's colour; see `{command}`"
            )
        } else if scene.data.objects.is_empty() {
            "the scene has no objects".to_owned()
        } else if plan.objects.is_empty() {
            "every object lies outside the camera's view or its layers, or only casts shadows".to_owned()
        } else {
            format!("no object in view has a pass that the camera draws; see `{}`", scene.command("frame", ""))
        };
        Ok(Some(Diagnostic::warning(Code::NothingDrawn, format!("nothing was drawn: {reason}"))))
    }

    fn shows_objects(&mut self, capture: &Capture, picture: &Picture, has_sky: bool) -> Result<bool, Error> {
        let (pixels, differ) = (picture.to_rgba8(), |a: &[u8; 4], b: &[u8; 4]| a[..3] != b[..3]);
        if !has_sky && pixels.iter().any(|pixel| differ(pixel, &pixels[0])) {
            return Ok(true);
        }
        let (mut bare, mut infos) = (capture.plan.frame.clone(), capture.plan.draws.iter());
        for command in &mut bare.commands {
            if let Command::Pass(pass) = command {
                pass.draws.retain(|_| infos.next().is_some_and(|info| info.purpose == Purpose::Skybox));
            }
        }
        self.engine.execute(&bare)?;
        let backdrop = self.read(capture, capture.plan.output)?.to_rgba8();
        Ok(pixels.iter().zip(&backdrop).any(|(pixel, behind)| differ(pixel, behind)))
    }
}

fn is_default_sky(sky: &DrawInfo) -> bool {
    sky.pass.shader.name == "Skybox/Procedural" && sky.material.source.is_none()
}
