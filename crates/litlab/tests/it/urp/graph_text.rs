//! Shaders in the form that Shader Graph generates, which leave their stages to URP's include files.

use litlab::CheckOptions;

use crate::harness::{Fixture, Shots};

/// A pass whose graph doubles the mesh's size, and gives a matt orange.
fn pass(light_mode: &str, kind: &str, stages: &str) -> String {
    let universal = "Packages/com.unity.render-pipelines.universal";
    format!(
        r#"Pass {{ Tags {{ "LightMode" = "{light_mode}" }} HLSLPROGRAM
        #pragma target 4.5
        #pragma vertex vert
        #pragma fragment frag
        #pragma multi_compile _ _ALPHATEST_ON
        #define SHADERPASS SHADERPASS_{kind}
        #define SCENESELECTIONPASS
        #define FEATURES_GRAPH_VERTEX
        #define ATTRIBUTES_NEED_NORMAL
        #define VARYINGS_NEED_POSITION_WS
        #define VARYINGS_NEED_NORMAL_WS
        #define VARYINGS_NEED_FOG_AND_VERTEX_LIGHT
        #define _SPECULARHIGHLIGHTS_OFF
        #include "{universal}/ShaderLibrary/MetaInput.hlsl"
        #include "{universal}/ShaderLibrary/ShaderGraphFunctions.hlsl"
        #include "{universal}/Editor/ShaderGraph/Includes/ShaderPass.hlsl"
        int _ObjectId, _PassValue;
        struct Attributes {{
            float3 positionOS : POSITION; float3 normalOS : NORMAL; float4 uv1 : TEXCOORD1; float4 uv2 : TEXCOORD2;
            UNITY_VERTEX_INPUT_INSTANCE_ID
        }};
        struct Varyings {{
            float4 positionCS : SV_POSITION; float3 positionWS : INTERP0; float3 normalWS : INTERP1;
            float3 sh : INTERP2; float4 fogFactorAndVertexLight : INTERP3;
            UNITY_VERTEX_INPUT_INSTANCE_ID UNITY_VERTEX_OUTPUT_STEREO
        }};
        #define PackedVaryings Varyings
        #define PackVaryings
        #define UnpackVaryings
        #define BuildVertexDescriptionInputs
        #define BuildSurfaceDescriptionInputs
        struct VertexDescription {{ float3 Position, Normal; }};
        struct SurfaceDescription {{
            float3 BaseColor, Emission; float Metallic, Smoothness, Occlusion, Alpha, AlphaClipThreshold;
        }};
        VertexDescription VertexDescriptionFunction(Attributes mesh) {{
            VertexDescription moved = {{ 2 * mesh.positionOS, mesh.normalOS }}; return moved;
        }}
        SurfaceDescription SurfaceDescriptionFunction(Varyings pixel) {{
            SurfaceDescription graph = {{ 0.8, 0.4, 0.2, 0, 0, 0.1, 0, 0, 0, 0.3, 0.5 }}; return graph;
        }}
        #include "{universal}/Editor/ShaderGraph/Includes/Varyings.hlsl"
        #include "{universal}/Editor/ShaderGraph/Includes/{stages}.hlsl"
        ENDHLSL }}"#
    )
}

fn with_shader(passes: &str) -> Fixture {
    let tags = r#"Tags { "RenderPipeline" = "UniversalPipeline" }"#;
    let mut fixture =
        Fixture::new().file("a.shader", format!("Shader \"Graph\" {{ SubShader {{ {tags} {passes} }} }}"));
    fixture.options.size = Some([32, 32]);
    fixture
}

/// A quad before a blue background, lit from 60° to one side. Only when doubled does it cover the corner.
fn drawn(kind: &str, stages: &str, keywords: &str) -> Shots {
    with_shader(&pass("UniversalForward", kind, stages)).scene(&format!(
        "pipeline = 'urp'
        camera = {{ position = [0, 0, -2], orthographic_size = 0.9, background = [0, 0, 1] }}
        lights = [{{ rotation = [0, 60, 0] }}]
        objects = [{{ mesh = 'quad', shader = 'a.shader', keywords = [{keywords}] }}]"
    ))
}

#[test]
fn a_graph_moves_its_vertices_and_is_lit_unlit_or_clipped() {
    let lambert = 0.96 * 0.5;
    drawn("FORWARD", "PBRForwardPass", "").expect([1, 1], &[0.8 * lambert, 0.4 * lambert, 0.2 * lambert + 0.1]);
    drawn("UNLIT", "UnlitPass", "").expect([1, 1], &[0.8, 0.4, 0.2]);
    drawn("UNLIT", "UnlitPass", "'_ALPHATEST_ON'").expect([1, 1], &[0.0, 0.0, 1.0]);
}

#[test]
fn each_further_pass_of_a_graph_compiles() {
    let passes = [
        ("UniversalGBuffer", "GBUFFER", "PBRGBufferPass"),
        ("UniversalGBuffer", "GBUFFER", "UnlitGBufferPass"),
        ("ShadowCaster", "SHADOWCASTER", "ShadowCasterPass"),
        ("DepthOnly", "DEPTHONLY", "DepthOnlyPass"),
        ("DepthNormals", "DEPTHNORMALS", "DepthNormalsOnlyPass"),
        ("Meta", "META", "LightingMetaPass"),
        ("MotionVectors", "MOTION_VECTORS", "MotionVectorPass"),
        ("SceneSelectionPass", "DEPTHONLY", "SelectionPickingPass"),
        ("Universal2D", "2D", "PBR2DPass"),
    ];
    let fixture = with_shader(&passes.map(|(light_mode, kind, stages)| pass(light_mode, kind, stages)).concat());
    let report = litlab::check(&[fixture.path("a.shader")], &CheckOptions::default()).unwrap().remove(0);
    let errors: Vec<_> = report.diagnostics.iter().filter(|found| found.is_error()).map(ToString::to_string).collect();
    assert!(errors.is_empty(), "{errors:#?}");
    assert!(report.variants >= 2 * passes.len());
}
