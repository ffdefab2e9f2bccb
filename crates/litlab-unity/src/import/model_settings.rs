//! The fields of a `ModelImporter` that shape its meshes.

use litlab_scene::{ModelSettings, NormalWeights, VectorSource};

use super::meta::named_if;
use crate::serialized::Value;

/// Values of `normalSmoothingSource`.
const PREFER_GROUPS: i64 = 0;
const FROM_GROUPS: i64 = 1;
const NO_HARD_EDGES: i64 = 3;

pub fn read(importer: &Value) -> ModelSettings {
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
        smoothing_angle: match space["normalSmoothingSource"].int() {
            Some(NO_HARD_EDGES) => 180.0,
            _ => space["normalSmoothAngle"].float_or(stock.smoothing_angle),
        },
        normal_weights: match space["normalCalculationMode"].int() {
            Some(mode @ 0..4) => NormalWeights { area: mode == 2, angle: mode == 3 },
            _ => stock.normal_weights,
        },
        swap_uvs: meshes["swapUVChannels"].flag_or(false),
    }
}

/// The fields that would change the picture in Unity, and that litlab does not apply.
pub fn unapplied(importer: &Value) -> Vec<&'static str> {
    let meshes = &importer["meshes"];
    let is_set = |field: &str| meshes[field].flag_or(false);
    named_if([
        ("generateSecondaryUV", is_set("generateSecondaryUV")),
        ("bakeAxisConversion", is_set("bakeAxisConversion")),
        ("meshCompression", is_set("meshCompression")),
        (
            "maxBonesPerVertex",
            is_set("skinWeightsMode") && meshes["maxBonesPerVertex"].int().is_some_and(|most| most != 4),
        ),
    ])
}

/// Whether normals are to be calculated from the file's smoothing groups, if it has any.
pub fn wants_smoothing_groups(importer: &Value) -> bool {
    let source = importer["tangentSpace"]["normalSmoothingSource"].int();
    matches!(source, Some(PREFER_GROUPS | FROM_GROUPS)) && read(importer).normals == VectorSource::Calculate
}
