//! Declares the variables that a function uses, and that were declared in lines which the author left out.

use std::cmp::Reverse;

use litlab_syntax::Symbol;

use super::formulas::Site;
use super::statements::SHOWN;
use super::{Job, urp};
use crate::names::Meaning;
use crate::report::Topic;
use crate::survey::{Key, Ty, Usage, Use, sense_of};
use crate::token::{Gap, Token};

/// The `v2f o;` of a function that fills and returns `o`.
pub fn declare_result(job: &mut Job) -> bool {
    let mut is_mended = false;
    for (name, usage) in job.survey.unknown_variables() {
        for function in &usage.functions {
            let Some((index, signature)) = job.program.function(function) else { continue };
            let is_returned = |ty: &&Symbol| {
                usage.required == Some(Ty::Struct((*ty).clone()))
                    || (usage.has(Use::Struct) && usage.writers.contains(function))
            };
            if let Some(ty) = signature.returned_struct().filter(is_returned).filter(|_| !declares(job, function, name))
            {
                job.program.items[index].prepend(&format!("{ty} {name};"));
                if !job.program.items[index].is_supplied() {
                    job.report
                        .mend(usage.at.clone(), format!("`{name}` is never declared, so `{ty} {name};` was added"));
                }
                is_mended = true;
            }
        }
    }
    is_mended
}

/// In any block or variant: another declaration might clash.
fn declares(job: &Job, function: &Symbol, name: &Symbol) -> bool {
    job.survey.functions.get(function).is_none_or(|facts| facts.variables.contains_key(name))
}

pub fn supply(job: &mut Job) -> bool {
    let is_local = |(name, usage): &(&Symbol, &Usage)| {
        !name.starts_with('_') && !usage.has(Use::Struct) && usage.length.is_none() && !job.material.has(name)
    };
    let mut wanted: Vec<_> = job.survey.unknown_variables().filter(is_local).collect();
    // What a value needs is put before its first use, which may be in a value that is supplied before it.
    wanted.sort_by_cached_key(|(name, usage)| Reverse(sense_of(&Key::Variable((*name).clone()), usage)));
    let mut is_supplied = false;
    for (name, usage) in wanted {
        for function in &usage.functions {
            is_supplied |= !declares(job, function, name) && declare(job, function, name, usage).is_some();
        }
    }
    is_supplied
}

fn declare(job: &mut Job, function: &Symbol, name: &Symbol, usage: &Usage) -> Option<()> {
    let is_assigned = usage.has(Use::WrittenFirst) && usage.writers.contains(function);
    let sense = sense_of(&Key::Variable(name.clone()), usage)
        .filter(|_| !matches!(usage.required, Some(Ty::Sampler(_) | Ty::Texture(_) | Ty::Other(_))));
    let sense = urp::meaning_in_light_loop(job.program, name).filter(|_| !is_assigned).map(Into::into).or(sense);
    if sense.is_none() && !usage.writers.contains(function) {
        return None;
    }
    let (index, signature) = job.program.function(function)?;
    let mentions = |statement: &[Token]| {
        statement[0].is(name) || statement.windows(2).any(|pair| pair[1].is(name) && !pair[0].is("."))
    };
    let at = job.program.items[index].find_statement(mentions).unwrap_or(signature.end + 1);
    let ty = match &usage.given {
        Some(given) if is_assigned && given.width() >= Some(usage.least) && usage.least <= 1 => given.clone(),
        _ => usage.ty(sense.map(|sense| sense.meaning)),
    };
    let (code, detail) = match sense.filter(|_| !is_assigned) {
        Some(sense) => (
            Site::new(job, index, at)?.value_for(usage, sense, ty.width().unwrap_or(3))?,
            format!("`{name}` is {sense}"),
        ),
        None if usage.uses.contains(&Use::Channels) && !is_assigned => {
            ("1".into(), format!("`{name}` starts as white"))
        }
        None => ("0".into(), format!("`{name}` is a `{ty}`")),
    };
    let item = &mut job.program.items[index];
    if is_assigned && matches!(&item.tokens[at..], [first, sign, ..] if first.is(name) && sign.is("=")) {
        item.insert(at, &ty.to_string());
        item.tokens[at].above = std::mem::take(&mut item.tokens[at + 1].above);
        item.tokens[at + 1].gap = Gap::Space;
    } else {
        let is_count = sense.is_some_and(|it| matches!(it.meaning, Meaning::LightCount | Meaning::LightIndex));
        item.insert(at, &format!("{} {name} = {code};", if is_count { "uint".into() } else { ty.to_string() }));
    }
    if usage.at.is_some() && name != SHOWN {
        job.report.guess(Topic::Values, usage.at.clone(), format!("`{name}`"), detail);
    }
    Some(())
}
