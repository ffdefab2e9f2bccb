//! Unity's macros come in sets: one declares fields, one fills them, and one reads them.

use super::Job;
use super::interpolators::{Outputs, position_field};
use crate::outline::Program;
use crate::report::Topic;
use crate::token::Token;

pub struct Set {
    /// Each `#` takes an interpolator's number.
    pub fields: &'static str,
    /// `@` stands for the output and `$` for its position. Empty if the reader alone asks for the fields.
    write: &'static str,
    reads: &'static [&'static str],
}

impl Set {
    /// `UNITY_LIGHT_ATTENUATION(atten, 0, worldPos)` reads no field.
    fn is_read(&self, program: &Program) -> bool {
        let reads = |tokens: &[Token]| {
            tokens[0].is_any(self.reads) && !tokens.get(4).is_some_and(|it| it.is("0") && tokens[3].is(","))
        };
        program.items.iter().any(|item| (0..item.tokens.len()).any(|at| reads(&item.tokens[at..])))
    }
}

/// Of each family, the first set that is in use counts.
const FAMILIES: [&[Set]; 5] = [
    &[
        Set {
            fields: "LIGHTING_COORDS(#, #)",
            write: "TRANSFER_VERTEX_TO_FRAGMENT(@);",
            reads: &["LIGHT_ATTENUATION"],
        },
        Set { fields: "SHADOW_COORDS(#)", write: "TRANSFER_SHADOW(@);", reads: &["SHADOW_ATTENUATION"] },
        Set { fields: "UNITY_LIGHTING_COORDS(#, #)", write: "UNITY_TRANSFER_LIGHTING(@, v.texcoord1);", reads: &[] },
        Set {
            fields: "UNITY_SHADOW_COORDS(#)",
            write: "UNITY_TRANSFER_SHADOW(@, v.texcoord1);",
            reads: &["UNITY_LIGHT_ATTENUATION", "UNITY_SHADOW_ATTENUATION"],
        },
    ],
    &[Set {
        fields: "UNITY_FOG_COORDS(#)",
        write: "UNITY_TRANSFER_FOG(@, @.$);",
        reads: &["UNITY_APPLY_FOG", "UNITY_APPLY_FOG_COLOR"],
    }],
    &[Set {
        fields: "V2F_SHADOW_CASTER;",
        write: "TRANSFER_SHADOW_CASTER_NORMALOFFSET(@);",
        reads: &["SHADOW_CASTER_FRAGMENT", "TRANSFER_SHADOW_CASTER"],
    }],
    &[Set { fields: INSTANCE_ID, write: "", reads: &["UNITY_TRANSFER_INSTANCE_ID"] }],
    &[Set { fields: "UNITY_VERTEX_OUTPUT_STEREO", write: "", reads: &["UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO"] }],
];
pub const INSTANCE_ID: &str = "UNITY_VERTEX_INPUT_INSTANCE_ID";

/// Whether a field is one of theirs, which exists only in some variants.
pub fn declares_field(program: &Program, name: &str) -> bool {
    name == "instanceID"
        || (!program.is_urp() && ["_ShadowCoord", "_LightCoord", "fogCoord", "vec"].contains(&name))
        || ["stereoTargetEyeIndex", "internalSurface"].iter().any(|start| name.starts_with(start))
}

pub fn name_of(call: &str) -> &str {
    call.split(['(', ';']).next().unwrap_or_default()
}

pub fn in_use(program: &Program) -> Vec<&'static Set> {
    let of_family = |family: &'static [Set]| {
        let is_written = |set: &&Set| program.mentions(&[name_of(set.fields), name_of(set.write)]);
        family.iter().find(is_written).or_else(|| family.iter().find(|set| set.is_read(program)))
    };
    FAMILIES.into_iter().filter_map(of_family).collect()
}

/// A shadow caster's macros see to the position themselves.
pub fn casts_shadows(program: &Program) -> bool {
    in_use(program).iter().any(|set| set.fields.contains("CASTER"))
}

pub fn supply_writes(job: &mut Job) -> bool {
    let Some(outputs) = Outputs::of(job).filter(|outputs| outputs.is_open(job)) else { return false };
    let mut is_supplied = false;
    for set in in_use(job.program).into_iter().filter(|set| !set.write.is_empty()) {
        let is_filled = job.program.mentions(&[name_of(set.write)])
            || (set.fields.contains("CASTER") && job.program.mentions(&set.reads[1..]));
        if !is_filled && set.is_read(job.program) {
            let code = set.write.replace('@', &outputs.variable).replace('$', &position_field(job, &outputs.ty));
            let end = outputs.place_for(job, "", false);
            job.program.items[outputs.index].insert(end, &code);
            job.report.guess(Topic::Functions, None, format!("`{}`", code.trim_end_matches(';')), "");
            is_supplied = true;
        }
    }
    is_supplied
}
