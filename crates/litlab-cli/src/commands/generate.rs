//! `litlab completions` and `litlab schema`: descriptions of the interface, for other programs.

use clap::{Args, CommandFactory};

use super::Status;
use crate::output;

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:\n  litlab completions bash > ~/.local/share/bash-completion/completions/litlab")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(&self) -> Status {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "litlab", &mut script);
        output::verbatim(&script);
        Status::Success
    }
}

/// Print the JSON Schema of scene files, for editors
#[derive(Args)]
#[command(
    after_help = "Example:\n  litlab schema > scene.schema.json\nThen start a scene file with: #:schema scene.schema.json"
)]
pub struct Schema {}

impl Schema {
    pub fn run(&self) -> Status {
        output::verbatim(litlab::scene_schema().as_bytes());
        Status::Success
    }
}
