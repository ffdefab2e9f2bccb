//! The engine's front: its options, and the walk through a frame's commands.

use litlab_frame::{
    Command, Draw, Engine, EngineError, Frame, NanOutputs, Pass, Readback, Target, TargetId, TextureSource,
};

use crate::count::{self, DrawCount};
use crate::expansion::Expansion;
use crate::format::Format;
use crate::pass::{Attachments, Wave};
use crate::plan::{Context, Layout, Plan};
use crate::schedule;
use crate::shader::ShaderCache;
use crate::simd::{Level, dispatch};
use crate::stack::Stack;
use crate::surface::{Order, Surface};
use crate::trace::{PixelTrace, Tracer};
use crate::workers::{Worker, Workers, thread_count};

/// The widest instruction set that the engine may use. Every choice draws the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Simd {
    #[default]
    Auto,
    /// An error on a processor without it.
    Avx2,
    /// SSE2, or NEON.
    Baseline,
}

impl Simd {
    fn level(self) -> Option<Level> {
        match self {
            Self::Auto => Some(Level::widest()),
            Self::Avx2 => Level::avx2(),
            Self::Baseline => Some(Level::baseline()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub simd: Simd,
}

/// Keeps translated programs and targets' memory from frame to frame.
///
/// It starts no thread: each call runs on the rayon pool that it is made in, of which one thread is enough.
pub struct CpuEngine {
    workers: Workers,
    memory: Memory,
    nans: Option<NanOutputs>,
}

struct Memory {
    shaders: ShaderCache,
    /// One for each target of the last frame.
    surfaces: Vec<Surface>,
    wave: Wave,
    /// Whether the draws of a bundle may be taken out of their order.
    joins_bundles: bool,
    /// The draws so far of a frame that is being counted.
    counts: Vec<DrawCount>,
}

impl CpuEngine {
    pub fn new(options: Options) -> Result<Self, EngineError> {
        let level = options.simd.level().ok_or_else(|| EngineError::Device("this processor has no AVX2".into()))?;
        let shaders = ShaderCache::new(level, false);
        let memory =
            Memory { shaders, surfaces: Vec::new(), wave: Wave::default(), joins_bundles: false, counts: Vec::new() };
        Ok(Self { workers: Workers::new(level), memory, nans: None })
    }

    /// Executes a frame, and tells what each triangle did at one pixel of a colour or depth target. The pixel is
    /// counted as in the target's [`Readback`].
    pub fn trace(&mut self, frame: &Frame, target: TargetId, pixel: [u32; 2]) -> Result<PixelTrace, EngineError> {
        let mut tracer = Tracer::new(self.workers.level, frame, target, pixel);
        self.run(frame, Some(&mut tracer))?;
        Ok(tracer.finish())
    }

    /// Executes a frame, and tells what each of its draws shaded.
    pub fn count(&mut self, frame: &Frame) -> Result<Vec<DrawCount>, EngineError> {
        let plain = std::mem::replace(&mut self.memory.shaders, ShaderCache::new(self.workers.level, true));
        let result = self.run(frame, None);
        self.memory.shaders = plain;
        let mut counts = std::mem::take(&mut self.memory.counts);
        counts.resize(frame.draws().count(), DrawCount::default());
        self.workers.take_fragments().for_each(|(draw, share)| counts[draw].fragments.add(share));
        result.map(|()| counts)
    }

    /// The same frame with only plain draws, for an engine that can draw no others. Where a stage that is run here reads
    /// a target, the frame is drawn up to there.
    pub fn expand(&mut self, frame: &Frame) -> Result<Frame, EngineError> {
        let reads_target = |draw: &Draw| {
            let mut read =
                draw.stages().take(1 + draw.further.len()).flat_map(|(_, bindings)| frame.textures_of(bindings));
            !draw.is_plain() && read.any(|binding| matches!(binding.source, TextureSource::Target(_)))
        };
        let needs_drawing =
            |command: &Command| matches!(command, Command::Pass(pass) if pass.draws.iter().any(reads_target));
        let drawn = frame.commands.iter().rposition(needs_drawing).unwrap_or(0);
        let draws = frame.draws().map(|(_, draw)| draw).filter(|draw| drawn > 0 || !draw.is_plain());
        self.prepare(draws, if drawn > 0 { &frame.targets } else { &[] })?;
        let (Self { workers, memory, .. }, mut expanded) = (self, Expansion::of(frame));
        for (index, (first_draw, command)) in numbered(frame).enumerate() {
            if let Command::Pass(pass) = command
                && let Some(layout) = Layout::of(frame, pass)
            {
                let context = Context { workers, frame, surfaces: &memory.surfaces, shaders: &memory.shaders, layout };
                expanded.generate(context, index, first_draw, pass)?;
            }
            if index < drawn {
                memory.run_command(workers, frame, first_draw, command, None)?;
            }
        }
        workers.take_nans();
        Ok(expanded.finish())
    }

    fn prepare<'a>(&mut self, draws: impl Iterator<Item = &'a Draw>, targets: &[Target]) -> Result<(), EngineError> {
        self.nans = None;
        self.memory.shaders.prepare(draws)?;
        let mut spares = std::mem::take(&mut self.memory.surfaces);
        self.memory.surfaces =
            targets.iter().map(|target| Surface::new(target, &mut spares)).collect::<Result<_, _>>()?;
        self.workers.fit_pool();
        Ok(())
    }

    fn run(&mut self, frame: &Frame, mut tracer: Option<&mut Tracer>) -> Result<(), EngineError> {
        self.prepare(frame.draws().map(|(_, draw)| draw), &frame.targets)?;
        let Self { workers, memory, nans } = self;
        let result = numbered(frame).try_for_each(|(first_draw, command)| {
            memory.run_command(workers, frame, first_draw, command, tracer.as_deref_mut())
        });
        *nans = workers.take_nans();
        result
    }
}

/// Each command, with the number of draws before it.
fn numbered(frame: &Frame) -> impl Iterator<Item = (usize, &Command)> {
    frame.commands.iter().scan(0, |draws, command| {
        let own = if let Command::Pass(pass) = command { pass.draws.len() } else { 0 };
        Some((std::mem::replace(draws, *draws + own), command))
    })
}

impl Memory {
    fn run_command(
        &mut self,
        workers: &Workers,
        frame: &Frame,
        first_draw: usize,
        command: &Command,
        tracer: Option<&mut Tracer>,
    ) -> Result<(), EngineError> {
        match command {
            Command::Pass(pass) => {
                self.prepare_surfaces(workers, frame, pass);
                let mut attachments = Attachments::take(pass, &mut self.surfaces);
                let result = self.run_pass(workers, frame, (first_draw, pass), &mut attachments, tracer);
                attachments.put_back(&mut self.surfaces);
                result
            }
            Command::Copy { from, to } => {
                self.copy(workers, *from, *to);
                Ok(())
            }
        }
    }

    /// Puts each depth target that a pass draws to or filters heavily into the order that suits it.
    fn prepare_surfaces(&mut self, workers: &Workers, frame: &Frame, pass: &Pass) {
        let filtered = pass.draws.iter().flat_map(|draw| {
            let slots = &self.shaders.get(draw).filtered_shadow_slots;
            slots.iter().filter_map(|&slot| match frame.textures_of(&draw.fragment)[slot].source {
                TextureSource::Target(target) => Some((target, Order::Rows)),
                TextureSource::Texture { .. } => None,
            })
        });
        for (target, order) in filtered.chain(pass.depth.map(|depth| (depth.target, Order::Blocks))) {
            let surface = &mut self.surfaces[target.0 as usize];
            if surface.format() == Format::Depth && std::mem::replace(&mut surface.order, order) != order {
                workers.for_each(surface.tiles(), |mut tile, _| tile.reorder(order));
            }
        }
    }

    fn run_pass(
        &mut self,
        workers: &Workers,
        frame: &Frame,
        (first_draw, pass): (usize, &Pass),
        attachments: &mut Attachments,
        tracer: Option<&mut Tracer>,
    ) -> Result<(), EngineError> {
        let Some(layout) = Layout::of(frame, pass) else { return Ok(()) };
        let context = Context { workers, frame, surfaces: &self.surfaces, shaders: &self.shaders, layout };
        let draws = (first_draw..).zip(&pass.draws);
        if let Some(tracer) = tracer {
            tracer.follow(&context, pass, draws.clone(), attachments)?;
        }
        let mut clears = Some(pass);
        schedule::in_rounds(context, draws.clone(), |round| {
            let plans: Vec<_> = round.iter().map(|(number, draw)| Plan::new(&context, *number, draw)).collect();
            self.wave.run(&context, clears.take(), &Stack::all(&plans, self.joins_bundles), attachments)
        })?;
        let mut worker = None;
        for (number, draw) in draws.filter(|_| self.shaders.is_counted()) {
            self.counts.resize(number, DrawCount::default());
            self.counts.push(count::before_fragments(
                &context,
                number,
                draw,
                worker.get_or_insert_with(Worker::default),
            )?);
        }
        Ok(())
    }

    fn copy(&mut self, workers: &Workers, from: TargetId, to: TargetId) {
        let Ok([from, to]) = self.surfaces.get_disjoint_mut([from.0 as usize, to.0 as usize]) else { return };
        let format = to.format();
        workers.for_each(to.tiles().zip(from.tiles()), |(mut to, mut from), _| {
            dispatch!(workers.level, simd => to.resolve(simd, format, &mut from));
        });
    }
}

impl Engine for CpuEngine {
    fn device(&self) -> String {
        let threads = thread_count();
        format!("CPU, {threads} thread{}, {}", if threads == 1 { "" } else { "s" }, self.workers.level.name())
    }

    fn execute(&mut self, frame: &Frame) -> Result<(), EngineError> {
        self.memory.joins_bundles = true;
        let result = self.run(frame, None);
        self.memory.joins_bundles = false;
        // A draw that comes early also shades what the draws that it overtook would hide, and those NaNs must not count.
        if self.nans.is_some() && frame.draws().any(|(_, draw)| draw.bundle.is_some()) {
            return self.run(frame, None);
        }
        result
    }

    fn read(&mut self, target: TargetId) -> Result<Readback, EngineError> {
        let surface = self.memory.surfaces.get(target.0 as usize).filter(|surface| surface.samples == 1);
        let missing = || EngineError::Device(format!("the last frame has no target {} with one sample", target.0));
        surface.map(Surface::read).ok_or_else(missing)
    }

    fn nan_outputs(&self) -> Option<NanOutputs> {
        self.nans
    }
}
