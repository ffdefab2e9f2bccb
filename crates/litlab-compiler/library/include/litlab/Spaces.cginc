// Part of UnityCG.cginc: positions and directions from one space to another.

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(POINT_NOATT) || defined(SPOT)
    // This variant is compiled for one kind of light.
    #define USING_LIGHT_MULTI_COMPILE
#endif

// The vector from a point to the light. A variant's keyword wins over what the uniform's w says.
#if !defined(USING_LIGHT_MULTI_COMPILE)
    #define LITLAB_TOWARDS_LIGHT(light, from) (light - from * _WorldSpaceLightPos0.w)
#elif defined(USING_DIRECTIONAL_LIGHT)
    #define LITLAB_TOWARDS_LIGHT(light, from) (light)
#else
    #define LITLAB_TOWARDS_LIGHT(light, from) (light - from)
#endif

// Takes a position from world space to clip space.
float4 UnityWorldToClipPos(float3 position) { return mul(UNITY_MATRIX_VP, float4(position, 1)); }

// Takes a position from view space to clip space.
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }

// Takes a position from world space to view space, in which the camera looks along -Z.
float3 UnityWorldToViewPos(float3 position) { return mul(UNITY_MATRIX_V, float4(position, 1)).xyz; }

// Takes a position from object space to view space, in which the camera looks along -Z.
float3 UnityObjectToViewPos(float3 position)
{
    float4 world = mul(unity_ObjectToWorld, float4(position, 1));
    return mul(UNITY_MATRIX_V, world).xyz;
}

// Takes a position from object space to view space. Its w is ignored and taken as 1.
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }

// Takes a direction, such as a tangent, from object to world space, and normalises it.
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }

// Takes a direction from world to object space, and normalises it.
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }

// Takes a normal from object to world space, and normalises it. Right under uneven scale too.
float3 UnityObjectToWorldNormal(float3 normal)
{
    #ifdef UNITY_ASSUME_UNIFORM_SCALING
        return UnityObjectToWorldDir(normal);
    #else
        // A vector on the left multiplies by the transpose, so this is the inverse transpose.
        return normalize(mul(normal, (float3x3)unity_WorldToObject));
    #endif
}

// Takes a view-space offset to clip space, as outline shaders do with a normal.
float2 TransformViewToProjection(float2 offset) { return mul((float2x2)UNITY_MATRIX_P, offset); }

// Takes a view-space offset to clip space, as outline shaders do with a normal.
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)UNITY_MATRIX_P, offset); }

// The world-space vector from a world position to the light, of any kind. Not normalised.
float3 UnityWorldSpaceLightDir(float3 worldPos) { return LITLAB_TOWARDS_LIGHT(_WorldSpaceLightPos0.xyz, worldPos); }

// The world-space vector from an object-space vertex to the light. Not normalised.
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }

// The object-space vector from an object-space vertex to the light. Not normalised.
float3 ObjSpaceLightDir(float4 vertex)
{
    return LITLAB_TOWARDS_LIGHT(mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz, vertex.xyz);
}

// The world-space vector from a world position to the camera. Not normalised.
float3 UnityWorldSpaceViewDir(float3 worldPos) { return _WorldSpaceCameraPos - worldPos; }

// The world-space vector from an object-space vertex to the camera. Not normalised.
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }

// The object-space vector from an object-space vertex to the camera. Not normalised.
float3 ObjSpaceViewDir(float4 vertex) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)).xyz - vertex.xyz; }

// Declares `binormal` and `rotation`, the matrix from object to tangent space. Needs `v.normal` and `v.tangent`.
#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)

// The UV shift that makes a height-map sample look raised, for a tangent-space view direction.
float2 ParallaxOffset(half height, half depthScale, half3 viewDir)
{
    float3 view = normalize(viewDir);
    // Adding to z limits the shift at grazing angles.
    return (height - 0.5) * depthScale * view.xy / (view.z + 0.42);
}

// Surface-shader code keeps the tangent-to-world matrix in three fields, tSpace0 to tSpace2.

// Declares `_unity_tbn_0`, the first row of the tangent-to-world matrix.
#define UNITY_EXTRACT_TBN_0(source) fixed3 _unity_tbn_0 = source.tSpace0.xyz
// Declares `_unity_tbn_1`, the second row of the tangent-to-world matrix.
#define UNITY_EXTRACT_TBN_1(source) fixed3 _unity_tbn_1 = source.tSpace1.xyz
// Declares `_unity_tbn_2`, the third row of the tangent-to-world matrix.
#define UNITY_EXTRACT_TBN_2(source) fixed3 _unity_tbn_2 = source.tSpace2.xyz
// Declares all three rows of the tangent-to-world matrix.
#define UNITY_EXTRACT_TBN(source) UNITY_EXTRACT_TBN_0(source); UNITY_EXTRACT_TBN_1(source); UNITY_EXTRACT_TBN_2(source)
