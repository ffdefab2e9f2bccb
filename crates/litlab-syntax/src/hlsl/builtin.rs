//! The types that the language itself names.

use std::fmt;

/// A component's type. In a mixed operation the later one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    /// A number written with no suffix, which adapts to what it meets.
    LiteralInt,
    Min12Int,
    Min16Int,
    Min16Uint,
    Int,
    Uint,
    LiteralFloat,
    Min10Float,
    Min16Float,
    Half,
    Float,
    Double,
}

impl Scalar {
    /// Every scalar type that has a keyword.
    pub const NAMED: [Self; 11] = {
        use Scalar::*;
        [Float, Half, Int, Uint, Bool, Double, Min16Float, Min10Float, Min16Int, Min12Int, Min16Uint]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Min12Int => "min12int",
            Self::Min16Int => "min16int",
            Self::Min16Uint => "min16uint",
            Self::Int | Self::LiteralInt => "int",
            Self::Uint => "uint",
            Self::Min10Float => "min10float",
            Self::Min16Float => "min16float",
            Self::Half => "half",
            Self::Float | Self::LiteralFloat => "float",
            Self::Double => "double",
        }
    }

    pub fn is_float(self) -> bool {
        self >= Self::LiteralFloat
    }

    pub fn is_integer(self) -> bool {
        self != Self::Bool && !self.is_float()
    }

    /// The type that a literal takes where nothing else decides.
    pub fn concrete(self) -> Self {
        match self {
            Self::LiteralInt => Self::Int,
            Self::LiteralFloat => Self::Float,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows, then columns.
    Matrix(u8, u8),
}

impl Shape {
    /// Rows and columns; a vector is one row.
    pub fn size(self) -> (u8, u8) {
        match self {
            Self::Scalar => (1, 1),
            Self::Vector(columns) => (1, columns),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }

    pub fn components(self) -> u8 {
        let (rows, columns) = self.size();
        rows * columns
    }

    pub fn is_matrix(self) -> bool {
        matches!(self, Self::Matrix(..))
    }

    /// A scalar for one component, and otherwise a vector.
    pub fn of_width(width: u8) -> Self {
        if width == 1 { Self::Scalar } else { Self::Vector(width) }
    }
}

/// A scalar, vector or matrix type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: Scalar,
    pub shape: Shape,
}

impl Numeric {
    /// Reads a name such as `half`, `uint2` or `float3x4`.
    pub fn from_name(name: &str) -> Option<Self> {
        if name == "dword" {
            return Some(Self { scalar: Scalar::Uint, shape: Shape::Scalar });
        }
        let (stem, shape) = match *name.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
                (&name[..name.len() - 3], Shape::Matrix(rows - b'0', columns - b'0'))
            }
            [.., width @ b'1'..=b'4'] => (&name[..name.len() - 1], Shape::Vector(width - b'0')),
            _ => (name, Shape::Scalar),
        };
        Scalar::NAMED.into_iter().find(|scalar| scalar.name() == stem).map(|scalar| Self { scalar, shape })
    }

    pub fn with_scalar(self, scalar: Scalar) -> Self {
        Self { scalar, ..self }
    }

    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}

impl fmt::Display for Numeric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.scalar.name())?;
        match self.shape {
            Shape::Scalar => Ok(()),
            Shape::Vector(width) => write!(f, "{width}"),
            Shape::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureShape {
    D1,
    D1Array,
    D2,
    D2Array,
    D2Multisampled,
    D2MultisampledArray,
    D3,
    Cube,
    CubeArray,
}

impl TextureShape {
    /// The coordinates within one layer.
    pub fn axes(self) -> u8 {
        match self {
            Self::D1 | Self::D1Array => 1,
            Self::D2 | Self::D2Array | Self::D2Multisampled | Self::D2MultisampledArray => 2,
            Self::D3 | Self::Cube | Self::CubeArray => 3,
        }
    }

    pub fn is_array(self) -> bool {
        matches!(self, Self::D1Array | Self::D2Array | Self::D2MultisampledArray | Self::CubeArray)
    }

    pub fn is_cube(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray)
    }

    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::D2Multisampled | Self::D2MultisampledArray)
    }

    /// The axes and the layer.
    pub fn coordinates(self) -> u8 {
        self.axes() + u8::from(self.is_array())
    }
}

/// A type that is not made of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectKind {
    /// `SamplerState`, or Direct3D 9's `sampler`.
    SamplerState,
    SamplerComparisonState,
    /// A texture and its sampler in one, such as `sampler2D`.
    Sampler(TextureShape),
    Texture(TextureShape),
    RwTexture(TextureShape),
    Buffer,
    RwBuffer,
    StructuredBuffer,
    RwStructuredBuffer,
    AppendStructuredBuffer,
    ConsumeStructuredBuffer,
    ByteAddressBuffer,
    RwByteAddressBuffer,
    InputPatch,
    OutputPatch,
    PointStream,
    LineStream,
    TriangleStream,
    String,
    /// A type of the effect framework. A shader may declare one, and can do nothing with it.
    Effect(&'static str),
}

