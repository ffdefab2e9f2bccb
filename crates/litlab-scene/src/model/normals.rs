//! Normals for a mesh that has none.

use glam::Vec3;
use litlab_frame::{Attribute, Geometry};

use super::ModelSettings;
use super::vertices::{angle, bits, read, read_vector, renumber, set_per_corner};

/// Where more triangles than this meet, an even sample stands for them, so that the time stays linear.
const MOST_NEIGHBOURS: usize = 128;

pub fn calculate(geometry: &mut Geometry, settings: &ModelSettings) {
    let positions = geometry.attribute(Attribute::Position);
    let (mut faces, mut weights) = (Vec::new(), Vec::new());
    for triangle in geometry.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|vertex| read_vector(positions, vertex));
        // In double precision, where the squared area of a tiny triangle is not zero.
        let cross = (b - a).as_dvec3().cross((c - a).as_dvec3());
        let [ab, bc, ca] = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
        faces.push(cross.normalize_or_zero().as_vec3());
        let area = if settings.normal_weights.area { cross.length() } else { 1.0 };
        let angles =
            if settings.normal_weights.angle { [angle(ab, -ca), angle(bc, -ab), angle(ca, -bc)] } else { [1.0; 3] };
        weights.extend(angles.map(|at| f64::from(at) * area));
    }
    let mut places = geometry.indices.clone();
    renumber(&mut places, |_, vertex| bits(read(positions, vertex)));
    let mut corners: Vec<usize> = (0..places.len()).collect();
    corners.sort_by_key(|&corner| places[corner]);

    // The margin keeps faces at exactly the smoothing angle together, whatever the rounding.
    let least_cosine = libm::cosf(settings.smoothing_angle.to_radians()) - 1e-5;
    let mut normals = vec![[0.0; 4]; places.len()];
    for around in corners.chunk_by(|&a, &b| places[a] == places[b]) {
        for &corner in around {
            let own = faces[corner / 3];
            let neighbours = around.iter().step_by(around.len().div_ceil(MOST_NEIGHBOURS));
            let smooth = neighbours.filter(|&&other| own == Vec3::ZERO || faces[other / 3].dot(own) >= least_cosine);
            let sum: glam::DVec3 = smooth.map(|&other| faces[other / 3].as_dvec3() * weights[other]).sum();
            normals[corner] = sum.try_normalize().map_or(own, |normal| normal.as_vec3()).extend(1.0).into();
        }
    }
    set_per_corner(geometry, Attribute::Normal, &normals);
}
