//! Finds the lights near an object without looking at all the others.

use std::ops::Range;

use glam::Vec3;
use litlab_scene::Bounds;

use super::Lamp;

const LEAF_LIGHTS: usize = 8;

/// An axis-aligned box, which may be endless.
#[derive(Clone, Copy)]
pub struct Region {
    min: Vec3,
    max: Vec3,
}

impl Region {
    pub const EVERYWHERE: Self = Self { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };
    const NOWHERE: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let region = |point: Vec3| if point.is_finite() { Self { min: point, max: point } } else { Self::EVERYWHERE };
        points.into_iter().map(region).fold(Self::NOWHERE, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn touches(&self, &Bounds { center, extents }: &Bounds) -> bool {
        !((center + extents).cmplt(self.min) | (center - extents).cmpgt(self.max)).any()
    }
}

/// A tree of boxes, stored depth first.
pub struct LightIndex {
    nodes: Vec<Node>,
    /// Indices of lamps, leaf by leaf.
    lights: Vec<u32>,
}

struct Node {
    region: Region,
    /// Empty unless it is a leaf.
    lights: Range<usize>,
    /// The first node that is not below it.
    next: usize,
}

impl LightIndex {
    pub fn new(lamps: &[Lamp]) -> Self {
        let mut index = Self { nodes: Vec::new(), lights: (0..lamps.len() as u32).collect() };
        index.add_tree(lamps, 0..lamps.len());
        index
    }

    fn add_tree(&mut self, lamps: &[Lamp], range: Range<usize>) {
        let (at, lights) = (self.nodes.len(), &mut self.lights[range.clone()]);
        let region = lights.iter().map(|&light| lamps[light as usize].region).fold(Region::NOWHERE, Region::union);
        if lights.len() <= LEAF_LIGHTS {
            return self.nodes.push(Node { region, lights: range, next: at + 1 });
        }
        let position = |light: &u32| lamps[*light as usize].light.position;
        let Region { min, max } = Region::around(lights.iter().map(position));
        let (axis, half) = ((max - min).max_position(), lights.len() / 2);
        lights.select_nth_unstable_by(half, |a, b| position(a)[axis].total_cmp(&position(b)[axis]));

        self.nodes.push(Node { region, lights: 0..0, next: 0 });
        self.add_tree(lamps, range.start..range.start + half);
        self.add_tree(lamps, range.start + half..range.end);
        self.nodes[at].next = self.nodes.len();
    }

    /// Every light that reaches `bounds`, and some that do not, in no useful order.
    pub fn near(&self, bounds: &Bounds) -> impl Iterator<Item = u32> {
        let mut at = 0;
        let visit = move || {
            let node = self.nodes.get(at)?;
            let touches = node.region.touches(bounds);
            at = if touches { at + 1 } else { node.next };
            Some(&self.lights[if touches { node.lights.clone() } else { 0..0 }])
        };
        std::iter::from_fn(visit).flatten().copied()
    }
}
