//! Runs [`Code`] on a batch, following control flow with masks of lanes.

use litlab_frame::EngineError;
use litlab_ir::LOOP_BUDGET;
use litlab_source::Location;

use super::code::Instr;
use super::scalars::ScalarOp;
use super::{Activity, Code, File, LANES, Lanes, Meter, Register, Watch, accumulator, chunks_with, lanewise};
use crate::simd::*;
use crate::texture::{self, Textures};

/// What one stage of one draw reads besides its inputs.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub scalars: &'a [u32],
    pub uniforms: &'a [u32],
    pub textures: Textures<'a>,
    /// Whether a NaN output may be replaced with zero.
    pub has_gates: bool,
}

/// An invocation has spent its loop budget, in this loop.
pub struct Runaway(Option<Box<Location>>);

impl Runaway {
    pub fn in_draw(self, draw: usize) -> EngineError {
        EngineError::LoopBudget { draw, location: self.0.map(|location| *location) }
    }
}

/// One thread's memory for running code.
#[derive(Default)]
pub struct Machine {
    registers: Vec<Register>,
    elements: Vec<Register>,
    /// A copy of the draw's, for code that changes them.
    scalars: Vec<u32>,
    /// For each open branch the lanes set aside, and for each open loop those that entered it.
    suspended: Vec<Lanes>,
    iterations: Iterations,
    sampler: Box<texture::Workspace>,
    /// In the last run.
    pub discarded: Lanes,
    pub watch: Option<Watch>,
    pub meter: Meter,
}

impl Machine {
    /// The accumulator needs a spare register.
    pub fn reserve(&mut self, code: &Code) {
        let registers = code.registers + 1;
        #[cfg(target_arch = "x86_64")]
        let registers = code.native.as_ref().map_or(registers, |native| native.registers.max(registers));
        for (memory, needed) in [(&mut self.registers, registers), (&mut self.elements, code.elements)] {
            memory.resize(needed.max(memory.len()), Register::ZERO);
        }
    }

    #[inline(always)]
    pub fn file<'a>(&'a mut self, scalars: &'a [u32]) -> File<'a> {
        File { registers: &mut self.registers, scalars }
    }

    /// The code must have been reserved for, and its inputs written. Gives whether a gate ended it.
    #[inline(never)]
    pub fn run<S: Simd>(&mut self, simd: S, code: &Code, env: &Environment, lanes: Lanes) -> Result<bool, Runaway> {
        kernel!(simd, self.interpret(simd, code, env, lanes))
    }

