//! Which of a material's passes the camera draws, and how they take lights.

use std::sync::Arc;

use litlab_compiler::LightMode;

use crate::material::{Resolved, Step};
use crate::setup::Setups;
use crate::sky::Sky;

/// The ways in which a shader's passes take lights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightPath {
    Forward { base: bool, add: bool, only_directional: bool },
    VertexLit,
    Unlit,
}

impl LightPath {
    pub fn of(material: &Resolved) -> Self {
        let pass_with = |mode| material.passes().find(|pass| pass.mode == mode);
        let enabled = |mode| pass_with(mode).filter(|pass| material.is_enabled(pass.mode));
        if pass_with(LightMode::ForwardBase).or(pass_with(LightMode::ForwardAdd)).is_some() {
            let base = enabled(LightMode::ForwardBase);
            let only_directional = base.is_some_and(|base| base.pass.tags.is("PassFlags", "OnlyDirectional"));
            Self::Forward { base: base.is_some(), add: enabled(LightMode::ForwardAdd).is_some(), only_directional }
        } else if enabled(LightMode::Vertex).is_some() {
            Self::VertexLit
        } else {
            Self::Unlit
        }
    }

    /// What the camera runs for an object with the material that has this path.
    pub fn camera_steps(self, material: &Resolved) -> impl Iterator<Item = &Step> {
        material.steps().iter().filter(move |step| {
            let drawn = match step.mode() {
                LightMode::Always | LightMode::ForwardBase | LightMode::ForwardAdd | LightMode::GrabPass => true,
                LightMode::Vertex => self == Self::VertexLit,
                _ => false,
            };
            drawn && material.is_enabled(step.mode())
        })
    }
}

/// A sky is drawn with the passes that an object would be.
pub fn request_sky(material: &Arc<Resolved>, setups: &mut Setups) -> Sky {
    Sky::request(material, LightPath::of(material).camera_steps(material).filter_map(Step::pass), setups)
}
