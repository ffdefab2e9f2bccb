//! Preprocesses one variant of a pass.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use litlab_source::{Diagnostic, Location, Origin, SourceFile};
use litlab_syntax::preprocess::{Preprocessed, Source};
use litlab_syntax::shaderlab::Language;
use litlab_syntax::{Digest, Token, TokenKind, hlsl, odd_space_warning};

use crate::generate::surface::{Normals, SurfacePass};
use crate::items::Items;
use crate::pragmas::stage_macro;
use crate::predefined::{CG_PRELUDE, Environment};
use crate::proofs::Proofs;
use crate::prune::used_items;
use crate::shared::{Run, SharedRuns};
use crate::{Entry, KeywordSet, KeywordSetKind, Mode, Pass, PassKind, STEREO_KEYWORDS, Stage};

/// The preprocessed text that one or more stages of a variant are compiled from.
#[derive(Debug)]
pub struct Translation {
    /// The stages that preprocess to this text.
    pub entries: Vec<Entry>,
    /// Within one process, translations with the same fingerprint have the same diagnostics, and the same tokens
    /// apart from unused parts of the library.
    pub fingerprint: u64,
    /// As [`Pass::target`].
    pub target: u32,
    /// The tokens, their source map, the macros and what has been found so far.
    pub preprocessed: Preprocessed,
    /// The declarations without the unused parts of the library.
    pub(crate) used: Items,
    pub(crate) proofs: Arc<Proofs>,
    /// For a generated pass, what errors in the generated code point at.
    pub(crate) generated_from: Option<Location>,
    /// The one that has to give the position.
    pub(crate) last_before_fragment: Option<Stage>,
    pub(crate) properties: Arc<[crate::Property]>,
    pub(crate) pipeline: crate::Pipeline,
    pub(crate) is_cg: bool,
    /// Where its pass starts.
    pub(crate) pass: Location,
    pub(crate) shader: Arc<SourceFile>,
}

/// The name of the file that a surface pass's entry points are in.
const SURFACE_FILE: &str = "surface";

/// Unity 6 defines `NAME_KEYWORD_DECLARED` for each keyword, and lets a plain `if` test the built-in ones too.
const KEYWORDS_DECLARED: u32 = 60_000_000;

/// The keywords of a variant that are macros, each with the set that declares it.
pub(crate) struct Chosen<'a>(pub Vec<(&'a str, Option<&'a KeywordSet>)>);

impl Chosen<'_> {
    fn of_stage(&self, stage: Stage) -> Vec<&str> {
        self.0.iter().filter(|(keyword, set)| set.is_none_or(|set| set.shows(keyword, stage))).map(|it| it.0).collect()
    }
}

impl Pass {
    /// The variant that best fits the enabled keywords, preprocessed: one translation for each distinct text among its
    /// stages. Nothing is cached.
    pub fn translations(&self, enabled: &[impl AsRef<str>], mode: Mode) -> Vec<Translation> {
        self.translations_in(Run::Alone, enabled, mode)
    }

    /// The same, for one of many variants. The first takes longer, and the others much less.
    pub fn translations_sharing(&self, runs: &SharedRuns, enabled: &[impl AsRef<str>], mode: Mode) -> Vec<Translation> {
        self.translations_in(Run::Shared(runs), enabled, mode)
    }

