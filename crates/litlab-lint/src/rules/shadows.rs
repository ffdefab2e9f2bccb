//! What the two rules about shadows share.

use litlab_source::Location;

use crate::program::Program;

const DECLARING: &[&str] = &["SHADOW_COORDS", "UNITY_SHADOW_COORDS", "LIGHTING_COORDS", "UNITY_LIGHTING_COORDS"];
const READING: &[&str] =
    &["SHADOW_ATTENUATION", "UNITY_SHADOW_ATTENUATION", "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION"];

/// The macro that declares the shadow coordinate, if an opaque pass goes on to read a shadow.
pub fn coordinate(program: &Program) -> Option<Location> {
    let reads = program.macro_uses(READING).any(|(code, span)| code.runs(span));
    let (code, span) = program.macro_uses(DECLARING).next()?;
    (reads && program.subject.is_opaque).then(|| code.locate(span))
}
