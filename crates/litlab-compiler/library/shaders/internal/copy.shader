// Copies a picture over a whole target or viewport, with one triangle that is made of its vertices' numbers.
Shader "Hidden/Internal-Copy" {
    SubShader {
        Cull Off ZTest Always ZWrite Off

        HLSLINCLUDE
        #pragma vertex vert
        #pragma fragment frag

        sampler2D _LitlabSource, _Flat;
        samplerCUBE _Cube;
        float4 _LitlabSource_TexelSize;
        // Where a cookie has its mask: 0 in its colour, 1 in its alpha, 2 in its red.
        float _Format;

        struct Corner {
            float4 position : SV_POSITION;
            float2 uv : TEXCOORD0;
        };

        Corner vert(uint number : SV_VertexID) {
            Corner corner;
            corner.uv = float2(number == 1, number == 2) * 2;
            corner.position = float4(corner.uv.x * 2 - 1, 1 - corner.uv.y * 2, 0.5, 1);
            return corner;
        }

        float4 source(float2 uv) {
            return tex2Dlod(_LitlabSource, float4(uv, 0, 0));
        }

        float4 mask(float4 texel) {
            return _Format == 1 ? texel.aaaa : _Format == 2 ? texel.rrrr : texel;
        }
        ENDHLSL

        Pass {
            Name "Color"
            HLSLPROGRAM
            float4 frag(Corner corner) : SV_Target {
                return source(corner.uv);
            }
            ENDHLSL
        }

        // Four bilinear taps make the mean of sixteen texels.
        Pass {
            Name "Box"
            HLSLPROGRAM
            float4 frag(Corner corner) : SV_Target {
                float2 rising = _LitlabSource_TexelSize.xy, falling = rising * float2(1, -1), uv = corner.uv;
                return (source(uv + rising) + source(uv - rising) + source(uv + falling) + source(uv - falling)) / 4;
            }
            ENDHLSL
        }

        // What R11G11B10 keeps of a colour: no sign, and six, six and five bits after the first, rounded towards zero.
        Pass {
            Name "Packed"
            HLSLPROGRAM
            float4 frag(Corner corner) : SV_Target {
                uint3 dropped = uint3(17, 17, 18);
                return float4(asfloat(asuint(max(source(corner.uv).rgb, 0)) >> dropped << dropped), 1);
            }
            ENDHLSL
        }

        Pass {
            Name "Depth"
            ZWrite On
            HLSLPROGRAM
            float frag(Corner corner) : SV_Depth {
                return source(corner.uv).r;
            }
            ENDHLSL
        }

        Pass {
            Name "Cookie"
            HLSLPROGRAM
            float4 frag(Corner corner) : SV_Target {
                return mask(tex2D(_Flat, corner.uv));
            }
            ENDHLSL
        }

        // An octahedral map: +Z lies in the middle, and -Z in the corners.
        Pass {
            Name "CubeCookie"
            HLSLPROGRAM
            float4 frag(Corner corner) : SV_Target {
                float2 flat = corner.uv * 2 - 1;
                float z = 1 - abs(flat.x) - abs(flat.y);
                return mask(texCUBElod(_Cube, float4(flat + min(z, 0) * (flat < 0 ? -1 : 1), z, 0)));
            }
            ENDHLSL
        }
    }
}
