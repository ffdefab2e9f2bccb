//! The nodes that a formula cannot describe, since their slots or their code depend on the file.

use litlab_source::{Code, Diagnostic};

use super::step::Step;
use super::{custom_function, stored, sub_graph, transform};
use crate::Result;
use crate::geometry::interpolator_field;
use crate::material::Keyword;
use crate::read::{Fields, Object};
use crate::text::quotable;
use crate::value::{Form, Kind, Shape, Value, shared_size};

type Writer = fn(&mut Step) -> Result<()>;

const WRITERS: [(&str, Writer); 18] = [
    ("AppendVector", append),
    ("BranchOnInputConnection", branch_on_connection),
    ("CubemapAsset", |step| asset(step, Shape::Cube)),
    ("CustomFunction", custom_function::write),
    ("CustomInterpolator", interpolator),
    ("Dropdown", dropdown),
    ("Gradient", |step| step.finish(0, Kind::Gradient, &stored::gradient(step.fields()).code)),
    ("Keyword", keyword),
    ("Multiply", multiply),
    ("Property", property),
    ("RedirectNodeData", redirect),
    ("SamplerState", sampler),
    ("SubGraph", sub_graph::write),
    ("Swizzle", swizzle),
    ("Texture2DArrayAsset", |step| asset(step, Shape::Array)),
    ("Texture2DAsset", |step| asset(step, Shape::Flat)),
    ("Texture3DAsset", |step| asset(step, Shape::Volume)),
    ("Transform", transform::write),
];

pub fn writer(kind: &str) -> Option<Writer> {
    WRITERS.iter().find(|(name, _)| *name == kind).map(|(_, write)| *write)
}

pub fn special_node_types() -> impl Iterator<Item = &'static str> {
    WRITERS.iter().map(|(name, _)| *name)
}

fn multiply(step: &mut Step) -> Result<()> {
    let wired = [0, 1].map(|slot| step.wired(slot).map(|value| value.kind));
    let Some(size) = shared_size(wired.into_iter().flatten()) else {
        let kind = step.take_width([0, 1]);
        let (a, b) = (step.input(0, kind, None)?, step.input(1, kind, Some("2.0"))?);
        return step.finish(2, kind, &format!("{} * {}", a.code, b.code));
    };
    let kinds =
        wired.map(|kind| if let Some(Kind::Matrix(_)) = kind { Kind::Matrix(size) } else { Kind::Vector(size) });
    let (a, b) = (step.input(0, kinds[0], None)?, step.input(1, kinds[1], None)?);
    step.finish(
        2,
        if kinds[0] == kinds[1] { kinds[0] } else { Kind::Vector(size) },
        &format!("mul({}, {})", a.code, b.code),
    )
}

/// The first input keeps up to three components, and the second as many as still fit.
fn append(step: &mut Step) -> Result<()> {
    step.take_width([0]);
    let first = step.width.min(3);
    step.take_width([1]);
    let second = step.width.min(4 - first);
    let (a, b) = (step.input(0, Kind::Vector(first), None)?, step.input(1, Kind::Vector(second), None)?);
    let kind = Kind::Vector(first + second);
    step.finish(2, kind, &format!("{}({}, {})", kind.hlsl(), a.code, b.code))
}

fn swizzle(step: &mut Step) -> Result<()> {
    step.take_width([0]);
    let (fields, written) = (step.fields(), step.fields().text("_maskInput"));
    let components: Vec<usize> = if fields.at("_maskInput").is_null() {
        let names = ["m_RedChannel", "m_GreenChannel", "m_BlueChannel", "m_AlphaChannel"];
        let all: Vec<_> = (0..).zip(names).map(|(own, name)| fields.whole(name, own) as usize).collect();
        // While the node had four menus, it was as wide as its input, and red stood in for what that lacked.
        let fits = all.iter().all(|&channel| channel < step.width);
        all.into_iter().take(if fits { 4 } else { step.width }).map(|it| if it < step.width { it } else { 0 }).collect()
    } else {
        written
            .chars()
            .take(5)
            .map(|c| "xyzwrgba".find(c.to_ascii_lowercase()).map_or(usize::MAX, |at| at % 4))
            .collect()
    };
    // From version 17.3, the input is as wide as the mask needs.
    if let Some(Kind::Vector(width)) = step.node.slot(0).and_then(|slot| Kind::of_class(slot.kind("MaterialSlot"))) {
        step.width = width;
    }
    let input = step.input(0, Kind::Vector(step.width), None)?;
    if !(1..=4).contains(&components.len()) || components.iter().any(|&component| component >= step.width) {
        let message =
            format!("the mask `{}` is not one to four components of {}", quotable(written), input.kind.title());
        return Err(Diagnostic::error(Code::InvalidValue, message).into());
    }
    let mask: String = components.iter().map(|&component| char::from(b"xyzw"[component])).collect();
    let kind = Kind::Vector(mask.len());
    let code = if step.width == 1 { input.converted(kind).unwrap_or(input).code } else { input.member(&mask) };
    step.finish(1, kind, &code)
}

