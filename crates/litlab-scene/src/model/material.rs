//! A material as a model file describes it.

use glam::{Vec2, Vec3};

/// Colours are as the file has them.
#[derive(Clone, Debug)]
pub struct ModelMaterial {
    pub name: String,
    /// Whether it is Lambert or Phong, the kinds that these fields describe.
    pub is_classic: bool,
    pub color: Vec3,
    pub color_factor: f32,
    pub opacity: f32,
    pub has_opacity_picture: bool,
    /// Phong's exponent.
    pub shininess: f32,
    /// With a picture, its factor.
    pub emission: Vec3,
    pub bumpiness: f32,
    pub picture: Option<ModelPicture>,
    pub normal_picture: Option<ModelPicture>,
    pub emission_picture: Option<ModelPicture>,
}

#[derive(Clone, Debug)]
pub struct ModelPicture {
    pub file_name: String,
    pub tiling: Vec2,
    pub offset: Vec2,
}

impl ModelMaterial {
    pub(super) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            is_classic: true,
            color: Vec3::ONE,
            color_factor: 1.0,
            opacity: 1.0,
            has_opacity_picture: false,
            shininess: 0.0,
            emission: Vec3::ZERO,
            bumpiness: 1.0,
            picture: None,
            normal_picture: None,
            emission_picture: None,
        }
    }
}

impl ModelPicture {
    /// From a path on the machine where the model was made.
    pub(super) fn new(path: &str) -> Option<Self> {
        let file_name = path.rsplit(['/', '\\']).next().filter(|name| !name.is_empty())?;
        Some(Self { file_name: file_name.into(), tiling: Vec2::ONE, offset: Vec2::ZERO })
    }
}
