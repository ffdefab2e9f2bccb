//! The words that tell code from prose, and ShaderLab from HLSL.

use litlab_syntax::hlsl::{Modifier, Numeric, ObjectKind};

use crate::token::Token;

pub const PROGRAM_STARTS: [&str; 2] = ["CGPROGRAM", "HLSLPROGRAM"];
pub const INCLUDE_STARTS: [&str; 2] = ["CGINCLUDE", "HLSLINCLUDE"];
pub const PROGRAM_ENDS: [&str; 2] = ["ENDCG", "ENDHLSL"];
/// Each is followed by `{`.
pub const BLOCKS: [&str; 4] = ["Properties", "Category", "SubShader", "Pass"];
/// What follows the SubShaders.
pub const TRAILERS: [&str; 3] = ["Fallback", "CustomEditor", "Dependency"];
/// With one of these, a pass or a SubShader draws something without a program.
pub const DRAWING_COMMANDS: [&str; 4] = ["Color", "Material", "SetTexture", "UsePass"];
#[rustfmt::skip]
pub const SETTINGS: [&str; 22] = [
    "AlphaTest", "AlphaToMask", "BindChannels", "Blend", "BlendOp", "ColorMask", "ColorMaterial", "Conservative", "Cull",
    "Fog", "GrabPass", "Lighting", "LOD", "Name", "Offset", "PackageRequirements", "SeparateSpecular", "Stencil", "Tags",
    "ZClip", "ZTest", "ZWrite",
];
pub const STATEMENT_WORDS: [&str; 12] =
    ["break", "case", "continue", "default", "discard", "do", "else", "for", "if", "return", "switch", "while"];
/// A block of code with one of these is a script.
pub const CSHARP: [&str; 8] =
    ["using", "public", "private", "protected", "MonoBehaviour", "GetComponent", "Graphics", "Mathf"];

pub fn is_command(token: &Token) -> bool {
    token.is_keyword(&SETTINGS) || token.is_keyword(&DRAWING_COMMANDS) || token.is_keyword(&TRAILERS)
}

pub fn borders_program(token: &Token) -> bool {
    [PROGRAM_STARTS, INCLUDE_STARTS, PROGRAM_ENDS].iter().any(|words| token.is_any(words))
}

/// `Shader "…"`, or a block's word before its `{`.
pub fn opens_block(tokens: &[Token]) -> bool {
    match tokens {
        [word, name, ..] if word.is_keyword(&["Shader"]) => name.kind == crate::token::Kind::String,
        [word, brace, ..] => word.is_keyword(&BLOCKS) && brace.is("{"),
        _ => false,
    }
}

/// Unity's `fixed` types are `half` ones on a desktop, and so are URP's `real` vectors. `real` alone is more often prose.
pub fn numeric(name: &str) -> Option<Numeric> {
    match name.strip_prefix("fixed").or(name.strip_prefix("real").filter(|shape| !shape.is_empty())) {
        Some(shape) => Numeric::from_name(&format!("half{shape}")),
        None => Numeric::from_name(name),
    }
}

pub fn is_built_in_type(name: &str) -> bool {
    let without_precision = name.trim_end_matches("_float").trim_end_matches("_half");
    name == "void" || numeric(name).is_some() || ObjectKind::from_name(without_precision).is_some()
}

pub fn is_modifier(token: &Token) -> bool {
    Modifier::from_name(&token.text).is_some()
}

/// Whether HLSL reserves it.
pub fn is_hlsl_word(token: &Token) -> bool {
    is_built_in_type(&token.text)
        || is_modifier(token)
        || token.is_any(&STATEMENT_WORDS)
        || token.is_any(&["struct", "cbuffer"])
}
