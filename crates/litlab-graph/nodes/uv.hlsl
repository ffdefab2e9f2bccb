// The UV nodes.

//: TilingAndOffset (0 float2 UV = IN.uv0.xy; 1 float2 Tiling = 1.0; 2 float2 Offset) 3 float2 Out = UV * Tiling + Offset

//: Rotate (0 float2 UV = IN.uv0.xy; 1 float2 Center = 0.5; 2 float Rotation)
//:     3 float2 Out = Center + Node_Clockwise(UV - Center, ${m_Unit: Rotation | radians(Rotation)})

//: Twirl (0 float2 UV = IN.uv0.xy; 1 float2 Center = 0.5; 2 float Strength = 10.0; 3 float2 Offset)
//:     4 float2 Out = Node_Clockwise(UV - Center, -distance(UV, Center) * Strength) + Center + Offset

float2 Node_Clockwise(float2 v, float angle) { return cos(angle) * v + sin(angle) * float2(v.y, -v.x); }

//: RadialShear (0 float2 UV = IN.uv0.xy; 1 float2 Center = 0.5; 2 float2 Strength = 10.0; 3 float2 Offset)
//:     _ float2 Radial = UV - Center
//:     4 float2 Out = UV + dot(Radial, Radial) * Strength * float2(Radial.y, -Radial.x) + Offset

//: Spherize (0 float2 UV = IN.uv0.xy; 1 float2 Center = 0.5; 2 float2 Strength = 10.0; 3 float2 Offset)
//:     _ float2 Radial = UV - Center
//:     4 float2 Out = UV + dot(Radial, Radial) * dot(Radial, Radial) * Strength * Radial + Offset

// Unity's full turn is 6.28 here.
//: PolarCoordinates (0 float2 UV = IN.uv0.xy; 1 float2 Center = 0.5; 2 float RadialScale = 1.0; 3 float LengthScale = 1.0)
//:     _ float2 Radial = UV - Center
//:     4 float2 Out = float2(2.0 * length(Radial) * RadialScale, atan2(Radial.x, Radial.y) / 6.28 * LengthScale)

//: Flipbook (0 float2 UV = IN.uv0.xy; 1 float Width = 1.0; 2 float Height = 1.0; 3 float Tile)
//:     4 float2 Out = Node_Flipbook(UV, float2(Width, Height), Tile,
//:         bool2(${m_InvertX: false | true}, ${m_InvertY=1: false | true}))

float2 Node_Flipbook(float2 uv, float2 grid, float tile, bool2 countsBack)
{
    float number = floor(fmod(tile + 0.00001, grid.x * grid.y)), row = floor((number + 0.5) / grid.x);
    float2 cell = float2(number - row * grid.x, row);
    return (uv + lerp(cell, grid - 1.0 - cell, (float2)countsBack)) / grid;
}
