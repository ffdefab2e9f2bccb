//! One variant of a pass, as the rules see it.

mod stage;

use std::cell::OnceCell;
use std::ops::RangeBounds;

use litlab_compiler::{Analysis, KeywordSetKind, LightMode, Pass, PassKind, Pipeline, STEREO_KEYWORDS, Shader, Stage};
use litlab_hlsl::{ExprKind, Variable, VariableKind};
use litlab_source::{Location, Origin};
use litlab_syntax::Span;

pub(crate) use self::stage::StageCode;
use crate::flow::{Fact, Flow, Operation, Output, Run, Site, Sources, unity};
use crate::{Memo, UrpRenderer};

/// A variant, and what only the whole project can tell about its shader.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub shader: &'a Shader,
    pub pass: &'a Pass,
    /// Those that the variant was compiled with.
    pub keywords: &'a [String],
    /// Whether it is certain that neither the shader nor a fallback has a `ShadowCaster` pass.
    pub lacks_caster: bool,
    /// The `ShadowCaster` pass that draws it.
    pub caster: Option<&'a Pass>,
    /// Whether its queue is one that receives shadows.
    pub is_opaque: bool,
    /// If a project or a scene tells.
    pub renderer: Option<UrpRenderer>,
    /// Whether it is known to be used in VR.
    pub is_for_vr: bool,
}

impl Subject<'_> {
    /// The keyword for the kind of light. With [`Self::is_stereo_instanced`], it is all that the rules know of them.
    pub fn light_keyword(&self) -> Option<&'static str> {
        let lights = ["DIRECTIONAL", "DIRECTIONAL_COOKIE", "POINT", "POINT_COOKIE", "SPOT"];
        lights.into_iter().find(|light| self.keywords.iter().any(|keyword| keyword == light))
    }

    /// Whether one draw is for both eyes, which are two instances.
    pub fn is_stereo_instanced(&self) -> bool {
        self.keywords.iter().any(|keyword| keyword == STEREO_KEYWORDS[0])
    }

    pub(crate) fn is_lit_by_lamp(&self) -> bool {
        self.light_keyword().is_some_and(|light| !light.starts_with("DIRECTIONAL"))
    }
}

pub(crate) fn is_sky(Pass { tags, .. }: &Pass) -> bool {
    tags.is("PreviewType", "Skybox") || tags.is("RenderType", "Background") || tags.is("Queue", "Background")
}

pub(crate) struct Program<'a> {
    pub subject: Subject<'a>,
    pub memo: &'a Memo,
    /// The vertex stage comes first.
    pub stages: Vec<StageCode<'a>>,
}

pub(crate) fn mentions(analysis: &Analysis, names: &[&str]) -> bool {
    let sources = analysis.translation.preprocessed.sources.iter();
    let mut own = sources.filter(|source| source.file().origin() == Origin::User);
    own.any(|source| names.iter().any(|name| source.mentions(name)))
}

