//! Writes passes and draws into a frame, and shares uniforms and texture lists between draws where it can.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::ops::Range;

use glam::Vec4;
use litlab_frame::{
    Attachment, Bindings, Command, Cull, Draw, EngineError, Frame, Pass, Rect, RenderState, Sampler, Target, TargetId,
    TextureBinding, TextureSource,
};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::binding::{Environment, Inputs, Layout, Lighting, Viewpoint};
use crate::choices::CASTER_BIAS;
use crate::setup::{Setup, SetupId};
use crate::world::{Shape, World};
use crate::{DrawInfo, Purpose};

pub const MAX_DRAWS: usize = 1 << 21;
const MAX_UNIFORM_WORDS: usize = 1 << 27;

pub fn past_limit(what: &str, name: &str, limit: usize) -> EngineError {
    EngineError::Limit(format!("the frame needs more than {limit} {what} ({name})"))
}

/// One draw, apart from its pass.
pub struct Call<'a> {
    pub purpose: Purpose,
    pub shape: &'a Shape<'a>,
    pub lighting: Lighting<'a>,
    /// The viewport, unless given.
    pub scissor: Option<Rect>,
    /// Overrides the pass's culling.
    pub two_sided: bool,
}

impl<'a> Call<'a> {
    pub fn new(purpose: Purpose, shape: &'a Shape<'a>, lighting: Lighting<'a>) -> Self {
        Self { purpose, shape, lighting, scissor: None, two_sided: false }
    }
}

pub struct Recorder<'a> {
    world: &'a World<'a>,
    environment: Environment,
    frame: Frame,
    infos: Vec<DrawInfo>,
    /// Not yet among the frame's commands.
    pass: Option<Pass>,
    viewpoint: Viewpoint,
    published: FxHashMap<String, TextureBinding>,
    /// What a setup got under a light with a weight, since the viewpoint or a published target last changed.
    recent: FxHashMap<(SetupId, Option<u32>, u32), [Bindings; 2]>,
    /// Uniform blocks by the hash of their words.
    blocks: FxHashMap<u64, Range<u32>>,
    scratch: Vec<Vec4>,
}

impl<'a> Recorder<'a> {
    pub fn new(world: &'a World<'a>, environment: Environment) -> Self {
        Self {
            world,
            environment,
            frame: Frame::default(),
            infos: Vec::new(),
            pass: None,
            viewpoint: Viewpoint::filling(world.scene.size, world.view),
            published: FxHashMap::default(),
            recent: FxHashMap::default(),
            blocks: FxHashMap::default(),
            scratch: Vec::new(),
        }
    }

    pub fn add_target(&mut self, target: Target) -> TargetId {
        self.frame.add_target(target)
    }

    pub fn begin_pass(&mut self, color: Option<Attachment<[f32; 4]>>, depth: Option<Attachment<f32>>) {
        self.end_pass();
        self.pass = Some(Pass { color, depth, draws: Vec::new() });
    }

    /// Makes room for the next draws of the pass.
    pub fn reserve(&mut self, draws: usize) {
        self.pass.iter_mut().for_each(|pass| pass.draws.reserve(draws));
        self.infos.reserve(draws);
    }

    fn end_pass(&mut self) {
        let clears = |pass: &Pass| {
            pass.color.is_some_and(|color| color.clear.is_some())
                || pass.depth.is_some_and(|depth| depth.clear.is_some())
        };
        self.frame
            .commands
            .extend(self.pass.take().filter(|pass| clears(pass) || !pass.draws.is_empty()).map(Command::Pass));
    }

    /// Later draws go on into the attachments of the pass that this interrupts.
    pub fn copy(&mut self, from: TargetId, to: TargetId) {
        let resumed = self.pass.as_ref().map(|pass| Pass {
            color: pass.color.map(|color| Attachment { clear: None, ..color }),
            depth: pass.depth.map(|depth| Attachment { clear: None, ..depth }),
            draws: Vec::new(),
        });
        self.end_pass();
        self.frame.commands.push(Command::Copy { from, to });
        self.pass = resumed;
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        self.viewpoint = viewpoint;
        self.recent.clear();
    }

