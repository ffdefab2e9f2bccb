//! The viewer's engine: the GPU, with the CPU engine to draw whatever that cannot.

use litlab_frame::{Engine, EngineError, Frame, NanOutputs, Readback, TargetId};
use litlab_source::Code;

use crate::render::start_engine;
use crate::{Diagnostic, EngineKind, EngineOptions, Error, Renderer};

impl Renderer {
    /// With `prefer_hardware`, graphics hardware, if there is any, takes the place of the engine in `options`.
    #[doc(hidden)]
    pub fn with_fallback(options: EngineOptions, prefer_hardware: bool) -> Result<Self, Error> {
        let [on_gpu, on_cpu] = [EngineKind::Gpu, EngineKind::Cpu].map(|engine| EngineOptions { engine, ..options });
        let gpu = match options.engine {
            EngineKind::Gpu => Some(Self::new(on_gpu)?),
            _ if prefer_hardware => Self::new(on_gpu).ok().filter(Self::is_accelerated),
            _ => None,
        };
        gpu.map_or_else(|| Self::new(on_cpu), |gpu| gpu.backed_by_cpu(on_cpu))
    }

    fn backed_by_cpu(mut self, options: EngineOptions) -> Result<Self, Error> {
        self.engine = Box::new(Fallback { gpu: self.engine, cpu: start_engine(options)?.0, refusal: None });
        Ok(self)
    }
}

/// It claims every sample count, since one of the two engines has it.
struct Fallback {
    gpu: Box<dyn Engine>,
    cpu: Box<dyn Engine>,
    /// Why the GPU did not draw the last frame. After a limit it is asked again, but not after it has failed.
    refusal: Option<EngineError>,
}

impl Fallback {
    fn current(&self) -> &dyn Engine {
        if self.refusal.is_some() { &*self.cpu } else { &*self.gpu }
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
        let reason = refusal.trim_end_matches("; try `--engine cpu`");
        Some(Diagnostic::warning(Code::Device, format!("the CPU engine draws instead, because {reason}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::live::{Session, Setup};

    /// It works for so many calls, and is then lost.
    struct Doomed(Box<dyn Engine>, usize);

    impl Doomed {
        fn call(&mut self) -> Result<&mut Box<dyn Engine>, EngineError> {
            let lost = || EngineError::Device("the GPU `Doomed` was lost; try `--engine cpu`".into());
            self.1 = self.1.checked_sub(1).ok_or_else(lost)?;
            Ok(&mut self.0)
        }
    }

    impl Engine for Doomed {
        fn device(&self) -> String {
            "Doomed".into()
        }

        fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
            self.call()?.execute(frame)
        }

        fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
            self.call()?.read(target)
        }
    }

    #[test]
    fn a_device_that_is_lost_while_drawing_or_reading_costs_no_picture() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        std::fs::write(&path, "size = [4, 4]\ncamera.background = [0, 1, 0]").unwrap();
        for calls in 0..4 {
            let mut renderer = Renderer::new(EngineOptions::default()).unwrap();
            renderer.engine = Box::new(Doomed(renderer.engine, calls));
            let mut renderer = renderer.backed_by_cpu(EngineOptions::default()).unwrap();
            let mut session = Session::open(&path, Default::default()).unwrap();
            for frame in 1..=3 {
                session.reload();
                let shot = session.draw(&mut renderer, &Setup::default()).unwrap().unwrap();
                assert_eq!(shot.picture.pixel(0, 0).unwrap()[..3], [0.0, 1.0, 0.0]);
                let is_lost = 2 * frame > calls;
                let said = "the CPU engine draws instead, because the GPU `Doomed` was lost";
                assert_eq!(shot.diagnostics.iter().any(|found| found.message == said), is_lost);
                assert_eq!((renderer.device() != "Doomed", session.rejection()), (is_lost, &[][..]));
            }
        }
    }
}
