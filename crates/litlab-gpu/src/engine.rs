//! The [`Engine`] itself.

use litlab_frame::{Engine, EngineError, Frame, Readback, TargetId};

use crate::device::Gpu;
use crate::record::Resources;
use crate::targets::sample_counts;

/// Draws on a graphics adapter. No graphics library is loaded until one of these is made.
pub struct GpuEngine {
    /// `None` before the first frame and after one that wgpu refused, which may have left broken objects behind.
    resources: Option<Resources>,
    gpu: Gpu,
    sample_counts: Vec<u8>,
}

impl GpuEngine {
    /// Opens the fastest adapter, or the one that `WGPU_BACKEND`, `WGPU_ADAPTER_NAME` and `WGPU_POWER_PREF` ask for.
    pub fn new() -> Result<Self, EngineError> {
        let gpu = Gpu::open()?;
        Ok(Self { resources: None, sample_counts: sample_counts(&gpu), gpu })
    }

    /// False for a driver that runs on the processor, such as lavapipe or WARP.
    pub fn is_hardware(&self) -> bool {
        self.gpu.is_hardware()
    }
}

impl Engine for GpuEngine {
    fn device(&self) -> String {
        let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = &self.gpu.info;
        format!("{name} ({backend:?}, {})", format!("{driver} {driver_info}").trim())
    }

    fn sample_counts(&self) -> &[u8] {
        &self.sample_counts
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
        let Self { resources: kept, gpu, .. } = self;
        let (resources, runaway) = gpu.guarded(|| {
            let mut resources = kept.take().map_or_else(|| Resources::new(gpu), Ok)?;
            let loops = resources.submit(gpu, frame)?;
            resources.evict();
            gpu.wait()?;
            let runaway = resources.budget.runaway(gpu, &loops)?;
            Ok((resources, runaway))
        })?;
        *kept = Some(resources);
        runaway.map_or(Ok(()), Err)
    }

    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
        let target = self.resources.as_ref().and_then(|resources| resources.targets.find(target));
        let target = target.ok_or_else(|| EngineError::Device("the last frame left no such target".into()))?;
        self.gpu.guarded(|| target.read(&self.gpu))
    }
}

#[cfg(test)]
mod direct3d_tests;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs a GPU adapter; run with --include-ignored"]
    fn a_lost_device_is_an_error() {
        let mut engine = GpuEngine::new().unwrap();
        engine.execute(&Frame::default()).unwrap();
        engine.gpu.device.destroy();
        for _ in 0..2 {
            let error = engine.execute(&Frame::default()).unwrap_err();
            assert!(error.to_string().contains("was lost"), "{error}");
        }
    }
}
