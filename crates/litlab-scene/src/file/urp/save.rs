//! From URP's settings back to their keys.

use glam::Vec2;

use super::tile_size;
use crate::file::document::*;
use crate::file::save::{Writer, color, layers, layers_unless, not_empty, unless, vector};
use crate::{AmbientOcclusion, Event, Feature, FullScreenPass, Light, Material, PostProcessing, RenderObjects};
use crate::{Replacement, Result, Urp, UrpLight, UrpShadows};

/// A table with those of the named keys whose fields differ between two values, or with `all`; then the other keys.
macro_rules! changed {
    ($table:ident, $value:expr, $usual:expr, all if $all:expr, [$($key:ident),*] $(, $other:ident: $given:expr)* $(,)?) => {
        $table { $($key: ($all || $value.$key != $usual.$key).then_some($value.$key),)* $($other: $given,)* }
    };
    ($table:ident, $value:expr, $usual:expr, [$($key:ident),*] $(, $other:ident: $given:expr)* $(,)?) => {
        changed!($table, $value, $usual, all if false, [$($key),*] $(, $other: $given)*)
    };
}

impl Writer<'_> {
    pub(in crate::file) fn urp(&self, urp: &Urp) -> Result<UrpTable> {
        let (usual, all) = (Urp::default(), urp.is_projects);
        let (mut ssao, mut render_objects, mut full_screen) = (None, Vec::new(), Vec::new());
        for feature in &urp.features {
            match feature {
                Feature::Occlusion(it) => ssao = ssao.or(Some(occlusion(it))),
                Feature::RenderObjects(it) => render_objects.push(self.render_objects(it)?),
                Feature::FullScreen(it) => full_screen.push(self.full_screen(it)?),
            }
        }
        let splits = &urp.shadows.cascade_splits;
        let count = splits.len() as u32 + 1;
        let is_stock = UrpShadows::stock_cascade_splits(count).as_ref() == Some(splits);
        let cascades = if is_stock { ShortOr::Short(count) } else { ShortOr::Long(splits.clone()) };
        Ok(changed!(
            UrpTable, urp, usual, all if all,
            [
                rendering, additional_lights, per_object_limit, main_light, cookies, light_layers, harmonics,
                probe_blending, box_projection, depth_texture, depth_mode, depth_priming, opaque_texture,
                opaque_downsampling, hdr_alpha, hdr_packed
            ],
            cascades: (all || *splits != usual.shadows.cascade_splits).then_some(cascades),
            opaque_layers: layers_unless(urp.opaque_layers, usual.opaque_layers),
            transparent_layers: layers_unless(urp.transparent_layers, usual.transparent_layers),
            shadows: not_empty(shadows(&urp.shadows, &usual.shadows, all)),
            post: urp.post.as_ref().map(post),
            ssao: ssao,
            render_objects: not_empty(render_objects),
            full_screen: not_empty(full_screen),
        ))
    }

    fn render_objects(&self, feature: &RenderObjects) -> Result<RenderObjectsTable> {
        let usual = RenderObjects::default();
        let (material, pass) = match &feature.replacement {
            Some(Replacement::Material(material, pass)) => (self.material(material)?, *pass),
            Some(Replacement::Shader(shader, pass)) => {
                (self.material(&Material::new(&feature.name, shader.clone()))?, *pass)
            }
            None => (MaterialTable::default(), 0),
        };
        Ok(RenderObjectsTable {
            name: Some(feature.name.clone()),
            event: unless(feature.event, usual.event).map(event),
            transparent: not_empty(feature.transparent),
            layers: layers(feature.layers),
            light_modes: not_empty(feature.light_modes.clone()),
            pass: not_empty(pass as u32),
            keep_properties: not_empty(matches!(feature.replacement, Some(Replacement::Shader(..)))),
            depth_test: feature.depth.and_then(|(test, _)| CompareChoice::with_meaning(test)),
            depth_write: feature.depth.map(|(_, write)| write),
            stencil: feature.stencil.map(|stencil| StencilTable {
                reference: Some(stencil.reference.into()),
                compare: CompareChoice::with_meaning(stencil.compare),
                pass: StencilChoice::with_meaning(stencil.pass),
                fail: StencilChoice::with_meaning(stencil.fail),
                depth_fail: StencilChoice::with_meaning(stencil.depth_fail),
            }),
            camera: feature.camera.map(|camera| FeatureCameraTable {
                fov: Some(camera.fov),
                offset: vector(camera.offset, glam::Vec3::ZERO),
            }),
            ..RenderObjectsTable::from_material(material)
        })
    }

    fn full_screen(&self, feature: &FullScreenPass) -> Result<FullScreenTable> {
        let usual = FullScreenPass::new(feature.material.clone());
        Ok(FullScreenTable {
            name: Some(feature.name.clone()),
            event: unless(feature.event, usual.event).map(event),
            pass: not_empty(feature.pass as u32),
            fetches_color: unless(feature.fetches_color, usual.fetches_color),
            binds_depth: not_empty(feature.binds_depth),
            needs_depth: not_empty(feature.needs_depth),
            needs_normals: not_empty(feature.needs_normals),
            needs_opaque: not_empty(feature.needs_opaque),
            ..FullScreenTable::from_material(self.material(&feature.material)?)
        })
    }
}

