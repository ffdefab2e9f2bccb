//! What only URP reads of a light.

use glam::Vec2;
use litlab_scene::limits::SHADOW_TILE_SIDES;
use litlab_scene::{ColorSpace, UrpLight};

use super::asset::{PipelineAsset, soft_quality};
use super::side;
use crate::project::Settings;
use crate::scene::hierarchy::Node;
use crate::serialized::{Script, Value};

/// The tier of a light that gives its own resolution.
const CUSTOM_TIER: i64 = -1;

/// From the `fields` of a node's light, and the data that URP keeps beside it.
pub fn light(node: &Node, fields: &Value, asset: Option<&PipelineAsset>, settings: &Settings) -> UrpLight {
    let (data, stock) = (node.script(Script::LightData).unwrap_or(&Value::Null), UrpLight::default());
    let version = data["m_Version"].int().unwrap_or(i64::MAX);
    // Each form of the data keeps the fields of the earlier ones, which no longer count.
    let layers = |[first, second, third]: [&str; 3]| match version {
        ..2 => data[first].mask_or(1),
        _ => data[third].or(&data[second]).mask_or(1),
    };
    let finite_or = |pair: &Value, default| Some(pair.vec2_or(default)).filter(|it| it.is_finite()).unwrap_or(default);
    // Unity tints only where intensity is linear, which under URP is in a Linear project.
    let is_tinted = fields["m_UseColorTemperature"].flag_or(false) && settings.color_space == ColorSpace::Linear;
    UrpLight {
        inner_spot_angle: fields["m_InnerSpotAngle"].float().filter(|it| it.is_finite()).map(|it| it.clamp(0.0, 180.0)),
        temperature: is_tinted.then(|| fields["m_ColorTemperature"].float_or(6570.0).clamp(1000.0, 20000.0)),
        rendering_layers: layers(["m_LightLayerMask", "m_RenderingLayers", "m_RenderingLayersMask"]),
        shadow_layers: data["m_CustomShadowLayers"]
            .flag_or(false)
            .then(|| layers(["m_ShadowLayerMask", "m_ShadowRenderingLayers", "m_ShadowRenderingLayersMask"])),
        own_bias: !data["m_UsePipelineSettings"].flag_or(true),
        // Before its third form, the count began at Low.
        soft_quality: soft_quality(data["m_SoftShadowQuality"].int().map(|it| it.saturating_add((version < 3).into()))),
        shadow_resolution: match data["m_AdditionalLightsShadowResolutionTier"].int().unwrap_or(2) {
            CUSTOM_TIER => side(&fields["m_Shadows"]["m_Resolution"], stock.shadow_resolution, SHADOW_TILE_SIDES),
            tier => asset.map_or(stock.shadow_resolution, |asset| asset.tile_side(tier as usize)),
        },
        cookie_size: (!fields["m_Cookie"].is_null())
            .then(|| finite_or(&data["m_LightCookieSize"], Vec2::ONE).abs().max(Vec2::splat(1e-3))),
        cookie_offset: finite_or(&data["m_LightCookieOffset"], Vec2::ZERO),
        ..stock
    }
}
