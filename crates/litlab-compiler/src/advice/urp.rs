//! Advice for programs that URP compiles, which are often halfway from the Built-in pipeline.

use std::path::Path;

use litlab_source::{Code, Diagnostic, Location, Origin, SourceFile};

use crate::includes::not_in_urp_library;
use crate::library::{self, Home};
use crate::{Pipeline, Translation};

const COMMON_MATERIAL: &str = "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl";

fn is_built_ins(file: &SourceFile) -> bool {
    file.origin() == Origin::Library && file.path().extension().is_some_and(|extension| extension == "cginc")
}

fn is_urps(file: &SourceFile) -> bool {
    file.origin() == Origin::Library && !is_built_ins(file)
}

impl Translation {
    /// Whether URP compiles it without the Built-in pipeline's include files, which it also allows.
    pub fn is_in_urp_style(&self) -> bool {
        self.pipeline == Pipeline::Urp && !self.preprocessed.source_map.files().iter().any(|file| is_built_ins(file))
    }

    fn is_built_in_graph(&self) -> bool {
        let files = self.preprocessed.source_map.files();
        files.iter().any(|file| is_built_ins(file) && file.path().ends_with(library::BUILT_IN_GRAPH))
    }

    /// A real package's folder may have its version in its name, so only the path within it counts.
    fn includes_urps(&self, name: &str) -> bool {
        let inner: std::path::PathBuf = Path::new(name).components().skip(2).collect();
        self.preprocessed.source_map.files().iter().any(|file| is_urps(file) && file.path().ends_with(&inner))
    }
}

/// For a name that a program lacks. `None` leaves it to the advice of the Built-in pipeline.
pub(super) fn for_name(name: &str, translation: &Translation) -> Option<String> {
    let home = |pipeline| library::home_of(pipeline, name);
    let file = match (name, home(Pipeline::Urp)) {
        ("_BlitTexture" | "_BlitScaleBias", _) => Some(library::BLIT),
        (_, Some(Home::File(file))) => Some(file),
        _ => None,
    };
    if !translation.is_in_urp_style() {
        let file = file.filter(|_| home(Pipeline::BuiltIn).is_none())?;
        return Some(format!(
            "`{name}` is URP's: it needs `HLSLPROGRAM`, with `#include \"{file}\"` in place of any .cginc file"
        ));
    }
    if name == "LerpWhiteTo" && translation.includes_urps("Packages/universal/ShaderLibrary/Shadows.hlsl") {
        return Some(format!("Shadows.hlsl needs `#include \"{COMMON_MATERIAL}\"` above it, or Lighting.hlsl"));
    }
    if let Some(equivalent) = library::urp_equivalent(name) {
        return Some(format!("`{name}` belongs to the Built-in pipeline; {equivalent}"));
    }
    let core = library::usual_includes(Pipeline::Urp)[0];
    match file {
        Some(file) if translation.includes_urps(file) => None,
        Some(file) if file == core || translation.includes_urps(core) => {
            Some(format!("`{name}` comes from one of URP's files: add `#include \"{file}\"` above this code"))
        }
        Some(file) => Some(format!("`{name}` is URP's: add `#include \"{core}\"` and then `#include \"{file}\"`")),
        None => matches!(home(Pipeline::BuiltIn), Some(Home::File(_)))
            .then(|| format!("`{name}` belongs to the Built-in pipeline's include files, and URP's have no such name")),
    }
}

/// An unknown name is no fault of the user's if Unity has it in one of the files that are included.
pub(super) fn lacked_function(fault: &Diagnostic, translation: &Translation) -> Option<Diagnostic> {
    let name = fault.subject.as_deref().filter(|_| fault.code == Code::UnknownName)?;
    // Unity gives the Built-in target a copy of URP's lighting files, whose lights that pipeline never sets.
    if matches!(library::home_of(Pipeline::Urp, name), Some(Home::File(_))) && translation.is_built_in_graph() {
        let lack = Diagnostic::error(Code::Unsupported, format!("litlab's Built-in target has no `{name}`"))
            .with_help("it is URP's; `#ifdef BUILTIN_TARGET_API` keeps code for the two pipelines apart");
        return Some(lack.about(name).at(fault.location.clone()?));
    }
    let is_included = translation.includes_urps(&library::file_lacking(name)?);
    is_included.then_some(not_in_urp_library(name).about(name).at(fault.location.clone()?))
}

/// One error in place of the dozens that come of having both pipelines' include files.
pub(crate) fn mixed_libraries(faults: &[Diagnostic], translation: &Translation) -> Option<Diagnostic> {
    let is_mixed = |a: &Location, b: &Location| is_built_ins(&a.file) && is_urps(&b.file);
    let (name, built_in, urp) = faults.iter().filter(|fault| fault.code == Code::Redeclaration).find_map(|fault| {
        let (a, b) = (fault.location.as_ref()?, &fault.labels.first()?.location);
        [(a, b), (b, a)].into_iter().find(|(a, b)| is_mixed(a, b)).map(|(built_in, urp)| (a.text(), built_in, urp))
    })?;
    let cause = if translation.is_cg {
        "`CGPROGRAM` includes the Built-in files unasked: write `HLSLPROGRAM` and `ENDHLSL`, and include no .cginc file"
    } else {
        "remove the `#include` of UnityCG.cginc and its kin; the errors that follow give URP's names for what you used"
    };
    let message =
        format!("this pass includes the files of both URP and the Built-in pipeline, which both have `{name}`");
    let error = Diagnostic::error(Code::Redeclaration, message).about(name).at(translation.pass.clone());
    Some(error.with_label(built_in.clone(), "Built-in's").with_label(urp.clone(), "URP's").with_help(cause))
}
