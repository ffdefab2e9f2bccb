//! Gives a piece of code URP's names for those of the Built-in pipeline.

use crate::outline::Program;
use crate::report::Report;
use crate::supply::mend::rename;

#[rustfmt::skip]
const RENAMED: [(&str, &str); 18] = [
    ("fixed", "half"), ("fixed2", "half2"), ("fixed3", "half3"), ("fixed4", "half4"), ("fixed3x3", "half3x3"),
    ("_LightColor0", "_MainLightColor"), ("_WorldSpaceLightPos0", "_MainLightPosition"),
    ("UnityObjectToClipPos", "TransformObjectToHClip"), ("UnityWorldToClipPos", "TransformWorldToHClip"),
    ("UnityObjectToWorldNormal", "TransformObjectToWorldNormal"), ("UnityObjectToWorldDir", "TransformObjectToWorldDir"),
    ("UnityWorldToObjectDir", "TransformWorldToObjectDir"), ("UnityWorldSpaceViewDir", "GetWorldSpaceViewDir"),
    ("ShadeSH9", "SampleSH"), ("UNITY_PI", "PI"), ("UNITY_TWO_PI", "TWO_PI"),
    // The main light's direction is the same everywhere.
    ("UnityWorldSpaceLightDir", LIGHT_DIRECTION), ("WorldSpaceLightDir", LIGHT_DIRECTION),
];
const LIGHT_DIRECTION: &str = "MAIN_LIGHT_DIRECTION";

pub fn renamed_for_urp(name: &str) -> Option<&'static str> {
    RENAMED.iter().find(|(old, _)| *old == name).map(|&(_, new)| new)
}

pub fn rename_built_in_names(program: &mut Program, report: &mut Report) {
    for (old, new) in RENAMED {
        let is_own =
            program.items.iter().any(|item| item.name() == Some(old)) || program.defines().any(|own| own == old);
        if !is_own && let Some(at) = rename(program, old, new, false) {
            report.mend(Some(at), format!("URP has no `{old}`, so it was read as `{new}`"));
        }
    }
    if program.mentions(&[LIGHT_DIRECTION]) && program.defines().all(|own| own != LIGHT_DIRECTION) {
        program.add_directive(&format!("#define {LIGHT_DIRECTION}(position) _MainLightPosition.xyz"));
    }
}
