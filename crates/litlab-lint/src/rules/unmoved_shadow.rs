//! Vertices that move while their shadow stays.

use litlab_compiler::{LightMode, Mode, PassItem, Stage};
use litlab_source::{Code, Diagnostic, Origin, Severity};

use super::Rule;
use crate::flow::Sources;
use crate::program::{Program, StageCode};
use crate::whole::has_name_of_effect;
use crate::{Example, Memo, Subject};

pub const RULE: Rule = Rule {
    code: Code::UnmovedShadow,
    severity: Severity::Warning,
    explanation: "\
A shader moves its vertices, but casts its shadow with a pass that does not.

The shadow then keeps the shape of the mesh. The same pass draws the depth texture, so the shadows that the object
receives are out of place too. In a surface shader, `addshadow` makes a caster that runs the vertex function. Any other
needs a `ShadowCaster` pass of its own, with the same movement.",
    example: Example(
        r#" Shader "Example" {
     SubShader {
         CGPROGRAM
-        #pragma surface surf Lambert vertex:bob
+        #pragma surface surf Lambert vertex:bob addshadow
         struct Input { float3 worldPos; };
         void bob(inout appdata_full v) { v.vertex.y += _SinTime.w; }
         void surf(Input IN, inout SurfaceOutput o) { o.Albedo = 1; }
         ENDCG
     }
     Fallback "VertexLit"
 }"#,
    ),
    check: |program| check(program).into_iter().collect(),
};

const CULL_FRONT: u8 = 1;

fn check(program: &Program) -> Option<Diagnostic> {
    let (subject, pass) = (program.subject, program.subject.pass);
    // A shader with an editor of its own has features that leave the shadow alone on purpose.
    let caster = subject
        .caster
        .filter(|it| it.location.file.origin() != Origin::User || subject.shader.custom_editor.is_none())?;
    let is_solid = subject.is_opaque && pass.state.z_write != 0.into() && !has_name_of_effect(subject.shader);
    let code = program
        .stage(Stage::Vertex)
        .filter(|_| is_main(program) && is_solid && program.is_two_stages() && !program.is_sky())?;
    let is_stock = caster.location.file.origin() != Origin::User;
    // Every caster offsets by the normal, so the user's own can be judged only by its uniforms.
    let motion = if is_stock { Sources::SETTING.with(Sources::ATTRIBUTE) } else { Sources::SETTING };
    if !position_sources(code)?.has(motion) || !is_stock && follows(Subject { pass: caster, ..subject }) {
        return None;
    }
    let message = "this moves the vertices, but the pass that casts the shadow leaves them where they were";
    let (place, help) = match program.is_written() {
        true => (program.place_of(code), "move them in the same way in a `ShadowCaster` pass"),
        false => (pass.entries.first()?.location.clone(), "add `addshadow` to this line"),
    };
    Some(RULE.at(place, message).with_help(help))
}

fn position_sources(code: &StageCode) -> Option<Sources> {
    let position = code.flow.outputs.iter().find(|output| matches!(&*output.semantic, "SV_POSITION0" | "POSITION0"));
    Some(position?.fact.sources)
}

/// Whether a caster may move its vertices by time or by a uniform.
fn follows(caster: Subject) -> bool {
    let translations = caster.pass.translations(caster.keywords, Mode::default());
    let analyses: Vec<_> = translations.into_iter().map(|it| it.analyze_needed(&[])).collect();
    if analyses.iter().flat_map(|analysis| &analysis.diagnostics).any(Diagnostic::is_error) {
        return true;
    }
    let memo = Memo::default();
    let program = Program::new(caster, &analyses, &memo);
    let sources = program.stage(Stage::Vertex).filter(|_| program.is_two_stages()).and_then(position_sources);
    sources.is_none_or(|sources| sources.has(Sources::SETTING))
}

/// Outlines and shells are further passes, and are meant to leave the shadow alone.
fn is_main(program: &Program) -> bool {
    let pass = program.subject.pass;
    let draws_color =
        |mode| [LightMode::ForwardBase, LightMode::Always].contains(&mode) || LightMode::URP_FORWARD.contains(&mode);
    let is_rival = |item: &&PassItem| match item {
        PassItem::Draw(other) => draws_color(other.light_mode),
        PassItem::Use(name) => !["caster", "depth", "meta"].iter().any(|word| name.value.to_lowercase().contains(word)),
        PassItem::Grab(_) => false,
    };
    let items = program.subject.shader.active_sub_shader(i32::MAX).into_iter().flat_map(|it| &it.passes);
    draws_color(pass.light_mode) && pass.state.cull != CULL_FRONT.into() && items.filter(is_rival).count() == 1
}
