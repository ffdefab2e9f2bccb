//! A frame, with the reasons for what is in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use litlab_compiler::{LightMode, Pass, Shader, Variant};
use litlab_frame::{Draw, Frame, TargetId, TextureBinding};
use litlab_ir::{StageKind, TextureSlot, Uniform};
use litlab_scene::{Material, Scene};
use litlab_source::Diagnostic;

use crate::lights::{LightUse, Rankings};
use crate::probes::{ProbeChoice, ProbeDraws};
use crate::source::{Source, Sources};
use crate::stock::{is_built_in_picture, is_solid};
use crate::world::Part;

#[derive(Clone, Debug)]
pub struct Plan {
    pub frame: Frame,
    /// The finished picture, with one sample. Row 0 is its bottom.
    pub output: TargetId,
    /// What the camera draws into, before it is resolved and effects run.
    pub camera_target: TargetId,
    /// Each one once.
    pub diagnostics: Vec<Diagnostic>,
    /// In the order of [`Frame::draws`].
    pub draws: Vec<DrawInfo>,
    /// In the scene's order. An object that the camera does not draw has no entry, and one whose materials take lights
    /// in different ways has several.
    pub objects: Vec<ObjectLights>,
    /// For each of the scene's objects, the probes that it reflects. Empty if the scene has none.
    pub reflections: Vec<ProbeChoice>,
    /// What reflection probes drew, in frames of their own.
    pub probes: Vec<ProbeDraws>,
    pub(crate) rankings: Rankings,
}

/// What a draw is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    DepthTexture,
    DepthNormalsTexture,
    /// One cascade or cube face of a light's shadow map.
    ShadowMap(u8),
    /// A directional light's shadows as the camera sees them.
    ShadowMask,
    Object,
    Skybox,
    /// An index into the scene's effects.
    Effect(u32),
    /// URP's texture of normals, with its depth.
    NormalsTexture,
    /// The depth that URP draws into the camera's own buffer ahead of the opaque objects.
    DepthPriming,
    OpaqueTexture,
    CookieAtlas,
    /// A step towards the texture of ambient occlusion.
    Occlusion,
    /// A renderer feature's pass over the whole picture.
    FullScreen,
    /// A step of bloom's blur.
    Bloom,
    /// The table through which post-processing grades colours.
    ColorTable,
    PostProcessing,
    /// Rounds the picture to what URP's usual HDR target holds.
    Packing,
    /// Magenta, in place of something whose shader cannot be drawn.
    Error,
}

impl Purpose {
    pub fn name(self) -> &'static str {
        match self {
            Self::DepthTexture => "depth texture",
            Self::DepthNormalsTexture => "depth-normals texture",
            Self::ShadowMap(_) => "shadow map",
            Self::ShadowMask => "shadow mask",
            Self::Object => "object",
            Self::Skybox => "skybox",
            Self::Effect(_) => "effect",
            Self::NormalsTexture => "normals texture",
            Self::DepthPriming => "depth priming",
            Self::OpaqueTexture => "opaque texture",
            Self::CookieAtlas => "cookie atlas",
            Self::Occlusion => "ambient occlusion",
            Self::FullScreen => "full-screen pass",
            Self::Bloom => "bloom",
            Self::ColorTable => "colour table",
            Self::PostProcessing => "post-processing",
            Self::Packing => "HDR precision",
            Self::Error => "error",
        }
    }

    /// Whether it makes a new picture of the one so far.
    pub fn is_effect(self) -> bool {
        matches!(self, Self::Effect(_) | Self::FullScreen | Self::PostProcessing | Self::Packing)
    }
}

#[derive(Clone, Debug)]
pub struct DrawInfo {
    pub purpose: Purpose,
    /// An index into the scene's objects.
    pub object: Option<u32>,
    pub material: Arc<Material>,
    pub pass: Arc<PassInfo>,
    /// An index into the scene's lights: the one whose values the draw gets.
    pub light: Option<u32>,
}

