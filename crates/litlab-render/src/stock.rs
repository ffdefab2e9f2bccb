//! The textures and meshes that the engine itself provides. Each is made on first use and never again, since engines
//! cache by address.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock, OnceLock};

use glam::{Vec2, Vec3};
use half::f16;
use litlab_frame::{
    Attribute, Dimension, Filter, Geometry, Sampler, Texels, Texture, TextureBinding, TextureSource, Wrap,
};
use litlab_scene::{BLACK_TEXTURE, BUMP_TEXTURE, BuiltInPicture, ColorSpace, GRAY_TEXTURE, RED_TEXTURE};

use crate::view::Frustum;

pub const CLAMPED: Sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);
pub const NEAREST: Sampler = Sampler::new(Filter::Point, Wrap::Clamp);
const REPEATED: Sampler = Sampler::new(Filter::Bilinear, Wrap::Repeat);

/// A texture of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    White,
    Black,
    /// The only one that is stored as sRGB.
    Gray,
    LinearGray,
    Red,
    Bump,
}

/// By colour and dimension.
static SOLIDS: [[OnceLock<Arc<Texture>>; 4]; 6] = [const { [const { OnceLock::new() }; 4] }; 6];
static RAMP: LazyLock<Arc<Texture>> = LazyLock::new(|| Arc::new(bytes([256, 1, 1], |[x, ..]| x as u8)));

pub fn solid(solid: Solid, dimension: Dimension, space: ColorSpace) -> TextureBinding {
    let color = match solid {
        Solid::White => [255; 4],
        Solid::Black => BLACK_TEXTURE,
        Solid::Gray | Solid::LinearGray => GRAY_TEXTURE,
        Solid::Red => RED_TEXTURE,
        Solid::Bump => BUMP_TEXTURE,
    };
    let texture = SOLIDS[solid as usize][dimension as usize].get_or_init(|| Arc::new(Texture::solid(dimension, color)));
    let srgb = solid == Solid::Gray && space == ColorSpace::Linear;
    TextureBinding { source: TextureSource::Texture { texture: texture.clone(), srgb }, sampler: REPEATED }
}

pub fn is_solid(binding: &TextureBinding) -> bool {
    let TextureSource::Texture { texture, .. } = &binding.source else { return false };
    SOLIDS.iter().filter_map(|solid| solid[texture.dimension as usize].get()).any(|solid| Arc::ptr_eq(solid, texture))
}

pub fn is_built_in_picture(binding: &TextureBinding) -> bool {
    matches!(&binding.source, TextureSource::Texture { texture, .. } if BuiltInPicture::made(texture))
}

pub fn picture(picture: BuiltInPicture, dimension: Dimension, space: ColorSpace) -> Option<TextureBinding> {
    picture.texture(dimension, space).ok().map(|texture| bind(&texture, space))
}

/// The default of a texture property: `"white"`, `"bump"` and so on. Any other name is gray.
pub fn named(name: &str, dimension: Dimension, space: ColorSpace) -> TextureBinding {
    let color = match BuiltInPicture::named(name) {
        Some(BuiltInPicture::White) => Solid::White,
        Some(BuiltInPicture::Black) => Solid::Black,
        Some(BuiltInPicture::Red) => Solid::Red,
        Some(BuiltInPicture::Bump) => Solid::Bump,
        Some(BuiltInPicture::LinearGray) => Solid::LinearGray,
        Some(BuiltInPicture::GrayscaleRamp) if dimension == Dimension::D2 => {
            let source = TextureSource::Texture { texture: RAMP.clone(), srgb: space == ColorSpace::Linear };
            return TextureBinding { source, sampler: CLAMPED };
        }
        _ => Solid::Gray,
    };
    solid(color, dimension, space)
}

/// One of the scene's textures.
pub fn bind(texture: &litlab_scene::Texture, space: ColorSpace) -> TextureBinding {
    let srgb = texture.srgb && space == ColorSpace::Linear;
    TextureBinding { source: TextureSource::Texture { texture: texture.data.clone(), srgb }, sampler: texture.sampler }
}

