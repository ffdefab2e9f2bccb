//! Makes the vertex function write what the fragment function reads.

use litlab_source::{Code, Diagnostic};
use litlab_syntax::Symbol;

use super::Job;
use super::formulas::Site;
use super::macros::{casts_shadows, declares_field};
use crate::names::{Meaning, Sense, Space, sense_of_field};
use crate::report::Topic;
use crate::survey::{Key, Ty, Usage, Use, sense_of};
use crate::token::Token;

/// Direct3D 11 has no more.
const MOST_INTERPOLATORS: usize = 32;

/// The struct that the vertex function fills.
pub struct Outputs {
    /// The function's, among the items.
    pub index: usize,
    pub ty: Symbol,
    pub variable: Symbol,
}

impl Outputs {
    pub fn of(job: &Job) -> Option<Self> {
        let (index, signature) = job.program.function(job.entries.vertex.as_ref()?)?;
        let Some(ty) = signature.returned_struct().cloned() else {
            return signature.filled().map(|it| Self { index, ty: it.ty.clone(), variable: it.name.clone() });
        };
        let item = &job.program.items[index];
        let end = item.find_statement(|statement| statement[0].is("return"))?;
        let [_, variable, semicolon, ..] = &item.tokens[end..] else { return None };
        (variable.is_word() && semicolon.is(";")).then(|| Self { index, ty, variable: variable.text.clone() })
    }

    /// Whether anything was left out. If the function and its struct are both whole, a missing write is a mistake
    /// that Unity would draw.
    pub fn is_open(&self, job: &Job) -> bool {
        let definition = job.program.items.iter().find(|item| item.name() == Some(&self.ty));
        job.program.items[self.index].is_elided || definition.is_some_and(|item| item.is_elided)
    }

    /// A helper of the fragment function may change a field too, but only after it has arrived.
    fn is_filled_by(&self, job: &Job, function: &Symbol) -> bool {
        let returns_it = || job.program.function(function).is_some_and(|(_, it)| it.output_struct() == Some(&self.ty));
        job.program.items[self.index].tokens.iter().any(|token| token.is(function)) || returns_it()
    }

    /// Before the field is first needed.
    pub fn place_for(&self, job: &Job, field: &str, is_position: bool) -> usize {
        let item = &job.program.items[self.index];
        let first_need = item.find_statement(|statement| {
            let is_access = |three: &[Token]| three[0].is(&self.variable) && three[1].is(".") && three[2].is(field);
            let transfers = statement[0].is_macro()
                && ["SHADOW", "FRAGMENT", "LIGHTING"].iter().any(|it| statement[0].text.contains(it));
            statement[0].is("return") || (transfers && is_position) || statement.windows(3).any(is_access)
        });
        first_need.unwrap_or(item.body_end())
    }
}

/// The field of a struct that is, or is to be, its `SV_POSITION`.
pub fn position_field(job: &Job, owner: &Symbol) -> Symbol {
    let declared = job
        .survey
        .declared_fields(owner)
        .iter()
        .find(|field| field.semantic.as_ref().is_some_and(|it| it.ends_with("POSITION")));
    let is_named = |name: &str| sense_of_field(name).is_some_and(|sense| sense.meaning == Meaning::ClipPosition);
    let used = job.survey.fields_of(owner).into_iter().filter(|(_, usage)| usage.declared.is_none());
    let ranked = used
        .rev()
        .map(|(name, usage)| ((usage.has(Use::Clip), is_named(name) && usage.space.is_none()), name))
        .filter(|(rank, _)| *rank != (false, false));
    let taken = job.survey.declared_fields(owner).iter().any(|field| field.name == "pos")
        || job.survey.usages.contains_key(&Key::Field(owner.clone(), "pos".into()));
    let usual = if taken && !casts_shadows(job.program) { "clipPos" } else { "pos" };
    let usual = job.program.either(usual, "positionCS");
    declared
        .map(|field| &field.name)
        .or(ranked.max_by_key(|&(rank, _)| rank).map(|(_, name)| name))
        .cloned()
        .unwrap_or(usual.into())
}

pub fn supply_writes(job: &mut Job) -> bool {
    let Some(outputs) = Outputs::of(job) else { return false };
    let position = position_field(job, &outputs.ty);
    let mut fields: Vec<_> =
        job.survey.fields_of(&outputs.ty).into_iter().map(|(name, usage)| (name.clone(), usage.clone())).collect();
    let is_empty = job.program.items[outputs.index].body().iter().all(|token| token.at.is_none());
    let declared = job
        .survey
        .declared_fields(&outputs.ty)
        .iter()
        .filter(|_| is_empty)
        .map(|it| (it.name.clone(), Some(it.ty.clone())));
    for (name, declared) in declared.chain([(position.clone(), None)]) {
        if fields.iter().all(|(known, _)| *known != name) {
            fields.push((name, Usage { declared, is_urp: job.program.is_urp(), ..Usage::default() }));
        }
    }
    let is_open = outputs.is_open(job);
    fields.retain(|(name, usage)| {
        let is_written = usage.writers.iter().any(|writer| outputs.is_filled_by(job, writer));
        let is_left_out = is_open || (usage.declared.is_none() && *name != position);
        !is_written
            && is_left_out
            && !declares_field(job.program, name)
            && !(*name == position && (casts_shadows(job.program) || !(is_empty || job.entries.further.is_empty())))
    });
    fields.sort_by_key(|(name, _)| *name != position);
    let written = fields
        .iter()
        .take(MOST_INTERPOLATORS)
        .filter(|(name, usage)| write(job, &outputs, name, usage, *name == position).is_some());
    written.count() > 0
}

