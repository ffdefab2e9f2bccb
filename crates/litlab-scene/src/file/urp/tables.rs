//! URP's keys as they are written. The comments become the descriptions in the JSON schema.

use std::collections::BTreeMap;

use litlab_frame::{Compare, StencilOp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::de::DeValue;

use crate::file::document::{HasMaterial, MaterialTable, key_name, table, table_with_material};
use crate::file::reading::{FromToml, Given, from_toml};
use crate::file::values::{Color, Property, ShortOr, Vector, choice};
use crate::{AdditionalLights, Availability, DepthMode, Downsampling, Event, HarmonicsMode};
use crate::{RenderPipeline, RenderingPath, SoftQuality, Tonemapping};

from_toml!(AdditionalLights, Availability, DepthMode, Downsampling, HarmonicsMode => |given| given.choice());
from_toml!(RenderPipeline, RenderingPath, SoftQuality, Tonemapping => |given| given.choice());

table! {
    UrpTable {
        /// Default: "forward".
        rendering: RenderingPath,
        /// How the lights other than the main one are shaded. Default: "pixel".
        additional_lights: AdditionalLights,
        /// How many of them an object gets under "forward", up to 8. Default: 4.
        per_object_limit: u32,
        /// 1 to 4 cascades, or up to three rising fractions of the shadow distance. Default: 1.
        cascades: ShortOr<u32, Vec<f32>>,
        /// Whether there is a main light. Default: true.
        main_light: bool,
        /// Whether lights show their cookies. Default: true.
        cookies: bool,
        /// Whether `rendering_layers` decide which light reaches which object. Default: false.
        light_layers: bool,
        /// Where the stock shaders evaluate ambient light. Default: "pixel".
        harmonics: HarmonicsMode,
        /// Whether reflection probes blend. Default: false.
        probe_blending: bool,
        /// Whether reflection probes may be projected on their boxes. Default: false.
        box_projection: bool,
        /// Whether `_CameraDepthTexture` is made. Default: "auto", which is whenever a shader reads it.
        depth_texture: Availability,
        /// When it is made. Default: "after-opaques".
        depth_mode: DepthMode,
        /// Whether opaque objects are drawn only where a prepass has left their depth. Default: false.
        depth_priming: bool,
        /// Whether `_CameraOpaqueTexture` is made. Default: "auto".
        opaque_texture: Availability,
        /// Its size. Default: "half".
        opaque_downsampling: Downsampling,
        /// Whether an HDR target has alpha. Default: false.
        hdr_alpha: bool,
        /// Whether one without alpha is rounded to R11G11B10, as Unity's is. Default: false.
        hdr_packed: bool,
        /// The layers whose opaque objects are drawn, other than by features. Default: all.
        opaque_layers: Vec<u32>,
        /// The same for transparent objects. Default: all.
        transparent_layers: Vec<u32>,
        /// What all lights' shadows share.
        shadows: UrpShadowsTable,
        /// Without this table there is no post-processing.
        post: PostTable,
        /// Without this table there is no screen-space ambient occlusion.
        ssao: OcclusionTable,
        /// Features that draw some objects once more.
        render_objects: Vec<RenderObjectsTable>,
        /// Features that draw a material over the whole picture.
        full_screen: Vec<FullScreenTable>,
    }
}

table! {
    UrpShadowsTable {
        /// Whether the main light may cast any. Default: true.
        main: bool,
        /// The side of its atlas: a power of two from 256 to 8192. Default: 2048.
        main_resolution: u32,
        /// Whether point and spot lights may. Default: true.
        additional: bool,
        /// The side of their atlas. Default: 2048.
        additional_resolution: u32,
        /// The share of the shadow distance over which shadows fade out. Default: 0.2.
        cascade_border: f32,
        /// In texels, up to 10. Default: 1.
        depth_bias: f32,
        /// In texels, up to 10. Default: 1.
        normal_bias: f32,
        /// The filter of soft shadows; "off" makes them hard. Default: "medium".
        soft: SoftChoice,
        /// Whether transparent objects receive them. Default: true.
        on_transparents: bool,
    }
}

table! {
    PostTable {
        /// Default: "none".
        tonemapping: Tonemapping,
        /// Whether colours are graded before they are tonemapped. Default: false.
        hdr_grading: bool,
        /// A glow around what is bright.
        bloom: BloomTable,
        /// Darker corners.
        vignette: VignetteTable,
        /// Unity's Color Adjustments.
        adjustments: AdjustmentsTable,
        /// A warmer or colder picture.
        white_balance: WhiteBalanceTable,
        /// False switches post-processing off. Default: true.
        enabled: bool,
    }
}

table! {
    BloomTable {
        /// Default: 0, which is no bloom.
        intensity: f32,
        /// The brightness at which it begins. Default: 0.9.
        threshold: f32,
        /// How far it spreads, from 0 to 1. Default: 0.7.
        scatter: f32,
        /// The most that a pixel adds. Default: 65472.
        clamp: f32,
        /// Default: white.
        tint: Color,
        /// Smoother filters. Default: false.
        high_quality: bool,
        /// Whether it starts at a quarter of the picture's size instead of a half. Default: false.
        quarter_size: bool,
        /// How many ever smaller pictures it blurs, from 1 to 16. Default: 6.
        max_levels: u32,
        /// How many of the smallest are left out, up to 16. Default: 0.
        skipped_levels: u32,
    }
}

table! {
    VignetteTable {
        /// From 0 to 1. Default: 0, which is no vignette.
        intensity: f32,
        /// From 0.01 to 1. Default: 0.2.
        smoothness: f32,
        /// Default: black.
        color: Color,
        /// Default: [0.5, 0.5].
        center: Vector<2>,
        /// Whether it is a circle whatever the picture's shape. Default: false.
        rounded: bool,
    }
}

table! {
    AdjustmentsTable {
        /// In stops. Default: 0.
        exposure: f32,
        /// From -100 to 100. Default: 0.
        contrast: f32,
        /// Multiplies the picture. Default: white.
        filter: Color,
        /// In degrees, from -180 to 180. Default: 0.
        hue_shift: f32,
        /// From -100 to 100. Default: 0.
        saturation: f32,
    }
}

table! {
    WhiteBalanceTable {
        /// From -100 (cold) to 100 (warm). Default: 0.
        temperature: f32,
        /// From -100 (green) to 100 (magenta). Default: 0.
        tint: f32,
    }
}

table! {
    OcclusionTable {
        /// Default: 3.
        intensity: f32,
        /// Default: 0.035.
        radius: f32,
        /// How much of it falls on direct light too, from 0 to 1. Default: 0.25.
        direct_strength: f32,
        /// The distance from the camera at which it ends. Default: 100.
        falloff: f32,
        /// From 1 to 20. Default: 8.
        samples: u32,
        /// Whether normals come from a prepass instead of from the depth texture. Default: true.
        from_normals: bool,
        /// Whether it multiplies the picture instead of being left to the shaders. Default: false.
        after_opaque: bool,
        /// Whether it is computed at half the picture's size. Default: false.
        half_size: bool,
        /// Unity's blue noise, which widens the radius by half. Default: true.
        blue_noise: bool,
        /// False removes it. Default: true.
        enabled: bool,
    }
}

table_with_material! {
    RenderObjectsTable {
        /// Default: "Render Objects".
        name: String,
        /// When it draws: a name, or the number of a `RenderPassEvent`. Default: "after-opaques".
        event: EventChoice,
        /// Whether it draws the transparent queues instead of the opaque ones. Default: false.
        transparent: bool,
        /// The layers that it draws. Default: all.
        layers: Vec<u32>,
        /// The `LightMode`s of the passes to draw. Default: those of the forward passes.
        light_modes: Vec<String>,
        /// Which pass of `shader` or `material` replaces the objects' own, counted from 0. Default: 0.
        pass: u32,
        /// Whether `shader` gets the values of each object's own material. Default: false.
        keep_properties: bool,
        /// In place of each pass's `ZTest`. Default: "less-equal" if `depth_write` is given.
        depth_test: CompareChoice,
        /// In place of each pass's `ZWrite`. Default: true if `depth_test` is given.
        depth_write: bool,
        /// In place of each pass's `Stencil`.
        stencil: StencilTable,
        /// Another view of the objects.
        camera: FeatureCameraTable,
        /// False removes it. Default: true.
        enabled: bool,
    }
}

table! {
    StencilTable {
        /// From 0 to 255. Default: 0.
        reference: u32,
        /// Default: "always".
        compare: CompareChoice,
        /// Default: "keep".
        pass: StencilChoice,
        /// Default: "keep".
        fail: StencilChoice,
        /// Default: "keep".
        depth_fail: StencilChoice,
    }
}

table! {
    FeatureCameraTable {
        /// The vertical field of view in degrees. Default: 60.
        fov: f32,
        /// Moves what is drawn, in view space. Default: [0, 0, 0].
        offset: Vector<3>,
    }
}

table_with_material! {
    FullScreenTable {
        /// Default: "Full Screen Pass".
        name: String,
        /// When it draws: a name, or the number of a `RenderPassEvent`. Default: "after-post-processing".
        event: EventChoice,
        /// The pass to draw, counted from 0. Default: 0.
        pass: u32,
        /// Whether it gets the picture so far as `_BlitTexture`. Default: true.
        fetches_color: bool,
        /// Whether it tests against the camera's depth and stencil. Default: false.
        binds_depth: bool,
        /// Whether it asks for `_CameraDepthTexture`. Default: false.
        needs_depth: bool,
        /// Whether it asks for `_CameraNormalsTexture`. Default: false.
        needs_normals: bool,
        /// Whether it asks for `_CameraOpaqueTexture`. Default: false.
        needs_opaque: bool,
        /// False removes it. Default: true.
        enabled: bool,
    }
}

choice!(SoftChoice -> Option<SoftQuality> {
    "off" Off => None,
    "low" Low => Some(SoftQuality::Low),
    "medium" Medium => Some(SoftQuality::Medium),
    "high" High => Some(SoftQuality::High),
});

choice!(CompareChoice -> Compare {
    "never" Never => Compare::Never,
    "less" Less => Compare::Less,
    "equal" Equal => Compare::Equal,
    "less-equal" LessEqual => Compare::LessEqual,
    "greater" Greater => Compare::Greater,
    "not-equal" NotEqual => Compare::NotEqual,
    "greater-equal" GreaterEqual => Compare::GreaterEqual,
    "always" Always => Compare::Always,
});

choice!(StencilChoice -> StencilOp {
    "keep" Keep => StencilOp::Keep,
    "zero" Zero => StencilOp::Zero,
    "replace" Replace => StencilOp::Replace,
    "increment" Increment => StencilOp::IncrementSaturate,
    "decrement" Decrement => StencilOp::DecrementSaturate,
    "invert" Invert => StencilOp::Invert,
    "increment-wrap" IncrementWrap => StencilOp::IncrementWrap,
    "decrement-wrap" DecrementWrap => StencilOp::DecrementWrap,
});

choice!(EventName -> Event {
    "before-opaques" BeforeOpaques => Event::BEFORE_OPAQUES,
    "after-opaques" AfterOpaques => Event::AFTER_OPAQUES,
    "before-skybox" BeforeSkybox => Event::BEFORE_SKYBOX,
    "after-skybox" AfterSkybox => Event::AFTER_SKYBOX,
    "before-transparents" BeforeTransparents => Event::BEFORE_TRANSPARENTS,
    "after-transparents" AfterTransparents => Event::AFTER_TRANSPARENTS,
    "before-post-processing" BeforePostProcessing => Event::BEFORE_POST_PROCESSING,
    "after-post-processing" AfterPostProcessing => Event::AFTER_POST_PROCESSING,
    "last" Last => Event::LAST,
});

/// A moment of the frame, by its name or its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum EventChoice {
    Number(i32),
    Name(EventName),
}

from_toml!(EventChoice => |given| match given.value() {
    DeValue::String(_) => given.choice().map(Self::Name),
    _ => i32::from_toml(given).map(Self::Number),
});
