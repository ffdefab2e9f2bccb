//! A vertex and a fragment stage, linked.

use crate::validate::{self, Invalid};
use crate::{Builder, Input, Inst, Interpolation, Output, Stage, Type, UnaryOp, Value, Varying, distances, optimize};

/// Two optimised, valid stages that agree on their varyings. The vertex stage writes every varying and all of the
/// position. Each stage lists only the instructions, uniforms and textures that it uses.
#[derive(Debug)]
pub struct Program {
    vertex: Stage,
    fragment: Stage,
}

impl Program {
    /// A varying that the vertex stage does not write reads zero; one that the fragment stage does not read is dropped.
    pub fn link(vertex: Stage, fragment: Stage) -> Result<Self, Invalid> {
        validate::structure(&vertex)?;
        validate::structure(&fragment)?;
        let (vertex, mut fragment) = distances::resolve(vertex, fragment);
        let vertex = optimize::begin(&vertex);
        inline_constant_varyings(&vertex, &mut fragment);
        let mut fragment = optimize::finish(optimize::begin(&fragment));
        drop_unread_varyings(&mut fragment);
        let vertex = optimize::finish(with_varyings(vertex, &fragment.varyings));
        for stage in [&vertex, &fragment] {
            validate::structure(stage)?;
            validate::kind(stage)?;
        }
        Ok(Self { vertex, fragment })
    }

    pub fn vertex(&self) -> &Stage {
        &self.vertex
    }

    pub fn fragment(&self) -> &Stage {
        &self.fragment
    }

    pub fn varyings(&self) -> &[Varying] {
        &self.fragment.varyings
    }
}

/// What the vertex stage writes to a varying of the fragment stage.
fn source_of(vertex: &Stage, wanted: &Varying) -> Option<Value> {
    let matches = |varying: &Varying| (&varying.semantic, varying.component) == (&wanted.semantic, wanted.component);
    vertex.output(Output::Varying(vertex.varyings.iter().position(matches)? as u32))
}

fn inline_constant_varyings(vertex: &Stage, fragment: &mut Stage) {
    let constant = |varying| source_of(vertex, varying).map_or(Some(0), |value| vertex.constant(value));
    let constants: Vec<Option<u32>> = fragment.varyings.iter().map(constant).collect();
    for inst in &mut fragment.insts {
        if let Inst::Input(Input::Varying(index)) = *inst
            && let Some(&Some(bits)) = constants.get(index as usize)
        {
            *inst = Inst::Constant(bits);
        }
    }
}

fn drop_unread_varyings(fragment: &mut Stage) {
    let mut read = Vec::new();
    for inst in &mut fragment.insts {
        if let Inst::Input(Input::Varying(index)) = inst {
            if !read.contains(index) {
                read.push(*index);
            }
            *index = read.iter().take_while(|known| *known != index).count() as u32;
        }
    }
    fragment.varyings = read.into_iter().map(|index| fragment.varyings[index as usize].clone()).collect();
    for varying in fragment.varyings.iter_mut().filter(|varying| varying.ty == Type::Int) {
        varying.interpolation = Interpolation::Flat;
    }
}

/// Makes the vertex stage write the position and exactly these varyings.
fn with_varyings(mut vertex: Stage, varyings: &[Varying]) -> Stage {
    let position = (0..4).map(|axis| (Output::Position(axis), Type::Float, vertex.output(Output::Position(axis))));
    let passed = varyings.iter().zip(0..).map(|(to, index)| (Output::Varying(index), to.ty, source_of(&vertex, to)));
    let outputs: Vec<_> = position.chain(passed).collect();
    vertex.outputs.clear();
    vertex.varyings = varyings.to_vec();
    let mut builder = Builder::resume(vertex);
    for (output, ty, source) in outputs {
        let value = match source {
            None => builder.constant(ty, 0),
            Some(value) if builder.stage().ty(value) == ty => value,
            Some(value) if ty == Type::Int => builder.unary(UnaryOp::FloatToBits, value),
            Some(value) => builder.unary(UnaryOp::BitsToFloat, value),
        };
        builder.output(output, value);
    }
    builder.finish()
}
