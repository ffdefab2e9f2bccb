//! The threads that compile shaders.

use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// The compiler's nesting limits count on a deep stack, which a caller's own thread may not have.
const STACK_SIZE: usize = 64 << 20;

/// Under a memory cap, the stacks together may reserve one part in this many.
const STACK_SHARE: usize = 8;

/// The bytes of address space that `ulimit -v` leaves this process. Only Linux enforces it.
pub fn memory_cap() -> Option<usize> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    limits.split_once("Max address space")?.1.split_whitespace().next()?.parse().ok()
}

/// `None` is a thread for each processor.
pub(crate) fn pool(threads: Option<usize>) -> Result<ThreadPool, Error> {
    let wanted = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    let affordable = memory_cap().map_or(wanted, |cap| cap / STACK_SHARE / STACK_SIZE);
    let builder = ThreadPoolBuilder::new().num_threads(wanted.min(affordable).max(1)).stack_size(STACK_SIZE);
    builder.build().map_err(|cause| Error::usage(format!("cannot start threads: {cause}")))
}
