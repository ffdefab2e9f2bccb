//! Pictures from the middle of a frame, made by running an edited copy of it.

use litlab_frame::{
    Attachment, Blend, BlendFactor, BlendOp, Command, Engine, Frame, Pass, Pixels, Target, TargetFormat, TargetId,
};

use crate::Debugger;
use litlab::tools::{Capture, picture_of_target};
use litlab::{Error, Picture};
use litlab_scene::ColorSpace;

/// In a picture of depth, the grey of the farthest surface; the nearest is white, and empty space black.
const FARTHEST_GREY: f32 = 0.15;

impl Debugger<'_> {
    /// The target of a draw, counted from 1, as that draw left it.
    pub fn picture_after(&mut self, capture: &Capture, number: usize) -> Result<Picture, Error> {
        let (frame, last) = split_at(&capture.plan.frame, number)?;
        self.finish_with(capture, frame, last)
    }

    /// What one draw put into its target, on black. What was drawn before still hides it.
    pub fn picture_of_draw(&mut self, capture: &Capture, number: usize) -> Result<Picture, Error> {
        let (mut frame, mut last) = split_at(&capture.plan.frame, number)?;
        let mut alone = Pass { draws: last.draws.pop().into_iter().collect(), ..last };
        match (last.color, &mut alone.depth) {
            (Some(color), depth) => {
                let target = frame.add_target(frame.target(color.target).clone());
                alone.color = Some(Attachment { target, clear: Some([0.0; 4]), ..color });
                depth.iter_mut().for_each(|depth| depth.clear = None);
            }
            (None, depth) => depth.iter_mut().for_each(|depth| depth.clear = Some(0.0)),
        }
        // On black, any other blend would hide the draw.
        let adds = |Blend { color, .. }: &Blend| {
            color.op == BlendOp::Add && matches!(color.source, BlendFactor::One | BlendFactor::SrcAlpha)
        };
        alone.draws.iter_mut().for_each(|draw| draw.state.blend = draw.state.blend.filter(adds));
        frame.commands.push(Command::Pass(last));
        self.finish_with(capture, frame, alone)
    }

    /// A target at the end of the frame, by its number from 1, or by a part of its name.
    pub fn picture_of_target(&mut self, capture: &Capture, wanted: &str) -> Result<Picture, Error> {
        let frame = &capture.plan.frame;
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        let names: Vec<String> = frame.targets.iter().map(|target| plain(&target.name)).collect();
        let by_number =
            wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1)).filter(|&index| index < names.len());
        let exact = || names.iter().position(|name| *name == plain(wanted));
        let Some(index) =
            by_number.or_else(exact).or_else(|| names.iter().position(|name| name.contains(&plain(wanted))))
        else {
            let known: Vec<&str> = frame.targets.iter().map(|target| target.name.as_str()).collect();
            return Err(Error::usage(format!("the frame has no target `{wanted}`; it has: {}", known.join(", "))));
        };
        self.run_and_read(capture, frame.clone(), TargetId(index as u32))
    }

    fn finish_with(&mut self, capture: &Capture, mut frame: Frame, last: Pass) -> Result<Picture, Error> {
        let target = last.color.map(|color| color.target).or(last.depth.map(|depth| depth.target));
        frame.commands.push(Command::Pass(last));
        self.run_and_read(capture, frame, target.unwrap_or(capture.plan.output))
    }

    fn run_and_read(&mut self, capture: &Capture, mut frame: Frame, mut id: TargetId) -> Result<Picture, Error> {
        let target = frame.target(id).clone();
        let is_depth = matches!(target.format, TargetFormat::Depth | TargetFormat::DepthStencil);
        if target.samples > 1 && is_depth {
            return Err(Error::usage(format!(
                "`{}` has several samples and cannot be shown; use --msaa 1",
                target.name
            )));
        }
        if target.samples > 1 {
            let from = std::mem::replace(&mut id, frame.add_target(Target { samples: 1, ..target }));
            frame.commands.push(Command::Copy { from, to: id });
        }
        self.renderer.execute(&frame)?;
        if !is_depth {
            return capture.read(self.renderer, id);
        }
        let mut depths = self.renderer.read(id)?;
        if let Pixels::Floats(pixels) = &mut depths.pixels {
            stretch_to_grey(pixels);
        }
        Ok(picture_of_target(depths, ColorSpace::Gamma))
    }
}

/// The frame up to the pass that holds a draw, and that pass up to and including the draw.
fn split_at(frame: &Frame, number: usize) -> Result<(Frame, Pass), Error> {
    let mut before = 0;
    for (index, command) in frame.commands.iter().enumerate() {
        let Command::Pass(pass) = command else { continue };
        if (before + 1..=before + pass.draws.len()).contains(&number) {
            let mut earlier = frame.clone();
            earlier.commands.truncate(index);
            let last = Pass { draws: pass.draws[..number - before].to_vec(), ..*pass };
            clear_other_faces(&mut earlier, &last);
            return Ok((earlier, last));
        }
        before += pass.draws.len();
    }
    Err(Error::usage(format!("there is no draw {number}; the frame has {before}, counted from 1")))
}

/// A cube is read whole, also before all its faces have been drawn.
fn clear_other_faces(frame: &mut Frame, last: &Pass) {
    if let Some(depth) = last.depth.filter(|depth| frame.target(depth.target).cube) {
        let clear = |face| Pass { depth: Some(Attachment { face, clear: Some(0.0), ..depth }), ..Pass::default() };
        frame.commands.extend((depth.face + 1..6).map(clear).map(Command::Pass));
    }
}

/// Real depths crowd into a narrow band, in which the eye would see nothing.
fn stretch_to_grey(pixels: &mut [[f32; 4]]) {
    let drawn = pixels.iter().map(|pixel| pixel[0]).filter(|&depth| depth > 0.0);
    let (far, near) = drawn.fold((1.0, 0.0), |(far, near): (f32, f32), depth| (far.min(depth), near.max(depth)));
    for pixel in pixels {
        let nearness = if near > far { (pixel[0] - far) / (near - far) } else { 1.0 };
        let grey = if pixel[0] > 0.0 { FARTHEST_GREY + (1.0 - FARTHEST_GREY) * nearness } else { 0.0 };
        *pixel = [grey, grey, grey, 1.0];
    }
}
