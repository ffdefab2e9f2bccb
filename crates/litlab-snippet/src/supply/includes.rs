//! The include files of Unity's that a program needs.

use litlab_compiler::Pipeline;
use litlab_compiler::library::{Home, home_of, usual_includes};
use litlab_source::{Code, Diagnostic};

use super::Job;
use crate::report::Topic;
use crate::survey::Key;

/// Starts of the names that only the scriptable pipelines' library has.
#[rustfmt::skip]
const OF_OTHER_PIPELINES: [&str; 13] = [
    "TransformObjectTo", "TransformWorldTo", "TransformTangentTo", "GetMainLight", "GetAdditionalLight", "GetVertexPositionInputs",
    "GetVertexNormalInputs", "GetWorldSpace", "GetCameraPositionWS", "SAMPLE_TEXTURE", "TEXTURE2D", "UniversalFragment", "SampleSH",
];

pub fn supply(job: &mut Job) -> bool {
    let is_defined = |name: &str| job.program.defines().any(|own| own == name);
    // A macro that is not defined derails the parser, so the survey may have missed it.
    let macros: std::collections::BTreeSet<_> =
        job.program.tokens().filter(|token| token.is_macro()).map(|it| it.text.as_str()).collect();
    let macros = macros.into_iter().filter(|name| home_of(Pipeline::BuiltIn, name).is_some() && !is_defined(name));
    let unknown = job.survey.unknown().filter_map(|(key, usage)| match key {
        // The library's short names, such as `rotation`, are nothing that an author would lean on.
        Key::Variable(name) if name.starts_with(['_', 'u']) && usage.writers.is_empty() => Some(name.as_str()),
        Key::Function(name) | Key::Type(name) => Some(name.as_str()),
        _ => None,
    });
    // Lighting.cginc would declare the user's own variable a second time.
    let clashes = job.program.items.iter().any(|item| matches!(item.name(), Some("_SpecColor" | "_LightColor0")));
    let is_wanted = |name: &&str| {
        job.program.items.iter().all(|item| item.name() != Some(name))
            && *name != "_SpecColor"
            && !(clashes && *name == "_LightColor0")
    };
    let homes: Vec<_> =
        macros.chain(unknown).filter(is_wanted).filter_map(|name| home_of(Pipeline::BuiltIn, name)).collect();
    let usual = usual_includes(Pipeline::BuiltIn);
    let is_missing = |file: &&str| {
        // The later files lean on the first, and `HLSLPROGRAM` starts with nothing at all.
        let is_implied =
            *file == usual[0] && homes.iter().any(|home| *home != Home::Everywhere || job.program.is_hlsl());
        (is_implied || homes.iter().any(|home| matches!(home, Home::File(own) if own == file)))
            && !job.survey.files.contains(*file)
    };
    let is_listed = |file: &&str| {
        job.program
            .tokens()
            .any(|token| token.directive() == Some("include") && token.text.contains(&format!("\"{file}")))
    };
    let missing: Vec<_> = usual.iter().copied().filter(is_missing).filter(|file| !is_listed(file)).collect();
    for file in &missing {
        job.program.add_directive(&format!("#include \"{file}\""));
        job.report.guess(Topic::Surroundings, None, format!("`#include \"{file}\"`"), "");
    }
    !missing.is_empty()
}

pub fn refuse_other_pipelines(job: &mut Job) {
    let foreign = job.survey.unknown().find_map(|(key, usage)| match key {
        Key::Function(name) if OF_OTHER_PIPELINES.iter().any(|start| name.starts_with(start)) => Some((name, usage)),
        _ => None,
    });
    if let Some((name, usage)) = foreign {
        let message = format!("`{name}` belongs to URP or HDRP, and litlab runs only the Built-in render pipeline");
        job.report.add(usage.at.clone(), Diagnostic::error(Code::Unsupported, message).about(name.as_str()));
    }
}
