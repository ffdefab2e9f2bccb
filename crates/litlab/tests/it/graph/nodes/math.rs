//! The Math, Channel and Utility nodes, and the constants.

use std::f32::consts::{E, PI, SQRT_2, TAU};

use glam::{Mat3, Quat, Vec3};
use serde_json::json;

use super::{Cases, STEP, frac, lerp, saturate};
use crate::graph::builder::{Graph, Port, vector};

const A: [f32; 3] = [0.3, -1.7, 2.6];
const B: [f32; 3] = [0.9, 0.4, -1.2];
const C: [f32; 3] = [0.5, 0.25, 0.8];

#[test]
fn they_follow_their_formulas() {
    cases().run();
}

pub fn cases() -> Cases {
    let mut cases = Cases::new();
    by_component(&mut cases);
    vectors(&mut cases);
    matrices(&mut cases);
    channels(&mut cases);
    logic(&mut cases);
    constants(&mut cases);
    cases
}

fn by_component(cases: &mut Cases) {
    type Unary = (&'static str, [f32; 3], fn(f32) -> f32);
    let unary: [Unary; 30] = [
        ("Absolute", A, f32::abs),
        ("Arccosine", C, f32::acos),
        ("Arcsine", C, f32::asin),
        ("Arctangent", A, f32::atan),
        ("Ceiling", A, f32::ceil),
        ("Cosine", A, f32::cos),
        ("DegreesToRadians", A, f32::to_radians),
        ("Exponential", A, f32::exp),
        ("Floor", A, f32::floor),
        ("Fraction", A, frac),
        ("HyperbolicCosine", A, f32::cosh),
        ("HyperbolicSine", A, f32::sinh),
        ("HyperbolicTangent", A, f32::tanh),
        ("Log", C, f32::ln),
        ("Negate", A, |x| -x),
        ("OneMinus", A, |x| 1.0 - x),
        ("Preview", A, |x| x),
        ("RadiansToDegrees", A, f32::to_degrees),
        ("Reciprocal", A, f32::recip),
        ("ReciprocalSquareRoot", C, |x| 1.0 / x.sqrt()),
        ("RedirectNodeData", A, |x| x),
        ("Round", A, f32::round),
        ("Saturate", A, saturate),
        ("SawtoothWave", A, |x| 2.0 * (x - (0.5 + x).floor())),
        ("Sign", A, f32::signum),
        ("Sine", A, f32::sin),
        ("SquareRoot", C, f32::sqrt),
        ("SquareWave", A, |x| 1.0 - 2.0 * frac(x).round()),
        ("Tangent", A, f32::tan),
        ("TriangleWave", A, |x| 2.0 * (2.0 * (x - (0.5 + x).floor())).abs() - 1.0),
    ];
    for (kind, input, formula) in unary {
        cases.plain(kind, &[(0, &input)], 1, input.map(formula));
    }
    cases.plain("Truncate", &[(0, &A)], 1, A.map(f32::trunc));
    cases.add("Exponential", json!({ "m_ExponentialBase": 1 }), &[(0, &A)], 1, A.map(f32::exp2));
    cases.add("Log", json!({ "m_LogBase": 1 }), &[(0, &C)], 1, C.map(f32::log2));
    cases.add("Log", json!({ "m_LogBase": 2 }), &[(0, &C)], 1, C.map(f32::log10));
    cases.add("Reciprocal", json!({ "m_ReciprocalMethod": 1 }), &[(0, &A)], 1, A.map(f32::recip));

    type Binary = (&'static str, fn(f32, f32) -> f32);
    let binary: [Binary; 10] = [
        ("Add", |a, b| a + b),
        ("Arctangent2", f32::atan2),
        ("Divide", |a, b| a / b),
        ("Maximum", f32::max),
        ("Minimum", f32::min),
        ("Modulo", |a, b| a % b),
        ("Multiply", |a, b| a * b),
        ("Posterize", |x, steps| (x / (1.0 / steps)).floor() * (1.0 / steps)),
        ("Step", |edge, x| f32::from(x >= edge)),
        ("Subtract", |a, b| a - b),
    ];
    for (kind, formula) in binary {
        cases.plain(kind, &[(0, &A), (1, &B)], 2, [0, 1, 2].map(|at| formula(A[at], B[at])));
    }
    cases.plain("Power", &[(0, &C), (1, &B)], 2, [0, 1, 2].map(|at| C[at].powf(B[at])));

    type Ternary = (&'static str, fn(f32, f32, f32) -> f32);
    let ternary: [Ternary; 3] = [
        ("InverseLerp", |a, b, t| (t - a) / (b - a)),
        ("Lerp", lerp),
        ("Smoothstep", |a, b, x| Some(saturate((x - a) / (b - a))).map_or(0.0, |t| t * t * (3.0 - 2.0 * t))),
    ];
    for (kind, formula) in ternary {
        cases.plain(kind, &[(0, &A), (1, &B), (2, &C)], 3, [0, 1, 2].map(|at| formula(A[at], B[at], C[at])));
    }
    cases.plain("Clamp", &[(0, &A), (1, &[-1.0]), (2, &C)], 3, [0.3, -1.0, 0.8]);
    cases.plain(
        "Remap",
        &[(0, &A), (1, &[-2.0, 3.0]), (2, &[10.0, 20.0])],
        3,
        A.map(|x| 10.0 + (x + 2.0) * 10.0 / 5.0),
    );

    // These hashes multiply the rounding of a sine by 43,758.
    let hash = |angle: f32| frac(angle.sin() * 43_758.547);
    let random = lerp(2.0, 3.0, hash(0.001 * 12.9898 + 0.0002 * 78.233));
    cases.plain("RandomRange", &[(0, &[0.001, 0.0002]), (1, &[2.0]), (2, &[3.0])], 3, [random]).within(1e-3);
    let noisy = |x: f32| x.sin() + lerp(-0.1, 0.2, hash((x.sin() - (x + 1.0).sin()) * (12.9898 + 78.233)));
    // With an infinitesimal range the wave is exact; with a real one, the hash is as good as the sines' difference.
    cases.add(
        "NoiseSineWave",
        json!({ "m_SGVersion": 1 }),
        &[(0, &A), (1, &[0.25, 0.25])],
        2,
        A.map(|x| x.sin() + 0.25),
    );
    cases.plain("NoiseSineWave", &[(0, &[0.0, 1.0]), (1, &[-0.1, 0.2])], 2, [noisy(0.0); 2]).within(0.05);

    for (kind, expected) in
        [("DDX", [3.0 * STEP, 0.0]), ("DDY", [0.0, -5.0 * STEP]), ("DDXY", [3.0 * STEP, 5.0 * STEP])]
    {
        cases.build(kind, expected, |graph| {
            let inputs = [(0, (graph.node("UV", json!({})), 0)), (1, graph.constant(&[3.0, -5.0]))];
            let scaled = (graph.fed("Multiply", json!({}), &inputs), 2);
            (graph.fed(kind, json!({}), &[(0, scaled)]), 1)
        });
    }
}

fn vectors(cases: &mut Cases) {
    let (a, b, both) = (Vec3::from(A), Vec3::from(B), [(0, &A[..]), (1, &B[..])]);
    cases.plain("CrossProduct", &both, 2, a.cross(b).to_array());
    cases.plain("Distance", &both, 2, [a.distance(b)]);
    cases.plain("DotProduct", &both, 2, [a.dot(b)]);
    cases.plain("Length", &both[..1], 1, [a.length()]);
    cases.plain("Normalize", &both[..1], 1, a.normalize().to_array());
    cases.plain("Projection", &both, 2, a.project_onto(b).to_array());
    cases.plain("Rejection", &both, 2, a.reject_from(b).to_array());
    cases.plain("Reflection", &both, 2, (a - 2.0 * a.dot(b) * b).to_array());
    cases.plain("SphereMask", &[(0, &A), (1, &B), (2, &[4.0]), (3, &[0.2])], 4, [1.0 - (a.distance(b) - 4.0) / 0.8]);
    let facing = a.normalize().dot(Vec3::from(C).normalize());
    cases.plain("Fresnel", &[(0, &A), (1, &C), (2, &[2.5])], 3, [(1.0 - facing).powf(2.5)]);
    let turned = (Quat::from_axis_angle(b.normalize(), 0.7) * a).to_array();
    for (unit, angle) in [(0, 0.7), (1, 0.7_f32.to_degrees())] {
        cases.add("RotateAboutAxis", json!({ "m_Unit": unit }), &[(0, &A), (1, &B), (2, &[angle])], 3, turned);
    }

    // Snell's law, at 30° and at 60° to the normal.
    let ray = |sine: f32| [sine, 0.0, (1.0 - sine * sine).sqrt()];
    let mut refract = |mode: i32, sine, [source, medium]: [f32; 2], output, expected: &[f32]| {
        let inputs = [(0, &ray(sine)[..]), (1, &[0.0, 0.0, -1.0]), (2, &[source]), (3, &[medium])];
        cases.add("Refract", json!({ "m_RefractMode": mode }), &inputs, output, expected);
    };
    let (cos_in, cos_out) = (ray(0.5)[2], ray(0.75)[2]);
    refract(1, 0.5, [1.0, 1.5], 4, &ray(0.5 / 1.5));
    refract(1, 0.5, [1.0, 1.5], 5, &[1.0 - lerp(0.04, 1.0, (1.0 - cos_in).powi(5))]);
    let [s, p] = [[cos_in, cos_out], [cos_out, cos_in]].map(|[x, y]| ((1.5 * x - y) / (1.5 * x + y)).powi(2));
    refract(1, 0.5, [1.5, 1.0], 5, &[(s + p) / 2.0]);
    refract(0, 0.8, [1.5, 1.0], 4, &[0.8, 0.0, -0.6]);
    refract(1, 0.8, [1.5, 1.0], 5, &[0.0]);
}

/// Its rows are `A`, `B` and `C`.
fn matrix(graph: &mut Graph) -> Port {
    (graph.node("Matrix3", json!({ "m_Row0": vector(&A), "m_Row1": vector(&B), "m_Row2": vector(&C) })), 0)
}

fn matrices(cases: &mut Cases) {
    let part = |graph: &mut Graph, from: Port, axis: i32, slot| {
        (graph.fed("MatrixSplit", json!({ "m_Axis": axis }), &[(0, from)]), slot)
    };
    let column = [A[1], B[1], C[1]];
    for (kind, axis, slot, expected) in
        [("Matrix3", 0, 3, C), ("MatrixSplit", 1, 2, column), ("MatrixSplit", 0, 4, [0.0; 3])]
    {
        cases.build(kind, expected, |graph| Some(matrix(graph)).map(|it| part(graph, it, axis, slot)).unwrap());
    }
    let rows = json!({ "m_Row0": vector(&[1.0, 2.0, 3.0, 4.0]), "m_Row1": vector(&[5.0, 6.0, 7.0, 8.0]),
        "m_Row2": vector(&[0.0; 4]), "m_Row3": vector(&[9.0; 4]) });
    cases.build("Matrix4", [2.0, 6.0, 0.0, 9.0], |graph| {
        Some((graph.node("Matrix4", rows), 0)).map(|it| part(graph, it, 1, 2)).unwrap()
    });
    let rows = json!({ "m_Row0": vector(&[1.0, 2.0]), "m_Row1": vector(&[3.0, 4.0]) });
    cases.build("Matrix2", [3.0, 4.0], |graph| {
        Some((graph.node("Matrix2", rows), 0)).map(|it| part(graph, it, 0, 2)).unwrap()
    });
    cases.build("MatrixTranspose", column, |graph| {
        let from = matrix(graph);
        let node = graph.fed("MatrixTranspose", json!({}), &[(0, from)]);
        part(graph, (node, 1), 0, 2)
    });
    let determinant = Mat3::from_cols(A.into(), B.into(), C.into()).determinant();
    cases.build("MatrixDeterminant", [determinant], |graph| {
        let from = matrix(graph);
        (graph.fed("MatrixDeterminant", json!({}), &[(0, from)]), 1)
    });
    for (axis, output, expected) in [(0, 4, &[B[0], B[1], B[2], 1.0][..]), (1, 5, &column), (1, 6, &column[..2])] {
        cases.build("MatrixConstruction", expected, |graph| {
            let inputs = [(0, graph.constant(&A)), (1, graph.constant(&B)), (2, graph.constant(&C))];
            let node = graph.fed("MatrixConstruction", json!({ "m_Axis": axis }), &inputs);
            part(graph, (node, output), 0, 2)
        });
    }
}

fn channels(cases: &mut Cases) {
    let four = [0.1, 0.2, 0.3, 0.4];
    for (output, width) in [(4, 4), (5, 3), (6, 2)] {
        cases.plain("Combine", &[(0, &[0.1]), (1, &[0.2]), (2, &[0.3]), (3, &[0.4])], output, &four[..width]);
    }
    for (output, component) in (1..).zip(four) {
        cases.plain("Split", &[(0, &four)], output, [component]);
    }
    cases.add("Flip", json!({ "m_GreenChannel": true }), &[(0, &A)], 1, [A[0], -A[1], A[2]]);
    cases.add("Swizzle", json!({ "_maskInput": "Bxb" }), &[(0, &four)], 1, [0.3, 0.1, 0.3]);
    cases.add("Swizzle", json!({ "_maskInput": "xx" }), &[(0, &[0.7])], 1, [0.7, 0.7]);
    let menus = json!({ "m_RedChannel": 1, "m_GreenChannel": 0, "m_BlueChannel": 2, "m_AlphaChannel": 3 });
    cases.add("Swizzle", menus.clone(), &[(0, &four)], 1, [0.2, 0.1, 0.3, 0.4]);
    cases.add("Swizzle", menus, &[(0, &four[..2])], 1, [0.2, 0.1]);
    cases.plain("AppendVector", &[(0, &four[..2]), (1, &A)], 2, [0.1, 0.2, A[0], A[1]]);
    cases.plain("AppendVector", &[(0, &four), (1, &[9.0])], 2, [0.1, 0.2, 0.3, 9.0]);
}

fn logic(cases: &mut Cases) {
    for (a, b) in [(false, false), (true, false), (true, true)] {
        let [x, y] = [a, b].map(f32::from);
        for (kind, expected) in [("And", a && b), ("Or", a || b), ("Nand", !(a && b))] {
            cases.plain(kind, &[(0, &[x]), (1, &[y])], 2, [expected.into()]);
        }
        cases.plain("All", &[(0, &[x, 0.5 * y])], 1, [(a && b).into()]);
        cases.plain("Any", &[(0, &[x, y])], 1, [(a || b).into()]);
        cases.plain("Not", &[(0, &[x])], 1, [(!a).into()]);
        cases.plain("Branch", &[(0, &[y]), (1, &A), (2, &B)], 3, if b { A } else { B });
    }
    for (a, b) in [(1.0, 2.0), (2.0, 2.0), (3.0, 2.0)] {
        for (kind, expected) in [a == b, a != b, a < b, a <= b, a > b, a >= b].into_iter().enumerate() {
            cases.add("Comparison", json!({ "m_ComparisonType": kind }), &[(0, &[a]), (1, &[b])], 2, [expected.into()]);
        }
    }
    for (kind, above, expected) in
        [("IsInfinite", 1.0, 1.0), ("IsInfinite", 0.0, 0.0), ("IsNan", 0.0, 1.0), ("IsNan", 1.0, 0.0)]
    {
        cases.build(kind, [expected], |graph| {
            let inputs =
                [(0, graph.constant(&[above])), (1, graph.property("Vector1", "_Zero", json!({ "m_Value": 0 })))];
            let quotient = (graph.fed("Divide", json!({}), &inputs), 2);
            (graph.fed(kind, json!({}), &[(0, quotient)]), 1)
        });
    }
}

fn constants(cases: &mut Cases) {
    cases.add("Boolean", json!({ "m_Value": true }), &[], 0, [1.0]);
    cases.add("Integer", json!({ "m_Value": -7 }), &[], 0, [-7.0]);
    cases.add("Slider", json!({ "m_Value": vector(&[0.4, 0.0, 9.0]) }), &[], 0, [0.4]);
    for (number, value) in [PI, TAU, (1.0 + 5.0_f32.sqrt()) / 2.0, E, SQRT_2].into_iter().enumerate() {
        cases.add("Constant", json!({ "m_constant": number }), &[], 0, [value]);
    }
    let four = [0.1, 0.2, 0.3, 0.4];
    for (width, kind) in (1..).zip(["Vector1", "Vector2", "Vector3", "Vector4"]) {
        cases.build(kind, &four[..width], |graph| graph.constant(&four[..width]));
    }
    cases.add("MetalReflectance", json!({ "m_Material": 3 }), &[], 0, [1.0, 0.766, 0.336]);
    cases.add("MetalReflectance", json!({ "m_Material": 9 }), &[], 0, [0.672, 0.637, 0.585]);
    for (kind, expected) in [(0, lerp(0.034, 0.048, 0.25)), (2, 0.02), (5, (0.4_f32 / 2.4).powi(2))] {
        let material = json!({ "type": kind, "range": 0.25, "indexOfRefraction": 1.4 });
        cases.add("DielectricSpecular", json!({ "m_Material": material }), &[], 0, [expected]);
    }
}
