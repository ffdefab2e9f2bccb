//! What a file is, by its name.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The name under which a shell offers what it has read from standard input.
pub const STANDARD_INPUT: &str = "-";

/// The files that a user can name as an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// litlab's own, in TOML.
    Scene,
    UnityScene,
    Prefab,
    Material,
    Shader,
    /// A Shader Graph, which is turned into a shader.
    Graph,
    /// Text from a tutorial, which is completed into a shader.
    Pasted,
    /// It means something only through a shader that includes it.
    Include,
    /// It means something only through a graph that uses it.
    SubGraph,
}

impl InputKind {
    /// Those that give a picture, from the one that says most about it.
    pub const DRAWABLE: [Self; 7] =
        [Self::Scene, Self::UnityScene, Self::Prefab, Self::Material, Self::Shader, Self::Graph, Self::Pasted];

    /// In any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        Self::of_file(&split_part(path.as_ref()).0)
    }

    fn of_file(path: &Path) -> Option<Self> {
        if path.as_os_str() == STANDARD_INPUT {
            return Some(Self::Pasted);
        }
        let written = path.extension()?;
        let is_written = |kind: &Self| kind.extensions().iter().any(|own| written.eq_ignore_ascii_case(own));
        Self::DRAWABLE.into_iter().chain([Self::Include, Self::SubGraph]).find(is_written)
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
        matches!(self, Self::Material) || self.gives_a_shader()
    }

    /// Whether a material can have it for its shader.
    pub fn gives_a_shader(self) -> bool {
        matches!(self, Self::Shader | Self::Graph | Self::Pasted)
    }

    /// Whether Unity imports the file as a shader.
    pub fn is_shader_asset(path: impl AsRef<Path>) -> bool {
        matches!(Self::of(path), Some(Self::Shader | Self::Graph))
    }

    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Scene => &["toml"],
            Self::UnityScene => &["unity"],
            Self::Prefab => &["prefab"],
            Self::Material => &["mat"],
            Self::Shader => &["shader"],
            Self::Graph => &["shadergraph"],
            Self::Pasted => &["txt", "md"],
            Self::Include => &["cginc", "hlsl"],
            Self::SubGraph => &["shadersubgraph"],
        }
    }
}

/// `notes.md#2` is the second shader in that pasted text. Any other path is all file.
pub fn split_part(path: &Path) -> (PathBuf, Option<usize>) {
    let split = || {
        let (name, number) = path.file_name()?.to_str()?.rsplit_once('#')?;
        let file = path.with_file_name(name);
        (InputKind::of_file(&file)? == InputKind::Pasted).then_some((file, Some(number.parse().ok()?)))
    };
    split().unwrap_or_else(|| (path.to_owned(), None))
}

/// The inverse of [`split_part`].
pub fn with_part(file: &Path, part: Option<usize>) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(part.map(|part| format!("#{part}")).unwrap_or_default());
    path.into()
}

/// In lower case; empty if there is none.
pub fn extension(path: impl AsRef<Path>) -> String {
    path.as_ref().extension().and_then(OsStr::to_str).unwrap_or_default().to_ascii_lowercase()
}
