//! The rules and the advice for URP, and the idioms that they leave alone.

use std::sync::Arc;

use litlab::files::Memory;
use litlab::{CheckOptions, Coverage, Diagnostic, Host, Workers};

use super::{diagnostics, expect, expect_in};
use crate::harness::Fixture;

const LIBRARY: &str = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";
const LIT: &str = "Universal Render Pipeline/Lit";
const MAIN_SHADOWS: &str = "_MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE";

/// Its fallback lends it the pass for shadows.
fn shader(properties: &str, passes: &str) -> String {
    format!(
        r#"Shader "Test" {{ Properties {{ {properties} }}
        SubShader {{ Tags {{ "RenderPipeline" = "UniversalPipeline" }}
        {passes}
        }} Fallback "{LIT}" }}"#
    )
}

fn without_fallback(shader: &str) -> String {
    shader.replace(&format!("Fallback \"{LIT}\""), "")
}

/// `head` stands before the functions. The fragment program has the world position in `p` and the unit normal in `n`.
fn pass(mode: &str, head: &str, body: &str) -> String {
    format!(
        r#"Pass {{ Tags {{ "LightMode" = "{mode}" }}
        HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "{LIBRARY}/Core.hlsl"
        #include "{LIBRARY}/Lighting.hlsl"
        {head}
        struct V {{ float4 clip : SV_POSITION; float3 world : TEXCOORD0; float3 normal : TEXCOORD1; }};
        V vert(float3 position : POSITION, float3 normal : NORMAL) {{
            VertexPositionInputs places = GetVertexPositionInputs(position);
            V o;
            o.clip = places.positionCS;
            o.world = places.positionWS;
            o.normal = TransformObjectToWorldNormal(normal);
            return o;
        }}
        half4 frag(V i) : SV_Target {{
            float3 p = i.world, n = normalize(i.normal);
            {body}
        }}
        ENDHLSL }}"#
    )
}

/// With one `multi_compile` for each of `sets`.
fn lit(sets: &[&str], body: &str) -> String {
    let pragmas: String = sets.iter().map(|set| format!("#pragma multi_compile _ {set}\n")).collect();
    shader("", &pass("UniversalForward", &pragmas, body))
}

fn in_version(version: &str, shader: &str) -> Vec<Diagnostic> {
    let host = Host::new(Arc::new(Memory::from_iter([("a.shader", shader)])), Workers::start(None).unwrap());
    let mut options = CheckOptions::default();
    (options.coverage, options.compile.unity_version) = (Coverage::EachKeyword, Some(version.parse().unwrap()));
    host.check(&["a.shader"], &options).unwrap().remove(0).diagnostics
}

/// In a project of Unity 2022.3, with these fields in its pipeline asset and its renderer, which may have SSAO.
fn in_project(asset: &str, renderer: &str, shader: &str) -> Vec<Diagnostic> {
    let header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
    let script = |id: u32, guid: &str, fields: &str| {
        let fields = fields.replace("; ", "\n  ");
        format!(
            "--- !u!114 &{id}\nMonoBehaviour:\n  m_Script: {{fileID: 11500000, guid: {guid}, type: 3}}\n  {fields}\n"
        )
    };
    let meta = |digit: &str| format!("fileFormatVersion: 2\nguid: {}\n", digit.repeat(32));
    let link = |digit: &str| format!("{{fileID: 11400000, guid: {}, type: 2}}", digit.repeat(32));
    let graphics = format!("{header}--- !u!30 &1\nGraphicsSettings:\n  m_CustomRenderPipeline: {}\n", link("a"));
    let asset = format!("m_RendererDataList: [{}]; {asset}", link("b"));
    let ssao = script(1, "f62c9c65cf3354c93be831c8bc075510", "m_Active: 1; m_Settings: {Source: 1}");
    let files = [
        ("game/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n".into()),
        ("game/ProjectSettings/GraphicsSettings.asset", graphics),
        ("game/Assets/URP.asset", header.to_owned() + &script(11400000, "bf2edee5c58d82540a51f03df9d42094", &asset)),
        ("game/Assets/URP.asset.meta", meta("a")),
        (
            "game/Assets/R.asset",
            [header, &script(11400000, "de640fe3d0db1804a85f9fc8f5cadab6", renderer), &ssao].concat(),
        ),
        ("game/Assets/R.asset.meta", meta("b")),
        ("game/Assets/a.shader", shader.into()),
    ];
    let host = Host::new(Arc::new(Memory::from_iter(files)), Workers::start(None).unwrap());
    let mut options = CheckOptions::default();
    options.coverage = Coverage::EachKeyword;
    host.check(&["game/Assets/a.shader"], &options).unwrap().remove(0).diagnostics
}

