//! Every draw of a frame, and what became of each light.

use std::fmt;

use litlab::tools::Capture;
use litlab_frame::{Draw, Pass, TextureSource};
use litlab_render::{BoundTexture, BoundUniform, DrawInfo, ObjectLights, ProbeDraws, Purpose};
use serde::Serialize;

use crate::state_words::StateWords;
use crate::{DrawCost, Numbers, StageOutput};

#[derive(Clone, Debug, Serialize)]
pub struct FrameReport {
    pub draws: Vec<DrawReport>,
    pub objects: Vec<ObjectReport>,
    pub targets: Vec<TargetReport>,
    /// The reflection probes that drew the scene before these draws.
    pub probes: Vec<ProbeReport>,
    /// Of all draws, once they have been counted.
    pub total: Option<DrawCost>,
}

/// What tells one draw from another.
#[derive(Clone, Debug, Serialize)]
pub struct DrawName {
    /// Counted from 1.
    pub number: usize,
    pub purpose: &'static str,
    /// For a draw of no object, such as the sky, its purpose.
    pub object: String,
    pub material: String,
    pub shader: String,
    /// Counted from 0, as in Unity.
    pub pass: usize,
    pub pass_name: Option<String>,
    pub light_mode: String,
    pub light: Option<String>,
    pub keywords: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DrawReport {
    #[serde(flatten)]
    pub name: DrawName,
    pub target: String,
    /// The mesh's primitives, which are of this topology.
    pub triangles: usize,
    pub topology: &'static str,
    /// Filled in by [`Debugger::count`](crate::Debugger::count).
    #[serde(flatten)]
    pub cost: Option<DrawCost>,
    /// The same, for each hull, domain and geometry stage.
    pub stages: Vec<StageOutput>,
    pub state: StateWords,
    pub uniforms: Vec<Bound<Numbers>>,
    pub textures: Vec<Bound<String>>,
}

/// Something that a draw's program reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bound<T> {
    pub name: String,
    pub value: T,
    /// Where the value came from, in words.
    pub source: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct ObjectReport {
    /// Its place in the scene, which tells namesakes apart.
    #[serde(skip)]
    pub index: usize,
    pub name: String,
    pub material: String,
    pub lights: Vec<LightReport>,
    /// The name of its lightmap.
    pub lightmap: Option<String>,
    /// Empty if the scene has no reflection probes.
    pub reflections: Vec<ReflectionReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReflectionReport {
    /// `None` for the default reflection.
    pub probe: Option<String>,
    pub weight: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct ProbeReport {
    pub name: String,
    pub resolution: u32,
    pub faces: Vec<FaceReport>,
}

#[derive(Clone, Debug, Serialize)]
pub struct FaceReport {
    pub face: &'static str,
    /// Numbered within the face.
    pub draws: Vec<DrawName>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LightReport {
    pub name: String,
    pub role: &'static str,
    /// The share of the light that has this role.
    pub weight: f32,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct TargetReport {
    pub name: String,
    pub size: [u32; 2],
    pub samples: u8,
}

impl FrameReport {
    pub fn of(capture: &Capture) -> Self {
        let plan = &capture.plan;
        let (draws, targets) = (plan.frame.draws().zip(&plan.draws).enumerate(), plan.frame.targets.iter());
        Self {
            draws: draws.map(|(index, ((pass, draw), info))| draw_report(capture, index, pass, draw, info)).collect(),
            objects: plan.objects.iter().map(|object| object_report(capture, object)).collect(),
            targets: targets
                .map(|it| TargetReport { name: it.name.clone(), size: it.size, samples: it.samples })
                .collect(),
            probes: plan.probes.iter().map(|probe| probe_report(capture, probe)).collect(),
            total: None,
        }
    }
}

pub(crate) fn draw_name(capture: &Capture, index: usize) -> DrawName {
    name_of(capture, index, &capture.plan.draws[index])
}

fn name_of(capture: &Capture, index: usize, info: &DrawInfo) -> DrawName {
    let scene = capture.data();
    DrawName {
        number: index + 1,
        purpose: info.purpose.name(),
        object: info.subject(scene).into(),
        material: info.material.name.clone(),
        shader: info.pass.shader.name.clone(),
        pass: info.pass.index,
        pass_name: info.pass.pass.name.clone(),
        light_mode: info.pass.pass.light_mode_name().into(),
        light: info.light.map(|light| scene.lights[light as usize].name.clone()),
        keywords: info.pass.variant.keywords.clone(),
    }
}

fn draw_report(capture: &Capture, index: usize, pass: &Pass, draw: &Draw, info: &DrawInfo) -> DrawReport {
    let frame = &capture.plan.frame;
    let uniform = |BoundUniform { uniform, words, source, .. }| Bound {
        name: uniform.name.clone(),
        value: Numbers { kind: uniform.kind, bits: words.to_vec() },
        source: source.words(),
    };
    let texture = |BoundTexture { slot, binding, source, .. }| {
        let value = match &binding.source {
            TextureSource::Target(target) => frame.target(*target).name.clone(),
            TextureSource::Texture { texture, .. } => format!("{}x{} texture", texture.size[0], texture.size[1]),
        };
        Bound { name: slot.texture.clone(), value, source: source.words() }
    };
    let target = pass.color.map(|color| color.target).or(pass.depth.map(|depth| depth.target));
    DrawReport {
        name: draw_name(capture, index),
        target: target.map(|target| frame.target(target).name.clone()).unwrap_or_default(),
        triangles: draw.primitives(),
        topology: draw.topology().name(),
        cost: None,
        stages: Vec::new(),
        state: StateWords::of(&draw.state),
        uniforms: each_once(capture.plan.uniforms(draw, info).map(uniform).collect()),
        textures: each_once(capture.plan.textures(draw, info).map(texture).collect()),
    }
}

fn object_report(capture: &Capture, entry: &ObjectLights) -> ObjectReport {
    let scene = capture.data();
    let object = &scene.objects[entry.object as usize];
    let lights = capture.plan.lights_of(entry).iter().map(|used| LightReport {
        name: scene.lights[used.light as usize].name.clone(),
        role: used.role.name(),
        weight: used.weight,
        reason: used.explain(scene.quality.pixel_light_count),
    });
    let material = object.materials[entry.material as usize].name.clone();
    let reflections = capture.plan.reflections.get(entry.object as usize).into_iter().flat_map(|it| it.weighted());
    let reflection = |(probe, weight): (Option<u32>, f32)| ReflectionReport {
        probe: probe.map(|probe| scene.reflection_probes[probe as usize].name.clone()),
        weight,
    };
    ObjectReport {
        index: entry.object as usize,
        name: object.name.clone(),
        material,
        lights: lights.collect(),
        lightmap: scene.baked.lightmap(object.baked_light).map(|lightmap| lightmap.color.name.clone()),
        reflections: reflections.map(reflection).collect(),
    }
}

fn probe_report(capture: &Capture, drawn: &ProbeDraws) -> ProbeReport {
    let probe = &capture.data().reflection_probes[drawn.probe as usize];
    let faces = ["+X", "-X", "+Y", "-Y", "+Z", "-Z"].into_iter().zip(&drawn.faces).map(|(face, draws)| FaceReport {
        face,
        draws: draws.iter().enumerate().map(|(index, info)| name_of(capture, index, info)).collect(),
    });
    ProbeReport { name: probe.name.clone(), resolution: probe.capture.resolution, faces: faces.collect() }
}

/// Several stages may read a name.
fn each_once<T>(mut bound: Vec<Bound<T>>) -> Vec<Bound<T>> {
    bound.sort_by(|a, b| a.name.cmp(&b.name));
    bound.dedup_by(|a, b| a.name == b.name);
    bound
}

impl fmt::Display for DrawName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {}", self.number, self.object)?;
        if self.purpose != Purpose::Object.name() && self.purpose != self.object {
            write!(f, " ({})", self.purpose)?;
        }
        write!(f, ": {}, pass {} of \"{}\"", self.light_mode, self.pass, self.shader)?;
        self.light.iter().try_for_each(|light| write!(f, ", light \"{light}\""))?;
        if self.keywords.is_empty() { Ok(()) } else { write!(f, " [{}]", self.keywords.join(" ")) }
    }
}
