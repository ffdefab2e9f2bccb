//! Turns the text of a shader into passes, and each pass into programs, one for each variant that is asked for.
//!
//! A [`Compiler`] loads a [`Shader`] for one [`Pipeline`]; [`Pass::variant`] compiles on demand. Surface shaders and
//! fixed-function passes come out as ordinary passes. Tools that only read code stop earlier, at [`Pass::translations`]
//! or [`Translation::analyze`]. Everything here may be shared between threads, and files come through
//! [`litlab_files::Files`].

mod advice;
mod analysis;
mod choice;
mod code;
mod compiler;
mod generate;
mod includes;
mod intent;
mod items;
mod keywords;
pub mod library;
mod light_mode;
mod load;
mod packages;
mod pass;
mod pipeline;
mod pragmas;
mod predefined;
mod proofs;
mod prune;
mod shader;
mod shared;
mod survey;
mod target;
mod texts;
mod translation;
mod urp;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use analysis::Analysis;
pub use compiler::{Compiler, Options};
pub use keywords::{KeywordSet, KeywordSetKind, STEREO_KEYWORDS};
pub use light_mode::LightMode;
pub use litlab_hlsl::{Omission, Shows};
pub use litlab_ir::StageKind as Stage;
pub use litlab_syntax::shaderlab::{
    Attribute, BlendState, DefaultValue, GrabPass, Located, Property, PropertyKind, RenderState, StateValue,
    StencilFace, StencilState, Tag, Tags, TextureKind,
};
pub use pass::{Mode, Pass, PassKind, Variant};
pub use pipeline::Pipeline;
pub use pragmas::Entry;
pub use predefined::LightmapFormat;
pub use shader::{PassItem, Shader, SubShader};
pub use shared::SharedRuns;
pub use survey::PassSurvey;
pub use texts::read_source;
pub use translation::Translation;
pub use urp::{MAX_VISIBLE_LIGHTS, UrpLibrary, VersionSource};

/// A cache stays valid even if a thread panicked while holding it.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds those of `new` that `all` lacks. Stages and passes that share code find the same faults in it.
fn add_distinct<T: PartialEq>(all: &mut Vec<T>, new: impl IntoIterator<Item = T>) {
    for item in new {
        if !all.contains(&item) {
            all.push(item);
        }
    }
}
