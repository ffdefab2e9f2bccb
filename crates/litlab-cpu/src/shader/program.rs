//! The stages of a program in translated form, and the cache of them.

use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock, Weak};

use litlab_frame::{Draw, EngineError};
use litlab_ir::{
    Input, Inst, Interpolation, Output, Program, Sample, SampleMode, Stage, StageKind, Statement, Type, Value,
};
use rustc_hash::FxHashMap;

use super::taps::LEAST_TAPS;
use super::translate::{Settings, translate};
use super::{Code, Origin};
use crate::simd::Level;

/// A stage before the fragment stage.
pub struct StageCode {
    pub kind: StageKind,
    pub code: Code,
    pub inputs: Vec<Input>,
    /// Whether its outputs start with the position of one vertex.
    pub has_position: bool,
    /// Whether it runs the meter.
    pub counted: bool,
}

impl StageCode {
    fn new(stage: &Stage, outputs: &[Option<Value>], settings: Settings) -> Result<Self, EngineError> {
        let inputs = inputs_besides_varyings(stage);
        let has_position = stage.kind != StageKind::Geometry && stage.output(Output::Position(0)).is_some();
        Ok(Self {
            kind: stage.kind,
            code: translate(stage, &inputs, outputs, settings)?,
            inputs,
            has_position,
            counted: settings.counted,
        })
    }

    /// Each stage before a program's fragment stage, with its outputs as they stand.
    fn all(program: &Program, settings: Settings) -> Result<Vec<Self>, EngineError> {
        let stages = program.stages().iter().filter(|stage| stage.kind != StageKind::Fragment);
        let outputs = |stage: &Stage| stage.outputs.iter().map(|&(_, value)| Some(value)).collect::<Vec<_>>();
        stages.map(|stage| Self::new(stage, &outputs(stage), settings)).collect()
    }
}

/// A plain program.
pub struct Shader {
    /// Its outputs are the position and then the varyings.
    pub vertex: StageCode,
    /// Its inputs are the varyings and then `system_inputs`. Its outputs are the colour, depth and coverage.
    pub fragment: Code,
    pub system_inputs: Vec<Input>,
    /// The varyings are ordered by interpolation: this many perspective-correct, then linear, then flat.
    pub perspective: usize,
    pub linear: usize,
    pub varyings: usize,
    /// Each of those varyings' index in the program.
    order: Vec<u32>,
    pub discards: bool,
    pub writes_depth: bool,
    pub writes_coverage: bool,
    /// The register that gets each lane's coverage.
    pub coverage_input: Option<usize>,
    pub takes_derivatives: bool,
    /// The fragment stage's texture slots that choose a mip level from derivatives.
    pub implicit_slots: Vec<usize>,
    /// Those that each pixel compares with many times over.
    pub filtered_shadow_slots: Vec<usize>,
    pub has_loops: bool,
    /// The values of the vertex stage's outputs, and what they are made from.
    vertex_outputs: Vec<Option<Value>>,
    origins: OnceLock<Vec<Option<Origin>>>,
    /// Whether both stages run the meter.
    pub counted: bool,
}

impl Shader {
    pub const ALPHA_OUTPUT: usize = 3;
    pub const DEPTH_OUTPUT: usize = 4;
    pub const COVERAGE_OUTPUT: usize = 5;

    fn new(program: &Program, settings: Settings) -> Result<Self, EngineError> {
        let (vertex, fragment) = (program.vertex(), program.fragment());
        let with = |wanted: Interpolation| {
            let modes = program
                .varyings()
                .iter()
                .map(|v| if v.ty == Type::Float { v.interpolation } else { Interpolation::Flat });
            (0_u32..).zip(modes).filter(move |&(_, mode)| mode == wanted).map(|(index, _)| index)
        };
        let modes = [Interpolation::Perspective, Interpolation::Linear, Interpolation::Flat];
        let order: Vec<_> = modes.into_iter().flat_map(with).collect();

        let vertex_outputs = (0..4).map(Output::Position).chain(order.iter().map(|&index| Output::Varying(index)));
        let vertex_outputs: Vec<_> = vertex_outputs.map(|output| vertex.output(output)).collect();
        let system_inputs = inputs_besides_varyings(fragment);
        let inputs: Vec<_> = order.iter().map(|&index| Input::Varying(index)).chain(system_inputs.clone()).collect();
        let outputs = (0..4).map(Output::Color).chain([Output::Depth, Output::Coverage]);
        let outputs: Vec<_> = outputs.map(|output| fragment.output(output)).collect();

        let mut has_loops = false;
        for stage in [vertex, fragment] {
            stage.walk(&mut |statement| has_loops |= matches!(statement, Statement::Loop { .. }));
        }

        Ok(Self {
            vertex: StageCode::new(vertex, &vertex_outputs, settings)?,
            fragment: translate(fragment, &inputs, &outputs, settings)?,
            system_inputs,
            perspective: with(Interpolation::Perspective).count(),
            linear: with(Interpolation::Linear).count(),
            varyings: order.len(),
            order,
            discards: fragment.discards(),
            writes_coverage: outputs[Self::COVERAGE_OUTPUT].is_some(),
            coverage_input: inputs.iter().position(|&input| input == Input::Coverage),
            writes_depth: outputs[Self::DEPTH_OUTPUT].is_some(),
            takes_derivatives: fragment.insts.iter().any(|inst| matches!(inst, Inst::Derivative(..))),
            implicit_slots: slots_with(fragment, 1, |it| matches!(it.mode, SampleMode::Implicit | SampleMode::Bias(_))),
            filtered_shadow_slots: slots_with(fragment, LEAST_TAPS, |sample| sample.reference.is_some()),
            has_loops,
            vertex_outputs,
            origins: OnceLock::new(),
            counted: settings.counted,
        })
    }

