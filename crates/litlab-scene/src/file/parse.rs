//! From text to a document.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{SceneFile, VERSION};
use super::key::Key;
use super::reading::{FromToml, Given};
use crate::{Result, TextFile};

/// The document, and the tree that knows where its values stand.
pub fn parse(file: &Arc<SourceFile>) -> Result<(SceneFile, Spanned<DeValue<'_>>)> {
    let table = DeTable::parse(file.text()).map_err(|error| syntax_error(file, &error))?;
    let tree = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    // Before the other keys, which a newer version may have added to.
    let version =
        tree.get_ref().get("version").and_then(|version| version.get_ref().as_integer()?.as_str().parse().ok());
    check_version(version, Key::root(file, &tree))?;
    check_brackets(Key::root(file, &tree), tree.get_ref())?;
    Ok((SceneFile::from_toml(Given::root(Some(file), &tree))?, tree))
}

fn syntax_error(file: &Arc<SourceFile>, error: &toml::de::Error) -> Diagnostic {
    let (text, span) = (file.text(), error.span());
    if let Err(conflict) = (TextFile { path: file.path(), text }).refuse_merge_conflict() {
        return Diagnostic { code: Code::SceneSyntax, ..conflict };
    }
    let error = Diagnostic::error(Code::SceneSyntax, format!("this is not valid TOML: {}", error.message()))
        .at(Location::new(file, span.clone().unwrap_or_default()));
    match span {
        Some(span) if is_in_escape(text, span.start) => {
            error.with_help("Write a path with forward slashes, or between single quotes.")
        }
        Some(span) if span.end >= text.len() && !text.ends_with('\n') => {
            error.with_help("The file ends here, so it may have been cut short.")
        }
        _ => error,
    }
}

/// Whether the fault at `at` follows a backslash or a start such as `\u00`, and would not be there with a slash.
fn is_in_escape(text: &str, at: usize) -> bool {
    let Some((before, escape)) = text.get(..at).and_then(|start| start.rsplit_once('\\')) else { return false };
    let digits = escape.strip_prefix(['u', 'U', 'x']);
    let mended = format!("{before}/{}", &text[before.len() + 1..]);
    (escape.is_empty() || digits.is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit())))
        && DeTable::parse(&mended).err().and_then(|error| error.span()).is_none_or(|span| span.start != at)
}

pub fn check_version(version: Option<u32>, root: Key) -> Result<()> {
    match version {
        Some(0) => Err(root.field("version").invalid("starts at 1")),
        Some(version) if version > VERSION => {
            let message = format!("this scene file is of version {version}, and this litlab reads up to {VERSION}");
            Err(root
                .field("version")
                .blame(Diagnostic::error(Code::Unsupported, message).with_help("Use a newer litlab.")))
        }
        _ => Ok(()),
    }
}

/// `[lights]` for `[[lights]]` and the reverse are common slips, and a list would pass for a table.
fn check_brackets(root: Key, tree: &DeValue) -> Result<()> {
    let is = |name: &&str, test: fn(&DeValue) -> bool| tree.get(*name).is_some_and(|value| test(value.get_ref()));
    if let Some(name) = ["cameras", "lights", "objects", "effects"].into_iter().find(|name| is(name, |v| v.is_table()))
    {
        return Err(root.field(name).invalid(format!("is a list: begin each of its tables with [[{name}]]")));
    }
    let tables = ["camera", "ambient", "reflection", "fog", "test", "globals", "skybox"];
    match tables.into_iter().find(|name| is(name, |value| value.is_array())) {
        Some(name) => Err(root.field(name).invalid(format!("is one table: begin it with [{name}]"))),
        None => Ok(()),
    }
}
