//! Replacing prefab instances by the objects that they stand for. Variants and models are instances too.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use litlab_scene::{Result, about, invalid_asset, stem};
use litlab_source::Code;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Asset, Cache, Importer, User, is_model, overrides, unsupported};
use crate::limits::check;
use crate::serialized::{self, FileId, Guid, Object, Reference, Value, class};

#[derive(Default)]
pub struct Prefabs {
    sources: Cache<PathBuf, Rc<Source>>,
    /// The files being expanded, outermost first.
    open: Vec<PathBuf>,
    values_copied: usize,
}

/// What an instance copies: game objects and components, but not the assets that are stored with them.
struct Source {
    objects: Vec<Object>,
    weight: usize,
}

/// The IDs of a file's objects that come from its instances, by the instance and the ID in its source.
pub type InstancedIds = FxHashMap<(FileId, FileId), FileId>;

/// One file's objects, while its instances are added.
struct Expansion {
    objects: Vec<Object>,
    used_ids: FxHashSet<FileId>,
    /// At first, those by which the file itself refers to them.
    instanced: InstancedIds,
}

impl Importer<'_> {
    /// The objects of a scene or prefab, with no instances left among them.
    pub fn expanded(&mut self, path: &Path) -> Result<(Vec<Object>, InstancedIds)> {
        let saved = serialized::read(path, self.assets)?;
        check_whole(&saved).map_err(|error| about(path, error))?;
        let (instances, mut expansion) = Expansion::begin(saved);
        self.prefabs.open.push(self.assets.files().real_path(path));
        let added = self.add_instances(&mut expansion, &instances, path);
        self.prefabs.open.pop();
        added.map(|()| (expansion.objects, expansion.instanced)).map_err(|error| about(path, error))
    }

    /// All are counted before any is copied, so that too many are refused at once.
    fn add_instances(&mut self, expansion: &mut Expansion, instances: &[Object], file: &Path) -> Result<()> {
        let mut found = Vec::new();
        for instance in instances {
            if let Some(source) = self.source_of(instance, file)? {
                self.spend(source.weight)?;
                found.push((instance, source));
            }
        }
        found.into_iter().try_for_each(|(instance, source)| self.add_instance(expansion, instance, &source))
    }

    /// Fails only at a limit; a source that cannot be had is reported.
    fn source_of(&mut self, instance: &Object, file: &Path) -> Result<Option<Rc<Source>>> {
        let Some(reference) = source_reference(instance) else { return Ok(None) };
        let changes = instance.fields["m_Modification"]["m_Modifications"].list();
        let renamed = changes.iter().find(|change| change["propertyPath"].text() == "m_Name");
        let name = renamed.map_or_else(|| stem(file), |change| change["value"].text().to_owned());
        let user = User { name: &name, file };
        match self.resolve(reference, user).and_then(|asset| self.source(asset)) {
            Err(error) if error.code == Code::Limit => Err(error),
            source => Ok(self.or_report(source, "a prefab", user)),
        }
    }

    fn add_instance(&mut self, expansion: &mut Expansion, instance: &Object, source: &Source) -> Result<()> {
        let changes = &instance.fields["m_Modification"];
        let source_file = source_reference(instance).and_then(|reference| reference.file);
        let mut copies = expansion.copy(&source.objects, instance.id, source_file);
        let places: FxHashMap<FileId, usize> = source.objects.iter().map(|object| object.id).zip(0..).collect();
        let place_of = |target: &Value| places.get(&target.reference()?.id).copied();
        for change in changes["m_Modifications"].list() {
            let Some(copy) = place_of(&change["target"]).map(|at| &mut copies[at]) else { continue };
            let path = change["propertyPath"].text();
            let read = class::further_fields(copy.class, &copy.fields).unwrap_or(class::fields(copy.class));
            if read.includes(path.split('.').next().unwrap_or(path)) {
                self.spend(overrides::apply(&mut copy.fields, change)?)?;
            }
        }
        for root in copies.iter_mut().filter(|copy| is_transform(copy) && copy.fields["m_Father"].reference().is_none())
        {
            root.fields
                .field_mut("m_Father")
                .into_iter()
                .for_each(|father| father.clone_from(&changes["m_TransformParent"]));
        }
        // What hangs from a removed game object goes with it when the hierarchy is built.
        let removed = changes["m_RemovedComponents"].list().iter().chain(changes["m_RemovedGameObjects"].list());
        let removed: FxHashSet<usize> = removed.filter_map(place_of).collect();
        expansion
            .objects
            .extend(copies.into_iter().zip(0..).filter(|(_, at)| !removed.contains(at)).map(|(copy, _)| copy));
        Ok(())
    }

    fn source(&mut self, asset: Asset) -> Result<Rc<Source>> {
        let Asset::InFile(path, _) = asset else { return Err(unsupported("litlab lacks Unity's built-in prefabs")) };
        if self.prefabs.open.contains(&self.assets.files().real_path(&path)) {
            return Err(about(&path, invalid_asset("it contains an instance of itself")));
        }
        check!(self.prefabs.open.len(), "nested prefabs", MAX_PREFAB_NESTING)?;
        let load = |importer: &mut Self, path: &PathBuf| {
            let mut objects =
                if is_model(path) { importer.model(path)?.objects.clone() } else { importer.expanded(path)?.0 };
            objects.retain(|object| object.class == class::GAME_OBJECT || !object.fields["m_GameObject"].is_null());
            Ok(Rc::new(Source { weight: objects.iter().map(|object| object.fields.weight()).sum(), objects }))
        };
        self.cached(|importer| &mut importer.prefabs.sources, path, load)
    }

    fn spend(&mut self, values: usize) -> Result<()> {
        self.prefabs.values_copied += values;
        check!(self.prefabs.values_copied, "values in prefab instances", MAX_PREFAB_VALUES)
    }
}

