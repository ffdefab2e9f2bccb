//! The embedded include files and built-in shaders.

mod equivalents;
mod keywords;
mod lacking;
mod names;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use litlab_files::InputKind;
use litlab_source::{Origin, SourceFile};
use litlab_syntax::preprocess::Source;
use litlab_syntax::shaderlab::shader_name;
use rustc_hash::FxHashMap;

pub use self::equivalents::urp_equivalent;
pub use self::keywords::knows;
pub(crate) use self::lacking::file_lacking;
pub use self::names::{Home, declaration_of, declared_names, home_of, is_private, usual_includes};

static INCLUDE_FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/library/include");
static SHADER_FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/library/shaders");
static URP_FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/library/urp");

/// Each folder of `library/urp`, with the package that it stands in for.
pub(crate) const URP_PACKAGES: [(&str, &str); 4] = [
    ("core", "com.unity.render-pipelines.core"),
    ("shadergraph", "com.unity.shadergraph"),
    ("universal", URP_PACKAGE),
    ("universal-config", "com.unity.render-pipelines.universal-config"),
];

pub const URP_PACKAGE: &str = "com.unity.render-pipelines.universal";

/// The include file with the vertex stage of a full-screen pass.
pub const BLIT: &str = "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl";

/// The include file that a graph for the Built-in pipeline starts with.
pub(crate) const BUILT_IN_GRAPH: &str = "litlab/graph/Library.cginc";

/// The start of the `CustomEditor` of URP's stock shaders.
pub const URP_EDITORS: &str = "UnityEditor.Rendering.Universal.ShaderGUI.";

/// The start of the names of URP's stock shaders.
pub const URP_PREFIX: &str = "Universal Render Pipeline/";

/// The folder that the paths of embedded files start with. It does not exist on disk.
pub const FOLDER: &str = "<built-in>";

/// Unity moved these shaders in version 5, and still finds them by their old names.
const LEGACY_PREFIX: &str = "Legacy Shaders/";

/// Starts of the names of Unity's own shaders that are not embedded, less any `Legacy Shaders/`.
#[rustfmt::skip]
const LEFT_OUT: &[&str] = &[
    "Autodesk Interactive", "Diffuse Fast", "FX/Flare", "GUI/Text Shader", "Hidden/Nature/", "Hidden/TerrainEngine/",
    "Lightmapped/", "Mobile/Bumped Specular (", "Mobile/Particles/VertexLit", "Mobile/Skybox", "Mobile/VertexLit (",
    "Nature/", "Particles/Anim Alpha", "Particles/Standard Surface", "Sprites/Mask", "UI/Default Font", "UI/DefaultETC1",
    "UI/Lit/", "UI/Unlit/", "VR/SpatialMapping/",
    "Hidden/Universal", "Universal Render Pipeline/2D/", "Universal Render Pipeline/Autodesk",
    "Universal Render Pipeline/Nature/", "Universal Render Pipeline/Terrain/", "Universal Render Pipeline/VR/",
];

struct Entry {
    /// As an `#include` writes it. A shader's is its path too.
    path: String,
    text: &'static str,
    file: OnceLock<Arc<SourceFile>>,
    source: OnceLock<Arc<Source>>,
}

impl Entry {
    fn file(&self) -> &Arc<SourceFile> {
        let path = || format!("{FOLDER}/{}", self.path);
        self.file.get_or_init(|| SourceFile::new(path(), Origin::Library, self.text))
    }
}

/// Every file under a folder, with `prefix` in place of the folder's own path.
fn entries(root: &'static Dir, prefix: &str) -> Vec<Entry> {
    let (mut pending, mut found) = (vec![root], Vec::new());
    while let Some(folder) = pending.pop() {
        pending.extend(folder.dirs());
        found.extend(folder.files().filter_map(|file| {
            let path = format!("{prefix}{}", file.path().strip_prefix(root.path()).ok()?.display());
            Some(Entry { path, text: file.contents_utf8()?, file: OnceLock::new(), source: OnceLock::new() })
        }));
    }
    found
}

fn urp_entries(shaders: bool) -> impl Iterator<Item = Entry> {
    let of_package = |(folder, package)| Some(entries(URP_FOLDER.get_dir(folder)?, &format!("Packages/{package}/")));
    let all = URP_PACKAGES.into_iter().filter_map(of_package).flatten();
    all.filter(move |entry| InputKind::Shader.is_kind_of(Path::new(&entry.path)) == shaders)
}

/// By path in lower case.
static INCLUDES: LazyLock<BTreeMap<String, Entry>> = LazyLock::new(|| {
    let all = entries(&INCLUDE_FOLDER, "").into_iter().chain(urp_entries(false));
    all.map(|entry| (entry.path.to_ascii_lowercase(), entry)).collect()
});

static SHADERS: LazyLock<BTreeMap<&str, Entry>> = LazyLock::new(|| {
    let all = entries(&SHADER_FOLDER, "").into_iter().chain(urp_entries(true));
    all.filter_map(|entry| Some((shader_name(entry.text)?, entry))).collect()
});

/// The path within the library of a file that is embedded.
pub(crate) fn path_of(file: &SourceFile) -> Option<&str> {
    file.path().to_str().filter(|_| file.origin() != Origin::User)?.strip_prefix(FOLDER)?.strip_prefix('/')
}

/// An include file, by its name in any letter case.
pub fn include(name: &str) -> Option<Arc<SourceFile>> {
    INCLUDES.get(&name.to_ascii_lowercase()).map(Entry::file).cloned()
}

/// An include file, lexed once for the life of the process.
pub(crate) fn include_source(name: &str) -> Option<Arc<Source>> {
    // Each variant asks for dozens, and nearly always as they are spelt.
    static AS_SPELT: LazyLock<FxHashMap<&str, &Entry>> =
        LazyLock::new(|| INCLUDES.values().map(|entry| (entry.path.as_str(), entry)).collect());
    let entry = AS_SPELT.get(name).copied().or_else(|| INCLUDES.get(&name.to_ascii_lowercase()))?;
    Some(entry.source.get_or_init(|| Source::embedded(entry.file())).clone())
}

/// Those of URP start with `Packages/`.
pub fn include_names() -> impl Iterator<Item = &'static str> {
    INCLUDES.values().map(|entry| entry.path.as_str())
}

/// A built-in shader's file, by the shader's name or by its name from before Unity 5.
pub fn shader(name: &str) -> Option<Arc<SourceFile>> {
    SHADERS.get(name).or_else(|| SHADERS.get(format!("{LEGACY_PREFIX}{name}").as_str())).map(Entry::file).cloned()
}

/// Whether an embedded shader is one of URP's.
pub fn is_urp_shader(name: &str) -> bool {
    SHADERS.get(name).is_some_and(|entry| entry.path.starts_with("Packages/"))
}

/// Whether Unity comes with a shader of this name, and litlab does not.
pub fn lacks_shader(name: &str) -> bool {
    !SHADERS.contains_key(name)
        && LEFT_OUT.iter().any(|start| name.trim_start_matches(LEGACY_PREFIX).starts_with(start))
}

pub fn shader_names() -> impl Iterator<Item = &'static str> {
    SHADERS.keys().copied()
}
