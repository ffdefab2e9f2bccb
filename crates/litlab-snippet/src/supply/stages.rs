//! Empty functions for the stages that were not pasted, and the pragmas that name all stages.

use std::collections::BTreeSet;

use litlab_syntax::Symbol;

use super::entries::Entries;
use super::{loose, urp};
use crate::names::numbered;
use crate::outline::{Item, ItemKind, Parameter, Program, Signature};
use crate::report::{Report, Topic};
use crate::text::supplied;
use crate::text::vocabulary::{is_built_in_type, numeric};
use crate::token::{Gap, Token, place};

/// Leaves a program with all of its entry points, and the pragmas that name them.
pub fn supply(program: &mut Program, report: &mut Report) {
    loose::wrap(program, report);
    let entries = Entries::of(program);
    if entries.is_surface(program) || program.names_surface() {
        return supply_surface(program, &entries, report);
    }
    mend_headings(program, &entries, report);
    let fragment = entries.fragment.as_ref().and_then(|name| program.function(name)).map(|(_, it)| it);
    let (outputs, interpolated) = (entries.outputs(program), entries.interpolated(program));
    let (given, handed_on) = entries.further_structs(program).map(Into::into).unzip();
    let is_elsewhere = |program: &Program, stage| {
        program.pragma(stage).is_some_and(|name| program.includes_own_file() || name == "vert_img")
    };

    let mut vertex = entries.vertex.clone();
    if vertex.is_none() && interpolated.as_ref().is_some_and(|it| it.ty == "v2f_img") {
        vertex = Some("vert_img".into());
    } else if vertex.is_none() && urp::borrow_full_screen_stage(program, interpolated.as_ref(), report) {
        vertex = Some("Vert".into());
    } else if vertex.is_none() && !is_elsewhere(program, "vertex") {
        let name = free_name(program, program.pragma("vertex").unwrap_or("vert"));
        let result = given.or(interpolated.map(|it| it.ty));
        let result = result.unwrap_or_else(|| struct_for_parameters(program, fragment.as_ref()));
        let mesh = pasted_mesh(program, &result).unwrap_or(program.either("appdata", "Attributes").into());
        let before = entries
            .fragment
            .as_ref()
            .and_then(|name| program.function(name))
            .map(|(index, _)| program.outside_conditions(index));
        add_function(program, before, &format!("{result} {name}({mesh} {})", program.either("v", "IN")), report);
        vertex = Some(name);
    }
    let mut fragment = entries.fragment.clone();
    if fragment.is_none() && !is_elsewhere(program, "fragment") {
        let name = free_name(program, program.pragma("fragment").unwrap_or("frag"));
        let input = handed_on.or(outputs).or_else(|| Entries::of(program).outputs(program));
        let input = input.map(|ty| format!("{ty} {}", program.either("i", "IN"))).unwrap_or_default();
        let heading = format!("{} {name}({input}) : SV_Target", program.either("fixed4", "half4"));
        add_function(program, None, &heading, report);
        fragment = Some(name);
    }
    let further = entries.further.into_iter().map(|(stage, name)| (stage, Some(name)));
    for (stage, name) in [("vertex", vertex), ("fragment", fragment)].into_iter().chain(further) {
        let Some(name) = name.filter(|name| program.pragma(stage) != Some(name)) else { continue };
        if let Some(wrong) = program.items.iter().position(|item| item.pragma(stage).is_some()) {
            report.mend(place(&program.items.remove(wrong).tokens), format!("the {stage} function here is `{name}`"));
        }
        add_pragma(program, &format!("{stage} {name}"), report);
    }
}

pub fn add_pragma(program: &mut Program, words: &str, report: &mut Report) {
    program.add_directive(&format!("#pragma {words}"));
    report.guess(Topic::Surroundings, None, format!("`#pragma {words}`"), "");
}

fn add_function(program: &mut Program, before: Option<usize>, heading: &str, report: &mut Report) {
    let item = Item::supplied(ItemKind::Function, &format!("{heading} {{ }}"));
    program.items.insert(before.unwrap_or(program.items.len()), item);
    report.guess(Topic::Functions, None, format!("`{heading}`"), "");
}

pub fn free_name(program: &Program, wanted: &str) -> Symbol {
    let wanted = if wanted.is_empty() { "main" } else { wanted };
    let taken: BTreeSet<_> = program.items.iter().filter_map(Item::name).collect();
    numbered(wanted).find(|name| !taken.contains(name.as_str())).unwrap_or_default().into()
}

/// A pasted struct with a `POSITION`, other than the one that leaves the vertex function.
pub fn pasted_mesh(program: &Program, outputs: &str) -> Option<Symbol> {
    let meshes = program
        .items
        .iter()
        .filter(|item| item.kind == ItemKind::Struct && item.tokens.iter().any(|it| it.is_keyword(&["POSITION"])));
    let sketch = || {
        ["a2v", "appdata", "Attributes"]
            .into_iter()
            .find(|name| program.items.iter().any(|item| item.name() == Some(name)))
    };
    meshes.filter_map(Item::name).find(|name| *name != outputs).or_else(sketch).map(Symbol::from)
}

