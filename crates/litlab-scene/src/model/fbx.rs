//! FBX and OBJ files, through ufbx.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, Quat, Vec3};
use litlab_frame::{Attribute, Geometry};
use litlab_source::{Code, Diagnostic};

use super::{Model, ModelNode, ModelSettings, add_sub_mesh, fbx_material, fbx_skin, finish_mesh, polygon};
use crate::error::invalid_asset;
use crate::limits::{MAX_MODEL_MEMORY_BYTES, MeshBudget, check};
use crate::{Assets, Mesh, Result, TextFile};

/// Carries a skinned vertex's control point through welding and splitting. No shader can read this set.
const CONTROL_POINT: Attribute = Attribute::TexCoord(u8::MAX);
/// ufbx clips ears, which gives well-shaped triangles, but in a time that grows with the square of the corners.
const MOST_CORNERS_TO_CLIP: u32 = 256;

pub fn import(assets: &mut Assets, path: &Path, bytes: &[u8], settings: &ModelSettings) -> Result<Model> {
    if !bytes.starts_with(b"Kaydara FBX Binary") {
        TextFile { path, text: &litlab_source::decode(bytes) }.refuse_merge_conflict()?;
    }
    let scene = parse(bytes, ufbx::FileFormat::Fbx)?;
    if scene.blend_channels.iter().any(|channel| channel.weight != 0.0) {
        assets.pass_over("apply the blend shape weights that an FBX file holds", path);
    }
    let materials = scene.materials.iter().map(|material| fbx_material::convert(material)).collect();
    Ok(Model { materials, ..convert(&scene, settings)? })
}

pub fn parse(bytes: &[u8], format: ufbx::FileFormat) -> Result<ufbx::SceneRoot> {
    ufbx::load_memory(bytes, options(format)).map_err(explain)
}

/// Without its materials.
pub fn convert(scene: &ufbx::Scene, settings: &ModelSettings) -> Result<Model> {
    let has_unit = scene.metadata.file_format == ufbx::FileFormat::Fbx && settings.use_file_scale;
    let unit = settings.scale * if has_unit { scene.settings.unit_meters as f32 } else { 1.0 };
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
    Ok(Model { nodes: convert_nodes(scene, &meshes, unit), has_smoothing_groups, ..Model::default() })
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
        let bones = node.mesh.iter().flat_map(|mesh| fbx_skin::clusters(mesh));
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

fn options(file_format: ufbx::FileFormat) -> ufbx::LoadOpts<'static> {
    let allocator = || ufbx::AllocatorOpts { memory_limit: MAX_MODEL_MEMORY_BYTES as usize, ..Default::default() };
    ufbx::LoadOpts {
        file_format,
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
        // Unity divides an OBJ file by its groups, not by its objects.
        obj_merge_objects: true,
        obj_split_groups: true,
        ..Default::default()
    }
}

fn explain(error: ufbx::Error) -> Diagnostic {
    match error.type_ {
        ufbx::ErrorType::MemoryLimit => {
            let message = format!("reading it takes more than {MAX_MODEL_MEMORY_BYTES} bytes (MAX_MODEL_MEMORY_BYTES)");
            Diagnostic::error(Code::Limit, message)
        }
        ufbx::ErrorType::OutOfMemory => Diagnostic::error(Code::Limit, "reading it takes more memory than there is"),
        ufbx::ErrorType::UnsupportedVersion => {
            Diagnostic::error(Code::Unsupported, "litlab cannot read this version of FBX")
        }
        _ => invalid_asset(format!("it is damaged, cut short or not a model ({})", &*error.description)),
    }
}

/// Whether every corner has a value. In an OBJ file, some faces may have normals and others none.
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
    let mut scratch = vec![0; mesh.max_face_triangles * 3];
    let mut sub_meshes = Vec::new();
    for part in used_parts(mesh) {
        let mut indices = Vec::with_capacity(part.num_triangles * 3);
        for face in part.face_indices.iter().map(|&face| mesh.faces[face as usize]).filter(|face| face.num_indices > 2)
        {
            if let Some(swept) = sweep_large_face(mesh, face) {
                indices.extend(swept.into_flattened().into_iter().map(|corner| face.index_begin + corner));
            } else {
                check!(face.num_indices, "corners of a face that crosses or touches itself", MAX_TANGLED_CORNERS)?;
                let triangles = mesh.triangulate_face(&mut scratch, face) as usize;
                indices.extend(&scratch[..triangles * 3]);
            }
        }
        sub_meshes.push(add_sub_mesh(&mut geometry, indices));
    }
    if sub_meshes.is_empty() {
        return Ok(None);
    }
    // Unity names a mesh after its node.
    let name = mesh.element.instances.first().map_or(&mesh.element.name, |node| &node.element.name);
    let mut converted = finish_mesh(name, geometry, sub_meshes, unit, settings);
    if let Some(points) = Arc::make_mut(&mut converted.geometry).attributes.remove(&CONTROL_POINT) {
        converted.skin = Some(Arc::new(fbx_skin::convert(mesh, points.iter().map(|point| point[0] as usize), unit)));
    }
    Ok(Some(Arc::new(converted)))
}

fn sweep_large_face(mesh: &ufbx::Mesh, face: ufbx::Face) -> Option<Vec<[u32; 3]>> {
    let position = |corner: u32| {
        let ufbx::Vec3 { x, y, z } = mesh.vertex_position[(face.index_begin + corner) as usize];
        DVec3::new(x, y, z)
    };
    let corners: Option<Vec<_>> =
        (face.num_indices > MOST_CORNERS_TO_CLIP).then(|| (0..face.num_indices).map(position).collect());
    polygon::triangulate(&corners?)
}

/// A vertex for each corner of each face.
fn corners(mesh: &ufbx::Mesh) -> Geometry {
    let mut geometry = Geometry::default();
    let mut add = |attribute, exists: bool, value: &dyn Fn(usize) -> [f32; 4]| {
        if exists {
            geometry.attributes.insert(attribute, (0..mesh.num_indices).map(value).collect());
        }
    };
    let at = |list: &ufbx::VertexVec3, corner: usize| vector(value(&list.values, &list.indices, corner));
    add(Attribute::Position, true, &|corner| at(&mesh.vertex_position, corner).extend(1.0).into());
    add(Attribute::Normal, is_complete(&mesh.vertex_normal), &|corner| {
        at(&mesh.vertex_normal, corner).extend(1.0).into()
    });
    add(Attribute::Tangent, mesh.vertex_tangent.exists && mesh.vertex_bitangent.exists, &|corner| {
        let tangent = at(&mesh.vertex_tangent, corner);
        let side = at(&mesh.vertex_normal, corner).cross(tangent).dot(at(&mesh.vertex_bitangent, corner));
        tangent.extend(if side < 0.0 { -1.0 } else { 1.0 }).into()
    });
    add(Attribute::Color, mesh.vertex_color.exists, &|corner| {
        let color = value(&mesh.vertex_color.values, &mesh.vertex_color.indices, corner);
        [color.x, color.y, color.z, color.w].map(|channel| channel as f32)
    });
    add(CONTROL_POINT, fbx_skin::clusters(mesh).next().is_some(), &|corner| [mesh.vertex_indices[corner] as f32; 4]);
    for (set, ufbx::UvSet { vertex_uv: uvs, .. }) in (0..8).zip(&mesh.uv_sets) {
        add(Attribute::TexCoord(set), uvs.exists, &|corner| {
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
