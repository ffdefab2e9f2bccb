//! Drops whatever no output, discard or mark depends on, and numbers the rest anew.

use crate::{Array, Block, Inst, Stage, Statement, TextureId, UniformId, Value, Variable};

/// Something that may be needed.
#[derive(Clone, Copy)]
enum Node {
    Value(Value),
    Variable(Variable),
    Array(Array),
    /// An `If` or a `Loop`, numbered in source order.
    Control(usize),
}

/// What each node needs in its turn, apart from an instruction's operands.
struct Needs {
    roots: Vec<Node>,
    variables: Vec<Vec<Node>>,
    arrays: Vec<Vec<Node>>,
    controls: Vec<Vec<Node>>,
}

impl Needs {
    fn collect(&mut self, block: &Block, parent: Option<Node>, innermost_loop: Option<usize>) {
        for statement in block {
            let control = self.controls.len();
            match statement {
                Statement::Let(_) => {}
                &Statement::Store(variable, value) => {
                    self.variables[variable.index()].extend(parent.into_iter().chain([Node::Value(value)]));
                }
                &Statement::StoreElement(array, index, value) => {
                    self.arrays[array.index()].extend(parent.into_iter().chain([index, value].map(Node::Value)));
                }
                Statement::If { condition, then, otherwise } => {
                    self.controls.push(parent.into_iter().chain([Node::Value(*condition)]).collect());
                    self.collect(then, Some(Node::Control(control)), innermost_loop);
                    self.collect(otherwise, Some(Node::Control(control)), innermost_loop);
                }
                Statement::Loop { body, .. } => {
                    self.controls.push(parent.into_iter().collect());
                    self.collect(body, Some(Node::Control(control)), Some(control));
                }
                Statement::Break => innermost_loop.into_iter().for_each(|of| self.controls[of].extend(parent)),
                Statement::Discard => self.roots.extend(parent),
                Statement::Mark(mark) => {
                    self.roots.extend(parent.into_iter().chain(mark.values.iter().copied().map(Node::Value)));
                }
            }
        }
    }
}

/// The new number of each item of a list, where it is kept.
struct Kept(Vec<Option<u32>>);

impl Kept {
    fn none(len: usize) -> Self {
        Self(vec![None; len])
    }

    /// Returns whether that is news.
    fn keep(&mut self, index: usize) -> bool {
        self.0[index].replace(0).is_none()
    }

    fn has(&self, index: usize) -> bool {
        self.0[index].is_some()
    }

    fn compact<T>(&mut self, list: &mut Vec<T>) {
        self.0.iter_mut().flatten().zip(0..).for_each(|(number, next)| *number = next);
        let mut kept = self.0.iter();
        list.retain(|_| kept.next().is_some_and(Option::is_some));
    }

    fn renumber(&self, index: &mut u32) {
        *index = self.0[*index as usize].unwrap_or(u32::MAX);
    }
}

struct Live {
    values: Kept,
    variables: Kept,
    arrays: Kept,
    controls: Kept,
    uniforms: Kept,
    textures: Kept,
}

pub(super) fn remove(mut stage: Stage) -> Stage {
    let mut live = Live::find(&stage);
    live.values.compact(&mut stage.insts);
    live.values.compact(&mut stage.types);
    live.variables.compact(&mut stage.variables);
    live.arrays.compact(&mut stage.arrays);
    live.uniforms.compact(&mut stage.uniforms);
    live.textures.compact(&mut stage.textures);

    stage.insts.iter_mut().for_each(|inst| live.renumber(inst));
    live.prune(&mut stage.body, &mut 0);
    stage.outputs.iter_mut().for_each(|(_, value)| live.values.renumber(&mut value.0));
    let mut offset = 0;
    for uniform in &mut stage.uniforms {
        uniform.offset = offset;
        offset += uniform.words();
    }
    stage
}