impl DrawInfo {
    /// The name of its object, or else of its purpose.
    pub fn subject<'a>(&self, scene: &'a Scene) -> &'a str {
        self.object.map_or(self.purpose.name(), |object| &scene.objects[object as usize].name)
    }
}

/// A variant of a pass, as one material uses it.
#[derive(Debug)]
pub struct PassInfo {
    /// The shader that holds the pass, which `UsePass` and `Fallback` can make another than the material's.
    pub shader: Arc<Shader>,
    pub pass: Arc<Pass>,
    /// Its place among the passes of the material's shader, or of the fallback that it was found in.
    pub index: usize,
    pub light_mode: LightMode,
    pub variant: Arc<Variant>,
    /// For each stage of the variant's program.
    pub(crate) sources: Vec<Sources>,
}

#[derive(Clone, Debug)]
pub struct ObjectLights {
    /// An index into the scene's objects.
    pub object: u32,
    /// The first of its materials to which the entry applies.
    pub material: u32,
    layer: u8,
    ranking: Range<usize>,
    /// Only someone who asks for explanations pays for the lights that are out of reach.
    all: OnceLock<Vec<LightUse>>,
}

impl ObjectLights {
    pub(crate) fn new(part: &Part, ranking: Range<usize>) -> Self {
        Self { object: part.index, material: part.slot, layer: part.object.layer, ranking, all: OnceLock::new() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BoundUniform<'a> {
    pub stage: StageKind,
    pub uniform: &'a Uniform,
    pub words: &'a [u32],
    pub source: Source,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundTexture<'a> {
    pub stage: StageKind,
    pub slot: &'a TextureSlot,
    pub binding: &'a TextureBinding,
    pub source: Source,
}

impl Plan {
    /// Every light of the scene: the main light, the others by importance, and then those out of reach.
    pub fn lights_of<'a>(&self, object: &'a ObjectLights) -> &'a [LightUse] {
        object.all.get_or_init(|| self.rankings.with_culled(&object.ranking, object.layer))
    }

    /// Each draw with its explanation, in order.
    pub fn explained_draws(&self) -> impl Iterator<Item = (&Draw, &DrawInfo)> {
        self.frame.draws().map(|(_, draw)| draw).zip(&self.draws)
    }

    /// What a draw reads, stage by stage.
    pub fn uniforms<'a>(&'a self, draw: &'a Draw, info: &'a DrawInfo) -> impl Iterator<Item = BoundUniform<'a>> {
        stages(draw, info).flat_map(move |(stage, bindings, sources)| {
            let block = self.frame.uniforms_of(bindings);
            stage.uniforms.iter().zip(&sources.uniforms).map(move |(uniform, &source)| {
                let words = &block[uniform.offset as usize..][..uniform.words() as usize];
                BoundUniform { stage: stage.kind, uniform, words, source }
            })
        })
    }

    pub fn textures<'a>(&'a self, draw: &'a Draw, info: &'a DrawInfo) -> impl Iterator<Item = BoundTexture<'a>> {
        stages(draw, info).flat_map(move |(stage, bindings, sources)| {
            let slots = stage.textures.iter().zip(self.frame.textures_of(bindings)).zip(&sources.textures);
            slots.map(move |((slot, binding), &source)| {
                // Whether the pipeline has a texture in place of the stand-in differs from draw to draw.
                let source = match source {
                    Source::Unset if is_built_in_picture(binding) => Source::Sample,
                    Source::Unset if !is_solid(binding) => Source::Pipeline,
                    _ => source,
                };
                BoundTexture { stage: stage.kind, slot, binding, source }
            })
        })
    }
}

fn stages<'a>(
    draw: &'a Draw,
    info: &'a DrawInfo,
) -> impl Iterator<Item = (&'a litlab_ir::Stage, &'a litlab_frame::Bindings, &'a Sources)> {
    draw.stages().zip(&info.pass.sources).map(|((stage, bindings), sources)| (stage, bindings, sources))
}
