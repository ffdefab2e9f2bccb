// The magenta shader, under the name that the `core` package has for it.
Shader "Hidden/Core/FallbackError"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }
        UsePass "Hidden/Universal Render Pipeline/FallbackError/Error"
    }
}