    /// Lets later draws read a target by this name.
    pub fn publish(&mut self, name: &str, target: TargetId, sampler: Sampler) {
        self.published.insert(name.into(), TextureBinding { source: TextureSource::Target(target), sampler });
        // Every object may grab, and clearing would take as long as the table once was.
        self.recent = FxHashMap::default();
    }

    pub fn draw(&mut self, setup: &Setup, call: &Call) -> Result<(), EngineError> {
        if self.infos.len() >= MAX_DRAWS {
            return Err(past_limit("draws", "MAX_DRAWS", MAX_DRAWS));
        }
        if self.frame.uniforms.len() > MAX_UNIFORM_WORDS {
            return Err(past_limit("words of uniforms", "MAX_UNIFORM_WORDS", MAX_UNIFORM_WORDS));
        }
        let Call { purpose, shape, lighting, .. } = *call;
        let (state, viewport) = (self.state(setup, call), self.viewpoint.viewport);
        let [vertex, fragment] = self.bindings(setup, call);
        let (program, geometry, indices) = (setup.program.clone(), shape.geometry.clone(), shape.indices.clone());
        let scissor = call.scissor.unwrap_or(viewport);
        let draw = Draw { program, geometry, indices, state, viewport, scissor, vertex, fragment };
        self.pass.get_or_insert_default().draws.push(draw);
        let (material, pass) = (shape.material.clone(), setup.info.clone());
        self.infos.push(DrawInfo { purpose, object: shape.object, material, pass, light: lighting.light });
        Ok(())
    }

    fn state(&self, setup: &Setup, call: &Call) -> RenderState {
        let mut state = setup.state;
        state.front_is_clockwise = self.viewpoint.view.is_flipped() == call.shape.placement.mirrored;
        if call.two_sided {
            state.cull = Cull::Off;
        }
        if self.viewpoint.shadow_bias.is_some() {
            state.slope_bias -= CASTER_BIAS;
            state.depth_bias = state.depth_bias.saturating_sub(CASTER_BIAS as i32);
        }
        state
    }

    fn bindings(&mut self, setup: &Setup, call: &Call) -> [Bindings; 2] {
        let Self { world, environment, viewpoint, published, frame, blocks, scratch, .. } = self;
        let Frame { targets, uniforms, textures, .. } = frame;
        let (placement, lighting) = (&call.shape.placement, call.lighting);
        let inputs =
            Inputs { world, environment, viewpoint, placement, lighting, targets, published, probe: OnceCell::new() };
        let mut block = |layout: &Layout| {
            let start = uniforms.len();
            layout.append_uniforms(&inputs, scratch, uniforms);
            share_last_block(uniforms, start, blocks)
        };
        let key = (setup.id, lighting.light, lighting.weight.to_bits());
        let mut bindings = self
            .recent
            .entry(key)
            .or_insert_with(|| {
                setup.layouts.each_ref().map(|layout| {
                    let start = textures.len() as u32;
                    textures.extend(layout.textures(&inputs));
                    let uniforms = if layout.depends_on_object { 0..0 } else { block(layout) };
                    Bindings { uniforms, textures: start..textures.len() as u32 }
                })
            })
            .clone();
        for (bindings, layout) in bindings.iter_mut().zip(&setup.layouts).filter(|(_, layout)| layout.depends_on_object)
        {
            bindings.uniforms = block(layout);
        }
        bindings
    }

    pub fn finish(mut self) -> (Frame, Vec<DrawInfo>) {
        self.end_pass();
        (self.frame, self.infos)
    }
}

/// Takes the block from `start` on away again if an equal one stands earlier.
fn share_last_block(words: &mut Vec<u32>, start: usize, blocks: &mut FxHashMap<u64, Range<u32>>) -> Range<u32> {
    let (earlier, block) = words.split_at(start);
    let new = start as u32..words.len() as u32;
    let known = blocks.entry(FxBuildHasher.hash_one(block)).or_insert(new.clone()).clone();
    if earlier.get(known.start as usize..known.end as usize) != Some(block) {
        return new;
    }
    words.truncate(start);
    known
}

pub fn cleared<Clear>(target: TargetId, face: u8, clear: Clear) -> Option<Attachment<Clear>> {
    Some(Attachment { target, face, clear: Some(clear) })
}
