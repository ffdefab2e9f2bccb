//! Telling that a text file was cut short, although it still parses.
//!
//! Unity writes every field, in a fixed order, and ends each line. A file written by hand may leave out most fields, so a
//! late one is missed only after an early one that nobody but Unity would write.

use litlab_scene::TextFile;
use litlab_source::Diagnostic;
use rustc_hash::FxHashSet;

use super::{FileId, Object, Script, Value, class};

const IN_A_LINE: &str = "it ends in the middle of a line";

pub fn of_serialized(file: TextFile, objects: &[Object]) -> Option<Diagnostic> {
    within_an_object(file, objects.last()?).or_else(|| between_objects(file, objects))
}

fn between_objects(file: TextFile, objects: &[Object]) -> Option<Diagnostic> {
    let ids: FxHashSet<FileId> = objects.iter().map(|object| object.id).collect();
    let mut children = objects.iter().flat_map(|object| object.fields["m_Children"].list()).filter_map(Value::local_id);
    if let Some(id) = children.find(|id| !ids.contains(id)) {
        return Some(file.cut_short(&format!("the child with the file ID {id} is missing")));
    }
    // The version of Unity that took the order of the roots out of their transforms ends a scene with a list of them.
    let is_recent = |Object { class, fields, .. }: &Object| {
        *class == class::TRANSFORM
            && fields["serializedVersion"].count() >= 2
            && !fields["m_ConstrainProportionsScale"].is_null()
            && fields["m_RootOrder"].is_null()
    };
    let has = |class: i32| objects.iter().any(|object| object.class == class);
    (has(class::RENDER_SETTINGS) && objects.iter().any(is_recent) && !has(class::SCENE_ROOTS))
        .then(|| file.cut_short("it ends before its `SceneRoots`"))
}

fn within_an_object(file: TextFile, last: &Object) -> Option<Diagnostic> {
    let fields = Keys::of(file.text.rsplit("\n---").next()?);
    let is_unitys = fields.has("m_ObjectHideFlags");
    let saved = &last.fields["m_SavedProperties"];
    let missing = match last.class {
        _ if last.stripped => None,
        class::MATERIAL if saved["serializedVersion"].is_null() && !saved.fields().is_empty() => None,
        class::MATERIAL if !matches!(saved["m_Colors"], Value::List(_) | Value::Map(_)) => Some("m_Colors"),
        class::MATERIAL => (is_unitys && fields.has("m_Ints")).then_some("m_BuildTextureStacks"),
        class::MONO_BEHAVIOUR if is_unitys => Some(Script::of(&last.fields).map_or("m_Script", Script::late_field)),
        class if is_unitys || fields.is_bare() => late_field(class),
        _ => None,
    };
    match missing.filter(|field| *field == "m_Colors" || !fields.has(field)) {
        Some(field) => Some(file.cut_short(&format!("its last object ends before its `{field}`"))),
        None => file.open_line().filter(|line| !is_closed(line)).map(|_| file.cut_short(IN_A_LINE)),
    }
}

pub fn of_meta(file: TextFile) -> Option<Diagnostic> {
    let keys = Keys::of(file.text);
    let has_ids =
        keys.has("serializedVersion") && (keys.has("internalIDToNameTable") || keys.has("fileIDToRecycleName"));
    let is_unitys = (keys.has("mipMapMode") && keys.has("linearTexture")) || keys.has("legacyGenerateAnimations");
    let missing = match *keys.0.iter().find(|key| key.ends_with("Importer"))? {
        _ if keys.has("userData") => return None,
        _ if is_unitys => Some("userData"),
        "TextureImporter" if has_ids => Some("textureType"),
        "ModelImporter" if has_ids => Some("meshes"),
        _ => None,
    };
    match missing.filter(|field| !keys.has(field)) {
        Some(field) => Some(file.cut_short(&format!("it ends before its `{field}`"))),
        None => file.open_line().filter(|line| !is_closed(line)).map(|_| file.cut_short(IN_A_LINE)),
    }
}

/// One that every version of Unity writes, after all or most of those that litlab reads.
fn late_field(class: i32) -> Option<&'static str> {
    Some(match class {
        class::GAME_OBJECT => "m_IsActive",
        class::TRANSFORM | class::RECT_TRANSFORM => "m_Father",
        class::CAMERA => "m_HDR",
        class::LIGHT => "m_Lightmapping",
        class::MESH_FILTER => "m_Mesh",
        class::MESH_RENDERER => "m_SortingOrder",
        class::SKINNED_MESH_RENDERER => "m_AABB",
        class::SPRITE_RENDERER => "m_Color",
        class::SKYBOX => "m_CustomSkybox",
        class::LOD_GROUP => "m_Enabled",
        class::MONO_BEHAVIOUR => "m_Script",
        class::MESH => "m_LocalAABB",
        class::PREFAB_INSTANCE => "m_Modification",
        class::RENDER_SETTINGS => "m_SpotCookie",
        class::LIGHTMAP_SETTINGS => "m_LightmapEditorSettings",
        class::PLAYER_SETTINGS => "m_ActiveColorSpace",
        class::GRAPHICS_SETTINGS => "m_AlwaysIncludedShaders",
        class::QUALITY_SETTINGS => "m_PerPlatformDefaultQuality",
        _ => return None,
    })
}

/// Whether it can be seen to be whole: an editor may drop a file's last line break.
fn is_closed(line: &str) -> bool {
    line.trim_end().ends_with(['}', ']'])
}

/// Those that start the lines of a text, at any depth.
struct Keys<'a>(Vec<&'a str>);

impl<'a> Keys<'a> {
    fn of(text: &'a str) -> Self {
        Self(text.lines().filter_map(|line| Some(line.split_once(':')?.0.trim_start())).collect())
    }

    fn has(&self, key: &str) -> bool {
        self.0.contains(&key)
    }

    /// Whether there is only the name of an object's class.
    fn is_bare(&self) -> bool {
        self.0.len() <= 1
    }
}
