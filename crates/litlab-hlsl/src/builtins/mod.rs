//! The functions and methods that the language provides. Each is declared by signatures in text, which serve both the
//! checker and a reader.

mod intrinsics;
mod methods;
mod signature;

pub(crate) use intrinsics::Domain;
pub use intrinsics::Intrinsic;
pub use methods::Method;
pub(crate) use methods::size_count;
pub(crate) use signature::{Parameter, Signature, Word};
