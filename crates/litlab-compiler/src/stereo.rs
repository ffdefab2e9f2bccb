//! What the user's code shows of being meant for VR. It goes by tokens, so comments and strings say nothing.

use litlab_source::{Location, Origin};
use litlab_syntax::Span;
use litlab_syntax::preprocess::Preprocessed;

use crate::{Shader, Translation};

/// In a project that uses VR, Unity also compiles every pass with each of these.
pub const STEREO_KEYWORDS: [&str; 2] = ["STEREO_INSTANCING_ON", "UNITY_SINGLE_PASS_STEREO"];

/// What the library defines in place of the first.
const INSTANCING_ENABLED: &str = "UNITY_STEREO_INSTANCING_ENABLED";

/// The user's code for VR, as one variant has it.
#[derive(Debug)]
pub struct StereoCode {
    /// Whether a program of the shader, or a file that the variant includes, names a macro that tells VR apart.
    pub has_branches: bool,
    /// The calls of the library's macros for VR, such as `UNITY_VERTEX_OUTPUT_STEREO`.
    calls: Vec<Location>,
}

impl StereoCode {
    pub fn of(shader: &Shader, variant: &[Translation]) -> Self {
        let programs = shader.all_passes().flat_map(|pass| &pass.code.sources);
        let included = variant.iter().flat_map(|translation| &translation.preprocessed.sources);
        let mut own = programs.chain(included).filter(|source| source.file().origin() == Origin::User);
        let names = || STEREO_KEYWORDS.into_iter().chain([INSTANCING_ENABLED]);
        Self {
            has_branches: own.any(|source| names().any(|name| source.mentions(name))),
            calls: variant.iter().flat_map(|translation| calls(&translation.preprocessed)).collect(),
        }
    }

    /// Whether a place lies in a call of a stereo macro, or holds one.
    pub fn has_call_at(&self, Location { file, range }: &Location) -> bool {
        let mut calls = self.calls.iter().filter(|call| call.file.path() == file.path());
        calls.any(|call| call.range.start < range.end && range.start < call.range.end)
    }
}

fn calls(Preprocessed { source_map: map, macros, .. }: &Preprocessed) -> impl Iterator<Item = Location> {
    let is_users = |span: Span| map.file(span.file).origin() == Origin::User;
    let for_stereo = macros.iter().filter(|defined| defined.name.contains("STEREO") && !is_users(defined.name_span));
    let names: Vec<_> = for_stereo.filter_map(|defined| map.symbols.find(&defined.name)).collect();
    let calls = map.all_expansions().iter().filter(move |used| is_users(used.call) && names.contains(&used.name));
    calls.map(|used| map.spelling(used.call))
}
