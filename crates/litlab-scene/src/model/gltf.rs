//! glTF and GLB files.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use glam::{Quat, Vec3};
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Semantic};
use litlab_frame::{Attribute, Geometry};
use litlab_source::{Diagnostic, UNSUPPORTED};

use super::accessor::{self, out_of_range};
use super::{Model, ModelNode, ModelSettings, add_sub_mesh, finish_mesh, normals, vertices};
use crate::error::{guarded, invalid_asset};
use crate::limits::MeshBudget;
use crate::{Assets, Mesh, Result};

pub fn import(assets: &mut Assets, bytes: &[u8], folder: &Path, settings: &ModelSettings) -> Result<Model> {
    let Gltf { document, mut blob } = guarded(|| parse(bytes))?;
    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().ok_or_else(out_of_range),
        gltf::buffer::Source::Uri(uri) => read_uri(assets, folder, uri),
    };
    let buffers: Vec<Vec<u8>> = document.buffers().map(buffer).collect::<Result<_>>()?;
    guarded(|| {
        let mut budget = MeshBudget::default();
        let meshes = document.meshes().map(|mesh| convert_mesh(&mesh, &buffers, settings, &mut budget));
        nodes(&document, &meshes.collect::<Result<Vec<_>>>()?, settings.scale)
    })
}

fn parse(bytes: &[u8]) -> Result<Gltf> {
    const GLB_HEADER_BYTES: u32 = 12;
    let damaged = |error: gltf::Error| invalid_asset(format!("it is damaged or not glTF ({error})"));
    let parsed = match bytes.strip_prefix(b"glTF").map(|rest| rest.as_chunks::<4>().0) {
        Some([_, length, ..]) if u32::from_le_bytes(*length) < GLB_HEADER_BYTES => return Err(out_of_range()),
        Some(_) => Gltf::from_slice_without_validation(bytes),
        None => Gltf::from_slice_without_validation(litlab_source::decode(bytes).as_bytes()),
    };
    let Gltf { document, blob } = parsed.map_err(damaged)?;
    let mut json = document.into_json();
    // Other extensions concern materials and lights, which are not imported.
    if let Some(name) = std::mem::take(&mut json.extensions_required).iter().find(|name| name.ends_with("compression"))
    {
        return Err(Diagnostic::error(UNSUPPORTED, format!("litlab cannot read meshes that need {name}")));
    }
    // The validator follows these before it checks them.
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|primitive| primitive.attributes.values()).any(|at| at.value() >= json.accessors.len()) {
        return Err(out_of_range());
    }
    json.textures.clear();
    json.animations.clear();
    json.materials
        .iter_mut()
        .for_each(|all| *all = gltf::json::Material { name: all.name.take(), ..Default::default() });
    Ok(Gltf { document: Document::from_json(json).map_err(damaged)?, blob })
}

fn read_uri(assets: &mut Assets, folder: &Path, uri: &str) -> Result<Vec<u8>> {
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        return base64::engine::general_purpose::STANDARD.decode(encoded).map_err(invalid_asset);
    }
    let path = assets.find(folder, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy())?;
    assets.read(&path)
}

fn nodes(document: &Document, meshes: &[Option<Arc<Mesh>>], unit: f32) -> Result<Model> {
    let roots: Vec<gltf::Node> = match document.default_scene().or_else(|| document.scenes().next()) {
        Some(scene) => scene.nodes().collect(),
        None => {
            let mut is_child = vec![false; document.nodes().len()];
            document.nodes().flat_map(|node| node.children()).for_each(|child| is_child[child.index()] = true);
            document.nodes().filter(|node| !is_child[node.index()]).collect()
        }
    };
    let mut pending: Vec<_> = roots.into_iter().rev().map(|node| (node, None)).collect();
    let (mut nodes, mut seen) = (Vec::new(), vec![false; document.nodes().len()]);
    while let Some((node, parent)) = pending.pop() {
        if std::mem::replace(&mut seen[node.index()], true) {
            return Err(invalid_asset("its nodes do not form a tree"));
        }
        let children: Vec<_> = node.children().collect();
        pending.extend(children.into_iter().rev().map(|child| (child, Some(nodes.len()))));
        let (position, rotation, scale) = node.transform().decomposed();
        let converted = ModelNode {
            is_deformed: false,
            bones: Vec::new(),
            name: node.name().map_or_else(|| format!("Node {}", node.index()), str::to_owned),
            parent,
            position: Vec3::from(position),
            rotation: Quat::from_array(rotation),
            scale: Vec3::from(scale),
            visible: true,
            mesh: node.mesh().and_then(|mesh| meshes[mesh.index()].clone()),
            materials: node.mesh().iter().flat_map(surfaces).map(|part| material_name(&part.material())).collect(),
        };
        nodes.push(converted.into_unity_space(unit));
    }
    Ok(Model { nodes, materials: Vec::new() })
}

