//! Sampling, against the formulas of Direct3D 11.

use std::sync::Arc;

use half::f16;
use litlab_frame::{color::*, *};
use litlab_ir::{
    BinaryOp, Builder, Derivative, Extent, Program, Sample, SampleMode, TextureId, TextureSlot, UnaryOp, Value,
};

use crate::support::*;

const LINEAR: Sampler = Sampler::new(Filter::Trilinear, Wrap::Clamp);

fn texture(
    dimension: Dimension,
    size: [u32; 3],
    levels: usize,
    texel: impl Fn([u32; 3], usize) -> [f32; 4],
) -> Texture {
    let mut texture = Texture { dimension, size, levels: Vec::new() };
    for level in 0..levels {
        let [width, height, depth] = texture.level_size(level);
        let places = (0..width * height * depth).map(|i| [i % width, i / width % height, i / width / height]);
        texture.levels.push(Texels::Rgba16Float(places.map(|at| texel(at, level).map(f16::from_f32)).collect()));
    }
    texture
}

/// Each texel holds its own coordinates and level.
fn numbered(dimension: Dimension, size: [u32; 3], levels: usize) -> Texture {
    texture(dimension, size, levels, |[x, y, z], level| [x as f32, y as f32, z as f32, level as f32])
}

fn bind(texture: Texture, sampler: Sampler) -> TextureBinding {
    TextureBinding { source: TextureSource::Texture { texture: Arc::new(texture), srgb: false }, sampler }
}

fn slot(dimension: Dimension) -> TextureSlot {
    TextureSlot { texture: "t".into(), dimension, sampler: None, comparison: false }
}

/// Samples at the first numbers of each vertex. `adjust` gets the fourth.
fn sampling(dimension: Dimension, adjust: impl FnOnce(&mut Builder, &mut Sample, Value)) -> Arc<Program> {
    program(|b, numbers| {
        let coordinates = numbers[..if dimension == Dimension::D2 { 2 } else { 3 }].to_vec();
        let mode = SampleMode::Implicit;
        let mut sample = Sample { texture: TextureId(0), coordinates, mode, offset: [0; 3], reference: None };
        adjust(b, &mut sample, numbers[3]);
        sample.texture = b.declare_texture(TextureSlot { comparison: sample.reference.is_some(), ..slot(dimension) });
        b.sample(sample)
    })
}

fn at_level(dimension: Dimension) -> Arc<Program> {
    sampling(dimension, |_, sample, level| sample.mode = SampleMode::Level(level))
}

fn scene(size: u32, binding: TextureBinding, program: &Arc<Program>, numbers: impl Fn(f32, f32) -> [f32; 4]) -> Scene {
    let mut scene = Scene::halves([size; 2]);
    scene.frame.textures.push(binding);
    scene.draw(program, &screen(0.5, numbers));
    scene
}

fn sample_once(binding: TextureBinding, program: &Arc<Program>, numbers: [f32; 4]) -> [f32; 4] {
    scene(1, binding, program, |_, _| numbers).render(COLOR)[0]
}

fn wrapped(wrap: Wrap, texel: i32, size: i32) -> usize {
    let mirrored = |texel: i32| if texel < 0 { -1 - texel } else { texel };
    (match wrap {
        Wrap::Repeat => texel.rem_euclid(size),
        Wrap::Clamp => texel.clamp(0, size - 1),
        Wrap::Mirror => mirrored((texel + size).rem_euclid(2 * size) - size),
        Wrap::MirrorOnce => mirrored(texel).min(size - 1),
    }) as usize
}

