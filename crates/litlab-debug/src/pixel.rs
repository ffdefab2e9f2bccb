//! One pixel's history. The frame runs on the CPU engine with its marks kept, so the values are those of the picture.

use std::collections::BTreeMap;
use std::fmt;

use litlab_cpu::{CpuEngine, Fate, Marks, TracedFragment, TracedInvocation};
use litlab_frame::{Engine, TargetId, Topology};
use litlab_ir::StageKind;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::Debugger;
use crate::flipped;
use crate::report::draw_name;
use crate::state_words::StateWords;
use crate::{DrawName, Numbers};
use litlab::tools::{Capture, picture_of_target};
use litlab::{Diagnostic, Error, Location, Scene};

#[derive(Clone, Debug, Serialize)]
pub struct PixelHistory {
    pub x: u32,
    pub y: u32,
    /// The final value, as [`litlab::Picture::pixel`] gives it.
    pub color: Numbers,
    pub draws: Vec<DrawHistory>,
    /// Triangles past the tracer's limit.
    pub triangles_left_out: usize,
    #[serde(skip)]
    pub diagnostics: Vec<Diagnostic>,
}

/// A draw with at least one triangle over the pixel.
#[derive(Clone, Debug, Serialize)]
pub struct DrawHistory {
    #[serde(flatten)]
    pub name: DrawName,
    pub blend: String,
    /// The last triangle that was drawn, or else the one that got furthest.
    #[serde(flatten)]
    pub decisive: Fragment,
    pub other_triangles: Vec<Fragment>,
}

/// One triangle, line or point at the pixel.
#[derive(Clone, Debug, Serialize)]
pub struct Fragment {
    /// The number of the mesh's primitive that it is, or was made of.
    pub triangle: usize,
    /// What was rasterised: `triangles`, `lines` or `points`.
    pub topology: &'static str,
    /// `drawn`, `culled`, `scissored`, `discarded`, `failed-stencil` or `failed-depth`.
    pub fate: &'static str,
    pub front_facing: bool,
    pub covered_samples: u32,
    /// 1 at the near plane and 0 at the far one.
    pub depth: f32,
    pub depth_before: Option<f32>,
    pub stencil_before: Option<u8>,
    /// What the shader handed to the blend, unclamped. Zero if the triangle was not drawn.
    pub output: Numbers,
    /// The target before and after the blend; linear in a Linear project.
    pub before: Numbers,
    pub after: Numbers,
    #[serde(flatten)]
    pub trace: Trace,
    /// The corners of the mesh's primitive.
    pub vertices: Vec<Invocation>,
    /// What hull, domain and geometry stages did to make this of those.
    pub stages: Vec<Invocation>,
    /// The triangle that was rasterised, in clip space.
    #[serde(skip)]
    pub corners: [[f32; 4]; 3],
}

/// One run of a stage before the fragment stage.
#[derive(Clone, Debug, Serialize)]
pub struct Invocation {
    #[serde(serialize_with = "stage_name")]
    pub stage: StageKind,
    /// Of the vertex in the mesh, of the patch, or of the geometry stage's instance.
    pub index: u32,
    /// Where in its patch a domain stage ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Numbers>,
    /// For a vertex that goes on to the rasteriser.
    pub clip_position: Option<Numbers>,
    #[serde(flatten)]
    pub trace: Trace,
}

fn stage_name<S: Serializer>(stage: &StageKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(stage.name())
}

/// A stage's inputs and assignments, in the order in which they ran.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Trace {
    #[serde(rename = "trace")]
    pub assignments: Vec<Assignment>,
    /// Those past the tracer's limit.
    pub assignments_left_out: usize,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub value: Numbers,
    pub location: Location,
    pub function: String,
    pub call_depth: u32,
}

