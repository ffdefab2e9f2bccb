//! The interpreter and its machine code against the IR's own definition.

use std::sync::Arc;

use litlab_frame::*;
use litlab_ir::{BinaryOp::*, UnaryOp::*, *};

use crate::reference;
use crate::support::*;

const SIZE: [u32; 2] = [23, 13];
const PIXELS: usize = (SIZE[0] * SIZE[1]) as usize;

#[rustfmt::skip]
const UNARY: [UnaryOp; 26] = [
    Neg, Abs, Saturate, Floor, Ceil, Trunc, Round, Sqrt, InverseSqrt, Exp2, Log2, Sin, Cos, IsNan, FloatToSigned,
    FloatToUnsigned, SignedToFloat, UnsignedToFloat, FloatToBits, BitsToFloat, BitNot, CountBits, ReverseBits,
    LeadingZeros, TrailingZeros, Not,
];
#[rustfmt::skip]
const BINARY: [BinaryOp; 30] = [
    Add, Sub, Mul, Div, Min, Max, Pow, Less, LessEqual, Equal, NotEqual, IntAdd, IntSub, IntMul, SignedDiv, SignedRem,
    UnsignedDiv, UnsignedRem, BitAnd, BitOr, BitXor, ShiftLeft, SignedShiftRight, UnsignedShiftRight, IntEqual,
    SignedLess, UnsignedLess, And, Or, Xor,
];

fn with_int(b: &mut Builder, op: BinaryOp, value: Value, constant: i32) -> Value {
    let constant = b.int(constant);
    b.binary(op, value, constant)
}

fn pixel_number(b: &mut Builder) -> Value {
    let [x, y] = [0, 1].map(|axis| {
        let centre = b.input(Input::FragCoord(axis));
        b.unary(FloatToSigned, centre)
    });
    let row = with_int(b, IntMul, y, SIZE[0] as i32);
    b.binary(IntAdd, row, x)
}

/// A value's bits, with one pattern for every NaN.
fn bits_of(b: &mut Builder, value: Value) -> Value {
    let (condition, otherwise) = match b.stage().ty(value) {
        Type::Float => (b.unary(IsNan, value), b.unary(FloatToBits, value)),
        Type::Bool => (value, b.int(0)),
        _ => return value,
    };
    let ones = b.int(-1);
    b.select(condition, ones, otherwise)
}

/// A program that shows the bits of a value as four bytes.
fn showing(compute: impl FnOnce(&mut Builder) -> Value) -> Arc<Program> {
    program(|b, _| {
        let value = compute(b);
        let bits = bits_of(b, value);
        [0, 8, 16, 24].map(|shift| {
            let shifted = with_int(b, UnsignedShiftRight, bits, shift);
            let byte = with_int(b, BitAnd, shifted, 255);
            let (level, scale) = (b.unary(SignedToFloat, byte), b.float(255.0));
            b.binary(Div, level, scale)
        })
    })
}

fn scene(program: &Arc<Program>, uniforms: &[u32]) -> Scene {
    let mut scene = Scene::new(SIZE, TargetFormat::Rgba8, 1);
    scene.frame.uniforms = uniforms.to_vec();
    scene.draw(program, &flat(0.5, [0.0; 4]));
    scene
}

fn run(program: &Arc<Program>, uniforms: &[u32]) -> Vec<u32> {
    scene(program, uniforms)
        .render(COLOR)
        .iter()
        .map(|bytes| u32::from_le_bytes(bytes.map(|byte| byte as u8)))
        .collect()
}

