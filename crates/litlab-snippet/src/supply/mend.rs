//! Corrects slips that have only one reading.

use litlab_compiler::library;
use litlab_hlsl::Intrinsic;
use litlab_syntax::Symbol;

use super::Job;
use crate::names::{Strictness, meant_by};
use crate::outline::{ItemKind, Program};
use crate::report::Place;
use crate::survey::{Key, Usage};
use crate::token::{Token, place};

#[rustfmt::skip]
const TYPES: [&str; 17] = [
    "float", "float2", "float3", "float4", "float3x3", "float4x4", "half", "half2", "half3", "half4", "fixed", "fixed2",
    "fixed3", "fixed4", "sampler2D", "samplerCUBE", "sampler3D",
];

pub fn semicolons(job: &mut Job) -> bool {
    let mut is_mended = false;
    for item in &mut job.program.items {
        let lacks = |token: &Token| token.at.as_ref().is_some_and(|at| job.survey.semicolons.contains(&at.end));
        for index in (0..item.tokens.len()).rev() {
            if lacks(&item.tokens[index]) && !item.tokens.get(index + 1).is_some_and(|next| next.is(";")) {
                job.report.mend(item.tokens[index].at.clone(), "the `;` after this was added");
                let beside = std::mem::take(&mut item.tokens[index].beside);
                item.tokens.insert(index + 1, Token { beside, ..Token::semicolon() });
                is_mended = true;
            }
        }
    }
    is_mended
}

/// An article may explain the whole before its parts.
pub fn order(job: &mut Job) -> bool {
    let mut is_mended = false;
    for (key, _) in job.survey.unknown() {
        let (name, kind) = match key {
            Key::Variable(name) => (name, ItemKind::Global),
            Key::Function(name) => (name, ItemKind::Function),
            Key::Type(name) => (name, ItemKind::Struct),
            Key::Field(..) => continue,
        };
        let items = &job.program.items;
        let Some(first) = items.iter().position(|item| item.tokens.iter().any(|token| token.is(name))) else {
            continue;
        };
        let declaration = items.iter().position(|item| item.kind == kind && item.name() == Some(name));
        if let Some(late) = declaration.filter(|&late| late > first && job.program.outside_conditions(late) == late) {
            let (at, item) = (job.program.outside_conditions(first), job.program.items.remove(late));
            job.report.mend(place(&item.tokens), format!("`{name}` was moved up, before its first use"));
            job.program.items.insert(at, item);
            is_mended = true;
        }
    }
    is_mended
}

pub fn spelling(job: &mut Job) -> bool {
    let suspects = job.survey.unknown().filter(|(_, usage)| usage.at.is_some());
    let slips: Vec<_> =
        suspects.filter_map(|(key, usage)| Some((key, Symbol::from(meant(job, key, usage)?)))).collect();
    let mut is_mended = false;
    for (key, meant) in slips {
        let (Key::Variable(name) | Key::Function(name) | Key::Type(name) | Key::Field(_, name)) = key;
        if let Some(at) = rename(job.program, name, &meant, matches!(key, Key::Field(..))) {
            job.report.mend(Some(at), format!("`{name}` was read as `{meant}`"));
            is_mended = true;
        }
    }
    is_mended
}

fn meant<'a>(job: &'a Job, key: &Key, usage: &Usage) -> Option<&'a str> {
    let own = |kind| job.program.items.iter().filter(move |item| item.kind == kind).filter_map(|item| item.name());
    let library = || library::declared_names(job.program.library).map(|name| -> &'a str { name });
    match key {
        Key::Variable(name) if library::home_of(job.program.library, name).is_some() || job.material.has(name) => None,
        Key::Variable(name) => {
            let is_like_unitys = name.to_ascii_lowercase().starts_with("unity")
                || (name.starts_with('_') && name.len() > "_LightColor".len())
                || !name.contains(char::is_lowercase);
            let facts = usage.functions.iter().filter_map(|function| job.survey.functions.get(function));
            let variables = facts.flat_map(|facts| facts.variables.keys()).map(Symbol::as_str);
            let declared = variables.chain(own(ItemKind::Global)).chain(job.material.names());
            let of_unity = || meant_by(name, library(), Strictness::Fixed).filter(|_| is_like_unitys && name.len() > 5);
            meant_by(name, declared, Strictness::Variable)
                .filter(|_| usage.writers.is_empty() || name.len() > 5)
                .or_else(of_unity)
        }
        Key::Function(name) if own(ItemKind::Function).any(|own| own == name) => None,
        Key::Function(name) => {
            let built_in = Intrinsic::ALL.iter().map(|it| -> &'a str { it.name() }).chain(TYPES).chain(library());
            meant_by(name, own(ItemKind::Function), Strictness::Variable)
                .or_else(|| meant_by(name, built_in, Strictness::Fixed))
        }
        Key::Type(name) => meant_by(name, own(ItemKind::Struct), Strictness::Variable)
            .or_else(|| meant_by(name, TYPES, Strictness::Fixed)),
        Key::Field(owner, name) if usage.writers.is_empty() || !job.survey.declared_fields(owner).is_empty() => {
            let written = job
                .survey
                .fields_of(owner)
                .into_iter()
                .filter(|(_, usage)| !usage.writers.is_empty() && usage.at.is_some());
            let declared = job.survey.declared_fields(owner).iter().map(|field| &field.name);
            let known = declared.chain(written.map(|(name, _)| name).filter(|_| usage.writers.is_empty()));
            meant_by(name, known.map(Symbol::as_str), Strictness::Variable)
        }
        Key::Field(..) => None,
    }
}

/// Returns the first pasted place that has changed.
pub fn rename(program: &mut Program, old: &str, new: &str, is_field: bool) -> Place {
    let mut first = None;
    for item in &mut program.items {
        let mut follows_dot = false;
        for token in &mut item.tokens {
            if token.is(old) && follows_dot == is_field {
                token.text = new.into();
                first = first.or(token.at.clone());
            }
            follows_dot = token.is(".");
        }
    }
    first
}
