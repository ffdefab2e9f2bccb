// What Unlit and Baked Lit share.
#include "Common.hlsl"

// The tinted base map, after the alpha test.
half4 litlab_BaseColor(float2 uv)
{
    half4 color = _BaseColor * SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv);
    color.a = litlab_TestAlpha(color.a, _Cutoff);
    return half4(litlab_FadeToWhite(color.rgb, color.a), color.a);
}

// A pixel that no light depends on.
InputData litlab_UnlitInputData()
{
    InputData data = (InputData)0;
    data.normalWS = data.viewDirectionWS = half3(0, 0, 1);
    data.shadowMask = 1;
    return data;
}
