// Particles lit by Lambert, with an optional Blinn-Phong highlight.
Shader "Universal Render Pipeline/Particles/Simple Lit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _SpecColor ("Specular", Color) = (1, 1, 1, 1)
        _SpecGlossMap ("Specular (RGB) and smoothness (A)", 2D) = "white" {}
        _Smoothness ("Smoothness", Range(0, 1)) = 0.5
        _SmoothnessSource ("Smoothness from: 0 specular alpha, 1 base alpha", Float) = 0
        _SpecularHighlights ("Highlights: 0 on, 1 off", Float) = 1
        _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal strength", Float) = 1
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
        [ToggleUI] _ReceiveShadows ("Receive shadows", Float) = 1
        _ColorMode ("Vertex colour: 0 multiply, 1 add, 2 subtract, 3 overlay, 4 colour, 5 difference", Float) = 0
        [ToggleOff] _FlipbookBlending ("Blend frames", Float) = 0
        [ToggleUI] _SoftParticlesEnabled ("Soft particles", Float) = 0
        _SoftParticlesNearFadeDistance ("Gone at this gap", Float) = 0
        _SoftParticlesFarFadeDistance ("Whole at this gap", Float) = 1
        [ToggleUI] _CameraFadingEnabled ("Camera fading", Float) = 0
        _CameraNearFadeDistance ("Gone at this depth", Float) = 1
        _CameraFarFadeDistance ("Whole at this depth", Float) = 2
        [ToggleUI] _DistortionEnabled ("Distortion", Float) = 0
        _DistortionStrength ("Distortion strength", Float) = 1
        _DistortionBlend ("Distortion blend", Range(0, 1)) = 0.5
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
        [HideInInspector] _BaseColorAddSubDiff ("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _SoftParticleFadeParams ("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _CameraFadeParams ("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _DistortionStrengthScaled ("", Float) = 0.1
        // Kept from older versions, and never read.
        [HideInInspector] _Color ("", Color) = (1, 1, 1, 1)
        [HideInInspector] _Mode ("", Float) = 0
        [HideInInspector] _FlipbookMode ("", Float) = 0
        [HideInInspector] _Glossiness ("", Float) = 0
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #pragma shader_feature_local _FLIPBOOKBLENDING_ON
    #include "ParticlesSimpleLitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "PreviewType" = "Plane" }
        Cull [_Cull]
        Pass
        {
            Name "ForwardLit"
            Tags { "LightMode" = "UniversalForward" }
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex ParticlesLitVertex
            #pragma fragment ParticlesLitFragment
            #include_with_pragmas "../litlab/stock/ParticleKeywords.hlsl"
            #include_with_pragmas "../litlab/stock/LightKeywords.hlsl"
            #pragma shader_feature_local_fragment _ _SPECGLOSSMAP _SPECULAR_COLOR
            #pragma shader_feature_local_fragment _GLOSSINESS_FROM_BASE_ALPHA
            #include "ParticlesSimpleLitForwardPass.hlsl"
            ENDHLSL
        }
        Pass
        {
            Name "GBuffer"
            Tags { "LightMode" = "UniversalGBuffer" }
            ZWrite [_ZWrite]
            HLSLPROGRAM
            #pragma vertex ParticlesLitGBufferVertex
            #pragma fragment ParticlesLitGBufferFragment
            #pragma target 4.5
            #pragma shader_feature_local _NORMALMAP
            #pragma shader_feature_local_fragment _EMISSION
            #pragma shader_feature_local_fragment _ _SPECGLOSSMAP _SPECULAR_COLOR
            #pragma shader_feature_local_fragment _GLOSSINESS_FROM_BASE_ALPHA
            #include "ParticlesSimpleLitGBufferPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Particles/Lit/DepthOnly"
        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormals" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _NORMALMAP
            #include "ParticlesDepthNormalsPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Particles/Lit/SceneSelectionPass"
        UsePass "Universal Render Pipeline/Particles/Lit/ScenePickingPass"
        UsePass "Universal Render Pipeline/Lit/Universal2D"
    }
    Fallback "Universal Render Pipeline/Particles/Unlit"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.ParticlesSimpleLitShader"
}
