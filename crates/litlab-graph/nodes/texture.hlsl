// The nodes that read textures. `TiledUV` is the input `UV` after the tiling and offset of the input `Texture`.

//: SampleTexture2D, Texture2D (1 texture2D Texture; 2 float2 UV = IN.uv0.xy; 3 sampler Sampler;
//:         8 float Bias; 9 float LOD; 10 float2 DDX; 11 float2 DDY)
//:     0 float4 RGBA = ${m_TextureType: | ${m_NormalMapSpace: Node_TangentNormal | Node_ObjectNormal}(}
//:         SAMPLE_TEXTURE2D${m_MipSamplingMode: | _LOD | _GRAD | _BIAS}(Texture.tex, Sampler.samplerstate,
//:         TiledUV${m_MipSamplingMode: | , LOD | , DDX, DDY | , Bias})${m_TextureType: | )}
//:     4 float R = RGBA.r
//:     5 float G = RGBA.g
//:     6 float B = RGBA.b
//:     7 float A = RGBA.a

//: SampleTexture2DLOD (1 texture2D Texture; 2 float2 UV = IN.uv0.xy; 3 sampler Sampler; 4 float LOD)
//:     0 float4 RGBA = ${m_TextureType: | ${m_NormalMapSpace: Node_TangentNormal | Node_ObjectNormal}(}
//:         SAMPLE_TEXTURE2D_LOD(Texture.tex, Sampler.samplerstate, TiledUV, LOD)${m_TextureType: | )}
//:     5 float R = RGBA.r
//:     6 float G = RGBA.g
//:     7 float B = RGBA.b
//:     8 float A = RGBA.a

float4 Node_TangentNormal(float4 texel) { return float4(UnpackNormal(texel), texel.a); }

float4 Node_ObjectNormal(float4 texel) { return float4(UnpackNormalRGB(texel), texel.a); }

//: SampleTexture2DArray (1 texture2DArray Texture; 8 float Index; 2 float2 UV = IN.uv0.xy; 3 sampler Sampler;
//:         9 float Bias; 10 float LOD; 11 float2 DDX; 12 float2 DDY)
//:     0 float4 RGBA = SAMPLE_TEXTURE2D_ARRAY${m_MipSamplingMode: | _LOD | _GRAD | _BIAS}(Texture.tex,
//:         Sampler.samplerstate, UV, Index${m_MipSamplingMode: | , LOD | , DDX, DDY | , Bias})
//:     4 float R = RGBA.r
//:     5 float G = RGBA.g
//:     6 float B = RGBA.b
//:     7 float A = RGBA.a

//: SampleTexture3D (1 texture3D Texture; 2 float3 UV; 3 sampler Sampler; 4 float LOD)
//:     0 float4 RGBA = SAMPLE_TEXTURE3D${m_MipSamplingMode: | _LOD}(Texture.tex, Sampler.samplerstate,
//:         UV${m_MipSamplingMode: | , LOD})
//:     5 float R = RGBA.r
//:     6 float G = RGBA.g
//:     7 float B = RGBA.b
//:     8 float A = RGBA.a

// The editor calls the first Sample Reflected Cubemap, and the second Sample Cubemap.
//: SampleCubemap, Cubemap (1 textureCube Texture; 2 float3 ViewDir = IN.viewOS; 3 float3 Normal = IN.normalOS;
//:         5 sampler Sampler; 4 float LOD)
//:     0 float4 Out = SAMPLE_TEXTURECUBE_LOD(Texture.tex, Sampler.samplerstate, reflect(-ViewDir, Normal), LOD)
//: SampleRawCubemap (1 textureCube Texture; 2 float3 Direction = IN.normalWS; 3 sampler Sampler; 4 float LOD)
//:     0 float4 Out = SAMPLE_TEXTURECUBE_LOD(Texture.tex, Sampler.samplerstate, Direction, LOD)

