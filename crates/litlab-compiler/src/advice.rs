//! Tells where a name that the user's code lacks comes from: a built-in include file, or a property.

use std::sync::{Arc, LazyLock};

use litlab_hlsl::codes;
use litlab_source::{Diagnostic, Location, SourceFile};
use litlab_syntax::hlsl::{self, Item, TypeKind};
use litlab_syntax::preprocess::{Preprocessor, Resolver, Source};
use litlab_syntax::{SourceMap, Symbol};
use rustc_hash::FxHashSet;

use crate::predefined::{CG_PRELUDE, Environment, generated};
use crate::{Options, Property, PropertyKind, TextureKind, library};

/// The files that people include by name. Each may rely on those before it.
const USUAL: [&str; 5] =
    ["UnityCG.cginc", "Lighting.cginc", "AutoLight.cginc", "UnityPBSLighting.cginc", "UnityMetaPass.cginc"];

struct LibraryOnly;

impl Resolver for LibraryOnly {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        library::include_source(name).ok_or_else(|| Diagnostic::error("missing-include", name))
    }
}

/// Each usual file, with the names that are known once it has been included.
static NAMES: LazyLock<Vec<(&str, FxHashSet<Symbol>)>> = LazyLock::new(|| {
    let options = Options::default();
    let environment = Environment {
        options: &options,
        target: 30,
        light_mode: None,
        stage: None,
        linear: false,
        keywords: &["POINT"],
    };
    let mut preprocessor = Preprocessor::new(&LibraryOnly);
    preprocessor.run(&environment.macros());
    preprocessor.run(&CG_PRELUDE);
    let names_after = |file| {
        preprocessor.run(&generated("advice", format!("#include \"{file}\"")));
        let output = preprocessor.output();
        let (unit, _) = hlsl::parse(&output.tokens, &output.source_map);
        (file, unit.items.iter().flat_map(declared).chain(output.macros.iter().map(|defined| defined.name)).collect())
    };
    USUAL.into_iter().map(names_after).collect()
});

fn declared(item: &Item) -> Vec<Symbol> {
    match item {
        Item::Function(function) => vec![function.path.name.text],
        Item::Declaration(declaration) => {
            let type_name =
                if let TypeKind::Struct(definition) = &declaration.ty.kind { definition.name } else { None };
            declaration
                .declarators
                .iter()
                .map(|declarator| declarator.name)
                .chain(type_name)
                .map(|name| name.text)
                .collect()
        }
        Item::Namespace(..) => Vec::new(),
    }
}

/// If the fault comes from a built-in file that is not included, naming that file replaces any other advice.
pub(crate) fn suggest_include(fault: &mut Diagnostic, map: &SourceMap) {
    let Some(location) = &fault.location else { return };
    let suspects = match fault.code {
        codes::UNKNOWN_NAME => vec![location.text()],
        // A macro that is not defined tends to derail the parser instead of being reported as unknown.
        "syntax" => words_before(location).filter(|word| !word.contains(char::is_lowercase)).collect(),
        _ => return,
    };
    let is_included = |file| map.files().iter().any(|included| included.path().ends_with(file));
    let advice = suspects.into_iter().find_map(|name| {
        let symbol = Symbol::new(name);
        let (file, _) =
            NAMES.iter().find(|(_, names)| names.contains(&symbol)).filter(|(file, _)| !is_included(file))?;
        Some(format!("`{name}` comes from a built-in file: add `#include \"{file}\"` above this code"))
    });
    if let Some(advice) = advice {
        (fault.help, fault.fix) = (vec![advice], None);
    }
}

/// A property does not declare its variable, nor those that Unity fills in beside a texture.
pub(crate) fn suggest_uniform(fault: &mut Diagnostic, properties: &[Property]) {
    // The place may be the call of a macro that made the name, so the name is taken from the message.
    let Some(name) = fault.message.split('`').nth(1).filter(|_| fault.code == codes::UNKNOWN_NAME) else { return };
    let advice = properties.iter().find_map(|property| {
        let (reason, ty) = match (name.strip_prefix(&property.name)?, property.kind) {
            ("", kind) => ("is a property", uniform_type(kind)),
            ("_ST" | "_TexelSize" | "_HDR", PropertyKind::Texture(_)) => ("comes with the texture", "float4"),
            _ => return None,
        };
        Some(format!(
            "`{name}` {reason}, but the program has to declare it too: add `{ty} {name};` above this function"
        ))
    });
    if let Some(advice) = advice {
        (fault.help, fault.fix) = (vec![advice], None);
    }
}

fn uniform_type(kind: PropertyKind) -> &'static str {
    match kind {
        PropertyKind::Float | PropertyKind::Range { .. } => "float",
        PropertyKind::Integer => "int",
        PropertyKind::Color | PropertyKind::Vector => "float4",
        PropertyKind::Texture(TextureKind::D2 | TextureKind::Any) => "sampler2D",
        PropertyKind::Texture(TextureKind::D3) => "sampler3D",
        PropertyKind::Texture(TextureKind::Cube) => "samplerCUBE",
        PropertyKind::Texture(TextureKind::D2Array) => "Texture2DArray",
        PropertyKind::Texture(TextureKind::CubeArray) => "TextureCubeArray",
    }
}

/// The last few words up to the end of `location`, the nearest first.
fn words_before(location: &Location) -> impl Iterator<Item = &str> {
    let text = &location.file.text()[..location.range.end];
    text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).take(5)
}
