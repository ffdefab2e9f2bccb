//! Shares work among the threads of the caller's rayon pool, each with memory of its own.

use std::sync::{Mutex, PoisonError};

use litlab_frame::{EngineError, NanOutputs};

use crate::count::StageCount;
use crate::failure::FirstFailure;
use crate::generate::Scratch;
use crate::geometry::Vertices;
use crate::raster::{Brush, combine_nans};
use crate::shader::Machine;
use crate::simd::Level;

/// The engine leaves the rest of a larger pool idle.
pub const MAX_THREADS: usize = 1024;

pub fn thread_count() -> usize {
    rayon::current_num_threads().min(MAX_THREADS)
}

#[derive(Default)]
pub struct Worker {
    pub machine: Machine,
    pub vertices: Vertices,
    pub brush: Brush,
    pub scratch: Scratch,
}

pub struct Workers {
    pub level: Level,
    memories: Vec<Mutex<Box<Worker>>>,
}

impl Workers {
    pub fn new(level: Level) -> Self {
        Self { level, memories: vec![Mutex::default()] }
    }

    /// Keeps one memory for each thread of the current pool.
    pub fn fit_pool(&mut self) {
        self.memories.resize_with(thread_count(), Mutex::default);
    }

    /// What all threads have written since the last call.
    pub fn take_nans(&mut self) -> Option<NanOutputs> {
        self.each().map(|worker| worker.brush.palette.nans.take()).fold(None, combine_nans)
    }

    /// What all threads have counted since the last call, as draws' numbers with a share of their fragments.
    pub fn take_fragments(&mut self) -> impl Iterator<Item = (usize, StageCount)> {
        self.each().flat_map(|worker| std::mem::take(&mut worker.brush.palette.counts))
    }

    fn each(&mut self) -> impl Iterator<Item = &mut Box<Worker>> {
        self.memories.iter_mut().map(|memory| memory.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Hands the items out in order, each to the next free thread.
    pub fn for_each<T: Send>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(T, &mut Worker) + Sync) {
        let items = Mutex::new(items);
        let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |memory: &Mutex<Box<Worker>>| {
            let mut worker = memory.lock().unwrap_or_else(PoisonError::into_inner);
            while let Some(item) = next() {
                work(item, &mut worker);
            }
        };
        rayon::scope(|scope| {
            self.memories[1..].iter().for_each(|memory| scope.spawn(|_| drain(memory)));
            drain(&self.memories[0]);
        });
    }

    /// The same, up to the first item that fails.
    pub fn try_for_each<T: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Worker) -> Result<(), EngineError> + Sync,
    ) -> Result<(), EngineError> {
        let failure = FirstFailure::default();
        self.for_each(items.enumerate(), |(order, item), worker| failure.attempt(order, || work(item, worker)));
        failure.into_result()
    }
}
