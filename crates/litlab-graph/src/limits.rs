//! The sizes past which a graph is refused.

use litlab_source::{Code, Diagnostic};

/// Sub graphs inside sub graphs.
pub const MAX_SUB_GRAPH_DEPTH: usize = 32;
/// Nodes that are wired to an output, counting those of a sub graph each time that it is used.
pub const MAX_EXPANDED_NODES: usize = 50_000;
/// The files of all its sub graphs together.
pub const MAX_SUB_GRAPH_BYTES: usize = 64 << 20;
/// The code that its nodes become.
pub const MAX_GRAPH_CODE_BYTES: usize = 8 << 20;
/// A name that is written into the shader.
pub const MAX_GRAPH_NAME_BYTES: usize = 256;

/// Refuses an `$amount` of `$what` that is above `$limit`, naming the limit.
macro_rules! check {
    ($amount:expr, $what:expr, $limit:ident) => {
        $crate::limits::check_named($amount, $what, $crate::limits::$limit, stringify!($limit))
    };
}
pub(crate) use check;

pub fn check_named(amount: usize, what: &str, limit: usize, name: &str) -> crate::Result<()> {
    if amount <= limit {
        return Ok(());
    }
    Err(Diagnostic::error(Code::Limit, format!("there are more than {limit} {what} ({name})")).into())
}
