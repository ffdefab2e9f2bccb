//! The shaders of a scene, each with all of its passes compiled for the keywords that the scene gives them.

use std::sync::Arc;

use litlab_compiler::{Mode, Shader, Variant};
use litlab_render::{DrawInfo, Materials, PassRef, Step};
use litlab_scene::{Material, ShaderRef};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Capture;
use crate::{Code, Diagnostic, Renderer, Severity};

/// One shader of a scene.
pub struct Listing {
    /// It has no passes here if it has errors.
    pub shader: Arc<Shader>,
    /// Those that use it, in the scene's order. There is at least one.
    pub materials: Vec<Arc<Material>>,
    /// Of the SubShader that is drawn, which may be a fallback's.
    pub passes: Vec<ListedPass>,
    /// The `ShadowCaster` pass that a fallback lends.
    pub lent_pass: Option<ListedPass>,
    /// Some of these are the frame's as well.
    pub diagnostics: Vec<Diagnostic>,
}

/// A pass with its variants.
pub struct ListedPass {
    /// What it does.
    pub step: Step,
    /// Counted from 0, as in Unity.
    pub index: usize,
    /// Those that the frame draws, in order; or else the one that the material's keywords choose. A grab has none.
    pub variants: Vec<Arc<Variant>>,
    /// Whether the frame draws with it.
    pub is_drawn: bool,
}

impl Capture {
    /// The shaders of the objects, the sky, the effects and the features. One that cannot be found is among the diagnostics instead.
    pub fn listings(&self, renderer: &Renderer) -> Vec<Listing> {
        let mut draws = FxHashMap::<&ShaderRef, Vec<&DrawInfo>>::default();
        self.plan.draws.iter().for_each(|draw| draws.entry(&draw.material.shader).or_default().push(draw));
        let list = |materials: Vec<Arc<Material>>| {
            let reference = &materials[0].shader;
            let (shader, draws) = (self.shader(reference)?, draws.get(reference).map_or(&[][..], Vec::as_slice));
            Some(self.listing(shader, materials, draws))
        };
        renderer.workers().run(|| self.materials_by_shader().into_par_iter().filter_map(list).collect())
    }

    fn materials_by_shader(&self) -> Vec<Vec<Arc<Material>>> {
        let (mut groups, mut places, mut seen) = (Vec::new(), FxHashMap::default(), FxHashSet::default());
        for material in self.data().materials() {
            let place = *places.entry(&material.shader).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Vec::new());
            }
            if seen.insert(Arc::as_ptr(material)) {
                groups[place].push(material.clone());
            }
        }
        groups
    }

    fn listing(&self, shader: Arc<Shader>, materials: Vec<Arc<Material>>, draws: &[&DrawInfo]) -> Listing {
        let mut resolver = Materials::new(&*self.scene.project, self.data());
        let resolved = resolver.resolve(&materials[0]);
        let mut diagnostics = resolver.into_diagnostics();
        let keywords: Vec<_> = resolved.material.keywords.iter().cloned().collect();
        let mode = litlab_render::mode_of(self.data());
        let list = |index, step| ListedPass::new(index, step, draws, &keywords, mode);
        let steps = resolved.steps().par_iter().enumerate();
        let passes: Vec<_> = steps.map(|(index, step)| list(index, step.clone())).collect();
        let lent =
            resolved.caster().filter(|caster| resolved.passes().all(|own| !Arc::ptr_eq(&own.pass, &caster.pass)));
        let lent_pass = lent.map(|caster| list(caster.index, Step::Draw(caster.clone())));
        for pass in passes.iter().chain(&lent_pass).filter(|pass| !pass.is_drawn) {
            let found = pass.variants.iter().flat_map(|variant| &variant.diagnostics).cloned();
            // What litlab lacks is an error only where a picture needs it, and then the frame says so.
            diagnostics.extend(found.map(|found| match found.code {
                Code::Unsupported if found.is_error() => Diagnostic { severity: Severity::Warning, ..found },
                _ => found,
            }));
        }
        Listing { shader, materials, passes, lent_pass, diagnostics }
    }
}

impl ListedPass {
    fn new(index: usize, step: Step, draws: &[&DrawInfo], keywords: &[String], mode: Mode) -> Self {
        let Step::Draw(PassRef { pass, .. }) = &step else {
            return Self { step, index, variants: Vec::new(), is_drawn: false };
        };
        let mut seen = FxHashSet::default();
        let drawn = draws.iter().filter(|draw| Arc::ptr_eq(&draw.pass.pass, pass)).map(|draw| &draw.pass.variant);
        let mut variants: Vec<_> = drawn.filter(|variant| seen.insert(Arc::as_ptr(variant))).cloned().collect();
        let is_drawn = !variants.is_empty();
        if !is_drawn {
            variants.push(pass.variant(keywords, mode));
        }
        Self { step, index, variants, is_drawn }
    }
}
