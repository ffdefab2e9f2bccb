//! The files of the operating system.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::{EntryKind, Files, Metadata, Staged};

/// The files of the operating system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let found = fs::metadata(path)?;
        let age =
            |time: std::time::SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_else(|early| early.duration());
        Ok(Metadata {
            kind: kind_of(found.file_type()),
            length: found.len(),
            revision: found.modified().map_or(0, |time| age(time).as_nanos()),
            is_read_only: found.permissions().readonly(),
        })
    }

    fn read_start(&self, path: &Path, length: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(usize::try_from(length).unwrap_or(usize::MAX))?;
        File::open(path)?.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let entries = fs::read_dir(or_current(folder))?.flatten();
        Ok(entries.filter_map(|entry| Some((entry.file_name(), kind_of(entry.file_type().ok()?)))).collect())
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let absolute = std::path::absolute(or_current(path)).unwrap_or_else(|_| path.to_owned());
        let in_real_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
        absolute.canonicalize().ok().or_else(in_real_folder).unwrap_or(absolute)
    }

    /// It follows a link. The file keeps its permissions, and its owner where the system allows that.
    fn stage(&self, path: &Path, contents: &[u8]) -> io::Result<Staged<'_>> {
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = or_current(path.parent().unwrap_or(Path::new("")));
        // Opened by hand, since a temporary file would otherwise be private to its owner.
        let create = |temporary: &Path| File::create_new(temporary);
        let (mut file, temporary) = tempfile::Builder::new().prefix(".litlab-").make_in(folder, create)?.into_parts();
        file.write_all(contents)?;
        let mut keeps_owner = true;
        if let Some(existing) = existing {
            keeps_owner = give_owner(&file, &existing);
            file.set_permissions(existing.permissions())?;
            // A full disk may show only now, and the old contents must outlive that.
            file.sync_data()?;
        }
        Ok(Staged { commit: Box::new(move || temporary.persist(path).map_err(|failure| failure.error)), keeps_owner })
    }
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn kind_of(found: fs::FileType) -> EntryKind {
    if found.is_file() {
        EntryKind::File
    } else if found.is_dir() {
        EntryKind::Folder
    } else if found.is_symlink() {
        EntryKind::Link
    } else {
        EntryKind::Special
    }
}

/// Returns whether the file has that owner now. A user may not be in the group, or the disk may have no owners.
#[cfg(unix)]
fn give_owner(file: &File, like: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(like.gid()));
    let _ = fchown(file, Some(like.uid()), None);
    file.metadata().is_ok_and(|now| now.uid() == like.uid())
}

/// A new file takes its rights from its folder.
#[cfg(not(unix))]
fn give_owner(_: &File, _: &fs::Metadata) -> bool {
    true
}
