//! Picture tests: each scene against the `<stem>.expected.png` beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files::{extension, find_files, require_regular_file};
use crate::{Alpha, Diagnostic, Error, LoadOptions, Picture, Renderer, load};

/// TOML files that are often found among scenes, and are none.
const OTHER_TOML: [&str; 6] = ["litlab", "Cargo", "pyproject", "rustfmt", "clippy", "rust-toolchain"];
/// Inputs that count as tests in a folder only once they have a stored picture.
const OTHER_INPUTS: [&str; 4] = ["unity", "prefab", "mat", "shader"];

/// How [`run`] judges.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestOptions {
    /// Changes to each scene.
    pub load: LoadOptions,
    /// A pixel differs when a channel is off by more levels than this. By default the scene's, or else 0.
    pub tolerance: Option<u8>,
    /// How many pixels may differ. By default the scene's, or else 0.
    pub max_differing_pixels: Option<u64>,
    /// Stores the picture of a test that would fail or has none. A scene with errors is never stored.
    pub bless: bool,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The pictures agree.
    Pass,
    /// The picture was stored just now.
    Blessed,
    /// The pictures differ.
    Fail,
    /// There is no stored picture.
    Missing,
    /// The scene has errors, or a file could not be read or written.
    Error,
}

/// What [`run`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// The scene.
    pub scene: PathBuf,
    /// How it ended.
    pub verdict: Verdict,
    /// The largest difference in any colour channel, in levels of 255.
    pub max_error: u8,
    /// How many pixels are off by more than the tolerance.
    pub differing_pixels: u64,
    /// The stored picture, as it was before any blessing.
    pub expected: Option<Picture>,
    /// The picture that was drawn.
    pub actual: Option<Picture>,
    /// Differing pixels in red, on a dim copy of the stored picture; only for pictures of one size.
    pub difference: Option<Picture>,
    /// From loading and drawing the scene.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the scene depends on.
    pub files: Vec<PathBuf>,
}

/// The tests at some paths, sorted: each file itself; under a folder, each scene `.toml` and each other input that
/// has a stored picture.
pub fn find(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>, Error> {
    // Of two inputs that would share a stored picture, the first has it.
    let mut by_picture = BTreeMap::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let scenes = if path.is_dir() {
            scenes_under(path)
        } else {
            require_regular_file(path).map_err(|cause| Error::io("read", path, &cause))?;
            vec![path.to_owned()]
        };
        if scenes.is_empty() {
            return Err(Error::usage(format!("there is no scene under `{}`", path.display())));
        }
        for scene in scenes {
            by_picture.entry(expected_path(&scene)).or_insert(scene);
        }
    }
    Ok(by_picture.into_values().collect())
}

fn scenes_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = find_files(folder, &[&["toml"][..], &OTHER_INPUTS].concat(), None);
    files.retain(|file| match extension(file).as_str() {
        "toml" => !OTHER_TOML.iter().any(|name| file.file_stem().is_some_and(|stem| stem == *name)),
        _ => expected_path(file).exists(),
    });
    files.sort_by_cached_key(|file| OTHER_INPUTS.iter().position(|kind| extension(file) == *kind));
    files
}

/// Where a scene's picture is stored.
pub fn expected_path(scene: &Path) -> PathBuf {
    scene.with_extension("expected.png")
}

/// Draws one scene and compares it with its stored picture.
pub fn run(renderer: &mut Renderer, scene: &Path, options: &TestOptions) -> TestResult {
    let mut result = TestResult {
        scene: scene.to_owned(),
        verdict: Verdict::Error,
        max_error: 0,
        differing_pixels: 0,
        expected: None,
        actual: None,
        difference: None,
        diagnostics: Vec::new(),
        files: Vec::new(),
    };
    match result.judge(renderer, options) {
        Ok(verdict) => result.verdict = verdict,
        Err(error) => result.diagnostics.extend_from_slice(error.diagnostics()),
    }
    result
}

impl TestResult {
    fn judge(&mut self, renderer: &mut Renderer, options: &TestOptions) -> Result<Verdict, Error> {
        let (scene, stored) = (load(&self.scene, &options.load)?, expected_path(&self.scene));
        let rendering = renderer.render(&scene);
        self.files = scene.files();
        let rendering = rendering?;
        let has_errors = rendering.has_errors();
        (self.actual, self.diagnostics) = (Some(rendering.picture), rendering.diagnostics);
        self.expected = match stored.exists().then(|| Picture::open(&stored)).transpose() {
            // A damaged picture is about to be replaced.
            Err(_) if options.bless => None,
            opened => opened?,
        };
        let allowed = options.max_differing_pixels.unwrap_or(scene.data.test.max_differing_pixels);
        self.compare(options.tolerance.unwrap_or(scene.data.test.tolerance));
        match &self.actual {
            _ if has_errors => Ok(Verdict::Error),
            _ if self.difference.is_some() && self.differing_pixels <= allowed => Ok(Verdict::Pass),
            Some(actual) if options.bless => actual.save(&stored, Alpha::Opaque).map(|()| Verdict::Blessed),
            _ => Ok(if self.expected.is_some() { Verdict::Fail } else { Verdict::Missing }),
        }
    }

    fn compare(&mut self, tolerance: u8) {
        let (Some(expected), Some(actual)) = (&self.expected, &self.actual) else { return };
        let size = actual.size();
        if expected.size() != size {
            (self.max_error, self.differing_pixels) = (u8::MAX, u64::from(size[0]) * u64::from(size[1]));
            return;
        }
        let mark = |(a, b): ([u8; 4], [u8; 4])| {
            let error = (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0);
            self.max_error = self.max_error.max(error);
            self.differing_pixels += u64::from(error > tolerance);
            let dim = a[0] / 16 + a[1] / 8 + a[2] / 16;
            if error > tolerance {
                [error.saturating_mul(8).saturating_add(160), 0, 0, 255]
            } else {
                [dim, dim, dim, 255]
            }
        };
        let marked = expected.to_rgba8().into_iter().zip(actual.to_rgba8()).map(mark).collect();
        self.difference = Some(Picture::from_rgba8(size, marked));
    }
}
