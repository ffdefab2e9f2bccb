//! The game objects of a model, written as a prefab would hold them so that overrides apply alike.

use std::path::Path;
use std::sync::Arc;

use litlab_scene::{Mesh, Model, ModelNode, Result, about, extension, stem};
use rustc_hash::FxHashMap;

use super::ids::{Ids, ROOT};
use super::lod;
use crate::limits::check;
use crate::serialized::{FileId, Object, Value, class};

#[derive(Default)]
pub struct Built {
    pub objects: Vec<Object>,
    pub meshes: FxHashMap<FileId, Arc<Mesh>>,
    pub materials: FxHashMap<FileId, String>,
}

/// A game object that has been added.
struct Placed {
    id: FileId,
    transform: FileId,
    /// As the `.meta` file lists it.
    listed_name: String,
    path: String,
    depth: usize,
}

struct Builder<'a> {
    default_material: Value,
    built: Built,
    ids: Ids,
    importer: &'a Value,
    is_obj: bool,
    mesh_ids: FxHashMap<*const Mesh, FileId>,
    material_references: FxHashMap<String, Value>,
}

pub fn build(model: &Model, path: &Path, importer: &Value, ids: Ids, default_material: Value) -> Result<Built> {
    let (built, mesh_ids, material_references) = Default::default();
    let mut builder = Builder {
        default_material,
        built,
        ids,
        importer,
        is_obj: extension(path) == "obj",
        mesh_ids,
        material_references,
    };
    let mut placed = Vec::with_capacity(model.nodes.len() + 1);
    let merged = builder.node_that_becomes_the_root(model);
    placed.push(builder.game_object(&stem(path), merged, None));
    // Without a merged node, the others come one place later.
    let shift = usize::from(merged.is_none());
    for node in &model.nodes[1 - shift..] {
        let parent = &placed[node.parent.map_or(0, |parent| parent + shift)];
        check!(parent.depth, "levels of hierarchy", MAX_HIERARCHY_DEPTH).map_err(|error| about(path, error))?;
        placed.push(builder.game_object(builder.or_default(&node.name), Some(node), Some(parent)));
    }
    let mut renderers = Vec::new();
    for (node, own) in model.nodes.iter().zip(&placed[shift..]) {
        renderers.push(builder.renderer(
            node,
            own,
            node.bones.iter().map(|bone| placed[bone + shift].transform).collect(),
        ));
        builder.light_and_camera(node, own);
    }
    if let Some(fields) = lod::group(model, &renderers, merged.map(|_| 0), &importer["meshes"]["lODScreenPercentages"])
    {
        let id = builder.ids.of_part(class::LOD_GROUP, ROOT, "");
        builder.add(class::LOD_GROUP, id, fields.into_iter().chain([("m_GameObject", local(placed[0].id))]));
    }
    Ok(builder.built)
}

pub fn local(id: FileId) -> Value {
    Value::pointing_to(None, id)
}

pub fn vector(components: &[f32]) -> Value {
    Value::map(["x", "y", "z", "w"].into_iter().zip(components.iter().map(|&number| Value::Float(number.into()))))
}

