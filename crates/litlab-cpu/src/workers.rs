//! The engine's threads, and the memory that each keeps for itself.

use std::sync::{Mutex, PoisonError};

use litlab_frame::{EngineError, NanOutputs};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::geometry::Vertices;
use crate::raster::{Brush, combine_nans};
use crate::shader::Machine;
use crate::simd::Level;

#[derive(Default)]
pub struct Worker {
    pub machine: Machine,
    pub vertices: Vertices,
    pub brush: Brush,
}

pub struct Workers {
    pub level: Level,
    pub pool: ThreadPool,
    memories: Vec<Mutex<Box<Worker>>>,
}

impl Workers {
    pub fn new(threads: usize, level: Level) -> Result<Self, EngineError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).thread_name(|index| format!("litlab-cpu-{index}"));
        let pool =
            pool.build().map_err(|error| EngineError::Device(format!("cannot start {threads} threads: {error}")))?;
        let memories = (0..pool.current_num_threads()).map(|_| Mutex::default()).collect();
        Ok(Self { level, pool, memories })
    }

    /// What all threads have written since the last call.
    pub fn take_nans(&mut self) -> Option<NanOutputs> {
        let workers = self.memories.iter_mut().map(|memory| memory.get_mut().unwrap_or_else(PoisonError::into_inner));
        workers.map(|worker| worker.brush.nans.take()).fold(None, combine_nans)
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
        self.pool.scope(|scope| {
            self.memories[1..].iter().for_each(|memory| scope.spawn(|_| drain(memory)));
            drain(&self.memories[0]);
        });
    }
}
