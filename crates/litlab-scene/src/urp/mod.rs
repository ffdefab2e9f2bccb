//! What the Universal Render Pipeline takes from its pipeline asset, its renderer and the camera.

mod feature;
mod post;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::feature::*;
pub use self::post::*;

/// The most additional lights that an object gets on the Forward path.
pub const MAX_PER_OBJECT_LIGHTS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RenderPipeline {
    BuiltIn,
    Urp,
}

/// The shadow distance is [`Quality`](crate::Quality)'s, and the samples and HDR are the scene's and the camera's.
#[derive(Clone, Debug)]
pub struct Urp {
    /// Whether a project's pipeline asset gave these. A saved scene then spells out what has litlab's default too.
    pub is_projects: bool,
    pub rendering: RenderingPath,
    pub main_light: bool,
    pub additional_lights: AdditionalLights,
    pub per_object_limit: u32,
    pub shadows: UrpShadows,
    pub cookies: bool,
    pub light_layers: bool,
    pub harmonics: HarmonicsMode,
    pub probe_blending: bool,
    pub box_projection: bool,
    /// Whether a build keeps the variants that fade between levels of detail. No picture depends on it.
    pub lod_cross_fade: bool,
    pub depth_texture: Availability,
    pub depth_mode: DepthMode,
    /// Whether opaque objects are drawn only where a prepass has left their depth.
    pub depth_priming: bool,
    pub opaque_texture: Availability,
    pub opaque_downsampling: Downsampling,
    /// Whether an HDR target has alpha. Unity's usual one has none.
    pub hdr_alpha: bool,
    /// Whether one without alpha is R11G11B10, as Unity's is, instead of half floats.
    pub hdr_packed: bool,
    /// The layers that the two stages of objects draw. Features may draw others.
    pub opaque_layers: u32,
    pub transparent_layers: u32,
    /// In the renderer's order, without those that are switched off.
    pub features: Vec<Feature>,
    /// The outcome of all volumes, if the camera has post-processing.
    pub post: Option<PostProcessing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RenderingPath {
    #[serde(rename = "forward")]
    Forward,
    #[serde(rename = "forward+")]
    ForwardPlus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AdditionalLights {
    Off,
    Pixel,
    Vertex,
}

/// Where the stock shaders evaluate the ambient probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HarmonicsMode {
    Pixel,
    Mixed,
    Vertex,
}

/// Whether a camera texture is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Availability {
    /// Whenever a shader reads it, and in time for that shader.
    Auto,
    On,
    /// Unless a feature asks for it.
    Off,
}

