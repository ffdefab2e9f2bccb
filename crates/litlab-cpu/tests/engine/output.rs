//! Depth, stencil, blending and target formats.

use litlab_frame::{color::*, *};
use litlab_ir::Output;

use crate::support::*;

const PIXEL: [u32; 2] = [1, 1];

#[test]
fn blending_follows_its_equations_in_every_format() {
    use BlendFactor::*;
    let (s, d) = ([0.9_f32, 0.2, 0.5, 0.4], [0.2_f32, 0.6, 1.0, 0.8]);
    let factors = [
        (Zero, [0.0; 4]),
        (One, [1.0; 4]),
        (SrcColor, s),
        (OneMinusSrcColor, s.map(|s| 1.0 - s)),
        (SrcAlpha, [s[3]; 4]),
        (OneMinusSrcAlpha, [1.0 - s[3]; 4]),
        (DstColor, d),
        (OneMinusDstColor, d.map(|d| 1.0 - d)),
        (DstAlpha, [d[3]; 4]),
        (OneMinusDstAlpha, [1.0 - d[3]; 4]),
        (SrcAlphaSaturate, [0.2, 0.2, 0.2, 1.0]),
    ];
    let ops = [BlendOp::Add, BlendOp::Subtract, BlendOp::ReverseSubtract, BlendOp::Min, BlendOp::Max];
    let cases: Vec<_> =
        factors.iter().flat_map(|a| factors.iter().flat_map(move |b| ops.map(|op| (a, b, op)))).collect();
    let program = vertex_colors();
    for format in [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float] {
        let mut scene = Scene::new([cases.len() as u32, 1], format, 1);
        scene.draw(&program, &flat(0.5, d));
        for (x, &(&(source, _), &(destination, _), op)) in (0..).zip(&cases) {
            let (draw, equation) = (scene.draw(&program, &flat(0.5, s)), BlendEquation { source, destination, op });
            draw.state.blend = Some(Blend { color: equation, alpha: equation });
            draw.scissor = Rect { x, y: 0, width: 1, height: 1 };
        }
        for (((_, a), (_, b), op), found) in cases.iter().zip(scene.render(COLOR)) {
            let expected = [0, 1, 2, 3].map(|i| match op {
                BlendOp::Add => s[i] * a[i] + d[i] * b[i],
                BlendOp::Subtract => s[i] * a[i] - d[i] * b[i],
                BlendOp::ReverseSubtract => d[i] * b[i] - s[i] * a[i],
                BlendOp::Min => s[i].min(d[i]),
                BlendOp::Max => s[i].max(d[i]),
            });
            let ([r, g, b, a], clamped) = (found.map(|byte| byte / 255.0), expected.map(|x| x.clamp(0.0, 1.0)));
            match format {
                TargetFormat::Rgba8 => assert_near([r, g, b, a], clamped, 0.51 / 255.0),
                TargetFormat::Rgba16Float => assert_near(found, expected, 2e-3),
                _ => assert_near([srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a], clamped, 0.01),
            }
        }
    }
}

#[test]
fn overlapping_triangles_of_one_batch_blend_in_order() {
    let layers: Vec<_> = [1.0, 0.0, 0.0, 1.0].into_iter().flat_map(|level| flat(0.5, [level, 0.0, 0.0, 0.5])).collect();
    let mut scene = Scene::halves([3, 3]);
    scene.draw(&vertex_colors(), &layers).state.blend = blend(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha);
    assert!(scene.render(COLOR).iter().all(|pixel| pixel[0] == 0.5 + 0.0625));
}

#[test]
fn bytes_clamp_round_and_store_nan_as_zero() {
    let mut scene = Scene::new(PIXEL, TargetFormat::Rgba8, 1);
    scene.draw(&vertex_colors(), &flat(0.5, [-1.0, 0.5, 7.0, f32::NAN]));
    assert_eq!(scene.render(COLOR), [[0.0, 128.0, 255.0, 0.0]]);
}

