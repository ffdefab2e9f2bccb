//! Any variable of a shader as false colour, with no change to its text.
//!
//! The frame runs as usual. After each of the camera's passes, the same draws go to a float target of their own, with
//! programs that write the variable.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use litlab_forward::{DrawInfo, Purpose};
use litlab_frame::color::to_byte;
use litlab_frame::{
    Attachment, Blend, BlendEquation, BlendFactor, BlendOp, Command, Draw, Frame, Pass, Target, TargetFormat, TargetId,
};
use litlab_ir::{Channels, Mark, Program, Stage, Statement};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{Capture, Numbers};
use crate::{Diagnostic, Error, Picture, Renderer, Scene};

/// Magenta would pass for a broken shader.
const NAN_COLOR: [u8; 4] = [0, 255, 255, 255];
/// Interpolation may leave a vertex stage's "it was assigned" a little under 1.
const ASSIGNED: f32 = 0.99;

/// A variable, perhaps with a swizzle, and the line whose assignment is meant; otherwise it is the last that ran.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shown {
    pub name: String,
    pub line: Option<usize>,
}

/// Which values become black and white.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remap {
    Between(f32, f32),
    /// The smallest and the largest in the picture.
    Auto,
}

#[derive(Clone, Debug, Serialize)]
pub struct ValueRange {
    /// How many pixels have a value, and how many of those are NaN.
    pub pixels: u64,
    pub nan_pixels: u64,
    /// Of each component's finite values, at half precision; empty if there are none.
    pub min: Numbers,
    pub max: Numbers,
}

pub struct FalseColor {
    /// Where the variable has no value, the ordinary picture shows.
    pub picture: Picture,
    pub range: ValueRange,
    pub diagnostics: Vec<Diagnostic>,
}

impl Renderer {
    pub fn false_color(&mut self, scene: &Scene, shown: &Shown, remap: Remap) -> Result<FalseColor, Error> {
        let capture = self.capture_marked(scene)?;
        let mut overlay = Overlay { shown, programs: FxHashMap::default(), done: FxHashSet::default(), width: 0 };
        let (frame, values) = overlay.extend(&capture)?;
        let diagnostics = capture.diagnostics();
        if overlay.width == 0 && !diagnostics.iter().any(Diagnostic::is_error) {
            return Err(unknown_variable(shown, &capture.variables()));
        }
        self.engine.execute(&frame)?;
        let (picture, range) =
            paint(&self.read(&capture, capture.plan.output)?, &self.read(&capture, values)?, overlay.width, remap);
        Ok(FalseColor { picture, range, diagnostics })
    }

    /// The names that [`Self::false_color`] can show.
    pub fn variables(&mut self, scene: &Scene) -> Result<BTreeSet<String>, Error> {
        Ok(self.capture_marked(scene)?.variables())
    }
}

impl Capture {
    fn variables(&self) -> BTreeSet<String> {
        let draws = self.plan.explained_draws().filter(|(_, info)| is_on_screen(info));
        let programs: FxHashMap<_, _> = draws.map(|(draw, _)| (Arc::as_ptr(&draw.program), &draw.program)).collect();
        let stages = programs.into_values().flat_map(|program| [program.vertex(), program.fragment()]);
        stages.flat_map(marks).map(|mark| mark.name.clone()).collect()
    }
}

fn is_on_screen(info: &DrawInfo) -> bool {
    matches!(info.purpose, Purpose::Object | Purpose::Error | Purpose::Skybox | Purpose::Effect(_))
}

fn marks(stage: &Stage) -> Vec<&Mark> {
    let mut found = Vec::new();
    stage.walk(&mut |statement| {
        if let Statement::Mark(mark) = statement {
            found.push(&**mark);
        }
    });
    found
}

