//! The uniforms and textures that only the Built-in pipeline sets, one to a row. What each means is written where the
//! compiler's library declares it.

use std::sync::LazyLock;

use glam::Vec4;
use litlab_compiler::LightMode::{self, ForwardAdd, ForwardBase, ShadowCaster, Vertex};
use litlab_frame::{TextureBinding, TextureSource};
use litlab_scene::LightKind;

use super::stock::{ATTENUATION, DITHER_MASK, DITHER_VOLUME, HIGHLIGHT_TABLE, SPOT_COOKIE};
use crate::binding::baked;
use crate::binding::common::{self, DEPTH_TEXTURE, NO_SHADOW, PROBE_ROWS, depth};
use crate::binding::inputs::{LightInputs, ObjectInputs, Shadow};
use crate::binding::rows::Rows;
use crate::binding::table::Function::{Frame, Light, Object};
use crate::binding::table::{Builtin, Carries, StandIn, Table, texture, uniform};
use crate::lights::{Lamp, Role, VERTEX_LIT_LIGHTS};
use crate::shadows::Reach;
use crate::stock::{CLAMPED, Solid, bind};

pub const DEPTH_NORMALS_TEXTURE: &str = "_CameraDepthNormalsTexture";

pub static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(common::ROWS).with(&HARMONICS).with(ROWS));
pub static TABLE_WITH_PROBES: LazyLock<Table> = LazyLock::new(|| TABLE.with(PROBE_ROWS));

static HARMONICS: [Builtin; 7] = common::harmonics(Some(BASE));

#[rustfmt::skip]
static ROWS: &[Builtin] = &[
    // The camera's textures
    texture(DEPTH_TEXTURE, Light(depth), StandIn::UNSET).carrying(Carries::Depth),
    texture("_LastCameraDepthTexture", Light(depth), StandIn::UNSET).carrying(Carries::Depth),
    texture(DEPTH_NORMALS_TEXTURE, Light(depth_normals), StandIn::UNSET).carrying(Carries::DepthNormals),

    // The draw's own light
    own_light("_WorldSpaceLightPos0", |it| it.lamp().map(Lamp::position).into()),
    own_light("_LightColor0", |it| it.lamp().map(|lamp| lamp.color * it.lighting.weight).into()),
    own_light("_LightPositionRange", |it| it.lamp().map(position_and_range).into()),
    own_light("unity_WorldToLight", |it| it.lamp().map(|lamp| lamp.world_to_light).into()),
    texture("_LightTexture0", Light(cookie), StandIn::neutral(Solid::White)).carrying(Carries::Light),
    texture("_LightTextureB0", Frame(|_| Some(ATTENUATION.clone())), StandIn::neutral(Solid::White)),

    // Its shadow
    uniform("unity_LightShadowBias", Light(|it| it.viewpoint.shadow_bias.into())),
    texture("_ShadowMapTexture", Light(shadow_map), NO_SHADOW).carrying(Carries::ShadowMap),
    shadow_terms("_LightShadowData", shadow_data),
    shadow_terms("unity_WorldToShadow", |it| of_shadow(it, |shadow| Rows::from_iter(shadow.world_to_shadow))),
    shadow_terms("unity_ShadowSplitSpheres", |it| of_shadow(it, |shadow| Rows::from_iter(shadow.spheres))),
    shadow_terms("unity_ShadowSplitSqRadii", |it| of_shadow(it, |shadow| Vec4::from(shadow.spheres.map(|s| s.w)))),
    shadow_terms("_LightSplitsNear", |it| of_shadow(it, |shadow| shadow.splits_near)),
    shadow_terms("_LightSplitsFar", |it| of_shadow(it, |shadow| shadow.splits_far)),
    shadow_terms("_LightProjectionParams", |it| of_shadow(it, |shadow| shadow.cube_projection)),
    shadow_terms("_ShadowOffsets", |it| of_shadow(it, tap_offsets)),
    uniform("unity_OcclusionMaskSelector", Light(baked::mask_selector)).carrying(Carries::ShadowTerms),
    uniform("unity_ShadowFadeCenterAndType", Frame(|it| Reach::of(it.world).fade_center().into())),

    // Vertex lights
    vertex_lights("unity_4LightPosX0", BASE, |it| lanes(it, 0.0, |lamp| lamp.light.position.x)),
    vertex_lights("unity_4LightPosY0", BASE, |it| lanes(it, 0.0, |lamp| lamp.light.position.y)),
    vertex_lights("unity_4LightPosZ0", BASE, |it| lanes(it, 0.0, |lamp| lamp.light.position.z)),
    vertex_lights("unity_4LightAtten0", BASE, |it| lanes(it, 1.0, Lamp::quadratic_falloff)),
    vertex_lights("unity_LightColor", BASE_OR_VERTEX, |it| colors(it, 0)),
    vertex_lights("unity_LightColor0", BASE_OR_VERTEX, |it| colors(it, 0)),
    vertex_lights("unity_LightColor1", BASE_OR_VERTEX, |it| colors(it, 1)),
    vertex_lights("unity_LightColor2", BASE_OR_VERTEX, |it| colors(it, 2)),
    vertex_lights("unity_LightColor3", BASE_OR_VERTEX, |it| colors(it, 3)),
    vertex_lights("unity_LightPosition", VERTEX, |it| elements(it, Vec4::Z, |lamp| in_view(it, lamp.position()))),
    vertex_lights("unity_SpotDirection", VERTEX, |it| elements(it, Vec4::Z, |lamp| spot_direction(it, lamp))),
    vertex_lights("unity_LightAtten", VERTEX, |it| elements(it, NO_ATTENUATION, vertex_lit_attenuation)),
    vertex_lights("unity_VertexLightParams", VERTEX, vertex_light_count),

    // Look-up textures
    texture("_DitherMaskLOD", Frame(|_| Some(DITHER_VOLUME.clone())), StandIn::UNSET),
    texture("unity_DitherMask", Frame(|_| Some(DITHER_MASK.clone())), StandIn::UNSET),
    texture("unity_NHxRoughness", Frame(|_| Some(HIGHLIGHT_TABLE.clone())), StandIn::UNSET),
];

