//! `PackageRequirements`, and the target that a variant is compiled for.

use litlab_compiler::Options;

use crate::support::*;

const LOCK: &str = r#"{"dependencies": {
    "com.a": {"version": "2.3.4"}, "com.early": {"version": "1.0.0-preview.5"}, "com.git": {"version": "file:../x"}}}"#;

fn in_project(body: &str) -> std::sync::Arc<litlab_compiler::Shader> {
    let files = [
        ("project/Packages/packages-lock.json", LOCK),
        ("project/Packages/Embedded/package.json", r#"{"name": "com.embedded", "version": "0.5.0"}"#),
    ];
    let options = Options { project_root: Some("project".into()), editor_version: [2021, 3, 33], ..Options::default() };
    load_with(&compiler(&files, options), body)
}

#[test]
fn a_sub_shader_counts_only_if_its_packages_and_versions_are_there() {
    let cases = [
        (r#""com.a""#, true),
        (r#""com.a" "com.absent""#, false),
        (r#""com.a": "2.3""#, true),
        (r#""com.a": "2.10""#, false),
        (r#""com.a": "[2.3.4]""#, true),
        (r#""com.a": "[1.0,2.3.4)""#, false),
        (r#""com.a": "(2.3.4,3.0]""#, false),
        (r#""com.a": "[1.0,1.5];[2.0,2.3.4]""#, true),
        (r#""com.early": "1.0""#, false),
        (r#""com.early": "1.0.0-preview.4""#, true),
        (r#""com.git": "99.0""#, true),
        (r#""com.embedded": "[0.5,0.6)""#, true),
        (r#""unity": "2021.3.20""#, true),
        (r#""unity": "2022.1""#, false),
        (r#""com.a": "unity=[2019.4,2021.3)""#, false),
    ];
    for (requirements, is_met) in cases {
        let shader =
            in_project(&format!("SubShader {{ PackageRequirements {{ {requirements} }} LOD 1 }} SubShader {{ }}"));
        assert_eq!(shader.diagnostics, [], "{requirements}");
        assert_eq!(shader.active_sub_shader(i32::MAX).unwrap().lod == 1, is_met, "{requirements}");
    }
    only_fault(&in_project(r#"SubShader { PackageRequirements { "com.a": "new" } }"#), "shaderlab-syntax");
}

#[test]
fn nothing_is_read_in_a_block_whose_requirement_is_not_met() {
    let (absent, include) = (r#"PackageRequirements { "com.absent" }"#, "\n#include \"Packages/com.absent/a.cginc\"\n");
    let two_passes =
        with_code("").replacen("Pass {", &format!("Pass {{ {absent} CGPROGRAM {include} ENDCG }} Pass {{"), 1);
    let body = format!("SubShader {{ {absent} CGINCLUDE {include} ENDCG }} {two_passes}");
    let shader = in_project(&body);
    assert_eq!((passes(&shader).len(), faults(&shader, NONE)), (1, vec![]));
    // Without a project there is no knowing.
    assert!(load(&body).diagnostics.iter().all(|found| found.code == "unsupported" && !found.is_error()));
    assert_eq!(load(&body).diagnostics.len(), 2);
}

/// The numbers are those recorded from Unity 6 in ShayperCool/unbound, `tests/projects/shadertargets`.
#[test]
fn the_highest_target_that_applies_to_a_variant_holds() {
    let cases: [(&[&str], &[&str], u32); 17] = [
        (&[], &[], 25),
        (&["target 2.0"], &[], 20),
        (&["target 4.5", "target 3.0"], &[], 45),
        (&["target 4.0"], &[], 35),
        (&["target 5.0"], &[], 45),
        (&["target 4.0 A B"], &[], 25),
        (&["target 4.0 A B"], &["B"], 40),
        (&["target 4.5", "target 3.0 A"], &["A"], 45),
        (&["require integers cubearray"], &[], 25),
        (&["require 2darray mrt4"], &[], 35),
        (&["require compute : A"], &["B"], 25),
        (&["require compute : A"], &["A"], 45),
        (&["require tessellation : A"], &["A"], 46),
        (&["require compute", "require tessellation : A"], &["A"], 50),
        (&["multi_compile_fwdbase"], &["DIRECTIONAL", "SHADOWS_SCREEN"], 30),
        (&["multi_compile_fwdadd_fullshadows"], &["SPOT", "SHADOWS_DEPTH"], 25),
        (&["multi_compile_fragment _ SHADOWS_SOFT"], &["SHADOWS_SOFT"], 30),
    ];
    for (pragmas, keywords, target) in cases {
        let pragmas: String = pragmas.iter().map(|pragma| format!("#pragma {pragma}\n")).collect();
        let code = format!("#pragma multi_compile _ A B\n{pragmas}#if SHADER_TARGET != {target}\n#error\n#endif");
        assert_eq!(faults(&load(&with_code(&code)), keywords), [], "{pragmas} with {keywords:?}");
    }
}

#[test]
fn unity_6_tells_the_code_which_keywords_are_declared() {
    let code = with_code(
        "#pragma multi_compile _ A\n#pragma multi_compile_fog
        #if !defined(A_KEYWORD_DECLARED) || !defined(FOG_EXP_KEYWORD_DECLARED) || defined(B_KEYWORD_DECLARED)\n#error\n#endif
        static bool foggy = FOG_EXP;",
    );
    let shader = load_with(&compiler(&[], Options { unity_version: 60_000_000, ..Options::default() }), &code);
    assert_eq!(faults(&shader, NONE), []);
    only_fault(&load(&code), "error-directive");
}

#[test]
fn a_dynamic_keyword_has_a_value_and_is_no_macro() {
    let shader = load(&with_code("#pragma dynamic_branch _ A\n#ifdef A\n#error\n#endif\nstatic float on[A];"));
    assert_eq!(faults(&shader, &["A"]), []);
    assert!(!faults(&shader, NONE).is_empty(), "an array cannot be empty");
}

#[test]
fn rare_directives_are_obeyed_or_reported() {
    let tiers = "#pragma hardware_tier_variants d3d11\n#ifndef UNITY_HARDWARE_TIER3\n#error\n#endif";
    for code in [tiers, "#define_for_platform_compiler ONE 1\nstatic float one = ONE;"] {
        assert_eq!(faults(&load(&with_code(code)), NONE), [], "{code}");
    }
    only_fault(&load(&with_code("#pragma pack_matrix(row_major)")), "unsupported");
    assert_eq!(faults(&load(&with_code("#pragma pack_matrix(/* not row_major */ column_major)")), NONE), []);
    assert!(!load(&with_code("#pragma require framebufferfetch")).sub_shaders[0].is_usable());
}
