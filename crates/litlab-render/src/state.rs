//! Turns ShaderLab's render state, given as the numbers of Unity's enums, into a draw's.

use litlab_compiler::{BlendState, Pass, StateValue, StencilState};
use litlab_frame::{
    Blend, BlendEquation, BlendFactor, BlendOp, Compare, Cull, RenderState, Stencil, StencilFace, StencilOp,
};
use litlab_source::{Code, Diagnostic};

use crate::material::Values;

/// What a stage puts in place of its passes' own state.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    /// `ZTest`, as ShaderLab writes it, and `ZWrite`.
    pub depth: Option<(Compare, bool)>,
    pub stencil: Option<Stencil>,
    /// For a target that stands for one without alpha.
    pub keeps_alpha: bool,
}

impl Overrides {
    pub fn apply(&self, state: &mut RenderState) {
        if let Some((test, write)) = self.depth {
            (state.depth_test, state.depth_write) = (reversed(test), write);
        }
        state.stencil = self.stencil.or(state.stencil);
        state.color_mask[3] &= !self.keeps_alpha;
    }
}

/// `None` if the pass cannot be drawn. Which way front faces wind is left to each draw.
pub fn resolve(pass: &Pass, values: Values, diagnostics: &mut Vec<Diagnostic>) -> Option<RenderState> {
    let (state, reader) = (&pass.state, Reader(values));
    for (command, used) in
        [("ZClip Off", !reader.is_on(&state.z_clip)), ("Conservative On", reader.is_on(&state.conservative))]
    {
        if used {
            let message = format!("`{command}` is not supported, so the pass is drawn without it");
            diagnostics.push(Diagnostic::warning(Code::Unsupported, message).at(pass.location.clone()));
        }
    }
    let Some(blend) = reader.blend(&state.blend) else {
        let message = "logical and advanced `BlendOp`s are not supported";
        diagnostics.push(Diagnostic::error(Code::Unsupported, message).at(pass.location.clone()));
        return None;
    };
    let mask = reader.integer(&state.color_mask);
    Some(RenderState {
        cull: reader.choose(&state.cull, &[Cull::Off, Cull::Front, Cull::Back]),
        front_is_clockwise: true,
        depth_test: reversed(reader.compare(&state.z_test)),
        depth_write: reader.is_on(&state.z_write),
        depth_bias: -reader.number(&state.offset_units) as i32,
        slope_bias: 0.0 - reader.number(&state.offset_factor),
        stencil: reader.stencil(&state.stencil),
        blend: (!(is_off(blend.color) && is_off(blend.alpha))).then_some(blend),
        color_mask: [8, 4, 2, 1].map(|bit| mask & bit != 0),
        alpha_to_coverage: reader.is_on(&state.alpha_to_mask),
    })
}

/// `One Zero` is how Unity stores `Blend Off`, and then `BlendOp` has no effect.
fn is_off(equation: BlendEquation) -> bool {
    (equation.source, equation.destination) == (BlendFactor::One, BlendFactor::Zero)
}

/// The comparison that means the same once nearer is greater.
fn reversed(compare: Compare) -> Compare {
    match compare {
        Compare::Less => Compare::Greater,
        Compare::LessEqual => Compare::GreaterEqual,
        Compare::Greater => Compare::Less,
        Compare::GreaterEqual => Compare::LessEqual,
        symmetric => symmetric,
    }
}

struct Reader<'a>(Values<'a>);

impl Reader<'_> {
    fn number(&self, value: &StateValue) -> f32 {
        match value {
            StateValue::Number(number) => *number,
            StateValue::Property(name) => self.0.numbers(&name.value).map_or(0.0, |(numbers, _)| numbers.first()),
        }
    }

    fn integer(&self, value: &StateValue) -> i32 {
        self.number(value) as i32
    }

    fn is_on(&self, value: &StateValue) -> bool {
        self.integer(value) != 0
    }

    /// A number outside the enum is taken for its nearest end.
    fn choose<T: Copy>(&self, value: &StateValue, choices: &[T]) -> T {
        choices[(self.number(value) as usize).min(choices.len() - 1)]
    }

    fn compare(&self, value: &StateValue) -> Compare {
        use Compare::*;
        self.choose(value, &[Always, Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always])
    }

    fn blend(&self, blend: &BlendState) -> Option<Blend> {
        use BlendFactor::*;
        #[rustfmt::skip]
        let factor = |value| self.choose(value, &[
            Zero, One, DstColor, SrcColor, OneMinusDstColor, SrcAlpha, OneMinusSrcColor, DstAlpha, OneMinusDstAlpha,
            SrcAlphaSaturate, OneMinusSrcAlpha,
        ]);
        let equation = |source, destination, op| {
            let ops = [BlendOp::Add, BlendOp::Subtract, BlendOp::ReverseSubtract, BlendOp::Min, BlendOp::Max];
            let op = *ops.get(self.number(op) as usize)?;
            Some(BlendEquation { source: factor(source), destination: factor(destination), op })
        };
        Some(Blend {
            color: equation(&blend.source, &blend.destination, &blend.op)?,
            alpha: equation(&blend.source_alpha, &blend.destination_alpha, &blend.op_alpha)?,
        })
    }

    /// `None` if the test always passes and nothing is written.
    fn stencil(&self, stencil: &StencilState) -> Option<Stencil> {
        use StencilOp::*;
        let ops = [Keep, Zero, Replace, IncrementSaturate, DecrementSaturate, Invert, IncrementWrap, DecrementWrap];
        let [front, back] = [&stencil.front, &stencil.back].map(|face| {
            let [pass, fail, depth_fail] = [&face.pass, &face.fail, &face.z_fail].map(|op| self.choose(op, &ops));
            StencilFace { compare: self.compare(&face.compare), pass, fail, depth_fail }
        });
        let idle = |face: StencilFace| (face.compare, face.pass, face.depth_fail) == (Compare::Always, Keep, Keep);
        let [reference, read_mask, write_mask] =
            [&stencil.reference, &stencil.read_mask, &stencil.write_mask].map(|value| self.number(value) as u8);
        (!idle(front) || !idle(back)).then_some(Stencil { reference, read_mask, write_mask, front, back })
    }
}
