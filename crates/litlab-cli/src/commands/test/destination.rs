//! Where a report may be written.

use std::io::Read;
use std::path::Path;

use litlab::Error;

/// The files that a scene is made of. No report has such a name, even if the file is still to be made.
#[rustfmt::skip]
const INPUTS: &[&str] = &[
    "toml", "shader", "shadergraph", "cginc", "hlsl", "unity", "prefab", "mat", "asset", "meta", "obj", "mtl", "fbx",
    "gltf", "glb", "png", "jpg", "jpeg", "tga", "tif", "tiff", "bmp", "gif", "psd", "exr", "hdr",
];
const REPORTS: &[&str] = &["html", "htm", "xml"];

/// With the report's name forgotten, the flag takes the first input for it.
pub fn require_fit_for_report(flag: &str, path: &Path) -> Result<(), Error> {
    let kind = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if INPUTS.contains(&&*kind) || path.is_dir() || (!REPORTS.contains(&&*kind) && holds_something_else(path)) {
        let example = if flag == "--html" { "report.html" } else { "results.xml" };
        let advice = format!("give the report's name after it, as in `{flag} {example}`");
        return Err(Error::usage(format!("{flag} would overwrite `{}`, which is no report; {advice}", path.display())));
    }
    Ok(())
}

/// Both kinds of report start with a tag.
fn holds_something_else(path: &Path) -> bool {
    let mut first = [b'<'];
    path.is_file() && std::fs::File::open(path).and_then(|mut file| file.read(&mut first)).is_ok() && first != [b'<']
}
