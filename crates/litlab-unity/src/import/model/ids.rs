//! The file IDs that Unity gives to the objects that it makes from a model.
//!
//! Until Unity 2019 they were counted, and listed by name in the `.meta` file. Since then, those that the list lacks are
//! hashes of a class and a path.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::xxh64;

use crate::import::meta;
use crate::serialized::{FileId, Value, class};

/// The name under which the list has the model's root.
pub const ROOT: &str = "//RootNode";

pub struct Ids {
    /// By class and name. Objects that share both take them in order.
    listed: FxHashMap<(i32, String), VecDeque<FileId>>,
    /// The second way of hashing names the root `root`, and ends a component's path with its class.
    is_second_generation: bool,
    /// How often each text has been hashed.
    hashed: FxHashMap<String, usize>,
}

impl Ids {
    pub fn new(importer: &Value) -> Self {
        let mut listed: FxHashMap<_, VecDeque<_>> = FxHashMap::default();
        for (class, id, name) in meta::listed_objects(importer) {
            listed.entry((class, name.to_owned())).or_default().push_back(id);
        }
        let is_second_generation = importer["meshes"]["fileIdsGeneration"].count() >= 2;
        Self { listed, is_second_generation, hashed: FxHashMap::default() }
    }

    pub fn lists_game_object(&self, name: &str) -> bool {
        self.listed.contains_key(&(class::GAME_OBJECT, name.to_owned()))
    }

    pub fn of_asset(&mut self, class: i32, name: &str) -> FileId {
        self.next(class, name, name)
    }

    /// Of a game object or one of its components. `path` leads to it from the root, with a slash before each name.
    pub fn of_part(&mut self, class: i32, name: &str, path: &str) -> FileId {
        let hashed = match class {
            _ if !self.is_second_generation => name.to_owned(),
            class::GAME_OBJECT => format!("{ROOT}/root{path}"),
            _ => format!("{ROOT}/root{path}/{}", class_name(class)),
        };
        self.next(class, name, &hashed)
    }

    fn next(&mut self, class: i32, name: &str, hashed: &str) -> FileId {
        self.listed.get_mut(&(class, name.to_owned())).and_then(VecDeque::pop_front).unwrap_or_else(|| {
            let text = format!("Type:{}->{hashed}", class_name(class));
            let earlier = *self.hashed.entry(text.clone()).and_modify(|count| *count += 1).or_default();
            xxh64(format!("{text}{earlier}").as_bytes(), 0) as FileId
        })
    }
}

fn class_name(class: i32) -> &'static str {
    match class {
        class::GAME_OBJECT => "GameObject",
        class::TRANSFORM => "Transform",
        class::MESH_FILTER => "MeshFilter",
        class::MESH_RENDERER => "MeshRenderer",
        class::SKINNED_MESH_RENDERER => "SkinnedMeshRenderer",
        class::LIGHT => "Light",
        class::CAMERA => "Camera",
        class::LOD_GROUP => "LODGroup",
        class::MESH => "Mesh",
        _ => "Material",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected IDs are from scenes that Unity 2020 and Unity 6 saved.
    #[test]
    fn hashes_are_those_that_unity_writes() {
        let mut first = Ids::new(&Value::Null);
        assert_eq!(first.of_part(class::GAME_OBJECT, ROOT, ""), -927199367670048503);
        assert_eq!(first.of_part(class::TRANSFORM, ROOT, ""), -4216859302048453862);
        assert_eq!(first.of_part(class::MESH_RENDERER, ROOT, ""), -1504981713932161579);
        let mut second = Ids::new(&Value::map([("meshes", Value::map([("fileIdsGeneration", Value::Int(2))]))]));
        assert_eq!(second.of_part(class::GAME_OBJECT, ROOT, ""), 919132149155446097);
        assert_eq!(second.of_part(class::TRANSFORM, ROOT, ""), -8679921383154817045);
    }
}
