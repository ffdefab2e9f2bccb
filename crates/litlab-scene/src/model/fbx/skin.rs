//! The bones and weights of an FBX mesh.

use glam::{DMat4, Mat4, Vec3};

use crate::{Bone, Influence, Skin};

/// The clusters that have a bone, with that bone.
pub fn clusters(mesh: &ufbx::Mesh) -> impl Iterator<Item = (&ufbx::SkinCluster, &ufbx::Node)> {
    let clusters = mesh.skin_deformers.iter().take(1).flat_map(|deformer| deformer.clusters.iter());
    clusters.filter_map(|cluster| Some((&**cluster, &**cluster.bone_node.as_ref()?)))
}

/// `points` holds the file's control point behind each vertex. Like Unity, this keeps the four strongest bones.
pub fn convert(mesh: &ufbx::Mesh, points: impl Iterator<Item = usize>, unit: f32) -> Skin {
    let to_unity = Mat4::from_scale(Vec3::new(-unit, unit, unit));
    let mut at_points = vec![[Influence::default(); 4]; mesh.num_vertices];
    let mut bones = Vec::new();
    for (cluster, bone) in clusters(mesh) {
        for (&point, &weight) in cluster.vertices.iter().zip(cluster.weights.iter()) {
            let kept = at_points.get_mut(point as usize).into_iter().flatten();
            if let Some(weakest) = kept.min_by(|a, b| a.weight.total_cmp(&b.weight))
                && weakest.weight < weight as f32
            {
                *weakest = Influence { bone: bones.len() as u32, weight: weight as f32 };
            }
        }
        let bind_pose = (matrix(&bone.node_to_world).inverse() * matrix(&cluster.geometry_to_world)).as_mat4();
        bones.push(Bone { name: bone.element.name.to_string(), bind_pose: to_unity * bind_pose * to_unity.inverse() });
    }
    Skin { bones, influences: points.map(|point| at_points.get(point).copied().unwrap_or_default()).collect() }
}

fn matrix(m: &ufbx::Matrix) -> DMat4 {
    let rows = [
        [m.m00, m.m01, m.m02, m.m03],
        [m.m10, m.m11, m.m12, m.m13],
        [m.m20, m.m21, m.m22, m.m23],
        [0.0, 0.0, 0.0, 1.0],
    ];
    DMat4::from_cols_array_2d(&rows).transpose()
}