const SHADOWED: &str = "return GetMainLight(TransformWorldToShadowCoord(p)).shadowAttenuation;";
const PLAIN_LOOP: &str = "half4 sum = 0;
    for (int k = 0; k < GetAdditionalLightsCount(); k++) sum.rgb += GetAdditionalLight(k, p).color;
    return sum;";

#[test]
fn a_light_without_a_shadow_is_graded_by_what_was_meant() {
    let plain = "return GetMainLight().shadowAttenuation;";
    expect(&lit(&[MAIN_SHADOWS], plain), &["warning[unshadowed-light] ~ TransformWorldToShadowCoord"]);
    expect(&lit(&[], plain), &["note[unshadowed-light]"]);
    expect(&lit(&[MAIN_SHADOWS], "return GetMainLight().color.r;"), &["note[unshadowed-light]"]);
    let unread = "return GetMainLight(TransformWorldToShadowCoord(p)).color.r;";
    expect(&lit(&[MAIN_SHADOWS], unread), &["warning[unshadowed-light] ~ nothing reads"]);
    let lamp = "return GetAdditionalLight(0, p).shadowAttenuation;";
    let found = in_version("2021.3", &lit(&["_ADDITIONAL_LIGHT_SHADOWS"], lamp));
    expect_in(&found, &["warning[unshadowed-light] ~ shadow mask"]);
    expect_in(&in_version("2021.3", &lit(&[], lamp)), &["note[unshadowed-light]"]);
}

#[test]
fn a_function_that_nothing_calls_counts_in_every_variant() {
    let head = format!(
        "#pragma multi_compile _ {MAIN_SHADOWS}\n#pragma multi_compile _ A\nhalf3 idle() {{ return GetMainLight().color; }}"
    );
    let body = "#ifdef A\np = 0;\n#endif\nLight light = GetMainLight();\n#ifdef A\nreturn light.shadowAttenuation;\n#endif\nreturn 1;";
    expect(&shader("", &pass("UniversalForward", &head, body)), &["warning[unshadowed-light] ~ with A"]);
}

#[test]
fn a_shadow_from_another_branch_or_function_is_enough() {
    let idioms = [
        SHADOWED,
        "#ifdef _MAIN_LIGHT_SHADOWS
        Light light = GetMainLight(TransformWorldToShadowCoord(p));
        #else
        Light light = GetMainLight();
        #endif
        return light.shadowAttenuation;",
        "Light light = GetMainLight();
        light.shadowAttenuation = MainLightRealtimeShadow(TransformWorldToShadowCoord(p));
        return light.shadowAttenuation;",
    ];
    idioms.into_iter().for_each(|body| expect(&lit(&[MAIN_SHADOWS], body), &[]));
    expect(&lit(&[], "return GetMainLight().color.r;"), &[]);
}

