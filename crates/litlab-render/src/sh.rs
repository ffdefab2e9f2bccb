//! Light from all around, as second-order spherical harmonics. Coefficients are linear in either colour space.

use glam::{Vec3, Vec4};

/// The irradiance for a normal is the sum of these times [`basis`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probe(pub [Vec3; 9]);

/// How much of each term a light of colour 1 adds, apart from its direction: the cosine lobe, cut to this order.
const LOBE: [f32; 9] = [0.25, 0.5, 0.5, 0.5, 15.0 / 16.0, 15.0 / 16.0, 5.0 / 64.0, 15.0 / 16.0, 15.0 / 64.0];

fn basis(direction: Vec3) -> [f32; 9] {
    let Vec3 { x, y, z } = direction;
    // With 1 written as the squared length, a zero direction leaves only the constant term.
    [1.0, y, z, x, x * y, y * z, 3.0 * z * z - direction.length_squared(), x * z, x * x - y * y]
}

impl Probe {
    pub fn flat(color: Vec3) -> Self {
        let mut probe = Self::default();
        probe.0[0] = color;
        probe
    }

    pub fn gradient(sky: Vec3, equator: Vec3, ground: Vec3) -> Self {
        let bulge = 2.0 * equator - sky - ground;
        let mut probe = Self::flat((sky + 4.0 * equator + ground) / 6.0);
        probe.0[1] = libm::sqrtf(2.0 / 27.0) * (sky - ground);
        probe.0[6] = bulge * (5.0 / 192.0);
        probe.0[8] = bulge * (5.0 / 64.0);
        probe
    }

    /// `direction` points at the light.
    pub fn add_light(&mut self, direction: Vec3, color: Vec3) {
        for ((coefficient, term), lobe) in self.0.iter_mut().zip(basis(direction)).zip(LOBE) {
            *coefficient += color * (term * lobe);
        }
    }

    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self(self.0.map(|coefficient| coefficient * factor))
    }

    /// The mean over all normals.
    pub fn average(&self) -> Vec3 {
        self.0[0]
    }

    /// `unity_SHAr`, `unity_SHAg` or `unity_SHAb`.
    pub fn linear_terms(&self, channel: usize) -> Vec4 {
        let s = |index: usize| self.0[index][channel];
        Vec4::new(s(3), s(1), s(2), s(0) - s(6))
    }

    /// `unity_SHBr`, `unity_SHBg` or `unity_SHBb`.
    pub fn quadratic_terms(&self, channel: usize) -> Vec4 {
        let s = |index: usize| self.0[index][channel];
        Vec4::new(s(4), s(5), 3.0 * s(6), s(7))
    }

    /// `unity_SHC`.
    pub fn last_terms(&self) -> Vec4 {
        self.0[8].extend(1.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// What `ShadeSH9` makes of the uniforms, for red.
    fn shade(probe: &Probe, n: Vec3) -> f32 {
        let products = Vec4::new(n.x * n.y, n.y * n.z, n.z * n.z, n.z * n.x);
        probe.linear_terms(0).dot(n.extend(1.0))
            + probe.quadratic_terms(0).dot(products)
            + probe.last_terms().x * (n.x * n.x - n.y * n.y)
    }

    fn direction() -> impl Strategy<Value = Vec3> {
        proptest::array::uniform3(-1.0f32..1.0).prop_map(|xyz| Vec3::from(xyz).normalize_or(Vec3::X))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_light_gives_the_legendre_series_of_the_cosine_lobe(light in direction(), normal in direction()) {
            let mut probe = Probe::default();
            probe.add_light(light, Vec3::ONE);
            let cosine = light.dot(normal);
            let series = 0.25 + 0.5 * cosine + 5.0 / 16.0 * (3.0 * cosine * cosine - 1.0) / 2.0;
            prop_assert!((shade(&probe, normal) - series).abs() < 1e-5);
        }
    }
}
