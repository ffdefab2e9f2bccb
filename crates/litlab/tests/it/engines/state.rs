//! Blending, depth and stencil, in seeded combinations, against the rules of Direct3D 11.

use std::sync::Arc;

use litlab_frame::color::{from_byte, linear_to_srgb, srgb_to_linear, to_byte};
use litlab_frame::*;
use litlab_ir::Output;

use super::sketch::{Dice, Engines, ONE_LEVEL, Rgba, Sketch, flat_color, program, rectangle, uniforms};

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

fn blended(equation: BlendEquation, channel: usize, new: Rgba, old: Rgba) -> f32 {
    use BlendFactor::*;
    let weight = |factor| match factor {
        Zero => 0.0,
        One => 1.0,
        SrcColor => new[channel],
        OneMinusSrcColor => 1.0 - new[channel],
        SrcAlpha => new[3],
        OneMinusSrcAlpha => 1.0 - new[3],
        DstColor => old[channel],
        OneMinusDstColor => 1.0 - old[channel],
        DstAlpha => old[3],
        OneMinusDstAlpha => 1.0 - old[3],
        SrcAlphaSaturate if channel == 3 => 1.0,
        SrcAlphaSaturate => new[3].min(1.0 - old[3]),
    };
    let (source, destination) = (new[channel] * weight(equation.source), old[channel] * weight(equation.destination));
    match equation.op {
        BlendOp::Add => source + destination,
        BlendOp::Subtract => source - destination,
        BlendOp::ReverseSubtract => destination - source,
        BlendOp::Min => new[channel].min(old[channel]),
        BlendOp::Max => new[channel].max(old[channel]),
    }
}

fn clamped(format: TargetFormat, color: Rgba) -> Rgba {
    if format == TargetFormat::Rgba16Float { color } else { color.map(|channel| channel.clamp(0.0, 1.0)) }
}

/// What a target stores of a colour, as it reads back.
fn encoded(format: TargetFormat, color @ [r, g, b, a]: Rgba) -> Rgba {
    match format {
        TargetFormat::Rgba16Float => color,
        TargetFormat::Rgba8Srgb => {
            encoded(TargetFormat::Rgba8, [linear_to_srgb(r), linear_to_srgb(g), linear_to_srgb(b), a])
        }
        _ => color.map(to_byte).map(from_byte),
    }
}

fn decoded(format: TargetFormat, color @ [r, g, b, a]: Rgba) -> Rgba {
    if format == TargetFormat::Rgba8Srgb { [srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a] } else { color }
}

#[test]
fn blending_follows_its_equations() {
    let (mut engines, program) = (Engines::new(), flat_color());
    for seed in 0..36 {
        let dice = &mut Dice(seed);
        let format = [TargetFormat::Rgba8, TargetFormat::Rgba8Srgb, TargetFormat::Rgba16Float][seed as usize % 3];
        let blend = Blend { color: equation(dice), alpha: equation(dice) };
        let color_mask = [(); 4].map(|()| dice.below(5) > 0);
        let layers = [(); 8].map(|()| [color(dice), color(dice)]);
        let mut sketch = Sketch::new([8, 1], format);
        for ([old, new], x) in layers.iter().zip(0..) {
            let scissor = Rect { x, y: 0, width: 1, height: 1 };
            sketch.draw(&program, old, &[]).scissor = scissor;
            let draw = sketch.draw(&program, new, &[]);
            (draw.scissor, draw.state.blend, draw.state.color_mask) = (scissor, Some(blend), color_mask);
        }
        engines.expect_case(&format!("{blend:?} into {format:?}"), &sketch, 2.0 * ONE_LEVEL, |x, _| {
            let [old, new] = layers[x as usize];
            let (old, new) = (decoded(format, encoded(format, old)), clamped(format, new));
            let equations = [blend.color, blend.color, blend.color, blend.alpha];
            let channel = |at| if color_mask[at] { blended(equations[at], at, new, old) } else { old[at] };
            encoded(format, [0, 1, 2, 3].map(channel))
        });
    }
}

fn passes<T: PartialOrd>(compare: Compare, incoming: T, stored: T) -> bool {
    match compare {
        Compare::Never => false,
        Compare::Less => incoming < stored,
        Compare::Equal => incoming == stored,
        Compare::LessEqual => incoming <= stored,
        Compare::Greater => incoming > stored,
        Compare::NotEqual => incoming != stored,
        Compare::GreaterEqual => incoming >= stored,
        Compare::Always => true,
    }
}

#[derive(Clone, Copy, Default)]
struct Pixel {
    color: Rgba,
    depth: f32,
    stencil: u8,
}

impl Pixel {
    /// What a rectangle does that runs between these two columns, and so winds clockwise if they rise.
    fn paint(&mut self, state: &RenderState, [from, to]: [usize; 2], depth: f32, color: Rgba) {
        let front = (from < to) == state.front_is_clockwise;
        if state.cull == if front { Cull::Front } else { Cull::Back } {
            return;
        }
        let mut drawn = passes(state.depth_test, depth, self.depth);
        if let Some(stencil @ Stencil { reference, read_mask, write_mask, .. }) = state.stencil {
            let (face, old) = (if front { stencil.front } else { stencil.back }, self.stencil);
            let passed = passes(face.compare, reference & read_mask, old & read_mask);
            let op = match (passed, drawn) {
                (false, _) => face.fail,
                (true, false) => face.depth_fail,
                (true, true) => face.pass,
            };
            let new = match op {
                StencilOp::Keep => old,
                StencilOp::Zero => 0,
                StencilOp::Replace => reference,
                StencilOp::IncrementSaturate => old.saturating_add(1),
                StencilOp::DecrementSaturate => old.saturating_sub(1),
                StencilOp::Invert => !old,
                StencilOp::IncrementWrap => old.wrapping_add(1),
                StencilOp::DecrementWrap => old.wrapping_sub(1),
            };
            self.stencil = new & write_mask | old & !write_mask;
            drawn &= passed;
        }
        if drawn {
            self.color = encoded(TargetFormat::Rgba8, color);
            self.depth = if state.depth_write { depth } else { self.depth };
        }
    }
}

#[test]
fn culling_depth_and_stencil_decide_each_pixel() {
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
        let [target, depth] = [TargetFormat::Rgba8, TargetFormat::DepthStencil].map(|format| sketch.target(format, 1));
        sketch.pass(Some(target), Some(depth), 0);
        let mut row = [Pixel::default(); 16];
        for _ in 0..16 {
            let (color, edges @ [from, to]) = (color(dice), [(); 2].map(|()| dice.below(17)));
            let (z, state) = (dice.pick(&[0.25, 0.5, 0.75]), dice.pick(&states));
            let draw = sketch.draw(&program, &color, &[]);
            (draw.geometry, draw.state) = (rectangle(edges.map(|edge| edge as f32 / 8.0 - 1.0), [z; 2]), state);
            row[from.min(to)..from.max(to)].iter_mut().for_each(|pixel| pixel.paint(&state, edges, z, color));
        }
        engines.expect_case(&format!("colour {case}"), &sketch, ONE_LEVEL, |x, _| row[x as usize].color);
        sketch.output = depth;
        engines.expect_case(&format!("depth {case}"), &sketch, 0.0, |x, _| [row[x as usize].depth, 0.0, 0.0, 1.0]);
    }
}

fn depth_only(size: [u32; 2]) -> Sketch {
    let mut sketch = Sketch::empty(size);
    sketch.output = sketch.target(TargetFormat::Depth, 1);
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
