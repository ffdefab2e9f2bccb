//! Small programs and frames, and a seeded source of randomness.

use std::sync::Arc;

use litlab_cpu::{CpuEngine, Options, Simd};
use litlab_frame::*;
use litlab_ir::{BinaryOp, Builder, Input, Interpolation, Output, Program, StageKind, Type, Value, Varying};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub const COLOR: TargetId = TargetId(0);
pub const DEPTH: TargetId = TargetId(1);

/// A clip-space position, and four numbers that reach the fragment stage.
pub type Vertex = ([f32; 4], [f32; 4]);

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 32) as u32
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.bits() as usize % end
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// Passes positions through. The fragment stage gets the vertices' numbers and gives a colour.
pub fn program_with(mode: Interpolation, shade: impl FnOnce(&mut Builder, [Value; 4]) -> [Value; 4]) -> Arc<Program> {
    let (mut vertex, mut fragment) = (Builder::new(StageKind::Vertex), Builder::new(StageKind::Fragment));
    let inputs = [0, 1, 2, 3].map(|component| {
        let varying = Varying { semantic: "COLOR0".into(), component, ty: Type::Float, interpolation: mode };
        let passed = Output::Varying(vertex.declare_varying(varying.clone()));
        for (attribute, output) in [(Attribute::Position, Output::Position(component)), (Attribute::Color, passed)] {
            let value = vertex.input(Input::Attribute(attribute, component));
            vertex.output(output, value);
        }
        let index = fragment.declare_varying(varying);
        fragment.input(Input::Varying(index))
    });
    for (channel, value) in (0..).zip(shade(&mut fragment, inputs)) {
        fragment.output(Output::Color(channel), value);
    }
    Arc::new(Program::link(vertex.finish(), fragment.finish()).unwrap())
}

pub fn program(shade: impl FnOnce(&mut Builder, [Value; 4]) -> [Value; 4]) -> Arc<Program> {
    program_with(Interpolation::Perspective, shade)
}

pub fn vertex_colors() -> Arc<Program> {
    program(|_, color| color)
}

/// Discards where `value < limit`.
pub fn discard_below(b: &mut Builder, value: Value, limit: f32) {
    let limit = b.float(limit);
    let below = b.binary(BinaryOp::Less, value, limit);
    b.begin_block();
    b.discard();
    let then = b.end_block();
    b.branch(below, then, Vec::new());
}

/// Two clockwise triangles over the whole viewport, with numbers that are a function of (u, v) from the top left.
pub fn screen(depth: f32, numbers: impl Fn(f32, f32) -> [f32; 4]) -> Vec<Vertex> {
    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]];
    corners.map(|[u, v]| ([2.0 * u - 1.0, 1.0 - 2.0 * v, depth, 1.0], numbers(u, v))).to_vec()
}

pub fn flat(depth: f32, color: [f32; 4]) -> Vec<Vertex> {
    screen(depth, |_, _| color)
}

pub fn blend(source: BlendFactor, destination: BlendFactor) -> Option<Blend> {
    let equation = BlendEquation { source, destination, op: BlendOp::Add };
    Some(Blend { color: equation, alpha: equation })
}

pub fn target(size: [u32; 2], format: TargetFormat, samples: u8) -> Target {
    Target { name: "test".into(), size, format, samples, cube: false }
}

/// A frame whose last command is the pass being drawn.
pub struct Scene {
    pub frame: Frame,
    pub size: [u32; 2],
}

impl Scene {
    /// Starts with colour and depth cleared to zero.
    pub fn new(size: [u32; 2], format: TargetFormat, samples: u8) -> Self {
        let targets = vec![target(size, format, samples), target(size, TargetFormat::DepthStencil, samples)];
        let color = Some(Attachment { target: COLOR, face: 0, clear: Some([0.0; 4]) });
        let depth = Some(Attachment { target: DEPTH, face: 0, clear: Some(0.0) });
        let commands = vec![Command::Pass(Pass { color, depth, draws: Vec::new() })];
        Self { frame: Frame { targets, commands, ..Frame::default() }, size }
    }

    pub fn halves(size: [u32; 2]) -> Self {
        Self::new(size, TargetFormat::Rgba16Float, 1)
    }

    pub fn pass(&mut self) -> &mut Pass {
        let Some(Command::Pass(pass)) = self.frame.commands.last_mut() else { panic!("the last command is a copy") };
        pass
    }

    /// The fragment stage gets all of the frame's uniforms and textures.
    pub fn draw(&mut self, program: &Arc<Program>, vertices: &[Vertex]) -> &mut Draw {
        let (positions, numbers) = vertices.iter().copied().unzip();
        let attributes = [(Attribute::Position, positions), (Attribute::Color, numbers)].into();
        let indices = 0..vertices.len() as u32;
        let (uniforms, textures) = (0..self.frame.uniforms.len() as u32, 0..self.frame.textures.len() as u32);
        let draw = Draw {
            bundle: None,
            program: program.clone(),
            geometry: Arc::new(Geometry { attributes, indices: indices.clone().collect(), topologies: Vec::new() }),
            further: Vec::new(),
            indices,
            state: RenderState::default(),
            viewport: Rect::of_size(self.size),
            scissor: Rect::of_size(self.size),
            vertex: Bindings::default(),
            fragment: Bindings { uniforms, textures },
        };
        self.pass().draws.push_mut(draw)
    }

    /// Adds a target that holds the mean of the colour's samples.
    pub fn resolve(&mut self) -> TargetId {
        let to = self.frame.add_target(target(self.size, self.frame.target(COLOR).format, 1));
        self.frame.commands.push(Command::Copy { from: COLOR, to });
        to
    }

    /// Bytes come back as the numbers 0 to 255.
    pub fn render(&self, target: TargetId) -> Vec<[f32; 4]> {
        let mut pictures = on_each_engine(|mut engine| {
            engine.execute(&self.frame).unwrap();
            floats(engine.read(target).unwrap())
        });
        let first = pictures.remove(0);
        for other in pictures {
            assert!(bytemuck::cast_slice::<_, u32>(&first) == bytemuck::cast_slice::<_, u32>(&other), "engines differ");
        }
        first
    }

    /// The centre of each pixel, in the order of a picture.
    pub fn centres(&self) -> impl Iterator<Item = [f32; 2]> + use<> {
        let [width, height] = self.size;
        (0..width * height).map(move |index| [(index % width) as f32 + 0.5, (index / width) as f32 + 0.5])
    }
}

pub fn floats(readback: Readback) -> Vec<[f32; 4]> {
    match readback.pixels {
        Pixels::Bytes(pixels) => pixels.into_iter().map(|pixel| pixel.map(f32::from)).collect(),
        Pixels::Floats(pixels) => pixels,
    }
}

pub fn engine() -> CpuEngine {
    CpuEngine::new(Options::default()).unwrap()
}

pub fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

/// Runs with each instruction set that this processor has, each on another number of threads.
pub fn on_each_engine<T: Send>(run: impl Fn(CpuEngine) -> T + Sync) -> Vec<T> {
    let on = |(simd, threads)| pool(threads).install(|| CpuEngine::new(Options { simd }).ok().map(&run));
    [(Simd::Baseline, 1), (Simd::Avx2, 2), (Simd::Auto, 3)].into_iter().filter_map(on).collect()
}

#[track_caller]
pub fn assert_near(found: [f32; 4], expected: [f32; 4], tolerance: f32) {
    let near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(near, "found {found:?}, expected {expected:?}");
}
