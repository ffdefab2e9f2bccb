//! The threads that compile shaders.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Error;

/// The compiler's nesting limits count on a deep stack, which a caller's own thread may not have.
const STACK_SIZE: usize = 64 << 20;

/// `None` is a thread for each processor.
pub(crate) fn pool(threads: Option<usize>) -> Result<ThreadPool, Error> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_SIZE);
    builder.build().map_err(|cause| Error::usage(format!("cannot start threads: {cause}")))
}
