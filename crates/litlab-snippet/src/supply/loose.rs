//! Puts loose statements into the function whose inputs they use.

use std::collections::BTreeSet;

use litlab_syntax::Symbol;

use super::entries::Entries;
use super::stages::{free_name, pasted_mesh};
use super::{helpers, statements, urp};
use crate::outline::{Item, ItemKind, Program};
use crate::report::{Report, Topic};
use crate::text::supplied;
use crate::text::vocabulary::{is_built_in_type, numeric};
use crate::token::{Token, place};

const MESH_FIELDS: [&str; 9] =
    ["vertex", "normal", "tangent", "texcoord", "texcoord0", "texcoord1", "uv", "uv0", "color"];
const SURFACE_FIELDS: [&str; 9] =
    ["Albedo", "Normal", "Emission", "Metallic", "Smoothness", "Occlusion", "Specular", "Gloss", "Alpha"];
const VERTEX_MACROS: [&str; 5] = [
    "TANGENT_SPACE_ROTATION",
    "TRANSFER_SHADOW",
    "TRANSFER_VERTEX_TO_FRAGMENT",
    "UNITY_TRANSFER_FOG",
    "COMPUTE_EYEDEPTH",
];

/// An `owner.field` whose owner the statements do not declare as a number or a vector.
struct Access<'a> {
    /// The index of its statement.
    statement: usize,
    owner: &'a Symbol,
    field: &'a Token,
    is_written: bool,
    /// Whether they declare the owner at all.
    is_local: bool,
}

impl Access<'_> {
    fn is_of_mesh(&self) -> bool {
        let is_position = self.field.is("positionOS") || (self.field.is("vertex") && self.owner != "i");
        !is_output(self.owner) && (is_position || (self.owner == "v" && self.field.is_any(&MESH_FIELDS)))
    }

    fn is_of_surface(&self) -> bool {
        self.field.is_any(&SURFACE_FIELDS) && !self.is_local
    }
}

pub fn wrap(program: &mut Program, report: &mut Report) {
    let mut body = statements::take(program, report);
    let entries = Entries::of(program);
    let is_surface = entries.is_surface(program);
    let has_entry = is_surface || entries.vertex.is_some() || entries.fragment.is_some() || !entries.further.is_empty();
    if body.is_empty() && !has_entry {
        body = helpers::call_last(program, report);
    }
    if let Some(heading) = surface_heading(&body, &entries).filter(|_| !program.is_urp()) {
        return enclose(program, &heading, body, report);
    }
    if is_surface {
        return set_aside(&body, report);
    }
    let is_urp = program.is_urp();
    let is_input = |it: &&Access| !(it.is_local || (is_urp && urp::struct_by_name(it.owner).is_some()));
    let mut for_fragment = body.split_off(vertex_length(&body, is_urp));
    let counts_with_i =
        is_urp && for_fragment.iter().flat_map(|item| item.tokens.windows(2)).any(|it| it[0].is("i") && it[1].is("="));
    let usual = if counts_with_i || for_fragment.iter().any(|item| item.name() == Some("i")) { "input" } else { "i" };
    let input = accesses(&for_fragment).iter().find(is_input).map_or(usual, |it| it.owner).to_owned();
    if !has_entry {
        hand_on(&mut body, &mut for_fragment, &input);
    }
    let outputs = outputs_for(program, &entries, &body);
    if entries.vertex.is_some() {
        set_aside(&body, report);
    } else if !body.is_empty() {
        let mesh = pasted_mesh(program, &outputs).unwrap_or(program.either("appdata", "Attributes").into());
        let all = accesses(&body);
        let other = || all.iter().filter(is_input).find(|it| is_urp && !it.is_written && !is_output(it.owner));
        let input = all.iter().find(|it| it.is_of_mesh()).or_else(other).map_or("v", |it| it.owner).to_owned();
        let name = free_name(program, program.pragma("vertex").unwrap_or("vert"));
        enclose(program, &format!("{outputs} {name}({mesh} {input})"), body, report);
    }
    if entries.fragment.is_some() {
        set_aside(&for_fragment, report);
    } else if !for_fragment.is_empty() {
        let name = free_name(program, program.pragma("fragment").unwrap_or("frag"));
        let color = program.either("fixed4", "half4");
        enclose(program, &format!("{color} {name}({outputs} {input}) : SV_Target"), for_fragment, report);
    }
}

