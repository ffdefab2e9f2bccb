//! The CPU engine of litlab: a wide interpreter behind a tile rasteriser.

use litlab_frame::{Engine, EngineError, Frame, Readback, TargetId};

/// The widest instruction set that the engine may use. Every choice draws the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    #[default]
    Auto,
    Avx2,
    Baseline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `None` is one for each processor.
    pub threads: Option<usize>,
    pub simd: Simd,
}

pub struct CpuEngine(());

impl CpuEngine {
    pub fn new(_: Options) -> Result<Self, EngineError> {
        Ok(Self(()))
    }
}

impl Engine for CpuEngine {
    fn device(&self) -> String {
        "CPU".into()
    }

    fn execute(&mut self, _: &Frame) -> Result<(), EngineError> {
        Err(EngineError::Device("the CPU engine cannot draw yet".into()))
    }

    fn read(&mut self, _: TargetId) -> Result<Readback, EngineError> {
        Err(EngineError::Device("the CPU engine cannot draw yet".into()))
    }
}
