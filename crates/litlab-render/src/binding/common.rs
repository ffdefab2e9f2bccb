//! The uniforms and textures that the engine sets whatever the pipeline, one to a row. What each means is written where
//! the compiler's library declares it.

use std::f32::consts::LN_2;

use glam::{Mat4, Vec3, Vec4};
use litlab_compiler::LightMode;
use litlab_frame::TextureBinding;
use litlab_scene::{Color, Scene};

use super::baked::{self, Reflected};
use super::inputs::{FrameInputs, LightInputs, ObjectInputs};
use super::rows::Rows;
use super::table::Function::{Frame, Light, Object, Placed};
use super::table::{Builtin, Carries, Function, StandIn, texture, uniform};
use crate::choices::{DELTA_TIME, SH_LIGHT_SCALE};
use crate::color::{color_in, factor_in};
use crate::lights::Role;
use crate::sh::Probe;
use crate::source::Source;
use crate::stock::Solid;
use crate::view::Frustum;
use crate::world::Placement;

pub const DEPTH_TEXTURE: &str = "_CameraDepthTexture";

#[rustfmt::skip]
pub static ROWS: &[Builtin] = &[
    // Time
    uniform("_Time", Frame(|it| Vec4::new(it.time / 20.0, it.time, it.time * 2.0, it.time * 3.0).into())),
    uniform("_SinTime", Frame(|it| phases(it).map(libm::sinf).into())),
    uniform("_CosTime", Frame(|it| phases(it).map(libm::cosf).into())),
    uniform("unity_DeltaTime", Frame(|_| Vec4::new(DELTA_TIME, 1.0 / DELTA_TIME, DELTA_TIME, 1.0 / DELTA_TIME).into())),

    // The camera
    uniform("_WorldSpaceCameraPos", Frame(|it| it.camera.position.extend(0.0).into())),
    uniform("_ProjectionParams", Frame(projection_params)),
    uniform("_ScreenParams", Frame(screen_params)),
    uniform("_ZBufferParams", Frame(z_buffer_params)),
    uniform("unity_OrthoParams", Frame(ortho_params)),
    uniform("unity_CameraProjection", Frame(|it| it.camera.opengl_projection().into())),
    uniform("unity_CameraInvProjection", Frame(|it| it.camera.opengl_projection().inverse_or_zero().into())),
    uniform("unity_WorldToCamera", Frame(|it| it.camera.world_to_local().into())),
    uniform("unity_CameraToWorld", Frame(|it| it.camera.local_to_world().into())),
    uniform("unity_CameraWorldClipPlanes", Frame(|it| Rows::from_iter(it.camera.planes().0))),
    uniform("unity_StereoEyeIndex", ZERO),

    // The point of view
    uniform("unity_MatrixVP", Light(|it| it.viewpoint.view.world_to_clip.into())),
    uniform("unity_MatrixV", Light(|it| it.viewpoint.view.world_to_view.into())),
    uniform("unity_MatrixInvV", Light(|it| it.viewpoint.view.view_to_world.into())),
    uniform("glstate_matrix_projection", Light(|it| it.viewpoint.view.projection.into())),

    // The object
    uniform("unity_ObjectToWorld", Placed(|it| it.object_to_world.into())),
    uniform("unity_WorldToObject", Placed(|it| it.world_to_object.into())),
    uniform("glstate_matrix_transpose_modelview0", Object(transposed_model_view)),
    uniform("unity_WorldTransformParams", Placed(handedness)),
    uniform("unity_RenderingLayer", Frame(|_| (Vec4::X * f32::from_bits(1)).into())),
    uniform("unity_LODFade", ZERO),
    // What a sprite's renderer would set.
    uniform("_RendererColor", ONE).by_default(),
    uniform("_Flip", ONE).by_default(),

    // Ambient light and fog
    uniform("glstate_lightmodel_ambient", Frame(|it| (ambient(it, it.world.scene.ambient.sky) / 2.0).into())),
    uniform("unity_AmbientSky", Frame(|it| ambient(it, it.world.scene.ambient.sky).into())),
    uniform("unity_AmbientEquator", Frame(|it| ambient(it, it.world.scene.ambient.equator).into())),
    uniform("unity_AmbientGround", Frame(|it| ambient(it, it.world.scene.ambient.ground).into())),
    uniform("unity_FogColor", Frame(fog_color)),
    uniform("unity_FogParams", Frame(fog_params)),

    // Reflections
    reflection("unity_SpecCube0", Frame(|it| Reflected::sky(it).cubemap())),
    uniform("unity_SpecCube0_HDR", Frame(|it| Reflected::sky(it).decoding())),
    uniform("unity_SpecCube0_BoxMin", Frame(|it| Reflected::sky(it).box_min())),
    uniform("unity_SpecCube0_BoxMax", Frame(|it| Reflected::sky(it).box_max())),
    uniform("unity_SpecCube0_ProbePosition", Frame(|it| Reflected::sky(it).position())),
    reflection("unity_SpecCube1", Frame(|it| Reflected::sky(it).cubemap())),
    uniform("unity_SpecCube1_HDR", Frame(|it| Reflected::sky(it).decoding())),
    uniform("unity_SpecCube1_BoxMin", Frame(|it| Reflected::sky(it).box_min())),
    uniform("unity_SpecCube1_BoxMax", Frame(|it| Reflected::sky(it).box_max())),
    uniform("unity_SpecCube1_ProbePosition", Frame(|it| Reflected::sky(it).position())),
    uniform("unity_IndirectSpecColor", Frame(mean_reflection)).carrying(Carries::MeanReflection),

    // Lightmaps
    texture("unity_Lightmap", Object(|it| baked::lightmap(it, |maps| Some(&maps.color))), StandIn::UNSET),
    texture("unity_LightmapInd", Object(|it| baked::lightmap(it, |maps| maps.direction.as_ref())), StandIn::UNSET),
    texture("unity_ShadowMask", Object(|it| baked::lightmap(it, |maps| maps.shadowmask.as_ref())), StandIn::UNSET),
    uniform("unity_LightmapST", Object(baked::lightmap_placement)),
    uniform("unity_Lightmap_HDR", Frame(baked::lightmap_decoding)).by_default(),
    uniform("unity_ShadowColor", Frame(shadow_color)).by_default(),

    // There are no realtime lightmaps, and `unity_ProbeVolumeParams` switches off the branch that reads a probe volume.
    uniform("unity_DynamicLightmapST", Frame(|_| Vec4::new(1.0, 1.0, 0.0, 0.0).into())),
    uniform("unity_ProbesOcclusion", ONE),
    uniform("unity_ProbeVolumeParams", ZERO),
    uniform("unity_ProbeVolumeWorldToObject", Frame(|_| Mat4::IDENTITY.into())),
    uniform("unity_ProbeVolumeSizeInv", ZERO),
    uniform("unity_ProbeVolumeMin", ZERO),
];

