//! Lights: what each one reaches, and the terms in which a plan says what became of it. A pipeline gives the roles.

mod baking;
mod candidates;
mod lamp;
mod rankings;
mod role;

pub use self::baking::{Remainder, mask_channel, shadow_is_baked};
pub use self::candidates::{Candidate, Candidates, best_directional, is_too_dim, score};
pub use self::lamp::{Lamp, mask_has, spot_frustum};
pub use self::rankings::Rankings;
pub use self::role::{LightUse, Reason, Role, VERTEX_LIGHTS, VERTEX_LIT_LIGHTS};
