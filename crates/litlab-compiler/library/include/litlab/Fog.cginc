// Part of UnityCG.cginc: fog. It needs `#pragma multi_compile_fog`; without a fog keyword the macros are empty.

#if defined(UNITY_PASS_SHADOWCASTER) || defined(UNITY_PASS_DEFERRED) || defined(UNITY_PASS_PREPASSBASE)
    #undef FOG_LINEAR
    #undef FOG_EXP
    #undef FOG_EXP2
#endif

#if defined(FOG_LINEAR)
    #define LITLAB_FOG_VISIBILITY(depth) ((depth) * unity_FogParams.z + unity_FogParams.w)
#elif defined(FOG_EXP)
    #define LITLAB_FOG_VISIBILITY(depth) exp2(-unity_FogParams.y * (depth))
#elif defined(FOG_EXP2)
    #define LITLAB_FOG_VISIBILITY(depth) exp2(-(unity_FogParams.x * (depth)) * (unity_FogParams.x * (depth)))
#else
    #define LITLAB_FOG_VISIBILITY(depth) 0.0
#endif

// Turns clip-space z into a depth that runs from 0 at the near plane to `far` at the far plane.
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ) max((1.0 - (clipZ) / _ProjectionParams.y) * _ProjectionParams.z, 0)
// Declares `unityFogFactor` for a distance: 1 is clear, 0 is all fog.
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = LITLAB_FOG_VISIBILITY(depth)
// Declares `unityFogFactor` for a clip-space z: 1 is clear, 0 is all fog.
#define UNITY_CALC_FOG_FACTOR(clipZ) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipZ))
// Mixes the fog's colour into `color`; `visibility` 1 leaves it as it is.
#define UNITY_FOG_LERP_COLOR(color, fogColor, visibility) color.rgb = lerp((fogColor).rgb, (color).rgb, saturate(visibility))
// Declares the field `fogCoord` in TEXCOORD`n` with a type of your choice, fog or no fog.
#define UNITY_FOG_COORDS_PACKED(n, type) type fogCoord : TEXCOORD##n;

// Below target 3.0 the vertex program works the fog out; from there on it only hands over the depth.
#if !defined(FOG_LINEAR) && !defined(FOG_EXP) && !defined(FOG_EXP2)
    #define LITLAB_IN_FOG(code)
    #define LITLAB_SEND_FOG(field, clipPos)
    #define LITLAB_MIX_FOG(sent, color, fogColor)
#elif SHADER_TARGET < 30
    #define LITLAB_IN_FOG(code) code
    #define LITLAB_SEND_FOG(field, clipPos) UNITY_CALC_FOG_FACTOR((clipPos).z); field = unityFogFactor
    #define LITLAB_MIX_FOG(sent, color, fogColor) UNITY_FOG_LERP_COLOR(color, fogColor, (sent).x)
#else
    #define LITLAB_IN_FOG(code) code
    #define LITLAB_SEND_FOG(field, clipPos) field = (clipPos).z
    #define LITLAB_MIX_FOG(sent, color, fogColor) UNITY_CALC_FOG_FACTOR((sent).x); UNITY_FOG_LERP_COLOR(color, fogColor, unityFogFactor)
#endif

// In a vertex output: the field `fogCoord` in TEXCOORD`n`, in fog variants.
#define UNITY_FOG_COORDS(n) LITLAB_IN_FOG(float1 fogCoord : TEXCOORD##n;)
// In a vertex program: fills `o.fogCoord` from the clip-space position.
#define UNITY_TRANSFER_FOG(o, clipPos) LITLAB_SEND_FOG(o.fogCoord.x, clipPos)
// In a fragment program: fogs `color` towards a colour of your choice.
#define UNITY_APPLY_FOG_COLOR(fogCoord, color, fogColor) LITLAB_MIX_FOG(fogCoord, color, fogColor)
#ifdef UNITY_PASS_FORWARDADD
    // In a fragment program: fogs `color`. An add pass fades to black, as the base pass brought the fog's colour.
    #define UNITY_APPLY_FOG(fogCoord, color) UNITY_APPLY_FOG_COLOR(fogCoord, color, fixed4(0, 0, 0, 0))
#else
    // In a fragment program: fogs `color` towards unity_FogColor.
    #define UNITY_APPLY_FOG(fogCoord, color) UNITY_APPLY_FOG_COLOR(fogCoord, color, unity_FogColor)
#endif

