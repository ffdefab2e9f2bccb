//! The uniforms and textures that only URP sets, one to a row. What each means is written where the compiler's library
//! declares it. They have the layouts that a real copy of URP reads.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};
use litlab_frame::TextureBinding;
use litlab_frame::color::linear_to_srgb;
use litlab_scene::Color;

use super::light_values::{self as lights, additional, each, main};
use super::shadows::{ADDITIONAL_MAP, MAIN_MAP};
use crate::binding::baked::{self, Reflected};
use crate::binding::common::{self, DEPTH_TEXTURE, NO_SHADOW, ONE, PROBE_ROWS, ZERO};
use crate::binding::inputs::{FrameInputs, ObjectInputs};
use crate::binding::layout::texel_size;
use crate::binding::resolver::BLIT_TEXTURE;
use crate::binding::rows::Rows;
use crate::binding::table::Function::{Frame, Light, Object};
use crate::binding::table::{Builtin, Carries, Function, StandIn, Table, texture, uniform};
use crate::choices::DELTA_TIME;
use crate::color::color_in;
use crate::lights::Lamp;
use crate::source::Source;
use crate::stock::{Solid, bind};

pub const NORMALS_TEXTURE: &str = "_CameraNormalsTexture";
pub const OPAQUE_TEXTURE: &str = "_CameraOpaqueTexture";
pub const OCCLUSION_TEXTURE: &str = "_ScreenSpaceOcclusionTexture";
pub const COOKIE_ATLAS: &str = "_AdditionalLightsCookieAtlasTexture";

pub static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(common::ROWS).with(&HARMONICS).with(ROWS));
pub static TABLE_WITH_PROBES: LazyLock<Table> = LazyLock::new(|| TABLE.with(PROBE_ROWS));

static HARMONICS: [Builtin; 7] = common::harmonics(None);

