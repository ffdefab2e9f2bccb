//! The Universal Render Pipeline, with answers worked out from its formulas.

mod core_package;
mod graph_text;
mod includes;
mod occlusion;
mod post_processing;
mod stock;
mod universal_package;
