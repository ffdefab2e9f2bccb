//! The language server of litlab.
//!
//! `server` reads the messages and keeps the open texts in a `workspace`. After each change, `checker` runs
//! `litlab check` on a thread of its own and publishes the result. Each of the `features` answers one kind of request
//! from a fresh analysis: `program` is the checked code around the cursor, and `cursor` reads the text just before it,
//! which need not parse.

mod checker;
mod cursor;
mod features;
mod item;
mod program;
mod protocol;
mod server;
mod vocabulary;
mod workspace;

use litlab::{CompileOptions, Error};
use lsp_server::Connection;

/// The compiler's nesting limits count on a deep stack.
const STACK_SIZE: usize = 64 << 20;

/// Serves one editor over standard input and output, until it says `exit`.
pub fn serve_stdio(options: CompileOptions) -> Result<(), Error> {
    let (connection, streams) = Connection::stdio();
    serve(connection, options)?;
    streams.join().map_err(failure)
}

/// Serves the editor at the other end of a connection.
pub fn serve(connection: Connection, options: CompileOptions) -> Result<(), Error> {
    spawn(move || server::run(&connection, options))?.join().map_err(|_| failure("it panicked"))?
}

fn spawn<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<std::thread::JoinHandle<T>, Error> {
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(job).map_err(failure)
}

/// A fault of litlab's own costs one answer, not the server.
fn survive<T>(job: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(job)).ok()
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::usage(format!("the language server stopped: {cause}"))
}