// UNITY_TRANSFER_FOG into `o.worldPos.w`.
#define UNITY_TRANSFER_FOG_COMBINED_WITH_WORLD_POS(o, clipPos) LITLAB_SEND_FOG(o.worldPos.w, clipPos)
// UNITY_TRANSFER_FOG into `o.eyeVec.w`.
#define UNITY_TRANSFER_FOG_COMBINED_WITH_EYE_VEC(o, clipPos) LITLAB_SEND_FOG(o.eyeVec.w, clipPos)
#if SHADER_TARGET < 30
    // UNITY_TRANSFER_FOG into the binormal's place in `o.tSpace2`. Needs `tangentSign`.
    #define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos) LITLAB_IN_FOG(o.tSpace1.y = tangentSign;) LITLAB_SEND_FOG(o.tSpace2.y, clipPos)
#else
    // UNITY_TRANSFER_FOG into the binormal's place in `o.tSpace2`.
    #define UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE(o, clipPos) LITLAB_SEND_FOG(o.tSpace2.y, clipPos)
#endif
// Declares `_unity_fogCoord` from `source.fogCoord`.
#define UNITY_EXTRACT_FOG(source) LITLAB_IN_FOG(float _unity_fogCoord = source.fogCoord)
// Declares `_unity_fogCoord` from `source.worldPos.w`.
#define UNITY_EXTRACT_FOG_FROM_WORLD_POS(source) LITLAB_IN_FOG(float _unity_fogCoord = source.worldPos.w)
// Declares `_unity_fogCoord` from `source.eyeVec.w`.
#define UNITY_EXTRACT_FOG_FROM_EYE_VEC(source) LITLAB_IN_FOG(float _unity_fogCoord = source.eyeVec.w)
// Declares `_unity_fogCoord` from `source.tSpace2.y`.
#define UNITY_EXTRACT_FOG_FROM_TSPACE(source) LITLAB_IN_FOG(float _unity_fogCoord = source.tSpace2.y)

#define LITLAB_TBN_COLUMN(source, lane) fixed3(source.tSpace0.lane, source.tSpace1.lane, source.tSpace2.lane)
#define LITLAB_TBN_ROW(lane) fixed3(_unity_tangent.lane, _unity_binormal.lane, _unity_normal.lane)
// Declares `_unity_tangent` from the rows `tSpace0` to `tSpace2`.
#define UNITY_EXTRACT_TBN_T(source) fixed3 _unity_tangent = LITLAB_TBN_COLUMN(source, x)
// Declares `_unity_normal` from the rows `tSpace0` to `tSpace2`.
#define UNITY_EXTRACT_TBN_N(source) fixed3 _unity_normal = LITLAB_TBN_COLUMN(source, z)
// Declares `_unity_binormal`, at right angles to `_unity_normal` and `_unity_tangent`.
#define UNITY_EXTRACT_TBN_B(source) fixed3 _unity_binormal = -cross(_unity_tangent, _unity_normal)
// Flips `_unity_binormal` by the sign that UNITY_TRANSFER_FOG_COMBINED_WITH_TSPACE stored.
#define UNITY_CORRECT_TBN_B_SIGN(source) _unity_binormal = _unity_binormal * source.tSpace1.y;
// Declares `_unity_tbn_0` from the three rebuilt directions.
#define UNITY_RECONSTRUCT_TBN_0 fixed3 _unity_tbn_0 = LITLAB_TBN_ROW(x)
// Declares `_unity_tbn_1` from the three rebuilt directions.
#define UNITY_RECONSTRUCT_TBN_1 fixed3 _unity_tbn_1 = LITLAB_TBN_ROW(y)
// Declares `_unity_tbn_2` from the three rebuilt directions.
#define UNITY_RECONSTRUCT_TBN_2 fixed3 _unity_tbn_2 = LITLAB_TBN_ROW(z)
// UNITY_EXTRACT_TBN, rebuilding the binormal where fog has taken its place.
#define UNITY_RECONSTRUCT_TBN(source) UNITY_EXTRACT_TBN(source) LITLAB_IN_FOG(; \
    UNITY_EXTRACT_TBN_N(source); \
    UNITY_EXTRACT_TBN_T(source); \
    UNITY_EXTRACT_TBN_B(source) * source.tSpace1.y; \
    _unity_tbn_0.y = _unity_binormal.x; \
    _unity_tbn_1.y = _unity_binormal.y; \
    _unity_tbn_2.y = _unity_binormal.z)
