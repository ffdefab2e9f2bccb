// A tinted texture, with fog.
Shader "Universal Render Pipeline/Unlit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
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
        [HideInInspector] _BlendOp ("", Float) = 0
        [HideInInspector] _AddPrecomputedVelocity ("", Float) = 0
        [HideInInspector] _XRMotionVectorsPass ("", Float) = 1
        // Kept from older versions, and never read.
        [HideInInspector] _MainTex ("", 2D) = "white" {}
        [HideInInspector] _Color ("", Color) = (0.5, 0.5, 0.5, 1)
        [HideInInspector] _SampleGI ("", Float) = 0
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #include "UnlitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "UniversalMaterialType" = "Unlit" }
        LOD 100
        Cull [_Cull]
        Pass
        {
            Name "Unlit"
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex UnlitPassVertex
            #pragma fragment UnlitPassFragment
            #include_with_pragmas "litlab/stock/ForwardKeywords.hlsl"
            #include "UnlitForwardPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "GBuffer"
            Tags { "LightMode" = "UniversalGBuffer" }
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex UnlitPassVertex
            #pragma fragment UnlitPassFragment
            #pragma target 4.5
            #include "UnlitGBufferPass.hlsl"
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
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #include "UnlitDepthNormalsPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off
            HLSLPROGRAM
            #pragma vertex UniversalVertexMeta
            #pragma fragment UniversalFragmentMetaUnlit
            #include "UnlitMetaPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Lit/MotionVectors"
        UsePass "Universal Render Pipeline/Lit/XRMotionVectors"
    }
    Fallback "Hidden/Universal Render Pipeline/FallbackError"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.UnlitShader"
}
