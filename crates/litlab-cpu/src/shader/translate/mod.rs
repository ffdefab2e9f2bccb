//! Translates a stage's statements into [`Code`].

mod instructions;

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use litlab_frame::EngineError;
use litlab_ir::cost::Prices;
use litlab_ir::{BinaryOp, Block, Input, Inst, Stage, StageKind, Statement, Value, Variable, walk};
use litlab_source::Location;
use rustc_hash::FxHashMap;

use super::allocate::Allocator;
use super::code::{Code, Instr, Op};
use super::emitter::{Emitter, Place};
use super::expression::Expressions;
use super::gates::{self, Item};
#[cfg(target_arch = "x86_64")]
use super::native::Native;
use super::records::Records;
use super::scalars::{Prologue, Scalars};
use super::taps::{self, Filters};
use crate::simd::Level;

/// The values and array elements that one invocation may hold at once. It costs each thread up to 64 MB.
const MAX_LIVE_VALUES: usize = 1 << 17;

const ZERO: Place = Place::Scalar(Prologue::ZERO);

#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether the code runs the meter.
    pub counted: bool,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only machine code depends on it"))]
    pub level: Level,
}

/// `inputs` has all that the stage reads. A missing output is zero.
pub fn translate(
    stage: &Stage,
    inputs: &[Input],
    outputs: &[Option<Value>],
    settings: Settings,
) -> Result<Code, EngineError> {
    let (stage, filters) = taps::gather(stage);
    let (stage, (prologue, scalars), counted) = (&*stage, Prologue::hoist(&stage), settings.counted);
    let prices = counted.then(|| Prices::new(stage));
    let items = if counted {
        stage.body.iter().map(Item::Statement).collect()
    } else {
        gates::schedule(stage, outputs, &scalars.of_values, &filters)
    };
    let emit = |allocator| {
        let values = Expressions::new(stage, &scalars.of_values, outputs, Emitter::new(allocator));
        Translator::new(stage, (&scalars, &filters), prices.as_ref(), values, inputs).run(&items, outputs)
    };
    let (rehearsal, _) = emit(Allocator::default());
    let (mut out, places) = emit(rehearsal.allocator.assign());
    let registers = out.allocator.count();
    let elements = stage.arrays.iter().map(|&(_, len)| len as usize).sum();
    if registers + elements > MAX_LIVE_VALUES {
        return Err(EngineError::Limit(format!(
            "a shader holds {} values at once, past the CPU engine's limit of {MAX_LIVE_VALUES} (MAX_LIVE_VALUES)",
            registers + elements
        )));
    }
    let outputs = places.into_iter().map(|place| out.operand(place)).collect();
    let code = Code {
        prologue,
        instrs: out.instrs,
        steps: out.steps,
        outputs,
        registers,
        elements,
        updates_scalars: scalars.of_variables.iter().any(Option::is_some),
        #[cfg(target_arch = "x86_64")]
        native: None,
    };
    #[cfg(target_arch = "x86_64")]
    let code = Code { native: Native::compile(&code, settings.level), ..code };
    Ok(code)
}

struct Translator<'a> {
    stage: &'a Stage,
    scalars: &'a Scalars,
    prices: Option<&'a Prices<'a>>,
    values: Expressions<'a>,
    inputs: FxHashMap<Input, Place>,
    variables: Vec<Option<Place>>,
    /// For each variable, the loads of it that still read its register and have no copy of their own.
    borrowers: Vec<Vec<Value>>,
    arrays: Vec<Range<usize>>,
    /// The channels that are read of each sample.
    channels: FxHashMap<Value, [Option<Place>; 4]>,
    records: Records,
    filters: &'a Filters,
}

impl<'a> Translator<'a> {
    fn new(
        stage: &'a Stage,
        (scalars, filters): (&'a Scalars, &'a Filters),
        prices: Option<&'a Prices<'a>>,
        mut values: Expressions<'a>,
        inputs: &[Input],
    ) -> Self {
        let out = &mut values.out;
        let inputs = inputs.iter().map(|&input| {
            let place = out.fresh();
            out.operand(place);
            (input, place)
        });
        let inputs = inputs.collect();
        let mut channels = FxHashMap::<_, [Option<Place>; 4]>::default();
        for (index, inst) in stage.insts.iter().enumerate() {
            if let Inst::Channel(texel, channel) = *inst
                && values.is_needed(Value(index as u32))
            {
                let place = &mut channels.entry(texel).or_default()[usize::from(channel)];
                let place = *place.get_or_insert_with(|| values.out.fresh());
                values.set_place(Value(index as u32), place);
            }
        }
        let arrays = stage.arrays.iter().scan(0, |next, &(_, len)| {
            let start = std::mem::replace(next, *next + len as usize);
            Some(start..*next)
        });
        let variables = vec![None; stage.variables.len()];
        let borrowers = vec![Vec::new(); stage.variables.len()];
        Self {
            stage,
            scalars,
            prices,
            values,
            inputs,
            variables,
            borrowers,
            arrays: arrays.collect(),
            channels,
            records: Records::of(stage),
            filters,
        }
    }

