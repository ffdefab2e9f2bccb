//! Screen-space ambient occlusion.

use glam::Vec3;
use litlab_frame::{EngineError, Target, TargetFormat};
use litlab_scene::{AmbientOcclusion, Material};

use crate::plan::Purpose;
use crate::record::Recorder;
use crate::stock::CLAMPED;
use crate::urp::blit::{self, Blit, SOURCE};
use crate::urp::table::OCCLUSION_TEXTURE;
use crate::view::Frustum;
use crate::workshop::Workshop;

const SHADER: &str = "Hidden/litlab/Occlusion";

pub struct OcclusionStage {
    /// Each with the name of its target.
    steps: [(Blit, &'static str); 3],
    /// The last blur, which has the picture's size.
    finish: Blit,
    settings: AmbientOcclusion,
}

impl OcclusionStage {
    pub fn request(shop: &mut Workshop, settings: &AmbientOcclusion) -> Self {
        let material = material(settings, &shop.world.camera);
        let mut request = |pass| Blit::request(shop, material.clone(), pass);
        let steps = [
            (request("Occlusion"), "occlusion"),
            (request("Blur across"), "occlusion, across"),
            (request("Blur upwards"), "occlusion, blurred"),
        ];
        let finish = request(if settings.after_opaque { "Darken the picture" } else { "Blur diagonally" });
        Self { steps, finish, settings: *settings }
    }

    /// From the camera's depth and, if the settings say so, its normals. The result is published as
    /// [`OCCLUSION_TEXTURE`], or under `after_opaque` left for [`Self::darken`].
    pub fn record(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        let whole = |name| shop.world.screen_target(name, TargetFormat::Rgba8);
        let size = shop.world.scene.size.map(|side| if self.settings.half_size { (side / 2).max(1) } else { side });
        for (pass, name) in &self.steps {
            let filled = pass.fill(shop, recorder, Purpose::Occlusion, Target { size, ..whole(*name) }, &[])?;
            recorder.publish(SOURCE, filled, CLAMPED);
        }
        if !self.settings.after_opaque {
            let texture = self.finish.fill(shop, recorder, Purpose::Occlusion, whole(OCCLUSION_TEXTURE), &[])?;
            recorder.publish(OCCLUSION_TEXTURE, texture, CLAMPED);
        }
        Ok(())
    }

    /// Multiplies the camera's picture, whose pass is open, by what has just been recorded.
    pub fn darken(&self, shop: &Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        self.finish.draw(shop, recorder, Purpose::Occlusion)
    }
}

fn material(settings: &AmbientOcclusion, camera: &Frustum) -> Material {
    let axis = |local: Vec3| (camera.rotation * local).extend(0.0).to_array();
    let material = blit::material(
        SHADER,
        &[
            ("_Lens", &[camera.half_size.x, camera.half_size.y, camera.near, camera.far]),
            ("_Right", &axis(Vec3::X)),
            ("_Up", &axis(Vec3::Y)),
            ("_Radius", &[settings.radius * if settings.blue_noise { 1.5 } else { 1.0 }]),
            ("_Intensity", &[settings.intensity]),
            ("_Falloff", &[settings.falloff]),
            ("_Samples", &[settings.samples as f32]),
        ],
    );
    let keywords = [
        ("ORTHOGRAPHIC", !camera.perspective),
        ("FROM_NORMALS", settings.from_normals),
        ("BLUE_NOISE", settings.blue_noise),
    ];
    blit::with_keywords(material, keywords)
}
