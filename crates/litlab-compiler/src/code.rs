//! The text of one program, and what its pragmas say.

use std::sync::Arc;

use litlab_source::{Code, Diagnostic, Location, Origin, SourceFile};
use litlab_syntax::preprocess::{self, Preprocessor, Recordings, Source};
use litlab_syntax::shaderlab::{CodeBlock, FixedFunction, FogMode, Language};

use crate::generate::fixed_function;
use crate::includes::{Includes, ShaderIncludes};
use crate::pragmas::Pragmas;
use crate::predefined::{self, Environment};
use crate::{Entry, KeywordSet, LightMode, Mode, Property, Stage};

/// The first version of Unity whose preprocessor follows the C standard.
const STANDARD_PREPROCESSOR: u32 = 202020;

pub(crate) struct PassCode {
    pub includes: Arc<Includes>,
    pub shader: Arc<SourceFile>,
    pub properties: Arc<[Property]>,
    pub language: Language,
    /// The shader's include blocks, then the program's own text.
    pub sources: Vec<Arc<Source>>,
    pub pragmas: Pragmas,
    /// What keeps it from being read at all.
    pub fault: Option<Diagnostic>,
}

/// Lexes a block. Unity upgrades old spellings in Cg only.
pub(crate) fn source(block: &CodeBlock) -> Arc<Source> {
    match (block.language, block.code.file.origin()) {
        (Language::Cg, Origin::User) => Source::upgraded(&block.code),
        _ => Source::new(&block.code),
    }
}

impl PassCode {
    pub fn written(
        includes: &Arc<Includes>,
        properties: Arc<[Property]>,
        block: &CodeBlock,
        sources: Vec<Arc<Source>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let shader = block.code.file.clone();
        // Pragmas decide the keywords, so they may depend only on the platform and the version.
        let platform = Environment {
            options: &includes.options,
            target: 0,
            light_mode: LightMode::Always,
            stage: None,
            linear: true,
            lightmaps: Default::default(),
            numbers: &includes.library_macros(Mode::default()),
            flags: &[],
        };
        let resolver = ShaderIncludes { includes, shader: &shader };
        let (pragmas, fault) = preprocess::pragmas([&platform.macros()].into_iter().chain(&sources), &resolver);
        let pragmas = Pragmas::read(pragmas, includes.options.unity_version, diagnostics);
        let unsupported = |what, at: &Location| {
            Diagnostic::error(Code::Unsupported, format!("litlab cannot run {what}")).at(at.clone())
        };
        let fault = (block.language == Language::Glsl)
            .then(|| unsupported("GLSLPROGRAM", &block.keyword))
            .or(pragmas.unsupported.as_ref().map(|(what, at)| unsupported(what, at)))
            .or(fault);
        Self { includes: includes.clone(), shader, properties, language: block.language, sources, pragmas, fault }
    }

    pub fn fixed_function(includes: &Arc<Includes>, commands: &FixedFunction, location: &Location) -> Self {
        let fog = if commands.fog.mode == FogMode::Scene { KeywordSet::shortcut("fog", location) } else { None };
        let pragmas = Pragmas {
            entries: Entry::generated(&fixed_function::FUNCTIONS, location),
            keyword_sets: fog.into_iter().collect(),
            ..Pragmas::default()
        };
        let sources = vec![predefined::generated("fixed-function", fixed_function::program(commands))];
        Self {
            includes: includes.clone(),
            shader: location.file.clone(),
            properties: Arc::default(),
            language: Language::Cg,
            sources,
            pragmas,
            fault: None,
        }
    }

    /// Unity's own include files need FXC's order of pasting up to the same version, and accept it after.
    /// URP's need it in every version.
    pub fn preprocessor<'a>(&self, resolver: &'a ShaderIncludes, recordings: Option<Recordings>) -> Preprocessor<'a> {
        let options = &self.includes.options;
        let like_fxc = options.unity_version < STANDARD_PREPROCESSOR
            || options.unity_includes.is_some()
            || options.pipeline == crate::Pipeline::Urp;
        let preprocessor =
            recordings.map_or_else(|| Preprocessor::new(resolver), |it| Preprocessor::replaying(resolver, it));
        if like_fxc { preprocessor.expanding_before_pasting() } else { preprocessor }
    }

    pub fn resolver(&self) -> ShaderIncludes<'_> {
        ShaderIncludes { includes: &self.includes, shader: &self.shader }
    }
}

impl Entry {
    pub(crate) fn generated(functions: &[(Stage, &str)], location: &Location) -> Vec<Self> {
        let entry = |&(stage, function): &(Stage, &str)| Self {
            stage,
            function: function.to_owned(),
            location: location.clone(),
        };
        functions.iter().map(entry).collect()
    }
}
