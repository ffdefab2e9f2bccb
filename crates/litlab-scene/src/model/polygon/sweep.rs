//! Triangles for a face of many corners, in n log n time.
//!
//! A line sweeps up the polygon. Each stretch of it that is inside holds the corners below that still wait for a triangle.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::turn;

/// Triangles that wind as the face does, by the numbers of its corners. None if its outline is tangled.
pub fn triangulate(corners: &[DVec3]) -> Option<Vec<[u32; 3]>> {
    let outline = flatten(corners);
    if outline.len() < 3 {
        return Some(Vec::new());
    }
    let mut order: Vec<usize> = (0..outline.len()).collect();
    order.sort_by(|&a, &b| sweep_order(outline[a].point, outline[b].point));
    let mut sweep = Sweep { stretches: BTreeMap::new(), triangles: Vec::with_capacity(outline.len()) };
    for at in order {
        sweep.pass([at + outline.len() - 1, at, at + 1].map(|at| outline[at % outline.len()]))?;
    }
    // Triangles that overlap, or lie outside, have too much area.
    let area = |[a, b, c]: [Corner; 3]| turn(a.point, b.point, c.point);
    let wanted: f64 = outline.windows(2).map(|pair| area([outline[0], pair[0], pair[1]])).sum();
    let covered: f64 = sweep.triangles.iter().map(|&triangle| area(triangle).abs()).sum();
    let numbers = |triangle: [Corner; 3]| {
        let mut numbers = triangle.map(|corner| corner.number);
        numbers.sort_unstable();
        numbers
    };
    let is_sound = sweep.stretches.is_empty() && (covered - wanted).abs() <= wanted * 1e-7;
    is_sound.then(|| sweep.triangles.into_iter().map(numbers).collect())
}

#[derive(Clone, Copy)]
struct Corner {
    number: u32,
    point: DVec2,
}

/// Seen along the axis nearest to its normal, running anticlockwise, and without repeats. Empty if it has no area.
fn flatten(corners: &[DVec3]) -> Vec<Corner> {
    let normal: DVec3 = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
    if !normal.is_finite() || normal == DVec3::ZERO {
        return Vec::new();
    }
    let axis = normal.abs().max_position();
    // Adding zero makes -0 and +0 the same.
    let point =
        |corner: &DVec3| DVec2::new(corner[(axis + 1) % 3] * normal[axis].signum(), corner[(axis + 2) % 3]) + 0.0;
    let mut outline: Vec<Corner> =
        corners.iter().map(point).zip(0..).map(|(point, number)| Corner { number, point }).collect();
    outline.dedup_by_key(|corner| corner.point);
    let first = outline[0].point;
    outline.pop_if(|last| last.point == first);
    outline
}

fn sweep_order(a: DVec2, b: DVec2) -> Ordering {
    a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x))
}

/// An edge from its lower end. Those that the line crosses are ordered from left to right.
#[derive(Clone, Copy, PartialEq)]
struct Edge(DVec2, DVec2);

impl Eq for Edge {}

impl Ord for Edge {
    fn cmp(&self, other: &Self) -> Ordering {
        if sweep_order(self.0, other.0).is_gt() {
            return other.cmp(self).reverse();
        }
        let side = |point| turn(self.0, self.1, point).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        side(other.0).then(side(other.1))
    }
}

impl PartialOrd for Edge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// Waiting corners, from the lowest. All but the first are on one side, and bend away from the inside.
struct Chain {
    corners: Vec<Corner>,
    side: Side,
}

/// Where two stretches have just joined, it has the chains of both.
struct Stretch(Chain, Option<Chain>);

struct Sweep {
    /// By their left edges.
    stretches: BTreeMap<Edge, Stretch>,
    triangles: Vec<[Corner; 3]>,
}

