//! What to write in URP for the names of the Built-in pipeline.

/// Names, and a phrase that completes "in URP, …".
#[rustfmt::skip]
const EQUIVALENTS: &[(&str, &str)] = &[
    // Spaces
    ("UnityObjectToClipPos", "write `TransformObjectToHClip(positionOS.xyz)`"),
    ("UnityWorldToClipPos", "write `TransformWorldToHClip(positionWS)`"),
    ("UnityViewToClipPos", "write `TransformWViewToHClip(positionVS)`"),
    ("UnityObjectToViewPos", "write `TransformWorldToView(TransformObjectToWorld(positionOS.xyz))`"),
    ("UnityWorldToViewPos", "write `TransformWorldToView(positionWS)`"),
    ("UnityObjectToWorldNormal", "write `TransformObjectToWorldNormal(normalOS)`"),
    ("UnityObjectToWorldDir", "write `TransformObjectToWorldDir(directionOS)`"),
    ("UnityWorldToObjectDir", "write `TransformWorldToObjectDir(directionWS)`"),
    ("UnityWorldSpaceViewDir", "write `GetWorldSpaceViewDir(positionWS)`"),
    ("WorldSpaceViewDir", "write `GetWorldSpaceViewDir(TransformObjectToWorld(positionOS.xyz))`"),
    ("ObjSpaceViewDir", "write `TransformWorldToObject(GetCameraPositionWS()) - positionOS.xyz`"),
    ("COMPUTE_VIEW_NORMAL", "write `TransformWorldToViewDir(TransformObjectToWorldNormal(normalOS))`"),
    ("COMPUTE_EYEDEPTH", "write `-GetVertexPositionInputs(positionOS.xyz).positionVS.z`"),
    ("TANGENT_SPACE_ROTATION", "`GetVertexNormalInputs(normalOS, tangentOS)` gives the three axes in world space"),
    ("ComputeGrabScreenPos ComputeNonStereoScreenPos", "write `GetVertexPositionInputs(positionOS.xyz).positionNDC`"),
    // Lights
    ("_LightColor0", "write `_MainLightColor`, or `GetMainLight().color`"),
    ("_WorldSpaceLightPos0", "write `_MainLightPosition`, or `GetMainLight().direction`"),
    ("UnityWorldSpaceLightDir WorldSpaceLightDir", "write `GetMainLight().direction`"),
    ("ObjSpaceLightDir", "write `TransformWorldToObjectDir(GetMainLight().direction)`"),
    ("UNITY_LIGHT_ATTENUATION LIGHT_ATTENUATION unity_WorldToLight _LightTexture0 _LightTextureB0",
        "a `Light` has `distanceAttenuation` and `shadowAttenuation`"),
    ("Shade4PointLights ShadeVertexLights", "write `VertexLighting(positionWS, normalWS)`"),
    ("unity_4LightPosX0 unity_4LightPosY0 unity_4LightPosZ0 unity_4LightAtten0 unity_LightColor unity_LightPosition \
        unity_LightAtten", "loop over `GetAdditionalLight(i, positionWS)`"),
    ("ShadeSH9 ShadeSHPerPixel", "write `SampleSH(normalWS)`"),
    ("DecodeHDR", "write `DecodeHDREnvironment(color, decodeInstructions)`"),
    ("Unity_GlossyEnvironment", "write `GlossyEnvironmentReflection(reflectVector, perceptualRoughness, occlusion)`"),
    ("UNITY_BRDF_PBS LightingStandard", "write `UniversalFragmentPBR(inputData, surfaceData)`"),
    ("UnityLight", "write `Light`"),
    ("SurfaceOutput SurfaceOutputStandard SurfaceOutputStandardSpecular", "write `SurfaceData`"),
    // Shadows
    ("SHADOW_COORDS UNITY_SHADOW_COORDS LIGHTING_COORDS UNITY_LIGHTING_COORDS TRANSFER_SHADOW UNITY_TRANSFER_SHADOW \
        TRANSFER_VERTEX_TO_FRAGMENT UNITY_TRANSFER_LIGHTING unity_WorldToShadow",
        "pass on the world position, and call `TransformWorldToShadowCoord(positionWS)` in the fragment program"),
    ("SHADOW_ATTENUATION UNITY_SHADOW_ATTENUATION _ShadowMapTexture",
        "write `GetMainLight(TransformWorldToShadowCoord(positionWS)).shadowAttenuation`"),
    ("V2F_SHADOW_CASTER TRANSFER_SHADOW_CASTER TRANSFER_SHADOW_CASTER_NORMALOFFSET UnityApplyLinearShadowBias \
        UnityClipSpaceShadowCasterPos",
        "a caster's position is `TransformWorldToHClip(ApplyShadowBias(positionWS, normalWS, _LightDirection))`"),
    ("SHADOW_CASTER_FRAGMENT", "write `return 0;`"),
    // Fog
    ("UNITY_FOG_COORDS", "declare a field such as `float fogFactor : TEXCOORD1;`"),
    ("UNITY_TRANSFER_FOG", "write `fogFactor = ComputeFogFactor(positionCS.z)`"),
    ("UNITY_APPLY_FOG", "write `color.rgb = MixFog(color.rgb, fogFactor)`"),
    ("UNITY_APPLY_FOG_COLOR", "write `color.rgb = MixFogColor(color.rgb, fogColor, fogFactor)`"),
    // Textures
    ("_GrabTexture", "turn on Opaque Texture, and call `SampleSceneColor(uv)` from DeclareOpaqueTexture.hlsl"),
    ("_CameraDepthNormalsTexture DecodeDepthNormal DecodeViewNormalStereo",
        "call `SampleSceneNormals(uv)` and `SampleSceneDepth(uv)`, from DeclareNormalsTexture.hlsl and \
        DeclareDepthTexture.hlsl"),
    ("UNITY_DECLARE_DEPTH_TEXTURE SAMPLE_DEPTH_TEXTURE_PROJ UNITY_SAMPLE_DEPTH",
        "call `SampleSceneDepth(uv)` from DeclareDepthTexture.hlsl"),
    ("UNITY_DECLARE_TEX2D", "write `TEXTURE2D(_Name); SAMPLER(sampler_Name);`"),
    ("UNITY_SAMPLE_TEX2D", "write `SAMPLE_TEXTURE2D(_Name, sampler_Name, uv)`"),
    ("UNITY_SAMPLE_TEXCUBE", "write `SAMPLE_TEXTURECUBE(_Name, sampler_Name, direction)`"),
    ("UNITY_SAMPLE_TEXCUBE_LOD", "write `SAMPLE_TEXTURECUBE_LOD(_Name, sampler_Name, direction, level)`"),
    ("UnpackScaleNormal UnpackNormalWithScale", "write `UnpackNormalScale(packed, scale)`"),
    ("BlendNormals", "write `BlendNormal(a, b)` from CommonMaterial.hlsl"),
    // Types and small things
    ("appdata_base appdata_tan appdata_full appdata_img",
        "declare your own, such as `struct Attributes { float4 positionOS : POSITION; float3 normalOS : NORMAL; };`"),
    ("v2f_img vert_img", "Blit.hlsl has `Varyings` and `Vert`"),
    ("fixed", "write `half`"),
    ("fixed2", "write `half2`"),
    ("fixed3", "write `half3`"),
    ("fixed4", "write `half4`"),
    ("fixed2x2", "write `half2x2`"),
    ("fixed3x3", "write `half3x3`"),
    ("fixed4x4", "write `half4x4`"),
    ("sampler2D_float sampler2D_half", "write `sampler2D`"),
    ("UNITY_INITIALIZE_OUTPUT", "write `ZERO_INITIALIZE(Type, name)`"),
    ("UNITY_PI", "write `PI`"),
    ("UNITY_TWO_PI", "write `TWO_PI`"),
    ("UNITY_HALF_PI", "write `HALF_PI`"),
    ("UNITY_INV_PI", "write `INV_PI`"),
    ("Unity_SafeNormalize", "write `SafeNormalize(vector)`"),
    ("GammaToLinearSpace", "write `SRGBToLinear(color)` from Color.hlsl"),
    ("LinearToGammaSpace", "write `LinearToSRGB(color)` from Color.hlsl"),
];

/// For a name that only the Built-in pipeline has or sets: what takes its place, as a sentence of advice.
pub fn urp_equivalent(name: &str) -> Option<String> {
    let row = EQUIVALENTS.iter().find(|(names, _)| names.split_whitespace().any(|known| known == name));
    row.map(|(_, advice)| format!("in URP, {advice}"))
}
