//! URP's Fullscreen target: one triangle over the picture, for a Full Screen Pass.

use super::blocks::Reach;
use super::options::{Model, Options};
use super::surface::HIDDEN;
use super::{Frame, Pass, lines, urp};
use crate::Result;
use crate::library::settings::Settings;
use crate::material::Material;
use crate::read::Fields;

pub const VARYINGS: &str =
    "struct Varyings { float4 positionCS : SV_POSITION; float4 texCoord0 : TEXCOORD0; float3 toCamera : TEXCOORD1; };";

const STAGES: &str = "\
Varyings vert(uint vertexID : SV_VertexID)
{
    float4 corner = GetFullScreenTriangleVertexPosition(vertexID, UNITY_NEAR_CLIP_VALUE);
    Varyings pixel = { corner, 0.5 + corner * float4(0.5, -0.5, 0.5, 0.5), GetWorldSpaceViewDir(ComputeWorldSpacePosition(corner, UNITY_MATRIX_I_VP)) };
    return pixel;
}
float4 frag(Varyings pixel${depth: | , out float depth : SV_Depth}) : SV_Target
{
    SurfaceDescription graph = SurfaceDescriptionFunction(BuildSurfaceDescriptionInputs(pixel));
    ${depth: | depth = ${mode: (rcp(max(graph.FullscreenEyeDepth, 1e-9)) - _ZBufferParams.w) / _ZBufferParams.z \
        | (rcp(max(graph.FullscreenLinear01Depth, 1e-9)) - _ZBufferParams.y) / _ZBufferParams.x | graph.FullscreenRawDepth};}
    return float4(graph.BaseColor, graph.Alpha);
}";

/// The fields behind the render state, each with its default and the property by which a material overrides it.
const STATE: [(&str, i64, &str); 15] = [
    ("m_SrcColorBlendMode", 0, "SrcColorBlend"),
    ("m_DstColorBlendMode", 1, "DstColorBlend"),
    ("m_SrcAlphaBlendMode", 0, "SrcAlphaBlend"),
    ("m_DstAlphaBlendMode", 1, "DstAlphaBlend"),
    ("m_ColorBlendOperation", 0, "ColorBlendOperation"),
    ("m_AlphaBlendOperation", 0, "AlphaBlendOperation"),
    ("m_DepthWrite", 0, "DepthWrite"),
    ("m_DepthTestMode", 0, "DepthTest"),
    ("m_StencilReference", 0, "StencilReference"),
    ("m_StencilReadMask", 255, "StencilReadMask"),
    ("m_StencilWriteMask", 255, "StencilWriteMask"),
    ("m_StencilCompareFunction", 8, "StencilComparison"),
    ("m_StencilPassOperation", 0, "StencilPass"),
    ("m_StencilFailOperation", 0, "StencilFail"),
    ("m_StencilDepthFailOperation", 0, "StencilDepthFail"),
];

/// The blend factors of Alpha, Premultiply, Additive and Multiply, as `BlendMode` counts them.
const PRESETS: [[i64; 4]; 4] = [[5, 10, 1, 10], [1, 10, 1, 10], [5, 1, 1, 1], [2, 0, 2, 0]];

/// The block that gives the pixel's depth, if anything uses that.
pub fn depth_block(options: &Options) -> Option<&'static str> {
    let screen = options.screen;
    let has_depth = options.model == Model::Fullscreen
        && (screen.flag("m_DepthWrite", false) || screen.flag("m_DepthTestMode", false));
    let names = ["FullscreenEyeDepth", "FullscreenLinear01Depth", "FullscreenRawDepth"];
    names.get(screen.whole("m_depthWriteMode", 0) as usize).copied().filter(|_| has_depth)
}

/// The state comes from hidden properties, so that a material that may override it does.
pub fn frame(options: &Options) -> Result<Frame> {
    let screen = options.screen;
    let mut pass = Pass::new("DRAW_PROCEDURAL", Reach::Color, "DrawProcedural", None);
    let from = |names: &[&str]| Vec::from_iter(names.iter().map(|name| format!("[{}]", property(options, name))));
    if screen.flag("m_BlendMode", false) {
        let (color, alpha) =
            (from(&["SrcColorBlend", "DstColorBlend"]).join(" "), from(&["SrcAlphaBlend", "DstAlphaBlend"]).join(" "));
        pass.heading.push(format!(
            "Blend {color}, {alpha} BlendOp {}",
            from(&["ColorBlendOperation", "AlphaBlendOperation"]).join(", ")
        ));
    }
    pass.heading.push(match depth_block(options) {
        Some(_) => format!("ZWrite {}", from(&["DepthWrite", "DepthTest"]).join(" ZTest ")),
        None => "ZWrite Off ZTest Always".into(),
    });
    if screen.flag("m_EnableStencil", false) {
        let commands = ["Ref", "ReadMask", "WriteMask", "Comp", "Pass", "Fail", "ZFail"].iter().zip(&STATE[8..]);
        let commands =
            Vec::from_iter(commands.map(|(command, (.., name))| format!("{command} {}", from(&[name]).concat())));
        pass.heading.push(format!("Stencil {{ {} }}", commands.join(" ")));
    }
    let fields = &serde_json::json!({ "depth": depth_block(options).is_some(), "mode": screen.at("m_depthWriteMode") });
    let stages = Settings { fields, width: 1, project: None }.fill(STAGES)?;
    pass.program = stages.lines().filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
    Ok(Frame {
        heading: lines(&["Tags { \"RenderPipeline\" = \"UniversalPipeline\" }", "Cull Off"]),
        directives: lines(&[
            "#define FULLSCREEN_SHADERGRAPH",
            "#define REQUIRE_DEPTH_TEXTURE",
            "#define REQUIRE_NORMAL_TEXTURE",
        ]),
        includes: urp::includes(),
        passes: vec![pass],
        editor: None,
    })
}

/// Without the override, a name that no material has saved.
fn property(options: &Options, name: &str) -> String {
    format!("_{}_{name}", if options.screen.flag("m_AllowMaterialOverride", false) { "Fullscreen" } else { "Fixed" })
}

pub fn list_properties(options: &Options, material: &mut Material) {
    let screen = options.screen;
    let preset =
        usize::try_from(screen.whole("m_BlendMode", 0).saturating_sub(1)).ok().and_then(|mode| PRESETS.get(mode));
    for (at, (field, default, name)) in STATE.into_iter().enumerate() {
        let (counts, value) = match at {
            0..6 => (screen.flag("m_BlendMode", false), preset.map(|factors| factors.get(at).copied().unwrap_or(0))),
            6..8 => (depth_block(options).is_some(), None),
            _ => (screen.flag("m_EnableStencil", false), None),
        };
        if counts {
            material.state_property(
                HIDDEN,
                &property(options, name),
                "",
                value.unwrap_or(screen.whole(field, default)),
            );
        }
    }
}
