//! The built-in uniforms that stay the same for a whole frame: the camera, time, ambient colours and fog.

use std::f32::consts::LN_2;

use glam::{Mat4, Vec4};
use litlab_scene::{Color, Scene};

use super::rows_of;
use crate::choices::DELTA_TIME;
use crate::color::{color_in, factor_in};
use crate::view::Frustum;
use crate::world::World;

/// They stay the camera's while shadow maps and effects are drawn.
pub struct Constants<'a> {
    pub world: &'a World<'a>,
    pub camera: Frustum,
    pub size: [u32; 2],
    pub time: f32,
    /// Whether projections negate y.
    pub flipped: bool,
}

impl<'a> Constants<'a> {
    pub fn of_camera(world: &'a World<'a>) -> Self {
        Self { world, camera: world.camera, size: world.scene.size, time: world.scene.time, flipped: true }
    }

    pub fn rows(&self, name: &str) -> Option<Vec<Vec4>> {
        if name == "unity_CameraWorldClipPlanes" {
            return Some(self.camera.planes().0.to_vec());
        }
        let vector = self.camera_vector(name).or_else(|| self.time_vector(name)).or_else(|| self.scene_vector(name));
        vector.map(|vector| vec![vector]).or_else(|| Some(rows_of(&self.matrix(name)?).to_vec()))
    }

    fn matrix(&self, name: &str) -> Option<Mat4> {
        Some(match name {
            "unity_CameraProjection" => self.camera.opengl_projection(),
            "unity_CameraInvProjection" => self.camera.opengl_projection().inverse_or_zero(),
            "unity_WorldToCamera" => self.camera.world_to_local(),
            "unity_CameraToWorld" => self.camera.local_to_world(),
            "unity_ProbeVolumeWorldToObject" => Mat4::IDENTITY,
            _ => return None,
        })
    }

    fn camera_vector(&self, name: &str) -> Option<Vec4> {
        let Frustum { position, near, far, half_size, perspective, .. } = self.camera;
        let [width, height] = self.size.map(|extent| extent as f32);
        Some(match name {
            "_WorldSpaceCameraPos" => position.extend(0.0),
            "_ProjectionParams" => Vec4::new(if self.flipped { -1.0 } else { 1.0 }, near, far, 1.0 / far),
            "_ScreenParams" => Vec4::new(width, height, 1.0 + 1.0 / width, 1.0 + 1.0 / height),
            "_ZBufferParams" => Vec4::new(far / near - 1.0, 1.0, 1.0 / near - 1.0 / far, 1.0 / far),
            // A perspective camera keeps the default orthographic size.
            "unity_OrthoParams" if perspective => Vec4::new(5.0 * width / height, 5.0, 0.0, 0.0),
            "unity_OrthoParams" => Vec4::new(half_size.x, half_size.y, 0.0, 1.0),
            _ => return None,
        })
    }

    fn time_vector(&self, name: &str) -> Option<Vec4> {
        let phases = Vec4::new(0.125, 0.25, 0.5, 1.0) * self.time;
        Some(match name {
            "_Time" => Vec4::new(self.time / 20.0, self.time, self.time * 2.0, self.time * 3.0),
            "_SinTime" => phases.map(libm::sinf),
            "_CosTime" => phases.map(libm::cosf),
            "unity_DeltaTime" => Vec4::new(DELTA_TIME, 1.0 / DELTA_TIME, DELTA_TIME, 1.0 / DELTA_TIME),
            _ => return None,
        })
    }

    fn scene_vector(&self, name: &str) -> Option<Vec4> {
        let Scene { color_space, ambient, fog, reflection, .. } = self.world.scene;
        let ambient_color = |color: Color| {
            (color_in(*color_space, color).truncate() * factor_in(*color_space, ambient.intensity)).extend(color.w)
        };
        Some(match name {
            "glstate_lightmodel_ambient" => ambient_color(ambient.sky) / 2.0,
            "unity_AmbientSky" => ambient_color(ambient.sky),
            "unity_AmbientEquator" => ambient_color(ambient.equator),
            "unity_AmbientGround" => ambient_color(ambient.ground),
            "unity_FogColor" => fog.map_or(Vec4::ZERO, |fog| color_in(*color_space, fog.color)),
            "unity_FogParams" => fog.map_or(Vec4::W, |fog| {
                let per_unit = if (fog.end - fog.start).abs() > 1e-4 { 1.0 / (fog.end - fog.start) } else { 0.0 };
                Vec4::new(fog.density / libm::sqrtf(LN_2), fog.density / LN_2, -per_unit, fog.end * per_unit)
            }),
            "unity_ShadowFadeCenterAndType" => self.world.shadow_reach.fade_center(),
            "unity_SpecCube0_HDR" | "unity_SpecCube1_HDR" => {
                Vec4::new(factor_in(*color_space, reflection.intensity), 1.0, 0.0, 0.0)
            }
            // The one probe is endless, has all the weight (the w of its minimum), and is not box-projected.
            "unity_SpecCube0_BoxMax" | "unity_SpecCube1_BoxMax" => Vec4::INFINITY.with_w(1.0),
            "unity_SpecCube0_BoxMin" | "unity_SpecCube1_BoxMin" => Vec4::NEG_INFINITY.with_w(1.0),
            "unity_SpecCube0_ProbePosition" | "unity_SpecCube1_ProbePosition" => Vec4::ZERO,
            "unity_ProbesOcclusion" => Vec4::ONE,
            "unity_OcclusionMaskSelector" => Vec4::X,
            "unity_RenderingLayer" => Vec4::X * f32::from_bits(1),
            "unity_LightmapST" | "unity_DynamicLightmapST" => Vec4::new(1.0, 1.0, 0.0, 0.0),
            "unity_ProbeVolumeParams" | "unity_LODFade" | "unity_StereoEyeIndex" => Vec4::ZERO,
            // Read only in the branch for a probe volume, which `unity_ProbeVolumeParams` switches off.
            "unity_ProbeVolumeSizeInv" | "unity_ProbeVolumeMin" => Vec4::ZERO,
            _ => return None,
        })
    }
}
