//! Any variable of a shader as false colour, with no change to its text.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use litlab_frame::Engine;
use litlab_frame::color::to_byte;
use litlab_ir::{Mark, Program, Stage, exposed_value};
use litlab_source::Origin;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::Debugger;
use crate::Numbers;
use crate::overlay::{self, Channels, is_on_screen, marks};
use litlab::tools::{Capture, with_graph_node};
use litlab::{Diagnostic, Error, Picture, Scene};

/// Magenta would pass for a broken shader.
const NAN_COLOR: [u8; 4] = [0, 255, 255, 255];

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
    /// Of each component's finite values; empty if there are none.
    pub min: Numbers,
    pub max: Numbers,
}

pub struct FalseColor {
    /// Where the variable has no value, the ordinary picture shows.
    pub picture: Picture,
    pub range: ValueRange,
    pub diagnostics: Vec<Diagnostic>,
}

impl Debugger<'_> {
    pub fn false_color(&mut self, scene: &Scene, shown: &Shown, remap: Remap) -> Result<FalseColor, Error> {
        let capture = Capture::marked(self.renderer, scene)?;
        let (marks, diagnostics) = (marks_on_screen(&capture), capture.diagnostics());
        // With its line, a variable of the library can be asked for in any scene.
        let only_users =
            marks.iter().any(|mark| is_users(mark) && (shown.line.is_none() || shown.channels(mark) != [None; 3]));
        let choose = |mark: &Mark| if only_users && !is_users(mark) { [None; 3] } else { shown.channels(mark) };
        let last_channel = marks.iter().filter_map(|mark| choose(mark).iter().rposition(Option::is_some)).max();
        if last_channel.is_none() && !diagnostics.iter().any(Diagnostic::is_error) {
            if let Some((scene, shown)) = graph_node(scene, shown)? {
                return self.false_color(&scene, &shown, remap);
            }
            return Err(too_early(&capture, shown).unwrap_or_else(|| unknown_variable(shown, &variables(&capture))));
        }
        let width = last_channel.map_or(0, |last| last + 1);
        let (frame, targets) = overlay::extend(&capture, &choose, width)?;
        self.renderer.execute(&frame)?;
        let ordinary = capture.read(self.renderer, capture.plan.output)?;
        let mut values = vec![None; ordinary.size().iter().map(|&extent| extent as usize).product()];
        for (channel, &target) in targets.iter().enumerate() {
            for (value, pixel) in values.iter_mut().zip(capture.read(self.renderer, target)?.to_rgba8()) {
                exposed_value(pixel).into_iter().for_each(|exposed| value.get_or_insert([0.0; 3])[channel] = exposed);
            }
        }
        let (picture, range) = paint(&ordinary, &values, width, remap);
        Ok(FalseColor { picture, range, diagnostics })
    }

    /// The names that [`Self::false_color`] can show.
    pub fn variables(&mut self, scene: &Scene) -> Result<BTreeSet<String>, Error> {
        Ok(variables(&Capture::marked(self.renderer, scene)?))
    }
}

/// A node of a Shader Graph has no variable if nothing uses it, and may be named by its title or its ID.
fn graph_node(scene: &Scene, shown: &Shown) -> Result<Option<(Scene, Shown)>, Error> {
    let node = split_swizzle(&shown.name).map_or(&*shown.name, |(base, _)| base);
    let Some((scene, variables)) = with_graph_node(scene, node) else { return Ok(None) };
    match &Vec::from_iter(variables)[..] {
        [] => Ok(None),
        [variable] => Ok(Some((scene, Shown { name: shown.name.replacen(node, variable, 1), line: None }))),
        several => Err(Error::usage(format!("`{node}` may be any of {}; name one", several.join(", ")))),
    }
}

/// The library's count only where nothing of the user's is drawn: an ordinary floor has a `diffuse` too.
fn variables(capture: &Capture) -> BTreeSet<String> {
    let (users, others): (Vec<_>, Vec<_>) = marks_on_screen(capture).into_iter().partition(|mark| is_users(mark));
    if users.is_empty() { others } else { users }.into_iter().map(|mark| mark.name.clone()).collect()
}

fn programs_on_screen(capture: &Capture) -> impl Iterator<Item = &Program> {
    let draws = capture.plan.explained_draws().filter(|(_, info)| is_on_screen(info));
    let programs: FxHashMap<_, _> = draws.map(|(draw, _)| (Arc::as_ptr(&draw.program), &*draw.program)).collect();
    programs.into_values()
}

fn marks_on_screen(capture: &Capture) -> Vec<&Mark> {
    programs_on_screen(capture).flat_map(Program::exposable).flat_map(marks).collect()
}

/// For a variable that only a stage ahead of tessellation or of a geometry stage has.
fn too_early(capture: &Capture, shown: &Shown) -> Option<Error> {
    let stages = programs_on_screen(capture).flat_map(Program::stages);
    let has_it =
        |stage: &&Stage| marks(stage).into_iter().any(|mark| is_users(mark) && shown.channels(mark) != [None; 3]);
    let stage = stages.filter(has_it).map(|stage| stage.kind).max()?;
    Some(Error::usage(format!(
        "`{}` is assigned in the {} stage, whose vertices a later stage replaces, so no pixel has its value; \
         `litlab debug` shows it",
        shown.name,
        stage.name()
    )))
}

fn is_users(mark: &Mark) -> bool {
    mark.location.file.origin() == Origin::User
}

fn unknown_variable(shown: &Shown, known: &BTreeSet<String>) -> Error {
    let place = shown.line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let hint = match litlab_source::nearest(&shown.name, known.iter().map(String::as_str)) {
        Some(near) if !known.contains(&shown.name) => format!("did you mean `{near}`?"),
        _ => "`litlab debug` lists the assignments at a pixel".into(),
    };
    Error::usage(format!("no pass that is drawn assigns `{}`{place}; {hint}", shown.name))
}

impl Shown {
    /// Either the name that is asked for or the one that was assigned may end in a swizzle.
    fn channels(&self, mark: &Mark) -> Channels {
        let whole = |name| (name, (0..mark.values.len()).collect::<Vec<_>>());
        let ((wanted, picked), (assigned, written)) = if mark.name == self.name {
            (whole(""), whole(""))
        } else {
            (
                split_swizzle(&self.name).unwrap_or((&self.name, vec![0, 1, 2])),
                split_swizzle(&mark.name).unwrap_or_else(|| whole(&mark.name)),
            )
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

fn paint(ordinary: &Picture, values: &[Option<[f32; 3]>], width: usize, remap: Remap) -> (Picture, ValueRange) {
    let assigned = || values.iter().flatten().map(|value| &value[..width]);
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
    let mut rest = values.iter();
    let color = |ordinary: [u8; 4]| match rest.next().unwrap_or(&None) {
        None => ordinary,
        Some(value) if has_nan(value) => NAN_COLOR,
        Some([grey, ..]) if width == 1 => [level(*grey), level(*grey), level(*grey), 255],
        Some([r, g, b]) => [level(*r), level(*g), if width > 2 { level(*b) } else { 0 }, 255],
    };
    let range = ValueRange {
        pixels: assigned().count() as u64,
        nan_pixels: assigned().filter(|value| has_nan(value)).count() as u64,
        min: Numbers::floats(&min),
        max: Numbers::floats(&max),
    };
    (ordinary.recolored(color), range)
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