    fn run(mut self, items: &[Item], outputs: &[Option<Value>]) -> (Emitter, Vec<Place>) {
        if self.prices.is_some() {
            self.push(|_| Instr::ResetMeter);
        }
        for (place, item) in items.iter().enumerate() {
            self.charge(&self.stage.body, place);
            let statement = match *item {
                Item::Statement(statement) => statement,
                Item::Gate(texel) => {
                    let place = self.values.place(texel);
                    self.push(|out| Instr::Gate(out.operand(place)));
                    continue;
                }
            };
            if let Some(update) = self.scalars.store(statement) {
                self.push(|_| Instr::Update([update].into()));
            }
            // All lanes are active here, so a first store needs no zero beneath it.
            if let Statement::Store(variable, _) = *statement {
                self.variables[variable.index()].get_or_insert_with(|| self.values.out.fresh());
            }
            self.zero_new_variables(statement);
            self.statement(statement);
        }
        let places: Vec<_> = outputs.iter().map(|value| value.map_or(ZERO, |value| self.values.fetch(value))).collect();
        let mut out = self.values.out;
        out.label();
        out.allocator.tick();
        // A fragment stage leaves its inputs as they were, for the next layer of a stack.
        let inputs = self.inputs.values().filter(|_| self.stage.kind == StageKind::Fragment);
        places.iter().chain(inputs).for_each(|&place| _ = out.operand(place));
        (out, places)
    }

    /// A variable gets its register outside any loop, just before the first statement that mentions it.
    fn zero_new_variables(&mut self, statement: &Statement) {
        let stage = self.stage;
        walk(slice::from_ref(statement), &mut |statement| {
            let variable = match *statement {
                Statement::Store(variable, _) => variable,
                Statement::Let(value) if let Inst::Load(variable) = *stage.inst(value) => variable,
                _ => return,
            };
            if self.scalars.of_variables[variable.index()].is_some() {
                return;
            }
            self.variables[variable.index()].get_or_insert_with(|| {
                self.values.out.load(ZERO);
                self.values.out.spill()
            });
        });
    }

    fn block(&mut self, block: &Block) {
        // Changing scalars come first, so that they cut no chain in two. No load of theirs comes after a store.
        let values = block.iter().filter_map(|statement| match *statement {
            Statement::Let(value) if self.is_only_an_index(value) => None,
            Statement::Let(value) => self.scalars.update(value),
            _ => None,
        });
        let updates: Box<[_]> =
            values.chain(block.iter().filter_map(|statement| self.scalars.store(statement))).collect();
        if !updates.is_empty() {
            self.push(|_| Instr::Update(updates));
        }
        for (place, statement) in block.iter().enumerate() {
            self.charge(block, place);
            self.statement(statement);
        }
        self.values.settle();
    }

    fn is_only_an_index(&self, value: Value) -> bool {
        matches!(self.stage.inst(value), Inst::Binary(BinaryOp::IntAdd, ..)) && !self.values.is_needed(value)
    }

