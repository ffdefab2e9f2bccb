//! Tells which pipeline a shader is written for, where nothing else does.

use litlab_source::Code;
use litlab_syntax::shaderlab::Language;

use crate::{LightMode, Mode, PassItem, Pipeline, Shader, SubShader, library};

impl Shader {
    /// For a shader that was loaded for the Built-in pipeline: URP if only that can draw it.
    pub fn intended_pipeline(&self) -> Pipeline {
        let is_for_urp = match self.sub_shaders.iter().find(|sub_shader| sub_shader.is_usable()) {
            Some(usable) => usable.needs_urp(),
            None => self.has_urp_sub_shader(),
        };
        if is_for_urp { Pipeline::Urp } else { self.pipeline }
    }

    /// Whether a tag or a requirement says so.
    pub fn has_urp_sub_shader(&self) -> bool {
        self.sub_shaders.iter().any(|sub_shader| sub_shader.asks_for_urp)
    }
}

impl SubShader {
    /// Although it does not say so.
    fn needs_urp(&self) -> bool {
        if self.own_passes().any(|pass| Pipeline::Urp.rejects(pass.light_mode) && pass.light_mode_tag().is_some()) {
            return false;
        }
        let names_urp = self.passes.iter().any(|item| match item {
            PassItem::Draw(pass) => {
                let mode = LightMode::of(&pass.tags, Pipeline::Urp);
                matches!(mode, LightMode::UniversalForward | LightMode::UniversalForwardOnly)
            }
            PassItem::Use(path) => path.value.starts_with(library::URP_PREFIX),
            PassItem::Grab(_) => false,
        });
        // Only the preprocessor knows which includes count: some shaders choose their pipeline with a macro.
        let first = self.own_passes().next().filter(|pass| pass.code.language == Language::Hlsl);
        let mut translations = first.into_iter().flat_map(|pass| pass.translations(&[""; 0], Mode::default()));
        names_urp
            || translations.any(|it| it.preprocessed.diagnostics.iter().any(|found| found.code == Code::WrongPipeline))
    }
}