fn awkward(random: &mut Random, ty: Type) -> u32 {
    let special = [0.0, -0.0, 0.5, -0.5, 1.0, 2.5, -1.5, 1e-40, 3e9, -3e9, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    match (ty, random.below(3)) {
        (Type::Bool, _) => random.pick(&[0, u32::MAX]),
        (Type::Float, 0) => random.pick(&special).to_bits(),
        (Type::Float, 1) => random.between(-9.0, 9.0).to_bits(),
        (_, 0 | 1) => random.pick(&[0, 1, 2, 7, 31, 32, 33, u32::MAX, 1 << 31]),
        _ => random.bits(),
    }
}

/// Each operand is either a pixel's own or shared by all.
fn check_operation(
    (ty, result): (Type, Type),
    shared: [bool; 2],
    build: impl Fn(&mut Builder, [Value; 2]) -> Value,
    define: impl Fn([u32; 2]) -> u32,
) {
    let mut random = Random(1);
    let words: Vec<_> = (0..2 * PIXELS).map(|_| awkward(&mut random, ty)).collect();
    let kind = [NumberKind::Float, NumberKind::Signed, NumberKind::Bool].into_iter().find(|kind| kind.ty() == ty);
    let program = showing(|b| {
        let (table, pixel) = (b.declare_uniform("table", kind.unwrap(), 1, 1, words.len() as u32), pixel_number(b));
        let operands = [0, 1].map(|side| {
            let first = if shared[side] { b.int(0) } else { pixel };
            let index = with_int(b, IntAdd, first, (side * PIXELS) as i32);
            b.uniform(table, index)
        });
        build(b, operands)
    });
    for (pixel, found) in run(&program, &words).into_iter().enumerate() {
        let operands = [0, 1].map(|side| words[side * PIXELS + if shared[side] { 0 } else { pixel }]);
        let expected = define(operands);
        let is_nan = result == Type::Float && f32::from_bits(expected).is_nan();
        assert_eq!(found, if is_nan { u32::MAX } else { expected }, "{operands:x?} in\n{program}");
    }
}

#[test]
fn unary_operations_match_their_definition() {
    for op in UNARY {
        check_operation(op.signature(), [false; 2], |b, [x, _]| b.unary(op, x), |[x, _]| eval::unary(op, x));
    }
}

#[test]
fn binary_operations_match_their_definition() {
    for op in BINARY {
        for shared in [[false, false], [true, false], [false, true]] {
            check_operation(op.signature(), shared, |b, [x, y]| b.binary(op, x, y), |[x, y]| eval::binary(op, x, y));
        }
    }
}

/// Makes random programs with branches, loops, variables and an array.
struct Generator<'a> {
    b: &'a mut Builder,
    random: Random,
    visible: Vec<Value>,
    variables: Vec<Variable>,
    array: Array,
    table: UniformId,
    open_loops: usize,
}

