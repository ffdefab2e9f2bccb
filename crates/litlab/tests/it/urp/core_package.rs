//! The functions of the `core` package, against their formulas.

use std::f32::consts::PI;

use glam::{Mat4, Vec3, Vec4};

use crate::harness::Fixture;

/// Draws each expression into a pixel of its own, and compares its first components with the numbers beside it.
#[track_caller]
pub(super) fn expect(includes: &str, code: &str, cases: &[(&str, &[f32])]) {
    let include = |name| format!("#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/{name}.hlsl\"\n");
    let includes: String = includes.split_whitespace().map(include).collect();
    let case = |(index, (expression, numbers)): (usize, &(&str, &[f32]))| {
        format!("if (column == {index}) result.{} = {expression};\n", &"xyzw"[..numbers.len()])
    };
    let branches: String = cases.iter().enumerate().map(case).collect();
    let shader = format!(
        r#"Shader "Test" {{ SubShader {{ Pass {{ Cull Off ZTest Always HLSLPROGRAM
        #pragma vertex vert
        #pragma fragment frag
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
        {includes}{code}
        float4 vert(float4 corner : POSITION) : SV_POSITION {{ return float4(2 * corner.xy, 0.5, 1); }}
        float4 frag(float4 pixel : SV_POSITION) : SV_Target {{
            uint column = pixel.x; float4 result = 0;
            {branches}return result;
        }}
        ENDHLSL }} }} }}"#
    );
    let picture = |x: u32, y: u32| [(x * 255) as u8, (y * 255) as u8, 0, 255];
    let shots = Fixture::new().file("a.shader", shader).image("a.png", [2, 2], picture).scene(
        r#"pipeline = "urp"
        camera = { position = [0, 0, -5], near = 1, far = 11, hdr = true }
        urp.hdr_alpha = true
        globals._Map = "a.png"
        objects = [{ mesh = "quad", shader = "a.shader", position = [1, 0, 0], scale = [2, 4, 1] }]"#,
    );
    for (column, (expression, numbers)) in cases.iter().enumerate() {
        for (engine, picture) in shots.pictures() {
            let found = picture.pixel(column as u32, 0).unwrap();
            let is_close = |(found, wanted): (&f32, &f32)| (found - wanted).abs() <= 2e-3 * wanted.abs() + 2e-4;
            assert!(found.iter().zip(*numbers).all(is_close), "{engine:?}: {expression} is {found:?}, not {numbers:?}");
        }
    }
}

#[test]
fn general_maths() {
    let rows = [2.0, 1.0, 0.0, 3.0, -1.0, 4.0, 2.0, 0.0, 0.5, 0.0, 1.0, 1.0, 1.0, 2.0, 0.0, 5.0];
    let solved = Mat4::from_cols_array(&rows).transpose().inverse() * Vec4::new(1.0, 2.0, 3.0, 4.0);
    let inverse = format!("mul(Inverse(float4x4({})), float4(1, 2, 3, 4))", rows.map(|it| it.to_string()).join(","));
    expect(
        "",
        "float2 swapped(float a, float b) { Swap(a, b); return float2(a, b); }",
        &[
            (&inverse, &solved.to_array()),
            ("float3(Min3(3.0, 1.0, 2.0), Max3(1u, 5u, 2u), Avg3(1.0, 2.0, 6.0))", &[1.0, 5.0, 3.0]),
            ("float3(PositivePow(-2.0, 3.0), SafePositivePow(0.0, 0.0), SafeDiv(0, 0))", &[8.0, 1.0, 1.0]),
            ("SafeNormalize(float3(3, 0, 4)) + SafeNormalize(float3(0, 0, 0))", &[0.6, 0.0, 0.8]),
            (
                "float3(Remap(1, 3, 10, 20, 4), RangeRemap(1.0, 3.0, 1.5), Smootherstep(0, 4, 1))",
                &[25.0, 0.25, 0.10352],
            ),
            ("abs(float2(FastACos(-0.3) - acos(-0.3), FastAtan2(-2, -1) - atan2(-2, -1))) < 0.01", &[1.0, 1.0]),
            ("float2(BitFieldExtract(0xABCu, 4u, 4u), BitFieldExtractSignExtend(0xE0, 4u, 4u))", &[11.0, -2.0]),
            ("float3(IsNaN(FLT_NAN), IsInf(-FLT_INF), IsFinite(FLT_MAX))", &[1.0; 3]),
            ("swapped(1, 2)", &[2.0, 1.0]),
            ("float2(CubeMapFaceID(float3(-3, 2, 1)), CubeMapFaceID(float3(1, 1, -1)))", &[1.0, 5.0]),
            (
                "LatlongToDirectionCoordinate(DirectionToLatLongCoordinate(float3(2, -1, 2)))",
                &[0.6667, -0.3333, 0.6667],
            ),
        ],
    );
}

