//! A small stage for each pass of the optimiser, and the text that linking makes of it. Constants take numbers too,
//! which leaves the gaps.

use litlab_ir::{BinaryOp::*, UnaryOp::*, *};

use crate::generate::count_to;
use crate::text::{block, expect, link_fragment, mark, slot, varying};

/// `build` gets `%0`, the pixel's x, and gives the colour.
#[track_caller]
fn optimizes<const N: usize>(build: impl FnOnce(&mut Builder, Value) -> [Value; N], expected: &str) {
    let mut b = Builder::new(StageKind::Fragment);
    let x = b.input(Input::FragCoord(0));
    for (value, channel) in build(&mut b, x).into_iter().zip(0..) {
        b.output(Output::Color(channel), value);
    }
    expect(&link_fragment(b.finish()), expected);
}

fn with(b: &mut Builder, op: BinaryOp, value: Value, constant: f32) -> Value {
    let constant = b.float(constant);
    b.binary(op, value, constant)
}

/// A variable that holds the value, which hides a constant from the builder's own folding.
fn holding(b: &mut Builder, value: Value) -> Variable {
    let variable = b.variable(b.stage().ty(value));
    b.store(variable, value);
    variable
}

/// `if (condition) result = compute(); else result = otherwise;`
fn choose(b: &mut Builder, condition: Value, compute: impl FnOnce(&mut Builder) -> Value, otherwise: Value) -> Value {
    let result = b.variable(Type::Float);
    let then = block(b, |b| {
        let value = compute(b);
        b.store(result, value);
    });
    let otherwise = block(b, |b| b.store(result, otherwise));
    b.branch(condition, then, otherwise);
    b.load(result)
}

/// `for (i = 0; i < end; i++) value = step(value, i);`
fn iterate(b: &mut Builder, start: Value, end: i32, step: impl FnOnce(&mut Builder, Value, Value) -> Value) -> Value {
    let (counter, variable) = (b.variable(Type::Int), holding(b, start));
    let body = block(b, |b| {
        let (index, value) = (count_to(b, counter, end), b.load(variable));
        let next = step(b, value, index);
        b.store(variable, next);
    });
    b.repeat(body, None);
    b.load(variable)
}

fn red(b: &mut Builder, x: Value, mode: SampleMode) -> Value {
    let texture = b.declare_texture(slot("_Tex"));
    b.sample(Sample { texture, coordinates: vec![x, x], mode, offset: [0; 3], reference: None })[0]
}

#[test]
fn constants_fold_through_variables_and_nothing_is_reassociated() {
    let build = |b: &mut Builder, x| {
        let two = b.float(2.0);
        let variable = holding(b, two);
        let two = b.load(variable);
        let five = with(b, Add, two, 3.0);
        let product = b.binary(Mul, five, x);
        [with(b, Mul, product, 5.0)]
    };
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            %2 = Mul %0, 5.0
            %3 = Mul %2, 5.0
            Color(0) = %3",
    );
}

#[test]
fn simplifying_keeps_to_exact_identities() {
    let build = |b: &mut Builder, x| {
        let floored = with(b, Max, x, 0.0);
        [with(b, Mul, x, 1.0), with(b, Div, x, 4.0), with(b, Div, x, 3.0), with(b, Min, floored, 1.0)]
    };
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            %2 = Mul %0, 0.25
            %4 = Div %0, 3.0
            %5 = Saturate %0
            Color(0) = %0
            Color(1) = %2
            Color(2) = %4
            Color(3) = %5",
    );
}

#[test]
fn simplifying_takes_the_liberties_of_fxc() {
    optimizes(
        |b, x| [with(b, Mul, x, 0.0), with(b, Add, x, 0.0), with(b, Pow, x, 3.0), with(b, Pow, x, 9.0)],
        "
        Fragment
            %0 = FragCoord(0)
            %2 = Mul %0, %0
            %3 = Mul %0, %2
            %5 = Pow %0, 9.0
            Color(0) = 0.0
            Color(1) = %0
            Color(2) = %3
            Color(3) = %5",
    );
}