    /// If a run of statements that the same lanes execute starts at this place, charges them for all of it.
    fn charge(&mut self, block: &[Statement], place: usize) {
        let ends_run = |statement: &Statement| {
            matches!(statement, Statement::If { .. } | Statement::Loop { .. } | Statement::Break | Statement::Discard)
        };
        if let Some(prices) = self.prices
            && block[..place].last().is_none_or(ends_run)
        {
            let run = block[place..].iter().take_while(|statement| !ends_run(statement));
            let work = run.map(|statement| prices.of(statement)).sum();
            self.push(|_| Instr::Charge(work));
        }
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let(value) => self.define(*value),
            Statement::Store(..) if self.scalars.store(statement).is_some() => {}
            Statement::Store(variable, value) => {
                self.values.accumulate(*value);
                let saved = self.recall_borrowers(*variable);
                self.values.out.step(Op::Assign, self.variables[variable.index()], saved);
            }
            Statement::StoreElement(array, index, value) => {
                let elements = self.arrays[array.index()].clone();
                let [index, value] = [index, value].map(|value| self.values.fetch(*value));
                self.push(|out| Instr::StoreElement { elements, index: out.operand(index), value: out.operand(value) });
            }
            Statement::If { condition, then, otherwise }
                if matches!((&then[..], &otherwise[..]), ([Statement::Break], []) | ([], [Statement::Break]))
                    && self.scalars.of_values[condition.index()].is_none() =>
            {
                let breaks_if_true = self.values.accumulate_either(*condition) != otherwise.is_empty();
                self.values.out.step(if breaks_if_true { Op::BreakIf } else { Op::BreakUnless }, None, None);
                self.values.out.label();
            }
            Statement::If { condition, then, otherwise } => {
                let uniform = self.test(*condition);
                self.prepare_to_enter(statement);
                match uniform {
                    Some(scalar) => self.uniform_branch(scalar, then, otherwise),
                    None => self.divergent_branch(then, otherwise),
                }
            }
            Statement::Loop { body, location } => {
                self.prepare_to_enter(statement);
                self.repeat(body, location);
            }
            Statement::Break => _ = self.push(|_| Instr::Break),
            Statement::Discard => _ = self.push(|_| Instr::Discard),
            Statement::Mark(mark) => {
                let places: Vec<_> = mark.values.iter().map(|&value| self.values.fetch(value)).collect();
                let mark = Arc::new((**mark).clone());
                self.push(|out| Instr::Mark(mark, places.iter().map(|&place| out.operand(place)).collect()));
            }
        }
    }

    fn push(&mut self, make: impl FnOnce(&mut Emitter) -> Instr) -> usize {
        self.values.out.push(make)
    }

    /// Moves the loads of a variable that are still needed to a new register, which the caller must fill.
    fn recall_borrowers(&mut self, variable: Variable) -> Option<Place> {
        let mut copy = None;
        for value in self.borrowers[variable.index()].drain(..) {
            if self.values.is_needed(value) {
                let place = *copy.get_or_insert_with(|| self.values.out.fresh());
                self.values.set_place(value, place);
            }
        }
        copy
    }

    /// Gives every value that outlives a branch or loop a place that nothing in there changes.
    fn prepare_to_enter(&mut self, statement: &Statement) {
        self.values.settle();
        walk(slice::from_ref(statement), &mut |statement| {
            if let Statement::Store(variable, _) = *statement
                && let Some(copy) = self.recall_borrowers(variable)
            {
                self.values.out.load(self.variables[variable.index()].unwrap_or(ZERO));
                self.values.out.store(copy);
            }
        });
    }

    /// Gives the scalar of a uniform condition, and tests any other.
    fn test(&mut self, condition: Value) -> Option<usize> {
        if let Some(Place::Scalar(scalar)) = self.values.place(condition) {
            return Some(scalar as usize);
        }
        self.values.accumulate(condition);
        self.values.out.step(Op::Test, None, None);
        None
    }

    fn uniform_branch(&mut self, scalar: usize, then: &Block, otherwise: &Block) {
        let mut jump = self.push(|_| Instr::JumpUnless { scalar, target: 0 });
        self.block(then);
        if !otherwise.is_empty() {
            let past_otherwise = self.push(|_| Instr::Jump(0));
            self.values.out.land(std::mem::replace(&mut jump, past_otherwise));
            self.block(otherwise);
        }
        self.values.out.land(jump);
    }

    fn divergent_branch(&mut self, then: &Block, otherwise: &Block) {
        let mut jump = self.push(|_| Instr::If { skip: 0 });
        self.block(then);
        if !otherwise.is_empty() {
            self.values.out.land(jump);
            jump = self.push(|_| Instr::Else { skip: 0 });
            self.block(otherwise);
        }
        self.values.out.land(jump);
        self.push(|_| Instr::EndIf);
    }

    fn repeat(&mut self, body: &Block, location: &Option<Location>) {
        self.push(|_| Instr::Loop);
        self.values.out.allocator.enter_loop();
        let cost = self.stage.iteration_cost(body);
        let head = self.push(|_| Instr::Iterate { exit: 0, cost, location: location.clone().map(Box::new) });
        self.block(body);
        self.push(|_| Instr::Jump(head));
        self.values.out.allocator.leave_loop();
        self.values.out.land(head);
    }

    fn define(&mut self, value: Value) {
        if self.values.place(value).is_some() || !self.values.is_needed(value) || self.values.define(value) {
            return;
        }
        let place = match self.stage.inst(value) {
            Inst::Input(input) => self.inputs[input],
            Inst::Load(variable) => {
                self.borrowers[variable.index()].push(value);
                self.variables[variable.index()].unwrap_or(ZERO)
            }
            Inst::Sample(_) => return self.samples(value),
            Inst::UniformAt(id, index) => return self.uniforms_at(value, *id, *index),
            inst => self.instruction(inst),
        };
        self.values.set_place(value, place);
    }
}
