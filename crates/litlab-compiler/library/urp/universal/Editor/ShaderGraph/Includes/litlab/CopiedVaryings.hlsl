// Statements for a graph's vertex function: what goes from `mesh` to `result` as it is.
#ifdef VARYINGS_NEED_COLOR
    result.color = mesh.color;
#endif
#ifdef VARYINGS_NEED_TEXCOORD0
    result.texCoord0 = mesh.uv0;
#endif
#ifdef VARYINGS_NEED_TEXCOORD1
    result.texCoord1 = mesh.uv1;
#endif
#ifdef VARYINGS_NEED_TEXCOORD2
    result.texCoord2 = mesh.uv2;
#endif
#ifdef VARYINGS_NEED_TEXCOORD3
    result.texCoord3 = mesh.uv3;
#endif
#ifdef VARYINGS_NEED_TEXCOORD4
    result.texCoord4 = mesh.uv4;
#endif
#ifdef VARYINGS_NEED_TEXCOORD5
    result.texCoord5 = mesh.uv5;
#endif
#ifdef VARYINGS_NEED_TEXCOORD6
    result.texCoord6 = mesh.uv6;
#endif
#ifdef VARYINGS_NEED_TEXCOORD7
    result.texCoord7 = mesh.uv7;
#endif
