//! The second half of a draw: paints a stack's triangles into one tile.
//!
//! A scan packs the covered pixels of successive triangles into batches. Each batch is then interpolated, shaded, and
//! merged into the tile, in order.

mod blend;
mod coverage;
mod depth_stencil;
mod fragments;
mod interpolate;
mod late;
mod merge;
mod nans;
mod scan;
mod shade;
mod small;

pub use coverage::{Edges, depth_at};
pub use depth_stencil::DepthStencil;
pub use late::alpha_covers;
pub use nans::combine_nans;

use self::coverage::Scissor;
use self::fragments::Fragments;
use self::scan::{Amount, Scan};
use self::shade::{Coat, Palette};
use crate::geometry::Packet;
use crate::plan::{Bounds, Shading};
use crate::shader::{Machine, Runaway};
use crate::simd::*;
use crate::stack::Stack;
use crate::surface::{TILE, Tile};

/// Little enough to stay in the cache, and enough that the last batch, which is not full, costs little.
const ONE_GO: Amount = Amount { groups: 64, batches: 32 };
/// Triangles that fill this many batches in a tile overlap, or are too small to be worth keeping for another layer.
const WHOLE_TILE: Amount = Amount { groups: 2048, batches: 256 };

/// The same tile of both attachments.
pub struct Canvas<'a> {
    /// The tile's column and row.
    pub place: [usize; 2],
    pub color: Option<Tile<'a>>,
    pub depth: Option<Tile<'a>>,
}

impl Canvas<'_> {
    #[inline(always)]
    pub fn origin(&self) -> [i32; 2] {
        [(self.place[0] * TILE) as i32, (self.place[1] * TILE) as i32]
    }
}

/// One thread's memory for painting.
#[derive(Default)]
pub struct Brush {
    found: Fragments,
    pub palette: Palette,
}

/// Paints those of the packets that are `chosen`, of which there is at least one. They are the stack's, in order.
pub fn paint<S: Simd>(
    simd: S,
    stack: &Stack,
    (packets, chosen): (&[Packet], &[u16]),
    canvas: &mut Canvas,
    machine: &mut Machine,
    Brush { found, palette }: &mut Brush,
) -> Result<(), Runaway> {
    let (base, origin) = (stack.base(), canvas.origin());
    let bounds = base.bounds.intersect(Bounds::square(origin, TILE));
    let coats = Coat::all(stack, &packets[usize::from(chosen[0])], bounds, origin);
    coats.iter().for_each(|coat| machine.reserve(&coat.layer.plan.shader.fragment));
    let tests = DepthStencil::new(base);
    let mut scan = Scan {
        plan: base,
        place: canvas.place,
        origin,
        bounds,
        scissor: Scissor::new(bounds.relative_to(origin)),
        tests: if base.shading == Shading::BeforeTests { tests.preview(base) } else { Some(tests) },
        quads: false,
    };
    // Each round paints one layer, and with it all above it if no sample is covered twice.
    for first in 0..coats.len() {
        let mut together = &coats[first..];
        scan.quads = together.iter().any(|coat| coat.layer.plan.quads);
        found.clear();
        for index in chosen.iter().map(|&index| usize::from(index)) {
            let mut group = 0;
            while group < packets[index].groups().len() {
                let enough = if together.len() > 1 { WHOLE_TILE } else { ONE_GO };
                group = scan.groups(simd, (index, &packets[index]), group, canvas.depth.as_mut(), (found, enough));
                if enough.is_reached_by(found) {
                    together = &together[..1];
                    palette.shade(simd, together, (packets, found), canvas, machine)?;
                }
            }
        }
        if together.len() > 1 && found.overlap(base.layout.samples) {
            together = &together[..1];
        }
        palette.shade(simd, together, (packets, found), canvas, machine)?;
        if together.len() > 1 {
            break;
        }
        scan.tests = Some(tests.without_writing());
    }
    Ok(())
}
