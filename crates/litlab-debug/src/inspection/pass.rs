//! One pass: where it comes from, its keywords, and what its variants cost.

use std::fmt;

use litlab::tools::{KeywordSet, KeywordSetKind, ListedPass, Listing, PassKind};
use litlab_ir::Stage;
use litlab_render::{PassRef, Step};
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::StageCost;
use crate::cost::counted;

#[derive(Clone, Debug, Serialize)]
pub struct PassReport {
    /// An index into the inspection's shaders.
    pub shader: usize,
    /// Counted from 0, as in Unity.
    pub pass: usize,
    /// In upper case, or empty.
    pub name: String,
    pub light_mode: String,
    /// `written`, `surface`, `fixed-function` or `grab`.
    pub kind: &'static str,
    /// The other shader that `UsePass` or `Fallback` takes it from.
    pub from: Option<String>,
    pub file: String,
    pub line: usize,
    /// All that it declares.
    pub keywords: Vec<String>,
    pub keyword_lines: Vec<KeywordLine>,
    /// The combinations of its keywords. It stops at the largest number that fits.
    pub variants: u64,
    /// Whether the scene draws the variants below. If not, there is one, which the material's keywords choose.
    pub drawn: bool,
    #[serde(flatten)]
    pub cost: VariantCost,
    pub other_variants: Vec<VariantCost>,
}

/// One `multi_compile` or `shader_feature` line.
#[derive(Clone, Debug, Serialize)]
pub struct KeywordLine {
    pub pragma: String,
    pub keywords: Vec<String>,
    pub variants: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct VariantCost {
    /// The keywords that are on.
    pub variant: Vec<String>,
    /// A variant that litlab cannot compile has neither.
    pub vertex: Option<StageCost>,
    pub fragment: Option<StageCost>,
    /// Its hull, domain and geometry stages, in order.
    pub stages: Vec<FurtherCost>,
}

/// For one patch, one vertex of a domain, or one primitive.
#[derive(Clone, Debug, Serialize)]
pub struct FurtherCost {
    pub stage: &'static str,
    #[serde(flatten)]
    pub cost: StageCost,
}

impl PassReport {
    pub(super) fn new(shader: usize, listing: &Listing, listed: &ListedPass) -> Self {
        let (holder, name, light_mode, kind, location, sets) = match &listed.step {
            Step::Grab { shader, grab, .. } => (shader, &grab.name, "GrabPass", "grab", &grab.location, &[][..]),
            Step::Draw(PassRef { shader, pass, .. }) => {
                let kind = match pass.kind {
                    PassKind::Written => "written",
                    PassKind::Surface => "surface",
                    PassKind::FixedFunction => "fixed-function",
                };
                (shader, &pass.name, pass.light_mode_name(), kind, &pass.location, &pass.keyword_sets[..])
            }
        };
        let location = location.shown();
        let further = |stage: &Stage| FurtherCost { stage: stage.kind.name(), cost: StageCost::of(stage) };
        let mut costs = listed.variants.iter().map(|variant| VariantCost {
            variant: variant.keywords.clone(),
            vertex: variant.program.as_ref().map(|program| StageCost::of(program.vertex())),
            fragment: variant.program.as_ref().map(|program| StageCost::of(program.fragment())),
            stages: variant.program.iter().flat_map(|program| program.further()).map(further).collect(),
        });
        let free = || Some(StageCost::default());
        let keyword_lines: Vec<_> = sets.iter().map(KeywordLine::of).collect();
        let has_program = !listed.variants.is_empty();
        Self {
            shader,
            pass: listed.index,
            name: name.clone().unwrap_or_default(),
            light_mode: light_mode.into(),
            kind,
            from: (holder.file.path() != listing.shader.file.path()).then(|| holder.name.clone()),
            file: location.file.path().display().to_string(),
            line: location.line_and_column().0,
            keywords: each_once(keyword_lines.iter().flat_map(|line| &line.keywords)),
            variants: keyword_lines.iter().map(|line| line.variants).fold(has_program.into(), u64::saturating_mul),
            keyword_lines,
            drawn: listed.is_drawn,
            cost: costs.next().unwrap_or_else(|| VariantCost {
                variant: Vec::new(),
                vertex: free(),
                fragment: free(),
                stages: Vec::new(),
            }),
            other_variants: costs.collect(),
        }
    }

    /// The variants that have a cost. A grab has none.
    pub fn costs(&self) -> impl Iterator<Item = &VariantCost> {
        [&self.cost].into_iter().filter(|_| self.variants > 0).chain(&self.other_variants)
    }
}

impl KeywordLine {
    fn of(set: &KeywordSet) -> Self {
        let (pragma, variants) = match &set.kind {
            KeywordSetKind::MultiCompile => ("multi_compile".into(), set.choices.len()),
            KeywordSetKind::ShaderFeature => ("shader_feature".into(), set.choices.len()),
            KeywordSetKind::Shortcut(name) => (format!("multi_compile_{name}"), set.choices.len()),
            // Unity compiles one program for all of its choices.
            KeywordSetKind::DynamicBranch => ("dynamic_branch".into(), 1),
        };
        Self { pragma, keywords: each_once(set.choices.iter().flatten()), variants: variants as u64 }
    }
}

fn each_once<'a>(keywords: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut seen = FxHashSet::default();
    keywords.filter(|&keyword| seen.insert(keyword)).cloned().collect()
}

/// Its heading, without its number.
impl fmt::Display for PassReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.light_mode)?;
        if !self.name.is_empty() {
            write!(f, " \"{}\"", self.name)?;
        }
        match self.kind {
            "grab" => return write!(f, ", a copy of the screen"),
            "surface" => write!(f, ", generated from a surface shader")?,
            "fixed-function" => write!(f, ", generated from fixed-function commands")?,
            _ => {}
        }
        self.from.iter().try_for_each(|from| write!(f, ", from \"{from}\""))?;
        let at_least = if self.variants == u64::MAX { "at least " } else { "" };
        write!(f, ", {at_least}{}", counted(self.variants, "variant", "variants"))
    }
}

impl fmt::Display for KeywordLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (x{}): {}", self.pragma, self.variants, self.keywords.join(" "))
    }
}
