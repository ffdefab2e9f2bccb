//! `litlab explain`

use clap::Args;
use litlab::Error;
use litlab::tools::pages;

use super::Status;
use crate::output;

/// Explain a diagnostic's code, or list all codes
#[derive(Args)]
#[command(after_help = "Example:\n  litlab explain implicit-truncation")]
pub struct Explain {
    /// The name in a diagnostic's brackets
    code: Option<String>,
    /// Print every page, as one Markdown document
    #[arg(long, conflicts_with = "code")]
    all: bool,
}

impl Explain {
    pub fn run(&self) -> Result<Status, Error> {
        let text = match &self.code {
            Some(code) => pages::find(code).map(|page| format!("# {}\n\n{}", page.code, page.markdown()))?,
            None if self.all => pages::reference(),
            None => {
                let width = pages::all().iter().map(|page| page.code.name().len()).max().unwrap_or(0);
                pages::all().iter().map(|page| format!("{:width$}  {}\n", page.code, page.summary())).collect()
            }
        };
        output::verbatim(text.as_bytes());
        Ok(Status::Success)
    }
}