    /// One for each output of the vertex stage. The program is the one that this was made from.
    pub fn origins(&self, program: &Program) -> &[Option<Origin>] {
        self.origins.get_or_init(|| Origin::of_each(program.vertex(), &self.vertex_outputs))
    }

    /// Picks the varyings out of the fragment stage's inputs.
    pub fn in_program_order(&self, inputs: &[u32]) -> Vec<u32> {
        let mut varyings = vec![0; self.varyings];
        self.order.iter().zip(inputs).for_each(|(&index, &value)| varyings[index as usize] = value);
        varyings
    }
}

fn inputs_besides_varyings(stage: &Stage) -> Vec<Input> {
    let mut inputs = Vec::new();
    for inst in &stage.insts {
        if let Inst::Input(input) = *inst
            && !matches!(input, Input::Varying(_))
            && !inputs.contains(&input)
        {
            inputs.push(input);
        }
    }
    inputs
}

/// The texture slots that have at least a number of samples of some kind.
fn slots_with(stage: &Stage, least: usize, is_of_kind: impl Fn(&Sample) -> bool) -> Vec<usize> {
    let mut counts = vec![0; stage.textures.len()];
    for inst in &stage.insts {
        if let Inst::Sample(sample) = inst {
            counts[sample.texture.index()] += usize::from(is_of_kind(sample));
        }
    }
    (0..counts.len()).filter(|&slot| counts[slot] >= least).collect()
}

/// By the address of their program. The `Weak` keeps that address from being used again.
struct ByProgram<T>(FxHashMap<usize, (Weak<Program>, T)>);

impl<T> Default for ByProgram<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> ByProgram<T> {
    fn forget_dropped(&mut self) {
        self.0.retain(|_, (program, _)| program.strong_count() > 0);
    }

    fn prepare(
        &mut self,
        program: &Arc<Program>,
        make: impl FnOnce(&Program) -> Result<T, EngineError>,
    ) -> Result<(), EngineError> {
        if let Entry::Vacant(entry) = self.0.entry(Arc::as_ptr(program).addr()) {
            entry.insert((Arc::downgrade(program), make(program)?));
        }
        Ok(())
    }

    fn get(&self, program: &Arc<Program>) -> &T {
        &self.0[&Arc::as_ptr(program).addr()].1
    }
}

pub struct ShaderCache {
    shaders: ByProgram<Shader>,
    stages: ByProgram<Vec<StageCode>>,
    settings: Settings,
}

impl ShaderCache {
    /// Shaders that are `counted` run the meter.
    pub fn new(level: Level, counted: bool) -> Self {
        Self { shaders: ByProgram::default(), stages: ByProgram::default(), settings: Settings { counted, level } }
    }

    pub fn is_counted(&self) -> bool {
        self.settings.counted
    }

    /// Translates the programs that are new, and forgets those that have been dropped.
    pub fn prepare<'a>(&mut self, draws: impl Iterator<Item = &'a Draw>) -> Result<(), EngineError> {
        let Self { shaders, stages, settings } = self;
        shaders.forget_dropped();
        stages.forget_dropped();
        for draw in draws {
            if !draw.is_plain() {
                stages.prepare(&draw.program, |program| StageCode::all(program, *settings))?;
            }
            shaders.prepare(Self::painting(draw), |program| Shader::new(program, *settings))?;
        }
        Ok(())
    }

    /// The program that a draw's triangles are painted with.
    fn painting(draw: &Draw) -> &Arc<Program> {
        if draw.is_plain() { &draw.program } else { draw.program.relay() }
    }

    /// The draw, or one that it is a part of, must have been prepared.
    pub fn get(&self, draw: &Draw) -> &Shader {
        self.shaders.get(Self::painting(draw))
    }

    /// For a prepared draw that is not plain.
    pub fn stages(&self, draw: &Draw) -> &[StageCode] {
        self.stages.get(&draw.program)
    }
}