#[test]
fn filters_wraps_and_formats_match_the_formulas() {
    let mut random = Random(6);
    for _ in 0..60 {
        let (width, height) = (random.pick(&[1, 2, 5, 16, 131]), random.pick(&[1, 3, 8]));
        let texels: Vec<_> = (0..width * height).map(|_| random.bits().to_le_bytes()).collect();
        let wrap = [(); 3].map(|()| random.pick(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror, Wrap::MirrorOnce]));
        let (filter, srgb) = (random.pick(&[Filter::Point, Filter::Bilinear]), random.pick(&[false, true]));
        let (levels, size) = (vec![Texels::Rgba8(texels.clone())], [width as u32, height as u32, 1]);
        let source =
            TextureSource::Texture { texture: Arc::new(Texture { dimension: Dimension::D2, size, levels }), srgb };
        let binding = TextureBinding { source, sampler: Sampler { filter, wrap, anisotropy: 1 } };
        let (offset, span) = ([random.pick(&[0, 2]), random.pick(&[0, -1]), 0], random.pick(&[0.25, 4.0]));
        let program = sampling(Dimension::D2, |_, sample, _| sample.offset = offset);
        let scene = scene(32, binding, &program, |u, v| [(u - 0.375) * span, (v - 0.375) * span, 0.0, 0.0]);

        let texel = |x: f32, y: f32, channel: usize| {
            let byte = texels[wrapped(wrap[1], y as i32, height) * width as usize + wrapped(wrap[0], x as i32, width)];
            if srgb && channel < 3 { srgb_to_linear(from_byte(byte[channel])) } else { from_byte(byte[channel]) }
        };
        for (centre, found) in scene.centres().zip(scene.render(COLOR)) {
            let [x, y] = [0, 1].map(|i| (centre[i] / 32.0 - 0.375) * span * size[i] as f32 + f32::from(offset[i]));
            let [x, y] = [x, y].map(|at| if filter == Filter::Point { at.floor() } else { at - 0.5 });
            let mix = |at: f32, value: &dyn Fn(f32) -> f32| {
                value(at.floor()) * (1.0 - (at - at.floor())) + value(at.floor() + 1.0) * (at - at.floor())
            };
            let on_a_boundary = filter == Filter::Point && (size[0] as f32 * span) % 64.0 == 0.0;
            if !on_a_boundary {
                assert_near(found, [0, 1, 2, 3].map(|c| mix(y, &|y| mix(x, &|x| texel(x, y, c)))), 0.005);
            }
        }
    }
}

#[test]
fn the_mip_level_follows_the_footprint() {
    let level = |filter, anisotropy, program: &Arc<Program>, [x, y]: [f32; 2]| {
        let sampler = Sampler { anisotropy, ..Sampler::new(filter, Wrap::Repeat) };
        let binding = bind(numbered(Dimension::D2, [64, 32, 1], 7), sampler);
        scene(4, binding, program, |u, v| [u * x / 16.0, v * y / 8.0, 0.0, 1.0]).render(COLOR)[5][3]
    };
    let implicit = sampling(Dimension::D2, |_, _, _| {});
    let biased = sampling(Dimension::D2, |_, sample, bias| sample.mode = SampleMode::Bias(bias));
    let graded = sampling(Dimension::D2, |b, sample, _| {
        sample.mode = SampleMode::Gradient(vec![b.float(0.0), b.float(0.25)], vec![b.float(0.01); 2]);
    });
    for (found, expected) in [
        (level(Filter::Trilinear, 1, &implicit, [0.5, 1.0]), 0.0),
        (level(Filter::Trilinear, 1, &implicit, [3.0, 1.0]), 3_f32.log2()),
        (level(Filter::Trilinear, 1, &implicit, [1.0, 1000.0]), 6.0),
        (level(Filter::Bilinear, 1, &implicit, [3.0, 1.0]), 2.0),
        (level(Filter::Point, 1, &implicit, [2.5, 1.0]), 1.0),
        (level(Filter::Trilinear, 1, &biased, [4.0, 4.0]), 3.0),
        (level(Filter::Trilinear, 1, &graded, [1.0, 1.0]), 3.0),
        (level(Filter::Trilinear, 1, &at_level(Dimension::D2), [8.0, 8.0]), 1.0),
        (level(Filter::Bilinear, 16, &implicit, [3.0, 24.0]), 3_f32.log2()),
        (level(Filter::Trilinear, 2, &implicit, [16.0, 1.0]), 3.0),
    ] {
        assert_near([found; 4], [expected; 4], 0.01);
    }
}

