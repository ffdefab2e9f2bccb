//! Shader text in; passes, variants and diagnostics out.

mod includes;
mod passes;
mod requirements;
mod support;
mod surface;
mod variants;
