//! What the user has chosen, and what the worker has answered.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{TextureHandle, Vec2};
use litlab::{Diagnostic, Error};
use litlab_debug::{FrameReport, PixelHistory, Remap, Shown};
use litlab_live::{Key, Owner, Setup, Shot, View};

use crate::widgets::FileDialog;
use crate::worker::{Request, Saved};

/// The panels change this.
#[derive(Default)]
pub struct Choices {
    pub input: PathBuf,
    pub setup: Setup,
    /// `None` until the first picture suggests something.
    pub selection: Option<Owner>,
    /// From the picture's centre, in picture heights, so that it stays on its object when the window is resized.
    pub picked: Option<Vec2>,
    pub fits_window: bool,
    pub hides_lights: bool,
    pub is_playing: bool,
    pub lists_variables: bool,
    pub remap: Remap,
    pub tab: Tab,
    pub dialog: Option<(FileDialog, Errand)>,
    pub wants_reload: bool,
}

/// Of the panel under the picture.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    Console,
    #[default]
    Pixel,
}

/// What a file is being chosen for.
pub enum Errand {
    Set(Key),
    Save(Saved),
}

/// The panels only read this. Each part stays until a newer one comes.
#[derive(Default)]
pub struct Answers {
    pub shot: Option<(Arc<Shot>, TextureHandle)>,
    pub diagnostics: Vec<Diagnostic>,
    pub is_held: bool,
    pub notes: Vec<Diagnostic>,
    pub report: Option<FrameReport>,
    pub history: Option<PixelHistory>,
    pub variables: Option<BTreeSet<String>>,
    pub device: String,
    pub took: Duration,
    pub busy_since: Option<Instant>,
    pub saved: Option<Result<String, Error>>,
}

impl Choices {
    pub fn request(&self, answers: &Answers) -> Request {
        let pixel = answers.shot().and_then(|shot| self.pixel(shot.size()));
        Request { setup: self.setup.clone(), pixel, lists_variables: self.lists_variables }
    }

    pub fn pixel(&self, size: [u32; 2]) -> Option<[u32; 2]> {
        pixel_at(self.picked?, size)
    }

    /// Leaves a draw's picture, whose details would take the Inspector's place.
    pub fn select(&mut self, owner: Owner) {
        self.selection = Some(owner);
        if self.draw_number().is_some() {
            self.setup.view = View::Finished;
        }
    }

    pub fn draw_number(&self) -> Option<usize> {
        if let View::After(number) | View::Only(number) = self.setup.view { Some(number) } else { None }
    }

    pub fn shown(&self) -> Option<&Shown> {
        if let View::Variable(shown, _) = &self.setup.view { Some(shown) } else { None }
    }

    pub fn show(&mut self, shown: Option<Shown>) {
        self.setup.view = shown.map_or(View::Finished, |shown| View::Variable(shown, self.remap));
    }
}

impl Answers {
    pub fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref().map(|(shot, _)| &**shot)
    }

    /// The Console's list: each diagnostic once, the most severe first.
    pub fn console(&self) -> Vec<&Diagnostic> {
        let mut seen = HashSet::new();
        let mut all: Vec<_> = self.diagnostics.iter().chain(&self.notes).filter(|&found| seen.insert(found)).collect();
        all.sort_by_key(|found| std::cmp::Reverse(found.severity));
        all
    }
}

/// The pixel at a place such as [`Choices::picked`].
pub fn pixel_at(place: Vec2, size: [u32; 2]) -> Option<[u32; 2]> {
    let size = Vec2::from(size.map(|side| side as f32));
    let at = place * size.y + size / 2.0;
    (at.min_elem() >= 0.0 && at.x < size.x && at.y < size.y).then_some([at.x as u32, at.y as u32])
}
