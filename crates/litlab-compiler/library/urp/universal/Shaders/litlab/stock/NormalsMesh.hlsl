// The mesh as most normals passes read it.
#include "Common.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normal : NORMAL;
    float4 tangentOS : TANGENT;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};
