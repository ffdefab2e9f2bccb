// The Artistic nodes for normals.

//: NormalUnpack (0 float4 In) 1 float3 Out = ${m_NormalMapSpace: UnpackNormal | UnpackNormalRGB}(In)
//: NormalReconstructZ (0 float2 In) 2 float3 Out = normalize(float3(In, sqrt(saturate(1.0 - dot(In, In)))))
//: NormalStrength (0 float3 In = float3(0.0, 0.0, 1.0); 1 float Strength = 1.0)
//:     2 float3 Out = float3(In.xy * Strength, lerp(1.0, In.z, saturate(Strength)))

//: NormalBlend, BlendNormalRNM (0 float3 A = float3(0.0, 0.0, 1.0); 1 float3 B = float3(0.0, 0.0, 1.0))
//:     2 float3 Out = ${m_BlendMode: SafeNormalize(float3(A.xy + B.xy, A.z * B.z)) | Node_Reoriented(A, B)}

// Turns the detail as far as the base is turned from straight up.
float3 Node_Reoriented(float3 base, float3 detail)
{
    float3 halfway = float3(base.xy, base.z + 1.0), mirrored = float3(-detail.xy, detail.z);
    return dot(halfway, mirrored) / halfway.z * halfway - mirrored;
}

//: NormalFromHeight (0 float In; 2 float Strength = 0.01)
//:     _ float3 World = Node_NormalFromHeight(In, Strength, IN.positionWS, IN.normalWS)
//:     1 float3 Out = ${m_OutputSpace: TransformWorldToTangent(World, IN.frame) | World}

float3 Node_NormalFromHeight(float height, float strength, float3 position, float3 normal)
{
    float3 acrossX = cross(ddy(position), normal), acrossY = cross(normal, ddx(position));
    float area = dot(ddx(position), acrossX);
    float3 slope = (ddx(height) * acrossX + ddy(height) * acrossY) / max(abs(area), 1.192093e-15);
    return SafeNormalize(normal - (area < 0.0 ? -strength : strength) * slope);
}
