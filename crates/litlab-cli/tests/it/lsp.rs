//! How editors start `litlab lsp`.

use crate::shell::Shell;

#[test]
fn the_flags_that_editors_add_are_accepted() {
    for flags in ["--stdio", "--clientProcessId=4711", "--stdio --clientProcessId 4711"] {
        Shell::new().run(&format!("lsp {flags}")).exits(1).complains("without asking it to shut down");
    }
}
