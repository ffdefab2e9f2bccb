//! What travels along a wire, and how it is converted on the way.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Of one to four components.
    Vector(usize),
    /// In code it is a float, as in Unity.
    Boolean,
    Matrix(usize),
    Texture(Shape),
    Sampler,
    Gradient,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flat,
    Array,
    Volume,
    Cube,
}

impl Shape {
    /// As in `Texture2DArray`, and in ShaderLab.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flat => "2D",
            Self::Array => "2DArray",
            Self::Volume => "3D",
            Self::Cube => "Cube",
        }
    }
}

impl Kind {
    /// By the start of the name of a slot's or a property's class.
    pub fn of_class(name: &str) -> Option<Self> {
        Some(match name.trim_end_matches("Input") {
            "Vector1" | "Float" => Self::Vector(1),
            "Vector2" | "UV" => Self::Vector(2),
            "Vector3" | "ColorRGB" | "Position" | "Normal" | "Tangent" | "Bitangent" | "ViewDirection" => {
                Self::Vector(3)
            }
            "Vector4" | "ColorRGBA" | "Color" | "ScreenPosition" | "VertexColor" => Self::Vector(4),
            "Boolean" => Self::Boolean,
            "Matrix2" => Self::Matrix(2),
            "Matrix3" => Self::Matrix(3),
            "Matrix4" => Self::Matrix(4),
            "Texture2D" | "Texture" => Self::Texture(Shape::Flat),
            "Texture2DArray" => Self::Texture(Shape::Array),
            "Texture3D" => Self::Texture(Shape::Volume),
            "Cubemap" => Self::Texture(Shape::Cube),
            "SamplerState" => Self::Sampler,
            "Gradient" => Self::Gradient,
            _ => return None,
        })
    }

    pub fn hlsl(self) -> String {
        match self {
            Self::Vector(1) | Self::Boolean => "float".into(),
            Self::Vector(width) => format!("float{width}"),
            Self::Matrix(size) => format!("float{size}x{size}"),
            Self::Texture(shape) => format!("UnityTexture{}", shape.name()),
            Self::Sampler => "UnitySamplerState".into(),
            Self::Gradient => "Gradient".into(),
        }
    }

    /// In the editor's words.
    pub fn title(self) -> String {
        match self {
            Self::Vector(1) => "a Float".into(),
            Self::Vector(width) => format!("a Vector {width}"),
            Self::Boolean => "a Boolean".into(),
            Self::Matrix(size) => format!("a Matrix {size}"),
            Self::Texture(shape) => format!("a Texture {}", shape.name()),
            Self::Sampler => "a Sampler State".into(),
            Self::Gradient => "a Gradient".into(),
        }
    }

    /// Whether it is made of numbers, which a debugger can show.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Vector(_) | Self::Boolean | Self::Matrix(_))
    }
}

#[derive(Clone, Debug)]
pub struct Value {
    pub kind: Kind,
    /// An expression that needs no brackets around it.
    pub code: String,
    pub form: Form,
}