fn source_reference(instance: &Object) -> Option<Reference> {
    instance.fields["m_SourcePrefab"].or(&instance.fields["m_ParentPrefab"]).reference()
}

fn is_transform(object: &Object) -> bool {
    matches!(object.class, class::TRANSFORM | class::RECT_TRANSFORM)
}

/// A text file that was cut short may still parse, but its objects then name others that it lacks.
fn check_whole(objects: &[Object]) -> Result<()> {
    let ids: FxHashSet<FileId> = objects.iter().map(|object| object.id).collect();
    for object in objects.iter().filter(|object| !object.stripped) {
        let is_source = |name: &str| matches!(name, "m_SourcePrefab" | "m_ParentPrefab");
        if !object.fields["m_Modification"].is_null() && !object.fields.fields().iter().any(|(name, _)| is_source(name))
        {
            return Err(invalid_asset("it is damaged or cut short: a prefab instance does not name its prefab"));
        }
        let components = object.fields["m_Component"].list().iter().filter_map(|entry| entry.fields().last());
        let mut named = components.map(|(_, component)| component).chain([&object.fields["m_Father"]]);
        if let Some(id) = named.find_map(|reference| reference.local_id().filter(|id| !ids.contains(id))) {
            return Err(invalid_asset(format!(
                "it is damaged or cut short: the object with the file ID {id} is missing"
            )));
        }
    }
    Ok(())
}

impl Expansion {
    /// Also returns the instances to add.
    fn begin(saved: Vec<Object>) -> (Vec<Object>, Self) {
        let used_ids = saved.iter().map(|object| object.id).collect();
        let (mut instances, mut objects, mut instanced) = (Vec::new(), Vec::new(), FxHashMap::default());
        // Older files hold all of an instance's objects, with the overrides applied.
        let (mut saved_whole, mut whole) = (FxHashSet::default(), Vec::new());
        for object in saved {
            let instance = object.fields["m_PrefabInstance"].or(&object.fields["m_PrefabInternal"]).local_id();
            let source =
                object.fields["m_CorrespondingSourceObject"].or(&object.fields["m_PrefabParentObject"]).reference();
            let origin = instance.zip(source.map(|source| source.id));
            if object.stripped {
                instanced.extend(origin.map(|origin| (origin, object.id)));
            } else if object.class == class::PREFAB_INSTANCE {
                instances.push(object);
            } else {
                if is_transform(&object) {
                    saved_whole.extend(origin.map(|(instance, _)| instance));
                }
                whole.extend(origin.map(|origin| (origin, object.id)));
                objects.push(object);
            }
        }
        instances.retain(|instance| !saved_whole.contains(&instance.id));
        instanced.extend(whole.into_iter().filter(|((instance, _), _)| saved_whole.contains(instance)));
        (instances, Self { objects, used_ids, instanced })
    }

    /// The source's objects with IDs of this file. References to the assets that stay in the source gain its GUID.
    fn copy(&mut self, source: &[Object], instance: FileId, source_file: Option<Guid>) -> Vec<Object> {
        let ids: FxHashMap<FileId, FileId> =
            source.iter().map(|object| (object.id, self.id_for(instance, object.id))).collect();
        let copy = |object: &Object| {
            let mut copy = Object { id: ids[&object.id], ..object.clone() };
            copy.fields.edit_references(&|reference| match (reference.file, ids.get(&reference.id)) {
                (None, Some(id)) => reference.id = *id,
                (None, None) => reference.file = source_file,
                (Some(_), _) => {}
            });
            copy
        };
        source.iter().map(copy).collect()
    }

    /// Unity's own rule, by which an outer file refers to the objects of a nested prefab.
    fn id_for(&mut self, instance: FileId, in_source: FileId) -> FileId {
        if let Some(&id) = self.instanced.get(&(instance, in_source)) {
            return id;
        }
        let mut id = (instance ^ in_source) & FileId::MAX;
        // The small IDs of old scenes may collide.
        while id == 0 || !self.used_ids.insert(id) {
            id = xxhash_rust::xxh64::xxh64(&id.to_le_bytes(), self.used_ids.len() as u64) as FileId;
        }
        self.instanced.insert((instance, in_source), id);
        id
    }
}
