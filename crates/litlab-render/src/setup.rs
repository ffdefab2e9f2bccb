//! A pass, compiled and laid out for one material and one set of keywords. Many draws share each of these.

use std::collections::BTreeMap;
use std::sync::Arc;

use litlab_compiler::{LightMode, Shows, Variant};
use litlab_frame::RenderState;
use litlab_ir::{Output, Program};
use litlab_source::Diagnostic;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::binding::layout::Layout;
use crate::binding::resolver::{Resolver, Shareable, Usage};
use crate::binding::table::{Carries, Table};
use crate::keywords::Keywords;
use crate::material::{PassRef, Resolved, Values, misfit_properties};
use crate::plan::PassInfo;
use crate::state;
use crate::variants::{Choice, Variants};
use crate::world::World;

/// With their variants compiled, fewer setups than this are laid out sooner than another thread wakes.
const SETUPS_FOR_A_THREAD: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetupId(u32);

impl SetupId {
    /// They count from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Setup {
    pub id: SetupId,
    pub info: Arc<PassInfo>,
    pub program: Arc<Program>,
    pub state: RenderState,
    /// For each of the program's stages.
    pub layouts: Vec<Layout>,
}

struct Request {
    material: Arc<Resolved>,
    pass: PassRef,
    keywords: Keywords,
    usage: Usage,
}

/// What a pipeline gives to every program of a frame.
#[derive(Clone, Copy)]
pub struct Supplies {
    pub table: &'static Table,
    pub keyword_names: &'static [&'static str],
    /// Those that are on whatever is drawn.
    pub keywords: Keywords,
}

/// Collects what a frame needs, so that it can be compiled side by side.
pub struct Setups<'a> {
    world: &'a World<'a>,
    supplies: Supplies,
    variants: &'a Variants,
    ids: FxHashMap<(u32, usize, Keywords, Usage), SetupId>,
    requests: Vec<Request>,
    /// One for each request that has been compiled; `None` where that failed.
    compiled: Vec<Option<Setup>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Setups<'a> {
    pub fn new(world: &'a World<'a>, supplies: Supplies, variants: &'a Variants) -> Self {
        Self {
            world,
            supplies,
            variants,
            ids: FxHashMap::default(),
            requests: Vec::new(),
            compiled: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    /// For a frame of its own.
    pub fn empty_copy(&self) -> Self {
        Self::new(self.world, self.supplies, self.variants)
    }

    pub fn request(&mut self, material: &Arc<Resolved>, pass: &PassRef, keywords: Keywords) -> SetupId {
        self.add(material, pass, keywords, Usage::Draw)
    }

    /// For a pass that reads an earlier target as its `_MainTex`.
    pub fn request_blit(&mut self, material: &Arc<Resolved>, pass: &PassRef) -> SetupId {
        self.add(material, pass, Keywords::NONE, Usage::Blit)
    }

    /// For a pass that reads the picture so far as its `_BlitTexture`.
    pub fn request_full_screen(&mut self, material: &Arc<Resolved>, pass: &PassRef, keywords: Keywords) -> SetupId {
        self.add(material, pass, keywords, Usage::FullScreen)
    }

    pub fn request_sky(&mut self, material: &Arc<Resolved>, pass: &PassRef) -> SetupId {
        self.add(material, pass, Keywords::NONE, Usage::Sky)
    }

    fn add(&mut self, material: &Arc<Resolved>, pass: &PassRef, keywords: Keywords, usage: Usage) -> SetupId {
        *self.ids.entry((material.id, Arc::as_ptr(&pass.pass).addr(), keywords, usage)).or_insert_with(|| {
            self.requests.push(Request { material: material.clone(), pass: pass.clone(), keywords, usage });
            SetupId(self.requests.len() as u32 - 1)
        })
    }

    /// Compiles everything that has been requested so far.
    pub fn compile(&mut self) {
        let (first, &Self { world, supplies, variants, .. }) = (self.compiled.len(), &*self);
        let pending = &self.requests[first..];
        let known: Vec<_> = pending.iter().map(|request| variants.find(&request.choice(world, supplies))).collect();
        let fewest = if known.iter().all(Option::is_some) { SETUPS_FOR_A_THREAD } else { 1 };
        let known = known.into_par_iter().enumerate().with_min_len(fewest);
        let built = known.map_init(Shareable::default, |shareable, (index, known)| {
            let (request, id, mut diagnostics) = (&pending[index], SetupId((first + index) as u32), Vec::new());
            let variant = known.unwrap_or_else(|| variants.get(&request.choice(world, supplies)));
            (request.build(id, variant, world, supplies.table, shareable, &mut diagnostics), diagnostics)
        });
        for (setup, diagnostics) in built.collect::<Vec<_>>() {
            self.compiled.push(setup);
            self.diagnostics.extend(diagnostics);
        }
    }

    /// `None` if it cannot be drawn, which has been reported, or is still to be compiled.
    pub fn get(&self, id: SetupId) -> Option<&Setup> {
        self.compiled.get(id.index())?.as_ref()
    }

    pub fn any(&self, test: impl Fn(&Setup) -> bool) -> bool {
        self.compiled.iter().flatten().any(test)
    }

    /// Whether any that has been compiled reads such a built-in.
    pub fn read(&self, carries: Carries) -> bool {
        self.any(|setup| setup.reads(carries))
    }

    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        let mut by_material = BTreeMap::<u32, (&Resolved, Vec<Option<&Setup>>)>::new();
        for (Request { material, .. }, setup) in self.requests.iter().zip(&self.compiled) {
            by_material.entry(material.id).or_insert((material, Vec::new())).1.push(setup.as_ref());
        }
        for (material, setups) in by_material.into_values() {
            // What a pass that failed would have read is unknown.
            if let Some(setups) = setups.into_iter().collect::<Option<Vec<_>>>() {
                let read: Vec<_> = setups.into_iter().flat_map(Setup::names).collect();
                self.diagnostics.extend(misfit_properties(material, &read, self.world.scene.color_space));
            }
        }
        self.diagnostics
    }
}