/// What else is known of a value.
#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Plain,
    /// A struct that is built on the spot. Code for one of its fields need not build it.
    Parts(Vec<(&'static str, String)>),
    /// It comes straight from a custom interpolator.
    Interpolated,
    /// A sub graph's input, with the parameter that tells whether the caller wired it.
    Testable(String),
}

/// The tiling and offset of a texture that has none.
pub const UNTILED: &str = "float4(1.0, 1.0, 0.0, 0.0)";

impl Value {
    pub fn new(kind: Kind, code: impl Into<String>) -> Self {
        Self { kind, code: code.into(), form: Form::Plain }
    }

    pub fn vector(numbers: &[f32]) -> Self {
        Self::new(Kind::Vector(numbers.len()), constructed(Kind::Vector(numbers.len()), numbers))
    }

    pub fn sampler(name: &str) -> Self {
        let form = Form::Parts(vec![("samplerstate", name.into())]);
        Self { kind: Kind::Sampler, code: format!("UnityBuildSamplerStateStruct({name})"), form }
    }

    /// A texture that is declared under this name.
    pub fn texture(shape: Shape, name: &str, is_tiled: bool, has_size: bool) -> Self {
        let is_flat = shape == Shape::Flat;
        let no_scale = if is_flat && !is_tiled { "NoScale" } else { "" };
        let no_size = if is_flat && !has_size { "NoTexelSize" } else { "" };
        let parts = vec![
            ("tex", name.into()),
            ("samplerstate", format!("sampler{name}")),
            ("texelSize", if has_size { format!("{name}_TexelSize") } else { Self::vector(&[1.0; 4]).code }),
            ("scaleTranslate", if is_tiled { format!("{name}_ST") } else { UNTILED.into() }),
        ];
        let code = format!("UnityBuildTexture{}Struct{no_scale}{no_size}({name})", shape.name());
        Self { kind: Kind::Texture(shape), code, form: Form::Parts(parts) }
    }

    /// The code for a field or a swizzle.
    pub fn member(&self, name: &str) -> String {
        match &self.form {
            Form::Parts(parts) if let Some((_, code)) = parts.iter().find(|(part, _)| *part == name) => code.clone(),
            _ => format!("{}.{name}", self.code),
        }
    }

    /// As a slot of another kind receives it, if a wire can join the two.
    pub fn converted(&self, kind: Kind) -> Option<Self> {
        let (code, hlsl) = (&self.code, kind.hlsl());
        let code = match (self.kind, kind) {
            (from, to) if from == to => return Some(self.clone()),
            (Kind::Vector(1), Kind::Boolean) => format!("float({code} != 0.0)"),
            (Kind::Vector(_), Kind::Boolean) => format!("float({code}.x != 0.0)"),
            (Kind::Boolean, Kind::Vector(1)) => code.clone(),
            (Kind::Vector(1), Kind::Vector(4)) if matches!(self.form, Form::Interpolated) => {
                format!("float4({code}.xxx, 1.0)")
            }
            (Kind::Vector(1) | Kind::Boolean, Kind::Vector(width)) if code.parse::<f32>().is_ok() => {
                format!("{hlsl}({})", vec![code.as_str(); width].join(", "))
            }
            (Kind::Vector(1) | Kind::Boolean, Kind::Vector(width)) => format!("{code}.{}", &"xxxx"[..width]),
            (Kind::Vector(from), Kind::Vector(to)) if from > to => format!("{code}.{}", &"xyzw"[..to]),
            (Kind::Vector(from), Kind::Vector(to)) => {
                format!("{hlsl}({code}, {})", ["0.0", "0.0", "0.0", "1.0"][from..to].join(", "))
            }
            (Kind::Matrix(from), Kind::Matrix(to)) if from > to => format!("(({hlsl}){code})"),
            _ => return None,
        };
        Some(Self::new(kind, code))
    }
}

/// The width that a node's dynamic vector slots share, given what is wired to them.
pub fn shared_width(wired: impl Iterator<Item = Kind>) -> usize {
    wired.filter_map(|kind| if let Kind::Vector(width @ 2..) = kind { Some(width) } else { None }).min().unwrap_or(1)
}

/// Likewise the size of its dynamic matrix slots; `None` if no matrix is wired.
pub fn shared_size(wired: impl Iterator<Item = Kind>) -> Option<usize> {
    wired.filter_map(|kind| if let Kind::Matrix(size) = kind { Some(size) } else { None }).min()
}

pub fn constructed(kind: Kind, numbers: &[f32]) -> String {
    let list = numbers.iter().map(|&number| literal(number)).collect::<Vec<_>>().join(", ");
    if numbers.len() == 1 { list } else { format!("{}({list})", kind.hlsl()) }
}

fn literal(number: f32) -> String {
    if number.is_finite() { format!("{number:?}") } else { format!("asfloat({:#x})", number.to_bits()) }
}
