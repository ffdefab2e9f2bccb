//! The values of variables along the paths of a run. A branch costs what it writes, not what is in scope.

use litlab_hlsl::VariableId;
use rustc_hash::FxHashMap;

use crate::flow::fact::Value;

#[derive(Clone, Default)]
struct Slot {
    value: Option<Value>,
    /// How many paths were open when it was last saved.
    saved_at: usize,
}

#[derive(Default)]
pub struct Variables {
    slots: FxHashMap<VariableId, Slot>,
    /// Of those with a value.
    count: usize,
    /// How many paths are open, one inside the other.
    depth: usize,
    /// What the open paths have overwritten, each variable once for each path.
    saved: Vec<(VariableId, Slot)>,
    /// Those that have come to have a value in the open calls.
    born: Vec<VariableId>,
}

/// Paths that start from the same values.
pub struct Fork {
    /// Where they start in [`Variables::saved`].
    start: usize,
    paths: usize,
    /// Each with the number of the path that has ended with it.
    written: Vec<(VariableId, usize, Value)>,
}

impl Fork {
    pub fn written(&self) -> impl Iterator<Item = VariableId> {
        self.written.iter().map(|&(id, ..)| id)
    }
}

impl Variables {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn get(&self, id: VariableId) -> Option<&Value> {
        self.slots.get(&id)?.value.as_ref()
    }

    pub fn get_mut(&mut self, id: VariableId) -> Option<&mut Value> {
        self.for_writing(id).as_mut()
    }

    pub fn set(&mut self, id: VariableId, value: Value) {
        if self.for_writing(id).replace(value).is_none() {
            self.count += 1;
            self.born.push(id);
        }
    }

    fn for_writing(&mut self, id: VariableId) -> &mut Option<Value> {
        let slot = self.slots.entry(id).or_default();
        if slot.saved_at != self.depth {
            self.saved.push((id, slot.clone()));
            slot.saved_at = self.depth;
        }
        &mut slot.value
    }

    /// For [`Self::leave`], at the start of a call.
    pub fn frame(&self) -> usize {
        self.born.len()
    }

    pub fn leave(&mut self, frame: usize, is_own: impl Fn(VariableId) -> bool) {
        while self.born.len() > frame {
            if let Some(id) = self.born.pop().filter(|&id| is_own(id)) {
                self.count -= usize::from(self.for_writing(id).take().is_some());
            }
        }
    }

    pub fn fork(&self) -> Fork {
        Fork { start: self.saved.len(), paths: 0, written: Vec::new() }
    }

    pub fn start_path(&mut self) {
        self.depth += 1;
    }

    /// Notes what the path has written, and undoes that.
    pub fn end_path(&mut self, fork: &mut Fork) {
        for (id, before) in self.saved.drain(fork.start..) {
            self.count += usize::from(before.value.is_some());
            if let Some(Slot { value: Some(value), .. }) = self.slots.insert(id, before) {
                self.count -= 1;
                fork.written.push((id, fork.paths, value));
            }
        }
        (self.depth, fork.paths) = (self.depth - 1, fork.paths + 1);
    }

    /// Gives each variable what holds whichever path was taken.
    pub fn join(&mut self, Fork { paths, mut written, .. }: Fork) {
        written.sort_unstable_by_key(|&(id, path, _)| (id, path));
        for of_one in written.chunk_by(|a, b| a.0 == b.0) {
            let (id, mut rest) = (of_one[0].0, of_one.iter().peekable());
            let mut joined: Option<Value> = None;
            for path in 0..paths {
                if let Some(value) = rest.next_if(|it| it.1 == path).map(|it| &it.2).or_else(|| self.get(id)) {
                    joined = Some(joined.map_or_else(|| value.clone(), |joined| joined.join(value)));
                }
            }
            joined.into_iter().for_each(|value| self.set(id, value));
        }
    }
}
