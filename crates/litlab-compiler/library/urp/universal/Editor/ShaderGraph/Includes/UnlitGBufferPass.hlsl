// The G-buffer pass of an Unlit graph.

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UnityGBuffer.hlsl"
#include "litlab/Stages.hlsl"

FragmentOutput frag(PackedVaryings packed)
{
    Varyings pixel;
    SurfaceDescription graph = litlab_RunGraphAndClip(packed, pixel);
    InputData data = (InputData)0;
    data.normalWS = normalize(pixel.normalWS);
    data.shadowMask = 1;
    return SurfaceDataToGbuffer(litlab_PlainSurface(graph.BaseColor, 1), data, 0, kLightingInvalid);
}
