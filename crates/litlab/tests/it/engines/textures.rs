//! Sampling uploaded textures and targets.

use std::sync::Arc;

use litlab_frame::*;
use litlab_ir::{BinaryOp, Builder, Extent, Interpolation, Sample, SampleMode, TextureId, TextureSlot, UnaryOp, Value};

use super::sketch::{Engines, ONE_LEVEL, Sketch, affine, cell, flat_color, program, rectangle, uniforms, uv};

/// GPUs keep only eight bits of a filter's weights, and approximate the choice of level.
const FILTERED: f32 = 4.0 / 255.0;
const POINT: Sampler = Sampler::new(Filter::Point, Wrap::Clamp);
const BILINEAR: Sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);

fn slot(b: &mut Builder, dimension: Dimension, comparison: bool) -> TextureId {
    b.declare_texture(TextureSlot { texture: "_Texture".into(), dimension, sampler: None, comparison })
}

fn sample(texture: TextureId, coordinates: Vec<Value>, mode: SampleMode) -> Sample {
    Sample { texture, coordinates, mode, offset: [0; 3], reference: None }
}

/// 4x4 with three levels. Red, green and blue rise along the axes, and alpha with the level.
fn ramps(dimension: Dimension, srgb: bool) -> TextureSource {
    let slices = match dimension {
        Dimension::D2 => 1,
        Dimension::D2Array | Dimension::D3 => 4,
        Dimension::Cube => 6,
    };
    let mut texture = Texture { dimension, size: [4, 4, slices], levels: Vec::new() };
    for level in 0..3 {
        let [width, height, depth] = texture.level_size(level);
        let texel = |i| [i % width * 60 + 10, i / width % height * 60 + 20, i / width / height * 40, level as u32 * 20];
        texture.levels.push(Texels::Rgba8((0..width * height * depth).map(|i| texel(i).map(|c| c as u8)).collect()));
    }
    TextureSource::Texture { texture: Arc::new(texture), srgb }
}

/// They run well outside 0..1, and miss the borders between texels and between faces. They also miss a cube's corners,
/// where each GPU makes up the fourth texel in its own way.
fn spread(b: &mut Builder, dimension: Dimension) -> Vec<Value> {
    let [u, v] = [0, 1].map(|axis| uv(b, axis, Interpolation::Perspective));
    let mut coordinates = vec![affine(b, u, 4.0, -1.97), affine(b, v, 4.0, -1.94)];
    match dimension {
        Dimension::D2 => {}
        Dimension::D2Array => coordinates.push(affine(b, u, 8.0, -2.1)),
        Dimension::D3 => coordinates.push(affine(b, v, 2.0, -0.47)),
        Dimension::Cube => coordinates.push(affine(b, u, 0.0, 0.12)),
    }
    coordinates
}

fn one_draw(program: &Arc<litlab_ir::Program>, source: TextureSource, sampler: Sampler) -> Sketch {
    let mut sketch = Sketch::new([16, 16], TargetFormat::Rgba8);
    sketch.draw(program, &[], &[TextureBinding { source, sampler }]);
    sketch
}

