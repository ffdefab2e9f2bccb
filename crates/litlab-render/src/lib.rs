//! Unity's rendering rules. They turn a scene and its shaders into a [`litlab_frame::Frame`], and keep the reason for
//! each decision. No lighting model lives here: the sky and the shadow filter are shaders like any other.
//!
//! [`Planner::plan`] hands the scene to a pipeline. `builtin` holds the Built-in one's rules: how it ranks lights, its
//! keywords, shadows and stages, and its table of uniforms and textures. `urp` holds the same for the Universal Render
//! Pipeline. No module but `planner` knows of either.
//!
//! The rest is what any pipeline works with. It gathers the scene's parts and lights (`world`, `lights`), finds each
//! material's passes and values (`material`), compiles and lays out each distinct pass once (`variants`, `setup`,
//! `binding`), and has its stages `record` their draws, whose values the `binder` fills in. Depth textures, shadow maps,
//! the sky's probes (`environment`) and the pictures of reflection `probes` are made only if a compiled program reads
//! them.

mod alike;
mod binder;
mod binding;
mod builtin;
mod choices;
mod color;
mod effects;
mod environment;
mod heap;
mod keywords;
mod lights;
mod material;
mod misfit;
mod plan;
mod planner;
mod probes;
mod record;
mod regions;
mod setup;
mod sh;
mod shadows;
mod sky;
mod source;
mod state;
mod stock;
mod surroundings;
mod urp;
mod variants;
mod view;
mod workshop;
mod world;

pub use binding::table::{Builtin, Carries, Rate};
pub use lights::{LightUse, Reason, Role};
pub use litlab_compiler::LightMode;
pub use material::{Materials, Outline, PassRef, Resolved, Shaders, Step, inspected, takes_sample};
pub use plan::{BoundTexture, BoundUniform, DrawInfo, ObjectLights, PassInfo, Plan, Purpose};
pub use planner::{Options, Planner, builtin_named, mode_of};
pub use probes::{ProbeChoice, ProbeDraws};
pub use source::Source;
