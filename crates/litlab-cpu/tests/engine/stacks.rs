//! Draws of one mesh that paint over each other, against the same draws of copies of that mesh, which share nothing.

use std::sync::Arc;

use litlab_frame::*;
use litlab_ir::{BinaryOp, Builder, Input, Interpolation, NumberKind, Output, Program, StageKind, Type, Varying};

use crate::support::*;

const SIZE: [u32; 2] = [150, 100];

/// The first uniform moves the mesh, and the second scales one varying. The colour shows the varyings in this order.
fn layer(order: [u8; 4], last_mode: Interpolation) -> Arc<Program> {
    let (mut vertex, mut fragment) = (Builder::new(StageKind::Vertex), Builder::new(StageKind::Fragment));
    let [shift, scale] = ["shift", "scale"].map(|name| {
        let (id, word) = (vertex.declare_uniform(name, NumberKind::Float, 1, 1, 1), vertex.int(0));
        vertex.uniform(id, word)
    });
    for (axis, component) in (0..).zip(order) {
        let [position, number] = [(Attribute::Position, axis), (Attribute::Color, component)]
            .map(|(attribute, it)| vertex.input(Input::Attribute(attribute, it)));
        let position = if axis == 0 { vertex.binary(BinaryOp::Add, position, shift) } else { position };
        let number = if component == 1 { vertex.binary(BinaryOp::Mul, number, scale) } else { number };
        let interpolation = if axis == 3 { last_mode } else { Interpolation::Perspective };
        let varying = Varying { semantic: "COLOR0".into(), component: axis, ty: Type::Float, interpolation };
        let passed = Output::Varying(vertex.declare_varying(varying.clone()));
        vertex.output(Output::Position(axis), position);
        vertex.output(passed, number);
        let index = fragment.declare_varying(varying);
        let (input, share) = (fragment.input(Input::Varying(index)), fragment.float(0.25));
        let color = fragment.binary(BinaryOp::Mul, input, share);
        fragment.output(Output::Color(axis), color);
    }
    Arc::new(Program::link(vertex.finish(), fragment.finish()).unwrap())
}

/// Triangles that overlap here and there, and some of them twice over.
fn mesh(random: &mut Random, nearest: f32) -> Vec<Vertex> {
    let (count, reach) = random.pick(&[(1, 3.0), (3, 2.0), (20, 0.2), (1500, 0.02)]);
    let mut vertices = Vec::new();
    for _ in 0..count {
        let [x, y] = [0; 2].map(|_| random.between(-1.0, 1.0));
        for _ in 0..3 {
            let place = [
                x + random.between(-reach, reach),
                y + random.between(-reach, reach),
                nearest - random.between(0.0, 0.2),
                1.0,
            ];
            let w = random.between(1.0, 2.0);
            vertices.push((place.map(|it| it * w), [0; 4].map(|_| random.between(0.0, 1.0))));
        }
    }
    vertices.extend_from_within(..random.pick(&[0, 0, 3]));
    vertices
}

/// Mostly what a light's pass has, and now and then something that rules out a stack.
fn vary(random: &mut Random, draw: &mut Draw, is_base: bool, is_bundled: bool) {
    let state = &mut draw.state;
    (state.depth_test, state.depth_write) = (Compare::GreaterEqual, is_base);
    state.blend = blend(BlendFactor::One, BlendFactor::One).filter(|_| !is_base);
    let first_uniform = random.pick(&[0, 0, 2]);
    draw.vertex.uniforms = first_uniform..first_uniform + 2;
    match random.below(if is_bundled { 4 } else { 24 }) {
        0 if !is_base => {
            draw.scissor = Rect { x: random.below(70) as u32, y: 21, width: random.pick(&[9, 77]), height: 55 }
        }
        4 => state.depth_write = !state.depth_write,
        5 => state.depth_test = random.pick(&[Compare::Equal, Compare::Greater, Compare::Always]),
        6 => state.blend = blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
        7 => state.cull = Cull::Back,
        8 => state.slope_bias = 1.0,
        9 => state.alpha_to_coverage = true,
        10 => draw.vertex.uniforms = 4..6,
        11 => state.color_mask = [true, false, true, false],
        12 => draw.scissor = Rect { x: 30, y: 0, width: 100, height: 70 },
        _ => {}
    }
}

