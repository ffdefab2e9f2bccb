//! The inputs that are open side by side, and the changes that they share so that they compare fairly.
//!
//! Lone shaders and materials share every change but those to their materials. A scene has its own, and only follows
//! the camera's motions.

mod opening;
mod saving;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use litlab::files::{InputKind, split_part};
use litlab::{Host, LoadOptions};

use crate::edits::{Edits, Key, Owner, Setting};
use crate::inspection::Inspection;
use crate::navigation::Motion;
use crate::session::{Session, Setup};
use crate::shot::View;
use crate::text::Text;
use crate::words::Words;

/// Each has a session and an engine of its own.
pub const MAX_INPUTS: usize = 12;
/// For a file dialog.
pub const INPUT_EXTENSIONS: &[&str] = &["shader", "shadergraph", "txt", "md", "mat", "toml", "prefab", "unity"];

pub struct Workspace {
    /// The active input's. Its size and time, and a variable on show, hold for all.
    pub setup: Setup,
    pub words: Words,
    host: Host,
    options: LoadOptions,
    inputs: Vec<Input>,
    active: Option<InputId>,
    texts: BTreeMap<TextId, Parts>,
    /// The edits of the preview that was last active.
    preview: Edits,
    /// Of the inputs and texts that there have been.
    count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct InputId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextId(u64);

pub struct Input {
    pub id: InputId,
    /// It changes when its text is saved under another name, or comes to hold more shaders or fewer.
    pub path: PathBuf,
    pub text: Option<TextId>,
    options: LoadOptions,
    /// As they were when it was last active.
    edits: Edits,
}

/// A text, and which of its shaders are shown. They count from 1.
struct Parts {
    text: Text,
    closed: BTreeSet<usize>,
    /// Whether one was asked for by its number, so that no others join it.
    is_fixed: bool,
}

impl Input {
    /// Whether it is shown on a preview object.
    pub fn is_preview(&self) -> bool {
        is_preview(&self.path)
    }
}

impl Workspace {
    /// From left to right.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    pub fn input(&self, id: InputId) -> Option<&Input> {
        self.inputs.iter().find(|input| input.id == id)
    }

    /// `None` only if nothing is open.
    pub fn active(&self) -> Option<&Input> {
        self.input(self.active?)
    }

    /// Its file's name, or its path if another input has that name too.
    pub fn label(&self, input: &Input) -> String {
        let name = input.path.file_name();
        let has_namesake = self.inputs.iter().any(|other| other.path != input.path && other.path.file_name() == name);
        name.filter(|_| !has_namesake).unwrap_or(input.path.as_os_str()).to_string_lossy().into()
    }

    pub fn text(&self, id: TextId) -> Option<&Text> {
        self.texts.get(&id).map(|parts| &parts.text)
    }

    pub fn text_mut(&mut self, id: TextId) -> Option<&mut Text> {
        self.texts.get_mut(&id).map(|parts| &mut parts.text)
    }

    /// Whether the caller asked for pictures of one size.
    pub fn has_fixed_size(&self) -> bool {
        self.options.size.is_some()
    }

    /// A new one, which has loaded nothing yet.
    pub fn session(&self, input: &Input) -> Session {
        Session::new(self.host_of(input.text), &input.path, input.options.clone())
    }

    pub fn setup_of(&self, input: &Input) -> Setup {
        if self.active == Some(input.id) {
            return self.setup.clone();
        }
        // Draws and targets have other numbers in another frame.
        let view = if let View::Variable(..) = self.setup.view { self.setup.view.clone() } else { View::Finished };
        let shared = if self.active().is_some_and(Input::is_preview) { &self.setup.edits } else { &self.preview };
        let edits = if input.is_preview() { input.edits.materials_with(shared) } else { input.edits.clone() };
        Setup { edits, view, ..self.setup }
    }

