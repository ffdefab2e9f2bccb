// What Lit tells the lightmapper.
#ifndef UNIVERSAL_LIT_META_PASS_INCLUDED
#define UNIVERSAL_LIT_META_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaLit(Varyings input) : SV_Target
{
    SurfaceData surface;
    InitializeStandardLitSurfaceData(input.uv, surface);
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    MetaInput baked = (MetaInput)0;
    // A rough metal bounces some light, though it has no diffuse colour.
    baked.Albedo = brdf.diffuse + 0.5 * brdf.roughness * brdf.specular;
    baked.Emission = surface.emission;
    return UniversalFragmentMeta(input, baked);
}

#endif
