//! The vectors of a lighting model at one pixel. They come from the scene, whatever a shader calls them or makes of them.

use glam::{Mat3, Vec3, Vec4, Vec4Swizzles};
use litlab_compiler::Pipeline;
use litlab_debug::{DrawHistory, Invocation};
use litlab_frame::{Attribute, AttributeData};
use litlab_render::{Purpose, Role};
use litlab_scene::{LightKind, Projection};
use serde::Serialize;

use crate::navigation::{flattened, height_at, upright};
use crate::shot::Shot;

/// Each is missing where it has no direction, or no light.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Vectors {
    /// The mesh's, interpolated. What a further stage makes has none.
    pub normal: Option<Arrow>,
    /// Towards the light of the draw, or under URP the first of its lights.
    pub light: Option<Arrow>,
    /// Towards the camera.
    pub view: Option<Arrow>,
    pub half: Option<Arrow>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Arrow {
    /// A unit vector.
    pub world: [f32; 3],
    /// Rightwards and downwards in the picture: 1 long across the line of sight, and nothing along it.
    pub seen: [f32; 2],
}

impl Shot {
    /// For a draw of the pixel's [history](Self::history). `None` unless it draws an object.
    pub fn vectors(&self, pixel: [u32; 2], draw: &DrawHistory) -> Option<Vectors> {
        let (drawn, info) = self.capture.plan.explained_draws().nth(draw.name.number.checked_sub(1)?)?;
        let scene = self.scene();
        let object = scene.objects.get(info.object.filter(|_| info.purpose == Purpose::Object)? as usize)?;
        let camera = &scene.camera;

        // The camera draws upside down, so clip space's Y runs down the picture, as pixels do.
        let size = self.size().map(|side| side as f32);
        let [x, y] = [0, 1].map(|axis| 2.0 * (pixel[axis] as f32 + 0.5) / size[axis] - 1.0);
        let clip = draw.decisive.corners.map(Vec4::from);
        let weights = Mat3::from_cols(clip[0].xyw(), clip[1].xyw(), clip[2].xyw()).inverse() * Vec3::new(x, y, 1.0);
        let weights = weights / weights.element_sum();
        let blend = |[a, b, c]: [Vec4; 3]| a * weights.x + b * weights.y + c * weights.z;

        // From the depth and not from the mesh, since a vertex function may have moved that.
        let (depth, is_perspective) = match camera.projection {
            Projection::Perspective { .. } => (blend(clip).w, true),
            Projection::Orthographic { .. } => (camera.far - blend(clip).z * (camera.far - camera.near), false),
        };
        let across = upright([x * size[0] / size[1], y]) * height_at(camera.projection, depth) / 2.0;
        let position = camera.position + camera.rotation * across.with_z(depth);

        let corners = draw.decisive.vertices.as_array::<3>().filter(|_| draw.decisive.stages.is_empty());
        let normal_at = |corner: &Invocation| match drawn.geometry.attribute(Attribute::Normal) {
            AttributeData::PerVertex(all) => all.get(corner.index as usize).copied().unwrap_or_default().into(),
            AttributeData::Constant(normal) => normal.into(),
        };
        let to_world = Mat3::from_mat4(object.transform).inverse().transpose();
        let normal = corners.and_then(|it| (to_world * blend(it.each_ref().map(normal_at)).truncate()).try_normalize());
        let light = info.light.or_else(|| self.main_light_on(info.object?));
        let light = light.and_then(|index| scene.lights.get(index as usize)).and_then(|light| match light.kind {
            LightKind::Directional => Some(light.rotation * Vec3::NEG_Z),
            _ => (light.position - position).try_normalize(),
        });
        let view = (camera.position - position).try_normalize();
        let half = light.zip(view).and_then(|(light, view)| (light + view).try_normalize());

        let slant = if is_perspective { across / depth } else { Vec3::ZERO };
        let arrow = |world: Vec3| {
            let seen = camera.rotation.inverse() * world;
            Arrow { world: world.into(), seen: flattened(seen - slant * seen.z).into() }
        };
        let [normal, light, view, half] = [normal, light, view, half].map(|vector| vector.map(arrow));
        Some(Vectors { normal, light, view, half })
    }

    /// URP lights an object with all of its lights in one draw.
    fn main_light_on(&self, object: u32) -> Option<u32> {
        let plan = &self.capture.plan;
        let entry = plan.objects.iter().find(|entry| entry.object == object);
        let lights = plan.lights_of(entry.filter(|_| self.inspection.pipeline() == Pipeline::Urp)?);
        [Role::Main, Role::Pixel].iter().find_map(|role| Some(lights.iter().find(|used| used.role == *role)?.light))
    }
}
