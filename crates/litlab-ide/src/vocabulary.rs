//! The fixed words of ShaderLab and HLSL, and where each may stand.

use litlab_compiler::{LightMode, Pipeline, library};
use litlab_hlsl::ObjectKind;
use litlab_syntax::shaderlab;

use crate::cursor::Cursor;
use crate::item::{Item, Kind};
use crate::urp;

const SWITCH: &str = "On Off";
const COMPARISONS: &str = "Less LEqual Equal GEqual Greater NotEqual Always Never";
const STENCIL_OPS: &str = "Keep Zero Replace IncrSat DecrSat Invert IncrWrap DecrWrap";
const BLEND_FACTORS: &str = "Off One Zero SrcColor SrcAlpha DstColor DstAlpha SrcAlphaSaturate OneMinusSrcColor \
    OneMinusSrcAlpha OneMinusDstColor OneMinusDstAlpha";

/// Each with its values and a line of documentation.
#[rustfmt::skip]
const COMMANDS: &[(&str, &str, &str)] = &[
    ("Shader", "", "The whole shader, with the name that materials know it by."),
    ("Properties", "", "The values that a material holds. A program reads one through a uniform of the same name."),
    ("Category", "", "Render state for several SubShaders."),
    ("SubShader", "", "One way to draw the material. The first that the GPU supports is used."),
    ("Pass", STENCIL_OPS, "One drawing of the object. In `Stencil`, what happens when both tests pass."),
    ("UsePass", "", "A named pass of another shader, as `\"Shader/NAME\"`."),
    ("GrabPass", "", "Copies the picture so far into `_GrabTexture`, or into the texture that it names."),
    ("Fallback", "Off", "The shader to use if no SubShader fits. It also lends its ShadowCaster pass."),
    ("CustomEditor", "", "The class that draws the material's Inspector."),
    ("Name", "", "The pass's name, for `UsePass`."),
    ("Tags", "", "Tells the pipeline when to draw this, as in `{ \"LightMode\" = \"ForwardBase\" }`."),
    ("LOD", "", "The SubShader is passed over if this exceeds the maximum LOD."),
    ("Cull", "Back Front Off", "Which faces are not drawn. The default is `Back`."),
    ("ZTest", COMPARISONS, "How a pixel's depth must compare with the stored one. The default is `LEqual`."),
    ("ZWrite", SWITCH, "Whether depth is stored. The default is `On`."),
    ("ZClip", SWITCH, "Whether what lies outside the near and far planes is cut off, or clamped."),
    ("Offset", "", "Shifts depth by a factor of its slope, and by a number of units."),
    ("Blend", BLEND_FACTORS, "The factors of the new colour and of the stored one; then, after a comma, those of alpha."),
    ("BlendOp", "Add Sub RevSub Min Max", "How the two blended colours are joined. The default is `Add`."),
    ("ColorMask", "RGBA RGB A 0", "The channels that are written."),
    ("AlphaToMask", SWITCH, "Whether alpha decides how many of a pixel's MSAA samples are covered."),
    ("Stencil", "", "Tests and changes the stencil buffer."),
    ("Ref", "", "The value that the stencil is compared with, and that `Replace` writes."),
    ("ReadMask", "", "The bits of the stencil that are compared."),
    ("WriteMask", "", "The bits of the stencil that are written."),
    ("Comp", COMPARISONS, "How `Ref` must compare with the stencil. The default is `Always`."),
    ("Fail", STENCIL_OPS, "What happens to the stencil when its test fails."),
    ("ZFail", STENCIL_OPS, "What happens to the stencil when its test passes and the depth test fails."),
    ("CGPROGRAM", "", "Starts a program that gets Unity's built-in variables without an `#include`."),
    ("CGINCLUDE", "", "Starts code that is put before every `CGPROGRAM`."),
    ("HLSLPROGRAM", "", "Starts a program that includes nothing unasked."),
    ("HLSLINCLUDE", "", "Starts code that is put before every `HLSLPROGRAM`."),
];

const TAGS: &[(&str, &str)] = &[
    ("LightMode", "Always ForwardBase ForwardAdd ShadowCaster Vertex Deferred Meta"),
    (Pipeline::TAG, Pipeline::URP_TAG),
    ("Queue", "Background Geometry AlphaTest Transparent Overlay"),
    ("RenderType", "Opaque Transparent TransparentCutout Background Overlay"),
    ("PassFlags", "OnlyDirectional"),
    ("IgnoreProjector", "True False"),
    ("DisableBatching", "True False LODFading"),
    ("ForceNoShadowCasting", "True False"),
    ("PreviewType", "Sphere Plane Skybox"),
];

const PROPERTY_TYPES: &str = "Float Range Int Integer Color Vector 2D 3D Cube 2DArray";
const PROPERTY_ATTRIBUTES: &str = "Toggle ToggleOff KeywordEnum Enum HDR Gamma Normal NoScaleOffset HideInInspector \
    Header Space PowerSlider IntRange MainTexture MainColor";
const DIRECTIVES: &str = "pragma include include_with_pragmas define undef if ifdef ifndef elif else endif error";
const PRAGMAS: &str = "vertex fragment surface target multi_compile multi_compile_local shader_feature \
    shader_feature_local multi_compile_fwdbase multi_compile_fwdadd multi_compile_fwdadd_fullshadows \
    multi_compile_shadowcaster multi_compile_fog multi_compile_instancing skip_variants only_renderers exclude_renderers";
