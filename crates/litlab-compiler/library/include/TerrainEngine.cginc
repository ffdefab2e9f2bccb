// Wind and billboards for grass and trees. A terrain sets these uniforms; in a scene file they are globals. Include UnityCG.cginc first.
#ifndef TERRAIN_ENGINE_INCLUDED
#define TERRAIN_ENGINE_INCLUDED

// The wind's direction and strength (xyz), and its turbulence (w).
float4 _Wind;

// A smooth step from 0 to 1, without clamping.
float4 SmoothCurve(float4 ramp) { return (3 - 2 * ramp) * ramp * ramp; }

// A zigzag with period 1: 0 at whole numbers, 1 halfway between.
float4 TriangleWave(float4 phase) { return abs(2 * frac(phase + 0.5) - 1); }

// TriangleWave with rounded peaks.
float4 SmoothTriangleWave(float4 phase) { return SmoothCurve(TriangleWave(phase)); }

// A rough sine and cosine of about one turn, from -π as `turn` goes from 0 to 1.
void FastSinCos(float4 turn, out float4 sine, out float4 cosine)
{
    float4 angle = 6.408849 * turn - 3.1415927, squared = angle * angle;
    sine = angle * (1 + squared * (-0.16161616 + squared * (0.0083333 - 0.00019841 * squared)));
    cosine = 1 + squared * (-0.5 + squared * (0.041666666 - 0.0013640873 * squared));
}

// ---- Grass

// The colour that a gust gives the grass.
fixed4 _WavingTint;
// (time, size of the waves, strength of the wind, squared distance at which grass ends).
float4 _WaveAndDistance;
// The camera's position in the terrain; w is one over the squared distance at which grass ends.
float4 _CameraPosition;
// The axes that grass billboards are laid out along.
float3 _CameraRight, _CameraUp;

// How far within the drawing distance a blade is, in squared units.
float litlab_GrassMargin(float3 position)
{
    float3 away = position - _CameraPosition.xyz;
    return _WaveAndDistance.w - dot(away, away);
}

// Bends a grass vertex in four travelling waves. Returns its colour, with the distance fade in alpha.
fixed4 TerrainWaveGrass(inout float4 vertex, float amount, fixed4 color)
{
    float4 along = vertex.x * float4(0.012, 0.02, 0.06, 0.024) + vertex.z * float4(0.006, 0.02, 0.02, 0.05);
    float4 gusts, unused;
    FastSinCos(frac(along * _WaveAndDistance.y + float4(1.2, 2, 1.6, 4.8) * _WaveAndDistance.x), gusts, unused);
    gusts = (gusts * gusts) * (gusts * gusts);

    float2 lean = float2(dot(gusts, float4(0.024, 0.04, -0.12, 0.096)), dot(gusts, float4(0.006, 0.02, -0.02, 0.1)));
    vertex.xz -= lean * amount * _WaveAndDistance.z;
    fixed3 tint = lerp(1, 2 * _WavingTint.rgb, 0.7 * dot(gusts, normalize(float4(1, 1, 0.4, 0.2))));
    return fixed4(color.rgb * tint, saturate(2 * _CameraPosition.w * litlab_GrassMargin(vertex.xyz)));
}

// Moves a grass vertex from its root to a corner of a quad that faces the camera.
void TerrainBillboardGrass(inout float4 vertex, float2 corner)
{
    if (litlab_GrassMargin(vertex.xyz) >= 0) vertex.xyz += _CameraRight * corner.x + _CameraUp * corner.y;
}

// A surface shader's vertex function for grass meshes. Vertex alpha says how much a vertex waves.
void WavingGrassVert(inout appdata_full v) { v.color = TerrainWaveGrass(v.vertex, v.color.a * _WaveAndDistance.z, v.color); }

// A surface shader's vertex function for grass billboards. The tangent holds the corner.
void WavingGrassBillboardVert(inout appdata_full v)
{
    TerrainBillboardGrass(v.vertex, v.tangent.xy);
    v.color = TerrainWaveGrass(v.vertex, v.tangent.y, v.color);
}

