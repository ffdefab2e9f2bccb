//! A sampler that Unity has no settings for.

use litlab_hlsl::{Expr, ObjectKind, Variable, walk_exprs};
use litlab_source::{Code, Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::{Rule, samplers, warning_if};
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::UnmatchedSampler,
    severity: Severity::Error,
    explanation: "\
A sampler is used without the texture that it is named after.

`sampler_MainTex` takes its filter and wrap mode from `_MainTex`, but only if the program reads that texture. Where a
variant does not, or drops the result, Unity says \"Unrecognized sampler\". Borrow the sampler of a texture that is always
read, or spell the settings out in the name, as in `sampler_linear_repeat`.",
    example: Example(
        r#" CGPROGRAM
 UNITY_DECLARE_TEX2D(_MainTex);
 Texture2D _Mask;
-fixed4 frag(v2f i) : SV_Target { return _Mask.Sample(sampler_MainTex, i.world.xy); }
+SamplerState sampler_linear_repeat;
+fixed4 frag(v2f i) : SV_Target { return _Mask.Sample(sampler_linear_repeat, i.world.xy); }
 ENDCG"#,
    ),
    check: |program| program.stages.iter().flat_map(|code| in_stage(program, code)).collect(),
};

/// A stage with more operations is optimised only if its flow shows no use of the texture: most variants of the largest
/// shaders share samplers, and would take twice as long to check.
const MOST_SURVEYED: usize = 500;

/// Several times as many as a stage can use.
const MOST_LENT: usize = 64;

/// Whether the name spells out a filter and a wrap mode.
fn is_inline(sampler: &str) -> bool {
    let name = sampler.to_ascii_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has_any(&["point", "linear"]) && has_any(&["clamp", "repeat", "mirror"])
}

fn belongs_to(sampler: &str, texture: &str) -> bool {
    let Some((start, rest)) = sampler.split_at_checked("sampler".len()) else { return false };
    let names = [rest, rest.strip_prefix('_').unwrap_or(rest)];
    start.eq_ignore_ascii_case("sampler") && names.iter().any(|name| name.eq_ignore_ascii_case(texture))
}

fn in_stage(program: &Program, code: &StageCode) -> Vec<Diagnostic> {
    let is_unmatched = |sampler: &&Variable| {
        let name = sampler.name.text.as_str();
        let has_texture = |other: &StageCode| {
            other.survey().is_none_or(|it| it.textures.iter().any(|texture| belongs_to(name, texture)))
        };
        // The stage itself nearly always has the texture, which spares the survey of the others.
        code.survey().is_some_and(|it| it.samplers.contains(name))
            && !has_texture(code)
            && !program.stages.iter().any(has_texture)
    };
    let seems_matched = |sampler: &&Variable| {
        let mut textures = code.flow.read_textures.iter().map(|&id| code.module[id].name.text.as_str());
        code.flow.size > MOST_SURVEYED && textures.any(|texture| belongs_to(&sampler.name.text, texture))
    };
    lent(code)
        .into_iter()
        .take(MOST_LENT)
        .filter(|sampler| !seems_matched(sampler))
        .filter(is_unmatched)
        .map(|sampler| report(program, code, sampler))
        .collect()
}

/// The samplers that need a texture, and are somewhere passed without it before them.
fn lent<'a>(code: &StageCode<'a>) -> Vec<&'a Variable> {
    let is_separate =
        |sampler: &&Variable| sampler.ty.object().is_some_and(|it| !matches!(it.kind, ObjectKind::Sampler(_)));
    let mut samplers: Vec<_> =
        samplers::named(code).filter(is_separate).filter(|it| !is_inline(&it.name.text)).collect();
    if samplers.is_empty() {
        return samplers;
    }
    let name_of = |expr: &Expr| expr.root_variable().map_or("", |id| code.module[id].name.text.as_str());
    let mut lent = FxHashSet::default();
    for function in code.own_functions() {
        walk_exprs(function.body.as_deref().unwrap_or_default(), &mut |expr| {
            let mut before = "";
            expr.for_each_operand(&mut |operand| {
                let name = if operand.ty.object().is_some() { name_of(operand) } else { "" };
                lent.extend((!name.is_empty() && !belongs_to(name, before)).then_some(name));
                before = name;
            });
        });
    }
    samplers.retain(|sampler| lent.contains(sampler.name.text.as_str()));
    samplers
}

fn report(program: &Program, code: &StageCode, sampler: &Variable) -> Diagnostic {
    let name = sampler.name.text.as_str();
    let is_it =
        |expr: &Expr| expr.root_variable().is_some_and(|id| std::ptr::eq(&code.module[id], sampler)).then_some(());
    let place = code.find(is_it).map_or_else(|| program.place_of(code), |(_, place)| place);
    let sources = &code.analysis.translation.preprocessed.sources;
    let texture = name.strip_prefix("sampler").filter(|texture| sources.iter().any(|source| source.mentions(texture)));
    let message = match texture {
        Some(texture) => format!("`{name}` is used, but nothing depends on its texture `{texture}`"),
        None => format!("the sampler `{name}` is named after no texture, and spells out no filter and wrap mode"),
    };
    let help = "use the sampler of a texture that is read here, or one such as `SamplerState sampler_linear_repeat;`";
    let found = RULE.at(place, message).about(name).with_help(help);
    // What Unity makes of a sampler with a register of its own is not documented.
    let declared = code.spelling(sampler.name.span);
    let rest = declared.file.text()[declared.range.end..].trim_start();
    if rest.starts_with(':') && texture.is_none() { warning_if(true, found) } else { found }
}
