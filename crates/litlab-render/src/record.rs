//! Writes passes and draws into a frame.

use std::cell::OnceCell;

use litlab_frame::{
    Attachment, Bindings, Command, Cull, Draw, EngineError, Frame, Pass, Rect, RenderState, Sampler, Target, TargetId,
    TextureBinding, TextureSource,
};
use rustc_hash::FxHashMap;

use crate::binder::{Binder, Pools};
use crate::binding::inputs::{FrameInputs, LightInputs, Lighting, ObjectInputs};
use crate::lights::LightUse;
use crate::plan::{DrawInfo, Purpose};
use crate::setup::Setup;
use crate::state::Overrides;
use crate::view::Viewpoint;
use crate::world::Shape;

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
    /// The roles of all lights on the object.
    pub uses: &'a [LightUse],
    /// The viewport, unless given.
    pub scissor: Option<Rect>,
    /// Overrides the pass's culling.
    pub two_sided: bool,
    pub overrides: Option<&'a Overrides>,
    pub bundle: Option<u32>,
}

impl<'a> Call<'a> {
    pub fn new(purpose: Purpose, shape: &'a Shape<'a>, lighting: Lighting<'a>) -> Self {
        Self { purpose, shape, lighting, uses: &[], scissor: None, two_sided: false, overrides: None, bundle: None }
    }

    /// Makes a pass's state this draw's.
    fn adjust(&self, state: &mut RenderState, viewpoint: &Viewpoint) {
        state.front_is_clockwise = viewpoint.view.is_flipped() == self.shape.placement.mirrored;
        if self.two_sided {
            state.cull = Cull::Off;
        }
        let [slopes, units] = viewpoint.raster_bias;
        state.slope_bias -= slopes;
        state.depth_bias = state.depth_bias.saturating_sub(units as i32);
        if let Some(overrides) = self.overrides {
            overrides.apply(state);
        }
    }
}

pub struct Recorder<'a> {
    inputs: FrameInputs<'a>,
    frame: Frame,
    infos: Vec<DrawInfo>,
    /// Not yet among the frame's commands.
    pass: Option<Pass>,
    viewpoint: Viewpoint,
    published: FxHashMap<String, TextureBinding>,
    binder: Binder,
}

impl<'a> Recorder<'a> {
    pub fn new(inputs: FrameInputs<'a>) -> Self {
        Self {
            frame: Frame::default(),
            infos: Vec::new(),
            pass: None,
            viewpoint: Viewpoint::filling(inputs.size, inputs.world.view),
            published: FxHashMap::default(),
            binder: Binder::default(),
            inputs,
        }
    }

    pub fn inputs(&self) -> &FrameInputs<'a> {
        &self.inputs
    }

    pub fn add_target(&mut self, target: Target) -> TargetId {
        self.frame.add_target(target)
    }

    pub fn target(&self, id: TargetId) -> &Target {
        self.frame.target(id)
    }

    /// A colour target itself if it has one sample, and else a copy that has.
    pub fn resolved(&mut self, color: TargetId) -> TargetId {
        if self.target(color).samples == 1 {
            return color;
        }
        let copy = self.add_target(Target { name: "resolved camera".into(), samples: 1, ..self.target(color).clone() });
        self.copy(color, copy);
        copy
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
        self.binder.forget_lights();
    }

    /// Lets later draws read a target by this name.
    pub fn publish(&mut self, name: &str, target: TargetId, sampler: Sampler) {
        self.published.insert(name.into(), TextureBinding { source: TextureSource::Target(target), sampler });
        self.binder.forget_lights();
    }

    pub fn draw(&mut self, setup: &Setup, call: &Call) -> Result<(), EngineError> {
        if self.infos.len() >= MAX_DRAWS {
            return Err(past_limit("draws", "MAX_DRAWS", MAX_DRAWS));
        }
        if self.frame.uniforms.len() > MAX_UNIFORM_WORDS {
            return Err(past_limit("words of uniforms", "MAX_UNIFORM_WORDS", MAX_UNIFORM_WORDS));
        }
        let Call { purpose, shape, lighting, bundle, .. } = *call;
        let (viewport, indices) = (self.viewpoint.viewport, shape.indices.clone());
        let (vertex, further, fragment) = self.bindings(setup, call);
        let (program, geometry) = (setup.program.clone(), shape.geometry.clone());
        let (material, pass) = (shape.material.clone(), setup.info.clone());
        let (state, scissor) = (setup.state, call.scissor.unwrap_or(viewport));
        let draw = Draw { program, geometry, indices, state, viewport, scissor, vertex, further, fragment, bundle };
        // Changed where it lies, the state is copied whole instead of field by field.
        call.adjust(&mut self.pass.get_or_insert_default().draws.push_mut(draw).state, &self.viewpoint);
        self.infos.push(DrawInfo { purpose, object: shape.object, material, pass, light: lighting.light });
        Ok(())
    }

    fn bindings(&mut self, setup: &Setup, call: &Call) -> (Bindings, Vec<Bindings>, Bindings) {
        let Frame { targets, uniforms, textures, .. } = &mut self.frame;
        let Call { shape, lighting, uses, .. } = call;
        let (frame, viewpoint, published) = (&self.inputs, &self.viewpoint, &self.published);
        let light = LightInputs { frame, viewpoint, lighting, targets, published };
        let inputs = ObjectInputs { light, shape, uses, probe: OnceCell::new() };
        self.binder.bind(setup, &inputs, Pools { uniforms, textures })
    }

    pub fn finish(mut self) -> (Frame, Vec<DrawInfo>) {
        self.end_pass();
        (self.frame, self.infos)
    }
}

