//! Preprocesses one variant of a pass.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use litlab_source::{Diagnostic, Location, Origin, SourceFile};
use litlab_syntax::preprocess::{Preprocessed, Source};
use litlab_syntax::shaderlab::Language;
use litlab_syntax::{Symbol, Token, TokenKind, hlsl, odd_space_warning};
use rustc_hash::FxHashMap;

use crate::generate::surface::SurfacePass;
use crate::predefined::{CG_PRELUDE, Environment, generated};
use crate::prune::used_tokens;
use crate::{Entry, KeywordSet, KeywordSetKind, Pass, PassKind, STEREO_KEYWORDS, Stage};

/// The preprocessed text that one or more stages of a variant are compiled from.
#[derive(Debug)]
pub struct Translation {
    /// The stages that preprocess to this text.
    pub entries: Vec<Entry>,
    /// Within one process, translations with the same fingerprint have the same diagnostics, and the same tokens
    /// apart from unused parts of the library.
    pub fingerprint: u64,
    /// The tokens, their source map, the macros and what has been found so far.
    pub preprocessed: Preprocessed,
    /// The tokens without the unused parts of the library.
    pub(crate) used_tokens: Vec<Token>,
    /// For a generated pass, what errors in the generated code point at.
    pub(crate) generated_from: Option<Location>,
    /// Whether a geometry or tessellation stage follows the vertex stage.
    pub(crate) has_further_stages: bool,
    pub(crate) properties: Arc<[crate::Property]>,
}

/// The name of the file that a surface pass's entry points are in.
const SURFACE_FILE: &str = "surface";

/// Unity 6 defines `NAME_KEYWORD_DECLARED` for each keyword, and lets a plain `if` test the built-in ones too.
const KEYWORDS_DECLARED: u32 = 60_000_000;

impl Pass {
    /// The variant that best fits the enabled keywords, preprocessed: one translation for each distinct text among its
    /// stages. Nothing is cached.
    pub fn translations(&self, enabled: &[impl AsRef<str>], linear: bool) -> Vec<Translation> {
        if let Some(fault) = &self.fault {
            let preprocessed = Preprocessed { diagnostics: vec![fault.clone()], ..Preprocessed::default() };
            return vec![self.translation(Vec::new(), enabled, preprocessed)];
        }
        let mut translations: Vec<Translation> = Vec::new();
        for entry in &self.entries {
            let keywords = self.stage_keywords(enabled, entry.stage);
            if let Some(first) = translations.first_mut()
                && !first.tells_apart(&self.stage_keywords(enabled, first.entries[0].stage), entry.stage, &keywords)
            {
                first.entries.push(entry.clone());
                continue;
            }
            let new = self.translation(vec![entry.clone()], enabled, self.preprocess(enabled, entry.stage, linear));
            match translations.iter_mut().find(|known| known.fingerprint == new.fingerprint) {
                Some(known) => known.entries.push(entry.clone()),
                None => translations.push(new),
            }
        }
        translations
    }

    /// The HLSL that litlab wrote for this variant of a surface shader or a fixed-function pass, unless errors in the
    /// user's code kept it from being written.
    pub fn generated_code(&self, enabled: &[impl AsRef<str>]) -> Option<String> {
        let file = match self.kind {
            PassKind::Written => None,
            PassKind::FixedFunction => self.code.sources.first().map(|source| source.file().clone()),
            PassKind::Surface => {
                let preprocessed = self.preprocess(enabled, Stage::Vertex, false);
                let is_program =
                    |file: &&Arc<SourceFile>| file.origin() == Origin::Generated && file.path().ends_with(SURFACE_FILE);
                preprocessed.source_map.files().iter().find(is_program).cloned()
            }
        };
        file.map(|file| file.text().to_owned())
    }

