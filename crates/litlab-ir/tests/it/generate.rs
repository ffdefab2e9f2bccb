//! Naive fragment stages with nested branches, loops and arrays, from a list of choices.

use litlab_ir::{Array, BinaryOp, Block, Builder, Input, Output, Stage, StageKind, Type, UnaryOp, Value, Variable};

use crate::text::mark;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    None,
    OnAssignments,
}

struct Generator<'a> {
    b: Builder,
    choices: std::slice::Iter<'a, u8>,
    marks: Marks,
    floats: [Variable; 4],
    flag: Variable,
    array: Array,
    counters: Vec<Variable>,
}

pub fn fragment(choices: &[u8], marks: Marks) -> Stage {
    let mut b = Builder::new(StageKind::Fragment);
    let floats = [(); 4].map(|()| b.variable(Type::Float));
    let (flag, array) = (b.variable(Type::Bool), b.array(Type::Float, 3));
    let mut generator = Generator { b, choices: choices.iter(), marks, floats, flag, array, counters: Vec::new() };
    while generator.choices.len() > 0 {
        generator.statement(3);
    }
    for (variable, channel) in floats.into_iter().zip(0..) {
        let value = generator.b.load(variable);
        generator.b.output(Output::Color(channel), value);
    }
    generator.b.finish()
}

/// The head of a counted loop's body. Returns the iteration's number.
pub fn count_to(b: &mut Builder, counter: Variable, end: i32) -> Value {
    let (index, end, one) = (b.load(counter), b.int(end), b.int(1));
    let goes_on = b.binary(BinaryOp::SignedLess, index, end);
    b.begin_block();
    b.break_loop();
    let exit = b.end_block();
    b.branch(goes_on, Vec::new(), exit);
    let next = b.binary(BinaryOp::IntAdd, index, one);
    b.store(counter, next);
    index
}

impl Generator<'_> {
    fn choose(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % count)
    }

    fn block(&mut self, depth: u32) -> Block {
        self.b.begin_block();
        (0..self.choose(4)).for_each(|_| self.statement(depth - 1));
        self.b.end_block()
    }

    fn statement(&mut self, depth: u32) {
        match self.choose(12) {
            4..=6 if depth > 0 => {
                let (condition, then, otherwise) = (self.condition(), self.block(depth), self.block(depth));
                self.b.branch(condition, then, otherwise);
            }
            7 if depth > 0 => {
                let (counter, zero, end) = (self.b.variable(Type::Int), self.b.int(0), self.choose(4));
                self.b.store(counter, zero);
                self.counters.push(counter);
                self.b.begin_block();
                count_to(&mut self.b, counter, end as i32);
                (0..3).for_each(|_| self.statement(depth - 1));
                let body = self.b.end_block();
                self.counters.pop();
                self.b.repeat(body, None);
            }
            8 if !self.counters.is_empty() => self.b.break_loop(),
            9 => {
                let (index, value) = (self.index(), self.float(1));
                self.b.store_element(self.array, index, value);
            }
            10 => {
                let value = self.condition();
                self.b.store(self.flag, value);
            }
            11 if depth == 1 && self.counters.is_empty() => self.b.discard(),
            choice => self.assign(choice % 4),
        }
    }

    fn assign(&mut self, which: usize) {
        // Kept finite, since linking is allowed to fold infinity times zero.
        let (value, low, high) = (self.float(2), self.b.float(-99.0), self.b.float(99.0));
        let value = self.b.binary(BinaryOp::Max, value, low);
        let value = self.b.binary(BinaryOp::Min, value, high);
        self.b.store(self.floats[which], value);
        if self.marks == Marks::OnAssignments {
            mark(&mut self.b, &format!("v{which}"), vec![value]);
        }
    }

    fn index(&mut self) -> Value {
        match (self.choose(8), self.counters.last().copied()) {
            (0, _) => {
                let value = self.float(0);
                self.b.unary(UnaryOp::FloatToSigned, value)
            }
            (1..=3, Some(counter)) => self.b.load(counter),
            (choice, _) => self.b.int(choice as i32 % 4),
        }
    }

    fn condition(&mut self) -> Value {
        let (flag, a, b) = (self.b.load(self.flag), self.float(1), self.float(0));
        let op = [BinaryOp::Less, BinaryOp::NotEqual][self.choose(2)];
        let comparison = self.b.binary(op, a, b);
        match self.choose(5) {
            0 => self.b.unary(UnaryOp::Not, flag),
            1 => self.b.binary(BinaryOp::Xor, flag, comparison),
            _ => comparison,
        }
    }

    fn float(&mut self, depth: u32) -> Value {
        let which = self.choose(4);
        match self.choose(if depth == 0 { 3 } else { 9 }) {
            0 => self.b.load(self.floats[which]),
            1 => self.b.input(Input::FragCoord(which as u8)),
            2 => self.b.float([0.0, 1.0, -1.0, 2.0][which]),
            3 => {
                let index = self.index();
                self.b.load_element(self.array, index)
            }
            4 => {
                let (flag, a, b) = (self.b.load(self.flag), self.float(0), self.float(0));
                self.b.select(flag, a, b)
            }
            _ => {
                let (a, b) = (self.float(depth - 1), self.float(depth - 1));
                self.b.binary([BinaryOp::Add, BinaryOp::Sub, BinaryOp::Mul, BinaryOp::Max][which], a, b)
            }
        }
    }
}
