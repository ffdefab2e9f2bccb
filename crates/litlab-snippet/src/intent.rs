//! Tells from its tokens which pipeline a shader is written for.

use std::collections::BTreeSet;

use litlab_compiler::Pipeline;
use litlab_compiler::library::{URP_PACKAGE, home_of};

use crate::outline::{Item, Line, Outline, Pass, Program, SubShader, light_mode, tag};
use crate::supply::renamed_for_urp;

/// Starts of the names that only URP's library has.
#[rustfmt::skip]
const OF_URP: [&str; 35] = [
    "TransformObjectTo", "TransformWorldTo", "TransformTangentTo", "TransformWViewTo", "TransformViewToWorld", "GetMainLight",
    "GetAdditionalLight", "GetVertexPositionInputs", "GetVertexNormalInputs", "GetWorldSpace", "GetCameraPositionWS",
    "GetShadowCoord", "GetNormalizedScreenSpaceUV", "SAMPLE_TEXTURE", "TEXTURE2D", "TEXTURECUBE", "UniversalFragment", "SampleSH",
    "SampleScene", "SAMPLE_GI", "MixFog", "ComputeFogFactor", "LIGHT_LOOP_", "MainLightRealtimeShadow", "ApplyShadowBias",
    "_MainLightPosition", "_MainLightColor", "_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHT", "_CameraOpaqueTexture",
    "VertexPositionInputs", "VertexNormalInputs", "_BlitTexture", "_ScaledScreenParams", "_TimeParameters",
];
/// Anyone may choose these, but those who do have learnt from URP's shaders.
#[rustfmt::skip]
const HABITS_OF_URP: [&str; 12] = [
    "Attributes", "Varyings", "positionOS", "positionWS", "positionCS", "positionHCS", "_BaseMap", "UnityPerMaterial", "inputData",
    "mainLight", "distanceAttenuation", "shadowAttenuation",
];
/// Starts of the names that only the Built-in pipeline's library has.
#[rustfmt::skip]
const OF_BUILT_IN: [&str; 24] = [
    "fixed", "UnityObjectTo", "UnityWorld", "UnityViewTo", "WorldSpaceLightDir", "WorldSpaceViewDir", "ObjSpace", "_LightColor0",
    "_WorldSpaceLightPos0", "_LightTexture", "appdata_", "v2f_img", "SurfaceOutput", "Albedo", "ShadeSH9", "Shade4PointLights",
    "SHADOW_ATTENUATION", "LIGHT_ATTENUATION", "UNITY_LIGHT_ATTENUATION", "UNITY_APPLY_FOG", "TRANSFER_SHADOW",
    "TANGENT_SPACE_ROTATION", "_GrabTexture", "multi_compile_fwd",
];

pub fn is_of_urp(name: &str) -> bool {
    OF_URP.iter().any(|start| name.starts_with(start))
}

/// `None` if either could draw it.
pub fn of(outline: &Outline) -> Option<Pipeline> {
    let framed: Vec<_> = outline.sub_shaders.iter().filter_map(|it| framed_for(it, &outline.shared)).collect();
    if let Some(&first) = framed.first() {
        return framed.iter().all(|&other| other == first).then_some(first);
    }
    let mut own: BTreeSet<_> = outline.items().filter_map(Item::name).collect();
    own.extend(outline.passes().flat_map(|pass| &pass.program).flat_map(Program::defines));
    let words: Vec<_> = outline.items().flat_map(|item| &item.tokens).flat_map(|token| token.words()).collect();
    let mut foreign = words.iter().filter(|word| !own.contains(*word));
    // A file of the author's own may declare any name.
    let is_closed = !outline.passes().flat_map(|pass| &pass.program).any(Program::includes_own_file);
    if is_closed && foreign.clone().any(|word| is_of_urp(word)) {
        Some(Pipeline::Urp)
    } else if foreign.any(|word| OF_BUILT_IN.iter().any(|start| word.starts_with(start))) {
        Some(Pipeline::BuiltIn)
    } else {
        let has_habits = words.iter().any(|word| HABITS_OF_URP.contains(word));
        (is_closed && (has_habits || leans_on_urp(outline, &own))).then_some(Pipeline::Urp)
    }
}

/// Whether it uses a function or a type that only URP has. That library is read only if some name is nowhere else.
fn leans_on_urp(outline: &Outline, own: &BTreeSet<&str>) -> bool {
    let pairs = outline.items().flat_map(|item| item.tokens.windows(2));
    let used =
        pairs.filter(|pair| pair[0].is_word() && (pair[1].is("(") || pair[1].is_word())).map(|pair| &*pair[0].text);
    // HLSL's own words are in lower case.
    let mut strange = used.filter(|name| name.starts_with(char::is_uppercase) && !own.contains(name));
    strange.any(|name| home_of(Pipeline::BuiltIn, name).is_none() && home_of(Pipeline::Urp, name).is_some())
}

/// By what stands around its functions: tags, includes and the kind of program.
fn framed_for(sub_shader: &SubShader, shared: &[Item]) -> Option<Pipeline> {
    let programs = || sub_shader.passes().flat_map(|pass| &pass.program);
    let is_all_cg = programs().next().is_some() && programs().all(Program::is_cg);
    let items = programs().flat_map(|program| &program.items).chain(shared.iter().filter(|_| !is_all_cg));
    let includes: Vec<_> = items.filter_map(|item| item.tokens[0].included()).collect();
    let commands = || sub_shader.commands().chain(sub_shader.passes().flat_map(|pass| &pass.commands));
    let names_urp = |line: &Line| {
        let values = [tag(line, Pipeline::TAG), light_mode(line)].into_iter().flatten();
        values.map(str::to_ascii_lowercase).any(|value| value.starts_with("universal") || value.contains("lightweight"))
            || (line[0].is_keyword(&["UsePass"]) && line.iter().any(|token| token.text.contains("Universal")))
    };
    let is_forward = |pass: &Pass| pass.has_light_mode("ForwardBase") || pass.has_light_mode("ForwardAdd");
    if commands().any(names_urp) || includes.iter().any(|name| name.contains(URP_PACKAGE)) {
        Some(Pipeline::Urp)
    } else {
        let is_built_in = programs().any(|program| program.is_cg() || program.names_surface())
            || includes.iter().any(|name| name.ends_with(".cginc"))
            || sub_shader.passes().any(is_forward);
        is_built_in.then_some(Pipeline::BuiltIn)
    }
}

/// The library that its programs are completed with, when this pipeline draws them. URP's serves for a piece of
/// Built-in code if it has a name for all that this uses.
pub fn library_for(outline: &Outline, drawing: Pipeline) -> Pipeline {
    let has_no_match = |word: &str| {
        let is_built_ins = OF_BUILT_IN.iter().any(|start| word.starts_with(start))
            || (word.len() > "rotation".len() && home_of(Pipeline::BuiltIn, word).is_some());
        is_built_ins && renamed_for_urp(word).is_none() && home_of(Pipeline::Urp, word).is_none()
    };
    let is_bound_to_built_in = || {
        outline.sub_shaders.iter().any(|it| framed_for(it, &outline.shared).is_some())
            || outline.items().flat_map(|item| &item.tokens).flat_map(|token| token.words()).any(has_no_match)
    };
    if drawing == Pipeline::Urp && of(outline) == Some(Pipeline::BuiltIn) && is_bound_to_built_in() {
        return Pipeline::BuiltIn;
    }
    drawing
}