    fn stage_keywords(&self, enabled: &[impl AsRef<str>], stage: Stage) -> Vec<&str> {
        let sets = self.keyword_sets.iter().filter(|set| set.kind != KeywordSetKind::DynamicBranch);
        let sets = sets.filter(|set| set.stage.is_none_or(|only| only == stage));
        let keywords = sets.flat_map(|set| {
            // The built-in shortcuts compile vertex lights into no fragment stage.
            let hides_vertex_lights = stage == Stage::Fragment && set.is_shortcut();
            set.choose(enabled).iter().filter(move |keyword| !(hides_vertex_lights && *keyword == "VERTEXLIGHT_ON"))
        });
        let stereo = STEREO_KEYWORDS.into_iter().filter(|&keyword| enabled.iter().any(|on| on.as_ref() == keyword));
        keywords.map(String::as_str).chain(stereo).collect()
    }

    fn declares_keywords(&self) -> bool {
        self.code.includes.options.unity_version >= KEYWORDS_DECLARED
    }

    fn translation(
        &self,
        entries: Vec<Entry>,
        enabled: &[impl AsRef<str>],
        mut preprocessed: Preprocessed,
    ) -> Translation {
        self.give_keywords_values(enabled, &mut preprocessed.tokens);
        let included = preprocessed.sources.iter().filter(|source| !Arc::ptr_eq(source.file(), &self.code.shader));
        preprocessed.diagnostics.extend(included.filter_map(|source| odd_space_warning(source.odd_spaces())));
        let generated_from = match &self.surface {
            Some(surface) => Some(surface.location().clone()),
            None => (self.kind == PassKind::FixedFunction).then(|| self.location.clone()),
        };
        let used_tokens = used_tokens(&preprocessed, |name| self.entries.iter().any(|entry| entry.function == name));
        let has_further_stages = self.entries.len() > 2;
        Translation {
            entries,
            fingerprint: fingerprint(&used_tokens, &preprocessed),
            preprocessed,
            used_tokens,
            generated_from,
            has_further_stages,
            properties: self.code.properties.clone(),
        }
    }

    /// A keyword may be tested with a plain `if`. One that is a macro has become 1 by now. Any other is still a name,
    /// and gets its value unless it follows a type somewhere, and so is declared as something else.
    fn give_keywords_values(&self, enabled: &[impl AsRef<str>], tokens: &mut [Token]) {
        let mut keywords = FxHashMap::default();
        for set in self.keyword_sets.iter().filter(|set| !set.is_shortcut() || self.declares_keywords()) {
            let on = if set.kind == KeywordSetKind::DynamicBranch { set.choose(enabled) } else { &[] };
            keywords.extend(set.keywords().map(|keyword| (Symbol::new(keyword), on.contains(keyword))));
        }
        let is_keyword = |token: &Token| token.kind == TokenKind::Identifier && keywords.contains_key(&token.text);
        if keywords.is_empty() || !tokens.iter().any(is_keyword) {
            return;
        }
        for pair in tokens.windows(2).filter(|pair| pair[0].kind == TokenKind::Identifier) {
            if pair[0].text.as_str() != "return" {
                keywords.remove(&pair[1].text);
            }
        }
        for token in tokens {
            if let Some(&is_on) = keywords.get(&token.text) {
                token.text = Symbol::new(if is_on { "true" } else { "false" });
            }
        }
    }

    fn macros(&self, enabled: &[impl AsRef<str>], stage: Stage, linear: bool) -> Arc<Source> {
        let (options, pragmas) = (&self.code.includes.options, &self.code.pragmas);
        let of_variant = [Stage::Vertex, Stage::Fragment].map(|stage| self.stage_keywords(enabled, stage)).concat();
        let target = pragmas.targets.of_variant(&of_variant, options.unity_version);
        let declared_sets = if self.declares_keywords() { &self.keyword_sets[..] } else { &[] };
        let declared = declared_sets.iter().flat_map(KeywordSet::keywords);
        let declared: Vec<_> = declared.map(|keyword| format!("{keyword}_KEYWORD_DECLARED")).collect();
        let mut flags = self.stage_keywords(enabled, stage);
        flags.extend(declared.iter().map(String::as_str).chain(pragmas.has_tiers.then_some("UNITY_HARDWARE_TIER3")));
        Environment { options, target, light_mode: self.light_mode, stage: Some(stage), linear, flags: &flags }.macros()
    }

