// The magenta shader, under the name that Shader Graph's own text falls back on.
Shader "Hidden/Shader Graph/FallbackError"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        UsePass "Hidden/Universal Render Pipeline/FallbackError/Error"
    }
}
