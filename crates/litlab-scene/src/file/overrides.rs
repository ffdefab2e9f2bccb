//! `NAME=VALUE` overrides, turned into documents with one key.

use std::path::Path;

use litlab_source::{Code, Diagnostic, nearest};
use toml::de::DeValue;
use toml::{Table, Value};

use super::document::{MaterialTable, SceneFile};
use super::key::Key;
use super::reading::{FromToml, Given};
use super::{Loader, Reader};
use crate::edit::unknown_name;
use crate::limits::check;
use crate::{Feature, Result, Scene};

/// More than the deepest key, `objects.0.materials.0.properties._MainTex.tiling`, has.
const MOST_PARTS: usize = 8;

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl Loader<'_> {
    /// Sets a key of the scene file, such as `lights.0.intensity`, or else a property of every object's material.
    ///
    /// `value` is TOML, in which strings need no quotes and lists no brackets. Paths start from the current folder.
    /// After an error the scene may be partly changed.
    pub fn set(&mut self, scene: &mut Scene, name: &str, value: &str) -> Result<()> {
        self.apply_override(scene, name.trim(), value.trim())
            .map_err(|error| Diagnostic { message: format!("cannot set `{name}`: {}", error.message), ..error })
    }

    /// Whether [`Self::set`] takes a name for one of the materials', rather than for a key of the scene.
    pub fn is_material_name(name: &str) -> bool {
        name.starts_with('_') || !name.contains('.') && !resembles_scene_key(name)
    }

    fn apply_override(&mut self, scene: &mut Scene, name: &str, value: &str) -> Result<()> {
        let parts: Vec<&str> = name.splitn(MOST_PARTS, '.').collect();
        if parts.contains(&"") {
            return Err(Diagnostic::error(Code::UnknownKey, "a part of the name is empty"));
        }
        let mut reader = Reader::new(self, Path::new(""), scene);
        if Self::is_material_name(name) {
            let steps: Vec<Step> = ["properties"].into_iter().chain(parts).map(Step::Key).collect();
            let table: MaterialTable = document(&steps, value)?;
            return scene.edit_materials(|material| reader.change_material(material, &table, Key::default()));
        }
        let color_space = scene.color_space;
        reader.scene(scene, &document(&steps(scene, &parts)?, value)?, Key::default())?;
        if scene.color_space == color_space { Ok(()) } else { scene.remake_mipmaps(self.assets) }
    }
}

/// Whether a name without dots is a key of the scene file, or a slip for one that no shader would declare.
fn resembles_scene_key(name: &str) -> bool {
    SceneFile::KEYS.contains(&name)
        || nearest(name, SceneFile::KEYS.iter().copied()).is_some_and(|key| key.contains('_'))
}

fn steps<'a>(scene: &Scene, parts: &[&'a str]) -> Result<Vec<Step<'a>>> {
    let mut steps: Vec<Step> = parts.iter().copied().map(Step::Key).collect();
    // The lists of features lie one table deeper than the others.
    let depth = usize::from(matches!(parts, ["urp", "render_objects" | "full_screen", ..]));
    let (list, parts) = (parts[..=depth].join("."), &parts[depth..]);
    let features = scene.urp.features.iter();
    let (kind, names): (&str, Vec<&str>) = match list.as_str() {
        "urp.render_objects" => {
            ("feature", features.filter(|it| matches!(it, Feature::RenderObjects(_))).map(Feature::name).collect())
        }
        "urp.full_screen" => {
            ("feature", features.filter(|it| matches!(it, Feature::FullScreen(_))).map(Feature::name).collect())
        }
        "lights" => ("light", scene.lights.iter().map(|light| light.name.as_str()).collect()),
        "objects" => ("object", scene.objects.iter().map(|object| object.name.as_str()).collect()),
        "cameras" => ("camera", scene.other_cameras.iter().map(|camera| camera.name.as_str()).collect()),
        "effects" => ("effect", scene.effects.iter().map(|effect| effect.material.name.as_str()).collect()),
        "reflection_probes" => ("probe", scene.reflection_probes.iter().map(|probe| probe.name.as_str()).collect()),
        "lightmaps" => ("lightmap", scene.baked.lightmaps.iter().map(|it| it.color.name.as_str()).collect()),
        _ => return Ok(steps),
    };
    let Some(&item) = parts.get(1) else {
        let key = if kind == "lightmap" { "color" } else { "name" };
        let help = format!("Name one {kind} and its key, as in `{list}.0.{key}`.");
        return Err(Diagnostic::error(Code::InvalidValue, "it is a list of tables").with_help(help));
    };
    // The index after the last adds an item, but only by giving a whole table or saying what kind of thing it is.
    let may_add = matches!(parts[2..], [] | ["name" | "type" | "mesh" | "shader" | "material" | "cubemap"])
        || matches!(parts, ["lightmaps", _, "color"]);
    steps[depth + 1] = Step::Index(match item.parse::<usize>() {
        Ok(index) if index < names.len() + usize::from(may_add) => index,
        Ok(index) => {
            let message = format!("there is no {kind} {index}: the scene has {}, counted from 0", names.len());
            let mut error = Diagnostic::error(Code::UnknownObject, message);
            error.help.extend((index == names.len()).then(|| format!("To add one, set `{list}.{index}.name` first.")));
            return Err(error);
        }
        Err(_) => names.iter().position(|name| *name == item).ok_or_else(|| unknown_name(kind, item, names))?,
    });
    if let ["objects", _, "materials", index, ..] = parts
        && let Ok(index) = index.parse::<usize>()
    {
        check!(index, "materials", MAX_MATERIALS)?;
        steps[3] = Step::Index(index);
    }
    Ok(steps)
}

/// The document that holds only this key, under the first reading of `text` that suits it.
fn document<T: FromToml>(steps: &[Step], text: &str) -> Result<T> {
    let attempt = |value: Value| {
        let nested = steps.iter().rev().fold(value, |inner, step| match *step {
            Step::Key(key) => Value::Table(Table::from_iter([(key.to_owned(), inner)])),
            // Empty tables leave the items before it as they are.
            Step::Index(index) => Value::Array([vec![Value::Table(Table::new()); index], vec![inner]].concat()),
        });
        // Only parsing makes the kind of value that a document is read from.
        let text = nested.to_string();
        let tree = DeValue::parse(&text).map_err(|error| Diagnostic::error(Code::InvalidValue, error.message()))?;
        T::from_toml(Given::root(None, &tree))
    };
    let parts: Vec<Value> = text.split(',').map(|part| literal(part.trim())).collect();
    let is_list = parts.len() > 1 && parts.iter().all(|part| part.as_str().is_none_or(|part| part.starts_with('#')));
    let likeliest = match format!("[{text}]").parse() {
        _ if is_list => Value::Array(parts.clone()),
        Ok(Value::Array(items)) if items.len() > 1 => Value::Array(items),
        _ => literal(text),
    };
    attempt(likeliest).or_else(|error| attempt(text.into()).or_else(|_| attempt(parts.into())).map_err(|_| error))
}

fn literal(text: &str) -> Value {
    // Rust also reads `.5` and `1.`, which TOML does not.
    let parsed = text.parse().ok().filter(|value: &Value| !value.is_datetime());
    parsed.or_else(|| text.parse().ok().map(Value::Float)).unwrap_or_else(|| text.into())
}
