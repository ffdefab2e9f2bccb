//! The codes of this crate's diagnostics, besides [`litlab_source::UNSUPPORTED`].

/// A variable, function, type or field that nothing declares.
pub const UNKNOWN_NAME: &str = "unknown-name";
pub const REDECLARATION: &str = "redeclaration";
/// A value of a type that cannot serve where it stands.
pub const TYPE_MISMATCH: &str = "type-mismatch";
/// Arguments that fit no overload, or several.
pub const INVALID_CALL: &str = "invalid-call";
pub const NOT_ASSIGNABLE: &str = "not-assignable";
pub const INVALID_DECLARATION: &str = "invalid-declaration";
/// A value that has to be a constant and is not, or a constant that is out of range.
pub const INVALID_CONSTANT: &str = "invalid-constant";
/// A misplaced or missing `break`, `continue` or `return`, recursion, or attributes that contradict each other.
pub const CONTROL_FLOW: &str = "control-flow";
pub const INVALID_SEMANTIC: &str = "invalid-semantic";
/// An entry point that is missing, or does what its stage cannot.
pub const ENTRY_POINT: &str = "entry-point";
/// A warning: the vertex stage outputs no position. That is in order before a geometry or tessellation stage.
pub const MISSING_POSITION: &str = "missing-position";
pub const LIMIT: &str = "limit";
