//! A shader as an editor has it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_compiler::Shader;
use litlab_files::{Disk, Memory};
use litlab_source::Diagnostic;

use super::Coverage;
use super::shader::check_shader;
use crate::folders::Folders;
use crate::project::Project;
use crate::{CompileOptions, Error, Workers};

/// One shader in its project, with unsaved texts in place of the files. It is a snapshot: open another after an edit.
pub struct Draft {
    project: Project,
    shader: Arc<Shader>,
}

impl Draft {
    /// Reads the nearest `litlab.toml`, and the shader's ShaderLab. An unsaved text needs no file on the disk.
    pub fn open<'a>(
        path: &Path,
        unsaved: impl IntoIterator<Item = (&'a Path, &'a str)>,
        options: &CompileOptions,
    ) -> Result<Self, Error> {
        let files = Memory::over(Arc::new(Disk));
        unsaved.into_iter().for_each(|(path, text)| files.insert(path, text));
        let project = Project::around(path, options, Folders::new(Arc::new(files)))?;
        let shader = Workers::start(Some(1))?.run(|| project.load(path));
        Ok(Self { shader: shader.map_err(|cause| Error::io("read", path, &cause))?, project })
    }

    /// Its properties and passes.
    pub fn shader(&self) -> &Arc<Shader> {
        &self.shader
    }

    /// What `check` would report, in the shader and in its includes.
    pub fn check(&self, coverage: Coverage) -> Result<Vec<Diagnostic>, Error> {
        Ok(Workers::start(None)?
            .run(|| check_shader(&self.project, &self.shader, coverage, &Default::default()).diagnostics))
    }

    /// The files that have been asked for so far, found or not. After [`Self::check`], the includes are among them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.project.files()
    }
}
