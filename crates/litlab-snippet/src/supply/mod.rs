//! Supplies what an outline lacks.
//!
//! A program gets its entry points first. Then it is surveyed, one kind of lack is made good, and it is surveyed again:
//! what is supplied may lack something itself, as a half vector needs a light direction, and that a position. Structs
//! and uniforms come last, when all of their uses are known.

mod companions;
mod entries;
mod formulas;
mod helpers;
mod includes;
mod interpolators;
mod keywords;
mod locals;
mod loose;
mod macros;
mod mend;
mod passes;
mod results;
mod stages;
mod statements;
mod structs;
mod uniforms;
mod urp;

use litlab_compiler::Pipeline;
use litlab_syntax::Symbol;

use self::entries::Entries;
use self::uniforms::Material;
pub use self::urp::renamed_for_urp;
use crate::names::Sense;
use crate::outline::{Outline, Pass, Program};
use crate::report::Report;
use crate::survey::{Key, Survey, Surveyor, Usage, sense_of};

/// The longest chain of lacks is about a dozen long.
const MAX_ROUNDS: usize = 24;

/// One program, in one round.
struct Job<'a> {
    program: &'a mut Program,
    entries: &'a Entries,
    survey: &'a Survey,
    /// The variables that will be supplied by their names.
    coming: Vec<(&'a Symbol, &'a Usage, Sense)>,
    material: &'a mut Material,
    report: &'a mut Report,
}

/// Each says whether it has changed the program, which makes the survey stale.
const STEPS: [fn(&mut Job) -> bool; 12] = [
    includes::supply,
    urp::declare_shaped_textures,
    mend::semicolons,
    mend::order,
    mend::spelling,
    structs::supply_empty,
    urp::supply_inputs,
    locals::declare_result,
    locals::supply,
    results::supply,
    macros::supply_writes,
    interpolators::supply_writes,
];

pub fn complete(outline: &mut Outline, surveyor: &mut Surveyor, report: &mut Report) {
    let mut material = Material::of(outline);
    let options = surveyor.compiler.options();
    let library = crate::intent::library_for(outline, options.pipeline);
    passes::arrange(outline, library, report);
    let is_whole = outline.is_whole();
    for pass in outline.passes_mut() {
        // The survey sees only the variants that are declared. Supplied code may need further ones.
        if !is_whole {
            urp::supply_keywords(pass, options.editor_version, report);
        }
        settle(pass, &mut material, surveyor, report);
    }
    match library {
        _ if is_whole => {}
        Pipeline::Urp => urp::finish(outline, options.editor_version, report),
        _ => passes::finish(outline, report),
    }
    material.finish(outline, report);
}

fn settle(pass: &mut Pass, material: &mut Material, surveyor: &mut Surveyor, report: &mut Report) {
    let Some(entries) = pass.program.as_ref().map(Entries::of) else { return };
    let variants = keywords::variants(pass);
    let mesh: Option<Symbol> = pass.program.as_ref().and_then(|program| entries.mesh(program)).map(|it| it.ty);
    for round in 1..=MAX_ROUNDS {
        let (Some(survey), Some(program)) = (surveyor.survey(pass, mesh.as_ref(), &variants), &mut pass.program) else {
            return;
        };
        let unwritten = survey.unknown_variables().filter(|(_, usage)| usage.writers.is_empty());
        let unwritten = unwritten.filter(|(name, _)| urp::meaning_in_light_loop(program, name).is_none());
        let coming =
            unwritten.filter_map(|(name, usage)| Some((name, usage, sense_of(&Key::Variable(name.clone()), usage)?)));
        let coming = coming.collect();
        let mut job = Job { program, entries: &entries, survey: &survey, coming, material, report };
        if round == MAX_ROUNDS || !STEPS.iter().any(|step| step(&mut job)) {
            includes::refuse_urp_names(&mut job);
            structs::supply_fields(&mut job);
            return uniforms::supply(&mut job);
        }
    }
}
