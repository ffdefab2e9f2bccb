//! What it takes to draw a [`Frame`].

use litlab_source::{Diagnostic, Location};

use crate::{Frame, TargetId};

/// An engine may use the rayon pool that it is called in, so it can be handed to that pool's threads.
pub trait Engine: Send + Sync {
    /// The processor or adapter, for people.
    fn device(&self) -> String;

    /// The numbers of samples that its targets can have, in ascending order.
    fn sample_counts(&self) -> &[u8] {
        &[1, 2, 4, 8]
    }

    /// Runs every command and waits for the pixels.
    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError>;

    /// Reads back a target of the last frame that has one sample.
    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError>;

    /// Where the last frame wrote NaN colour, if it did and this engine keeps count.
    fn nan_outputs(&self) -> Option<NanOutputs> {
        None
    }

    /// What the user should know about how the last frame was drawn.
    fn warning(&self) -> Option<Diagnostic> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NanOutputs {
    /// The first draw that wrote one, and its first such pixel, counted from row 0.
    pub draw: usize,
    pub pixel: [u32; 2],
    /// Fragments, in all draws.
    pub count: u64,
}

/// A target's contents from row 0 on. A cube's faces follow one another, so its height is six times its width.
#[derive(Clone, Debug, PartialEq)]
pub struct Readback {
    pub size: [u32; 2],
    pub pixels: Pixels,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Pixels {
    /// The stored bytes, so encoded for an sRGB target.
    Bytes(Vec<[u8; 4]>),
    /// Half floats, or (depth, 0, 0, 1).
    Floats(Vec<[f32; 4]>),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    /// `draw` is the first draw in which it happened.
    #[error(
        "a loop ran past the limit of {} iterations for one vertex or pixel (a very long body counts as several)",
        litlab_ir::LOOP_BUDGET
    )]
    LoopBudget { draw: usize, location: Option<Location> },
    /// The frame needs more than this device allows.
    #[error("{0}")]
    Limit(String),
    /// There is no device, or it failed.
    #[error("{0}")]
    Device(String),
}

impl EngineError {
    /// The end of a GPU's refusal, for a shell to take off if it turns to the CPU engine by itself.
    pub const TRY_CPU: &str = "; try `--engine cpu`";
}
