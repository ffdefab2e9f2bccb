// The shadow and depth pass of a graph for the Built-in pipeline.

#include "litlab/graph/Stages.cginc"

Varyings vert(Attributes mesh)
{
    Varyings pixel = litlab_GraphVertex(mesh);
    pixel.positionCS = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(float4(mesh.positionOS, 1), mesh.normalOS));
    return pixel;
}

half4 frag(Varyings pixel) : SV_Target
{
    half alpha;
    litlab_GraphPixel(pixel, alpha);
    return 0;
}
