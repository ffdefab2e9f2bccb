//! `litlab check`

use std::path::PathBuf;

use clap::Args;
use litlab::{CheckOptions, Error, Severity};

use super::Status;
use crate::flags::CompileFlags;
use crate::output::{self, Format};

/// Compile shaders and report what is wrong with them
#[derive(Args)]
#[command(after_help = "Example:\n  litlab check Assets")]
pub struct Check {
    /// Shader files, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    compile: CompileFlags,
}

impl Check {
    pub fn run(&self) -> Result<Status, Error> {
        let mut options = CheckOptions::default();
        options.compile = self.compile.options();
        let reports = litlab::check(&self.paths, &options)?;
        let all = || reports.iter().flat_map(|report| &report.diagnostics);
        match self.format {
            Format::Text => {
                output::diagnostics(all());
                let [errors, warnings] = [Severity::Error, Severity::Warning]
                    .map(|severity| all().filter(|diagnostic| diagnostic.severity == severity).count());
                output::line(&format!("shaders: {}, errors: {errors}, warnings: {warnings}", reports.len()));
            }
            Format::Json => {
                let files = reports.iter().map(|report| {
                    let diagnostics = output::json::diagnostics(&report.diagnostics);
                    serde_json::json!({ "path": report.path.display().to_string(), "diagnostics": diagnostics })
                });
                output::json(&serde_json::json!({ "files": files.collect::<Vec<_>>() }));
            }
        }
        Ok(Status::of(all()))
    }
}
