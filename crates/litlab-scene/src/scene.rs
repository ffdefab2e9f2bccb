//! A scene as the pipeline sees it: flat, in world space, with every file loaded.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{BVec3, Mat4, Quat, Vec3, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BakeMode, BakedLight, BakedLighting, ProbeUsage, ReflectionProbe};
use crate::{Material, Mesh, RenderPipeline, Texture, Urp, UrpLight, Value};

/// Red, green, blue and alpha as the Inspector shows them, before any conversion to linear.
pub type Color = Vec4;

#[derive(Clone, Debug)]
pub struct Scene {
    /// `None` leaves the choice to the project, or else to the shaders.
    pub pipeline: Option<RenderPipeline>,
    pub urp: Urp,
    pub color_space: ColorSpace,
    pub size: [u32; 2],
    /// 1, 2, 4 or 8.
    pub msaa: u8,
    /// Seconds since the scene was loaded.
    pub time: f32,
    /// Whether each empty texture slot gets a fitting built-in picture.
    pub sample_textures: bool,
    pub quality: Quality,
    /// The one that draws the picture.
    pub camera: Camera,
    /// Those that [`Scene::choose_camera`] can put in its place.
    pub other_cameras: Vec<Camera>,
    pub ambient: Ambient,
    pub skybox: Option<Arc<Material>>,
    pub reflection: Reflection,
    pub reflection_probes: Vec<ReflectionProbe>,
    pub baked: BakedLighting,
    pub fog: Option<Fog>,
    /// What scripts would set for all shaders; never colour-converted.
    pub globals: BTreeMap<String, Value>,
    pub lights: Vec<Light>,
    pub objects: Vec<Object>,
    /// Full-screen image effects, in order.
    pub effects: Vec<Effect>,
    pub test: Tolerance,
}

/// How far a picture may be from the expected one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tolerance {
    /// A pixel differs when one of its channels is off by more levels than this.
    pub tolerance: u8,
    pub max_differing_pixels: u64,
    /// Whether alpha is one of the channels.
    pub alpha: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ColorSpace {
    Gamma,
    Linear,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quality {
    pub pixel_light_count: u32,
    /// The best that any light gets.
    pub shadows: ShadowType,
    pub shadow_distance: f32,
    /// 1/8, 1/4, 1/2 or 1.
    pub shadow_resolution: f32,
    /// Fractions of the shadow distance: none, one or three, for 1, 2 or 4 cascades.
    pub cascade_splits: Vec<f32>,
    /// Whether a directional light's soft shadows have Unity 5's 5x5 filter instead of the 7x7 one.
    pub narrow_soft_shadows: bool,
    /// Whether a light's intensity multiplies its colour after the conversion to linear.
    pub linear_light_intensity: bool,
    /// SubShaders with a higher `LOD` are passed over.
    pub maximum_lod: i32,
    /// Whether the passes that require the option `SoftVegetation` are drawn.
    pub soft_vegetation: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub name: String,
    pub position: Vec3,
    pub rotation: Quat,
    /// The point that `rotation` was aimed at, and is aimed at again when an override moves the camera.
    pub look_at: Option<Vec3>,
    pub projection: Projection,
    pub near: f32,
    pub far: f32,
    pub background: Color,
    /// Whether the scene's skybox, if it has one, covers the background.
    pub draws_skybox: bool,
    pub hdr: bool,
    pub culling_mask: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// The vertical field of view, in degrees.
    Perspective { fov: f32 },
    /// Half the height.
    Orthographic { size: f32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ambient {
    pub mode: AmbientMode,
    /// Also the flat colour, and `UNITY_LIGHTMODEL_AMBIENT` in every mode.
    pub sky: Color,
    pub equator: Color,
    pub ground: Color,
    pub intensity: f32,
    /// Nine coefficients that Unity baked from the skybox, to be used instead of computing them.
    pub baked_probe: Option<[Vec3; 9]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AmbientMode {
    #[serde(rename = "color")]
    Flat,
    Gradient,
    Skybox,
}

/// The default reflection probe.
#[derive(Clone, Debug)]
pub struct Reflection {
    /// Used instead of the skybox.
    pub cubemap: Option<Texture>,
    pub intensity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub mode: FogMode,
    pub color: Color,
    pub start: f32,
    pub end: f32,
    pub density: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FogMode {
    Linear,
    Exp,
    Exp2,
}

#[derive(Clone, Debug)]
pub struct Light {
    pub name: String,
    /// As [`Object::parents`].
    pub parents: Vec<String>,
    pub kind: LightKind,
    pub position: Vec3,
    /// It shines along its +Z.
    pub rotation: Quat,
    /// As [`Camera::look_at`].
    pub look_at: Option<Vec3>,
    pub color: Color,
    pub intensity: f32,
    pub range: f32,
    /// The whole cone, in degrees.
    pub spot_angle: f32,
    pub render_mode: RenderMode,
    pub culling_mask: u32,
    pub shadows: Shadows,
    /// Its alpha masks the light. A point light's is a cube.
    pub cookie: Option<Texture>,
    /// The width of a directional light's cookie.
    pub cookie_size: f32,
    pub mode: BakeMode,
    /// Which of a shadowmask's four channels has the shadows of a mixed light.
    pub shadowmask_channel: Option<u8>,
    pub urp: UrpLight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RenderMode {
    Auto,
    Important,
    NotImportant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadows {
    pub kind: ShadowType,
    pub strength: f32,
    pub bias: f32,
    pub normal_bias: f32,
    pub near_plane: f32,
    /// Overrides [`Quality::shadow_resolution`].
    pub resolution: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ShadowType {
    None,
    Hard,
    Soft,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    /// The names of what contains it in Unity's hierarchy; hiding one of them hides it too.
    pub parents: Vec<String>,
    pub mesh: Arc<Mesh>,
    /// Object to world.
    pub transform: Mat4,
    /// The axes whose scale is negative, which the matrix alone cannot tell from a rotation.
    pub mirrored_axes: BVec3,
    /// As [`Camera::look_at`].
    pub look_at: Option<Vec3>,
    /// One for each sub-mesh. As in Unity, further materials draw the last sub-mesh again, and a sub-mesh with none is
    /// not drawn.
    pub materials: Vec<Arc<Material>>,
    /// 0 to 31.
    pub layer: u8,
    /// URP lights it only with lights that share one of these, if light layers are on.
    pub rendering_layers: u32,
    /// Its sorting layer and its order in that layer, which count for more than queue and distance.
    pub sorting: [i16; 2],
    pub cast_shadows: CastShadows,
    pub receive_shadows: bool,
    pub baked_light: BakedLight,
    pub probe_usage: ProbeUsage,
    /// The point by which its probes are chosen, in place of its bounds.
    pub probe_anchor: Option<Vec3>,
    /// Whether baked probes capture it.
    pub is_static: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CastShadows {
    Off,
    On,
    TwoSided,
    ShadowsOnly,
}

/// A material drawn over the whole frame, which it reads as `_MainTex`.
#[derive(Clone, Debug)]
pub struct Effect {
    pub material: Arc<Material>,
    /// One pass of the shader; otherwise all of them, in order.
    pub pass: Option<usize>,
}
