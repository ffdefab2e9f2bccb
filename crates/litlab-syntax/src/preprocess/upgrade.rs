//! The old spellings that Unity rewrites when it imports a file.

use std::sync::Arc;

use litlab_source::{Location, SourceFile};

use super::lexer::{Lexeme, lex};
use crate::{Punct, Symbol, TokenKind};

/// Text that was read as if it said something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Upgrade {
    pub location: Location,
    /// Empty for the declaration of a variable that has since become built in.
    pub replacement: &'static str,
}

/// The tokens to find, and the text to read in their place.
const REWRITES: &[(&[&str], &str)] = &[
    (&["_Object2World"], "unity_ObjectToWorld"),
    (&["_World2Object"], "unity_WorldToObject"),
    (&["_LightMatrix0"], "unity_WorldToLight"),
    (&["_CameraToWorld"], "unity_CameraToWorld"),
    (&["_WorldToCamera"], "unity_WorldToCamera"),
    (&["_World2Shadow"], "unity_WorldToShadow[0]"),
    (&["unity_World2Shadow"], "unity_WorldToShadow"),
    (&["_Projector"], "unity_Projector"),
    (&["_ProjectorClip"], "unity_ProjectorClip"),
    (&["samplerRECT"], "sampler2D"),
    (&["texRECT"], "tex2D"),
    (&["texRECTproj"], "tex2Dproj"),
    (&["UNITY_INSTANCE_ID"], "UNITY_VERTEX_INPUT_INSTANCE_ID"),
    (&["UNITY_INSTANCING_CBUFFER_START"], "UNITY_INSTANCING_BUFFER_START"),
    // The name at a buffer's end need not be the one at its start.
    (&["UNITY_INSTANCING_CBUFFER_END"], "UNITY_INSTANCING_BUFFER_END(Props)"),
    (&["unity_Scale", ".", "w"], "1.0"),
    (&["mul", "(", "UNITY_MATRIX_MVP", ","], "UnityObjectToClipPos("),
    (&["tex2D", "(", "unity_Lightmap", ","], "UNITY_SAMPLE_TEX2D(unity_Lightmap,"),
    (&["tex2D", "(", "unity_LightmapInd", ","], "UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap,"),
    (&["glstate", ".", "matrix", ".", "mvp"], "UNITY_MATRIX_MVP"),
    (&["glstate", ".", "matrix", ".", "projection"], "UNITY_MATRIX_P"),
    (&["glstate", ".", "matrix", ".", "modelview", "[", "0", "]"], "UNITY_MATRIX_MV"),
    (&["glstate", ".", "matrix", ".", "invtrans", ".", "modelview", "[", "0", "]"], "UNITY_MATRIX_IT_MV"),
    (&["glstate", ".", "matrix", ".", "transpose", ".", "modelview", "[", "0", "]"], "UNITY_MATRIX_T_MV"),
    (&["glstate", ".", "matrix", ".", "texture", "[", "0", "]"], "UNITY_MATRIX_TEXTURE0"),
    (&["glstate", ".", "lightmodel", ".", "ambient"], "UNITY_LIGHTMODEL_AMBIENT"),
];

/// Variables that shaders once had to declare themselves.
const NOW_BUILT_IN: &[&str] = &[
    "_Object2World",
    "_World2Object",
    "_CameraToWorld",
    "_WorldToCamera",
    "_WorldSpaceCameraPos",
    "unity_Scale",
    "unity_Lightmap",
    "unity_LightmapInd",
    "unity_LightmapST",
    "unity_DynamicLightmap",
    "unity_DynamicLightmapST",
    "unity_ShadowFadeCenterAndType",
];

pub(super) fn upgrade(lexemes: &mut Vec<Lexeme>, file: &Arc<SourceFile>) -> Vec<Upgrade> {
    let mut upgrades = Vec::new();
    let mut result: Vec<Lexeme> = Vec::with_capacity(lexemes.len());
    let (mut rest, mut depth) = (lexemes.as_slice(), 0);
    while let Some(first) = rest.first() {
        depth += i32::from(first.is(Punct::OpenBrace)) - i32::from(first.is(Punct::CloseBrace));
        let declaration = || if depth == 0 { Some((built_in_declaration(rest)?, "")) } else { None };
        // A file that defines an old name itself is bridging two versions.
        let is_used = || result.last().is_none_or(|before| before.text.as_str() != "define");
        let is_name = first.kind == TokenKind::Identifier && is_used();
        let found = is_name.then(|| rewrite(rest).or_else(|| old_instanced_read(rest)).or_else(declaration)).flatten();
        let Some((length, replacement)) = found else {
            result.push(first.clone());
            rest = &rest[1..];
            continue;
        };
        let (start, end) = (first.start, rest[length - 1].end);
        result.extend(lex(replacement, 0, Symbol::new).lexemes.into_iter().map(|new| {
            let is_first = new.start == 0;
            Lexeme { start, end, starts_line: is_first && first.starts_line, spaced: is_first && first.spaced, ..new }
        }));
        upgrades.push(Upgrade { location: Location::new(file, start as usize..end as usize), replacement });
        rest = &rest[length..];
    }
    *lexemes = result;
    upgrades
}

fn rewrite(rest: &[Lexeme]) -> Option<(usize, &'static str)> {
    let matches = |old: &[&str]| rest.iter().take(old.len()).map(|lexeme| lexeme.text.as_str()).eq(old.iter().copied());
    let first = rest[0].text.as_str();
    REWRITES.iter().find(|(old, _)| old[0] == first && matches(old)).map(|&(old, new)| (old.len(), new))
}

/// Before Unity 2017.3, a read of a per-instance property named no buffer.
fn old_instanced_read(rest: &[Lexeme]) -> Option<(usize, &'static str)> {
    let [name, open, _, close, ..] = rest else { return None };
    (name.text.as_str() == "UNITY_ACCESS_INSTANCED_PROP" && open.is(Punct::OpenParen) && close.is(Punct::CloseParen))
        .then_some((2, "UNITY_ACCESS_INSTANCED_PROP(Props, "))
}

/// The length of `[uniform] type name;`.
fn built_in_declaration(rest: &[Lexeme]) -> Option<usize> {
    let qualifiers = usize::from(rest[0].text.as_str() == "uniform");
    let [_, name, end, ..] = &rest[qualifiers..] else { return None };
    (end.is(Punct::Semicolon) && NOW_BUILT_IN.contains(&name.text.as_str())).then_some(qualifiers + 3)
}
