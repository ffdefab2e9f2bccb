//! Passes that URP skips.

use litlab_compiler::{LightMode, Pass, PassItem, library};
use litlab_source::{Code, Diagnostic, Severity};
use rustc_hash::FxHashMap;

use super::{Rule, ShaderRule};
use crate::{Example, Whole};

pub const RULE: ShaderRule = Rule {
    code: Code::PassNeverDrawn,
    severity: Severity::Warning,
    explanation: "\
URP never draws this pass.

It draws only the first pass of each `LightMode`, and one without the tag counts as `SRPDefaultUnlit`. So an object gets
up to three: that, `UniversalForward` and `UniversalForwardOnly`, in this order. Any more need a Render Objects feature.
`GrabPass`, `ForwardAdd` and `LightweightForward` do nothing.

Shaders that look like screen effects are left alone, since scripts draw their passes by number.",
    example: Example(
        r#" Shader "Example" { SubShader {
     Tags { "RenderPipeline" = "UniversalPipeline" }
     Pass { Cull Front }
-    Pass { Cull Back }
+    Pass { Cull Back Tags { "LightMode" = "UniversalForward" } }
 } }"#,
    ),
    check,
};

fn check(whole: &Whole) -> Vec<Diagnostic> {
    let Some(sub_shader) = whole.sub_shader() else { return Vec::new() };
    let grabs = sub_shader.passes.iter().filter_map(|item| {
        let PassItem::Grab(grab) = item else { return None };
        let found = RULE.at(grab.location.clone(), "URP has no `GrabPass`, so nothing is copied");
        Some(found.with_help(library::urp_equivalent("_GrabTexture")?))
    });
    let mut found: Vec<_> =
        grabs.chain(whole.passes.iter().filter_map(|pass| of_other_pipeline(whole, pass))).collect();
    if whole.is_for_objects() {
        let mut firsts = FxHashMap::<_, &Pass>::default();
        for pass in whole.passes.iter().filter(|pass| whole.shader.pipeline.draws(pass.light_mode)) {
            match firsts.get(&pass.light_mode) {
                Some(first) => found.push(repeated(whole, first, pass)),
                None => drop(firsts.insert(pass.light_mode, pass)),
            }
        }
    }
    found
}

fn of_other_pipeline(whole: &Whole, pass: &Pass) -> Option<Diagnostic> {
    let (mode, help) = if pass.light_mode == LightMode::ForwardAdd {
        ("ForwardAdd", "URP shades all lights in one pass: loop over `GetAdditionalLight` there")
    } else if pass.tags.is(LightMode::TAG, "LightweightForward") {
        ("LightweightForward", "since URP 12 it has to be `UniversalForward`")
    } else {
        return None;
    };
    Some(RULE.at(whole.place_of(pass), format!("URP never draws a `{mode}` pass")).about(mode).with_help(help))
}

fn repeated(whole: &Whole, first: &Pass, pass: &Pass) -> Diagnostic {
    let mode = pass.light_mode.name();
    let which = match pass.light_mode_tag() {
        Some(_) => format!("`{mode}` pass"),
        None => format!("pass without a `LightMode`, which is `{mode}`"),
    };
    let found = RULE.at(whole.place_of(pass), format!("this is never drawn: URP takes only the first {which}"));
    let found = found.about(mode).with_label(whole.place_of(first), "this one is drawn");
    if !LightMode::URP_FORWARD.contains(&pass.light_mode) {
        return found.with_help("remove one of them");
    }
    found.with_help(match LightMode::URP_FORWARD.into_iter().find(|&mode| !whole.has(mode)) {
        Some(free) => format!(
            "give one of them the `LightMode` `{}`; the order is SRPDefaultUnlit, UniversalForward, UniversalForwardOnly",
            free.name()
        ),
        None => "give it a `LightMode` of its own, and draw that with a Render Objects feature".to_owned(),
    })
}