impl Live {
    fn find(stage: &Stage) -> Self {
        let mut needs = Needs {
            roots: stage.outputs.iter().map(|&(_, value)| Node::Value(value)).collect(),
            variables: vec![Vec::new(); stage.variables.len()],
            arrays: vec![Vec::new(); stage.arrays.len()],
            controls: Vec::new(),
        };
        needs.collect(&stage.body, None, None);
        let mut live = Self {
            values: Kept::none(stage.insts.len()),
            variables: Kept::none(stage.variables.len()),
            arrays: Kept::none(stage.arrays.len()),
            controls: Kept::none(needs.controls.len()),
            uniforms: Kept::none(stage.uniforms.len()),
            textures: Kept::none(stage.textures.len()),
        };
        let mut work = needs.roots;
        while let Some(node) = work.pop() {
            match node {
                Node::Value(value) if live.values.keep(value.index()) => live.follow(stage.inst(value), &mut work),
                Node::Variable(id) if live.variables.keep(id.index()) => work.extend(&needs.variables[id.index()]),
                Node::Array(id) if live.arrays.keep(id.index()) => work.extend(&needs.arrays[id.index()]),
                Node::Control(id) if live.controls.keep(id) => work.extend(&needs.controls[id]),
                _ => {}
            }
        }
        live
    }

    fn follow(&mut self, inst: &Inst, work: &mut Vec<Node>) {
        inst.for_each_operand(|operand| work.push(Node::Value(operand)));
        match inst {
            Inst::Load(variable) => work.push(Node::Variable(*variable)),
            Inst::LoadElement(array, _) => work.push(Node::Array(*array)),
            Inst::Uniform(id, _) | Inst::UniformAt(id, _) => _ = self.uniforms.keep(id.index()),
            Inst::TextureSize(id, ..) => _ = self.textures.keep(id.index()),
            Inst::Sample(sample) => _ = self.textures.keep(sample.texture.index()),
            _ => {}
        }
    }

    fn renumber(&self, inst: &mut Inst) {
        inst.for_each_operand_mut(|operand| self.values.renumber(&mut operand.0));
        match inst {
            Inst::Load(Variable(id)) => self.variables.renumber(id),
            Inst::LoadElement(Array(id), _) => self.arrays.renumber(id),
            Inst::Uniform(UniformId(id), _) | Inst::UniformAt(UniformId(id), _) => self.uniforms.renumber(id),
            Inst::TextureSize(TextureId(id), ..) => self.textures.renumber(id),
            Inst::Sample(sample) => self.textures.renumber(&mut sample.texture.0),
            _ => {}
        }
    }

    /// Dead blocks are visited too, to keep the count of controls.
    fn prune(&self, block: &mut Block, controls_seen: &mut usize) {
        let renumber = |value: &mut Value| self.values.renumber(&mut value.0);
        block.retain_mut(|statement| {
            let kept = match *statement {
                Statement::Let(value) => self.values.has(value.index()),
                Statement::Store(variable, _) => self.variables.has(variable.index()),
                Statement::StoreElement(array, ..) => self.arrays.has(array.index()),
                Statement::If { .. } | Statement::Loop { .. } => {
                    *controls_seen += 1;
                    self.controls.has(*controls_seen - 1)
                }
                Statement::Break | Statement::Discard | Statement::Mark(_) => true,
            };
            match statement {
                Statement::Let(value) => renumber(value),
                Statement::Store(variable, value) => {
                    self.variables.renumber(&mut variable.0);
                    renumber(value);
                }
                Statement::StoreElement(array, index, value) => {
                    self.arrays.renumber(&mut array.0);
                    [index, value].into_iter().for_each(renumber);
                }
                Statement::If { condition, then, otherwise } => {
                    renumber(condition);
                    self.prune(then, controls_seen);
                    self.prune(otherwise, controls_seen);
                }
                Statement::Loop { body, .. } => self.prune(body, controls_seen),
                Statement::Mark(mark) => mark.values.iter_mut().for_each(renumber),
                Statement::Break | Statement::Discard => {}
            }
            kept
        });
    }
}
