//! Draws a skybox material all round a point of view.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use litlab_frame::EngineError;
use litlab_scene::{Camera, Projection};

use crate::binding::inputs::Lighting;
use crate::choices::ORTHOGRAPHIC_SKY_FOV;
use crate::material::{PassRef, Resolved};
use crate::plan::Purpose;
use crate::record::{Call, Recorder};
use crate::setup::{SetupId, Setups};
use crate::stock::{SKY_BOX, SKY_SPHERE};
use crate::view::{Frustum, View, Viewpoint};
use crate::workshop::Workshop;
use crate::world::{Shape, World};

/// A shader with as many passes as a cube has sides draws one side with each.
const SIDES: usize = 6;

pub struct Sky {
    material: Arc<Resolved>,
    passes: Vec<SetupId>,
}

/// Requests those of a skybox material's passes that the pipeline draws.
pub type RequestSky = fn(&Arc<Resolved>, &mut Setups) -> Sky;

impl Sky {
    /// The one that the camera draws, if any.
    pub fn of_camera(shop: &mut Workshop, request: RequestSky) -> Option<Self> {
        let scene = shop.world.scene;
        let material = scene.skybox.as_ref().filter(|_| scene.camera.draws_skybox)?;
        Some(request(&shop.materials.resolve(material), &mut shop.setups))
    }

    pub fn request<'a>(
        material: &Arc<Resolved>,
        passes: impl Iterator<Item = &'a PassRef>,
        setups: &mut Setups,
    ) -> Self {
        let passes = passes.map(|pass| setups.request_sky(material, pass)).collect();
        Self { material: material.clone(), passes }
    }

    pub fn record_for_camera(&self, shop: &mut Workshop, recorder: &mut Recorder) -> Result<(), EngineError> {
        let (world, scene) = (shop.world, shop.world.scene);
        let mut frustum = world.camera;
        if !frustum.perspective {
            let projection = Projection::Perspective { fov: ORTHOGRAPHIC_SKY_FOV };
            frustum = Frustum::of_camera(&Camera { projection, ..scene.camera.clone() }, scene.size);
        }
        let transform = surround(recorder, scene.size, &frustum, frustum.view());
        if self.material.is_broken() || !shop.all_compiled(self.passes.iter().copied()) {
            return shop.draw_magenta(recorder, &Shape::whole(&SKY_BOX, transform, &self.material.material));
        }
        self.record(world, &shop.setups, recorder, transform)
    }

    /// `transform` comes from [`surround`].
    pub fn record(
        &self,
        world: &World,
        setups: &Setups,
        recorder: &mut Recorder,
        transform: Mat4,
    ) -> Result<(), EngineError> {
        let is_box = self.passes.len() == SIDES;
        let mesh = if is_box { &SKY_BOX } else { &SKY_SPHERE };
        let mut shape = Shape::whole(mesh, transform, &self.material.material);
        for (side, setup) in (0..).zip(&self.passes).filter_map(|(side, &setup)| Some((side, setups.get(setup)?))) {
            if is_box {
                shape.indices = side * 6..side * 6 + 6;
            }
            recorder.draw(setup, &Call::new(Purpose::Skybox, &shape, Lighting::of(world.sun)))?;
        }
        Ok(())
    }
}

/// Looks from `view` so that the sky is behind everything, and returns the transform that puts a sky mesh there.
pub fn surround(recorder: &mut Recorder, size: [u32; 2], frustum: &Frustum, view: View) -> Mat4 {
    let distance = 10.0 * frustum.far;
    recorder.look_from(Viewpoint::filling(size, view.with_farthest_depth(distance)));
    Mat4::from_translation(frustum.position) * Mat4::from_scale(Vec3::splat(distance))
}
