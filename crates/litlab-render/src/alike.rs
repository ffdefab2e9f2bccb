//! Tells whether a frame would only draw again what an earlier one drew.

use std::sync::Arc;

use litlab_frame::{Command, Draw, Frame};

/// Programs, meshes and textures are compared by address, which holds while both frames keep theirs alive.
pub fn draw_alike(a: &Frame, b: &Frame) -> bool {
    a.targets == b.targets
        && a.uniforms == b.uniforms
        && a.textures == b.textures
        && pairwise(&a.commands, &b.commands, commands_alike)
}

fn pairwise<T>(a: &[T], b: &[T], alike: fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
}

fn commands_alike(a: &Command, b: &Command) -> bool {
    match (a, b) {
        (Command::Pass(a), Command::Pass(b)) => {
            (a.color, a.depth) == (b.color, b.depth) && pairwise(&a.draws, &b.draws, draws_alike)
        }
        (Command::Copy { from, to }, Command::Copy { from: other_from, to: other_to }) => {
            (from, to) == (other_from, other_to)
        }
        _ => false,
    }
}

fn draws_alike(a: &Draw, b: &Draw) -> bool {
    // With no `..`, a new field cannot be forgotten.
    let Draw { program, geometry, indices, state, viewport, scissor, vertex, further, fragment, bundle: _ } = a;
    Arc::ptr_eq(program, &b.program)
        && Arc::ptr_eq(geometry, &b.geometry)
        && (indices, state, viewport, scissor) == (&b.indices, &b.state, &b.viewport, &b.scissor)
        && (vertex, further, fragment) == (&b.vertex, &b.further, &b.fragment)
}
