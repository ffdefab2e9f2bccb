//! The table of intrinsic functions.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Signature;

/// The scalar types that an intrinsic works in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Domain {
    Any,
    /// Booleans become integers.
    Number,
    /// Booleans and integers become floats.
    Float,
    /// Floats become unsigned integers.
    Integer,
    /// Booleans are refused.
    Bits,
}

macro_rules! intrinsics {
    ($($name:ident $domain:ident [$($signature:literal),+] $summary:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic {
            $(#[doc = $summary] $name,)*
        }

        impl Intrinsic {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// `T` is any scalar, vector or matrix type, `V` is no matrix, `S` is their scalar type, and each `M` has a
            /// shape of its own. A `?` marks an optional parameter.
            pub fn signatures(self) -> &'static [&'static str] {
                match self {
                    $(Self::$name => &[$($signature),+],)*
                }
            }

            /// One line for a reader, in Markdown.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$name => $summary,)*
                }
            }

            pub(crate) fn domain(self) -> Domain {
                match self {
                    $(Self::$name => Domain::$domain,)*
                }
            }
        }
    };
}

intrinsics! {
    Abs Number ["T abs(T x)"] "The absolute value."
    Acos Float ["T acos(T x)"] "The arccosine, in radians."
    All Number ["bool all(T x)"] "Whether no component is zero."
    Any Number ["bool any(T x)"] "Whether some component is not zero."
    AsDouble Bits ["floatT asdouble(T low, T high)"] "Two words read as a double."
    AsFloat Bits ["floatT asfloat(T x)"] "The same bits read as a float."
    AsInt Bits ["intT asint(T x)"] "The same bits read as an int."
    AsUint Bits ["uintT asuint(T x)", "void asuint(T x, out uintT low, out uintT high)"] "The same bits read as a uint."
    Asin Float ["T asin(T x)"] "The arcsine, in radians."
    Atan Float ["T atan(T x)"] "The arctangent, in radians."
    Atan2 Float ["T atan2(T y, T x)"] "The angle of the point (x, y), from -pi to pi."
    Ceil Float ["T ceil(T x)"] "Rounds up."
    Clamp Number ["T clamp(T x, T low, T high)"] "`min(max(x, low), high)`"
    Clip Float ["void clip(T x)"] "Discards the pixel if any component is below zero."
    ColorToUbyte4 Float ["int4 D3DCOLORtoUBYTE4(float4 color)"] "`color.zyxw`, scaled to 0..255."
    Cos Float ["T cos(T x)"] "The cosine of an angle in radians."
    Cosh Float ["T cosh(T x)"] "The hyperbolic cosine."
    CountBits Integer ["uintT countbits(T x)"] "The number of bits that are set."
    Cross Float ["S3 cross(S3 a, S3 b)"] "The cross product."
    Ddx Float ["T ddx(T x)"] "How much x changes from one pixel to the next on the right."
    DdxCoarse Float ["T ddx_coarse(T x)"] "`ddx`, once for each 2x2 pixels."
    DdxFine Float ["T ddx_fine(T x)"] "`ddx`, once for each row of 2x2 pixels."
    Ddy Float ["T ddy(T x)"] "How much x changes from one row of pixels to the next."
    DdyCoarse Float ["T ddy_coarse(T x)"] "`ddy`, once for each 2x2 pixels."
    DdyFine Float ["T ddy_fine(T x)"] "`ddy`, once for each column of 2x2 pixels."
    Degrees Float ["T degrees(T x)"] "Turns radians into degrees."
    Determinant Float ["S determinant(M matrix)"] "The determinant of a square matrix."
    Distance Float ["S distance(T a, T b)"] "`length(a - b)`"
    Dot Number ["S dot(V a, V b)"] "The sum of the components' products."
    Dst Number ["S4 dst(S4 a, S4 b)"] "`(1, a.y * b.y, a.z, b.w)`"
    Exp Float ["T exp(T x)"] "e to the power of x."
    Exp2 Float ["T exp2(T x)"] "2 to the power of x."
    F16ToF32 Number ["floatT f16tof32(uintT bits)"] "The half-precision float in the low 16 bits."
    F32ToF16 Float ["uintT f32tof16(floatT x)"] "The bits of x as a half-precision float."
    FaceForward Float ["T faceforward(T n, T incident, T ng)"] "n if `dot(incident, ng)` is negative, and otherwise -n."
    FirstBitHigh Integer ["T firstbithigh(T x)"] "The place of the highest bit that differs from the sign, or -1."
    FirstBitLow Integer ["T firstbitlow(T x)"] "The place of the lowest set bit, or -1."
    Floor Float ["T floor(T x)"] "Rounds down."
    Fma Float ["T fma(T a, T b, T c)"] "`a * b + c`, for doubles."
    Fmod Float ["T fmod(T x, T y)"] "The remainder of x / y, with the sign of x."
    Frac Float ["T frac(T x)"] "`x - floor(x)`"
    Frexp Float ["T frexp(T x, out T exponent)"] "Splits x into a mantissa in 0.5..1 and a power of two."
    Fwidth Float ["T fwidth(T x)"] "`abs(ddx(x)) + abs(ddy(x))`"
    IsFinite Float ["boolT isfinite(T x)"] "Whether x is neither infinite nor NaN."
    IsInf Float ["boolT isinf(T x)"] "Whether x is infinite."
    IsNan Float ["boolT isnan(T x)"] "Whether x is NaN."
    Ldexp Float ["T ldexp(T x, T exponent)"] "`x * exp2(exponent)`"
    Length Float ["S length(V v)"] "`sqrt(dot(v, v))`"
    Lerp Float ["T lerp(T a, T b, T t)"] "`a + t * (b - a)`; t is not clamped."
    Lit Float ["S4 lit(S nDotL, S nDotH, S exponent)"] "Blinn-Phong's terms: (1, diffuse, specular, 1)."
    Log Float ["T log(T x)"] "The natural logarithm."
    Log10 Float ["T log10(T x)"] "The logarithm to base 10."
    Log2 Float ["T log2(T x)"] "The logarithm to base 2."
    Mad Number ["T mad(T a, T b, T c)"] "`a * b + c`"
    Max Number ["T max(T a, T b)"] "The greater of two values."
    Min Number ["T min(T a, T b)"] "The lesser of two values."
    Modf Float ["T modf(T x, out T whole)"] "Splits x into a fraction and a whole part, both with its sign."
    Msad4 Any ["uint4 msad4(uint reference, uint2 source, uint4 sums)"] "Adds masked sums of bytes' absolute differences."
    Mul Number ["M mul(M a, M b)"] "The matrix product. A vector is a row on the left, and a column on the right."
    Noise Float ["float noise(V x)"] "Perlin noise, which only Direct3D 9's texture shaders had."
    Normalize Float ["V normalize(V v)"] "v scaled to length 1; NaN for a zero vector."
    Pow Float ["T pow(T x, T y)"] "x to the power of y; NaN for a negative x."
    Radians Float ["T radians(T x)"] "Turns degrees into radians."
    Rcp Float ["T rcp(T x)"] "`1 / x`"
    Reflect Float ["V reflect(V incident, V normal)"] "`incident - 2 * dot(incident, normal) * normal`"
    Refract Float ["V refract(V incident, V normal, S eta)"] "The refracted direction, or zero at total reflection."
    ReverseBits Integer ["T reversebits(T x)"] "The bits in reverse order."
    Round Float ["T round(T x)"] "Rounds to the nearest whole number, and halves to the even one."
    Rsqrt Float ["T rsqrt(T x)"] "`1 / sqrt(x)`"
    Saturate Float ["T saturate(T x)"] "Clamps to 0..1. NaN becomes 0."
    Sign Number ["intT sign(T x)"] "-1, 0 or 1."
    Sin Float ["T sin(T x)"] "The sine of an angle in radians."
    SinCos Float ["void sincos(T x, out T sine, out T cosine)"] "The sine and the cosine at once."
    Sinh Float ["T sinh(T x)"] "The hyperbolic sine."
    SmoothStep Float ["T smoothstep(T low, T high, T x)"] "An S-curve from 0 at low to 1 at high."
    Sqrt Float ["T sqrt(T x)"] "The square root."
    Step Float ["T step(T edge, T x)"] "1 where `x >= edge`, and otherwise 0."
    Tan Float ["T tan(T x)"] "The tangent of an angle in radians."
    Tanh Float ["T tanh(T x)"] "The hyperbolic tangent."
    Transpose Any ["M transpose(M matrix)"] "Swaps rows and columns."
    Trunc Float ["T trunc(T x)"] "Rounds towards zero."
    Tex1D Float ["float4 tex1D(sampler1D s, float at)", "float4 tex1D(sampler1D s, float at, float ddx, float ddy)"]
        "Samples a 1D texture."
    Tex1DBias Float ["float4 tex1Dbias(sampler1D s, float4 at)"] "Samples with `at.w` added to the mip level."
    Tex1DGrad Float ["float4 tex1Dgrad(sampler1D s, float at, float ddx, float ddy)"] "Samples with given derivatives."
    Tex1DLod Float ["float4 tex1Dlod(sampler1D s, float4 at)"] "Samples the mip level `at.w`."
    Tex1DProj Float ["float4 tex1Dproj(sampler1D s, float4 at)"] "Samples at `at / at.w`."
    Tex2D Float ["float4 tex2D(sampler2D s, float2 at)", "float4 tex2D(sampler2D s, float2 at, float2 ddx, float2 ddy)"]
        "Samples a 2D texture."
    Tex2DBias Float ["float4 tex2Dbias(sampler2D s, float4 at)"] "Samples with `at.w` added to the mip level."
    Tex2DGrad Float ["float4 tex2Dgrad(sampler2D s, float2 at, float2 ddx, float2 ddy)"]
        "Samples with given derivatives."
    Tex2DLod Float ["float4 tex2Dlod(sampler2D s, float4 at)"] "Samples the mip level `at.w`."
    Tex2DProj Float ["float4 tex2Dproj(sampler2D s, float4 at)"] "Samples at `at / at.w`."
    Tex3D Float ["float4 tex3D(sampler3D s, float3 at)", "float4 tex3D(sampler3D s, float3 at, float3 ddx, float3 ddy)"]
        "Samples a 3D texture."
    Tex3DBias Float ["float4 tex3Dbias(sampler3D s, float4 at)"] "Samples with `at.w` added to the mip level."
    Tex3DGrad Float ["float4 tex3Dgrad(sampler3D s, float3 at, float3 ddx, float3 ddy)"]
        "Samples with given derivatives."
    Tex3DLod Float ["float4 tex3Dlod(sampler3D s, float4 at)"] "Samples the mip level `at.w`."
    Tex3DProj Float ["float4 tex3Dproj(sampler3D s, float4 at)"] "Samples at `at / at.w`."
    TexCube Float ["float4 texCUBE(samplerCUBE s, float3 at)", "float4 texCUBE(samplerCUBE s, float3 at, float3 ddx, float3 ddy)"]
        "Samples a cube map."
    TexCubeBias Float ["float4 texCUBEbias(samplerCUBE s, float4 at)"] "Samples with `at.w` added to the mip level."
    TexCubeGrad Float ["float4 texCUBEgrad(samplerCUBE s, float3 at, float3 ddx, float3 ddy)"]
        "Samples with given derivatives."
    TexCubeLod Float ["float4 texCUBElod(samplerCUBE s, float4 at)"] "Samples the mip level `at.w`."
    TexCubeProj Float ["float4 texCUBEproj(samplerCUBE s, float4 at)"] "Samples at `at / at.w`."
    Abort Any ["void abort()"] "Does nothing without a debugging device."
    EvaluateAtCentroid Float ["T EvaluateAttributeAtCentroid(T input)"] "An input at the centroid."
    EvaluateCentroid Float ["T EvaluateAttributeCentroid(T input)"] "An input at the centroid."
    EvaluateAtSample Float ["T EvaluateAttributeAtSample(T input, uint index)"]
        "An input at one of the pixel's samples."
    EvaluateSnapped Float ["T EvaluateAttributeSnapped(T input, int2 offset)"] "An input, sixteenths of a pixel away."
    SampleCount Any ["uint GetRenderTargetSampleCount()"] "The number of samples in a pixel."
    SamplePosition Any ["float2 GetRenderTargetSamplePosition(int index)"] "Where a sample lies in its pixel."
    InterlockedAdd Number ["void InterlockedAdd(out T target, T value, out T old?)"] "Atomic."
    InterlockedAnd Number ["void InterlockedAnd(out T target, T value, out T old?)"] "Atomic."
    InterlockedExchange Number ["void InterlockedExchange(out T target, T value, out T old?)"] "Atomic."
    InterlockedMax Number ["void InterlockedMax(out T target, T value, out T old?)"] "Atomic."
    InterlockedMin Number ["void InterlockedMin(out T target, T value, out T old?)"] "Atomic."
    InterlockedOr Number ["void InterlockedOr(out T target, T value, out T old?)"] "Atomic."
    InterlockedXor Number ["void InterlockedXor(out T target, T value, out T old?)"] "Atomic."
    InterlockedCompareStore Number ["void InterlockedCompareStore(out T target, T compare, T value)"] "Atomic."
    InterlockedCompareExchange Number ["void InterlockedCompareExchange(out T target, T compare, T value, out T old)"]
        "Atomic."
    CheckAccessFullyMapped Any ["bool CheckAccessFullyMapped(uint status)"] "Whether a tiled read found its tiles."
    ProcessIsoline Any ["void ProcessIsolineTessFactors(float a, float b, out float detail, out float density)"]
        "For hull shaders."
    ProcessTriAvg Any
        ["void ProcessTriTessFactorsAvg(float3 raw, float s, out float3 edges, out float inside, out float exact)"]
        "For hull shaders."
    ProcessTriMax Any
        ["void ProcessTriTessFactorsMax(float3 raw, float s, out float3 edges, out float inside, out float exact)"]
        "For hull shaders."
    ProcessTriMin Any
        ["void ProcessTriTessFactorsMin(float3 raw, float s, out float3 edges, out float inside, out float exact)"]
        "For hull shaders."
    ProcessQuadAvg Any
        ["void ProcessQuadTessFactorsAvg(float4 raw, float s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    ProcessQuadMax Any
        ["void ProcessQuadTessFactorsMax(float4 raw, float s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    ProcessQuadMin Any
        ["void ProcessQuadTessFactorsMin(float4 raw, float s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    Process2DQuadAvg Any
        ["void Process2DQuadTessFactorsAvg(float4 raw, float2 s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    Process2DQuadMax Any
        ["void Process2DQuadTessFactorsMax(float4 raw, float2 s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    Process2DQuadMin Any
        ["void Process2DQuadTessFactorsMin(float4 raw, float2 s, out float4 edges, out float2 inside, out float2 exact)"]
        "For hull shaders."
    DeviceMemoryBarrier Any ["void DeviceMemoryBarrier()"] "Waits for writes to resources."
    AllBarrier Any ["void AllMemoryBarrier()"] "For compute shaders."
    AllSync Any ["void AllMemoryBarrierWithGroupSync()"] "For compute shaders."
    DeviceSync Any ["void DeviceMemoryBarrierWithGroupSync()"] "For compute shaders."
    GroupBarrier Any ["void GroupMemoryBarrier()"] "For compute shaders."
    GroupSync Any ["void GroupMemoryBarrierWithGroupSync()"] "For compute shaders."
}

impl Intrinsic {
    pub fn name(self) -> &'static str {
        self.signatures()[0].split([' ', '(']).nth(1).unwrap_or_default()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Intrinsic>> =
            LazyLock::new(|| Intrinsic::ALL.iter().map(|&intrinsic| (intrinsic.name(), intrinsic)).collect());
        BY_NAME.get(name).copied()
    }

    pub(crate) fn parsed_signatures(self) -> &'static [Signature] {
        static PARSED: LazyLock<Vec<Vec<Signature>>> = LazyLock::new(|| {
            let parse = |intrinsic: &Intrinsic| intrinsic.signatures().iter().copied().map(Signature::parse).collect();
            Intrinsic::ALL.iter().map(parse).collect()
        });
        &PARSED[self as usize]
    }

    /// Whether a call with so many arguments looks at neighbouring pixels, as only a fragment stage can.
    pub fn needs_derivatives(self, arguments: usize) -> bool {
        use Intrinsic::*;
        match self {
            Tex1D | Tex2D | Tex3D | TexCube => arguments == 2,
            Tex1DBias | Tex2DBias | Tex3DBias | TexCubeBias | Tex1DProj | Tex2DProj | Tex3DProj | TexCubeProj => true,
            _ => matches!(self, Ddx | DdxCoarse | DdxFine | Ddy | DdyCoarse | DdyFine | Fwidth),
        }
    }
}
