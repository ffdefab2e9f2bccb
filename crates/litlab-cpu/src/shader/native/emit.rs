//! Writes a chain's nodes in order, and decides which of their values stay in the processor's registers.
//!
//! Each node is written once for each part of a window. When room runs out, the value that is needed last gives way.

use rustc_hash::FxHashMap;

use super::encode::{Assembler, Binary, PARTS, Source, Unary, Vector};
use super::lower::{Id, Node, QUICK_ROOTS};
use super::stretch::Stretch;

/// The first vector registers take operands from memory, one for each place that an operand can have.
const TEMPORARIES: Vector = 4;

const NEVER: Id = Id::MAX;

/// Registers of the file from `first_spare` on are free to use. Gives where the function starts.
pub fn function(out: &mut Assembler, nodes: &[Node], first_spare: u32) -> u32 {
    let mut values = vec![Value { vectors: None, home: None, next_use: NEVER }; nodes.len()];
    let mut later_uses = vec![[NEVER; 4]; nodes.len()];
    for (id, node) in nodes.iter().enumerate().rev() {
        for (later, &operand) in later_uses[id].iter_mut().zip(node.operands()) {
            *later = values[operand].next_use;
        }
        node.operands().iter().for_each(|&operand| values[operand].next_use = id);
    }
    let free = (TEMPORARIES..=out.vectors() - PARTS as Vector).step_by(PARTS).rev().collect();
    let (start, mut windows) = (out.start_function(), out.start_windows());
    let (resident, originals, free_spares, next_spare) = (Vec::new(), FxHashMap::default(), Vec::new(), first_spare);
    let mut emitter = Emitter { out, nodes, values, free, resident, originals, free_spares, first_spare, next_spare };
    let mut stretch = Stretch::new(nodes.len());
    for (id, later_uses) in later_uses.iter().enumerate() {
        if stretch.should_end(nodes, id, emitter.unsaved()) {
            emitter.save_all();
            emitter.out.end_windows(windows);
            windows = emitter.out.start_windows();
        }
        emitter.node(id, later_uses);
    }
    out.end_windows(windows);
    out.end_function();
    start
}

#[derive(Clone, Copy)]
struct Value {
    /// The first of the vector registers that hold its parts.
    vectors: Option<Vector>,
    /// The register of the file that holds it.
    home: Option<u32>,
    next_use: Id,
}

struct Emitter<'a> {
    out: &'a mut Assembler,
    nodes: &'a [Node],
    values: Vec<Value>,
    free: Vec<Vector>,
    resident: Vec<Id>,
    /// For each register of the file, the node for what it held at the start.
    originals: FxHashMap<u32, Id>,
    free_spares: Vec<u32>,
    first_spare: u32,
    next_spare: u32,
}

