//! The stages of a frame, but for its shadows.

mod bloom;
pub mod cookies;
pub mod copies;
pub mod full_screen;
pub mod objects;
pub mod occlusion;
pub mod post;
pub mod prepass;
