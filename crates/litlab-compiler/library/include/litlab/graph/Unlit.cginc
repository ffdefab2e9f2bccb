// The pass of an Unlit graph for the Built-in pipeline. As in Unity, it has no fog.

#include "litlab/graph/Stages.cginc"

Varyings vert(Attributes mesh) { return litlab_GraphVertex(mesh); }

half4 frag(Varyings pixel) : SV_Target
{
    half alpha;
    half3 color = litlab_GraphPixel(pixel, alpha).BaseColor;
#ifdef _ALPHAPREMULTIPLY_ON
    color *= alpha;
#endif
    return half4(color, alpha);
}