/// What the vertex function's statements declare, and the fragment function's use, is interpolated.
fn hand_on(for_vertex: &mut Vec<Item>, for_fragment: &mut Vec<Item>, input: &str) {
    let used: BTreeSet<_> =
        for_fragment.iter().flat_map(|item| &item.tokens).map(|token| token.text.as_str()).collect();
    let own = names_of(for_fragment, |_| true);
    let output = accesses(for_vertex).iter().find(|it| is_output(it.owner)).map_or("o", |it| it.owner).to_owned();
    let declared =
        for_vertex.iter().filter(|item| is_numeric(item)).filter_map(|item| Some((&item.tokens[0].text, item.name()?)));
    let statement = |code: String| Item::supplied(ItemKind::Statement, &code);
    let (writes, reads): (Vec<_>, Vec<_>) = (declared.filter(|(_, name)| used.contains(name) && !own.contains(name)))
        .map(|(ty, name)| {
            let field = format!("{name}FromVertex");
            (statement(format!("{output}.{field} = {name};")), statement(format!("{ty} {name} = {input}.{field};")))
        })
        .unzip();
    let end = for_vertex.iter().position(|item| item.tokens[0].is("return")).unwrap_or(for_vertex.len());
    for_vertex.splice(end..end, writes);
    for_fragment.splice(0..0, reads);
}

/// A surface function fills a `SurfaceOutput`, and a lighting function reads one.
fn surface_heading(body: &[Item], entries: &Entries) -> Option<String> {
    let all = accesses(body);
    let surface = all.iter().find(|it| it.is_of_surface() && entries.fragment.is_none())?.owner;
    let input = all.iter().find(|it| it.owner != surface && !it.is_local).map(|it| it.owner.as_str());
    let mentions = |names: &[&str]| body.iter().flat_map(|item| &item.tokens).any(|token| token.is_any(names));
    if input.is_some() || all.iter().any(|it| it.owner == surface && it.is_written) {
        let model = if mentions(&["Metallic", "Smoothness", "Occlusion"]) { "Standard" } else { "" };
        let heading = format!("void surf(Input {}, inout SurfaceOutput{model} {surface})", input.unwrap_or("IN"));
        return entries.surface.is_none().then_some(heading);
    }
    let view = if mentions(&["viewDir"]) { "half3 viewDir, " } else { "" };
    let heading = format!("half4 LightingPasted(SurfaceOutput {surface}, half3 lightDir, {view}half atten)");
    entries.lighting.is_none().then_some(heading)
}

/// The struct between the stages, under whatever name the text has for it.
fn outputs_for(program: &Program, entries: &Entries, for_vertex: &[Item]) -> Symbol {
    let has_position = |item: &&Item| item.tokens.iter().any(|token| token.is_keyword(&["SV_POSITION"]));
    let pasted = || program.items.iter().filter(|item| item.kind == ItemKind::Struct).find(has_position)?.name();
    let declared = || {
        let output = for_vertex.iter().find(|item| item.name().is_some_and(is_output))?;
        Some(output.tokens[0].text.as_str()).filter(|ty| !is_built_in_type(ty))
    };
    let of_entries = entries.outputs(program).or(entries.interpolated(program).map(|input| input.ty));
    let of_helper = || {
        let inputs = program.functions().filter_map(|(_, signature)| signature.input().cloned());
        inputs.filter(|input| ["i", "IN", "input"].contains(&&*input.name)).map(|input| input.ty).next_back()
    };
    of_entries
        .or_else(|| pasted().or_else(declared).map(Symbol::from))
        .or_else(of_helper)
        .unwrap_or(program.either("v2f", "Varyings").into())
}

