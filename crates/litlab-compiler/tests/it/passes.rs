use litlab_compiler::Options;

use crate::support::*;

#[test]
fn every_built_in_shader_compiles() {
    let compiler = compiler(&[], Options::default());
    for shader in stock_shaders() {
        let keywords = ["DIRECTIONAL", "LIGHTPROBE_SH", "VERTEXLIGHT_ON", "SHADOWS_SCREEN", "FOG_EXP2"];
        assert_eq!(faults(&shader, &keywords), [], "{}", shader.name);
    }
    assert_eq!(compiler.builtin("Diffuse").unwrap().name, "Legacy Shaders/Diffuse");
}

#[test]
fn skips_sub_shaders_for_other_platforms_and_pipelines() {
    let others = [
        r#"SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } Pass { } }"#.to_owned(),
        "SubShader { Pass { GLSLPROGRAM ENDGLSL } }".to_owned(),
        with_code("#pragma only_renderers gles metal"),
        with_code("#pragma exclude_renderers d3d11"),
    ];
    assert_eq!(load(&format!("{} SubShader {{ LOD 7 }}", others.concat())).active_sub_shader(i32::MAX).unwrap().lod, 7);
    assert!(load(&format!("{} Fallback \"Diffuse\"", others.concat())).active_sub_shader(i32::MAX).is_none());
    only_fault(&load(&others[0]), "wrong-pipeline");
    only_fault(&load(&others[1]), "unsupported");
    only_fault(&load(&with_code("#pragma require Native16Bit")), "unsupported");
}

#[test]
fn further_stages_are_compiled_and_come_in_whole_sets() {
    let geometry = |body: &str| {
        load(&with_code(&format!(
            "#pragma geometry geom\nstruct V {{ float4 p : SV_POSITION; }};
            [maxvertexcount(1)] void geom(point V v[1], inout PointStream<V> stream) {{ {body} }}"
        )))
    };
    assert_eq!(faults(&geometry("stream.Append(v[0]);"), NONE), []);
    assert!(only_fault(&load(&with_code("#pragma hull vert")), "missing-pragma").message.contains("domain"));
    only_fault(&geometry("stream.Append(w);"), "unknown-name");
}

#[test]
fn explains_misplaced_programs_and_pragmas() {
    only_fault(&load("SubShader { Pass { CGPROGRAM\n#pragma vertex vert\nENDCG } }"), "missing-pragma");
    only_fault(&load("SubShader { CGPROGRAM\n#pragma vertex vert\nENDCG }"), "program-outside-pass");
    assert_eq!(load(&with_code("#pragma surface surf Lambert")).diagnostics[0].code.name(), "surface-shader");
    let misspelt = only_fault(&load(&with_code("#pragma multi_compile_fdwbase")), "unknown-pragma");
    assert_eq!(misspelt.help, ["did you mean `multi_compile_fwdbase`?"]);
}

#[test]
fn odd_spaces_are_one_warning_for_the_whole_file() {
    let warning = only_fault(&load(&format!("\u{3000}{}", with_code("int\u{A0}a;\u{3000}"))), "odd-space");
    assert_eq!(warning.fix.unwrap().edits.len(), 3);
}

#[test]
fn old_spellings_compile() {
    let code = "float4x4 _Object2World;\nfloat4 f(float4 p) { return mul(UNITY_MATRIX_MVP, mul(_Object2World, p)) * unity_Scale.w; }";
    assert_eq!(faults(&load(&with_code(code)), NONE), []);
}

#[test]
fn a_built_in_shader_is_embedded_or_known_to_be_lacking() {
    use litlab_compiler::library::{lacks_shader, shader_names};
    assert_eq!(shader_names().find(|name| lacks_shader(name)), None);
    assert!(lacks_shader("Legacy Shaders/Lightmapped/Diffuse") && !lacks_shader("Difuse"));
}
