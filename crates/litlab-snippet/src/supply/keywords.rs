//! The variants that a program's code needs.

use std::collections::BTreeSet;

use super::passes::{ADD, BASE, CASTER, LIGHT_KEYWORDS, OF_LIGHTS};
use super::stages::add_pragma;
use super::{macros, urp};
use crate::outline::{Pass, Program};
use crate::report::{Report, Topic};
use crate::token::Token;

/// Each is surveyed on its own.
const MOST_KEYWORDS: usize = 8;

/// The keywords that a program's own `#if`s test, and that nothing defines.
fn tested_keywords(program: &Program) -> Vec<String> {
    let known: BTreeSet<_> = program.defines().collect();
    let tested = program.tokens().filter(|token| token.is_conditional()).flat_map(|token| token.words().skip(1));
    let is_keyword = |word: &&str| {
        !word.contains(char::is_lowercase) && !word.starts_with(|c: char| c.is_ascii_digit()) && !known.contains(word)
    };
    tested.filter(is_keyword).collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
}

pub fn supply(pass: &mut Pass, report: &mut Report) {
    let (is_additive, is_caster) = (pass.has_light_mode(ADD), pass.has_light_mode(CASTER));
    let is_base = pass.has_light_mode(BASE) || pass.is_untagged();
    let Some(program) = pass.program.as_mut().filter(|program| !program.names_surface()) else { return };
    let declared: BTreeSet<String> = program
        .tokens()
        .filter(|it| it.directive() == Some("pragma"))
        .flat_map(Token::words)
        .map(String::from)
        .collect();
    let tested = tested_keywords(program);
    let sets = macros::in_use(program);
    let uses = |part: &str| sets.iter().any(|set| set.fields.contains(part));
    let tests_lights = tested.iter().any(|word| {
        LIGHT_KEYWORDS.contains(&word.as_str()) || OF_LIGHTS.contains(&word.as_str()) || word.starts_with("LIGHTMAP")
    });
    let is_mixed = program.mentions(&["TRANSFER_SHADOW", "TRANSFER_VERTEX_TO_FRAGMENT"])
        && program.mentions(&["UNITY_LIGHT_ATTENUATION"]);
    let is_guarded =
        tested.iter().any(|word| word.starts_with("POINT")) || declared.iter().any(|it| it.contains("fwdadd"));
    let ignores_cookies = program.mentions(&["_LightTexture0"]) && !is_guarded;
    let has_vertex_lights = is_base && program.mentions(&["unity_4LightPosX0", "Shade4PointLights"]);
    if has_vertex_lights {
        let hint = "only point lights that are not drawn per pixel are vertex lights: try `--lights three --set pixel_light_count=0`";
        report.guess(Topic::Surroundings, None, "", hint);
    }
    let is_built_in = !program.is_urp();
    let shortcuts = [
        (
            "multi_compile_fwdbase",
            is_base && (uses("SHADOW_COORDS") || uses("LIGHTING_COORDS") || tests_lights || has_vertex_lights),
        ),
        ("multi_compile_fwdadd", is_additive),
        // The older macros have no field for a shadow mask, which the newer reader asks for.
        ("skip_variants SHADOWS_SHADOWMASK", is_mixed),
        // A cookie takes the place of the falloff's texture.
        ("skip_variants POINT_COOKIE DIRECTIONAL_COOKIE", is_additive && ignores_cookies),
        ("multi_compile_shadowcaster", is_caster),
        ("multi_compile_fog", uses("FOG")),
    ];
    for (pragma, _) in shortcuts.into_iter().filter(|&(pragma, is_needed)| {
        is_needed && is_built_in && !declared.iter().any(|it| pragma.split(' ').any(|word| it.starts_with(word)))
    }) {
        add_pragma(program, pragma, report);
    }
    let is_materials = |word: &&String| {
        (word.starts_with('_') || word.ends_with("_ON")) && !word.starts_with("__") && program.home_of(word).is_none()
    };
    let is_unitys = |word: &str| {
        word == "VERTEXLIGHT_ON"
            || word.contains("LIGHTMAP")
            || word.contains("INSTANCING")
            || word.starts_with("UNITY")
            || (!is_built_in && urp::sets_keyword(word))
    };
    let own: Vec<_> =
        tested.iter().filter(is_materials).filter(|it| !declared.contains(*it) && !is_unitys(it)).collect();
    for keyword in own.into_iter().take(MOST_KEYWORDS) {
        add_pragma(program, &format!("shader_feature {keyword}"), report);
    }
}

/// The sets of keywords under which all of a program's own code shows.
pub fn variants(pass: &Pass) -> Vec<Vec<String>> {
    let Some(program) = &pass.program else { return Vec::new() };
    let mut alone = tested_keywords(program);
    alone.retain(|word| word != "DIRECTIONAL" && program.home_of(word).is_none());
    alone.truncate(MOST_KEYWORDS);
    let mut variants = vec![vec!["DIRECTIONAL".to_owned()]];
    variants.extend(pass.has_light_mode(ADD).then(|| vec!["POINT".to_owned()]));
    if program.mentions(&[
        "UNITY_SHADOW_ATTENUATION",
        "UNITY_LIGHT_ATTENUATION",
        "UNITY_TRANSFER_SHADOW",
        "UNITY_TRANSFER_LIGHTING",
    ]) {
        variants.push(["DIRECTIONAL", "LIGHTMAP_ON", "SHADOWS_SHADOWMASK"].map(String::from).to_vec());
    }
    if program.is_urp() && program.mentions(&["USE_FORWARD_PLUS", "USE_CLUSTER_LIGHT_LOOP", "LIGHT_LOOP_BEGIN"]) {
        variants.push(["_FORWARD_PLUS", "_CLUSTER_LIGHT_LOOP"].map(String::from).to_vec());
    }
    // The first is the one that is drawn by default. URP's own macros, which the code may test, follow from these.
    if program.is_urp() && program.tokens().any(Token::is_conditional) {
        variants.insert(0, ["_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS"].map(String::from).to_vec());
    }
    variants.extend(alone.into_iter().map(|keyword| vec![keyword]));
    variants.dedup();
    variants
}
