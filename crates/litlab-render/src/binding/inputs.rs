//! What built-in values come from. There is one set of inputs for each rate, which holds nothing that changes faster,
//! so a value cannot go stale in the recorder's caches.

use std::cell::OnceCell;

use glam::{Mat4, Vec3, Vec4};
use litlab_frame::{Target, TargetId, TextureBinding, TextureSource};
use litlab_scene::Object;
use rustc_hash::FxHashMap;

use crate::lights::{Lamp, LightUse, Role};
use crate::probes::Reflections;
use crate::sh::Probe;
use crate::view::{Frustum, Viewpoint};
use crate::world::{Shape, World};

pub const MAX_CASCADES: usize = 4;

/// They stay the camera's while shadow maps and effects are drawn.
pub struct FrameInputs<'a> {
    pub world: &'a World<'a>,
    pub camera: Frustum,
    pub size: [u32; 2],
    pub time: f32,
    /// -1 if projections negate y, else 1.
    pub y_sign: f32,
    pub environment: Environment,
    pub lights: LightList,
}

/// For a pipeline that gives a program all lights at once.
#[derive(Default)]
pub struct LightList {
    pub main: Option<u32>,
    /// The others that the camera sees, in the order of the arrays.
    pub additional: Vec<u32>,
    /// For each of the scene's lights, its place in those.
    pub slots: Vec<Option<u16>>,
    pub main_shadow: ShadowAtlas,
    pub additional_shadows: ShadowAtlas,
    /// For each light that has one, where its cookie lies in the atlas: a scale, then an offset.
    pub cookies: FxHashMap<u32, Vec4>,
}

/// How to read the tiles of a shadow map. It has none if nothing is drawn.
#[derive(Clone, Default)]
pub struct ShadowAtlas {
    pub size: u32,
    /// For each tile.
    pub world_to_shadow: Vec<Mat4>,
    /// The first tile of each light.
    pub first_tiles: FxHashMap<u32, u32>,
    /// The centre and the radius of each cascade.
    pub spheres: [Vec4; MAX_CASCADES],
}

/// The light that comes from all around.
#[derive(Default)]
pub struct Environment {
    pub ambient: Probe,
    /// Black if there is none.
    pub reflection: Option<TextureBinding>,
    /// The mean of that.
    pub reflected_color: Vec3,
    /// What objects reflect in its place.
    pub probes: Reflections,
}

impl<'a> FrameInputs<'a> {
    pub fn of_camera(world: &'a World<'a>, environment: Environment) -> Self {
        let (camera, size, time) = (world.camera, world.scene.size, world.scene.time);
        Self { world, camera, size, time, y_sign: -1.0, environment, lights: LightList::default() }
    }
}

pub struct LightInputs<'a> {
    pub frame: &'a FrameInputs<'a>,
    pub viewpoint: &'a Viewpoint,
    pub lighting: &'a Lighting<'a>,
    pub targets: &'a [Target],
    /// The targets that earlier passes have filled, by the names that programs read them by.
    pub published: &'a FxHashMap<String, TextureBinding>,
}

/// The one light whose values a draw gets.
#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    pub light: Option<u32>,
    /// The share of the light's colour that is drawn.
    pub weight: f32,
    /// Keywords tell a program of it, so all draws of one setup under one light have the same.
    pub shadow: Option<&'a Shadow>,
}

impl Lighting<'_> {
    pub fn of(light: Option<u32>) -> Self {
        Self { light, weight: 1.0, shadow: None }
    }
}

/// A light's shadow, as its receivers read it.
#[derive(Clone)]
pub struct Shadow {
    pub target: TargetId,
    /// The width of the shadow map.
    pub size: u32,
    pub world_to_shadow: [Mat4; MAX_CASCADES],
    /// The centre and the squared radius of each cascade.
    pub spheres: [Vec4; MAX_CASCADES],
    pub splits_near: Vec4,
    pub splits_far: Vec4,
    /// For a point light, the terms that turn a distance into a depth, and the bias.
    pub cube_projection: Vec4,
}

impl<'a> LightInputs<'a> {
    pub fn lamp(&self) -> Option<&'a Lamp<'a>> {
        self.lighting.light.map(|light| self.frame.world.lamp(light))
    }

    pub fn published(&self, name: &str) -> Option<TextureBinding> {
        self.published.get(name).cloned()
    }

    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.0 as usize]
    }

    pub fn size_of(&self, binding: &TextureBinding) -> [u32; 2] {
        match &binding.source {
            TextureSource::Texture { texture, .. } => [texture.size[0], texture.size[1]],
            TextureSource::Target(id) => self.target(*id).size,
        }
    }
}

pub struct ObjectInputs<'a> {
    pub light: LightInputs<'a>,
    pub shape: &'a Shape<'a>,
    /// The roles of all lights on the object.
    pub uses: &'a [LightUse],
    /// The object's spherical harmonics, which several built-ins share. The first of them works it out.
    pub probe: OnceCell<Probe>,
}

impl<'a> ObjectInputs<'a> {
    pub fn object(&self) -> Option<&'a Object> {
        self.light.frame.world.scene.objects.get(self.shape.object? as usize)
    }

    /// Each with the share of its colour that the role has.
    pub fn lights_with(&self, role: Role) -> impl Iterator<Item = (&'a Lamp<'a>, f32)> + use<'a> {
        let world = self.light.frame.world;
        self.uses.iter().filter_map(move |entry| entry.share(role).map(|share| (world.lamp(entry.light), share)))
    }
}
