//! The values that the accumulator cannot compute, each of which is an instruction of its own.

use litlab_ir::{Inst, Sample, SampleMode, UniformId, Value};
use rustc_hash::FxHashMap;

use super::{Translator, ZERO};
use crate::shader::code::{Instr, SampleInstr, SampleLevel, ShadowFilter};
use crate::shader::emitter::{Emitter, Place};
use crate::shader::records::split_index;

impl Translator<'_> {
    pub(super) fn instruction(&mut self, inst: &Inst) -> Place {
        let mut places = Vec::with_capacity(2);
        inst.for_each_operand(|operand| places.push(self.values.fetch(operand)));
        let result = self.values.out.fresh();
        self.values.out.push(|out| {
            let [to, a, b] = [Some(&result), places.first(), places.get(1)].map(|place| out.operand(place.copied()));
            match *inst {
                Inst::Unary(op, _) => Instr::Unary { op, to, a },
                Inst::Binary(op, ..) => Instr::Binary { op, to, a, b },
                Inst::Derivative(derivative, _) => Instr::Derivative { derivative, to, a },
                Inst::LoadElement(array, _) => {
                    Instr::LoadElement { elements: self.arrays[array.index()].clone(), to, index: a }
                }
                Inst::TextureSize(slot, extent, _) => Instr::TextureSize { slot: slot.index(), extent, to, level: a },
                _ => unreachable!("every other instruction has a place or a step"),
            }
        });
        result
    }

    /// Reads the whole record that a word of a uniform belongs to.
    pub(super) fn uniforms_at(&mut self, value: Value, id: UniformId, index: Value) {
        let (base, mut index) = (split_index(self.stage, index).0, ZERO);
        let record = self.records.with(value).iter().map(|&(value, distance)| {
            index = self.values.fetch(base);
            (value, self.values.out.fresh(), distance)
        });
        let record: Vec<_> = record.collect();
        let uniform = &self.stage.uniforms[id.index()];
        let words = uniform.offset as usize..(uniform.offset + uniform.words()) as usize;
        self.push(|out| {
            let to = record.iter().map(|&(_, place, distance)| (out.operand(place), distance)).collect();
            Instr::UniformsAt { words, to, index: out.operand(index) }
        });
        record.into_iter().for_each(|(value, place, _)| self.values.set_place(value, place));
    }

    /// Emits a sample, or the whole filter whose first tap it is.
    pub(super) fn samples(&mut self, first: Value) {
        let (filter, mut places, mut samples) = (self.filters.get(&first), FxHashMap::default(), Vec::new());
        for value in filter.map_or(&[first][..], |taps| taps) {
            if let (inst @ Inst::Sample(sample), Some(channels)) =
                (self.stage.inst(*value), self.channels.remove(value))
            {
                inst.for_each_operand(|operand| _ = places.insert(operand, self.values.fetch(operand)));
                samples.push((sample, channels));
            }
        }
        if samples.is_empty() {
            return;
        }
        self.values.settle();
        self.push(|out| {
            let mut taps: Vec<_> = samples.iter().map(|(sample, to)| sample_instr(out, sample, &places, to)).collect();
            match filter {
                Some(_) => Instr::ShadowFilter(Box::new(ShadowFilter::new(taps))),
                None => Instr::Sample(Box::new(taps.remove(0))),
            }
        });
    }
}

fn sample_instr(
    out: &mut Emitter,
    sample: &Sample,
    places: &FxHashMap<Value, Place>,
    to: &[Option<Place>; 4],
) -> SampleInstr {
    let to = to.map(|place| out.operand(place));
    let mut one = |value: Option<&Value>| out.operand(value.map_or(ZERO, |value| places[value]));
    let level = match &sample.mode {
        SampleMode::Implicit => SampleLevel::Implicit { bias: None },
        SampleMode::Bias(bias) => SampleLevel::Implicit { bias: Some(one(Some(bias))) },
        SampleMode::Level(level) => SampleLevel::Level(one(Some(level))),
        SampleMode::Gradient(x, y) => SampleLevel::Gradient([x, y].map(|d| [0, 1, 2].map(|i| one(d.get(i))))),
        SampleMode::Fetch(level) => SampleLevel::Fetch(one(Some(level))),
        SampleMode::Gather(channel) => SampleLevel::Gather(*channel),
    };
    SampleInstr {
        slot: sample.texture.index(),
        coordinates: [0, 1, 2].map(|axis| one(sample.coordinates.get(axis))),
        level,
        offset: sample.offset,
        reference: sample.reference.map(|reference| one(Some(&reference))),
        to,
    }
}