impl Debugger<'_> {
    /// The pixel counts from the top left.
    pub fn pixel(&mut self, scene: &Scene, [x, y]: [u32; 2]) -> Result<PixelHistory, Error> {
        let [width, height] = scene.size();
        if x >= width || y >= height {
            return Err(Error::usage(format!("pixel {x},{y} lies outside the {width}x{height} picture")));
        }
        let capture = Capture::marked(self.renderer, scene)?;
        let (plan, mut tracer) = (&capture.plan, CpuEngine::new(Default::default())?);
        let (mut by_draw, mut triangles_left_out) = (BTreeMap::<usize, Vec<TracedFragment>>::new(), 0);
        let workers = self.renderer.workers();
        for target in screen_targets(&capture) {
            let traced = workers.run(|| tracer.trace(&plan.frame, target, flipped(&capture, [x, y])))?;
            triangles_left_out += traced.fragments_left_out;
            traced.fragments.into_iter().for_each(|fragment| by_draw.entry(fragment.draw).or_default().push(fragment));
        }
        let picture = picture_of_target(workers.run(|| tracer.read(plan.output))?, capture.data().color_space);
        let states: Vec<_> = plan.frame.draws().map(|(_, draw)| &draw.state).collect();
        let history = |(draw, mut fragments): (usize, Vec<TracedFragment>)| {
            let decisive = (0..fragments.len()).max_by_key(|&index| progress(fragments[index].fate))?;
            Some(DrawHistory {
                name: draw_name(&capture, draw),
                blend: StateWords::of(states[draw]).blending(),
                decisive: fragments.remove(decisive).into(),
                other_triangles: fragments.into_iter().map(Fragment::from).collect(),
            })
        };
        let draws = by_draw.into_iter().filter_map(history).collect();
        let color = Numbers::floats(&picture.pixel(x, y).unwrap_or_default());
        Ok(PixelHistory { x, y, color, draws, triangles_left_out, diagnostics: capture.diagnostics() })
    }
}

/// The camera's target, and those of the image effects.
fn screen_targets(capture: &Capture) -> Vec<TargetId> {
    let mut targets = vec![capture.plan.camera_target];
    for ((pass, _), info) in capture.plan.frame.draws().zip(&capture.plan.draws) {
        if let Some(color) = pass.color.filter(|_| info.purpose.is_effect())
            && !targets.contains(&color.target)
        {
            targets.push(color.target);
        }
    }
    targets
}

fn progress(fate: Fate) -> u8 {
    match fate {
        Fate::Culled => 0,
        Fate::Scissored => 1,
        Fate::FailedStencil | Fate::FailedDepth => 2,
        Fate::Discarded => 3,
        Fate::Drawn => 4,
    }
}

impl PixelHistory {
    /// The first pass of the last surface that was drawn there, and so not that of an outline behind it.
    pub fn main_draw(&self) -> Option<&DrawHistory> {
        let mut drawn = self.draws.iter().filter(|draw| draw.decisive.is_drawn());
        let front = drawn.clone().next_back();
        let is_same = |a: &DrawHistory, b: &DrawHistory| {
            a.name.object == b.name.object && a.decisive.front_facing == b.decisive.front_facing
        };
        drawn.find(|draw| front.is_some_and(|front| is_same(front, draw))).or(self.draws.last())
    }
}

impl Fragment {
    pub fn is_drawn(&self) -> bool {
        self.fate == "drawn"
    }

    /// In the order in which they ran.
    pub fn invocations(&self) -> impl Iterator<Item = &Invocation> {
        self.vertices.iter().chain(&self.stages)
    }

