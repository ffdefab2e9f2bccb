//! A stage that draws objects: the opaque ones, the transparent ones, or those of a Render Objects feature.

use std::sync::Arc;

use glam::Mat4;
use litlab_compiler::{LightMode, Pass};
use litlab_frame::{Compare, EngineError, Stencil, StencilFace};
use litlab_scene::{Camera, CameraOverride, Material, Projection, RenderObjects, Replacement, StencilOverride};
use rustc_hash::FxHashMap;

use crate::binding::inputs::Lighting;
use crate::binding::table::Carries;
use crate::keywords::{Keywords, of_lightmap};
use crate::lights::mask_has;
use crate::material::Resolved;
use crate::plan::Purpose;
use crate::record::{Call, MAX_DRAWS, Recorder, past_limit};
use crate::setup::{SetupId, Setups};
use crate::state::Overrides;
use crate::urp::ranking::Ranked;
use crate::view::{Frustum, View, Viewpoint};
use crate::workshop::Workshop;
use crate::world::{Part, Shape, World};

/// One pass on one part.
pub struct Draw<'a> {
    pub part: &'a Part<'a>,
    /// The part's own, unless the stage replaces it.
    material: Arc<Resolved>,
    /// `None` is magenta.
    pass: Option<(Arc<Pass>, SetupId)>,
}

impl Draw<'_> {
    pub fn pass(&self) -> Option<&Pass> {
        self.pass.as_ref().map(|(pass, _)| &**pass)
    }

    pub fn reads(&self, setups: &Setups, carries: Carries) -> bool {
        self.pass.as_ref().and_then(|&(_, setup)| setups.get(setup)).is_some_and(|setup| setup.reads(carries))
    }
}

pub struct ObjectStage<'a> {
    pub draws: Vec<Draw<'a>>,
    viewpoint: Viewpoint,
    overrides: Overrides,
}

impl<'a> ObjectStage<'a> {
    /// One of the renderer's own two. `parts` are the visible ones, in the order in which they are drawn.
    pub fn request(
        shop: &mut Workshop,
        parts: &[&'a Part<'a>],
        opaque: bool,
        keywords: Keywords,
    ) -> Result<Self, EngineError> {
        let (world, layers) = (shop.world, shop.world.scene.urp.layers(opaque));
        let mut stage = Self::empty(world, world.view);
        stage.viewpoint.draws_opaque = opaque;
        stage.overrides.depth = (opaque && is_primed(world)).then_some((Compare::Equal, false));
        for part in chosen(parts, opaque, layers) {
            stage.add(shop, part, &LightMode::URP_FORWARD.map(LightMode::name), None, keywords)?;
        }
        // Shaders for the Built-in pipeline are painted over afterwards.
        let mut rejections = FxHashMap::default();
        for part in chosen(parts, opaque, layers) {
            let reject = || part.material.rejection().map(|why| shop.materials.report(why)).is_some();
            if *rejections.entry(part.material.id).or_insert_with(reject) {
                stage.draws.push(Draw { part, material: part.material.clone(), pass: None });
            }
        }
        Ok(stage)
    }

    pub fn request_feature(
        shop: &mut Workshop,
        parts: &[&'a Part<'a>],
        feature: &RenderObjects,
        keywords: Keywords,
    ) -> Result<Self, EngineError> {
        let world = shop.world;
        let mut stage = Self::empty(world, feature.camera.map_or(world.view, |camera| view_of(camera, world)));
        (stage.overrides.depth, stage.overrides.stencil) = (feature.depth, feature.stencil.map(stencil_of));
        let mut modes: Vec<_> = feature.light_modes.iter().map(String::as_str).collect();
        if modes.is_empty() {
            modes.extend(LightMode::URP_FORWARD.map(LightMode::name));
        }
        let mut replaced = FxHashMap::default();
        for part in chosen(parts, !feature.transparent, feature.layers) {
            let replacement = feature.replacement.as_ref().map(|replacement| match replacement {
                Replacement::Material(material, pass) => (shop.materials.resolve(material), *pass),
                Replacement::Shader(shader, pass) => {
                    let new =
                        || Arc::new(Material { shader: shader.clone(), ..Material::clone(&part.material.material) });
                    (shop.materials.resolve(replaced.entry(part.material.id).or_insert_with(new)), *pass)
                }
            });
            stage.add(shop, part, &modes, replacement, keywords)?;
        }
        Ok(stage)
    }