/// For a fragment function that takes its inputs one by one. Direct3D matches them in order.
fn struct_for_parameters(program: &mut Program, fragment: Option<&Signature>) -> Symbol {
    let usual = program.either("v2f", "Varyings");
    let Some(fragment) = fragment else { return usual.into() };
    let is_interpolated =
        |semantic: &Symbol| ["TEXCOORD", "COLOR", "NORMAL", "SV_POSITION"].iter().any(|it| semantic.starts_with(it));
    let field = |it: &Parameter| {
        Some(format!("{} {} : {};", it.ty, it.name, it.semantic.as_ref().filter(|it| is_interpolated(it))?))
    };
    let fields: String = fragment.parameters.iter().filter(|it| it.is_input).filter_map(field).collect();
    let name = free_name(program, usual);
    program.declare(Item::supplied(ItemKind::Struct, &format!("struct {name} {{ {fields} }};")));
    name
}

fn mend_headings(program: &mut Program, entries: &Entries, report: &mut Report) {
    let outputs = entries.outputs(program);
    if let Some((index, vertex)) = entries.vertex.as_ref().and_then(|name| program.function(name))
        && vertex.returned_struct().is_some()
        && vertex.semantic.is_some()
    {
        let semantic: Vec<_> = program.items[index].tokens.drain(vertex.end - 2..vertex.end).collect();
        report.mend(place(&semantic[1..]), "a struct's fields have the semantics, so this one was removed");
    }
    let Some((index, fragment)) = entries.fragment.as_ref().and_then(|name| program.function(name)) else { return };
    if fragment.semantic.is_none() && numeric(&fragment.result).is_some() {
        let tokens = &mut program.items[index].tokens;
        report.mend(
            place(&tokens[fragment.name_index..]),
            "`: SV_Target` was added: it makes the result the pixel's colour",
        );
        tokens.splice(
            fragment.end..fragment.end,
            supplied(": SV_Target").into_iter().map(|it| Token { gap: Gap::Space, ..it }),
        );
    }
    let is_declared =
        |name: &str| program.items.iter().any(|item| item.name() == Some(name)) || program.home_of(name).is_some();
    if let (Some(outputs), Some(input), []) = (outputs, fragment.input(), &entries.further[..])
        && input.ty != outputs
        && !is_declared(&input.ty)
        && !program.includes_own_file()
    {
        let at = super::mend::rename(program, &input.ty, &outputs, false);
        report.mend(at, format!("`{}` was read as `{outputs}`, which the vertex function returns", input.ty));
    }
}

fn supply_surface(program: &mut Program, entries: &Entries, report: &mut Report) {
    let output_of = |name: &Option<Symbol>| {
        let (_, signature) = program.function(name.as_ref()?)?;
        signature.parameters.into_iter().map(|it| it.ty).find(|ty| ty.contains("SurfaceOutput"))
    };
    let usual = if program.words().any(|word| word == "Standard") { "SurfaceOutputStandard" } else { "SurfaceOutput" };
    let output = output_of(&entries.surface).or(output_of(&entries.lighting)).unwrap_or(usual.into());
    let mut name =
        entries.surface.clone().unwrap_or_else(|| free_name(program, program.pragma("surface").unwrap_or("surf")));
    if entries.surface.is_none() && !program.includes_own_file() {
        add_function(program, None, &format!("void {name}(Input IN, inout {output} o)"), report);
    }
    supply_indirect_light(program, entries, &output, report);
    if program.names_surface() {
        return;
    }
    let model = match (&entries.lighting, output.trim_start_matches("SurfaceOutput")) {
        (Some(function), _) => function.trim_start_matches("Lighting"),
        (None, standard @ ("Standard" | "StandardSpecular")) => standard,
        _ if program.mentions(&["Specular", "Gloss"]) => "BlinnPhong",
        _ => "Lambert",
    };
    let is_final = |it: &Signature| {
        it.result == "void"
            && matches!(&it.parameters[..], [_, _, color] if color.is_output && is_built_in_type(&color.ty))
    };
    let final_color =
        program.functions().map(|(_, it)| it).find(|it| is_final(it) && it.input().is_some()).map(|it| it.name);
    let options = [("vertex", entries.vertex.clone()), ("finalcolor", final_color)];
    name = format!("{name} {model}").into();
    let options: String =
        options.iter().filter_map(|(option, function)| Some(format!(" {option}:{}", function.as_ref()?))).collect();
    add_pragma(program, &format!("surface {name}{options}"), report);
}

/// A lighting function that takes a `UnityGI` needs a second function to fill that.
fn supply_indirect_light(program: &mut Program, entries: &Entries, output: &str, report: &mut Report) {
    let Some((_, lighting)) = entries.lighting.as_ref().and_then(|name| program.function(name)) else { return };
    let name = format!("{}_GI", lighting.name);
    let model = match output.strip_prefix("SurfaceOutput") {
        Some("") => "Lambert",
        Some(model @ ("Standard" | "StandardSpecular")) => model,
        _ => return,
    };
    if lighting.parameters.iter().any(|it| it.ty == "UnityGI")
        && program.function(&name).is_none()
        && !program.includes_own_file()
    {
        add_function(program, None, &format!("void {name}({output} s, UnityGIInput data, inout UnityGI gi)"), report);
        program.items.last_mut().into_iter().for_each(|item| item.append(&format!("Lighting{model}_GI(s, data, gi);")));
    }
}
