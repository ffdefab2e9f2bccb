//! Sampling uploaded textures and targets.

use std::sync::Arc;

use litlab_frame::color::srgb_to_linear;
use litlab_frame::*;
use litlab_ir::{BinaryOp, Builder, Extent, Interpolation, Sample, SampleMode, TextureId, TextureSlot, UnaryOp, Value};

use super::sketch::{Engines, ONE_LEVEL, Rgba, Sketch, affine, cell, flat_color, program, rectangle, uniforms, uv};

/// GPUs keep only eight bits of a filter's weights, and approximate the choice of level.
const FILTERED: f32 = 4.0 / 255.0;
const POINT: Sampler = Sampler::new(Filter::Point, Wrap::Clamp);
const BILINEAR: Sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);

fn slot(b: &mut Builder, dimension: Dimension) -> TextureId {
    b.declare_texture(TextureSlot { texture: "_Texture".into(), dimension, sampler: None, comparison: false })
}

/// Samples level 0, by comparison if there is a reference.
fn compared(b: &mut Builder, dimension: Dimension, coordinates: Vec<Value>, reference: Option<Value>) -> [Value; 4] {
    let slot = TextureSlot { texture: "_Texture".into(), dimension, sampler: None, comparison: reference.is_some() };
    let sample = sample(b.declare_texture(slot), coordinates, SampleMode::Level(b.float(0.0)));
    b.sample(Sample { reference, ..sample })
}

fn sample(texture: TextureId, coordinates: Vec<Value>, mode: SampleMode) -> Sample {
    Sample { texture, coordinates, mode, offset: [0; 3], reference: None }
}

/// Red, green and blue rise along the axes, and alpha with the level.
fn ramp_texel([x, y, z]: [u32; 3], level: u32) -> [u8; 4] {
    [x * 60 + 10, y * 60 + 20, z * 40, level * 20].map(|channel| channel as u8)
}

/// 4x4 with three levels.
fn ramps(dimension: Dimension) -> TextureSource {
    let slices = match dimension {
        Dimension::D2 => 1,
        Dimension::D2Array | Dimension::D3 => 4,
        Dimension::Cube => 6,
    };
    let mut texture = Texture { dimension, size: [4, 4, slices], levels: Vec::new() };
    for level in 0..3 {
        let [width, height, depth] = texture.level_size(level);
        let texel = |i| ramp_texel([i % width, i / width % height, i / width / height], level as u32);
        texture.levels.push(Texels::Rgba8((0..width * height * depth).map(texel).collect()));
    }
    TextureSource::Texture { texture: Arc::new(texture), srgb: false }
}

/// For each coordinate, which of u and v it follows, a scale and an offset. They run well outside 0..1, and miss the
/// borders between texels and between faces. They also keep away from a cube's corners, where each GPU makes up the
/// fourth texel in its own way.
fn spread_terms(dimension: Dimension) -> impl Iterator<Item = (usize, f32, f32)> {
    let third = match dimension {
        Dimension::D2 => None,
        Dimension::D2Array => Some((0, 8.0, -2.1)),
        Dimension::D3 => Some((1, 2.0, -0.47)),
        Dimension::Cube => Some((0, 0.0, 0.12)),
    };
    [(0, 4.0, -1.97), (1, 4.0, -1.94)].into_iter().chain(third)
}

fn spread(b: &mut Builder, dimension: Dimension) -> Vec<Value> {
    let uv = [0, 1].map(|axis| uv(b, axis, Interpolation::Perspective));
    spread_terms(dimension).map(|(axis, scale, offset)| affine(b, uv[axis], scale, offset)).collect()
}

/// The same at a pixel of [`one_draw`].
fn spread_at(dimension: Dimension, pixel: [u32; 2]) -> [f32; 3] {
    let mut point = [0.0; 3];
    for (coordinate, (axis, scale, offset)) in point.iter_mut().zip(spread_terms(dimension)) {
        *coordinate = (pixel[axis] as f32 + 0.5) / 16.0 * scale + offset;
    }
    point
}

/// For each face of a cube, the direction of its point (s, t), by Direct3D's table of major axes.
fn directions(s: f32, t: f32) -> [[f32; 3]; 6] {
    [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]]
}

/// The u, v and face that a direction meets.
fn on_cube(direction: [f32; 3]) -> [f32; 3] {
    let along = |face: usize, s, t| (0..3).map(|axis| direction[axis] * directions(s, t)[face][axis]).sum::<f32>();
    let face = (0..6).max_by(|&a, &b| along(a, 0.0, 0.0).total_cmp(&along(b, 0.0, 0.0))).unwrap();
    let [u, v] = [along(face, 1.0, 0.0), along(face, 0.0, 1.0)].map(|sum| sum / along(face, 0.0, 0.0) / 2.0);
    [u, v, face as f32]
}

