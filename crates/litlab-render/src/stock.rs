//! The textures and meshes that the engine itself provides, each made on first use.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, OnceLock};

use glam::{Vec2, Vec3};
use half::f16;
use litlab_frame::color::to_byte;
use litlab_frame::{
    Attribute, Dimension, Filter, Geometry, Sampler, Texels, Texture, TextureBinding, TextureSource, Wrap,
};

use crate::choices::{BLACK_TEXTURE, BUMP_TEXTURE, GRAY_TEXTURE, RED_TEXTURE};
use crate::view::Frustum;

pub const CLAMPED: Sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);
pub const REPEATED: Sampler = Sampler::new(Filter::Bilinear, Wrap::Repeat);

/// A texture of one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    White,
    Black,
    Gray,
    Red,
    Bump,
}

/// Engines cache by address, so these live as long as the pipeline does.
#[derive(Default)]
pub struct Stock {
    solids: [[OnceLock<Arc<Texture>>; 4]; 5],
    attenuation: OnceLock<Arc<Texture>>,
    highlight_table: OnceLock<Arc<Texture>>,
    spot_cookie: OnceLock<Arc<Texture>>,
    ramp: OnceLock<Arc<Texture>>,
    dither_volume: OnceLock<Arc<Texture>>,
    dither_mask: OnceLock<Arc<Texture>>,
    quad: OnceLock<Arc<Geometry>>,
    sky_box: OnceLock<Arc<Geometry>>,
    sky_sphere: OnceLock<Arc<Geometry>>,
}

fn bind(cell: &OnceLock<Arc<Texture>>, sampler: Sampler, srgb: bool, make: impl FnOnce() -> Texture) -> TextureBinding {
    let texture = cell.get_or_init(|| Arc::new(make())).clone();
    TextureBinding { source: TextureSource::Texture { texture, srgb }, sampler }
}

impl Stock {
    pub fn solid(&self, solid: Solid, dimension: Dimension, srgb: bool) -> TextureBinding {
        let color = match solid {
            Solid::White => [255; 4],
            Solid::Black => BLACK_TEXTURE,
            Solid::Gray => GRAY_TEXTURE,
            Solid::Red => RED_TEXTURE,
            Solid::Bump => BUMP_TEXTURE,
        };
        bind(&self.solids[solid as usize][dimension as usize], REPEATED, srgb, || Texture::solid(dimension, color))
    }

    /// The default of a texture property: `"white"`, `"bump"` and so on. Any other name is gray.
    pub fn named(&self, name: &str, dimension: Dimension, decode_srgb: bool) -> TextureBinding {
        let (solid, srgb) = match name.to_ascii_lowercase().as_str() {
            "white" => (Solid::White, false),
            "black" | "blackcube" => (Solid::Black, false),
            "red" => (Solid::Red, false),
            "bump" => (Solid::Bump, false),
            "lineargray" | "lineargrey" => (Solid::Gray, false),
            "grayscaleramp" | "greyscaleramp" if dimension == Dimension::D2 => {
                return bind(&self.ramp, CLAMPED, decode_srgb, || bytes([256, 1, 1], |[x, ..]| x as u8));
            }
            _ => (Solid::Gray, decode_srgb),
        };
        self.solid(solid, dimension, srgb)
    }

    /// A light's falloff, by its squared distance over its squared range.
    pub fn attenuation(&self) -> TextureBinding {
        const WIDTH: u32 = 1024;
        let falloff = |q: f32| ((1.0 - q) / 0.36).min(1.0) / (1.0 + 25.0 * q);
        // The ends are exact, since everything very near reads the first texel and everything out of range the last.
        let texel = |x: u32| match x {
            0 => 1.0,
            _ if x == WIDTH - 1 => 0.0,
            _ => falloff((x as f32 + 0.5) / WIDTH as f32),
        };
        bind(&self.attenuation, CLAMPED, false, || halves([WIDTH, 1], |x, _| texel(x)))
    }

    /// `unity_NHxRoughness`, the table from which Unity's cheapest BRDF reads its highlight: GGX with the light along
    /// the view, over 16. u is the fourth power of R·L, and v the perceptual roughness.
    pub fn highlight_table(&self) -> TextureBinding {
        bind(&self.highlight_table, CLAMPED, false, || {
            halves([256, 64], |x, y| {
                let (u, v) = ((x as f32 + 0.5) / 256.0, (y as f32 + 0.5) / 64.0);
                let (alpha, squared_n_dot_h) = (v * v, 0.5 + 0.5 * libm::sqrtf(libm::sqrtf(u)));
                let d = 1.00001 + squared_n_dot_h * (alpha * alpha - 1.0);
                (alpha * alpha / (4.0 * d * d * (alpha + 0.5)) / 16.0).min(1.0)
            })
        })
    }

