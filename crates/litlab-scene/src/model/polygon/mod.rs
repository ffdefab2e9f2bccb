//! Cutting the faces of OBJ and FBX files into triangles.

mod ears;
mod sweep;

use glam::{DVec2, DVec3};

use crate::Result;
use crate::limits::check;

/// Clipping ears gives well-shaped triangles, but in a time that grows with the square of the corners.
const MOST_CORNERS_TO_CLIP: usize = 256;

/// Adds triangles that wind as the face does. Its corners are numbered from `first`.
pub fn triangulate(corners: &[DVec3], first: u32, indices: &mut Vec<u32>) -> Result<()> {
    let mut add = |triangles: &[[u32; 3]]| indices.extend(triangles.as_flattened().iter().map(|corner| first + corner));
    match *corners {
        [] | [_] | [_, _] => {}
        [_, _, _] => add(&[[0, 1, 2]]),
        [a, b, c, d] => add(&split_quad(a, b, c, d)),
        _ if corners.len() > MOST_CORNERS_TO_CLIP
            && let Some(triangles) = sweep::triangulate(corners) =>
        {
            add(&triangles)
        }
        _ => {
            check!(corners.len(), "corners of a face that crosses or touches itself", MAX_TANGLED_CORNERS)?;
            add(&ears::triangulate(corners));
        }
    }
    Ok(())
}

/// Along the shorter diagonal or, if either would fold the quad over, along the one that folds it less.
fn split_quad(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> [[u32; 3]; 2] {
    // The cosine between the halves, each of which has one of these edges.
    let flatness = |diagonal: DVec3, edges: [DVec3; 2]| {
        let [one, other] = edges.map(|edge| diagonal.cross(edge).normalize_or_zero());
        one.dot(other)
    };
    let (along_ac, along_bd) = (flatness(c - a, [b - a, a - d]), flatness(d - b, [b - a, c - b]));
    let folds = along_ac < 0.0 || along_bd < 0.0;
    let takes_ac = if folds { along_ac >= along_bd } else { c.distance_squared(a) <= d.distance_squared(b) };
    if takes_ac { [[0, 1, 2], [2, 3, 0]] } else { [[1, 2, 3], [3, 0, 1]] }
}

/// Twice the triangle's area; positive if it runs anticlockwise.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}
