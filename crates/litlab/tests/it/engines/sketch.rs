//! Small hand-made frames, and ways to judge them on every engine.

use std::sync::Arc;

use litlab_cpu::CpuEngine;
use litlab_frame::color::from_byte;
use litlab_frame::*;
use litlab_ir::{
    BinaryOp, Builder, Input, Interpolation, NumberKind, Output, Program, Stage, StageKind, Type, UnaryOp, Value,
    Varying,
};

pub type Rgba = [f32; 4];

/// A level and a half of 255.
pub const ONE_LEVEL: f32 = 1.5 / 255.0;

/// The CPU engine first.
pub struct Engines(pub Vec<Box<dyn Engine>>);

impl Engines {
    pub fn new() -> Self {
        let cpu: Box<dyn Engine> = Box::new(CpuEngine::new(litlab_cpu::Options::default()).unwrap());
        #[cfg(feature = "gpu")]
        let gpu = litlab_gpu::GpuEngine::new().map(|engine| Box::new(engine) as Box<dyn Engine>);
        #[cfg(not(feature = "gpu"))]
        let gpu = Err("this build has no GPU engine");
        Self([cpu].into_iter().chain(crate::harness::gpu_or_skip(gpu)).collect())
    }

    /// Each engine's name, and what it leaves in the sketch's output.
    pub fn draw(&mut self, sketch: &Sketch) -> Vec<(String, Readback)> {
        let draw = |engine: &mut Box<dyn Engine>| {
            let result = engine.execute(&sketch.frame).and_then(|()| engine.read(sketch.output));
            (engine.device(), result.unwrap_or_else(|error| panic!("{}: {error}", engine.device())))
        };
        self.0.iter_mut().map(draw).collect()
    }

    #[track_caller]
    pub fn expect(&mut self, sketch: &Sketch, tolerance: f32, expected: impl Fn(u32, u32) -> Rgba) {
        self.expect_case("the sketch", sketch, tolerance, expected);
    }

    /// `case` is for the report.
    #[track_caller]
    pub fn expect_case(&mut self, case: &str, sketch: &Sketch, tolerance: f32, expected: impl Fn(u32, u32) -> Rgba) {
        for (engine, readback) in self.draw(sketch) {
            compare(&format!("{case} on {engine}"), &readback, tolerance, &expected);
        }
    }
}

fn pixel(readback: &Readback, x: u32, y: u32) -> Rgba {
    let index = (y * readback.size[0] + x) as usize;
    match &readback.pixels {
        Pixels::Bytes(pixels) => pixels[index].map(from_byte),
        Pixels::Floats(pixels) => pixels[index],
    }
}

#[track_caller]
fn compare(name: &str, readback: &Readback, tolerance: f32, expected: impl Fn(u32, u32) -> Rgba) {
    let [width, height] = readback.size;
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (actual, expected) = (pixel(readback, x, y), expected(x, y));
        let close = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() <= tolerance);
        assert!(close, "{name}: pixel {x},{y} is {actual:?}, expected {expected:?}");
    }
}

/// A frame whose draws go into its last pass.
pub struct Sketch {
    pub frame: Frame,
    /// The target to judge: the latest colour target, unless it is changed.
    pub output: TargetId,
    size: [u32; 2],
    screen: Arc<Geometry>,
}

impl Sketch {
    /// It has no pass yet.
    pub fn empty(size: [u32; 2]) -> Self {
        Self { frame: Frame::default(), output: TargetId(0), size, screen: rectangle([-1.0, 1.0], [0.5; 2]) }
    }

    /// With one pass, into a target cleared to zero.
    pub fn new(size: [u32; 2], format: TargetFormat) -> Self {
        let mut sketch = Self::empty(size);
        sketch.color_pass(format);
        sketch
    }

    pub fn target(&mut self, format: TargetFormat, samples: u8) -> TargetId {
        self.frame.add_target(Target { name: "Sketch".into(), size: self.size, format, samples, cube: false })
    }

    /// Clears its attachments to zero.
    pub fn pass(&mut self, color: Option<TargetId>, depth: Option<TargetId>, face: u8) {
        self.output = color.unwrap_or(self.output);
        let color = color.map(|target| Attachment { target, face, clear: Some([0.0; 4]) });
        let depth = depth.map(|target| Attachment { target, face, clear: Some(0.0) });
        self.frame.commands.push(Command::Pass(Pass { color, depth, draws: Vec::new() }));
    }

    pub fn color_pass(&mut self, format: TargetFormat) {
        let color = self.target(format, 1);
        self.pass(Some(color), None, 0);
    }

    /// Copies or resolves the output into a new one.
    pub fn copy(&mut self) {
        let (from, to) = (self.output, self.target(self.frame.target(self.output).format, 1));
        self.frame.commands.push(Command::Copy { from, to });
        self.output = to;
    }

