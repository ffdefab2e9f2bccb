//! `litlab new`

use std::path::PathBuf;

use clap::Args;
use litlab::files::{Disk, InputKind};
use litlab::{Error, Pipeline};

use super::Status;
use crate::output;

const STARTERS: [(InputKind, &str); 2] = [
    (InputKind::Shader, include_str!("../../starter/starter.shader")),
    (InputKind::Scene, include_str!("../../starter/starter.toml")),
];
const URP_STARTERS: [(InputKind, &str); 2] = [
    (InputKind::Shader, include_str!("../../starter/urp.shader")),
    (InputKind::Scene, include_str!("../../starter/urp.toml")),
];

/// Write a starter shader, and a scene that shows it
#[derive(Args)]
#[command(after_help = "Example:\n  litlab new toon\n  litlab new toon --pipeline urp\n  litlab render toon.toml")]
pub struct New {
    /// Writes NAME.shader and NAME.toml; the name may start with folders
    #[arg(default_value = "starter")]
    name: PathBuf,
    /// The render pipeline that they are written for [default: the project's, else builtin]
    #[arg(long, value_name = "builtin|urp")]
    pipeline: Option<Pipeline>,
}

impl New {
    pub fn run(&self) -> Result<Status, Error> {
        let base = self.base();
        let fits_in_quotes = |name: &&str| !name.contains(|c: char| c == '"' || c == '\\' || c.is_control());
        let name = base.file_name().and_then(|name| name.to_str()).filter(fits_in_quotes);
        let name = name.ok_or_else(|| Error::usage(format!("`{}` cannot name a shader", base.display())))?;
        let pipeline = self.pipeline.or_else(|| litlab::tools::project_pipeline(&Disk, &base));
        let starters = if pipeline == Some(Pipeline::Urp) { URP_STARTERS } else { STARTERS };
        let files =
            starters.map(|(kind, text)| (base.with_added_extension(kind.extension()), text.replace("NAME", name)));
        let (scene, _) = &files[1];
        // Some disks take `LitLab.toml` for the same file.
        if name.eq_ignore_ascii_case("litlab") || !litlab::testing::is_input(scene) {
            return Err(Error::usage(format!("`{}` is the name of a settings file; choose another", scene.display())));
        }
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            return Err(Error::usage(format!("`{}` already exists; choose another name", taken.display())));
        }
        if let Some(folder) = base.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, &cause))?;
        }
        for (path, text) in &files {
            litlab::tools::write_file(&Disk, path, text.as_bytes())?;
            output::status(&format!("wrote {}", path.display()));
        }
        output::status(&format!("next: litlab render {}", litlab::tools::quoted(&scene.to_string_lossy())));
        Ok(Status::Success)
    }

    /// The path of both files, without an extension.
    fn base(&self) -> PathBuf {
        if self.name.is_dir() || self.name.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            self.name.join("starter")
        } else if STARTERS.iter().any(|(kind, _)| kind.is_kind_of(&self.name)) {
            self.name.with_extension("")
        } else {
            self.name.clone()
        }
    }
}