impl Sweep {
    fn pass(&mut self, [previous, corner, next]: [Corner; 3]) -> Option<()> {
        // The outline runs down a stretch's left edge, and up its right one.
        let [comes_down, goes_up] = [previous, next].map(|other| sweep_order(other.point, corner.point).is_gt());
        let is_convex = turn(previous.point, corner.point, next.point) > 0.0;
        let (edge_below, edge_above) = (Edge(next.point, corner.point), Edge(corner.point, previous.point));
        match (comes_down, goes_up) {
            (true, true) if is_convex => self.open(edge_above, Chain::new(corner), None),
            (true, true) => {
                let (edge, stretch) = self.take_left_of(corner)?;
                let [left, right] = stretch.split().map(|(chain, side)| self.extend(chain, corner, side));
                self.open(edge, left, None)?;
                self.open(edge_above, right, None)
            }
            (true, false) => {
                let stretch = self.stretches.remove(&edge_below)?;
                let chain = self.advance(stretch, corner, Side::Left);
                self.open(edge_above, chain, None)
            }
            (false, true) => {
                let (edge, stretch) = self.take_left_of(corner)?;
                let chain = self.advance(stretch, corner, Side::Right);
                self.open(edge, chain, None)
            }
            (false, false) if is_convex => {
                let Stretch(left, right) = self.stretches.remove(&edge_below)?;
                [left].iter().chain(&right).for_each(|chain| self.fan(chain, corner));
                Some(())
            }
            (false, false) => {
                let right = self.stretches.remove(&edge_below)?;
                let (edge, left) = self.take_left_of(corner)?;
                let (left, right) = (self.advance(left, corner, Side::Right), self.advance(right, corner, Side::Left));
                self.open(edge, left, Some(right))
            }
        }
    }

    fn open(&mut self, left_edge: Edge, chain: Chain, second: Option<Chain>) -> Option<()> {
        self.stretches.insert(left_edge, Stretch(chain, second)).is_none().then_some(())
    }

    fn take_left_of(&mut self, corner: Corner) -> Option<(Edge, Stretch)> {
        let (&edge, _) = self.stretches.range(..Edge(corner.point, corner.point)).next_back()?;
        self.stretches.remove_entry(&edge)
    }

    /// A corner on one side closes the chain of that side, if there are two.
    fn advance(&mut self, stretch: Stretch, corner: Corner, side: Side) -> Chain {
        let chain = match (stretch, side) {
            (Stretch(chain, None), _) => chain,
            (Stretch(closed, Some(open)), Side::Left) | (Stretch(open, Some(closed)), Side::Right) => {
                self.fan(&closed, corner);
                open
            }
        };
        self.extend(chain, corner, side)
    }

    fn extend(&mut self, mut chain: Chain, corner: Corner, side: Side) -> Chain {
        if side != chain.side {
            self.fan(&chain, corner);
            chain.corners.drain(..chain.corners.len() - 1);
        }
        let outwards = if side == Side::Right { 1.0 } else { -1.0 };
        while let [.., lower, upper] = chain.corners[..]
            && turn(lower.point, upper.point, corner.point) * outwards > 0.0
        {
            self.triangles.push([lower, upper, corner]);
            chain.corners.pop();
        }
        chain.corners.push(corner);
        Chain { side, ..chain }
    }

    fn fan(&mut self, chain: &Chain, corner: Corner) {
        self.triangles.extend(chain.corners.windows(2).map(|pair| [pair[0], pair[1], corner]));
    }
}

impl Chain {
    fn new(corner: Corner) -> Self {
        Self { corners: vec![corner], side: Side::Left }
    }
}

impl Stretch {
    /// The chains to the left and right of a corner inside it, and the side of each that this corner is on.
    fn split(self) -> [(Chain, Side); 2] {
        let from_top = |chain: &Chain| Chain::new(chain.corners[chain.corners.len() - 1]);
        let (left, right) = match self {
            Self(left, Some(right)) => (left, right),
            Self(chain, None) if chain.side == Side::Left => (from_top(&chain), chain),
            Self(chain, None) => {
                let right = from_top(&chain);
                (chain, right)
            }
        };
        [(left, Side::Right), (right, Side::Left)]
    }
}
