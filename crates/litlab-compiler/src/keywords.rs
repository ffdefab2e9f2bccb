//! The sets of keywords that a program declares, and the choice of one combination from each.

use litlab_source::Location;
use rustc_hash::FxHashSet;

use crate::Stage;

/// In a project that uses VR, Unity also compiles every pass with each of these.
pub const STEREO_KEYWORDS: [&str; 2] = ["STEREO_INSTANCING_ON", "UNITY_SINGLE_PASS_STEREO"];

const VERTEX_LIGHTS: &str = "VERTEXLIGHT_ON";

/// One `multi_compile` or `shader_feature` line. Each variant takes exactly one of its choices.
#[derive(Clone, Debug)]
pub struct KeywordSet {
    pub kind: KeywordSetKind,
    /// Never empty. The first is the default. Only a shortcut has choices of several keywords, the smaller ones first.
    pub choices: Vec<Vec<String>>,
    /// The only stage that sees the keywords, as `multi_compile_fragment` asks.
    pub stage: Option<Stage>,
    /// Whether only a material can switch its keywords on, as `multi_compile_local` asks.
    pub is_local: bool,
    pub location: Location,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeywordSetKind {
    MultiCompile,
    ShaderFeature,
    /// Its keywords are uniforms in Unity, which `if` can test and `#if` cannot.
    DynamicBranch,
    /// What follows `multi_compile_`: `fwdbase`, `fog`.
    Shortcut(String),
}

impl KeywordSet {
    /// The choice with the most enabled keywords. As in Unity, one that is not enabled outweighs all that are.
    pub fn choose(&self, enabled: &[impl AsRef<str>]) -> &[String] {
        let is_enabled = |keyword: &String| enabled.iter().any(|other| other.as_ref() == keyword);
        // Nearly always one has only enabled keywords, and that is quicker to find.
        let mut best: Option<&Vec<String>> = None;
        for choice in self.choices.iter().rev() {
            if best.is_none_or(|best| choice.len() >= best.len()) && choice.iter().rev().all(is_enabled) {
                best = Some(choice);
            }
        }
        let cost = |choice: &&Vec<String>| choice.iter().map(|it| if is_enabled(it) { -1 } else { 16 }).sum::<i32>();
        best.or_else(|| self.choices.iter().min_by_key(cost)).map_or(&[], Vec::as_slice)
    }

    /// Each once.
    pub fn keywords(&self) -> impl Iterator<Item = &String> {
        let mut seen = FxHashSet::default();
        self.choices.iter().flatten().filter(move |&keyword| seen.insert(keyword))
    }

    /// Whether a stage's code can test one of its keywords. The shortcuts compile vertex lights into no fragment stage.
    pub fn shows(&self, keyword: &str, stage: Stage) -> bool {
        self.stage.is_none_or(|only| only == stage)
            && !(stage == Stage::Fragment && self.is_shortcut() && keyword == VERTEX_LIGHTS)
    }

    /// Whether there may be a keyword that it does not [show](Self::shows) to a stage.
    pub fn hides_any(&self, stage: Stage) -> bool {
        !self.shows(VERTEX_LIGHTS, stage)
    }

    pub fn is_shortcut(&self) -> bool {
        matches!(self.kind, KeywordSetKind::Shortcut(_))
    }

    /// Drops the choices that have one of these keywords.
    pub fn skip(&mut self, skipped: &[impl AsRef<str>]) {
        self.choices.retain(|choice| !skipped.iter().any(|keyword| choice.iter().any(|own| own == keyword.as_ref())));
        if self.choices.is_empty() {
            self.choices.push(Vec::new());
        }
    }

    /// The set that `#pragma multi_compile_NAME` stands for.
    pub(crate) fn shortcut(name: &str, location: &Location) -> Option<Self> {
        // An old spelling, which Shader Forge writes.
        let name = if name == "fwdbase_fullshadows" { "fwdbase" } else { name };
        let mut choices = shortcut_choices(name)?;
        choices.sort_by_key(Vec::len);
        let choices = choices.into_iter().map(|choice| choice.into_iter().map(str::to_owned).collect()).collect();
        let kind = KeywordSetKind::Shortcut(name.to_owned());
        Some(Self { kind, choices, stage: None, is_local: false, location: location.clone() })
    }
}

const SHADOWS: &[&str] = &["SHADOWS_SCREEN", "SHADOWS_DEPTH", "SHADOWS_CUBE", "SHADOWS_SOFT", "SHADOWS_SHADOWMASK"];

/// The keywords of mixed lighting, and the version of Unity that brought them.
const MASK: &[&str] = &["SHADOWS_SHADOWMASK", "LIGHTMAP_SHADOW_MIXING"];
const MIXED_LIGHTING: u32 = 560;

/// The built-in keywords that a version of Unity has no variants for.
pub(crate) fn newer_than(unity_version: u32) -> &'static [&'static str] {
    if unity_version < MIXED_LIGHTING { MASK } else { &[] }
}

