//! Chooses among a shader's SubShaders, and says where the choice is not the one that its author may expect.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, Severity};
use litlab_syntax::shaderlab::Language;

use crate::pipeline::Owner;
use crate::{Pass, Pipeline, Shader, SubShader};

const NO_DIRECT3D: &str = "this rules out Direct3D 11, the only API that litlab follows";

/// Why the pipeline passes over a SubShader on Direct3D 11.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exclusion {
    OtherPipeline,
    UnmetRequirement,
    Glsl,
    OtherRenderers,
}

impl SubShader {
    /// Whether the pipeline could use it on Direct3D 11.
    pub fn is_usable(&self) -> bool {
        self.exclusion().is_none()
    }

    pub fn is_for_other_pipeline(&self) -> bool {
        self.foreign_tag.is_some()
    }

    /// With the text that says so.
    fn exclusion(&self) -> Option<(Exclusion, &Location)> {
        if let Some(tag) = &self.foreign_tag {
            return Some((Exclusion::OtherPipeline, &tag.location));
        }
        let of_pass = self.own_passes().find_map(|pass| match pass.code.language {
            Language::Glsl => Some((Exclusion::Glsl, &pass.location)),
            _ => Some((Exclusion::OtherRenderers, pass.code.pragmas.excludes_direct3d.as_ref()?)),
        });
        self.unmet.as_ref().map(|requirement| (Exclusion::UnmetRequirement, requirement)).or(of_pass)
    }

    fn exceeds(&self, maximum_lod: i32) -> bool {
        i64::from(self.lod) > i64::from(maximum_lod)
    }
}

impl Shader {
    /// The first SubShader that the pipeline would use on Direct3D 11. If there is none, and no `Fallback` either, it
    /// is the first that has what it requires: that is drawn if it can be, or says what is unsupported.
    pub fn active_sub_shader(&self, maximum_lod: i32) -> Option<&SubShader> {
        let mut usable = self.usable_sub_shaders().peekable();
        let is_last_resort = usable.peek().is_none() && self.fallback.is_none();
        let last_resort = self.sub_shaders.iter().find(|sub_shader| is_last_resort && sub_shader.unmet.is_none());
        usable.chain(last_resort).find(|sub_shader| !sub_shader.exceeds(maximum_lod))
    }

    /// Those that Unity compiles, but for a Built-in SubShader behind URP's own. With no usable SubShader, those of the
    /// first, which tell what is unsupported.
    pub fn compiled_passes(&self) -> impl Iterator<Item = &Arc<Pass>> {
        let mut usable = self.usable_sub_shaders().peekable();
        let last_resort = if usable.peek().is_none() { self.sub_shaders.first() } else { None };
        let only_urps = usable.peek().is_some_and(|first| self.pipeline == Pipeline::Urp && first.asks_for_urp);
        usable.filter(move |it| it.asks_for_urp || !only_urps).chain(last_resort).flat_map(SubShader::own_passes)
    }

    fn usable_sub_shaders(&self) -> impl Iterator<Item = &SubShader> {
        self.sub_shaders.iter().filter(|sub_shader| sub_shader.is_usable())
    }

    /// Why there is nothing to draw it with.
    pub fn none_usable(&self, maximum_lod: i32) -> Diagnostic {
        let foreign = self.sub_shaders.iter().filter_map(|it| Some((it, it.foreign_tag.as_ref()?)));
        if let Some((sub_shader, tag)) = foreign.min_by_key(|(sub_shader, _)| !sub_shader.asks_for_urp) {
            return Owner::of_tags(&sub_shader.tags).refuse_tag(tag);
        }
        let too_detailed = self.sub_shaders.iter().any(|sub_shader| sub_shader.exceeds(maximum_lod));
        let within = if too_detailed { format!(" with a LOD of at most {maximum_lod}") } else { String::new() };
        let message = format!("neither `{}` nor a fallback of it has a usable SubShader{within}", self.name);
        let error = Diagnostic::error(Code::NoSubshader, message).in_file(self.file.path());
        match self.sub_shaders.iter().find_map(SubShader::exclusion) {
            Some((Exclusion::UnmetRequirement, place)) => {
                error.at(place.clone()).with_help("this requirement is not met")
            }
            _ => error,
        }
    }

    /// Warns of the SubShaders that would be drawn with another pipeline or graphics API. `chosen` belongs to `owner`,
    /// which is the shader or a fallback. One that has a SubShader of its own for Direct3D 11 needs no warning.
    pub fn passed_over(&self, owner: &Self, chosen: &SubShader, maximum_lod: i32) -> Vec<Diagnostic> {
        let is_fallback = !std::ptr::eq(owner, self);
        let instead = if is_fallback {
            format!("its fallback `{}` is drawn instead", owner.name)
        } else {
            "a later SubShader is drawn instead".to_owned()
        };
        let earlier = self.sub_shaders.iter().take_while(|own| !std::ptr::eq(*own, chosen));
        let warnings = earlier.filter_map(SubShader::exclusion).filter_map(|(exclusion, place)| {
            let message = match exclusion {
                Exclusion::Glsl => {
                    "litlab cannot run GLSLPROGRAM, so it passes over this SubShader, as Direct3D 11 does"
                }
                Exclusion::OtherRenderers if is_fallback => NO_DIRECT3D,
                Exclusion::OtherPipeline if is_fallback => {
                    return Some(Diagnostic { severity: Severity::Warning, ..self.none_usable(maximum_lod) });
                }
                _ => return None,
            };
            Some(Diagnostic::warning(Code::Unsupported, message).at(place.clone()))
        });
        let mut warnings: Vec<_> = warnings.map(|warning| warning.with_help(&instead)).collect();
        if let Some((Exclusion::OtherRenderers, place)) = chosen.exclusion() {
            let warning = Diagnostic::warning(Code::Unsupported, NO_DIRECT3D).at(place.clone());
            warnings.push(warning.with_help("Unity would draw magenta there; litlab tries it anyway"));
        }
        warnings
    }
}
