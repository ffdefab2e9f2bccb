//! Turns the text of a shader into passes, and each pass into programs, one for each variant that is asked for.
//!
//! A [`Compiler`] loads a [`Shader`]; [`Pass::variant`] compiles on demand. Surface shaders and fixed-function passes
//! come out as ordinary passes. Everything here may be shared between threads, and nothing here touches the disk.

mod compiler;
pub mod library;
mod pass;
mod shader;

pub use compiler::{Compiler, Files, Options};
pub use litlab_syntax::shaderlab::{
    Attribute, BlendState, DefaultValue, GrabPass, Located, Property, PropertyKind, RenderState, StateValue,
    StencilFace, StencilState, Tag, Tags, TextureKind,
};
pub use pass::{Mode, Pass, PassKind, Variant};
pub use shader::{PassItem, Shader, SubShader};
