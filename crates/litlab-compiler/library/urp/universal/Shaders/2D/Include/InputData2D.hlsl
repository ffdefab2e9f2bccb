// What the 2D renderer's lighting needs to know of a sprite's pixel.
#ifndef INPUT_DATA_2D_INCLUDED
#define INPUT_DATA_2D_INCLUDED

// A sprite's pixel, apart from its material.
struct InputData2D
{
    float2 uv;
    // The place on the screen, where the 2D lights' textures are sampled.
    half2 lightingUV;
#ifdef DEBUG_DISPLAY
    float3 positionWS;
    float4 positionCS, texelSize, mipInfo, streamInfo;
    uint mipCount;
#endif
};

// Fills an InputData2D for an unlit sprite.
void InitializeInputData(float2 uv, out InputData2D pixel)
{
    pixel = (InputData2D)0;
    pixel.uv = uv;
}

// Fills an InputData2D for a lit sprite.
void InitializeInputData(float2 uv, half2 lightingUV, out InputData2D pixel)
{
    InitializeInputData(uv, pixel);
    pixel.lightingUV = lightingUV;
}

#endif
