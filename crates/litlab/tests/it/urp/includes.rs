//! URP's include files, under each version that changed them.

use std::sync::Arc;

use litlab_compiler::{Compiler, Mode, Options, Pipeline, VersionSource, library};
use litlab_files::Memory;
use litlab_source::{Origin, SourceFile};

const UNIVERSAL: &str = "Packages/com.unity.render-pipelines.universal";

/// The editors that ship URP 12, 14, 17.0, 17.1 and 17.3. `None` is a lone shader's "any version".
type Editor = Option<[u32; 3]>;
const ANY: Editor = None;
const URP_12: Editor = Some([2021, 3, 0]);
const URP_14: Editor = Some([2022, 3, 0]);
const URP_17_0: Editor = Some([6000, 0, 0]);
const URP_17_1: Editor = Some([6000, 1, 0]);
const URP_17_3: Editor = Some([6000, 3, 0]);
const EDITORS: [Editor; 6] = [ANY, URP_12, URP_14, URP_17_0, URP_17_1, URP_17_3];

/// Between them they take every branch of the library's keywords.
const VARIANTS: &[&str] = &[
    "",
    "_MAIN_LIGHT_SHADOWS_CASCADE _ADDITIONAL_LIGHTS _ADDITIONAL_LIGHT_SHADOWS _SHADOWS_SOFT _LIGHT_COOKIES FOG_EXP2 \
     _LIGHT_LAYERS _SCREEN_SPACE_OCCLUSION _NORMALMAP _ALPHATEST_ON _CLEARCOAT _EMISSION _DBUFFER_MRT1 INSTANCING_ON \
     _REFLECTION_PROBE_BLENDING _REFLECTION_PROBE_BOX_PROJECTION _COLOROVERLAY_ON REQUIRE_DEPTH_TEXTURE",
    "_FORWARD_PLUS _CLUSTERED_RENDERING _MAIN_LIGHT_SHADOWS_SCREEN LIGHTMAP_ON DIRLIGHTMAP_COMBINED DYNAMICLIGHTMAP_ON \
     LIGHTMAP_SHADOW_MIXING _SPECULAR_SETUP _ALPHAPREMULTIPLY_ON _DBUFFER_MRT3 FOG_LINEAR STEREO_INSTANCING_ON \
     _GBUFFER_NORMALS_OCT _RENDER_PASS_ENABLED _COLORCOLOR_ON REQUIRE_OPAQUE_TEXTURE REQUIRE_NORMAL_TEXTURE",
    "_CLUSTER_LIGHT_LOOP _MAIN_LIGHT_SHADOWS _SHADOWS_SOFT_LOW PROBE_VOLUMES_L2 EVALUATE_SH_MIXED DEBUG_DISPLAY \
     DOTS_INSTANCING_ON _DBUFFER_MRT2 _WRITE_RENDERING_LAYERS _ALPHAMODULATE_ON _SPECULAR_COLOR _COLORADDSUBDIFF_ON \
     FOG_EXP",
    "_ADDITIONAL_LIGHTS_VERTEX _LIGHT_LAYERS LIGHTMAP_ON SHADOWS_SHADOWMASK _ENVIRONMENTREFLECTIONS_OFF \
     _SPECULARHIGHLIGHTS_OFF UNITY_SINGLE_PASS_STEREO EDITOR_VISUALIZATION PROCEDURAL_INSTANCING_ON \
     _FLIPBOOKBLENDING_ON _SCREEN_SPACE_IRRADIANCE",
];

fn compiler(editor: Editor) -> Compiler {
    let mut options = Options { pipeline: Pipeline::Urp, ..Options::default() };
    if let Some(version @ [major, minor, _]) = editor {
        options.unity_version = if major < 6000 { major * 100 + minor * 10 } else { (major + minor) * 10_000 };
        options.editor_version = version;
        options.version_source = VersionSource::User;
    }
    Compiler::new(Arc::new(Memory::default()), options)
}

/// The first fault of a program in the variant with these keywords. With `whole`, unused library code counts too.
fn fault(editor: Editor, keywords: &str, program: &str, whole: bool) -> Option<String> {
    let pragmas: String = keywords.split_whitespace().map(|name| format!("#pragma multi_compile {name}\n")).collect();
    let text = format!(
        "Shader \"Test\" {{ SubShader {{ Pass {{ HLSLPROGRAM
        #pragma target 4.5\n#pragma vertex vert_test\n#pragma fragment frag_test\n{pragmas}
        #define UNITY_INSTANCING_PROCEDURAL_FUNC setup\n{program}
        float4 vert_test(float4 p : POSITION) : SV_POSITION {{ return p; }}
        float4 frag_test() : SV_Target {{ return 0; }}
        ENDHLSL }} }} }}"
    );
    let shader = compiler(editor).load(&SourceFile::new("test.shader", Origin::User, text));
    let pass = shader.active_sub_shader(i32::MAX).unwrap().own_passes().next().unwrap();
    let text = pass.translations(&[""; 0], Mode::default()).remove(0).preprocessed;
    let (unit, syntax_faults) = litlab_syntax::hlsl::parse(&text.tokens, &text.source_map);
    let check = if whole { litlab_hlsl::check_with_library } else { litlab_hlsl::check };
    let (_, type_faults) = check(&unit, &text.source_map);
    text.diagnostics.iter().chain(&syntax_faults).chain(&type_faults).next().map(ToString::to_string)
}

