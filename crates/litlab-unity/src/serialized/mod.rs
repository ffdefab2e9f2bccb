//! Unity's serialized files: scenes, prefabs, materials, settings and other assets, as text or binary.

mod binary;
pub mod class;
mod cursor;
pub mod ending;
mod script;
pub mod text;
mod type_tree;
mod value;

use std::path::Path;

use litlab_scene::{Assets, Result, TextFile, about, invalid_asset};

pub use self::script::Script;
pub use self::value::{Guid, Reference, Value};

/// Names an object within its file.
pub type FileId = i64;

#[derive(Clone, Debug)]
pub struct Object {
    pub id: FileId,
    /// One of [`class`].
    pub class: i32,
    /// Whether it only stands for an object of a prefab instance, so that others can refer to that.
    pub stripped: bool,
    /// Those that [`class::fields`] and [`class::further_fields`] ask for.
    pub fields: Value,
}

pub fn read(path: &Path, assets: &mut Assets) -> Result<Vec<Object>> {
    let bytes = assets.read(path)?;
    let objects = parse(path, &bytes)?;
    if !binary::has_header(&bytes) {
        let file = TextFile { path, text: &litlab_source::decode(&bytes) };
        ending::of_serialized(file, &objects).into_iter().for_each(|cut| assets.warn(cut));
    }
    Ok(objects)
}

/// `path` is for messages.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<Object>> {
    let objects =
        if binary::has_header(bytes) { binary::parse(bytes) } else { text::parse(path, &litlab_source::decode(bytes)) };
    objects.map_err(|error| about(path, error))
}

/// The fields of a file's first object of a class; `what` names that class.
pub fn read_first(path: &Path, class: i32, what: &str, assets: &mut Assets) -> Result<Value> {
    let found = read(path, assets)?.into_iter().find(|object| object.class == class);
    found.map(|object| object.fields).ok_or_else(|| about(path, invalid_asset(format!("it holds no {what}"))))
}
