// For a terrain's surface shader: four layers, mixed by the channels of a control map.
#ifndef TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED
#define TERRAIN_SPLATMAP_COMMON_CGINC_INCLUDED

#if defined(_TERRAIN_NORMAL_MAP) && !defined(_NORMALMAP)
    // The layers have normal maps.
    #define _NORMALMAP
#elif defined(_NORMALMAP) && !defined(_TERRAIN_NORMAL_MAP)
    // Older name of _NORMALMAP.
    #define _TERRAIN_NORMAL_MAP
#endif

// The weight of each layer, one per channel.
sampler2D _Control;
// The control map's tiling and offset, and its (1/width, 1/height, width, height).
float4 _Control_ST, _Control_TexelSize;
// The layers' colours.
sampler2D _Splat0, _Splat1, _Splat2, _Splat3;
// The layers' tiling and offset.
float4 _Splat0_ST, _Splat1_ST, _Splat2_ST, _Splat3_ST;
#ifdef _NORMALMAP
    // The layers' normal maps.
    sampler2D _Normal0, _Normal1, _Normal2, _Normal3;
    // The strengths of the layers' normal maps.
    float _NormalScale0, _NormalScale1, _NormalScale2, _NormalScale3;
#endif
#ifdef UNITY_INSTANCING_ENABLED
    // The heights and normals that shape an instanced terrain's patches.
    sampler2D _TerrainHeightmapTexture, _TerrainNormalmapTexture;
    // One over the height map's size, and the terrain's scale.
    float4 _TerrainHeightmapRecipSize, _TerrainHeightmapScale;
#endif
#ifdef _ALPHATEST_ON
    // Red is 0 where the terrain has a hole.
    sampler2D _TerrainHolesTexture;

    // Drops the pixel if it lies in a hole.
    void ClipHoles(float2 uv) { if (tex2D(_TerrainHolesTexture, uv).r == 0) discard; }
#endif

// The surface function's input.
struct Input
{
    // From 0 to 1 across the terrain, in xy.
    float4 tc;
    #ifndef TERRAIN_BASE_PASS
        UNITY_FOG_COORDS(0)
    #endif
};

// The vertex function: a terrain has no tangents, so it makes one along X.
void SplatmapVert(inout appdata_full v, out Input o)
{
    o = (Input)0;
    o.tc.xy = v.texcoord.xy;
    v.tangent = float4(v.normal.y, -v.normal.x, 0, -1);
    #ifndef TERRAIN_BASE_PASS
        UNITY_TRANSFER_FOG(o, UnityObjectToClipPos(v.vertex));
    #endif
}

#ifndef TERRAIN_BASE_PASS
    #define LITLAB_LAYER(n) tex2D(_Splat##n, TRANSFORM_TEX(i.tc, _Splat##n))
    #define LITLAB_LAYER_NORMAL(n) UnpackNormalWithScale(tex2D(_Normal##n, TRANSFORM_TEX(i.tc, _Splat##n)), _NormalScale##n)

    // Mixes the layers. `shares` sum to 1, and `weight` is how much of the pixel these four layers cover.
    void SplatmapMix(Input i,
        #ifdef TERRAIN_STANDARD_SHADER
            half4 smoothness,
        #endif
        out half4 shares, out half weight, out fixed4 color, inout fixed3 normal)
    {
        #ifdef _ALPHATEST_ON
            ClipHoles(i.tc.xy);
        #endif
        // The centres of the outer texels lie on the terrain's edges.
        half4 painted = tex2D(_Control, lerp(_Control_TexelSize.xy / 2, 1 - _Control_TexelSize.xy / 2, i.tc.xy));
        weight = dot(painted, 1);
        #ifdef TERRAIN_SPLAT_ADDPASS
            if (weight == 0) discard;
        #endif
        shares = painted / (weight + 0.001);

        float4x4 layers = float4x4(LITLAB_LAYER(0), LITLAB_LAYER(1), LITLAB_LAYER(2), LITLAB_LAYER(3));
        color = mul(shares, layers);
        #ifdef TERRAIN_STANDARD_SHADER
            color.a = mul(shares * smoothness, layers).a;
        #endif
        #ifdef _NORMALMAP
            normal = mul(shares, float4x3(LITLAB_LAYER_NORMAL(0), LITLAB_LAYER_NORMAL(1), LITLAB_LAYER_NORMAL(2), LITLAB_LAYER_NORMAL(3)));
            normal.z += 1e-5;
        #endif
    }

    #ifndef TERRAIN_SURFACE_OUTPUT
        // The struct that the surface function fills.
        #define TERRAIN_SURFACE_OUTPUT SurfaceOutput
    #endif

    // For `finalcolor:`: weights the lit colour by the surface's alpha, then fogs it.
    void SplatmapFinalColor(Input i, TERRAIN_SURFACE_OUTPUT surface, inout fixed4 color)
    {
        color *= surface.Alpha;
        #ifdef TERRAIN_SPLAT_ADDPASS
            UNITY_APPLY_FOG_COLOR(i.fogCoord, color, fixed4(0, 0, 0, 0));
        #else
            UNITY_APPLY_FOG(i.fogCoord, color);
        #endif
    }

    // For `finalprepass:`: weights the output by the surface's alpha.
    void SplatmapFinalPrepass(Input i, TERRAIN_SURFACE_OUTPUT surface, inout fixed4 target) { target *= surface.Alpha; }

    // For `finalgbuffer:`: weights the outputs by the surface's alpha.
    void SplatmapFinalGBuffer(Input i, TERRAIN_SURFACE_OUTPUT surface, inout half4 target0, inout half4 target1, inout half4 target2, inout half4 light)
    {
        light *= surface.Alpha;
        UnityStandardDataApplyWeightToGbuffer(target0, target1, target2, surface.Alpha);
    }
#endif

#endif
