//! Intrinsics that are no single operation, spelled out as FXC does.

use std::f32::consts::{FRAC_PI_2, LOG2_E, PI};

use litlab_ir::NumberKind::{Float, Signed, Unsigned};
use litlab_ir::UnaryOp;

use super::lane::Lane;

/// Highest power first.
fn polynomial<'a>(x: Lane<'a>, coefficients: &[f32]) -> Lane<'a> {
    coefficients[1..].iter().fold(x.number(coefficients[0]), |sum, &coefficient| sum * x + coefficient)
}

/// Abramowitz and Stegun 4.4.45, which is good to 7e-5.
pub(super) fn acos(x: Lane) -> Lane {
    let root = (x.number(1.0) - x.abs()).apply(UnaryOp::Sqrt);
    let angle = polynomial(x.abs(), &[-0.018_729_3, 0.074_261, -0.212_114_4, 1.570_728_8]) * root;
    x.less(0.0).choose(x.number(PI) - angle, angle)
}

/// Abramowitz and Stegun 4.4.47, which is good to 1e-5.
pub(super) fn atan2<'a>(y: Lane<'a>, x: Lane<'a>) -> Lane<'a> {
    let slope = y.abs().min(x.abs()) / y.abs().max(x.abs());
    let octant = polynomial(slope * slope, &[0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866]) * slope;
    let quadrant = x.abs().less(y.abs()).choose(x.number(FRAC_PI_2) - octant, octant);
    let half = x.less(0.0).choose(x.number(PI) - quadrant, quadrant);
    y.less(0.0).choose(-half, half)
}

pub(super) fn exp(x: Lane) -> Lane {
    (x * LOG2_E).apply(UnaryOp::Exp2)
}

pub(super) fn smoothstep<'a>(low: Lane<'a>, high: Lane<'a>, x: Lane<'a>) -> Lane<'a> {
    let t = ((x - low) * (x.number(1.0) / (high - low))).apply(UnaryOp::Saturate);
    (t * t) * (t * -2.0 + 3.0)
}

pub(super) fn fmod<'a>(x: Lane<'a>, y: Lane<'a>) -> Lane<'a> {
    let quotient = x / y;
    let fraction = quotient.abs().frac();
    quotient.at_least(0.0).choose(fraction, -fraction) * y
}

/// The mantissa and the exponent.
pub(super) fn frexp(x: Lane) -> [Lane; 2] {
    let bits = x.reinterpret(Signed);
    let exponent = (((bits >> 23) & 0xFF) - 126).to(Float);
    let mantissa = ((bits & 0x007F_FFFF) | 0x3F00_0000).reinterpret(Float);
    [mantissa, exponent].map(|part| x.differs(0.0).choose(part, 0.0))
}

pub(super) fn first_bit_high(x: Lane) -> Lane {
    let bits = if x.kind == Signed { x.less(0).choose(!x, x) } else { x };
    x.number(31.0) - bits.apply(UnaryOp::LeadingZeros)
}

/// What moves a half's exponent to a float's, as a factor: 2 to the 112.
const HALF_EXPONENT_SHIFT: f32 = f32::from_bits((127 + 112) << 23);

pub(super) fn half_to_float(bits: Lane) -> Lane {
    let magnitude = (bits & 0x7FFF) << 13;
    let finite = (magnitude.reinterpret(Float) * HALF_EXPONENT_SHIFT).reinterpret(Unsigned);
    let unsigned = (bits & 0x7C00).equals(0x7C00).choose(magnitude | 0x7F80_0000, finite);
    (unsigned | ((bits & 0x8000) << 16)).reinterpret(Float)
}

/// Rounds towards zero, as Direct3D does.
pub(super) fn float_to_half(x: Lane) -> Lane {
    let finite = ((x.abs() / HALF_EXPONENT_SHIFT).reinterpret(Unsigned) >> 13).min(0x7BFF);
    let infinite = x.abs().equals(f32::INFINITY).choose(x.bits(Unsigned, 0x7C00), finite);
    let unsigned = x.apply(UnaryOp::IsNan).choose(x.bits(Unsigned, 0x7FFF), infinite);
    unsigned | ((x.reinterpret(Unsigned) >> 16) & 0x8000)
}

pub(super) fn dot<'a>(a: &[Lane<'a>], b: &[Lane<'a>]) -> Lane<'a> {
    a.iter().zip(b).skip(1).fold(a[0] * b[0], |sum, (&a, &b)| sum + a * b)
}

pub(super) fn length<'a>(v: &[Lane<'a>]) -> Lane<'a> {
    if let [only] = v { only.abs() } else { dot(v, v).apply(UnaryOp::Sqrt) }
}

/// Of matrices given row by row, where `inner` is the left one's width and the right one's height.
pub(super) fn product<'a>(left: &[Lane<'a>], right: &[Lane<'a>], inner: usize) -> Vec<Lane<'a>> {
    let columns = transpose(right, right.len() / inner);
    left.chunks(inner).flat_map(|row| columns.chunks(inner).map(|column| dot(row, column))).collect()
}

pub(super) fn transpose<'a>(matrix: &[Lane<'a>], width: usize) -> Vec<Lane<'a>> {
    (0..width).flat_map(|column| matrix[column..].iter().step_by(width).copied()).collect()
}

/// By expansion along the first row.
pub(super) fn determinant<'a>(matrix: &[Lane<'a>]) -> Lane<'a> {
    let width = matrix.len().isqrt();
    if width == 1 {
        return matrix[0];
    }
    let term = |column: usize| {
        let minor: Vec<_> = (width..matrix.len()).filter(|at| at % width != column).map(|at| matrix[at]).collect();
        matrix[column] * determinant(&minor)
    };
    (1..width).fold(term(0), |sum, column| if column % 2 == 1 { sum - term(column) } else { sum + term(column) })
}

pub(super) fn refract<'a>(incident: &[Lane<'a>], normal: &[Lane<'a>], eta: Lane<'a>) -> Vec<Lane<'a>> {
    let (cosine, one) = (dot(incident, normal), eta.number(1.0));
    let k = one - eta * eta * (one - cosine * cosine);
    let bend = eta * cosine + k.apply(UnaryOp::Sqrt);
    incident.iter().zip(normal).map(|(&i, &n)| k.at_least(0.0).choose(eta * i - bend * n, 0.0)).collect()
}

pub(super) fn lit<'a>(n_dot_l: Lane<'a>, n_dot_h: Lane<'a>, exponent: Lane<'a>) -> Vec<Lane<'a>> {
    let (one, faces_light) = (n_dot_l.number(1.0), n_dot_l.at_least(0.0) & n_dot_h.at_least(0.0));
    vec![one, n_dot_l.max(0.0), faces_light.choose(n_dot_h.pow(exponent), 0.0), one]
}

/// Compares the reference's bytes, zeros aside, with the source's at four offsets.
pub(super) fn msad4<'a>(reference: Lane<'a>, source: &[Lane<'a>], sums: &[Lane<'a>]) -> Vec<Lane<'a>> {
    let byte = |word: Lane<'a>, at: usize| (word >> (at as u32 % 4 * 8)) & 0xFF;
    let difference = |at: usize, offset: usize| {
        let (a, b) = (byte(reference, at), byte(source[(at + offset) / 4], at + offset));
        a.differs(0).choose(a.max(b) - a.min(b), 0)
    };
    sums.iter().zip(0..).map(|(&sum, offset)| (0..4).fold(sum, |sum, at| sum + difference(at, offset))).collect()
}
