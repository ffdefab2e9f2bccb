//! Finds the lights near an object without looking at all the others.

use std::ops::Range;

use litlab_scene::Bounds;

use super::lamp::Lamp;
use super::region::Region;

const LEAF_LIGHTS: usize = 8;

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
        let (axis, half) = (Region::around(lights.iter().map(position)).longest_axis(), lights.len() / 2);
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
