// Lambert, with an optional Blinn-Phong highlight.
Shader "Universal Render Pipeline/Simple Lit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular", Color) = (0.5, 0.5, 0.5, 0.5)
        _SpecGlossMap ("Specular (RGB) and smoothness (A)", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _SmoothnessSource ("Smoothness from: 0 specular alpha, 1 base alpha", Float) = 0
        _SpecularHighlights ("Highlights: 0 on, 1 off", Float) = 1
        [NoScaleOffset] _BumpMap ("Normal map", 2D) = "bump" {}
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        [NoScaleOffset] _EmissionMap ("Emission map", 2D) = "white" {}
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
        [HideInInspector] _BumpScale ("", Float) = 1
        [HideInInspector] _Shininess ("", Float) = 0
        [HideInInspector] _GlossinessSource ("", Float) = 0
        [HideInInspector] _SpecSource ("", Float) = 0
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #pragma shader_feature_local_fragment _GLOSSINESS_FROM_BASE_ALPHA
    #include "SimpleLitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "UniversalMaterialType" = "SimpleLit" }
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
            #pragma vertex LitPassVertexSimple
            #pragma fragment LitPassFragmentSimple
            #include_with_pragmas "litlab/stock/MeshKeywords.hlsl"
            #pragma shader_feature_local_fragment _EMISSION
            #pragma shader_feature_local_fragment _ _SPECGLOSSMAP _SPECULAR_COLOR
            #include "SimpleLitForwardPass.hlsl"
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
            #pragma vertex LitPassVertexSimple
            #pragma fragment LitPassFragmentSimple
            #pragma target 4.5
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local_fragment _EMISSION
            #pragma shader_feature_local_fragment _ _SPECGLOSSMAP _SPECULAR_COLOR
            #include_with_pragmas "litlab/stock/BakedKeywords.hlsl"
            #include "SimpleLitGBufferPass.hlsl"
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
            #include "SimpleLitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #pragma vertex UniversalVertexMeta
            #pragma fragment UniversalFragmentMetaSimple
            #pragma shader_feature_local_fragment _EMISSION
            #include "SimpleLitMetaPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/Universal2D"
        UsePass "Universal Render Pipeline/Lit/MotionVectors"
        UsePass "Universal Render Pipeline/Lit/XRMotionVectors"
    }
    Fallback "Hidden/Universal Render Pipeline/FallbackError"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.SimpleLitShader"
}