// ---- Trees

// This tree's tint.
fixed4 _TreeInstanceColor;
// This tree's scale.
float4 _TreeInstanceScale;
// The rotation by which the wind bends this tree.
float4x4 _TerrainEngineBendTree;
// The plane onto which a tree is flattened as it turns into a billboard.
float4 _SquashPlaneNormal;
// 0 for a flat tree, 1 for its full shape.
float _SquashAmount;
// The horizontal axis of tree billboards.
float3 _TreeBillboardCameraRight;
// The vertical axis of tree billboards; w is how far they move forward.
float4 _TreeBillboardCameraUp;
// The way that the camera looks.
float4 _TreeBillboardCameraFront;
// The camera's position; w is how steeply it looks down.
float4 _TreeBillboardCameraPos;
// x is the squared distance at which billboards end.
float4 _TreeBillboardDistances;

// A vertex of a tree.
struct appdata_tree
{
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    fixed4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// A vertex of a tree's billboard.
struct appdata_tree_billboard
{
    float4 vertex : POSITION;
    fixed4 color : COLOR;
    float4 texcoord : TEXCOORD0;
    float2 texcoord1 : TEXCOORD1;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Flattens a position towards the billboard's plane.
float4 Squash(float4 vertex)
{
    float height = dot(_SquashPlaneNormal, float4(vertex.xyz, 1));
    return float4(vertex.xyz - _SquashPlaneNormal.xyz * height * (1 - _SquashAmount), 1);
}

// Scales, bends and flattens a tree's vertex.
void TerrainAnimateTree(inout float4 vertex, float bend)
{
    float3 upright = vertex.xyz * _TreeInstanceScale.xyz;
    vertex = Squash(float4(lerp(upright, mul((float3x3)_TerrainEngineBendTree, upright), bend), 1));
}

// Moves a vertex from a tree's foot to a corner of its billboard. `topDownY` replaces corner.y when seen from above.
void TerrainBillboardTree(inout float4 vertex, float2 corner, float topDownY)
{
    float3 away = vertex.xyz - _TreeBillboardCameraPos.xyz;
    if (dot(away, away) <= _TreeBillboardDistances.x)
    {
        vertex.xyz += _TreeBillboardCameraRight * corner.x
            + _TreeBillboardCameraUp.xyz * lerp(corner.y, topDownY, _TreeBillboardCameraPos.w)
            + _TreeBillboardCameraFront.xyz * abs(corner.x) * _TreeBillboardCameraUp.w;
    }
}

// Turns a leaf card towards the camera. Cards have tangent.w = 0, and their corner in normal.xy.
void ExpandBillboard(float4x4 view, inout float4 vertex, inout float3 normal, inout float4 tangent)
{
    float isCard = 1 - abs(tangent.w);
    vertex += isCard * (normal.x * view[0] + normal.y * view[1]);
    normal = lerp(normal, normalize(mul(float4(normal, 0), view)).xyz, isCard);
    tangent = lerp(tangent, float4(normalize(mul(float4(tangent.xyz, 0), view)).xyz, -1), isCard);
}

// Sways a tree's vertex in the wind. `weights` is (branch phase, edge flutter, trunk bend, branch bend).
float4 AnimateVertex(float4 vertex, float3 normal, float4 weights)
{
    float branchPhase = weights.x + dot(unity_ObjectToWorld._m03_m13_m23, 1);
    float leafPhase = dot(vertex.xyz, branchPhase + weights.y);
    float4 phases = (_Time.y + float4(leafPhase, leafPhase, branchPhase, branchPhase)) * float4(1.975, 0.793, 0.375, 0.193);
    float4 waves = SmoothTriangleWave(2 * frac(phases) - 1);
    float flutter = 0.1 * weights.y * (waves.x + waves.y), sway = weights.w * (waves.z + waves.w);
    float3 turbulence = float3(normal.x * flutter, 0.3 * sway, normal.z * flutter) + _Wind.xyz * sway;
    return vertex + float4(_Wind.xyz * weights.z + turbulence * _Wind.w, 0);
}

#endif
