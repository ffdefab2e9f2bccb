//! Writes the programs of surface shaders and fixed-function passes.

pub(crate) mod fixed_function;
pub(crate) mod surface;
mod surface_code;
mod surface_user;
mod template;
