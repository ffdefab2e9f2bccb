//! Writes a test's files to a scratch folder and renders them on every engine that this machine has.

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Once;

use litlab::{Diagnostic, EngineKind, EngineOptions, LoadOptions, Picture, Renderer, Rendering, Scene};

pub struct Fixture {
    folder: tempfile::TempDir,
    pub options: LoadOptions,
}

/// One rendering for each engine, the CPU's first.
pub struct Shots(pub Vec<(EngineKind, Rendering)>);

impl Fixture {
    /// Pictures are 32x32 unless `options.size` is changed.
    pub fn new() -> Self {
        let mut options = LoadOptions::default();
        options.size = Some([32, 32]);
        Self { folder: tempfile::tempdir().unwrap(), options }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// A picture file in the format that its name asks for; `texel` counts from the top left.
    pub fn image(self, name: &str, [width, height]: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        image::RgbaImage::from_fn(width, height, |x, y| texel(x, y).into()).save(self.path(name)).unwrap();
        self
    }

    pub fn load(&self, name: &str) -> Scene {
        litlab::load(self.path(name), &self.options).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Renders a file, whatever its diagnostics.
    pub fn try_render(&self, name: &str) -> Shots {
        let scene = self.load(name);
        let render = |(kind, mut renderer): (EngineKind, Renderer)| {
            (kind, renderer.render(&scene).unwrap_or_else(|error| panic!("{kind:?}: {error}")))
        };
        Shots(renderers().into_iter().map(render).collect())
    }

    /// Renders a file that must have no errors.
    pub fn render(&self, name: &str) -> Shots {
        let shots = self.try_render(name);
        let errors: Vec<_> =
            shots.diagnostics().iter().filter(|found| found.is_error()).map(ToString::to_string).collect();
        assert!(errors.is_empty(), "{}", errors.join("\n"));
        shots
    }

    /// Writes `scene.toml` and renders it; it must have no errors.
    pub fn scene(&self, text: &str) -> Shots {
        std::fs::write(self.path("scene.toml"), text).unwrap();
        self.render("scene.toml")
    }
}

pub fn renderers() -> Vec<(EngineKind, Renderer)> {
    let start = |engine| {
        let mut options = EngineOptions::default();
        options.engine = engine;
        Renderer::new(options).map(|renderer| (engine, renderer))
    };
    [start(EngineKind::Cpu).unwrap()].into_iter().chain(gpu_or_skip(start(EngineKind::Gpu))).collect()
}

/// A GPU engine that did not start is announced once, or fails the test if `LITLAB_REQUIRE_GPU` is set.
pub fn gpu_or_skip<T>(started: Result<T, impl Display>) -> Option<T> {
    static ANNOUNCED: Once = Once::new();
    if let Err(error) = &started {
        assert!(std::env::var_os("LITLAB_REQUIRE_GPU").is_none(), "LITLAB_REQUIRE_GPU is set: {error}");
        // The test runner would hide an `eprintln!`.
        ANNOUNCED.call_once(|| _ = writeln!(std::io::stderr(), "SKIPPING THE GPU ENGINE in every test: {error}"));
    }
    started.ok()
}

impl Shots {
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0[0].1.diagnostics
    }

    pub fn pictures(&self) -> impl Iterator<Item = (EngineKind, &Picture)> {
        self.0.iter().map(|(kind, rendering)| (*kind, &rendering.picture))
    }

    /// On every engine, the pixel's first channels lie within `tolerance` of `expected`; 1.0 is white.
    #[track_caller]
    pub fn expect_within(&self, [x, y]: [u32; 2], expected: &[f32], tolerance: f32) -> &Self {
        for (engine, picture) in self.pictures() {
            let actual = picture.pixel(x, y).unwrap();
            let close = actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() <= tolerance);
            assert!(close, "{engine:?}: pixel {x},{y} is {actual:?}, expected {expected:?}");
        }
        self
    }

    /// The same, within 1.5 levels of 255.
    #[track_caller]
    pub fn expect(&self, pixel: [u32; 2], expected: &[f32]) -> &Self {
        self.expect_within(pixel, expected, 1.5 / 255.0)
    }
}
