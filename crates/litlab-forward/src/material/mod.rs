//! Materials joined with their shaders: the passes, keywords, queue and values of each.

mod check;
mod inspector;
mod technique;
mod values;

use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_scene::{Material, Scene, ShaderRef, Value};
use litlab_source::Diagnostic;
use rustc_hash::FxHashMap;

pub use self::check::misfit_properties;
use self::technique::{Finder, Technique};
pub use self::technique::{LAST_OPAQUE_QUEUE, LightMode, PassRef, Step};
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
    /// As the scene has it.
    original: Arc<Material>,
    pub queue: i32,
    pub light_path: LightPath,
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
        Self { id, material, original: original.clone(), queue, light_path, technique }
    }

    pub fn shader(&self) -> Option<&Shader> {
        self.technique.shader.as_deref()
    }

    pub fn is_broken(&self) -> bool {
        self.technique.broken
    }

    pub fn render_type(&self) -> Option<&str> {
        inspector::render_type(&self.material, self.shader()?).or(self.technique.tags.get("RenderType"))
    }

    /// Every pass, whatever its light mode.
    pub fn passes(&self) -> impl Iterator<Item = &PassRef> {
        self.technique.steps.iter().filter_map(Step::pass)
    }

    /// What the camera runs for an object with this material.
    pub fn camera_steps(&self) -> impl Iterator<Item = &Step> {
        self.technique.steps.iter().filter(|step| {
            let drawn = match step.mode() {
                LightMode::Always | LightMode::ForwardBase | LightMode::ForwardAdd => true,
                LightMode::Vertex => self.light_path == LightPath::VertexLit,
                LightMode::ShadowCaster | LightMode::Other => false,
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
    /// Only materials that `all` keeps alive, so that no address is used twice.
    by_address: FxHashMap<usize, usize>,
    all: Vec<Arc<Resolved>>,
    error: Option<Arc<Resolved>>,
}

impl<'a> Materials<'a> {
    pub fn new(shaders: &'a dyn Shaders, scene: &Scene) -> Self {
        let finder = Finder { shaders, maximum_lod: scene.quality.maximum_lod, diagnostics: Vec::new() };
        Self {
            finder,
            techniques: FxHashMap::default(),
            by_address: FxHashMap::default(),
            all: Vec::new(),
            error: None,
        }
    }

    pub fn resolve(&mut self, material: &Arc<Material>) -> Arc<Resolved> {
        let address = Arc::as_ptr(material).addr();
        let known = self.by_address.get(&address).map(|&index| &self.all[index]);
        // A scene file gives every object a material of its own, and long runs of them are alike.
        if let Some(resolved) = known.or_else(|| self.all.last().filter(|last| look_alike(&last.original, material))) {
            return resolved.clone();
        }
        let technique = self.techniques.entry(material.shader.clone());
        let technique = technique.or_insert_with(|| Arc::new(self.finder.technique(&material.shader))).clone();
        let resolved = Arc::new(Resolved::new(self.all.len() as u32, material, technique));
        self.by_address.insert(address, self.all.len());
        self.all.push(resolved.clone());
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

fn look_alike(a: &Material, b: &Material) -> bool {
    let same_value = |a: &Value, b: &Value| match (a, b) {
        (Value::Numbers(a), Value::Numbers(b)) => a == b,
        (Value::Texture { texture: a, tiling, offset }, Value::Texture { texture: b, tiling: t, offset: o }) => {
            let key = |texture: &litlab_scene::Texture| (Arc::as_ptr(&texture.data), texture.sampler, texture.srgb);
            a.as_ref().map(key) == b.as_ref().map(key) && (tiling, offset) == (t, o)
        }
        _ => false,
    };
    (&a.shader, &a.keywords, a.keywords_are_final, a.queue) == (&b.shader, &b.keywords, b.keywords_are_final, b.queue)
        && (&a.disabled_passes, &a.edited_properties) == (&b.disabled_passes, &b.edited_properties)
        && a.properties.len() == b.properties.len()
        && a.properties.iter().zip(&b.properties).all(|(a, b)| a.0 == b.0 && same_value(a.1, b.1))
}
