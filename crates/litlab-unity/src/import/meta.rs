//! The `.meta` file beside an asset, which holds its import settings. Unity writes -1 for one that has its default.

use std::path::Path;

use litlab_scene::{Assets, Result, TextFile, about};

use crate::serialized::class::Fields;
use crate::serialized::{FileId, Value, ending, text};

const WANTED: Fields = Fields::Only(&[
    "alignment",
    "alphaIsTransparency",
    "alphaUsage",
    "applyGammaDecoding",
    "buildTargetSettings",
    "bumpmap",
    "cubemapConvolution",
    "defaultTextures",
    "externalObjects",
    "fileIDToRecycleName",
    "flipbookColumns",
    "flipbookRows",
    "generateCubemap",
    "grayScaleToAlpha",
    "ignoreMasterTextureLimit",
    "ignoreMipmapLimit",
    "ignorePngGamma",
    "internalIDToNameTable",
    "lightmap",
    "materials",
    "maxTextureSize",
    "meshes",
    "mipmapLimitGroupName",
    "mipmaps",
    "nonModifiableTextures",
    "nPOTScale",
    "platformSettings",
    "pSDRemoveMatte",
    "rGBM",
    "singleChannelComponent",
    "spriteMode",
    "spritePivot",
    "spritePixelsToUnits",
    "spriteSheet",
    "swizzle",
    "tangentSpace",
    "textureFormat",
    "textureSettings",
    "textureShape",
    "textureType",
    "vTOnly",
]);

/// A counted ID starts from its class times this.
const IDS_PER_CLASS: FileId = 100_000;

/// The importer's fields, if the asset has a `.meta` file.
pub fn read(asset: &Path, assets: &mut Assets) -> Result<Option<Value>> {
    let path = asset.with_added_extension("meta");
    if !assets.files().exists(&path) {
        return Ok(None);
    }
    let bytes = assets.read(&path)?;
    let importer = parse(&path, &bytes)?;
    ending::of_meta(TextFile { path: &path, text: &litlab_source::decode(&bytes) })
        .into_iter()
        .for_each(|cut| assets.warn(cut));
    Ok(Some(importer))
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

/// The names of the settings for which the answer is yes.
pub fn named_if<const N: usize>(settings: [(&'static str, bool); N]) -> Vec<&'static str> {
    settings.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect()
}
