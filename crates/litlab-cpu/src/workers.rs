//! The engine's threads, and the memory that each keeps for itself.

use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use litlab_frame::EngineError;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::geometry::Scratch;
use crate::raster::Batch;
use crate::shader::Machine;

#[derive(Default)]
pub struct Worker {
    pub machine: Machine,
    pub scratch: Scratch,
    pub batch: Batch,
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
