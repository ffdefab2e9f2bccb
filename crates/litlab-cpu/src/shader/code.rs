//! The interpreter's instruction set.

use std::ops::Range;
use std::sync::Arc;

use litlab_ir::cost::Work;
use litlab_ir::{BinaryOp, Derivative, Extent, Mark, UnaryOp};
use litlab_source::Location;

#[cfg(target_arch = "x86_64")]
use super::native::Native;
use super::scalars::{Prologue, ScalarOp};

/// A translated stage. Its inputs arrive in the first registers.
pub struct Code {
    pub prologue: Prologue,
    pub instrs: Vec<Instr>,
    pub steps: Vec<Step>,
    pub outputs: Vec<Operand>,
    pub registers: usize,
    /// The elements of all arrays, each as large as a register.
    pub elements: usize,
    /// Whether any instruction changes a scalar.
    pub updates_scalars: bool,
    #[cfg(target_arch = "x86_64")]
    pub native: Option<Native>,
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

    #[cfg(target_arch = "x86_64")]
    pub fn is_scalar(self) -> bool {
        self.0 >= Self::FIRST_SCALAR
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
    Chain {
        steps: Range<usize>,
        /// The registers that it writes for later instructions to read.
        #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only machine code leaves out the others"))]
        kept: Box<[Operand]>,
    },
    /// Gives each of these scalars a new value, in order.
    Update(Box<[(u32, ScalarOp)]>),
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
    /// Reads the words of a uniform that lie at some distances from one index.
    UniformsAt {
        words: Range<usize>,
        to: Box<[(Operand, u32)]>,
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
    ShadowFilter(Box<ShadowFilter>),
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
        cost: u32,
        location: Option<Box<Location>>,
    },
    Break,
    /// Ends the stage with zero for every output that varies, if this is zero in all lanes and the draw allows it.
    Gate(Operand),
    Discard,
    Mark(Arc<Mark>, Box<[Operand]>),
    /// These two are only in code that is counted.
    ResetMeter,
    /// The work up to the next change of the active lanes.
    Charge(Work),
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

/// Samples that compare the same texture with the same reference.
pub struct ShadowFilter {
    pub taps: Vec<SampleInstr>,
    /// For each axis, the operands that any of them has, once each.
    pub coordinates: [Vec<Operand>; 2],
}

impl ShadowFilter {
    pub fn new(taps: Vec<SampleInstr>) -> Self {
        let coordinates = [0, 1].map(|axis| {
            let all = taps.iter().map(|tap| tap.coordinates[axis]);
            all.fold(Vec::new(), |mut operands, operand| {
                operands.extend(Some(operand).filter(|operand| !operands.contains(operand)));
                operands
            })
        });
        Self { taps, coordinates }
    }
}

/// [`litlab_ir::SampleMode`] with operands.
pub enum SampleLevel {
    Implicit { bias: Option<Operand> },
    Level(Operand),
    Gradient([[Operand; 3]; 2]),
    Fetch(Operand),
    Gather(u8),
}

/// Applies `op` to the accumulator, and then copies it to `store`. Any operand may be missing.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub op: Op,
    pub a: Operand,
    pub b: Operand,
    pub store: Operand,
}

/// The accumulator is the first operand and [`Step::a`] the second, except where the name says `Swapped`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Keep,
    Load,
    LoadScalar,
    Neg,
    Abs,
    Saturate,
    Floor,
    /// Takes away the floor.
    Fraction,
    Ceil,
    Trunc,
    Round,
    Sqrt,
    InverseSqrt,
    Square,
    Exp2,
    Log2,
    FloatToSigned,
    SignedToFloat,
    Not,
    /// These three take a register, and the next three a scalar.
    Add,
    Sub,
    Mul,
    AddScalar,
    SubScalar,
    MulScalar,
    SubSwapped,
    Div,
    DivSwapped,
    Pow,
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
    /// Two steps in one, of which the second takes `b`.
    LoadThenSquare,
    LoadThenAdd,
    LoadThenSub,
    LoadThenMul,
    LoadThenAddScalar,
    LoadThenSubScalar,
    LoadThenMulScalar,
    MulThenAdd,
    MulScalarThenAdd,
    MulScalarThenAddScalar,
    AddScalarThenMulScalar,
    SubScalarThenMulScalar,
    /// Adds `a * a`, for a register.
    AddSquare,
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
    /// A `Break` for the lanes in which the accumulator is true, or false. It ends its chain.
    BreakIf,
    BreakUnless,
}

impl Op {
    /// The form that takes a scalar for `a`.
    pub fn of_scalar(self) -> Self {
        match self {
            Self::Load => Self::LoadScalar,
            Self::Add => Self::AddScalar,
            Self::Sub => Self::SubScalar,
            Self::Mul => Self::MulScalar,
            either => either,
        }
    }

    /// The one step that does this and then `next`. Choosing a step costs as much as its arithmetic.
    pub fn then(self, next: Self) -> Option<Self> {
        PAIRS.iter().find(|(_, halves)| *halves == [self, next]).map(|&(both, _)| both)
    }

    /// The two steps that this one stands for.
    #[cfg(target_arch = "x86_64")]
    pub fn halves(self) -> Option<[Self; 2]> {
        PAIRS.iter().find(|(both, _)| *both == self).map(|&(_, halves)| halves)
    }
}

const PAIRS: [(Op, [Op; 2]); 12] = [
    (Op::LoadThenSquare, [Op::Load, Op::Square]),
    (Op::LoadThenAdd, [Op::Load, Op::Add]),
    (Op::LoadThenSub, [Op::Load, Op::Sub]),
    (Op::LoadThenMul, [Op::Load, Op::Mul]),
    (Op::LoadThenAddScalar, [Op::Load, Op::AddScalar]),
    (Op::LoadThenSubScalar, [Op::Load, Op::SubScalar]),
    (Op::LoadThenMulScalar, [Op::Load, Op::MulScalar]),
    (Op::MulThenAdd, [Op::Mul, Op::Add]),
    (Op::MulScalarThenAdd, [Op::MulScalar, Op::Add]),
    (Op::MulScalarThenAddScalar, [Op::MulScalar, Op::AddScalar]),
    (Op::AddScalarThenMulScalar, [Op::AddScalar, Op::MulScalar]),
    (Op::SubScalarThenMulScalar, [Op::SubScalar, Op::MulScalar]),
];
