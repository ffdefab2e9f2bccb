//! Triangle meshes.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use litlab_frame::Geometry;

#[derive(Clone, Debug)]
pub struct Mesh {
    pub name: String,
    /// Front faces wind clockwise.
    pub geometry: Arc<Geometry>,
    /// Runs of indices, each drawn with a material of its own.
    pub sub_meshes: Vec<Range<u32>>,
    /// Of the finite positions.
    pub bounds: Bounds,
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub center: Vec3,
    /// Half the size.
    pub extents: Vec3,
}
