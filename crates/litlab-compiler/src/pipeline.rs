//! All that the compiler does differently for each render pipeline.

use litlab_source::{Code, Diagnostic, nearest};
use litlab_syntax::shaderlab::{Tag, Tags};

use crate::LightMode;

/// Unity's scriptable pipelines come as packages whose names start so.
const SCRIPTABLE_PACKAGES: &str = "com.unity.render-pipelines.";

/// The render pipeline that shaders are compiled for. It decides their SubShader, light modes and include library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pipeline {
    /// The Built-in render pipeline.
    #[default]
    BuiltIn,
    /// The Universal Render Pipeline.
    Urp,
}

/// The pipeline that a SubShader's tag or a package belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Any,
    Urp,
    /// A tag that is meant for URP, which does not match it.
    MisspeltUrp,
    /// The library that scriptable pipelines share. Any shader may use a copy in its project.
    Scriptable,
    /// HDRP, or a project's own pipeline.
    Other,
}

impl Owner {
    pub fn of_tags(tags: &Tags) -> Self {
        let tag = tags.get(Pipeline::TAG).unwrap_or_default();
        let lower = tag.to_ascii_lowercase();
        if tag.is_empty() {
            Self::Any
        } else if tag.split(',').any(|name| name.trim().eq_ignore_ascii_case(Pipeline::URP_TAG)) {
            Self::Urp
        } else if ["universal", "lightweight", "urp"].iter().any(|word| lower.contains(word))
            || nearest(tag, [Pipeline::URP_TAG, "UniversalRenderPipeline"]).is_some()
        {
            Self::MisspeltUrp
        } else {
            Self::Other
        }
    }

    pub fn of_package(name: &str) -> Self {
        match name.to_ascii_lowercase().strip_prefix(SCRIPTABLE_PACKAGES) {
            None => Self::Any,
            Some("core") => Self::Scriptable,
            Some("universal" | "universal-config") => Self::Urp,
            Some(_) => Self::Other,
        }
    }

    pub fn is_urp(self) -> bool {
        matches!(self, Self::Urp | Self::MisspeltUrp)
    }

    /// For code of this owner, in a pipeline that cannot run it.
    pub fn refuse_code(self) -> Diagnostic {
        if self == Self::Other {
            let message = "this shader is for HDRP or another pipeline; litlab runs the Built-in one and URP";
            return Diagnostic::error(Code::Unsupported, message);
        }
        Diagnostic::error(Code::WrongPipeline, "this is a URP shader, and the Built-in render pipeline is drawing it")
            .with_help("`--pipeline urp` draws it with URP")
    }

    /// For a shader that has no SubShader but one with this tag.
    pub fn refuse_tag(self, tag: &Tag) -> Diagnostic {
        let message = format!("the render pipeline `{}` is not supported, only the Built-in one and URP", tag.value);
        let error = if self.is_urp() { self.refuse_code() } else { Diagnostic::error(Code::Unsupported, message) };
        error.at(tag.location.clone())
    }
}

impl Pipeline {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::BuiltIn, Self::Urp];
    /// The name of the tag that keeps a SubShader for one pipeline.
    pub const TAG: &str = "RenderPipeline";
    /// URP's value of that tag.
    pub const URP_TAG: &str = "UniversalPipeline";

    /// As flags and scene files write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn => "builtin",
            Self::Urp => "urp",
        }
    }

    /// Whether a SubShader's tag is meant for URP, and is not URP's.
    pub fn is_misspelt_in(tags: &Tags) -> bool {
        Owner::of_tags(tags) == Owner::MisspeltUrp
    }

    /// Whether it draws a pass of this mode without being asked to by a renderer feature.
    pub fn draws(self, mode: LightMode) -> bool {
        use LightMode::{Always, ForwardAdd, ForwardBase, ShadowCaster, Vertex, VertexLm, VertexLmRgbm};
        match self {
            Self::BuiltIn => {
                matches!(mode, Always | ForwardBase | ForwardAdd | Vertex | VertexLm | VertexLmRgbm | ShadowCaster)
            }
            Self::Urp => mode == ShadowCaster || mode.is_urps(),
        }
    }

    /// Whether it paints an object magenta for having a pass of this mode.
    pub fn rejects(self, mode: LightMode) -> bool {
        use LightMode::{Always, ForwardBase, PrepassBase, Vertex, VertexLm, VertexLmRgbm};
        self == Self::Urp && matches!(mode, Always | ForwardBase | PrepassBase | Vertex | VertexLm | VertexLmRgbm)
    }

    /// Whether it takes a SubShader or an include file that has this owner.
    pub(crate) fn accepts(self, owner: Owner) -> bool {
        matches!((self, owner), (_, Owner::Any | Owner::Scriptable) | (Self::Urp, Owner::Urp))
    }
}

impl std::str::FromStr for Pipeline {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = Self::ALL.into_iter().find(|pipeline| pipeline.name() == name);
        known.ok_or_else(|| format!("there is no pipeline named `{name}`, only `builtin` and `urp`"))
    }
}