    #[inline(always)]
    fn interpret<S: Simd>(&mut self, simd: S, code: &Code, env: &Environment, lanes: Lanes) -> Result<bool, Runaway> {
        let Self { registers, elements: memory, scalars, suspended, iterations, sampler, watch, meter, .. } = self;
        if code.updates_scalars {
            env.scalars.clone_into(scalars);
        }
        let mut file = &mut File { registers, scalars: if code.updates_scalars { scalars } else { env.scalars } };
        let mut updated;
        if code.elements > 0 {
            memory[..code.elements].fill(Register::ZERO);
        }
        suspended.clear();
        if let Some(watch) = watch {
            watch.start(code, file);
        }
        iterations.reset();
        self.discarded = 0;
        let (mut activity, mut discarded) = (Activity { present: lanes, active: lanes, passed: 0 }, 0);
        let mut next = 0;
        while let Some(instr) = code.instrs.get(next) {
            next += 1;
            let active = activity.active;
            match *instr {
                Instr::Chain { .. } if active == 0 => {}
                #[cfg(target_arch = "x86_64")]
                Instr::Chain { .. } if let Some(native) = &code.native => native.run(next - 1, file, &mut activity),
                Instr::Chain { ref steps, .. } => {
                    on_baseline!(simd => accumulator::run(simd, &code.steps[steps.clone()], file, &mut activity));
                }
                Instr::Update(ref updates) => {
                    update(updates, env.uniforms, scalars);
                    updated = File { registers, scalars };
                    file = &mut updated;
                }
                Instr::Unary { op, to, a } => lanewise::unary(simd, op, file, [to, a], active),
                Instr::Binary { op, to, a, b } => lanewise::binary(simd, op, file, [to, a, b], active),
                Instr::Derivative { derivative, to, a } => {
                    lanewise::derivative(simd, derivative, file, [to, a], active)
                }
                Instr::UniformsAt { ref words, ref to, index } => {
                    let words = env.uniforms.get(words.clone()).unwrap_or_default();
                    lanewise::uniforms_at(simd, words, file, (to, index), active);
                }
                Instr::LoadElement { ref elements, to, index } => {
                    lanewise::load_element(simd, &memory[elements.clone()], file, [to, index], active);
                }
                Instr::StoreElement { ref elements, index, value } => {
                    lanewise::store_element(simd, &mut memory[elements.clone()], file, [index, value], active);
                }
                Instr::Sample(ref sample) => {
                    sampler.sample(simd, sample, &env.textures.view(sample.slot), file, chunks_with(active))
                }
                Instr::ShadowFilter(ref filter) => {
                    sampler.filter(simd, filter, &env.textures.view(filter.taps[0].slot), file, chunks_with(active))
                }
                Instr::TextureSize { slot, extent, to, level } => {
                    texture::measure(&env.textures.view(slot), extent, file, [to, level]);
                }
                Instr::Jump(target) => next = target,
                Instr::JumpUnless { scalar, target } if file.scalars[scalar] == 0 => next = target,
                Instr::JumpUnless { .. } => {}
                Instr::If { skip } => {
                    suspended.push(active & !activity.passed);
                    activity.active &= activity.passed;
                    next = if activity.active == 0 { skip } else { next };
                }
                Instr::Else { skip } => {
                    activity.active = suspended.pop().unwrap_or(0);
                    suspended.push(active);
                    next = if activity.active == 0 { skip } else { next };
                }
                Instr::EndIf => activity.active |= suspended.pop().unwrap_or(0),
                Instr::Loop => suspended.push(active),
                Instr::Iterate { exit, cost, ref location } => {
                    activity.active &= !discarded;
                    if activity.active == 0 {
                        (activity.active, next) = (suspended.pop().unwrap_or(0), exit);
                    } else if !iterations.start(activity.active, cost) {
                        return Err(Runaway(location.clone()));
                    }
                }
                Instr::Break => activity.active = 0,
                Instr::Gate(texel) => {
                    if env.has_gates && watch.is_none() && lanewise::is_zero(simd, file, texel, lanes) {
                        for output in &code.outputs {
                            file.registers.get_mut(output.register()).into_iter().for_each(|it| *it = Register::ZERO);
                        }
                        return Ok(true);
                    }
                }
                Instr::ResetMeter => meter.reset(),
                Instr::Charge(work) => meter.add(active & !discarded, work),
                Instr::Discard => discarded |= active,
                Instr::Mark(ref mark, ref operands) => {
                    if let Some(watch) = watch {
                        watch.mark(mark, operands, file, active & !discarded);
                    }
                }
            }
        }
        if let Some(watch) = watch {
            watch.finish(code, file, discarded);
        }
        self.discarded = discarded;
        Ok(false)
    }
}

#[inline(never)]
fn update(updates: &[(u32, ScalarOp)], uniforms: &[u32], scalars: &mut [u32]) {
    for &(scalar, op) in updates {
        scalars[scalar as usize] = op.evaluate(uniforms, scalars);
    }
}

/// Counts each lane's loop iterations, but only once the batch as a whole has started more than one lane may.
#[derive(Default)]
struct Iterations {
    total: u32,
    /// The iterations that are not yet in `counts`: how many in a row each set of lanes has started.
    uncounted: Vec<(Lanes, u32)>,
    counts: Vec<u32>,
}

impl Iterations {
    #[inline(always)]
    fn reset(&mut self) {
        self.total = 0;
        self.uncounted.clear();
        self.counts.clear();
    }

    /// Whether every lane is still within its budget.
    #[inline(always)]
    fn start(&mut self, lanes: Lanes, cost: u32) -> bool {
        self.total += cost;
        match self.uncounted.last_mut() {
            Some((last, repeats)) if *last == lanes => *repeats += cost,
            _ => self.uncounted.push((lanes, cost)),
        }
        self.total <= LOOP_BUDGET || self.count()
    }

    /// Leaves `total` at the greatest count.
    #[cold]
    fn count(&mut self) -> bool {
        self.counts.resize(LANES, 0);
        for (lanes, repeats) in self.uncounted.drain(..) {
            for (lane, count) in self.counts.iter_mut().enumerate() {
                *count += repeats * (lanes >> lane & 1) as u32;
            }
        }
        self.total = self.counts.iter().copied().max().unwrap_or(0);
        self.total <= LOOP_BUDGET
    }
}