impl Builder<'_> {
    /// Unity adds no root above a file's only top node.
    fn node_that_becomes_the_root<'m>(&self, model: &'m Model) -> Option<&'m ModelNode> {
        let (first, others) = model.nodes.split_first()?;
        let is_kept = self.is_obj
            || self.importer["meshes"]["preserveHierarchy"].flag_or(false)
            || self.ids.lists_game_object(&first.name);
        (!is_kept && others.iter().all(|node| node.parent.is_some())).then_some(first)
    }

    /// Faces outside any group of an OBJ file make the group `default`.
    fn or_default<'n>(&self, name: &'n str) -> &'n str {
        if name.is_empty() && self.is_obj { "default" } else { name }
    }

    fn add<'f>(&mut self, class: i32, id: FileId, fields: impl IntoIterator<Item = (&'f str, Value)>) {
        self.built.objects.push(Object { id, class, stripped: false, fields: Value::map(fields) });
    }

    fn game_object(&mut self, name: &str, node: Option<&ModelNode>, parent: Option<&Placed>) -> Placed {
        let (listed_name, path, depth) = match parent {
            None => (ROOT, String::new(), 1),
            // A nameless node only helps to express a transform, and Unity has no such step in its paths.
            Some(parent) if name.is_empty() => (name, parent.path.clone(), parent.depth + 1),
            Some(parent) => (name, format!("{}/{name}", parent.path), parent.depth + 1),
        };
        let [id, transform] =
            [class::GAME_OBJECT, class::TRANSFORM].map(|class| self.ids.of_part(class, listed_name, &path));
        self.add(class::GAME_OBJECT, id, [("m_Name", Value::Text(name.into()))]);
        let pose = node.into_iter().flat_map(|node| {
            [
                ("m_LocalPosition", vector(&node.position.to_array())),
                ("m_LocalRotation", vector(&node.rotation.to_array())),
                ("m_LocalScale", vector(&node.scale.to_array())),
            ]
        });
        let father = parent.map_or(Value::Null, |parent| local(parent.transform));
        self.add(class::TRANSFORM, transform, pose.chain([("m_GameObject", local(id)), ("m_Father", father)]));
        Placed { id, transform, listed_name: listed_name.to_owned(), path, depth }
    }

    fn light_and_camera(&mut self, node: &ModelNode, own: &Placed) {
        for (class, is_in_file, setting) in
            [(class::LIGHT, node.has_light, "importLights"), (class::CAMERA, node.has_camera, "importCameras")]
        {
            if is_in_file && self.importer["meshes"][setting].flag_or(false) {
                let id = self.ids.of_part(class, &own.listed_name, &own.path);
                self.add(class::MODEL_LIGHT_OR_CAMERA, id, [("m_GameObject", local(own.id))]);
            }
        }
    }

    fn renderer(&mut self, node: &ModelNode, own: &Placed, bones: Vec<FileId>) -> Option<FileId> {
        let mesh = node.mesh.as_ref()?;
        let is_shown = node.visible || !self.importer["meshes"]["importVisibility"].flag_or(false);
        let holder = ("m_GameObject", local(own.id));
        let mesh_field = ("m_Mesh", local(self.mesh_id(mesh)));
        let materials = Value::List(node.materials.iter().map(|name| self.material_reference(name)).collect());
        let mut fields = vec![holder.clone(), ("m_Enabled", Value::Int(is_shown.into())), ("m_Materials", materials)];
        let keeps_blend_shapes = self.importer["meshes"]["importBlendShapes"].flag_or(true);
        let class = if node.is_deformed && (mesh.skin.is_some() || keeps_blend_shapes) {
            fields.extend([mesh_field, ("m_Bones", Value::List(bones.into_iter().map(local).collect()))]);
            class::SKINNED_MESH_RENDERER
        } else {
            let id = self.ids.of_part(class::MESH_FILTER, &own.listed_name, &own.path);
            self.add(class::MESH_FILTER, id, [holder, mesh_field]);
            class::MESH_RENDERER
        };
        let id = self.ids.of_part(class, &own.listed_name, &own.path);
        self.add(class, id, fields);
        Some(id)
    }

    fn mesh_id(&mut self, mesh: &Arc<Mesh>) -> FileId {
        let name = self.or_default(&mesh.name);
        let id = *self.mesh_ids.entry(Arc::as_ptr(mesh)).or_insert_with(|| self.ids.of_asset(class::MESH, name));
        self.built.meshes.insert(id, mesh.clone());
        id
    }

    fn material_reference(&mut self, name: &str) -> Value {
        if let Some(reference) = self.material_references.get(name) {
            return reference.clone();
        }
        let options = &self.importer["materials"];
        let known_as = match name {
            "" if self.is_obj => "defaultMat",
            "" => "No Name",
            name => name,
        };
        let remapped = self.importer["externalObjects"].named_entries().find(|(own, _)| *own == known_as);
        let reference = match remapped.map(|(_, material)| material).filter(|material| material.local_id().is_none()) {
            _ if !options["materialImportMode"].or(&options["importMaterials"]).flag_or(true) => {
                self.default_material.clone()
            }
            Some(material) if !material.is_null() => material.clone(),
            _ => {
                let id = self.ids.of_asset(class::MATERIAL, known_as);
                self.built.materials.insert(id, known_as.to_owned());
                local(id)
            }
        };
        self.material_references.insert(name.to_owned(), reference.clone());
        reference
    }
}
