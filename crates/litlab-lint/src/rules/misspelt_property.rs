//! A property and a uniform that miss each other by a letter.

use std::sync::PoisonError;

use litlab_compiler::{Property, PropertyKind};
use litlab_hlsl::Variable;
use litlab_source::{Code, Diagnostic, NameIndex, Severity};

use super::slips::is_slip;
use super::{Rule, suggestion};
use crate::Example;
use crate::program::{Program, StageCode};

pub const RULE: Rule = Rule {
    code: Code::MisspeltProperty,
    severity: Severity::Warning,
    explanation: "\
A uniform has no property, and a property of nearly the same name has no uniform.

Unity matches the two by their exact names, letter case included. The Inspector's control then does nothing, and the
uniform reads zero, or grey if it is a texture. The same goes for a texture's `_ST` and `_TexelSize`.",
    example: Example(
        r#" Shader "Example" {
-    Properties { _Colour ("Colour", Color) = (1, 0, 0, 1) }
+    Properties { _Color ("Colour", Color) = (1, 0, 0, 1) }
     SubShader { Pass {
         CGPROGRAM
         #pragma vertex vert_img
         #pragma fragment frag
         #include "UnityCG.cginc"
         fixed4 _Color;
         fixed4 frag() : SV_Target { return _Color; }
         ENDCG
     } }
 }"#,
    ),
    check,
};

/// What Unity sets besides a texture, under its name.
const TEXTURE_SUFFIXES: &[&str] = &["_ST", "_TexelSize", "_HDR"];

fn check(program: &Program) -> Vec<Diagnostic> {
    program.own_uniforms().filter_map(|(code, uniform)| near_miss(program, code, uniform)).collect()
}

/// The places of the properties that a name could be a slip for.
fn slips_for(program: &Program, name: &str) -> Vec<usize> {
    let (memo, properties) = (program.memo, &program.subject.shader.properties);
    let mut known = memo.slips.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(places) = known.get(name) {
        return places.clone();
    }
    let index = memo.property_names.get_or_init(|| NameIndex::new(properties.iter().map(|it| it.name.as_str())));
    let mut places = index.around(name);
    places.retain(|&place| is_slip(name, &properties[place].name));
    known.insert(name.to_owned(), places.clone());
    places
}

fn near_miss(program: &Program, code: &StageCode, uniform: &Variable) -> Option<Diagnostic> {
    let (shader, name) = (program.subject.shader, uniform.name.text.as_str());
    let texture_part = TEXTURE_SUFFIXES.iter().find_map(|suffix| Some((name.strip_suffix(suffix)?, *suffix)));
    let (stem, suffix) = texture_part.unwrap_or((name, ""));
    if uniform.assigned || shader.property(name).or(shader.property(stem)).is_some() {
        return None;
    }
    let sources = &code.analysis.translation.preprocessed.sources;
    let own_sources = || sources.iter().filter(|source| source.file().origin() == litlab_source::Origin::User);
    let is_mentioned = |name: &str| own_sources().any(|source| source.mentions(name));
    let wants_texture = texture_part.is_some() || uniform.ty.object().is_some();
    let fits = |property: &&Property| {
        matches!(property.kind, PropertyKind::Texture(_)) == wants_texture
            && !is_mentioned(&format!("{}{suffix}", property.name))
            && program.subject.pass.state.properties().all(|state| state.value != property.name)
            // A misspelt texture takes its companions with it, and is reported itself.
            && (suffix.is_empty() || is_mentioned(&property.name))
    };
    let property = slips_for(program, stem).into_iter().map(|place| &shader.properties[place]).find(fits)?;
    let (meant, location) = (format!("{}{suffix}", property.name), code.locate(uniform.name.span));
    let message = format!("no property sets `{name}`, and the code has no `{meant}`");
    let mut found =
        RULE.at(location, message).about(name).with_label(property.location.clone(), "the nearest property");
    let title = format!("Rename the property to `{stem}`");
    found.fix = suffix.is_empty().then(|| suggestion(title, property.location.clone(), stem));
    Some(found.with_help(format!("did you mean `{meant}`? The names have to match exactly")))
}