/// When `_CameraDepthTexture` is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DepthMode {
    AfterOpaques,
    AfterTransparents,
    Prepass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Downsampling {
    None,
    Half,
    QuarterBox,
    Quarter,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UrpShadows {
    /// Whether the main light may cast any.
    pub main: bool,
    /// The side of its atlas.
    pub main_resolution: u32,
    /// Whether point and spot lights may.
    pub additional: bool,
    pub additional_resolution: u32,
    /// Fractions of the shadow distance: up to three, for up to four cascades.
    pub cascade_splits: Vec<f32>,
    /// The share of the shadow distance over which shadows fade out.
    pub cascade_border: f32,
    /// In texels.
    pub depth_bias: f32,
    pub normal_bias: f32,
    /// `None` makes every shadow hard.
    pub soft: Option<SoftQuality>,
    /// Whether transparent objects receive them.
    pub on_transparents: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SoftQuality {
    Low = 1,
    Medium = 2,
    High = 3,
}

/// What only URP reads of a light.
#[derive(Clone, Debug, PartialEq)]
pub struct UrpLight {
    /// Whether the scene names it as its sun, which makes it the main light.
    pub is_sun: bool,
    /// The whole cone of full brightness, in degrees. Without one, it follows from the outer cone as in a new light.
    pub inner_spot_angle: Option<f32>,
    /// In kelvins. It tints the colour.
    pub temperature: Option<f32>,
    pub rendering_layers: u32,
    /// Those of the objects that cast its shadows, if they are others.
    pub shadow_layers: Option<u32>,
    /// Whether its own two biases count, in texels, instead of the pipeline's.
    pub own_bias: bool,
    /// In place of the pipeline's.
    pub soft_quality: Option<SoftQuality>,
    /// The side of each of its tiles in the atlas of additional shadows, before they are shrunk to fit.
    pub shadow_resolution: u32,
    /// Of a directional light's cookie.
    pub cookie_size: Option<Vec2>,
    pub cookie_offset: Vec2,
}

impl Urp {
    /// A renderer has at most one.
    pub fn occlusion(&self) -> Option<&AmbientOcclusion> {
        self.features.iter().find_map(|feature| if let Feature::Occlusion(it) = feature { Some(it) } else { None })
    }

    /// Whether a feature asks for the texture of normals.
    pub fn wants_normals(&self) -> bool {
        self.occlusion().is_some_and(|occlusion| occlusion.from_normals)
            || self.features.iter().any(|feature| matches!(feature, Feature::FullScreen(pass) if pass.needs_normals))
    }

    /// Lights that are shaded per vertex have none.
    pub fn allows_additional_shadows(&self) -> bool {
        self.shadows.additional
            && (self.rendering == RenderingPath::ForwardPlus || self.additional_lights == AdditionalLights::Pixel)
    }

    /// Those that the stage of opaque objects draws, or that of transparent ones.
    pub fn layers(&self, opaque: bool) -> u32 {
        if opaque { self.opaque_layers } else { self.transparent_layers }
    }
}

impl crate::Light {
    /// The whole cone of full brightness, in degrees. A new light's is 46/64 as wide across as its outer cone.
    pub fn inner_spot_angle(&self) -> f32 {
        let of_new_light = || 2.0 * libm::atanf(libm::tanf(self.spot_angle.to_radians() / 2.0) * 46.0 / 64.0);
        self.urp.inner_spot_angle.unwrap_or_else(|| of_new_light().to_degrees())
    }
}

impl UrpShadows {
    /// URP's split fractions for 1 to 4 cascades.
    pub fn stock_cascade_splits(cascades: u32) -> Option<Vec<f32>> {
        let splits: [&[f32]; 4] = [&[], &[0.25], &[0.1, 0.3], &[0.067, 0.2, 0.467]];
        splits.get((cascades as usize).checked_sub(1)?).map(|splits| splits.to_vec())
    }
}

/// A new pipeline asset, with every kind of shadow allowed and the camera's textures made on demand.
impl Default for Urp {
    fn default() -> Self {
        Self {
            is_projects: false,
            rendering: RenderingPath::Forward,
            main_light: true,
            additional_lights: AdditionalLights::Pixel,
            per_object_limit: 4,
            shadows: UrpShadows::default(),
            cookies: true,
            lod_cross_fade: true,
            light_layers: false,
            harmonics: HarmonicsMode::Pixel,
            probe_blending: false,
            box_projection: false,
            depth_texture: Availability::Auto,
            depth_mode: DepthMode::AfterOpaques,
            depth_priming: false,
            opaque_texture: Availability::Auto,
            opaque_downsampling: Downsampling::Half,
            hdr_alpha: false,
            hdr_packed: false,
            opaque_layers: u32::MAX,
            transparent_layers: u32::MAX,
            features: Vec::new(),
            post: None,
        }
    }
}

impl Default for UrpShadows {
    fn default() -> Self {
        Self {
            main: true,
            main_resolution: 2048,
            additional: true,
            additional_resolution: 2048,
            cascade_splits: Vec::new(),
            cascade_border: 0.2,
            depth_bias: 1.0,
            normal_bias: 1.0,
            soft: Some(SoftQuality::Medium),
            on_transparents: true,
        }
    }
}

impl Default for UrpLight {
    fn default() -> Self {
        Self {
            is_sun: false,
            inner_spot_angle: None,
            temperature: None,
            rendering_layers: 1,
            shadow_layers: None,
            own_bias: false,
            soft_quality: None,
            shadow_resolution: 1024,
            cookie_size: None,
            cookie_offset: Vec2::ZERO,
        }
    }
}