fn unknown_variable(shown: &Shown, known: &BTreeSet<String>) -> Error {
    let place = shown.line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let hint = match litlab_source::nearest(&shown.name, known.iter().map(String::as_str)) {
        Some(near) if !known.contains(&shown.name) => format!("did you mean `{near}`?"),
        _ => "`litlab debug` lists the assignments at a pixel".into(),
    };
    Error::usage(format!("no pass that is drawn assigns `{}`{place}; {hint}", shown.name))
}

/// Makes the further draws.
struct Overlay<'a> {
    shown: &'a Shown,
    /// For each original, the program that writes the variable, if it has it.
    programs: FxHashMap<*const Program, Option<Arc<Program>>>,
    /// The parts of objects whose first pass with the variable has been seen.
    done: FxHashSet<(Option<u32>, u32)>,
    /// How many channels the variable fills.
    width: usize,
}

impl Overlay<'_> {
    /// The extended frame, and the target that gets the values.
    fn extend(&mut self, capture: &Capture) -> Result<(Frame, TargetId), Error> {
        let mut frame = capture.plan.frame.clone();
        let [color, depth] = [TargetFormat::Rgba16Float, TargetFormat::DepthStencil].map(|format| {
            frame.add_target(Target {
                name: "false colour".into(),
                size: capture.scene.size(),
                format,
                samples: 1,
                cube: false,
            })
        });
        let pass = |first: bool, draws| {
            let color = Some(Attachment { target: color, face: 0, clear: first.then_some([0.0; 4]) });
            Command::Pass(Pass {
                color,
                depth: Some(Attachment { target: depth, face: 0, clear: first.then_some(0.0) }),
                draws,
            })
        };
        let mut infos = capture.plan.draws.iter();
        for command in std::mem::replace(&mut frame.commands, vec![pass(true, Vec::new())]) {
            let originals = if let Command::Pass(pass) = &command { &pass.draws[..] } else { &[] };
            let on_screen = originals.iter().zip(&mut infos).filter(|(_, info)| is_on_screen(info));
            let draws = on_screen.map(|(draw, info)| self.draw(draw, info)).collect::<Result<Vec<_>, _>>()?;
            frame.commands.push(command);
            frame.commands.extend((!draws.is_empty()).then(|| pass(false, draws)));
        }
        Ok((frame, color))
    }

    fn draw(&mut self, original: &Draw, info: &DrawInfo) -> Result<Draw, Error> {
        let mut draw = original.clone();
        let part = (info.object.filter(|_| info.purpose == Purpose::Object), original.indices.start);
        let is_later_pass = part.0.is_some() && self.done.contains(&part);
        let erase = BlendEquation { source: BlendFactor::Zero, destination: BlendFactor::Zero, op: BlendOp::Add };
        (draw.state.blend, draw.state.color_mask) = match self.program(&original.program)?.filter(|_| !is_later_pass) {
            Some(program) => {
                self.done.insert(part);
                (draw.program, draw.state.alpha_to_coverage) = (program, false);
                (None, [true; 4])
            }
            // A solid surface without the variable hides the values behind it.
            None => {
                let hides = draw.state.depth_write
                    && draw.state.color_mask.contains(&true)
                    && !is_later_pass
                    && info.object.is_some();
                (Some(Blend { color: erase, alpha: erase }), [hides; 4])
            }
        };
        Ok(draw)
    }

    fn program(&mut self, original: &Arc<Program>) -> Result<Option<Arc<Program>>, Error> {
        if let Some(known) = self.programs.get(&Arc::as_ptr(original)) {
            return Ok(known.clone());
        }
        let choose = |mark: &Mark| self.shown.channels(mark);
        let width_in =
            |stage| marks(stage).into_iter().filter_map(|mark| choose(mark).iter().rposition(Option::is_some)).max();
        let found = [original.fragment(), original.vertex()]
            .into_iter()
            .find_map(|stage| Some((stage.kind, width_in(stage)? + 1)));
        let program = found.map(|(stage, _)| original.exposing(stage, &choose).map(Arc::new)).transpose();
        let program = program.map_err(|invalid| Error::usage(invalid.to_string()))?;
        self.width = self.width.max(found.map_or(0, |(_, width)| width));
        self.programs.insert(Arc::as_ptr(original), program.clone());
        Ok(program)
    }
}