#[test]
fn anisotropy_averages_along_the_longer_axis_only() {
    let stripes = texture(Dimension::D2, [64, 8, 1], 2, |[x, y, _], _| [(x % 2) as f32, (y % 2) as f32, 0.0, 0.0]);
    let binding = bind(stripes, Sampler { anisotropy: 8, ..LINEAR });
    let scene = scene(8, binding, &sampling(Dimension::D2, |_, _, _| {}), |u, v| [u, v, 0.0, 0.0]);
    for ([_, y], found) in scene.centres().zip(scene.render(COLOR)) {
        assert_near(found, [0.5, y.floor() % 2.0, 0.0, 0.0], 0.01);
    }
}

#[test]
fn volumes_mix_slices_and_arrays_choose_a_layer() {
    let sample = |dimension, numbers| {
        sample_once(bind(numbered(dimension, [4, 4, 4], 2), LINEAR), &at_level(dimension), numbers)
    };
    assert_eq!(sample(Dimension::D3, [0.5, 0.25, 0.6875, 0.0]), [1.5, 0.5, 2.25, 0.0]);
    assert_eq!(sample(Dimension::D3, [0.5, 0.5, 0.5, 0.5]), [1.0, 1.0, 1.0, 0.5]);
    assert_eq!(sample(Dimension::D2Array, [0.5, 0.5, 1.7, 1.0]), [0.5, 0.5, 2.0, 1.0]);
    assert_eq!(sample(Dimension::D2Array, [0.5, 0.5, 9.0, 0.0]), [1.5, 1.5, 3.0, 0.0]);
}

/// Direct3D's cube: the direction of a point on a face.
fn direction(face: u32, u: f32, v: f32) -> [f32; 4] {
    let (s, t) = (2.0 * u - 1.0, 2.0 * v - 1.0);
    let [x, y, z] =
        [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]][face as usize];
    [x, y, z, 0.0]
}

#[test]
fn cube_faces_are_oriented_and_filtered_across_seams() {
    let centre = |texel: u32| (texel as f32 + 0.5) / 8.0;
    let cube = texture(Dimension::Cube, [8, 8, 6], 1, |[x, y, face], _| direction(face, centre(x), centre(y)));
    for face in 0..6 {
        let scene = scene(32, bind(cube.clone(), LINEAR), &at_level(Dimension::Cube), |u, v| direction(face, u, v));
        for ([x, y], found) in scene.centres().zip(scene.render(COLOR)) {
            // Near an edge, the neighbour's texels lie an eighth of the way down the other face.
            let [past_x, past_y] = [x, y].map(|at| ((at - 16.0).abs() - 14.0).max(0.0) / 4.0);
            let outwards = found[face as usize / 2].abs();
            assert_near(found, direction(face, x / 32.0, y / 32.0), 0.1);
            assert!(past_x * past_y > 0.0 || (outwards - (1.0 - (past_x + past_y) / 8.0)).abs() < 0.002, "{x} {y}");
        }
    }
}

#[test]
fn a_cube_chooses_its_level_on_the_face() {
    let (binding, program) =
        (bind(numbered(Dimension::Cube, [32, 32, 6], 6), LINEAR), sampling(Dimension::Cube, |_, _, _| {}));
    let picture = scene(8, binding, &program, |u, v| direction(3, u, v).map(|axis| axis * 5.0)).render(COLOR);
    assert_near(picture[8 * 2 + 5], [5.0, 2.0, 3.0, 2.0], 0.01);
}

