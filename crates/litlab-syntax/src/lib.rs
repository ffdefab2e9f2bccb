//! The preprocessor and the ShaderLab and HLSL parsers. All recover from errors, and none reads a file.

use litlab_source::Code;

mod conflict;
mod digest;
pub mod hlsl;
mod odd_characters;
pub mod preprocess;
pub mod shaderlab;
mod span;
mod symbol;
mod token;

pub use conflict::merge_conflict;
pub use digest::Digest;
pub use odd_characters::{is_odd_space, look_alike_error, look_alike_meaning, odd_space_warning};
pub use span::{Expansion, ExpansionId, FileId, SourceMap, Span};
pub use symbol::{Symbol, SymbolId, Symbols};
pub use token::{Punct, Token, TokenKind};

/// The error for input with more than `limit` of something. `name` is that of the constant.
pub fn limit_error(what: &str, name: &str, limit: usize) -> litlab_source::Diagnostic {
    litlab_source::Diagnostic::error(Code::Limit, format!("more than {limit} {what} ({name})"))
}
