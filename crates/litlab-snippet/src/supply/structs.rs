//! Declares structs, with the fields that the code uses.

use std::collections::BTreeSet;

use litlab_syntax::Symbol;

use super::Job;
use super::formulas::attribute;
use super::interpolators::position_field;
use super::macros::{self, INSTANCE_ID};
use crate::names::Meaning;
use crate::outline::{Item, ItemKind};
use crate::report::Topic;
use crate::survey::{Key, Ty, Usage, attribute_of, sense_of};

/// Unity's own meshes, each of which has fewer fields than `appdata_full`.
const SMALL_MESHES: [&str; 3] = ["appdata_base", "appdata_tan", "appdata_img"];

/// Unity's generated code uses these, whatever the author's does.
const OF_SURFACES: [(&str, &str); 6] = [
    ("fixed3", "Albedo"),
    ("fixed3", "Normal"),
    ("fixed3", "Emission"),
    ("half", "Specular"),
    ("fixed", "Gloss"),
    ("fixed", "Alpha"),
];

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Mesh,
    Interpolators,
    /// What a fragment function returns.
    Targets,
    SurfaceInput,
    SurfaceOutput,
    Plain,
}

fn purpose(job: &Job, name: &Symbol) -> Purpose {
    let (program, entries) = (&*job.program, job.entries);
    let targets = entries.fragment.as_ref().and_then(|name| program.function(name)).map(|(_, it)| it.result);
    if entries.interpolated(program).is_some_and(|it| it.ty == *name) {
        if entries.surface.is_some() { Purpose::SurfaceInput } else { Purpose::Interpolators }
    } else if entries.outputs(program).as_ref() == Some(name) {
        Purpose::Interpolators
    } else if entries.mesh(program).is_some_and(|it| it.ty == *name) {
        Purpose::Mesh
    } else if targets.as_ref() == Some(name) {
        Purpose::Targets
    } else if name.contains("SurfaceOutput") {
        Purpose::SurfaceOutput
    } else {
        Purpose::Plain
    }
}

/// The parser needs to know the types. Fields follow when their uses are known.
pub fn supply_empty(job: &mut Job) -> bool {
    let is_swizzle = |name: &str| name.chars().all(|letter| "xyzwrgba".contains(letter));
    let unknown = job.survey.unknown().filter_map(|(key, _)| if let Key::Type(name) = key { Some(name) } else { None });
    let is_struct = |name: &&Symbol| {
        purpose(job, name) != Purpose::Plain || job.survey.fields_of(name).iter().any(|(field, _)| !is_swizzle(field))
    };
    let is_new = |name: &&Symbol| {
        job.program.items.iter().all(|item| item.kind != ItemKind::Struct || item.name() != Some(name))
    };
    let mut names: Vec<_> = unknown.filter(is_struct).filter(is_new).collect();
    names.sort_by_cached_key(|name| purpose(job, name) != Purpose::Mesh);
    for name in &names {
        job.program.declare(Item::supplied(ItemKind::Struct, &format!("struct {name} {{ }};")));
    }
    !names.is_empty() || widen_mesh(job)
}

/// Supplied code may need an attribute that the author's did not.
fn widen_mesh(job: &mut Job) -> bool {
    let Some(mesh) = job.entries.mesh(job.program).filter(|mesh| SMALL_MESHES.contains(&mesh.ty.as_str())) else {
        return false;
    };
    let is_lacking =
        job.survey.fields_of(&mesh.ty).iter().any(|(_, usage)| usage.declared.is_none() && usage.at.is_none());
    let at = is_lacking.then(|| super::mend::rename(job.program, &mesh.ty, "appdata_full", false)).flatten();
    if at.is_some() {
        job.report.guess(Topic::Structs, at.clone(), format!("`appdata_full` in place of `{}`", mesh.ty), "");
    }
    at.is_some()
}

pub fn supply_fields(job: &mut Job) {
    let elided = job.program.items.iter().filter(|item| item.kind == ItemKind::Struct && item.is_elided);
    let mut names: BTreeSet<Symbol> =
        elided.filter_map(Item::name).take(crate::MAX_UNDECLARED_NAMES).map(Symbol::from).collect();
    names.extend(
        job.survey
            .unknown()
            .filter_map(|(key, _)| if let Key::Field(owner, _) = key { Some(owner.clone()) } else { None }),
    );
    names.extend(job.entries.mesh(job.program).map(|mesh| mesh.ty));
    for name in names.iter().filter(|name| job.survey.structs.get(*name).is_some_and(|facts| facts.is_users)) {
        let lines = missing_fields(job, name);
        let Some(item) = job.program.struct_named(name).filter(|_| !lines.is_empty()) else { continue };
        item.append(&lines.join("\n"));
        let at = job
            .survey
            .fields_of(name)
            .into_iter()
            .find_map(|(_, usage)| usage.at.clone().filter(|_| usage.declared.is_none()));
        job.report.guess(Topic::Structs, at, format!("`{name}`"), format!("`{name}` has `{}`", lines.join(" ")));
    }
}

