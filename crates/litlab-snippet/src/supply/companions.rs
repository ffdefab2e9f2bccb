//! The pass that a lone one cannot be seen without.

use litlab_compiler::Pipeline;

use super::entries::Entries;
use super::passes::{ADD, BASE, CASTER, LIGHT_KEYWORDS, tags};
use super::{macros, stages};
use crate::outline::{Item, ItemKind, Member, Pass, Program, SubShader, light_mode};
use crate::report::{Report, Topic};
use crate::text::supplied;
use crate::token::Token;

/// Only a point or a spot light has these.
const OF_FALLOFF: [&str; 4] = ["_LightTexture0", "_LightTextureB0", "unity_WorldToLight", "_LightMatrix0"];
/// The light modes whose passes fill other pictures than the camera's.
const UNSEEN_IN_URP: [&str; 5] = ["DepthOnly", "DepthNormals", "DepthNormalsOnly", "Meta", "UniversalGBuffer"];

pub fn supply(sub_shader: &mut SubShader, report: &mut Report) {
    let is_tagged = sub_shader.is_tagged();
    let passes: Vec<_> = sub_shader.passes().collect();
    let ([pass], false) = (&passes[..], is_tagged) else { return };
    let Some((pair, subject, detail)) = with_companion((*pass).clone(), report) else { return };
    report.guess(Topic::Surroundings, None, subject, detail);
    sub_shader.members.retain(|member| matches!(member, Member::Command(_)));
    sub_shader.members.extend(pair.map(|pass| Member::Pass(Box::new(pass))));
}

/// Both passes, with what was supplied and why.
fn with_companion(mut pass: Pass, report: &mut Report) -> Option<([Pass; 2], &'static str, &'static str)> {
    const PLAIN: &str = "a base pass with plain lighting";
    let (is_untagged, is_additive) = (pass.is_untagged(), pass.has_light_mode(ADD));
    let program = pass.program.as_ref().filter(|program| !program.names_surface())?;
    let library = program.library;
    let casts = macros::casts_shadows(program) || (program.is_urp() && program.mentions(&["ApplyShadowBias"]));
    if program.is_urp() && UNSEEN_IN_URP.iter().any(|mode| pass.has_light_mode(mode)) {
        return Some(([plainly_lit(library, report), pass], PLAIN, "URP draws no colour with a pass of this mode"));
    }
    if pass.has_light_mode(CASTER) || (is_untagged && casts) {
        let caster = if is_untagged { in_mode(&pass, CASTER) } else { pass };
        return Some((
            [plainly_lit(library, report), caster],
            PLAIN,
            "a `ShadowCaster` pass shows only in the shadow that it casts",
        ));
    }
    let culls_front = pass
        .commands
        .iter()
        .any(|line| matches!(&line[..], [cull, side] if cull.is_keyword(&["Cull"]) && side.is_keyword(&["Front"])));
    if culls_front && program.words().any(|word| word.to_ascii_lowercase().contains("outline")) {
        return Some((
            [plainly_lit(library, report), pass],
            PLAIN,
            "an outline goes around the object that another pass draws",
        ));
    }
    let conditions = program.tokens().filter(|token| token.is_conditional());
    let tests_lights = conditions.flat_map(Token::words).any(|word| LIGHT_KEYWORDS.contains(&word));
    let needs_falloff = program.mentions(&OF_FALLOFF);
    let is_for_any_light = tests_lights || needs_falloff || program.pragma("multi_compile_fwdadd").is_some();
    if program.is_urp() || !(is_additive || (is_untagged && is_for_any_light)) {
        return None;
    }
    if needs_falloff && !tests_lights {
        keep_for_local_lights(pass.program.as_mut()?, report);
    }
    let mut base = in_mode(&pass, BASE);
    base.program.iter_mut().for_each(darken_without_light);
    Some(if is_additive {
        ([base, pass], "a base pass with the same code", "Unity draws an additive pass only on top of a base pass")
    } else {
        let why = "the code depends on the kind of light; `--lights three` has one of each";
        ([base, in_mode(&pass, ADD)], "a base and an additive pass", why)
    })
}

/// An empty fragment function shows plain lighting.
fn plainly_lit(library: Pipeline, report: &mut Report) -> Pass {
    let mut program = Program { library, ..Program::default() };
    stages::supply(&mut program, report);
    Pass { program: Some(program), ..Pass::default() }
}

fn in_mode(pass: &Pass, mode: &str) -> Pass {
    let mut pass = pass.clone();
    pass.commands.retain(|line| light_mode(line).is_none() && (mode == CASTER || !line[0].is_keyword(&["Blend"])));
    pass.commands.insert(0, tags(mode));
    pass.commands.extend((mode == ADD).then(|| supplied("Blend One One")));
    let is_for_add = |item: &Item| item.tokens[0].words().any(|word| word.starts_with("multi_compile_fwdadd"));
    pass.program.iter_mut().for_each(|program| program.items.retain(|item| mode == ADD || !is_for_add(item)));
    pass
}

/// Code that reads a light's falloff compiles only for that kind of light.
fn keep_for_local_lights(program: &mut Program, report: &mut Report) {
    let keyword = if program.mentions(&["_LightTextureB0"]) { "SPOT" } else { "POINT" };
    let Some((index, signature)) = Entries::of(program).fragment.and_then(|name| program.function(&name)) else {
        return;
    };
    let mut other = program.items[index].clone();
    other.tokens.splice(signature.end.., supplied("{ return 0; }"));
    let directive = |text: &str| Item::supplied(ItemKind::Directive, text);
    program.items.splice(index..index, [directive(&format!("#ifndef {keyword}")), other, directive("#else")]);
    program.items.insert(index + 4, directive("#endif"));
    let detail = format!("the code needs a {} light, and is black under any other", keyword.to_lowercase());
    report.guess(Topic::Surroundings, None, format!("`#ifndef {keyword}`"), detail);
}

/// The base pass is drawn even with no directional light, and lone statements would show a light that is not there.
fn darken_without_light(program: &mut Program) {
    let fragment = Entries::of(program).fragment.and_then(|name| program.function(&name));
    if let Some(item) = fragment.map(|(index, _)| &mut program.items[index]).filter(|item| item.is_supplied()) {
        item.prepend("if (!any(_LightColor0.rgb)) return 0;");
    }
}