/// Only a scene with reflection probes pays for values that differ from object to object.
#[rustfmt::skip]
pub static PROBE_ROWS: &[Builtin] = &[
    reflection("unity_SpecCube0", Object(|it| Reflected::by(it, 0).cubemap())),
    uniform("unity_SpecCube0_HDR", Object(|it| Reflected::by(it, 0).decoding())),
    uniform("unity_SpecCube0_BoxMin", Object(|it| Reflected::by(it, 0).box_min())),
    uniform("unity_SpecCube0_BoxMax", Object(|it| Reflected::by(it, 0).box_max())),
    uniform("unity_SpecCube0_ProbePosition", Object(|it| Reflected::by(it, 0).position())),
    reflection("unity_SpecCube1", Object(|it| Reflected::by(it, 1).cubemap())),
    uniform("unity_SpecCube1_HDR", Object(|it| Reflected::by(it, 1).decoding())),
    uniform("unity_SpecCube1_BoxMin", Object(|it| Reflected::by(it, 1).box_min())),
    uniform("unity_SpecCube1_BoxMax", Object(|it| Reflected::by(it, 1).box_max())),
    uniform("unity_SpecCube1_ProbePosition", Object(|it| Reflected::by(it, 1).position())),
];

pub const ZERO: Function<Rows> = Frame(|_| Vec4::ZERO.into());
pub const ONE: Function<Rows> = Frame(|_| Vec4::ONE.into());

/// Black is the far plane, which hides nothing.
pub const NO_SHADOW: StandIn = StandIn { plain: Solid::White, compared: Solid::Black, source: Source::Unset };

/// The rows of the ambient probe, for passes of these modes or else for all.
pub const fn harmonics(modes: Option<&'static [LightMode]>) -> [Builtin; 7] {
    const fn row(
        name: &'static str,
        modes: Option<&'static [LightMode]>,
        function: fn(&ObjectInputs) -> Rows,
    ) -> Builtin {
        let row = uniform(name, Object(function)).carrying(Carries::Harmonics);
        if let Some(modes) = modes { row.only_in(modes) } else { row }
    }
    [
        row("unity_SHAr", modes, |it| probe(it).linear_terms(0).into()),
        row("unity_SHAg", modes, |it| probe(it).linear_terms(1).into()),
        row("unity_SHAb", modes, |it| probe(it).linear_terms(2).into()),
        row("unity_SHBr", modes, |it| probe(it).quadratic_terms(0).into()),
        row("unity_SHBg", modes, |it| probe(it).quadratic_terms(1).into()),
        row("unity_SHBb", modes, |it| probe(it).quadratic_terms(2).into()),
        row("unity_SHC", modes, |it| probe(it).last_terms().into()),
    ]
}

