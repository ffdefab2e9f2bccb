//! One pass of an embedded shader over a whole target.

use std::sync::Arc;

use glam::Mat4;
use litlab_frame::{EngineError, Sampler, Target, TargetFormat, TargetId};
use litlab_scene::{Material, ShaderRef, Value};

use crate::binding::inputs::Lighting;
use crate::keywords::Keywords;
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, Recorder, cleared};
use crate::setup::SetupId;
use crate::stock::FULL_SCREEN;
use crate::view::Viewpoint;
use crate::workshop::Workshop;
use crate::world::Shape;

/// No user's shader reads this name, so its target may be drawn into again.
pub const SOURCE: &str = "_LitlabSource";

/// Its vertex stage gets only `SV_VertexID`, from 0 to 2.
pub struct Blit {
    material: Arc<Resolved>,
    setup: Option<SetupId>,
}

/// A material for an embedded shader. Its values are colour-converted only where `Properties` declares a colour.
pub fn material(shader: &str, values: &[(&str, &[f32])]) -> Material {
    let mut material = Material::new(shader, ShaderRef::Name(shader.into()));
    let value = |numbers: &[f32]| Value::Numbers(numbers.iter().map(|&number| number.into()).collect());
    material.properties.extend(values.iter().map(|&(name, numbers)| (name.into(), value(numbers))));
    material
}

/// The same with each keyword that is paired with `true`.
pub fn with_keywords<'a>(mut material: Material, keywords: impl IntoIterator<Item = (&'a str, bool)>) -> Material {
    material.keywords.extend(keywords.into_iter().filter(|&(_, is_on)| is_on).map(|(name, _)| name.into()));
    material
}

impl Blit {
    /// `pass` is the pass's `Name`.
    pub fn request(shop: &mut Workshop, material: Material, pass: &str) -> Self {
        let material = shop.materials.resolve(&Arc::new(material));
        let pass =
            material.passes().find(|it| it.pass.name.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(pass)));
        let setup = pass.map(|pass| shop.setups.request(&material, pass, Keywords::NONE));
        Self { material, setup }
    }

    /// Fills a new target, reading earlier ones by these names. The names stay published, so none of their targets may
    /// be drawn into by a pass that reads the name.
    pub fn fill(
        &self,
        shop: &Workshop,
        recorder: &mut Recorder,
        purpose: Purpose,
        target: Target,
        sources: &[(&str, TargetId, Sampler)],
    ) -> Result<TargetId, EngineError> {
        let (size, is_depth) = (target.size, target.format == TargetFormat::Depth);
        let target = recorder.add_target(target);
        let (color, depth) = (cleared(target, 0, [0.0; 4]), cleared(target, 0, 0.0));
        recorder.begin_pass(color.filter(|_| !is_depth), depth.filter(|_| is_depth));
        recorder.look_from(Viewpoint::filling(size, shop.world.view));
        sources.iter().for_each(|&(name, source, sampler)| recorder.publish(name, source, sampler));
        self.draw(shop, recorder, purpose)?;
        Ok(target)
    }

    /// Into the pass that is open, over its viewport.
    pub fn draw(&self, shop: &Workshop, recorder: &mut Recorder, purpose: Purpose) -> Result<(), EngineError> {
        let triangle = Shape::whole(&FULL_SCREEN, Mat4::IDENTITY, &self.material.material);
        self.setup
            .map_or(Ok(()), |setup| shop.draw(recorder, setup, &Call::new(purpose, &triangle, Lighting::of(None))))
    }
}