#[test]
fn the_colour_mask_keeps_channels_of_the_clear_colour() {
    for (format, one) in [(TargetFormat::Rgba8, 255.0), (TargetFormat::Rgba16Float, 1.0)] {
        let mut scene = Scene::new(PIXEL, format, 1);
        scene.pass().color = Some(Attachment { target: COLOR, face: 0, clear: Some([1.0; 4]) });
        scene.draw(&vertex_colors(), &flat(0.5, [0.0; 4])).state.color_mask = [false, true, true, false];
        assert_eq!(scene.render(COLOR), [[one, 0.0, 0.0, one]]);
    }
}

#[test]
fn nothing_carries_over_between_frames() {
    let (mut first, second) = (Scene::halves([70, 9]), Scene::halves([70, 9]));
    first.draw(&vertex_colors(), &flat(0.5, [1.0; 4])).state.depth_write = true;
    on_each_engine(|mut engine| {
        engine.execute(&first.frame).and_then(|()| engine.execute(&second.frame)).unwrap();
        for target in [COLOR, DEPTH] {
            assert!(floats(engine.read(target).unwrap()).iter().all(|pixel| pixel[0] == 0.0));
        }
    });
}

#[test]
fn depth_tests_put_the_incoming_value_on_the_left() {
    use Compare::*;
    for (index, depth_test) in
        [Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always].into_iter().enumerate()
    {
        let mut scene = Scene::halves(PIXEL);
        scene.pass().depth = Some(Attachment { target: DEPTH, face: 0, clear: Some(0.5) });
        for (channel, depth) in [0.25, 0.5, 0.75].into_iter().enumerate() {
            let color_mask = std::array::from_fn(|other| other == channel);
            scene.draw(&vertex_colors(), &flat(depth, [1.0; 4])).state =
                RenderState { depth_test, color_mask, ..Default::default() };
        }
        assert_eq!(scene.render(COLOR), [[0, 1, 2, 3].map(|bit| (index >> bit & 1) as f32)], "{depth_test:?}");
    }
}

#[test]
fn depth_bias_adds_last_places_and_slope() {
    let mut vertices = flat(0.0, [0.0; 4]);
    vertices.iter_mut().for_each(|(position, _)| position[2] = 0.5 + position[0] / 4.0);
    let mut scene = Scene::halves([8, 8]);
    let state = RenderState { depth_write: true, depth_bias: 1 << 14, slope_bias: -2.0, ..Default::default() };
    scene.draw(&vertex_colors(), &vertices).state = state;
    for ([x, _], found) in scene.centres().zip(scene.render(DEPTH)) {
        assert_eq!(found[0], 0.25 + x / 16.0 + 1.0 / 1024.0 - 2.0 / 16.0);
    }
}

#[test]
fn a_shader_decides_depth_and_discards_before_the_test() {
    let program = program(|b, [u, v, ..]| {
        discard_below(b, v, 0.5);
        b.output(Output::Depth, u);
        [b.float(1.0); 4]
    });
    let mut scene = Scene::halves([8, 8]);
    scene.pass().depth = Some(Attachment { target: DEPTH, face: 0, clear: Some(0.25) });
    let state = RenderState { depth_test: Compare::Greater, depth_write: true, ..Default::default() };
    scene.draw(&program, &screen(0.1, |u, v| [u, v, 0.0, 0.0])).state = state;
    for (([x, y], color), depth) in scene.centres().zip(scene.render(COLOR)).zip(scene.render(DEPTH)) {
        assert_eq!([color[0], depth[0]], if x > 2.0 && y > 4.0 { [1.0, x / 8.0] } else { [0.0, 0.25] });
    }
}