impl Generator<'_> {
    fn value(&mut self) -> Value {
        let recent = &self.visible[self.visible.len().saturating_sub(self.random.pick(&[2, 1000]))..];
        self.random.pick(recent)
    }

    fn condition(&mut self) -> Value {
        let (x, y) = (self.value(), self.value());
        self.b.binary(Less, x, y)
    }

    fn index(&mut self) -> Value {
        let value = self.value();
        self.b.unary(FloatToSigned, value)
    }

    fn block(&mut self, depth: u32) -> Block {
        let visible = self.visible.len();
        self.b.begin_block();
        for _ in 0..self.random.below(9) {
            self.statement(depth);
        }
        if self.open_loops > 0 && self.random.below(5) == 0 {
            self.b.break_loop();
        }
        self.visible.truncate(visible);
        self.b.end_block()
    }

    fn statement(&mut self, depth: u32) {
        let (x, y, variable) = (self.value(), self.value(), self.random.pick(&self.variables));
        let (condition, index) = (self.condition(), self.index());
        let value = match self.random.below(if depth < 3 { 21 } else { 17 }) {
            0..=3 => self.b.binary(self.random.pick(&[Add, Add, Sub, Mul, Mul, Max, Min, Div, Pow]), x, y),
            4 => self.b.unary(self.random.pick(&[Neg, Sin, Floor, Abs, InverseSqrt, Exp2, Log2]), x),
            5 => self.b.select(condition, x, y),
            6 | 7 => self.b.load(variable),
            8 => self.b.load_element(self.array, index),
            9 => return self.b.store_element(self.array, index, x),
            10..=12 => return self.b.store(variable, x),
            13 => {
                let floor = self.b.unary(Floor, x);
                self.visible.extend((self.random.below(2) == 0).then_some(floor));
                self.b.binary(Sub, x, floor)
            }
            14 if self.open_loops > 0 => {
                let opposite = self.b.unary(Not, condition);
                return self.b.branch(self.random.pick(&[condition, opposite]), vec![Statement::Break], Vec::new());
            }
            14 => self.b.binary(Mul, x, x),
            15 | 16 => return self.read_record(index),
            17 | 18 => {
                let (then, otherwise) = (self.block(depth + 1), self.block(depth + 1));
                return self.b.branch(condition, then, otherwise);
            }
            _ => return self.counted_loop(depth, index),
        };
        self.visible.push(value);
    }

    /// Reads some words of the table that lie near an index.
    fn read_record(&mut self, index: Value) {
        for _ in 0..=self.random.below(3) {
            let place = with_int(self.b, IntAdd, index, self.random.below(4) as i32 - 1);
            self.visible.push(self.b.uniform(self.table, place));
        }
    }

    fn counted_loop(&mut self, depth: u32, bound: Value) {
        let (everywhere, visible) = (self.b.int(2), self.visible.len());
        let bound = self.random.pick(&[bound, everywhere]);
        let (bound, counter, zero) = (with_int(self.b, BitAnd, bound, 3), self.b.variable(Type::Int), self.b.int(0));
        let start = self.random.pick(&[zero, zero, bound]);
        self.b.store(counter, start);
        self.b.begin_block();
        let count = self.b.load(counter);
        let done = self.b.binary(SignedLess, bound, count);
        self.b.branch(done, vec![Statement::Break], Vec::new());
        let next = with_int(self.b, IntAdd, count, 1);
        self.b.store(counter, next);
        let (as_float, scale) = (self.b.unary(SignedToFloat, count), self.b.float(0.7));
        self.visible.push(self.b.binary(Mul, as_float, scale));
        self.read_record(count);
        self.open_loops += 1;
        let work = self.block(depth + 1);
        self.open_loops -= 1;
        let mut body = self.b.end_block();
        body.extend(work);
        self.b.repeat(body, None);
        self.visible.truncate(visible);
        if self.random.below(4) == 0 {
            let last = self.b.load(counter);
            self.visible.push(self.b.unary(SignedToFloat, last));
        }
    }
}

fn random_program(b: &mut Builder, seed: u64) -> Value {
    let uniform = b.declare_uniform("shared", NumberKind::Float, 1, 1, 5);
    let mut visible = vec![b.float(0.25), b.float(2.0)];
    for axis in 0..2 {
        let (word, centre, scale) = (b.int(axis.into()), b.input(Input::FragCoord(axis)), b.float(0.3));
        visible.extend([b.uniform(uniform, word), b.binary(Mul, centre, scale)]);
    }
    let (variables, array) = ((0..4).map(|_| b.variable(Type::Float)).collect(), b.array(Type::Float, 3));
    let mut generator = Generator { b, random: Random(seed), visible, variables, array, table: uniform, open_loops: 0 };
    (0..40).for_each(|_| generator.statement(0));
    let mut results: Vec<_> = (0..12).map(|_| generator.value()).collect();
    results.extend(generator.variables.iter().map(|&variable| generator.b.load(variable)));
    results.into_iter().fold(b.int(0), |hash, value| {
        let (bits, mixed) = (bits_of(b, value), with_int(b, IntMul, hash, 31));
        b.binary(IntAdd, mixed, bits)
    })
}