impl Shown {
    /// Either the name that is asked for or the one that was assigned may end in a swizzle.
    fn channels(&self, mark: &Mark) -> Channels {
        let whole = |name| (name, (0..mark.values.len()).collect::<Vec<_>>());
        let ((wanted, picked), (assigned, written)) = match mark.name == self.name {
            true => (whole(""), whole("")),
            false => (
                split_swizzle(&self.name).unwrap_or((&self.name, vec![0, 1, 2])),
                split_swizzle(&mark.name).unwrap_or_else(|| whole(&mark.name)),
            ),
        };
        if wanted != assigned || self.line.is_some_and(|line| line != mark.location.line_and_column().0) {
            return [None; 3];
        }
        [0, 1, 2].map(|channel| written.iter().position(|component| Some(component) == picked.get(channel)))
    }
}

fn split_swizzle(name: &str) -> Option<(&str, Vec<usize>)> {
    let (base, letters) = name.rsplit_once('.').filter(|(_, letters)| (1..=4).contains(&letters.len()))?;
    let components =
        ["xyzw", "rgba"].iter().find_map(|set| letters.chars().map(|letter| set.find(letter)).collect())?;
    Some((base, components))
}

fn paint(ordinary: &Picture, values: &Picture, width: usize, remap: Remap) -> (Picture, ValueRange) {
    let floats = values.to_floats();
    let assigned = || floats.iter().filter(|pixel| pixel[3] > ASSIGNED).map(|pixel| &pixel[..width]);
    let extremes = |pick: fn(f32, f32) -> f32| -> Vec<f32> {
        (0..width)
            .filter_map(|channel| assigned().map(|value| value[channel]).filter(|x| x.is_finite()).reduce(pick))
            .collect()
    };
    let (min, max) = (extremes(f32::min), extremes(f32::max));
    let (black, white) = match remap {
        Remap::Between(black, white) => (black, white),
        Remap::Auto => (min.iter().copied().fold(f32::MAX, f32::min), max.iter().copied().fold(f32::MIN, f32::max)),
    };
    let has_nan = |value: &[f32]| value.iter().any(|component| component.is_nan());
    let level = |value: f32| to_byte(if white == black { 0.5 } else { (value - black) / (white - black) });
    let color = |(ordinary, value): ([u8; 4], &[f32; 4])| match value[3] > ASSIGNED {
        false => ordinary,
        true if has_nan(&value[..width]) => NAN_COLOR,
        true if width == 1 => [level(value[0]), level(value[0]), level(value[0]), 255],
        true => [level(value[0]), level(value[1]), if width > 2 { level(value[2]) } else { 0 }, 255],
    };
    let range = ValueRange {
        pixels: assigned().count() as u64,
        nan_pixels: assigned().filter(|value| has_nan(value)).count() as u64,
        min: Numbers::floats(&min),
        max: Numbers::floats(&max),
    };
    (Picture::from_rgba8(ordinary.size(), ordinary.to_rgba8().into_iter().zip(&floats).map(color).collect()), range)
}

impl FromStr for Shown {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, line) = text.split_once('@').map_or((text, None), |(name, line)| (name, Some(line)));
        let line = line.map(str::parse).transpose().map_err(|_| "expected NAME or NAME@LINE")?;
        Ok(Self { name: name.trim().into(), line })
    }
}

impl Default for Remap {
    fn default() -> Self {
        Self::Between(0.0, 1.0)
    }
}

impl FromStr for Remap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        let between = || {
            text.split_once([':', ',']).and_then(|(black, white)| Some(Self::Between(number(black)?, number(white)?)))
        };
        match text {
            "auto" => Ok(Self::Auto),
            "signed" => Ok(Self::Between(-1.0, 1.0)),
            _ => between().ok_or("expected auto, signed, or the values of black and white, such as 0:10"),
        }
    }
}
