//! The tags and keywords that URP needs of finished code.

use litlab_compiler::Pipeline;
use litlab_compiler::library::BLIT;

use crate::outline::{Item, ItemKind, Member, Outline, Parameter, Pass, Program, SubShader, tag};
use crate::report::{Report, Topic};
use crate::supply::passes::{CASTER, supply_fallback, tags};
use crate::supply::stages::add_pragma;
use crate::text::supplied;
use crate::token::{Gap, Token};

const FORWARD: &str = "UniversalForward";
/// Starts of the names that read what was drawn before the transparent objects.
const OF_SCENE: [&str; 4] = ["SampleScene", "LoadScene", "_CameraOpaqueTexture", "_CameraDepthTexture"];

/// Whether URP sets the keyword, and no material does.
pub fn sets_keyword(word: &str) -> bool {
    #[rustfmt::skip]
    const STARTS: [&str; 12] = [
        "_MAIN_LIGHT_", "_ADDITIONAL_LIGHT", "_SHADOWS_SOFT", "_FORWARD_PLUS", "_CLUSTER", "_LIGHT_COOKIES", "_LIGHT_LAYERS",
        "_SCREEN_SPACE_", "_CASTING_PUNCTUAL", "_REFLECTION_PROBE_", "_DBUFFER", "_WRITE_RENDERING_",
    ];
    STARTS.iter().any(|start| word.starts_with(start))
}

/// A fragment function that reads the picture so far belongs to a full-screen pass, whose vertex stage is URP's.
pub fn borrow_full_screen_stage(program: &mut Program, input: Option<&Parameter>, report: &mut Report) -> bool {
    let is_urps = |ty: &str| ty == "Varyings" && program.items.iter().all(|item| item.name() != Some(ty));
    let borrows = program.is_urp() && program.mentions(&["_BlitTexture"]) && input.is_some_and(|it| is_urps(&it.ty));
    if borrows && !program.includes_own_file() {
        let (at, directive) = (
            program.items.iter().take_while(|it| it.kind == ItemKind::Directive).count(),
            format!("#include \"{BLIT}\""),
        );
        program.items.insert(program.outside_conditions(at), Item::supplied(ItemKind::Directive, &directive));
        report.guess(Topic::Surroundings, None, format!("`{directive}`"), "");
    }
    borrows
}

/// `editor` is the version of Unity, by which Forward+ has its keyword.
pub fn finish(outline: &mut Outline, editor: [u32; 3], report: &mut Report) {
    let words = || outline.items().flat_map(|item| &item.tokens).flat_map(Token::words);
    let reads_scene = words().any(|word| OF_SCENE.iter().any(|start| word.starts_with(start)));
    let is_full_screen = words().any(|word| word == "_BlitTexture");
    for sub_shader in &mut outline.sub_shaders {
        add_tag(sub_shader, Pipeline::TAG, Pipeline::URP_TAG, report);
        if reads_scene && !is_full_screen {
            add_tag(sub_shader, "Queue", "Transparent", report);
        }
        if !is_full_screen {
            tag_main_pass(sub_shader, report);
        }
        sub_shader.passes_mut().for_each(|pass| supply_keywords(pass, editor, report));
    }
    if !reads_scene && !is_full_screen && !outline.passes().any(|pass| pass.has_light_mode(CASTER)) {
        supply_fallback(outline, "Universal Render Pipeline/Lit", report);
    }
}

fn add_tag(sub_shader: &mut SubShader, name: &str, value: &str, report: &mut Report) {
    if sub_shader.commands().any(|line| tag(line, name).is_some()) {
        return;
    }
    let pair = format!("\"{name}\" = \"{value}\"");
    let line = sub_shader.members.iter_mut().find_map(|member| match member {
        Member::Command(line) if line[0].is_keyword(&["Tags"]) && line.last()?.is("}") => Some(line),
        _ => None,
    });
    match line {
        Some(line) => {
            let end = line.len() - 1;
            line.splice(end..end, supplied(&pair).into_iter().map(|token| Token { gap: Gap::Space, ..token }));
        }
        None => sub_shader.members.insert(0, Member::Command(supplied(&format!("Tags {{ {pair} }}")))),
    }
    report.guess(Topic::Surroundings, None, format!("`{pair}`"), "");
}