#[test]
fn shadows_need_their_keywords_and_a_caster() {
    let mut text = lit(&[], SHADOWED);
    expect(&text, &["warning[missing-shadow-variants] ~ `_MAIN_LIGHT_SHADOWS`"]);
    let edit = diagnostics(&text, Coverage::EachKeyword).remove(0).fix.unwrap().edits.remove(0);
    text.replace_range(edit.location.range, &edit.replacement);
    expect(&text, &[]);
    expect(&without_fallback(&text), &["note[missing-shadow-caster] ~ UsePass"]);
    expect(&lit(&["_MAIN_LIGHT_SHADOWS"], SHADOWED), &["note[missing-shadow-variants] ~ more than one cascade"]);
    expect(&lit(&["_MAIN_LIGHT_SHADOWS_CASCADE"], SHADOWED), &["note[missing-shadow-variants] ~ with one cascade"]);
    let lamp = "return GetAdditionalLight(0, p, 1).shadowAttenuation;";
    expect_in(
        &in_version("2021.3", &lit(&[], lamp)),
        &["warning[missing-shadow-variants] ~ _ADDITIONAL_LIGHT_SHADOWS"],
    );
    expect_in(&in_version("2021.3", &lit(&["_ADDITIONAL_LIGHT_SHADOWS"], lamp)), &[]);
}

#[test]
fn forward_plus_needs_the_keyword_of_its_version() {
    expect(&lit(&[], PLAIN_LOOP), &["note[missing-light-variants] ~ no additional lights ~ `_FORWARD_PLUS`"]);
    expect_in(&in_version("2021.3", &lit(&[], PLAIN_LOOP)), &[]);
    expect_in(&in_version("6000.1", &lit(&[], PLAIN_LOOP)), &["note[missing-light-variants] ~ `_CLUSTER_LIGHT_LOOP`"]);
    let dimmed = |keyword| lit(&[keyword], "return GetMainLight().distanceAttenuation;");
    expect_in(
        &in_version("6000.0", &dimmed("_CLUSTER_LIGHT_LOOP")),
        &["warning[missing-light-variants] ~ 17.0 does not"],
    );
    expect_in(&in_version("6000.1", &dimmed("_CLUSTER_LIGHT_LOOP")), &[]);
    expect_in(&in_version("6000.1", &dimmed("_FORWARD_PLUS")), &[]);
    expect(&dimmed("_CLUSTER_LIGHT_LOOP"), &[]);
}

#[test]
fn forward_plus_needs_its_two_loops_and_the_place_on_the_screen() {
    let plus = |body: &str| lit(&["_FORWARD_PLUS"], body);
    expect(&plus(PLAIN_LOOP), &["warning[missing-light-variants] ~ count is 0"]);
    let place = "inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(i.clip);";
    let suns = "#if USE_FORWARD_PLUS
        for (uint k = 0; k < URP_FP_DIRECTIONAL_LIGHTS_COUNT; k++) sum.rgb += GetAdditionalLight(k, p).color;
        #endif";
    let body = |place: &str, suns: &str| {
        format!(
            "half4 sum = 0; InputData inputData = (InputData)0; inputData.positionWS = p; {place}\n{suns}
            LIGHT_LOOP_BEGIN(GetAdditionalLightsCount()) sum.rgb += GetAdditionalLight(lightIndex, p).color; LIGHT_LOOP_END
            return sum;"
        )
    };
    expect(&plus(&body(place, suns)), &[]);
    expect(&plus(&body(place, "")), &["note[missing-light-variants] ~ directional"]);
    expect(&plus(&body("", "")), &["warning[missing-light-variants] ~ normalizedScreenSpaceUV"]);
}

#[test]
fn urp_s_own_lighting_needs_a_unit_normal_and_the_keyword_for_lamps() {
    let body = |normal| {
        format!("InputData d = (InputData)0; d.normalWS = {normal}; return UniversalFragmentPBR(d, (SurfaceData)0);")
    };
    expect_in(&in_version("2021.3", &lit(&[], &body("n"))), &["note[missing-light-variants] ~ `_ADDITIONAL_LIGHTS`"]);
    let with_lamps = |normal| in_version("2021.3", &lit(&["_ADDITIONAL_LIGHTS"], &body(normal)));
    expect_in(&with_lamps("NormalizeNormalPerPixel(i.normal)"), &[]);
    expect_in(&with_lamps("i.normal"), &["note[unnormalized-direction] ~ the normal of `d`"]);
}

