//! Linear-scan register allocation.
//!
//! A stage is emitted twice. The first run only records when each virtual register is touched; the second, which
//! makes the same calls, is told the real registers.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Virtual(pub u32);

#[derive(Default)]
pub struct Allocator {
    clock: u32,
    lifetimes: Vec<Option<Lifetime>>,
    loops: Vec<Range<u32>>,
    open_loops: Vec<usize>,
    /// Empty in the first run.
    assigned: Vec<u32>,
    /// So is this: when each virtual register is last needed.
    ends: Vec<u32>,
    count: u32,
}

struct Lifetime {
    first: u32,
    last: u32,
    /// A loop that reads the value from outside, and so needs it until its end.
    held_by: Option<usize>,
}

impl Allocator {
    pub fn fresh(&mut self) -> Virtual {
        self.lifetimes.push(None);
        Virtual(self.lifetimes.len() as u32 - 1)
    }

    /// Starts an instruction. The virtual registers that one instruction touches never share a real one.
    pub fn tick(&mut self) {
        self.clock += 1;
    }

    pub fn touch(&mut self, register: Virtual) -> u32 {
        let index = register.0 as usize;
        let lifetime = self.lifetimes[index].get_or_insert(Lifetime { first: self.clock, last: 0, held_by: None });
        lifetime.last = self.clock;
        let entered_since = self.open_loops.iter().find(|&&id| self.loops[id].start > lifetime.first);
        lifetime.held_by = entered_since.copied().or(lifetime.held_by);
        self.assigned.get(index).copied().unwrap_or(0)
    }

    /// The real register, if it is needed after the present instruction.
    pub fn if_needed_later(&self, Virtual(index): Virtual) -> Option<u32> {
        (*self.ends.get(index as usize)? > self.clock).then(|| self.assigned[index as usize])
    }

    pub fn enter_loop(&mut self) {
        self.tick();
        self.open_loops.push(self.loops.len());
        self.loops.push(self.clock..self.clock);
    }

    pub fn leave_loop(&mut self) {
        if let Some(id) = self.open_loops.pop() {
            self.loops[id].end = self.clock;
        }
    }

    /// The number of real registers.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// Ends the first run, and gives the allocator for the second. Registers touched before the first tick keep their
    /// order.
    pub fn assign(self) -> Self {
        let end = |lifetime: &Lifetime| lifetime.held_by.map_or(0, |id| self.loops[id].end).max(lifetime.last);
        let touched =
            self.lifetimes.iter().enumerate().filter_map(|(index, lifetime)| Some((index, lifetime.as_ref()?)));
        let mut intervals: Vec<_> = touched.map(|(index, lifetime)| (lifetime.first, index, end(lifetime))).collect();
        intervals.sort_unstable();

        let ends = self.lifetimes.iter().map(|lifetime| lifetime.as_ref().map_or(0, end)).collect();
        let mut next = Self { assigned: vec![0; self.lifetimes.len()], ends, ..Self::default() };
        let (mut live, mut free) = (BinaryHeap::new(), Vec::new());
        for (first, index, last) in intervals {
            while let Some(&Reverse((_, register))) = live.peek().filter(|&&Reverse((end, _))| end < first) {
                live.pop();
                free.push(register);
            }
            let register = free.pop().unwrap_or(next.count);
            next.count = next.count.max(register + 1);
            next.assigned[index] = register;
            live.push(Reverse((last, register)));
        }
        next
    }
}