#[test]
fn spaces_and_depth() {
    let normal = Vec3::new(1.0 / 2.0, 1.0 / 4.0, 0.0).normalize().to_array();
    expect(
        "",
        "static const float3x3 skewed = { 2, 0, 0, 1, 1, 0, 0, 0, 1 };
        #define SEEN ComputeNormalizedDeviceCoordinatesWithZ(float3(1, 2, 3), UNITY_MATRIX_VP)",
        &[
            ("TransformObjectToWorld(float3(1, 1, 1))", &[3.0, 4.0, 1.0]),
            ("TransformWorldToObject(float3(3, 4, 1))", &[1.0; 3]),
            ("TransformObjectToWorldDir(float3(1, 1, 0), false)", &[2.0, 4.0, 0.0]),
            ("TransformObjectToWorldNormal(float3(1, 1, 0))", &normal),
            ("TransformWorldToView(float3(1, 2, 3))", &[1.0, 2.0, -8.0]),
            (
                "TransformWorldToTangent(TransformTangentToWorld(float3(1, 2, 3), skewed), skewed, false)",
                &[1.0, 2.0, 3.0],
            ),
            ("SEEN.xy", &[1.0, 2.0].map(|side| 0.5 + 0.5 * side / 8.0 / (PI / 6.0).tan())),
            (
                "float2(LinearEyeDepth(SEEN.z, _ZBufferParams), Linear01Depth(SEEN.z, _ZBufferParams))",
                &[8.0, 8.0 / 11.0],
            ),
            ("ComputeWorldSpacePosition(SEEN.xy, SEEN.z, UNITY_MATRIX_I_VP)", &[1.0, 2.0, 3.0]),
        ],
    );
}

#[test]
fn colours_and_packing() {
    expect(
        "Color",
        "static const float3 below = float3(2, -1, -2) / 3;",
        &[
            ("SRGBToLinear(float4(0.02, 0.5, 1, 0.5))", &[0.02 / 12.92, 0.21404, 1.0, 0.5]),
            ("LinearToSRGB(float2(0.002, 0.21404))", &[0.002 * 12.92, 0.5]),
            ("Luminance(float3(1, 2, 4))", &[0.2127 + 2.0 * 0.7152 + 4.0 * 0.0722]),
            ("RgbToHsv(float3(0.8, 0.2, 0.5))", &[330.0 / 360.0, 0.75, 0.8]),
            ("HsvToRgb(float3(210.0 / 360, 0.5, 0.8))", &[0.4, 0.6, 0.8]),
            ("float2(LinearToLogC(0.18).x, ACES_to_ACEScc((half3)0.18).x)", &[0.391, 0.41359]),
            ("LMSToLinear(LinearToLMS(float3(0.2, 0.5, 0.9)))", &[0.2, 0.5, 0.9]),
            ("UnpackNormalScale(float4(1, 0.5, 0, 0.8), 2)", &[1.2, 0.0, 0.8]),
            ("UnpackNormal(float4(0.5, 0.2, 0, 1))", &[0.0, -0.6, 0.8]),
            ("PackNormalOctQuadEncode(below)", &[0.8, -0.6]),
            ("UnpackNormalOctQuadEncode(float2(0.8, -0.6))", &[0.6667, -0.3333, -0.6667]),
            ("Unpack888ToFloat2(PackFloat2To888(float2(0.3, 0.9)))", &[0.3, 0.9]),
            ("UnpackFromR11G11B10f(PackToR11G11B10f(float3(1.5, 40, 0.25)))", &[1.5, 40.0, 0.25]),
            ("DecodeRGBM(EncodeRGBM(half3(5, 1, 0.5)))", &[5.0, 1.0, 0.5]),
        ],
    );
}

