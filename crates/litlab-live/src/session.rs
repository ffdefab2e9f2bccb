//! An input that is loaded again and again. A version that brings errors does not replace the last good one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use litlab::files::{InputKind, split_part};
use litlab::tools::{Capture, Loader, refuse_overwriting, write_file};
use litlab::{Alpha, Diagnostic, Error, ErrorKind, Host, LoadOptions, PictureFormat, Pipeline, Renderer, Scene};

use crate::edits::{Edits, PIPELINE};
use crate::inspection::Inspection;
use crate::shot::{Shot, View};

pub struct Session {
    input: PathBuf,
    options: LoadOptions,
    /// The one that the last setup chose. It counts for more than the options.
    pipeline: Option<Pipeline>,
    loader: Loader,
    has_loaded: bool,
    /// Its shaders keep the text that they were read with, whatever has become of their files.
    accepted: Option<Scene>,
    accepted_errors: usize,
    /// Loaded, and not yet tried.
    candidate: Option<Scene>,
    rejection: Vec<Diagnostic>,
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
    /// It loads when it first draws.
    pub fn new(host: Host, input: &Path, options: LoadOptions) -> Self {
        let mut loader = Loader::new(host);
        // `notes.md#2` is in the file `notes.md`.
        loader.files.insert(split_part(input).0);
        let (pipeline, accepted, candidate, rejection) = Default::default();
        let input = input.to_owned();
        Self { input, options, pipeline, loader, has_loaded: false, accepted, accepted_errors: 0, candidate, rejection }
    }

    /// A new session, [`Self::loaded`].
    pub fn open(host: Host, input: &Path, options: LoadOptions) -> Result<Self, Error> {
        Self::new(host, input, options).loaded()
    }

    /// Loads at once. Only a fault in the request fails: one in the input's contents can still be mended.
    pub fn loaded(mut self) -> Result<Self, Error> {
        match self.load() {
            Err(error) if error.kind() != ErrorKind::Input => Err(error),
            _ => Ok(self),
        }
    }

    /// Turns to another input, or to the same with no last good version. Models and textures stay loaded.
    pub fn start_over(&mut self, input: &Path, options: LoadOptions) {
        (self.input, self.options, self.accepted, self.has_loaded) = (input.to_owned(), options, None, false);
    }

    pub fn host(&self) -> &Host {
        self.loader.host()
    }

    pub fn input(&self) -> &Path {
        &self.input
    }

    /// For pasted text, an input for each shader that it now holds.
    pub fn parts(&self) -> Option<Vec<PathBuf>> {
        InputKind::Pasted.is_kind_of(&self.input).then(|| self.host().inputs_in(&split_part(&self.input).0))
    }

    /// Every file that has been used or looked for.
    pub fn files(&self) -> &BTreeSet<PathBuf> {
        &self.loader.files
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
        if self.pipeline != setup.edits.pipeline() {
            // The other pipeline's errors are what the user has asked to see.
            (self.pipeline, self.accepted, self.has_loaded) = (setup.edits.pipeline(), None, false);
        }
        if !self.has_loaded {
            self.reload();
        }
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
        self.write(path, &shot.picture.encode(PictureFormat::of(path)?, Alpha::Opaque)?)
    }

    /// Writes the whole shader that its pasted text is completed into, unless that has errors.
    pub fn save_shader(&self, path: &Path) -> Result<(), Error> {
        if !InputKind::Shader.is_kind_of(path) {
            return Err(Error::usage(format!("`{}` must end in .shader", path.display())));
        }
        let completion = self.host().complete(&self.input, &self.options().compile)?;
        match completion.diagnostics.into_iter().find(Diagnostic::is_error) {
            Some(error) => Err(Error::input(vec![error])),
            None => self.write(path, completion.shader.as_bytes()),
        }
    }

    /// Writes a scene file, opens it again, and returns the number of pixels that it draws differently.
    pub fn save_scene(&self, renderer: &mut Renderer, shot: &Shot, path: &Path) -> Result<usize, Error> {
        if !InputKind::Scene.is_kind_of(path) {
            return Err(Error::usage(format!("`{}` must end in .toml", path.display())));
        }
        let text = shot.scene().to_toml(&**self.host().files(), path.parent().unwrap_or(Path::new("")));
        self.write(path, text.map_err(|cause| Error::input(vec![cause]))?.as_bytes())?;

        let mut options = LoadOptions::default();
        options.compile = self.options().compile;
        let reopened = self.host().load(path, &options)?;
        let [now, then] = [shot.capture.render(renderer)?, renderer.render(&reopened)?].map(|it| it.picture.to_rgba8());
        // Angles are rounded as they are written, which may move a channel by one level.
        let differs = |(now, then): &(&[u8; 4], &[u8; 4])| (0..3).any(|at| now[at].abs_diff(then[at]) > 1);
        Ok(now.iter().zip(&then).filter(differs).count())
    }

    fn write(&self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        let files = &**self.host().files();
        refuse_overwriting(files, path, self.files())?;
        write_file(files, path, contents)
    }

    fn options(&self) -> LoadOptions {
        let mut options = self.options.clone();
        if self.pipeline.is_some() {
            options.compile.pipeline = self.pipeline;
            options.set.retain(|(name, _)| name != PIPELINE);
        }
        options
    }

    fn load(&mut self) -> Result<(), Error> {
        let loaded = self.loader.load(&self.input, &self.options());
        self.has_loaded = true;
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
        let mut whole = Default::default();
        let scene = self.loader.edit(loaded, |data, loader| {
            data.size = setup.size.unwrap_or(data.size);
            data.time = setup.time.unwrap_or(data.time);
            let warnings = setup.edits.apply(data, loader);
            whole = data.clone();
            setup.edits.remove_disabled(data);
            warnings
        });
        let capture = Capture::new(renderer, &scene);
        let is_preview = InputKind::of(&self.input).is_some_and(InputKind::needs_preview);
        let set_rig = self.options.set.iter().rfind(|(name, _)| name == "lights").and_then(|(_, rig)| rig.parse().ok());
        let rig = is_preview.then(|| set_rig.or(self.options.lights).unwrap_or_default());
        let inspected = capture.map(|capture| (Inspection::new(whole, &capture, rig), capture));
        self.loader.files.extend(scene.files());
        let (inspection, capture) = inspected?;
        let diagnostics = capture.diagnostics();
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        if most_errors.is_some_and(|most| errors > most) {
            return Err(Error::input([diagnostics, capture.lints(renderer)].concat()));
        }
        let shot = Shot::take(renderer, capture, inspection, &setup.view)?;
        self.accepted_errors = errors;
        Ok(shot)
    }
}