#[test]
fn only_the_first_pass_of_a_mode_is_drawn() {
    let tagged = |mode| format!("Pass {{ Tags {{ \"LightMode\" = \"{mode}\" }} }}");
    let after_forward = |more: &str| shader("", &format!("{}\n{more}", tagged("UniversalForward")));
    expect(&after_forward(&tagged("UniversalForward")), &["warning[pass-never-drawn] ~ `SRPDefaultUnlit`"]);
    expect(&after_forward(&format!("UsePass \"{LIT}/ForwardLit\"")), &["a.shader:4 ~ warning[pass-never-drawn]"]);
    expect(&after_forward("GrabPass { }"), &["warning[pass-never-drawn] ~ SampleSceneColor"]);
    expect(&after_forward(&tagged("ForwardAdd")), &["warning[pass-never-drawn] ~ GetAdditionalLight"]);
    expect(&after_forward(&tagged("LightweightForward")), &["warning[pass-never-drawn] ~ `UniversalForward`"]);
    expect(&after_forward(&["Pass { }".into(), tagged("Outline"), tagged("Outline")].concat()), &[]);
    expect(&shader("", "ZTest Always Pass { } Pass { }"), &[]);
    expect(&shader("", "Pass { } Pass { }").replace("\"Test\"", "\"Image Effects/Blur\""), &[]);
}

#[test]
fn slips_in_tags_are_found() {
    let right = lit(&[], "return 1;");
    let old_value = right.replace("\"UniversalPipeline", "\"UniversalRenderPipeline");
    expect(&old_value, &["warning[misspelt-pipeline]"]);
    expect_in(&in_version("2021.3", &old_value), &["note[misspelt-pipeline]"]);
    expect(
        &right.replace("\"RenderPipeline", "\"RenderPipline"),
        &["note[misspelt-pipeline] ~ no tag `RenderPipline`"],
    );
    for slip in ["UniversalFoward", "ForwardLit"] {
        let found = diagnostics(&right.replace("UniversalForward", slip), Coverage::EachKeyword);
        expect_in(&found, &["warning[misspelt-light-mode] ~ `UniversalForward`"]);
    }
    expect(&shader("", "Pass { } Pass { Tags { \"LightMode\" = \"UniversalForward2\" } }"), &[]);
}

#[test]
fn the_batcher_needs_one_buffer_with_the_properties_and_nothing_else() {
    let properties = r#"_A ("", Float) = 0 _B ("", Float) = 0 _Map ("", 2D) = "" {}"#;
    let buffer = |members: &str| format!("CBUFFER_START(UnityPerMaterial)\n{members}\nCBUFFER_END\n");
    let forward = |head: &str, body| pass("UniversalForward", head, body);
    let check = |passes: &str, expected| expect(&shader(properties, passes), expected);
    let both = forward(&buffer("float _A, _B;"), "return _A;");
    check(&both, &[]);
    check(&forward("float _A; float _Global;", "return _Global;"), &[]);
    check(
        &forward(&(buffer("float _A;") + "float4 _Map_ST;"), "return _Map_ST;"),
        &["srp-batcher ~ `_Map_ST` is outside"],
    );
    check(&forward(&buffer("float _Global;"), "return _Global;"), &["srp-batcher ~ without a property"]);
    check(&(both.clone() + &pass("Outline", &buffer("half _A; half _B;"), "return _B;")), &[]);
    check(&(both.clone() + &pass("Outline", &buffer("float _B;"), "return 1;")), &[]);
    check(&(both.clone() + &pass("Outline", &buffer("float _B;"), "return _B;")), &["note[srp-batcher] ~ differs"]);
    let borrowed = ["ShadowCaster", "DepthOnly", "DepthNormals"].map(|name| format!("UsePass \"{LIT}/{name}\" "));
    check(&(both.clone() + &borrowed.concat()), &["note[srp-batcher] ~ a borrowed pass"]);
    let switched = format!("#pragma shader_feature _ON\n{}", buffer("float _A;\n#ifdef _ON\nfloat _B;\n#endif"));
    check(&forward(&switched, "return _A;"), &["note[srp-batcher] ~ this pass's variants"]);
    let instanced = "UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(float, _A) UNITY_INSTANCING_BUFFER_END(Props)";
    check(&forward(instanced, "return UNITY_ACCESS_INSTANCED_PROP(Props, _A);"), &[]);
}

