//! Short ways to write shaders.

use std::sync::Arc;

use litlab_compiler::{Compiler, Mode, Options, Pass, Pipeline, Shader, library};
use litlab_files::Memory;
use litlab_source::{Diagnostic, Origin, SourceFile};

pub const NONE: &[&str] = &[];

pub fn compiler(files: &[(&str, &str)], options: Options) -> Compiler {
    Compiler::new(Arc::new(Memory::from_iter(files.iter().copied())), options)
}

/// Each embedded shader, loaded for the pipeline that it belongs to.
pub fn stock_shaders() -> impl Iterator<Item = Arc<Shader>> {
    let [built_in, urp] =
        [Pipeline::BuiltIn, Pipeline::Urp].map(|pipeline| compiler(&[], Options { pipeline, ..Options::default() }));
    library::shader_names()
        .map(move |name| if library::is_urp_shader(name) { &urp } else { &built_in }.builtin(name).unwrap())
}

/// Loads `Shader "Test" { body }` as `project/Assets/Shaders/test.shader`.
pub fn load_with(compiler: &Compiler, body: &str) -> Arc<Shader> {
    compiler.load(&SourceFile::new(
        "project/Assets/Shaders/test.shader",
        Origin::User,
        format!("Shader \"Test\" {{ {body} }}"),
    ))
}

pub fn load(body: &str) -> Arc<Shader> {
    load_with(&compiler(&[], Options::default()), body)
}

/// A SubShader with one pass, in which `code` comes before two trivial functions.
pub fn with_code(code: &str) -> String {
    format!(
        "SubShader {{ Pass {{ CGPROGRAM\n{code}\n#pragma vertex vert\n#pragma fragment frag
        float4 vert(float4 p : POSITION) : SV_POSITION {{ return p; }}
        float4 frag() : SV_Target {{ return 1; }}
        ENDCG }} }}"
    )
}

pub fn passes(shader: &Shader) -> Vec<Arc<Pass>> {
    shader.active_sub_shader(i32::MAX).into_iter().flat_map(|sub_shader| sub_shader.own_passes()).cloned().collect()
}

/// What loading finds, and then what compiling each pass does.
pub fn faults(shader: &Shader, keywords: &[&str]) -> Vec<Diagnostic> {
    let mut faults = shader.diagnostics.clone();
    for pass in passes(shader) {
        let variant = pass.variant(keywords, Mode::default());
        assert_eq!(variant.program.is_none(), variant.diagnostics.iter().any(Diagnostic::is_error));
        faults.extend(variant.diagnostics.iter().cloned());
    }
    faults.dedup();
    faults
}

#[track_caller]
pub fn only_fault(shader: &Shader, code: &str) -> Diagnostic {
    let mut faults = faults(shader, NONE);
    assert!(faults.len() == 1 && faults[0].code == code, "{faults:#?}");
    faults.remove(0)
}
