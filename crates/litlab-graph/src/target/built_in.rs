//! The passes of the Built-in target's Unlit and Lit. Their stages are in litlab's own include files.

use super::blocks::{Blocks, Reach};
use super::options::{Model, Options};
use super::{Frame, Pass, include, lines};

/// The further varyings of a Lit graph.
pub const LIGHTING: &str = "float4 ambientOrLightmapUV : TEXCOORD0; UNITY_LIGHTING_COORDS(1, 2) UNITY_FOG_COORDS(3)";

pub fn frame(options: &Options, blocks: &Blocks) -> Frame {
    let (is_lit, is_transparent) = (options.model == Model::Lit, options.blending.is_some());
    let running = |mut pass: Pass, pragmas: &[&str], file: &str| {
        pass.program = pragmas.iter().map(|name| format!("#pragma multi_compile_{name}")).collect();
        pass.program.push(include(&format!("litlab/graph/{file}.cginc")));
        pass
    };
    let mut base = Pass::new(if is_lit { "FORWARD" } else { "UNLIT" }, Reach::Color, "Forward", Some("ForwardBase"));
    base.heading.extend(options.state());
    base.heading.extend((is_transparent && !options.is_open()).then(|| "ColorMask RGB".into()));
    let mut passes = vec![running(base, &["fwdbase", "fog"], if is_lit { "Lit" } else { "Unlit" })];
    if is_lit {
        let mut add = Pass::new("FORWARD_ADD", Reach::Color, "ForwardAdd", Some("ForwardAdd"));
        add.heading.extend(lines(&[
            "ZWrite Off",
            if is_transparent { "Blend SrcAlpha One ColorMask RGB" } else { "Blend SrcAlpha One, One One" },
        ]));
        passes.push(running(add, &["fwdadd_fullshadows", "fog"], "Lit"));
    }
    let caster = Pass::new("SHADOWCASTER", Reach::Cutout, "ShadowCaster", Some("ShadowCaster"));
    passes.push(running(caster, &["shadowcaster"], "ShadowCaster"));
    Frame {
        heading: options.heading(),
        directives: [lines(&["#pragma multi_compile_instancing"]), options.directives(blocks)].concat(),
        includes: vec![include("litlab/graph/Library.cginc")],
        passes,
        editor: options.is_open().then_some(match is_lit {
            true => "UnityEditor.Rendering.BuiltIn.ShaderGraph.BuiltInLitGUI",
            false => "UnityEditor.Rendering.BuiltIn.ShaderGraph.BuiltInUnlitGUI",
        }),
    }
}
