//! Hover and go to definition: what the word at the cursor is, and where it comes from.

use litlab_compiler::library;
use litlab_source::Location;

use crate::cursor::Cursor;
use crate::item::{Item, Kind};
use crate::program::Program;
use crate::{Subject, urp, vocabulary};

pub struct Hover {
    pub word: Location,
    pub markdown: String,
}

impl Subject<'_> {
    pub fn hover(&self, offset: usize) -> Option<Hover> {
        let cursor = self.cursor(offset).filter(|cursor| !cursor.in_string)?;
        let Item { declarations, documentation, .. } = self.item_at(&cursor)?;
        let code = declarations.join("\n").replace("```", "'''");
        let markdown = if code.is_empty() { documentation } else { format!("```hlsl\n{code}\n```\n{documentation}") };
        Some(Hover { word: cursor.word, markdown })
    }

    pub fn definition(&self, offset: usize) -> Option<Location> {
        let cursor = self.cursor(offset)?;
        if cursor.in_string { self.named_file(&cursor) } else { self.item_at(&cursor)?.place }
    }

    fn item_at(&self, cursor: &Cursor) -> Option<Item> {
        let word = cursor.word.text();
        if cursor.in_program {
            let program = Program::around(self, cursor.offset)?;
            return program.item_at(cursor).or_else(|| of_urp(&program, word));
        }
        let property = || {
            let place = self.draft().ok()?.shader().property(word)?.location.clone();
            let line = place.file.text()[place.file.line_range(place.line_and_column().0)?].trim().into();
            Some(Item { declarations: vec![line], place: Some(place), ..Item::word(word, Kind::Property, "") })
        };
        vocabulary::commands().into_iter().find(|command| command.name.eq_ignore_ascii_case(word)).or_else(property)
    }

    /// The start of an included file or of a shader, or the pass that a `UsePass` names.
    fn named_file(&self, cursor: &Cursor) -> Option<Location> {
        let name = cursor.word.text();
        if cursor.in_program {
            let program = Program::around(self, cursor.offset)?;
            let name = plain_path(name);
            let ending = format!("/{}", name.rsplit("./").next()?.trim_start_matches("packages/"));
            let mut files = program.map().files().iter();
            let file = files.find(|file| plain_path(&file.path().to_string_lossy()).ends_with(&ending))?;
            return Some(Location::new(file, 0..0));
        }
        let follows = |command: &str| cursor.before.last().is_some_and(|last| last.eq_ignore_ascii_case(command));
        if follows("UsePass") {
            let (shader, pass) = name.rsplit_once('/')?;
            let shader = self.draft().ok()?.shader_named(shader)?;
            let is_it = |name: &String| name.eq_ignore_ascii_case(pass);
            return shader.all_passes().find(|it| it.name.as_ref().is_some_and(is_it)).map(|it| it.location.clone());
        }
        let fallback = || Some(self.draft().ok()?.shader_named(name)?.file.clone());
        Some(Location::new(&if follows("Fallback") { fallback() } else { library::shader(name) }?, 0..0))
    }
}

/// In lower case, with forward slashes, and without the version in the name of a package's folder.
fn plain_path(path: &str) -> String {
    let parts = path.split(['/', '\\']).map(|part| part.split('@').next().unwrap_or(part));
    parts.collect::<Vec<_>>().join("/").to_lowercase()
}

/// A word that the program does not declare: one of URP's keywords, or a name of the Built-in pipeline.
fn of_urp(program: &Program, word: &str) -> Option<Item> {
    let built_in = || {
        let documentation = format!("A name of the Built-in pipeline; {}.", library::urp_equivalent(word)?);
        Some(Item::word(word, Kind::Value, &documentation))
    };
    program.is_in_urp_style.then(|| urp::keywords().into_iter().find(|item| item.name == word).or_else(built_in))?
}