pub const fn reflection(name: &'static str, function: Function<Option<TextureBinding>>) -> Builtin {
    texture(name, function, StandIn::neutral(Solid::Black)).carrying(Carries::Reflection)
}

fn phases(inputs: &FrameInputs) -> Vec4 {
    Vec4::new(0.125, 0.25, 0.5, 1.0) * inputs.time
}

fn projection_params(inputs: &FrameInputs) -> Rows {
    let Frustum { near, far, .. } = inputs.camera;
    Vec4::new(inputs.y_sign, near, far, 1.0 / far).into()
}

pub fn screen_params(inputs: &FrameInputs) -> Rows {
    let [width, height] = inputs.size.map(|extent| extent as f32);
    Vec4::new(width, height, 1.0 + 1.0 / width, 1.0 + 1.0 / height).into()
}

fn z_buffer_params(inputs: &FrameInputs) -> Rows {
    let Frustum { near, far, .. } = inputs.camera;
    Vec4::new(far / near - 1.0, 1.0, 1.0 / near - 1.0 / far, 1.0 / far).into()
}

fn ortho_params(inputs: &FrameInputs) -> Rows {
    let (Frustum { half_size, perspective, .. }, [width, height]) = (inputs.camera, inputs.size);
    // A perspective camera keeps the default orthographic size.
    let of_perspective = Vec4::new(5.0 * width as f32 / height as f32, 5.0, 0.0, 0.0);
    if perspective { of_perspective } else { Vec4::new(half_size.x, half_size.y, 0.0, 1.0) }.into()
}

pub fn depth(inputs: &LightInputs) -> Option<TextureBinding> {
    inputs.published(DEPTH_TEXTURE)
}

fn transposed_model_view(inputs: &ObjectInputs) -> Rows {
    (inputs.light.viewpoint.view.world_to_view * inputs.shape.placement.object_to_world).transpose().into()
}

fn handedness(placement: &Placement) -> Rows {
    Vec3::ZERO.extend(if placement.mirrored { -1.0 } else { 1.0 }).into()
}

/// The ambient light, unless a lightmap has it, and the object's lights that are neither per-pixel nor per-vertex.
fn probe<'a>(inputs: &'a ObjectInputs) -> &'a Probe {
    inputs.probe.get_or_init(|| {
        let (frame, center) = (inputs.light.frame, inputs.shape.placement.bounds.center);
        let lightmap = inputs.object().and_then(|object| frame.world.scene.baked.lightmap(object.baked_light));
        let mut probe = if lightmap.is_some() { Probe::default() } else { frame.environment.ambient };
        for (lamp, share) in inputs.lights_with(Role::Sh) {
            let color = lamp.linear_color * (share * SH_LIGHT_SCALE * lamp.falloff_at(center));
            probe.add_light(lamp.direction_from(center), color);
        }
        probe
    })
}

fn ambient(inputs: &FrameInputs, color: Color) -> Vec4 {
    let Scene { color_space, ambient, .. } = inputs.world.scene;
    (color_in(*color_space, color).truncate() * factor_in(*color_space, ambient.intensity)).extend(color.w)
}

pub fn shadow_color(inputs: &FrameInputs) -> Rows {
    let scene = inputs.world.scene;
    color_in(scene.color_space, scene.baked.shadow_color).into()
}

fn fog_color(inputs: &FrameInputs) -> Rows {
    let scene = inputs.world.scene;
    scene.fog.map_or(Vec4::ZERO, |fog| color_in(scene.color_space, fog.color)).into()
}

fn fog_params(inputs: &FrameInputs) -> Rows {
    let Some(fog) = inputs.world.scene.fog else { return Vec4::W.into() };
    let per_unit = if (fog.end - fog.start).abs() > 1e-4 { 1.0 / (fog.end - fog.start) } else { 0.0 };
    Vec4::new(fog.density / libm::sqrtf(LN_2), fog.density / LN_2, -per_unit, fog.end * per_unit).into()
}

fn mean_reflection(inputs: &FrameInputs) -> Rows {
    inputs.environment.reflected_color.extend(1.0).into()
}