fn redirect(step: &mut Step) -> Result<()> {
    let value = step.wired(0).cloned().map_or_else(|| step.input(0, Kind::Vector(1), None), Ok)?;
    let form = if let Form::Interpolated = value.form { Form::Plain } else { value.form };
    step.pass_on(1, Value { form, ..value })
}

/// The property, keyword or dropdown that the node stands for.
fn blackboard<'g>(step: &Step<'_, 'g, '_>) -> Result<&'g Object> {
    let gone =
        || Diagnostic::error(Code::InvalidAsset, "what the node stands for is not on the graph's Blackboard").into();
    step.body.input_of(step.node).ok_or_else(gone)
}

fn argument(step: &Step, input: &Object) -> Result<Value> {
    let lacking = || format!("litlab lacks the type of `{}`, `{}`", input.title(), quotable(&input.class));
    step.body.arguments.get(&input.id).cloned().ok_or_else(|| Diagnostic::error(Code::Unsupported, lacking()).into())
}

fn property(step: &mut Step) -> Result<()> {
    let property = blackboard(step)?;
    let mut value = argument(step, property)?;
    let is_hdr = property.kind("ShaderProperty") == "Color" && property.fields.flag("m_ColorMode", false);
    if is_hdr && matches!(property.fields.whole("m_SGVersion", 0), 1 | 3) {
        value.code = format!("Node_HdrColor({})", value.code);
    }
    step.pass_on(0, value)
}

fn branch_on_connection(step: &mut Step) -> Result<()> {
    let kind = step.take_width([1, 2]);
    let (connected, otherwise) = (step.input(1, kind, Some("1.0"))?.code, step.input(2, kind, None)?.code);
    match step.wired(0).map(|value| value.form.clone()) {
        Some(Form::Testable(is_wired)) => step.finish(3, kind, &format!("{is_wired} ? {connected} : {otherwise}")),
        _ => step.finish(3, kind, &otherwise),
    }
}

fn dropdown(step: &mut Step) -> Result<()> {
    let dropdown = blackboard(step)?;
    let slots: Vec<_> = dropdown.fields.list("m_Entries").iter().map(|entry| entry.whole("id", 0)).collect();
    let (kind, chosen) = (step.take_width(slots.iter().copied()), argument(step, dropdown)?.code);
    let mut code = String::new();
    for (number, &slot) in slots.iter().enumerate().skip(1) {
        code += &format!("{chosen} == {number} ? {} : ", step.input(slot, kind, None)?.code);
    }
    code += &step.input(slots.first().copied().unwrap_or(1), kind, None)?.code;
    step.finish(0, kind, &code)
}

fn keyword(step: &mut Step) -> Result<()> {
    let keyword = Keyword::read(blackboard(step)?)?;
    let kind = step.take_width(keyword.branches.iter().map(|(_, slot)| *slot).chain([keyword.otherwise]));
    let (variable, mut code) = (step.variable(None), String::new());
    let declared = |value: Value| format!("{} {variable} = {};", kind.hlsl(), value.code);
    for (at, (name, slot)) in keyword.branches.iter().enumerate() {
        let value = step.input(*slot, kind, None)?;
        code += &match (keyword.is_dynamic, at) {
            (true, _) => format!("{name} ? {} : ", value.code),
            (false, 0) => format!("#if defined({name})\n{}\n", declared(value)),
            (false, _) => format!("#elif defined({name})\n{}\n", declared(value)),
        };
    }
    let last = step.input(keyword.otherwise, kind, None)?;
    if keyword.is_dynamic || code.is_empty() {
        return step.finish(0, kind, &(code + &last.code));
    }
    step.statement(&format!("{code}#else\n{}\n#endif", declared(last)))?;
    step.give(0, Value::new(kind, variable));
    Ok(())
}

fn interpolator(step: &mut Step) -> Result<()> {
    let name = step.fields().text("customBlockNodeName");
    let width = step.program.interpolators.get(name).copied();
    let kind = Kind::Vector(width.unwrap_or(step.fields().whole("serializedType", 4).clamp(1, 4) as usize));
    let code = if width.is_some() { format!("IN.{}", interpolator_field(name)) } else { "0.0".into() };
    let value = step.declare(None, kind, &code)?;
    step.give(0, Value { form: if width.is_some() { Form::Interpolated } else { Form::Plain }, ..value });
    Ok(())
}

fn sampler(step: &mut Step) -> Result<()> {
    let value = step.program.material.sampler(step.fields())?;
    step.pass_on(0, value)
}

fn asset(step: &mut Step, shape: Shape) -> Result<()> {
    let value = step.own_texture(&step.variable(None), shape, step.fields());
    step.pass_on(0, value)
}
