//! Which passes a shader has, and the tags that their code needs.

use litlab_compiler::Pipeline;

use super::entries::Entries;
use super::{companions, keywords, macros, stages, urp};
use crate::outline::{Item, ItemKind, Line, Member, Outline, Pass, Program, SubShader};
use crate::report::{Report, Topic};
use crate::text::supplied;
use crate::text::vocabulary::DRAWING_COMMANDS;
use crate::token::place;

pub const BASE: &str = "ForwardBase";
pub const ADD: &str = "ForwardAdd";
pub const CASTER: &str = "ShadowCaster";

/// Unity sets these only in a pass of the forward path.
#[rustfmt::skip]
pub const OF_LIGHTS: [&str; 17] = [
    "_LightColor0", "_WorldSpaceLightPos0", "UnityWorldSpaceLightDir", "WorldSpaceLightDir", "ObjSpaceLightDir", "ShadeSH9",
    "Shade4PointLights", "unity_4LightPosX0", "UNITY_LIGHTMODEL_AMBIENT", "unity_AmbientSky", "SHADOW_ATTENUATION",
    "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION", "UNITY_SHADOW_ATTENUATION", "unity_SpecCube0", "unity_LightColor",
    "VERTEXLIGHT_ON",
];
/// Code that tells kinds of light apart is meant for the additive pass too.
pub const LIGHT_KEYWORDS: [&str; 4] = ["POINT", "SPOT", "DIRECTIONAL", "USING_DIRECTIONAL_LIGHT"];

/// Leaves passes that each have their entry points.
pub fn arrange(outline: &mut Outline, library: Pipeline, report: &mut Report) {
    if outline.head.is_empty() {
        report.guess(Topic::Surroundings, None, "`Shader`", "");
    }
    let mut shared = std::mem::take(&mut outline.shared);
    let programs = outline.passes_mut().flat_map(|pass| &mut pass.program).map(|program| &mut program.items);
    for items in programs.chain([&mut shared]) {
        if let Some(first) = items.extract_if(.., |item| item.kind == ItemKind::Field).collect::<Vec<_>>().first() {
            report
                .mend(place(&first.tokens), "fields that stand in no struct were set aside: those in use are inferred");
        }
    }
    if outline.passes().all(|pass| pass.program.is_none()) && shared.iter().any(Item::computes) {
        outline.sub_shaders.truncate(1);
        let pass = Pass { program: Some(Program::default()), ..Pass::default() };
        outline.sub_shaders.extend(outline.sub_shaders.is_empty().then(SubShader::default));
        outline.sub_shaders[0].members.push(Member::Pass(Box::new(pass)));
    }
    let is_whole = outline.is_whole();
    for sub_shader in &mut outline.sub_shaders {
        sub_shader
            .passes_mut()
            .flat_map(|pass| &mut pass.program)
            .for_each(|it| _ = it.items.splice(0..0, shared.iter().cloned()));
        fill_from_earlier(sub_shader, report);
        if !is_whole {
            sub_shader.members.retain(|member| !matches!(member, Member::Pass(pass) if is_empty(pass, report)));
        }
        for pass in sub_shader.passes_mut() {
            forget_strange_settings(pass);
            let Some(program) = &mut pass.program else { continue };
            program.library = if program.is_cg() { Pipeline::BuiltIn } else { library };
            if program.is_urp() && !is_whole {
                urp::rename_built_in_names(program, report);
            }
            stages::supply(program, report);
        }
        if !is_whole {
            companions::supply(sub_shader, report);
        }
        for pass in sub_shader.passes_mut().filter(|_| !is_whole) {
            let is_blended = pass.commands.iter().any(|line| line[0].is_keyword(&["Blend"]));
            // A pasted `Pass` without it is the author's mistake, which has its own warning.
            if pass.has_light_mode(ADD) && !is_blended && pass.keyword.is_none() {
                pass.commands.push(supplied("Blend One One"));
                report.guess(Topic::Surroundings, None, "`Blend One One`", "");
            }
            keywords::supply(pass, report);
        }
    }
    outline.sub_shaders.retain(|it| {
        is_whole || it.passes().next().is_some() || it.commands().any(|line| line[0].is_keyword(&DRAWING_COMMANDS))
    });
}

