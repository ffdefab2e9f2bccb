//! The render pipeline that a project's settings choose. Every check and every edit asks, so little is read.

use std::path::Path;

use litlab_files::Files;

use super::{Home, Indexes};
use crate::serialized::{self, Script, Value};

const URP_PACKAGE: &str = "com.unity.render-pipelines.universal";
const HDRP_PACKAGE: &str = "com.unity.render-pipelines.high-definition";
const HDRP_ASSET_SCRIPT: u128 = 0x0cf1dab834d4ec34195b920ea7bbf9ec;
/// Far more than any pipeline asset has.
const MOST_ASSET_BYTES: u64 = 1 << 22;

#[derive(Clone, Debug, PartialEq)]
pub enum Pipeline {
    BuiltIn,
    /// With the reference to its asset, which may be missing or damaged.
    Urp(Value),
    /// With a name for messages.
    Other(String),
}

impl Pipeline {
    /// From the current quality level and the graphics settings. As in Unity, the first asset that exists counts.
    pub fn chosen(files: &dyn Files, home: &Home, indexes: &Indexes, level: &Value, graphics: &Value) -> Self {
        let named = [&level["customRenderPipeline"], &graphics["m_CustomRenderPipeline"]];
        let named = || named.into_iter().filter_map(|value| Some((value, value.reference()?.file?)));
        let (Some((first, _)), Some(root)) = (named().next(), home.root()) else { return Self::BuiltIn };
        let found = named().find_map(|(value, guid)| Some((value, indexes.settings_asset(files, root, guid)?)));
        let (reference, path) = found.map_or((first, None), |(value, path)| (value, Some(path)));
        let script = path.as_ref().and_then(|path| script_fields(files, path, reference));
        let is_hdrps = |fields: &Value| {
            fields["m_Script"].reference().and_then(|it| it.file).is_some_and(|it| it.number() == HDRP_ASSET_SCRIPT)
        };
        match script {
            Some(fields) if Script::of(&fields) == Some(Script::PipelineAsset) => Self::Urp(reference.clone()),
            Some(fields) if is_hdrps(&fields) => Self::Other("HDRP".into()),
            None if has_package(files, root, URP_PACKAGE) => Self::Urp(reference.clone()),
            None if has_package(files, root, HDRP_PACKAGE) => Self::Other("HDRP".into()),
            _ => Self::Other(path.as_deref().map_or("a missing pipeline asset".into(), litlab_scene::stem)),
        }
    }
}

/// Those of an asset that names its script.
fn script_fields(files: &dyn Files, path: &Path, reference: &Value) -> Option<Value> {
    files.regular_length(path).ok()?;
    let objects = serialized::parse(path, &files.read_start(path, MOST_ASSET_BYTES).ok()?).ok()?;
    let id = reference.reference()?.id;
    let fields = objects.into_iter().find(|object| object.id == id)?.fields;
    fields["m_Script"].reference().map(|_| fields)
}

/// The lock file also lists what is embedded, and what other packages need.
fn has_package(files: &dyn Files, root: &Path, name: &str) -> bool {
    let (packages, quoted) = (root.join("Packages"), format!("\"{name}\""));
    let lists = |file| files.read(&packages.join(file)).is_ok_and(|it| litlab_source::decode(&it).contains(&quoted));
    lists("manifest.json") || lists("packages-lock.json") || files.is_folder(&packages.join(name))
}