macro_rules! object_names {
    ($($text:literal $kind:expr,)* ; $($effect:literal)*) => {
        impl ObjectKind {
            /// Every spelling. The first of a kind is its usual one.
            pub const NAMES: &[&str] = &[$($text,)* $($effect,)*];

            pub fn from_name(name: &str) -> Option<Self> {
                use {ObjectKind::*, TextureShape::*};
                match name {
                    $($text => Some($kind),)*
                    $($effect => Some(Effect($effect)),)*
                    _ => None,
                }
            }
        }
    };
}

object_names! {
    "SamplerState" SamplerState, "sampler" SamplerState, "SamplerComparisonState" SamplerComparisonState,
    "sampler1D" Sampler(D1), "sampler2D" Sampler(D2), "sampler3D" Sampler(D3), "samplerCUBE" Sampler(Cube),
    "Texture1D" Texture(D1), "Texture1DArray" Texture(D1Array), "Texture2D" Texture(D2),
    "Texture2DArray" Texture(D2Array), "Texture2DMS" Texture(D2Multisampled),
    "Texture2DMSArray" Texture(D2MultisampledArray), "Texture3D" Texture(D3), "TextureCube" Texture(Cube),
    "TextureCubeArray" Texture(CubeArray),
    "texture1D" Texture(D1), "texture2D" Texture(D2), "texture3D" Texture(D3), "textureCUBE" Texture(Cube),
    "RWTexture1D" RwTexture(D1), "RWTexture1DArray" RwTexture(D1Array), "RWTexture2D" RwTexture(D2),
    "RWTexture2DArray" RwTexture(D2Array), "RWTexture3D" RwTexture(D3),
    "Buffer" Buffer, "RWBuffer" RwBuffer, "StructuredBuffer" StructuredBuffer, "RWStructuredBuffer" RwStructuredBuffer,
    "AppendStructuredBuffer" AppendStructuredBuffer, "ConsumeStructuredBuffer" ConsumeStructuredBuffer,
    "ByteAddressBuffer" ByteAddressBuffer, "RWByteAddressBuffer" RwByteAddressBuffer,
    "RasterizerOrderedTexture1D" RwTexture(D1), "RasterizerOrderedTexture1DArray" RwTexture(D1Array),
    "RasterizerOrderedTexture2D" RwTexture(D2), "RasterizerOrderedTexture2DArray" RwTexture(D2Array),
    "RasterizerOrderedTexture3D" RwTexture(D3), "RasterizerOrderedBuffer" RwBuffer,
    "RasterizerOrderedStructuredBuffer" RwStructuredBuffer, "RasterizerOrderedByteAddressBuffer" RwByteAddressBuffer,
    "InputPatch" InputPatch, "OutputPatch" OutputPatch,
    "PointStream" PointStream, "LineStream" LineStream, "TriangleStream" TriangleStream,
    "string" String, "String" String,
    ;
    "texture" "Texture" "BlendState" "DepthStencilState" "RasterizerState" "DepthStencilView" "RenderTargetView"
    "VertexShader" "PixelShader" "GeometryShader" "HullShader" "DomainShader" "ComputeShader"
    "vertexshader" "pixelshader"
}

impl ObjectKind {
    pub fn name(self) -> &'static str {
        Self::NAMES.iter().find(|name| Self::from_name(name) == Some(self)).unwrap_or(&"object")
    }

    /// Whether shaders write to it: an unordered access view.
    pub fn is_writable(self) -> bool {
        use ObjectKind::*;
        matches!(
            self,
            RwTexture(_)
                | RwBuffer
                | RwStructuredBuffer
                | AppendStructuredBuffer
                | ConsumeStructuredBuffer
                | RwByteAddressBuffer
        )
    }

    pub fn is_patch(self) -> bool {
        matches!(self, Self::InputPatch | Self::OutputPatch)
    }

    pub fn is_stream(self) -> bool {
        matches!(self, Self::PointStream | Self::LineStream | Self::TriangleStream)
    }

    /// Whether an element type may follow in angle brackets.
    pub fn has_element(self) -> bool {
        use ObjectKind::*;
        !matches!(
            self,
            SamplerState
                | SamplerComparisonState
                | Sampler(_)
                | ByteAddressBuffer
                | RwByteAddressBuffer
                | String
                | Effect(_)
        )
    }
}
