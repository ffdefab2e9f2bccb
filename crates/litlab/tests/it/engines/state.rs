//! Blending, depth and stencil, in seeded combinations.

use std::sync::Arc;

use litlab_frame::*;
use litlab_ir::Output;

use super::sketch::{Dice, Engines, ONE_LEVEL, Sketch, flat_color, program, rectangle, uniforms};

fn compare(dice: &mut Dice) -> Compare {
    use Compare::*;
    dice.pick(&[Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always])
}

fn equation(dice: &mut Dice) -> BlendEquation {
    use BlendFactor::*;
    use BlendOp::*;
    let colors = [Zero, One, SrcColor, OneMinusSrcColor, DstColor, OneMinusDstColor];
    let factors =
        [colors.as_slice(), &[SrcAlpha, OneMinusSrcAlpha, DstAlpha, OneMinusDstAlpha, SrcAlphaSaturate]].concat();
    let op = dice.pick(&[Add, Add, Add, Subtract, ReverseSubtract, Min, Max]);
    BlendEquation { source: dice.pick(&factors), destination: dice.pick(&factors), op }
}

fn stencil(dice: &mut Dice) -> Stencil {
    use StencilOp::*;
    let ops = [Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, DecrementWrap];
    let [front, back] = [(); 2].map(|()| {
        let [pass, fail, depth_fail] = [(); 3].map(|()| dice.pick(&ops));
        StencilFace { compare: compare(dice), pass, fail, depth_fail }
    });
    let [read_mask, write_mask] = [(); 2].map(|()| dice.pick(&[0, 1, 254, 255, 255, 255]));
    Stencil { reference: dice.pick(&[0, 1, 2, 255]), read_mask, write_mask, front, back }
}

fn color(dice: &mut Dice) -> [f32; 4] {
    [(); 4].map(|()| dice.pick(&[-0.5, 0.0, 0.2, 0.4, 0.6, 1.0, 1.5]))
}

#[test]
fn blending_agrees() {
    let (mut engines, program) = (Engines::new(), flat_color());
    for seed in 0..36 {
        let dice = &mut Dice(seed);
        let format = [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float][seed as usize % 3];
        let blend = Blend { color: equation(dice), alpha: equation(dice) };
        let color_mask = [(); 4].map(|()| dice.below(5) > 0);
        let mut sketch = Sketch::new([8, 1], format);
        for x in 0..8 {
            let scissor = Rect { x, y: 0, width: 1, height: 1 };
            sketch.draw(&program, &color(dice), &[]).scissor = scissor;
            let draw = sketch.draw(&program, &color(dice), &[]);
            (draw.scissor, draw.state.blend, draw.state.color_mask) = (scissor, Some(blend), color_mask);
        }
        engines.agree(&sketch, 2.0 * ONE_LEVEL, &format!("{blend:?} into {format:?}"));
    }
}

#[test]
fn culling_depth_and_stencil_agree() {
    let (mut engines, program) = (Engines::new(), flat_color());
    let dice = &mut Dice(1);
    let states = [(); 24].map(|()| RenderState {
        cull: dice.pick(&[Cull::Off, Cull::Off, Cull::Front, Cull::Back]),
        front_is_clockwise: dice.below(2) == 0,
        depth_test: if dice.below(2) == 0 { Compare::Always } else { compare(dice) },
        depth_write: dice.below(2) == 0,
        stencil: (dice.below(4) > 0).then(|| stencil(dice)),
        ..RenderState::default()
    });
    for case in 0..40 {
        let mut sketch = Sketch::empty([16, 2]);
        let [target, depth] =
            [TargetFormat::Rgba8, TargetFormat::DepthStencil].map(|format| sketch.target(format, 1, false));
        sketch.pass(Some(target), Some(depth), 0);
        for _ in 0..16 {
            let draw = sketch.draw(&program, &color(dice), &[]);
            let x = [(); 2].map(|()| dice.below(17) as f32 / 8.0 - 1.0);
            (draw.geometry, draw.state) = (rectangle(x, [dice.pick(&[0.25, 0.5, 0.75]); 2]), dice.pick(&states));
        }
        engines.agree(&sketch, ONE_LEVEL, &format!("the colour of case {case}"));
        sketch.output = depth;
        engines.agree(&sketch, 0.0, &format!("the depth of case {case}"));
    }
}

fn depth_only(size: [u32; 2]) -> Sketch {
    let mut sketch = Sketch::empty(size);
    sketch.output = sketch.target(TargetFormat::Depth, 1, false);
    sketch.pass(None, Some(sketch.output), 0);
    sketch
}

#[test]
fn depth_bias_counts_last_places_and_slopes() {
    let mut sketch = depth_only([8, 2]);
    let draw = sketch.draw(&flat_color(), &[0.0; 4], &[]);
    draw.geometry = rectangle([-1.0, 1.0], [0.5, 0.75]);
    draw.state = RenderState { depth_write: true, depth_bias: 1 << 16, slope_bias: -2.0, ..RenderState::default() };
    let (slope, last_place) = (0.25 / 8.0, f32::EPSILON / 2.0);
    let depth = |x| 0.5 + (x as f32 + 0.5) * slope + 65536.0 * last_place - 2.0 * slope;
    Engines::new().expect(&sketch, 1e-5, |x, _| [depth(x), 0.0, 0.0, 1.0]);
}

#[test]
fn written_depth_is_clamped_and_needs_no_attachment() {
    let program = program(|b| {
        let [depth] = uniforms(b);
        b.output(Output::Depth, depth);
        [depth; 4]
    });
    let mut engines = Engines::new();
    for (written, stored) in [(0.25, 0.25), (7.0, 1.0), (-1.0, 0.0)] {
        let mut sketch = depth_only([2, 2]);
        sketch.draw(&program, &[written], &[]).state.depth_write = true;
        engines.expect(&sketch, 0.0, |_, _| [stored, 0.0, 0.0, 1.0]);
        sketch.color_pass(TargetFormat::Rgba8);
        sketch.draw(&program, &[written], &[]);
        engines.expect(&sketch, ONE_LEVEL, |_, _| [stored; 4]);
    }
}

#[test]
fn eight_bits_store_nan_as_zero() {
    let add = BlendEquation { source: BlendFactor::One, destination: BlendFactor::One, op: BlendOp::Add };
    let (mut engines, program) = (Engines::new(), flat_color());
    for format in [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb] {
        let mut sketch = Sketch::new([2, 2], format);
        sketch.draw(&program, &[f32::NAN, 1.0, 1.0, 1.0], &[]);
        let added = sketch.draw(&program, &[0.0, f32::NAN, -1.0, 0.0], &[]);
        added.state.blend = Some(Blend { color: add, alpha: add });
        engines.expect(&sketch, 0.0, |_, _| [0.0, 1.0, 1.0, 1.0]);
    }
}

#[test]
fn empty_draws_touch_nothing() {
    let (mut sketch, program) = (Sketch::new([2, 2], TargetFormat::Rgba8), flat_color());
    sketch.draw(&program, &[1.0; 4], &[]).scissor.width = 0;
    sketch.draw(&program, &[1.0; 4], &[]).viewport.height = 0;
    let draw = sketch.draw(&program, &[1.0; 4], &[]);
    (draw.geometry, draw.indices) = (Arc::default(), 0..0);
    Engines::new().expect(&sketch, 0.0, |_, _| [0.0; 4]);
}
