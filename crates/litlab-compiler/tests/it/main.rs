//! Shader text in; passes, variants and diagnostics out.

mod advice;
mod includes;
mod passes;
mod pruning;
mod requirements;
mod sharing;
mod support;
mod surface;
mod survey;
mod variants;
