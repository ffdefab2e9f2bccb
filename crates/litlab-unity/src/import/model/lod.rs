//! The LOD group that Unity makes for a model whose nodes have names such as `Tree_LOD0` and `Tree_LOD1`.

use std::collections::BTreeMap;

use glam::Mat4;
use litlab_scene::{Bounds, Model};

use super::objects::{local, vector};
use crate::serialized::{FileId, Value};

/// The share of the screen's height below which the last level is not drawn.
const CULLED_BELOW: f32 = 0.01;

/// Its fields. `root_node` is the node that Unity makes the root, if it adds none.
/// `renderers` has that of each node, and `heights` what the `.meta` file says of each level.
pub fn group(
    model: &Model,
    renderers: &[Option<FileId>],
    root_node: Option<usize>,
    heights: &Value,
) -> Option<[(&'static str, Value); 3]> {
    let transforms = model.transforms();
    let to_root = root_node.and_then(|node| transforms.get(node)).map_or(Mat4::IDENTITY, Mat4::inverse);
    let (mut level_of_node, mut corners) = (Vec::new(), Vec::new());
    let mut levels: BTreeMap<u8, Vec<Value>> = BTreeMap::new();
    for ((node, renderer), transform) in model.nodes.iter().zip(renderers).zip(transforms) {
        let named = node.name.rsplit_once("_LOD").and_then(|(_, number)| number.parse().ok());
        let level: Option<u8> = named.or_else(|| level_of_node[node.parent?]);
        level_of_node.push(level);
        if let (Some(level), Some(renderer), Some(mesh)) = (level, renderer, &node.mesh) {
            levels.entry(level).or_default().push(Value::map([("renderer", local(*renderer))]));
            corners.extend(mesh.bounds.corners().map(|corner| (to_root * transform).transform_point3(corner)));
        }
    }
    let (count, bounds) = (levels.len(), Bounds::around(corners));
    let level = |(at, renderers): (usize, Vec<Value>)| {
        let usual = if at + 1 == count { CULLED_BELOW } else { libm::scalbnf(0.25, -(at as i32)) };
        let height = heights.list().get(at).map_or(usual, |height| height.float_or(usual));
        Value::map([("screenRelativeHeight", Value::Float(height.into())), ("renderers", Value::List(renderers))])
    };
    (count > 1).then(|| {
        [
            ("m_LODs", Value::List(levels.into_values().enumerate().map(level).collect())),
            ("m_LocalReferencePoint", vector(&bounds.center.to_array())),
            ("m_Size", Value::Float(f64::from(2.0 * bounds.extents.max_element()))),
        ]
    })
}
