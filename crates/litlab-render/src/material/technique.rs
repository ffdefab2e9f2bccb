//! Finds the passes that a shader draws with, through its SubShaders, `UsePass` and `Fallback`.

use std::sync::Arc;

use litlab_compiler::{GrabPass, LightMode, Located, Pass, PassItem, PassKind, Pipeline, Shader, SubShader, Tags};
use litlab_scene::ShaderRef;
use litlab_source::{Code, Diagnostic, Origin, Severity, nearest};

pub const ERROR_SHADER: &str = "Hidden/InternalErrorShader";

/// The longest chain of shaders that `Fallback` or `UsePass` may lead through.
const MAX_SHADER_CHAIN: usize = 64;
/// The most passes that one `UsePass` may stand for.
const MAX_USED_PASSES: usize = 256;

const GEOMETRY_QUEUE: i32 = 2000;
pub const LAST_OPAQUE_QUEUE: i32 = 2500;

/// Where shaders come from.
pub trait Shaders: Sync {
    /// Called for every frame, and never with [`ShaderRef::Missing`]. A shader keeps its compiled variants, so return
    /// the same one for as long as its files stay the same.
    fn find(&self, shader: &ShaderRef) -> Result<Arc<Shader>, Diagnostic>;
}

#[derive(Clone)]
pub struct PassRef {
    pub shader: Arc<Shader>,
    pub pass: Arc<Pass>,
    pub index: usize,
    pub mode: LightMode,
}

/// One entry of a SubShader, with `UsePass` replaced by what it stands for. Its shader is the one that holds its text.
#[derive(Clone)]
pub enum Step {
    Draw(PassRef),
    Grab { shader: Arc<Shader>, grab: GrabPass, mode: LightMode },
}

impl Step {
    pub fn mode(&self) -> LightMode {
        match self {
            Self::Draw(PassRef { mode, .. }) | Self::Grab { mode, .. } => *mode,
        }
    }

    pub fn pass(&self) -> Option<&PassRef> {
        if let Self::Draw(pass) = self { Some(pass) } else { None }
    }
}

/// The SubShader that a shader is drawn with.
#[derive(Default)]
pub struct Technique {
    /// The shader itself, if it was found.
    pub shader: Option<Arc<Shader>>,
    /// Whether it cannot be drawn, and so has no steps. That has been reported.
    pub broken: bool,
    pub steps: Vec<Step>,
    pub tags: Tags,
    pub queue: i32,
    /// Its own first `ShadowCaster` pass, or the first down its chain of fallbacks.
    pub caster: Option<PassRef>,
    /// Why the pipeline paints an object with it magenta, if it does. A sky or an effect is drawn all the same.
    pub rejection: Option<Diagnostic>,
}

pub struct Finder<'a> {
    pub shaders: &'a dyn Shaders,
    pub maximum_lod: i32,
    pub soft_vegetation: bool,
    pub diagnostics: Vec<Diagnostic>,
}

