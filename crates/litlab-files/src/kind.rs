//! What a file is, by its name.

use std::ffi::OsStr;
use std::path::Path;

/// The files that a user can name as an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// litlab's own, in TOML.
    Scene,
    UnityScene,
    Prefab,
    Material,
    Shader,
    /// It means something only through a shader that includes it.
    Include,
}

impl InputKind {
    /// Those that give a picture, from the one that says most about it.
    pub const DRAWABLE: [Self; 5] = [Self::Scene, Self::UnityScene, Self::Prefab, Self::Material, Self::Shader];

    /// In any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let written = path.as_ref().extension()?;
        let is_written = |kind: &Self| kind.extensions().iter().any(|own| written.eq_ignore_ascii_case(own));
        Self::DRAWABLE.into_iter().chain([Self::Include]).find(is_written)
    }

    pub fn is_kind_of(self, path: impl AsRef<Path>) -> bool {
        Self::of(path) == Some(self)
    }

    /// The usual one.
    pub fn extension(self) -> &'static str {
        self.extensions()[0]
    }

    /// Whether it has no objects of its own, and is shown on a preview object.
    pub fn needs_preview(self) -> bool {
        matches!(self, Self::Shader | Self::Material)
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Scene => &["toml"],
            Self::UnityScene => &["unity"],
            Self::Prefab => &["prefab"],
            Self::Material => &["mat"],
            Self::Shader => &["shader"],
            Self::Include => &["cginc", "hlsl"],
        }
    }
}

/// In lower case; empty if there is none.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}
