// What the Rendering Debugger needs of a material to show mipmap streaming.
#ifndef UNITY_DEBUG_MIPMAP_STREAMING_MACROS_INCLUDED
#define UNITY_DEBUG_MIPMAP_STREAMING_MACROS_INCLUDED

// In UnityPerMaterial: the streaming state of one texture.
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS_FOR_TEX(name) float4 name##_MipInfo, name##_StreamInfo;
// In UnityPerMaterial: the uniforms of the texture that the debugger shows.
#define UNITY_TEXTURE_STREAMING_DEBUG_VARS \
    float4 unity_MipmapStreaming_DebugTex_ST, unity_MipmapStreaming_DebugTex_TexelSize; \
    UNITY_TEXTURE_STREAMING_DEBUG_VARS_FOR_TEX(unity_MipmapStreaming_DebugTex)

#endif