#[test]
fn random_programs_match_a_plain_evaluation() {
    let uniforms = [1.5_f32, 0.7, -2.0, 0.1, 3.0].map(f32::to_bits);
    for seed in 0..200 {
        let program = showing(|b| random_program(b, seed));
        for ([x, y], found) in Scene::halves(SIZE).centres().zip(run(&program, &uniforms)) {
            let expected = reference::run(program.fragment(), [x, y, 0.5, 1.0], &uniforms).color;
            assert_eq!(found.to_le_bytes(), expected.map(color::to_byte), "seed {seed} at {x},{y}\n{program}");
        }
    }
}

/// Runs two loops. Even pixels start `long` iterations of the first and one of the second; odd ones the reverse.
fn two_loops(long: u32) -> Arc<Program> {
    showing(|b| {
        let (pixel, total) = (pixel_number(b), b.variable(Type::Int));
        for parity in 0..2 {
            let (low_bit, counter) = (with_int(b, BitAnd, pixel, 1), b.variable(Type::Int));
            let (chosen, many, one) = (with_int(b, IntEqual, low_bit, parity), b.int(long as i32), b.int(1));
            let bound = b.select(chosen, many, one);
            b.begin_block();
            let [count, _] = [counter, total].map(|variable| {
                let old = b.load(variable);
                let new = with_int(b, IntAdd, old, 1);
                b.store(variable, new);
                new
            });
            let done = b.binary(IntEqual, count, bound);
            b.branch(done, vec![Statement::Break], Vec::new());
            let body = b.end_block();
            b.repeat(body, None);
        }
        b.load(total)
    })
}

#[test]
fn each_invocation_has_its_own_loop_budget() {
    assert_eq!(run(&two_loops(LOOP_BUDGET - 1), &[]), [LOOP_BUDGET; PIXELS]);
}

#[test]
fn the_first_draw_past_the_loop_budget_ends_the_frame() {
    let mut scene = Scene::new([1024, 1024], TargetFormat::Rgba8, 1);
    let runaway = two_loops(LOOP_BUDGET);
    scene.draw(&vertex_colors(), &flat(0.5, [1.0; 4]));
    scene.draw(&runaway, &flat(0.5, [0.0; 4])).scissor = Rect { x: 900, y: 900, width: 4, height: 4 };
    scene.draw(&runaway, &flat(0.5, [0.0; 4]));
    on_each_engine(|mut engine| {
        assert!(matches!(engine.execute(&scene.frame), Err(EngineError::LoopBudget { draw: 1, .. })));
    });
}

#[test]
fn a_discarded_pixel_leaves_its_loops() {
    let endless = showing(|b| {
        b.repeat(vec![Statement::Discard], None);
        b.int(-1)
    });
    assert_eq!(run(&endless, &[]), [0; PIXELS]);
}

#[test]
fn powers_match_their_definition_over_the_whole_range() {
    let mut random = Random(3);
    let words: Vec<_> = (0..PIXELS)
        .map(|pixel| if pixel % 2 == 0 { random.between(-140.0, 140.0).to_bits() } else { random.bits() })
        .collect();
    for op in [Exp2, Log2] {
        let program = showing(|b| {
            let (table, pixel) = (b.declare_uniform("table", NumberKind::Float, 1, 1, PIXELS as u32), pixel_number(b));
            let x = b.uniform(table, pixel);
            b.unary(op, x)
        });
        let expected =
            words.iter().map(|&x| eval::unary(op, x)).map(|y| if f32::from_bits(y).is_nan() { u32::MAX } else { y });
        assert_eq!(run(&program, &words), expected.collect::<Vec<_>>());
    }
}