    fn translations_in(&self, run: Run, enabled: &[impl AsRef<str>], mode: Mode) -> Vec<Translation> {
        let chosen = self.choose(enabled);
        if let Some(fault) = &self.fault {
            let preprocessed = Preprocessed { diagnostics: vec![fault.clone()], ..Preprocessed::default() };
            return vec![self.translation(Vec::new(), enabled, &chosen, preprocessed)];
        }
        let mut translations: Vec<Translation> = Vec::new();
        for entry in &self.entries {
            let keywords = chosen.of_stage(entry.stage);
            if let Some(first) = translations.first_mut()
                && !first.tells_apart(&chosen.of_stage(first.entries[0].stage), entry.stage, &keywords)
            {
                first.entries.push(entry.clone());
                continue;
            }
            let new = self.translation(
                vec![entry.clone()],
                enabled,
                &chosen,
                self.preprocess(&chosen, entry.stage, mode, run),
            );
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
                let preprocessed = self.preprocess(&self.choose(enabled), Stage::Vertex, Mode::default(), Run::Alone);
                let is_program =
                    |file: &&Arc<SourceFile>| file.origin() == Origin::Generated && file.path().ends_with(SURFACE_FILE);
                preprocessed.source_map.files().iter().find(is_program).cloned()
            }
        };
        file.map(|file| file.text().to_owned())
    }

    pub(crate) fn choose(&self, enabled: &[impl AsRef<str>]) -> Chosen<'_> {
        let sets = self.keyword_sets.iter().filter(|set| set.kind != KeywordSetKind::DynamicBranch);
        let keywords =
            sets.flat_map(|set| set.choose(enabled).iter().map(move |keyword| (keyword.as_str(), Some(set))));
        let stereo = STEREO_KEYWORDS.into_iter().filter(|&keyword| enabled.iter().any(|on| on.as_ref() == keyword));
        Chosen(keywords.chain(stereo.map(|keyword| (keyword, None))).collect())
    }

    /// The shader model that a variant is compiled for, as in `SHADER_TARGET`.
    pub fn target(&self, enabled: &[impl AsRef<str>]) -> u32 {
        self.target_of(&self.choose(enabled))
    }

    fn target_of(&self, chosen: &Chosen) -> u32 {
        let keywords = [Stage::Vertex, Stage::Fragment].map(|stage| chosen.of_stage(stage)).concat();
        self.code.pragmas.targets.of_variant(&keywords, self.unity_version())
    }

    fn declares_keywords(&self) -> bool {
        self.unity_version() >= KEYWORDS_DECLARED
    }

    pub(crate) fn translation(
        &self,
        entries: Vec<Entry>,
        enabled: &[impl AsRef<str>],
        chosen: &Chosen,
        mut preprocessed: Preprocessed,
    ) -> Translation {
        self.give_keywords_values(enabled, &mut preprocessed);
        let included = preprocessed.sources.iter().filter(|source| !Arc::ptr_eq(source.file(), &self.code.shader));
        preprocessed.diagnostics.extend(included.filter_map(|source| odd_space_warning(source.odd_spaces())));
        let found = std::mem::take(&mut preprocessed.diagnostics).into_iter();
        preprocessed.diagnostics.extend(found.map(|fault| self.code.shader.blame_includer(fault)));
        let generated_from = match &self.surface {
            Some(surface) => Some(surface.location().clone()),
            None => (self.kind == PassKind::FixedFunction).then(|| self.location.clone()),
        };
        let used = used_items(&preprocessed, &|name| self.entries.iter().any(|entry| entry.function == name));
        let stages = self.entries.iter().map(|entry| entry.stage);
        Translation {
            shader: self.code.shader.clone(),
            entries,
            fingerprint: fingerprint(&used, &preprocessed),
            target: self.target_of(chosen),
            preprocessed,
            used,
            proofs: self.code.includes.proofs.clone(),
            generated_from,
            last_before_fragment: stages.filter(|&stage| stage != Stage::Fragment).max(),
            properties: self.code.properties.clone(),
            pipeline: self.code.includes.options.pipeline,
            is_cg: self.code.language == Language::Cg,
            pass: self.location.clone(),
        }
    }

    /// A keyword may be tested with a plain `if`. One that is a macro has become 1 by now. Any other is still a name,
    /// and gets its value unless it follows a type somewhere, and so is declared as something else.
    fn give_keywords_values(&self, enabled: &[impl AsRef<str>], preprocessed: &mut Preprocessed) {
        let (tokens, map) = (&mut preprocessed.tokens, &mut preprocessed.source_map);
        let mut values = Vec::new();
        for set in self.keyword_sets.iter().filter(|set| !set.is_shortcut() || self.declares_keywords()) {
            let on = if set.kind == KeywordSetKind::DynamicBranch { set.choose(enabled) } else { &[] };
            for keyword in set.keywords().filter(|keyword| keyword.starts_with(|c: char| c == '_' || c.is_alphabetic()))
            {
                if let Some(id) = map.symbols.find(keyword) {
                    values.resize(map.symbols.count(), None);
                    values[id.index()] = Some(on.contains(keyword));
                }
            }
        }
        if values.is_empty() || tokens.iter().all(|token| values[token.text.index()].is_none()) {
            return;
        }
        let truth = ["false", "true"].map(|text| map.intern(text.into()));
        for pair in tokens.windows(2).filter(|pair| pair[0].kind == TokenKind::Identifier) {
            if map.symbols[pair[0].text] != "return" {
                values[pair[1].text.index()] = None;
            }
        }
        for token in tokens {
            token.text = values[token.text.index()].map_or(token.text, |is_on| truth[usize::from(is_on)]);
        }
    }

    pub(crate) fn macros(&self, chosen: &Chosen, stage: Stage, mode: Mode) -> Arc<Source> {
        let (options, pragmas) = (&self.code.includes.options, &self.code.pragmas);
        let declared_sets = if self.declares_keywords() { &self.keyword_sets[..] } else { &[] };
        let declared = declared_sets.iter().flat_map(KeywordSet::keywords);
        let declared: Vec<_> = declared.map(|keyword| format!("{keyword}_KEYWORD_DECLARED")).collect();
        let mut flags = chosen.of_stage(stage);
        flags.extend(declared.iter().map(String::as_str).chain(pragmas.has_tiers.then_some("UNITY_HARDWARE_TIER3")));
        Environment {
            options,
            target: self.target_of(chosen),
            light_mode: self.light_mode,
            stage: Some(stage),
            linear: mode.linear,
            lightmaps: mode.lightmaps,
            numbers: &self.code.includes.library_macros(mode),
            flags: &flags,
        }
        .macros()
    }

    pub(crate) fn preprocess(&self, chosen: &Chosen, stage: Stage, mode: Mode, run: Run) -> Preprocessed {
        let macros = self.macros(chosen, stage, mode);
        if let Some(surface) = &self.surface {
            // The header depends on whether the user's code writes a normal, which shows only after the header.
            let is_named = self.code.sources.iter().any(|source| source.mentions("Normal"));
            let guess = if is_named { Normals::Written } else { Normals::FromMesh };
            return match self.preprocess_surface(surface, &macros, guess, run) {
                (_, Some(found)) if found != guess => self.preprocess_surface(surface, &macros, found, run).0,
                (preprocessed, _) => preprocessed,
            };
        }
        let resolver = self.code.resolver();
        let mut preprocessor = run.start(&self.code, &resolver);
        let prelude = (self.code.language == Language::Cg).then(|| &*CG_PRELUDE);
        [&macros].into_iter().chain(prelude).chain(&self.code.sources).for_each(|source| preprocessor.run(source));
        run.finish(preprocessor)
    }

    /// Also returns where the normals do come from, unless errors in the user's code hide that.
    fn preprocess_surface(
        &self,
        surface: &SurfacePass,
        macros: &Arc<Source>,
        normals: Normals,
        run: Run,
    ) -> (Preprocessed, Option<Normals>) {
        let resolver = self.code.resolver();
        let mut preprocessor = run.start(&self.code, &resolver);
        let header = surface.source("surface-header", surface.header(normals));
        [macros, &header].into_iter().chain(&self.code.sources).for_each(|source| preprocessor.run(source));
        let so_far = preprocessor.output();
        if so_far.diagnostics.iter().any(Diagnostic::is_error) {
            return (run.finish(preprocessor), None);
        }
        let write = |tokens: &[Token]| {
            let (unit, faults) = hlsl::parse(tokens, &so_far.source_map);
            if faults.iter().any(Diagnostic::is_error) {
                return Err(faults);
            }
            surface.program(&unit, tokens, &so_far.source_map.symbols).map_err(|error| vec![error])
        };
        // An error's advice draws on the whole library.
        let used = used_items(so_far, &|name| surface.may_ask_about(name));
        let program = write(&used.tokens(&so_far.tokens)).or_else(|_| write(&so_far.tokens));
        let found = program.as_ref().ok().map(|program| program.normals);
        let mut faults = Vec::new();
        match program {
            Ok(program) => preprocessor.run(&surface.source(SURFACE_FILE, program.code)),
            Err(errors) => faults = errors,
        }
        let mut preprocessed = run.finish(preprocessor);
        preprocessed.diagnostics.extend(faults);
        (preprocessed, found)
    }
}

