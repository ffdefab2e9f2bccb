//! Draws one component of a variable beside the ordinary picture.
//!
//! The frame runs as usual. After each of the camera's passes, the same draws go to a target of their own, with
//! programs that write the component's bits.

use std::sync::Arc;

use litlab_frame::{
    Attachment, Bindings, Blend, BlendEquation, BlendFactor, BlendOp, Command, Draw, Frame, Pass, Target, TargetFormat,
    TargetId,
};
use litlab_ir::{Mark, Program, Stage, Statement};
use litlab_render::{DrawInfo, Purpose};
use rustc_hash::{FxHashMap, FxHashSet};

use litlab::Error;
use litlab::tools::Capture;

/// For each of red, green and blue, the place in a mark's values that goes there, if any does.
pub(crate) type Channels = [Option<usize>; 3];

/// Post-processing is left out, since its variables would cover those of the objects.
pub(crate) fn is_on_screen(info: &DrawInfo) -> bool {
    use Purpose::{Effect, Error, FullScreen, Object, Skybox};
    matches!(info.purpose, Object | Error | Skybox | Effect(_) | FullScreen)
}

pub(crate) fn marks(stage: &Stage) -> Vec<&Mark> {
    let mut found = Vec::new();
    stage.walk(&mut |statement| {
        if let Statement::Mark(mark) = statement {
            found.push(&**mark);
        }
    });
    found
}

/// The frame with the further draws, and the target of each of the first `width` channels.
pub(crate) fn extend(
    capture: &Capture,
    choose: &dyn Fn(&Mark) -> Channels,
    width: usize,
) -> Result<(Frame, Vec<TargetId>), Error> {
    let mut frame = capture.plan.frame.clone();
    let mut overlays: Vec<_> = (0..width).map(|channel| Overlay::new(&mut frame, capture, choose, channel)).collect();
    let clears = overlays.iter().map(|overlay| overlay.pass(Some(0.0), Vec::new())).collect();
    let mut infos = capture.plan.draws.iter();
    for command in std::mem::replace(&mut frame.commands, clears) {
        let originals = if let Command::Pass(pass) = &command { &pass.draws[..] } else { &[] };
        let counts = |info: &DrawInfo| is_on_screen(info) || info.purpose == Purpose::DepthPriming;
        let on_screen: Vec<_> = originals.iter().zip(&mut infos).filter(|(_, info)| counts(info)).collect();
        if on_screen.is_empty() {
            frame.commands.push(command);
            continue;
        }
        let mut passes = Vec::new();
        for overlay in &mut overlays {
            let draws = on_screen.iter().map(|(draw, info)| overlay.draw(&mut frame, draw, info));
            let draws = draws.collect::<Result<_, _>>()?;
            passes.push(overlay.pass(None, draws));
        }
        frame.commands.push(command);
        frame.commands.extend(passes);
    }
    Ok((frame, overlays.iter().map(|overlay| overlay.color).collect()))
}

struct Overlay<'a> {
    choose: &'a dyn Fn(&Mark) -> Channels,
    channel: usize,
    color: TargetId,
    depth: TargetId,
    /// For each original, the program that writes the variable, if it has it.
    programs: FxHashMap<*const Program, Option<Arc<Program>>>,
    /// The parts of objects whose first pass with the variable has been seen.
    done: FxHashSet<(Option<u32>, u32)>,
}

impl<'a> Overlay<'a> {
    fn new(frame: &mut Frame, capture: &Capture, choose: &'a dyn Fn(&Mark) -> Channels, channel: usize) -> Self {
        let [color, depth] = [TargetFormat::Rgba8, TargetFormat::DepthStencil].map(|format| {
            let size = capture.scene.size();
            frame.add_target(Target { name: "false colour".into(), size, format, samples: 1, cube: false })
        });
        Self { choose, channel, color, depth, programs: FxHashMap::default(), done: FxHashSet::default() }
    }

    fn pass(&self, clear: Option<f32>, draws: Vec<Draw>) -> Command {
        Command::Pass(Pass {
            color: Some(Attachment { target: self.color, face: 0, clear: clear.map(|value| [value; 4]) }),
            depth: Some(Attachment { target: self.depth, face: 0, clear }),
            draws,
        })
    }

    fn draw(&mut self, frame: &mut Frame, original: &Draw, info: &DrawInfo) -> Result<Draw, Error> {
        let mut draw = original.clone();
        let part = (if info.purpose == Purpose::Object { info.object } else { None }, original.indices.start);
        let is_later_pass = part.0.is_some() && self.done.contains(&part);
        let erase = BlendEquation { source: BlendFactor::Zero, destination: BlendFactor::Zero, op: BlendOp::Add };
        (draw.state.blend, draw.state.color_mask) = match self.program(&original.program)? {
            Some(program) if !is_later_pass && is_on_screen(info) => {
                self.done.insert(part);
                let bindings = std::iter::once(&mut draw.vertex).chain(&mut draw.further).chain([&mut draw.fragment]);
                for ((bindings, (from, given)), to) in bindings.zip(original.stages()).zip(program.stages()) {
                    *bindings = rebind(frame, given, from, to);
                }
                (draw.program, draw.state.alpha_to_coverage) = (program, false);
                (None, [true; 4])
            }
            // A solid surface without the variable hides the values behind it.
            _ => {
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
        let has_it = |stage: &&Stage| marks(stage).into_iter().any(|mark| (self.choose)(mark) != [None; 3]);
        let stage = original.exposable().find(has_it);
        let program = stage.map(|stage| original.exposing(stage.kind, &|mark| (self.choose)(mark)[self.channel]));
        let program = program.transpose().map_err(|invalid| Error::usage(invalid.to_string()))?.map(Arc::new);
        self.programs.insert(Arc::as_ptr(original), program.clone());
        Ok(program)
    }
}

/// Lays out what `from` is given for `to`, which reads a part of that, in the same order.
fn rebind(frame: &mut Frame, given: &Bindings, from: &Stage, to: &Stage) -> Bindings {
    let (first_word, first_texture) = (frame.uniforms.len() as u32, frame.textures.len() as u32);
    let mut uniforms = from.uniforms.iter();
    for uniform in &to.uniforms {
        if let Some(old) = uniforms.find(|old| (&old.name, old.words()) == (&uniform.name, uniform.words())) {
            let start = (given.uniforms.start + old.offset) as usize;
            frame.uniforms.extend_from_within(start..start + old.words() as usize);
        }
    }
    let mut slots = from.textures.iter().zip(given.textures.clone());
    for slot in &to.textures {
        if let Some((_, at)) = slots.find(|(old, _)| *old == slot) {
            frame.textures.push(frame.textures[at as usize].clone());
        }
    }
    Bindings { uniforms: first_word..frame.uniforms.len() as u32, textures: first_texture..frame.textures.len() as u32 }
}