const SEMANTICS: &str = "POSITION NORMAL TANGENT COLOR TEXCOORD0 TEXCOORD1 TEXCOORD2 TEXCOORD3 TEXCOORD4 TEXCOORD5 \
    TEXCOORD6 TEXCOORD7 SV_POSITION SV_Target SV_Depth SV_VertexID SV_IsFrontFace VFACE VPOS";
const KEYWORDS: &str = "break case const continue default discard do else false for if in inline inout nointerpolation \
    out return static struct switch true typedef uniform void while ENDCG ENDHLSL";

fn items<'a>(words: impl IntoIterator<Item = &'a str>, kind: Kind) -> Vec<Item> {
    words.into_iter().map(|word| Item::word(word, kind, "")).collect()
}

fn values(words: &str) -> Vec<Item> {
    items(words.split_whitespace(), Kind::Value)
}

pub fn commands() -> Vec<Item> {
    COMMANDS.iter().map(|(name, _, documentation)| Item::word(name, Kind::Keyword, documentation)).collect()
}

/// The stock shaders of a pipeline.
fn shader_names(is_urp: bool) -> impl Iterator<Item = &'static str> {
    library::shader_names().filter(move |name| library::is_urp_shader(name) == is_urp && !urp::is_private(name))
}

/// As `UsePass` writes them.
fn pass_names(shader: &str) -> Vec<Item> {
    let sub_shaders = library::shader(shader).into_iter().flat_map(|file| shaderlab::parse(&file).0.sub_shaders);
    let names = sub_shaders.flat_map(|sub_shader| sub_shader.items).filter_map(|item| match item {
        shaderlab::Item::Pass(pass) => pass.settings.name,
        _ => None,
    });
    names.map(|name| Item::word(&format!("{shader}/{name}"), Kind::Shader, "")).collect()
}

/// To learn the pipeline takes the loading of the shader, so it is asked for only where it matters.
pub fn in_shaderlab(cursor: &Cursor, pipeline: impl Fn() -> Pipeline) -> Vec<Item> {
    let is_urp = || pipeline() == Pipeline::Urp;
    let is = |token: &str, word: &str| token.trim_matches('"').eq_ignore_ascii_case(word);
    if cursor.in_string {
        let opener = cursor.before.iter().rposition(|&token| matches!(token, "{" | "}"));
        let in_tags = opener.is_some_and(|index| index > 0 && is(cursor.before[index - 1], "Tags"));
        return match cursor.before[..] {
            [.., last] if is(last, "Fallback") => items(shader_names(is_urp()), Kind::Shader),
            [.., last] if is(last, "UsePass") => shader_names(is_urp()).flat_map(pass_names).collect(),
            [.., key, "="] if is(key, LightMode::TAG) && is_urp() => urp::light_modes(),
            [.., key, "="] => {
                TAGS.iter().filter(|(tag, _)| is(key, tag)).flat_map(|(_, words)| values(words)).collect()
            }
            _ if in_tags => items(TAGS.iter().map(|&(tag, _)| tag), Kind::Property),
            _ => Vec::new(),
        };
    }
    match cursor.line() {
        ["["] => values(PROPERTY_ATTRIBUTES),
        [.., "(", label, ","] if label.starts_with('"') => values(PROPERTY_TYPES),
        line => {
            let latest = line.iter().rev().take_while(|&&token| !matches!(token, "{" | "}"));
            let command = latest.copied().find_map(|token| COMMANDS.iter().find(|(name, ..)| is(token, name)));
            match command {
                Some((name, words, _)) if *name == "Blend" || line.last().is_some_and(|last| is(last, name)) => {
                    values(words)
                }
                _ => commands(),
            }
        }
    }
}

/// The words that alone may stand at this place in a program, if it is such a place.
pub fn in_program(cursor: &Cursor, pipeline: impl Fn() -> Pipeline) -> Option<Vec<Item>> {
    let is_urp = || pipeline() == Pipeline::Urp;
    match cursor.line() {
        // The first include may be what makes it a shader for URP.
        ["#", "include" | "include_with_pragmas"] if cursor.in_string => {
            Some(if cursor.word.text().starts_with('P') || is_urp() {
                items(urp::include_names(), Kind::File)
            } else {
                items(library::include_names().filter(|name| !name.contains('/')), Kind::File)
            })
        }
        _ if cursor.in_string => Some(Vec::new()),
        ["#"] => Some(values(DIRECTIVES)),
        ["#", "pragma"] => Some(values(if is_urp() { urp::PRAGMAS } else { PRAGMAS })),
        ["#", "pragma", name, ..] if name.starts_with("multi_compile") && is_urp() => Some(urp::keywords()),
        [first, .., ":"] if *first != "case" && !cursor.line().contains(&"?") => Some(values(SEMANTICS)),
        _ => None,
    }
}

pub fn keywords_and_types(has_fixed: bool) -> Vec<Item> {
    let sizes = ["", "2", "3", "4", "2x2", "3x3", "4x4"];
    let numeric =
        ["float", "half", "fixed", "int", "uint", "bool"].map(|scalar| sizes.map(|size| format!("{scalar}{size}")));
    let numeric = numeric.iter().flatten().filter(|name| has_fixed || !name.starts_with("fixed"));
    let types = numeric.map(String::as_str).chain(ObjectKind::NAMES.iter().copied());
    [items(KEYWORDS.split_whitespace(), Kind::Keyword), items(types, Kind::Type)].concat()
}