#[rustfmt::skip]
static ROWS: &[Builtin] = &[
    // Time
    uniform("_TimeParameters", Frame(|it| time_parameters(it.time))),
    uniform("_LastTimeParameters", Frame(|it| time_parameters(it.time - DELTA_TIME))),

    // The camera
    uniform("_ScaledScreenParams", Frame(common::screen_params)),
    uniform("_ScreenSize", Frame(screen_size)),
    uniform("_ScreenSizeOverride", Frame(screen_size)),
    uniform("_ScreenCoordScaleBias", WHOLE),
    uniform("_ScaleBiasRt", Frame(|it| Vec4::new(it.y_sign, (it.y_sign < 0.0).into(), it.y_sign, 1.0).into())),
    uniform("_RTHandleScale", ONE),
    uniform("_RTHandleScaleHistory", ONE),
    uniform("_GlobalMipBias", Frame(|_| Vec4::Y.into())),
    uniform("unity_MatrixInvP", Frame(|it| it.camera.view().projection.inverse_or_zero().into())),
    uniform("unity_MatrixInvVP", Frame(|it| it.camera.view().world_to_clip.inverse_or_zero().into())),
    uniform("_PrevViewProjMatrix", Frame(|it| it.camera.view().world_to_clip.into())),
    uniform("_NonJitteredViewProjMatrix", Frame(|it| it.camera.view().world_to_clip.into())),
    texture(DEPTH_TEXTURE, Light(common::depth), FAR).carrying(Carries::Depth),
    texture(NORMALS_TEXTURE, Light(|it| it.published(NORMALS_TEXTURE)), FAR).carrying(Carries::DepthNormals),
    texture(OPAQUE_TEXTURE, Light(|it| it.published(OPAQUE_TEXTURE)), StandIn::UNSET).carrying(Carries::OpaqueColor),
    texture(OCCLUSION_TEXTURE, Light(|it| it.published(OCCLUSION_TEXTURE)), WHITE).carrying(Carries::Occlusion),
    uniform("_AmbientOcclusionParam", Frame(occlusion_params)),

    // The stage
    uniform("_DrawObjectPassData", Light(|it| Vec4::ZERO.with_w(it.viewpoint.draws_opaque.into()).into())),
    uniform("_AlphaToMaskAvailable", Light(|it| flag(it.viewpoint.draws_opaque && it.frame.world.scene.msaa > 1))),
    texture(BLIT_TEXTURE, Light(|it| it.published(BLIT_TEXTURE)), StandIn::UNSET),
    uniform("_BlitScaleBias", WHOLE).by_default(),
    uniform("_BlitMipLevel", ZERO).by_default(),

    // The object
    uniform("unity_RenderingLayer", Object(rendering_layers)),
    uniform("unity_RendererBounds_Min", Object(|it| corner(it, -1.0))),
    uniform("unity_RendererBounds_Max", Object(|it| corner(it, 1.0))),
    uniform("unity_MatrixPreviousM", Object(|it| it.shape.placement.object_to_world.into())),
    uniform("unity_MatrixPreviousMI", Object(|it| it.shape.placement.world_to_object.into())),
    uniform("unity_SpriteColor", ONE),
    uniform("unity_SpriteProps", WHOLE),
    uniform("unity_LightData", Object(lights::light_data)),
    uniform("unity_LightIndices", Object(lights::light_indices)),

    // The main light
    main_light("_MainLightPosition", |it| main(it).map_or(Vec4::Z, Lamp::position).into()),
    main_light("_MainLightColor", lights::main_color),
    uniform("_MainLightLayerMask", Frame(|it| lights::layer_masks(main(it).into_iter()))),
    uniform("_MainLightOcclusionProbes", Frame(main_mask_selector)),
    // The engine gives the sky its sun as in the Built-in pipeline.
    sun("_WorldSpaceLightPos0", Light(|it| it.lamp().map(Lamp::position).into())),
    sun("_LightColor0", Light(|it| it.lamp().map(|lamp| lamp.color).into())),

    // Additional lights
    uniform("_AdditionalLightsCount", Frame(lights::per_object_limit)),
    light_array("_AdditionalLightsPosition", |it| each(it, |lamp, _| lamp.position())),
    light_array("_AdditionalLightsColor", |it| each(it, additional_color)),
    light_array("_AdditionalLightsAttenuation", |it| each(it, |lamp, _| lights::attenuation(lamp))),
    light_array("_AdditionalLightsSpotDir", |it| each(it, |lamp, _| lights::spot_direction(lamp))),
    light_array("_AdditionalLightsOcclusionProbes", |it| each(it, lights::mask_selector)),
    light_array("_AdditionalLightsLayerMasks", |it| lights::layer_masks(additional(it).map(|(_, lamp)| lamp))),

    // Forward+, with one cluster and no atlas of probes
    uniform("_FPParams0", Frame(cluster_counts)),
    uniform("_FPParams1", Frame(|it| Vec4::new(0.0, 0.0, 1.0, cluster_words(it)).into())),
    uniform("_FPParams2", WHOLE),
    uniform("urp_ZBins", Frame(lights::cluster_bin)),
    // URP 14's spelling.
    uniform("URP_ZBins", Frame(lights::cluster_bin)),
    uniform("urp_Tiles", Frame(|_| Rows::words([[u32::MAX; 4]; 2]))),
    texture("urp_ReflProbes_Atlas", Frame(|_| None), StandIn::neutral(Solid::Black)),
    uniform("urp_ReflProbes_Count", ZERO),
    uniform("urp_ReflProbes_BoxMin", ZERO),
    uniform("urp_ReflProbes_BoxMax", ZERO),
    uniform("urp_ReflProbes_ProbePosition", ZERO),
    uniform("urp_ReflProbes_MipScaleOffset", ZERO),

    // Casting shadows
    uniform("_ShadowBias", Light(|it| it.viewpoint.shadow_bias.into())),
    uniform("_LightDirection", Light(|it| it.lamp().map(|lamp| (-lamp.forward).extend(0.0)).into())).by_default(),
    uniform("_LightPosition", Light(|it| it.lamp().map(|lamp| lamp.light.position.extend(1.0)).into())).by_default(),
    // A caster from the Built-in pipeline moves nothing.
    uniform("unity_LightShadowBias", ZERO),

    // The main light's shadow
    texture(MAIN_MAP, Light(|it| it.published(MAIN_MAP)), ALL_LIT).carrying(Carries::ShadowMap),
    shadow_terms("_MainLightWorldToShadow", |it| it.lights.main_shadow.world_to_shadow.iter().copied().collect()),
    shadow_terms("_MainLightShadowParams", lights::main_shadow_params),
    shadow_terms("_MainLightShadowmapSize", |it| lights::atlas_size(&it.lights.main_shadow)),
    shadow_terms("_MainLightShadowOffset0", |it| lights::tap_offsets(&it.lights.main_shadow, 0.0)),
    shadow_terms("_MainLightShadowOffset1", |it| lights::tap_offsets(&it.lights.main_shadow, 1.0)),
    shadow_terms("_CascadeShadowSplitSpheres0", |it| it.lights.main_shadow.spheres[0].into()),
    shadow_terms("_CascadeShadowSplitSpheres1", |it| it.lights.main_shadow.spheres[1].into()),
    shadow_terms("_CascadeShadowSplitSpheres2", |it| it.lights.main_shadow.spheres[2].into()),
    shadow_terms("_CascadeShadowSplitSpheres3", |it| it.lights.main_shadow.spheres[3].into()),
    shadow_terms("_CascadeShadowSplitSphereRadii", squared_radii),

    // The shadows of additional lights
    texture(ADDITIONAL_MAP, Light(|it| it.published(ADDITIONAL_MAP)), ALL_LIT).carrying(Carries::AdditionalShadowMap),
    shadow_terms("_AdditionalLightsWorldToShadow", additional_matrices),
    shadow_terms("_AdditionalShadowParams", lights::additional_shadow_params),
    shadow_terms("_AdditionalShadowFadeParams", |it| Vec4::from((lights::shadow_fade(it), Vec2::ZERO)).into()),
    shadow_terms("_AdditionalShadowmapSize", |it| lights::atlas_size(&it.lights.additional_shadows)),
    shadow_terms("_AdditionalShadowOffset0", |it| lights::tap_offsets(&it.lights.additional_shadows, 0.0)),
    shadow_terms("_AdditionalShadowOffset1", |it| lights::tap_offsets(&it.lights.additional_shadows, 1.0)),

    // Cookies
    texture("_MainLightCookieTexture", Frame(main_cookie), WHITE),
    uniform("_MainLightWorldToLight", Frame(|it| main(it).map(lights::world_to_cookie).into())),
    uniform("_MainLightCookieTextureFormat", Frame(main_cookie_format)),
    texture(COOKIE_ATLAS, Light(|it| it.published(COOKIE_ATLAS)), WHITE).carrying(Carries::Cookies),
    uniform("_AdditionalLightsCookieAtlasTextureFormat", ZERO),
    uniform("_AdditionalLightsCookieEnableBits", Frame(lights::cookie_bits)),
    uniform("_AdditionalLightsCookieAtlasUVRects", Frame(cookie_rects)),
    uniform("_AdditionalLightsWorldToLights", Frame(|it| each(it, |lamp, _| lights::world_to_cookie(lamp)))),
    uniform("_AdditionalLightsLightTypes", Frame(light_types)),

    // Ambient light and reflections
    uniform("unity_AmbientSky", Frame(|it| color(it, it.world.scene.ambient.sky))),
    uniform("unity_AmbientEquator", Frame(|it| color(it, it.world.scene.ambient.equator))),
    uniform("unity_AmbientGround", Frame(|it| color(it, it.world.scene.ambient.ground))),
    uniform("_GlossyEnvironmentColor", Frame(mean_ambient)).carrying(Carries::MeanReflection),
    common::reflection("_GlossyEnvironmentCubeMap", Frame(|it| Reflected::sky(it).cubemap())),
    uniform("_GlossyEnvironmentCubeMap_HDR", Frame(|it| Reflected::sky(it).decoding())),
    uniform("_SubtractiveShadowColor", Frame(common::shadow_color)),
    texture("unity_ShadowMask", Object(|it| baked::lightmap(it, |maps| maps.shadowmask.as_ref())), WHITE),
    uniform("_EnableProbeVolumes", ZERO),
];

