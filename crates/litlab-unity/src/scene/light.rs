//! Lights.

use litlab_scene::{BakeMode, Light, LightKind, RenderMode, Shadows, UrpLight};

use super::bake::Bake;
use super::camera::culling_mask;
use super::hierarchy::{Hierarchy, Node};
use super::urp::{self, PipelineAsset};
use crate::import::Importer;
use crate::project::Settings;
use crate::serialized::{FileId, Object, Value, class};

pub fn lights<'a>(
    importer: &mut Importer,
    hierarchy: &Hierarchy<'a>,
    bake: &Bake,
    asset: Option<&PipelineAsset>,
    sun: Option<FileId>,
) -> Vec<Light> {
    let light = |(node, component): (&Node<'a>, &Object)| {
        let (fields, (mode, shadowmask_channel)) = (&component.fields, bake.light(component));
        let Some(&kind) = [LightKind::Spot, LightKind::Directional, LightKind::Point].get(fields["m_Type"].count())
        else {
            // Lightmaps are all that an area light ever reaches.
            if mode == BakeMode::Realtime {
                importer.skipped.add("draw area lights", node.name());
            }
            return None;
        };
        let (settings, mut urp) = (importer.settings(), UrpLight::default());
        if importer.is_urp() {
            urp = UrpLight { is_sun: sun == Some(component.id), ..urp::light(node, fields, asset, settings) };
        } else if fields["m_UseColorTemperature"].flag_or(false) && settings.quality.linear_light_intensity {
            importer.skipped.add("tint lights by their colour temperature", node.name());
        }
        let stock = Light::default();
        Some(Light {
            name: node.name().to_owned(),
            parents: hierarchy.parent_names(node),
            kind,
            position: node.position(),
            rotation: node.rotation,
            color: fields["m_Color"].color_or(stock.color),
            intensity: fields["m_Intensity"].float_or(stock.intensity),
            range: fields["m_Range"].float_or(stock.range),
            spot_angle: fields["m_SpotAngle"].float_or(stock.spot_angle),
            render_mode: match fields["m_RenderMode"].count() {
                1 => RenderMode::Important,
                2 => RenderMode::NotImportant,
                _ => RenderMode::Auto,
            },
            culling_mask: culling_mask(fields),
            shadows: shadows(&fields["m_Shadows"]),
            cookie: importer.texture(&fields["m_Cookie"], hierarchy.user(node)),
            cookie_size: fields["m_CookieSize"].or(&fields["m_CookieSize2D"]["x"]).float_or(stock.cookie_size),
            mode,
            shadowmask_channel,
            urp,
            ..stock
        })
    };
    hierarchy.live_of_class(class::LIGHT).filter_map(light).collect()
}

fn shadows(fields: &Value) -> Shadows {
    let stock = Shadows::default();
    Shadows {
        kind: Settings::shadow_type(&fields["m_Type"]).unwrap_or(stock.kind),
        strength: fields["m_Strength"].float_or(stock.strength),
        bias: fields["m_Bias"].float_or(stock.bias),
        normal_bias: fields["m_NormalBias"].float_or(stock.normal_bias),
        near_plane: fields["m_NearPlane"].float_or(stock.near_plane),
        resolution: Settings::shadow_resolution(&fields["m_Resolution"]),
    }
}