/// A later pass is often given as only what differs from the first.
fn fill_from_earlier(sub_shader: &mut SubShader, report: &mut Report) {
    let mut earlier: Option<Program> = None;
    for pass in sub_shader.passes_mut() {
        let is_additive = pass.has_light_mode(ADD);
        if is_additive {
            pass.program.get_or_insert_default();
        }
        let Some(program) = &mut pass.program else { continue };
        let own = Entries::of(program);
        let has_body = |name: &Option<_>| {
            name.as_deref().and_then(|name| program.function(name)).is_some_and(|(at, _)| program.items[at].computes())
        };
        let lacks_stage = !has_body(&own.vertex) || !has_body(&own.fragment);
        match &earlier {
            Some(source)
                if lacks_stage
                    && (is_additive || program.has_code())
                    && !program.includes_own_file()
                    && !macros::casts_shadows(program) =>
            {
                let mut filled = source.clone();
                filled.items.retain(|item| item.tokens[0].directive() != Some("pragma"));
                program.items.retain(|item| {
                    item.computes()
                        || !matches!(item.kind, ItemKind::Function | ItemKind::Struct)
                        || !item.body().is_empty()
                });
                filled.revise(&program.items);
                filled.items.sort_by_key(|item| item.tokens[0].directive() != Some("pragma"));
                program.items = filled.items;
                let at = pass.keyword.as_ref().and_then(|keyword| keyword.at.clone());
                report.guess(Topic::Functions, at, "the code of the pass before, where this one has none", "");
            }
            _ if program.has_code() => earlier = Some(program.clone()),
            _ => {}
        }
    }
}

/// One that stands for "as before" would be drawn as plain white.
fn is_empty(pass: &Pass, report: &mut Report) -> bool {
    let draws =
        pass.commands.iter().any(|line| line[0].is_keyword(&DRAWING_COMMANDS) || line[0].is_keyword(&["ColorMask"]));
    let is_empty = !pass.has_code() && !draws;
    if let (true, Some(keyword)) = (is_empty, &pass.keyword) {
        report.mend(keyword.at.clone(), "this pass has no code, and was set aside");
    }
    is_empty
}

/// An article may list the additive pass's settings, and go on to code that has nothing to do with Unity's lights.
fn forget_strange_settings(pass: &mut Pass) {
    let is_additive = pass.keyword.is_none() && pass.has_light_mode(ADD);
    let Some(program) =
        pass.program.as_mut().filter(|it| is_additive && !it.mentions(&OF_LIGHTS) && !it.mentions(&LIGHT_KEYWORDS))
    else {
        return;
    };
    let Some(block) = program.items.iter().find(|item| item.computes()).map(Item::block) else { return };
    pass.commands.retain(|line| line[0].block == block);
    program.items.retain(|item| item.block() == block || item.pragma("multi_compile_fwdadd").is_none());
}

pub fn tags(mode: &str) -> Line {
    supplied(&format!("Tags {{ \"LightMode\" = \"{mode}\" }}"))
}

/// What depends on the finished code: light modes, a grabbed picture, and a fallback that casts shadows.
pub fn finish(outline: &mut Outline, report: &mut Report) {
    for sub_shader in &mut outline.sub_shaders {
        let is_tagged = sub_shader.is_tagged();
        for pass in sub_shader.passes_mut().filter(|pass| !is_tagged && pass.is_untagged()) {
            let Some(program) = pass.program.as_ref().filter(|it| !it.names_surface()) else { continue };
            let mode = if program.mentions(&["ShadeVertexLights", "ShadeVertexLightsFull"]) { "Vertex" } else { BASE };
            if mode != BASE || program.mentions(&OF_LIGHTS) {
                pass.commands.insert(0, tags(mode));
                let at = pass.keyword.as_ref().and_then(|keyword| keyword.at.clone());
                report.guess(Topic::Surroundings, at, format!("`\"LightMode\" = \"{mode}\"`"), "");
            }
        }
        let reads_grab =
            sub_shader.passes().flat_map(|pass| &pass.program).any(|program| program.mentions(&["_GrabTexture"]));
        if reads_grab && !sub_shader.commands().any(|line| line[0].is_keyword(&["GrabPass"])) {
            let lines = ["Tags { \"Queue\" = \"Transparent\" }", "GrabPass { }"];
            sub_shader.members.splice(0..0, lines.map(|line| Member::Command(supplied(line))));
            report.guess(Topic::Surroundings, None, "`GrabPass`", "");
        }
    }
    supply_fallback(outline, "VertexLit", report);
}

/// For a shader that is opaque.
pub fn supply_fallback(outline: &mut Outline, name: &str, report: &mut Report) {
    let is_blended = outline.passes().next().is_some_and(|first| {
        let of_sub_shader = outline.sub_shaders.iter().flat_map(SubShader::commands);
        first.commands.iter().chain(of_sub_shader).any(|line| line[0].is_keyword(&["Blend", "GrabPass", "ZWrite"]))
    });
    let reads_depth = outline.items().flat_map(|item| &item.tokens).any(|token| token.text.starts_with("_CameraDepth"));
    let has_program = outline.passes().any(|pass| pass.program.is_some() && !pass.has_light_mode(CASTER));
    if outline.head.is_empty() && outline.trailers.is_empty() && has_program && !is_blended && !reads_depth {
        outline.trailers.push(supplied(&format!("Fallback \"{name}\"")));
        report.guess(Topic::Surroundings, None, format!("`Fallback \"{name}\"` for casting shadows"), "");
    }
}
