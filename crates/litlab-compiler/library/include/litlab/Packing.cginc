// Part of UnityCG.cginc: normals, depths and heights stored in colour channels.

// Completes a unit normal that points out of the surface from its x and y.
half3 litlab_NormalFromXY(half2 slope) { return half3(slope, sqrt(1 - saturate(dot(slope, slope)))); }

// A tangent-space normal from a normal-map texel, with its slope multiplied by `scale`.
fixed3 UnpackNormalWithScale(fixed4 texel, float scale)
{
    // x is in red or in alpha, and the other of the two is 1.
    return litlab_NormalFromXY((half2(texel.r * texel.a, texel.g) * 2 - 1) * scale);
}

// A tangent-space normal from a texel with x in red or alpha, and y in green.
fixed3 UnpackNormalmapRGorAG(fixed4 texel) { return UnpackNormalWithScale(texel, 1); }

// A tangent-space normal from a texel with x in alpha and y in green.
fixed3 UnpackNormalDXT5nm(fixed4 texel) { return litlab_NormalFromXY(texel.ag * 2 - 1); }

// The tangent-space normal in a normal-map texel.
fixed3 UnpackNormal(fixed4 texel)
{
    #ifdef UNITY_NO_DXT5nm
        return texel.rgb * 2 - 1;
    #else
        return UnpackNormalmapRGorAG(texel);
    #endif
}

// Spreads a value from 0 up to (not including) 1 over four 8-bit channels.
float4 EncodeFloatRGBA(float value)
{
    float4 digits = frac(value * float4(1, 255, 65025, 16581375));
    return digits - digits.yzww * (1.0 / 255);
}

// Undoes EncodeFloatRGBA.
float DecodeFloatRGBA(float4 digits) { return dot(digits, 1 / float4(1, 255, 65025, 16581375)); }

// Spreads a value from 0 up to (not including) 1 over two 8-bit channels.
float2 EncodeFloatRG(float value)
{
    float fine = frac(value * 255);
    return float2(frac(value) - fine * (1.0 / 255), fine);
}

// Undoes EncodeFloatRG.
float DecodeFloatRG(float2 digits) { return digits.x + digits.y * (1.0 / 255); }

// The radius on the stereographic plane that the 0 to 1 range covers.
#define LITLAB_STEREOGRAPHIC_RADIUS 1.7777

// Packs a view-space normal into two channels by stereographic projection.
float2 EncodeViewNormalStereo(float3 normal) { return 0.5 + 0.5 * (normal.xy / (1 + normal.z) / LITLAB_STEREOGRAPHIC_RADIUS); }

// Undoes EncodeViewNormalStereo, from the texel's xy.
float3 DecodeViewNormalStereo(float4 texel)
{
    float2 onPlane = (texel.xy * 2 - 1) * LITLAB_STEREOGRAPHIC_RADIUS;
    return float3(onPlane, 1) * (2 / (1 + dot(onPlane, onPlane))) - float3(0, 0, 1);
}

// A texel of _CameraDepthNormalsTexture, from a linear 0 to 1 depth and a view-space normal.
float4 EncodeDepthNormal(float depth, float3 normal) { return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth)); }

// Splits a texel of _CameraDepthNormalsTexture into linear 0 to 1 depth and view-space normal.
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal)
{
    normal = DecodeViewNormalStereo(texel);
    depth = DecodeFloatRG(texel.zw);
}

// Terrain heights fit one 16-bit channel.
#define API_HAS_GUARANTEED_R16_SUPPORT 1

// A terrain height as a texel.
float4 PackHeightmap(float height) { return height; }

// The terrain height in a texel.
float UnpackHeightmap(float4 texel) { return texel.r; }
