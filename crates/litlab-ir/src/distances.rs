//! Turns a vertex stage's clip and cull distances into varyings and discards, so that no engine has to know them.

use crate::{BinaryOp, Builder, Derivative, Input, Interpolation, Output, Stage, Type, UnaryOp, Value, Varying};

pub(crate) fn resolve(mut vertex: Stage, fragment: Stage) -> (Stage, Stage) {
    let is_distance = |(output, _): &mut (Output, Value)| matches!(output, Output::ClipDistance | Output::CullDistance);
    let distances: Vec<_> = vertex.outputs.extract_if(.., is_distance).collect();
    let (mut vertex, mut fragment) = (Builder::resume(vertex), Builder::resume(fragment));
    for (index, (output, distance)) in distances.into_iter().enumerate() {
        let semantic = format!("(distance {index})");
        let outside = if output == Output::ClipDistance {
            let distance = pass_on(&mut vertex, &mut fragment, &semantic, distance);
            let is_inside = is_inside(&mut fragment, distance);
            fragment.unary(UnaryOp::Not, is_inside)
        } else {
            let (is_inside, one, zero) = (is_inside(&mut vertex, distance), vertex.float(1.0), vertex.float(0.0));
            let flag = vertex.select(is_inside, one, zero);
            let flag = pass_on(&mut vertex, &mut fragment, &semantic, flag);
            is_zero_at_every_vertex(&mut fragment, flag)
        };
        fragment.begin_block();
        fragment.discard();
        let discard = fragment.end_block();
        fragment.branch(outside, discard, Vec::new());
    }
    (vertex.finish(), fragment.finish())
}

/// A vertex stage's float, as the fragment stage gets it through a new varying.
pub(crate) fn pass_on(vertex: &mut Builder, fragment: &mut Builder, semantic: &str, value: Value) -> Value {
    let interpolation = Interpolation::Perspective;
    let varying = Varying { semantic: semantic.into(), component: 0, ty: Type::Float, interpolation };
    let written = vertex.declare_varying(varying.clone());
    vertex.output(Output::Varying(written), value);
    let read = fragment.declare_varying(varying);
    fragment.input(Input::Varying(read))
}

/// NaN is outside.
fn is_inside(stage: &mut Builder, distance: Value) -> Value {
    let zero = stage.float(0.0);
    stage.binary(BinaryOp::LessEqual, zero, distance)
}

/// A varying may also be zero along one edge, but then it has a slope.
fn is_zero_at_every_vertex(fragment: &mut Builder, varying: Value) -> Value {
    let zero = fragment.float(0.0);
    let mut is_zero = fragment.binary(BinaryOp::Equal, varying, zero);
    for derivative in [Derivative::CoarseX, Derivative::CoarseY] {
        let slope = fragment.derivative(derivative, varying);
        let is_level = fragment.binary(BinaryOp::Equal, slope, zero);
        is_zero = fragment.binary(BinaryOp::And, is_zero, is_level);
    }
    is_zero
}