fn missing_fields(job: &Job, owner: &Symbol) -> Vec<String> {
    let purpose = purpose(job, owner);
    let declared = job.survey.declared_fields(owner);
    let is_caster = purpose == Purpose::Interpolators && macros::casts_shadows(job.program);
    let mut fields = job.survey.fields_of(owner);
    fields.retain(|(name, usage)| {
        let is_of_macro = macros::declares_field(job.program, name) || (is_caster && *name == "pos");
        usage.declared.is_none() && !is_of_macro
    });
    let definition = job.program.items.iter().find(|item| item.kind == ItemKind::Struct && item.name() == Some(owner));
    let has =
        |call: &str| definition.is_some_and(|item| item.tokens.iter().any(|token| token.is(macros::name_of(call))));

    let mut taken: BTreeSet<String> =
        declared.iter().filter_map(|field| Some(field.semantic.as_ref()?.to_string())).collect();
    // The numbers in macros that are empty in this variant.
    let numbers =
        definition.iter().flat_map(|item| item.body()).filter(|token| token.kind == crate::token::Kind::Number);
    taken.extend(numbers.map(|number| format!("TEXCOORD{}", number.text)).chain(is_caster.then(|| "TEXCOORD0".into())));
    let mut next_slot = || (0..).find(|slot| taken.insert(format!("TEXCOORD{slot}"))).unwrap_or_default();
    let declarator = |name: &Symbol, usage: &Usage| {
        let ty = usage.ty(sense_of(&Key::Field(owner.clone(), name.clone()), usage).map(|it| it.meaning));
        format!("{ty} {name}{}", usage.elements().map(|count| format!("[{count}]")).unwrap_or_default())
    };
    let mut lines = Vec::new();
    match purpose {
        Purpose::Mesh => {
            fields.sort_by_key(|(name, usage)| attribute_of(name, usage).map(|(meaning, _)| meaning));
            lines.extend(fields.iter().filter_map(|(name, usage)| {
                let (meaning, width) = attribute_of(name, usage)?;
                Some(format!("{} {name} : {};", Ty::Vector(width), attribute(meaning).0))
            }));
            let uses_instances = job.program.mentions(&["UNITY_SETUP_INSTANCE_ID", "UNITY_TRANSFER_INSTANCE_ID"]);
            lines.extend((uses_instances && !has(INSTANCE_ID)).then(|| INSTANCE_ID.to_owned()));
        }
        Purpose::Interpolators => {
            let position = position_field(job, owner);
            fields.sort_by_key(|(name, _)| **name != position);
            lines.extend(fields.iter().map(|(name, usage)| match **name == position {
                true => format!("float4 {name} : SV_POSITION;"),
                false => {
                    let sense = sense_of(&Key::Field(owner.clone(), (*name).clone()), usage);
                    let ty = usage.ty(sense.map(|it| it.meaning));
                    let each = if let Ty::Matrix(rows, columns) = ty { rows.max(columns).into() } else { 1 };
                    let slots: Vec<_> = (0..usage.elements().unwrap_or(1) * each).map(|_| next_slot()).collect();
                    format!("{} : TEXCOORD{};", declarator(name, usage), slots[0])
                }
            }));
            let is_open = definition.is_some_and(|item| item.is_elided);
            for set in macros::in_use(job.program).into_iter().filter(|set| is_open && !has(set.fields)) {
                lines.push(
                    set.fields
                        .chars()
                        .map(|c| if c == '#' { next_slot().to_string() } else { c.to_string() })
                        .collect(),
                );
            }
        }
        Purpose::Targets => {
            let (depths, colors): (Vec<_>, Vec<_>) =
                fields.iter().partition(|(name, _)| name.to_ascii_lowercase().contains("depth"));
            lines
                .extend(colors.iter().enumerate().map(|(slot, (name, _))| format!("float4 {name} : SV_Target{slot};")));
            lines.extend(depths.iter().map(|(name, _)| format!("float {name} : SV_Depth;")));
        }
        Purpose::SurfaceInput => {
            lines.extend(fields.iter().map(|(name, usage)| {
                match sense_of(&Key::Field(owner.clone(), (*name).clone()), usage) {
                    Some(sense) if sense.meaning == Meaning::VertexColor && usage.writers.is_empty() => {
                        format!("float4 {name} : COLOR;")
                    }
                    _ => declarator(name, usage) + ";",
                }
            }));
            let turns = fields.iter().any(|(name, _)| *name == "worldNormal" || *name == "worldRefl")
                || job.program.mentions(&["WorldReflectionVector", "WorldNormalVector"]);
            lines.extend(
                (turns && job.program.mentions(&["Normal"]) && !has("INTERNAL_DATA"))
                    .then(|| "INTERNAL_DATA".to_owned()),
            );
            // Unity refuses an empty `Input`.
            lines.extend((lines.is_empty() && declared.is_empty()).then(|| "float3 worldPos;".to_owned()));
        }
        Purpose::SurfaceOutput => {
            let is_declared = |name: &str| declared.iter().any(|field| field.name == name);
            let usual = OF_SURFACES
                .iter()
                .filter(|(_, name)| !is_declared(name) && definition.is_some_and(|item| item.is_elided));
            lines.extend(usual.map(|(ty, name)| format!("{ty} {name};")));
            fields.retain(|(name, _)| OF_SURFACES.iter().all(|(_, usual)| name != usual));
            lines.extend(fields.iter().map(|(name, usage)| declarator(name, usage) + ";"));
        }
        Purpose::Plain if definition.is_some_and(|item| item.is_elided) => {
            lines.extend(fields.iter().map(|(name, usage)| declarator(name, usage) + ";"))
        }
        Purpose::Plain => {}
    }
    lines
}
