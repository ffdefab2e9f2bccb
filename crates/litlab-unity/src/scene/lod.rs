//! LOD groups, which show one of several sets of renderers.

use glam::Vec3;
use litlab_scene::{Camera, Projection};
use rustc_hash::FxHashSet;

use super::hierarchy::{Hierarchy, Node};
use crate::project::Settings;
use crate::serialized::{FileId, Value, class};

/// Without a camera, each group shows its most detailed level.
pub fn hidden_renderers(hierarchy: &Hierarchy, camera: Option<&Camera>, settings: &Settings) -> FxHashSet<FileId> {
    let renderers = |level: &Value| -> Vec<FileId> {
        level["renderers"].list().iter().filter_map(|entry| entry["renderer"].local_id()).collect()
    };
    let (mut grouped, mut shown) = (FxHashSet::default(), FxHashSet::default());
    for (node, group) in hierarchy.live(class::LOD_GROUP) {
        let height = camera.map_or(f32::INFINITY, |camera| screen_height(node, group, camera) * settings.lod_bias);
        let levels = group["m_LODs"].list();
        let mut allowed = levels.iter().skip(settings.first_lod.min(levels.len().saturating_sub(1)));
        shown.extend(
            allowed.find(|level| height >= level["screenRelativeHeight"].float_or(0.0)).into_iter().flat_map(renderers),
        );
        grouped.extend(levels.iter().flat_map(renderers));
    }
    &grouped - &shown
}

/// The group's size as a share of the picture's height.
fn screen_height(node: &Node, group: &Value, camera: &Camera) -> f32 {
    let scale = Vec3::from([0, 1, 2].map(|axis| node.to_world.col(axis).length())).max_element();
    let center = node.to_world.transform_point3(group["m_LocalReferencePoint"].vec3_or(Vec3::ZERO));
    let half_view = match camera.projection {
        Projection::Perspective { fov } => center.distance(camera.position) * libm::tanf(fov.to_radians() / 2.0),
        Projection::Orthographic { size } => size,
    };
    group["m_Size"].float_or(1.0) * scale / (2.0 * half_view)
}
