// Physically based, with a metallic or a specular workflow.
Shader "Universal Render Pipeline/Lit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _WorkflowMode ("Workflow: 0 specular, 1 metallic", Float) = 1
        _Metallic ("Metallic", Range(0, 1)) = 0
        _MetallicGlossMap ("Metallic (R) and smoothness (A)", 2D) = "white" {}
        _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        _SpecGlossMap ("Specular (RGB) and smoothness (A)", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _SmoothnessTextureChannel ("Smoothness from: 0 its map, 1 base alpha", Float) = 0
        _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal strength", Float) = 1
        _ParallaxMap ("Height map", 2D) = "black" {}
        _Parallax ("Height", Range(0.005, 0.08)) = 0.005
        _OcclusionMap ("Occlusion map", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        _DetailMask ("Detail mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail map", 2D) = "linearGrey" {}
        _DetailAlbedoMapScale ("Detail strength", Range(0, 2)) = 1
        [Normal] _DetailNormalMap ("Detail normal map", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail normal strength", Range(0, 2)) = 1
        [ToggleOff] _SpecularHighlights ("Highlights", Float) = 1
        [ToggleOff] _EnvironmentReflections ("Reflections", Float) = 1
        [ToggleUI] _ReceiveShadows ("Receive shadows", Float) = 1
        _Surface ("Surface: 0 opaque, 1 transparent", Float) = 0
        _Blend ("Blend: 0 alpha, 1 premultiply, 2 add, 3 multiply", Float) = 0
        _Cull ("Cull: 0 none, 1 front, 2 back", Float) = 2
        [ToggleUI] _AlphaClip ("Alpha clipping", Float) = 0
        _Cutoff ("Alpha threshold", Range(0, 1)) = 0.5
        _QueueOffset ("Queue offset", Float) = 0
        [HideInInspector] _SrcBlend ("", Float) = 1
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _SrcBlendAlpha ("", Float) = 1
        [HideInInspector] _DstBlendAlpha ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
        [HideInInspector] _AlphaToMask ("", Float) = 0
        [HideInInspector] _BlendModePreserveSpecular ("", Float) = 1
        [HideInInspector] _AddPrecomputedVelocity ("", Float) = 0
        [HideInInspector] _XRMotionVectorsPass ("", Float) = 1
        // Kept from older versions, and never read.
        [HideInInspector] _MainTex ("", 2D) = "white" {}
        [HideInInspector] _Color ("", Color) = (1, 1, 1, 1)
        [HideInInspector] _Glossiness ("", Float) = 0
        [HideInInspector] _GlossMapScale ("", Float) = 0
        [HideInInspector] _GlossyReflections ("", Float) = 0
        [HideInInspector] _ClearCoatMask ("", Float) = 0
        [HideInInspector] _ClearCoatSmoothness ("", Float) = 0
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #pragma shader_feature_local_fragment _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    #include "LitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "UniversalMaterialType" = "Lit" }
        LOD 300
        Cull [_Cull]
        Pass
        {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" }
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment LitPassFragment
            #include_with_pragmas "litlab/stock/MeshKeywords.hlsl"
            #include_with_pragmas "litlab/stock/LitKeywords.hlsl"
            #include "LitForwardPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            HLSLPROGRAM
            #pragma vertex ShadowPassVertex
            #pragma fragment ShadowPassFragment
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include "ShadowCasterPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "GBuffer"
            Tags { "LightMode" = "UniversalGBuffer" }
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex LitGBufferPassVertex
            #pragma fragment LitGBufferPassFragment
            #pragma target 4.5
            #pragma shader_feature_local _NORMALMAP
            #include_with_pragmas "litlab/stock/BakedKeywords.hlsl"
            #include_with_pragmas "litlab/stock/LitKeywords.hlsl"
            #include "LitGBufferPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R
            HLSLPROGRAM
            #pragma vertex DepthOnlyVertex
            #pragma fragment DepthOnlyFragment
            #include "DepthOnlyPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormals" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _PARALLAXMAP
            #pragma shader_feature_local _ _DETAIL_MULX2 _DETAIL_SCALED
            #include "LitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #pragma vertex UniversalVertexMeta
            #pragma fragment UniversalFragmentMetaLit
            #pragma shader_feature_local_fragment _EMISSION
            #pragma shader_feature_local_fragment _METALLICSPECGLOSSMAP
            #pragma shader_feature_local_fragment _SPECULAR_SETUP
            #pragma shader_feature_local _ _DETAIL_MULX2 _DETAIL_SCALED
            #include "LitMetaPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "Universal2D"
            Tags { "LightMode" = "Universal2D" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature_local_fragment _ALPHAPREMULTIPLY_ON
            #include "Utils/Universal2D.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ColorMask RG
            HLSLPROGRAM
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ObjectMotionVectors.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "XRMotionVectors"
            Tags { "LightMode" = "XRMotionVectors" }
            Stencil { Ref 1 WriteMask 1 Pass Replace }
            HLSLPROGRAM
            #define APPLICATION_SPACE_WARP_MOTION 1
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ObjectMotionVectors.hlsl"
            ENDHLSL
        }
    }
    Fallback "Hidden/Universal Render Pipeline/FallbackError"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.LitShader"
}
