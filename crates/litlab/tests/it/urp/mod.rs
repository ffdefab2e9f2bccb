//! The Universal Render Pipeline, with answers worked out from its formulas.

mod core_package;
mod occlusion;
mod post_processing;
mod stock;
