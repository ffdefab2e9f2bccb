//! Materials joined with their shaders: the passes, keywords, queue and values of each.

mod check;
mod inspector;
mod outline;
mod technique;
mod values;

use std::sync::Arc;

use litlab_compiler::{LightMode, Shader};
use litlab_scene::{Material, Quality, Scene, ShaderRef, Value};
use litlab_source::Diagnostic;
use rustc_hash::FxHashMap;

pub use self::check::misfit_properties;
pub use self::outline::Outline;
use self::technique::{Finder, Technique};
pub use self::technique::{LAST_OPAQUE_QUEUE, PassRef, Step};
pub use self::values::Values;
use crate::Shaders;
use crate::lights::LightPath;

pub const ERROR_SHADER: &str = "Hidden/InternalErrorShader";

/// A material and what its shader makes of it.
pub struct Resolved {
    /// Counts the distinct materials of a frame.
    pub id: u32,
    /// With the keywords and other settings that its properties call for.
    pub material: Arc<Material>,
    pub queue: i32,
    pub light_path: LightPath,
    /// Whether it can cast and receive shadows, which the tag `ForceNoShadowCasting` rules out.
    pub has_shadows: bool,
    technique: Arc<Technique>,
}

impl Resolved {
    fn new(id: u32, original: &Arc<Material>, technique: Arc<Technique>) -> Self {
        let material = inspector::inspected(original, technique.shader.as_deref());
        let pass_with = |mode| technique.steps.iter().filter_map(Step::pass).find(|pass| pass.mode == mode);
        let enabled = |mode| pass_with(mode).filter(|_| is_enabled(&material, mode));
        let light_path = if pass_with(LightMode::ForwardBase).or(pass_with(LightMode::ForwardAdd)).is_some() {
            let base = enabled(LightMode::ForwardBase);
            let only_directional = base.is_some_and(|base| base.pass.tags.is("PassFlags", "OnlyDirectional"));
            LightPath::Forward { base: base.is_some(), add: enabled(LightMode::ForwardAdd).is_some(), only_directional }
        } else if enabled(LightMode::Vertex).is_some() {
            LightPath::VertexLit
        } else {
            LightPath::Unlit
        };
        let queue = material.queue.unwrap_or(technique.queue);
        let has_shadows = !technique.tags.is("ForceNoShadowCasting", "True");
        Self { id, material, queue, light_path, has_shadows, technique }
    }

    pub fn shader(&self) -> Option<&Shader> {
        self.technique.shader.as_deref()
    }

    pub fn is_broken(&self) -> bool {
        self.technique.broken
    }

    pub fn render_type(&self) -> Option<&str> {
        let own = inspector::render_type(&self.material, self.shader()?).or(self.material.render_type.as_deref());
        own.or(self.technique.tags.get("RenderType"))
    }

    /// Every pass, whatever its light mode.
    pub fn passes(&self) -> impl Iterator<Item = &PassRef> {
        self.technique.steps.iter().filter_map(Step::pass)
    }

    /// What the camera runs for an object with this material.
    pub fn camera_steps(&self) -> impl Iterator<Item = &Step> {
        self.technique.steps.iter().filter(|step| {
            let drawn = match step.mode() {
                LightMode::Always | LightMode::ForwardBase | LightMode::ForwardAdd | LightMode::GrabPass => true,
                LightMode::Vertex => self.light_path == LightPath::VertexLit,
                _ => false,
            };
            drawn && is_enabled(&self.material, step.mode())
        })
    }

    pub fn caster(&self) -> Option<&PassRef> {
        self.technique.caster.as_ref().filter(|caster| is_enabled(&self.material, caster.mode))
    }
}

fn is_enabled(material: &Material, mode: LightMode) -> bool {
    !material.disabled_passes.iter().any(|name| name.eq_ignore_ascii_case(mode.name()))
}

/// Whether a property is someone's own setting, rather than part of a material as Unity saved it.
fn is_edited(material: &Material, name: &str) -> bool {
    !material.keywords_are_final || material.edited_properties.contains(name)
}

/// The materials of one frame, each resolved once.
pub struct Materials<'a> {
    finder: Finder<'a>,
    techniques: FxHashMap<ShaderRef, Arc<Technique>>,
    /// Each entry keeps its material alive, so that no address is used twice.
    by_address: FxHashMap<usize, (Arc<Resolved>, Arc<Material>)>,
    error: Option<Arc<Resolved>>,
}

impl<'a> Materials<'a> {
    pub fn new(shaders: &'a dyn Shaders, scene: &Scene) -> Self {
        let Quality { maximum_lod, soft_vegetation, .. } = scene.quality;
        let finder = Finder { shaders, maximum_lod, soft_vegetation, diagnostics: Vec::new() };
        Self { finder, techniques: FxHashMap::default(), by_address: FxHashMap::default(), error: None }
    }

    pub fn resolve(&mut self, material: &Arc<Material>) -> Arc<Resolved> {
        let address = Arc::as_ptr(material).addr();
        if let Some((resolved, _)) = self.by_address.get(&address) {
            return resolved.clone();
        }
        let technique = self.techniques.entry(material.shader.clone());
        let technique = technique.or_insert_with(|| Arc::new(self.finder.technique(&material.shader))).clone();
        let resolved = Arc::new(Resolved::new(self.by_address.len() as u32, material, technique));
        self.by_address.insert(address, (resolved.clone(), material.clone()));
        resolved
    }

    /// A material for one of the pipeline's own shaders.
    pub fn internal(&mut self, shader: &str, numbers: &[(&str, f32)]) -> Arc<Resolved> {
        let mut material = Material::new(shader, ShaderRef::Name(shader.into()));
        let number = |&(name, value): &(&str, f32)| (name.into(), Value::Numbers(vec![value.into()]));
        material.properties.extend(numbers.iter().map(number));
        self.resolve(&Arc::new(material))
    }

    /// Magenta.
    pub fn error(&mut self) -> Arc<Resolved> {
        let error = self.error.take().unwrap_or_else(|| self.internal(ERROR_SHADER, &[]));
        self.error.insert(error).clone()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.finder.diagnostics.push(diagnostic);
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.finder.diagnostics
    }
}