#[test]
fn stacked_draws_give_what_separate_draws_give() {
    let programs = [
        layer([0, 1, 2, 3], Interpolation::Perspective),
        layer([0, 1, 2, 3], Interpolation::Flat),
        layer([0, 3, 1, 2], Interpolation::Linear),
    ];
    for seed in 0..120 {
        let random = &mut Random(seed);
        let format = random.pick(&[TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float]);
        let (mut scene, is_bundled) = (Scene::new(SIZE, format, random.pick(&[1, 1, 4])), seed % 3 == 0);
        scene.frame.uniforms = [0.0, 1.0, 0.0, 0.5, 0.01, 1.0_f32].map(f32::to_bits).to_vec();
        let mut draws = Vec::new();
        for (object, nearest) in (0..).zip([0.6, 0.9, 0.3]) {
            let plain = scene.draw(&programs[0], &mesh(random, nearest)).clone();
            for place in 0..=random.below(4) {
                let (program, bundle) = (programs[random.below(3)].clone(), is_bundled.then_some(object));
                let mut draw = Draw { program, bundle, ..plain.clone() };
                vary(random, &mut draw, place == 0, is_bundled);
                draws.push((if is_bundled { place } else { 0 }, draw));
            }
        }
        draws.sort_by_key(|&(place, _)| place);
        scene.pass().draws = draws.into_iter().map(|(_, draw)| draw).collect();
        let mut apart = Scene { frame: scene.frame.clone(), size: SIZE };
        for draw in &mut apart.pass().draws {
            (draw.geometry, draw.bundle) = (Arc::new(Geometry::clone(&draw.geometry)), None);
        }
        let (picture, _) = (scene.resolve(), apart.resolve());
        assert!(scene.render(picture) == apart.render(picture), "seed {seed}");
    }
}

#[test]
fn each_layer_has_its_nans_counted() {
    let (mut scene, program) = (Scene::halves(SIZE), layer([0, 1, 2, 3], Interpolation::Perspective));
    scene.frame.uniforms = [0.0, 1.0, 0.0, f32::NAN].map(f32::to_bits).to_vec();
    let base = scene.draw(&program, &flat(0.5, [1.0; 4]));
    (base.vertex.uniforms, base.state.depth_test) = (0..2, Compare::GreaterEqual);
    let mut over = Draw { scissor: Rect { x: 70, y: 9, width: 50, height: 60 }, ..base.clone() };
    over.vertex.uniforms = 2..4;
    scene.pass().draws.push(over);
    let mut engine = engine();
    engine.execute(&scene.frame).unwrap();
    assert_eq!(engine.nan_outputs(), Some(NanOutputs { draw: 1, pixel: [70, 9], count: 50 * 60 }));
}

#[test]
fn a_bundle_has_no_nans_where_a_later_object_hides_it() {
    let (mut scene, program) = (Scene::halves(SIZE), layer([0, 1, 2, 3], Interpolation::Perspective));
    scene.frame.uniforms = [0.0, 1.0, 0.0, f32::NAN].map(f32::to_bits).to_vec();
    for (bundle, depth) in [(1, 0.2), (2, 0.7)] {
        let base = scene.draw(&program, &flat(depth, [1.0; 4]));
        (base.vertex.uniforms, base.bundle) = (0..2, Some(bundle));
        (base.state.depth_test, base.state.depth_write) = (Compare::GreaterEqual, true);
    }
    let mut hidden = scene.pass().draws[0].clone();
    hidden.vertex.uniforms = 2..4;
    scene.pass().draws.push(hidden);
    let mut engine = engine();
    engine.execute(&scene.frame).unwrap();
    assert_eq!(engine.nan_outputs(), None);
}
