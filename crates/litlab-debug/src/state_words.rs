//! A draw's render state in ShaderLab's words.

use litlab_frame::{Blend, BlendEquation, BlendOp, Compare, RenderState, Stencil, StencilFace};
use serde::Serialize;

/// Each field is what would follow the ShaderLab command of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StateWords {
    cull: String,
    z_test: &'static str,
    z_write: &'static str,
    blend: String,
    blend_op: String,
    color_mask: String,
    offset: String,
    stencil: Option<String>,
    alpha_to_mask: &'static str,
}

impl StateWords {
    /// The frame's depth is reversed, so its comparison and offset are mirrored back.
    pub fn of(state: &RenderState) -> Self {
        let z_test = match state.depth_test {
            Compare::Less => Compare::Greater,
            Compare::LessEqual => Compare::GreaterEqual,
            Compare::Greater => Compare::Less,
            Compare::GreaterEqual => Compare::LessEqual,
            same => same,
        };
        let factors = |equation: BlendEquation| format!("{:?} {:?}", equation.source, equation.destination);
        let channels: String =
            "RGBA".chars().zip(state.color_mask).filter_map(|(name, on)| on.then_some(name)).collect();
        Self {
            cull: format!("{:?}", state.cull),
            z_test: comparison(z_test),
            z_write: switch(state.depth_write),
            blend: state.blend.map_or("Off".into(), |blend| both(blend, factors)),
            blend_op: state.blend.map_or("Add".into(), |blend| both(blend, operation)),
            color_mask: if channels.is_empty() { "0".into() } else { channels },
            offset: format!("{}, {}", 0.0 - state.slope_bias, state.depth_bias.saturating_neg()),
            stencil: state.stencil.map(stencil),
            alpha_to_mask: switch(state.alpha_to_coverage),
        }
    }

    /// `Blend`, and `BlendOp` unless it is `Add`.
    pub fn blending(&self) -> String {
        let op = if self.blend_op == "Add" { String::new() } else { format!("  BlendOp {}", self.blend_op) };
        format!("Blend {}{op}", self.blend)
    }
}

/// The rarer commands are left out while they have their defaults.
impl std::fmt::Display for StateWords {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cull {}  ZTest {}  ZWrite {}  {}", self.cull, self.z_test, self.z_write, self.blending())?;
        let rare = [
            ("ColorMask", self.color_mask.as_str(), "RGBA"),
            ("Offset", &self.offset, "0, 0"),
            ("Stencil", self.stencil.as_deref().unwrap_or_default(), ""),
            ("AlphaToMask", self.alpha_to_mask, "Off"),
        ];
        rare.iter()
            .filter(|(_, value, usual)| value != usual)
            .try_for_each(|(name, value, _)| write!(f, "  {name} {value}"))
    }
}

fn switch(on: bool) -> &'static str {
    if on { "On" } else { "Off" }
}

fn both(blend: Blend, words: impl Fn(BlendEquation) -> String) -> String {
    let [color, alpha] = [blend.color, blend.alpha].map(words);
    if color == alpha { color } else { format!("{color}, {alpha}") }
}

fn operation(equation: BlendEquation) -> String {
    match equation.op {
        BlendOp::Subtract => "Sub".into(),
        BlendOp::ReverseSubtract => "RevSub".into(),
        other => format!("{other:?}"),
    }
}

fn comparison(compare: Compare) -> &'static str {
    match compare {
        Compare::Never => "Never",
        Compare::Less => "Less",
        Compare::Equal => "Equal",
        Compare::LessEqual => "LEqual",
        Compare::Greater => "Greater",
        Compare::NotEqual => "NotEqual",
        Compare::GreaterEqual => "GEqual",
        Compare::Always => "Always",
    }
}

fn stencil(Stencil { reference, read_mask, write_mask, front, back }: Stencil) -> String {
    let face = |StencilFace { compare, pass, fail, depth_fail }, side: &str| {
        format!("Comp{side} {} Pass{side} {pass:?} Fail{side} {fail:?} ZFail{side} {depth_fail:?}", comparison(compare))
    };
    let faces =
        if front == back { face(front, "") } else { format!("{} {}", face(front, "Front"), face(back, "Back")) };
    format!("{{ Ref {reference} ReadMask {read_mask} WriteMask {write_mask} {faces} }}")
}
