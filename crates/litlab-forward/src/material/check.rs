//! Warns of material properties that do nothing.

use litlab_compiler::{PropertyKind, Shader};
use litlab_scene::Value;
use litlab_source::{Diagnostic, nearest};

use super::{Resolved, is_edited};

/// `read` holds the name of every uniform and texture that the material's programs read.
pub fn misfit_properties(resolved: &Resolved, read: &[&str]) -> Vec<Diagnostic> {
    let (material, Some(shader)) = (&resolved.material, resolved.shader()) else { return Vec::new() };
    let edited = material.properties.iter().filter(|(name, _)| is_edited(material, name));
    let warnings = edited.filter_map(|(name, value)| match shader.property(name) {
        Some(property) => wrong_type(name, property.kind, value),
        None => unknown(name, shader, read),
    });
    warnings.map(|warning| Diagnostic { location: material.location.clone(), ..warning }).collect()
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
    Some(Diagnostic::warning("property-type", format!("`{name}` takes {wanted}, so it keeps its default")))
}

fn unknown(name: &str, shader: &Shader, read: &[&str]) -> Option<Diagnostic> {
    // The text may use it in a variant that was not compiled, or in render state.
    let mut words = shader.file.text().split(|c: char| !c.is_alphanumeric() && c != '_');
    if read.contains(&name) || words.any(|word| word == name) {
        return None;
    }
    let message = format!("`{}` neither declares nor uses `{name}`, so setting it does nothing", shader.name);
    let warning = Diagnostic::warning("unknown-property", message);
    let known = shader.properties.iter().map(|property| property.name.as_str()).chain(read.iter().copied());
    Some(match nearest(name, known) {
        Some(known) => warning.with_help(format!("did you mean `{known}`?")),
        None => warning,
    })
}