fn wrapped(wrap: Wrap, texel: f32, side: f32) -> f32 {
    let mirrored = |texel: f32| if texel < 0.0 { -1.0 - texel } else { texel };
    match wrap {
        Wrap::Repeat => texel.rem_euclid(side),
        Wrap::Clamp => texel.clamp(0.0, side - 1.0),
        Wrap::Mirror => mirrored((texel + side).rem_euclid(2.0 * side) - side),
        Wrap::MirrorOnce => mirrored(texel).min(side - 1.0),
    }
}

fn mix(a: Rgba, b: Rgba, share: f32) -> Rgba {
    [0, 1, 2, 3].map(|channel| a[channel] + (b[channel] - a[channel]) * share)
}

/// [`ramps`] through a sampler, by the formulas of Direct3D 11.
struct Model {
    dimension: Dimension,
    sampler: Sampler,
    srgb: bool,
}

impl Model {
    /// At whole coordinates, which may lie outside.
    fn texel(&self, mut at: [f32; 3], level: u32) -> Rgba {
        let side = (4 >> level) as f32;
        if self.dimension == Dimension::Cube {
            // Past the edge of a face lies its neighbour.
            let [s, t] = [at[0], at[1]].map(|texel| (texel + 0.5) / side * 2.0 - 1.0);
            let [u, v, face] = on_cube(directions(s, t)[at[2] as usize]);
            at = [(u * side).min(side - 1.0), (v * side).min(side - 1.0), face];
        } else {
            (0..self.axes()).for_each(|axis| at[axis] = wrapped(self.sampler.wrap[axis], at[axis], side));
        }
        let [r, g, b, a] = ramp_texel(at.map(|texel| texel as u32), level).map(color::from_byte);
        if self.srgb { [srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a] } else { [r, g, b, a] }
    }

    /// Those that are filtered.
    fn axes(&self) -> usize {
        if self.dimension == Dimension::D3 { 3 } else { 2 }
    }

    /// Filters along the axes from `axis` on, at a point that is measured in texels.
    fn filtered(&self, mut at: [f32; 3], axis: usize, level: u32) -> Rgba {
        if axis == self.axes() {
            return self.texel(at, level);
        }
        let place = if self.sampler.filter == Filter::Point { at[axis].floor() } else { at[axis] - 0.5 };
        let [low, high] = [0.0, 1.0].map(|step| {
            at[axis] = place.floor() + step;
            self.filtered(at, axis + 1, level)
        });
        mix(low, high, place - place.floor())
    }

    fn sample(&self, pixel: [u32; 2], level: f32, offset: [f32; 3]) -> Rgba {
        let point = match (self.dimension, spread_at(self.dimension, pixel)) {
            (Dimension::D2Array, [u, v, layer]) => [u, v, layer.round().clamp(0.0, 3.0)],
            (Dimension::Cube, direction) => on_cube(direction),
            (_, point) => point,
        };
        let level = if self.sampler.filter == Filter::Trilinear { level } else { level.round() };
        let [larger, smaller] = [level.floor(), level.ceil()].map(|level| {
            let (mut at, level) = (point, level as u32);
            (0..self.axes()).for_each(|axis| at[axis] = at[axis] * (4 >> level) as f32 + offset[axis]);
            self.filtered(at, 0, level)
        });
        mix(larger, smaller, level.fract())
    }

    fn sketch(&self, program: &Arc<litlab_ir::Program>) -> Sketch {
        let TextureSource::Texture { texture, .. } = ramps(self.dimension) else { unreachable!() };
        one_draw(program, TextureSource::Texture { texture, srgb: self.srgb }, self.sampler)
    }
}

fn one_draw(program: &Arc<litlab_ir::Program>, source: TextureSource, sampler: Sampler) -> Sketch {
    let mut sketch = Sketch::new([16, 16], TargetFormat::Rgba8);
    sketch.draw(program, &[], &[TextureBinding { source, sampler }]);
    sketch
}

