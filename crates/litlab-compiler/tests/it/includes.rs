use litlab_compiler::{Compiler, Options};

use crate::support::*;

fn project(files: &[(&str, &str)]) -> Compiler {
    compiler(
        files,
        Options { project_root: Some("project".into()), include_dirs: vec!["extra".into()], ..Options::default() },
    )
}

#[test]
fn finds_files_where_unity_does() {
    let compiler = project(&[
        ("project/Assets/Shaders/Beside.cginc", "#pragma once\nstatic int beside;"),
        ("project/Assets/公共/Up.cginc", "#include \"../shaders/beside.cginc\"\nstatic int up;"),
        ("project/Assets/Rooted.cginc", "static int rooted;"),
        ("project/Packages/Any Name/package.json", r#"{ "name" : "com.me.own" }"#),
        ("project/Packages/Any Name/Own.hlsl", "static int own;"),
        ("project/Library/PackageCache/com.you.cached@1.0/package.json", r#"{"name":"com.you.cached"}"#),
        ("project/Library/PackageCache/com.you.cached@1.0/A/Cached.hlsl", "static int cached;"),
        ("/library/Absolute.cginc", ""),
        ("extra/Extra.cginc", "static int extra;"),
    ]);
    let names = [
        "./Beside.cginc",
        "..\\公共\\UP.cginc",
        "/Assets/Rooted.cginc",
        "/library/Absolute.cginc",
        "Packages/com.me.own/Own.hlsl",
        "Packages/com.you.cached/A/Cached.hlsl",
        "Extra.cginc",
        "unitycg.cginc",
    ];
    let includes = names.map(|name| format!("#include \"{name}\"\n")).concat();
    let code = format!("{includes}int all() {{ return beside + up + rooted + own + cached + extra + UNITY_PI; }}");
    assert_eq!(faults(&load_with(&compiler, &with_code(&code)), NONE), []);
}

#[test]
fn a_missing_file_is_one_error_with_the_folders_and_a_near_match() {
    let compiler = project(&[("project/Assets/Shaders/Common.cginc", "")]);
    let error =
        only_fault(&load_with(&compiler, &with_code("#include \"Comon.cginc\"\nUnknown follows;")), "missing-include");
    assert_eq!(error.help[0], "did you mean `Common.cginc`?");
    assert!(error.help[1].contains("`project`, `extra`"), "{error:?}");
    assert_eq!(
        only_fault(&load(&with_code("#include \"Lightning.cginc\"")), "missing-include").help[0],
        "did you mean `Lighting.cginc`?"
    );
}

#[test]
fn what_only_unity_has_is_unsupported() {
    for name in ["Packages/com.unity.render-pipelines.high-definition/A.hlsl", "SpeedTreeWind.cginc", "UnityUIE.cginc"]
    {
        only_fault(&load(&with_code(&format!("#include \"{name}\""))), "unsupported");
    }
}

#[test]
fn a_package_that_unity_would_download_is_not_the_shaders_mistake() {
    let compiler = project(&[
        ("project/Packages/manifest.json", r#"{ "dependencies": { "com.you.listed": "1.0", "com.me.own": "1.0" } }"#),
        ("project/Packages/Own/package.json", r#"{ "name": "com.me.own" }"#),
    ]);
    for (package, code) in [
        ("com.unity.postprocessing", "unsupported"),
        ("com.you.listed", "unsupported"),
        ("com.you.unlisted", "missing-include"),
        ("com.me.own", "missing-include"),
    ] {
        only_fault(&load_with(&compiler, &with_code(&format!("#include \"Packages/{package}/A.hlsl\""))), code);
    }
}

#[test]
fn without_a_project_a_folder_above_stands_for_assets() {
    let compiler = compiler(&[("project/Kit/Common.cginc", "")], Options::default());
    assert_eq!(faults(&load_with(&compiler, &with_code("#include \"Assets/Kit/Common.cginc\"")), NONE), []);
}

#[test]
fn a_unity_install_replaces_the_library() {
    let files =
        ["HLSLSupport", "UnityShaderVariables", "UnityShaderUtilities"].map(|name| format!("unity/{name}.cginc"));
    let files = [(files[0].as_str(), "#define THEIRS float"), (&files[1], ""), (&files[2], "")];
    let compiler = compiler(&files, Options { unity_includes: Some("unity".into()), ..Options::default() });
    assert_eq!(faults(&load_with(&compiler, &with_code("THEIRS _Time;")), NONE), []);
}

#[test]
fn an_undeclared_built_in_names_its_file() {
    let advice = |code: &str| faults(&load(&with_code(code)), NONE).remove(0).help.concat();
    assert!(advice("float4 light() { return _LightColor0; }").contains("#include \"Lighting.cginc\""));
    assert!(advice("void f(appdata_base v) { }").contains("#include \"UnityCG.cginc\""));
    assert!(advice("struct S { float4 pos; SHADOW_COORDS(1) };").contains("#include \"AutoLight.cginc\""));
}

#[test]
fn an_undeclared_property_gives_the_declaration() {
    let advice = |code: &str| {
        let properties = r#"Properties { _Tint ("", Color) = (1, 1, 1, 1) _Map ("", 2D) = "" {} }"#;
        only_fault(&load(&format!("{properties} {}", with_code(code))), "unknown-name").help.concat()
    };
    assert!(advice("float4 f() { return _Tint; }").contains("`float4 _Tint;`"));
    assert!(advice("float4 f() { return tex2D(_Map, 0); }").contains("`sampler2D _Map;`"));
    let tiled = "#include \"UnityCG.cginc\"\nfloat2 f(float2 uv) { return TRANSFORM_TEX(uv, _Map).x; }";
    assert!(advice(tiled).contains("`float4 _Map_ST;`"));
}

#[test]
fn the_version_decides_whether_a_macro_is_expanded_before_it_is_joined() {
    let code =
        with_code("#define MAP _Map\nUNITY_DECLARE_TEX2D(_Map); float4 f() { return UNITY_SAMPLE_TEX2D(MAP, 0); }");
    let older = compiler(&[], Options { unity_version: 201940, ..Options::default() });
    assert_eq!(faults(&load_with(&older, &code), NONE), []);
    assert!(only_fault(&load(&code), "unknown-name").help[0].contains("--unity-version"));
}

#[test]
fn only_cg_gets_includes_for_free() {
    let shader = with_code("fixed4 time() { return _Time; }");
    assert_eq!(faults(&load(&shader), NONE), []);
    assert_ne!(faults(&load(&shader.replace("CGPROGRAM", "HLSLPROGRAM").replace("ENDCG", "ENDHLSL")), NONE), []);
}

#[test]
fn pragma_once_knows_a_file_under_any_letter_case() {
    // As on Windows, the file opens under each name that is asked for.
    let names = ["project/Assets/Shaders/Once.hlsl", "project/Assets/Shaders/once.HLSL"];
    let compiler = compiler(&names.map(|name| (name, "#pragma once\nint one;")), Options::default());
    let code = "#include \"Once.hlsl\"\n#include \"once.HLSL\"\nstatic int two = one + 1;";
    assert_eq!(faults(&load_with(&compiler, &with_code(code)), NONE), []);
}
