//! One invocation of a stage, statement by statement. The engines' tests use this too.

use litlab_ir::{Block, Input, Inst, Output, Stage, Statement, UniformId, Value, eval};

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub color: [f32; 4],
    pub discarded: bool,
    marks: Vec<(String, f32)>,
}

struct Machine<'a> {
    stage: &'a Stage,
    frag_coord: [f32; 4],
    uniforms: &'a [u32],
    values: Vec<u32>,
    variables: Vec<u32>,
    arrays: Vec<Vec<u32>>,
    outcome: Outcome,
}

pub fn run(stage: &Stage, frag_coord: [f32; 4], uniforms: &[u32]) -> Outcome {
    let mut machine = Machine {
        stage,
        frag_coord,
        uniforms,
        values: vec![0; stage.insts.len()],
        variables: vec![0; stage.variables.len()],
        arrays: stage.arrays.iter().map(|&(_, len)| vec![0; len as usize]).collect(),
        outcome: Outcome::default(),
    };
    machine.breaks(&stage.body);
    let channel = |index| stage.output(Output::Color(index)).map_or(0.0, |value| f32::from_bits(machine.get(value)));
    Outcome { color: [0, 1, 2, 3].map(channel), ..machine.outcome }
}

impl Machine<'_> {
    fn get(&self, value: Value) -> u32 {
        self.stage.constant(value).unwrap_or(self.values[value.index()])
    }

    /// Runs a block, and says whether it ended in a `Break`.
    fn breaks(&mut self, block: &Block) -> bool {
        block.iter().any(|statement| {
            match statement {
                &Statement::Let(value) => self.values[value.index()] = self.compute(value),
                &Statement::Store(variable, value) => self.variables[variable.index()] = self.get(value),
                &Statement::StoreElement(array, index, value) => {
                    let (index, value) = (self.get(index), self.get(value));
                    if let Some(element) = self.arrays[array.index()].get_mut(index as usize) {
                        *element = value;
                    }
                }
                Statement::If { condition, then, otherwise } => {
                    return self.breaks(if self.get(*condition) == 0 { otherwise } else { then });
                }
                Statement::Loop { body, .. } => while !self.breaks(body) {},
                Statement::Break => return true,
                Statement::Discard => self.outcome.discarded = true,
                Statement::Mark(mark) => {
                    self.outcome.marks.push((mark.name.clone(), f32::from_bits(self.get(mark.values[0]))));
                }
            }
            false
        })
    }

    fn uniform(&self, id: UniformId, word: u32) -> u32 {
        let uniform = &self.stage.uniforms[id.index()];
        if word < uniform.words() { self.uniforms[(uniform.offset + word) as usize] } else { 0 }
    }

    fn compute(&self, value: Value) -> u32 {
        match *self.stage.inst(value) {
            Inst::Input(Input::FragCoord(component)) => self.frag_coord[usize::from(component)].to_bits(),
            Inst::Uniform(id, word) => self.uniform(id, word),
            Inst::UniformAt(id, word) => self.uniform(id, self.get(word)),
            Inst::Load(variable) => self.variables[variable.index()],
            Inst::LoadElement(array, index) => *self.arrays[array.index()].get(self.get(index) as usize).unwrap_or(&0),
            Inst::Unary(op, a) => eval::unary(op, self.get(a)),
            Inst::Binary(op, a, b) => eval::binary(op, self.get(a), self.get(b)),
            Inst::Select(condition, a, b) => self.get(if self.get(condition) == 0 { b } else { a }),
            ref other => panic!("no test needs {other:?}"),
        }
    }
}
