//! Tells where a name that the user's code lacks comes from: a built-in include file, a property or a macro.

use std::sync::{Arc, LazyLock};

use litlab_source::{Code, Diagnostic, Location, SourceFile};
use litlab_syntax::hlsl::{self, Item, TypeKind};
use litlab_syntax::preprocess::{Macro, Preprocessed, Preprocessor, Resolver, Source};
use litlab_syntax::{SourceMap, Symbol};
use rustc_hash::FxHashSet;

use crate::predefined::{CG_PRELUDE, Environment, generated};
use crate::{LightMode, Options, Property, PropertyKind, TextureKind, library};

/// The files that people include by name. Each may rely on those before it.
const USUAL: [&str; 5] =
    ["UnityCG.cginc", "Lighting.cginc", "AutoLight.cginc", "UnityPBSLighting.cginc", "UnityMetaPass.cginc"];

struct LibraryOnly;

impl Resolver for LibraryOnly {
    fn include(&self, name: &str, _: &SourceFile) -> Result<Arc<Source>, Diagnostic> {
        library::include_source(name).ok_or_else(|| Diagnostic::error(Code::MissingInclude, name))
    }
}

/// Each usual file, with the names that are known once it has been included.
static NAMES: LazyLock<Vec<(&str, FxHashSet<Symbol>)>> = LazyLock::new(|| {
    let options = Options::default();
    let environment = Environment {
        options: &options,
        target: 30,
        light_mode: LightMode::Always,
        stage: None,
        linear: false,
        flags: &["POINT"],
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

pub(crate) fn advise(fault: &mut Diagnostic, preprocessed: &Preprocessed, properties: &[Property]) {
    suggest_include(fault, &preprocessed.source_map);
    suggest_macro(fault);
    if fault.code == Code::UnknownName {
        suggest_older_pasting(fault, &preprocessed.macros);
        suggest_uniform(fault, properties);
        suggest_internal_data(fault);
    }
}

/// The names that a message quotes. Its place may be only the call of the macro that made one.
fn quoted(message: &str) -> impl Iterator<Item = &str> {
    message.split('`').skip(1).step_by(2)
}

fn replace_help(fault: &mut Diagnostic, advice: Option<String>) {
    if let Some(advice) = advice {
        (fault.help, fault.fix) = (vec![advice], None);
    }
}

/// If the fault comes from a built-in file that is not included, naming that file replaces any other advice.
fn suggest_include(fault: &mut Diagnostic, map: &SourceMap) {
    let Some(location) = &fault.location else { return };
    let suspects = match fault.code {
        Code::UnknownName => vec![location.text()],
        // A macro that is not defined tends to derail the parser instead of being reported as unknown.
        Code::Syntax => words_before(location).filter(|word| !word.contains(char::is_lowercase)).collect(),
        _ => return,
    };
    let is_included = |file| map.files().iter().any(|included| included.path().ends_with(file));
    let advice = suspects.into_iter().find_map(|name| {
        let symbol = Symbol::new(name);
        let (file, _) =
            NAMES.iter().find(|(_, names)| names.contains(&symbol)).filter(|(file, _)| !is_included(file))?;
        Some(format!("`{name}` comes from a built-in file: add `#include \"{file}\"` above this code"))
    });
    replace_help(fault, advice);
}

/// Code from before Unity 2020.2 may hand a macro to another that joins it to something with `##`.
fn suggest_older_pasting(fault: &mut Diagnostic, macros: &[Macro]) {
    let Some(written) = fault.location.as_ref().map(Location::text) else { return };
    let was_joined = |name: &&str| {
        words(written).any(|word| word == *name)
            && quoted(&fault.message).any(|made| made.contains(name) && !written.contains(made))
    };
    let advice = macros.iter().map(|defined| defined.name.as_str()).find(was_joined).map(|name| {
        format!("since Unity 2020.2, `##` joins `{name}` without expanding it; `--unity-version 2019.4` expands it")
    });
    replace_help(fault, advice);
}

/// A property does not declare its variable, nor those that Unity fills in beside a texture.
fn suggest_uniform(fault: &mut Diagnostic, properties: &[Property]) {
    let Some(name) = quoted(&fault.message).next() else { return };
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
    replace_help(fault, advice);
}

/// The three fields that `INTERNAL_DATA` declares mean nothing to the user, so each gives the same error.
fn suggest_internal_data(fault: &mut Diagnostic) {
    if quoted(&fault.message).any(|name| name.starts_with("internalSurfaceTtoW")) {
        fault.message = "this needs `INTERNAL_DATA` in `Input`, because the surface function writes `Normal`".into();
        fault.labels.clear();
        replace_help(fault, Some("add it after the last field, with no semicolon".into()));
    }
}

/// Names that macros declare, each with advice for code that lacks it. Nobody should add one by hand.
const MACRO_NAMES: [(&str, &str); 4] = [
    ("`sampler_CameraDepthTexture`", "declare the texture with `UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);`"),
    (
        "`_ShadowCoord`",
        "the struct needs `UNITY_SHADOW_COORDS(n)`, which `UNITY_TRANSFER_SHADOW(o, v.texcoord1)` fills; the older \
        `SHADOW_COORDS` and `TRANSFER_SHADOW` go with `SHADOW_ATTENUATION`, and leave shadow masks out",
    ),
    ("`_LightCoord`", "the struct needs `LIGHTING_COORDS(n, m)`, which `TRANSFER_VERTEX_TO_FRAGMENT(o)` fills"),
    ("`fogCoord`", "the struct needs `UNITY_FOG_COORDS(n)`, which `UNITY_TRANSFER_FOG(o, o.pos)` fills"),
];

fn suggest_macro(fault: &mut Diagnostic) {
    let lacks = |name: &str| fault.code == Code::UnknownName && fault.message.contains(name);
    if let Some((_, advice)) = MACRO_NAMES.into_iter().find(|(name, _)| lacks(name)) {
        (fault.help, fault.fix) = (vec![advice.to_owned()], None);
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
    words(&location.file.text()[..location.range.end]).rev().take(5)
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
