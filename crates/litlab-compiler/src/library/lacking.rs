//! Functions of URP's packages that the embedded files of the same names leave out.

/// By package and file.
#[rustfmt::skip]
const LACKING: &[(&str, &str)] = &[
    ("core/Runtime/Lighting/ProbeVolume/ProbeVolume.hlsl", "EvaluateAPVL0 EvaluateAPVL1 EvaluateAPVL1L2 \
        FillAPVResources LoadAndDecodeAPV SampleAPV"),
    ("core/Runtime/Utilities/Blit.hlsl", "FragOctahedralBilinearRepeat FragOctahedralProject \
        FragOctahedralProjectAlphaToRGBA FragOctahedralProjectBilinearRepeat FragOctahedralProjectLuminance \
        FragOctahedralProjectNearestRepeat FragOctahedralProjectRedToRGBA"),
    ("core/ShaderLibrary/ACES.hlsl", "ACES_to_ACEScc_fast ACEScg_to_Rec2020 GetSplineParams_ODT1000Nits \
        GetSplineParams_ODT2000Nits GetSplineParams_ODT4000Nits GetSplineParams_ODT48Nits ODT_1000nits_ToAP1 \
        ODT_2000nits_ToAP1 ODT_4000nits_ToAP1 ODT_P3DCI_48nits ODT_RGBmonitor_100nits_dim \
        ODT_RGBmonitor_D60sim_100nits_dim ODT_Rec2020_1000nits_ToLinear ODT_Rec2020_100nits_dim \
        ODT_Rec709_100nits_dim ODT_Rec709_D60sim_100nits_dim RRT Y_2_linCV bt1886_r linear_to_bt1886 linear_to_sRGB \
        moncurve_r roll_white_fwd segmented_spline_c5_fwd segmented_spline_c9_fwd"),
    ("core/ShaderLibrary/AmbientProbe.hlsl", "ReconvolveAmbientProbeWithPower"),
    ("core/ShaderLibrary/BSDF.hlsl", "CosCriticalAngle getIorK2"),
    ("core/ShaderLibrary/Color.hlsl", "CustomTonemap EvalCustomCurve EvalCustomSegment YCoCgCheckBoardEdgeFilter"),
    ("core/ShaderLibrary/CommonLighting.hlsl", "CapsuleWindowing ComputeCubemapTexelSolidAngle ComputeWrappedNormal \
        GetIESTextureCoordinate PillowWindowing"),
    ("core/ShaderLibrary/EntityLighting.hlsl", "SampleProbeOcclusion SampleProbeVolumeSH4 SampleProbeVolumeSH9"),
    ("core/ShaderLibrary/Filtering.hlsl", "SampleTexture2DArrayBicubic SampleTexture2DArrayBicubicLOD"),
    ("core/ShaderLibrary/ImageBasedLighting.hlsl", "BinarySearchRow GetIBLRuntimeFilterSampleCount \
        ImportanceSampleAnisoGGX IntegrateLD IntegrateLDCharlie IntegrateLD_MIS SampleAnisoGGXVisibleNormal \
        SampleGGXVisibleNormal"),
    ("core/ShaderLibrary/Packing.hlsl", "PackNormalTetraEncode PackToR5G6B5 PackToR7G7B6 UnpackFromR5G6B5 \
        UnpackFromR7G7B6 UnpackNormalTetraEncode"),
    ("core/ShaderLibrary/Sampling/Sampling.hlsl", "SampleCylinder SampleDisk SampleHemisphere SampleRectangle \
        SampleSphere"),
    ("core/ShaderLibrary/Shadow/ShadowSamplingTent.hlsl", "SampleShadow_GetTexelAreas_Tent_3x3 \
        SampleShadow_GetTriangleTexelArea"),
    ("core/ShaderLibrary/SpaceFillingCurves.hlsl", "DeinterleaveQuad InterleaveQuad"),
    ("core/ShaderLibrary/SphericalHarmonics.hlsl", "ConvolveZonal GetCornetteShanksPhaseFunction PackSH"),
    ("core/ShaderLibrary/VolumeRendering.hlsl", "ApplyExponentialFadeFactor ComputeVolumeFadeFactor \
        CornetteShanksPhasePartAsymmetrical CornetteShanksPhasePartSymmetrical DelinearizeRGBA DelinearizeRGBD \
        ExtinctionFromMeanFreePath ImportanceSampleExponentialMedium ImportanceSampleHomogeneousMedium \
        ImportanceSamplePunctualLight ImportanceSampleRayleighPhase LinearizeRGBA LinearizeRGBD \
        SampleHenyeyGreenstein"),
    ("universal/ShaderLibrary/ShaderGraphFunctions.hlsl", "shadergraph_RendererBoundsWS_Max \
        shadergraph_RendererBoundsWS_Min"),
    ("universal/Shaders/PostProcessing/Common.hlsl", "ApplyFXAA FXAAFetch FXAALoad"),
];

/// The file that has a function of this name in Unity, and not in litlab. It starts with `Packages/`.
pub(crate) fn file_lacking(function: &str) -> Option<String> {
    let (file, _) = LACKING.iter().find(|(_, names)| names.split(' ').any(|name| name == function))?;
    Some(format!("Packages/com.unity.render-pipelines.{file}"))
}
