//! Intrinsics against their definitions, worked out in double precision.

use std::f64::consts::PI;

use litlab_hlsl::{Intrinsic, Method, ObjectKind};

use crate::{check, color, expect, program};

#[track_caller]
fn near(call: &str, expected: f64) {
    let actual = f64::from(color(&program("", &format!("return {call};")))[0]);
    assert!((actual - expected).abs() <= 1e-4 * expected.abs().max(1.0), "{call} is {actual}, not {expected}");
}

#[test]
fn functions_of_one_number_follow_the_standard_library() {
    type Reference = fn(f64) -> f64;
    let table: [(&str, Reference); 15] = [
        ("acos", f64::acos),
        ("asin", f64::asin),
        ("atan", f64::atan),
        ("cos", f64::cos),
        ("cosh", f64::cosh),
        ("degrees", f64::to_degrees),
        ("exp", f64::exp),
        ("floor", f64::floor),
        ("frac", |x| x - x.floor()),
        ("radians", f64::to_radians),
        ("rcp", f64::recip),
        ("sin", f64::sin),
        ("sinh", f64::sinh),
        ("tan", f64::tan),
        ("tanh", f64::tanh),
    ];
    for (name, reference) in table {
        [-1.0, -0.7, -0.1, 0.3, 0.95].into_iter().for_each(|x| near(&format!("{name}({x:?})"), reference(x)));
    }
    near("log(5)", 5f64.ln());
    near("log10(5)", 5f64.log10());
    near("atan(-40)", (-40f64).atan());
}

#[test]
fn atan2_covers_the_circle() {
    for step in -11..12 {
        let angle = f64::from(step) * PI / 12.0;
        near(&format!("atan2({:?}, {:?})", 3.0 * angle.sin(), 3.0 * angle.cos()), angle);
    }
}

#[test]
fn vector_functions() {
    expect("", "return float4(cross(float3(1, 2, 3), float3(4, 5, 6)), length(float2(3, 4)));", [-3, 6, -3, 5]);
    expect("", "return float4(reflect(float2(1, -1), float2(0, 1)), faceforward(float2(1, 2), 1, 1));", [1, 1, -1, -2]);
    expect("", "return determinant(float4x4(2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 4, 0, 1, 0, 0, 1));", [12; 4]);
    expect(
        "",
        "return float4(transpose(float2x3(1, 2, 3, 4, 5, 6))[2], any(int2(0, 3)), all(int2(0, 3)));",
        [3, 6, 1, 0],
    );
    expect("", "return lit(3, 2, 4);", [1, 3, 16, 1]);
    // Snell's law at 30 degrees, and total reflection.
    near("refract(float2(0.5, -0.8660254), float2(0, 1), 0.5).y", -(1.0 - 0.25 * 0.25f64).sqrt());
    near("refract(float2(0.8, -0.6), float2(0, 1), 1.5).x", 0.0);
    near("smoothstep(2, 6, 3)", 5.0 / 32.0);
}

#[test]
fn bits_and_parts() {
    expect("", "return float4(firstbithigh(8u), firstbithigh(-3), firstbitlow(0), countbits(7));", [3, 1, -1, 3]);
    expect("", "return float4(f32tof16(-2.0), f16tof32(0x4500), asint(1.0) >> 23, sign(-0.5));", [0xC000, 5, 127, -1]);
    expect("", "return msad4(0x00030201, uint2(0x04030201, 0x08070605), uint4(10, 20, 30, 40));", [10, 23, 36, 49]);
    expect("", "float e, w; return float4(frexp(12, e) * 4, e, modf(-2.5, w) * 2, w);", [3, 4, -1, -2]);
    expect("", "return float4(fmod(-7, 4), round(2.5), step(1, 1), clamp(-3, -1, 1));", [-3, 2, 1, -1]);
}

#[test]
fn a_small_whole_power_of_a_negative_number_is_a_product() {
    expect("", "return float4(pow(-3, 2), pow(-2.0, 3), isnan(pow(-2, 0.5)), 0);", [9, -8, 1, 0]);
    expect("", "float sum = 0; for (int i = -3; i < 1; i++) sum += pow(i, 2); return sum;", [14; 4]);
}

#[test]
fn every_signature_can_be_read() {
    for &intrinsic in Intrinsic::ALL {
        assert_eq!(Intrinsic::from_name(intrinsic.name()), Some(intrinsic));
    }
    let objects = ObjectKind::NAMES.iter().filter_map(|name| ObjectKind::from_name(name));
    for (object, method) in objects.flat_map(|object| Method::ALL.iter().map(move |method| (object, method))) {
        if !method.signatures(object).is_empty() {
            let call = format!("{} o; void f() {{ o.{}(1, 1, 1, 1, 1, 1, 1, 1); }}", object.name(), method.name());
            assert_eq!(check(&call).diagnostics[0].code.name(), "invalid-call", "{call}");
        }
    }
}
