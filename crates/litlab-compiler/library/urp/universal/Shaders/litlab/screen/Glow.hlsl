// How the levels of bloom are stored and enlarged.

// A Gamma project's levels hold square roots, so that is what gets filtered.
#ifdef UNITY_COLORSPACE_GAMMA
float4 toLevel(float3 glow) { return float4(sqrt(glow), 1); }
float3 fromLevel(float4 texel) { return Sq(texel.rgb); }
#else
float4 toLevel(float3 glow) { return float4(glow, 1); }
float3 fromLevel(float4 texel) { return texel.rgb; }
#endif

Texture2D _LitlabGlow;
float4 _LitlabGlow_TexelSize;

float3 enlargedGlow(float2 uv) {
    #ifdef HIGH_QUALITY
    float4 size = _LitlabGlow_TexelSize.zwxy;
    return fromLevel(SampleTexture2DBicubic(_LitlabGlow, litlab_linear_clamp_sampler, uv, size, float2(1, 1), 0u));
    #else
    return fromLevel(bilinear(_LitlabGlow, uv));
    #endif
}