    pub fn bind(&mut self, uniforms: &[f32], textures: &[TextureBinding]) -> Bindings {
        let Frame { uniforms: words, textures: list, .. } = &mut self.frame;
        let starts = (words.len() as u32, list.len() as u32);
        words.extend(uniforms.iter().map(|value| value.to_bits()));
        list.extend_from_slice(textures);
        Bindings { uniforms: starts.0..words.len() as u32, textures: starts.1..list.len() as u32 }
    }

    /// Covers the target at depth 0.5. The uniforms and textures are the fragment stage's.
    pub fn draw(&mut self, program: &Arc<Program>, uniforms: &[f32], textures: &[TextureBinding]) -> &mut Draw {
        let draw = Draw {
            bundle: None,
            further: Vec::new(),
            program: Arc::clone(program),
            geometry: Arc::clone(&self.screen),
            indices: 0..6,
            state: RenderState::default(),
            viewport: Rect::of_size(self.size),
            scissor: Rect::of_size(self.size),
            vertex: Bindings::default(),
            fragment: self.bind(uniforms, textures),
        };
        let Some(Command::Pass(pass)) = self.frame.commands.last_mut() else { panic!("no pass is open") };
        pass.draws.push(draw);
        pass.draws.last_mut().unwrap()
    }
}

/// Of full height and clockwise, with these x and depths at its left and right edges. UV (0, 0) is at the top left.
pub fn rectangle(x: [f32; 2], depth: [f32; 2]) -> Arc<Geometry> {
    let corners = [(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)];
    let positions = corners.map(|(side, v)| [x[side], 1.0 - 2.0 * v, depth[side], 1.0]).to_vec();
    let uvs = corners.map(|(side, v)| [side as f32, v, 0.0, 1.0]).to_vec();
    let attributes = [(Attribute::Position, positions), (Attribute::TexCoord(0), uvs)].into();
    Arc::new(Geometry { attributes, indices: vec![0, 1, 2, 0, 2, 3], topologies: Vec::new() })
}

/// Links a fragment stage, given as its colour, to a vertex stage that passes on position and UV.
pub fn program(fragment: impl FnOnce(&mut Builder) -> [Value; 4]) -> Arc<Program> {
    program_with_vertex(|_, position| position, fragment)
}

pub fn program_with_vertex(
    place: impl FnOnce(&mut Builder, [Value; 4]) -> [Value; 4],
    color: impl FnOnce(&mut Builder) -> [Value; 4],
) -> Arc<Program> {
    let mut fragment = Builder::new(StageKind::Fragment);
    for (value, channel) in color(&mut fragment).into_iter().zip(0..) {
        fragment.output(Output::Color(channel), value);
    }
    link(place, fragment.finish())
}

pub fn link(place: impl FnOnce(&mut Builder, [Value; 4]) -> [Value; 4], fragment: Stage) -> Arc<Program> {
    let mut vertex = Builder::new(StageKind::Vertex);
    let position = [0, 1, 2, 3].map(|axis| vertex.input(Input::Attribute(Attribute::Position, axis)));
    for (value, axis) in place(&mut vertex, position).into_iter().zip(0..) {
        vertex.output(Output::Position(axis), value);
    }
    for axis in 0..2 {
        let value = vertex.input(Input::Attribute(Attribute::TexCoord(0), axis));
        let index = vertex.declare_varying(uv_varying(axis, Interpolation::Perspective));
        vertex.output(Output::Varying(index), value);
    }
    Arc::new(Program::link(vertex.finish(), fragment).unwrap())
}

/// Draws the colour that its four uniforms give.
pub fn flat_color() -> Arc<Program> {
    program(uniforms::<4>)
}

fn uv_varying(component: u8, interpolation: Interpolation) -> Varying {
    Varying { semantic: "TEXCOORD0".into(), component, ty: Type::Float, interpolation }
}

pub fn uv(b: &mut Builder, axis: u8, interpolation: Interpolation) -> Value {
    let index = b.declare_varying(uv_varying(axis, interpolation));
    b.input(Input::Varying(index))
}

/// The pixel's column or row, as an `Int`.
pub fn cell(b: &mut Builder, axis: u8) -> Value {
    let center = b.input(Input::FragCoord(axis));
    b.unary(UnaryOp::FloatToSigned, center)
}

pub fn uniforms<const N: usize>(b: &mut Builder) -> [Value; N] {
    let id = b.declare_uniform("_Values", NumberKind::Float, 1, 1, N as u32);
    std::array::from_fn(|word| {
        let word = b.int(word as i32);
        b.uniform(id, word)
    })
}

/// `value * scale + offset`.
pub fn affine(b: &mut Builder, value: Value, scale: f32, offset: f32) -> Value {
    let (scale, offset) = (b.float(scale), b.float(offset));
    let scaled = b.binary(BinaryOp::Mul, value, scale);
    b.binary(BinaryOp::Add, scaled, offset)
}

/// Builds `if condition { then }`.
pub fn when(b: &mut Builder, condition: Value, then: impl FnOnce(&mut Builder)) {
    b.begin_block();
    then(b);
    let then = b.end_block();
    b.branch(condition, then, Vec::new());
}

/// Seeded choices that are the same everywhere (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
