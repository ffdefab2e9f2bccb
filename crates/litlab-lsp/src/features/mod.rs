//! The answers to requests. Each is `None` where there is nothing to say.

mod completion;
mod navigation;
mod quick_fix;
mod signature;
mod symbols;

pub use self::completion::completion;
pub use self::navigation::{definition, hover};
pub use self::quick_fix::quick_fixes;
pub use self::signature::signature_help;
pub use self::symbols::symbols;