#[test]
fn rewriting_replaces_variables_and_computes_each_value_once() {
    let build = |b: &mut Builder, x| {
        let (y, copy, unwritten) = (b.input(Input::FragCoord(1)), holding(b, x), b.variable(Type::Float));
        let copy = b.load(copy);
        [b.binary(Add, copy, y), b.binary(Add, y, x), b.binary(Sub, y, x), b.load(unwritten)]
    };
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            %1 = FragCoord(1)
            %2 = Add %0, %1
            %3 = Sub %1, %0
            Color(0) = %2
            Color(1) = %2
            Color(2) = %3
            Color(3) = 0.0",
    );
}

#[test]
fn a_known_branch_leaves_one_side() {
    optimizes(
        |b, x| {
            let [yes, no] = [true, false].map(|condition| b.bool(condition));
            [choose(b, yes, |b| b.unary(Sin, x), x), choose(b, no, |b| b.unary(Cos, x), x)]
        },
        "
        Fragment
            %0 = FragCoord(0)
            %1 = Sin %0
            Color(0) = %1
            Color(1) = %0",
    );
}

#[test]
fn a_cheap_branch_becomes_a_select_and_guards_only_its_discard() {
    let build = |b: &mut Builder, x| {
        let front = b.input(Input::FrontFacing);
        let discarding = |b: &mut Builder| {
            b.discard();
            b.unary(Sqrt, x)
        };
        [choose(b, front, discarding, x)]
    };
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            %1 = FrontFacing
            if %1
                discard
            %2 = Sqrt %0
            %3 = Select %1, %2, %0
            Color(0) = %3",
    );
}

#[test]
fn a_branch_that_samples_is_kept_unless_it_takes_derivatives() {
    let build = |b: &mut Builder, x| {
        let front = b.input(Input::FrontFacing);
        [SampleMode::Level(x), SampleMode::Implicit].map(|mode| choose(b, front, |b| red(b, x, mode), x))
    };
    optimizes(
        build,
        r#"
        Fragment
            t0: "_Tex" D2
            v0: Float
            %0 = FragCoord(0)
            %1 = FrontFacing
            v0 = %0
            if %1
                %2 = Sample t0(%0, %0) level %0
                %3 = %2.0
                v0 = %3
            %4 = v0
            %5 = Sample t0(%0, %0)
            %6 = %5.0
            %7 = Select %1, %6, %0
            Color(0) = %4
            Color(1) = %7"#,
    );
}

#[test]
fn only_what_an_output_or_a_mark_needs_is_alive() {
    let build = |b: &mut Builder, x| {
        let [unread, read] = ["_Unread", "_Read"].map(|name| {
            let (id, word) = (b.declare_uniform(name, NumberKind::Float, 1, 4, 1), b.int(2));
            b.uniform(id, word)
        });
        iterate(b, unread, 1000, |b, value, _| red(b, value, SampleMode::Level(x)));
        let marked = b.unary(Sin, x);
        mark(b, "wave", vec![marked]);
        [read]
    };
    optimizes(
        build,
        r#"
        Fragment
            u0: "_Read" Float 1x4[1] at 0
            %0 = FragCoord(0)
            %1 = u0.2
            %2 = Sin %0
            mark "wave" Float(%2) in "frag" depth 1 at a.hlsl:2:3
            Color(0) = %1"#,
    );
}

#[test]
fn a_loop_of_up_to_64_iterations_is_unrolled() {
    let build = |b: &mut Builder, x| {
        let zero = b.int(0);
        let sum = iterate(b, zero, 64, |b, sum, index| b.binary(IntAdd, sum, index));
        [iterate(b, x, 2, |b, value, _| b.unary(Sin, value)), b.unary(SignedToFloat, sum)]
    };
    // 0 + 1 + ... + 63 is 63 * 64 / 2.
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            %1 = Sin %0
            %2 = Sin %1
            Color(0) = %2
            Color(1) = 2016.0",
    );
}

