//! Writing files so that a reader sees the old contents or the new, never a part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// Replaces a file in one step, following a symbolic link. It keeps its permissions, and its owner where the system
/// allows that. A failure leaves it as it was.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<(), Error> {
    Staged::new(path, contents).and_then(Staged::commit).map_err(|cause| Error::io("write", path, &cause))
}

/// Fails if the output is one of the inputs, under any of its names.
pub fn refuse_overwriting(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == existing)) {
        return Err(Error::usage(format!("`{}` is one of the inputs; choose another output", output.display())));
    }
    Ok(())
}

/// A file's new contents, ready beside it.
pub(crate) struct Staged {
    temporary: TempPath,
    path: PathBuf,
    pub keeps_owner: bool,
}

impl Staged {
    pub fn new(path: &Path, contents: &[u8]) -> io::Result<Self> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened by hand, since a temporary file would otherwise be private to its owner.
        let create = |temporary: &Path| fs::File::create_new(temporary);
        let (mut file, temporary) = tempfile::Builder::new().prefix(".litlab-").make_in(folder, create)?.into_parts();
        file.write_all(contents)?;
        let mut keeps_owner = true;
        if let Some(existing) = existing {
            keeps_owner = give_owner(&file, &existing);
            file.set_permissions(existing.permissions())?;
            // A full disk may show only now, and the old contents must outlive that.
            file.sync_data()?;
        }
        Ok(Self { temporary, path, keeps_owner })
    }

    pub fn commit(self) -> io::Result<()> {
        self.temporary.persist(&self.path).map_err(|failure| failure.error)
    }
}

/// Returns whether the file has that owner now. A user may not be in the group, or the disk may have no owners.
#[cfg(unix)]
fn give_owner(file: &fs::File, like: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(like.gid()));
    let _ = fchown(file, Some(like.uid()), None);
    file.metadata().is_ok_and(|now| now.uid() == like.uid())
}

/// A new file takes its rights from its folder.
#[cfg(not(unix))]
fn give_owner(_: &fs::File, _: &fs::Metadata) -> bool {
    true
}
