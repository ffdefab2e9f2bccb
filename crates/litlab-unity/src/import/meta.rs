//! The import settings in `.meta` files. Unity writes -1 for a setting that has its default.

use std::path::Path;

use litlab_frame::{Filter, Sampler, Wrap};
use litlab_scene::{
    AlphaSource, Assets, CubeLayout, ImportSettings, ModelSettings, PowerOfTwo, Result, TextureKind, TextureShape,
    VectorSource, about,
};

use crate::serialized::class::Fields;
use crate::serialized::{FileId, Value, text};

const WANTED: Fields = Fields::Only(&[
    "alignment",
    "alphaIsTransparency",
    "alphaUsage",
    "buildTargetSettings",
    "bumpmap",
    "externalObjects",
    "fileIDToRecycleName",
    "flipbookColumns",
    "flipbookRows",
    "generateCubemap",
    "grayScaleToAlpha",
    "internalIDToNameTable",
    "materials",
    "maxTextureSize",
    "meshes",
    "mipmaps",
    "nPOTScale",
    "platformSettings",
    "spriteMode",
    "spritePivot",
    "spritePixelsToUnits",
    "spriteSheet",
    "tangentSpace",
    "textureSettings",
    "textureShape",
    "textureType",
]);

const DEFAULT_MAX_SIZE: usize = 2048;
/// A counted ID starts from its class times this.
const IDS_PER_CLASS: FileId = 100_000;

/// The importer's fields, if the asset has a `.meta` file.
pub fn read(asset: &Path, assets: &mut Assets) -> Result<Option<Value>> {
    let path = asset.with_added_extension("meta");
    if !path.exists() {
        return Ok(None);
    }
    parse(&path, &assets.read(&path)?).map(Some)
}

/// `path` is for messages.
pub fn parse(path: &Path, bytes: &[u8]) -> Result<Value> {
    text::parse_importer(path, &litlab_source::decode(bytes), WANTED).map_err(|error| about(path, error))
}

/// The class, ID and name of each object that the importer lists as made from its asset.
pub fn listed_objects(importer: &Value) -> impl Iterator<Item = (i32, FileId, &str)> {
    let old = importer["fileIDToRecycleName"].fields().iter().filter_map(|(id, name)| {
        let id: FileId = id.parse().ok()?;
        Some(((id / IDS_PER_CLASS) as i32, id, name.text()))
    });
    let new = importer["internalIDToNameTable"].list().iter().filter_map(|entry| {
        let (class, id) = entry["first"].fields().first()?;
        Some((class.parse().ok()?, id.int()?, entry["second"].text()))
    });
    old.chain(new)
}

pub fn texture_settings(importer: &Value) -> ImportSettings {
    let mipmaps = &importer["mipmaps"];
    ImportSettings {
        kind: texture_kind(importer),
        shape: texture_shape(importer),
        alpha: match importer["alphaUsage"].int() {
            Some(0) => AlphaSource::Opaque,
            Some(2) => AlphaSource::Gray,
            None if importer["grayScaleToAlpha"].flag_or(false) => AlphaSource::Gray,
            _ => AlphaSource::Input,
        },
        alpha_is_transparency: importer["alphaIsTransparency"].flag_or(false),
        srgb: mipmaps["sRGBTexture"].flag_or(!mipmaps["linearTexture"].flag_or(false)),
        sampler: sampler(&importer["textureSettings"]),
        mipmaps: mipmaps["enableMipMap"].flag_or(true),
        max_size: max_size(importer) as u32,
        non_power_of_two: match importer["nPOTScale"].int() {
            Some(0) => PowerOfTwo::Keep,
            Some(2) => PowerOfTwo::Larger,
            Some(3) => PowerOfTwo::Smaller,
            _ => PowerOfTwo::Nearest,
        },
        ..ImportSettings::default()
    }
}

