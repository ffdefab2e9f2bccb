//! From a scene to a picture.

use std::time::{Duration, Instant};

use litlab_cpu::{CpuEngine, DrawCount, MAX_THREADS};
use litlab_frame::{Engine, EngineError, Frame, NanOutputs, Readback, TargetId};
use litlab_render::{Options, Plan, Planner};
use litlab_source::{Code, Diagnostic};

use crate::tools::Capture;
use crate::{EngineKind, EngineOptions, Error, Host, Picture, Scene, Workers};

/// An engine and its caches. Keep one for as long as there is something to draw.
pub struct Renderer {
    engine: Box<dyn Engine>,
    options: EngineOptions,
    accelerated: bool,
    planner: Planner,
    workers: Workers,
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

impl Host {
    /// As [`Renderer::new`], on these threads.
    pub fn renderer(&self, options: EngineOptions) -> Result<Renderer, Error> {
        let (engine, accelerated) = start_engine(options)?;
        Ok(Renderer { engine, options, accelerated, planner: Planner::default(), workers: self.workers.clone() })
    }
}

impl Renderer {
    /// Starts an engine, with threads of its own.
    pub fn new(options: EngineOptions) -> Result<Self, Error> {
        if options.engine == EngineKind::Cpu && options.threads.is_some_and(|count| !(1..=MAX_THREADS).contains(&count))
        {
            return Err(EngineError::Limit(format!("threads must number from 1 to {MAX_THREADS} (MAX_THREADS)")).into());
        }
        Host::on_disk(Workers::start(options.threads)?).renderer(options)
    }

    /// The threads that it compiles and draws on.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Whether graphics hardware draws, and neither the CPU engine nor a driver that runs on the processor.
    pub fn is_accelerated(&self) -> bool {
        self.accelerated
    }

    /// The processor or adapter that draws.
    pub fn device(&self) -> String {
        let Self { engine, workers, .. } = self;
        workers.run(|| engine.device())
    }

    /// Draws a scene as Unity's Game view would.
    pub fn render(&mut self, scene: &Scene) -> Result<Rendering, Error> {
        // One job, since each costs as much as a small frame in waking threads.
        self.workers.clone().run(|| Capture::new(self, scene)?.render(self))
    }

    /// Draws a first frame and then `frames` more, at least one. The clock is read on the worker that draws them.
    pub fn bench(&mut self, scene: &Scene, frames: usize) -> Result<Timing, Error> {
        self.workers.clone().run(|| self.time_frames(scene, frames))
    }

    fn time_frames(&mut self, scene: &Scene, frames: usize) -> Result<Timing, Error> {
        let mut timed = || {
            let start = Instant::now();
            let plan = self.plan(scene, Options::default())?;
            self.execute(&plan.frame)?;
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

    pub(crate) fn plan(&mut self, scene: &Scene, options: Options) -> Result<Plan, Error> {
        let Self { engine, planner, workers, .. } = self;
        let options = Options { pipeline: scene.project.pipeline, ..options };
        let mut plan = workers.run(|| planner.plan(&scene.data, &*scene.project, &mut **engine, &options))?;
        fit_samples(&mut plan, scene.data.msaa, engine.sample_counts());
        Ok(plan)
    }

    /// What each draw of a scene's plan shades on the CPU engine, whichever engine this one has.
    pub(crate) fn count(&self, scene: &Scene, plan: &Plan) -> Result<Vec<DrawCount>, Error> {
        let mut engine = CpuEngine::new(litlab_cpu::Options { simd: self.options.simd })?;
        let count = || {
            if self.options.engine == EngineKind::Cpu {
                return engine.count(&plan.frame);
            }
            // A GPU's plan has the same draws, but that GPU's numbers of samples, and a sky that it has baked.
            let options = Options { pipeline: scene.project.pipeline, ..Options::default() };
            let plan = Planner::default().plan(&scene.data, &*scene.project, &mut engine, &options)?;
            engine.count(&plan.frame)
        };
        Ok(self.workers.run(count)?)
    }
}

/// Its engine, on its threads.
impl Engine for Renderer {
    fn device(&self) -> String {
        self.device()
    }

    fn sample_counts(&self) -> &[u8] {
        self.engine.sample_counts()
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
        self.workers.run(|| self.engine.execute(frame))
    }

    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
        self.workers.run(|| self.engine.read(target))
    }

    fn nan_outputs(&self) -> Option<NanOutputs> {
        self.engine.nan_outputs()
    }

    fn warning(&self) -> Option<Diagnostic> {
        self.engine.warning()
    }
}

/// Puts something between a renderer and its engine.
pub fn wrap_engine(renderer: Renderer, wrap: impl FnOnce(Box<dyn Engine>) -> Box<dyn Engine>) -> Renderer {
    Renderer { engine: wrap(renderer.engine), ..renderer }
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
fn start_engine(options: EngineOptions) -> Result<(Box<dyn Engine>, bool), EngineError> {
    let cpu = CpuEngine::new(litlab_cpu::Options { simd: options.simd })?;
    match options.engine {
        EngineKind::Cpu => Ok((Box::new(cpu), false)),
        #[cfg(feature = "gpu")]
        EngineKind::Gpu => {
            let painter = litlab_gpu::GpuEngine::new()?;
            let hardware = painter.is_hardware();
            Ok((Box::new(crate::expanding::Expanding { generator: cpu, painter }), hardware))
        }
        #[cfg(not(feature = "gpu"))]
        EngineKind::Gpu => Err(EngineError::Device("this build has no GPU engine; use `--engine cpu`".into())),
    }
}
