// Particles that take no light.
Shader "Universal Render Pipeline/Particles/Unlit"
{
    Properties
    {
        [MainTexture] _BaseMap ("Base map", 2D) = "white" {}
        [MainColor] _BaseColor ("Base colour", Color) = (1, 1, 1, 1)
        _BumpMap ("Normal map", 2D) = "bump" {}
        [HDR] _EmissionColor ("Emission", Color) = (0, 0, 0, 1)
        _EmissionMap ("Emission map", 2D) = "white" {}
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
    }
    HLSLINCLUDE
    #pragma multi_compile_instancing
    #pragma shader_feature_local _ALPHATEST_ON
    #pragma shader_feature_local _FLIPBOOKBLENDING_ON
    #include "ParticlesUnlitInput.hlsl"
    ENDHLSL
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "PreviewType" = "Plane" }
        Cull [_Cull]
        Pass
        {
            Name "ForwardLit"
            BlendOp [_BlendOp]
            Blend [_SrcBlend] [_DstBlend], [_SrcBlendAlpha] [_DstBlendAlpha]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]
            HLSLPROGRAM
            #pragma vertex vertParticleUnlit
            #pragma fragment fragParticleUnlit
            #include_with_pragmas "../litlab/stock/ParticleKeywords.hlsl"
            #include "ParticlesUnlitForwardPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Particles/Lit/DepthOnly"
        Pass
        {
            Name "DepthNormalsOnly"
            Tags { "LightMode" = "DepthNormalsOnly" }
            HLSLPROGRAM
            #pragma vertex DepthNormalsVertex
            #pragma fragment DepthNormalsFragment
            #pragma shader_feature_local _NORMALMAP
            #include "ParticlesDepthNormalsPass.hlsl"
            ENDHLSL
        }
        UsePass "Universal Render Pipeline/Particles/Lit/SceneSelectionPass"
        UsePass "Universal Render Pipeline/Particles/Lit/ScenePickingPass"
    }
    Fallback "Hidden/Universal Render Pipeline/FallbackError"
    CustomEditor "UnityEditor.Rendering.Universal.ShaderGUI.ParticlesUnlitShader"
}
