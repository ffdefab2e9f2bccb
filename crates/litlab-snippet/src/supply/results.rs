//! Gives a function that breaks off something to return.

use litlab_syntax::Symbol;

use super::Job;
use super::formulas::{Site, fit};
use super::statements::SHOWN;
use crate::names::{Meaning, sense_of_field};
use crate::outline::Signature;
use crate::report::Topic;
use crate::survey::{FunctionFacts, Key, Ty, Use, sense_of};
use crate::text::supplied;
use crate::text::vocabulary::numeric;
use crate::token::{Gap, Token, place};

pub fn supply(job: &mut Job) -> bool {
    let functions: Vec<_> = job.program.functions().collect();
    // What a supplied fragment function shows depends on what the vertex function hands on.
    let (vertex, others): (Vec<_>, Vec<_>) =
        functions.into_iter().partition(|(_, it)| job.entries.vertex.as_ref() == Some(&it.name));
    [vertex, others]
        .iter()
        .any(|group| group.iter().filter(|(index, signature)| finish(job, *index, signature).is_some()).count() > 0)
}

fn finish(job: &mut Job, index: usize, signature: &Signature) -> Option<()> {
    let facts = job.survey.functions.get(&signature.name)?;
    let is = |entry: &Option<Symbol>| entry.as_ref() == Some(&signature.name);
    let item = &job.program.items[index];
    if !facts.is_open {
        return widen_results(job, index, signature, facts);
    }
    if item.find_statement(|statement| statement[0].is("return")).is_some() {
        return None;
    }
    let code = match signature.returned_struct() {
        None if signature.result == "void" => {
            let output = signature.parameters.last().filter(|_| is(&job.entries.surface) && item.body().is_empty())?;
            format!("{}.Albedo = _Color.rgb;", output.name)
        }
        // Only an entry point is known to be an excerpt: any other function may just be wrong.
        _ if !item.is_elided && !job.entries.has(&signature.name) => return None,
        Some(ty) => return_struct(job, index, ty, facts),
        None if is(&job.entries.vertex) => {
            format!("return {};", Site::new(job, index, item.tokens.len())?.value(Meaning::ClipPosition.into(), 4)?)
        }
        None => {
            let (value, ty) = facts
                .last_value
                .clone()
                .or_else(|| is(&job.entries.fragment).then(|| something_to_show(job, signature)))?;
            let (value, width) =
                if let Ty::Matrix(_, columns) = ty { (format!("{value}[0]"), columns) } else { (value, ty.width()?) };
            if value != SHOWN {
                job.report.guess(Topic::Functions, place(item.body()), format!("a `return` that shows `{value}`"), "");
            }
            let wanted = numeric(&signature.result)?.shape.components();
            let color = job.program.either("fixed4", "half4");
            match (width, wanted) {
                (1, 4) => format!("return {color}({value}, {value}, {value}, 1);"),
                (2, 4) => format!("return {color}({value}, 0, 1);"),
                _ => format!("return {};", fit(value, width, wanted, Meaning::Albedo)),
            }
        }
    };
    job.program.items[index].append(&code);
    Some(())
}

/// The statements of a helper return what that returned, and a pixel needs four components.
fn widen_results(job: &mut Job, index: usize, signature: &Signature, facts: &FunctionFacts) -> Option<()> {
    let color = job.program.either("fixed4", "half4");
    let item = &mut job.program.items[index];
    let is_wrapper = item.is_supplied() && signature.result == color;
    let width = facts.returned.as_ref()?.width().filter(|width| is_wrapper && (2..4).contains(width))?;
    let returns: Vec<_> = (0..item.tokens.len()).filter(|&at| item.tokens[at].is("return")).collect();
    let rest = if width == 2 { ", 0, 1)" } else { ", 1)" };
    // Any of the others may return a scalar.
    let (open, close) = if returns.len() == 1 {
        (format!("{color}("), rest.into())
    } else {
        (format!("{color}((float{width})("), format!("){rest}"))
    };
    let joined = |code: &String, gap| {
        supplied(code).into_iter().map(move |it| Token { gap: if it.starts_line() { gap } else { it.gap }, ..it })
    };
    for start in returns.into_iter().rev().map(|at| at + 1) {
        let end = start + item.tokens[start..].iter().position(|token| token.is(";"))?;
        item.tokens.splice(end..end, joined(&close, Gap::None));
        item.tokens[start].gap = Gap::None;
        item.tokens.splice(start..start, joined(&open, Gap::Space));
    }
    Some(())
}

fn return_struct(job: &mut Job, index: usize, ty: &Symbol, facts: &FunctionFacts) -> String {
    let declared =
        facts.variables.iter().rfind(|(_, own)| **own == Ty::Struct(ty.clone())).map(|(name, _)| name.to_string());
    let fragment = job.entries.fragment.as_ref().and_then(|name| job.program.function(name));
    let is_shown = fragment.is_some_and(|(index, _)| job.program.items[index].body().is_empty());
    let usual = job.program.either("o", "OUT");
    let item = &mut job.program.items[index];
    let name = declared.unwrap_or_else(|| {
        let name = if facts.variables.contains_key(usual) { "output" } else { usual };
        item.prepend(&format!("{ty} {name};"));
        name.into()
    });
    if !item.is_supplied() {
        job.report.guess(Topic::Functions, place(&item.tokens), format!("`return {name};`"), "");
    }
    // Lone statements of a vertex function show their value too.
    match facts
        .last_value
        .as_ref()
        .filter(|(value, ty)| is_shown && item.is_supplied() && !value.contains('.') && ty.width().is_some())
    {
        Some((value, _)) => format!("{name}.{SHOWN} = {value};\nreturn {name};"),
        None => format!("return {name};"),
    }
}

/// For a fragment function with no code: the colour that the vertex function has worked out, or else the last thing
/// that it hands on, or else plain lighting.
fn something_to_show(job: &Job, fragment: &Signature) -> (String, Ty) {
    let Some(input) = fragment.input() else { return ("_Color".into(), Ty::Vector(4)) };
    let fields = job.survey.fields_of(&input.ty).into_iter().filter(|(name, usage)| {
        let is_clip =
            usage.has(Use::Clip) || sense_of_field(name).is_some_and(|sense| sense.meaning == Meaning::ClipPosition);
        !usage.writers.is_empty()
            && usage.length.is_none()
            && !is_clip
            && !super::macros::declares_field(job.program, name)
    });
    let shown = fields.map(|(name, usage)| {
        let meaning = sense_of(&Key::Field(input.ty.clone(), name.clone()), usage).map(|sense| sense.meaning);
        let ty = usage.declared.clone().or(usage.given.clone().filter(|given| given.width() >= Some(usage.least)));
        (*name == SHOWN || meaning.is_some_and(Meaning::is_color), name, ty.unwrap_or_else(|| usage.ty(meaning)))
    });
    match shown.filter(|(.., ty)| ty.width().is_some()).max_by_key(|&(is_color, ..)| is_color) {
        Some((_, name, ty)) => (format!("{}.{name}", input.name), ty),
        // What light needs does not get through a further stage by itself.
        None if !job.entries.further.is_empty() => ("_Color".into(), Ty::Vector(4)),
        None => ("ambient + diffuse".into(), Ty::Vector(3)),
    }
}
