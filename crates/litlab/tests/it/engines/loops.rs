//! The loop budget, and what a discarded pixel goes on to do.

use litlab_frame::{EngineError, TargetFormat};
use litlab_ir::{BinaryOp, Builder, Derivative, Input, LOOP_BUDGET, OPERATIONS_PER_ITERATION, Type, Value};
use litlab_source::{Location, Origin, SourceFile};

use super::sketch::{Engines, ONE_LEVEL, Sketch, affine, flat_color, program, program_with_vertex, uniforms, when};

/// A loop that starts `iterations` times, leaving at the top of the last, and gives that number. Its location's text
/// is `name`.
fn count(b: &mut Builder, name: &str, iterations: Value, body: impl FnOnce(&mut Builder)) -> Value {
    let (counter, zero) = (b.variable(Type::Float), b.float(0.0));
    b.store(counter, zero);
    b.begin_block();
    let before = b.load(counter);
    let started = affine(b, before, 1.0, 1.0);
    b.store(counter, started);
    let last = b.binary(BinaryOp::LessEqual, iterations, started);
    when(b, last, Builder::break_loop);
    body(b);
    let body = b.end_block();
    b.repeat(body, Some(Location::new(&SourceFile::new("loops", Origin::User, name), 0..name.len())));
    b.load(counter)
}

#[track_caller]
fn expect_runaway(engines: &mut Engines, sketch: &Sketch, expected: (usize, &str)) {
    for engine in &mut engines.0 {
        match engine.execute(&sketch.frame) {
            Err(EngineError::LoopBudget { draw, location }) => {
                assert_eq!((draw, location.unwrap().text()), expected, "{}", engine.device());
            }
            other => panic!("{}: {other:?}", engine.device()),
        }
    }
}

#[test]
fn loops_share_a_budget_that_is_exact() {
    let program = program(|b| {
        let [first, second] = uniforms(b);
        let [first, second] = [("first", first), ("second", second)].map(|(name, end)| count(b, name, end, |_| {}));
        let total = b.binary(BinaryOp::Add, first, second);
        [affine(b, total, 1.0, 1.0 - LOOP_BUDGET as f32); 4]
    });
    let sketch = |second: u32| {
        let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
        sketch.draw(&program, &[100.0, second as f32], &[]);
        sketch
    };
    let mut engines = Engines::new();
    expect_runaway(&mut engines, &sketch(LOOP_BUDGET - 99), (0, "second"));
    engines.expect(&sketch(LOOP_BUDGET - 100), 0.0, |_, _| [1.0; 4]);
}

#[test]
fn a_long_body_counts_as_several_iterations() {
    let program = program(|b| {
        let ([iterations, half], sum) = (uniforms(b), b.variable(Type::Float));
        count(b, "long", iterations, |b| {
            let start = b.load(sum);
            let end = (0..OPERATIONS_PER_ITERATION / 2).fold(start, |x, _| {
                let halved = b.binary(BinaryOp::Mul, x, half);
                b.binary(BinaryOp::Add, halved, half)
            });
            b.store(sum, end);
        });
        [b.load(sum); 4]
    });
    let sketch = |iterations: u32| {
        let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
        sketch.draw(&program, &[iterations as f32, 0.5], &[]);
        sketch
    };
    let mut engines = Engines::new();
    expect_runaway(&mut engines, &sketch(LOOP_BUDGET / 2 + 1), (0, "long"));
    engines.expect(&sketch(LOOP_BUDGET / 2), 0.0, |_, _| [1.0; 4]);
}