#[test]
fn filters_and_wraps_agree() {
    let mut engines = Engines::new();
    for dimension in [Dimension::D2, Dimension::D2Array, Dimension::D3, Dimension::Cube] {
        let program = program(|b| {
            let sample = sample(slot(b, dimension, false), spread(b, dimension), SampleMode::Level(b.float(0.3)));
            b.sample(sample)
        });
        for (filter, wrap, srgb) in [
            (Filter::Point, [Wrap::Repeat, Wrap::Mirror, Wrap::MirrorOnce], true),
            (Filter::Bilinear, [Wrap::MirrorOnce, Wrap::Repeat, Wrap::Clamp], true),
            (Filter::Trilinear, [Wrap::Mirror, Wrap::Clamp, Wrap::Repeat], false),
        ] {
            let sampler = Sampler { filter, wrap, anisotropy: 1 };
            let sketch = one_draw(&program, ramps(dimension, srgb), sampler);
            engines.agree(&sketch, FILTERED, &format!("{dimension:?} through {sampler:?}"));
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
    let bind = |number| TextureBinding { source: ramps(Dimension::D2, false), sampler: [POINT, BILINEAR][number % 2] };
    let mut sketch = Sketch::new([2, 2], TargetFormat::Rgba8);
    sketch.draw(&program, &[], &(0..TEXTURES).map(bind).collect::<Vec<_>>());
    let (point, bilinear) = (10.0 / 255.0, (10.0 + 0.48 * 60.0) / 255.0);
    Engines::new().expect(&sketch, ONE_LEVEL, |_, _| [point, bilinear, point, bilinear]);
}

#[test]
fn sample_modes_agree() {
    type Mode = fn(&mut Builder) -> SampleMode;
    let gradient: Mode = |b| SampleMode::Gradient(vec![b.float(0.5), b.float(0.0)], vec![b.float(0.0), b.float(0.5)]);
    let modes: [(&str, Mode); 5] = [
        ("implicit", |_| SampleMode::Implicit),
        ("bias", |b| SampleMode::Bias(b.float(1.0))),
        ("level", |b| SampleMode::Level(b.float(9.0))),
        ("gradient", gradient),
        ("gather", |_| SampleMode::Gather(1)),
    ];
    let mut engines = Engines::new();
    for (name, mode) in modes {
        let program = program(|b| {
            let sample = sample(slot(b, Dimension::D2, false), spread(b, Dimension::D2), mode(b));
            b.sample(Sample { offset: [1, -1, 0], ..sample })
        });
        let sketch = one_draw(&program, ramps(Dimension::D2, false), Sampler::new(Filter::Trilinear, Wrap::Repeat));
        engines.agree(&sketch, FILTERED, name);
    }
}

#[test]
fn fetches_and_sizes_are_zero_outside_the_texture() {
    let less_one = |b: &mut Builder, axis| {
        let (cell, one) = (cell(b, axis), b.int(1));
        b.binary(BinaryOp::IntSub, cell, one)
    };
    let fetch = program(|b| {
        let (x, level) = (less_one(b, 0), less_one(b, 1));
        let sample = sample(slot(b, Dimension::D2, false), vec![x, b.int(0)], SampleMode::Fetch(level));
        b.sample(sample)
    });
    let size = program(|b| {
        let (texture, level) = (slot(b, Dimension::D2Array, false), less_one(b, 1));
        [Extent::Width, Extent::Height, Extent::Depth, Extent::Levels].map(|extent| {
            let size = b.texture_size(texture, extent, level);
            let size = b.unary(UnaryOp::UnsignedToFloat, size);
            affine(b, size, 0.2, 0.0)
        })
    });
    let side = |row: u32| if (1..=3).contains(&row) { 4 >> (row - 1) } else { 0 };
    let mut engines = Engines::new();
    engines.expect(&one_draw(&fetch, ramps(Dimension::D2, false), POINT), ONE_LEVEL, |x, y| {
        if (1..=side(y)).contains(&x) { [x * 60 - 50, 20, 0, y * 20 - 20].map(|c| c as f32 / 255.0) } else { [0.0; 4] }
    });
    engines.expect(&one_draw(&size, ramps(Dimension::D2Array, false), POINT), ONE_LEVEL, |_, y| {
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
            let sample =
                sample(slot(b, Dimension::D2, reference.is_some()), coordinates, SampleMode::Level(b.float(0.0)));
            let reference = reference.map(|depth| b.float(depth));
            b.sample(Sample { reference, ..sample })
        })
    };
    let mut engines = Engines::new();
    for format in [TargetFormat::Depth, TargetFormat::DepthStencil] {
        let sketch = |reference| {
            let mut sketch = Sketch::empty([4, 2]);
            let depth = sketch.target(format, 1, false);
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
            let sample = sample(slot(b, dimension, true), spread(b, dimension), SampleMode::Level(b.float(0.0)));
            b.sample(Sample { reference, ..sample })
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
        let sample = sample(slot(b, Dimension::Cube, false), uniforms::<3>(b).to_vec(), SampleMode::Implicit);
        b.sample(sample)
    });
    let mut painted = Sketch::empty([4, 4]);
    let cube = painted.target(TargetFormat::Rgba8, 1, true);
    for face in 0..6 {
        painted.pass(Some(cube), None, face);
        painted.draw(&paint, &[f32::from(face) / 5.0], &[]);
    }
    let mut engines = Engines::new();
    let texel = |x: u32, y: u32, face: u32| [(x as f32 + 0.5) / 4.0, (y as f32 + 0.5) / 4.0, face as f32 / 5.0, 1.0];
    engines.expect(&painted, ONE_LEVEL, |x, y| texel(x, y % 4, y / 4));
    // Towards column 3 and row 1 of each face, by the specification's table of major axes.
    let (s, t) = (0.75, -0.25);
    let directions = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
    for (direction, face) in directions.into_iter().zip(0..) {
        painted.color_pass(TargetFormat::Rgba8);
        painted.draw(&look, &direction, &[TextureBinding { source: TextureSource::Target(cube), sampler: POINT }]);
        engines.expect(&painted, ONE_LEVEL, |_, _| texel(3, 1, face));
    }
}
