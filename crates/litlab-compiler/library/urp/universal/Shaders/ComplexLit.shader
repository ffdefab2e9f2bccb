// Lit, with a clear coat.
Shader "Universal Render Pipeline/Complex Lit"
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
        [ToggleUI] _ClearCoat ("Clear coat", Float) = 0
        _ClearCoatMap ("Coat's strength (R) and smoothness (G)", 2D) = "white" {}
        _ClearCoatMask ("Coat's strength", Range(0, 1)) = 0
        _ClearCoatSmoothness ("Coat's smoothness", Range(0, 1)) = 1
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
        [HideInInspector] _BlendOp ("", Float) = 0
        [HideInInspector] _AddPrecomputedVelocity ("", Float) = 0
        [HideInInspector] _XRMotionVectorsPass ("", Float) = 1
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #pragma shader_feature_local_fragment _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    #include "LitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "UniversalMaterialType" = "ComplexLit" }
        LOD 300
        Cull [_Cull]
        Pass
        {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex LitPassVertex
            #pragma fragment LitPassFragment
            #include_with_pragmas "litlab/stock/MeshKeywords.hlsl"
            #include_with_pragmas "litlab/stock/LitKeywords.hlsl"
            #pragma shader_feature_local_fragment _ _CLEARCOAT _CLEARCOATMAP
            #if LITLAB_URP_VERSION < 1300
                // In URP 12 this shader reads no shadow mask.
                #pragma skip_variants SHADOWS_SHADOWMASK
            #endif
            #include "LitForwardPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/ShadowCaster"
        UsePass "Universal Render Pipeline/Lit/GBuffer"
        UsePass "Universal Render Pipeline/Lit/DepthOnly"
        Pass
        {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local _PARALLAXMAP
            #pragma shader_feature_local _ _DETAIL_MULX2 _DETAIL_SCALED
            #include "LitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/Meta"
        UsePass "Universal Render Pipeline/Lit/Universal2D"
        UsePass "Universal Render Pipeline/Lit/MotionVectors"
        UsePass "Universal Render Pipeline/Lit/XRMotionVectors"
    }
    Fallback "Hidden/Universal Render Pipeline/FallbackError"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.LitShader"
}