fn write(job: &mut Job, outputs: &Outputs, name: &Symbol, usage: &Usage, is_position: bool) -> Option<()> {
    let sense = match is_position.then(|| job.entries.further_space(job.program)) {
        Some(None) => Some(Meaning::ClipPosition.into()),
        Some(space) => Some(Sense { meaning: Meaning::Position, space }),
        None => sense_in_context(job, outputs, name, usage),
    };
    let width = if is_position { 4 } else { usage.ty(sense.map(|sense| sense.meaning)).width().unwrap_or(3) };
    let stand_in = match width {
        1 => Meaning::Attenuation.into(),
        2 => Meaning::Uv(0).into(),
        _ if usage.has(Use::Normalized) => Meaning::Normal.into(),
        _ => Sense { meaning: Meaning::Position, space: Some(Space::Object) },
    };
    let chosen = sense.unwrap_or(stand_in);
    let at = outputs.place_for(job, name, is_position);
    let site = Site::new(job, outputs.index, at)?;
    let code = match (chosen.meaning, &usage.samples) {
        (Meaning::BasisRow, _) => basis_row(job, outputs, &site, name, width)?,
        (Meaning::Uv(_), Some(texture)) if width == 2 => {
            format!("TRANSFORM_TEX({}, {texture})", site.value(chosen, 2)?)
        }
        (Meaning::Tangent, _) if width == 4 => format!("float4({}, {})", site.value(chosen, 3)?, site.handedness()?),
        _ if usage.has(Use::Normalized) => site.value(chosen, width)?,
        _ => site.value_for(usage, chosen, width)?,
    };
    let write = match usage.elements() {
        Some(count) => {
            format!("for (int each = 0; each < {count}; each++) {}.{name}[each] = {code};", outputs.variable)
        }
        None => format!("{}.{name} = {code};", outputs.variable),
    };
    job.program.items[outputs.index].insert(at, &write);
    if sense.is_none() && usage.has(Use::Read) {
        let message = format!("nothing says what `{name}` holds, so it was given {chosen}");
        let warning = Diagnostic::warning(Code::Guessed, message).with_help("paste the vertex function too");
        job.report.add(usage.at.clone(), warning.about(name.as_str()));
    } else if usage.at.is_some() {
        job.report.guess(
            Topic::Values,
            usage.at.clone(),
            format!("the field `{name}`"),
            format!("the field `{name}` is {chosen}"),
        );
    }
    Some(())
}

/// Code that unpacks a normal and has no way to turn it works in tangent space.
fn sense_in_context(job: &Job, outputs: &Outputs, name: &Symbol, usage: &Usage) -> Option<Sense> {
    let mut sense = sense_of(&Key::Field(outputs.ty.clone(), name.clone()), usage)?;
    let turns =
        |name: &str| sense_of_field(name).is_some_and(|it| (Meaning::Normal..=Meaning::BasisRow).contains(&it.meaning));
    let stays = job.program.mentions(&["UnpackNormal", "UnpackNormalScale"])
        && !job.survey.fields_of(&outputs.ty).iter().any(|(name, _)| turns(name));
    if stays && sense.meaning.is_direction() {
        sense.space.get_or_insert(Space::Tangent);
    }
    Some(sense)
}

/// The rows may count from 0 or from 1.
fn basis_row(job: &Job, outputs: &Outputs, site: &Site, name: &Symbol, width: u8) -> Option<String> {
    let stem = name.get(..name.len() - 1)?;
    let earlier = job
        .survey
        .fields_of(&outputs.ty)
        .into_iter()
        .filter(|(other, _)| other.starts_with(stem) && *other < name)
        .count();
    let axis = ["x", "y", "z"].get(earlier)?;
    let columns = [Meaning::Tangent, Meaning::Bitangent, Meaning::Normal, Meaning::Position]
        .into_iter()
        .take(width.max(3).into());
    let parts = columns.map(|meaning| Some(format!("{}.{axis}", site.local(meaning)?))).collect::<Option<Vec<_>>>()?;
    Some(format!("{}({})", Ty::Vector(parts.len() as u8), parts.join(", ")))
}