/// A scale of 1 and no offset.
const WHOLE: Function<Rows> = Frame(|_| Vec4::new(1.0, 1.0, 0.0, 0.0).into());

const WHITE: StandIn = StandIn::neutral(Solid::White);
/// An empty shadow map is what URP gives where nothing casts.
const ALL_LIT: StandIn = StandIn { source: Source::Pipeline, ..NO_SHADOW };
/// For a texture of the camera's that has not been made, or not yet.
const FAR: StandIn = StandIn { source: Source::Unset, ..StandIn::neutral(Solid::Black) };

const fn main_light(name: &'static str, function: fn(&FrameInputs) -> Rows) -> Builtin {
    uniform(name, Frame(function)).carrying(Carries::Light)
}

const fn sun(name: &'static str, function: Function<Rows>) -> Builtin {
    uniform(name, function).carrying(Carries::Light).only_for_sky()
}

const fn light_array(name: &'static str, function: fn(&FrameInputs) -> Rows) -> Builtin {
    uniform(name, Frame(function)).carrying(Carries::AdditionalLights)
}

const fn shadow_terms(name: &'static str, function: fn(&FrameInputs) -> Rows) -> Builtin {
    uniform(name, Frame(function)).carrying(Carries::ShadowTerms)
}

fn flag(is_on: bool) -> Rows {
    Rows::numbers([is_on.into()])
}