#[test]
fn fetch_reads_one_texel_or_zero() {
    let program = sampling(Dimension::D2, |b, sample, level| {
        sample.coordinates.iter_mut().for_each(|value| *value = b.unary(UnaryOp::FloatToSigned, *value));
        (sample.mode, sample.offset) = (SampleMode::Fetch(b.unary(UnaryOp::FloatToSigned, level)), [1, 0, 0]);
    });
    let fetch = |numbers| sample_once(bind(numbered(Dimension::D2, [8, 4, 1], 2), LINEAR), &program, numbers);
    assert_eq!(fetch([2.0, 1.0, 0.0, 1.0]), [3.0, 1.0, 0.0, 1.0]);
    for outside in [[3.0, 1.0, 0.0, 1.0], [-2.0, 1.0, 0.0, 0.0], [1.0, 4.0, 0.0, 0.0], [0.0, 0.0, 0.0, 2.0]] {
        assert_eq!(fetch(outside), [0.0; 4]);
    }
}

#[test]
fn gathers_and_comparisons_read_the_bilinear_square() {
    let depths = texture(Dimension::D2, [2, 2, 1], 1, |[x, y, _], _| [(x + 2 * y) as f32, 0.0, (10 + x) as f32, 0.0]);
    let sample = |gather: Option<u8>, reference: Option<f32>| {
        let program = sampling(Dimension::D2, |b, sample, _| {
            sample.mode = gather.map_or(SampleMode::Level(b.float(0.0)), SampleMode::Gather);
            sample.reference = reference.map(|depth| b.float(depth));
        });
        sample_once(bind(depths.clone(), LINEAR), &program, [0.375, 0.5, 0.0, 0.0])
    };
    assert_eq!(sample(Some(0), None), [2.0, 3.0, 1.0, 0.0]);
    assert_eq!(sample(Some(2), None), [10.0, 11.0, 11.0, 10.0]);
    assert_eq!(sample(Some(0), Some(2.0)), [1.0, 0.0, 1.0, 1.0]);
    assert_eq!(sample(None, Some(2.0)), [0.875; 4]);
}

#[test]
fn sizes_are_measured_at_a_level() {
    let program = program(|b, [level, ..]| {
        let (texture, level) = (b.declare_texture(slot(Dimension::D3)), b.unary(UnaryOp::FloatToSigned, level));
        [Extent::Width, Extent::Height, Extent::Depth, Extent::Levels].map(|extent| {
            let size = b.texture_size(texture, extent, level);
            b.unary(UnaryOp::SignedToFloat, size)
        })
    });
    let measure = |level| sample_once(bind(numbered(Dimension::D3, [9, 4, 2], 3), LINEAR), &program, [level; 4]);
    assert_eq!([measure(1.0), measure(3.0)], [[4.0, 2.0, 1.0, 3.0], [0.0, 0.0, 0.0, 3.0]]);
}

#[test]
fn wild_coordinates_read_some_texel() {
    for dimension in [Dimension::D2, Dimension::D2Array, Dimension::D3, Dimension::Cube] {
        let size = [4, 4, if dimension == Dimension::D2 { 1 } else { 6 }];
        for wild in [f32::NAN, f32::MAX, -1e30, 0.0] {
            let sampler = Sampler { anisotropy: 4, ..Sampler::new(Filter::Trilinear, Wrap::Repeat) };
            let binding = bind(texture(dimension, size, 3, |_, _| [0.5; 4]), sampler);
            let scene = scene(4, binding, &sampling(dimension, |_, _, _| {}), |u, v| [wild * u, wild * v, wild, 0.0]);
            assert_eq!(scene.render(COLOR), [[0.5; 4]; 16]);
        }
    }
}

/// Starts a pass into a new target, with another bound as its texture.
fn read_from(scene: &mut Scene, source: TargetId) -> TargetId {
    let target = scene.frame.add_target(target(scene.size, TargetFormat::Rgba16Float, 1));
    let color = Some(Attachment { target, face: 0, clear: Some([0.0; 4]) });
    scene.frame.commands.push(Command::Pass(Pass { color, ..Pass::default() }));
    scene.frame.textures.push(TextureBinding { source: TextureSource::Target(source), sampler: LINEAR });
    target
}