impl Emitter<'_> {
    fn node(&mut self, id: Id, later_uses: &[Id; 4]) {
        let node = self.nodes[id];
        match node {
            Node::Dead | Node::Scalar(_) | Node::Constant(_) => return,
            Node::Register(register) => {
                self.originals.insert(register, id);
                self.values[id].home = Some(register);
                return;
            }
            Node::Store(register, _) => self.rescue(register),
            _ => {}
        }
        for (&operand, &later) in node.operands().iter().zip(later_uses) {
            let value = self.values[operand];
            if later != NEVER && value.home.is_some() && value.vectors.is_none() && self.free.len() > 1 {
                self.bring_in(operand);
            }
        }

        let has_result = !matches!(node, Node::Store(..) | Node::StoreFlags(..));
        let mut operands = node.operands().iter().zip(later_uses);
        let dying = operands.find_map(|(&operand, &later)| self.values[operand].vectors.filter(|_| later == NEVER));
        let to = has_result.then(|| dying.unwrap_or_else(|| self.allocate()));
        match (node, to.unwrap_or(0)) {
            (Node::Root { is_inverse, operands }, to) => self.root(to, is_inverse, operands),
            (_, to) => (0..PARTS).for_each(|part| self.part(node, to + part as Vector, part)),
        }

        if let Node::Store(register, [stored]) = node {
            self.values[stored].home.get_or_insert(register);
        }
        for (&operand, &later) in node.operands().iter().zip(later_uses) {
            self.values[operand].next_use = later;
            if later == NEVER {
                self.release(operand, to);
            }
        }
        self.values[id].vectors = to;
        self.resident.extend(to.map(|_| id));
    }

    fn part(&mut self, node: Node, to: Vector, part: usize) {
        match node {
            Node::Active => self.out.load_active(to, part),
            Node::Unary(op, [x]) => {
                let x = self.anywhere(x, 0, part);
                self.out.unary(op, to, x);
            }
            Node::Binary(op, [x, y]) => {
                // Only the last operand can be read from memory, and a word is best spread once for all parts.
                let rank = |id: Id| (self.values[id].vectors.is_some(), self.values[id].home.is_none());
                let [x, y] = if op.commutes() && rank(y) > rank(x) { [y, x] } else { [x, y] };
                let first = self.in_vector(x, 1, part);
                let second = if x == y { Source::Vector(first) } else { self.anywhere(y, 2, part) };
                self.out.binary(op, to, first, second);
            }
            Node::Fused(op, [x, y, addend]) => {
                let (x, y) = (self.in_vector(x, 1, part), self.anywhere(y, 2, part));
                let sum = if x == to || y == Source::Vector(to) { 0 } else { to };
                let sum = if self.source(addend, part) == Source::Vector(to) { to } else { sum };
                self.out.load(sum, self.source(addend, part));
                self.out.fused(op, sum, x, y);
                self.out.load(to, Source::Vector(sum));
            }
            Node::Compare(test, [x, y]) => {
                let (x, y) = (self.in_vector(x, 1, part), self.anywhere(y, 2, part));
                self.out.compare(test, to, x, y);
            }
            Node::Choose(test, [x, y, then, otherwise]) => {
                let vectors = [to, 0, self.in_vector(x, 0, part), self.in_vector(otherwise, 1, part)];
                let sources = [self.anywhere(y, 2, part), self.anywhere(then, 3, part)];
                self.out.choose(test, vectors, sources);
            }
            Node::Select([condition, then, otherwise]) => {
                let vectors = [to, self.in_vector(condition, 1, part), self.in_vector(otherwise, 2, part)];
                let then = self.anywhere(then, 3, part);
                self.out.select(vectors, then);
            }
            Node::Store(register, [x]) => {
                let x = self.in_vector(x, 1, part);
                self.out.store(register, part, x);
            }
            Node::StoreFlags(flags, [x]) => {
                let x = self.in_vector(x, 1, part);
                self.out.store_flags(flags, part, x);
            }
            Node::Register(_) | Node::Scalar(_) | Node::Constant(_) | Node::Root { .. } | Node::Dead => {}
        }
    }

    /// Takes the quick root, or has the divider work out the whole window.
    fn root(&mut self, to: Vector, is_inverse: bool, [x, quick]: [Id; 2]) {
        let [least, most] = QUICK_ROOTS.map(f32::to_bits);
        self.out.load(1, Source::Constant(least.wrapping_neg()));
        for part in 0..PARTS {
            let x = self.anywhere(x, 2, part);
            self.out.binary(Binary::IntAdd, if part == 0 { 3 } else { 0 }, 1, x);
            if part > 0 {
                self.out.binary(Binary::UnsignedMax, 3, 3, Source::Vector(0));
            }
        }
        self.out.load(1, Source::Constant(most - least));
        let is_quick = self.out.jump_if_below(3, 1);
        self.out.load(1, Source::Constant(1_f32.to_bits()));
        for (part, to) in (to..).take(PARTS).enumerate() {
            let x = self.anywhere(x, 2, part);
            self.out.unary(Unary::Sqrt, to, x);
            if is_inverse {
                self.out.binary(Binary::Div, to, 1, Source::Vector(to));
            }
        }
        let end = self.out.jump_always();
        self.out.land(is_quick);
        (to..).take(PARTS).enumerate().for_each(|(part, to)| self.out.load(to, self.source(quick, part)));
        self.out.land(end);
    }

    fn source(&self, id: Id, part: usize) -> Source {
        match (self.values[id], self.nodes[id]) {
            (Value { vectors: Some(first), .. }, _) => Source::Vector(first + part as Vector),
            (_, Node::Scalar(scalar)) => Source::Scalar(scalar),
            (_, Node::Constant(bits)) => Source::Constant(bits),
            (Value { home, .. }, _) => Source::File { register: home.expect("a value that gives way is saved"), part },
        }
    }

    /// Temporary 0 does not last from one part to the next.
    fn in_vector(&mut self, id: Id, temporary: Vector, part: usize) -> Vector {
        match self.source(id, part) {
            Source::Vector(vector) => return vector,
            Source::Scalar(_) | Source::Constant(_) if part > 0 && temporary > 0 => {}
            source => self.out.load(temporary, source),
        }
        temporary
    }

    fn anywhere(&mut self, id: Id, temporary: Vector, part: usize) -> Source {
        match self.source(id, part) {
            source @ Source::File { .. } => source,
            _ => Source::Vector(self.in_vector(id, temporary, part)),
        }
    }

    /// Takes a value that is still needed out of a register of the file, before that is overwritten.
    fn rescue(&mut self, register: u32) {
        if let Some(&id) = self.originals.get(&register)
            && self.values[id].next_use != NEVER
        {
            if self.values[id].vectors.is_none() {
                self.bring_in(id);
            }
            self.values[id].home = None;
        }
    }

    /// How many values are only in the processor's registers.
    fn unsaved(&self) -> usize {
        self.resident.iter().filter(|&&id| self.values[id].home.is_none()).count()
    }

    fn save_all(&mut self) {
        while !self.resident.is_empty() {
            let first = self.evict(0);
            self.free.push(first);
        }
    }

    fn bring_in(&mut self, id: Id) {
        let first = self.allocate();
        for part in 0..PARTS {
            self.out.load(first + part as Vector, self.source(id, part));
        }
        self.values[id].vectors = Some(first);
        self.resident.push(id);
    }

    fn allocate(&mut self) -> Vector {
        if let Some(first) = self.free.pop() {
            return first;
        }
        let latest = (0..self.resident.len()).max_by_key(|&place| self.values[self.resident[place]].next_use);
        self.evict(latest.expect("what is not free is in use"))
    }

    /// Takes a place among the resident values, and gives the vectors that are then free.
    fn evict(&mut self, place: usize) -> Vector {
        let value = &mut self.values[self.resident.swap_remove(place)];
        let first = value.vectors.take().expect("a resident value has vectors");
        if value.home.is_none() {
            let spare = self.free_spares.pop().unwrap_or(self.next_spare);
            self.next_spare = self.next_spare.max(spare + 1);
            (0..PARTS).for_each(|part| self.out.store(spare, part, first + part as Vector));
            value.home = Some(spare);
        }
        first
    }

    /// Frees what a dead value held, but for the vectors that have `passed_on` to another.
    fn release(&mut self, id: Id, passed_on: Option<Vector>) {
        let Value { vectors, home, .. } = &mut self.values[id];
        self.free.extend(vectors.take().filter(|&first| Some(first) != passed_on));
        self.free_spares.extend(home.take().filter(|&home| home >= self.first_spare));
        self.resident.retain(|&resident| resident != id);
    }
}
