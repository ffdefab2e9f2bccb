//! OBJ files, with a node for each group and a sub-mesh for each material.

mod contents;
pub mod mtl;
mod statement;

use std::sync::Arc;

use litlab_frame::{Attribute, Geometry};

use self::contents::{Contents, Corner, Group};
use self::statement::words;
use super::{Model, ModelNode, ModelSettings, finish_mesh, polygon};
use crate::{Assets, Result, TextFile};

pub fn import(assets: &mut Assets, file: TextFile, settings: &ModelSettings) -> Result<Model> {
    // Classic Mac OS ends a line with CR alone.
    let mended = (!file.text.contains('\n')).then(|| file.text.replace('\r', "\n"));
    let file = TextFile { text: mended.as_deref().unwrap_or(file.text), ..file };
    file.refuse_merge_conflict()?;
    let mut contents = contents::read(file)?;
    let groups = std::mem::take(&mut contents.groups);
    let nodes = groups.into_iter().map(|group| node(&contents, group, settings)).collect::<Result<_>>()?;
    if file.open_line().is_some_and(is_unfinished) {
        assets.warn(file.cut_short("it ends in the middle of a line"));
    }
    let Contents { has_smoothing_groups, libraries: material_libraries, .. } = contents;
    Ok(Model { nodes, has_smoothing_groups, material_libraries, ..Model::default() })
}

/// Many whole files lack a last line break. They end in a face whose corners are all written alike, or in a comment.
fn is_unfinished(last_line: &str) -> bool {
    let form = |corner: &str| (corner.matches('/').count(), corner.ends_with('/'));
    match words(last_line).collect::<Vec<_>>()[..] {
        ["f", first, _, .., last] => form(first) != form(last),
        ["f" | "v" | "vt" | "vn" | "usemtl", ..] => true,
        _ => false,
    }
}

fn node(contents: &Contents, group: Group, settings: &ModelSettings) -> Result<ModelNode> {
    let mut node = ModelNode::new(group.name, None).into_unity_space(settings.scale);
    let mut geometry = vertices(contents, &group.corners);
    let (mut sub_meshes, mut outline) = (Vec::new(), Vec::new());
    for part in group.parts.into_iter().filter(|part| !part.faces.is_empty()) {
        let start = geometry.indices.len() as u32;
        for face in part.faces {
            let corners = &group.corners[face.start as usize..face.end as usize];
            outline.clear();
            outline.extend(corners.iter().map(|corner| contents.positions[corner.position as usize]));
            polygon::triangulate(&outline, face.start, &mut geometry.indices)?;
        }
        sub_meshes.push(start..geometry.indices.len() as u32);
        node.materials.push(part.material);
    }
    if !sub_meshes.is_empty() {
        node.mesh = Some(Arc::new(finish_mesh(&node.name, geometry, sub_meshes, settings.scale, settings)));
    }
    Ok(node)
}

/// One for each corner. A colour or UV that some lack is zero there; normals are kept only if all have one.
fn vertices(contents: &Contents, corners: &[Corner]) -> Geometry {
    let color = |corner: &Corner| *contents.colors.get(corner.position as usize)?;
    let normal = |corner: &Corner| contents.normals.get(corner.normal? as usize).copied();
    let mut geometry = Geometry::default();
    let mut add = |attribute, value: &dyn Fn(&Corner) -> [f32; 4]| {
        geometry.attributes.insert(attribute, corners.iter().map(value).collect());
    };
    add(Attribute::Position, &|corner| contents.positions[corner.position as usize].as_vec3().extend(1.0).into());
    if corners.iter().all(|corner| normal(corner).is_some()) {
        add(Attribute::Normal, &|corner| normal(corner).unwrap_or_default().extend(1.0).into());
    }
    if corners.iter().any(|corner| color(corner).is_some()) {
        add(Attribute::Color, &|corner| color(corner).unwrap_or_default());
    }
    if corners.iter().any(|corner| corner.uv.is_some()) {
        add(Attribute::TexCoord(0), &|corner| {
            let [u, v] = corner.uv.and_then(|at| contents.uvs.get(at as usize).copied()).unwrap_or_default();
            [u, v, 0.0, 1.0]
        });
    }
    geometry
}