impl Finder<'_> {
    pub fn technique(&mut self, reference: &ShaderRef) -> Technique {
        let broken = |shader| Technique { shader, broken: true, queue: GEOMETRY_QUEUE, ..Technique::default() };
        if *reference == ShaderRef::Missing {
            return broken(None);
        }
        let shader = match self.shaders.find(reference) {
            Ok(shader) => shader,
            Err(error) => {
                self.diagnostics.push(error);
                return broken(None);
            }
        };
        self.diagnostics.extend(shader.diagnostics.iter().cloned());
        if shader.has_errors() {
            return broken(Some(shader));
        }
        self.technique_of(&shader).unwrap_or_else(|error| {
            self.diagnostics.push(error);
            broken(Some(shader))
        })
    }

    pub(super) fn technique_of(&mut self, shader: &Arc<Shader>) -> Result<Technique, Diagnostic> {
        let (chain, maximum_lod) = (self.fallbacks(shader), self.maximum_lod);
        let mut usable = chain.iter().filter_map(|shader| Some((shader, shader.active_sub_shader(maximum_lod)?)));
        let first = usable.next().filter(|(owner, sub_shader)| {
            !sub_shader.is_for_other_pipeline() && (Arc::ptr_eq(owner, shader) || !is_error_shader(owner))
        });
        let (owner, sub_shader) = first.ok_or_else(|| shader.none_usable(maximum_lod))?;
        self.diagnostics.extend(shader.passed_over(owner, sub_shader, maximum_lod));

        let steps = self.steps(owner, sub_shader)?;
        let caster_of = |steps: &[Step]| {
            steps.iter().filter_map(Step::pass).find(|pass| pass.mode == LightMode::ShadowCaster).cloned()
        };
        let caster = caster_of(&steps)
            .or_else(|| usable.find_map(|(fallback, sub_shader)| caster_of(&self.steps(fallback, sub_shader).ok()?)));
        let rejection = rejection(shader, owner, &steps);
        if rejection.is_none() && steps.iter().all(|step| step.mode() == LightMode::Other) {
            let message = format!("`{}` has no pass with a LightMode that forward rendering draws", shader.name);
            self.diagnostics.push(Diagnostic::warning(Code::NoForwardPass, message).at(sub_shader.location.clone()));
        }
        let (tags, queue) = (sub_shader.tags.clone(), self.queue(&sub_shader.tags));
        Ok(Technique { shader: Some(shader.clone()), broken: false, steps, tags, queue, caster, rejection })
    }

    /// The shader, its fallback, and so on.
    fn fallbacks(&mut self, shader: &Arc<Shader>) -> Vec<Arc<Shader>> {
        let mut chain = vec![shader.clone()];
        while let Some(name) = chain.last().and_then(|last| last.fallback.clone()) {
            match self.follow("Fallback", &name.value, &name, &chain) {
                Ok(next) => chain.push(next),
                Err(Link::Missing(error)) => {
                    let message = format!("the fallback `{}` is ignored: {}", name.value, error.message);
                    self.diagnostics.push(Diagnostic { severity: Severity::Warning, message, ..error });
                    break;
                }
                Err(Link::Endless(error)) => {
                    self.diagnostics.push(error);
                    break;
                }
            }
        }
        chain
    }

    /// The shader of this name, unless `chain` has been there already.
    fn follow(
        &self,
        command: &str,
        name: &str,
        at: &Located<String>,
        chain: &[Arc<Shader>],
    ) -> Result<Arc<Shader>, Link> {
        let here = |error: Diagnostic| error.at(at.location.clone());
        let next = self.shaders.find(&ShaderRef::Name(name.into())).map_err(|error| Link::Missing(here(error)))?;
        if let Some(error) = next.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            return Err(Link::Missing(error.clone()));
        }
        if chain.iter().any(|seen| seen.file.path() == next.file.path()) {
            let names: Vec<_> = chain.iter().chain([&next]).map(|shader| format!("`{}`", shader.name)).collect();
            let message = format!("{command} goes round in a circle: {}", names.join(", "));
            return Err(Link::Endless(here(Diagnostic::error(Code::ShaderCycle, message))));
        }
        if chain.len() >= MAX_SHADER_CHAIN {
            let message = format!("{command} leads through more than {MAX_SHADER_CHAIN} shaders (MAX_SHADER_CHAIN)");
            return Err(Link::Endless(here(Diagnostic::error(Code::Limit, message))));
        }
        Ok(next)
    }

    fn steps(&self, shader: &Arc<Shader>, sub_shader: &SubShader) -> Result<Vec<Step>, Diagnostic> {
        let mut steps = Vec::new();
        for item in &sub_shader.passes {
            steps.extend(self.expand(item, &mut vec![shader.clone()])?);
        }
        for (index, step) in steps.iter_mut().enumerate() {
            if let Step::Draw(pass) = step {
                pass.index = index;
                if !self.soft_vegetation && pass.pass.tags.is("RequireOptions", "SoftVegetation") {
                    pass.mode = LightMode::Other;
                }
            }
        }
        Ok(steps)
    }

    /// `item` belongs to the last shader of `chain`.
    fn expand(&self, item: &PassItem, chain: &mut Vec<Arc<Shader>>) -> Result<Vec<Step>, Diagnostic> {
        let (pipeline, shader) = (chain[0].pipeline, chain[chain.len() - 1].clone());
        let drawn = |mode| if pipeline.draws(mode) { mode } else { LightMode::Other };
        match item {
            PassItem::Draw(pass) => {
                Ok(vec![Step::Draw(PassRef { shader, pass: pass.clone(), index: 0, mode: drawn(pass.light_mode) })])
            }
            PassItem::Grab(grab) => Ok(vec![Step::Grab {
                shader,
                grab: grab.clone(),
                mode: match LightMode::of(&grab.tags, pipeline) {
                    LightMode::GrabPass => LightMode::GrabPass,
                    mode => drawn(mode),
                },
            }]),
            PassItem::Use(path) => self.used_passes(path, chain),
        }
    }

    /// Every pass of that name: a surface shader's base and add passes share theirs.
    fn used_passes(&self, path: &Located<String>, chain: &mut Vec<Arc<Shader>>) -> Result<Vec<Step>, Diagnostic> {
        let (shader_name, wanted) = path.value.rsplit_once('/').unwrap_or(("", &path.value));
        let shader = self.follow("UsePass", shader_name, path, chain).map_err(Link::into_error)?;
        let is_wanted = |item: &&PassItem| item_name(item).is_some_and(|name| name.eq_ignore_ascii_case(wanted));
        let sub_shaders = shader.active_sub_shader(self.maximum_lod).into_iter().chain(&shader.sub_shaders);
        let items = sub_shaders.map(|sub_shader| &sub_shader.passes).find(|items| items.iter().any(|i| is_wanted(&i)));
        let items = items.ok_or_else(|| no_such_pass(&shader, wanted).at(path.location.clone()))?;

        let mut steps = Vec::new();
        chain.push(shader.clone());
        for item in items.iter().filter(is_wanted) {
            steps.extend(self.expand(item, chain)?);
            if steps.len() > MAX_USED_PASSES {
                let message = format!("this stands for more than {MAX_USED_PASSES} passes (MAX_USED_PASSES)");
                return Err(Diagnostic::error(Code::Limit, message).at(path.location.clone()));
            }
        }
        chain.pop();
        Ok(steps)
    }

    fn queue(&mut self, tags: &Tags) -> i32 {
        let Some(tag) = tags.find("Queue") else { return GEOMETRY_QUEUE };
        parse_queue(&tag.value).unwrap_or_else(|| {
            let message = format!("`{}` is no queue, so Geometry is used", tag.value);
            let help =
                "write Background, Geometry, AlphaTest, Transparent or Overlay, with an optional offset such as +1";
            self.diagnostics
                .push(Diagnostic::warning(Code::UnknownQueue, message).at(tag.location.clone()).with_help(help));
            GEOMETRY_QUEUE
        })
    }
}

