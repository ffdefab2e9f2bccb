// Part of UnityCG.cginc: ShadowCollector passes date from Unity 4. They still compile, but no version since draws them.

#ifndef SHADOWMAPSAMPLER_DEFINED
    // The directional light's cascades.
    UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);
#endif

// The fields of a collector's vertex output. Follow it with a semicolon.
#define V2F_SHADOW_COLLECTOR float4 pos : SV_POSITION; float4 _WorldPosViewZ : TEXCOORD4
// Fills the V2F_SHADOW_COLLECTOR fields. Needs `v.vertex`.
#define TRANSFER_SHADOW_COLLECTOR(o) \
    o.pos = UnityObjectToClipPos(v.vertex); \
    o._WorldPosViewZ = float4(mul(unity_ObjectToWorld, v.vertex).xyz, -UnityObjectToViewPos(v.vertex).z);
// Ends a collector's fragment program, whose result nothing reads.
#define SHADOW_COLLECTOR_FRAGMENT(i) return float4(1, 1, EncodeFloatRG(1 - i._WorldPosViewZ.w * _ProjectionParams.w));
