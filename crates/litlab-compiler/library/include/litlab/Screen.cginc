// Part of UnityCG.cginc: screen positions, depth and image effects.

// Turns a depth-texture value into a fraction of the far plane's distance: 0 at the eye, 1 at far.
float Linear01Depth(float stored) { return 1 / (stored * _ZBufferParams.x + _ZBufferParams.y); }

// Turns a depth-texture value into distance along the view axis, in world units.
float LinearEyeDepth(float stored) { return 1 / (stored * _ZBufferParams.z + _ZBufferParams.w); }

// Older name of LinearEyeDepth.
#define DECODE_EYEDEPTH(stored) LinearEyeDepth(stored)
// Stores the distance of `v.vertex` along the view axis in `target`.
#define COMPUTE_EYEDEPTH(target) target = -UnityObjectToViewPos(v.vertex).z
// The depth of `v.vertex` as a fraction of the far plane's distance.
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
// `v.normal` in view space, normalised.
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
// Obsolete: the depth buffer is written without help.
#define UNITY_TRANSFER_DEPTH(target)
// Obsolete: returns 0 from the fragment program.
#define UNITY_OUTPUT_DEPTH(source) return 0

// Applies a texture's scale (xy) and offset (zw) to a screen UV.
float2 UnityStereoScreenSpaceUVAdjustInternal(float2 uv, float4 st) { return uv * st.xy + st.zw; }

// Applies a texture's scale (xy) and offset (zw) to two screen UVs.
float4 UnityStereoScreenSpaceUVAdjustInternal(float4 uvs, float4 st) { return uvs * st.xyxy + st.zwzw; }

// Applies a screen texture's `_ST`, which in stereo picks the eye's half.
#define UnityStereoScreenSpaceUVAdjust(uv, st) UnityStereoScreenSpaceUVAdjustInternal(uv, st)

#ifdef UNITY_SINGLE_PASS_STEREO
    // Moves a screen coordinate, not yet divided by `w`, into the current eye's half.
    float2 TransformStereoScreenSpaceTex(float2 uv, float w)
    {
        return UnityStereoScreenSpaceUVAdjustInternal(uv, unity_StereoScaleOffset[unity_StereoEyeIndex] * float4(1, 1, w, w));
    }

    // Moves a screen UV into the current eye's half.
    float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return TransformStereoScreenSpaceTex(saturate(uv), 1); }

    // Moves two screen UVs into the current eye's half.
    float4 UnityStereoTransformScreenSpaceTex(float4 uvs)
    {
        return UnityStereoScreenSpaceUVAdjustInternal(saturate(uvs), unity_StereoScaleOffset[unity_StereoEyeIndex]);
    }

    // Keeps a screen UV inside one eye's half.
    float2 UnityStereoClamp(float2 uv, float4 st) { return float2(clamp(uv.x, st.z, st.z + st.x), uv.y); }
#else
    // Moves a screen coordinate into the current eye's half; unchanged without stereo.
    #define TransformStereoScreenSpaceTex(uv, w) uv
    // Moves a screen UV into the current eye's half; unchanged without stereo.
    #define UnityStereoTransformScreenSpaceTex(uv) uv
    // Keeps a screen UV inside one eye's half; unchanged without stereo.
    #define UnityStereoClamp(uv, st) uv
#endif

// The type that ComputeScreenPos returns.
#define V2F_SCREEN_TYPE float4

// Maps x and y from -w..w to 0..w. The division by w must wait until after interpolation.
float4 litlab_ClipToScreen(float4 clipPos, float flipY)
{
    return float4(0.5 * (float2(clipPos.x, clipPos.y * flipY) + clipPos.w), clipPos.zw);
}

// ComputeScreenPos, without picking an eye's half in stereo.
float4 ComputeNonStereoScreenPos(float4 clipPos) { return litlab_ClipToScreen(clipPos, _ProjectionParams.x); }

// A screen coordinate from a clip-space position. In the fragment program, xy / w runs from 0 to 1.
float4 ComputeScreenPos(float4 clipPos)
{
    float4 screen = ComputeNonStereoScreenPos(clipPos);
    return float4(TransformStereoScreenSpaceTex(screen.xy, screen.w), screen.zw);
}

// The coordinate at which tex2Dproj finds this position in a GrabPass texture.
float4 ComputeGrabScreenPos(float4 clipPos)
{
    float4 screen = litlab_ClipToScreen(clipPos, -1);
    return float4(TransformStereoScreenSpaceTex(screen.xy, screen.w), screen.zw);
}

// Moves a clip-space position to the nearest pixel corner.
float4 UnityPixelSnap(float4 clipPos)
{
    float2 halfSize = _ScreenParams.xy / 2;
    float2 pixel = round(clipPos.xy / clipPos.w * halfSize);
    return float4(pixel / halfSize * clipPos.w, clipPos.zw);
}

// The input of vert_img.
struct appdata_img
{
    float4 vertex : POSITION;
    half2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// The output of vert_img.
struct v2f_img
{
    float4 pos : SV_POSITION;
    half2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

// A ready-made vertex program that passes on position and UV, as image effects need.
v2f_img vert_img(appdata_img corner)
{
    UNITY_SETUP_INSTANCE_ID(corner);
    v2f_img result = (v2f_img)0;
    result.pos = UnityObjectToClipPos(corner.vertex);
    result.uv = corner.texcoord;
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(result);
    return result;
}

#ifdef LOD_FADE_CROSSFADE
    // A 4x4 pattern of thresholds, in alpha.
    sampler2D unity_DitherMask;

    // Discards a share of the pixels, so that two levels of detail fade into each other.
    void UnityApplyDitherCrossFade(float2 pixel)
    {
        float threshold = tex2D(unity_DitherMask, pixel / 4).a;
        clip(unity_LODFade.x + (unity_LODFade.x > 0 ? -threshold : threshold));
    }

    // Fades between levels of detail, given the pixel's position.
    #define UNITY_APPLY_DITHER_CROSSFADE(pixel) UnityApplyDitherCrossFade(pixel)
#else
    // Fades between levels of detail, in LOD_FADE_CROSSFADE variants.
    #define UNITY_APPLY_DITHER_CROSSFADE(pixel)
#endif
// Obsolete and empty.
#define UNITY_DITHER_CROSSFADE_COORDS
// Obsolete and empty.
#define UNITY_DITHER_CROSSFADE_COORDS_IDX(n)
// Obsolete and empty.
#define UNITY_TRANSFER_DITHER_CROSSFADE(target, vertex)
// Obsolete and empty.
#define UNITY_TRANSFER_DITHER_CROSSFADE_HPOS(target, clipPos)
