//! The fixed-function state of a draw.

/// Comparisons and biases are meant literally: whoever reverses Z has already mirrored them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RenderState {
    pub cull: Cull,
    /// Whether a front face winds clockwise when row 0 is shown at the top.
    pub front_is_clockwise: bool,
    pub depth_test: Compare,
    pub depth_write: bool,
    /// Added to depth: this many units in the last place of the triangle's greatest depth ...
    pub depth_bias: i32,
    /// ... and this times the triangle's steepest depth slope per pixel.
    pub slope_bias: f32,
    pub stencil: Option<Stencil>,
    pub blend: Option<Blend>,
    pub color_mask: [bool; 4],
    /// Alpha decides how many samples are covered. With one sample, it is covered from 0.5 up.
    pub alpha_to_coverage: bool,
}

impl Default for RenderState {
    /// Overwrites the colour of whatever is covered.
    fn default() -> Self {
        Self {
            cull: Cull::Off,
            front_is_clockwise: true,
            depth_test: Compare::Always,
            depth_write: false,
            depth_bias: 0,
            slope_bias: 0.0,
            stencil: None,
            blend: None,
            color_mask: [true; 4],
            alpha_to_coverage: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cull {
    Off,
    Front,
    Back,
}

/// The incoming value stands on the left, the stored one on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stencil {
    pub reference: u8,
    pub read_mask: u8,
    pub write_mask: u8,
    pub front: StencilFace,
    pub back: StencilFace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StencilFace {
    pub compare: Compare,
    pub pass: StencilOp,
    pub fail: StencilOp,
    pub depth_fail: StencilOp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StencilOp {
    Keep,
    Zero,
    Replace,
    IncrementSaturate,
    DecrementSaturate,
    Invert,
    IncrementWrap,
    DecrementWrap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    pub color: BlendEquation,
    pub alpha: BlendEquation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendEquation {
    pub source: BlendFactor,
    pub destination: BlendFactor,
    pub op: BlendOp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    Zero,
    One,
    SrcColor,
    OneMinusSrcColor,
    SrcAlpha,
    OneMinusSrcAlpha,
    DstColor,
    OneMinusDstColor,
    DstAlpha,
    OneMinusDstAlpha,
    SrcAlphaSaturate,
}

/// `Min` and `Max` ignore the factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendOp {
    Add,
    Subtract,
    ReverseSubtract,
    Min,
    Max,
}
