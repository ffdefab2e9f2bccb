// The Artistic nodes for colour: adjustments, masks and filters.

//: ChannelMixer (0 float3 In)
//:     1 float3 Out = mul(float3x3(${m_ChannelMixer.outRed}, ${m_ChannelMixer.outGreen}, ${m_ChannelMixer.outBlue}), In)

// The middle is 0.5 to the power of 2.2.
//: Contrast (0 float3 In; 1 float Contrast = 1.0) 2 float3 Out = lerp(0.21763764, In, Contrast)

//: Saturation (0 float3 In; 1 float Saturation = 1.0)
//:     2 float3 Out = lerp(dot(In, float3(0.2126729, 0.7151522, 0.072175)), In, Saturation)

//: InvertColors (0 floatN In)
//:     1 floatN Out = abs((floatN)float4(${m_RedChannel}, ${m_GreenChannel}, ${m_BlueChannel}, ${m_AlphaChannel}) - In)

//: ReplaceColor (0 float3 In; 1 float3 From; 2 float3 To; 3 float Range; 5 float Fuzziness)
//:     4 float3 Out = lerp(In, To, Node_ColorMask(In, From, Range, Fuzziness))
//: ColorMask (0 float3 In; 1 float3 MaskColor; 2 float Range; 4 float Fuzziness)
//:     3 float Out = Node_ColorMask(In, MaskColor, Range, Fuzziness)

float Node_ColorMask(float3 color, float3 wanted, float range, float fuzziness)
{
    return saturate(1.0 + (range - distance(color, wanted)) / max(fuzziness, 0.00001));
}

//: ChannelMask (0 floatN In) 1 floatN Out = Node_ChannelMask(In, (int)${m_ChannelMask=-1})

// A mask that names a component which the input lacks lets everything through.
floatN Node_ChannelMask(floatN value, int mask)
{
    if (mask >= exp2(${width})) return value;
    return (floatN)(mask & int4(1, 2, 4, 8)) != 0.0 ? value : 0.0;
}

//: Hue (0 float3 In; 1 float Offset)
//:     2 float3 Out = Node_FromHsv(Node_ToHsv(In) + float3(${m_HueMode: Offset / 360.0 | Offset}, 0.0, 0.0))

//: ColorspaceConversion (0 float3 In)
//:     1 float3 Out = ${m_Conversion.from: ${m_Conversion.to: In | Node_ToLinear(In) | Node_ToHsv(In)}
//:         | ${m_Conversion.to: Node_FromLinear(In) | In | Node_ToHsv(Node_FromLinear(In))}
//:         | ${m_Conversion.to: Node_FromHsv(In) | Node_ToLinear(Node_FromHsv(In)) | In}}

float3 Node_ToLinear(float3 c) { return c > 0.04045 ? pow(abs(c + 0.055) / 1.055, 2.4) : c / 12.92; }

float3 Node_FromLinear(float3 c) { return c > 0.0031308 ? 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055 : 12.92 * c; }

float3 Node_ToHsv(float3 c)
{
    float most = Max3(c.r, c.g, c.b), spread = most - Min3(c.r, c.g, c.b);
    float3 turns = (c.gbr - c.brg) / (6.0 * spread + 1e-10) + float3(c.g < c.b ? 1.0 : 0.0, 1.0 / 3.0, 2.0 / 3.0);
    return float3(most == c.r ? turns.x : most == c.g ? turns.y : turns.z, spread / (most + 1e-10), most);
}

float3 Node_FromHsv(float3 hsv)
{
    float3 pure = saturate(abs(6.0 * frac(hsv.x + float3(1.0, 2.0 / 3.0, 1.0 / 3.0)) - 3.0) - 1.0);
    return hsv.z * lerp(1.0, pure, hsv.y);
}

//: WhiteBalance (0 float3 In; 1 float Temperature; 2 float Tint) 3 float3 Out = Node_WhiteBalance(In, Temperature, Tint)

// Scales the eye's three cone responses by those of D65 over those of the chosen white.
float3 Node_WhiteBalance(float3 color, float temperature, float tint)
{
    float x = 0.31271 - temperature / (temperature < 0.0 ? 6.0 : 12.0);
    float y = x * (2.87 - 3.0 * x) - 0.27509507 + tint / 12.0;
    float3 white = mul(float3x3(0.7328, 0.4296, -0.1624, -0.7036, 1.6975, 0.0061, 0.003, 0.0136, 0.9834), float3(x, y, 1.0 - x - y) / y);
    float3 cones = mul(float3x3(0.390405, 0.549941, 0.00892632, 0.0708416, 0.963172, 0.00135775, 0.0231082, 0.128021, 0.936245), color);
    return mul(float3x3(2.85847, -1.62879, -0.024891, -0.210182, 1.1582, 0.000324281, -0.041812, -0.118169, 1.06867),
        cones * float3(0.949237, 1.03542, 1.08728) / white);
}

//: Dither (0 floatN In; 1 float2 ScreenPosition = IN.screenUV)
//:     2 floatN Out = In - Node_Bayer((uint2)(ScreenPosition * _ScreenParams.xy))

// Bayer's matrix of 4 by 4, in seventeenths.
float Node_Bayer(uint2 pixel)
{
    uint2 bits = uint2(pixel.x ^ pixel.y, pixel.x);
    return (1.0 + dot(float2(bits & 1u), float2(8.0, 4.0)) + dot(float2(bits & 2u), float2(1.0, 0.5))) / 17.0;
}

//: FadeTransition (1 float Noise = 0.5; 2 float Fade = 0.5; 3 float Contrast = 1.0)
//:     0 float Out = saturate(Fade + (Fade + Noise - 1.0) * Contrast)