impl<'a> Program<'a> {
    pub fn new(subject: Subject<'a>, analyses: &'a [Analysis], memo: &'a Memo) -> Self {
        let entries = analyses
            .iter()
            .flat_map(|analysis| analysis.translation.entries.iter().map(move |entry| (analysis, entry)));
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|(_, entry)| entry.stage != Stage::Vertex);
        let mut program = Self { subject, memo, stages: Vec::new() };
        for (analysis, entry) in entries {
            let (stage, module) = (entry.stage, &analysis.module);
            let Some(entry) = module.entry_point(&entry.function) else { continue };
            let (reach, survey) = (module.reach(entry), OnceCell::new());
            let run = Run::new(subject, analysis, (stage, entry), &reach);
            let flow = Flow::follow(run, module, entry, &|semantic| program.input(stage, semantic));
            program.stages.push(StageCode { stage, analysis, module, entry, reach, flow, survey });
        }
        program
    }

    fn input(&self, stage: Stage, semantic: &str) -> Fact {
        if stage == Stage::Vertex {
            return unity::vertex_input(semantic);
        }
        let outputs = self.of_two_stages(Stage::Vertex).map(|code| &code.flow.outputs);
        let sent = outputs.into_iter().flatten().find(|output| output.semantic == semantic);
        sent.map_or_else(Fact::default, |Output { fact, .. }| Fact {
            interpolated: true,
            unwritten: 0,
            sources: fact.sources.without_textures(),
            ..*fact
        })
    }

    /// Whether the vertex stage feeds the fragment stage directly.
    pub fn is_two_stages(&self) -> bool {
        self.subject.pass.entries.len() == 2
    }

    pub fn stage(&self, stage: Stage) -> Option<&StageCode<'a>> {
        self.stages.iter().find(|code| code.stage == stage)
    }

    fn of_two_stages(&self, stage: Stage) -> Option<&StageCode<'a>> {
        if self.is_two_stages() { self.stage(stage) } else { None }
    }

    /// Whether the user wrote the pass, instead of Unity generating it.
    pub fn is_written(&self) -> bool {
        self.subject.pass.kind == PassKind::Written
    }

    /// Whether it is a written pass with this `LightMode`, in a pipeline that draws such passes.
    pub fn is_mode(&self, mode: LightMode) -> bool {
        self.is_written() && self.subject.pass.light_mode == mode && self.subject.shader.pipeline.draws(mode)
    }

    pub fn is_urp(&self) -> bool {
        self.subject.shader.pipeline == Pipeline::Urp
    }

    /// Whether it is one of the passes in which URP draws an object's colour.
    pub fn is_urp_forward(&self) -> bool {
        LightMode::URP_FORWARD.into_iter().any(|mode| self.is_mode(mode)) && !self.is_sky()
    }

    /// Whether it is a `ForwardAdd` pass that reads anything at all. One that does not is only there to be found.
    pub fn adds_light(&self) -> bool {
        self.is_mode(LightMode::ForwardAdd) && self.stages.iter().any(|code| !code.reach.globals.is_empty())
    }

    /// The sky is drawn round the camera, unturned, and with the sun's values in place.
    pub fn is_sky(&self) -> bool {
        is_sky(self.subject.pass)
    }

    /// Whether it replaces one of the engine's own passes for lights or shadows, whose values the engine sets.
    pub fn is_engines(&self) -> bool {
        self.subject.pass.keyword_sets.iter().any(|set| {
            matches!(&set.kind, KeywordSetKind::Shortcut(name) if name == "lightpass" || name == "shadowcollector")
        })
    }

    /// Whether some variant of the pass has a keyword that starts so.
    pub fn declares(&self, prefix: &str) -> bool {
        let choices = self.subject.pass.keyword_sets.iter().flat_map(|set| &set.choices);
        choices.flatten().any(|keyword| keyword.starts_with(prefix))
    }

    /// Whether it is a keyword of the pass, or a macro that the user defines.
    pub fn has_keyword(&self, name: &str) -> bool {
        let mut keywords = self.subject.pass.keyword_sets.iter().flat_map(|set| set.choices.iter().flatten());
        let defines = |code: &StageCode| {
            let mut macros = code.analysis.translation.preprocessed.macros.iter();
            macros.any(|defined| defined.name.as_str() == name && code.is_users(defined.name_span))
        };
        keywords.any(|keyword| keyword == name) || self.stages.iter().any(defines)
    }

    /// Whether the user's text has one of these names, even where this variant skips it.
    pub fn mentions(&self, names: &[&str]) -> bool {
        self.stages.iter().any(|code| mentions(code.analysis, names))
    }

    /// The first call of one of these functions of the library, with so many arguments, in the user's code that runs.
    pub fn first_call(&self, names: &[&str], arguments: impl RangeBounds<usize>) -> Option<(&'a str, Location)> {
        self.stages.iter().find_map(|code| {
            code.find(|expr| {
                let name = code.library_name(expr).filter(|name| names.contains(name))?;
                arguments.contains(&expr.call()?.arguments.len()).then_some(name)
            })
        })
    }

    /// What the colour that the pass draws depends on; `None` if that is unknown.
    pub fn color_sources(&self) -> Option<Sources> {
        let flow = &self.of_two_stages(Stage::Fragment)?.flow;
        let outputs = flow.outputs.iter().map(|output| output.fact.sources).reduce(Sources::with)?;
        Some(outputs.with(flow.steering))
    }

    pub fn operations(&self) -> impl Iterator<Item = (&StageCode<'a>, Operation<'_>)> {
        self.stages.iter().flat_map(|code| code.flow.operations().map(move |operation| (code, operation)))
    }

    /// The [`Flow::geometry`] of each stage.
    pub fn geometry(&self) -> impl Iterator<Item = (&StageCode<'a>, Operation<'_>)> {
        self.stages.iter().flat_map(|code| code.flow.geometry().map(move |operation| (code, operation)))
    }

    pub fn operation_at(&self, site: Site) -> Option<(&StageCode<'a>, Operation<'_>)> {
        let code = self.stage(site.stage())?;
        Some((code, code.flow.operation(site.operation())?))
    }

    /// What is known of the first colour that the pass draws.
    pub fn color(&self) -> Option<Fact> {
        Some(self.of_two_stages(Stage::Fragment)?.flow.outputs.first()?.fact)
    }

    /// The name of a stage's function, or the pass if the user has not written that.
    pub fn place_of(&self, code: &StageCode) -> Location {
        let span = code.module[code.entry].name.span;
        if code.is_users(span) { code.locate(span) } else { self.subject.pass.location.clone() }
    }

    /// The last stage before the fragment stage.
    pub fn last_before_fragment(&self) -> Option<&StageCode<'a>> {
        self.stages.iter().filter(|code| code.stage != Stage::Fragment).max_by_key(|code| code.stage)
    }

    /// The uniforms that the user declares and the pass reads.
    pub fn own_uniforms(&self) -> impl Iterator<Item = (&StageCode<'a>, &'a Variable)> {
        let globals =
            self.stages.iter().flat_map(|code| code.reach.globals.iter().map(move |&id| (code, &code.module[id])));
        globals.filter(|(code, global)| global.kind == VariableKind::Uniform && code.is_users(global.name.span))
    }

    /// The first place where the user's code reads one of these globals, or calls the library to do so.
    pub fn first_read(&self, names: &[&str]) -> Option<(&'a str, Location)> {
        let mut readers = self.stages.iter().filter(|code| code.wanted_among(&code.reach, names).is_some());
        readers.find_map(|code| {
            code.find(|expr| match &expr.kind {
                ExprKind::Variable(id) => Some(code.module[*id].name.text.as_str()).filter(|name| names.contains(name)),
                _ => code.wanted_among(&code.module.reach(code.library_callee(expr)?), names),
            })
        })
    }

    /// The uses of these macros in the user's text, anywhere in the variant.
    pub fn macro_uses(&self, names: &[&str]) -> impl Iterator<Item = (&StageCode<'a>, Span)> {
        self.stages.iter().flat_map(move |code| {
            let preprocessed = &code.analysis.translation.preprocessed;
            let uses = preprocessed.macro_uses.iter();
            let uses = uses.filter(move |found| names.contains(&preprocessed.macros[found.index].name.as_str()));
            uses.map(move |found| (code, found.name_span))
        })
    }
}
