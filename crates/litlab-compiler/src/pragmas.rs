//! What a program's `#pragma` lines ask for.

use litlab_source::{Diagnostic, Location, nearest};
use litlab_syntax::preprocess::{Pragma, Word};

use crate::keywords::{newer_than, removed_by};
use crate::{KeywordSet, KeywordSetKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
    Geometry,
    Hull,
    Domain,
}

impl Stage {
    const ALL: [Self; 5] = [Self::Vertex, Self::Fragment, Self::Geometry, Self::Hull, Self::Domain];

    /// As in its `#pragma`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Fragment => "fragment",
            Self::Geometry => "geometry",
            Self::Hull => "hull",
            Self::Domain => "domain",
        }
    }

    pub(crate) fn macro_name(self) -> String {
        format!("SHADER_STAGE_{}", self.name().to_ascii_uppercase())
    }

    fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.name() == name)
    }
}

/// The function that a stage starts in.
#[derive(Clone, Debug)]
pub struct Entry {
    pub stage: Stage,
    pub function: String,
    /// The name in the `#pragma`.
    pub location: Location,
}

#[derive(Clone, Debug)]
pub(crate) struct Pragmas {
    pub entries: Vec<Entry>,
    pub keyword_sets: Vec<KeywordSet>,
    pub skipped_keywords: Vec<String>,
    /// The value of `SHADER_TARGET`.
    pub target: u32,
    pub surface: Option<Pragma>,
    pub excludes_direct3d: bool,
    /// What the program needs and litlab lacks, with the pragma that says so.
    pub unsupported: Option<(&'static str, Location)>,
}

impl Default for Pragmas {
    fn default() -> Self {
        let (entries, keyword_sets, skipped_keywords) = Default::default();
        Self {
            entries,
            keyword_sets,
            skipped_keywords,
            target: 25,
            surface: None,
            excludes_direct3d: false,
            unsupported: None,
        }
    }
}

/// Starts of the words in `#pragma require` that ask for what only the DXC compiler has.
const DXC_FEATURES: &[&str] = &["native16bit", "int64", "wave", "quadshuffle", "barycentrics", "inlineraytracing"];

/// Before this version, Unity compiles no variant for mixed lighting.
const SHADOW_MASKS_ADDED: u32 = 560;

/// The pragmas that a slip of the keyboard is most likely to have been meant as.
const COMMON: &[&str] = &[
    "vertex",
    "fragment",
    "geometry",
    "surface",
    "target",
    "multi_compile",
    "shader_feature",
    "multi_compile_fwdbase",
    "multi_compile_fwdadd",
    "multi_compile_fwdadd_fullshadows",
    "multi_compile_shadowcaster",
    "multi_compile_fog",
    "multi_compile_instancing",
];

impl Pragmas {
    pub fn read(all: Vec<Pragma>, unity_version: u32, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut pragmas = Self::default();
        pragmas.skipped_keywords.extend(newer_than(unity_version).iter().map(|&keyword| keyword.to_owned()));
        for pragma in all {
            let Some((name, arguments)) = pragma.words.split_first() else { continue };
            if !pragmas.apply(&name.value, arguments, &pragma)
                && let Some(meant) = nearest(&name.value, COMMON.iter().copied())
            {
                let warning = Diagnostic::warning("unknown-pragma", format!("Unity ignores `#pragma {}`", name.value));
                diagnostics.push(warning.at(name.location.clone()).with_help(format!("did you mean `{meant}`?")));
            }
        }
        if unity_version < SHADOW_MASKS_ADDED {
            pragmas.skipped_keywords.extend(["SHADOWS_SHADOWMASK", "LIGHTMAP_SHADOW_MIXING"].map(String::from));
        }
        for set in &mut pragmas.keyword_sets {
            set.skip(&pragmas.skipped_keywords);
        }
        let needed = |entry: &Entry| match entry.stage {
            Stage::Vertex | Stage::Fragment => 0,
            Stage::Geometry => 40,
            Stage::Hull | Stage::Domain => 46,
        };
        pragmas.target = pragmas.entries.iter().map(needed).fold(pragmas.target, u32::max);
        pragmas
    }

    /// Returns whether the pragma is known.
    fn apply(&mut self, name: &str, arguments: &[Word], pragma: &Pragma) -> bool {
        let lists_direct3d = || arguments.iter().any(|word| bare(word) == "d3d11");
        match (name, arguments) {
            ("surface", _) => self.surface = Some(pragma.clone()),
            ("raytracing", _) => self.unsupported = Some(("ray tracing programs", pragma.location.clone())),
            ("require", _)
                if arguments
                    .iter()
                    .any(|word| DXC_FEATURES.iter().any(|start| word.value.to_lowercase().starts_with(start))) =>
            {
                self.unsupported = Some(("features of shader model 6", pragma.location.clone()));
            }
            // A target that keywords follow applies only to their variants.
            ("target", [model]) => self.target = target(&model.value).unwrap_or(self.target),
            ("only_renderers", _) => self.excludes_direct3d |= !lists_direct3d(),
            ("exclude_renderers", _) => self.excludes_direct3d |= lists_direct3d(),
            ("skip_variants", _) => self.skipped_keywords.extend(arguments.iter().map(|word| word.value.clone())),
            (_, [function, ..]) if let Some(stage) = Stage::named(name) => {
                self.entries.retain(|entry| entry.stage != stage);
                let name = bare(function).to_owned();
                self.entries.push(Entry { stage, function: name, location: function.location.clone() });
            }
            _ => {
                return keyword_set(name, arguments, &pragma.location).map(|set| self.keyword_sets.push(set)).is_some();
            }
        }
        true
    }
}

/// A word without the comma or semicolon that habit puts after it.
pub(crate) fn bare(word: &Word) -> &str {
    word.value.trim_end_matches([',', ';'])
}

fn target(model: &str) -> Option<u32> {
    let number: f32 = model.trim_start_matches(char::is_alphabetic).parse().ok()?;
    Some((number * 10.0).round() as u32)
}

fn keyword_set(name: &str, arguments: &[Word], location: &Location) -> Option<KeywordSet> {
    if let Some(mut set) = name.strip_prefix("multi_compile_").and_then(|name| KeywordSet::shortcut(name, location)) {
        arguments.iter().filter_map(|word| removed_by(&word.value)).for_each(|keywords| set.skip(keywords));
        return Some(set);
    }
    let (kind, suffix) = match name.strip_prefix("shader_feature") {
        Some(suffix) => (KeywordSetKind::ShaderFeature, suffix),
        None => {
            (KeywordSetKind::MultiCompile, name.strip_prefix("multi_compile").or(name.strip_prefix("dynamic_branch"))?)
        }
    };
    let stage = match suffix.strip_prefix("_local").unwrap_or(suffix) {
        "" => None,
        suffix => Some(Stage::named(suffix.strip_prefix('_')?)?),
    };
    let keywords = arguments.iter().map(bare);
    let choice =
        |keyword: &str| if keyword.bytes().all(|byte| byte == b'_') { vec![] } else { vec![keyword.to_owned()] };
    let mut choices: Vec<_> = keywords.map(choice).collect();
    if choices.is_empty() || (choices.len() == 1 && !name.starts_with("multi_compile")) {
        choices.insert(0, Vec::new());
    }
    Some(KeywordSet { kind, choices, stage, location: location.clone() })
}