#[test]
fn filters_and_wraps_follow_their_formulas() {
    let mut engines = Engines::new();
    for dimension in [Dimension::D2, Dimension::D2Array, Dimension::D3, Dimension::Cube] {
        let program = program(|b| {
            let sample = sample(slot(b, dimension), spread(b, dimension), SampleMode::Level(b.float(0.3)));
            b.sample(sample)
        });
        for (filter, wrap, srgb) in [
            (Filter::Point, [Wrap::Repeat, Wrap::Mirror, Wrap::MirrorOnce], true),
            (Filter::Bilinear, [Wrap::MirrorOnce, Wrap::Repeat, Wrap::Clamp], true),
            (Filter::Trilinear, [Wrap::Mirror, Wrap::Clamp, Wrap::Repeat], false),
        ] {
            let model = Model { dimension, sampler: Sampler { filter, wrap, anisotropy: 1 }, srgb };
            let case = format!("{dimension:?} through {:?}", model.sampler);
            engines.expect_case(&case, &model.sketch(&program), FILTERED, |x, y| model.sample([x, y], 0.3, [0.0; 3]));
        }
    }
}

/// Many adapters have fewer samplers than that. A point sampler reads the first texel, a bilinear one nearly halfway.
#[test]
fn three_dozen_textures_each_keep_their_own_sampler() {
    const TEXTURES: usize = 36;
    let program = program(|b| {
        let mut sums = [b.float(0.0); 4];
        for number in 0..TEXTURES {
            let texture = format!("_Texture{number}");
            let slot = TextureSlot { texture, dimension: Dimension::D2, sampler: None, comparison: false };
            let coordinates = vec![b.float(0.245), b.float(0.5)];
            let sample = sample(b.declare_texture(slot), coordinates, SampleMode::Level(b.float(0.0)));
            let red = b.sample(sample)[0];
            let share = affine(b, red, 4.0 / TEXTURES as f32, 0.0);
            sums[number % 4] = b.binary(BinaryOp::Add, sums[number % 4], share);
        }
        sums
    });
    let bind = |number| TextureBinding { source: ramps(Dimension::D2), sampler: [POINT, BILINEAR][number % 2] };
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &(0..TEXTURES).map(bind).collect::<Vec<_>>());
    let (point, bilinear) = (10.0 / 255.0, (10.0 + 0.48 * 60.0) / 255.0);
    Engines::new().expect(&sketch, ONE_LEVEL, |_, _| [point, bilinear, point, bilinear]);
}

#[test]
fn each_sample_mode_finds_its_level() {
    type Mode = fn(&mut Builder) -> SampleMode;
    let gradient: Mode = |b| SampleMode::Gradient(vec![b.float(0.5), b.float(0.0)], vec![b.float(0.0), b.float(0.5)]);
    let model = Model { dimension: Dimension::D2, sampler: Sampler::new(Filter::Trilinear, Wrap::Repeat), srgb: false };
    let sketch = |mode: Mode| {
        model.sketch(&program(|b| {
            let sample = sample(slot(b, Dimension::D2), spread(b, Dimension::D2), mode(b));
            b.sample(Sample { offset: [1, -1, 0], ..sample })
        }))
    };
    // A pixel spans one texel, the gradients span two, and the last level is 2.
    let modes: [(&str, Mode, f32); 4] = [
        ("implicit", |_| SampleMode::Implicit, 0.0),
        ("bias", |b| SampleMode::Bias(b.float(1.0)), 1.0),
        ("level", |b| SampleMode::Level(b.float(9.0)), 2.0),
        ("gradient", gradient, 1.0),
    ];
    let mut engines = Engines::new();
    for (name, mode, level) in modes {
        engines.expect_case(name, &sketch(mode), FILTERED, |x, y| model.sample([x, y], level, [1.0, -1.0, 0.0]));
    }
    engines.expect_case("gather", &sketch(|_| SampleMode::Gather(1)), ONE_LEVEL, |x, y| {
        let [left, top, _] = spread_at(Dimension::D2, [x, y]).map(|at| (at * 4.0 - 0.5).floor());
        let square = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        square.map(|[right, down]| model.texel([left + right + 1.0, top + down - 1.0, 0.0], 0)[1])
    });
}

#[test]
fn fetches_and_sizes_are_zero_outside_the_texture() {
    let less_one = |b: &mut Builder, axis| {
        let (cell, one) = (cell(b, axis), b.int(1));
        b.binary(BinaryOp::IntSub, cell, one)
    };
    let fetch = program(|b| {
        let (x, level) = (less_one(b, 0), less_one(b, 1));
        let sample = sample(slot(b, Dimension::D2), vec![x, b.int(0)], SampleMode::Fetch(level));
        b.sample(sample)
    });
    let size = program(|b| {
        let (texture, level) = (slot(b, Dimension::D2Array), less_one(b, 1));
        [Extent::Width, Extent::Height, Extent::Depth, Extent::Levels].map(|extent| {
            let size = b.texture_size(texture, extent, level);
            let size = b.unary(UnaryOp::UnsignedToFloat, size);
            affine(b, size, 0.2, 0.0)
        })
    });
    let side = |row: u32| if (1..=3).contains(&row) { 4 >> (row - 1) } else { 0 };
    let mut engines = Engines::new();
    engines.expect(&one_draw(&fetch, ramps(Dimension::D2), POINT), ONE_LEVEL, |x, y| {
        if (1..=side(y)).contains(&x) { [x * 60 - 50, 20, 0, y * 20 - 20].map(|c| c as f32 / 255.0) } else { [0.0; 4] }
    });
    engines.expect(&one_draw(&size, ramps(Dimension::D2Array), POINT), ONE_LEVEL, |_, y| {
        [side(y), side(y), side(y).min(1) * 4, 3].map(|size| size as f32 * 0.2)
    });
}

