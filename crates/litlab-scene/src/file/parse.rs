//! From text to a document, with errors in a scene author's words.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::document::{SceneFile, VERSION};
use super::key::Key;
use crate::error::suggest;
use crate::{Result, TextFile};

/// The document, and the tree that knows where its values stand.
pub fn parse(file: &Arc<SourceFile>) -> Result<(SceneFile, Spanned<DeValue<'_>>)> {
    let located =
        |error: Diagnostic, span: Option<Range<usize>>| error.at(Location::new(file, span.unwrap_or_default()));
    let table = DeTable::parse(file.text()).map_err(|error| {
        if let Err(conflict) = (TextFile { path: file.path(), text: file.text() }).refuse_merge_conflict() {
            return Diagnostic { code: Code::SceneSyntax, ..conflict };
        }
        let span = error.span();
        let mut error = Diagnostic::error(Code::SceneSyntax, format!("this is not valid TOML: {}", error.message()));
        if error.message.contains("escape") || error.message.contains("unicode") {
            error = error.with_help("Write a path with forward slashes, or between single quotes.");
        } else if !file.text().ends_with('\n') && span.as_ref().is_some_and(|span| span.end >= file.text().len()) {
            error = error.with_help("The file ends here, so it may have been cut short.");
        }
        located(error, span)
    })?;
    let tree = Spanned::new(table.span(), DeValue::Table(table.get_ref().clone()));
    // Before the other keys, which a newer version may have added to.
    let version =
        tree.get_ref().get("version").and_then(|version| version.get_ref().as_integer()?.as_str().parse().ok());
    check_version(version, Key::root(file, &tree))?;
    check_brackets(Key::root(file, &tree), tree.get_ref())?;
    let document = SceneFile::deserialize(Deserializer::from(table)).map_err(|error| {
        let name = error.span().and_then(|span| key_at(tree.get_ref(), &span));
        located(explain(&error, name), error.span())
    })?;
    Ok((document, tree))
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

/// `[lights]` for `[[lights]]` and the reverse are common slips, and serde would take a list for a table.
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

/// The innermost key whose value holds `span`.
fn key_at<'a>(value: &'a DeValue, span: &Range<usize>) -> Option<&'a str> {
    let holds = |outer: Range<usize>| outer.start <= span.start && span.end <= outer.end;
    match value {
        DeValue::Array(items) => items.iter().find_map(|item| key_at(item.get_ref(), span)),
        DeValue::Table(table) => table.iter().find_map(|(name, value)| {
            key_at(value.get_ref(), span).or_else(|| holds(value.span()).then_some(name.get_ref().as_ref()))
        }),
        _ => None,
    }
}

/// Rewords serde's message about the value of the key `name`. Serde offers nothing but the text to go by.
pub fn explain(error: &toml::de::Error, name: Option<&str>) -> Diagnostic {
    const WORDS: [(&str, &str); 14] = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
        ("found floating point", "found the number"),
        ("found integer", "found the number"),
        ("expected a sequence", "expected a list"),
        ("expected a map", "expected a table"),
        ("expected a boolean", "expected true or false"),
        ("expected f32", "expected a number"),
        ("expected i32", "expected a whole number"),
        ("expected u32", "expected a whole number, 0 or more"),
        ("expected u64", "expected a whole number, 0 or more"),
        ("wanted string or table", "expected a word in quotes"),
    ];
    let message = error.message();
    let unknown = |prefix: &str| {
        let (given, known) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
        Some((given, known.split('`').skip(1).step_by(2)))
    };
    if let Some((given, known)) = unknown("unknown field `") {
        return suggest(Diagnostic::error(Code::UnknownKey, format!("unknown key `{given}`")), given, known);
    }
    let subject = name.map_or("wrong value".into(), |name| format!("wrong value for `{name}`"));
    let invalid = |detail: &str| Diagnostic::error(Code::InvalidValue, format!("{subject}: {detail}"));
    match unknown("unknown variant `") {
        Some((given, known)) => suggest(invalid(&format!("\"{given}\" is not one of its choices")), given, known),
        None => invalid(&WORDS.iter().fold(message.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours))),
    }
}
