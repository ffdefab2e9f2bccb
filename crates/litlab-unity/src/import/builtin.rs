//! The meshes, materials, textures and shaders that come with Unity, by file ID.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use litlab_frame::color::to_byte;
use litlab_frame::{Dimension, Filter, Sampler, Texels, Wrap};
use litlab_scene::{Material, Mesh, Primitive, Result, ShaderRef, Texture, Value};
use litlab_source::{Code, Diagnostic};

use super::unsupported;
use crate::serialized::{FileId, Guid};

/// The file of the default materials.
pub const EXTRA_RESOURCES: Guid = Guid((0xf_u128 << 60).to_be_bytes());
pub const DEFAULT_MATERIAL: FileId = 10303;
/// What a spot light without a cookie has.
pub const SOFT_COOKIE: FileId = 10001;
pub const PARTICLE_TEXTURE: FileId = 10300;

/// Runs of consecutive IDs: the first, the start of the names, and their ends.
const SHADERS: &[(FileId, &str, &[&str])] = &[
    (2, "Legacy Shaders/", &["Bumped Diffuse", "Specular", "Bumped Specular", "Diffuse Detail", "VertexLit"]),
    (7, "Legacy Shaders/", &["Diffuse", "Parallax Diffuse", "Parallax Specular"]),
    (10, "Legacy Shaders/Self-Illumin/", &LEGACY_FAMILY),
    (15, "Legacy Shaders/Self-Illumin/", &["Parallax Diffuse", "Parallax Specular"]),
    (17, "Hidden/", &["InternalErrorShader"]),
    (20, "Legacy Shaders/Reflective/", &LEGACY_FAMILY),
    (25, "Legacy Shaders/Reflective/", &["Bumped Unlit", "Bumped VertexLit", "Parallax Diffuse", "Parallax Specular"]),
    (30, "Legacy Shaders/Transparent/", &LEGACY_FAMILY),
    (35, "Legacy Shaders/Transparent/", &["Parallax Diffuse", "Parallax Specular"]),
    (45, "Standard", &[" (Specular setup)", ""]),
    (
        50,
        "Legacy Shaders/Transparent/Cutout/",
        &["VertexLit", "Diffuse", "Bumped Diffuse", "Specular", "Bumped Specular"],
    ),
    (100, "Legacy Shaders/", &["Decal"]),
    (103, "Skybox/", &["Cubemap", "6 Sided"]),
    (106, "Skybox/", &["Procedural"]),
    (108, "Skybox/", &["Panoramic"]),
    (
        200,
        "Legacy Shaders/Particles/",
        &["Additive", "~Additive-Multiply", "Additive (Soft)", "Alpha Blended", "Blend"],
    ),
    (
        205,
        "Legacy Shaders/Particles/",
        &["Multiply", "Multiply (Double)", "Alpha Blended Premultiply", "VertexLit Blended"],
    ),
    (211, "Particles/", &["Standard Unlit"]),
    (10512, "Legacy Shaders/Transparent/Cutout/", &["Soft Edge Unlit"]),
    (10701, "Mobile/", &["VertexLit"]),
    (10703, "Mobile/", &["Diffuse", "Bumped Diffuse", "Bumped Specular"]),
    (10708, "Mobile/", &["Unlit (Supports Lightmap)"]),
    (10720, "Mobile/Particles/", &["Additive", "Alpha Blended"]),
    (10723, "Mobile/Particles/", &["Multiply"]),
    (10750, "Unlit/", &["Transparent", "Transparent Cutout", "Texture"]),
    (10753, "Sprites/", &["Default"]),
    (10755, "Unlit/", &["Color"]),
    (10770, "UI/", &["Default"]),
    (10800, "Sprites/", &["Diffuse"]),
];
const LEGACY_FAMILY: [&str; 5] = ["Diffuse", "Bumped Diffuse", "Specular", "Bumped Specular", "VertexLit"];

/// Shaders that litlab lacks, each with the nearest that it has.
const STAND_INS: &[(FileId, &str, &str)] = &[
    (1, "Legacy Shaders/Diffuse Fast", "Legacy Shaders/VertexLit"),
    (47, "Autodesk Interactive", "Standard"),
    (101, "FX/Flare", "Mobile/Particles/Additive"),
    (210, "Particles/Standard Surface", "Standard"),
    (10509, "Nature/Tree Soft Occlusion Bark", "Legacy Shaders/Diffuse"),
    (10511, "Nature/Tree Soft Occlusion Leaves", LEAVES),
    (10600, "Nature/Tree Creator Bark", "Legacy Shaders/Diffuse"),
    (10601, "Nature/Tree Creator Leaves", LEAVES),
    (10604, "Nature/Tree Creator Bark Optimized", "Legacy Shaders/Diffuse"),
    (10605, "Nature/Tree Creator Leaves Optimized", LEAVES),
    (10606, "Nature/Tree Creator Leaves Fast", LEAVES),
    (10700, "Mobile/Skybox", "Skybox/6 Sided"),
    (10706, "Mobile/Bumped Specular (1 Directional Light)", "Mobile/Bumped Specular"),
    (10707, "Mobile/VertexLit (Only Directional Lights)", "Mobile/VertexLit"),
    (10722, "Mobile/Particles/VertexLit Blended", "Legacy Shaders/Particles/VertexLit Blended"),
    (10760, "UI/Unlit/Transparent", "UI/Default"),
];
const LEAVES: &str = "Legacy Shaders/Transparent/Cutout/Diffuse";

