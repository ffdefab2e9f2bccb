//! Machine code for a stage's chains of steps, on x86-64 with AVX2 or AVX-512.
//!
//! Only straight arithmetic is compiled, and in one pass: `lower` turns a chain into a list of vector operations, `emit`
//! keeps their values in the processor's registers, `stretch` cuts their loop, and `encode` writes the bytes. Control
//! flow and textures stay with the interpreter, which also runs the chains wherever there is no machine code.
//!
//! The code has no indexed access, no call and no stack. Each address is a fixed offset from one of its four arguments,
//! and [`Native::run`] checks the greatest of those offsets against what it passes.

mod emit;
mod encode;
mod lower;
mod stretch;

use std::arch::x86_64::__cpuid;
use std::sync::LazyLock;

use memmap2::{Mmap, MmapMut};

use self::encode::Assembler;
use super::code::{Code, Instr};
use super::{Activity, File, Register};
use crate::simd::Level;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Avx2,
    Avx512,
}

type Function = unsafe extern "sysv64" fn(*mut Register, *const u32, *mut Activity, *const u32);

pub struct Native {
    memory: Mmap,
    /// For each instruction that is a chain, where its function starts.
    entries: Vec<u32>,
    constants: Vec<u32>,
    /// How many of each the code may touch. It keeps values that it has no room for in registers past the stage's own.
    pub registers: usize,
    scalars: usize,
}

impl Native {
    /// `None` for another instruction set, or where the system lets no memory be executed.
    pub fn compile(code: &Code, level: Level) -> Option<Self> {
        // Asking takes long in a virtual machine.
        static IS_INTEL: LazyLock<bool> = LazyLock::new(|| __cpuid(0).ebx == u32::from_le_bytes(*b"Genu"));
        Self::with(code, level, *IS_INTEL)
    }

    /// Under AVX-512, roots are quicker without the divider on Intel's processors, and with it on AMD's.
    fn with(code: &Code, level: Level, has_slow_divider: bool) -> Option<Self> {
        let target = match level {
            Level::Avx512(_) => Target::Avx512,
            Level::Avx2(_) => Target::Avx2,
            Level::Sse2(_) => return None,
        };
        let mut assembler = Assembler::new(target);
        let entries = code.instrs.iter().map(|instr| match instr {
            Instr::Chain { steps, kept } => {
                let nodes = lower::lower(
                    &code.steps[steps.clone()],
                    kept,
                    &code.prologue,
                    has_slow_divider && target == Target::Avx512,
                );
                emit::function(&mut assembler, &nodes, code.registers as u32)
            }
            _ => u32::MAX,
        });
        let entries = entries.collect();
        let Assembler { bytes, constants, registers, scalars, .. } = assembler;
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(&bytes);
        Some(Self { memory: memory.make_exec().ok()?, entries, constants, registers, scalars })
    }

    /// Runs the chain that is this instruction of the code.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run(&self, instr: usize, file: &mut File, lanes: &mut Activity) {
        let entry: *const u8 = &self.memory[self.entries[instr] as usize];
        assert!(file.registers.len() >= self.registers && file.scalars.len() >= self.scalars);
        // SAFETY: `entry` starts a function of this type, for the instruction set that a `Level` has proved the processor
        // to have. It touches only `lanes`, the constants, and as many registers and scalars as were just checked.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function>(entry);
            function(file.registers.as_mut_ptr(), file.scalars.as_ptr(), lanes, self.constants.as_ptr());
        }
    }
}

#[cfg(test)]
mod tests {
    use litlab_ir::{Builder, Input, StageKind, UnaryOp, eval};

    use super::*;
    use crate::shader::translate::{Settings, translate};
    use crate::shader::{LANES, Lanes};

    /// A factor of four changes only exponents, so the floats from 1 to 4 stand for all.
    #[test]
    fn every_refined_root_is_rounded_exactly() {
        let level @ Level::Avx512(_) = Level::widest() else { return };
        let (ops, mut builder) = ([UnaryOp::Sqrt, UnaryOp::InverseSqrt], Builder::new(StageKind::Fragment));
        let x = builder.input(Input::FragCoord(0));
        let outputs = ops.map(|op| Some(builder.unary(op, x)));
        let code =
            translate(builder.stage(), &[Input::FragCoord(0)], &outputs, Settings { counted: false, level }).unwrap();
        let native = Native::with(&code, level, true).unwrap();
        let file = &mut File { registers: &mut vec![Register::ZERO; native.registers], scalars: &[0] };

        let mantissas = (1_f32.to_bits()..4_f32.to_bits()).step_by(LANES);
        for first in mantissas.chain((0..u32::MAX).step_by(1 << 18)) {
            let inputs: [u32; LANES] = std::array::from_fn(|lane| first + lane as u32);
            file.registers[0].0 = inputs;
            native.run(0, file, &mut Activity { present: Lanes::MAX, active: Lanes::MAX, passed: 0 });
            for (op, &output) in ops.into_iter().zip(&code.outputs) {
                for (lane, x) in inputs.into_iter().enumerate() {
                    let [found, expected] = [file.lane(output, lane), eval::unary(op, x)];
                    assert!(
                        found == expected || f32::from_bits(found).is_nan() && f32::from_bits(expected).is_nan(),
                        "{x:x}"
                    );
                }
            }
        }
    }
}
