//! The settings of Unity's texture importer that change the picture.

use litlab_frame::{Dimension, Filter, Sampler, Wrap};

use crate::limits::MAX_TEXTURE_SIDE;

/// The default is that of a scene file, which unlike Unity's keeps the picture's size.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportSettings {
    pub kind: TextureKind,
    pub shape: TextureShape,
    pub alpha: AlphaSource,
    /// Whether invisible texels take the colour of visible ones, so that filtering leaves no fringe.
    pub alpha_is_transparency: bool,
    /// Has no effect on normal maps and HDR pictures.
    pub srgb: bool,
    pub sampler: Sampler,
    pub mipmaps: bool,
    /// Whether an sRGB texture's mipmaps average light rather than bytes, as suits a Linear project.
    pub linear_mipmaps: bool,
    /// Whether an HDR picture's linear values are encoded, as a Gamma project has them.
    pub hdr_to_gamma: bool,
    /// A larger picture, face or slice is scaled down to this.
    pub max_size: u32,
    pub non_power_of_two: PowerOfTwo,
}

impl Default for ImportSettings {
    fn default() -> Self {
        Self {
            kind: TextureKind::Color,
            shape: TextureShape::Flat,
            alpha: AlphaSource::Input,
            alpha_is_transparency: false,
            srgb: true,
            sampler: Sampler::new(Filter::Bilinear, Wrap::Repeat),
            mipmaps: true,
            linear_mipmaps: false,
            hdr_to_gamma: false,
            max_size: MAX_TEXTURE_SIDE as u32,
            non_power_of_two: PowerOfTwo::Keep,
        }
    }
}

/// Normal maps are stored as (1, y, y, x), as on Unity's desktop platforms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureKind {
    Color,
    NormalMap,
    /// A normal map made from grey heights. Unity's default bumpiness is 0.25; `smooth` is its Sobel filter.
    NormalMapFromHeight {
        bumpiness: f32,
        smooth: bool,
    },
}

/// A grid is columns and rows, read from the top left. Without one, the picture is a strip of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureShape {
    Flat,
    Cube(CubeLayout),
    Volume { grid: Option<[u32; 2]> },
    Array { grid: Option<[u32; 2]> },
}

impl TextureShape {
    pub fn dimension(self) -> Dimension {
        match self {
            Self::Flat => Dimension::D2,
            Self::Cube(_) => Dimension::Cube,
            Self::Volume { .. } => Dimension::D3,
            Self::Array { .. } => Dimension::D2Array,
        }
    }
}

/// How one picture holds a cubemap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CubeLayout {
    /// Chosen by the picture's proportions.
    Auto,
    /// A cross, or a strip in the order +X, -X, +Y, -Y, +Z, -Z.
    Faces,
    LatLong,
    /// A photograph of a mirrored ball.
    SphereMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlphaSource {
    Opaque,
    Input,
    Gray,
    /// The picture's alpha, or its grey if it is wholly opaque: what a cookie needs.
    InputOrGray,
}

/// What becomes of a side that is not a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PowerOfTwo {
    Keep,
    Nearest,
    Larger,
    Smaller,
}

impl PowerOfTwo {
    pub(crate) fn apply(self, side: usize) -> usize {
        let (smaller, larger) = (1 << side.ilog2(), side.next_power_of_two());
        match self {
            Self::Keep => side,
            Self::Nearest if side - smaller < larger - side => smaller,
            Self::Nearest | Self::Larger => larger,
            Self::Smaller => smaller,
        }
    }
}
