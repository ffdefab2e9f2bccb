//! From a scene to a picture.

use std::time::{Duration, Instant};

use litlab_cpu::CpuEngine;
use litlab_frame::{Engine, EngineError};
use litlab_render::{Plan, Planner};
use litlab_source::{Code, Diagnostic};

use crate::debug::Capture;
use crate::{EngineKind, EngineOptions, Error, Picture, Scene, Workers};

/// An engine and its caches. Keep one for as long as there is something to draw.
pub struct Renderer {
    pub(crate) engine: Box<dyn Engine>,
    tracer: Option<CpuEngine>,
    accelerated: bool,
    planner: Planner,
    pub(crate) workers: Workers,
}

/// A picture, and what was found on the way to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rendering {
    /// Passes that have errors are magenta in it, as in Unity.
    pub picture: Picture,
    /// From loading the scene, compiling its shaders and drawing it.
    pub diagnostics: Vec<Diagnostic>,
}

impl Rendering {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// How long frames take, from the loaded scene to finished pixels, without reading them back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// It includes compiling the shaders.
    pub first_frame: Duration,
    /// Of the frames after the first.
    pub median: Duration,
    /// As in a [`Rendering`].
    pub diagnostics: Vec<Diagnostic>,
}

impl Renderer {
    /// Starts an engine.
    pub fn new(options: EngineOptions) -> Result<Self, Error> {
        let (engine, accelerated) = start_engine(options)?;
        let workers = Workers::start(options.threads)?;
        Ok(Self { engine, tracer: None, accelerated, planner: Planner::default(), workers })
    }

    /// Whether graphics hardware draws, and neither the CPU engine nor a driver that runs on the processor.
    pub fn is_accelerated(&self) -> bool {
        self.accelerated
    }

    /// The processor or adapter that draws.
    pub fn device(&self) -> String {
        self.engine.device()
    }

    /// Draws a scene as Unity's Game view would.
    pub fn render(&mut self, scene: &Scene) -> Result<Rendering, Error> {
        let capture = self.capture(scene)?;
        self.rendering(&capture)
    }

    pub(crate) fn rendering(&mut self, capture: &Capture) -> Result<Rendering, Error> {
        Ok(Rendering { picture: self.picture(capture)?, diagnostics: capture.diagnostics() })
    }

    /// Draws a first frame and then `frames` more, at least one.
    pub fn bench(&mut self, scene: &Scene, frames: usize) -> Result<Timing, Error> {
        let mut timed = || {
            let start = Instant::now();
            let plan = self.plan(scene, false)?;
            self.engine.execute(&plan.frame)?;
            Ok::<_, Error>((start.elapsed(), plan.diagnostics))
        };
        let (first_frame, found) = timed()?;
        let mut times = (0..frames.max(1)).map(|_| timed().map(|(time, _)| time)).collect::<Result<Vec<_>, _>>()?;
        times.sort_unstable();
        Ok(Timing {
            first_frame,
            median: times[times.len() / 2],
            diagnostics: [scene.diagnostics.clone(), found].concat(),
        })
    }

    pub(crate) fn plan(&mut self, scene: &Scene, marks: bool) -> Result<Plan, Error> {
        let Self { engine, planner, workers, .. } = self;
        let options = litlab_render::Options { marks };
        let mut plan = workers.run(|| planner.plan(&scene.data, &*scene.project, &mut **engine, &options))?;
        fit_samples(&mut plan, scene.data.msaa, engine.sample_counts());
        Ok(plan)
    }

    /// A CPU engine, whichever engine draws.
    pub(crate) fn tracer(&mut self) -> Result<&mut CpuEngine, Error> {
        let options =
            litlab_cpu::Options { threads: Some(self.workers.run(rayon::current_num_threads)), ..Default::default() };
        let tracer = self.tracer.take().map_or_else(|| CpuEngine::new(options), Ok)?;
        Ok(self.tracer.insert(tracer))
    }
}

/// As in Unity, a count that the device lacks gives way to the next higher one, or else to the highest.
fn fit_samples(plan: &mut Plan, wanted: u8, counts: &[u8]) {
    let nearest = counts.iter().find(|&&count| count >= wanted).or(counts.last());
    let Some(&used) = nearest.filter(|&&count| count != wanted) else { return };
    plan.frame.targets.iter_mut().filter(|target| target.samples > 1).for_each(|target| target.samples = used);
    let message = format!("the GPU has no {wanted}x MSAA, so {used}x is used");
    let help = format!("edges differ a little; `--engine cpu` has {wanted}x, and `--msaa {used}` silences this");
    plan.diagnostics.push(Diagnostic::warning(Code::Device, message).with_help(help));
}

/// Also says whether it runs on graphics hardware.
pub(crate) fn start_engine(options: EngineOptions) -> Result<(Box<dyn Engine>, bool), EngineError> {
    match options.engine {
        EngineKind::Cpu => {
            let engine = CpuEngine::new(litlab_cpu::Options { threads: options.threads, simd: options.simd })?;
            Ok((Box::new(engine), false))
        }
        #[cfg(feature = "gpu")]
        EngineKind::Gpu => {
            let engine = litlab_gpu::GpuEngine::new()?;
            let hardware = engine.is_hardware();
            Ok((Box::new(engine), hardware))
        }
        #[cfg(not(feature = "gpu"))]
        EngineKind::Gpu => Err(EngineError::Device("this build has no GPU engine; use `--engine cpu`".into())),
    }
}