#[test]
fn a_longer_loop_carries_its_values_in_variables() {
    optimizes(
        |b, x| [iterate(b, x, 65, |b, value, _| b.unary(Sin, value))],
        "
        Fragment
            v0: Int
            v1: Float
            %0 = FragCoord(0)
            v0 = 0
            v1 = %0
            loop
                %2 = v0
                %3 = v1
                %5 = SignedLess %2, 65
                %6 = Not %5
                if %6
                    break
                %8 = IntAdd %2, 1
                %9 = Sin %3
                v0 = %8
                v1 = %9
            %10 = v1
            Color(0) = %10",
    );
}

#[test]
fn an_array_with_constant_indices_is_split_into_slots() {
    let build = |b: &mut Builder, x| {
        let (array, indices) = (b.array(Type::Float, 3), [1, 3, 0].map(|index| b.int(index)));
        indices[..2].iter().for_each(|&index| b.store_element(array, index, x));
        indices.map(|index| b.load_element(array, index))
    };
    optimizes(
        build,
        "
        Fragment
            %0 = FragCoord(0)
            Color(0) = %0
            Color(1) = 0.0
            Color(2) = 0.0",
    );
}

#[test]
fn an_array_with_an_unknown_index_stays_and_loses_only_its_stores_outside() {
    let build = |b: &mut Builder, x| {
        let (array, unknown) = (b.array(Type::Float, 3), b.input(Input::Coverage));
        for index in [1, 3].map(|index| b.int(index)) {
            b.store_element(array, index, x);
        }
        [b.load_element(array, unknown)]
    };
    optimizes(
        build,
        "
        Fragment
            a0: Float[3]
            %0 = FragCoord(0)
            %1 = Coverage
            a0[1] = %0
            %3 = a0[%1]
            Color(0) = %3",
    );
}

#[test]
fn an_array_that_a_counted_loop_indexes_folds_once_that_is_unrolled() {
    let build = |b: &mut Builder, _| {
        let (table, zero) = (b.array(Type::Float, 4), b.float(0.0));
        for index in 0..4 {
            let (at, value) = (b.int(index), b.float(index as f32 + 1.0));
            b.store_element(table, at, value);
        }
        [iterate(b, zero, 4, |b, sum, index| {
            let element = b.load_element(table, index);
            b.binary(Add, sum, element)
        })]
    };
    optimizes(
        build,
        "
        Fragment
            Color(0) = 10.0",
    );
}

#[test]
fn only_varyings_and_uniforms_that_reach_the_colour_remain() {
    let mut vertex = Builder::new(StageKind::Vertex);
    for (index, name) in [(0, "_Unread"), (1, "_Read")] {
        let (id, word) = (vertex.declare_uniform(name, NumberKind::Float, 1, 4, 1), vertex.int(2));
        let (slot, value) = (vertex.declare_varying(varying(index)), vertex.uniform(id, word));
        vertex.output(Output::Varying(slot), value);
    }
    let mut fragment = Builder::new(StageKind::Fragment);
    for (index, channel) in [(1, 0), (5, 1)] {
        let slot = fragment.declare_varying(varying(index));
        let value = fragment.input(Input::Varying(slot));
        fragment.output(Output::Color(channel), value);
    }
    expect(
        &Program::link(vertex.finish(), fragment.finish()).unwrap(),
        r#"
        Vertex
            Varying(0): "TEXCOORD1".0 Float Perspective
            u0: "_Read" Float 1x4[1] at 0
            %0 = u0.2
            Position(0) = 0.0
            Position(1) = 0.0
            Position(2) = 0.0
            Position(3) = 0.0
            Varying(0) = %0
        Fragment
            Varying(0): "TEXCOORD1".0 Float Perspective
            %0 = Varying(0)
            Color(0) = %0
            Color(1) = 0.0"#,
    );
}
