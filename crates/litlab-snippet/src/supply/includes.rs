//! The include files of Unity's that a program needs.

use litlab_compiler::library::{Home, usual_includes};
use litlab_source::{Code, Diagnostic};

use super::Job;
use crate::intent::is_of_urp;
use crate::outline::{Item, ItemKind};
use crate::report::Topic;
use crate::survey::Key;

pub fn supply(job: &mut Job) -> bool {
    let is_defined = |name: &str| job.program.defines().any(|own| own == name);
    // A macro that is not defined derails the parser, so the survey may have missed it.
    let macros: std::collections::BTreeSet<_> =
        job.program.tokens().filter(|token| token.is_macro()).map(|it| it.text.as_str()).collect();
    let macros = macros.into_iter().filter(|name| job.program.home_of(name).is_some() && !is_defined(name));
    let unknown = job.survey.unknown().filter_map(|(key, usage)| match key {
        // The library's short names, such as `rotation`, are nothing that an author would lean on.
        Key::Variable(name) if name.starts_with(['_', 'u']) && usage.writers.is_empty() => Some(name.as_str()),
        Key::Variable(name) if job.program.is_urp() && name.starts_with("sampler_") => Some(name.as_str()),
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
    let homes: Vec<_> = macros.chain(unknown).filter(is_wanted).filter_map(|name| job.program.home_of(name)).collect();
    let usual = usual_includes(job.program.library);
    let is_missing = |file: &&str| {
        // The later files lean on the first, and `HLSLPROGRAM` starts with nothing at all.
        let needs_first =
            job.program.is_urp() || homes.iter().any(|home| *home != Home::Everywhere || job.program.is_hlsl());
        let is_implied = *file == usual[0] && needs_first;
        (is_implied || homes.iter().any(|home| matches!(home, Home::File(own) if own == file)))
            && !job.survey.files.contains(file.rsplit('/').next().unwrap_or(file))
    };
    let is_listed = |file: &&str| {
        job.program
            .tokens()
            .any(|token| token.directive() == Some("include") && token.text.contains(&format!("\"{file}")))
    };
    let missing: Vec<_> = usual.iter().copied().filter(is_missing).filter(|file| !is_listed(file)).collect();
    for file in &missing {
        let directive = format!("#include \"{file}\"");
        match job.program.items.iter().position(|item| item.tokens[0].included().is_some()) {
            // URP's other files lean on its first, wherever the text has them.
            Some(first) if job.program.is_urp() && *file == usual[0] => {
                let at = job.program.outside_conditions(first);
                job.program.items.insert(at, Item::supplied(ItemKind::Directive, &directive));
            }
            _ if job.program.is_urp() => job.program.add_include(&directive),
            _ => job.program.add_directive(&directive),
        }
        job.report.guess(Topic::Surroundings, None, format!("`#include \"{file}\"`"), "");
    }
    !missing.is_empty()
}

/// For URP's code, where the user has asked for the Built-in pipeline.
pub fn refuse_urp_names(job: &mut Job) {
    let foreign = job.survey.unknown().find_map(|(key, usage)| match key {
        Key::Function(name) if is_of_urp(name) && !job.program.is_urp() => Some((name, usage)),
        _ => None,
    });
    if let Some((name, usage)) = foreign {
        let message = format!("`{name}` belongs to URP, and this code is read as the Built-in render pipeline's");
        let error = Diagnostic::error(Code::WrongPipeline, message).about(name.as_str());
        let help = "URP's code stands in an `HLSLPROGRAM`, and `--pipeline urp` draws it";
        job.report.add(usage.at.clone(), error.with_help(help));
    }
}