    fn preprocess(&self, enabled: &[impl AsRef<str>], stage: Stage, linear: bool) -> Preprocessed {
        let macros = self.macros(enabled, stage, linear);
        if let Some(surface) = &self.surface {
            // The header depends on whether the user's code writes a normal, which shows only after the header.
            let guess = self.code.sources.iter().any(|source| source.mentions(Symbol::new("Normal")));
            return match self.preprocess_surface(surface, &macros, guess) {
                (_, Some(found)) if found != guess => self.preprocess_surface(surface, &macros, found).0,
                (preprocessed, _) => preprocessed,
            };
        }
        let resolver = self.code.resolver();
        let mut preprocessor = self.code.preprocessor(&resolver);
        let prelude = (self.code.language == Language::Cg).then(|| &*CG_PRELUDE);
        [&macros].into_iter().chain(prelude).chain(&self.code.sources).for_each(|source| preprocessor.run(source));
        preprocessor.finish()
    }

    /// Also returns whether the user's code does write a normal, unless its errors hide that.
    fn preprocess_surface(
        &self,
        surface: &SurfacePass,
        macros: &Arc<Source>,
        writes_normal: bool,
    ) -> (Preprocessed, Option<bool>) {
        let resolver = self.code.resolver();
        let mut preprocessor = self.code.preprocessor(&resolver);
        let header = generated("surface-header", surface.header(writes_normal));
        [macros, &header].into_iter().chain(&self.code.sources).for_each(|source| preprocessor.run(source));
        let so_far = preprocessor.output();
        if so_far.diagnostics.iter().any(Diagnostic::is_error) {
            return (preprocessor.finish(), None);
        }
        let write = |tokens: &[Token]| {
            let (unit, faults) = hlsl::parse(tokens, &so_far.source_map);
            if faults.iter().any(Diagnostic::is_error) {
                return Err(faults);
            }
            surface.program(&unit, tokens).map_err(|error| vec![error])
        };
        // An error's advice draws on the whole library.
        let program =
            write(&used_tokens(so_far, |name| surface.may_ask_about(name))).or_else(|_| write(&so_far.tokens));
        let found = program.as_ref().ok().map(|program| program.writes_normal);
        let mut faults = Vec::new();
        match program {
            Ok(program) => preprocessor.run(&generated(SURFACE_FILE, program.code)),
            Err(errors) => faults = errors,
        }
        let mut preprocessed = preprocessor.finish();
        preprocessed.diagnostics.extend(faults);
        (preprocessed, found)
    }
}

impl Translation {
    /// Whether its text names any macro in which its own stage and keywords differ from those of another stage.
    fn tells_apart(&self, own: &[&str], stage: Stage, keywords: &[&str]) -> bool {
        let stages = [self.entries[0].stage, stage].map(Stage::macro_name);
        let differing =
            own.iter().chain(keywords).copied().filter(|keyword| own.contains(keyword) != keywords.contains(keyword));
        // The first source is the one that defines them.
        let sources = &self.preprocessed.sources[1..];
        differing
            .chain(stages.iter().map(String::as_str))
            .map(Symbol::new)
            .any(|name| sources.iter().any(|source| source.mentions(name)))
    }
}

/// Positions count only in the user's files: those in generated text move with the keywords, and mean nothing.
fn fingerprint(tokens: &[Token], preprocessed: &Preprocessed) -> u64 {
    let mut hasher = DefaultHasher::new();
    let map = &preprocessed.source_map;
    for token in tokens {
        token.text.hash(&mut hasher);
        if map.file(token.span.file).origin() == Origin::User {
            token.span.start.hash(&mut hasher);
        }
    }
    preprocessed.diagnostics.hash(&mut hasher);
    hasher.finish()
}