fn is_error_shader(shader: &Shader) -> bool {
    shader.name == ERROR_SHADER || shader.name.ends_with("/FallbackError")
}

/// `owner` is the shader, or the fallback that has the steps.
fn rejection(shader: &Shader, owner: &Shader, steps: &[Step]) -> Option<Diagnostic> {
    let passes = || steps.iter().filter_map(Step::pass).map(|pass| &pass.pass);
    if shader.pipeline == Pipeline::Urp
        && let Some(pass) = passes().find(|pass| pass.tags.is(LightMode::TAG, "Universal2D"))
        && !passes().any(|pass| LightMode::URP_FORWARD.contains(&pass.light_mode))
    {
        let message = format!("`{}` is for URP's 2D renderer, which litlab does not run", shader.name);
        return Some(Diagnostic::error(Code::Unsupported, message).at(pass.location.clone()));
    }
    let pass = passes().find(|pass| shader.pipeline.rejects(pass.light_mode))?;
    let what = match pass.kind {
        _ if owner.name != shader.name => format!("falls back to `{}`, which is", owner.name),
        PassKind::Surface => "is a surface shader, and those are".to_owned(),
        _ => format!("has a `{}` pass, and those are", pass.light_mode.name()),
    };
    let message = format!("URP draws `{}` magenta: it {what} only for the Built-in pipeline", shader.name);
    let help = "port it to a `UniversalForward` pass, or draw it with `--pipeline builtin`";
    let error = Diagnostic::error(Code::WrongPipeline, message).about(&shader.name).with_help(help);
    Some(if pass.location.file.origin() == Origin::User { error.at(pass.location.clone()) } else { error })
}

/// Why a shader's name leads nowhere.
enum Link {
    Missing(Diagnostic),
    Endless(Diagnostic),
}

impl Link {
    fn into_error(self) -> Diagnostic {
        let (Self::Missing(error) | Self::Endless(error)) = self;
        error
    }
}

fn item_name(item: &PassItem) -> Option<&str> {
    match item {
        PassItem::Draw(pass) => pass.name.as_deref(),
        PassItem::Grab(grab) => grab.name.as_deref(),
        PassItem::Use(path) => path.value.rsplit('/').next(),
    }
}

fn no_such_pass(shader: &Shader, wanted: &str) -> Diagnostic {
    let names = shader.sub_shaders.iter().flat_map(|sub_shader| &sub_shader.passes).filter_map(item_name);
    let error = Diagnostic::error(Code::UnknownPass, format!("`{}` has no pass named `{wanted}`", shader.name));
    match nearest(wanted, names) {
        Some(name) => error.with_help(format!("did you mean `{name}`?")),
        None => error,
    }
}

/// `Transparent`, `Geometry+1` or `2450`.
fn parse_queue(text: &str) -> Option<i32> {
    let text: String = text.split_whitespace().collect();
    let (name, offset) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    let base = match name.to_ascii_lowercase().as_str() {
        "" => return offset.parse().ok(),
        "background" => 1000,
        "geometry" => GEOMETRY_QUEUE,
        "alphatest" => 2450,
        "transparent" => 3000,
        "overlay" => 4000,
        _ => return None,
    };
    base.checked_add(if offset.is_empty() { 0 } else { offset.parse().ok()? })
}
