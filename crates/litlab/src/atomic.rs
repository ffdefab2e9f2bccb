//! Writing files so that a reader sees the old contents or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Replaces a file in one step, keeping its permissions and following a symbolic link. A failure leaves it as it was.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), Error> {
    replace(path, contents).map_err(|cause| Error::io("write", path, &cause))
}

/// Fails if the output is one of the inputs, under any of its names.
pub fn refuse_overwriting(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == existing)) {
        return Err(Error::usage(format!("`{}` is one of the inputs; choose another output", output.display())));
    }
    Ok(())
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, since a temporary file would otherwise be private to its owner.
    let create = |temporary: &Path| fs::File::create_new(temporary);
    let mut file = tempfile::Builder::new().prefix(".litlab-").make_in(folder, create)?;
    file.as_file_mut().write_all(contents)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
        // A full disk may show only now, and the old contents must outlive that.
        file.as_file().sync_data()?;
    }
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}
