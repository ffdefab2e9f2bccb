//! What keeps the SRP Batcher from drawing a shader.

use litlab_compiler::{Analysis, KeywordSetKind, Mode, Pass, PassKind, PropertyKind, Shader};
use litlab_hlsl::Variable;
use litlab_source::{Code, Diagnostic, Location, Origin, Severity};

use super::material_buffer::{MaterialBuffer, NAME, is_constant};
use super::{Rule, ShaderRule};
use crate::program::mentions;
use crate::{Example, Whole};

pub const RULE: ShaderRule = Rule {
    code: Code::SrpBatcher,
    severity: Severity::Note,
    explanation: "\
The SRP Batcher cannot draw this shader, which costs time and changes no pixel.

Every number that a material sets, a texture's `_ST` included, must be in the buffer `UnityPerMaterial`, and nothing
else may be. The buffer must be the same in each pass and variant, so declare it once, in `HLSLINCLUDE`. A pass from
`UsePass`, or from one of URP's include files, brings the buffer of its own shader.

A shader with instanced properties is left alone.",
    example: Example(
        r#" Shader "Example" {
     Properties { _Color ("Colour", Color) = (1, 0, 0, 1) }
     SubShader { Pass {
         HLSLPROGRAM
         #pragma vertex vert
         #pragma fragment frag
         #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
+        CBUFFER_START(UnityPerMaterial)
         half4 _Color;
+        CBUFFER_END
         float4 vert(float3 position : POSITION) : SV_POSITION { return TransformObjectToHClip(position); }
         half4 frag() : SV_Target { return _Color; }
         ENDHLSL
     } }
 }"#,
    ),
    check: |whole| check(whole).into_iter().collect(),
};

/// What Unity sets besides a texture, under its name.
const TEXTURE_SUFFIXES: [&str; 4] = ["_ST", "_TexelSize", "_HDR", "_MipInfo"];
/// A message names no more.
const MOST_NAMES: usize = 3;

/// The buffer of a variant that reads it.
struct Layout<'a> {
    pass: &'a Pass,
    members: Vec<String>,
    place: Location,
}

/// Only the first obstacle is told, as Unity's Inspector does.
fn check(whole: &Whole) -> Option<Diagnostic> {
    whole.sub_shader().filter(|_| whole.may_compile && whole.is_for_objects())?;
    let mut first: Option<Layout> = None;
    for pass in whole.passes.iter().filter(|pass| pass.kind == PassKind::Written) {
        for analysis in analyses(pass) {
            // The batcher is given up for instancing, and has no use for the Built-in files' buffers.
            if mentions(&analysis, &["UNITY_DEFINE_INSTANCED_PROP"]) || !analysis.translation.is_in_urp_style() {
                return None;
            }
            let (buffer, read) = (MaterialBuffer::of(&analysis), constants_read(&analysis));
            if let Some(found) = misplaced(whole, pass, &analysis, &buffer, &read) {
                return Some(found);
            }
            let Some(span) = buffer.span.filter(|_| read.iter().any(|variable| buffer.holds(variable))) else {
                continue;
            };
            let layout = Layout { pass, members: buffer.layout, place: analysis.source_map().locate(span) };
            match &first {
                Some(first) if first.members != layout.members => return Some(difference(whole, first, &layout)),
                Some(_) => {}
                None => first = Some(layout),
            }
        }
    }
    None
}

/// Of the default variant, and of the one with all of a material's switches on.
fn analyses(pass: &Pass) -> impl Iterator<Item = Analysis> {
    let features = pass.keyword_sets.iter().filter(|set| set.kind == KeywordSetKind::ShaderFeature);
    let switched: Vec<_> = features.filter_map(|set| set.choices.last()).flatten().cloned().collect();
    let variants = [Some(Vec::new()), Some(switched).filter(|keywords| !keywords.is_empty())].into_iter().flatten();
    let translations = variants.flat_map(|keywords| pass.translations(&keywords, Mode::default()));
    translations.map(|it| it.analyze()).filter(|it| !it.diagnostics.iter().any(Diagnostic::is_error))
}

fn constants_read(analysis: &Analysis) -> Vec<&Variable> {
    let module = &analysis.module;
    let entries = analysis.translation.entries.iter().filter_map(|entry| module.entry_point(&entry.function));
    let mut read: Vec<_> = entries.flat_map(|entry| module.reach(entry).globals).collect();
    read.sort_unstable();
    read.dedup();
    read.into_iter().map(|id| &module[id]).filter(|variable| is_constant(variable)).collect()
}

fn is_materials(shader: &Shader, name: &str) -> bool {
    let is_texture = |name| shader.property(name).is_some_and(|it| matches!(it.kind, PropertyKind::Texture(_)));
    shader.property(name).is_some() || TEXTURE_SUFFIXES.iter().filter_map(|it| name.strip_suffix(it)).any(is_texture)
}

fn misplaced(
    whole: &Whole,
    pass: &Pass,
    analysis: &Analysis,
    buffer: &MaterialBuffer,
    read: &[&Variable],
) -> Option<Diagnostic> {
    let map = analysis.source_map();
    let is_borrowed = pass.location.file.path() != whole.shader.file.path();
    let wrong = |is_inside: bool| -> Vec<_> {
        let is_own = |it: &&&Variable| !is_borrowed && map.in_user_text(it.name.span).is_some();
        let own = read.iter().filter(is_own).filter(|it| buffer.holds(it) == is_inside);
        own.filter(|it| is_materials(whole.shader, it.name.text.as_str()) != is_inside).collect()
    };
    let (outside, inside) = (wrong(false), wrong(true));
    let (variables, fault, help) = if outside.is_empty() {
        (inside, format!("in `{NAME}` without a property"), "add a property, or move the declaration out of the buffer")
    } else {
        let help = "put all of the material's numbers between `CBUFFER_START(UnityPerMaterial)` and `CBUFFER_END`";
        (outside, format!("outside `{NAME}`"), help)
    };
    let first = variables.first()?;
    let mut names: Vec<_> = variables.iter().take(MOST_NAMES).map(|it| format!("`{}`", it.name.text)).collect();
    names.extend((variables.len() > MOST_NAMES).then(|| format!("and {} more", variables.len() - MOST_NAMES)));
    let verb = if variables.len() == 1 { "is" } else { "are" };
    let message = format!("{} {verb} {fault}, so the SRP Batcher cannot draw this shader", names.join(", "));
    Some(RULE.at(map.locate(first.name.span), message).about(first.name.text.as_str()).with_help(help))
}

fn difference(whole: &Whole, first: &Layout, other: &Layout) -> Diagnostic {
    let same = first.members.iter().zip(&other.members).take_while(|(a, b)| a == b).count();
    let [was, is] =
        [first, other].map(|it| it.members.get(same).map_or("nothing more".to_owned(), |it| format!("`{it}`")));
    let whose = if std::ptr::eq(first.pass, other.pass) { "this pass's variants" } else { "this and an earlier pass" };
    let message = format!("`{NAME}` differs between {whose}, so the SRP Batcher cannot draw this shader");
    let is_borrowed = other.pass.location.file.path() != whole.shader.file.path();
    let help = if is_borrowed || other.place.file.origin() != Origin::User {
        "a borrowed pass or input file brings its own buffer: write the pass with yours instead"
    } else {
        "declare the buffer once, in `HLSLINCLUDE` or a shared file, with no `#if` inside it"
    };
    RULE.at(whole.place_of(other.pass), message)
        .with_label(first.place.clone(), format!("this has {was}"))
        .with_label(other.place.clone(), format!("where this has {is}"))
        .with_help(help)
}