#[test]
fn only_a_solid_caster_is_told_of_depth_passes() {
    let with = |passes: &str| without_fallback(&shader("", passes));
    let caster = format!("UsePass \"{LIT}/ShadowCaster\"");
    expect(&with(&format!("Pass {{ }} {caster} UsePass \"{LIT}/DepthOnly\"")), &["note[missing-depth-pass] ~ SSAO"]);
    expect(&with(&format!("Pass {{ ZWrite Off }} {caster}")), &[]);
    expect(&with("Pass { }"), &[]);
}

#[test]
fn a_project_s_settings_decide_between_a_note_and_a_warning() {
    let (one_cascade, plain_loop) = (lit(&["_MAIN_LIGHT_SHADOWS"], SHADOWED), lit(&[], PLAIN_LOOP));
    let lamp = lit(&["_FORWARD_PLUS"], "return AdditionalLightRealtimeShadow(0, p, n);");
    let solid = without_fallback(&shader("", "Pass { }"));
    let cases: [(_, _, _, &[&str]); 10] = [
        ("m_ShadowCascadeCount: 4", "", &one_cascade, &["warning[missing-shadow-variants]"]),
        ("m_ShadowCascadeCount: 1", "", &one_cascade, &["note[missing-shadow-variants]"]),
        ("m_AdditionalLightShadowsSupported: 1", "", &lamp, &["warning[missing-shadow-variants]"]),
        ("m_AdditionalLightShadowsSupported: 0", "", &lamp, &["note[missing-shadow-variants]"]),
        ("", "m_RenderingMode: 2", &plain_loop, &["warning[missing-light-variants]"]),
        ("", "m_RenderingMode: 0", &plain_loop, &["note[missing-light-variants]"]),
        ("", "m_DepthPrimingMode: 2", &solid, &["warning[missing-depth-pass] ~ `DepthOnly` ~ vanish"]),
        ("m_RequireDepthTexture: 1", "m_CopyDepthMode: 2", &solid, &["warning[missing-depth-pass] ~ `DepthOnly`"]),
        ("", "m_RendererFeatures: [{fileID: 1}]", &solid, &["warning[missing-depth-pass] ~ `DepthNormals`"]),
        ("m_RequireDepthTexture: 1", "m_CopyDepthMode: 0", &solid, &[]),
    ];
    for (asset, renderer, shader, expected) in cases {
        expect_in(&in_project(asset, renderer, shader), expected);
    }
}

#[test]
fn a_render_warns_by_its_scene_s_settings() {
    let warnings = |settings: &str| {
        let scene = format!("objects = [{{ shader = 'a.shader' }}]\n{settings}");
        let fixture = Fixture::new().file("a.shader", lit(&[], PLAIN_LOOP)).file("a.toml", scene);
        let mut renderer = litlab::Renderer::new(Default::default()).unwrap();
        let found = litlab_debug::Debugger::new(&mut renderer).render(&fixture.load("a.toml")).unwrap().diagnostics;
        found.iter().filter(|found| found.code == "missing-light-variants").count()
    };
    assert_eq!([warnings(""), warnings("urp.rendering = 'forward+'")], [0, 1]);
}

