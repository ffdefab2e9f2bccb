// Part of UnityCG.cginc: what a ShadowCaster pass needs. Every shadow map is a depth buffer, so only the position counts.

// A point light's shadow cube is a depth texture.
#define SHADOWS_CUBE_IN_DEPTH_TEX

// A caster's clip-space position, pushed inward along its normal so that it does not shadow itself.
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal)
{
    float4 world = mul(unity_ObjectToWorld, vertex);
    if (unity_LightShadowBias.z != 0)
    {
        // The more the light grazes the surface, the further the push.
        float3 outward = UnityObjectToWorldNormal(normal);
        float cosine = dot(outward, normalize(UnityWorldSpaceLightDir(world.xyz)));
        world.xyz -= outward * (unity_LightShadowBias.z * sqrt(saturate(1 - cosine * cosine)));
    }
    return mul(UNITY_MATRIX_VP, world);
}

// A caster's clip-space position, pushed inward along its normal so that it does not shadow itself.
float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) { return UnityClipSpaceShadowCasterPos(float4(vertex, 1), normal); }

// Moves a caster away from the light by the depth bias, and keeps a directional light's casters behind its near plane.
float4 UnityApplyLinearShadowBias(float4 clipPos)
{
    #ifndef SHADOWS_CUBE
        clipPos.z += clamp(unity_LightShadowBias.x / clipPos.w, -1, 0);
    #endif
    clipPos.z = lerp(clipPos.z, min(clipPos.z, clipPos.w), unity_LightShadowBias.y);
    return clipPos;
}

// A distance as a texel of a colour shadow cube.
float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }

// The distance in a texel of a colour shadow cube.
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }

// In a caster's vertex output: the field `pos`. Follow it with a semicolon.
#define V2F_SHADOW_CASTER UNITY_POSITION(pos)
// A caster's fields other than the position: none.
#define V2F_SHADOW_CASTER_NOPOS
// Says that V2F_SHADOW_CASTER_NOPOS declares nothing.
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
// Stores the caster's position, with both biases, in `clipPos`. Needs `v.vertex` and `v.normal`.
#define TRANSFER_SHADOW_CASTER_NOPOS(o, clipPos) clipPos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
// Stores the caster's position, with the depth bias only, in `clipPos`. Needs `v.vertex`.
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(o, clipPos) clipPos = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
// Fills `o.pos` for a caster, with both biases. Needs `v.vertex` and `v.normal`.
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(o) TRANSFER_SHADOW_CASTER_NOPOS(o, o.pos)
// Fills `o.pos` for a caster, with the depth bias only. Needs `v.vertex`.
#define TRANSFER_SHADOW_CASTER(o) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(o, o.pos)
// Ends a caster's fragment program.
#define SHADOW_CASTER_FRAGMENT(i) return 0;