    pub fn spot_cookie(&self) -> TextureBinding {
        bind(&self.spot_cookie, CLAMPED, false, || {
            bytes([128, 128, 1], |[x, y, _]| {
                let radius = ((Vec2::new(x as f32, y as f32) + 0.5) / 64.0 - 1.0).length();
                let t = ((radius - 0.66) / (0.99 - 0.66)).clamp(0.0, 1.0);
                to_byte(1.0 - t * t * (3.0 - 2.0 * t))
            })
        })
    }

    /// `_DitherMaskLOD`: slice z has z of its 16 texels set, and the last has all.
    pub fn dither_volume(&self) -> TextureBinding {
        let texel = |[x, y, z]: [u32; 3]| if dither_rank(x, y) < z || z == 15 { 255 } else { 0 };
        bind(&self.dither_volume, Sampler::new(Filter::Point, Wrap::Repeat), false, || bytes([4, 4, 16], texel))
    }

    /// `unity_DitherMask`: the same pattern as thresholds.
    pub fn dither_mask(&self) -> TextureBinding {
        let texel = |[x, y, _]: [u32; 3]| (dither_rank(x, y) * 16 + 8) as u8;
        bind(&self.dither_mask, Sampler::new(Filter::Point, Wrap::Repeat), false, || bytes([4, 4, 1], texel))
    }

    /// What `Graphics.Blit` draws: position and UV both run from 0 to 1.
    pub fn quad(&self) -> &Arc<Geometry> {
        self.quad.get_or_init(|| grids(1, [1, 1], |_, uv| uv.extend(0.0)))
    }

    /// A cube seen from within, in the order of a six-sided skybox's passes: +Z, -Z, +X, -X, +Y, -Y.
    pub fn sky_box(&self) -> &Arc<Geometry> {
        self.sky_box.get_or_init(|| {
            grids(6, [1, 1], |side, uv| {
                let face = Frustum::of_cube_face([4, 5, 0, 1, 2, 3][side as usize], Vec3::ZERO, 0.0, 1.0);
                // Rounding makes neighbouring faces share their corners exactly.
                (face.rotation * (uv * 2.0 - 1.0).extend(1.0)).round()
            })
        })
    }

    /// A unit sphere seen from within. Its rings crowd at the horizon, where a sky's per-vertex colours change fastest.
    pub fn sky_sphere(&self) -> &Arc<Geometry> {
        self.sky_sphere.get_or_init(|| {
            grids(1, [48, 48], |_, uv| {
                let height = uv.y * 2.0 - 1.0;
                let (y, radius) = libm::sincosf(height * height.abs() * FRAC_PI_2);
                let (x, z) = libm::sincosf(uv.x % 1.0 * TAU);
                Vec3::new(x * radius.max(0.0), y, z * radius.max(0.0))
            })
        })
    }
}

/// The order in which a 4x4 Bayer matrix turns its cells on.
fn dither_rank(x: u32, y: u32) -> u32 {
    let cell = |x: u32, y: u32| 2 * ((x ^ y) & 1) + (y & 1);
    4 * cell(x, y) + cell(x >> 1, y >> 1)
}

/// A texture with the same value in all four channels.
fn bytes(size: [u32; 3], texel: impl Fn([u32; 3]) -> u8) -> Texture {
    let [width, height, depth] = size;
    let texels =
        (0..width * height * depth).map(|at| [texel([at % width, at / width % height, at / width / height]); 4]);
    let dimension = if depth > 1 { Dimension::D3 } else { Dimension::D2 };
    Texture { dimension, size, levels: vec![Texels::Rgba8(texels.collect())] }
}

/// The same in half floats.
fn halves([width, height]: [u32; 2], texel: impl Fn(u32, u32) -> f32) -> Texture {
    let texels = (0..width * height).map(|at| [f16::from_f32(texel(at % width, at / width)); 4]).collect();
    Texture { dimension: Dimension::D2, size: [width, height, 1], levels: vec![Texels::Rgba16Float(texels)] }
}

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
    Arc::new(Geometry { attributes, indices })
}
