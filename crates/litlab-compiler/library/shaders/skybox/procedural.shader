// The default sky: sunlight scattered once in a thin atmosphere, after Sean O'Neil (GPU Gems 2, chapter 16).
// The planet has radius 1. All the work is per pixel, so any mesh around the camera will do.
Shader "Skybox/Procedural"
{
    Properties
    {
        [KeywordEnum(None, Simple, High Quality)] _SunDisk ("Sun", Int) = 2
        _SunSize ("Sun size", Range(0, 1)) = 0.04
        _SunSizeConvergence ("Sun tightness", Range(1, 10)) = 5
        _AtmosphereThickness ("Atmosphere thickness", Range(0, 5)) = 1
        _SkyTint ("Sky tint", Color) = (0.5, 0.5, 0.5, 1)
        _GroundColor ("Ground", Color) = (0.369, 0.349, 0.341, 1)
        _Exposure ("Exposure", Range(0, 8)) = 1.3
    }
    SubShader
    {
        Tags { "Queue" = "Background" "RenderType" = "Background" "PreviewType" = "Skybox" }
        Cull Off
        ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_local _SUNDISK_NONE _SUNDISK_SIMPLE _SUNDISK_HIGH_QUALITY
            #include "UnityCG.cginc"
            #include "UnityLightingCommon.cginc"

            float _SunSize, _SunSizeConvergence, _AtmosphereThickness, _Exposure;
            float3 _SkyTint, _GroundColor;

            static const float AIR_HEIGHT = 0.025;
            static const float EYE_HEIGHT = 0.0001;
            static const float3 EYE = float3(0, 1 + EYE_HEIGHT, 0);
            // The air has its average density a quarter of the way up.
            static const float SCALE_HEIGHT = 0.25;
            static const float SUNLIGHT = 20;
            // Scattering by haze, which is the same for all colours.
            static const float MIE = 0.001;
            // Below the horizon, in the ray's y: the glow around the sun ends first, then the sky gives way to the ground.
            // The second figure is measured from a probe that Unity baked, where it comes from the spacing of the sky's mesh.
            static const float GLOW_BAND = 0.02;
            static const float HORIZON_BAND = 0.05;

            // Scattering by air, which goes with 1/wavelength⁴. The tint shifts the three wavelengths.
            float3 Rayleigh()
            {
                float3 tint = IsGammaSpace() ? _SkyTint : pow(_SkyTint, 1 / 2.2);
                float3 wavelengths = float3(0.65, 0.57, 0.475) + 0.3 * (0.5 - tint);
                return 0.0025 * pow(_AtmosphereThickness, 2.5) / pow(wavelengths, 4);
            }

            float Density(float height) { return exp(-height / (AIR_HEIGHT * SCALE_HEIGHT)); }

            // The air between the ground and space, along a ray with this cosine to the vertical.
            float AirMass(float cosine)
            {
                float tilt = 1 - cosine;
                return SCALE_HEIGHT * exp((((5.25 * tilt - 6.8) * tilt + 3.83) * tilt + 0.459) * tilt - 0.00287);
            }

            float3 Transmittance(float air) { return exp(-clamp(air, 0, 50) * UNITY_FOUR_PI * (Rayleigh() + MIE)); }

            // Sunlight that reaches a point on the ray and then the eye, weighted by the density there.
            float3 LitAir(float3 ray, float along, float airToSpace)
            {
                float3 position = EYE + ray * along;
                float radius = length(position);
                float3 up = position / radius;
                float density = Density(radius - 1);
                return density * Transmittance(airToSpace + density * (AirMass(dot(_WorldSpaceLightPos0.xyz, up)) - AirMass(dot(ray, up))));
            }

            // That light summed from the eye to the top of the air, in two steps.
            float3 LitColumn(float3 ray)
            {
                float stride = (sqrt(AIR_HEIGHT * (2 + AIR_HEIGHT) + ray.y * ray.y) - ray.y) / 2;
                float airToSpace = Density(EYE_HEIGHT) * AirMass(ray.y);
                return (LitAir(ray, 0.5 * stride, airToSpace) + LitAir(ray, 1.5 * stride, airToSpace)) * (stride / AIR_HEIGHT);
            }

            // The sunlit ground, seen through a little haze.
            float3 Ground(float3 ray)
            {
                float reach = EYE_HEIGHT / -ray.y;
                float3 hit = EYE + ray * reach;
                float density = Density(length(EYE + ray * (reach / 4)) - 1);
                float towardsEye = AirMass(dot(-ray, hit));
                float towardsSun = AirMass(dot(_WorldSpaceLightPos0.xyz, hit));
                float3 passed = Transmittance(density * (towardsSun + towardsEye) - exp(-EYE_HEIGHT / SCALE_HEIGHT) * towardsEye);
                float3 haze = (Rayleigh() + MIE) * SUNLIGHT * density * reach / (2 * AIR_HEIGHT);
                return passed * (haze + (IsGammaSpace() ? _GroundColor * _GroundColor : _GroundColor));
            }

            // The sun's disc. Its brightness hardly follows the light's, so that a dim light still shows a sun.
            float3 Sun(float3 ray, float3 column)
            {
                float3 hue = _LightColor0.rgb / clamp(length(_LightColor0.rgb), 0.25, 1);
                float3 scattered = column * MIE * SUNLIGHT;
                #if defined(_SUNDISK_NONE)
                    return 0;
                #elif defined(_SUNDISK_SIMPLE)
                    float disc = 1 - smoothstep(0, _SunSize, distance(ray, _WorldSpaceLightPos0.xyz));
                    return 27 * hue * saturate(scattered * 400 * SUNLIGHT) * disc * disc;
                #else
                    // The Cornette-Shanks phase function, with its exponent set by the sun's size.
                    const float g = 0.99;
                    float cosine = pow(saturate(dot(ray, _WorldSpaceLightPos0.xyz)), _SunSizeConvergence);
                    float spread = max(pow(1 + g * g - 2 * g * cosine, 10 * pow(_SunSize, 0.65)), 1e-4);
                    return 15 * hue * saturate(scattered) * (1.5 * (1 - g * g) / (2 + g * g) * (1 + cosine * cosine) / spread);
                #endif
            }

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 ray : TEXCOORD0;
            };

            Varyings vert(float4 vertex : POSITION)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(vertex);
                o.ray = mul((float3x3)unity_ObjectToWorld, vertex.xyz);
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float3 ray = normalize(i.ray);
                float groundShare = saturate(-ray.y / HORIZON_BAND);
                float3 color = 0;
                if (groundShare < 1)
                {
                    float3 column = LitColumn(float3(ray.x, max(ray.y, 0), ray.z));
                    float toSun = dot(ray, _WorldSpaceLightPos0.xyz);
                    float phase = lerp(0.75 * (1 + toSun * toSun), 1, saturate(-ray.y / GLOW_BAND));
                    color = column * Rayleigh() * (SUNLIGHT * _Exposure * phase * (1 - groundShare));
                    if (ray.y > 0) color += Sun(ray, column);
                }
                if (groundShare > 0) color += Ground(float3(ray.x, min(ray.y, -HORIZON_BAND), ray.z)) * (_Exposure * groundShare);
                return float4(IsGammaSpace() ? sqrt(color) : color, 1);
            }
            ENDCG
        }
    }
}
