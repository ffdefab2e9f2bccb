//! FBX files, through ufbx. It is written in C, so WebAssembly goes without.

mod material;
mod skin;

use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use litlab_frame::{Attribute, Geometry};
use litlab_source::{Code, Diagnostic};

use super::{Model, ModelNode, ModelSettings, finish_mesh, polygon};
use crate::error::invalid_asset;
use crate::limits::{MAX_MODEL_MEMORY_BYTES, MeshBudget, model_takes_too_much_memory};
use crate::{Assets, Mesh, Result, TextFile};

/// Carries a skinned vertex's control point through welding and splitting. No shader can read this set.
const CONTROL_POINT: Attribute = Attribute::TexCoord(u8::MAX);

pub fn import(assets: &mut Assets, path: &Path, bytes: &[u8], settings: &ModelSettings) -> Result<Model> {
    if !bytes.starts_with(b"Kaydara FBX Binary") {
        TextFile { path, text: &litlab_source::decode(bytes) }.refuse_merge_conflict()?;
    }
    let scene = ufbx::load_memory(bytes, options()).map_err(explain)?;
    if scene.blend_channels.iter().any(|channel| channel.weight != 0.0) {
        assets.pass_over("apply the blend shape weights that an FBX file holds", path);
    }
    let unit = settings.scale * if settings.use_file_scale { scene.settings.unit_meters as f32 } else { 1.0 };
    let mut budget = MeshBudget::default();
    for mesh in &scene.meshes {
        budget.spend(mesh.num_indices, mesh.num_triangles)?;
        if mesh.num_triangles > 0 && !is_complete(&mesh.vertex_position) {
            return Err(invalid_asset("it is damaged: a face uses a vertex that does not exist"));
        }
    }
    let meshes: Vec<_> = scene.meshes.iter().map(|mesh| convert_mesh(mesh, unit, settings)).collect::<Result<_>>()?;
    let has_smoothing_groups =
        scene.meshes.iter().any(|mesh| mesh.face_smoothing.len() + mesh.edge_smoothing.len() > 0);
    let materials = scene.materials.iter().map(|material| material::convert(material)).collect();
    Ok(Model { nodes: convert_nodes(&scene, &meshes, unit), has_smoothing_groups, materials, ..Model::default() })
}

fn convert_nodes(scene: &ufbx::Scene, meshes: &[Option<Arc<Mesh>>], unit: f32) -> Vec<ModelNode> {
    let mut nodes: Vec<ModelNode> = Vec::new();
    let mut places = vec![0; scene.nodes.len()];
    let mut pending: Vec<_> = scene.root_node.children.iter().rev().map(|node| (node, None)).collect();
    while let Some((node, parent)) = pending.pop() {
        pending.extend(node.children.iter().rev().map(|child| (child, Some(nodes.len()))));
        let mesh = node.mesh.as_ref().and_then(|mesh| meshes[mesh.element.typed_id as usize].clone());
        let material = |part: &ufbx::MeshPart| {
            node.materials.get(part.index as usize).map_or(String::new(), |material| material.element.name.to_string())
        };
        let ufbx::Transform { translation, rotation, scale } = node.local_transform;
        let bones = node.mesh.iter().flat_map(|mesh| skin::clusters(mesh));
        let converted = ModelNode {
            name: node.element.name.to_string(),
            parent,
            position: vector(translation),
            rotation: Quat::from_array([rotation.x, rotation.y, rotation.z, rotation.w].map(|value| value as f32)),
            scale: vector(scale),
            visible: node.visible,
            mesh,
            materials: node.mesh.iter().flat_map(|mesh| used_parts(mesh)).map(material).collect(),
            is_deformed: node
                .mesh
                .as_ref()
                .is_some_and(|mesh| mesh.skin_deformers.len() + mesh.blend_deformers.len() > 0),
            bones: bones.map(|(_, bone)| bone.element.typed_id as usize).collect(),
            has_light: node.light.is_some(),
            has_camera: node.camera.is_some(),
        };
        places[node.element.typed_id as usize] = nodes.len();
        nodes.push(converted.into_unity_space(unit));
    }
    nodes.iter_mut().flat_map(|node| &mut node.bones).for_each(|bone| *bone = places[*bone]);
    nodes
}

fn options() -> ufbx::LoadOpts<'static> {
    let allocator = || ufbx::AllocatorOpts { memory_limit: MAX_MODEL_MEMORY_BYTES as usize, ..Default::default() };
    ufbx::LoadOpts {
        file_format: ufbx::FileFormat::Fbx,
        temp_allocator: allocator(),
        result_allocator: allocator(),
        ignore_animation: true,
        ignore_embedded: true,
        skip_skin_vertices: true,
        index_error_handling: ufbx::IndexErrorHandling::NoIndex,
        // As Unity does: a Z-up file has its top nodes turned, and a node's origin is its pivot.
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        space_conversion: ufbx::SpaceConversion::AdjustTransforms,
        pivot_handling: ufbx::PivotHandling::AdjustToRotationPivot,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        ..Default::default()
    }
}