/// A lane that has left a loop keeps its count, and its neighbour's derivative sees that.
#[test]
fn a_counter_differs_within_a_quad_once_a_lane_has_left() {
    let program = showing(|b| {
        let (counter, seen) = (b.variable(Type::Float), b.variable(Type::Float));
        let (centre, zero, one, half) = (b.input(Input::FragCoord(0)), b.float(0.0), b.float(1.0), b.float(0.5));
        let column = b.unary(FloatToSigned, centre);
        let is_odd = with_int(b, BitAnd, column, 1);
        let rounds = b.unary(SignedToFloat, is_odd);
        let rounds = b.binary(Add, rounds, half);
        b.store(counter, zero);
        b.begin_block();
        let count = b.load(counter);
        let (difference, done) = (b.derivative(Derivative::FineX, count), b.binary(Less, rounds, count));
        b.store(seen, difference);
        b.branch(done, vec![Statement::Break], Vec::new());
        let next = b.binary(Add, count, one);
        b.store(counter, next);
        let body = b.end_block();
        b.repeat(body, None);
        b.load(seen)
    });
    assert_eq!(run(&program, &[])[..2], [0, 1_f32.to_bits()]);
}

/// A long chain is cut in two, and for some of these lengths that happens between a test and its branch.
#[test]
fn a_branch_follows_a_chain_of_any_length() {
    for length in (110..135).chain([600]) {
        let program = showing(|b| {
            let (pixel, result) = (pixel_number(b), b.variable(Type::Int));
            let mixed = (0..length).fold(pixel, |mixed, _| {
                let tripled = with_int(b, IntMul, mixed, 3);
                b.binary(BitXor, tripled, mixed)
            });
            let (low_bit, later) = (with_int(b, BitAnd, pixel, 1), with_int(b, IntMul, pixel, 1000));
            let is_even = with_int(b, IntEqual, low_bit, 0);
            b.store(result, pixel);
            b.begin_block();
            b.store(result, mixed);
            // The optimiser leaves a branch with a loop in it.
            b.begin_block();
            let (old, one) = (b.load(result), b.int(1));
            let (new, is_done) = (b.binary(UnsignedShiftRight, old, one), with_int(b, UnsignedLess, old, 1 << 20));
            b.branch(is_done, vec![Statement::Break], Vec::new());
            b.store(result, new);
            let body = b.end_block();
            b.repeat(body, None);
            let then = b.end_block();
            b.branch(is_even, then, Vec::new());
            let chosen = b.load(result);
            let sum = b.binary(IntAdd, chosen, later);
            b.binary(BitXor, sum, mixed)
        });
        for ([x, y], found) in Scene::halves(SIZE).centres().zip(run(&program, &[])) {
            let expected = reference::run(program.fragment(), [x, y, 0.5, 1.0], &[]).color;
            assert_eq!(found.to_le_bytes(), expected.map(color::to_byte), "{length}");
        }
    }
}

#[test]
fn a_huge_array_is_refused() {
    let program = showing(|b| {
        let (array, pixel) = (b.array(Type::Int, 1 << 20), pixel_number(b));
        let other = with_int(b, IntMul, pixel, 3);
        b.store_element(array, pixel, pixel);
        b.load_element(array, other)
    });
    let result = engine().execute(&scene(&program, &[]).frame);
    assert!(matches!(result, Err(EngineError::Limit(message)) if message.contains("MAX_LIVE_VALUES")));
}

#[test]
fn derivatives_are_differences_within_a_quad() {
    let program = program(|b, _| {
        let [x, y] = [0, 1].map(|axis| b.input(Input::FragCoord(axis)));
        let product = b.binary(Mul, x, y);
        [Derivative::CoarseX, Derivative::CoarseY, Derivative::FineX, Derivative::FineY]
            .map(|d| b.derivative(d, product))
    });
    let mut scene = Scene::halves(SIZE);
    scene.draw(&program, &flat(0.5, [0.0; 4]));
    let first_of_quad = |centre: f32| (centre / 2.0).floor() * 2.0 + 0.5;
    for ([x, y], found) in scene.centres().zip(scene.render(COLOR)) {
        assert_eq!(found, [first_of_quad(y), first_of_quad(x), y, x]);
    }
}
