//! Everything that the built-in values of one draw come from.

use std::cell::OnceCell;

use glam::{Vec3, Vec4};
use litlab_frame::{Rect, Target, TargetId, TextureBinding, TextureSource};
use rustc_hash::FxHashMap;

use crate::choices::SH_LIGHT_SCALE;
use crate::lights::Lamp;
use crate::sh::Probe;
use crate::shadows::Shadow;
use crate::view::View;
use crate::world::{Placement, World};
use crate::{LightUse, Role};

pub struct Inputs<'a> {
    pub world: &'a World<'a>,
    pub environment: &'a Environment,
    pub viewpoint: &'a Viewpoint,
    pub placement: &'a Placement,
    pub lighting: Lighting<'a>,
    pub targets: &'a [Target],
    pub published: &'a FxHashMap<String, TextureBinding>,
    /// Filled in on first use.
    pub probe: OnceCell<Probe>,
}

/// The light that comes from all around.
#[derive(Default)]
pub struct Environment {
    pub ambient: Probe,
    /// Black if there is none.
    pub reflection: Option<TextureBinding>,
    /// The mean of that.
    pub reflected_color: Vec3,
}

#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub view: View,
    pub viewport: Rect,
    /// `unity_LightShadowBias`, while a shadow map is drawn.
    pub shadow_bias: Option<Vec4>,
}

impl Viewpoint {
    pub fn filling(size: [u32; 2], view: View) -> Self {
        Self { view, viewport: Rect::of_size(size), shadow_bias: None }
    }
}

#[derive(Clone, Copy)]
pub struct Lighting<'a> {
    pub light: Option<u32>,
    /// The share of the light's colour that is drawn.
    pub weight: f32,
    pub shadow: Option<&'a Shadow>,
    /// The roles of all lights on the object.
    pub uses: &'a [LightUse],
}

impl Lighting<'_> {
    pub fn of(light: Option<u32>) -> Self {
        Self { light, weight: 1.0, shadow: None, uses: &[] }
    }
}

impl<'a> Inputs<'a> {
    pub fn lamp(&self) -> Option<&'a Lamp<'a>> {
        self.lighting.light.map(|light| self.world.lamp(light))
    }

    /// Each with the share of its colour that the role has.
    pub fn lights_with(&self, role: Role) -> impl Iterator<Item = (&'a Lamp<'a>, f32)> + use<'a> {
        let world = self.world;
        self.lighting
            .uses
            .iter()
            .filter_map(move |entry| entry.share(role).map(|share| (world.lamp(entry.light), share)))
    }

    /// The ambient light, and the object's lights that are neither per-pixel nor per-vertex.
    pub fn probe(&self) -> &Probe {
        self.probe.get_or_init(|| {
            let (mut probe, center) = (self.environment.ambient, self.placement.bounds.center);
            for (lamp, share) in self.lights_with(Role::Sh) {
                let color = lamp.linear_color * (share * SH_LIGHT_SCALE * lamp.falloff_at(center));
                probe.add_light(lamp.direction_from(center), color);
            }
            probe
        })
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
