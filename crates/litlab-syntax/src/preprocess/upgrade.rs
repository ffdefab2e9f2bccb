//! The old spellings that Unity rewrites when it imports a file.

use std::ops::Range;
use std::sync::Arc;

use litlab_source::{Location, SourceFile};

use super::lexer::{Lexed, Lexeme, Spellings, lex};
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

const INSTANCED_READ: &str = "UNITY_ACCESS_INSTANCED_PROP";

pub(super) fn upgrade(lexed: &mut Lexed, file: &Arc<SourceFile>) -> Vec<Upgrade> {
    let found = old_spellings(lexed);
    if found.is_empty() {
        return Vec::new();
    }
    // With spellings of its own, so that the old ones no longer count as mentioned.
    let (mut lexemes, mut spellings) = (Vec::new(), Spellings::with_capacity(lexed.spellings.count()));
    let mut push = |lexeme: Lexeme, from: &Spellings| {
        lexemes.push(Lexeme { number: spellings.number(lexeme.kind, from.text(&lexeme), Symbol::new), ..lexeme });
    };
    let (mut upgrades, mut done) = (Vec::new(), 0);
    for (old, replacement) in found {
        lexed.lexemes[done..old.start].iter().for_each(|&lexeme| push(lexeme, &lexed.spellings));
        let (first, last, text) =
            (lexed.lexemes[old.start], lexed.lexemes[old.end - 1], lex(replacement, 0, Symbol::new));
        let (start, end) = (first.start, last.end);
        for new in text.lexemes {
            let is_first = new.start == 0;
            let (starts_line, spaced) = (is_first && first.starts_line, is_first && first.spaced);
            push(Lexeme { start, end, starts_line, spaced, ..new }, &text.spellings);
        }
        upgrades.push(Upgrade { location: Location::new(file, start as usize..end as usize), replacement });
        done = old.end;
    }
    lexed.lexemes[done..].iter().for_each(|&lexeme| push(lexeme, &lexed.spellings));
    (lexed.lexemes, lexed.spellings) = (lexemes, spellings);
    upgrades
}

/// The lexemes to replace, and the text to read in their place.
fn old_spellings(Lexed { lexemes, spellings, .. }: &Lexed) -> Vec<(Range<usize>, &'static str)> {
    // By their numbers, the words that a rewrite starts with, or that a declaration has as its name.
    let mut is_telling = vec![false; spellings.count()];
    let telling = REWRITES.iter().map(|(old, _)| old[0]).chain([INSTANCED_READ]).chain(NOW_BUILT_IN.iter().copied());
    telling.filter_map(|word| spellings.number_of(word)).for_each(|number| is_telling[number] = true);
    let tells = |at: usize| lexemes.get(at).is_some_and(|lexeme| is_telling[lexeme.number as usize]);

    let (mut found, mut at, mut depth, mut before) = (Vec::new(), 0, 0, None);
    while let rest @ [first, ..] = &lexemes[at..] {
        depth += i32::from(first.is(Punct::OpenBrace)) - i32::from(first.is(Punct::CloseBrace));
        let declaration = || if depth == 0 { Some((built_in_declaration(rest, spellings)?, "")) } else { None };
        // A file that defines an old name itself is bridging two versions.
        let is_used = || before.is_none_or(|before| spellings.text(before) != "define");
        let is_suspect =
            (tells(at) | tells(at + 1) | tells(at + 2)) && first.kind == TokenKind::Identifier && is_used();
        let old = || rewrite(rest, spellings).or_else(|| old_instanced_read(rest, spellings)).or_else(declaration);
        match is_suspect.then(old).flatten() {
            Some((length, replacement)) => {
                found.push((at..at + length, replacement));
                at += length;
            }
            None => (before, at) = (Some(first), at + 1),
        }
    }
    found
}

fn rewrite(rest: &[Lexeme], spellings: &Spellings) -> Option<(usize, &'static str)> {
    let matches =
        |old: &[&str]| rest.iter().take(old.len()).map(|lexeme| spellings.text(lexeme)).eq(old.iter().copied());
    let first = spellings.text(&rest[0]);
    REWRITES.iter().find(|(old, _)| old[0] == first && matches(old)).map(|&(old, new)| (old.len(), new))
}

/// Before Unity 2017.3, a read of a per-instance property named no buffer.
fn old_instanced_read(rest: &[Lexeme], spellings: &Spellings) -> Option<(usize, &'static str)> {
    let [name, open, _, close, ..] = rest else { return None };
    (spellings.text(name) == INSTANCED_READ && open.is(Punct::OpenParen) && close.is(Punct::CloseParen))
        .then_some((2, "UNITY_ACCESS_INSTANCED_PROP(Props, "))
}

/// The length of `[uniform] type name;`.
fn built_in_declaration(rest: &[Lexeme], spellings: &Spellings) -> Option<usize> {
    let qualifiers = usize::from(spellings.text(&rest[0]) == "uniform");
    let [_, name, end, ..] = &rest[qualifiers..] else { return None };
    (end.is(Punct::Semicolon) && NOW_BUILT_IN.contains(&spellings.text(name))).then_some(qualifiers + 3)
}