/// Run to the budget, these pixels would take many minutes.
#[test]
fn the_first_runaway_draw_is_reported_and_the_rest_is_cut_short() {
    let looping = program(|b| {
        let ([iterations], x) = (uniforms(b), b.input(Input::FragCoord(0)));
        let iterations = b.binary(BinaryOp::Add, iterations, x);
        [count(b, "loop", iterations, |_| {}); 4]
    });
    let mut sketch = Sketch::new([256, 256], TargetFormat::Rgba8);
    sketch.draw(&flat_color(), &[1.0; 4], &[]);
    sketch.draw(&looping, &[-250.0], &[]);
    sketch.color_pass(TargetFormat::Rgba8);
    for _ in 0..20 {
        // A driver may skip a draw that the next one overwrites entirely.
        sketch.draw(&looping, &[f32::INFINITY], &[]).state.color_mask[3] = false;
    }
    expect_runaway(&mut Engines::new(), &sketch, (2, "loop"));
}

#[test]
fn a_vertex_stage_has_a_budget_too() {
    let place = |b: &mut Builder, [x, y, z, w]: [Value; 4]| {
        let forever = affine(b, w, 1e9, 0.0);
        let counted = count(b, "vertex", forever, |_| {});
        [x, y, b.binary(BinaryOp::Min, z, counted), w]
    };
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&program_with_vertex(place, |b| [b.float(1.0); 4]), &[], &[]);
    expect_runaway(&mut Engines::new(), &sketch, (0, "vertex"));
}

/// Mesa's software drivers count the loop that is not taken, and so reach their own limit before ours.
#[test]
fn a_runaway_around_a_skipped_loop_is_reported() {
    let program = program(|b| {
        let (x, zero, inner) = (b.input(Input::FragCoord(0)), b.float(0.0), b.variable(Type::Float));
        let (forever, never) = (affine(b, x, 1e9, 0.0), b.binary(BinaryOp::Less, x, zero));
        let outer = count(b, "outer", forever, |b| {
            when(b, never, |b| {
                let end = b.load(inner);
                let end = affine(b, end, 1.0, 2.0);
                let counted = count(b, "inner", end, |_| {});
                b.store(inner, counted);
            });
        });
        [outer, b.load(inner), zero, zero]
    });
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &[]);
    for engine in &mut Engines::new().0 {
        let result = engine.execute(&sketch.frame);
        assert!(matches!(result, Err(EngineError::LoopBudget { draw: 0, .. })), "{}: {result:?}", engine.device());
    }
}

#[test]
fn a_discarded_pixel_leaves_loops_and_still_feeds_derivatives() {
    let program = program(|b| {
        let (x, one) = (b.input(Input::FragCoord(0)), b.float(1.0));
        let left = b.binary(BinaryOp::Less, x, one);
        when(b, left, Builder::discard);
        let (forever, once) = (b.float(f32::INFINITY), b.float(1.0));
        let iterations = b.select(left, forever, once);
        let (counted, square) = (count(b, "loop", iterations, |_| {}), b.binary(BinaryOp::Mul, x, x));
        let slope = b.derivative(Derivative::FineX, square);
        [affine(b, slope, 0.25, 0.0), counted, one, one]
    });
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &[]);
    Engines::new().expect(&sketch, ONE_LEVEL, |x, _| if x == 0 { [0.0; 4] } else { [0.5, 1.0, 1.0, 1.0] });
}

/// Along the edge between the screen's two triangles, each quad has pixels that its triangle does not cover.
#[test]
fn uncovered_pixels_run_loops_for_their_neighbours() {
    let program = program(|b| {
        let [x, y] = [0, 1].map(|axis| b.input(Input::FragCoord(axis)));
        let iterations = b.binary(BinaryOp::Add, x, y);
        let counted = count(b, "loop", iterations, |_| {});
        let [across, down] = [Derivative::FineX, Derivative::FineY].map(|way| b.derivative(way, counted));
        [across, down, across, down].map(|slope| {
            let square = b.binary(BinaryOp::Mul, slope, slope);
            affine(b, square, 0.5, 0.0)
        })
    });
    let mut sketch = Sketch::new([10, 14], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &[]);
    Engines::new().expect(&sketch, ONE_LEVEL, |_, _| [0.5; 4]);
}
