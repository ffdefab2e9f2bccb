//! The renderer features that come with URP.

use std::sync::Arc;

use glam::Vec3;
use litlab_frame::{Compare, StencilOp};

use crate::{Material, ShaderRef};

#[derive(Clone, Debug)]
pub enum Feature {
    RenderObjects(RenderObjects),
    FullScreen(FullScreenPass),
    Occlusion(AmbientOcclusion),
}

impl Feature {
    pub fn name(&self) -> &str {
        match self {
            Self::RenderObjects(RenderObjects { name, .. }) | Self::FullScreen(FullScreenPass { name, .. }) => name,
            Self::Occlusion(_) => "Screen Space Ambient Occlusion",
        }
    }

    /// The one that it draws with, if it has one.
    pub fn material(&self) -> Option<&Arc<Material>> {
        match self {
            Self::RenderObjects(RenderObjects { replacement: Some(Replacement::Material(material, _)), .. })
            | Self::FullScreen(FullScreenPass { material, .. }) => Some(material),
            _ => None,
        }
    }

    pub fn material_mut(&mut self) -> Option<&mut Arc<Material>> {
        match self {
            Self::RenderObjects(RenderObjects { replacement: Some(Replacement::Material(material, _)), .. })
            | Self::FullScreen(FullScreenPass { material, .. }) => Some(material),
            _ => None,
        }
    }
}

/// A moment of the frame, by the number that Unity's `RenderPassEvent` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Event(pub i32);

impl Event {
    pub const BEFORE_OPAQUES: Self = Self(250);
    pub const AFTER_OPAQUES: Self = Self(300);
    pub const BEFORE_SKYBOX: Self = Self(350);
    pub const AFTER_SKYBOX: Self = Self(400);
    pub const BEFORE_TRANSPARENTS: Self = Self(450);
    pub const AFTER_TRANSPARENTS: Self = Self(500);
    pub const BEFORE_POST_PROCESSING: Self = Self(550);
    pub const AFTER_POST_PROCESSING: Self = Self(600);
    pub const LAST: Self = Self(1000);
}

/// Draws some objects once more.
#[derive(Clone, Debug)]
pub struct RenderObjects {
    pub name: String,
    pub event: Event,
    /// Which of the two ranges of queues it draws.
    pub transparent: bool,
    pub layers: u32,
    /// The `LightMode`s of the passes to draw. None means the usual three.
    pub light_modes: Vec<String>,
    pub replacement: Option<Replacement>,
    /// In place of each pass's `ZTest`, as ShaderLab writes it, and its `ZWrite`.
    pub depth: Option<(Compare, bool)>,
    pub stencil: Option<StencilOverride>,
    pub camera: Option<CameraOverride>,
}

/// What objects are drawn with instead of their own passes, with the number of the pass.
#[derive(Clone, Debug)]
pub enum Replacement {
    Material(Arc<Material>, usize),
    /// It gets the values of each object's own material.
    Shader(ShaderRef, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StencilOverride {
    pub reference: u8,
    pub compare: Compare,
    pub pass: StencilOp,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraOverride {
    pub fov: f32,
    /// Moves what is drawn, in view space.
    pub offset: Vec3,
}

/// One pass of a material over the whole picture.
#[derive(Clone, Debug)]
pub struct FullScreenPass {
    pub name: String,
    pub event: Event,
    pub material: Arc<Material>,
    pub pass: usize,
    /// Whether it gets the picture so far as `_BlitTexture`.
    pub fetches_color: bool,
    /// Whether it tests against the camera's depth and stencil.
    pub binds_depth: bool,
    /// The camera textures that it asks for.
    pub needs_depth: bool,
    pub needs_normals: bool,
    pub needs_opaque: bool,
}

/// Screen-space ambient occlusion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AmbientOcclusion {
    pub intensity: f32,
    pub radius: f32,
    /// How much of it falls on direct light too.
    pub direct_strength: f32,
    /// The distance from the camera at which it ends.
    pub falloff: f32,
    pub samples: u32,
    /// Whether normals come from a prepass instead of from the depth texture.
    pub from_normals: bool,
    /// Whether it multiplies the picture instead of being left to the shaders.
    pub after_opaque: bool,
    pub half_size: bool,
    /// Unity's blue noise, as against its gradient noise, widens the radius.
    pub blue_noise: bool,
}

impl RenderObjects {
    /// What a new override of the depth state has.
    pub const USUAL_DEPTH: (Compare, bool) = (Compare::LessEqual, true);
}

impl Default for RenderObjects {
    fn default() -> Self {
        Self {
            name: "Render Objects".into(),
            event: Event::AFTER_OPAQUES,
            transparent: false,
            layers: u32::MAX,
            light_modes: Vec::new(),
            replacement: None,
            depth: None,
            stencil: None,
            camera: None,
        }
    }
}

impl Default for StencilOverride {
    fn default() -> Self {
        let keep = StencilOp::Keep;
        Self { reference: 0, compare: Compare::Always, pass: keep, fail: keep, depth_fail: keep }
    }
}

impl Default for CameraOverride {
    fn default() -> Self {
        Self { fov: 60.0, offset: Vec3::ZERO }
    }
}

impl FullScreenPass {
    pub fn new(material: Arc<Material>) -> Self {
        Self {
            name: "Full Screen Pass".into(),
            event: Event::AFTER_POST_PROCESSING,
            material,
            pass: 0,
            fetches_color: true,
            binds_depth: false,
            needs_depth: false,
            needs_normals: false,
            needs_opaque: false,
        }
    }
}

impl AmbientOcclusion {
    pub const MAX_SAMPLES: u8 = 20;
}

impl Default for AmbientOcclusion {
    fn default() -> Self {
        Self {
            intensity: 3.0,
            radius: 0.035,
            direct_strength: 0.25,
            falloff: 100.0,
            samples: 8,
            from_normals: true,
            after_opaque: false,
            half_size: false,
            blue_noise: true,
        }
    }
}
