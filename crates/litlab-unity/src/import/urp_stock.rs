//! The shaders and materials that come with URP, by GUID.

use std::path::PathBuf;

use litlab_scene::{Result, ShaderRef};
use litlab_source::{Code, Diagnostic};

use super::builtin::{EXTRA_RESOURCES, PARTICLE_TEXTURE};
use super::unsupported;
use crate::serialized::{Guid, Value};

const LIT: u128 = 0x933532a4fcc9baf4fa0491de14d08ed7;
const SIMPLE_LIT: u128 = 0x8d2bb70cbf9db8d4da26e15b26e74248;
const PARTICLES_UNLIT: u128 = 0x0406db5a14f94604a8c57ccfbc9f3b46;
const TERRAIN_LIT: u128 = 0x69c1f799e772cb6438f56c23efccb782;
const SPRITE_LIT: u128 = 0xe260cfa7296ee7642b167f1eb5be5023;
const SPRITE_UNLIT: u128 = 0x13c02b14c4d048fa9653293d54f6e0e1;
const DECAL: u128 = 0x9b4e681081e2b4c469111bb649e2f7ee;
const INVERT_COLORS: u128 = 0xfb6390f650ca44a5ba3246d8dda47927;
const LIT_MATERIAL: u128 = 0x31321ba15b8f8eb4c954353edc038b1d;

/// What a primitive has, and a model without materials.
pub fn default_material() -> Value {
    Value::pointing_to(Some(Guid::from_number(LIT_MATERIAL)), 2100000)
}

/// One that litlab has too. It goes by its name, so that the choice of library decides whose copy is drawn.
pub fn shader(guid: Guid) -> Option<ShaderRef> {
    let name = match guid.number() {
        LIT => "Lit",
        SIMPLE_LIT => "Simple Lit",
        0xee7e4c9a5f6364b688a332c67fc32cca => "Complex Lit",
        0x0ca6dca7396eb48e5849247ffd444914 => "Baked Lit",
        0x650dd9526735d5b46b79224bc6e94025 => "Unlit",
        PARTICLES_UNLIT => "Particles/Unlit",
        0xb7839dad95683814aa64166edc107ae2 => "Particles/Lit",
        0x8516d7a69675844a7a0b7095af7c46af => "Particles/Simple Lit",
        0xe6e9a19c3678ded42a3bc431ebef7dbd => return named("Hidden/Universal Render Pipeline/FallbackError"),
        // Only the 2D renderer lights sprites.
        SPRITE_LIT | SPRITE_UNLIT => return named("Sprites/Default"),
        _ => return None,
    };
    named(&format!("Universal Render Pipeline/{name}"))
}

fn named(name: &str) -> Option<ShaderRef> {
    Some(ShaderRef::Name(name.into()))
}

/// One that litlab lacks: the nearest that it has, with a warning that says so, or else an error.
pub fn lacking_shader(guid: Guid) -> Option<Result<(ShaderRef, Diagnostic)>> {
    const CUTOUT: Option<&str> = Some("Unlit/Transparent Cutout");
    const PLAIN: Option<&str> = Some("Universal Render Pipeline/Lit");
    let (name, stand_in) = match guid.number() {
        TERRAIN_LIT => ("Terrain/Lit", PLAIN),
        0x0e9d5a909a1f7e84882a534d0d11e49f
        | 0x80aa867ac363ac043847b06ad71604cd
        | 0x5c81372d981403744adbdda4433c9c11 => ("Autodesk Interactive", PLAIN),
        0x3739e562a03fc0b4982d8aa66cc50865 | 0x30fa68ce467463643a86b839ca0eb195 => ("ArnoldStandardSurface", PLAIN),
        0x44245ab89240f51459a5077d7145c452 | 0x1a207e3bee00db44b940e6f362a8e148 => ("PhysicalMaterial3DsMax", PLAIN),
        0x0f4122b9a743b744abe2fb6a0a88868b | 0x5ec81c81908db34429b4f6ddecadd3bd => ("Nature/SpeedTree7", CUTOUT),
        0x99134b1f0c27d54469a840832a28fadf | 0x9920c1f1781549a46ba081a2a15a16ec => ("Nature/SpeedTree8", CUTOUT),
        0xcbd3e1cc4ae141c42a30e33b4d666a61 => ("Nature/SpeedTree9", CUTOUT),
        0xe39bd598ce13f44ba8af997d3e42cd18 => ("2D/Sprite-Mask", None),
        0x60e10855641b4d84da68ec72e6f6eeb8 | 0xe8b802ac01d87144b91f12f40c1f2659 => ("VR/SpatialMapping", None),
        DECAL => ("Decal", None),
        INVERT_COLORS => ("FullscreenInvertColors", None),
        _ => return None,
    };
    let lack = format!("litlab lacks URP's shader \"{name}\"");
    Some(stand_in.ok_or_else(|| unsupported(&lack)).map(|stand_in| {
        let message = format!("{lack}, and draws with \"{stand_in}\" instead");
        (ShaderRef::Name(stand_in.into()), Diagnostic::warning(Code::Unsupported, message))
    }))
}

