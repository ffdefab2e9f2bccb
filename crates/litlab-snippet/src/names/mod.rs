//! What authors mean by the names that they choose.

mod role;
mod sense;
mod slip;
mod words;

pub use role::{Role, Setting, has_role, role_of};
pub use sense::{Meaning, Sense, Space, sense_in_urp, sense_of_field, sense_of_local};
pub use slip::{Strictness, meant_by};
pub use words::label;

/// `name`, `name2`, `name3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.to_owned()].into_iter().chain((2..).map(move |number| format!("{name}{number}")))
}