//: GatherTexture2D (1 texture2D Texture; 2 float2 UV = IN.uv0.xy; 3 sampler Sampler; 4 float2 Offset)
//:     0 float4 RGBA = Texture.tex.Gather(Sampler.samplerstate, UV + trunc(Offset) * Texture.texelSize.xy)
//:     5 float R = RGBA.r
//:     6 float G = RGBA.g
//:     7 float B = RGBA.b
//:     8 float A = RGBA.a

//: CalculateLevelOfDetailTexture2D (1 texture2D Texture; 2 float2 UV = IN.uv0.xy; 3 sampler Sampler)
//:     0 float LOD = Texture.tex.CalculateLevelOfDetail${m_Clamp=1: Unclamped | }(Sampler.samplerstate, UV)

// The editor calls it Texture Size, and once called it Texel Size.
//: Texture2DProperties (1 texture2D Texture)
//:     0 float Width = Texture.texelSize.z
//:     2 float Height = Texture.texelSize.w
//:     3 float TexelWidth = Texture.texelSize.x
//:     4 float TexelHeight = Texture.texelSize.y

//: SplitTextureTransform (0 texture2D Texture)
//:     1 float2 Tiling = Texture.scaleTranslate.xy
//:     2 float2 Offset = Texture.scaleTranslate.zw
//:     3 texture2D TextureOnly = Node_WithoutTiling(Texture)

UnityTexture2D Node_WithoutTiling(UnityTexture2D map)
{
    map.scaleTranslate = float4(1.0, 1.0, 0.0, 0.0);
    return map;
}

//: NormalFromTexture, NormalCreate (0 texture2D Texture; 1 float2 UV = IN.uv0.xy; 2 sampler Sampler;
//:         3 float Offset = 0.5; 4 float Strength = 8.0)
//:     5 float3 Out = Node_NormalFromTexture(Texture.tex, Sampler.samplerstate, TiledUV, Offset, Strength)

float3 Node_NormalFromTexture(Texture2D map, SamplerState state, float2 uv, float offset, float strength)
{
    float2 reach = float2(0.1 * offset * offset * offset, 0.0);
    float2 beside = float2(SAMPLE_TEXTURE2D(map, state, uv + reach).r, SAMPLE_TEXTURE2D(map, state, uv + reach.yx).r);
    return normalize(float3((SAMPLE_TEXTURE2D(map, state, uv).r - beside) * strength, 1.0));
}

//: Triplanar (1 texture2D Texture; 2 sampler Sampler; 3 float3 Position = IN.positionWS; 4 float3 Normal = IN.normalWS;
//:         5 float Tile = 1.0; 6 float Blend = 1.0)
//:     _ float3 Shares = Node_TriplanarShares(Normal, Blend)
//:     _ float3 Bent = Node_TriplanarNormal(Texture.tex, Sampler.samplerstate, Position * Tile, Shares, Normal)
//:     _ float3 World = ${m_InputSpace=4: TransformObjectToWorldNormal(Bent) | mul(Bent, (float3x3)UNITY_MATRIX_V) | Bent
//:         | mul(Bent, IN.frame) | Bent}
//:     0 float4 Out = ${m_TextureType: Node_Triplanar(Texture.tex, Sampler.samplerstate, Position * Tile, Shares)
//:         | float4(normalize(${m_NormalOutputSpace=3: TransformWorldToObjectNormal(World) | TransformWorldToViewDir(World)
//:         | World | TransformWorldToTangent(World, IN.frame) | World}), 1.0)}

// Past a power of 158, all three could underflow to zero.
float3 Node_TriplanarShares(float3 normal, float sharpness)
{
    float3 shares = pow(max(abs(normal), 5.96e-8), min(sharpness, 158.0));
    return shares / (shares.x + shares.y + shares.z);
}

