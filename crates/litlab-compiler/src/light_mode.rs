//! The `LightMode` tag.

use litlab_source::Location;
use litlab_syntax::shaderlab::{Tag, Tags};

use crate::Pipeline;

/// When a pass is drawn, if its [`Pipeline`] draws it at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightMode {
    /// In the Built-in pipeline, also a pass without the tag.
    Always,
    ForwardBase,
    ForwardAdd,
    Vertex,
    /// Takes the place of `Vertex` on an object with a lightmap.
    VertexLm,
    /// The same, if lightmaps are RGBM.
    VertexLmRgbm,
    ShadowCaster,
    /// A grab that runs like `Always`, under a name by which a material can switch it off.
    GrabPass,
    Deferred,
    PrepassBase,
    PrepassFinal,
    Meta,
    MotionVectors,
    /// In URP, also a pass without the tag.
    SrpDefaultUnlit,
    UniversalForward,
    UniversalForwardOnly,
    DepthOnly,
    DepthNormals,
    DepthNormalsOnly,
    Other,
}

impl LightMode {
    /// The name of the tag.
    pub const TAG: &str = "LightMode";

    const NAMES: [(Self, &str); 19] = [
        (Self::Always, "Always"),
        (Self::ForwardBase, "ForwardBase"),
        (Self::ForwardAdd, "ForwardAdd"),
        (Self::Vertex, "Vertex"),
        (Self::VertexLm, "VertexLM"),
        (Self::VertexLmRgbm, "VertexLMRGBM"),
        (Self::ShadowCaster, "ShadowCaster"),
        (Self::GrabPass, "GrabPass"),
        (Self::Deferred, "Deferred"),
        (Self::PrepassBase, "PrepassBase"),
        (Self::PrepassFinal, "PrepassFinal"),
        (Self::Meta, "Meta"),
        (Self::MotionVectors, "MotionVectors"),
        (Self::SrpDefaultUnlit, "SRPDefaultUnlit"),
        (Self::UniversalForward, "UniversalForward"),
        (Self::UniversalForwardOnly, "UniversalForwardOnly"),
        (Self::DepthOnly, "DepthOnly"),
        (Self::DepthNormals, "DepthNormals"),
        (Self::DepthNormalsOnly, "DepthNormalsOnly"),
    ];

    /// URP draws an object with its first pass of each of these, in this order.
    pub const URP_FORWARD: [Self; 3] = [Self::SrpDefaultUnlit, Self::UniversalForward, Self::UniversalForwardOnly];

    /// Letter case does not matter. The Built-in pipeline knows none of URP's modes.
    pub fn of(tags: &Tags, pipeline: Pipeline) -> Self {
        let is_urp = pipeline == Pipeline::Urp;
        let Some(tag) = tags.get(Self::TAG).map(str::trim).filter(|tag| !tag.is_empty()) else {
            return if is_urp { Self::SrpDefaultUnlit } else { Self::Always };
        };
        let named = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(tag)).map(|&(mode, _)| mode);
        named.filter(|mode| is_urp || !mode.is_urps()).unwrap_or(Self::Other)
    }

    /// Whether only URP knows it.
    pub fn is_urps(self) -> bool {
        Self::URP_FORWARD.contains(&self)
            || matches!(self, Self::DepthOnly | Self::DepthNormals | Self::DepthNormalsOnly)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|(mode, _)| *mode == self).map_or("Other", |(_, name)| name)
    }

    /// The tag of a generated pass.
    pub(crate) fn tag(self, location: &Location) -> Tag {
        Tag { name: Self::TAG.into(), value: self.name().into(), location: location.clone() }
    }

    /// What is defined for the code of such a pass.
    pub(crate) fn macro_name(self) -> Option<String> {
        let has_none = matches!(
            self,
            Self::Always | Self::Vertex | Self::VertexLm | Self::VertexLmRgbm | Self::GrabPass | Self::Other
        );
        (!has_none && !self.is_urps()).then(|| format!("UNITY_PASS_{}", self.name().to_ascii_uppercase()))
    }
}
