// The vertex program and the InputData of the particle shaders' colour passes.
#include "ParticleFrames.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#include "ParticleSurface.hlsl"

VaryingsParticle litlab_ParticleVertex(AttributesParticle mesh)
{
    LITLAB_BEGIN_PARTICLE(VaryingsParticle, mesh, mesh.positionOS, result);
    VertexPositionInputs place = GetVertexPositionInputs(mesh.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(mesh.normalOS, mesh.tangentOS);
    half3 view = GetWorldSpaceNormalizeViewDir(place.positionWS);
    LITLAB_WRITE_FACING(result, axes, view);
    result.positionWS.xyz = place.positionWS;
    result.vertexSH = SampleSHVertex(axes.normalWS);
    #if defined(_SOFTPARTICLES_ON) || defined(_FADING_ON) || defined(_DISTORTION_ON)
        result.projectedPosition = place.positionNDC;
    #endif
    #ifdef REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
        result.shadowCoord = GetShadowCoord(place);
    #endif
    return result;
}

// Where a particle's pixel is, which way it faces, and the shadow, ambient light and fog there. Per-vertex lights and
// lightmaps do not reach particles.
void InitializeInputData(VaryingsParticle input, half3 normalTS, out InputData inputData)
{
    InputData data = (InputData)0;
    data.positionWS = input.positionWS.xyz;
    data.positionCS = input.clipPos;
    #ifdef _NORMALMAP
        data.tangentToWorld = LITLAB_AXES(input.normalWS, input.tangentWS, input.bitangentWS);
        data.normalWS = NormalizeNormalPerPixel(mul(normalTS, data.tangentToWorld));
        data.viewDirectionWS = LITLAB_AXES_VIEW(input.normalWS, input.tangentWS, input.bitangentWS);
    #else
        data.normalWS = NormalizeNormalPerPixel(input.normalWS);
        data.viewDirectionWS = SafeNormalize(input.viewDirWS);
    #endif
    #if defined(REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR)
        data.shadowCoord = input.shadowCoord;
    #elif defined(MAIN_LIGHT_CALCULATE_SHADOWS)
        data.shadowCoord = TransformWorldToShadowCoord(data.positionWS);
    #endif
    data.shadowMask = 1;
    data.bakedGI = SampleSHPixel(input.vertexSH, data.normalWS);
    data.fogCoord = InitializeInputDataFog(float4(data.positionWS, 1), input.positionWS.w);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.clipPos);
    inputData = data;
}

ParticleParams litlab_ParticleAt(VaryingsParticle pixel)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    ParticleParams particle;
    InitParticleParams(pixel, particle);
    return particle;
}
