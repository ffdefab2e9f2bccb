//! Where the names of Unity's shader library are declared.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use litlab_files::Memory;
use litlab_source::Location;
use litlab_syntax::Symbol;
use litlab_syntax::hlsl::{self, Item, Name, TypeKind};
use litlab_syntax::preprocess::Preprocessor;

use crate::includes::{Includes, ShaderIncludes};
use crate::predefined::{CG_PRELUDE, Environment, generated};
use crate::texts::Texts;
use crate::{LightMode, Mode, Options, Pipeline};

const BUILT_IN_INCLUDES: &[&str] =
    &["UnityCG.cginc", "Lighting.cginc", "AutoLight.cginc", "UnityPBSLighting.cginc", "UnityMetaPass.cginc"];

const URP_INCLUDES: &[&str] = &[
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl",
    "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareOpaqueTexture.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MetaInput.hlsl",
    "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl",
    "Packages/com.unity.render-pipelines.core/ShaderLibrary/ParallaxMapping.hlsl",
];

/// The files that people include by name, as an `#include` writes them. In the Built-in pipeline each may rely on those
/// before it, and in URP on the first.
pub fn usual_includes(pipeline: Pipeline) -> &'static [&'static str] {
    match pipeline {
        Pipeline::BuiltIn => BUILT_IN_INCLUDES,
        Pipeline::Urp => URP_INCLUDES,
    }
}

/// What a program has to include to know a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// Nothing: every `CGPROGRAM` knows it, or in URP every program.
    Everywhere,
    File(&'static str),
}

type Homes = BTreeMap<Symbol, (Home, Location)>;

fn homes(pipeline: Pipeline) -> &'static Homes {
    static BUILT_IN: LazyLock<Homes> = LazyLock::new(|| survey(Pipeline::BuiltIn));
    static URP: LazyLock<Homes> = LazyLock::new(|| survey(Pipeline::Urp));
    match pipeline {
        Pipeline::BuiltIn => &BUILT_IN,
        Pipeline::Urp => &URP,
    }
}

/// URP's library is read as for a lone shader, which has the names of all versions.
fn survey(pipeline: Pipeline) -> Homes {
    let is_urp = pipeline == Pipeline::Urp;
    let texts = Texts::new(Arc::new(Memory::default()), Arc::default());
    let library = Includes::new(texts, Options { pipeline, ..Options::default() });
    let environment = Environment {
        options: &library.options,
        target: 30,
        light_mode: LightMode::Always,
        stage: None,
        linear: false,
        lightmaps: Default::default(),
        numbers: &library.library_macros(Mode::default()),
        // A spot light has the most variables.
        flags: if is_urp { &[] } else { &["SPOT"] },
    };
    let prelude = if is_urp { generated("prelude", String::new()) } else { CG_PRELUDE.clone() };
    let resolver = ShaderIncludes { includes: &library, shader: prelude.file() };
    let mut preprocessor = Preprocessor::new(&resolver);
    preprocessor.run(&environment.macros());
    let include = |&file| (Home::File(file), generated("names", format!("#include \"{file}\"")));
    let mut homes = BTreeMap::new();
    for (home, source) in
        [(Home::Everywhere, prelude.clone())].into_iter().chain(usual_includes(pipeline).iter().map(include))
    {
        preprocessor.run(&source);
        let output = preprocessor.output();
        let (unit, _) = hlsl::parse(&output.tokens, &output.source_map);
        let declared = unit.items.iter().flat_map(declared).map(|name| (&name.text, name.span));
        for (name, span) in declared.chain(output.macros.iter().map(|defined| (&defined.name, defined.name_span))) {
            homes.entry(name.clone()).or_insert_with(|| (home, output.source_map.spelling(span)));
        }
    }
    homes.retain(|name, _| !(is_urp && is_private(name.as_str())));
    homes
}

/// Whether only litlab's library has the name, so that no shader should use it.
pub fn is_private(name: &str) -> bool {
    name.trim_start_matches('_').get(..6).is_some_and(|start| start.eq_ignore_ascii_case("litlab"))
}

/// The first of the usual places that declares a variable, function, type or macro.
pub fn home_of(pipeline: Pipeline, name: &str) -> Option<Home> {
    homes(pipeline).get(name).map(|&(home, _)| home)
}

/// Where the embedded library first declares a name that has a [`Home`].
pub fn declaration_of(pipeline: Pipeline, name: &str) -> Option<&'static Location> {
    homes(pipeline).get(name).map(|(_, place)| place)
}

/// All that have a [`Home`].
pub fn declared_names(pipeline: Pipeline) -> impl Iterator<Item = &'static str> {
    homes(pipeline).keys().map(Symbol::as_str)
}

fn declared(item: &Item) -> Vec<&Name> {
    match item {
        Item::Function(function) => vec![&function.path.name],
        Item::Declaration(declaration) => {
            let own = if let TypeKind::Struct(it) = &declaration.ty.kind { it.name.as_ref() } else { None };
            declaration.declarators.iter().map(|declarator| &declarator.name).chain(own).collect()
        }
        Item::Namespace(..) => Vec::new(),
    }
}