pub fn cleared<Clear>(target: TargetId, face: u8, clear: Clear) -> Option<Attachment<Clear>> {
    Some(Attachment { target, face, clear: Some(clear) })
}

/// Goes on with what a target holds.
pub fn kept<Clear>(target: TargetId) -> Option<Attachment<Clear>> {
    Some(Attachment { target, face: 0, clear: None })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::sync::{Arc, LazyLock};

    use glam::Vec4;
    use litlab_compiler::{Compiler, Mode, Shader};
    use litlab_files::Memory;
    use litlab_frame::Dimension;
    use litlab_scene::{Assets, ColorSpace, Loader, NoUnityFiles, ShaderRef};
    use litlab_source::{Diagnostic, Origin, SourceFile};

    use super::*;
    use crate::binding::inputs::Environment;
    use crate::binding::table::{Builtin, Function, StandIn, Table, texture, uniform};
    use crate::keywords::Keywords;
    use crate::material::{Materials, Shaders};
    use crate::setup::{Setups, Supplies};
    use crate::stock::{self, Solid};
    use crate::world::World;

    const SHADER: &str = r#"Shader "Test" { SubShader { Pass { CGPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        float4 _PerFrame, _PerLight, _PerObject_TexelSize; sampler2D _PerObject;
        float4 vert() : SV_POSITION { return _PerFrame + _PerObject_TexelSize; }
        float4 frag() : SV_Target { return _PerLight + tex2D(_PerObject, 0); }
        ENDCG } } }"#;

    static CALLS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

    /// Each uniform holds how often its function has run. Only the second object has a texture, which is 256 wide.
    static ROWS: [Builtin; 3] = [
        uniform("_PerFrame", Function::Frame(|_| count(&CALLS[0]).into())),
        uniform("_PerLight", Function::Light(|_| count(&CALLS[1]).into())),
        texture("_PerObject", Function::Object(ramp), StandIn::neutral(Solid::White)),
    ];
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(&ROWS));

    fn count(calls: &AtomicU32) -> Vec4 {
        Vec4::splat(calls.fetch_add(1, Ordering::Relaxed) as f32 + 1.0)
    }

    fn ramp(inputs: &ObjectInputs) -> Option<TextureBinding> {
        (inputs.shape.object == Some(1)).then(|| stock::named("grayscaleRamp", Dimension::D2, ColorSpace::Gamma))
    }

    impl Shaders for Arc<Shader> {
        fn find(&self, _: &ShaderRef) -> Result<Arc<Shader>, Diagnostic> {
            Ok(self.clone())
        }
    }

    #[test]
    fn each_value_is_made_as_often_as_its_rate_says() {
        let (files, file) = (Arc::new(Memory::default()), |text| SourceFile::new("test", Origin::User, text));
        let shader = Compiler::new(files.clone(), Default::default()).load(&file(SHADER));
        let scene = file("objects = [{}, {}, {}]\nlights = [{}, {}]");
        let scene = Loader::new(&mut Assets::new(files), &mut NoUnityFiles).scene_text(&scene).unwrap();
        let world = World::new(&scene, Mode::default(), |_| None, &mut Vec::new());
        let parts = world.parts(&mut Materials::new(&shader, &scene));
        let supplies = Supplies { table: &TABLE, keyword_names: &[], keywords: Keywords::NONE };
        let variants = Default::default();
        let mut setups = Setups::new(&world, supplies, &variants);
        let id = setups.request(&parts[0].material, parts[0].material.passes().next().unwrap(), Keywords::NONE);
        setups.compile();

        let mut recorder = Recorder::new(FrameInputs::of_camera(&world, Environment::default()));
        for (part, light) in parts.iter().flat_map(|part| [(part, 0), (part, 1)]) {
            let call = Call::new(Purpose::Object, &part.shape, Lighting::of(Some(light)));
            recorder.draw(setups.get(id).unwrap(), &call).unwrap();
        }
        let (frame, _) = recorder.finish();
        let found = frame.draws().map(|(_, draw)| {
            let z_of = |stage: &litlab_ir::Stage, bindings, name| {
                let uniform = stage.uniforms.iter().find(|uniform| uniform.name == name).unwrap();
                f32::from_bits(frame.uniforms_of(bindings)[uniform.offset as usize + 2]) as u32
            };
            let TextureSource::Texture { texture, .. } = &frame.textures_of(&draw.fragment)[0].source else { panic!() };
            let [of_frame, width] =
                ["_PerFrame", "_PerObject_TexelSize"].map(|name| z_of(draw.program.vertex(), &draw.vertex, name));
            [of_frame, z_of(draw.program.fragment(), &draw.fragment, "_PerLight"), width, texture.size[0]]
        });
        let expected = [[1, 1, 0, 1], [1, 2, 0, 1], [1, 1, 256, 256], [1, 2, 256, 256], [1, 1, 0, 1], [1, 2, 0, 1]];
        assert_eq!(found.collect::<Vec<_>>(), expected);
    }
}
