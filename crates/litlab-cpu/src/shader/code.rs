//! The interpreter's instruction set.

use std::ops::Range;
use std::sync::Arc;

use litlab_ir::{BinaryOp, Derivative, Extent, Mark, UnaryOp};
use litlab_source::Location;

use super::scalars::Prologue;

/// A translated stage. Its inputs arrive in the first registers.
pub struct Code {
    pub prologue: Prologue,
    pub instrs: Vec<Instr>,
    pub steps: Vec<Step>,
    pub outputs: Vec<Operand>,
    pub registers: usize,
    /// The elements of all arrays, each as large as a register.
    pub elements: usize,
}

/// A register, or one of the scalars that the prologue works out for a draw.
///
/// Scalars are numbered beyond any register, so that one bounds check also tells the two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operand(u32);

impl Operand {
    pub const NONE: Self = Self(u32::MAX);
    const FIRST_SCALAR: u32 = 1 << 30;

    pub fn of_register(register: u32) -> Self {
        Self(register)
    }

    pub fn of_scalar(scalar: u32) -> Self {
        Self(Self::FIRST_SCALAR + scalar)
    }

    #[inline(always)]
    pub fn register(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn scalar(self) -> usize {
        self.0.wrapping_sub(Self::FIRST_SCALAR) as usize
    }
}

/// Jump targets index [`Code::instrs`].
pub enum Instr {
    /// A run of [`Code::steps`].
    Chain(Range<usize>),
    Unary {
        op: UnaryOp,
        to: Operand,
        a: Operand,
    },
    Binary {
        op: BinaryOp,
        to: Operand,
        a: Operand,
        b: Operand,
    },
    Derivative {
        derivative: Derivative,
        to: Operand,
        a: Operand,
    },
    UniformAt {
        words: Range<usize>,
        to: Operand,
        index: Operand,
    },
    LoadElement {
        elements: Range<usize>,
        to: Operand,
        index: Operand,
    },
    StoreElement {
        elements: Range<usize>,
        index: Operand,
        value: Operand,
    },
    Sample(Box<SampleInstr>),
    TextureSize {
        slot: usize,
        extent: Extent,
        to: Operand,
        level: Operand,
    },
    Jump(usize),
    /// A branch that every lane takes alike.
    JumpUnless {
        scalar: usize,
        target: usize,
    },
    /// Sets aside the lanes that failed the last [`Op::Test`], and jumps if none is left.
    If {
        skip: usize,
    },
    /// Swaps the active lanes with those set aside, and jumps if none is left.
    Else {
        skip: usize,
    },
    EndIf,
    Loop,
    /// Starts an iteration, or, once every lane has left the loop, revives them and jumps.
    Iterate {
        exit: usize,
        location: Option<Box<Location>>,
    },
    Break,
    /// A `Break` for the lanes in which the last [`Op::Test`] gave this.
    BreakIf(bool),
    Discard,
    Mark(Arc<Mark>, Box<[Operand]>),
}

pub struct SampleInstr {
    pub slot: usize,
    pub coordinates: [Operand; 3],
    pub level: SampleLevel,
    pub offset: [i8; 3],
    pub reference: Option<Operand>,
    /// [`Operand::NONE`] for a channel that nothing reads.
    pub to: [Operand; 4],
}

/// [`litlab_ir::SampleMode`] with operands.
pub enum SampleLevel {
    Implicit { bias: Option<Operand> },
    Level(Operand),
    Gradient([[Operand; 3]; 2]),
    Fetch(Operand),
    Gather(u8),
}

/// Fills the accumulator from `load`, applies `op` to it, and copies it to `store`. Any operand may be missing.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub load: Operand,
    pub op: Op,
    pub a: Operand,
    pub b: Operand,
    pub store: Operand,
}

/// The accumulator is the first operand and [`Step::a`] the second, except where the name says `Swapped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Keep,
    Neg,
    Abs,
    Saturate,
    Floor,
    Ceil,
    Trunc,
    Round,
    Sqrt,
    InverseSqrt,
    Square,
    FloatToSigned,
    SignedToFloat,
    Not,
    Add,
    Sub,
    SubSwapped,
    Mul,
    Div,
    DivSwapped,
    Min,
    MinSwapped,
    Max,
    MaxSwapped,
    Less,
    LessSwapped,
    LessEqual,
    LessEqualSwapped,
    Equal,
    NotEqual,
    IntAdd,
    IntSub,
    IntMul,
    And,
    Or,
    Xor,
    /// All three are by a scalar.
    ShiftLeft,
    SignedShiftRight,
    UnsignedShiftRight,
    IntEqual,
    SignedLess,
    SignedLessSwapped,
    /// Adds `a * b`, rounding twice. Both are registers.
    AddProduct,
    SubProduct,
    /// The same where `b` is a scalar.
    AddScaled,
    SubScaled,
    /// `a` where the accumulator is true, otherwise `b`.
    Select,
    /// Copies the active lanes to the variable `a`, after saving its old value in `b`.
    Assign,
    /// Notes the lanes in which the accumulator is true.
    Test,
}