float4 Node_Triplanar(Texture2D map, SamplerState state, float3 at, float3 shares)
{
    return shares.x * SAMPLE_TEXTURE2D(map, state, at.zy) + shares.y * SAMPLE_TEXTURE2D(map, state, at.xz)
        + shares.z * SAMPLE_TEXTURE2D(map, state, at.xy);
}

float3 Node_Whiteout(float4 texel, float3 normal)
{
    float3 detail = UnpackNormal(texel);
    return float3(normal.xy + detail.xy, normal.z * abs(detail.z));
}

float3 Node_TriplanarNormal(Texture2D map, SamplerState state, float3 at, float3 shares, float3 normal)
{
    return shares.x * Node_Whiteout(SAMPLE_TEXTURE2D(map, state, at.zy), normal.zyx).zyx
        + shares.y * Node_Whiteout(SAMPLE_TEXTURE2D(map, state, at.xz), normal.xzy).xzy
        + shares.z * Node_Whiteout(SAMPLE_TEXTURE2D(map, state, at.xy), normal);
}

// Amplitudes are in centimetres.
//: ParallaxMapping (1 texture2D Texture; 2 sampler Sampler; 3 float Amplitude = 1.0; 4 float2 UV = IN.uv0.xy)
//:     _ float Height = SAMPLE_TEXTURE2D(Texture.tex, Sampler.samplerstate, TiledUV).${m_Channel=1: r | g | b | a}
//:     0 float2 ParallaxUVs = TiledUV + 0.01 * Amplitude * (Height - 0.5) * Node_ParallaxSlope(IN.viewTS)

float2 Node_ParallaxSlope(float3 toCamera) { return normalize(toCamera).xy / (normalize(toCamera).z + 0.42); }

// Unlike the others, it does not fall back on the texture's own sampler.
//: ParallaxOcclusionMapping (2 texture2D Texture; 3 plainSampler Sampler; 4 float Amplitude = 1.0; 5 float Steps = 5.0;
//:         6 float2 UV = IN.uv0.xy; 10 float2 Tiling = 1.0; 11 float2 Offset; 12 float2 Size = 1.0; 7 float LOD;
//:         8 float Threshold)
//:     _ float Depth = 0.02 * Amplitude / (abs(Tiling.x) + abs(Tiling.y))
//:     _ float3 View = IN.viewTS * float3(Node_Lengths((float3x3)UNITY_MATRIX_I_M).xz, 1.0)
//:     _ float2 Start = (UV * Tiling + Offset) * Texture.scaleTranslate.xy + Texture.scaleTranslate.zw
//:     _ float3 Hit = Node_ParallaxHit(Texture.tex, Sampler.samplerstate, ${m_Channel: 0 | 1 | 2 | 3}, Start,
//:         normalize(View * float3(Depth * Tiling / Size, 1.0)), clamp(Steps, 1.0, 256.0), LOD, Threshold)
//:     0 float PixelDepthOffset = Depth * (1.0 - Hit.z) / max(View.z, 0.0001)
//:     1 float2 ParallaxUVs = Hit.xy

struct PerPixelHeightDisplacementParam { float2 uv; int channel; };
float ComputePerPixelHeightDisplacement(float2 shift, float mip, PerPixelHeightDisplacementParam start, Texture2D map, SamplerState state)
{
    return SAMPLE_TEXTURE2D_LOD(map, state, start.uv + shift, mip)[start.channel];
}
#define POM_NAME_ID OfGraph
#define POM_USER_DATA_PARAMETERS , Texture2D map, SamplerState state
#define POM_USER_DATA_ARGUMENTS , map, state
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/PerPixelDisplacement.hlsl"
float3 Node_ParallaxHit(Texture2D map, SamplerState state, int channel, float2 uv, float3 toCamera, float steps, float mip, float lastMip)
{
    PerPixelHeightDisplacementParam start = { uv, channel };
    float height;
    float2 shift = ParallaxOcclusionMappingOfGraph(mip, lastMip, (int)steps, toCamera, start, height, map, state);
    return float3(uv + shift, height);
}
