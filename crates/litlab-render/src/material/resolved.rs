//! A material joined with its shader.

use std::sync::Arc;

use litlab_compiler::{LightMode, Shader};
use litlab_scene::Material;
use litlab_source::Diagnostic;

use super::inspector;
use super::technique::{PassRef, Step, Technique};

/// A material and what its shader makes of it.
pub struct Resolved {
    /// Counts the distinct materials of a frame.
    pub id: u32,
    /// With the keywords and other settings that its properties call for.
    pub material: Arc<Material>,
    pub queue: i32,
    /// Whether it can cast and receive shadows, which the tag `ForceNoShadowCasting` rules out.
    pub has_shadows: bool,
    technique: Arc<Technique>,
}

impl Resolved {
    pub(super) fn new(id: u32, original: &Arc<Material>, technique: Arc<Technique>) -> Self {
        let material = inspector::inspected(original, technique.shader.as_deref());
        let queue = material.queue.unwrap_or(technique.queue);
        let has_shadows = !technique.tags.is("ForceNoShadowCasting", "True");
        Self { id, material, queue, has_shadows, technique }
    }

    pub fn shader(&self) -> Option<&Shader> {
        self.technique.shader.as_deref()
    }

    pub fn is_broken(&self) -> bool {
        self.technique.broken
    }

    /// Why the pipeline paints an object with it magenta, although it may compile.
    pub fn rejection(&self) -> Option<Diagnostic> {
        let rejection = self.technique.rejection.clone()?;
        Some(Diagnostic { location: rejection.location.clone().or(self.material.location.clone()), ..rejection })
    }

    pub fn render_type(&self) -> Option<&str> {
        let own = inspector::render_type(&self.material, self.shader()?).or(self.material.render_type.as_deref());
        own.or(self.technique.tags.get("RenderType"))
    }

    /// Every pass, whatever its light mode.
    pub fn passes(&self) -> impl Iterator<Item = &PassRef> {
        self.technique.steps.iter().filter_map(Step::pass)
    }

    /// Its passes and grabs.
    pub fn steps(&self) -> &[Step] {
        &self.technique.steps
    }

    /// A material can switch off the passes of a light mode.
    pub fn is_enabled(&self, mode: LightMode) -> bool {
        self.is_tag_enabled(mode.name())
    }

    fn is_tag_enabled(&self, tag: &str) -> bool {
        !self.material.disabled_passes.iter().any(|name| name.eq_ignore_ascii_case(tag))
    }

    /// What a scriptable pipeline draws when it asks for a `LightMode`: the first such pass, unless it is switched off.
    pub fn first_pass(&self, tag: &str) -> Option<&PassRef> {
        self.passes()
            .find(|it| it.pass.light_mode_name().eq_ignore_ascii_case(tag))
            .filter(|_| self.is_tag_enabled(tag))
    }

    pub fn caster(&self) -> Option<&PassRef> {
        self.technique.caster.as_ref().filter(|caster| self.is_enabled(caster.mode))
    }
}
