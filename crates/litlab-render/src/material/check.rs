//! Warns of material properties that do nothing, or not what was meant.

use std::cell::LazyCell;

use litlab_compiler::{Property, PropertyKind, Shader};
use litlab_scene::{ColorSpace, Value};
use litlab_source::{Code, Diagnostic, NameIndex, nearest};
use rustc_hash::FxHashSet;

use super::property::is_edited;
use super::resolved::Resolved;

/// `read` holds the name of every uniform and texture that the material's programs read.
pub fn misfit_properties(resolved: &Resolved, read: &[&str], space: ColorSpace) -> Vec<Diagnostic> {
    let (material, Some(shader)) = (&resolved.material, resolved.shader()) else { return Vec::new() };
    let edited = material.properties.iter().filter(|(name, _)| is_edited(material, name));
    let names = LazyCell::new(|| Names::of(shader, read));
    let warnings = edited.filter_map(|(name, value)| {
        let warning = match shader.property(name) {
            Some(property) => {
                wrong_type(name, property.kind, value).or_else(|| decoded_normals(property, value, space))
            }
            None => names.unknown(name),
        };
        Some(Diagnostic { location: material.location.clone(), ..warning?.about(name) })
    });
    warnings.collect()
}

fn wrong_type(name: &str, kind: PropertyKind, value: &Value) -> Option<Diagnostic> {
    let wanted = match (kind, value) {
        (PropertyKind::Texture(_), Value::Texture { .. }) => return None,
        (PropertyKind::Texture(_), _) => "a texture",
        (_, Value::Numbers(_)) => return None,
        (PropertyKind::Color, _) => "a colour",
        (PropertyKind::Vector, _) => "a vector",
        _ => "a number",
    };
    Some(Diagnostic::warning(Code::PropertyType, format!("`{name}` takes {wanted}, so it keeps its default")))
}

/// The Inspector offers to fix this.
fn decoded_normals(property: &Property, value: &Value, space: ColorSpace) -> Option<Diagnostic> {
    let Value::Texture { texture: Some(texture), .. } = value else { return None };
    let takes_normals = property.attribute("Normal").is_some() || property.name == "_BumpMap";
    (takes_normals && space == ColorSpace::Linear && texture.srgb).then(|| {
        let message = format!("`{}` takes a normal map, but `{}` is decoded as sRGB", property.name, texture.name);
        Diagnostic::warning(Code::PropertyType, message).with_help("give the texture `normal_map = true`")
    })
}

/// The names that a shader has besides its properties.
struct Names<'a> {
    shader: &'a Shader,
    /// Its text may use a name in a variant that was not compiled, or in render state.
    used: FxHashSet<&'a str>,
    known: Vec<&'a str>,
    index: NameIndex,
}

impl<'a> Names<'a> {
    fn of(shader: &'a Shader, read: &[&'a str]) -> Self {
        let mut known: Vec<_> =
            shader.properties.iter().map(|it| it.name.as_str()).chain(read.iter().copied()).collect();
        known.sort_unstable();
        known.dedup();
        let index = NameIndex::new(known.iter().copied());
        Self { shader, used: words_of_code(shader.file.text()).chain(read.iter().copied()).collect(), known, index }
    }

    fn unknown(&self, name: &str) -> Option<Diagnostic> {
        if self.used.contains(name) {
            return None;
        }
        let message = format!("`{}` neither declares nor uses `{name}`, so setting it does nothing", self.shader.name);
        let warning = Diagnostic::warning(Code::UnknownProperty, message);
        Some(match nearest(name, self.index.around(name).into_iter().map(|place| self.known[place])) {
            Some(known) => warning.with_help(format!("did you mean `{known}`?")),
            None => warning,
        })
    }
}

/// The names and numbers outside comments and strings.
fn words_of_code(mut text: &str) -> impl Iterator<Item = &str> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    std::iter::from_fn(move || {
        loop {
            text = &text[text.find(|c| is_in_word(c) || c == '/' || c == '"')?..];
            text = match text.as_bytes() {
                [b'/', b'/', ..] => text.split_once(['\r', '\n'])?.1,
                [b'/', b'*', ..] => text[2..].split_once("*/")?.1,
                [b'/', ..] => &text[1..],
                [b'"', ..] => text[1..].split_once(['"', '\r', '\n'])?.1,
                _ => break,
            };
        }
        let word;
        (word, text) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
        Some(word)
    })
}
