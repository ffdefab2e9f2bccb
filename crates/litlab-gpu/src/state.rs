//! A draw's fixed-function state in wgpu's terms.

use litlab_frame::{BlendEquation, BlendFactor, BlendOp, Compare, Cull, RenderState, Stencil, StencilFace, StencilOp};
use wgpu::{ColorWrites, TextureFormat};

/// What a pass draws into.
#[derive(Clone, Copy)]
pub struct Formats {
    pub color: Option<TextureFormat>,
    pub depth: Option<TextureFormat>,
    pub samples: u32,
}

#[derive(PartialEq, Eq, Hash)]
pub struct FixedState {
    pub primitive: wgpu::PrimitiveState,
    pub color: Option<wgpu::ColorTargetState>,
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl FixedState {
    pub fn new(state: &RenderState, formats: Formats) -> Self {
        let primitive = wgpu::PrimitiveState {
            front_face: if state.front_is_clockwise { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: match state.cull {
                Cull::Off => None,
                Cull::Front => Some(wgpu::Face::Front),
                Cull::Back => Some(wgpu::Face::Back),
            },
            ..Default::default()
        };
        let color = formats.color.map(|format| color_target(state, format));
        let depth_stencil = formats.depth.map(|format| depth_stencil(state, format));
        Self { primitive, color, depth_stencil, samples: formats.samples }
    }
}

fn color_target(state: &RenderState, format: TextureFormat) -> wgpu::ColorTargetState {
    let channels = [ColorWrites::RED, ColorWrites::GREEN, ColorWrites::BLUE, ColorWrites::ALPHA];
    wgpu::ColorTargetState {
        format,
        blend: state.blend.map(|blend| wgpu::BlendState { color: equation(blend.color), alpha: equation(blend.alpha) }),
        write_mask: channels.into_iter().zip(state.color_mask).filter_map(|(bit, on)| on.then_some(bit)).collect(),
    }
}

fn equation(equation: BlendEquation) -> wgpu::BlendComponent {
    use wgpu::{BlendFactor::One, BlendOperation as To};
    let factors = (factor(equation.source), factor(equation.destination));
    let (operation, (src_factor, dst_factor)) = match equation.op {
        BlendOp::Add => (To::Add, factors),
        BlendOp::Subtract => (To::Subtract, factors),
        BlendOp::ReverseSubtract => (To::ReverseSubtract, factors),
        BlendOp::Min => (To::Min, (One, One)),
        BlendOp::Max => (To::Max, (One, One)),
    };
    wgpu::BlendComponent { src_factor, dst_factor, operation }
}

fn factor(factor: BlendFactor) -> wgpu::BlendFactor {
    use wgpu::BlendFactor as To;
    match factor {
        BlendFactor::Zero => To::Zero,
        BlendFactor::One => To::One,
        BlendFactor::SrcColor => To::Src,
        BlendFactor::OneMinusSrcColor => To::OneMinusSrc,
        BlendFactor::SrcAlpha => To::SrcAlpha,
        BlendFactor::OneMinusSrcAlpha => To::OneMinusSrcAlpha,
        BlendFactor::DstColor => To::Dst,
        BlendFactor::OneMinusDstColor => To::OneMinusDst,
        BlendFactor::DstAlpha => To::DstAlpha,
        BlendFactor::OneMinusDstAlpha => To::OneMinusDstAlpha,
        BlendFactor::SrcAlphaSaturate => To::SrcAlphaSaturated,
    }
}

fn depth_stencil(state: &RenderState, format: TextureFormat) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(state.depth_write),
        depth_compare: Some(compare(state.depth_test)),
        stencil: match state.stencil {
            Some(wanted) if format.has_stencil_aspect() => stencil(wanted),
            _ => wgpu::StencilState::default(),
        },
        bias: wgpu::DepthBiasState { constant: state.depth_bias, slope_scale: state.slope_bias, clamp: 0.0 },
    }
}

fn stencil(stencil: Stencil) -> wgpu::StencilState {
    // wgpu skips the test when both masks are zero, so writing nothing is said with the operations instead.
    let writes = stencil.write_mask != 0;
    let op = |op| stencil_op(if writes { op } else { StencilOp::Keep });
    let face = |face: StencilFace| wgpu::StencilFaceState {
        compare: compare(face.compare),
        fail_op: op(face.fail),
        depth_fail_op: op(face.depth_fail),
        pass_op: op(face.pass),
    };
    wgpu::StencilState {
        front: face(stencil.front),
        back: face(stencil.back),
        read_mask: stencil.read_mask.into(),
        write_mask: if writes { stencil.write_mask } else { u8::MAX }.into(),
    }
}

fn stencil_op(op: StencilOp) -> wgpu::StencilOperation {
    use wgpu::StencilOperation as To;
    match op {
        StencilOp::Keep => To::Keep,
        StencilOp::Zero => To::Zero,
        StencilOp::Replace => To::Replace,
        StencilOp::IncrementSaturate => To::IncrementClamp,
        StencilOp::DecrementSaturate => To::DecrementClamp,
        StencilOp::Invert => To::Invert,
        StencilOp::IncrementWrap => To::IncrementWrap,
        StencilOp::DecrementWrap => To::DecrementWrap,
    }
}

fn compare(compare: Compare) -> wgpu::CompareFunction {
    use wgpu::CompareFunction as To;
    match compare {
        Compare::Never => To::Never,
        Compare::Less => To::Less,
        Compare::Equal => To::Equal,
        Compare::LessEqual => To::LessEqual,
        Compare::Greater => To::Greater,
        Compare::NotEqual => To::NotEqual,
        Compare::GreaterEqual => To::GreaterEqual,
        Compare::Always => To::Always,
    }
}
