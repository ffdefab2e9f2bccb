//! The settings that decide whether a mistake in a URP shader shows.

/// From a project's pipeline asset and renderer, or from a scene.
#[derive(Clone, Copy, Debug)]
pub struct UrpRenderer {
    pub forward_plus: bool,
    pub main_shadows: bool,
    /// Whether the main light has more than one.
    pub cascades: bool,
    pub additional_shadows: bool,
    /// Whether the depth texture is drawn with `DepthOnly` passes, unless normals are wanted too.
    pub depth_prepass: bool,
    /// Whether a feature has depth and normals drawn with `DepthNormals` passes.
    pub normals_prepass: bool,
    /// Whether opaque objects are drawn only where a prepass has left their depth.
    pub depth_priming: bool,
    pub lod_cross_fade: bool,
}
