//! The highlight of Simple Lit.

use super::form::Form;

pub fn apply(form: &mut Form) {
    const HIGHLIGHT: &[&str] = &["_SpecularHighlights", "_SpecGlossMap"];
    const SOURCE: &[&str] = &["_SpecularHighlights", "_SmoothnessSource", "_Surface"];
    // Unlike Lit's switch of the same name, this is a menu, whose entry 1 is "no highlight".
    let shines = form.choice("_SpecularHighlights") != Some(1);
    let has_map = form.has_map("_SpecGlossMap");
    form.keyword("_SPECGLOSSMAP", HIGHLIGHT, shines && has_map);
    form.keyword("_SPECULAR_COLOR", HIGHLIGHT, shines && !has_map);
    let from_base = form.choice("_SmoothnessSource") == Some(1) && form.is_opaque();
    form.keyword("_GLOSSINESS_FROM_BASE_ALPHA", SOURCE, shines && from_base);

    // The shader reads smoothness from a colour's alpha.
    let holder = if from_base { "_BaseColor" } else { "_SpecColor" };
    if (shines || form.result.keywords.contains("_SPECULAR_COLOR"))
        && (form.is_due(SOURCE) || form.is_edited(&["_Smoothness", holder]))
        && let (Some(smoothness), Some(&[red, green, blue, ..])) =
            (form.number("_Smoothness"), form.numbers(holder).as_deref())
    {
        form.overwrite(holder, &[red, green, blue, smoothness]);
    }
}
