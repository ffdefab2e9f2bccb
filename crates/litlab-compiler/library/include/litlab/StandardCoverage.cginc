// Part of UnityStandardInput.cginc and UnityStandardShadow.cginc: the properties that decide how much light a surface stops.

// The tint of the albedo map, and the opacity.
half4 _Color;
// The albedo map, with opacity in alpha.
sampler2D _MainTex;
// Tiling and offset of all the main maps.
float4 _MainTex_ST;
// In Cutout mode, the opacity below which a pixel is dropped.
half _Cutoff;
// Metalness, where no map gives it.
half _Metallic;

half litlab_StandardAlpha(float2 uv)
{
    #ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
        return _Color.a;
    #else
        return _Color.a * tex2D(_MainTex, uv).a;
    #endif
}
