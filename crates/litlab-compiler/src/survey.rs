//! Which variants of a pass have which lines live, for an editor.

use std::collections::BTreeMap;
use std::sync::Arc;

use litlab_syntax::preprocess::{Condition, Diagram, Forced, Source, Survey, Surveyor};
use litlab_syntax::shaderlab::Language;

use crate::generate::surface::Normals;
use crate::pragmas::stage_macro;
use crate::predefined::{CG_PRELUDE, generated};
use crate::shared::Run;
use crate::translation::Chosen;
use crate::{KeywordSetKind, Mode, Pass, STEREO_KEYWORDS, Stage, Translation, add_distinct};

/// Its axes are the stage, the colour space, stereo, and then the pass's sets of keywords.
pub struct PassSurvey {
    pub lines: Survey,
    /// The variants that keywords alone can ask for: in the default colour space, and without stereo.
    pub by_keywords: Condition,
    stages: Vec<Stage>,
    /// The choices of stereo, and of each set.
    keywords: Vec<Vec<Vec<String>>>,
}

impl PassSurvey {
    /// Those of a variant that [`Survey::example`] gave.
    pub fn keywords(&self, picks: &[usize]) -> Vec<String> {
        self.keywords.iter().zip(picks.iter().skip(2)).flat_map(|(choices, &pick)| choices[pick].clone()).collect()
    }

    /// In how many of its sets of keywords a variant differs from the default.
    pub fn distance(&self, picks: &[usize]) -> usize {
        picks.iter().skip(2).filter(|&&pick| pick != 0).count()
    }
}

impl Pass {
    /// `None` if no variant can be compiled, as in a pass for another pipeline.
    pub fn survey(&self) -> Option<PassSurvey> {
        let mut stages = Vec::new();
        add_distinct(&mut stages, self.entries.iter().map(|entry| entry.stage));
        stages.sort_by_key(|&stage| stage != Stage::Fragment);
        let first = *stages.first().filter(|_| self.fault.is_none())?;

        let mut diagram = Diagram::default();
        let (of_stages, of_spaces) = (diagram.add_axis(stages.len()), diagram.add_axis(2));
        let mut flags: Vec<_> = stages.iter().map(|&stage| stage_macro(stage)).zip(of_stages.clone()).collect();
        flags.push(("UNITY_COLORSPACE_GAMMA".into(), of_spaces[0]));
        let of_stereo = diagram.add_axis(1 + STEREO_KEYWORDS.len());
        flags.extend(STEREO_KEYWORDS.map(String::from).into_iter().zip(of_stereo[1..].iter().copied()));
        let mut keywords = vec![[Vec::new()].into_iter().chain(STEREO_KEYWORDS.map(|it| vec![it.into()])).collect()];
        let mut enabled: Vec<_> = STEREO_KEYWORDS.into_iter().zip(of_stereo[1..].iter().copied()).collect();
        for set in self.keyword_sets.iter().filter(|set| set.kind != KeywordSetKind::DynamicBranch) {
            let mut choices = set.choices.clone();
            choices.sort_by_key(Vec::len);
            let of_choices = diagram.add_axis(choices.len());
            for keyword in set.keywords() {
                let seeing = |&stage: &Stage| set.shows(keyword, stage);
                let seen = any(&mut diagram, &of_stages, stages.iter().map(seeing));
                let chosen = any(&mut diagram, &of_choices, choices.iter().map(|choice| choice.contains(keyword)));
                flags.push((keyword.clone(), diagram.both(seen, chosen)));
                enabled.push((keyword, chosen));
            }
            keywords.push(choices);
        }
        let by_keywords = diagram.both(of_spaces[0], of_stereo[0]);
        let raised = self.raised_targets(&mut diagram, &enabled);

        let resolver = self.code.resolver();
        let mut surveyor = Surveyor::new(&resolver, diagram);
        let in_linear = Mode { linear: true, ..Mode::default() };
        surveyor.run(&self.macros(&Chosen(Vec::new()), first, in_linear), Condition::ALWAYS);
        surveyor.run(&generated("stage", format!("#undef {}", stage_macro(first))), Condition::ALWAYS);
        let flags = flags.into_iter().map(|(name, variants)| (format!("#define {name} 1"), variants));
        let targets = raised.into_iter().map(|(level, variants)| (format!("#define SHADER_TARGET {level}"), variants));
        for (definition, variants) in flags.chain(targets) {
            surveyor.run(&generated("variant", definition), variants);
        }
        self.opening().iter().chain(&self.code.sources).for_each(|source| surveyor.run(source, Condition::ALWAYS));
        Some(PassSurvey { lines: surveyor.finish(), by_keywords, stages, keywords })
    }

    /// The targets that keywords raise it to, from the lowest, each with the variants that have such a keyword.
    fn raised_targets(&self, diagram: &mut Diagram, keywords: &[(&str, Condition)]) -> BTreeMap<u32, Condition> {
        let version = self.code.includes.options.unity_version;
        let target = |keywords: &[&str]| self.code.pragmas.targets.of_variant(keywords, version);
        let mut raised = BTreeMap::new();
        for &(keyword, variants) in keywords.iter().filter(|(keyword, _)| target(&[keyword]) > target(&[])) {
            let known = raised.entry(target(&[keyword])).or_insert(Condition::NEVER);
            *known = diagram.either(*known, variants);
        }
        raised
    }

    /// What comes between the predefined macros and its own code.
    fn opening(&self) -> Option<Arc<Source>> {
        match &self.surface {
            Some(surface) => Some(surface.source("surface-header", surface.header(Normals::FromMesh))),
            None => (self.code.language == Language::Cg).then(|| CG_PRELUDE.clone()),
        }
    }

    /// One stage of a variant of its survey, in a run that can tell which lines it has reached.
    pub fn watch(&self, survey: &PassSurvey, picks: &[usize], forced: &Forced) -> Translation {
        let (keywords, mode) = (survey.keywords(picks), Mode { linear: picks[1] == 1, ..Mode::default() });
        let stage = survey.stages[picks[0]];
        let entries = self.entries.iter().filter(|entry| entry.stage == stage).cloned().collect();
        let chosen = self.choose(&keywords);
        self.translation(entries, &keywords, &chosen, self.preprocess(&chosen, stage, mode, Run::Watched(forced)))
    }
}

/// The variants that pick one of the wanted choices of an axis.
fn any(diagram: &mut Diagram, choices: &[Condition], wanted: impl Iterator<Item = bool>) -> Condition {
    let picked = choices.iter().zip(wanted).filter(|(_, is_wanted)| *is_wanted);
    picked.fold(Condition::NEVER, |all, (&choice, _)| diagram.either(all, choice))
}