/// URP draws one pass that has no mode, too. Two that were pasted so are the author's mistake, which has its own warning.
fn tag_main_pass(sub_shader: &mut SubShader, report: &mut Report) {
    let is_settled = sub_shader.is_tagged() || sub_shader.passes().any(|pass| pass.has_light_mode(FORWARD));
    let is_alone = sub_shader.passes().filter(|pass| pass.is_untagged()).count() == 1;
    let first = sub_shader.passes_mut().find(|pass| pass.is_untagged());
    if let Some(pass) = first.filter(|pass| !is_settled && (is_alone || pass.keyword.is_none())) {
        pass.commands.insert(0, tags(FORWARD));
        let at = pass.keyword.as_ref().and_then(|keyword| keyword.at.clone());
        report.guess(Topic::Surroundings, at, format!("`\"LightMode\" = \"{FORWARD}\"`"), "");
    }
}

pub fn supply_keywords(pass: &mut Pass, editor: [u32; 3], report: &mut Report) {
    let is_caster = pass.has_light_mode(CASTER);
    let Some(program) = pass.program.as_mut().filter(|program| program.is_urp()) else { return };
    let is_pragma = |token: &&Token| token.directive() == Some("pragma");
    let declared: Vec<String> = program.tokens().filter(is_pragma).flat_map(Token::words).map(String::from).collect();
    let uses = |starts: &[&str]| program.words().any(|word| starts.iter().any(|start| word.starts_with(start)));
    let is_stock = uses(&["UniversalFragment"]) && !is_caster;
    let reads_shadows = uses(&[
        "TransformWorldToShadowCoord",
        "GetShadowCoord",
        "MainLightRealtimeShadow",
        "MainLightShadow",
        "_MAIN_LIGHT_SHADOWS",
        "MAIN_LIGHT_CALCULATE_SHADOWS",
    ]);
    let has_shadows = is_stock || (reads_shadows && !is_caster);
    let has_lights = is_stock || (!is_caster && uses(&["GetAdditionalLight", "VertexLighting", "_ADDITIONAL_LIGHTS"]));
    let has_light_shadows = is_stock || (has_lights && uses(&["shadowAttenuation", "AdditionalLightRealtimeShadow"]));
    let forward_plus = if editor >= [6000, 1, 0] { "_CLUSTER_LIGHT_LOOP" } else { "_FORWARD_PLUS" };
    let has_forward_plus = declared.iter().any(|word| word == "_FORWARD_PLUS" || word == "_CLUSTER_LIGHT_LOOP");
    let sets = [
        ("multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN", has_shadows),
        ("multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS", has_lights),
        (
            &format!("multi_compile _ {forward_plus}"),
            (has_lights || uses(&["distanceAttenuation"])) && editor >= [2022, 2, 0] && !has_forward_plus && !is_caster,
        ),
        ("multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS", has_light_shadows),
        ("multi_compile_fragment _ _SHADOWS_SOFT", has_shadows || has_light_shadows),
        ("multi_compile_fragment _ _LIGHT_COOKIES", is_stock),
        ("multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION", is_stock || uses(&["GetScreenSpaceAmbientOcclusion"])),
        (
            "multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW",
            is_caster && uses(&["_CASTING_PUNCTUAL_LIGHT_SHADOW"]),
        ),
        ("multi_compile_fog", uses(&["MixFog"])),
    ];
    for (pragma, _) in sets.into_iter().filter(|&(_, is_needed)| is_needed) {
        let mut own = pragma.split(' ').filter(|word| sets_keyword(word) || word.ends_with("_fog"));
        if !own.any(|word| declared.iter().any(|it| it == word)) {
            add_pragma(program, pragma, report);
        }
    }
}