#[test]
fn targets_can_be_sampled() {
    let formats = [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float];
    for (format, source) in formats.map(|format| (format, COLOR)).into_iter().chain([(formats[0], DEPTH)]) {
        let mut scene = Scene::new([150, 70], format, 1);
        let mut vertices = screen(0.0, |u, v| [u, v, 0.25, 1.0 - u]);
        vertices.iter_mut().for_each(|(position, numbers)| position[2] = numbers[0] * 0.5 + numbers[1] * 0.25);
        scene.draw(&vertex_colors(), &vertices).state.depth_write = true;
        let copy = read_from(&mut scene, source);
        scene.draw(&at_level(Dimension::D2), &screen(0.5, |u, v| [0.9 - 0.8 * u, 0.1 + 0.8 * v, 0.0, 0.0]));
        for ([x, y], found) in scene.centres().zip(scene.render(copy)) {
            let (u, v) = (0.9 - 0.8 * x / 150.0, 0.1 + 0.8 * y / 70.0);
            assert_near(
                found,
                if source == COLOR { [u, v, 0.25, 1.0 - u] } else { [u * 0.5 + v * 0.25, 0.0, 0.0, 1.0] },
                0.005,
            );
        }
    }
}

#[test]
fn a_cube_target_is_drawn_face_by_face() {
    let mut scene = Scene::halves([70, 70]);
    scene.frame.targets[0].cube = true;
    for face in 0..6 {
        let color = Some(Attachment { target: COLOR, face, clear: Some([0.0; 4]) });
        scene.frame.commands.push(Command::Pass(Pass { color, ..Pass::default() }));
        scene.draw(&vertex_colors(), &screen(0.5, |u, v| direction(face.into(), u, v)));
    }
    assert_near(scene.render(COLOR)[70 * (4 * 70 + 66) + 3], direction(4, 0.05, 0.95), 0.001);
    let copy = read_from(&mut scene, COLOR);
    scene.draw(&at_level(Dimension::Cube), &screen(0.5, |u, v| direction(5, u, v)));
    for ([x, y], found) in scene.centres().zip(scene.render(copy)) {
        assert_near(found, direction(5, x / 70.0, y / 70.0), 0.002);
    }
}

#[test]
fn a_ramp_is_read_alike_by_near_and_scattered_pixels() {
    let bytes = Texels::Rgba8((0..40).map(|x| [x, 0, 2 * x, 0]).collect());
    let of_bytes = Texture { dimension: Dimension::D2, size: [40, 1, 1], levels: vec![bytes] };
    let of_halves = texture(Dimension::D2, [40, 1, 1], 1, |[x, ..], _| [x, 0, 2 * x, 0].map(|it| it as f32 / 255.0));
    for (ramp, reach) in [(&of_bytes, 0.7), (&of_bytes, 9.0), (&of_halves, 0.7), (&of_halves, 9.0)] {
        let along = |u: f32, v: f32| (u + v - 1.0) * reach + 0.5;
        let scene = scene(32, bind(ramp.clone(), LINEAR), &at_level(Dimension::D2), |u, v| [along(u, v), v, 0.0, 0.0]);
        for ([x, y], found) in scene.centres().zip(scene.render(COLOR)) {
            let texel = (along(x / 32.0, y / 32.0) * 40.0 - 0.5).clamp(0.0, 39.0) / 255.0;
            assert_near(found, [texel, 0.0, 2.0 * texel, 0.0], 5e-4);
        }
    }
}

