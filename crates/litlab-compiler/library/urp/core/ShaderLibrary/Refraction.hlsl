// Where light leaves a transparent object of a simple shape. V points to the camera.
#ifndef UNITY_REFRACTION_INCLUDED
#define UNITY_REFRACTION_INCLUDED

// The view ray after it has crossed the object.
struct RefractionModelResult
{
    float dist; // How far it went inside.
    float3 positionWS; // Where it comes out.
    float3 rayWS; // Its direction from there.
};

// Through a ball whose diameter is `thickness`.
RefractionModelResult RefractionModelSphere(float3 V, float3 at, float3 N, float ior, float thickness)
{
    float3 inside = refract(-V, N, rcp(ior));
    float chord = thickness * -dot(inside, N);
    float3 inwards = SafeNormalize(-0.5 * thickness * N - chord * inside);
    RefractionModelResult ray = { chord, at + chord * inside, refract(inside, inwards, ior) };
    return ray;
}
// Through a slab with parallel sides.
RefractionModelResult RefractionModelBox(float3 V, float3 at, float3 N, float ior, float thickness)
{
    float3 inside = refract(-V, N, rcp(ior));
    float chord = thickness / max(-dot(inside, N), 1e-5);
    RefractionModelResult ray = { chord, at + chord * inside, -V };
    return ray;
}

#endif
