//! The scene that shows a lone shader or material, and the light rigs.

use std::str::FromStr;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use litlab_source::{Code, Diagnostic};

use crate::defaults::DEFAULT_FOV;
use crate::error::suggest;
use crate::mesh::positions;
use crate::scene::*;
use crate::{Bounds, Material, Mesh, MeshSource, Primitive, RenderPipeline, euler_rotation, look_rotation};

/// Narrower than Unity's default, which distorts an object that fills the picture.
const PREVIEW_FOV: f32 = 30.0;
/// The share of the picture's width or height that framed objects take.
const FILL: f32 = 0.9;
/// The light that a lamp leaves on the near side of the objects: about what it does under Built-in.
const URP_LAMP_AT_SURFACE: f32 = 1.25;
/// URP takes any shorter distance from a light for this one.
const URP_NEAREST_LIGHT: f32 = 1.0 / 128.0;

/// A ready-made set of lights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rig {
    /// Unity's default directional light.
    #[default]
    Sun,
    /// A directional, a point and a spot light.
    Three,
    None,
    /// The same sun from the camera's right, so that half of what it sees is unlit.
    Side,
}

impl Rig {
    pub const ALL: [Self; 4] = [Self::Sun, Self::Side, Self::Three, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sun => "sun",
            Self::Side => "side",
            Self::Three => "three",
            Self::None => "none",
        }
    }
}

impl FromStr for Rig {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.into_iter().find(|rig| rig.name() == name).ok_or_else(|| {
            let error = Diagnostic::error(Code::InvalidValue, format!("there is no light rig named `{name}`"));
            suggest(error, name, Self::ALL.map(Self::name))
        })
    }
}

impl Scene {
    /// One object under Unity's default light and ambient colour, framed for a picture of `size`.
    pub fn preview(material: Arc<Material>, mesh: Arc<Mesh>, size: [u32; 2]) -> Self {
        let mut object = Object::new(mesh.name.clone(), mesh, material);
        let (pitch, yaw) = match object.mesh.source {
            Some(MeshSource::Primitive(Primitive::Sphere | Primitive::Capsule | Primitive::Quad)) => (0.0, 0.0),
            Some(MeshSource::Primitive(Primitive::Cube)) => (25.0, -30.0),
            Some(MeshSource::Primitive(Primitive::Plane)) => (55.0, 0.0),
            Some(MeshSource::Primitive(Primitive::Cylinder)) => (20.0, 0.0),
            Some(MeshSource::File(_)) | None => {
                // Models face +Z, away from the camera and the light.
                object.transform = Mat4::from_diagonal([-1.0, 1.0, -1.0, 1.0].into());
                (15.0, 0.0)
            }
        };
        let camera = Camera {
            rotation: euler_rotation(Vec3::new(pitch, yaw, 0.0)),
            projection: Projection::Perspective { fov: PREVIEW_FOV },
            ..Camera::default()
        };
        let mut scene = Self { size, camera, objects: vec![object], ..Self::default() };
        scene.frame_objects();
        scene.set_rig(Rig::Sun);
        scene
    }

    /// A box around all objects.
    pub fn bounds(&self) -> Bounds {
        let corners = |object: &Object| object.mesh.bounds.corners().map(|at| object.transform.transform_point3(at));
        Bounds::around(self.objects.iter().flat_map(corners))
    }

    /// Moves the camera, without turning it, until the objects fill the picture.
    pub fn frame_objects(&mut self) {
        let bounds = self.bounds();
        let (center, radius) = (bounds.center, radius(bounds));
        let to_view = self.camera.rotation.inverse();
        let points = self.objects.iter().flat_map(|object| {
            positions(&object.mesh.geometry).map(move |at| to_view * (object.transform.transform_point3(at) - center))
        });
        let filled = Vec2::new(self.size[0] as f32 / self.size[1] as f32, 1.0) * FILL;
        let half_height = |point: Vec3| (point.truncate().abs() / filled).max_element();
        let distance = match &mut self.camera.projection {
            Projection::Perspective { fov } => {
                let slope = libm::tanf(fov.to_radians() / 2.0);
                largest(points.map(|point| half_height(point) / slope - point.z))
            }
            Projection::Orthographic { size } => {
                *size = largest(points.map(half_height)).unwrap_or(radius);
                None
            }
        };
        let usual_distance = radius / libm::sinf(DEFAULT_FOV.to_radians() / 2.0);
        let distance = distance.unwrap_or(usual_distance).max(1.05 * radius);
        let defaults = Camera::default();
        self.camera.position = center - self.camera.rotation * Vec3::Z * distance;
        self.camera.look_at = Some(center);
        self.camera.near = defaults.near.min((distance - radius) / 2.0).max(distance / 1000.0);
        self.camera.far = defaults.far.max(4.0 * distance);
    }

    /// Carries the camera round the vertical axis through the point that it looks at, or else the objects' centre.
    pub fn orbit_camera(&mut self, degrees: f32) {
        let pivot = self.camera.look_at.unwrap_or_else(|| self.bounds().center);
        let turn = euler_rotation(Vec3::Y * degrees);
        self.camera.position = pivot + turn * (self.camera.position - pivot);
        self.camera.rotation = turn * self.camera.rotation;
    }

    /// Replaces the lights with a rig that is scaled to the objects.
    pub fn set_rig(&mut self, rig: Rig) {
        let bounds = self.bounds();
        let sun = Light {
            name: "Directional Light".into(),
            color: Color::new(255.0, 244.0, 214.0, 255.0) / 255.0,
            ..Light::default()
        };
        // URP's light falls with the square of the distance, whatever the range.
        let to_surface = |offset: Vec3| ((offset.length() - 0.5) * radius(bounds)).max(URP_NEAREST_LIGHT);
        let is_urp = self.pipeline == Some(RenderPipeline::Urp);
        let intensity = |offset| if is_urp { URP_LAMP_AT_SURFACE * to_surface(offset).powi(2) } else { 1.5 };
        let lamp = |name: &str, kind, offset: Vec3, color: Vec3| Light {
            name: name.into(),
            kind,
            position: bounds.center + offset * radius(bounds),
            rotation: look_rotation(-offset).unwrap_or_default(),
            look_at: Some(bounds.center),
            color: color.extend(1.0),
            intensity: intensity(offset),
            range: 8.0 * radius(bounds),
            ..Light::default()
        };
        self.lights = match rig {
            Rig::None => Vec::new(),
            Rig::Sun => vec![sun],
            Rig::Side => vec![Light { rotation: self.camera.rotation * euler_rotation(Vec3::Y * -90.0), ..sun }],
            Rig::Three => vec![
                Light { intensity: 0.6, ..sun },
                lamp("Point Light", LightKind::Point, Vec3::new(-1.6, 0.5, -1.0), Vec3::new(1.0, 0.45, 0.2)),
                lamp("Spot Light", LightKind::Spot, Vec3::new(1.3, 0.1, -1.6), Vec3::new(0.25, 0.55, 1.0)),
            ],
        };
    }
}

/// Of the sphere around a box; a box with no size counts as a unit sphere.
fn radius(bounds: Bounds) -> f32 {
    Some(bounds.extents.length()).filter(|radius| radius.is_normal()).unwrap_or(1.0)
}

fn largest(values: impl Iterator<Item = f32>) -> Option<f32> {
    values.filter(|value| value.is_finite() && *value > 0.0).reduce(f32::max)
}
