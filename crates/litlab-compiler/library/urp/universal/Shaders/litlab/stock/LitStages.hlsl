// What Lit's forward and G-buffer passes share: everything up to the lighting.
#include "Tangents.hlsl"

// Nothing reads `viewDirWS`, but vertex programs copied from URP 12 may set it.
#if LITLAB_URP_VERSION < 1300 || defined(LITLAB_URP_ANY_VERSION)
    #define LITLAB_VIEW_FIELD float3 viewDirWS : TEXCOORD4;
#else
    #define LITLAB_VIEW_FIELD
#endif
#define LITLAB_GEOMETRY_FIELDS \
    float3 positionWS : TEXCOORD1; float3 normalWS : TEXCOORD2; LITLAB_TANGENT_FIELDS LITLAB_VIEW_FIELD
#include "LitVaryings.hlsl"

Varyings litlab_LitVertex(Attributes mesh)
{
    UNITY_SETUP_INSTANCE_ID(mesh);
    VertexPositionInputs place = GetVertexPositionInputs(mesh.positionOS.xyz);
    VertexNormalInputs axes = GetVertexNormalInputs(mesh.normalOS, mesh.tangentOS);
    Varyings result = litlab_LitVaryings(mesh, place, axes.normalWS);
    result.positionWS = place.positionWS;
    result.normalWS = axes.normalWS;
    LITLAB_WRITE_TANGENTS(result, litlab_SignedTangent(axes, mesh.tangentOS), place.positionWS);
    return result;
}

// Where a pixel is, which way it faces, and the shadow, fog and vertex light there.
void InitializeInputData(Varyings input, half3 normalTS, out InputData inputData)
{
    float3 normal = input.normalWS;
    #if defined(_NORMALMAP) || defined(_DETAIL)
        half3x3 toWorld = litlab_TangentToWorld(normal, input.tangentWS);
        normal = mul(normalTS, toWorld);
    #endif
    inputData = litlab_LitInputData(input, input.positionWS, normal, GetWorldSpaceNormalizeViewDir(input.positionWS));
    #ifdef _NORMALMAP
        inputData.tangentToWorld = toWorld;
    #endif
}

void litlab_ReadLitPixel(Varyings pixel, out SurfaceData surface, out InputData data)
{
    LITLAB_BEGIN_FRAGMENT(pixel);
    #ifdef _PARALLAXMAP
        ApplyPerPixelDisplacement(pixel.viewDirTS, pixel.uv);
    #endif
    InitializeStandardLitSurfaceData(pixel.uv, surface);
    LITLAB_CROSS_FADE(pixel.positionCS);
    InitializeInputData(pixel, surface.normalTS, data);
    #if LITLAB_URP_VERSION >= 1700
        InitializeBakedGIData(pixel, data);
    #endif
}
