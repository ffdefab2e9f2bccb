//! Where the names of Unity's shader library are declared.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use litlab_source::{Code, Diagnostic, SourceFile};
use litlab_syntax::Symbol;
use litlab_syntax::hlsl::{self, Item, Name, TypeKind};
use litlab_syntax::preprocess::{Preprocessor, Resolver, Source};

use crate::predefined::{CG_PRELUDE, Environment, generated};
use crate::{LightMode, Options};

/// The files that people include by name. Each may rely on those before it.
pub const USUAL_INCLUDES: [&str; 5] =
    ["UnityCG.cginc", "Lighting.cginc", "AutoLight.cginc", "UnityPBSLighting.cginc", "UnityMetaPass.cginc"];

/// What a program has to include to know a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// Nothing: every `CGPROGRAM` knows it.
    Everywhere,
    File(&'static str),
}

struct LibraryOnly;

impl Resolver for LibraryOnly {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        super::include_source(name).ok_or_else(|| Diagnostic::error(Code::MissingInclude, name))
    }
}

static HOMES: LazyLock<BTreeMap<Symbol, Home>> = LazyLock::new(|| {
    let options = Options::default();
    let environment = Environment {
        options: &options,
        target: 30,
        light_mode: LightMode::Always,
        stage: None,
        linear: false,
        lightmaps: Default::default(),
        numbers: &[],
        // A spot light has the most variables.
        flags: &["SPOT"],
    };
    let mut preprocessor = Preprocessor::new(&LibraryOnly);
    preprocessor.run(&environment.macros());
    let includes = USUAL_INCLUDES.map(|file| (Home::File(file), generated("names", format!("#include \"{file}\""))));
    let mut homes = BTreeMap::new();
    for (home, source) in [(Home::Everywhere, CG_PRELUDE.clone())].into_iter().chain(includes) {
        preprocessor.run(&source);
        let output = preprocessor.output();
        let (unit, _) = hlsl::parse(&output.tokens, &output.source_map);
        let declared = unit.items.iter().flat_map(declared).map(|name| &name.text);
        for name in declared.chain(output.macros.iter().map(|defined| &defined.name)) {
            homes.entry(name.clone()).or_insert(home);
        }
    }
    homes
});

/// The first of the usual places that declares a variable, function, type or macro.
pub fn home_of(name: &str) -> Option<Home> {
    HOMES.get(name).copied()
}

/// All that have a [`Home`].
pub fn declared_names() -> impl Iterator<Item = &'static str> {
    HOMES.keys().map(Symbol::as_str)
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
