//! A short list of boxes that is quick to test another against.

use litlab_scene::Bounds;

const LANES: usize = 8;

#[derive(Default)]
pub struct Boxes {
    packs: Vec<[Spans; 3]>,
    len: usize,
}

/// Several boxes along one axis, for SIMD. Unused lanes are NaN, which touches nothing.
#[derive(Clone, Copy)]
struct Spans {
    centers: [f32; LANES],
    extents: [f32; LANES],
}

impl Boxes {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.packs.clear();
        self.len = 0;
    }

    pub fn push(&mut self, bounds: &Bounds) {
        let (pack, lane) = (self.len / LANES, self.len % LANES);
        self.packs.resize(pack + 1, [Spans { centers: [f32::NAN; LANES], extents: [f32::NAN; LANES] }; 3]);
        for (axis, spans) in self.packs[pack].iter_mut().enumerate() {
            (spans.centers[lane], spans.extents[lane]) = (bounds.center[axis], bounds.extents[axis]);
        }
        self.len += 1;
    }

    pub fn touch(&self, bounds: &Bounds) -> bool {
        self.packs.iter().any(|pack| {
            let along = |axis: usize, lane: usize| {
                let Spans { centers, extents } = &pack[axis];
                (centers[lane] - bounds.center[axis]).abs() <= extents[lane] + bounds.extents[axis]
            };
            // One axis rules most packs out.
            any_lane(|lane| along(0, lane)) && any_lane(|lane| along(0, lane) & along(1, lane) & along(2, lane))
        })
    }
}

/// It never stops early, which would keep it from being vectorised.
fn any_lane(test: impl Fn(usize) -> bool) -> bool {
    (0..LANES).fold(false, |any, lane| any | test(lane))
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_box_touches_only_those_that_it_meets_on_every_axis() {
        let cube = |x, y| Bounds { center: Vec3::new(x, y, 0.0), extents: Vec3::splat(0.25) };
        let mut boxes = Boxes::default();
        (1..=11).for_each(|at| boxes.push(&cube(at as f32, at as f32)));
        let tried = [(1.5, 1.0), (11.0, 11.5), (3.0, 4.0), (0.0, 0.0), (12.0, 12.0)];
        assert_eq!(tried.map(|(x, y)| boxes.touch(&cube(x, y))), [true, true, false, false, false]);
        boxes.clear();
        assert!(!boxes.touch(&cube(1.0, 1.0)));
    }
}