#[test]
fn reflection_terms() {
    let (alpha2, n_h, n_l, n_v) = (0.25_f32, 0.9_f32, 0.6_f32, 0.8_f32);
    let ggx = alpha2 / (PI * (n_h * n_h * (alpha2 - 1.0) + 1.0).powi(2));
    let lambda = |cosine: f32| ((1.0 + alpha2 * (1.0 / (cosine * cosine) - 1.0)).sqrt() - 1.0) / 2.0;
    let visibility = 1.0 / (1.0 + lambda(n_l) + lambda(n_v)) / (4.0 * n_l * n_v);
    // At Brewster's angle only the other polarisation is reflected.
    let brewster = ((1.5_f32 * 1.5 - 1.0) / (1.5 * 1.5 + 1.0)).powi(2) / 2.0;
    expect(
        "ImageBasedLighting EntityLighting",
        "",
        &[
            ("float2(D_GGX(0.9, 0.5), V_SmithJointGGX(0.6, 0.8, 0.5))", &[ggx, visibility]),
            ("DV_SmithJointGGX(0.9, 0.6, 0.8, 0.5)", &[ggx * visibility]),
            ("DV_SmithJointGGXAniso(sqrt(0.19), 0, 0.9, 0.6, 0, 0.8, 0, 0.8, 0.6, 0.5, 0.5)", &[ggx * visibility]),
            ("F_Schlick(float3(0.04, 0.5, 1), 0.5)", &[0.04, 0.5, 1.0].map(|f0| f0 + (1.0 - f0) / 32.0)),
            ("float2(F_FresnelDielectric(1.5, 1), F_FresnelDielectric(1.5, cos(atan(1.5))))", &[0.04, brewster]),
            ("float2(IorToFresnel0(1.5), Fresnel0ToIor(0.04))", &[0.04, 1.5]),
            ("float2(PerceptualRoughnessToMipmapLevel(0.5), MipmapLevelToPerceptualRoughness(4.05))", &[4.05, 0.5]),
            ("BlendNormalRNM(float3(0.6, 0, 0.8), float3(0.6, 0, 0.8))", &[0.96, 0.0, 0.28]),
            ("LerpWhiteTo(float3(0, 0.5, 2), 0.5)", &[0.5, 0.75, 1.5]),
            ("mul(GetLocalFrame(float3(2, 1, -2) / 3), float3(2, 1, -2))", &[0.0, 0.0, 3.0]),
            ("DecodeHDREnvironment(float4(1, 0.5, 0, 0.5), float4(8, 2, 0, 1))", &[2.0, 1.0, 0.0]),
            ("Hammersley2d(6u, 8u)", &[0.75, 0.375]),
        ],
    );
}

#[test]
fn shadow_tents_weigh_texels_by_their_area() {
    // What the reads give for a map that is lit from texel 4 on, with the tent's centre 0.3 beyond that edge.
    let code = "#define EDGE(f, tent, reads) float2 f() { \
            float weights[reads]; float2 places[reads], sum = 0; \
            tent(float4(0.125, 0.25, 8, 4), float2(4.3 / 8, 0.4), weights, places); \
            for (int i = 0; i < reads; i++) sum += weights[i] * float2(saturate(places[i].x * 8 - 3.5), 1); \
            return sum; }
        EDGE(three, SampleShadow_ComputeSamples_Tent_3x3, 4)
        EDGE(five, SampleShadow_ComputeSamples_Tent_5x5, 9)
        EDGE(seven, SampleShadow_ComputeSamples_Tent_7x7, 16)";
    let lit = |radius: f32| [1.0 - (1.0 - 0.3 / radius).powi(2) / 2.0, 1.0];
    expect("Shadow/ShadowSamplingTent", code, &[("three()", &lit(1.5)), ("five()", &lit(2.5)), ("seven()", &lit(3.5))]);
}

