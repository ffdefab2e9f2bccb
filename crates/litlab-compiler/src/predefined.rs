//! The macros and includes that Unity puts ahead of a program when it compiles for Direct3D 11 on a desktop.

use std::fmt::Write;
use std::sync::{Arc, LazyLock};

use litlab_source::{Origin, SourceFile};
use litlab_syntax::preprocess::Source;

use crate::pragmas::stage_macro;
use crate::{LightMode, Options, Stage, library};

const PLATFORM: &[&str] = &[
    "SHADER_API_D3D11",
    "SHADER_API_DESKTOP",
    "UNITY_PBS_USE_BRDF1",
    "UNITY_SPECCUBE_BOX_PROJECTION",
    "UNITY_SPECCUBE_BLENDING",
    "UNITY_ENABLE_DETAIL_NORMALMAP",
    "UNITY_ENABLE_REFLECTION_BUFFERS",
    "UNITY_USE_DITHER_MASK_FOR_ALPHABLENDED_SHADOWS",
    "UNITY_LIGHT_PROBE_PROXY_VOLUME",
];

/// Of the text that defines the macros.
const USUAL_LENGTH: usize = 1024;

/// How lightmaps are encoded, which a macro tells to shaders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LightmapFormat {
    #[default]
    Hdr,
    Rgbm,
    DoubleLdr,
}

impl LightmapFormat {
    fn macro_name(self) -> &'static str {
        match self {
            Self::Hdr => "UNITY_LIGHTMAP_FULL_HDR",
            Self::Rgbm => "UNITY_LIGHTMAP_RGBM_ENCODING",
            Self::DoubleLdr => "UNITY_LIGHTMAP_DLDR_ENCODING",
        }
    }
}

/// What `CGPROGRAM` includes without being asked.
pub(crate) static CG_PRELUDE: LazyLock<Arc<Source>> = LazyLock::new(|| {
    let includes = ["HLSLSupport", "UnityShaderVariables", "UnityShaderUtilities"];
    generated("prelude", includes.map(|name| format!("#include \"{name}.cginc\"\n")).concat())
});

pub(crate) fn generated(name: &str, text: String) -> Arc<Source> {
    Source::whole(&SourceFile::new(format!("{}/{name}", library::FOLDER), Origin::Generated, text))
}

/// Everything that tells one run over a program from another.
pub(crate) struct Environment<'a> {
    pub options: &'a Options,
    pub target: u32,
    pub light_mode: LightMode,
    pub stage: Option<Stage>,
    pub linear: bool,
    pub lightmaps: LightmapFormat,
    /// Further macros, with their values.
    pub numbers: &'a [(&'a str, u32)],
    /// The keywords, and any other macros that are just defined.
    pub flags: &'a [&'a str],
}

impl Environment<'_> {
    pub fn macros(&self) -> Arc<Source> {
        let (light_mode, stage) = (self.light_mode.macro_name(), self.stage.map(stage_macro));
        let gamma = (!self.linear).then_some("UNITY_COLORSPACE_GAMMA");
        let others = [Some(self.lightmaps.macro_name()), light_mode.as_deref(), stage.as_deref(), gamma];
        let mut text = String::with_capacity(USUAL_LENGTH);
        for flag in PLATFORM.iter().chain(self.flags).chain(others.iter().flatten()) {
            text.extend(["#define ", flag, " 1\n"]);
        }
        let numbers = [("SHADER_TARGET", self.target), ("UNITY_VERSION", self.options.unity_version)];
        for (name, value) in numbers.iter().chain(self.numbers) {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "#define {name} {value}");
        }
        for (name, value) in &self.options.defines {
            text.extend(["#define ", name, " ", value, "\n"]);
        }
        generated("predefined", text)
    }
}
