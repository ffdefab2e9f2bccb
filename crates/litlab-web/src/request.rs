//! What a page may ask.

use std::path::PathBuf;

use litlab::CompileOptions;
use litlab_live::{Edits, Key, LightKind, Motion, Owner, Setting};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub struct Request {
    #[serde(default)]
    pub language: Tongue,
    #[serde(flatten)]
    pub question: Question,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tongue {
    #[default]
    En,
    Zh,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "kebab-case")]
pub enum Question {
    Draw {
        drawing: Drawing,
        #[serde(default)]
        actions: Vec<Action>,
        /// Whose material is wanted; by default the main object's.
        selection: Option<Owner>,
    },
    Notes {
        drawing: Drawing,
    },
    Frame {
        drawing: Drawing,
    },
    Pixel {
        drawing: Drawing,
        pixel: [u32; 2],
    },
    Check {
        text: Text,
    },
    Hover {
        text: Text,
        at: Position,
    },
    Complete {
        text: Text,
        at: Position,
    },
    Explain {
        code: String,
    },
    Import {
        names: Vec<PathBuf>,
    },
    WholeShader {
        text: Text,
    },
    SceneFile {
        drawing: Drawing,
    },
    Png {
        drawing: Drawing,
    },
}

/// All that decides a picture, besides the files.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Drawing {
    pub input: PathBuf,
    /// Which shader of a pasted text, from 1.
    pub part: Option<usize>,
    /// As `--set` takes them. They are what resetting an edit goes back to.
    pub set: Vec<(String, String)>,
    /// Read apart from the rest, so that a link with damaged edits still gives its shader.
    pub edits: Value,
    pub size: Option<[u32; 2]>,
    pub time: Option<f32>,
    pub view: View,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum View {
    #[default]
    Finished,
    Draw {
        number: usize,
        alone: bool,
    },
    /// `remap` as `--remap` takes it.
    Variable {
        name: String,
        line: Option<usize>,
        remap: String,
    },
}

/// A change to a drawing's edits.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Set {
        key: Key,
        to: Setting,
    },
    Reset {
        key: Key,
    },
    /// An added light goes too.
    ResetAll {
        owner: Owner,
    },
    MoveCamera {
        motion: Motion,
    },
    DragLight {
        owner: Owner,
        by: [f32; 2],
    },
    AddLight {
        kind: LightKind,
    },
    /// Gives a picture or a model to the field that it suits.
    UseFile {
        name: PathBuf,
    },
}

/// A file that is being edited.
#[derive(Deserialize)]
pub struct Text {
    pub name: PathBuf,
    pub part: Option<usize>,
    /// Those of the drawing whose input it is. They may choose the pipeline that pasted text is completed for.
    #[serde(default)]
    edits: Value,
}

impl Text {
    pub fn options(&self) -> CompileOptions {
        let mut options = CompileOptions::default();
        options.pipeline = Edits::deserialize(&self.edits).ok().and_then(|edits| edits.pipeline());
        options
    }
}

/// A line and the UTF-16 units before a place in it, both from 0.
pub type Position = [u32; 2];