fn texture_kind(importer: &Value) -> TextureKind {
    const NORMAL_MAP: i64 = 1;
    /// Until Unity 5.5, the type that leaves everything to the other settings.
    const ADVANCED: i64 = 5;
    let bump = &importer["bumpmap"];
    let from_height = bump["convertToNormalMap"].flag_or(false);
    let is_normal_map = match importer["textureType"].int() {
        Some(NORMAL_MAP) => true,
        Some(ADVANCED | -1) => from_height || bump["externalNormalMap"].flag_or(false),
        _ => false,
    };
    match (is_normal_map, from_height) {
        (false, _) => TextureKind::Color,
        (true, false) => TextureKind::NormalMap,
        (true, true) => TextureKind::NormalMapFromHeight {
            bumpiness: bump["heightScale"].float_or(0.25),
            smooth: bump["normalMapFilter"].flag_or(false),
        },
    }
}

fn texture_shape(importer: &Value) -> TextureShape {
    let mapping = importer["generateCubemap"].count();
    let layout = match mapping {
        1 | 3 | 4 => CubeLayout::SphereMap,
        2 => CubeLayout::LatLong,
        5 => CubeLayout::Faces,
        _ => CubeLayout::Auto,
    };
    let grid = Some(["flipbookColumns", "flipbookRows"].map(|count| importer[count].count().max(1) as u32));
    match importer["textureShape"].int() {
        Some(2) => TextureShape::Cube(layout),
        None if mapping != 0 => TextureShape::Cube(layout),
        Some(4) => TextureShape::Array { grid },
        Some(8) => TextureShape::Volume { grid },
        _ => TextureShape::Flat,
    }
}

/// The desktop's own setting, or else the default platform's.
fn max_size(importer: &Value) -> usize {
    let platforms = importer["platformSettings"].or(&importer["buildTargetSettings"]).list();
    let named = |name: &str| platforms.iter().find(|platform| platform["buildTarget"].text() == name);
    let desktop = named("Standalone").filter(|platform| platform["overridden"].flag_or(true));
    match desktop.or_else(|| named("DefaultTexturePlatform")).unwrap_or(importer)["maxTextureSize"].count() {
        0 => DEFAULT_MAX_SIZE,
        size => size,
    }
}

/// From an importer's `textureSettings` or a texture asset's `m_TextureSettings`.
pub fn sampler(settings: &Value) -> Sampler {
    let field = |in_meta: &str, in_asset: &str| settings[in_meta].or(&settings[in_asset]);
    let wrap = |(in_meta, in_asset)| match field(in_meta, in_asset).or(field("wrapMode", "m_WrapMode")).int() {
        Some(1) => Wrap::Clamp,
        Some(2) => Wrap::Mirror,
        Some(3) => Wrap::MirrorOnce,
        _ => Wrap::Repeat,
    };
    Sampler {
        filter: match field("filterMode", "m_FilterMode").int() {
            Some(0) => Filter::Point,
            Some(2) => Filter::Trilinear,
            _ => Filter::Bilinear,
        },
        wrap: [("wrapU", "m_WrapU"), ("wrapV", "m_WrapV"), ("wrapW", "m_WrapW")].map(wrap),
        anisotropy: field("aniso", "m_Aniso").count().clamp(1, 16) as u8,
    }
}

/// A level of 0 opts out of the quality setting that forces anisotropic filtering.
pub fn refuses_anisotropy(settings: &Value) -> bool {
    settings["aniso"].or(&settings["m_Aniso"]).int() == Some(0)
}

pub fn model_settings(importer: &Value) -> ModelSettings {
    let (meshes, space, stock) = (&importer["meshes"], &importer["tangentSpace"], ModelSettings::default());
    let source = |mode: &Value| match mode.int() {
        Some(0) | None => VectorSource::Import,
        Some(2) => VectorSource::None,
        Some(_) => VectorSource::Calculate,
    };
    ModelSettings {
        scale: meshes["globalScale"].float_or(stock.scale),
        // Unity 4 had no such setting, and took the file's numbers as they were.
        use_file_scale: meshes["useFileScale"].flag_or(meshes.is_null()),
        normals: source(&space["normalImportMode"]),
        tangents: source(&space["tangentImportMode"]),
        smoothing_angle: space["normalSmoothAngle"].float_or(stock.smoothing_angle),
    }
}
