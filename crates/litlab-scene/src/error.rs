//! The diagnostics that this crate gives.

use std::panic::{AssertUnwindSafe, catch_unwind};

use litlab_source::{Diagnostic, nearest};

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// The codes of this crate's diagnostics, besides [`litlab_source::UNSUPPORTED`].
pub mod code {
    /// A scene file is not TOML.
    pub const SCENE_SYNTAX: &str = "scene-syntax";
    pub const UNKNOWN_KEY: &str = "unknown-key";
    /// A key's value has the wrong type or range, or conflicts with another key.
    pub const INVALID_VALUE: &str = "invalid-value";
    /// No object, light or camera has that name.
    pub const UNKNOWN_OBJECT: &str = "unknown-object";
    pub const MISSING_FILE: &str = "missing-file";
    /// It exists, but is not a regular file or may not be read.
    pub const UNREADABLE_FILE: &str = "unreadable-file";
    /// A picture, a model or one of Unity's files is damaged, is a Git LFS pointer, or does not fit its import settings.
    pub const INVALID_ASSET: &str = "invalid-asset";
    pub const LIMIT: &str = "limit";
}

pub fn invalid_asset(reason: impl ToString) -> Diagnostic {
    Diagnostic::error(code::INVALID_ASSET, reason.to_string())
}

/// Adds the nearest of the `known` names, or else lists the first few.
pub(crate) fn suggest<'a>(error: Diagnostic, name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    if let Some(nearest) = nearest(name, known.iter().copied()) {
        return error.with_help(format!("Did you mean `{nearest}`?"));
    }
    let listed: Vec<String> = known.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
    let more = if known.len() > MOST_LISTED { " and more" } else { "" };
    if listed.is_empty() { error } else { error.with_help(format!("The choices are {}{more}.", listed.join(", "))) }
}

/// Runs another crate's decoder, which damaged input may drive into a panic.
pub(crate) fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(decode)).unwrap_or_else(|_| Err(invalid_asset("the file is damaged")))
}
