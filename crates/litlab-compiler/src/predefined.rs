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
        let mut flags: Vec<_> = PLATFORM.iter().chain(self.flags).map(|&flag| flag.to_owned()).collect();
        flags.push(self.lightmaps.macro_name().to_owned());
        flags.extend(self.light_mode.macro_name());
        flags.extend(self.stage.map(stage_macro));
        flags.extend((!self.linear).then(|| "UNITY_COLORSPACE_GAMMA".to_owned()));
        let numbers = [("SHADER_TARGET", self.target), ("UNITY_VERSION", self.options.unity_version)];
        let numbers = numbers.iter().chain(self.numbers).map(|&(name, value)| (name.to_owned(), value.to_string()));
        let numbers: Vec<_> = numbers.collect();
        let flags: Vec<_> = flags.into_iter().map(|flag| (flag, "1".to_owned())).collect();
        let mut text = String::new();
        for (name, value) in flags.iter().chain(&numbers).chain(&self.options.defines) {
            // Writing to a string cannot fail.
            let _ = writeln!(text, "#define {name} {value}");
        }
        generated("predefined", text)
    }
}
