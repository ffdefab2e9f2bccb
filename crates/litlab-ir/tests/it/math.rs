//! The transcendental functions, against `libm` in double precision.

use litlab_ir::math::{cos, exp2, log2, sin};

/// About a million floats of both signs, evenly spread over the exponents.
fn floats() -> impl Iterator<Item = f32> {
    (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|x| x.is_normal())
}

fn relative_error(found: f32, exact: f64) -> f64 {
    ((f64::from(found) - exact) / exact).abs()
}

#[test]
fn exp2_is_accurate() {
    for x in floats().filter(|x| (-126.0..128.0).contains(x)) {
        assert!(relative_error(exp2(x), libm::exp2(x.into())) < 2e-7, "{x}");
    }
}

#[test]
fn log2_is_accurate() {
    for x in floats().filter(|&x| x > 0.0 && x != 1.0) {
        assert!(relative_error(log2(x), libm::log2(x.into())) < 4e-7, "{x}");
    }
}

#[test]
fn sin_and_cos_are_accurate_and_bounded() {
    for x in floats() {
        assert!(sin(x).abs() <= 1.0 && cos(x).abs() <= 1.0, "{x}");
        if x.abs() <= 1e8 {
            assert!((f64::from(sin(x)) - libm::sin(x.into())).abs() < 3e-7, "{x}");
            assert!((f64::from(cos(x)) - libm::cos(x.into())).abs() < 3e-7, "{x}");
        }
    }
}

#[test]
fn landmarks_are_exact() {
    for n in -126..128 {
        let power = libm::ldexpf(1.0, n);
        assert_eq!((exp2(n as f32), log2(power)), (power, n as f32));
    }
    assert_eq!([sin(0.0), cos(0.0)], [0.0, 1.0]);
    assert_eq!([sin(std::f32::consts::FRAC_PI_2), cos(std::f32::consts::PI)], [1.0, -1.0]);
}

#[test]
fn special_values_follow_direct3d() {
    let infinity = f32::INFINITY;
    assert_eq!([-infinity, -126.5, 128.0, infinity].map(exp2), [0.0, 0.0, infinity, infinity]);
    assert_eq!([0.0, -0.0, 1e-40, infinity].map(log2), [-infinity, -infinity, -infinity, infinity]);
    for result in [exp2(f32::NAN), log2(f32::NAN), log2(-1.0), log2(-infinity), sin(infinity), cos(f32::NAN)] {
        assert!(result.is_nan());
    }
}