    fn empty(world: &World, view: View) -> Self {
        let overrides = Overrides { keeps_alpha: !has_alpha(world), ..Overrides::default() };
        Self { draws: Vec::new(), viewpoint: Viewpoint::filling(world.scene.size, view), overrides }
    }

    /// The part's first pass of each mode, or a replacement's pass of that number once for each of them.
    fn add(
        &mut self,
        shop: &mut Workshop,
        part: &'a Part<'a>,
        modes: &[&str],
        replacement: Option<(Arc<Resolved>, usize)>,
        keywords: Keywords,
    ) -> Result<(), EngineError> {
        if part.material.is_broken() {
            self.draws.push(Draw { part, material: part.material.clone(), pass: None });
        }
        let keywords = keywords | of_lightmap(shop.world.scene.baked.lightmap(part.object.baked_light));
        for own in modes.iter().filter_map(|mode| part.material.first_pass(mode)) {
            let (material, pass) = match &replacement {
                Some((material, index)) => (material, shop.materials.pass_numbered(material, *index)),
                None => (&part.material, Some(own)),
            };
            let pass = pass.map(|pass| (pass.pass.clone(), shop.setups.request(material, pass, keywords)));
            self.draws.push(Draw { part, material: material.clone(), pass });
        }
        if self.draws.len() > MAX_DRAWS { Err(past_limit("draws", "MAX_DRAWS", MAX_DRAWS)) } else { Ok(()) }
    }

    /// Into the pass that is open.
    pub fn record(
        &self,
        shop: &mut Workshop,
        recorder: &mut Recorder,
        ranked: &Ranked,
        purpose: Purpose,
    ) -> Result<(), EngineError> {
        recorder.look_from(self.viewpoint);
        recorder.reserve(self.draws.len());
        for draws in self.draws.chunk_by(|a, b| std::ptr::eq(a.part, b.part) && a.pass.is_some() == b.pass.is_some()) {
            let Draw { part, material, pass } = &draws[0];
            let shape = Shape { material: &material.material, ..part.shape.clone() };
            let setups = || draws.iter().filter_map(|draw| draw.pass.as_ref()).map(|&(_, setup)| setup);
            if pass.is_none() || !shop.all_compiled(setups()) {
                shop.draw_magenta(recorder, &shape)?;
                continue;
            }
            let call = Call::new(purpose, &shape, Lighting::of(recorder.inputs().lights.main));
            let call = Call { uses: ranked.uses(part), overrides: Some(&self.overrides), ..call };
            setups().try_for_each(|setup| shop.draw(recorder, setup, &call))?;
        }
        Ok(())
    }
}

pub fn chosen<'a, 'p>(parts: &'p [&'a Part<'a>], opaque: bool, layers: u32) -> impl Iterator<Item = &'a Part<'a>> + 'p {
    parts.iter().copied().filter(move |part| part.is_opaque() == opaque && mask_has(layers, part.object.layer))
}

/// Whether opaque objects find their depth drawn already. URP leaves that out under multisampling.
pub fn is_primed(world: &World) -> bool {
    world.scene.urp.depth_priming && world.scene.msaa == 1
}

/// Whether the camera's target has alpha in Unity.
pub fn has_alpha(world: &World) -> bool {
    !world.scene.camera.hdr || world.scene.urp.hdr_alpha
}

fn view_of(camera: CameraOverride, World { scene, .. }: &World) -> View {
    let projection = Projection::Perspective { fov: camera.fov };
    let view = Frustum::of_camera(&Camera { projection, ..scene.camera.clone() }, scene.size).view();
    let world_to_view = Mat4::from_translation(camera.offset) * view.world_to_view;
    let view_to_world = view.view_to_world * Mat4::from_translation(-camera.offset);
    View { world_to_view, view_to_world, world_to_clip: view.projection * world_to_view, ..view }
}

fn stencil_of(StencilOverride { reference, compare, pass, fail, depth_fail }: StencilOverride) -> Stencil {
    let face = StencilFace { compare, pass, fail, depth_fail };
    Stencil { reference, read_mask: u8::MAX, write_mask: u8::MAX, front: face, back: face }
}
