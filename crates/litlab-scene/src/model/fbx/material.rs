//! The materials of an FBX file.

use glam::{Vec2, Vec3};
use ufbx::{MaterialMap, ShaderType};

use crate::{ModelMaterial, ModelPicture};

pub fn convert(material: &ufbx::Material) -> ModelMaterial {
    let (maps, plain) = (&material.fbx, ModelMaterial::new(&material.element.name));
    let emission_picture = picture(&maps.emission_color);
    let emission = if emission_picture.is_some() { Some(Vec3::ONE) } else { color(&maps.emission_color) };
    ModelMaterial {
        is_classic: matches!(
            material.shader_type,
            ShaderType::Unknown | ShaderType::FbxLambert | ShaderType::FbxPhong | ShaderType::BlenderPhong
        ),
        color: color(&maps.diffuse_color).unwrap_or(plain.color),
        color_factor: number(&maps.diffuse_factor).unwrap_or(plain.color_factor),
        opacity: opacity(material),
        has_opacity_picture: maps.transparency_color.texture.is_some(),
        shininess: number(&maps.specular_exponent).unwrap_or(plain.shininess),
        emission: emission.unwrap_or(plain.emission) * number(&maps.emission_factor).unwrap_or(1.0),
        bumpiness: number(&maps.bump_factor).unwrap_or(plain.bumpiness),
        picture: picture(&maps.diffuse_color),
        normal_picture: picture(&maps.bump).or_else(|| picture(&maps.normal_map)),
        emission_picture,
        ..plain
    }
}

/// Programs disagree on how to write it, and several write a transparency of 1 for an opaque material.
fn opacity(material: &ufbx::Material) -> f32 {
    if let Some(opacity) = material.element.props.find_prop("Opacity") {
        return opacity.value_vec4.x as f32;
    }
    let stated = [&material.fbx.transparency_factor, &material.fbx.transparency_color].map(number);
    1.0 - stated.into_iter().map(Option::unwrap_or_default).find(|&transparency| transparency != 1.0).unwrap_or(0.0)
}

fn color(map: &MaterialMap) -> Option<Vec3> {
    let ufbx::Vec4 { x, y, z, .. } = map.value_vec4;
    map.has_value.then(|| Vec3::new(x as f32, y as f32, z as f32))
}

fn number(map: &MaterialMap) -> Option<f32> {
    color(map).map(|color| color.x)
}

fn picture(map: &MaterialMap) -> Option<ModelPicture> {
    let texture = map.texture.as_ref()?;
    let picture =
        ModelPicture::new(&texture.relative_filename).or_else(|| ModelPicture::new(&texture.absolute_filename))?;
    let ufbx::Transform { scale, translation, .. } = texture.uv_transform;
    let [tiling, offset] = [scale, translation].map(|vector| Vec2::new(vector.x as f32, vector.y as f32));
    Some(ModelPicture { tiling, offset, ..picture })
}
