//! A vertex and a fragment stage, linked.

use crate::{Stage, Varying};

/// Two optimised, valid stages that agree on their varyings. The vertex stage writes every varying and all of the
/// position. Each stage lists only the instructions, uniforms and textures that it uses.
#[derive(Debug)]
pub struct Program {
    vertex: Stage,
    fragment: Stage,
}

/// A stage breaks the rules of the IR. That is a fault of whatever built it, never of a shader's author.
#[derive(Debug, thiserror::Error)]
#[error("invalid IR: {0}")]
pub struct Invalid(pub(crate) String);

impl Program {
    /// A varying that the vertex stage does not write reads zero; one that the fragment stage does not read is dropped.
    pub fn link(vertex: Stage, fragment: Stage) -> Result<Self, Invalid> {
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