const BASE: &[LightMode] = &[ForwardBase];
const VERTEX: &[LightMode] = &[Vertex];
const BASE_OR_VERTEX: &[LightMode] = &[ForwardBase, Vertex];

const NO_ATTENUATION: Vec4 = Vec4::new(-1.0, 1.0, 0.0, 0.0);
const fn own_light(name: &'static str, function: fn(&LightInputs) -> Rows) -> Builtin {
    uniform(name, Light(function)).carrying(Carries::Light).left_over_outside(&[ForwardBase, ForwardAdd, ShadowCaster])
}

const fn shadow_terms(name: &'static str, function: fn(&LightInputs) -> Rows) -> Builtin {
    uniform(name, Light(function)).carrying(Carries::ShadowTerms)
}

const fn vertex_lights(
    name: &'static str,
    modes: &'static [LightMode],
    function: fn(&ObjectInputs) -> Rows,
) -> Builtin {
    uniform(name, Object(function)).carrying(Carries::VertexLights).only_in(modes)
}

fn depth_normals(inputs: &LightInputs) -> Option<TextureBinding> {
    inputs.published(DEPTH_NORMALS_TEXTURE)
}

fn position_and_range(lamp: &Lamp) -> Vec4 {
    lamp.light.position.extend(1.0 / lamp.light.range)
}

/// The light's cookie, or the falloff of a point light that has none.
fn cookie(inputs: &LightInputs) -> Option<TextureBinding> {
    let lamp = inputs.lamp()?;
    match (lamp.light.kind, lamp.cookie.map(|cookie| bind(cookie, inputs.frame.world.scene.color_space))) {
        (LightKind::Spot, Some(mut cookie)) => {
            cookie.sampler.wrap = CLAMPED.wrap;
            Some(cookie)
        }
        (LightKind::Spot, None) => Some(SPOT_COOKIE.clone()),
        (LightKind::Point, None) => Some(ATTENUATION.clone()),
        (_, cookie) => cookie,
    }
}

fn shadow_map(inputs: &LightInputs) -> Option<TextureBinding> {
    Some(TextureBinding { source: TextureSource::Target(inputs.lighting.shadow?.target), sampler: CLAMPED })
}

fn shadow_data(inputs: &LightInputs) -> Rows {
    inputs.lamp().map(|lamp| Reach::of(inputs.frame.world).shadow_data(lamp.light.shadows.strength)).into()
}

fn of_shadow<T: Into<Rows>>(inputs: &LightInputs, value: impl FnOnce(&Shadow) -> T) -> Rows {
    inputs.lighting.shadow.map(value).into()
}

/// Half a texel towards each corner.
fn tap_offsets(shadow: &Shadow) -> Rows {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)];
    corners.into_iter().map(|(x, y)| Vec4::new(x, y, 0.0, 0.0) / shadow.size as f32).collect()
}

/// A number for each of the four vertex lights of a base pass.
fn lanes<'a>(inputs: &ObjectInputs<'a>, unused: f32, number: fn(&Lamp<'a>) -> f32) -> Rows {
    let mut lights = inputs.lights_with(Role::Vertex);
    Vec4::ZERO.map(|_| lights.next().map_or(unused, |(lamp, _)| number(lamp))).into()
}

/// A vector for each of the lights of a `Vertex` pass.
fn elements(inputs: &ObjectInputs, unused: Vec4, vector: impl Fn(&Lamp) -> Vec4) -> Rows {
    let used = inputs.lights_with(Role::Vertex).map(|(lamp, _)| vector(lamp));
    used.chain(std::iter::repeat(unused)).take(VERTEX_LIT_LIGHTS).collect()
}

fn colors(inputs: &ObjectInputs, first: usize) -> Rows {
    inputs.lights_with(Role::Vertex).skip(first).map(|(lamp, share)| lamp.color * share).collect()
}

fn in_view(inputs: &ObjectInputs, vector: Vec4) -> Vec4 {
    inputs.light.viewpoint.view.world_to_view * vector
}

fn spot_direction(inputs: &ObjectInputs, lamp: &Lamp) -> Vec4 {
    if lamp.light.kind == LightKind::Spot { in_view(inputs, (-lamp.forward).extend(0.0)) } else { Vec4::Z }
}

fn vertex_light_count(inputs: &ObjectInputs) -> Rows {
    Vec4::new(inputs.lights_with(Role::Vertex).count() as f32, 0.0, 1.0, 0.0).into()
}

/// An element of `unity_LightAtten`.
fn vertex_lit_attenuation(lamp: &Lamp) -> Vec4 {
    let (cone, edge) = match lamp.light.kind {
        LightKind::Spot => {
            let [outer, inner] = [2.0, 4.0].map(|part| libm::cosf(lamp.light.spot_angle.to_radians() / part));
            (outer, 1.0 / (inner - outer))
        }
        _ => (-1.0, 1.0),
    };
    let squared_range = if lamp.is_directional() { 0.0 } else { lamp.light.range * lamp.light.range };
    Vec4::new(cone, edge, lamp.quadratic_falloff(), squared_range)
}
