//! The one pool of threads. The crates below run on whichever pool they are called in, and start none.

use std::num::NonZero;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// What the compiler's nesting limits count on, which a caller's own thread may not have.
pub const STACK_SIZE: usize = 64 << 20;

/// Under a memory cap, the stacks together may reserve one part in this many.
const STACK_SHARE: usize = 8;

/// The bytes of address space that `ulimit -v` leaves this process. Only Linux enforces it.
pub fn memory_cap() -> Option<usize> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    limits.split_once("Max address space")?.1.split_whitespace().next()?.parse().ok()
}

/// The threads that load, compile and draw. A copy shares them.
#[derive(Clone, Debug)]
pub struct Workers(Option<Arc<ThreadPool>>);

impl Workers {
    /// At most so many; `None` is one for each processor. WebAssembly has only the calling thread.
    pub fn start(threads: Option<usize>) -> Result<Self, Error> {
        if cfg!(target_family = "wasm") {
            return Ok(Self::ambient());
        }
        let wanted = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
        let affordable = memory_cap().map_or(wanted, |cap| cap / STACK_SHARE / STACK_SIZE);
        let builder = ThreadPoolBuilder::new().num_threads(wanted.min(affordable).max(1)).stack_size(STACK_SIZE);
        let pool = builder.build().map_err(|cause| Error::usage(format!("cannot start threads: {cause}")))?;
        Ok(Self(Some(Arc::new(pool))))
    }

    /// The calling thread, and whichever pool rayon gives it.
    pub(crate) fn ambient() -> Self {
        Self(None)
    }

    /// Runs a job on one of them, and waits for it. What the job hands to rayon goes to the others.
    pub fn run<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        let (mut job, mut outcome) = (Some(job), None);
        self.run_erased(&mut || outcome = job.take().map(|job| job()));
        outcome.expect("the job has run")
    }

    /// So that rayon's machinery is compiled once, and not for each caller.
    fn run_erased(&self, job: &mut (dyn FnMut() + Send)) {
        match &self.0 {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }
}
