//! Triangles for a face of five corners or more, by clipping ears: corners whose triangle with their neighbours lies
//! inside it. Any outline gets its triangles, even a tangled one.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::turn;

/// Triangles that wind as the face does, by the numbers of its corners.
pub fn triangulate(corners: &[DVec3]) -> Vec<[u32; 3]> {
    let count = corners.len();
    let mut outline = Outline::new(flatten(corners));
    let mut ears: Vec<Option<f64>> = (0..count).map(|corner| outline.ear_shape(corner)).collect();
    let mut triangles = Vec::with_capacity(count);
    let (mut at, mut idle_steps) = (1, 0);
    while triangles.len() + 3 < count && idle_steps < 2 * count {
        let ahead = outline.next[at];
        let tip = if ears[ahead] > ears[at] { ahead } else { at };
        if ears[tip].is_none() {
            (at, idle_steps) = (ahead, idle_steps + 1);
            continue;
        }
        let triangle @ [before, _, after] = outline.clip(tip);
        triangles.push(triangle);
        (ears[before], ears[after]) = (outline.ear_shape(before), outline.ear_shape(after));
        (at, idle_steps) = (before, 0);
    }
    // The last triangle, or what is left of an outline that has run out of ears.
    while triangles.len() + 2 < count {
        triangles.push(outline.clip(at));
        at = outline.next[at];
    }
    let mut by_tip = vec![None; count];
    triangles.into_iter().for_each(|triangle| by_tip[triangle[1]] = Some(triangle.map(|corner| corner as u32)));
    by_tip.into_iter().flatten().collect()
}

/// Seen along its normal, which Newell's method gives.
fn flatten(corners: &[DVec3]) -> Vec<DVec2> {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let normal: DVec3 = edges.map(|(&from, &to)| (from - to).yzx() * (from + to).zxy()).sum();
    let normal = normal.normalize_or(DVec3::X);
    let aside = if normal.x * normal.x < 0.5 { DVec3::X } else { DVec3::Y };
    let right = aside.cross(normal).normalize_or_zero();
    let up = normal.cross(right).normalize_or_zero();
    corners.iter().map(|&corner| DVec2::new(right.dot(corner), up.dot(corner))).collect()
}

/// A ring of the corners that are left.
struct Outline {
    points: Vec<DVec2>,
    previous: Vec<usize>,
    next: Vec<usize>,
    /// The corners that do not bend outwards at the start. A triangle that leaves the face holds one of them.
    dents: Vec<usize>,
}

impl Outline {
    fn new(points: Vec<DVec2>) -> Self {
        let count = points.len();
        let [previous, next]: [Vec<usize>; 2] =
            [count - 1, 1].map(|step| (0..count).map(|at| (at + step) % count).collect());
        let dents = (0..count).filter(|&at| turn(points[previous[at]], points[at], points[next[at]]) <= 0.0).collect();
        Self { points, previous, next, dents }
    }

    fn triangle(&self, tip: usize) -> [usize; 3] {
        [self.previous[tip], tip, self.next[tip]]
    }

    fn clip(&mut self, tip: usize) -> [usize; 3] {
        let triangle @ [before, _, after] = self.triangle(tip);
        (self.next[before], self.previous[after]) = (after, before);
        triangle
    }

    /// If the corner is an ear, a number that grows with its triangle's smallest angle.
    fn ear_shape(&self, tip: usize) -> Option<f64> {
        let triangle = self.triangle(tip);
        let [a, b, c] = triangle.map(|corner| self.points[corner]);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let holds = |point: DVec2| {
            let sides = || DVec3::new(turn(point, a, b), turn(point, b, c), turn(point, c, a));
            (point.cmpge(low) & point.cmple(high)).all()
                && (sides().cmpge(DVec3::ZERO).all() || sides().cmple(DVec3::ZERO).all())
        };
        if turn(a, b, c) <= 0.0 || self.dents.iter().any(|dent| holds(self.points[*dent]) && !triangle.contains(dent)) {
            return None;
        }
        // From the squares of the two sides at an angle, and of the one opposite.
        let cosine = |one: f64, other: f64, opposite: f64| (one + other - opposite) / (4.0 * one * other).sqrt();
        let [ab, bc, ca] = [a.distance_squared(b), b.distance_squared(c), c.distance_squared(a)];
        Some((2.0 - cosine(ab, bc, ca).max(cosine(bc, ca, ab)).max(cosine(ca, ab, bc))).max(0.0))
    }
}
