// The Math nodes for vectors and matrices, and the Channel nodes.

//: CrossProduct (0 float3 A; 1 float3 B = float3(0.0, 1.0, 0.0)) 2 float3 Out = cross(A, B)
//: Distance (0 floatN A; 1 floatN B) 2 float Out = distance(A, B)
//: DotProduct (0 floatN A; 1 floatN B) 2 float Out = dot(A, B)
//: Length (0 floatN In) 1 float Out = length(In)
//: Normalize (0 floatN In) 1 floatN Out = normalize(In)
//: Projection (0 floatN A; 1 floatN B) 2 floatN Out = B * dot(A, B) / dot(B, B)
//: Rejection (0 floatN A; 1 floatN B) 2 floatN Out = A - B * dot(A, B) / dot(B, B)
//: Reflection (0 floatN In; 1 floatN Normal) 2 floatN Out = reflect(In, Normal)

//: SphereMask (0 floatN Coords; 1 floatN Center = 0.5; 2 float Radius = 0.1; 3 float Hardness = 0.8)
//:     4 float Out = 1.0 - saturate((distance(Coords, Center) - Radius) / (1.0 - Hardness))

//: Fresnel (0 float3 Normal = IN.normalWS; 1 float3 ViewDir = IN.viewWS; 2 float Power = 1.0)
//:     3 float Out = Node_Fresnel(Normal, ${project>=1700: normalize(ViewDir) | ViewDir}, Power)

float Node_Fresnel(float3 normal, float3 toCamera, float power)
{
    return pow(saturate(1.0 - dot(normalize(normal), toCamera)), power);
}

//: RotateAboutAxis (0 float3 In; 1 float3 Axis; 2 float Rotation)
//:     3 float3 Out = Node_RotateAboutAxis(In, normalize(Axis), ${m_Unit: Rotation | radians(Rotation)})

float3 Node_RotateAboutAxis(float3 v, float3 axis, float angle)
{
    float3 along = dot(v, axis) * axis;
    return along + cos(angle) * (v - along) + sin(angle) * cross(axis, v);
}

//: Refract, HDRefract (0 float3 Incident; 1 float3 Normal; 2 float Source = 1.0; 3 float Medium = 1.5)
//:     _ float Ratio = max(Source, 1.0) / max(Medium, 1.0)
//:     4 float3 Refracted = Node_Refracted(Incident, Normal, Ratio, ${m_RefractMode=1: true | false})
//:     5 float Intensity = Node_RefractedShare(-dot(Incident, Normal), Ratio, ${m_RefractMode=1: 1.0 | 0.0})

float3 Node_Refracted(float3 ray, float3 normal, float ratio, bool mayReflect)
{
    float cosIn = -dot(ray, normal), cosOutSquared = 1.0 - ratio * ratio * (1.0 - cosIn * cosIn);
    if (mayReflect && cosOutSquared < 0.0) return reflect(ray, normal);
    return ratio * ray + (ratio * cosIn - sqrt(max(cosOutSquared, 0.0))) * normal;
}

// Into a denser medium it is what Schlick's formula lets through. Into a thinner one it is what Fresnel's reflects.
float Node_RefractedShare(float cosIn, float ratio, float whenTrapped)
{
    float headOn = (1.0 - ratio) / (1.0 + ratio), grazing = 1.0 - cosIn, grazing2 = grazing * grazing;
    if (ratio <= 1.0) return saturate((1.0 - headOn * headOn) * (1.0 - grazing * grazing2 * grazing2));
    float square = 1.0 / (ratio * ratio) + cosIn * cosIn - 1.0;
    if (square < 0.0) return whenTrapped;
    float sum = sqrt(square) + cosIn, difference = sqrt(square) - cosIn;
    float across = difference / sum, inPlane = across * (cosIn * sum - 1.0) / (cosIn * difference + 1.0);
    return 0.5 * (across * across + inPlane * inPlane);
}

// For the Transform node. Its rows undo those of a frame, even if they are not at right angles.
float3x3 Node_DualFrame(float3x3 frame)
{
    return float3x3(cross(frame[1], frame[2]), cross(frame[2], frame[0]), cross(frame[0], frame[1])) / determinant(frame);
}

float3 Node_ClipToScreen(float4 position) { return position.xyz / position.w * float3(0.5, -0.5, 1.0) + float3(0.5, 0.5, 0.0); }

float3 Node_ScreenToWorldDir(float3 screen)
{
    return mul(UNITY_MATRIX_I_VP, float4(ComputeClipSpacePosition(screen.xy, screen.z).xyz, 0.0)).xyz;
}

//: MatrixConstruction (0 float4 M0; 1 float4 M1; 2 float4 M2; 3 float4 M3)
//:     4 float4x4 Matrix4 = ${m_Axis: float4x4(M0, M1, M2, M3) | transpose(float4x4(M0, M1, M2, M3))}
//:     5 float3x3 Matrix3 = (float3x3)Matrix4
//:     6 float2x2 Matrix2 = (float2x2)Matrix4
//: MatrixDeterminant (0 floatNxN In) 1 float Out = determinant(In)
//: MatrixTranspose (0 floatNxN In) 1 floatNxN Out = transpose(In)
//: MatrixSplit (0 floatNxN In)
//:     1 floatN M0 = ${m_Axis: In | transpose(In)}[0]
//:     2 floatN M1 = ${m_Axis: In | transpose(In)}[1]
//:     3 floatN M2 = ${width>=3: 0.0 | ${m_Axis: In | transpose(In)}[2]}
//:     4 floatN M3 = ${width>=4: 0.0 | ${m_Axis: In | transpose(In)}[3]}

//: Combine (0 float R; 1 float G; 2 float B; 3 float A)
//:     4 float4 RGBA = float4(R, G, B, A)
//:     5 float3 RGB = float3(R, G, B)
//:     6 float2 RG = float2(R, G)
//: Split (0 floatN In)
//:     1 float R = ${width>=2: In | In.x}
//:     2 float G = ${width>=2: 0.0 | In.y}
//:     3 float B = ${width>=3: 0.0 | In.z}
//:     4 float A = ${width>=4: 0.0 | In.w}
//: Flip (0 floatN In)
//:     1 floatN Out = In * (floatN)float4(${m_RedChannel: 1 | -1}, ${m_GreenChannel: 1 | -1},
//:         ${m_BlueChannel: 1 | -1}, ${m_AlphaChannel: 1 | -1})