fn lacking(kind: &str, id: FileId) -> Diagnostic {
    unsupported(format!("litlab lacks Unity's built-in {kind} with the file ID {id}"))
}

pub fn shader(id: FileId) -> Result<ShaderRef> {
    let name = |(first, start, ends): &(FileId, &str, &[&str])| {
        Some(format!("{start}{}", ends.get(usize::try_from(id.checked_sub(*first)?).ok()?)?))
    };
    SHADERS.iter().find_map(name).map(ShaderRef::Name).ok_or_else(|| lacking("shader", id))
}

/// The shader to draw with, and a warning that says so.
pub fn stand_in_shader(id: FileId) -> Option<(ShaderRef, Diagnostic)> {
    let (_, name, stand_in) = STAND_INS.iter().find(|(own, ..)| *own == id)?;
    let message = format!("litlab lacks \"{name}\", and draws with \"{stand_in}\" instead");
    Some((ShaderRef::Name((*stand_in).into()), Diagnostic::warning(Code::Unsupported, message)))
}

pub fn mesh(id: FileId) -> Result<Arc<Mesh>> {
    let primitive = match id {
        10202 => Primitive::Cube,
        10206 => Primitive::Cylinder,
        10207 => Primitive::Sphere,
        10208 => Primitive::Capsule,
        10209 => Primitive::Plane,
        10210 => Primitive::Quad,
        _ => return Err(lacking("mesh", id)),
    };
    Ok(primitive.mesh())
}

pub fn material(id: FileId) -> Result<Material> {
    const PREMULTIPLIED: &str = "Legacy Shaders/Particles/Alpha Blended Premultiply";
    let named = |name, shader: &str| Material::new(name, ShaderRef::Name(shader.into()));
    Ok(match id {
        10301 => {
            let texture =
                Value::Texture { texture: Some(texture(PARTICLE_TEXTURE)?), tiling: Vec2::ONE, offset: Vec2::ZERO };
            Material { properties: [("_MainTex".into(), texture)].into(), ..named("Default-Particle", PREMULTIPLIED) }
        }
        10302 => named("Default-Diffuse", "Legacy Shaders/Diffuse"),
        DEFAULT_MATERIAL => Material::default(),
        10304 => named("Default-Skybox", "Skybox/Procedural"),
        10306 => named("Default-Line", PREMULTIPLIED),
        10754 => named("Sprites-Default", "Sprites/Default"),
        _ => return Err(lacking("material", id)),
    })
}

/// These are made by rule, and only resemble Unity's.
pub fn texture(id: FileId) -> Result<Texture> {
    let checker = |dark: f32, light: f32| {
        move |uv: Vec2| {
            let gray = if (uv.x < 0.5) == (uv.y < 0.5) { dark } else { light };
            [gray, gray, gray, 1.0]
        }
    };
    let spot = |uv: Vec2| [(1.0 - (2.0 * uv - 1.0).length()).max(0.0).powi(2); 4];
    Ok(match id {
        PARTICLE_TEXTURE => painted("Default-Particle", Wrap::Clamp, spot),
        10305 => painted("Default-Checker", Wrap::Repeat, checker(0.965, 1.0)),
        // Fitted to a picture that Unity drew of a floor with it.
        10309 => painted("Default-Checker-Gray", Wrap::Repeat, checker(158.0 / 255.0, 197.0 / 255.0)),
        _ => return Err(lacking("texture", id)),
    })
}

fn painted(name: &str, wrap: Wrap, color: impl Fn(Vec2) -> [f32; 4]) -> Texture {
    const SIDE: u32 = 64;
    let level = |level: u32| {
        let (side, step) = (SIDE >> level, 1 << level);
        let place = |at: u32, width: u32| Vec2::new((at % width) as f32, (at / width) as f32);
        let texel = |at: u32| {
            let covered =
                (0..step * step).map(|inner| (place(at, side) * step as f32 + place(inner, step) + 0.5) / SIDE as f32);
            (covered.map(|uv| Vec4::from(color(uv))).sum::<Vec4>() / (step * step) as f32).to_array().map(to_byte)
        };
        Texels::Rgba8((0..side * side).map(texel).collect())
    };
    let levels = (0..=SIDE.ilog2()).map(level).collect();
    let data = litlab_frame::Texture { dimension: Dimension::D2, size: [SIDE, SIDE, 1], levels };
    Texture::new(name, Arc::new(data), Sampler::new(Filter::Bilinear, wrap), true)
}
