//! A session's engine: the GPU, with the CPU engine to draw whatever that cannot.

use litlab::tools::wrap_engine;
use litlab::{Code, Diagnostic, EngineKind, EngineOptions, Error, Host, Renderer};
use litlab_frame::{Engine, EngineError, Frame, NanOutputs, Readback, TargetId};

/// What draws a session.
#[derive(Clone, Copy, Debug, Default)]
pub struct EngineChoice {
    pub options: EngineOptions,
    /// Whether graphics hardware, if there is any, takes the place of the engine in `options`.
    pub prefer_hardware: bool,
}

impl EngineChoice {
    /// A GPU engine is [`backed_by_cpu`].
    pub fn start(self, host: &Host) -> Result<Renderer, Error> {
        let start = |engine| {
            let mut options = self.options;
            options.engine = engine;
            host.renderer(options)
        };
        let gpu = match self.options.engine {
            EngineKind::Gpu => Some(start(EngineKind::Gpu)?),
            _ if self.prefer_hardware => start(EngineKind::Gpu).ok().filter(Renderer::is_accelerated),
            _ => None,
        };
        let cpu = start(EngineKind::Cpu)?;
        Ok(match gpu {
            Some(gpu) => backed_by_cpu(gpu, cpu),
            None => cpu,
        })
    }
}

/// `cpu` draws the frames that `gpu` refuses, and all frames after `gpu` has failed.
pub fn backed_by_cpu(gpu: Renderer, cpu: Renderer) -> Renderer {
    wrap_engine(gpu, |gpu| Box::new(Fallback { gpu, cpu, refusal: None }))
}

/// It claims every sample count, since one of the two engines has it.
struct Fallback {
    gpu: Box<dyn Engine>,
    cpu: Renderer,
    /// Why the GPU did not draw the last frame. After a limit it is asked again, but not after it has failed.
    refusal: Option<EngineError>,
}

impl Fallback {
    fn current(&self) -> &dyn Engine {
        if self.refusal.is_some() { &self.cpu } else { &*self.gpu }
    }
}

impl Engine for Fallback {
    fn device(&self) -> String {
        self.current().device()
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
        if !matches!(self.refusal, Some(EngineError::Device(_))) {
            self.refusal = None;
            match self.gpu.execute(frame) {
                Err(refusal @ (EngineError::Limit(_) | EngineError::Device(_))) => self.refusal = Some(refusal),
                outcome => return outcome,
            }
        }
        self.cpu.execute(frame)
    }

    /// If the GPU fails here, the frame has to be drawn again.
    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
        if self.refusal.is_some() {
            return self.cpu.read(target);
        }
        self.gpu.read(target).map_err(|error| self.refusal.insert(EngineError::Device(error.to_string())).clone())
    }

    fn nan_outputs(&self) -> Option<NanOutputs> {
        self.current().nan_outputs()
    }

    fn warning(&self) -> Option<Diagnostic> {
        let refusal = self.refusal.as_ref()?.to_string();
        let reason = refusal.trim_end_matches(EngineError::TRY_CPU);
        Some(Diagnostic::warning(Code::Device, format!("the CPU engine draws instead, because {reason}")))
    }
}