/// The keywords that an option such as `nolightmap` takes from a shortcut or a surface shader.
pub(crate) fn removed_by(option: &str) -> Option<&'static [&'static str]> {
    Some(match option {
        "nolightmap" => &["LIGHTMAP_ON", "DYNAMICLIGHTMAP_ON", "LIGHTMAP_SHADOW_MIXING"],
        "nodynlightmap" => &["DYNAMICLIGHTMAP_ON"],
        "nodirlightmap" => &["DIRLIGHTMAP_COMBINED"],
        "novertexlight" | "novertexlights" => &["VERTEXLIGHT_ON"],
        "noshadowmask" => &["SHADOWS_SHADOWMASK"],
        "noshadow" => SHADOWS,
        "noambient" => &["LIGHTPROBE_SH"],
        _ => return None,
    })
}

type Choices = Vec<Vec<&'static str>>;

fn shortcut_choices(name: &str) -> Option<Choices> {
    let lights = ["POINT", "DIRECTIONAL", "SPOT", "POINT_COOKIE", "DIRECTIONAL_COOKIE"];
    let one_of = |keywords: &[&'static str]| keywords.iter().map(|&keyword| vec![keyword]).collect::<Choices>();
    let none_or = |keywords: &[&'static str]| [vec![Vec::new()], one_of(keywords)].concat();
    let baked = ["LIGHTPROBE_SH", "LIGHTMAP_ON", "DYNAMICLIGHTMAP_ON", "DIRLIGHTMAP_COMBINED"];
    let unshadowed_base = || with_any(with_any(one_of(&["DIRECTIONAL"]), &baked), &["VERTEXLIGHT_ON"]);
    let shadowed_lights = || with_any(with_any(one_of(&lights), &SHADOWS[..4]), MASK);
    let mut choices = match name {
        "fwdbase" => with_any(with_any(unshadowed_base(), &["SHADOWS_SCREEN"]), MASK),
        "fwdbasealpha" => unshadowed_base(),
        "fwdadd" => one_of(&lights),
        "fwdadd_fullshadows" | "lightpass" => shadowed_lights(),
        "prepassfinal" => with_any(with_any(none_or(&["UNITY_HDR_ON"]), &baked), &MASK[..1]),
        "shadowcaster" => return Some(one_of(&["SHADOWS_DEPTH", "SHADOWS_CUBE"])),
        "shadowcollector" => none_or(&["SHADOWS_SPLIT_SPHERES", "SHADOWS_SINGLE_CASCADE"]),
        "fog" => none_or(&["FOG_LINEAR", "FOG_EXP", "FOG_EXP2"]),
        "instancing" => none_or(&["INSTANCING_ON"]),
        "particles" => none_or(&["SOFTPARTICLES_ON"]),
        _ => return None,
    };
    choices.retain(|choice| can_occur(choice));
    Some(choices)
}

/// Each choice with each subset of `optional` added.
fn with_any(choices: Choices, optional: &[&'static str]) -> Choices {
    optional.iter().fold(choices, |mut choices, &keyword| {
        let with: Choices = choices.iter().map(|choice| [choice.as_slice(), &[keyword]].concat()).collect();
        choices.extend(with);
        choices
    })
}

/// Whether the engine ever enables these lighting keywords together.
fn can_occur(choice: &[&str]) -> bool {
    let has = |keyword| choice.contains(&keyword);
    let is_directional = has("DIRECTIONAL") || has("DIRECTIONAL_COOKIE");
    let has_local_shadows = has("SHADOWS_DEPTH") || has("SHADOWS_CUBE");
    choice.iter().all(|keyword| match *keyword {
        "SHADOWS_SCREEN" => is_directional,
        "SHADOWS_DEPTH" => has("SPOT"),
        "SHADOWS_CUBE" => has("POINT") || has("POINT_COOKIE"),
        "SHADOWS_SOFT" => has_local_shadows,
        "DIRLIGHTMAP_COMBINED" => has("LIGHTMAP_ON") || has("DYNAMICLIGHTMAP_ON"),
        "LIGHTMAP_SHADOW_MIXING" => has("LIGHTMAP_ON") || has("SHADOWS_SHADOWMASK"),
        "VERTEXLIGHT_ON" => !has("LIGHTMAP_ON"),
        _ => true,
    })
}
