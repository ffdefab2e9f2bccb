//! `litlab complete`

use std::path::PathBuf;

use clap::Args;
use litlab::Error;
use litlab::tools::{refuse_overwriting, write_file};

use super::Status;
use crate::flags::CompileFlags;
use crate::output::{self, Format};

/// Print a whole Unity shader for code from a tutorial, or for a Shader Graph
#[derive(Args)]
#[command(after_help = "Examples:
  litlab complete lambert.txt
  litlab complete notes.md#2 -o Assets/Phong.shader
  litlab complete Water.shadergraph")]
pub struct Complete {
    /// A .txt, a .md, a .shadergraph, a part of a .shader, or - for standard input
    input: PathBuf,
    /// Write the shader to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    compile: CompileFlags,
}

impl Complete {
    pub fn run(&self) -> Result<Status, Error> {
        let host = crate::input::host(&[&self.input], Some(1))?;
        let completion = host.complete(&self.input, &self.compile.options())?;
        if let Some(path) = &self.output {
            refuse_overwriting(&**host.files(), path, [litlab::files::split_part(&self.input).0])?;
            write_file(&**host.files(), path, completion.shader.as_bytes())?;
        }
        let result = serde_json::json!({ "shader": completion.shader });
        output::report(self.format, &result, &completion.diagnostics, || match &self.output {
            Some(path) => output::status(&format!("wrote {}", path.display())),
            None => output::code(&completion.shader),
        });
        Ok(Status::of(&completion.diagnostics))
    }
}
