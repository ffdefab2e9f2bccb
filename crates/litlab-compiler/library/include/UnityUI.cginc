// Helpers for shaders on a UI canvas.
#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED

// 1 inside the rectangle from rect.xy to rect.zw, else 0.
float UnityGet2DClipping(float2 position, float4 rect) { return all(position >= rect.xy) && all(position <= rect.zw) ? 1 : 0; }

// A colour from one texture with alpha from another's red, plus `offset`.
fixed4 UnityGetUIDiffuseColor(float2 uv, sampler2D colors, sampler2D alphas, fixed4 offset)
{
    return offset + fixed4(tex2D(colors, uv).rgb, tex2D(alphas, uv).r);
}

// Decodes an sRGB vertex colour.
half3 UIGammaToLinear(half3 encoded) { return encoded > 0.04045 ? pow((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92; }

#endif