/// A texture that is never decoded from sRGB.
pub fn plain(texture: impl Into<Arc<Texture>>, sampler: Sampler) -> TextureBinding {
    TextureBinding { source: TextureSource::Texture { texture: texture.into(), srgb: false }, sampler }
}

/// A texture with the same value in all four channels.
pub fn bytes(size: [u32; 3], texel: impl Fn([u32; 3]) -> u8) -> Texture {
    let [width, height, depth] = size;
    let texels =
        (0..width * height * depth).map(|at| [texel([at % width, at / width % height, at / width / height]); 4]);
    let dimension = if depth > 1 { Dimension::D3 } else { Dimension::D2 };
    Texture { dimension, size, levels: vec![Texels::Rgba8(texels.collect())] }
}

/// The same in half floats.
pub fn halves([width, height]: [u32; 2], texel: impl Fn(u32, u32) -> f32) -> Texture {
    let texels = (0..width * height).map(|at| [f16::from_f32(texel(at % width, at / width)); 4]).collect();
    Texture { dimension: Dimension::D2, size: [width, height, 1], levels: vec![Texels::Rgba16Float(texels)] }
}

/// What `Graphics.Blit` draws: position and UV both run from 0 to 1.
pub static QUAD: LazyLock<Arc<Geometry>> = LazyLock::new(|| grids(1, [1, 1], |_, uv| uv.extend(0.0)));

/// Three vertices that have nothing but their numbers, of which a shader makes a triangle over the whole target.
pub static FULL_SCREEN: LazyLock<Arc<Geometry>> = LazyLock::new(|| {
    let attributes = BTreeMap::from([(Attribute::Position, vec![[0.0, 0.0, 0.0, 1.0]; 3])]);
    Arc::new(Geometry { attributes, indices: vec![0, 1, 2], ..Geometry::default() })
});

/// A cube seen from within, in the order of a six-sided skybox's passes: +Z, -Z, +X, -X, +Y, -Y.
pub static SKY_BOX: LazyLock<Arc<Geometry>> = LazyLock::new(|| {
    grids(6, [1, 1], |side, uv| {
        let face = Frustum::of_cube_face([4, 5, 0, 1, 2, 3][side as usize], Vec3::ZERO, 0.0, 1.0);
        // Rounding makes neighbouring faces share their corners exactly.
        (face.rotation * (uv * 2.0 - 1.0).extend(1.0)).round()
    })
});

/// A unit sphere seen from within. Its rings crowd at the horizon, where a sky's per-vertex colours change fastest.
pub static SKY_SPHERE: LazyLock<Arc<Geometry>> = LazyLock::new(|| {
    grids(1, [48, 48], |_, uv| {
        let height = uv.y * 2.0 - 1.0;
        let (y, radius) = libm::sincosf(height * height.abs() * FRAC_PI_2);
        let (x, z) = libm::sincosf(uv.x % 1.0 * TAU);
        Vec3::new(x * radius.max(0.0), y, z * radius.max(0.0))
    })
});

/// `count` grids of quads, which face whoever sees u run to the right and v up.
fn grids(count: u32, [columns, rows]: [u32; 2], position: impl Fn(u32, Vec2) -> Vec3) -> Arc<Geometry> {
    let (mut positions, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (grid, row) in (0..count).flat_map(|grid| (0..=rows).map(move |row| (grid, row))) {
        for column in 0..=columns {
            if row < rows && column < columns {
                let (here, above) = (positions.len() as u32, positions.len() as u32 + columns + 1);
                indices.extend([here, above, above + 1, here, above + 1, here + 1]);
            }
            let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
            positions.push(position(grid, uv).extend(1.0).to_array());
            uvs.push([uv.x, uv.y, 0.0, 1.0]);
        }
    }
    let attributes = BTreeMap::from([(Attribute::Position, positions), (Attribute::TexCoord(0), uvs)]);
    Arc::new(Geometry { attributes, indices, ..Geometry::default() })
}
