// The Procedural nodes: noise and shapes. Version 0 of a noise has only the legacy hash.

//: Noise (0 float2 UV = IN.uv0.xy; 1 float Scale = 500.0)
//:     2 float Out = Node_SimpleNoise(UV, Scale, ${m_SGVersion: true | ${m_HashType: false | true}})

// The deterministic hash. The core package has these hashes too, but not before version 14.
float2 Node_CellHash(float2 cell)
{
    uint2 key = (uint2)(int2)cell ^ uint2(0u, 1103515245u);
    uint mixed = (key.x + key.y) * key.y, first = (mixed ^ mixed >> 5) * 668265261u;
    return (uint2(first, key.y ^ first << 3) >> 8) / 16777215.0;
}

float Node_CellValue(float2 cell, bool isLegacy)
{
    return isLegacy ? Node_SineHash(dot(cell, float2(12.9898, 78.233))) : Node_CellHash(cell).x;
}

float Node_ValueNoise(float2 at, bool isLegacy)
{
    float2 cell = floor(at), share = smoothstep(0.0, 1.0, frac(at));
    float below = lerp(Node_CellValue(cell, isLegacy), Node_CellValue(cell + float2(1.0, 0.0), isLegacy), share.x);
    float above = lerp(Node_CellValue(cell + float2(0.0, 1.0), isLegacy), Node_CellValue(cell + 1.0, isLegacy), share.x);
    return lerp(below, above, share.y);
}

float Node_SimpleNoise(float2 uv, float scale, bool isLegacy)
{
    float2 at = uv * scale;
    return Node_ValueNoise(at, isLegacy) / 8.0 + Node_ValueNoise(at / 2.0, isLegacy) / 4.0 + Node_ValueNoise(at / 4.0, isLegacy) / 2.0;
}

//: GradientNoise (0 float2 UV = IN.uv0.xy; 1 float Scale = 10.0)
//:     2 float Out = Node_GradientNoise(UV * Scale, ${m_SGVersion: true | ${m_HashType: false | true}})

float Node_Permuted(float n) { return fmod((34.0 * n + 1.0) * n, 289.0); }

// The height at a point of the slope that one corner of its cell has.
float Node_CornerSlope(float2 at, float2 corner, bool isLegacy)
{
    float2 cell = floor(at) + corner, wrapped = fmod(cell, 289.0);
    float hash = isLegacy ? 2.0 * frac(Node_Permuted(Node_Permuted(wrapped.x) + wrapped.y) / 41.0) - 1.0 : Node_CellHash(cell).x;
    return dot(frac(at) - corner, normalize(float2(hash - floor(hash + 0.5), abs(hash) - 0.5)));
}

float Node_GradientNoise(float2 at, bool isLegacy)
{
    float2 t = frac(at), share = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    float left = lerp(Node_CornerSlope(at, 0.0, isLegacy), Node_CornerSlope(at, float2(0.0, 1.0), isLegacy), share.y);
    float right = lerp(Node_CornerSlope(at, float2(1.0, 0.0), isLegacy), Node_CornerSlope(at, 1.0, isLegacy), share.y);
    return 0.5 + lerp(left, right, share.x);
}

//: Voronoi, VoronoAbstractMaterial (0 float2 UV = IN.uv0.xy; 1 float AngleOffset = 2.0; 2 float CellDensity = 5.0)
//:     _ float2 Nearest = Node_Voronoi(UV * CellDensity, AngleOffset, ${m_SGVersion: true | ${m_HashType: false | true}})
//:     3 float Out = Nearest.x
//:     4 float Cells = Nearest.y

// The distance to the nearest site, and how far along x that lies in its cell.
float2 Node_Voronoi(float2 at, float angle, bool isLegacy)
{
    float2 nearest = float2(8.0, 0.0);
    [unroll] for (int neighbour = 0; neighbour < 9; neighbour++)
    {
        float2 shift = float2(neighbour % 3, neighbour / 3) - 1.0, cell = floor(at) + shift;
        float2 hash = isLegacy ? frac(sin(mul(cell, float2x2(15.27, 47.63, 99.41, 89.98)))) : Node_CellHash(cell);
        float2 site = 0.5 + 0.5 * float2(sin(angle * hash.y), cos(angle * hash.x));
        float2 candidate = float2(distance(shift + site, frac(at)), site.x);
        if (candidate.x < nearest.x) nearest = candidate;
    }
    return nearest;
}