fn material_name(material: &gltf::Material) -> String {
    let numbered = || material.index().map(|index| format!("Material {index}"));
    material.name().map(str::to_owned).or_else(numbered).unwrap_or_default()
}

/// The primitives that are neither points nor lines.
fn surfaces<'a>(mesh: &gltf::Mesh<'a>) -> impl Iterator<Item = gltf::Primitive<'a>> + use<'a> {
    mesh.primitives().filter(|part| matches!(part.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
}

fn convert_mesh(
    mesh: &gltf::Mesh,
    buffers: &[Vec<u8>],
    settings: &ModelSettings,
    budget: &mut MeshBudget,
) -> Result<Option<Arc<Mesh>>> {
    let all_have = |semantic| surfaces(mesh).all(|part| part.get(&semantic).is_some());
    let (mut geometry, mut sub_meshes) = (Geometry::default(), Vec::new());
    for primitive in surfaces(mesh) {
        let mut part = read_primitive(&primitive, buffers, budget)?;
        if !part.attributes.contains_key(&Attribute::Normal) {
            normals::calculate(&mut part, settings.smoothing_angle);
        }
        let first = vertices::append(&mut geometry, &part);
        sub_meshes.push(add_sub_mesh(&mut geometry, part.indices.iter().map(|index| first + index)));
    }
    if !all_have(Semantic::Tangents) {
        geometry.attributes.remove(&Attribute::Tangent);
    }
    let name = mesh.name().unwrap_or_default();
    Ok((!sub_meshes.is_empty()).then(|| Arc::new(finish_mesh(name, geometry, sub_meshes, settings.scale, settings))))
}

fn read_primitive(primitive: &gltf::Primitive, buffers: &[Vec<u8>], budget: &mut MeshBudget) -> Result<Geometry> {
    let vertex_count = primitive.get(&Semantic::Positions).ok_or_else(out_of_range)?.count();
    let index_count = primitive.indices().map_or(vertex_count, |indices| indices.count());
    budget.spend(vertex_count, if primitive.mode() == Mode::Triangles { index_count / 3 } else { index_count })?;
    let mut geometry = Geometry::default();
    for (semantic, accessor) in primitive.attributes() {
        let attribute = match semantic {
            Semantic::Positions => Attribute::Position,
            Semantic::Normals => Attribute::Normal,
            Semantic::Tangents => Attribute::Tangent,
            Semantic::Colors(0) => Attribute::Color,
            Semantic::TexCoords(set @ 0..8) => Attribute::TexCoord(set as u8),
            _ => continue,
        };
        if accessor.count() != vertex_count {
            return Err(invalid_asset("the attributes of a mesh differ in length"));
        }
        // glTF's v runs down the picture.
        let flips = matches!(attribute, Attribute::TexCoord(_));
        let convert = |[x, y, z, w]: [f64; 4]| [x, if flips { 1.0 - y } else { y }, z, w].map(|value| value as f32);
        geometry.attributes.insert(attribute, accessor::read(&accessor, buffers, convert)?);
    }
    let listed = match primitive.indices() {
        Some(indices) => accessor::read(&indices, buffers, |[index, ..]| index as u32)?,
        None => (0..vertex_count as u32).collect(),
    };
    if listed.iter().any(|&index| index as usize >= vertex_count) {
        return Err(out_of_range());
    }
    let runs = listed.windows(3);
    geometry.indices = match primitive.mode() {
        Mode::TriangleStrip => {
            runs.enumerate().flat_map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
        }
        Mode::TriangleFan => runs.flat_map(|run| [run[1], run[2], listed[0]]).collect(),
        _ => listed.as_chunks::<3>().0.concat(),
    };
    Ok(geometry)
}
