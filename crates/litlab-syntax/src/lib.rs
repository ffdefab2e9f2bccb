//! The preprocessor and the ShaderLab and HLSL parsers. All recover from errors, and none reads a file.

mod span;
mod symbol;
mod token;

pub use span::{Expansion, ExpansionId, FileId, SourceMap, Span};
pub use symbol::Symbol;
pub use token::{Punct, Token, TokenKind};
