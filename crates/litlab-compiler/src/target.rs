//! The shader model that a variant is compiled for, which its code reads as `SHADER_TARGET`.

use litlab_syntax::preprocess::Word;

use crate::pragmas::bare;

const DEFAULT: u32 = 25;
pub(crate) const GEOMETRY: u32 = 40;
const COMPUTE: u32 = 45;
pub(crate) const TESSELLATION: u32 = 46;
const COMPUTE_AND_TESSELLATION: u32 = 50;

/// From this version on, a target does not ask for the stages that a program lacks.
const STAGES_COUNT_APART: u32 = 201810;

/// The features of `#pragma require` that raise the target.
const FEATURES: &[(u32, &[&str])] = &[
    (DEFAULT, &["derivatives"]),
    (30, &["interpolators10", "samplelod", "fragcoord", "mrt4"]),
    (35, &["2darray", "instancing"]),
    (GEOMETRY, &["geometry"]),
    (COMPUTE, &["compute", "randomwrite", "msaatex"]),
    (TESSELLATION, &["tessellation", "tesshw"]),
];

/// The built-in keywords that do.
const KEYWORDS: &[(u32, &[&str])] = &[
    (30, &["SHADOWS_SCREEN", "SHADOWS_SOFT", "DIRLIGHTMAP_COMBINED", "DYNAMICLIGHTMAP_ON"]),
    (35, &["INSTANCING_ON", "STEREO_INSTANCING_ON"]),
    (COMPUTE, &["PROCEDURAL_INSTANCING_ON"]),
];

/// What a program's `#pragma target` and `#pragma require` lines, and its stages, ask for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Targets {
    /// The highest `#pragma target` that is for all variants.
    written: Option<u32>,
    /// Each with the keywords of the variants that it is for; with none, it is for all.
    needs: Vec<(u32, Vec<String>)>,
}

/// The arguments of `#pragma require`: its features in lower case, and the keywords after a colon.
pub(crate) fn features_and_keywords(arguments: &[Word]) -> (Vec<String>, Vec<String>) {
    let line = arguments.iter().map(bare).collect::<Vec<_>>().join(" ");
    let (features, keywords) = line.split_once(':').unwrap_or((&line, ""));
    (
        features.split_whitespace().map(str::to_lowercase).collect(),
        keywords.split_whitespace().map(Into::into).collect(),
    )
}

fn level_of(table: &[(u32, &[&str])], name: &str) -> Option<u32> {
    table.iter().find(|(_, names)| names.contains(&name)).map(|&(level, _)| level)
}

fn model(name: &str) -> Option<u32> {
    match name {
        "es3.0" => Some(35),
        "es3.1" => Some(COMPUTE),
        "gl4.1" => Some(TESSELLATION),
        number => number.parse::<f32>().ok().map(|number| (number * 10.0).round() as u32),
    }
}

impl Targets {
    pub fn add_target(&mut self, name: &Word, keywords: &[Word]) {
        let Some(level) = model(bare(name)) else { return };
        match keywords {
            [] => self.written = self.written.max(Some(level)),
            _ => self.needs.push((level, keywords.iter().map(|keyword| bare(keyword).into()).collect())),
        }
    }

    pub fn add_features(&mut self, features: &[String], keywords: &[String]) {
        let mut levels: Vec<_> = features.iter().filter_map(|feature| level_of(FEATURES, feature)).collect();
        levels.sort_unstable();
        levels.dedup();
        self.needs.extend(levels.into_iter().map(|level| (level, keywords.to_vec())));
    }

    pub fn add_stage(&mut self, level: u32) {
        self.needs.push((level, Vec::new()));
    }

    /// The highest that applies to the variant with these keywords.
    pub fn of_variant(&self, keywords: &[&str], unity_version: u32) -> u32 {
        let applies = |own: &[String]| own.is_empty() || own.iter().any(|own| keywords.contains(&own.as_str()));
        let needs = self.needs.iter().filter(|(_, own)| applies(own)).map(|&(level, _)| level);
        let needs: Vec<u32> = needs.chain(keywords.iter().filter_map(|keyword| level_of(KEYWORDS, keyword))).collect();
        let written = self.written.unwrap_or(DEFAULT);
        let computes = matches!(written, COMPUTE | COMPUTE_AND_TESSELLATION) || needs.contains(&COMPUTE);
        let least = match written {
            _ if computes && needs.contains(&TESSELLATION) => COMPUTE_AND_TESSELLATION,
            _ if unity_version < STAGES_COUNT_APART => written,
            GEOMETRY => 35,
            TESSELLATION | COMPUTE_AND_TESSELLATION => COMPUTE,
            _ => written,
        };
        needs.into_iter().fold(least, u32::max)
    }
}
