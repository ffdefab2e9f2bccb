// Constants, and macros that write other code.
#ifndef UNITY_MACROS_INCLUDED
#define UNITY_MACROS_INCLUDED

// Half a turn, in radians.
#define PI 3.141592653589793
// A whole turn, in radians.
#define TWO_PI 6.283185307179586
// The solid angle of a sphere.
#define FOUR_PI 12.566370614359172
// A right angle, in radians.
#define HALF_PI 1.5707963267948966
// 45 degrees, in radians.
#define PI_DIV_FOUR 0.7853981633974483
// 1 / PI.
#define INV_PI 0.3183098861837907
// 1 / TWO_PI.
#define INV_TWO_PI 0.15915494309189535
// 1 / FOUR_PI.
#define INV_FOUR_PI 0.07957747154594767
// 1 / HALF_PI.
#define INV_HALF_PI 0.6366197723675814
// exp(x) is exp2(x * LOG2_E).
#define LOG2_E 1.4426950408889634
// 1 / sqrt(2).
#define INV_SQRT2 0.7071067811865476
// Turns metres into millimetres.
#define MILLIMETERS_PER_METER 1000
// Turns millimetres into metres.
#define METERS_PER_MILLIMETER 0.001
// Turns metres into centimetres.
#define CENTIMETERS_PER_METER 100
// Turns centimetres into metres.
#define METERS_PER_CENTIMETER 0.01
// Infinity.
#define FLT_INF asfloat(0x7F800000)
// Not a number.
#define FLT_NAN asfloat(0xFFC00000)
// 2^-24: half the step from 1 to the next float.
#define FLT_EPS 5.960464478e-8
// The smallest normal float above zero.
#define FLT_MIN 1.175494351e-38
#ifndef FLT_MAX
    // The largest float.
    #define FLT_MAX 3.402823466e+38
#endif
// 2^-11: half the step from 1 to the next 16-bit float.
#define HALF_EPS 4.8828125e-4
// 2^-14: the smallest normal 16-bit float above zero.
#define HALF_MIN 6.103515625e-5
// The square root of HALF_MIN.
#define HALF_MIN_SQRT 0.0078125
// The largest 16-bit float.
#define HALF_MAX 65504.0
// The largest uint.
#define UINT_MAX 0xFFFFFFFFu
// The largest int.
#define INT_MAX 0x7FFFFFFF

// Applies the tiling and offset of a texture to a UV. It needs `float4 name_ST` to be declared.
#define TRANSFORM_TEX(uv, name) ((uv.xy) * name##_ST.xy + name##_ST.zw)
// The uniform that holds a texture's (1/width, 1/height, width, height).
#define GET_TEXELSIZE_NAME(name) (name##_TexelSize)
// Whether raw depth `a` is nearer than `b`.
#define COMPARE_DEVICE_DEPTH_CLOSER(a, b) (a > b)
// Whether raw depth `a` is at least as near as `b`.
#define COMPARE_DEVICE_DEPTH_CLOSEREQUAL(a, b) (a >= b)
// Joins two words into one name.
#define MERGE_NAME(a, b) a##b
// Joins what two macros stand for into one name.
#define CALL_MERGE_NAME(a, b) MERGE_NAME(a, b)

// TEXTURECUBE_ARRAY, or its stand-in where a platform has none.
#define TEXTURECUBE_ARRAY_ABSTRACT TEXTURECUBE_ARRAY
// In a parameter list: a TEXTURECUBE_ARRAY_ABSTRACT and its sampler.
#define TEXTURECUBE_ARRAY_PARAM_ABSTRACT TEXTURECUBE_ARRAY_PARAM
// In a call: the arguments for TEXTURECUBE_ARRAY_PARAM_ABSTRACT.
#define TEXTURECUBE_ARRAY_ARGS_ABSTRACT TEXTURECUBE_ARRAY_ARGS
// Reads a TEXTURECUBE_ARRAY_ABSTRACT at a given mip level.
#define SAMPLE_TEXTURECUBE_ARRAY_LOD_ABSTRACT SAMPLE_TEXTURECUBE_ARRAY_LOD

// ---- One function for a scalar and for each size of vector

#define LITLAB_SIZES_1(T, f, a, body) \
    T f(T a) { body; } T##2 f(T##2 a) { body; } T##3 f(T##3 a) { body; } T##4 f(T##4 a) { body; }
#define LITLAB_SIZES_2(T, f, a, b, body) \
    T f(T a, T b) { body; } T##2 f(T##2 a, T##2 b) { body; } \
    T##3 f(T##3 a, T##3 b) { body; } T##4 f(T##4 a, T##4 b) { body; }
