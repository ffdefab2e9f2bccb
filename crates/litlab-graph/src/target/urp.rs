//! The passes of URP's Unlit, Lit and Sprite targets: those that litlab draws.

use super::blocks::{Blocks, Reach};
use super::options::{Model, Options};
use super::{Frame, Pass, include, lines};
use crate::read::Fields;
use crate::text::Text;

const CORE: &str = "Packages/com.unity.render-pipelines.core/ShaderLibrary";
const UNIVERSAL: &str = "Packages/com.unity.render-pipelines.universal";

const BAKED_KEYWORDS: [&str; 2] = ["_ LIGHTMAP_ON", "_ DIRLIGHTMAP_COMBINED"];
const LIGHT_KEYWORDS: [&str; 11] = [
    "_ DYNAMICLIGHTMAP_ON",
    "_ LIGHTMAP_SHADOW_MIXING",
    "_ SHADOWS_SHADOWMASK",
    "_ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN",
    "_ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS",
    "_ _ADDITIONAL_LIGHT_SHADOWS",
    "_ _SHADOWS_SOFT",
    "_ _LIGHT_COOKIES",
    "_ _LIGHT_LAYERS",
    "_ _REFLECTION_PROBE_BLENDING",
    "_ _REFLECTION_PROBE_BOX_PROJECTION",
];

/// What every graph's code can count on.
pub fn includes() -> Vec<String> {
    let [own, core] = [format!("{UNIVERSAL}/ShaderLibrary"), CORE.into()];
    let files =
        [(&own, "Core"), (&core, "Color"), (&core, "Texture"), (&own, "Lighting"), (&own, "ShaderGraphFunctions")];
    // The pragmas in a custom function's file may depend on the pass.
    let passes = format!("#include_with_pragmas \"{}\"", stage_file("ShaderPass"));
    files.map(|(folder, name)| include(&format!("{folder}/{name}.hlsl"))).into_iter().chain([passes]).collect()
}

/// The further varyings of a Lit graph, and their macros.
pub fn add_lighting(options: &Options, varyings: &mut Text, defines: &mut Vec<String>) {
    varyings.add("float3 sh : LIGHT0; float4 fogFactorAndVertexLight : LIGHT1; float4 probeOcclusion : LIGHT2;");
    varyings.add("float2 staticLightmapUV : LIGHT3; float2 dynamicLightmapUV : LIGHT4; float4 shadowCoord : LIGHT5;");
    defines.extend(lines(&["VARYINGS_NEED_FOG_AND_VERTEX_LIGHT", "VARYINGS_NEED_SHADOW_COORD"]));
    if !options.is_since(1400) {
        varyings.add("float3 viewDirectionWS : LIGHT6;");
        defines.push("VARYINGS_NEED_VIEWDIRECTION_WS".into());
    }
}

fn stage_file(name: &str) -> String {
    format!("{UNIVERSAL}/Editor/ShaderGraph/Includes/{name}.hlsl")
}

pub fn frame(options: &Options, blocks: &Blocks) -> Frame {
    let mut frame = Frame {
        heading: options.heading(),
        directives: lines(&["#pragma multi_compile_instancing"]),
        includes: includes(),
        ..Frame::default()
    };
    if options.model == Model::Sprite {
        let switches = [
            ("ALPHA_CLIP_THRESHOLD", options.clips),
            ("UNIVERSAL_USELEGACYSPRITEBLOCKS", blocks.has("SpriteColor")),
            ("_DISABLE_COLOR_TINT", options.surface.flag("m_DisableTint", false)),
        ];
        frame
            .directives
            .extend(switches.iter().filter(|(_, is_on)| *is_on).map(|(name, _)| format!("#define {name} 1")));
        let mut pass = Pass::new("SPRITEFORWARD", Reach::Color, "Sprite Unlit", Some("UniversalForward"));
        pass.heading.extend(options.state());
        frame.passes.push(running(pass, &format!("{UNIVERSAL}/Editor/2D/ShaderGraph/Includes/SpriteUnlitPass.hlsl")));
        return frame;
    }
    let (is_lit, is_open) = (options.model == Model::Lit, options.is_open());
    frame.directives.extend(options.directives(blocks));
    frame.directives.extend(
        ["#define _FOG_FRAGMENT 1".into()]
            .into_iter()
            .chain(blocks.has("CoatMask").then(|| "#define _CLEARCOAT 1".into())),
    );
    frame.editor =
        is_open.then_some(if is_lit { "UnityEditor.ShaderGraphLitGUI" } else { "UnityEditor.ShaderGraphUnlitGUI" });
    frame.passes.push(forward(options));
    if options.casts_shadows() || is_open {
        let mut pass = Pass::new("SHADOWCASTER", Reach::Cutout, "ShadowCaster", Some("ShadowCaster"));
        pass.heading.push("ColorMask 0".into());
        pass.program.push("#pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW".into());
        frame.passes.push(running(pass, &stage_file("ShadowCasterPass")));
    }
    if options.writes_depth() || is_open {
        let mut pass = Pass::new("DEPTHONLY", Reach::Cutout, "DepthOnly", Some("DepthOnly"));
        pass.heading.push("ColorMask R".into());
        frame.passes.push(running(pass, &stage_file("DepthOnlyPass")));
    }
    if options.writes_depth() || is_open || options.blending.is_none() {
        let (id, name) = if is_lit && !options.has_clear_coat() {
            ("DEPTHNORMALS", "DepthNormals")
        } else {
            ("DEPTHNORMALSONLY", "DepthNormalsOnly")
        };
        frame.passes.push(running(Pass::new(id, Reach::Normal, name, Some(name)), &stage_file("DepthNormalsOnlyPass")));
    }
    frame
}

fn forward(options: &Options) -> Pass {
    let is_lit = options.model == Model::Lit;
    let (id, light_mode, file) = match (is_lit, options.has_clear_coat()) {
        (true, false) => ("FORWARD", Some("UniversalForward"), "PBRForwardPass"),
        (true, true) => ("FORWARD", Some("UniversalForwardOnly"), "PBRForwardPass"),
        (false, _) => ("UNLIT", None, "UnlitPass"),
    };
    let mut pass = Pass::new(id, Reach::Color, "Universal Forward", light_mode);
    pass.heading.extend(options.state());
    if options.is_since(1400) && (options.is_open() || (options.clips && options.blending.is_none())) {
        pass.heading.push(format!("AlphaToMask {}", if options.is_open() { "[_AlphaToMask]" } else { "On" }));
    }
    let mut sets = Vec::from(BAKED_KEYWORDS);
    if is_lit || (options.is_since(1400) && options.kind.fields.flag("m_DefaultSSAO", true)) {
        sets.push("_ _SCREEN_SPACE_OCCLUSION");
    }
    if is_lit || options.kind.fields.flag("m_KeepLightingVariants", false) {
        sets.extend(LIGHT_KEYWORDS);
        sets.extend(options.is_since(1400).then_some(if options.is_since(1701) {
            "_ _CLUSTER_LIGHT_LOOP"
        } else {
            "_ _FORWARD_PLUS"
        }));
        sets.extend(options.is_since(1700).then_some("_ EVALUATE_SH_MIXED EVALUATE_SH_VERTEX"));
    }
    pass.program.push("#pragma multi_compile_fog".into());
    pass.program.extend(sets.iter().map(|set| format!("#pragma multi_compile {set}")));
    running(pass, &stage_file(file))
}

fn running(mut pass: Pass, file: &str) -> Pass {
    pass.program.extend([include(&stage_file("Varyings")), include(file)]);
    pass
}