#[test]
fn built_in_values_are_unset_in_cg_programs_too() {
    let program = r#"Pass { CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include "UnityCG.cginc"
        fixed4 frag() : SV_Target { return UnityWorldSpaceLightDir(0).x; }
        ENDCG }"#;
    expect(
        &shader("", program),
        &["warning[built-in-name] ~ `_WorldSpaceLightPos0` ~ declare `float4 _MainLightPosition;`"],
    );
    let grab = pass("UniversalForward", "sampler2D _GrabTexture;", "return tex2D(_GrabTexture, p.xy);");
    expect(&shader("", &grab), &["warning[built-in-name] ~ SampleSceneColor"]);
}

#[test]
fn spaces_are_followed_through_urp_s_functions() {
    let diffuse = lit(&[], "return saturate(dot(n, GetMainLight().direction));");
    let with_normal = |code| diffuse.replace("TransformObjectToWorldNormal(normal)", code);
    expect(&diffuse, &[]);
    expect(&with_normal("GetVertexNormalInputs(normal).normalWS"), &[]);
    expect(&with_normal("normal"), &["warning[mixed-spaces] ~ TransformObjectToWorldNormal"]);
    expect(
        &with_normal("TransformObjectToWorldDir(normal)"),
        &["normal-by-model-matrix ~ TransformObjectToWorldNormal"],
    );
    expect(&with_normal("TransformObjectToWorld(normal)"), &["normal-by-model-matrix ~ as a position"]);
    let from_object = lit(&[MAIN_SHADOWS], SHADOWED).replace("places.positionWS", "position");
    expect(&from_object, &["warning[mixed-spaces] ~ `TransformWorldToShadowCoord` takes world space"]);
    expect(&lit(&[], "return pow(dot(n, GetWorldSpaceNormalizeViewDir(p)), p.x);"), &["warning[negative-pow]"]);
    expect(&lit(&[], "return normalize(_MainLightPosition.xyz - p).y;"), &["warning[light-position-misuse]"]);
    expect(&lit(&[], "return LightingLambert(1, p, i.normal).r;"), &["note[unnormalized-direction]"]);
}