#[test]
fn stencil_operations_follow_the_outcome_of_both_tests() {
    use StencilOp::*;
    let stencil = |reference, write_mask, compare, [pass, fail, depth_fail]: [StencilOp; 3]| {
        let (front, back) = (
            StencilFace { compare, pass, fail, depth_fail },
            StencilFace { compare: Compare::Never, pass, fail: Keep, depth_fail },
        );
        Some(Stencil { reference, read_mask: 0xff, write_mask, front, back })
    };
    let cases = [
        (Keep, 5, 5),
        (Zero, 5, 0),
        (Replace, 5, 9),
        (IncrementSaturate, 255, 255),
        (DecrementSaturate, 0, 0),
        (Invert, 5, 250),
        (IncrementWrap, 255, 0),
        (DecrementWrap, 0, 255),
    ];
    let outcomes =
        [(Compare::Always, Compare::Always), (Compare::Never, Compare::Always), (Compare::Always, Compare::Never)];
    let (program, black, white) = (vertex_colors(), flat(0.5, [0.0; 4]), flat(0.5, [1.0; 4]));
    for ((op, before, after), write_mask) in cases.into_iter().flat_map(|case| [(case, 0xff), (case, 0x0f)]) {
        for (outcome, (compare, depth_test)) in outcomes.into_iter().enumerate() {
            let mut scene = Scene::halves(PIXEL);
            scene.draw(&program, &black).state.stencil = stencil(before, 0xff, Compare::Always, [Replace; 3]);
            let ops = std::array::from_fn(|index| if index == outcome { op } else { Keep });
            let state = RenderState { depth_test, stencil: stencil(9, write_mask, compare, ops), ..Default::default() };
            scene.draw(&program, &black).state = state;
            let expected = after & write_mask | before & !write_mask;
            scene.draw(&program, &white).state.stencil = stencil(expected, 0, Compare::Equal, [Keep; 3]);
            assert_eq!(scene.render(COLOR), [[1.0; 4]], "{op:?}, outcome {outcome}");
        }
    }
}

#[test]
fn alpha_chooses_how_many_samples_are_covered() {
    for samples in [1, 2, 4, 8] {
        let mut scene = Scene::new([32, 2], TargetFormat::Rgba16Float, samples);
        scene.draw(&vertex_colors(), &screen(0.5, |u, _| [1.0, 0.0, 0.0, u])).state.alpha_to_coverage = true;
        let (resolved, samples) = (scene.resolve(), f32::from(samples));
        for ([x, _], found) in scene.centres().zip(scene.render(resolved)) {
            assert_eq!(found[0], (x / 32.0 * samples).round() / samples);
        }
    }
}

#[test]
fn srgb_samples_are_averaged_as_light() {
    let mut scene = Scene::new(PIXEL, TargetFormat::Rgba8Srgb, 2);
    scene.draw(&vertex_colors(), &flat(0.5, [1.0, 1.0, 0.0, 0.4])).state.alpha_to_coverage = true;
    let resolved = scene.resolve();
    assert_eq!(scene.render(resolved), [[188.0, 188.0, 0.0, 51.0]]);
}

#[test]
fn fragments_written_with_nan_are_counted() {
    let mut scene = Scene::new([200, 100], TargetFormat::Rgba8, 1);
    let (program, nan) = (vertex_colors(), f32::NAN);
    scene.draw(&program, &flat(0.5, [0.0, 0.0, 0.0, nan]));
    scene.draw(&program, &flat(0.5, [nan, 0.0, 0.0, 0.0])).state.color_mask[0] = false;
    scene.draw(&program, &flat(0.5, [nan; 4])).state.depth_test = Compare::Less;
    let clean = scene.frame.clone();
    scene.draw(&program, &flat(0.5, [0.0, nan, 0.0, 0.0])).scissor = Rect { x: 61, y: 30, width: 100, height: 50 };
    scene.draw(&program, &flat(0.5, [0.0, 0.0, 0.0, nan])).state.blend = blend(BlendFactor::SrcAlpha, BlendFactor::One);
    on_each_engine(|mut engine| {
        engine.execute(&scene.frame).unwrap();
        assert_eq!(engine.nan_outputs(), Some(NanOutputs { draw: 3, pixel: [61, 30], count: 5000 + 20_000 }));
        engine.execute(&clean).unwrap();
        assert_eq!(engine.nan_outputs(), None);
    });
}
