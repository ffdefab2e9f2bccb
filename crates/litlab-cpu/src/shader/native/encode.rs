//! The bytes of x86-64's vector instructions, as VEX for AVX2 and as EVEX for AVX-512 (Intel's Software Developer's
//! Manual, volume 2, sections 2.3 and 2.7). All that are used here have the same opcode in both.

use std::mem::offset_of;

use rustc_hash::FxHashMap;

use super::Target;
use crate::shader::{Activity, LANES, Register};

/// How many vectors of a value are worked on side by side, to hide each other's latency. Together they are a window.
pub const PARTS: usize = 4;

/// One of the processor's vector registers.
pub type Vector = u8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Vector(Vector),
    /// One vector of the window, in a register of the file.
    File {
        register: u32,
        part: usize,
    },
    /// These two are one word. Only [`Assembler::load`] takes them.
    Scalar(u32),
    Constant(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flags {
    Active = offset_of!(Activity, active) as isize,
    Passed = offset_of!(Activity, passed) as isize,
}

/// The implied prefix (none, 66, F3), the opcode map (0F, 0F38, 0F3A), the opcode, and an immediate byte.
type Opcode = (u8, u8, u8, Option<u8>);

macro_rules! opcodes {
    ($($kind:ident { $($(#[$doc:meta])* $name:ident = $opcode:expr,)* })*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $kind { $($(#[$doc])* $name,)* }

        impl $kind {
            fn opcode(self) -> Opcode {
                match self { $(Self::$name => $opcode,)* }
            }
        }
    )*};
}

opcodes! {
    Unary {
        Sqrt = (0, 1, 0x51, None),
        /// Only under AVX-512.
        InverseSqrtEstimate = (1, 2, 0x4e, None),
        ToFloat = (0, 1, 0x5b, None),
        /// Truncates. What does not fit gives the least integer.
        ToInt = (2, 1, 0x5b, None),
        Round = (1, 3, 0x08, Some(8)),
        Floor = (1, 3, 0x08, Some(9)),
        Ceil = (1, 3, 0x08, Some(10)),
        Trunc = (1, 3, 0x08, Some(11)),
    }
    Binary {
        And = (0, 1, 0x54, None),
        /// The first operand is inverted.
        AndNot = (0, 1, 0x55, None),
        Or = (0, 1, 0x56, None),
        Xor = (0, 1, 0x57, None),
        Add = (0, 1, 0x58, None),
        Mul = (0, 1, 0x59, None),
        Sub = (0, 1, 0x5c, None),
        Min = (0, 1, 0x5d, None),
        Div = (0, 1, 0x5e, None),
        Max = (0, 1, 0x5f, None),
        IntSub = (1, 1, 0xfa, None),
        IntAdd = (1, 1, 0xfe, None),
        IntMul = (1, 2, 0x40, None),
        UnsignedMax = (1, 2, 0x3f, None),
        UnsignedShiftRight = (1, 2, 0x45, None),
        SignedShiftRight = (1, 2, 0x46, None),
        ShiftLeft = (1, 2, 0x47, None),
    }
    Fused {
        Add = (1, 2, 0xb8, None),
        Sub = (1, 2, 0xbc, None),
    }
    Test {
        Equal = (0, 1, 0xc2, Some(0)),
        Less = (0, 1, 0xc2, Some(1)),
        LessEqual = (0, 1, 0xc2, Some(2)),
        NotEqual = (0, 1, 0xc2, Some(4)),
        SignedGreater = (1, 1, 0x66, None),
        IntEqual = (1, 1, 0x76, None),
    }
}

impl Binary {
    pub fn commutes(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Add | Self::Mul | Self::IntAdd | Self::IntMul)
    }
}

const MOVAPS_LOAD: Opcode = (0, 1, 0x28, None);
const MOVAPS_STORE: Opcode = (0, 1, 0x29, None);
const BROADCASTSS: Opcode = (1, 2, 0x18, None);
const PBROADCASTB: Opcode = (1, 2, 0x78, None);
/// Whether the first is less than the second, without signs.
const PCMPLTUD: Opcode = (1, 3, 0x1e, Some(1));
const MOVMSKPS: Opcode = (0, 1, 0x50, None);
const BLENDMPS: Opcode = (1, 2, 0x65, None);
const PMOVM2D: Opcode = (2, 2, 0x38, None);
const PMOVD2M: Opcode = (2, 2, 0x39, None);

/// The general registers that hold the arguments, under the System V convention.
const FILE: u8 = 7;
const SCALARS: u8 = 6;
const ACTIVITY: u8 = 2;
const CONSTANTS: u8 = 1;
/// The one mask register that is used.
const MASK: u8 = 1;

/// An instruction's last operand.
#[derive(Clone, Copy)]
enum Last {
    Register(u8),
    /// `size` is that of what is read or written.
    Memory {
        base: u8,
        offset: usize,
        size: usize,
    },
}

/// Where a jump that has yet to land ends.
#[must_use]
pub struct Jump(usize);

#[must_use]
pub struct Windows {
    top: usize,
    skip: Jump,
}

pub struct Assembler {
    target: Target,
    pub bytes: Vec<u8>,
    /// They start with the shifts that take each of eight bits to the sign.
    pub constants: Vec<u32>,
    constant_places: FxHashMap<u32, usize>,
    /// One more than the greatest of each that has been named.
    pub registers: usize,
    pub scalars: usize,
}

impl Assembler {
    pub fn new(target: Target) -> Self {
        let constants = (24..32).rev().collect();
        Self { target, bytes: Vec::new(), constants, constant_places: FxHashMap::default(), registers: 0, scalars: 0 }
    }

    /// How many vector registers the processor has.
    pub fn vectors(&self) -> Vector {
        if self.target == Target::Avx512 { 32 } else { 16 }
    }

    fn lanes(&self) -> usize {
        if self.target == Target::Avx512 { 16 } else { 8 }
    }

    /// Gives where it starts.
    pub fn start_function(&mut self) -> u32 {
        self.bytes.resize(self.bytes.len().next_multiple_of(32), 0xcc);
        self.bytes.len() as u32
    }

    pub fn end_function(&mut self) {
        self.bytes.push(0xc3); // ret
    }

    /// What follows is run for each window of lanes that has an active one.
    pub fn start_windows(&mut self) -> Windows {
        let lanes = PARTS * self.lanes();
        self.bytes.extend([0x41, 0xb0, (LANES / lanes) as u8]); // mov r8b, windows
        let (top, width): (_, &[u8]) = (self.bytes.len(), if lanes == 64 { &[0x48] } else { &[] });
        self.bytes.extend(width.iter().chain(&[0x83, 0x7a, Flags::Active as u8, 0])); // cmp [rdx + active], 0
        Windows { top, skip: self.jump(&[0x0f, 0x84]) } // je
    }

    pub fn end_windows(&mut self, Windows { top, skip }: Windows) {
        self.land(skip);
        self.advance((PARTS * self.lanes()) as i32);
        self.bytes.extend([0x41, 0xfe, 0xc8, 0x0f, 0x85]); // dec r8b; jnz top
        self.bytes.extend((top as i32 - (self.bytes.len() + 4) as i32).to_le_bytes());
        self.advance(-(LANES as i32));
    }

    fn advance(&mut self, lanes: i32) {
        self.bytes.extend([0x48, 0x81, 0xc7].into_iter().chain((4 * lanes).to_le_bytes())); // add rdi, their words
        self.bytes.extend([0x48, 0x83, 0xc2, (lanes / 8) as u8]); // add rdx, their bits
    }

    /// Jumps if every lane of `x` is below `limit`, as whole numbers without signs. Only under AVX-512.
    pub fn jump_if_below(&mut self, x: Vector, limit: Vector) -> Jump {
        self.on(PCMPLTUD, [MASK, x], Source::Vector(limit));
        self.bytes.extend([0xc5, 0xf8, 0x98, 0xc9]); // kortestw k1, k1
        self.jump(&[0x0f, 0x82]) // jc
    }

    pub fn jump_always(&mut self) -> Jump {
        self.jump(&[0xe9])
    }

    fn jump(&mut self, opcode: &[u8]) -> Jump {
        self.bytes.extend(opcode.iter().chain(&[0; 4]));
        Jump(self.bytes.len())
    }

    /// Points an earlier jump at the next instruction.
    pub fn land(&mut self, Jump(end): Jump) {
        let distance = (self.bytes.len() - end) as u32;
        self.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
    }

    /// Adds or subtracts the product, in `sum` itself.
    pub fn fused(&mut self, op: Fused, sum: Vector, x: Vector, y: Source) {
        self.on(op.opcode(), [sum, x], y);
    }

    pub fn load(&mut self, to: Vector, from: Source) {
        match from {
            Source::Scalar(_) | Source::Constant(_) => self.on(BROADCASTSS, [to, 0], from),
            _ if from == Source::Vector(to) => {}
            _ => self.on(MOVAPS_LOAD, [to, 0], from),
        }
    }

    pub fn store(&mut self, register: u32, part: usize, from: Vector) {
        self.on(MOVAPS_STORE, [from, 0], Source::File { register, part });
    }

    pub fn unary(&mut self, op: Unary, to: Vector, x: Source) {
        self.on(op.opcode(), [to, 0], x);
    }

    pub fn binary(&mut self, op: Binary, to: Vector, x: Vector, y: Source) {
        self.on(op.opcode(), [to, x], y);
    }

    /// All ones where the test passes.
    pub fn compare(&mut self, test: Test, to: Vector, x: Vector, y: Source) {
        if self.target == Target::Avx2 {
            return self.on(test.opcode(), [to, x], y);
        }
        self.on(test.opcode(), [MASK, x], y);
        self.on(PMOVM2D, [to, 0], Source::Vector(MASK));
    }

    /// `spare` may be `x`, and is overwritten.
    pub fn choose(&mut self, test: Test, [to, spare, x, otherwise]: [Vector; 4], [y, then]: [Source; 2]) {
        self.on(test.opcode(), [if self.target == Target::Avx2 { spare } else { MASK }, x], y);
        self.blend([to, spare, otherwise], then);
    }

    pub fn select(&mut self, [to, condition, otherwise]: [Vector; 3], then: Source) {
        if self.target == Target::Avx512 {
            self.on(PMOVD2M, [MASK, 0], Source::Vector(condition));
        }
        self.blend([to, condition, otherwise], then);
    }

    /// By `condition` under AVX2, and otherwise by the mask register.
    fn blend(&mut self, [to, condition, otherwise]: [Vector; 3], then: Source) {
        let then = self.last(then);
        match self.target {
            Target::Avx2 => self.instruction((1, 3, 0x4a, Some(condition << 4)), [to, otherwise], then, 0),
            Target::Avx512 => self.instruction(BLENDMPS, [to, otherwise], then, MASK),
        }
    }

    /// Makes the active lanes negative.
    pub fn load_active(&mut self, to: Vector, part: usize) {
        let offset = Flags::Active as usize + part * self.lanes() / 8;
        if self.target == Target::Avx512 {
            self.bytes.extend([0xc5, 0xf8, 0x90, 0x4a, offset as u8]); // kmovw k1, [rdx + offset]
            return self.on(PMOVM2D, [to, 0], Source::Vector(MASK));
        }
        self.instruction(PBROADCASTB, [to, 0], Last::Memory { base: ACTIVITY, offset, size: 1 }, 0);
        self.instruction(
            Binary::ShiftLeft.opcode(),
            [to, to],
            Last::Memory { base: CONSTANTS, offset: 0, size: 32 },
            0,
        );
    }

    /// Keeps the sign of each lane. A window's bits are written at once, since they are read so.
    pub fn store_flags(&mut self, flags: Flags, part: usize, from: Vector) {
        if self.target == Target::Avx512 {
            self.on(PMOVD2M, [MASK, 0], Source::Vector(from));
            self.bytes.extend([0xc5, 0xf8, 0x93, 0xc1]); // kmovw eax, k1
        } else {
            self.on(MOVMSKPS, [0, 0], Source::Vector(from));
        }
        self.bytes.extend([0x48, 0xc1, 0xe0, (part * self.lanes()) as u8]); // shl rax, its place
        self.bytes.extend([0x49, if part == 0 { 0x89 } else { 0x09 }, 0xc1]); // mov or or r9, rax
        if part == PARTS - 1 {
            let width = if self.target == Target::Avx512 { 0x4c } else { 0x44 };
            self.bytes.extend([width, 0x89, 0x4a, flags as u8]); // mov [rdx + flags], r9 or r9d
        }
    }

    fn on(&mut self, opcode: Opcode, registers: [u8; 2], last: Source) {
        let last = self.last(last);
        self.instruction(opcode, registers, last, 0);
    }

    /// Every address in the file or among the scalars is made here, and so is counted.
    fn last(&mut self, source: Source) -> Last {
        let word = |base, index: usize| Last::Memory { base, offset: 4 * index, size: 4 };
        match source {
            Source::Vector(vector) => Last::Register(vector),
            Source::File { register, part } => {
                let (register, size) = (register as usize, 4 * self.lanes());
                self.registers = self.registers.max(register + 1);
                Last::Memory { base: FILE, offset: register * size_of::<Register>() + part * size, size }
            }
            Source::Scalar(scalar) => {
                self.scalars = self.scalars.max(scalar as usize + 1);
                word(SCALARS, scalar as usize)
            }
            Source::Constant(bits) => {
                let place = self.constant_places.entry(bits).or_insert_with(|| {
                    self.constants.push(bits);
                    self.constants.len() - 1
                });
                word(CONSTANTS, *place)
            }
        }
    }

    /// An instruction without a second register takes 0 for it, and one without a mask 0 for that.
    fn instruction(
        &mut self,
        (prefix, map, opcode, immediate): Opcode,
        [first, second]: [u8; 2],
        last: Last,
        mask: u8,
    ) {
        let inverted = |number: u8, bit: u8| !number >> bit & 1;
        let third = if let Last::Register(register) = last { register } else { 0 };
        let extensions = inverted(first, 3) << 7 | inverted(third, 4) << 6 | inverted(third, 3) << 5 | map;
        let operand = (!second & 15) << 3 | 1 << 2 | prefix;
        match self.target {
            Target::Avx2 if map == 1 && third < 8 => self.bytes.extend([0xc5, extensions & 0x80 | operand]),
            Target::Avx2 => self.bytes.extend([0xc4, extensions, operand]),
            Target::Avx512 => {
                let length = 2 << 5 | inverted(second, 4) << 3 | mask;
                self.bytes.extend([0x62, extensions | inverted(first, 4) << 4, operand, length]);
            }
        }
        self.bytes.push(opcode);
        let first = (first & 7) << 3;
        match last {
            Last::Register(register) => self.bytes.push(0xc0 | first | register & 7),
            Last::Memory { base, offset, size } => {
                // EVEX counts a short displacement in operands, and VEX in bytes.
                match i8::try_from(if self.target == Target::Avx512 { offset / size } else { offset }) {
                    Ok(short) => self.bytes.extend([0x40 | first | base, short as u8]),
                    Err(_) => self.bytes.extend([0x80 | first | base].into_iter().chain((offset as u32).to_le_bytes())),
                }
            }
        }
        self.bytes.extend(immediate);
    }
}
