//! What an empty scene file means: Unity's new scene at its highest stock quality level, without the light.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{BVec3, Mat4, Quat, Vec3};

use crate::baked::*;
use crate::pose::euler_rotation;
use crate::probe::*;
use crate::scene::*;
use crate::{Material, Mesh, RenderPipeline, ShaderRef, Urp, UrpLight};

pub(crate) const DEFAULT_FOV: f32 = 60.0;

impl Default for Scene {
    fn default() -> Self {
        Self {
            pipeline: None,
            urp: Urp::default(),
            color_space: ColorSpace::Gamma,
            size: [512, 512],
            msaa: 1,
            time: 0.0,
            sample_textures: false,
            quality: Quality::default(),
            camera: Camera::default(),
            other_cameras: Vec::new(),
            ambient: Ambient::default(),
            skybox: None,
            reflection: Reflection::default(),
            reflection_probes: Vec::new(),
            baked: BakedLighting::default(),
            fog: None,
            globals: BTreeMap::new(),
            lights: Vec::new(),
            objects: Vec::new(),
            effects: Vec::new(),
            test: Tolerance::default(),
        }
    }
}

impl Quality {
    /// Unity's split fractions for 1, 2 or 4 cascades.
    pub fn stock_cascade_splits(cascades: u32) -> Option<Vec<f32>> {
        match cascades {
            1 => Some(Vec::new()),
            2 => Some(vec![1.0 / 3.0]),
            4 => Some(vec![1.0 / 15.0, 3.0 / 15.0, 7.0 / 15.0]),
            _ => None,
        }
    }
}

impl Default for Quality {
    fn default() -> Self {
        Self {
            pixel_light_count: 4,
            shadows: ShadowType::Soft,
            shadow_distance: 150.0,
            shadow_resolution: 0.5,
            cascade_splits: Self::stock_cascade_splits(4).unwrap_or_default(),
            narrow_soft_shadows: false,
            linear_light_intensity: false,
            maximum_lod: i32::MAX,
            soft_vegetation: true,
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            name: "Main Camera".into(),
            position: Vec3::new(0.0, 1.0, -10.0),
            rotation: Quat::IDENTITY,
            look_at: None,
            projection: Projection::Perspective { fov: DEFAULT_FOV },
            near: 0.3,
            far: 1000.0,
            background: Color::new(49.0, 77.0, 121.0, 255.0) / 255.0,
            draws_skybox: true,
            hdr: false,
            culling_mask: u32::MAX,
        }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self {
            mode: AmbientMode::Flat,
            sky: Color::new(0.212, 0.227, 0.259, 1.0),
            equator: Color::new(0.114, 0.125, 0.133, 1.0),
            ground: Color::new(0.047, 0.043, 0.035, 1.0),
            intensity: 1.0,
            baked_probe: None,
        }
    }
}

impl Default for Reflection {
    fn default() -> Self {
        Self { cubemap: None, intensity: 1.0 }
    }
}

impl Default for ReflectionProbe {
    fn default() -> Self {
        let Camera { near, far, background, draws_skybox, culling_mask, .. } = Camera::default();
        let (resolution, hdr, shadow_distance) = (128, true, 100.0);
        Self {
            name: "Reflection Probe".into(),
            parents: Vec::new(),
            kind: ProbeKind::Realtime,
            cubemap: None,
            position: Vec3::ZERO,
            size: Vec3::splat(10.0),
            offset: Vec3::ZERO,
            importance: 1,
            intensity: 1.0,
            box_projection: false,
            capture: ProbeCapture {
                resolution,
                hdr,
                near,
                far,
                shadow_distance,
                background,
                draws_skybox,
                culling_mask,
            },
        }
    }
}

impl Default for BakedLighting {
    fn default() -> Self {
        Self {
            lightmaps: Vec::new(),
            encoding: LightmapEncoding::Hdr,
            mixed: MixedLighting::BakedIndirect,
            shadow_color: Color::new(0.42, 0.478, 0.627, 1.0),
        }
    }
}

impl Default for Fog {
    fn default() -> Self {
        Self { mode: FogMode::Linear, color: Color::new(0.5, 0.5, 0.5, 1.0), start: 0.0, end: 300.0, density: 0.01 }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self {
            name: "Light".into(),
            parents: Vec::new(),
            kind: LightKind::Directional,
            position: Vec3::ZERO,
            rotation: euler_rotation(Vec3::new(50.0, -30.0, 0.0)),
            look_at: None,
            color: Color::ONE,
            intensity: 1.0,
            range: 10.0,
            spot_angle: 30.0,
            render_mode: RenderMode::Auto,
            culling_mask: u32::MAX,
            shadows: Shadows::default(),
            cookie: None,
            cookie_size: 10.0,
            mode: BakeMode::Realtime,
            shadowmask_channel: None,
            urp: UrpLight::default(),
        }
    }
}

impl Default for Shadows {
    fn default() -> Self {
        Self { kind: ShadowType::None, strength: 1.0, bias: 0.05, normal_bias: 0.4, near_plane: 0.2, resolution: None }
    }
}

/// Unity's Default-Material.
impl Default for Material {
    fn default() -> Self {
        Self::new("Default-Material", ShaderRef::Name("Standard".into()))
    }
}

impl Material {
    /// What an object of a scene file has unless it names a shader.
    pub fn default_in(pipeline: RenderPipeline) -> Self {
        match pipeline {
            RenderPipeline::BuiltIn => Self::default(),
            RenderPipeline::Urp => Self::new("Lit", ShaderRef::Name("Universal Render Pipeline/Lit".into())),
        }
    }
}

impl Object {
    /// An object at the origin, with `material` on every sub-mesh.
    pub fn new(name: impl Into<String>, mesh: Arc<Mesh>, material: Arc<Material>) -> Self {
        Self {
            name: name.into(),
            parents: Vec::new(),
            materials: vec![material; mesh.sub_meshes.len()],
            mesh,
            transform: Mat4::IDENTITY,
            mirrored_axes: BVec3::FALSE,
            look_at: None,
            layer: 0,
            rendering_layers: 1,
            sorting: [0; 2],
            cast_shadows: CastShadows::On,
            receive_shadows: true,
            baked_light: BakedLight::None,
            probe_usage: ProbeUsage::Blend,
            probe_anchor: None,
            is_static: false,
        }
    }
}