impl Translation {
    /// Whether its text names any macro in which its own stage and keywords differ from those of another stage.
    fn tells_apart(&self, own: &[&str], stage: Stage, keywords: &[&str]) -> bool {
        let stages = [self.entries[0].stage, stage].map(stage_macro);
        let differing =
            own.iter().chain(keywords).copied().filter(|keyword| own.contains(keyword) != keywords.contains(keyword));
        // The first source is the one that defines them.
        let sources = &self.preprocessed.sources[1..];
        differing
            .chain(stages.iter().map(String::as_str))
            .any(|name| sources.iter().any(|source| source.mentions(name)))
    }
}

/// Positions count only in the user's files: those in generated text move with the keywords, and mean nothing.
fn fingerprint(used: &Items, Preprocessed { tokens, source_map, diagnostics, .. }: &Preprocessed) -> u64 {
    let is_users: Vec<_> = source_map.files().iter().map(|file| file.origin() == Origin::User).collect();
    let texts = source_map.symbols.digests();
    let mut digest = Digest::default();
    for item in &used.list {
        for token in &tokens[item.tokens.clone()] {
            let position = u64::from(is_users[token.span.file.index()]) * (u64::from(token.span.start) + 1);
            digest = digest.then(texts[token.text.index()].0 ^ position);
        }
    }
    let mut hasher = DefaultHasher::new();
    (digest, diagnostics).hash(&mut hasher);
    hasher.finish()
}
