// The layout of the deferred path's G-buffer. litlab draws forward only; deferred passes are just checked.
#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED

// What the G-buffer keeps of a surface point.
struct UnityStandardData
{
    half3 diffuseColor;
    half occlusion;
    half3 specularColor;
    half smoothness;
    float3 normalWorld;
};

// Packs a surface point into the three G-buffer targets.
void UnityStandardDataToGbuffer(UnityStandardData data, out half4 target0, out half4 target1, out half4 target2)
{
    target0 = half4(data.diffuseColor, data.occlusion);
    target1 = half4(data.specularColor, data.smoothness);
    target2 = half4((data.normalWorld + 1) / 2, 1);
}

// Unpacks a surface point from the three G-buffer targets.
UnityStandardData UnityStandardDataFromGbuffer(half4 target0, half4 target1, half4 target2)
{
    UnityStandardData data = { target0, target1, normalize(target2.xyz * 2 - 1) };
    return data;
}

// Scales a G-buffer entry so that several can be added up, as terrain layers are.
void UnityStandardDataApplyWeightToGbuffer(inout half4 target0, inout half4 target1, inout half4 target2, half weight)
{
    target0.rgb *= weight;
    target1 *= weight;
    target2.rgb *= weight;
}

#endif
