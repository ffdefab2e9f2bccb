// Part of UnityCG.cginc: the lights that are worked out per vertex.

// Lambert light from four point lights, one per lane. Pass unity_4LightPosX0 and its kin, then a world position and normal.
float3 Shade4PointLights(
    float4 lightsX, float4 lightsY, float4 lightsZ,
    float3 color0, float3 color1, float3 color2, float3 color3,
    float4 falloffs, float3 worldPos, float3 worldNormal)
{
    float4 dx = lightsX - worldPos.x, dy = lightsY - worldPos.y, dz = lightsZ - worldPos.z;
    float4 squared = max(dx * dx + dy * dy + dz * dz, 1e-6);
    float4 cosines = (dx * worldNormal.x + dy * worldNormal.y + dz * worldNormal.z) * rsqrt(squared);
    float4 amounts = max(cosines, 0) / (1 + squared * falloffs);
    return color0 * amounts.x + color1 * amounts.y + color2 * amounts.z + color3 * amounts.w;
}

// How much of a Vertex pass's light `index` reaches a view-space position, and from which direction.
float litlab_VertexLightReach(int index, float3 viewPos, bool useCone, out float3 toLight)
{
    float3 offset = unity_LightPosition[index].xyz - viewPos * unity_LightPosition[index].w;
    float squared = max(dot(offset, offset), 1e-6);
    toLight = offset * rsqrt(squared);

    float4 shape = unity_LightAtten[index];
    float cone = saturate((max(dot(toLight, unity_SpotDirection[index].xyz), 0) - shape.x) * shape.y);
    return (useCone ? cone : 1) / (1 + squared * shape.z);
}

// In a Vertex pass: ambient plus Lambert light from up to eight lights, for an object-space vertex and normal.
float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int lightCount, bool spotLights)
{
    float3 viewPos = UnityObjectToViewPos(vertex);
    float3 viewNormal = normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal));
    float3 total = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int index = 0; index < lightCount; index++)
    {
        float3 toLight;
        float reach = litlab_VertexLightReach(index, viewPos, spotLights, toLight);
        total += unity_LightColor[index].rgb * (reach * max(dot(viewNormal, toLight), 0));
    }
    return total;
}

// In a Vertex pass: ambient plus Lambert light from four lights, with spot lights taken as point lights.
float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

// The input of VertexLight: a UV, and the diffuse and specular light.
struct v2f_vertex_lit
{
    float2 uv : TEXCOORD0;
    fixed4 diff : COLOR0;
    fixed4 spec : COLOR1;
};

// Lights a texture with per-vertex light. The texture's alpha masks the highlight.
fixed4 VertexLight(v2f_vertex_lit lit, sampler2D albedoMap)
{
    fixed4 albedo = tex2D(albedoMap, lit.uv);
    return albedo * lit.diff + fixed4(lit.spec.rgb * albedo.a, 0);
}