#[test]
fn a_depth_target_is_sampled_as_colour_and_by_comparison() {
    let read = |reference: Option<f32>| {
        program(|b| {
            // Half a texel to the right.
            let u = uv(b, 0, Interpolation::Perspective);
            let coordinates = vec![affine(b, u, 1.0, 0.125), b.float(0.5)];
            let reference = reference.map(|depth| b.float(depth));
            compared(b, Dimension::D2, coordinates, reference)
        })
    };
    let mut engines = Engines::new();
    for format in [TargetFormat::Depth, TargetFormat::DepthStencil] {
        let sketch = |reference| {
            let mut sketch = Sketch::empty([4, 2]);
            let depth = sketch.target(format, 1);
            sketch.pass(None, Some(depth), 0);
            let draw = sketch.draw(&flat_color(), &[0.0; 4], &[]);
            (draw.geometry, draw.state.depth_write) = (rectangle([-1.0, 0.0], [0.8; 2]), true);
            sketch.color_pass(TargetFormat::Rgba8);
            sketch.draw(
                &read(reference),
                &[],
                &[TextureBinding { source: TextureSource::Target(depth), sampler: BILINEAR }],
            );
            sketch
        };
        engines.expect(&sketch(None), ONE_LEVEL, |x, _| [[0.8, 0.4, 0.0, 0.0][x as usize], 0.0, 0.0, 1.0]);
        engines.expect(&sketch(Some(0.5)), ONE_LEVEL, |x, _| [[0.0, 0.5, 1.0, 1.0][x as usize]; 4]);
    }
}

#[test]
fn a_comparison_takes_the_red_of_an_ordinary_texture() {
    let mut engines = Engines::new();
    for (dimension, red) in [(Dimension::D2, 0), (Dimension::D2, 128), (Dimension::Cube, 128)] {
        let program = program(|b| {
            let v = uv(b, 1, Interpolation::Perspective);
            let reference = Some(affine(b, v, 2.0, -0.5));
            let coordinates = spread(b, dimension);
            compared(b, dimension, coordinates, reference)
        });
        let texture = Arc::new(Texture::solid(dimension, [red, 255, 255, 255]));
        let sketch = one_draw(&program, TextureSource::Texture { texture, srgb: false }, BILINEAR);
        let passes = |y| (y as f32 + 0.5) / 8.0 - 0.5 >= f32::from(red) / 255.0;
        engines.expect(&sketch, ONE_LEVEL, |_, y| [f32::from(passes(y)); 4]);
    }
}

#[test]
fn cube_faces_lie_as_in_direct3d() {
    let paint = program(|b| {
        let [face] = uniforms(b);
        [uv(b, 0, Interpolation::Perspective), uv(b, 1, Interpolation::Perspective), face, b.float(1.0)]
    });
    let look = program(|b| {
        let sample = sample(slot(b, Dimension::Cube), uniforms::<3>(b).to_vec(), SampleMode::Implicit);
        b.sample(sample)
    });
    let mut painted = Sketch::empty([4, 4]);
    let cube = painted.target(TargetFormat::Rgba8, 1);
    painted.frame.targets[0].cube = true;
    for face in 0..6 {
        painted.pass(Some(cube), None, face);
        painted.draw(&paint, &[f32::from(face) / 5.0], &[]);
    }
    let mut engines = Engines::new();
    let texel = |x: u32, y: u32, face: u32| [(x as f32 + 0.5) / 4.0, (y as f32 + 0.5) / 4.0, face as f32 / 5.0, 1.0];
    engines.expect(&painted, ONE_LEVEL, |x, y| texel(x, y % 4, y / 4));
    // Towards column 3 and row 1 of each face.
    for (direction, face) in directions(0.75, -0.25).into_iter().zip(0..) {
        painted.color_pass(TargetFormat::Rgba8);
        painted.draw(&look, &direction, &[TextureBinding { source: TextureSource::Target(cube), sampler: POINT }]);
        engines.expect(&painted, ONE_LEVEL, |_, _| texel(3, 1, face));
    }
}