impl Request {
    fn choice(&self, world: &World, supplies: Supplies) -> Choice<'_> {
        let (global, own) = (self.keywords | supplies.keywords, &self.material.material.keywords);
        Choice { pass: &self.pass.pass, mode: world.mode, global, names: supplies.keyword_names, own }
    }

    fn build(
        &self,
        id: SetupId,
        variant: Arc<Variant>,
        world: &World,
        table: &Table,
        shareable: &mut Shareable,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Setup> {
        let (PassRef { shader, pass, index, mode }, scene) = (self.pass.clone(), world.scene);
        diagnostics.extend(variant.diagnostics.iter().cloned());
        let program = variant.program.clone()?;

        let values = Values { material: &self.material, scene };
        let mut state = state::resolve(&pass, values, diagnostics)?;
        // On Direct3D 11, a shader's own mask takes its place.
        state.alpha_to_coverage &= program.fragment().output(Output::Coverage).is_none();
        let omissions = variant.omissions.iter().filter(|omission| match omission.shows {
            Shows::Always => true,
            Shows::WithMultisampling => scene.msaa > 1 && mode != LightMode::ShadowCaster,
            Shows::WithLateTests => {
                let writes = state.depth_write || state.stencil.is_some();
                (writes && program.fragment().drops_samples()) || program.fragment().output(Output::Depth).is_some()
            }
        });
        diagnostics.extend(omissions.map(|omission| omission.warning.clone()));
        let mut resolver = Resolver { table, values, mode, usage: self.usage, diagnostics };
        let (layouts, sources) = program.stages().iter().map(|stage| resolver.layout(stage, shareable)).unzip();
        let info = PassInfo { shader, pass, index, light_mode: mode, variant, sources };
        Some(Setup { id, info: Arc::new(info), program, state, layouts })
    }
}

impl Setup {
    pub fn reads(&self, carries: Carries) -> bool {
        self.layouts.iter().any(|layout| layout.reads(carries))
    }

    /// Of its uniforms and textures.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.program.stages().iter().flat_map(|stage| {
            let uniforms = stage.uniforms.iter().map(|uniform| uniform.name.as_str());
            uniforms.chain(stage.textures.iter().map(|slot| slot.texture.as_str()))
        })
    }
}