    /// Which primitive it is and what became of it, in words.
    pub fn verdict(&self) -> String {
        let (side, depth) = (if self.front_facing { "front" } else { "back" }, self.depth);
        let evidence = match (self.fate, self.depth_before, self.stencil_before) {
            ("failed-depth", Some(stored), _) => format!(" (its depth is {depth}, the pixel's {stored}; 1 is nearest)"),
            ("failed-stencil", _, Some(stored)) => format!(" (the pixel's stencil is {stored})"),
            _ => String::new(),
        };
        let source = if self.stages.is_empty() { "" } else { " made of primitive" };
        let side = if self.topology == Topology::Triangles.name() { format!(", {side} face") } else { String::new() };
        format!("{}{source} {}{side}: {}{evidence}", self.topology.trim_end_matches('s'), self.triangle, self.fate)
    }
}

impl From<TracedFragment> for Fragment {
    fn from(traced: TracedFragment) -> Self {
        let output = if traced.fate == Fate::Drawn { traced.shaded.as_ref().map(|shaded| shaded.color) } else { None };
        let [output, before, after] =
            [output, traced.before.color, traced.after.color].map(|color| Numbers::floats(&color.unwrap_or_default()));
        let invocations = traced.invocations.into_iter().map(Invocation::from);
        let (vertices, stages) = invocations.partition(|invocation| invocation.stage == StageKind::Vertex);
        Self {
            triangle: traced.primitive,
            topology: traced.topology.name(),
            fate: match traced.fate {
                Fate::Drawn => "drawn",
                Fate::Culled => "culled",
                Fate::Scissored => "scissored",
                Fate::Discarded => "discarded",
                Fate::FailedStencil => "failed-stencil",
                Fate::FailedDepth => "failed-depth",
            },
            front_facing: traced.front_facing,
            covered_samples: traced.samples.count_ones(),
            depth: traced.depth,
            depth_before: traced.before.depth,
            stencil_before: traced.before.stencil,
            output,
            before,
            after,
            trace: traced.shaded.map(|shaded| shaded.marks.into()).unwrap_or_default(),
            vertices,
            stages,
            corners: traced.corners,
        }
    }
}

impl From<TracedInvocation> for Invocation {
    fn from(traced: TracedInvocation) -> Self {
        Self {
            stage: traced.stage,
            index: traced.number,
            location: traced.location.map(|location| Numbers::floats(&location)),
            clip_position: traced.position.map(|position| Numbers::floats(&position)),
            trace: traced.marks.into(),
        }
    }
}

impl fmt::Display for Invocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stage {
            StageKind::Vertex => write!(f, "vertex {}", self.index),
            StageKind::Geometry => write!(f, "geometry stage, instance {}", self.index),
            stage => write!(f, "{} stage, patch {}", stage.name(), self.index),
        }?;
        self.location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        self.clip_position.iter().try_for_each(|position| write!(f, ", at {position} in clip space"))
    }
}

impl From<Marks> for Trace {
    fn from(marks: Marks) -> Self {
        let assignments = marks.executed.into_iter().map(|executed| Assignment {
            name: executed.mark.name.clone(),
            value: Numbers { kind: executed.mark.kind, bits: executed.values },
            location: executed.mark.location.clone(),
            function: executed.mark.function.clone(),
            call_depth: executed.mark.call_depth,
        });
        Self { assignments: assignments.collect(), assignments_left_out: marks.left_out }
    }
}

impl Assignment {
    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.location.line_and_column().0
    }

    /// And neither in the include library nor in generated code.
    pub fn is_in_users_file(&self) -> bool {
        self.location.file.origin() == litlab_source::Origin::User
    }

    /// The text of its line, without the indentation.
    pub fn source_line(&self) -> &str {
        let file = &self.location.file;
        file.text()[file.line_range(self.line()).unwrap_or_default()].trim()
    }
}

impl Serialize for Assignment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Assignment", 7)?;
        fields.serialize_field("file", &self.location.file.path().to_string_lossy())?;
        fields.serialize_field("line", &self.line())?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("value", &self.value)?;
        fields.serialize_field("text", &self.value.to_string())?;
        fields.serialize_field("function", &self.function)?;
        fields.serialize_field("call_depth", &self.call_depth)?;
        fields.end()
    }
}
