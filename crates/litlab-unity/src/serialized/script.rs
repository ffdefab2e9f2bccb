//! The scripts of URP and of the render pipelines' core package, which are known by their GUIDs.

use super::{Guid, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    PipelineAsset,
    GlobalSettings,
    Renderer,
    Renderer2d,
    RenderObjects,
    FullScreenPass,
    Occlusion,
    CameraData,
    LightData,
    Volume,
    VolumeProfile,
    DecalProjector,
    LensFlare,
    /// A component that changes no picture by itself.
    Helper,
    Bloom,
    ChannelMixer,
    ChromaticAberration,
    ColorAdjustments,
    ColorCurves,
    ColorLookup,
    DepthOfField,
    FilmGrain,
    LensDistortion,
    LiftGammaGain,
    PaniniProjection,
    ScreenSpaceLensFlare,
    ShadowsMidtonesHighlights,
    SplitToning,
    Tonemapping,
    Vignette,
    WhiteBalance,
}

impl Script {
    /// That of a `MonoBehaviour` with these fields.
    pub fn of(fields: &Value) -> Option<Self> {
        Self::with_guid(fields["m_Script"].reference()?.file?)
    }

    fn with_guid(guid: Guid) -> Option<Self> {
        Some(match guid.number() {
            0xbf2edee5c58d82540a51f03df9d42094 => Self::PipelineAsset,
            0x2ec995e51a6e251468d2a3fd8a686257 => Self::GlobalSettings,
            // The second is its old form, the forward renderer.
            0xde640fe3d0db1804a85f9fc8f5cadab6 | 0xf971995892640ec4f807ef396269e91e => Self::Renderer,
            0x11145981673336645838492a2d98e247 => Self::Renderer2d,
            0x6b3d386ba5cd94485973aee1479b272e => Self::RenderObjects,
            0x6d613f08f173d4dd895bb07b3230baa9 | 0xb00045f12942b46c698459096c89274e => Self::FullScreenPass,
            0xf62c9c65cf3354c93be831c8bc075510 => Self::Occlusion,
            0xa79441f348de89743a2939f4d699eac1 => Self::CameraData,
            0x474bcb49853aa07438625e644c072ee6 => Self::LightData,
            0x172515602e62fb746b5d573b38a5fe58 => Self::Volume,
            0xd7fd9488000d3734a9e00ee676215985 => Self::VolumeProfile,
            0x0777d029ed3dffa4692f417d4aba19ca => Self::DecalProjector,
            0xcc4d76f733087744991913c9d19d5274 => Self::LensFlare,
            // The light anchor, and the parts of adaptive probe volumes, which the pipeline asset switches on.
            // Last, motion blur: nothing moves.
            0x7d07c5b68c1cfe64ca63f5d2bb80d2c5
            | 0xcded085d155cde949b60f67a11dbc3bd
            | 0xa83d2f7ae04ab6f4f99b0d85377be998
            | 0x55f90731af2ebc94fb7fdaebe2a9a409
            | 0x6bd486065ce11414fa40e631affc4900
            | 0xccf1aba9553839d41ae37dd52e9ebcce => Self::Helper,
            0x0b2db86121404754db890f4c8dfe81b2 => Self::Bloom,
            0xcdfbdbb87d3286943a057f7791b43141 => Self::ChannelMixer,
            0x81180773991d8724ab7f2d216912b564 => Self::ChromaticAberration,
            0x66f335fb1ffd8684294ad653bf1c7564 => Self::ColorAdjustments,
            0x3eb4b772797da9440885e8bd939e9560 => Self::ColorCurves,
            0xe021b4c809a781e468c2988c016ebbea => Self::ColorLookup,
            0xc01700fd266d6914ababb731e09af2eb => Self::DepthOfField,
            0x29fa0085f50d5e54f8144f766051a691 => Self::FilmGrain,
            0xc5e1dc532bcb41949b58bc4f2abfbb7e => Self::LensDistortion,
            0x5485954d14dfb9a4c8ead8edb0ded5b1 => Self::LiftGammaGain,
            0xfb60a22f311433c4c962b888d1393f88 => Self::PaniniProjection,
            0x06437c1ff663d574d9447842ba0a72e4 => Self::ScreenSpaceLensFlare,
            0x558a8e2b6826cf840aae193990ba9f2e => Self::ShadowsMidtonesHighlights,
            0x70afe9e12c7a7ed47911bb608a23a8ff => Self::SplitToning,
            0x97c23e3b12dc18c42a140437e53d3951 => Self::Tonemapping,
            0x899c54efeace73346a0a16faa3afe726 => Self::Vignette,
            0x221518ef91623a7438a71fef23660601 => Self::WhiteBalance,
            _ => return None,
        })
    }

    /// A field that every version writes, after all or most of those that litlab reads.
    pub(super) fn late_field(self) -> &'static str {
        match self {
            Self::PipelineAsset => "m_ShadowAtlasResolution",
            Self::Renderer => "m_DefaultStencilState",
            Self::RenderObjects => "cameraFieldOfView",
            Self::FullScreenPass => "passIndex",
            Self::Occlusion => "SampleCount",
            Self::CameraData => "m_RequiresColorTexture",
            Self::LightData => "m_UsePipelineSettings",
            Self::Volume => "sharedProfile",
            Self::VolumeProfile => "components",
            Self::Bloom => "dirtIntensity",
            Self::ColorAdjustments => "saturation",
            Self::Tonemapping => "mode",
            Self::Vignette => "rounded",
            Self::WhiteBalance => "tint",
            _ => "m_Script",
        }
    }
}