#[test]
fn light_is_added_wherever_its_cookie_is_not_black() {
    let cookie = texture(Dimension::D2, [64, 64, 1], 1, |[x, y, _], _| [f32::from(x > 36 && y < 21); 4]);
    let program = |ambient: f32, alpha: f32| {
        program(|b, [u, v, red, _]| {
            let (texture, coordinates) = (b.declare_texture(slot(Dimension::D2)), vec![u, v]);
            let (tint, ambient) = (b.unary(UnaryOp::Sqrt, red), b.float(ambient));
            let [gate, ..] =
                b.sample(Sample { texture, coordinates, mode: SampleMode::Implicit, offset: [0; 3], reference: None });
            let lit = b.binary(BinaryOp::Mul, tint, gate);
            [lit, b.binary(BinaryOp::Add, lit, ambient), gate, b.float(alpha)]
        })
    };
    for (ambient, alpha) in [(0.0, 0.2), (0.2, 0.2), (0.0, 0.0), (0.0, 1.0)] {
        let mut scene = Scene::new([64, 64], TargetFormat::Rgba8, 1);
        scene.frame.textures.push(bind(cookie.clone(), LINEAR));
        let draw = scene.draw(&program(ambient, alpha), &screen(0.5, |u, v| [u, v, 0.16, 0.0]));
        draw.state.blend = blend(BlendFactor::One, BlendFactor::One);
        for ([x, y], found) in scene.centres().zip(scene.render(COLOR)) {
            let gate = f32::from(x > 37.0 && y < 21.0);
            assert_near(found, [0.4 * gate, 0.4 * gate + ambient, gate, alpha].map(|it| it * 255.0), 0.01);
        }
    }
}

#[test]
fn a_shadow_map_that_is_filtered_heavily_reads_and_draws_as_any_other() {
    let mut random = Random(5);
    let corners = (0..300).map(|_| ([0; 3].map(|_| random.between(-1.0, 1.0)), [0.0; 4]));
    let casters: Vec<_> = corners.map(|([x, y, z], numbers)| ([x, y, z.abs(), 1.0], numbers)).collect();
    let pictures = [1, 8].map(|taps| {
        let program = program(|b, [u, v, ..]| {
            let texture = b.declare_texture(TextureSlot { comparison: true, ..slot(Dimension::D2) });
            // Every depth is below 2, so the further taps are all 1.
            let lit = (0..taps).fold(b.float(1.0), |lit, tap| {
                let (mode, reference) = (SampleMode::Level(b.float(0.0)), Some(b.float(0.8 + 2.0 * tap as f32)));
                let [more, ..] = b.sample(Sample { texture, coordinates: vec![u, v], mode, offset: [0; 3], reference });
                b.binary(BinaryOp::Mul, lit, more)
            });
            [lit; 4]
        });
        let mut scene = Scene::halves([150, 70]);
        scene.draw(&vertex_colors(), &casters).state.depth_write = true;
        let depth = scene.pass().depth.map(|depth| Attachment { clear: None, ..depth });
        let mask = read_from(&mut scene, DEPTH);
        scene.draw(&program, &screen(0.5, |u, v| [1.1 * v - 0.05, 1.1 * u - 0.05, 0.0, 0.0]));
        let (lit, depths) = (scene.render(mask), scene.render(DEPTH));
        scene.frame.commands.push(Command::Pass(Pass { depth, ..Pass::default() }));
        scene.draw(&vertex_colors(), &flat(0.7, [0.0; 4])[..3]).state.depth_write = true;
        [lit, depths, scene.render(DEPTH)]
    });
    assert!(pictures[0] == pictures[1]);
    assert!(pictures[0][0].iter().any(|lit| 0.0 < lit[0] && lit[0] < 1.0));
}