#[test]
fn geometry_and_parallax() {
    expect(
        "GeometricTools ParallaxMapping NormalSurfaceGradient",
        r#"struct PerPixelHeightDisplacementParam { float2 uv; };
        float ComputePerPixelHeightDisplacement(float2 shift, float mip, PerPixelHeightDisplacementParam ramp) {
            return ramp.uv.x + shift.x / 2;
        }
        #include "Packages/com.unity.render-pipelines.core/ShaderLibrary/PerPixelDisplacement.hlsl"
        float3 onRamp() {
            PerPixelHeightDisplacementParam ramp = { 0.4, 0 }; float height;
            float2 shift = ParallaxOcclusionMapping(0, 4, 8, float3(-1, 0, 1), ramp, height);
            return float3(shift, height);
        }
        float3 sphere() { float3 t; t.z = IntersectRaySphere(float3(0, 3, -9), float3(0, 0, 1), 5, t.xy); return t; }
        float3 box() { float3 t; t.z = IntersectRayAABB(-2, float3(1, 1, 2), -1, 1, 0, 9, t.x, t.y); return t; }"#,
        &[
            // The ray's height 1 - s meets the ramp's 0.4 + s / 2.
            ("onRamp()", &[0.4, 0.0, 0.6]),
            ("ParallaxOffset1Step(1, 0.1, half3(3, 0, 4))", &[0.05 * 0.6 / (0.8 + 0.42), 0.0]),
            ("sphere()", &[5.0, 13.0, 1.0]),
            ("box()", &[1.0, 1.5, 1.0]),
            ("Rotate(float3(1, 0, 0), float3(2, 0, 5), float3(0, 0, 2), HALF_PI)", &[1.0, 1.0, 5.0]),
            ("SurfaceGradientFromPerturbedNormal(float3(0, 0, 1), float3(0.6, 0, 0.8))", &[-0.75, 0.0, 0.0]),
        ],
    );
}

#[test]
fn wrapped_textures_stacks_and_bicubic_reads() {
    expect(
        "Texture TextureStack Filtering",
        "TEXTURE2D(_Map); SAMPLER(sampler_Map); float4 _Map_TexelSize;
        DECLARE_STACK(Stack, _Map)
        float2 read(UnityTexture2D map, float2 uv) { return SAMPLE_TEXTURE2D_LOD(map, map.samplerstate, uv, 0).xy; }
        float2 layer(float2 uv) {
            VtInputParameters how = (VtInputParameters)0; how.uv = uv; how.levelMode = VtLevel_Lod;
            VTPropertyWithTextureType stack = AddTextureType(BuildVTProperties_Stack(), TEXTURETYPE_DEFAULT);
            StackInfo info = PrepareVT(stack.vtProperty, how);
            return SampleVTLayerWithTextureType(stack, how, info, 0).xy;
        }
        #define CUBIC(uv) SampleTexture2DBicubic(_Map, sampler_LinearClamp, uv, _Map_TexelSize.zwxy, 1, 0)",
        &[
            ("read(UnityBuildTexture2DStructNoScale(_Map), float2(0.75, 0.75))", &[1.0, 0.0]),
            ("layer(float2(0.25, 0.25))", &[0.0, 1.0]),
            // At a texel's centre the cubic B-spline weighs it and its neighbours by 1, 4 and 1.
            ("round(6 * CUBIC(0.25).xy)", &[1.0, 5.0]),
        ],
    );
}

#[test]
fn a_lone_shader_may_declare_what_only_later_versions_have() {
    expect(
        "",
        "SAMPLER(sampler_LinearClamp);
        float Remap(float value, float low, float high, float newLow, float newHigh) { return value; }",
        &[("Remap(7, 0, 1, 2, 3)", &[7.0])],
    );
}
