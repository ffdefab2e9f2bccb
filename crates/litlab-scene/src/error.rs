//! The diagnostics that this crate gives.

use std::panic::{AssertUnwindSafe, catch_unwind};

use litlab_source::{Code, Diagnostic, nearest};

pub type Result<T> = std::result::Result<T, Diagnostic>;

pub fn invalid_asset(reason: impl ToString) -> Diagnostic {
    Diagnostic::error(Code::InvalidAsset, reason.to_string())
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