fn time_parameters(time: f32) -> Rows {
    Vec4::new(time, libm::sinf(time), libm::cosf(time), 0.0).into()
}

fn screen_size(inputs: &FrameInputs) -> Rows {
    let [x, y, width, height] = texel_size(inputs.size).to_array();
    Vec4::new(width, height, x, y).into()
}

fn occlusion_params(inputs: &FrameInputs) -> Rows {
    let for_shaders = inputs.world.scene.urp.occlusion().filter(|it| !it.after_opaque);
    for_shaders.map(|it| Vec4::new(1.0, 0.0, 0.0, it.direct_strength)).into()
}

fn rendering_layers(inputs: &ObjectInputs) -> Rows {
    Rows::words([[inputs.object().map_or(1, |object| object.rendering_layers), 0, 0, 0]])
}

fn corner(inputs: &ObjectInputs, sign: f32) -> Rows {
    let bounds = inputs.shape.placement.bounds;
    (bounds.center + bounds.extents * sign).extend(0.0).into()
}

fn main_mask_selector(inputs: &FrameInputs) -> Rows {
    main(inputs).map(|lamp| lights::mask_selector(lamp, inputs.world.scene)).into()
}

fn additional_color(lamp: &Lamp, scene: &litlab_scene::Scene) -> Vec4 {
    lamp.color.with_w(lights::is_subtractive(lamp, scene).into())
}

fn cluster_counts(inputs: &FrameInputs) -> Rows {
    let [local, directional] = lights::cluster_counts(inputs);
    Vec4::new(0.0, 0.0, local as f32, directional as f32).into()
}

/// How many words of bits the local lights take.
fn cluster_words(inputs: &FrameInputs) -> f32 {
    lights::cluster_counts(inputs)[0].div_ceil(u32::BITS) as f32
}

fn squared_radii(inputs: &FrameInputs) -> Rows {
    Vec4::from(inputs.lights.main_shadow.spheres.map(|sphere| sphere.w * sphere.w)).into()
}

fn additional_matrices(inputs: &FrameInputs) -> Rows {
    inputs.lights.additional_shadows.world_to_shadow.iter().copied().collect()
}

fn main_cookie(inputs: &FrameInputs) -> Option<TextureBinding> {
    Some(bind(main(inputs)?.cookie?, inputs.world.scene.color_space))
}

fn main_cookie_format(inputs: &FrameInputs) -> Rows {
    Rows::numbers([main(inputs).and_then(|lamp| lamp.cookie).map_or(-1.0, lights::cookie_format)])
}

fn cookie_rects(inputs: &FrameInputs) -> Rows {
    additional(inputs).map(|(light, _)| inputs.lights.cookies.get(&light).copied().unwrap_or_default()).collect()
}

fn light_types(inputs: &FrameInputs) -> Rows {
    Rows::numbers(additional(inputs).map(|(_, lamp)| lights::type_number(lamp.light.kind)))
}

/// Unlike the Built-in pipeline, URP leaves the ambient intensity out of these.
fn color(inputs: &FrameInputs, color: Color) -> Rows {
    color_in(inputs.world.scene.color_space, color).into()
}

fn mean_ambient(inputs: &FrameInputs) -> Rows {
    let mean = inputs.environment.ambient.average() * inputs.world.scene.reflection.intensity;
    if inputs.world.mode.linear { mean } else { mean.map(linear_to_srgb) }.extend(1.0).into()
}
