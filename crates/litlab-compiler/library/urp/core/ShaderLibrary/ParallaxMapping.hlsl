// Shifts UVs so that a height map seems to stand out of the surface.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

// The direction to the camera in tangent space, from interpolated world-space vectors.
half3 GetViewDirectionTangentSpace(half4 tangent, half3 normal, half3 toCamera)
{
    half3 bitangent = cross(normal, tangent.xyz) * (tangent.w > 0.0 ? 1.0 : -1.0);
    return half3(dot(toCamera, tangent.xyz), dot(toCamera, bitangent), dot(toCamera, normal)) / length(normal);
}
// What to add to the UV for a height from 0 to 1. `toCamera` is in tangent space.
half2 ParallaxOffset1Step(half height, half strength, half3 toCamera)
{
    half3 view = normalize(toCamera);
    return (height - 0.5) * strength * view.xy / (view.z + 0.42);
}
// What to add to the UV for the height in one channel of a map.
float2 ParallaxMappingChannel(Texture2D map, SamplerState state, half3 toCamera, half strength, float2 uv, int channel)
{
    return ParallaxOffset1Step(SAMPLE_TEXTURE2D(map, state, uv)[channel], strength, toCamera);
}
// What to add to the UV for the height in a map's green.
float2 ParallaxMapping(Texture2D map, SamplerState state, half3 toCamera, half strength, float2 uv)
{
    return ParallaxMappingChannel(map, state, toCamera, strength, uv, 1);
}

#endif
