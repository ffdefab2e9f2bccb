//! The words that may stand before a type.

macro_rules! modifiers {
    ($($name:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Modifier {
            $($name,)*
        }

        impl Modifier {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($text => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

modifiers! {
    Typedef "typedef" Const "const" Static "static" Uniform "uniform" Extern "extern" Volatile "volatile"
    Shared "shared" GroupShared "groupshared" GloballyCoherent "globallycoherent" Precise "precise"
    Inline "inline" Export "export" In "in" Out "out" InOut "inout"
    RowMajor "row_major" ColumnMajor "column_major" Unorm "unorm" Snorm "snorm"
    Linear "linear" Centroid "centroid" NoInterpolation "nointerpolation" NoPerspective "noperspective" Sample "sample"
    Point "point" Line "line" Triangle "triangle" LineAdjacent "lineadj" TriangleAdjacent "triangleadj"
}

impl Modifier {
    /// Whether the word may also be a name.
    pub(super) fn is_contextual(self) -> bool {
        matches!(self, Self::Sample | Self::Centroid | Self::NoPerspective | Self::Precise | Self::Export)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers(u32);

impl Modifiers {
    pub fn has(self, modifier: Modifier) -> bool {
        self.0 & (1 << modifier as u32) != 0
    }

    #[must_use]
    pub fn with(self, modifier: Modifier) -> Self {
        Self(self.0 | (1 << modifier as u32))
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The first of these that is present.
    pub fn any_of(self, modifiers: &[Modifier]) -> Option<Modifier> {
        modifiers.iter().copied().find(|&modifier| self.has(modifier))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a parameter's value is copied in.
    pub fn is_input(self) -> bool {
        !self.has(Modifier::Out) || self.has(Modifier::In) || self.has(Modifier::InOut)
    }

    /// Whether a parameter's value is copied out.
    pub fn is_output(self) -> bool {
        self.has(Modifier::Out) || self.has(Modifier::InOut)
    }
}
