//! `litlab render`

mod cells;

use std::path::{Path, PathBuf};

use clap::Args;
use litlab::{Alpha, Animation, Diagnostic, Error, Picture, PictureFormat, Renderer, Sheet};
use serde::Serialize;

use self::cells::{Cell, Sweep};
use super::{Status, refuse_overwriting};
use crate::flags::{EngineFlags, SceneFlags, parse_pixel};
use crate::output::json::JsonDiagnostic;
use crate::output::{self, Format};

const TURNTABLE_FRAMES: u32 = 50;

/// Write the picture that Unity would draw
#[derive(Args)]
#[command(after_help = "Examples:
  litlab render phong.shader
  litlab render phong.shader --mesh capsule --lights three --set _Gloss=40 -o phong.png
  litlab render phong.shader blinn-phong.shader --sweep _Gloss=8:32:128
  litlab render scene.toml --turntable -o scene.gif
  litlab render scene.toml --probe 256,256 --format json")]
pub struct Render {
    /// A .shader, a scene .toml, or Unity's .mat, .prefab or .unity; several give a labelled sheet
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The picture to write, .png or .exr; an animation is .png or .gif [default: <stem>.render.png]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the alpha that shaders wrote, instead of an opaque picture
    #[arg(long)]
    alpha: bool,
    /// Make a labelled sheet with a picture for each of these values of a property or scene key
    #[arg(long, value_name = "NAME=A:B:C", value_parser = cells::parse_sweep)]
    sweep: Vec<Sweep>,
    /// Pictures in each row of a sheet
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    columns: Option<u16>,
    /// Make an animation with this many frames, in which time runs on from --time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Make an animation in which the camera goes once round the scene [default: 50 frames]
    #[arg(long)]
    turntable: bool,
    /// Frames per second of an animation
    #[arg(long, value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=100))]
    fps: u16,
    /// Report a pixel's final value, in the first frame; pixels count from the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_pixel)]
    probe: Vec<[u32; 2]>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    scene: SceneFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Serialize)]
struct Report<'a> {
    output: String,
    size: [u32; 2],
    diagnostics: Vec<JsonDiagnostic<'a>>,
    probes: Vec<Probe>,
}

#[derive(Serialize)]
struct Probe {
    x: u32,
    y: u32,
    color: [f32; 4],
}

impl Render {
    pub fn run(&self) -> Result<Status, Error> {
        let path = self.output.clone().unwrap_or_else(|| default_output(&self.inputs[0]));
        let frames = self.frames.or(self.turntable.then_some(TURNTABLE_FRAMES));
        if frames.is_none() {
            PictureFormat::of(&path)?;
        }
        let cells = cells::load(&self.inputs, &self.sweep, &self.scene.options())?;
        refuse_overwriting(&path, cells.iter().flat_map(|cell| cell.scene.files()))?;
        let mut job = Job {
            flags: self,
            renderer: Renderer::new(self.engine.options())?,
            progress: output::progress(cells.len().saturating_mul(frames.unwrap_or(1) as usize)),
            cells,
            size: [0, 0],
            diagnostics: Vec::new(),
            probes: Vec::new(),
        };
        let alpha = if self.alpha { Alpha::Keep } else { Alpha::Opaque };
        match frames {
            None => job.draw(0, 1)?.save(&path, alpha)?,
            Some(frames) => {
                Animation { frames, frames_per_second: self.fps, alpha }.save(&path, |frame| job.draw(frame, frames))?
            }
        }
        let Job { size, diagnostics, probes, progress, .. } = job;
        progress.finish_and_clear();

        match self.format {
            Format::Text => {
                output::diagnostics(&diagnostics);
                for Probe { x, y, color: [r, g, b, a] } in probes {
                    output::line(&format!("pixel {x},{y}: {r:.4} {g:.4} {b:.4} {a:.4}"));
                }
                output::status(&format!("wrote {}", path.display()));
            }
            Format::Json => output::json(&Report {
                output: path.display().to_string(),
                size,
                diagnostics: output::json::diagnostics(&diagnostics),
                probes,
            }),
        }
        Ok(Status::of(&diagnostics))
    }
}

/// The drawing of all frames, and what it finds.
struct Job<'a> {
    flags: &'a Render,
    renderer: Renderer,
    progress: indicatif::ProgressBar,
    cells: Vec<Cell>,
    size: [u32; 2],
    diagnostics: Vec<Diagnostic>,
    probes: Vec<Probe>,
}

impl Job<'_> {
    fn draw(&mut self, frame: u32, frames: u32) -> Result<Picture, Error> {
        let seconds = frame as f32 / f32::from(self.flags.fps);
        let degrees = if self.flags.turntable { 360.0 * frame as f32 / frames as f32 } else { 0.0 };
        let mut draw_cell = |cell: &Cell| {
            let rendering = self.renderer.render(&cell.scene.advanced(seconds, degrees))?;
            let news: Vec<_> =
                rendering.diagnostics.into_iter().filter(|found| !self.diagnostics.contains(found)).collect();
            self.diagnostics.extend(news);
            self.progress.inc(1);
            Ok::<_, Error>(rendering.picture)
        };
        let picture = match &self.cells[..] {
            [only] if self.flags.sweep.is_empty() => draw_cell(only)?,
            cells => {
                let columns = self.flags.columns.map_or(cells::columns(cells.len(), &self.flags.sweep), usize::from);
                let largest = [0, 1].map(|axis| cells.iter().map(|cell| cell.scene.size()[axis]).max().unwrap_or(1));
                let mut sheet = Sheet::new(cells.len(), columns, largest)?;
                for cell in cells {
                    sheet.push(&cell.label, draw_cell(cell)?);
                }
                sheet.finish()
            }
        };
        if frame == 0 {
            self.size = picture.size();
            self.probes = self.flags.probe.iter().map(|&at| probe(&picture, at)).collect::<Result<_, _>>()?;
        }
        Ok(picture)
    }
}

fn default_output(input: &Path) -> PathBuf {
    let mut name = input.file_stem().unwrap_or_default().to_owned();
    name.push(".render.png");
    name.into()
}

fn probe(picture: &Picture, [x, y]: [u32; 2]) -> Result<Probe, Error> {
    let [width, height] = picture.size();
    let outside = || Error::usage(format!("pixel {x},{y} lies outside the {width}x{height} picture"));
    Ok(Probe { x, y, color: picture.pixel(x, y).ok_or_else(outside)? })
}