fn explain(error: ufbx::Error) -> Diagnostic {
    match error.type_ {
        ufbx::ErrorType::MemoryLimit => model_takes_too_much_memory(),
        ufbx::ErrorType::OutOfMemory => Diagnostic::error(Code::Limit, "reading it takes more memory than there is"),
        ufbx::ErrorType::UnsupportedVersion => {
            Diagnostic::error(Code::Unsupported, "litlab cannot read this version of FBX")
        }
        _ => invalid_asset(format!("it is damaged, cut short or not a model ({})", &*error.description)),
    }
}

/// Whether every corner has a value.
fn is_complete(attribute: &ufbx::VertexVec3) -> bool {
    attribute.exists && attribute.indices.iter().all(|&index| (index as usize) < attribute.values.len())
}

fn vector(vector: ufbx::Vec3) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

/// Unity numbers sub-meshes in the order in which faces first use their materials.
fn used_parts(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::MeshPart> {
    let parts = mesh.material_part_usage_order.iter().filter_map(|&part| mesh.material_parts.get(part as usize));
    parts.filter(|part| part.num_triangles > 0)
}

fn convert_mesh(mesh: &ufbx::Mesh, unit: f32, settings: &ModelSettings) -> Result<Option<Arc<Mesh>>> {
    let mut geometry = corners(mesh);
    let position = |corner: u32| {
        let ufbx::Vec3 { x, y, z } = mesh.vertex_position[corner as usize];
        DVec3::new(x, y, z)
    };
    let (mut sub_meshes, mut outline) = (Vec::new(), Vec::new());
    for part in used_parts(mesh) {
        let start = geometry.indices.len() as u32;
        for face in part.face_indices.iter().map(|&face| mesh.faces[face as usize]) {
            outline.clear();
            outline.extend((face.index_begin..face.index_begin + face.num_indices).map(position));
            polygon::triangulate(&outline, face.index_begin, &mut geometry.indices)?;
        }
        sub_meshes.push(start..geometry.indices.len() as u32);
    }
    if sub_meshes.is_empty() {
        return Ok(None);
    }
    // Unity names a mesh after its node.
    let name = mesh.element.instances.first().map_or(&mesh.element.name, |node| &node.element.name);
    let mut converted = finish_mesh(name, geometry, sub_meshes, unit, settings);
    if let Some(points) = Arc::make_mut(&mut converted.geometry).attributes.remove(&CONTROL_POINT) {
        converted.skin = Some(Arc::new(skin::convert(mesh, points.iter().map(|point| point[0] as usize), unit)));
    }
    Ok(Some(Arc::new(converted)))
}

/// A vertex for each corner of each face.
fn corners(mesh: &ufbx::Mesh) -> Geometry {
    let mut geometry = Geometry::default();
    let mut add = |attribute, value: &dyn Fn(usize) -> [f32; 4]| {
        geometry.attributes.insert(attribute, (0..mesh.num_indices).map(value).collect());
    };
    let at = |list: &ufbx::VertexVec3, corner: usize| vector(value(&list.values, &list.indices, corner));
    add(Attribute::Position, &|corner| at(&mesh.vertex_position, corner).extend(1.0).into());
    if is_complete(&mesh.vertex_normal) {
        add(Attribute::Normal, &|corner| at(&mesh.vertex_normal, corner).extend(1.0).into());
    }
    if mesh.vertex_tangent.exists && mesh.vertex_bitangent.exists {
        add(Attribute::Tangent, &|corner| {
            let tangent = at(&mesh.vertex_tangent, corner);
            let side = at(&mesh.vertex_normal, corner).cross(tangent).dot(at(&mesh.vertex_bitangent, corner));
            tangent.extend(if side < 0.0 { -1.0 } else { 1.0 }).into()
        });
    }
    if mesh.vertex_color.exists {
        add(Attribute::Color, &|corner| {
            let color = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner);
            [color.x, color.y, color.z, color.w].map(|channel| channel as f32)
        });
    }
    if skin::clusters(mesh).next().is_some() {
        add(CONTROL_POINT, &|corner| [mesh.vertex_indices[corner] as f32; 4]);
    }
    for (set, ufbx::UvSet { vertex_uv: uvs, .. }) in (0..8).zip(&mesh.uv_sets).filter(|(_, set)| set.vertex_uv.exists) {
        add(Attribute::TexCoord(set), &|corner| {
            let uv = value(&uvs.values, &uvs.indices, corner);
            [uv.x as f32, uv.y as f32, 0.0, 1.0]
        });
    }
    geometry
}

/// Zero where a face lacks the attribute.
fn value<T: Copy + Default>(values: &[T], indices: &[u32], corner: usize) -> T {
    indices.get(corner).and_then(|&index| values.get(index as usize)).copied().unwrap_or_default()
}
