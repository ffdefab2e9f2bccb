//! Unity's forward rendering rules. They turn a scene and its shaders into a [`litlab_frame::Frame`], and keep the
//! reason for each decision. No lighting model lives here: the sky and the shadow filter are shaders like any other.
//!
//! [`Planner::plan`] gathers the scene's parts and lights (`world`, `lights`), finds each material's passes and values
//! (`material`), compiles and lays out each distinct pass once (`setup`, `binding`), and has the `stages` of the frame
//! `record` their draws. Depth textures, shadow maps and the sky's probes are made only if a compiled program reads them.

mod binding;
mod choices;
mod color;
mod keywords;
mod lights;
mod material;
mod plan;
mod planner;
mod record;
mod setup;
mod sh;
mod shadows;
mod stages;
mod state;
mod stock;
mod view;
mod world;

pub use lights::{LightUse, Reason, Role};
pub use litlab_compiler::LightMode;
pub use material::Outline;
pub use plan::{BoundTexture, BoundUniform, DrawInfo, ObjectLights, PassInfo, Plan, Purpose, Source};
pub use planner::{Options, Planner, Shaders};