fn event(event: Event) -> EventChoice {
    EventName::with_meaning(event).map_or(EventChoice::Number(event.0), EventChoice::Name)
}

fn shadows(shadows: &UrpShadows, usual: &UrpShadows, all: bool) -> UrpShadowsTable {
    changed!(
        UrpShadowsTable, shadows, usual, all if all,
        [
            main, main_resolution, additional, additional_resolution, cascade_border, depth_bias, normal_bias,
            on_transparents
        ],
        soft: SoftChoice::with_meaning(shadows.soft).filter(|_| all || shadows.soft != usual.soft),
    )
}

fn occlusion(occlusion: &AmbientOcclusion) -> OcclusionTable {
    let usual = AmbientOcclusion::default();
    changed!(
        OcclusionTable, occlusion, usual,
        [intensity, radius, direct_strength, falloff, samples, from_normals, after_opaque, half_size, blue_noise],
        enabled: None,
    )
}

fn post(post: &PostProcessing) -> PostTable {
    let usual = PostProcessing::default();
    changed!(
        PostTable, post, usual, [tonemapping, hdr_grading],
        bloom: not_empty(changed!(
            BloomTable, post.bloom, usual.bloom,
            [intensity, threshold, scatter, clamp, high_quality, quarter_size, max_levels, skipped_levels],
            tint: color(post.bloom.tint, usual.bloom.tint),
        )),
        vignette: not_empty(changed!(
            VignetteTable, post.vignette, usual.vignette, [intensity, smoothness, rounded],
            color: color(post.vignette.color, usual.vignette.color),
            center: pair(post.vignette.center, usual.vignette.center),
        )),
        adjustments: not_empty(changed!(
            AdjustmentsTable, post.adjustments, usual.adjustments, [exposure, contrast, hue_shift, saturation],
            filter: color(post.adjustments.filter, usual.adjustments.filter),
        )),
        white_balance: not_empty(changed!(
            WhiteBalanceTable, post.white_balance, usual.white_balance, [temperature, tint]
        )),
        enabled: None,
    )
}

fn pair(value: Vec2, default: Vec2) -> Option<Vector<2>> {
    unless(value, default).map(|value| List(value.into()))
}

/// Adds URP's keys to those that both pipelines read.
pub(in crate::file) fn light(light: &Light, common: LightTable, is_urp: bool) -> LightTable {
    let (usual, it) = (UrpLight::default(), &light.urp);
    // Under URP it is the giving of a bias that makes it count.
    let bias = |value: f32, written: Option<f32>| if is_urp { it.own_bias.then_some(value) } else { written };
    let implied_tile = common.shadow_resolution.map_or(usual.shadow_resolution, tile_size);
    LightTable {
        shadow_bias: bias(light.shadows.bias, common.shadow_bias),
        shadow_normal_bias: bias(light.shadows.normal_bias, common.shadow_normal_bias),
        cookie_size: it.cookie_size.map(|size| ShortOr::Long(List(size.into()))).or(common.cookie_size.clone()),
        sun: not_empty(it.is_sun),
        inner_spot_angle: it.inner_spot_angle,
        temperature: it.temperature,
        rendering_layers: layers_unless(it.rendering_layers, usual.rendering_layers),
        shadow_layers: it.shadow_layers.map(|mask| layers_unless(mask, 0).unwrap_or_default()),
        soft_quality: it.soft_quality,
        shadow_tile_size: unless(it.shadow_resolution, implied_tile),
        cookie_offset: pair(it.cookie_offset, usual.cookie_offset),
        ..common
    }
}
