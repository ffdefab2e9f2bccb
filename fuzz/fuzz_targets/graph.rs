//! Bytes to a graph's ShaderLab. They are split at NULs: the first part is the graph, and the rest are its sub graphs.

#![no_main]

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use litlab_graph::{Assets, Request};
use litlab_source::{Code, Origin, SourceFile};

struct Parts(Vec<Arc<SourceFile>>);

impl Assets for Parts {
    /// Every GUID means some part, so that nesting and cycles come about.
    fn path_of(&self, guid: &str) -> Option<PathBuf> {
        Some(self.0[usize::from(guid.bytes().last().unwrap_or(1)) % self.0.len()].path().to_owned())
    }

    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.0.iter().find(|file| file.path() == path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn include_name(&self, path: &Path) -> String {
        path.display().to_string()
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = |(number, bytes)| SourceFile::new(format!("{number}"), Origin::User, litlab_source::decode(bytes));
    let parts = Parts(bytes.split(|&byte| byte == 0).enumerate().map(file).collect());
    let version = [None, Some(1200), Some(1701)][bytes.len() % 3];
    let request = Request { prefers_built_in: bytes.len().is_multiple_of(2), version, shown: Some("Multiply") };
    for found in litlab_graph::translate(&parts.0[0], request, &parts).diagnostics {
        assert_ne!(found.code, Code::Internal, "{found}");
    }
});