#define LITLAB_SIZES_3(T, f, a, b, c, body) \
    T f(T a, T b, T c) { body; } T##2 f(T##2 a, T##2 b, T##2 c) { body; } \
    T##3 f(T##3 a, T##3 b, T##3 c) { body; } T##4 f(T##4 a, T##4 b, T##4 c) { body; }
#define LITLAB_SWAP(T, f) void f(inout T a, inout T b) { T kept = b; b = a; a = kept; }
#define LITLAB_SWAPS(T, f) LITLAB_SWAP(T, f) LITLAB_SWAP(T##2, f) LITLAB_SWAP(T##3, f) LITLAB_SWAP(T##4, f)

// Defines `f`, of one parameter, for float to float4.
#define TEMPLATE_1_FLT(f, a, body) LITLAB_SIZES_1(float, f, a, body)
// Defines `f`, of one parameter, for real to real4.
#define TEMPLATE_1_REAL TEMPLATE_1_FLT
// Defines `f`, of one parameter, for floats and halves of each size.
#define TEMPLATE_1_FLT_HALF(f, a, body) LITLAB_SIZES_1(half, f, a, body) TEMPLATE_1_FLT(f, a, body)
// Defines `f`, of one parameter, for ints and uints of each size.
#define TEMPLATE_1_INT(f, a, body) LITLAB_SIZES_1(int, f, a, body) LITLAB_SIZES_1(uint, f, a, body)
// Defines `f`, of two parameters, for float to float4.
#define TEMPLATE_2_FLT(f, a, b, body) LITLAB_SIZES_2(float, f, a, b, body)
// Defines `f`, of two parameters, for real to real4.
#define TEMPLATE_2_REAL TEMPLATE_2_FLT
// Defines `f`, of two parameters, for floats and halves of each size.
#define TEMPLATE_2_FLT_HALF(f, a, b, body) LITLAB_SIZES_2(half, f, a, b, body) TEMPLATE_2_FLT(f, a, b, body)
// Defines `f`, of two parameters, for ints and uints of each size.
#define TEMPLATE_2_INT(f, a, b, body) LITLAB_SIZES_2(int, f, a, b, body) LITLAB_SIZES_2(uint, f, a, b, body)
// Defines `f`, of three parameters, for float to float4.
#define TEMPLATE_3_FLT(f, a, b, c, body) LITLAB_SIZES_3(float, f, a, b, c, body)
// Defines `f`, of three parameters, for real to real4.
#define TEMPLATE_3_REAL TEMPLATE_3_FLT
// Defines `f`, of three parameters, for floats and halves of each size.
#define TEMPLATE_3_FLT_HALF(f, a, b, c, body) LITLAB_SIZES_3(half, f, a, b, c, body) TEMPLATE_3_FLT(f, a, b, c, body)
// Defines `f`, of three parameters, for ints and uints of each size.
#define TEMPLATE_3_INT(f, a, b, c, body) LITLAB_SIZES_3(int, f, a, b, c, body) LITLAB_SIZES_3(uint, f, a, b, c, body)
#if LITLAB_URP_VERSION < 1500
    // Another name for TEMPLATE_1_FLT_HALF.
    #define TEMPLATE_1_HALF TEMPLATE_1_FLT_HALF
    // Another name for TEMPLATE_2_FLT_HALF.
    #define TEMPLATE_2_HALF TEMPLATE_2_FLT_HALF
    // Another name for TEMPLATE_3_FLT_HALF.
    #define TEMPLATE_3_HALF TEMPLATE_3_FLT_HALF
#else
    // TEMPLATE_1_FLT for half to half4.
    #define TEMPLATE_1_HALF(f, a, body) LITLAB_SIZES_1(half, f, a, body)
    // TEMPLATE_2_FLT for half to half4.
    #define TEMPLATE_2_HALF(f, a, b, body) LITLAB_SIZES_2(half, f, a, b, body)
    // TEMPLATE_3_FLT for half to half4.
    #define TEMPLATE_3_HALF(f, a, b, c, body) LITLAB_SIZES_3(half, f, a, b, c, body)
#endif
// Defines `f` for a float, an int and a uint.
#define GENERATE_INT_FLOAT_1_ARG(f, a, body) float f(float a) { body; } int f(int a) { body; } uint f(uint a) { body; }
// Defines `f` to exchange two variables of any scalar or vector type.
#define TEMPLATE_SWAP(f) LITLAB_SWAPS(float, f) LITLAB_SWAPS(int, f) LITLAB_SWAPS(uint, f) LITLAB_SWAPS(bool, f)

#endif