/// Taps with a reference each are no filter, and so are read one by one.
#[test]
fn a_soft_shadow_filter_gives_what_its_taps_give() {
    let (mut random, mut with_shadows) = (Random(8), 0);
    for round in 0..24 {
        let corners = (0..random.pick(&[6, 300])).map(|_| [0; 3].map(|_| random.between(-1.5, 1.5)));
        let casters: Vec<_> = corners.map(|[x, y, z]| ([x, y, z.abs() / 1.5, 1.0], [0.0; 4])).collect();
        let (side, step, span) =
            (random.pick(&[3, 4]), random.pick(&[1.0, 2.0, 2.0, 5.0]), random.pick(&[0.2, 1.2, 4.0]));
        let [together, apart] = [true, false].map(|shares_reference| {
            let program = program(|b, [u, v, depth, _]| {
                let (texture, mut sums) =
                    (b.declare_texture(TextureSlot { comparison: true, ..slot(Dimension::D2) }), [b.float(0.0); 4]);
                for tap in 0..side * side {
                    let (shifts, zero) = (
                        [(tap % side) as f32 / 150.0, (tap / side) as f32 / 135.0].map(|it| b.float(it * step)),
                        b.float(0.0),
                    );
                    let coordinates =
                        vec![b.binary(BinaryOp::Add, u, shifts[0]), b.binary(BinaryOp::Add, v, shifts[1])];
                    let beyond = b.float(if shares_reference { 2.0 } else { 2.0 + tap as f32 });
                    let reference = Some(b.binary(BinaryOp::Min, depth, beyond));
                    let [lit, ..] = b.sample(Sample {
                        texture,
                        coordinates,
                        mode: SampleMode::Level(zero),
                        offset: [0; 3],
                        reference,
                    });
                    sums[tap % 4] = b.binary(BinaryOp::Add, sums[tap % 4], lit);
                }
                sums
            });
            let mut scene = Scene::halves([150, 135]);
            scene.draw(&vertex_colors(), &casters).state.depth_write = true;
            let mask = read_from(&mut scene, DEPTH);
            scene.draw(&program, &screen(0.5, |u, v| [0.5 + span * (v - 0.5), 0.45 + span * (u - 0.5), u, 0.0]));
            scene.render(mask)
        });
        assert!(together == apart, "round {round}");
        with_shadows += usize::from(together.iter().any(|lit| *lit != together[0]));
    }
    assert!(with_shadows > 16);
}

/// With its gradients given, a sample shares nothing with the one before, and each lane chooses its own level.
#[test]
fn maps_that_are_read_at_the_same_points_give_what_each_gives_alone() {
    let mut random = Random(9);
    for round in 0..24 {
        let bindings = [0; 3].map(|_| {
            let mut texture =
                Texture { dimension: Dimension::D2, size: [64, random.pick(&[32, 32, 32, 16]), 1], levels: Vec::new() };
            for level in 0..5 {
                let texels = texture.level_size(level).iter().product::<u32>();
                texture.levels.push(Texels::Rgba8((0..texels).map(|_| random.bits().to_le_bytes()).collect()));
            }
            let sampler =
                Sampler::new(Filter::Trilinear, random.pick(&[Wrap::Repeat, Wrap::Repeat, Wrap::Repeat, Wrap::Clamp]));
            bind(texture, Sampler { anisotropy: if round % 4 == 0 { 4 } else { 1 }, ..sampler })
        });
        let (span, swapped) = (random.pick(&[0.05, 1.0, 3.0, 9.0]), random.below(6));
        let [implicit, given] = [false, true].map(|has_gradients| {
            let program = program(|b, [u, v, ..]| {
                [0, 1, 2, 0].map(|map| {
                    let texture = b.declare_texture(TextureSlot { texture: format!("t{map}"), ..slot(Dimension::D2) });
                    let coordinates = if map == swapped { vec![v, u] } else { vec![u, v] };
                    let [x, y] = [Derivative::CoarseX, Derivative::CoarseY]
                        .map(|along| coordinates.iter().map(|&it| b.derivative(along, it)).collect());
                    let mode = if has_gradients { SampleMode::Gradient(x, y) } else { SampleMode::Implicit };
                    b.sample(Sample { texture, coordinates, mode, offset: [0; 3], reference: None })[map]
                })
            });
            let mut scene = Scene::halves([70, 64]);
            scene.frame.textures = bindings.to_vec();
            let mut corners = screen(0.5, |u, v| [span * (u + 0.3 * v - 0.2), span * (v - 0.2 * u), 0.0, 0.0]);
            corners.iter_mut().for_each(|(position, _)| *position = position.map(|it| it * (2.0 + position[1])));
            scene.draw(&program, &corners);
            scene.render(COLOR)
        });
        assert!(implicit == given, "round {round}");
    }
}
