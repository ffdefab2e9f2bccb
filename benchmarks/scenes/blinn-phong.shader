// Blinn-Phong with a pass for each light. opengl_peer.c has the same formulas in GLSL.
Shader "Benchmarks/Blinn-Phong"
{
    Properties
    {
        _Albedo ("Albedo", Color) = (0.8, 0.5, 0.4, 1)
        _Specular ("Specular", Color) = (0.5, 0.5, 0.5, 1)
        _Gloss ("Gloss", Float) = 48
    }

    CGINCLUDE
    #include "Lighting.cginc"
    #include "AutoLight.cginc"

    fixed4 _Albedo;
    fixed4 _Specular;
    float _Gloss;

    struct Surface
    {
        float4 pos : SV_POSITION;
        float3 worldNormal : TEXCOORD0;
        float3 worldPos : TEXCOORD1;
    };

    Surface Place(float4 position : POSITION, float3 normal : NORMAL)
    {
        Surface surface;
        surface.pos = UnityObjectToClipPos(position);
        surface.worldNormal = UnityObjectToWorldNormal(normal);
        surface.worldPos = mul(unity_ObjectToWorld, position).xyz;
        return surface;
    }

    float3 BlinnPhong(Surface surface, float3 toLight)
    {
        float3 normal = normalize(surface.worldNormal);
        float3 halfway = normalize(toLight + normalize(_WorldSpaceCameraPos - surface.worldPos));
        float diffuse = max(dot(normal, toLight), 0);
        float highlight = pow(max(dot(normal, halfway), 0), _Gloss);
        return _LightColor0.rgb * (_Albedo.rgb * diffuse + _Specular.rgb * highlight);
    }
    ENDCG

    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex Place
            #pragma fragment MainLight

            fixed4 MainLight(Surface surface) : SV_Target
            {
                float3 ambient = UNITY_LIGHTMODEL_AMBIENT.rgb * _Albedo.rgb;
                return fixed4(BlinnPhong(surface, _WorldSpaceLightPos0.xyz) + ambient, 1);
            }
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma vertex Place
            #pragma fragment AddedLight
            #pragma multi_compile_fwdadd

            fixed4 AddedLight(Surface surface) : SV_Target
            {
                UNITY_LIGHT_ATTENUATION(attenuation, surface, surface.worldPos);
                float3 toLight = normalize(UnityWorldSpaceLightDir(surface.worldPos));
                return fixed4(BlinnPhong(surface, toLight) * attenuation, 0);
            }
            ENDCG
        }
    }
}
