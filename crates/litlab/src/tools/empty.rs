//! Notices a picture in which no object shows, and says why.

use litlab_frame::{Command, Engine};
use litlab_render::{DrawInfo, Purpose};
use litlab_source::Code;

use super::Capture;
use crate::{Diagnostic, Error, Picture, Renderer};

impl Capture {
    /// A warning if no object shows in its picture. It may draw the frame again, without its objects.
    pub fn emptiness(&self, renderer: &mut Renderer, picture: &Picture) -> Result<Option<Diagnostic>, Error> {
        let (plan, scene) = (&self.plan, &self.scene);
        let first_for = |purpose| plan.draws.iter().find(|info| info.purpose == purpose);
        let (object, sky) = (first_for(Purpose::Object), first_for(Purpose::Skybox));
        let is_of_the_sky = scene.data.objects.is_empty() && sky.is_some_and(|sky| !is_default_sky(sky));
        let has_effects = !scene.data.effects.is_empty() || first_for(Purpose::FullScreen).is_some();
        if is_of_the_sky || has_effects || plan.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(None);
        }
        let reason = if let Some(index) = object.and_then(|info| info.object) {
            if (sky.is_none() && has_two_colors(picture)) || self.differs_from_backdrop(renderer, picture)? {
                return Ok(None);
            }
            let (name, [width, height]) = (&scene.data.objects[index as usize].name, scene.size());
            let see = self.see("debug", &format!("--pixel {},{}", width / 2, height / 2));
            format!(
                "no pixel differs from the background; \"{name}\" may be culled, discarded, too small, or of the \
                 background's colour{see}"
            )
        } else if scene.data.objects.is_empty() {
            "the scene has no objects".to_owned()
        } else if plan.objects.is_empty() {
            "every object lies outside the camera's view or its layers, or only casts shadows".to_owned()
        } else {
            format!("no object in view has a pass that the camera draws{}", self.see("frame", ""))
        };
        Ok(Some(Diagnostic::warning(Code::NothingDrawn, format!("nothing was drawn: {reason}"))))
    }

    fn differs_from_backdrop(&self, renderer: &mut Renderer, picture: &Picture) -> Result<bool, Error> {
        let (mut bare, mut infos) = (self.plan.frame.clone(), self.plan.draws.iter());
        for command in &mut bare.commands {
            if let Command::Pass(pass) = command {
                pass.draws.retain(|_| infos.next().is_some_and(|info| info.purpose == Purpose::Skybox));
            }
        }
        renderer.execute(&bare)?;
        let backdrop = self.read(renderer, self.plan.output)?.to_rgba8();
        Ok(picture.to_rgba8().iter().zip(&backdrop).any(|(pixel, behind)| pixel[..3] != behind[..3]))
    }
}

fn has_two_colors(picture: &Picture) -> bool {
    let pixels = picture.to_rgba8();
    pixels.iter().any(|pixel| pixel[..3] != pixels[0][..3])
}

fn is_default_sky(sky: &DrawInfo) -> bool {
    sky.pass.shader.name == "Skybox/Procedural" && sky.material.source.is_none()
}