    pub fn activate(&mut self, id: InputId) {
        let Some(setup) = self.input(id).map(|input| self.setup_of(input)) else { return };
        self.put_edits_away();
        (self.setup, self.active) = (setup, Some(id));
    }

    /// A text goes with its last input; see [`Self::lost_by_closing`].
    pub fn close(&mut self, id: InputId) {
        let Some(closed) = self.remove(id) else { return };
        if let Some(parts) = closed.text.and_then(|text| self.texts.get_mut(&text)) {
            parts.closed.insert(part_number(&closed.path));
        }
        self.texts.retain(|&text, _| self.inputs.iter().any(|input| input.text == Some(text)));
    }

    /// Moves every camera. An input that has no inspection yet stays as it is, unless it shares another's.
    pub fn move_cameras<'a>(&mut self, motion: Motion, inspection_of: impl Fn(InputId) -> Option<&'a Inspection>) {
        let mut has_moved_previews = self.active().is_some_and(Input::is_preview);
        for input in &mut self.inputs {
            let Some(inspection) = inspection_of(input.id) else { continue };
            if self.active == Some(input.id) {
                inspection.move_camera(&mut self.setup.edits, motion);
            } else if !input.is_preview() {
                inspection.move_camera(&mut input.edits, motion);
            } else if !std::mem::replace(&mut has_moved_previews, true) {
                inspection.move_camera(&mut self.preview, motion);
            }
        }
    }

    /// Makes a change to a material in the other inputs too, where their main item has such a field. `None` resets it.
    pub fn set_in_others<'a>(
        &mut self,
        key: &Key,
        setting: Option<&Setting>,
        inspection_of: impl Fn(InputId) -> Option<&'a Inspection>,
    ) {
        for input in self.inputs.iter_mut().filter(|input| self.active != Some(input.id)) {
            match (inspection_of(input.id).and_then(|inspection| inspection.counterpart(key)), setting) {
                (Some(key), Some(setting)) => input.edits.set(key, setting.clone()),
                (Some(key), None) => input.edits.reset(&key),
                (None, _) => {}
            }
        }
    }

    pub fn has_edits(&self) -> bool {
        self.inputs.iter().any(|input| self.setup_of(input).edits != Edits::default())
    }

    pub fn reset_cameras(&mut self) {
        self.all_edits().for_each(|edits| edits.reset_all(&Owner::Camera));
    }

    /// Texts stay as they are.
    pub fn reset_all(&mut self) {
        self.all_edits().for_each(|edits| *edits = Edits::default());
    }

    fn remove(&mut self, id: InputId) -> Option<Input> {
        let index = self.inputs.iter().position(|input| input.id == id)?;
        if self.active == Some(id) {
            match self.inputs[..index].last().or(self.inputs.get(index + 1)) {
                Some(neighbour) => self.activate(neighbour.id),
                None => {
                    self.put_edits_away();
                    (self.setup.edits, self.setup.view, self.active) = Default::default();
                }
            }
        }
        Some(self.inputs.remove(index))
    }

    fn all_edits(&mut self) -> impl Iterator<Item = &mut Edits> {
        self.inputs.iter_mut().map(|input| &mut input.edits).chain([&mut self.setup.edits, &mut self.preview])
    }

    fn put_edits_away(&mut self) {
        let Some(active) = self.inputs.iter_mut().find(|input| self.active == Some(input.id)) else { return };
        active.edits = self.setup.edits.clone();
        if active.is_preview() {
            self.preview = self.setup.edits.clone();
        }
    }

    fn host_of(&self, text: Option<TextId>) -> Host {
        text.and_then(|text| self.text(text)).map_or_else(|| self.host.clone(), |text| text.host(&self.host))
    }
}

fn is_preview(input: &Path) -> bool {
    InputKind::of(input).is_some_and(InputKind::needs_preview)
}

fn part_number(input: &Path) -> usize {
    split_part(input).1.unwrap_or(1)
}