fn names_of(body: &[Item], test: impl Fn(&Item) -> bool) -> BTreeSet<&str> {
    body.iter().filter(|item| test(item)).filter_map(Item::name).collect()
}

fn is_numeric(item: &Item) -> bool {
    numeric(&item.tokens[0].text).is_some()
}

fn accesses(body: &[Item]) -> Vec<Access<'_>> {
    let (numbers, locals) = (names_of(body, is_numeric), names_of(body, |_| true));
    let mut found = Vec::new();
    for (statement, Item { tokens, .. }) in body.iter().enumerate() {
        for at in (0..tokens.len()).filter(|&at| at == 0 || !tokens[at - 1].is(".")) {
            let [owner, dot, field, rest @ ..] = &tokens[at..] else { break };
            let is_next = |text| rest.first().is_some_and(|next| next.is(text));
            if owner.is_word() && dot.is(".") && is_field(field) && !is_next("(") && !numbers.contains(&*owner.text) {
                let sign = rest.get(if is_next(".") { 2 } else { 0 });
                let is_written = sign.is_some_and(|sign| sign.is_any(&["=", "+=", "-=", "*=", "/="]));
                let is_local = locals.contains(&*owner.text);
                found.push(Access { statement, owner: &owner.text, field, is_written, is_local });
            }
        }
    }
    found
}

/// And no swizzle of a vector or a matrix.
fn is_field(name: &Token) -> bool {
    let is_swizzle =
        name.text.len() <= 4 && ["xyzw", "rgba"].iter().any(|set| name.text.chars().all(|c| set.contains(c)));
    name.is_word() && !is_swizzle && !name.is_macro() && !name.text.starts_with('_')
}

fn is_output(name: &str) -> bool {
    ["o", "out", "output"].contains(&&*name.to_ascii_lowercase())
}

/// How many statements at the start belong to a vertex function.
fn vertex_length(body: &[Item], is_urp: bool) -> usize {
    let (mut all, numbers) = (accesses(body), names_of(body, is_numeric));
    all.retain(|it| !is_urp || urp::struct_by_name(it.owner).is_none());
    let written: BTreeSet<_> = all.iter().filter(|it| it.is_written).map(|it| it.owner).collect();
    let is_vertex_code = |item: &Item| match &item.tokens[..] {
        [word, name, end, ..] if word.is("return") && end.is(";") => {
            (is_output(&name.text) || written.contains(&name.text)) && !numbers.contains(&*name.text)
        }
        _ => item.tokens[0].is_any(&VERTEX_MACROS),
    };
    let by_access = all.iter().rfind(|it| it.is_of_mesh() || is_output(it.owner)).map(|it| it.statement);
    let Some(last) = by_access.max(body.iter().rposition(is_vertex_code)) else { return 0 };
    let mut depth = 0;
    let end = body.iter().enumerate().position(|(index, item)| {
        depth += item.tokens[0].condition_nesting();
        depth <= 0 && index >= last
    });
    let length = end.map_or(body.len(), |end| end + 1);
    let reads_inputs = all.iter().any(|it| it.statement >= length && !it.is_local);
    if reads_inputs || body[length..].iter().any(|item| item.tokens[0].is("return")) { length } else { body.len() }
}

fn enclose(program: &mut Program, heading: &str, body: Vec<Item>, report: &mut Report) {
    let mut function = Item::supplied(ItemKind::Function, &format!("{heading} {{"));
    function.tokens.extend(body.into_iter().flat_map(|item| item.tokens).chain(supplied("}")));
    report.guess(Topic::Functions, place(&function.tokens), format!("`{heading}` around the statements"), "");
    program.items.push(function);
}

fn set_aside(body: &[Item], report: &mut Report) {
    if let Some(first) = body.first() {
        report.mend(place(&first.tokens), "these statements stand in no function, and were set aside");
    }
}
