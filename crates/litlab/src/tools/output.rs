//! Writing results.

use std::path::Path;

use litlab_files::Files;

use crate::Error;

/// Replaces a file in one step, following a symbolic link. It keeps its permissions, and its owner where the system
/// allows that. A failure leaves it as it was.
pub fn write_file(files: &dyn Files, path: &Path, contents: &[u8]) -> Result<(), Error> {
    files.write(path, contents).map_err(|cause| Error::io("write", path, &cause))
}

/// Fails if the output is one of the inputs, under any of its names.
pub fn refuse_overwriting(
    files: &dyn Files,
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Error> {
    let real = files.real_path(output);
    if files.exists(output) && inputs.into_iter().any(|input| files.real_path(input.as_ref()) == real) {
        return Err(Error::usage(format!("`{}` is one of the inputs; choose another output", output.display())));
    }
    Ok(())
}
