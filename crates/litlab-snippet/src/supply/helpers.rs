//! Calls a function that nothing calls.

use std::collections::BTreeSet;

use super::statements::SHOWN;
use super::urp;
use crate::names::{has_role, label, sense_in_urp, sense_of_local};
use crate::outline::{Item, ItemKind, Parameter, Program};
use crate::report::{Report, Topic};
use crate::text::vocabulary::{is_built_in_type, numeric};
use crate::token::place;

/// A call of the last function, which is the one that the others serve.
pub fn call_last(program: &Program, report: &mut Report) -> Vec<Item> {
    let Some((index, helper)) = program.functions().rfind(|&(index, _)| program.items[index].computes()) else {
        return Vec::new();
    };
    let mut code = String::new();
    let mut has_place = helper.parameters.iter().any(|it| it.is_input && sense_of_local(&it.name).is_some());
    let mut arguments = Vec::new();
    for parameter in &helper.parameters {
        let Parameter { ty, name, .. } = parameter;
        arguments.push(
            if let Some(usual) = urp::usual_variable(ty).filter(|_| program.is_urp() && parameter.is_input) {
                usual.into()
            } else if !parameter.is_output {
                argument(program, parameter, &mut has_place)
            } else if is_built_in_type(ty) {
                let start = if parameter.is_input { argument(program, parameter, &mut has_place) } else { "0".into() };
                code += &format!("{ty} {name}Out = {start};\n");
                format!("{name}Out")
            } else if parameter.is_input {
                "i".into()
            } else {
                code += &format!("{ty} {name}Out = ({ty})0;\n");
                format!("{name}Out")
            },
        );
    }
    let (item, call) = (&program.items[index], format!("{}({})", helper.name, arguments.join(", ")));
    let mut idle = program.functions().filter(|(_, other)| other.name != helper.name).map(|(_, other)| other.name);
    let used: BTreeSet<_> = program.items.iter().flat_map(Item::body).map(|token| &token.text).collect();
    let detail =
        idle.find(|name| !used.contains(name)).map(|name| format!("nothing calls `{name}`; paste it alone to see it"));
    report.guess(
        Topic::Functions,
        place(&item.tokens[helper.name_index..]),
        format!("the call `{call}`"),
        detail.unwrap_or_default(),
    );

    // Of a struct, the colour shows, or else the field that is written last.
    let writes = item.body().windows(4).filter(|four| four[1].is(".") && four[3].is("=") && four[2].text.len() > 3);
    let field = writes
        .max_by_key(|four| four[2].is_any(program.either(&["color"], &["color", "albedo"])))
        .map(|four| &four[2].text);
    let filled = helper.parameters.iter().zip(&arguments).find(|(it, _)| it.is_output && !is_built_in_type(&it.ty));
    code += &match (helper.returned_struct(), field, filled) {
        (Some(_), Some(field), _) => format!("{SHOWN} = {call}.{field};"),
        (None, Some(field), Some((_, argument))) if helper.result == "void" => {
            format!("{call};\n{SHOWN} = {argument}.{field};")
        }
        _ if helper.result == "void" => format!("{call};"),
        _ => format!("{} {SHOWN} = {call};", helper.result),
    };
    vec![Item::supplied(ItemKind::Statement, &code)]
}

/// The parameter's own name where that has a meaning. Else the first varies over the object, and the rest are properties.
fn argument(program: &Program, parameter: &Parameter, has_place: &mut bool) -> String {
    let Parameter { ty, name, .. } = parameter;
    let width = numeric(ty).filter(|it| !it.shape.is_matrix()).map(|it| it.shape.components());
    let sense = sense_in_urp(name).filter(|_| program.is_urp()).or_else(|| sense_of_local(name));
    let sense = sense.filter(|sense| width.is_none_or(|width| (width == 1) == (sense.meaning.width() == 1)));
    match width {
        None if !is_built_in_type(ty) => "i".into(),
        _ if sense.is_some() && !(has_role(name) && name.len() > "color".len() && !name.starts_with("light")) => {
            name.to_string()
        }
        Some(width @ 1..=3) if !has_role(name) && !std::mem::replace(has_place, true) => {
            ["i.uv.x", "i.uv", program.either("i.worldPos", "i.positionWS")][usize::from(width) - 1].into()
        }
        _ => format!("_{}", label(name).replace(' ', "")),
    }
}
