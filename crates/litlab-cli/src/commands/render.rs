//! `litlab render`

use std::path::{Path, PathBuf};

use clap::Args;
use litlab::{Alpha, Error, Picture, PictureFormat, Renderer};
use serde::Serialize;

use super::Status;
use crate::flags::{EngineFlags, SceneFlags, parse_pixel};
use crate::output::json::JsonDiagnostic;
use crate::output::{self, Format};

/// Write the picture that Unity would draw
#[derive(Args)]
#[command(after_help = "Examples:
  litlab render phong.shader
  litlab render phong.shader --mesh capsule --lights three --set _Gloss=40 -o phong.png
  litlab render scene.toml --probe 256,256 --format json")]
pub struct Render {
    /// A .shader, a scene .toml, or Unity's .mat, .prefab or .unity
    input: PathBuf,
    /// The picture to write, .png or .exr [default: <stem>.render.png]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the alpha that shaders wrote, instead of an opaque picture
    #[arg(long)]
    alpha: bool,
    /// Report a pixel's final value; pixels count from the top left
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
        let path = self.output.clone().unwrap_or_else(|| default_output(&self.input));
        PictureFormat::of(&path)?;
        let scene = litlab::load(&self.input, &self.scene.options())?;
        let rendering = Renderer::new(self.engine.options())?.render(&scene)?;
        let probes = self.probe.iter().map(|&at| probe(&rendering.picture, at)).collect::<Result<Vec<_>, _>>()?;
        refuse_overwriting(&path, &scene.files())?;
        rendering.picture.save(&path, if self.alpha { Alpha::Keep } else { Alpha::Opaque })?;

        match self.format {
            Format::Text => {
                output::diagnostics(&rendering.diagnostics);
                for Probe { x, y, color: [r, g, b, a] } in probes {
                    output::line(&format!("pixel {x},{y}: {r:.4} {g:.4} {b:.4} {a:.4}"));
                }
                output::status(&format!("wrote {}", path.display()));
            }
            Format::Json => output::json(&Report {
                output: path.display().to_string(),
                size: rendering.picture.size(),
                diagnostics: output::json::diagnostics(&rendering.diagnostics),
                probes,
            }),
        }
        Ok(Status::of(&rendering.diagnostics))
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

fn refuse_overwriting(output: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
    let Ok(existing) = output.canonicalize() else { return Ok(()) };
    if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        return Err(Error::usage(format!(
            "`{}` is one of the scene's inputs; choose another output",
            output.display()
        )));
    }
    Ok(())
}
