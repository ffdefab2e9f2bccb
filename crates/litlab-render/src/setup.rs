//! A pass, compiled and laid out for one material and one set of keywords. Many draws share each of these.

use std::collections::BTreeMap;
use std::sync::Arc;

use litlab_compiler::{LightMode, Shows};
use litlab_frame::RenderState;
use litlab_ir::{Output, Program};
use litlab_source::Diagnostic;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::binding::layout::Layout;
use crate::binding::resolver::{Resolver, Usage};
use crate::binding::table::{Carries, Table};
use crate::keywords::Keywords;
use crate::material::{PassRef, Resolved, Values, misfit_properties};
use crate::plan::PassInfo;
use crate::state;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetupId(u32);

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
    pub supplies: Supplies,
    ids: FxHashMap<(u32, usize, Keywords, Usage), SetupId>,
    requests: Vec<Request>,
    /// One for each request that has been compiled; `None` where that failed.
    compiled: Vec<Option<Setup>>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Setups<'a> {
    pub fn new(world: &'a World<'a>, supplies: Supplies) -> Self {
        Self {
            world,
            supplies,
            ids: FxHashMap::default(),
            requests: Vec::new(),
            compiled: Vec::new(),
            diagnostics: Vec::new(),
        }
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
        let (first, world, supplies) = (self.compiled.len(), self.world, self.supplies);
        let pending = self.requests[first..].par_iter().enumerate().map(|(index, request)| {
            let mut diagnostics = Vec::new();
            (request.build(SetupId((first + index) as u32), world, supplies, &mut diagnostics), diagnostics)
        });
        for (setup, diagnostics) in pending.collect::<Vec<_>>() {
            self.compiled.push(setup);
            self.diagnostics.extend(diagnostics);
        }
    }

    /// `None` if it cannot be drawn, which has been reported, or is still to be compiled.
    pub fn get(&self, id: SetupId) -> Option<&Setup> {
        self.compiled.get(id.0 as usize)?.as_ref()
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
    fn build(
        &self,
        id: SetupId,
        world: &World,
        supplies: Supplies,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Setup> {
        let (PassRef { shader, pass, index, mode }, scene) = (self.pass.clone(), world.scene);
        let own = self.material.material.keywords.iter().map(String::as_str);
        let global = (self.keywords | supplies.keywords).names(supplies.keyword_names);
        let keywords: Vec<_> = global.filter(|keyword| pass.declares_global(keyword)).chain(own).collect();
        let variant = pass.variant(&keywords, world.mode);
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
        let mut resolver = Resolver { table: supplies.table, values, mode, usage: self.usage, diagnostics };
        let (layouts, sources) = program.stages().iter().map(|stage| resolver.layout(stage)).unzip();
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
