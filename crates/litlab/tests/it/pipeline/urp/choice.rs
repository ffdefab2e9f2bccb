//! Which pipeline draws an input, and with which library.

use litlab::{CheckOptions, Code, Pipeline, UrpLibrary};

use super::*;

fn for_both() -> String {
    let urp =
        format!(r#"Tags {{ "RenderPipeline" = "UniversalPipeline" }} {}"#, urp_pass(FORWARD, "", "float3(0, 1, 0)"));
    format!("SubShader {{ {urp} }} SubShader {{ {} }}", pass("", "", "float4(1, 0, 0, 1)"))
}

#[test]
fn a_shader_for_both_is_built_in_unless_the_scene_or_the_caller_says_otherwise() {
    let mut fixture = Fixture::new().shader("test", &for_both());
    fixture.one_quad("", "").expect(MIDDLE, RED);
    fixture.one_quad("", "pipeline = 'urp'").expect(MIDDLE, GREEN);
    fixture.options.compile.pipeline = Some(Pipeline::BuiltIn);
    fixture.one_quad("", "pipeline = 'urp'").expect(MIDDLE, RED);
}

#[test]
fn a_shader_for_both_is_checked_for_both_unless_one_is_chosen() {
    let broken = for_both().replace("float3(0, 1, 0)", "onlyInUrp").replace("float4(1, 0, 0, 1)", "onlyBuiltIn");
    let fixture = Fixture::new().shader("test", &broken);
    let unknown = |pipeline| {
        let mut options = CheckOptions::default();
        options.compile.pipeline = pipeline;
        let found = litlab::check(&[fixture.path("test.shader")], &options).unwrap().remove(0).diagnostics;
        Vec::from_iter(found.into_iter().filter(|it| it.is_error()).filter_map(|it| it.subject))
    };
    assert_eq!(unknown(None), ["onlyInUrp", "onlyBuiltIn"]);
    assert_eq!(unknown(Some(Pipeline::Urp)), ["onlyInUrp"]);
    assert_eq!(unknown(Some(Pipeline::BuiltIn)), ["onlyBuiltIn"]);
}

#[test]
fn a_shader_gives_itself_away_by_a_tag_an_include_a_requirement_or_a_borrowed_pass() {
    let (green, plain) = (urp_pass("", "", "float3(0, 1, 0)"), pass("", "", "float4(0, 1, 0, 1)"));
    for body in [
        format!("SubShader {{ {green} }} Fallback \"Diffuse\""),
        format!(r#"SubShader {{ Tags {{ "RenderPipeline" = "UniversalPipeline" }} {plain} }}"#),
        format!(r#"SubShader {{ PackageRequirements {{ "com.unity.render-pipelines.universal": "12.0" }} {plain} }}"#),
        format!("SubShader {{ {} }}", pass(FORWARD, "", "float4(0, 1, 0, 1)")),
        r#"Properties { _BaseColor ("", Color) = (0, 1, 0, 1) _BaseMap ("", 2D) = "white" {} _SrcBlend ("", Float) = 1 }
            SubShader { UsePass "Universal Render Pipeline/Unlit/Unlit" }"#
            .into(),
    ] {
        Fixture::new().shader("test", &body).render("test.shader").expect(MIDDLE, GREEN);
    }
}

#[test]
fn the_built_in_pipeline_refuses_a_urp_shader() {
    let mut fixture = showing_urp("1").passes("test", &urp_pass("", "", "1"));
    fixture.options.compile.pipeline = Some(Pipeline::BuiltIn);
    let shots = fixture.try_render("test.shader");
    assert_eq!(shots.expect(MIDDLE, MAGENTA).diagnostics()[0].code, Code::WrongPipeline);
}

#[test]
fn check_uses_the_projects_own_packages_and_render_does_so_when_asked() {
    let package = "Packages/com.unity.render-pipelines.universal";
    let own = format!(
        r#"SubShader {{ Pass {{ HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "{LIBRARY}/Core.hlsl"
        float4 vert(float4 p : POSITION) : SV_POSITION {{ return float4(p.x, -p.y, 0.5, 0.5); }}
        float4 frag() : SV_Target {{ return Edited(); }}
        ENDHLSL }} }}"#
    );
    let mut fixture = Fixture::new()
        .file("Assets/a.shader", format!("Shader \"A\" {{ {own} }}"))
        .file(
            &format!("{package}/package.json"),
            r#"{ "name": "com.unity.render-pipelines.universal", "version": "14.0.9" }"#,
        )
        .file(&format!("{LIBRARY}/Core.hlsl"), "#include \"Edits.hlsl\"")
        .file(&format!("{LIBRARY}/Edits.hlsl"), "float4 Edited() { return float4(0, 1, 0, 1); }");
    let errors = |library| {
        let mut options = CheckOptions::default();
        options.compile.urp_library = library;
        let reports = litlab::check(&[fixture.path("Assets/a.shader")], &options).unwrap();
        reports[0].diagnostics.iter().filter(|found| found.is_error()).count()
    };
    assert_eq!([errors(None), errors(Some(UrpLibrary::Embedded))], [0, 1]);
    fixture.try_render("Assets/a.shader").expect(MIDDLE, MAGENTA);
    for library in [UrpLibrary::Project, UrpLibrary::Folder(fixture.path("Packages"))] {
        fixture.options.compile.urp_library = Some(library);
        fixture.render("Assets/a.shader").expect(MIDDLE, GREEN);
    }
}

#[test]
fn the_library_follows_the_projects_version() {
    let shader = format!(
        "Shader \"A\" {{ SubShader {{ {} }} }}",
        urp_pass(FORWARD, "", "float3(LITLAB_URP_VERSION == 1703, LITLAB_URP_VERSION == 1201, 0)")
    );
    let fixture = Fixture::new()
        .file("Assets/a.shader", shader)
        .file("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2021.3.1f1");
    fixture.render("Assets/a.shader").expect(MIDDLE, GREEN);
    let manifest = r#"{ "dependencies": { "com.unity.render-pipelines.universal": "17.3.0" } }"#;
    fixture.file("Packages/manifest.json", manifest).render("Assets/a.shader").expect(MIDDLE, RED);
}

#[test]
fn an_include_that_cannot_be_found_is_a_slip_or_unsupported() {
    for (file, code) in [
        (format!("{LIBRARY}/Lightng.hlsl"), Code::MissingInclude),
        (format!("{LIBRARY}/LitInput.hlsl"), Code::MissingInclude),
        (format!("{LIBRARY}/../Shaders/2D/Include/Core2D.hlsl"), Code::Unsupported),
        ("Packages/com.unity.render-pipelines.high-definition/Runtime/A.hlsl".into(), Code::Unsupported),
    ] {
        let fixture = Fixture::new().passes("test", &urp_pass(FORWARD, &format!("#include \"{file}\""), "1"));
        assert_eq!(fixture.try_render("test.shader").diagnostics()[0].code, code, "{file}");
    }
}

#[test]
fn forward_plus_is_refused_before_urp_14() {
    let scene = "urp.rendering = 'forward+'\nobjects = [{ shader = 'test.shader' }]";
    let mut fixture = showing_urp("main").file("scene.toml", scene);
    for (version, is_refused) in [("2021.3", true), ("2022.3", false)] {
        fixture.options.compile.unity_version = Some(version.parse().unwrap());
        let shots = fixture.try_render("scene.toml");
        assert_eq!(shots.diagnostics().iter().any(|it| it.message.contains("has no Forward+")), is_refused);
    }
}