#[test]
fn an_unknown_name_gets_urp_s_equivalent_or_its_include() {
    for (body, advice) in [
        ("return UnityObjectToClipPos(p);", "TransformObjectToHClip"),
        ("fixed4 c = 1; return 1;", "write `half4`"),
        ("return _LightColor0;", "GetMainLight().color"),
        ("return ShadeSH9(float4(n, 1)).r;", "SampleSH"),
        ("half4 c = 1; UNITY_APPLY_FOG(p, c); return c;", "MixFog"),
        ("return DecodeFloatRGBA(1);", "URP's have no such name"),
        ("return SampleSceneDepth(p.xy);", "ShaderLibrary/DeclareDepthTexture.hlsl\"` above"),
    ] {
        expect(&lit(&[], body), &[&format!("error[unknown-name] ~ {advice}")]);
    }
    let plain = lit(&[], "return GetMainLight().color.r;");
    expect(&plain.replace("Lighting.hlsl", "Core.hlsl"), &[&format!("#include \"{LIBRARY}/Lighting.hlsl\"")]);
    expect(
        &plain.replace("TEXCOORD1;", "TEXCOORD1; SHADOW_COORDS(2)"),
        &["error[syntax] ~ TransformWorldToShadowCoord"],
    );
    let unset = |body| shader(r#"_Tint ("", Color) = (1, 1, 1, 1) _Map ("", Cube) = "" {}"#, &pass("Meta", "", body));
    expect(&unset("return _Tint;"), &["`float4 _Tint;` to the buffer `UnityPerMaterial`"]);
    expect(&unset("return _Map;"), &["`TEXTURECUBE(_Map); SAMPLER(sampler_Map);`"]);
}

#[test]
fn both_pipelines_include_files_in_one_pass_are_one_error() {
    let mixed = shader("", &pass("UniversalForward", "#include \"UnityCG.cginc\"", "return 1;"));
    expect(&mixed, &["a.shader:3 ~ error[redeclaration] ~ remove the `#include`"]);
    let cg = lit(&[], "return 1;").replace("HLSLPROGRAM", "CGPROGRAM").replace("ENDHLSL", "ENDCG");
    expect(&cg, &["error[redeclaration] ~ write `HLSLPROGRAM`"]);
}

#[test]
fn every_equivalent_names_only_what_urp_has() {
    use litlab_compiler::{Pipeline, library};
    let mut checked = 0;
    for advice in library::declared_names(Pipeline::BuiltIn).filter_map(library::urp_equivalent) {
        let calls = advice.split('(').rev().skip(1).filter_map(|before| before.rsplit(['`', ' ', '-']).next());
        for name in calls {
            assert!(library::home_of(Pipeline::Urp, name).is_some(), "`{name}` in: {advice}");
            checked += 1;
        }
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn a_fault_in_a_variant_that_builds_may_strip_is_an_error_only_where_they_keep_it() {
    let under = |keyword| lit(&[keyword], &format!("#ifdef {keyword}\nLODFadeCrossFade(i.clip);\n#endif\nreturn 1;"));
    let fading = under("LOD_FADE_CROSSFADE");
    expect(&fading, &["warning[unknown-name] ~ LODCrossFade.hlsl ~ LOD Cross Fade"]);
    expect_in(&in_project("m_EnableLODCrossFade: 0", "", &fading), &["warning[unknown-name]"]);
    expect_in(&in_project("m_EnableLODCrossFade: 1", "", &fading), &["error[unknown-name]"]);
    expect_in(&diagnostics(&fading, Coverage::All), &["error[unknown-name]"]);
    expect(&under("DEBUG_DISPLAY"), &["warning[unknown-name] ~ Rendering Debugger"]);
    expect(&under("_OWN"), &["error[unknown-name]"]);
}

#[test]
fn a_keyword_that_urp_cannot_reach_is_named() {
    let declared = |how: &str, keywords, body| lit(&[keywords], body).replace("multi_compile", how);
    let local = declared("multi_compile_local", MAIN_SHADOWS, SHADOWED);
    expect(&local, &["warning[missing-shadow-variants] ~ `_MAIN_LIGHT_SHADOWS` on, since it is local"]);
    let of_vertices = declared("multi_compile_vertex", MAIN_SHADOWS, SHADOWED);
    expect(&of_vertices, &["warning[missing-shadow-variants] ~ take `_vertex` away"]);
    expect(&declared("multi_compile_fragment", MAIN_SHADOWS, SHADOWED), &[]);
    let lights = declared("multi_compile_local", "_ADDITIONAL_LIGHTS", PLAIN_LOOP);
    expect(&lights, &["warning[missing-light-variants] ~ since it is local"]);
}

#[test]
fn stock_lighting_needs_its_shadow_coordinate() {
    let shaded = |line: &str| {
        let body = format!("InputData data = (InputData)0; {line} return UniversalFragmentPBR(data, (SurfaceData)0);");
        let mut found = diagnostics(&lit(&[MAIN_SHADOWS], &body), Coverage::EachKeyword);
        found.retain(|it| it.code == "unshadowed-light");
        found
    };
    expect_in(&shaded(""), &["warning[unshadowed-light] ~ nothing sets `shadowCoord`"]);
    expect_in(&shaded("data.shadowCoord = TransformWorldToShadowCoord(p);"), &[]);
}

#[test]
fn a_fallback_lends_no_depth_pass() {
    let found = in_project("", "m_DepthPrimingMode: 2", &lit(&[], "return 1;"));
    expect_in(&found, &["warning[missing-depth-pass] ~ vanish ~ lends only"]);
}

#[test]
fn a_function_that_only_a_real_package_has_is_unsupported_where_its_file_is_included() {
    let body = "return ApplyFXAA(p, 0);";
    let include = format!("#include \"{LIBRARY}/../Shaders/PostProcessing/Common.hlsl\"");
    expect(&shader("", &pass("UniversalForward", &include, body)), &["warning[unsupported] ~ no `ApplyFXAA`"]);
    expect(&lit(&[], body), &["error[unknown-name]"]);
}
