//! The scene, with what every stage of the frame needs to know of its camera, lights and objects.

use std::ops::Range;
use std::sync::Arc;

use glam::Mat4;
use litlab_compiler::Mode;
use litlab_frame::{EngineError, Geometry, Target, TargetFormat};
use litlab_scene::{Bounds, CastShadows, Material, Object, Scene};
use litlab_source::Diagnostic;

use crate::lights::{Lamp, mask_has};
use crate::material::{LAST_OPAQUE_QUEUE, Materials, Resolved};
use crate::record::past_limit;
use crate::view::{Frustum, View, transform_bounds};

/// The most pairs of an object and a light that a plan explains.
const MAX_LIGHT_PAIRS: usize = 1 << 24;

pub struct World<'a> {
    pub scene: &'a Scene,
    pub mode: Mode,
    pub camera: Frustum,
    pub view: View,
    /// One for each of the scene's lights.
    pub lamps: Vec<Lamp<'a>>,
    /// The most important directional light, which the sky shows.
    pub sun: Option<u32>,
}

impl<'a> World<'a> {
    pub fn new(
        scene: &'a Scene,
        mode: Mode,
        choose_sun: fn(&[Lamp]) -> Option<u32>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let camera = Frustum::of_camera(&scene.camera, scene.size);
        let view = camera.view();
        let lamps: Vec<_> = scene.lights.iter().map(|light| Lamp::new(light, scene, &view, diagnostics)).collect();
        Self { scene, mode, camera, view, sun: choose_sun(&lamps), lamps }
    }

    pub fn lamp(&self, light: u32) -> &Lamp<'a> {
        &self.lamps[light as usize]
    }

    pub fn check_light_pairs(&self, objects: usize) -> Result<(), EngineError> {
        if objects * self.lamps.len() > MAX_LIGHT_PAIRS {
            return Err(past_limit("pairs of an object and a light", "MAX_LIGHT_PAIRS", MAX_LIGHT_PAIRS));
        }
        Ok(())
    }

    pub fn color_format(&self) -> TargetFormat {
        match (self.scene.camera.hdr, self.mode.linear) {
            (true, _) => TargetFormat::Rgba16Float,
            (false, true) => TargetFormat::Rgba8Srgb,
            (false, false) => TargetFormat::Rgba8,
        }
    }

    /// A target of the picture's size, with one sample.
    pub fn screen_target(&self, name: impl Into<String>, format: TargetFormat) -> Target {
        Target { name: name.into(), size: self.scene.size, format, samples: 1, cube: false }
    }

    /// Everything on the camera's layers, in the scene's order.
    pub fn parts(&self, materials: &mut Materials) -> Vec<Part<'a>> {
        let planes = self.camera.planes();
        let mut parts = Vec::with_capacity(self.scene.objects.len());
        for (index, object) in (0..).zip(&self.scene.objects) {
            let Some(last) = object.mesh.sub_meshes.last() else { continue };
            if !mask_has(self.scene.camera.culling_mask, object.layer) {
                continue;
            }
            let placement = Placement::new(object.transform, &object.mesh.bounds);
            let visible = object.cast_shadows != CastShadows::ShadowsOnly && planes.touch(&placement.bounds);
            for (slot, material) in (0..).zip(&object.materials) {
                let indices = object.mesh.sub_meshes.get(slot as usize).unwrap_or(last).clone();
                let shape =
                    Shape { geometry: &object.mesh.geometry, indices, placement, object: Some(index), material };
                parts.push(Part { object, index, slot, shape, material: materials.resolve(material), visible });
            }
        }
        parts
    }
}

/// A sub-mesh of an object, with one of the object's materials.
pub struct Part<'a> {
    pub object: &'a Object,
    /// Which of the scene's objects that is.
    pub index: u32,
    /// Which of the object's materials it has.
    pub slot: u32,
    pub shape: Shape<'a>,
    pub material: Arc<Resolved>,
    /// Whether the camera draws it. If not, it may still cast a shadow.
    pub visible: bool,
}

impl Part<'_> {
    pub fn is_opaque(&self) -> bool {
        self.material.queue <= LAST_OPAQUE_QUEUE
    }

    pub fn bounds(&self) -> &Bounds {
        &self.shape.placement.bounds
    }

    /// Opaque parts come first. Each kind goes by sorting order and queue; then opaque parts from near to far, and
    /// transparent ones from far to near.
    pub fn draw_order(&self, world: &World) -> u128 {
        let offset = self.bounds().center - world.camera.position;
        let distance = if world.camera.perspective { offset.length() } else { offset.dot(world.camera.forward()) };
        // These integers are ordered as the floats are.
        let bits = (if self.is_opaque() { distance } else { -distance }).to_bits().cast_signed();
        let distance = if bits < 0 { bits ^ i32::MAX } else { bits };
        // One number sorts faster than a tuple.
        let [layer, order] = self.object.sorting.map(|place| (place.abs_diff(i16::MIN).into(), i16::BITS));
        let [queue, distance] = [self.material.queue, distance].map(|place| (place.abs_diff(i32::MIN), i32::BITS));
        let append = |key: u128, (field, bits): (u32, u32)| key << bits | u128::from(field);
        [layer, order, queue, distance].into_iter().fold((!self.is_opaque()).into(), append)
    }
}

/// Triangles in the world, and whose they are.
#[derive(Clone)]
pub struct Shape<'a> {
    pub geometry: &'a Arc<Geometry>,
    pub indices: Range<u32>,
    pub placement: Placement,
    pub object: Option<u32>,
    pub material: &'a Arc<Material>,
}

impl<'a> Shape<'a> {
    /// All of a mesh that belongs to no object.
    pub fn whole(geometry: &'a Arc<Geometry>, transform: Mat4, material: &'a Arc<Material>) -> Self {
        let placement = Placement::new(transform, &Bounds::default());
        Self { geometry, indices: 0..geometry.indices.len() as u32, placement, object: None, material }
    }
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub object_to_world: Mat4,
    pub world_to_object: Mat4,
    /// In the world.
    pub bounds: Bounds,
    pub mirrored: bool,
}

impl Placement {
    fn new(transform: Mat4, bounds: &Bounds) -> Self {
        Self {
            object_to_world: transform,
            world_to_object: transform.inverse_or_zero(),
            bounds: transform_bounds(bounds, &transform),
            mirrored: glam::Mat3::from_mat4(transform).determinant() < 0.0,
        }
    }
}
