//! A light of URP that is meant to have a shadow, and is fetched without one.

use std::ops::RangeFrom;

use litlab_hlsl::walk_exprs;
use litlab_source::{Code, Diagnostic, Location, Origin, Severity};
use rustc_hash::FxHashSet;

use super::{Rule, shadows, warning_if};
use crate::Example;
use crate::flow::Sources;
use crate::flow::urp::{ADDITIONAL_LIGHT, MAIN_LIGHT, STOCK_LIGHTING};
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::UnshadowedLight,
    severity: Severity::Warning,
    explanation: "\
Shadows are meant, but a light of URP comes from an overload that has none.

`GetMainLight()` and `GetAdditionalLight(i, positionWS)` always give a `shadowAttenuation` of 1. The main light needs a
shadow coordinate, and another light a shadow mask. The colour must then be multiplied by that field.

It is a warning if the pass both has the shadow keywords and uses the field or a coordinate, and a note if it does only
one of these.",
    example: Example(
        r#" HLSLPROGRAM
 #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE
 half4 frag(v2f i) : SV_Target {
-    Light light = GetMainLight();
+    Light light = GetMainLight(TransformWorldToShadowCoord(i.world));
     return half4(light.color * light.shadowAttenuation, 1);
 }
 ENDHLSL"#,
    ),
    check,
};

/// What a shader that reads the shadow maps by itself has to name.
const OWN_SAMPLING: &[&str] = &[
    "_MainLightShadowmapTexture",
    "_AdditionalLightsShadowmapTexture",
    "_ScreenSpaceShadowmapTexture",
    "SampleScreenSpaceShadowmap",
];

fn check(program: &Program) -> Vec<Diagnostic> {
    if !program.is_urp_forward() || program.mentions(OWN_SAMPLING) {
        return Vec::new();
    }
    if program.mentions(STOCK_LIGHTING) {
        return no_coordinate(program).into_iter().collect();
    }
    let Some(sources) = program.color_sources() else { return Vec::new() };
    let of_main = main_light(program, sources).or_else(|| unused_shadow(program, sources));
    of_main.into_iter().chain(additional_light(program, sources)).collect()
}

/// URP's own lighting takes the place in the shadow map from its `InputData`.
fn no_coordinate(program: &Program) -> Option<Diagnostic> {
    let (name, call) = program.first_call(STOCK_LIGHTING, ..)?;
    let is_unset = shadows::has_main_keyword(program) && !program.mentions(&["shadowCoord", "InitializeInputData"]);
    let found = RULE.at(call, format!("`{name}` gives the main light no shadow: nothing sets `shadowCoord`"));
    is_unset.then(|| found.with_help("write `inputData.shadowCoord = TransformWorldToShadowCoord(positionWS);`"))
}

fn main_light(program: &Program, sources: Sources) -> Option<Diagnostic> {
    let (_, call) = program.first_call(&[MAIN_LIGHT], ..1)?;
    let has_keyword = shadows::has_main_keyword(program);
    let is_used = sources.has(Sources::UNSHADOWED_MAIN) || program.first_call(shadows::MAIN_COORDINATE, ..).is_some();
    if !(has_keyword || is_used) || program.mentions(shadows::MAIN_SAMPLERS) || may_call(program, MAIN_LIGHT, 1..) {
        return None;
    }
    let found = RULE.at(call, "`GetMainLight()` gives no shadow: its `shadowAttenuation` is always 1");
    let found = found.with_help("write `GetMainLight(TransformWorldToShadowCoord(positionWS))`");
    Some(warning_if(has_keyword && is_used, found))
}

fn additional_light(program: &Program, sources: Sources) -> Option<Diagnostic> {
    let (_, call) = program.first_call(&[ADDITIONAL_LIGHT], ..3)?;
    let (has_keyword, is_used) =
        (program.has_keyword(shadows::ADDITIONAL), sources.has(Sources::UNSHADOWED_ADDITIONAL));
    // Code that shades every light alike reads the field for the main light's sake.
    let is_meant = has_keyword || (is_used && !sources.has(Sources::MAIN_SHADOW.with(Sources::UNSHADOWED_MAIN)));
    if !is_meant || program.mentions(shadows::ADDITIONAL_SAMPLERS) || may_call(program, ADDITIONAL_LIGHT, 3..) {
        return None;
    }
    let message = "`GetAdditionalLight` with two arguments gives no shadow: its `shadowAttenuation` is always 1";
    let found =
        RULE.at(call, message).with_help("add a shadow mask: `GetAdditionalLight(i, positionWS, half4(1, 1, 1, 1))`");
    Some(warning_if(has_keyword && is_used, found))
}

fn unused_shadow(program: &Program, sources: Sources) -> Option<Diagnostic> {
    let (_, call) = program.first_call(&[MAIN_LIGHT], 1..)?;
    let is_used = sources.has(Sources::MAIN_SHADOW)
        || shadows::may_use_shadow(program)
        || program.mentions(shadows::MAIN_SAMPLERS);
    let found = RULE.at(call, "this light's shadow is fetched, but nothing reads its `shadowAttenuation`");
    let found = found.with_help("multiply the light's colour by `shadowAttenuation`");
    (!is_used).then(|| warning_if(shadows::has_main_keyword(program), found))
}

/// Whether the user's text calls a function with so many arguments, or has a call of it that this variant skips.
fn may_call(program: &Program, name: &str, arguments: RangeFrom<usize>) -> bool {
    program.stages.iter().any(|code| {
        let (mut seen, mut fits) = (FxHashSet::default(), false);
        for function in code.module.functions.iter().filter(|function| code.is_users(function.name.span)) {
            walk_exprs(function.body.as_deref().unwrap_or_default(), &mut |expr| {
                if let Some(call) = expr.call().filter(|_| code.library_name(expr) == Some(name)) {
                    seen.insert((call.name.file, call.name.start));
                    fits |= arguments.contains(&call.arguments.len());
                }
            });
        }
        fits || times_written(code, name) > seen.len()
    })
}

fn times_written(code: &StageCode, name: &str) -> usize {
    let preprocessed = &code.analysis.translation.preprocessed;
    let own = code.analysis.source_map().files().iter().filter(|file| file.origin() == Origin::User);
    own.map(|file| preprocessed.words(&Location::new(file, 0..file.text().len())).filter(|&it| it == name).count())
        .sum()
}
