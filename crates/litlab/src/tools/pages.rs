//! The explanation of each diagnostic code.

pub use litlab_lint::{Page, pages as all, reference};

use crate::{Error, ErrorKind};

/// The error suggests the nearest code.
pub fn find(code: &str) -> Result<&'static Page, Error> {
    litlab_lint::find_page(code).map_err(|error| Error::new(ErrorKind::Usage, vec![error]))
}