/// The fields of a material, as far as they differ from its shader's defaults, and a path to call it by.
pub fn material(guid: Guid) -> Option<(Value, PathBuf)> {
    let plain = |name, shader| Stock { name, shader, ..Stock::default() };
    let stock = match guid.number() {
        LIT_MATERIAL => Stock { colors: &[("_BaseColor", [0.5, 0.5, 0.5, 1.0])], ..plain("Lit", LIT) },
        0x6a1143ee683302f4aa628c052723efc1 => Stock {
            keywords: "_SPECULAR_COLOR _GLOSSINESS_FROM_BASE_ALPHA",
            colors: &[("_BaseColor", [0.5; 4]), ("_SpecColor", [0.5; 4])],
            ..plain("SimpleLit", SIMPLE_LIT)
        },
        0xe823cd5b5d27c0f4b8256e7c12ee3e6d => Stock {
            keywords: "_SURFACE_TYPE_TRANSPARENT",
            floats: &[
                ("_Surface", 1.0),
                ("_SrcBlend", 5.0),
                ("_DstBlend", 10.0),
                ("_DstBlendAlpha", 10.0),
                ("_ZWrite", 0.0),
            ],
            is_particle: true,
            ..plain("ParticlesUnlit", PARTICLES_UNLIT)
        },
        0x594ea882c5a793440b60ff72d896021e => plain("TerrainLit", TERRAIN_LIT),
        0xa97c105638bdf8b4a8650670310a4cd3 => plain("Sprite-Lit-Default", SPRITE_LIT),
        0x9dfc825aed78fcd4ba02077103263b40 => plain("Sprite-Unlit-Default", SPRITE_UNLIT),
        0x31d0dcc6f2dd4e4408d18036a2c93862 => plain("Decal", DECAL),
        0x78a08787ca30045abb69f6f7dd878e09 => plain("FullscreenInvertColors", INVERT_COLORS),
        _ => return None,
    };
    Some((stock.fields(), format!("Packages/com.unity.render-pipelines.universal/{}", stock.name).into()))
}

#[derive(Default)]
struct Stock {
    name: &'static str,
    shader: u128,
    keywords: &'static str,
    floats: &'static [(&'static str, f64)],
    colors: &'static [(&'static str, [f64; 4])],
    /// Whether it is transparent, and shows Unity's particle texture.
    is_particle: bool,
}

impl Stock {
    fn fields(&self) -> Value {
        let color = |channels: [f64; 4]| Value::map(["r", "g", "b", "a"].into_iter().zip(channels.map(Value::Float)));
        let particle = Value::map([("m_Texture", Value::pointing_to(Some(EXTRA_RESOURCES), PARTICLE_TEXTURE))]);
        let properties = Value::map([
            ("m_Floats", Value::map(self.floats.iter().map(|&(name, number)| (name, Value::Float(number))))),
            ("m_Colors", Value::map(self.colors.iter().map(|&(name, channels)| (name, color(channels))))),
            ("m_TexEnvs", Value::map(self.is_particle.then_some(("_BaseMap", particle)))),
        ]);
        Value::map([
            ("m_Name", Value::Text(self.name.into())),
            ("m_Shader", Value::pointing_to(Some(Guid::from_number(self.shader)), 4800000)),
            ("m_ShaderKeywords", Value::Text(self.keywords.into())),
            ("m_CustomRenderQueue", Value::Int(if self.is_particle { 3000 } else { -1 })),
            ("m_SavedProperties", properties),
        ])
    }
}
