//! An input that is loaded again and again. A version that brings errors does not replace the last good one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use litlab_files::{Disk, InputKind};
use litlab_scene::Assets;

use super::edits::Edits;
use super::inspection::Inspection;
use super::shot::{Shot, View};
use crate::config::Config;
use crate::folders::Folders;
use crate::scene::{in_input, load_from};
use crate::{Alpha, Diagnostic, Error, ErrorKind, LoadOptions, Renderer, Scene, refuse_overwriting, write_file};

pub struct Session {
    input: PathBuf,
    options: LoadOptions,
    /// Models and textures, kept between loads.
    assets: Assets,
    /// Its shaders keep the text that they were read with, whatever has become of their files.
    accepted: Option<Scene>,
    accepted_errors: usize,
    /// Loaded, and not yet tried.
    candidate: Option<Scene>,
    rejection: Vec<Diagnostic>,
    files: BTreeSet<PathBuf>,
}

/// Everything that decides a picture, besides the files. `None` leaves the scene's own setting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub edits: Edits,
    pub size: Option<[u32; 2]>,
    pub time: Option<f32>,
    pub view: View,
}

impl Session {
    /// Only a fault in the request fails. One in the input's contents can still be mended.
    pub fn open(input: &Path, options: LoadOptions) -> Result<Self, Error> {
        let mut session = Self {
            input: input.to_owned(),
            options,
            assets: Assets::new(std::sync::Arc::new(Disk)),
            accepted: None,
            accepted_errors: 0,
            candidate: None,
            rejection: Vec::new(),
            files: BTreeSet::from([input.to_owned()]),
        };
        match session.load() {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            _ => Ok(session),
        }
    }

    pub fn input(&self) -> &Path {
        &self.input
    }

    /// Whether the caller asked for pictures of one size.
    pub fn has_fixed_size(&self) -> bool {
        self.options.size.is_some()
    }

    /// Every file that has been used or looked for.
    pub fn files(&self) -> &BTreeSet<PathBuf> {
        &self.files
    }

    /// Why the files as they are now are not what is drawn. Empty if they are.
    pub fn rejection(&self) -> &[Diagnostic] {
        &self.rejection
    }

    pub fn reload(&mut self) {
        // A failure is kept as the rejection.
        drop(self.load());
    }

    /// `None` if no version of the input has loaded yet.
    pub fn draw(&mut self, renderer: &mut Renderer, setup: &Setup) -> Option<Result<Shot, Error>> {
        if let Some(candidate) = self.candidate.take() {
            let most_errors = self.accepted.as_ref().map(|_| self.accepted_errors);
            match self.shoot(renderer, &candidate, setup, most_errors) {
                Err(error) if most_errors.is_some() => self.rejection = error.diagnostics().into(),
                first_or_good => {
                    self.accepted = Some(candidate);
                    return Some(first_or_good);
                }
            }
        }
        let accepted = self.accepted.clone()?;
        Some(self.shoot(renderer, &accepted, setup, None))
    }

    pub fn save_picture(&self, shot: &Shot, path: &Path) -> Result<(), Error> {
        refuse_overwriting(&Disk, path, &self.files)?;
        shot.picture.save(path, Alpha::Opaque)
    }

    /// Writes a scene file, opens it again, and returns the number of pixels that it draws differently.
    pub fn save_scene(&self, renderer: &mut Renderer, shot: &Shot, path: &Path) -> Result<usize, Error> {
        if !InputKind::Scene.is_kind_of(path) {
            return Err(Error::usage(format!("`{}` must end in .toml", path.display())));
        }
        refuse_overwriting(&Disk, path, &self.files)?;
        let text = shot.scene.data.to_toml(&Disk, path.parent().unwrap_or(Path::new(""))).map_err(in_input)?;
        write_file(path, text.as_bytes())?;

        let reopened = crate::load(path, &LoadOptions { compile: self.options.compile.clone(), ..Default::default() })?;
        let [now, then] =
            [renderer.picture(&shot.capture)?, renderer.render(&reopened)?.picture].map(|it| it.to_rgba8());
        // Angles are rounded as they are written, which may move a channel by one level.
        let differs = |(now, then): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| now[at].abs_diff(then[at]) > 1);
        Ok(now.iter().zip(&then).filter(differs).count())
    }

    fn load(&mut self) -> Result<(), Error> {
        let loaded = load_from(Folders::new(self.assets.files().clone()), &self.input, &self.options, &mut self.assets);
        // Those of a load that failed are in `rejection` or come again.
        self.assets.take_warnings();
        self.files.extend(self.assets.take_files().into_iter().chain(Config::find(&Disk, &self.input)));
        self.candidate = loaded.as_ref().ok().cloned();
        self.rejection = loaded.as_ref().err().map(|error| error.diagnostics().to_vec()).unwrap_or_default();
        loaded.map(drop)
    }

    /// Fails before anything is drawn if there are more errors than `most_errors`.
    fn shoot(
        &mut self,
        renderer: &mut Renderer,
        loaded: &Scene,
        setup: &Setup,
        most_errors: Option<usize>,
    ) -> Result<Shot, Error> {
        match self.shoot_once(renderer, loaded, setup, most_errors) {
            // A renderer with a fallback has changed engines now.
            Err(error) if error.kind() == ErrorKind::Device => self.shoot_once(renderer, loaded, setup, most_errors),
            outcome => outcome,
        }
    }

    fn shoot_once(
        &mut self,
        renderer: &mut Renderer,
        loaded: &Scene,
        setup: &Setup,
        most_errors: Option<usize>,
    ) -> Result<Shot, Error> {
        let mut scene = loaded.clone();
        scene.data.size = setup.size.unwrap_or(scene.data.size);
        scene.data.time = setup.time.unwrap_or(scene.data.time);
        let warnings = scene.edit(&mut self.assets, |data, loader| setup.edits.apply(data, loader));
        scene.diagnostics.extend(warnings.into_iter().chain(self.assets.take_warnings()));
        let whole = scene.data.clone();
        setup.edits.remove_disabled(&mut scene.data);

        let capture = renderer.capture(&scene);
        let is_preview = InputKind::of(&self.input).is_some_and(InputKind::needs_preview);
        let inspection = Inspection::new(whole, &scene.project, is_preview);
        self.files.extend(scene.files().into_iter().chain(self.assets.take_files()));
        let capture = capture?;
        let diagnostics = capture.diagnostics();
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        if most_errors.is_some_and(|most| errors > most) {
            return Err(Error::new(ErrorKind::Input, [diagnostics, renderer.lints(&capture)].concat()));
        }
        let shot = Shot::take(renderer, (scene, capture), inspection, &setup.view)?;
        self.accepted_errors = errors;
        Ok(shot)
    }
}