//: Checkerboard (0 float2 UV = IN.uv0.xy; 1 float3 ColorA = 0.2; 2 float3 ColorB = 0.7; 3 float2 Frequency = 1.0)
//:     4 float3 Out = lerp(ColorA, ColorB, Node_Checkerboard((UV + 0.5) * Frequency))

// It blurs the edges, and fades to a half where the squares are smaller than pixels.
float Node_Checkerboard(float2 at)
{
    float2 perPixel = sqrt(ddx(at) * ddx(at) + ddy(at) * ddy(at));
    float2 stripes = clamp((4.0 * abs(frac(at + 0.25) - 0.5) - 1.0) * (0.35 / perPixel), -1.0, 1.0);
    return saturate(0.5 + 0.5 * stripes.x * stripes.y * sqrt(saturate(1.1 - max(perPixel.x, perPixel.y))));
}

//: Ellipse (0 float2 UV = IN.uv0.xy; 2 float Width = 0.5; 3 float Height = 0.5)
//:     4 float Out = Node_Inside(length((2.0 * UV - 1.0) / float2(Width, Height)))

// Of a shape whose edge is where `reach` is 1, with one pixel of blur.
float Node_Inside(float reach) { return saturate((1.0 - reach) / fwidth(reach)); }

//: Rectangle (0 float2 UV = IN.uv0.xy; 1 float Width = 0.5; 2 float Height = 0.5)
//:     3 float Out = ${m_ClampType: Node_Rectangle | Node_NicestRectangle}(2.0 * UV - 1.0, float2(Width, Height))

float Node_Rectangle(float2 at, float2 size)
{
    float2 outside = abs(at) - size, covered = saturate(1.0 - outside / fwidth(outside));
    return min(covered.x, covered.y);
}

float Node_NicestRectangle(float2 at, float2 size)
{
    float2 pixel = min(fwidth(at), 0.5), covered = min(saturate(0.5 + (size - abs(at)) / pixel), 2.0 * size / pixel);
    return covered.x * covered.y;
}

//: RoundedRectangle (0 float2 UV = IN.uv0.xy; 1 float Width = 0.5; 2 float Height = 0.5; 3 float Radius = 0.1)
//:     4 float Out = Node_RoundedRectangle(2.0 * UV - 1.0, float2(Width, Height), Radius)

float Node_RoundedRectangle(float2 at, float2 size, float radius)
{
    float corner = max(Min3(2.0 * abs(radius), abs(size.x), abs(size.y)), 0.00001);
    float reach = length(max(abs(at) - size + corner, 0.0)) / corner;
    return saturate((1.0 - reach) / max(fwidth(reach), 0.00001));
}

//: Polygon (0 float2 UV = IN.uv0.xy; 1 float Sides = 6.0; 2 float Width = 0.5; 3 float Height = 0.5)
//:     4 float Out = Node_Polygon((2.0 * UV - 1.0) / float2(Width, Height), Sides)

float Node_Polygon(float2 at, float sides)
{
    float sector = TWO_PI / sides;
    at /= cos(0.5 * sector);
    float angle = atan2(at.x, -at.y);
    return Node_Inside(length(at) * cos(angle - sector * floor(angle / sector + 0.5)));
}

//: RoundedPolygon (0 float2 UV = IN.uv0.xy; 1 float Width = 0.5; 2 float Height = 0.5; 3 float Sides = 5.0;
//:         4 float Roundness = 0.3)
//:     5 float Out = Node_RoundedPolygon(2.0 * UV - 1.0, float2(Width, Height), floor(abs(Sides)), Roundness)

float Node_RoundedPolygon(float2 at, float2 size, float sides, float roundness)
{
    // From the middle of a side to a corner, and the part of that angle over which the side is straight.
    float toCorner = PI / sides, straight = toCorner * (1.0 - clamp(roundness, 0.000001, 1.0));
    at /= (size + 0.000001 * (size == 0.0)) * cos(toCorner);
    float angle = abs(fmod(atan2(at.y, at.x) + 2.5 * PI + toCorner, 2.0 * toCorner) - toCorner);
    float centre = tan(straight) / sin(toCorner), radius = 1.0 - centre * cos(toCorner);
    float turn = toCorner * (toCorner - angle) / (toCorner - straight);
    float toArc = length(float2(centre + radius * cos(turn), radius * sin(turn)));
    return Node_Inside(length(at) * (angle > straight ? 1.0 / toArc : cos(angle)));
}