/// The lines that include these files of the universal package's `ShaderLibrary`.
fn including(names: &str) -> String {
    names.split_whitespace().map(|name| format!("#include \"{UNIVERSAL}/ShaderLibrary/{name}.hlsl\"\n")).collect()
}

/// What a file expects of the shader that includes it, as URP's own does.
fn expected_by(name: &str) -> String {
    let material = including("SurfaceInput") + "float4 _BaseMap_ST, _BaseColor; float _Cutoff;\n";
    match name.rsplit('/').next().unwrap() {
        "ShaderGraphFunctions.hlsl" => including("Lighting"),
        "PerPixelDisplacement.hlsl" => "struct PerPixelHeightDisplacementParam { float2 uv; };
            float ComputePerPixelHeightDisplacement(float2 a, float b, PerPixelHeightDisplacementParam c)
            { return 0; }\n"
            .into(),
        "UniversalMetaPass.hlsl" | "ObjectMotionVectors.hlsl" => material,
        "Particles.hlsl" => {
            material
                + "struct VaryingsParticle { float4 color, positionWS; float2 texcoord; float3 texcoord2AndBlend; };\n"
        }
        // Before URP 17 it needs CommonMaterial.hlsl.
        "Shadows.hlsl" | "RealtimeLights.hlsl" => material,
        _ => String::new(),
    }
}

#[test]
fn every_include_compiles_after_core_in_every_version() {
    let is_public = |name: &&str| {
        let is_library = name.contains("/ShaderLibrary/") || name.contains("/ShaderGraphLibrary/");
        name.starts_with("Packages/") && is_library && !name.contains("/litlab/")
    };
    let names: Vec<_> = library::include_names().filter(is_public).collect();
    assert!(names.len() > 60, "{names:?}");
    let mut faults = Vec::new();
    for name in names {
        let program = format!("{}{}#include \"{name}\"", including("Core"), expected_by(name));
        // Lighting.hlsl brings in nearly all that depends on both; for the rest each version takes another variant.
        let is_taken = |(version, variant): &(usize, usize)| {
            name.ends_with("/Lighting.hlsl") || version % VARIANTS.len() == *variant
        };
        let pairs = (0..EDITORS.len()).flat_map(|version| (0..VARIANTS.len()).map(move |variant| (version, variant)));
        let mut cases = pairs.filter(is_taken).map(|(version, variant)| (EDITORS[version], VARIANTS[variant]));
        faults.extend(cases.find_map(|(editor, keywords)| {
            let fault = fault(editor, keywords, &program, true)?;
            Some(format!("{name} in {editor:?} with {keywords:.30}:\n{fault}"))
        }));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Whether a program compiles, for each of [`EDITORS`], as `y` or `-`.
fn compiles_in(keywords: &str, program: &str) -> String {
    EDITORS.iter().map(|&editor| if fault(editor, keywords, program, false).is_none() { 'y' } else { '-' }).collect()
}

#[test]
fn names_follow_the_version_and_a_lone_shader_has_them_all() {
    let cases = [
        ("GetMeshRenderingLightLayer()", "yy----"),
        ("GetMeshRenderingLayer()", "y-yyyy"),
        ("kDieletricSpec.a", "yyy---"),
        ("ApplyShadowClamping(0).z", "y--yyy"),
        ("OutputAlpha(0.5)", "yy----"),
        ("USE_FORWARD_PLUS", "y-yy--"),
        ("USE_CLUSTER_LIGHT_LOOP", "y---yy"),
    ];
    for (value, expected) in cases {
        assert_eq!(
            compiles_in("", &format!("{}float f() {{ return {value}; }}", including("Lighting"))),
            expected,
            "{value}"
        );
    }
}

#[test]
fn a_shader_may_declare_what_its_version_lacks() {
    let cases = [
        ("Core", "SAMPLER(sampler_LinearClamp);", "yyy---"),
        ("DeclareDepthTexture", "float4 _CameraDepthTexture_TexelSize;", "yyy---"),
        ("Lighting", "float4 ApplyShadowClamping(float4 p) { return p; }", "yyy---"),
        ("SurfaceInput", "float4 _BaseMap_TexelSize;", "y--yyy"),
    ];
    for (file, declaration, expected) in cases {
        assert_eq!(compiles_in("", &(including(file) + declaration)), expected, "{declaration}");
    }
}

#[test]
fn the_light_loop_needs_input_data_only_under_forward_plus() {
    let program = including("Lighting") + "void f() { LIGHT_LOOP_BEGIN(2) uint i = lightIndex; LIGHT_LOOP_END }";
    assert_eq!(compiles_in("_ADDITIONAL_LIGHTS", &program), "yyyyyy");
    assert_eq!(compiles_in("_FORWARD_PLUS", &program), "-y----");
    assert_eq!(compiles_in("_CLUSTER_LIGHT_LOOP", &program), "-yyy--");
}

#[test]
fn older_shadows_need_common_material_first() {
    let program = including("Core Shadows") + "float f() { return MainLightRealtimeShadow(0); }";
    assert_eq!(compiles_in("_MAIN_LIGHT_SHADOWS", &program), "y--yyy");
}
