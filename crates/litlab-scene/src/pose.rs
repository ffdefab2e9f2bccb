//! Rotations and transforms, in the terms of Unity's Inspector.

use glam::{BVec3, EulerRot, Mat3, Mat4, Quat, Vec3};

/// Turns about Z, then X, then Y.
pub fn euler_rotation(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(|angle| (angle % 360.0).to_radians());
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// The inverse of [`euler_rotation`].
pub fn euler_angles(rotation: Quat) -> Vec3 {
    // Looking straight up or down, yaw and roll share an axis and rounding would decide between them.
    const NEARLY_VERTICAL: f64 = 1e-6;
    let matrix = glam::DMat3::from_quat(rotation.as_dquat().normalize());
    let (right, up, forward) = (matrix.x_axis, matrix.y_axis, matrix.z_axis);
    let level = libm::hypot(forward.x, forward.z);
    let (yaw, roll) = if level < NEARLY_VERTICAL {
        (libm::atan2(-right.z, right.x), 0.0)
    } else {
        (libm::atan2(forward.x, forward.z), libm::atan2(right.y, up.y))
    };
    Vec3::from([libm::atan2(-forward.y, level), yaw, roll].map(|angle| angle.to_degrees() as f32))
}

/// Points +Z along `direction` with +Y up, or with +Z up when looking straight down. A zero direction has no answer.
pub fn look_rotation(direction: Vec3) -> Option<Quat> {
    let forward = direction.try_normalize()?;
    let right = Vec3::Y.cross(forward).try_normalize().unwrap_or(Vec3::X);
    Some(Quat::from_mat3(&Mat3::from_cols(right, forward.cross(right), forward)))
}

/// Splits a transform's axes into rotation and scale, dropping any shear.
pub fn rotation_and_scale(transform: Mat4, mirrored_axes: BVec3) -> (Quat, Vec3) {
    let matrix = Mat3::from_mat4(transform);
    let mut signs = Vec3::select(mirrored_axes, Vec3::NEG_ONE, Vec3::ONE);
    if matrix.determinant() * signs.element_product() < 0.0 {
        signs.x = -signs.x;
    }
    let scale = Vec3::from([0, 1, 2].map(|axis| matrix.col(axis).length())) * signs;
    let axis = |at: usize| (matrix.col(at % 3) * signs[at % 3]).try_normalize();
    // An axis that is scaled to nothing follows from the other two.
    let axes = [0, 1, 2].map(|at| axis(at).or_else(|| axis(at + 1)?.cross(axis(at + 2)?).try_normalize()));
    match axes {
        [Some(x), Some(y), Some(z)] => (Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize(), scale),
        _ => (Quat::IDENTITY, scale),
    }
}
