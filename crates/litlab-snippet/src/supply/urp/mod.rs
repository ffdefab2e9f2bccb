//! What is supplied differently, or only, for URP.

mod formulas;
mod inputs;
mod passes;
mod porting;
mod uniforms;

pub use self::formulas::{attribute_name, formula, meaning_in_light_loop, usual_name};
pub use self::inputs::{struct_by_name, supply_inputs, usual_variable};
pub use self::passes::{borrow_full_screen_stage, finish, sets_keyword, supply_keywords};
pub use self::porting::{rename_built_in_names, renamed_for_urp};
pub use self::uniforms::{add_to_material_buffer, declaration, declare_shaped_textures, sets_uniform};
